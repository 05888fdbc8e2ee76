//! Over the board in club mode: what the back row could not otherwise make out.

use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, vec2};

use super::glass::Glass;
use crate::{
    app::{
        art::map,
        playback::Playback,
        scene::whereabouts,
        widgets::{OnScreen, theme},
    },
    rules::{campaign::Situation, side::Side},
    words::{self, capitalised},
};

/// Red's is dark and round, and black's light and square, so that they differ without colour.
pub fn plate(painter: &Painter, centre: Pos2, side: Side, words: &str, size: f32) {
    let (fill, ink, rounding) = match side {
        Side::Red => (Color32::from_rgb(0x8c, 0x12, 0x1c), Color32::WHITE, size),
        Side::Black => (Color32::from_rgb(0xff, 0xdc, 0x5a), Color32::BLACK, 1.0),
    };
    let words = painter.layout_no_wrap(words.into(), theme::bold(size), ink);
    let rect = Rect::from_center_size(centre, vec2((words.size().x + 0.35 * size).max(1.08 * size), 1.08 * size));
    painter.rect(rect, rounding, fill, (1.5, ink), egui::StrokeKind::Outside);
    painter.galley(centre - words.size() / 2.0, words, ink);
}

/// Each unit's figures, with a ring round those that are acting.
pub fn strengths(glass: &Glass, playback: &Playback) {
    let position = playback.shown();
    // On a very large table they would hide everything, until the presenter zooms in.
    if glass.scale() < 0.25 {
        return;
    }
    let size = (34.0 * glass.scale()).clamp(theme::BACK_ROW, 30.0).round();
    for side in Side::BOTH.into_iter().filter(|&side| !position.waits_to_deploy(side)) {
        for unit in position.troops(side) {
            let centre = whereabouts(playback, unit, position.unit(unit).cell);
            if position.active.contains(&unit) && playback.shot().is_none() {
                glass.ring(glass.point(centre), Color32::WHITE);
            }
            let figures = if position.is_marker(unit) { "?".into() } else { position.unit(unit).strength.to_string() };
            plate(&glass.painter, glass.point(centre + bevy::math::vec2(-24.0, 34.0)), side, &figures, size);
        }
    }
}

/// The same for a campaign.
pub fn formations(glass: &Glass, situation: &Situation) {
    for side in Side::BOTH {
        for id in situation.pieces(side) {
            // Over the counter's own small figure, which would be read as one more digit.
            let foot =
                glass.point(map::centre(situation.division(id).cell) + bevy::math::vec2(0.17, 0.3) * map::SQUARE);
            plate(&glass.painter, foot, side, &situation.troops_of(id).strength().to_string(), theme::BACK_ROW + 2.0);
        }
    }
}

/// Who won, and why, across the top of the table.
pub fn result(glass: &Glass, playback: &Playback) {
    let position = playback.shown();
    let Some((outcome, why)) = position.outcome.zip(words::outcome(position)) else { return };
    let title = outcome.winner.map_or("A draw".into(), |side| format!("Victory for {}", position.army_name(side)));
    OnScreen::note(glass.painter.ctx(), |noted| noted.notes.push(title.clone()));
    let area = glass.painter.clip_rect();
    let width = (area.width() - 60.0).min(720.0);
    let centred = |mut job: egui::text::LayoutJob| {
        job.halign = egui::Align::Center;
        job.wrap.max_width = width - 24.0;
        glass.painter.layout_job(job)
    };
    let title = centred(theme::capitals(&capitalised(&title), 40.0, theme::GOLD));
    let why = centred(egui::text::LayoutJob::simple(why, theme::body(24.0), theme::PAPER, width));
    let rect = Align2::CENTER_CENTER.anchor_size(area.center(), vec2(width, title.size().y + why.size().y + 24.0));
    glass.painter.add(theme::panel().stroke((2.0, theme::GOLD)).inner_margin(0).paint(rect));
    glass.painter.galley(rect.center_top() + vec2(0.0, 14.0 + title.size().y), why, theme::PAPER);
    glass.painter.galley(rect.center_top() + vec2(0.0, 10.0), title, theme::GOLD);
}
