//! Leaving a game that cannot be kept.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::app::{
    base::states::Dialogs,
    navigation::{ABANDON, GoTo, Unkept},
    widgets::{self, AddDialog, Button, Modal, theme},
};

pub fn plugin(app: &mut App) {
    app.add_dialog(ABANDON, draw);
}

fn draw(mut modal: Modal, reason: Res<Unkept>, mut commands: Commands) -> Result {
    modal.show(|ui, dialogs| contents(ui, &reason.0, dialogs, &mut commands))
}

fn contents(ui: &mut egui::Ui, reason: &str, dialogs: &mut Dialogs, commands: &mut Commands) {
    ui.set_width(440.0);
    widgets::heading(ui, "This game cannot be kept", 22.0, theme::GOLD);
    widgets::text(ui, reason, theme::body(16.0), theme::ALARM);
    ui.horizontal(|ui| {
        if Button::new("Stay").size(140.0, 34.0).lit(true).show(ui) {
            dialogs.close();
        }
        if Button::new("Leave and lose it").size(140.0, 34.0).show(ui) {
            commands.trigger(GoTo::MENU);
        }
    });
}
