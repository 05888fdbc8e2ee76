//! Over the row of cards: the places still empty, what each card does, and the result.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Shape, StrokeKind, vec2};

use super::{odds::VEERING, verdict::headline};
use crate::{
    app::{
        panels::{dice, glass::Glass},
        playback::{Playback, ShotPhase, ShotScene},
        scene::{CARD, Trajectory, card_place},
        widgets::{OnScreen, parts::pill, theme},
    },
    rules::{
        gun::{Face, GunCard, ShotOutcome},
        strength::Sp,
    },
};

const FLIES_ON: &str = "Flies on";

/// The card's rank is on the card itself, so that no words here can be read as a count.
fn effect(scene: &ShotScene, index: usize, card: GunCard) -> (&'static str, Color32) {
    let Some(laid) = scene.row.get(index) else {
        return if scene.fizzles() { ("No harm", theme::SUNKEN) } else { ("Hurts the crew", theme::CRIMSON) };
    };
    if index + 1 < scene.row.len() {
        return match laid.shift.signum() {
            0 if card.grazes > Sp::NONE => ("Bounces", theme::SEPIA),
            0 => (FLIES_ON, theme::SUNKEN),
            1 => ("Veers right", VEERING),
            _ => ("Veers left", VEERING),
        };
    }
    match scene.shot.outcome {
        ShotOutcome::Hit => ("A hit", theme::CRIMSON),
        ShotOutcome::Miss => ("A miss", theme::SUNKEN),
        ShotOutcome::Wide => ("Lands wide", theme::SEPIA),
        ShotOutcome::Short if scene.explodes() => ("Explodes", theme::CRIMSON),
        ShotOutcome::Short => ("Stops the ball", theme::CRIMSON),
        ShotOutcome::Burst if scene.against_the_gun.is_some() => ("Misfire", theme::CRIMSON),
        ShotOutcome::Burst => ("Bursts the gun", theme::CRIMSON),
    }
}

fn outline(glass: &Glass, path: &Trajectory, centre: Vec2, size: f32) -> Vec<Pos2> {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    corners.map(|(x, y)| glass.point(centre + path.heading().rotate(Vec2::new(x, y) * CARD * size / 2.0))).into()
}

fn empty_places(glass: &Glass, scene: &ShotScene, path: &Trajectory) {
    let Some(flight) = scene.flight.as_ref().filter(|flight| flight.outcome().is_none()) else { return };
    for index in scene.dealt..usize::from(scene.shot.range) - usize::from(scene.target_tile.is_some()) {
        let mut corners = outline(glass, path, path.place(index, flight.offset()), 0.94 * path.card_size());
        glass.painter.add(Shape::convex_polygon(
            corners.clone(),
            Color32::from_white_alpha(46),
            (4.5, Color32::from_black_alpha(110)),
        ));
        corners.push(corners[0]);
        glass.painter.extend(Shape::dashed_line(&corners, (2.5, Color32::WHITE), 9.0, 6.0));
    }
}

/// Beside a card, on the side away from the result. Gives way at the edge of the table.
fn label(glass: &Glass, path: &Trajectory, (card, size): (Vec2, f32), words: &str, [fill, ink]: [Color32; 2]) {
    let type_size = theme::sized(glass.painter.ctx(), (glass.scale() * 17.0).clamp(12.0, 20.0), 24.0);
    let aside = path.aside();
    let room =
        if aside.y.abs() > 0.6 { (CARD.x * size * glass.scale() - 6.0).max(3.2 * type_size) } else { f32::INFINITY };
    let mut job = egui::text::LayoutJob::simple(words.into(), theme::bold(type_size), ink, room);
    job.halign = egui::Align::Center;
    let words = glass.painter.layout_job(job);
    let half = words.size() / 2.0 + vec2(6.0, 1.0);
    let reach = CARD.y * size * glass.scale() / 2.0 + aside.x.abs() * half.x + aside.y.abs() * half.y + 3.0;
    let [near, far] = [1.0, -1.0].map(|way| glass.point(card) + vec2(aside.x, aside.y) * reach * way);
    let at = glass.keep_inside(if glass.keep_inside(near, half).distance(near) < half.y { near } else { far }, half);
    glass.painter.rect(Rect::from_center_size(at, half * 2.0), 8.0, fill, (1.0, theme::GOLD), StrokeKind::Inside);
    glass.painter.galley(at - vec2(0.0, words.size().y / 2.0), words, ink);
}

/// A card lies on its side, so its rank is written again upright.
fn rank(glass: &Glass, (card, size): (Vec2, f32), face: Face) {
    let Face::Card(face) = face else { return };
    let least = theme::sized(glass.painter.ctx(), 14.0, 30.0);
    let type_size = (42.0 * size * glass.scale()).max(least).round() * if face.rank().is_some() { 1.0 } else { 0.7 };
    let words = glass.painter.layout_no_wrap(face.short_name().into(), theme::bold(type_size), theme::INK);
    let plate = Rect::from_center_size(glass.point(card), (words.size() + vec2(8.0, -4.0)).max(vec2(type_size, 0.0)));
    glass.painter.rect_filled(plate, 0.25 * type_size, Color32::from_rgb(0xff, 0xfd, 0xf5));
    glass.painter.galley(plate.center() - words.size() / 2.0, words, theme::INK);
}

