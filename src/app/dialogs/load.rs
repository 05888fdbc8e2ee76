//! The saved games.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::{
    app::{
        base::{
            shelf,
            states::{Dialog, Dialogs},
        },
        navigation::GoTo,
        widgets::{self, AddDialog, Button, Modal, OnScreen, close_button, theme},
    },
    content::shelf::SaveFile,
    platform::SystemTime,
    words::count,
};

pub const DIALOG: Dialog = Dialog::named("load");

pub fn plugin(app: &mut App) {
    app.init_resource::<SaveList>()
        .add_systems(OnEnter(DIALOG), list_saves)
        .add_systems(OnExit(DIALOG), forget_saves)
        .add_dialog(DIALOG, draw);
}

#[derive(Resource, Default)]
struct SaveList {
    saves: Vec<SaveFile>,
    /// Why the last that was tried would not open.
    error: Option<String>,
}

fn list_saves(mut list: ResMut<SaveList>) {
    list.saves = shelf::saves();
}

fn forget_saves(mut list: ResMut<SaveList>) {
    *list = default();
}

/// Goes on with a saved game, or shows the saves with what is wrong with this one.
pub fn open_save(file: &SaveFile) -> impl Command<Out = ()> + use<> {
    let loaded = file.load();
    move |world: &mut World| match loaded {
        // The save is already read, so keeping the game in play cannot spoil it even if it is the same file.
        Ok(save) => world.trigger(GoTo::game(save).keeping_the_game()),
        Err(problems) => {
            world.insert_resource(SaveList { saves: shelf::saves(), error: Some(problems.to_string()) });
            if *world.resource::<State<Dialog>>() != DIALOG {
                DIALOG.apply(world);
            }
        }
    }
}

fn draw(mut modal: Modal, list: Res<SaveList>, mut commands: Commands) -> Result {
    modal.show(|ui, dialogs| contents(ui, &list, dialogs, &mut commands))
}

fn contents(ui: &mut egui::Ui, SaveList { saves, error }: &SaveList, dialogs: &mut Dialogs, commands: &mut Commands) {
    ui.set_width(680.0);
    widgets::heading(ui, "Saved Games", 24.0, theme::GOLD);
    if saves.is_empty() {
        widgets::text(
            ui,
            theme::with_keys(ui.ctx(), "There are none yet. {Save} saves during a battle."),
            theme::body(17.0),
            theme::PAPER,
        );
    }
    egui::ScrollArea::vertical().max_height(380.0).min_scrolled_height(380.0).show(ui, |ui| {
        for save in saves {
            ui.horizontal(|ui| {
                if Button::new("Open").named(&format!("Open {}", save.name())).show(ui) {
                    commands.queue(open_save(save));
                }
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    widgets::text(ui, age(save.written), theme::italic(15.0), theme::MUTED);
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                        widgets::text(ui, save.name(), theme::body(17.0), theme::PAPER);
                    });
                });
            });
        }
    });
    if let Some(error) = error {
        OnScreen::note(ui.ctx(), |noted| noted.tooltip.clone_from(error));
        widgets::text(ui, error, theme::body(16.0), theme::ALARM);
    }
    ui.add_space(8.0);
    close_button(ui, dialogs);
}

pub fn age(written: SystemTime) -> String {
    match written.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ 1..60 => format!("{} ago", count(minutes, "minute")),
        minutes @ 60..1440 => format!("{} ago", count(minutes / 60, "hour")),
        minutes => format!("{} ago", count(minutes / 1440, "day")),
    }
}
