//! The scenario's briefing, in the middle of the battle.

use bevy::prelude::*;

use crate::app::{
    base::states::Dialog,
    panels::briefing::missions,
    playback::Playback,
    widgets::{self, AddDialog, Modal, close_button, theme},
};

pub const DIALOG: Dialog = Dialog::named("briefing");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw);
}

fn draw(mut modal: Modal, playback: Single<&Playback>) -> Result {
    let position = playback.shown();
    let scenario = position.scenario();
    modal.show(|ui, dialogs| {
        ui.set_width(640.0);
        widgets::heading(ui, &scenario.title, 24.0, theme::GOLD);
        if !scenario.subtitle.is_empty() {
            widgets::text(ui, &scenario.subtitle, theme::italic(16.0), theme::MUTED);
        }
        bevy_egui::egui::ScrollArea::vertical().max_height(460.0).show(ui, |ui| {
            for paragraph in scenario.briefing.split("\n\n").filter(|paragraph| !paragraph.is_empty()) {
                widgets::text(ui, paragraph, theme::body(17.0), theme::PAPER);
            }
            missions(ui, position, 17.0, theme::PAPER);
        });
        ui.add_space(6.0);
        close_button(ui, dialogs);
    })
}
