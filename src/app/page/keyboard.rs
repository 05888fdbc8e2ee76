//! A tablet shows its keyboard only for a field of the page's own, so a tap on one of ours asks for its text there.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Event, Key, Modifiers, WidgetType},
};

use crate::{
    app::base::{fingers::Fingers, frame::Pass},
    platform::Page,
};

pub fn plugin(page: &'static dyn Page) -> impl Fn(&mut App) + use<> {
    move |app| {
        let ask = move |mut contexts: EguiContexts, mut field: ResMut<Field>| -> Result {
            field.review(contexts.ctx_mut()?, page);
            Ok(())
        };
        let before_the_pass = fill_in.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
        app.init_resource::<Field>()
            .add_systems(PreUpdate, before_the_pass.run_if(resource_exists::<Typed>))
            .add_systems(EguiPrimaryContextPass, ask.in_set(Pass::Review));
    }
}

/// The whole text of the field that was tapped.
#[derive(Resource)]
pub struct Typed(pub String);

#[derive(Resource, Default)]
enum Field {
    #[default]
    Idle,
    /// A number becomes a field only in the frame after the tap.
    Tapped,
    Filled,
}

impl Field {
    fn review(&mut self, context: &egui::Context, page: &dyn Page) {
        let before = std::mem::take(self);
        let is_tap = Fingers::of(context).are_in_use && context.input(|input| input.pointer.primary_clicked());
        let text = context.output(|output| {
            let mut fields = output.events.iter().map(|event| event.widget_info());
            fields.find(|info| info.typ == WidgetType::TextEdit).and_then(|info| info.current_text_value.clone())
        });
        match (before, text) {
            // Some fields take effect only when they are left.
            (Field::Filled, _) => context.memory_mut(egui::Memory::stop_text_input),
            (Field::Tapped, Some(text)) => page.ask_for_text(&text),
            (_, Some(text)) if is_tap => page.ask_for_text(&text),
            (_, None) if is_tap => *self = Field::Tapped,
            _ => {}
        }
    }
}

fn fill_in(
    typed: Res<Typed>,
    mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>,
    mut field: ResMut<Field>,
    mut commands: Commands,
) {
    let key = |key, modifiers, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    let strike = |which, modifiers| [true, false].map(|pressed| key(which, modifiers, pressed));
    input.events.extend(strike(Key::A, Modifiers::COMMAND));
    input.events.extend(strike(Key::Backspace, Modifiers::NONE));
    input.events.push(Event::Paste(typed.0.clone()));
    *field = Field::Filled;
    commands.remove_resource::<Typed>();
}
