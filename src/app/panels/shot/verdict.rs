//! How a shot ended: the card that decided it, why, and who fell.

use bevy_egui::egui::{Align2, Color32, Rect, Sense, StrokeKind, Ui, vec2};

use crate::{
    app::{
        art::{Art, Picture},
        playback::{Playback, ShotPhase, ShotScene},
        widgets::{self, OnScreen, theme},
    },
    rules::gun::{Face, ShotOutcome},
    words::{count, listed},
};

/// Under the card, for the words.
const ROOM_FOR_WORDS: f32 = 250.0;

pub(super) fn headline(scene: &ShotScene) -> &'static str {
    match (scene.shot.outcome, scene.shot.struck) {
        (ShotOutcome::Hit, _) => "A hit!",
        (ShotOutcome::Miss, _) => "A miss",
        (ShotOutcome::Wide, None) => "Wide",
        (ShotOutcome::Wide, Some(_)) => "Wide, but it strikes!",
        (ShotOutcome::Short, _) if scene.explodes() => "It explodes!",
        (ShotOutcome::Short, _) => "Short",
        (ShotOutcome::Burst, _) if scene.fizzles() => "A misfire",
        (ShotOutcome::Burst, _) => "The gun bursts!",
    }
}

/// There are no words until somebody has fallen, or it is certain that nobody will.
pub(super) fn casualties(playback: &Playback, scene: &ShotScene) -> Option<String> {
    let name = |unit| &playback.shown().spec(unit).name;
    let losses = scene.losses.iter().map(|&(unit, sp)| format!("{} lost {}", name(unit), count(sp, "figure")));
    let is_over = matches!(playback.shot_phase(), Some((ShotPhase::Gather, _)));
    match scene.losses.is_empty() {
        false => Some(listed(losses, "and") + "."),
        true if scene.shot.struck.is_some() => is_over.then(|| "Cover saved them all.".into()),
        true => is_over.then(|| "Nobody was hurt.".into()),
    }
}

pub(super) fn draw(ui: &mut Ui, art: &mut Art, playback: &Playback, scene: &ShotScene) {
    let casualties = casualties(playback, scene).unwrap_or_default();
    OnScreen::note(ui.ctx(), |noted| noted.tooltip += &format!("{} {} {casualties} ", headline(scene), scene.reason));
    ui.vertical_centered(|ui| {
        widgets::heading(ui, headline(scene), if headline(scene).len() > 15 { 29.0 } else { 38.0 }, theme::CRIMSON);
        let height = (ui.available_height() + 46.0 - ROOM_FOR_WORDS).min(320.0);
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        match (scene.deciding_card(), scene.shot.roll) {
            (Some(card), _) => {
                // A tile is read lying lengthwise.
                let is_tile = matches!(card.face, Face::Tile(_));
                let length = if is_tile { area.width().min(1.4 * height) } else { height } - 10.0;
                let rect = Rect::from_center_size(area.center(), vec2(length / 1.4, length));
                let face = Picture::of_gun_card(card, Some(card) == scene.target_tile, false);
                widgets::paint_card(
                    ui.painter(),
                    art,
                    &face,
                    rect,
                    if is_tile { -std::f32::consts::FRAC_PI_2 } else { 0.0 },
                );
            }
            (None, roll) => {
                let die = Rect::from_center_size(area.center(), vec2(0.75, 0.75) * height);
                ui.painter().rect(die, 28.0, Color32::WHITE, (3.0, theme::INK), StrokeKind::Inside);
                let score = roll.map_or(0, |roll| roll.score);
                ui.painter().text(die.center(), Align2::CENTER_CENTER, score, theme::bold(160.0), theme::INK);
            }
        }
        widgets::text(ui, &scene.reason, theme::body(25.0), theme::INK);
        ui.add_space(4.0);
        widgets::text(ui, casualties, theme::bold(25.0), theme::CRIMSON);
    });
}