/// The middle of the nearest place for the result where it hides no card, or else the least of them.
fn clear_of(cards: &[Rect], glass: &Glass, usual: Rect) -> Pos2 {
    const SHIFTS: [(f32, f32); 7] =
        [(0.0, 0.0), (0.0, -0.5), (0.0, -1.0), (0.0, -1.5), (0.0, -2.0), (1.0, 0.0), (-1.0, 0.0)];
    let hidden = |at: Pos2| -> f32 {
        let words = Rect::from_center_size(at, usual.size());
        cards.iter().map(|card| card.intersect(words)).filter(Rect::is_positive).map(|it| it.area()).sum()
    };
    let places = SHIFTS.map(|(x, y)| glass.keep_inside(usual.center() + usual.size() * vec2(x, y), usual.size() / 2.0));
    places.into_iter().min_by(|&a, &b| hidden(a).total_cmp(&hidden(b))).unwrap_or(usual.center())
}

pub fn captions(glass: &Glass, playback: &Playback) {
    let Some(scene) = playback.shot() else { return };
    if matches!(playback.shot_phase(), Some((ShotPhase::Gather, progress)) if progress > 0.0) {
        return;
    }
    let path = Trajectory::new(scene, playback.shown().board());
    empty_places(glass, scene, &path);
    let mut cards = Vec::new();
    for (index, card) in scene.cards_to_turn().enumerate().take(scene.turned) {
        let place = card_place(playback, scene, index);
        let corners = outline(glass, &path, place.0, place.1);
        cards.push(Rect::from_points(&corners));
        let (words, fill) = effect(scene, index, card);
        glass.name_box(&format!("shot card {}", index + 1), Rect::from_points(&corners));
        if fill == VEERING {
            glass.painter.add(Shape::closed_line(corners, (5.0, VEERING)));
        }
        OnScreen::note(glass.painter.ctx(), |noted| noted.notes.push(words.into()));
        rank(glass, place, card.face);
        // Where the row is crowded, only the cards that matter have words.
        let is_crowded = CARD.x * glass.scale() < theme::sized(glass.painter.ctx(), 44.0, 76.0);
        if !(is_crowded && words == FLIES_ON) {
            label(glass, &path, place, words, [fill, theme::PAPER]);
        }
    }
    if playback.awaits_hand() {
        label(glass, &path, card_place(playback, scene, scene.turned), "Turn it", [theme::GOLD, theme::INK]);
    }
    let size = theme::sized(glass.painter.ctx(), 20.0, 32.0);
    let over = |point: Vec2, margin| glass.keep_inside(glass.point(point - Vec2::Y * 96.0), margin);
    if let Some(roll) = scene.shot.roll.filter(|_| scene.has_fired && !scene.has_landed) {
        let rolled = playback.shot_phase().filter(|(phase, _)| *phase == ShotPhase::Roll).map_or(1.0, |(_, it)| it);
        dice::die(glass, over(path.target(), vec2(62.0, 22.0)), roll, ["hit", "miss"], rolled);
    }
    if playback.announces_shot() {
        let (fill, ink) = match scene.shot.outcome {
            _ if scene.shot.struck.is_some() => (theme::GOLD, theme::CRIMSON),
            ShotOutcome::Short if scene.explodes() => (theme::CRIMSON, theme::GOLD),
            ShotOutcome::Burst if !scene.fizzles() => (theme::CRIMSON, theme::GOLD),
            _ => (theme::SEPIA, theme::PAPER),
        };
        let words = headline(scene).to_uppercase();
        // A ball that lands below the target would put the words over it.
        let is_beside_it = path.landing().distance(path.target()) < 130.0;
        let spot =
            if is_beside_it { path.landing().with_y(path.landing().y.min(path.target().y)) } else { path.landing() };
        let half = vec2(0.36 * size * words.len() as f32, size);
        let at = clear_of(&cards, glass, Rect::from_center_size(over(spot, half), 2.0 * half));
        pill(&glass.painter, at, &words, size, fill, ink);
        glass.name_box("result", Rect::from_center_size(at, 2.0 * half));
    }
    if playback.is_staged {
        OnScreen::note(glass.painter.ctx(), |noted| noted.notes.push("Staged".into()));
        let words =
            glass.painter.layout_no_wrap("Staged, to show this outcome".into(), theme::italic(0.8 * size), theme::GOLD);
        let rect = Align2::LEFT_TOP.anchor_size(glass.painter.clip_rect().min + vec2(16.0, 12.0), words.size());
        glass.painter.rect(rect.expand2(vec2(8.0, 3.0)), 6.0, theme::SUNKEN, (1.0, theme::GOLD), StrokeKind::Inside);
        glass.painter.galley(rect.min, words, theme::GOLD);
    }
}
