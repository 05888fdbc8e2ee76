//! How a game came out, and the moments of it that can be watched again.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::{
    ai::Seats,
    app::widgets::{self, Button, theme},
    review::TurningPoint,
    rules::side::Side,
};

pub fn verdict(winner: Option<(Side, &str)>, seats: &Seats) -> String {
    match (winner, seats.lone_human()) {
        (None, _) => "A Draw".into(),
        (Some((side, _)), Some(human)) => if side == human { "Victory" } else { "Defeat" }.into(),
        (Some((_, name)), None) => format!("Victory for {name}"),
    }
}

/// The event that the player wants to see again.
pub fn turning_points(ui: &mut egui::Ui, points: &[TurningPoint]) -> Option<usize> {
    let mut wanted = None;
    if points.is_empty() {
        widgets::note(ui, "Nothing stands out.");
    }
    for (index, point) in points.iter().enumerate() {
        if watch_again(ui, &format!("turning point {index}"), &format!("Round {}. {}", point.round, point.text)) {
            wanted = Some(point.event);
        }
    }
    wanted
}

/// Whether the button beside these words has been pressed.
pub fn watch_again(ui: &mut egui::Ui, name: &str, words: &str) -> bool {
    let row = ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        let is_pressed = Button::icon(name, widgets::Icon::Play).tip("Watch it again").show(ui);
        widgets::text(ui, words, theme::body(15.0), theme::PAPER);
        is_pressed
    });
    row.inner
}
