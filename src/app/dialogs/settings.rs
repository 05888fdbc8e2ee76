//! The settings, and the keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::{
    app::{
        base::{
            bindings::{ACTIONS, Action},
            key_name::KeyName,
            keyboard::Stroke,
            settings::Settings,
            states::{Dialog, Dialogs},
        },
        widgets::{self, AddDialog, Button, Modal, OnScreen, close_button, pickers, theme},
    },
    content::Preferences,
};

pub const DIALOG: Dialog = Dialog::named("settings");

pub fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>()
        .add_systems(OnExit(DIALOG), |mut waiting: ResMut<Rebinding>| waiting.0 = None)
        .add_dialog(DIALOG, draw);
}

/// The action that waits for a key.
#[derive(Resource, Default)]
struct Rebinding(Option<Action>);

fn draw(
    mut modal: Modal,
    mut settings: ResMut<Settings>,
    mut waiting: ResMut<Rebinding>,
    window: Single<&Window>,
    mut presses: MessageReader<Stroke>,
) -> Result {
    let pressed = presses
        .read()
        .filter(|it| it.is_plain_press())
        .last()
        .and_then(|it| KeyName::all_on(&it.key).into_iter().next());
    modal.show(|ui, dialogs| {
        contents(ui, &mut settings, theme::room(&window), &mut waiting.0, pressed, dialogs);
        OnScreen::note(ui.ctx(), |noted| noted.awaits_a_key = waiting.0.is_some());
    })
}

fn contents(
    ui: &mut Ui,
    settings: &mut ResMut<Settings>,
    room: f32,
    waiting: &mut Option<Action>,
    pressed: Option<KeyName>,
    dialogs: &mut Dialogs,
) {
    let mut now = settings.now.clone();
    ui.set_width(940.0);
    widgets::heading(ui, "Settings", 24.0, theme::GOLD);
    if let Some(problems) = &settings.trouble {
        let first = problems.to_string().lines().next().unwrap_or_default().to_string();
        widgets::text(
            ui,
            format!("Changes are not kept until this is mended. {first}"),
            theme::body(15.0),
            theme::ALARM,
        );
    }
    if let Some((action, key)) = waiting.zip(pressed) {
        if key.0 != "Escape" || action == Action::Back {
            action.bind(key, &mut now);
        }
        *waiting = None;
    }
    ui.spacing_mut().item_spacing.x = 28.0;
    ui.columns_const(|columns| {
        let [left, right] = &mut columns.each_mut().map(widgets::unjustified);
        left.spacing_mut().item_spacing.x = 8.0;
        general(left, &mut now, room);
        keys(right, &mut now, waiting);
        columns[0].advance_cursor_after_rect(left.min_rect());
        columns[1].advance_cursor_after_rect(right.min_rect());
    });
    close_button(ui, dialogs);
    if now != settings.now {
        settings.now = now;
    }
}

fn general(ui: &mut Ui, now: &mut Preferences, room: f32) {
    widgets::section(ui, "Interface scale");
    let scales = [
        (None, "Auto"),
        (Some(80), "80%"),
        (Some(100), "100%"),
        (Some(125), "125%"),
        (Some(150), "150%"),
        (Some(200), "200%"),
    ];
    pickers::row(ui, "scale", &mut now.interface_scale, &scales);
    widgets::note(ui, format!("This window has room for up to {:.0}%.", 100.0 * room));
    pickers::tick(ui, &mut now.full_screen, "Full screen");
    widgets::section(ui, "Animation");
    pickers::row(ui, "speed", &mut now.speed, &[(1, "Normal"), (2, "Double"), (4, "Fastest")]);
    pickers::tick(ui, &mut now.camera_follows_shots, "The camera leans in for a cannon shot");
    pickers::tick(ui, &mut now.show_everything_in_full, "Show routine shots, moves and dice in full");
    pickers::tick(ui, &mut now.reduced_motion, "Reduced motion: no gliding camera, smoke or flashes");
    widgets::section(ui, "Play");
    pickers::tick(ui, &mut now.turn_cards_by_hand, "I turn a gun's cards myself");
    pickers::tick(ui, &mut now.computer_gives_reasons, "The computer gives its reasons in the dispatches");
    widgets::section(ui, "Sound");
    pickers::labelled(ui, "Volume", 70.0, |ui| {
        let mut volume = now.volume.into();
        pickers::slider(ui, "volume", &mut volume, 100, 280.0);
        now.volume = volume as u8;
        ui.label(format!("{volume}%"));
    });
    pickers::tick(ui, &mut now.muted, "Mute");
}

fn keys(ui: &mut Ui, now: &mut Preferences, waiting: &mut Option<Action>) {
    widgets::section(ui, "Keys");
    ui.spacing_mut().item_spacing = egui::vec2(8.0, 0.0);
    egui::ScrollArea::vertical().max_height(400.0).min_scrolled_height(400.0).auto_shrink([false, true]).show(
        ui,
        |ui| {
            for &(action, meaning, _) in ACTIONS {
                let is_waiting = *waiting == Some(action);
                let label = if is_waiting { "Press a key".into() } else { action.key_words(now) };
                let name = format!("key for {}", action.name());
                let button = Button::new(&label).named(&name).fixed(170.0, 25.0).lit(is_waiting);
                if pickers::labelled(ui, meaning, 250.0, |ui| button.show(ui)) {
                    ui.memory_mut(egui::Memory::stop_text_input);
                    *waiting = Some(action);
                }
            }
        },
    );
    ui.add_space(4.0);
    if Button::new("The usual keys").enabled(!now.keys.is_empty()).show(ui) {
        now.keys.clear();
    }
}
