//! The words of a cannon shot: what each card does, how it ends, and the odds as they change.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, Rect, Sense, StrokeKind, Ui, vec2};

use super::{dice, glass::Glass};
use crate::{
    app::{
        playback::{Playback, ShotPhase, ShotScene},
        scene::{Trajectory, card_place},
        widgets::{
            self, OnScreen,
            parts::{Prompt, pill, say},
            theme,
        },
    },
    rules::{
        gun::{Face, GunCard, ShotOutcome},
        strength::Sp,
    },
    words::{self, capitalised, percent, what_could_stop_it},
};

/// The letters that fit on a row of chips. A deck with more kinds is shown by what its cards do.
const MOST_LETTERS: usize = 46;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CardRole {
    Flies,
    Hurts,
    Stops,
}

fn role(card: &GunCard) -> CardRole {
    match card {
        _ if card.stops() => CardRole::Stops,
        _ if card.damage.max(card.grazes) > Sp::NONE => CardRole::Hurts,
        _ => CardRole::Flies,
    }
}

/// The unseen cards, with those that are alike as one.
fn chips(unseen: &[GunCard]) -> Vec<(String, CardRole)> {
    let label = |card: &GunCard| match &card.face {
        Face::Card(card) => card.rank().map_or("★", |rank| rank.index()).to_string(),
        Face::Tile(name) => name.to_string(),
    };
    let grouped = |name: &dyn Fn(&GunCard) -> String, by_face: bool| {
        let mut cards = unseen.to_vec();
        cards.sort_by_key(|card| (matches!(card.face, Face::Tile(_)) || !by_face).then(|| role(card)));
        cards.sort_by_key(|card| if let Face::Card(card) = card.face { card.rank().filter(|_| by_face) } else { None });
        let runs = cards.chunk_by(|a, b| (name(a), role(a)) == (name(b), role(b)));
        let chip = |run: &[GunCard]| match run.len() {
            1 => name(&run[0]),
            copies => format!("{} ×{copies}", name(&run[0])),
        };
        runs.map(|run| (chip(run), role(&run[0]))).collect::<Vec<_>>()
    };
    let by_face = grouped(&label, true);
    if by_face.iter().map(|(words, _)| words.chars().count() + 2).sum::<usize>() <= MOST_LETTERS {
        return by_face;
    }
    grouped(&|card| ["fly on", "hit", "stop"][role(card) as usize].into(), false)
}

pub fn odds(ui: &mut Ui, scene: &ShotScene, scale: f32) {
    let chance = match (&scene.flight, scene.shot.roll) {
        (Some(flight), _) => flight.odds()[ShotOutcome::Hit],
        (_, roll) => roll.map_or(0.0, |roll| f64::from(7 - roll.needs) / 6.0),
    };
    let title = match scene.shot.outcome {
        ShotOutcome::Burst if scene.turned > 0 && scene.against_the_gun.is_some() => "A misfire".into(),
        outcome if scene.is_settled() => capitalised(outcome.name()),
        _ => format!("{} to hit", percent(chance)),
    };
    let sentence = match (&scene.flight, scene.shot.roll) {
        (Some(flight), _) => what_could_stop_it(flight),
        (_, roll) => format!("At this range the die needs {}.", roll.map_or(0, |roll| roll.needs)),
    };
    OnScreen::note(ui.ctx(), |noted| noted.tooltip += &format!("{title} {sentence} "));
    ui.vertical_centered(|ui| {
        widgets::heading(ui, &title, 20.0 * scale, theme::CRIMSON);
        if let Some(flight) = &scene.flight {
            show_chips(ui, &chips(flight.unseen()));
        }
        widgets::text(ui, sentence, theme::italic(14.0 * scale), theme::INK);
    });
}

fn show_chips(ui: &mut Ui, chips: &[(String, CardRole)]) {
    let letters = |words: &str| words.chars().count() as f32 + 2.0;
    let total: f32 = chips.iter().map(|(words, _)| letters(words)).sum();
    let unit = (ui.available_width() / total.max(1.0)).min(7.4);
    let (row, response) = ui.allocate_exact_size(vec2(unit * total, 24.0), Sense::hover());
    let mut corner = row.min;
    for (words, role) in chips {
        let chip = Rect::from_min_size(corner, vec2(unit * letters(words), row.height())).shrink2(vec2(1.0, 0.0));
        corner.x += unit * letters(words);
        let (fill, ink) = match role {
            CardRole::Stops => (theme::CRIMSON, theme::PAPER),
            CardRole::Hurts => (theme::GOLD, theme::INK),
            CardRole::Flies => (Color32::WHITE, theme::INK),
        };
        ui.painter().rect(chip, 2.0, fill, (1.0, theme::SEPIA), StrokeKind::Inside);
        let size = if words.chars().count() > 2 { (unit * 2.3).min(15.0) } else { 15.0 };
        ui.painter().text(chip.center(), Align2::CENTER_CENTER, words, theme::bold(size), ink);
    }
    response.on_hover_text("The cards still to come. Gold ones hurt, and red ones stop the ball.");
}

