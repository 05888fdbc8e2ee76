//! Not losing the draft in hand.

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::egui::Ui;

use super::Workbench;
use crate::app::{
    base::{
        catalogue::Catalogue,
        frame::Frame,
        messages::Toast,
        states::{Dialog, Dialogs, Screen},
    },
    navigation::{DraftSource, GoTo, Quit},
    widgets::{self, AddDialog, Button, Modal, theme},
};

const DIALOG: Dialog = Dialog::named("unsaved");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw)
        .add_observer(|_: On<Quit>, mut commands: Commands| commands.queue(leave(Leaving::Quit)))
        .add_systems(Update, close_when_asked.in_set(Frame::Input));
}

/// Something that does away with the draft in hand. As a resource, it waits for an answer.
#[derive(Resource, Clone, Debug)]
pub enum Leaving {
    Menu,
    Quit,
    Edit(DraftSource),
}

impl Command for Leaving {
    type Out = ();

    fn apply(self, world: &mut World) {
        match self {
            Leaving::Menu => {
                world.remove_resource::<Workbench>();
                world.trigger(GoTo::MENU);
            }
            Leaving::Quit => {
                // Its recovery copy goes with it.
                world.remove_resource::<Workbench>();
                world.write_message(AppExit::Success);
            }
            Leaving::Edit(source) => match Workbench::of(&source) {
                Ok(bench) => {
                    world.insert_resource(bench);
                    world.trigger(GoTo::screen(Screen::EDITOR));
                }
                Err(problems) => world.insert_resource(Toast::trouble(problems.to_string())),
            },
        }
    }
}

/// Does it at once, or asks first if that would lose work.
pub fn leave(leaving: Leaving) -> impl Command<Out = ()> {
    move |world: &mut World| {
        if world.get_resource::<Workbench>().is_some_and(|bench| bench.draft.has_unsaved_work()) {
            world.insert_resource(leaving);
            DIALOG.apply(world);
        } else {
            leaving.apply(world);
        }
    }
}

fn close_when_asked(mut requests: MessageReader<WindowCloseRequested>, mut commands: Commands) {
    if requests.read().count() > 0 {
        commands.trigger(Quit);
    }
}

fn draw(mut modal: Modal, leaving: Res<Leaving>, mut commands: Commands) -> Result {
    modal.show(|ui, dialogs| contents(ui, leaving.clone(), dialogs, &mut commands))
}

fn contents(ui: &mut Ui, leaving: Leaving, dialogs: &mut Dialogs, commands: &mut Commands) {
    ui.set_width(480.0);
    widgets::heading(ui, "There is unsaved work in the editor", 22.0, theme::GOLD);
    ui.horizontal(|ui| {
        let entry = |label| Button::new(label).size(154.0, 34.0);
        if entry("Stay").show(ui) {
            dialogs.close();
        } else if entry("Lose it").show(ui) {
            dialogs.close();
            commands.queue(leaving);
        } else if entry("Save it").lit(true).show(ui) {
            dialogs.close();
            commands.queue(move |world: &mut World| {
                let news = world.try_resource_scope(|world, mut bench: Mut<Workbench>| {
                    (bench.save(false, &mut world.resource_mut::<Catalogue>()), bench.news.clone())
                });
                match news {
                    Some((false, Some((why, _)))) => world.insert_resource(Toast::trouble(why)),
                    _ => leaving.apply(world),
                }
            });
        }
    });
}
