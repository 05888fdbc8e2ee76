//! Beside the board: what the card allows, and the log.

use bevy_egui::egui::{self, Ui};

use super::shot;
use crate::{
    app::{
        playback::Playback,
        widgets::{
            self, Badged, OnScreen,
            parts::{self, boxed},
            theme,
        },
    },
    words::{self, CardCount, Dispatch, Phrase},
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
        None => {
            let position = playback.shown();
            let caption = playback.caption();
            let named: Vec<_> =
                position.active.iter().take(1).chain(position.chiefs.0.iter().flatten()).copied().collect();
            parts::caption(ui, &caption.title, &Phrase::naming(&caption.sentence, &named, position))
        }
    });
}

/// What is left in the packs.
pub fn card_count(ui: &mut Ui, playback: &Playback) {
    let CardCount { lines, in_full } = words::card_count(playback.shown());
    OnScreen::note(ui.ctx(), |noted| noted.notes.extend(lines.iter().map(|line| line.text.clone())));
    let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 38.0), egui::Sense::hover());
    ui.painter().add(theme::panel().inner_margin(0).paint(rect.shrink(1.0)));
    for (line, top) in lines.iter().zip([2.0, 18.5]) {
        let line = Badged::of(line, theme::body(14.5), theme::PAPER).lay_out(ui.painter(), rect.width() - 12.0, 1);
        let corner = rect.center_top() + egui::vec2(-line.size().x / 2.0, top);
        line.paint(ui.painter(), corner);
    }
    response.on_hover_text(in_full);
}

pub fn log(ui: &mut Ui, playback: &Playback) {
    boxed(ui, theme::panel(), ui.available_height(), |ui| {
        widgets::section(ui, "Dispatches");
        dispatches(ui, playback);
    });
}

/// The line that is under the pointer.
pub fn dispatches<'a>(ui: &mut Ui, playback: &'a Playback) -> Option<&'a Dispatch> {
    widgets::log::show(ui, playback.log(), |line| line.phrase(playback.shown()))
}
