//! Under each of a pair of tables: who is acting, and a running count of what sequences do differently.

use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Ui, pos2, vec2};

use crate::{
    app::{
        art::{Art, Picture},
        panels::back_row,
        playback::Playback,
        widgets::{self, Badged, OnScreen, theme},
    },
    rules::{position::Position, side::Side},
    words::{Phrase, count},
};

pub const HEIGHT: f32 = 156.0;
const CARD: egui::Vec2 = vec2(100.0, 140.0);
const HEADS: [(&str, f32); 3] = [("Figures", 46.0), ("Acted", 128.0), ("Best run", 214.0)];
/// Where the bars for each unit begin.
const BARS: f32 = 272.0;

fn who_is_acting(position: &Position) -> Phrase {
    match position.active[..] {
        [] => Phrase::default(),
        [unit] => Phrase::naming(position.spec(unit).name.clone(), &[unit], position),
        [unit, ..] => {
            let side = position.unit(unit).side;
            Phrase::badged(side, format!("{} of {}", count(position.active.len(), "unit"), position.army_name(side)))
        }
    }
}

pub fn draw(ui: &mut Ui, art: &mut Art, playback: &Playback) {
    let position = playback.shown();
    let (whole, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let painter = ui.painter_at(whole);
    let slot = Rect::from_min_size(whole.min + vec2(0.0, 4.0), CARD);
    match position.card.map(|(_, card)| card).or(position.active.first().and_then(|&unit| position.unit(unit).card)) {
        Some(card) => {
            widgets::paint_picture(&painter, art, &Picture::of_card(card, &position.setup), slot, 0.0, Color32::WHITE)
        }
        None if position.packs.is_empty() => {
            _ = painter.text(slot.center(), Align2::CENTER_CENTER, "No\ncards", theme::italic(26.0), theme::MUTED)
        }
        None => widgets::paint_picture(&painter, art, &Picture::Card(None), slot, 0.0, Color32::WHITE),
    }
    let area = whole.with_min_x(slot.right() + 12.0);
    let acting = Badged::of(
        &if position.outcome.is_some() { "In all" } else { "Acting: " }.into(),
        theme::body(26.0),
        theme::GOLD,
    );
    acting
        .and(&who_is_acting(position), theme::bold(26.0), theme::PAPER)
        .lay_out(&painter, area.width(), 1)
        .paint(&painter, area.min);
    let at = |x: f32, y: f32| area.min + vec2(x, y);
    for (head, x) in HEADS.into_iter().chain([("Each unit's goes", (BARS + area.width()) / 2.0)]) {
        painter.text(at(x, 50.0), Align2::CENTER_CENTER, head, theme::body(theme::BACK_ROW), theme::MUTED);
    }
    let most = playback.activations.iter().copied().max().unwrap_or(0).max(4);
    for (side, y) in [(Side::Red, 84.0), (Side::Black, 124.0)] {
        let acted = position.tempo.activations[side];
        let run = position.tempo.longest_wait[side.enemy()];
        OnScreen::note(ui.ctx(), |noted| noted.notes.push(format!("{} acted {acted}, best run {run}", side.colour())));
        back_row::plate(&painter, at(HEADS[0].1, y), side, &position.strength(side).to_string(), 30.0);
        for (figure, (_, x)) in [acted, run].into_iter().zip(&HEADS[1..]) {
            painter.text(at(*x, y), Align2::CENTER_CENTER, figure, theme::bold(32.0), theme::PAPER);
        }
        let units: Vec<_> = position.scenario().regiments(side).collect();
        let width = (area.width() - BARS) / units.len().max(1) as f32;
        let ink =
            if side == Side::Red { Color32::from_rgb(0xd8, 0x40, 0x48) } else { Color32::from_rgb(0xff, 0xdc, 0x5a) };
        for (unit, place) in units.into_iter().zip(0_u16..) {
            let foot = at(BARS + width * f32::from(place), y + 17.0);
            let height = 2.0 + 33.0 * f32::from(playback.activations[unit.index()]) / f32::from(most);
            painter.rect_filled(
                Rect::from_min_max(pos2(foot.x, foot.y - height), pos2(foot.x + 0.8 * width, foot.y)),
                0.0,
                ink,
            );
        }
    }
}
