//! Beside the board: what the card allows, and the log.

use bevy_egui::egui::{self, Ui};

use super::shot;
use crate::{
    app::{
        art::{Art, Colours},
        playback::Playback,
        widgets::{
            self,
            parts::{self, boxed},
            theme,
        },
    },
    rules::side::PerSide,
};

pub fn panel(is_large: bool) -> egui::Panel {
    let width = if is_large { 340.0 } else { 252.0 };
    egui::Panel::right("side").exact_size(width).resizable(false).show_separator_line(false).frame(egui::Frame::NONE)
}

/// What the card allows, or the odds of the shot in the air. A large box has large type.
pub fn caption(ui: &mut Ui, playback: &Playback, height: f32) {
    boxed(ui, theme::paper(), height, |ui| match playback.shot() {
        Some(scene) => shot::odds(ui, scene, if height > 150.0 { 1.6 } else { 1.0 }),
        None if height > 150.0 => {
            ui.vertical_centered(|ui| {
                widgets::heading(ui, &playback.caption().title, 28.0, theme::CRIMSON);
                let sentence = &playback.caption().sentence;
                widgets::text(ui, sentence, theme::body(if sentence.len() > 90 { 21.0 } else { 25.0 }), theme::INK);
            });
        }
        None if ui.available_width() > 380.0 => {
            ui.vertical_centered(|ui| {
                widgets::heading(ui, &playback.caption().title, 22.0, theme::CRIMSON);
                widgets::text(ui, &playback.caption().sentence, theme::body(18.5), theme::INK);
            });
        }
        None => parts::caption(ui, playback.caption()),
    });
}

pub fn log(ui: &mut Ui, art: &mut Art, playback: &Playback) {
    let badges = PerSide::from_fn(|side| Colours::of(playback.shown().scenario(), side));
    boxed(ui, theme::panel(), ui.available_height(), |ui| parts::log(ui, art, "Dispatches", playback.log(), badges));
}
