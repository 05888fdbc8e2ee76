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

/// What the card allows, or the odds of the shot in the air.
pub fn caption(ui: &mut Ui, playback: &Playback, height: f32) {
    boxed(ui, theme::paper(), height, |ui| match playback.shot() {
        Some(scene) => shot::in_brief(ui, playback, scene),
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
    if lines.is_empty() {
        return;
    }
    let scale = theme::sized(ui.ctx(), 1.0, 1.5);
    let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 38.0 * scale), egui::Sense::hover());
    ui.painter().add(theme::panel().inner_margin(0).paint(rect.shrink(1.0)));
    for (line, top) in lines.iter().zip([2.0, 18.5]) {
        let line =
            Badged::of(line, theme::body(14.5 * scale), theme::PAPER).lay_out(ui.painter(), rect.width() - 12.0, 1);
        let corner = rect.center_top() + egui::vec2(-line.size().x / 2.0, top * scale);
        line.paint(ui.painter(), corner);
    }
    response.on_hover_text(in_full);
}

/// For the back row: as many of the latest lines as fit, the newest first.
pub fn latest(ui: &mut Ui, lines: &[Dispatch], phrase: impl Fn(&Dispatch) -> Phrase) {
    boxed(ui, theme::panel(), ui.available_height(), |ui| {
        for (line, age) in lines.iter().rev().zip(0..4) {
            let ink = if age == 0 { theme::PAPER } else { theme::MUTED };
            let line = Badged::of(&phrase(line), theme::body(theme::BACK_ROW), ink);
            let rows = (ui.available_height() / 26.0) as usize;
            let line =
                line.lay_out(ui.painter(), ui.available_width(), if age == 0 { rows.max(1) } else { usize::MAX });
            if age > 0 && line.size().y > ui.available_height() {
                break;
            }
            line.show(ui);
            ui.add_space(4.0);
        }
    });
}

pub fn log(ui: &mut Ui, playback: &Playback) {
    if theme::is_club(ui.ctx()) {
        return latest(ui, playback.log(), |line| line.phrase(playback.shown()));
    }
    boxed(ui, theme::panel(), ui.available_height(), |ui| {
        widgets::section(ui, "Dispatches");
        dispatches(ui, playback);
    });
}

/// The line that is under the pointer.
pub fn dispatches<'a>(ui: &mut Ui, playback: &'a Playback) -> Option<&'a Dispatch> {
    widgets::log::show(ui, playback.log(), |line| line.phrase(playback.shown()))
}
