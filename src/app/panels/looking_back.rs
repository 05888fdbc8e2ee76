//! How a game came out, and the moments of it that can be watched again.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::{
    ai::Seats,
    app::widgets::{self, Badged, Button, theme},
    review::TurningPoint,
    rules::{setup::Scenario, side::Side},
    words::Phrase,
};

pub fn verdict(winner: Option<(Side, &str)>, seats: &Seats) -> String {
    match (winner, seats.lone_human()) {
        (None, _) => "A Draw".into(),
        (Some((side, _)), Some(human)) => if side == human { "Victory" } else { "Defeat" }.into(),
        (Some((_, name)), None) => format!("Victory for {name}"),
    }
}

/// The event that the player wants to see again.
pub fn turning_points(ui: &mut egui::Ui, points: &[TurningPoint], scenario: &Scenario) -> Option<usize> {
    let mut wanted = None;
    if points.is_empty() {
        widgets::note(ui, "Nothing stands out.");
    }
    for (index, point) in points.iter().enumerate() {
        let words = Phrase::naming_anywhere(format!("Round {}. {}", point.round, point.text), &point.units, scenario);
        if watch_again(ui, &format!("turning point {index}"), &words) {
            wanted = Some(point.event);
        }
    }
    wanted
}

/// Whether the button beside these words has been pressed.
pub fn watch_again(ui: &mut egui::Ui, name: &str, words: &Phrase) -> bool {
    let row = ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        let is_pressed = Button::icon(name, widgets::Icon::Play).tip("Watch it again").show(ui);
        Badged::of(words, theme::body(15.0), theme::PAPER).show(ui, usize::MAX);
        is_pressed
    });
    row.inner
}