fn effect(scene: &ShotScene, index: usize, card: GunCard) -> (&'static str, Color32) {
    let Some(laid) = scene.row.get(index) else {
        return if scene.fizzles() { ("no harm", theme::SUNKEN) } else { ("hurts the crew", theme::CRIMSON) };
    };
    if index + 1 < scene.row.len() {
        return match laid.shift.signum() {
            0 if card.grazes > Sp::NONE => ("bounces", theme::SEPIA),
            0 => ("flies on", theme::SUNKEN),
            1 => ("veers right", theme::SEPIA),
            _ => ("veers left", theme::SEPIA),
        };
    }
    match scene.shot.outcome {
        ShotOutcome::Hit => ("hits", theme::CRIMSON),
        ShotOutcome::Miss => ("misses", theme::SUNKEN),
        ShotOutcome::Wide => ("is wide", theme::SEPIA),
        ShotOutcome::Short if scene.explodes() => ("explodes", theme::CRIMSON),
        ShotOutcome::Short => ("stops it", theme::CRIMSON),
        ShotOutcome::Burst if scene.against_the_gun.is_some() => ("misfires", theme::CRIMSON),
        ShotOutcome::Burst => ("bursts it", theme::CRIMSON),
    }
}

pub fn captions(glass: &Glass, playback: &Playback) {
    let Some(scene) = playback.shot() else { return };
    let position = playback.shown();
    let path = Trajectory::new(scene, position.board());
    let heading = path.heading();
    // Under a row that runs across the table, and beside one that runs up it.
    let aside = if heading.x.abs() > 0.8 {
        Vec2::new(0.0, 48.0 + 30.0 * heading.y.abs())
    } else {
        Vec2::new(if heading.x * heading.y > 0.0 { -104.0 } else { 104.0 }, 6.0)
    };
    let size = (glass.scale() * 17.0).clamp(11.0, 20.0);
    let beside = |index| {
        let card = card_place(scene, position, index);
        let at = glass.point(card + aside * path.card_size());
        // At the edge of the table there is room only on the other side.
        let has_room = glass.keep_inside(at, vec2(44.0, 12.0)) == at;
        glass.keep_inside(if has_room { at } else { glass.point(card - aside * path.card_size()) }, vec2(44.0, 12.0))
    };
    for (index, card) in scene.cards_to_turn().enumerate().take(scene.turned) {
        let (words, fill) = effect(scene, index, card);
        let name = if let Face::Card(card) = card.face { format!("{}  ", card.short_name()) } else { String::new() };
        pill(&glass.painter, beside(index), &format!("{name}{words}"), size, fill, theme::PAPER);
    }
    if playback.awaits_hand() {
        pill(&glass.painter, beside(scene.turned), "turn it", size, theme::GOLD, theme::INK);
    }
    let over = |point: Vec2, margin| glass.keep_inside(glass.point(point - Vec2::Y * 96.0), margin);
    if let Some(roll) = scene.shot.roll.filter(|_| scene.has_fired && !scene.has_landed) {
        let rolled = playback.shot_phase().filter(|(phase, _)| *phase == ShotPhase::Roll).map_or(1.0, |(_, it)| it);
        dice::die(glass, over(path.target(), vec2(62.0, 22.0)), roll, ["hit", "miss"], rolled);
    }
    if playback.announces_shot() {
        let (words, fill, ink) = match (scene.shot.outcome, scene.shot.struck) {
            (ShotOutcome::Hit, _) => ("A HIT!", theme::GOLD, theme::CRIMSON),
            (ShotOutcome::Miss, _) => ("OVER THEIR HEADS", theme::PANEL, theme::PAPER),
            (ShotOutcome::Wide, None) => ("WIDE", theme::SEPIA, theme::PAPER),
            (ShotOutcome::Wide, Some(_)) => ("WIDE, BUT IT STRIKES!", theme::GOLD, theme::CRIMSON),
            (ShotOutcome::Short, _) if scene.explodes() => ("IT EXPLODES!", theme::CRIMSON, theme::GOLD),
            (ShotOutcome::Short, _) => ("SHORT", theme::SEPIA, theme::PAPER),
            (ShotOutcome::Burst, _) if scene.fizzles() => ("A MISFIRE", theme::SEPIA, theme::PAPER),
            (ShotOutcome::Burst, _) => ("THE GUN BURSTS!", theme::CRIMSON, theme::GOLD),
        };
        pill(&glass.painter, over(path.landing(), vec2(120.0, 20.0)), words, 20.0, fill, ink);
    }
}

/// While a shot is on the table.
pub fn prompt(playback: &Playback) -> Option<Prompt> {
    let scene = playback.shot()?;
    let position = playback.shown();
    let shot = &scene.shot;
    if scene.is_settled() {
        return Some(say(format!("{}.", capitalised(&words::shot_result(shot, position))), ""));
    }
    let lead = match scene.flight.as_ref().map(|flight| flight.outcome()) {
        None => format!("Range {}.", shot.range),
        Some(Some(_)) => "A misfire!".into(),
        Some(None) => format!("Card {} of {}.", scene.dealt.max(1), shot.range),
    };
    Some(match playback.awaits_hand() {
        true => say(lead, "Click the table, or press {End}, to turn it."),
        false => {
            say(lead, format!("{}, firing on {}.", position.spec(shot.unit).name, position.spec(shot.target).name))
        }
    })
}
