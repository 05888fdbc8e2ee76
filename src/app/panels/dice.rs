//! Dice, rolled over the units that they are for.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, emath::Rot2, vec2};

use super::glass::Glass;
use crate::{
    app::{
        base::layout::BoardLayout,
        orders::odds::toll,
        widgets::{parts::pill, theme},
    },
    rules::{
        event::{Event, Test},
        ids::UnitId,
        position::Position,
        throw::Roll,
    },
    words::count,
};

/// The part of its step for which a die tumbles.
const TUMBLING: f32 = 0.4;
const IVORY: Color32 = Color32::from_rgb(0xfd, 0xf8, 0xea);

pub fn draw(glass: &Glass, position: &Position, event: &Event, progress: f32) {
    let centre = |unit: UnitId| BoardLayout(position.board()).centre(position.unit(unit).cell);
    let over = |point: Vec2| glass.keep_inside(glass.point(point - Vec2::Y * 62.0) - vec2(0.0, 34.0), vec2(62.0, 22.0));
    match *event {
        Event::Volley { target, roll, .. } => die(glass, over(centre(target)), roll, ["hit", "miss"], progress),
        Event::Melee { defender, rolls, .. } if position.spec(defender).kind.is_harmless => {
            die(glass, over(centre(defender)), rolls[0], ["strikes", "misses"], progress);
        }
        Event::Melee { charger, defender, rolls } => {
            let middle =
                over(centre(charger).midpoint(centre(defender)).with_y(centre(charger).y.min(centre(defender).y)));
            let apart = vec2(if centre(charger).x <= centre(defender).x { -42.0 } else { 42.0 }, 0.0);
            die(glass, middle + apart, rolls[0], ["strikes", "misses"], progress);
            die(glass, middle - apart, rolls[1], ["strikes", "misses"], progress);
        }
        Event::Morale { unit, dice, needs } => {
            let at = over(centre(unit));
            let passes = dice[0] + dice[1] <= needs;
            for (score, side) in dice.into_iter().zip([-17.0, 17.0]) {
                cube(glass, at + vec2(side, 0.0), score, progress);
            }
            verdict(
                glass,
                at,
                &format!("morale: {needs} or less"),
                if passes { "steady" } else { "shaken!" },
                !passes,
                progress,
            );
        }
        Event::Contest { charger, defender, scores } => {
            let at = over(centre(charger).midpoint(centre(defender)));
            let apart = vec2(if centre(charger).x <= centre(defender).x { -19.0 } else { 19.0 }, 0.0);
            cube(glass, at + apart, scores[0], progress);
            cube(glass, at - apart, scores[1], progress);
            let wins = scores[1] > scores[0];
            verdict(
                glass,
                at,
                "who is quicker?",
                if wins { "the defender may act" } else { "the charge goes in" },
                wins,
                progress,
            );
        }
        Event::Points { unit, ref dice, faces } => {
            let at = over(centre(unit));
            for (&score, index) in dice.iter().zip(0u8..) {
                let at = at + vec2(36.0 * f32::from(index) - 18.0 * (dice.len() - 1) as f32, 0.0);
                if faces == 6 {
                    cube(glass, at, score, progress)
                } else {
                    polyhedron(glass, at, score, faces, progress)
                }
            }
            verdict(glass, at, &format!("D{faces}"), &count(dice.iter().sum::<u8>(), "point"), true, progress);
        }
        Event::Fusillade { target, total, d100, kills, .. } => {
            let at = over(centre(target));
            polyhedron(glass, at, d100, 100, progress);
            verdict(
                glass,
                at,
                &format!("{total}: {}", toll(total).to_lowercase()),
                &format!("{total} kills {kills}"),
                kills.0 > 0,
                progress,
            );
        }
        Event::Test { unit, test, roll } => {
            let results = match test {
                Test::GiveGround => ["gives ground", "a man falls"],
                Test::CoverSaves => ["saved by cover", "no shelter"],
                Test::Recover => ["recovers", "still in disorder"],
                Test::Withdraw => ["gets away", "is caught"],
                Test::Nerve if position.unit(unit).is_in_disorder() => ["stands", "runs!"],
                Test::Nerve => ["stands firm", "shaken!"],
                Test::Rally => ["rallies", "still shaken"],
                Test::Recoil => ["recoils", "stands firm"],
                Test::LeaderFalls => ["the leader falls", "the leader is safe"],
                Test::LeaderTaken => ["taken prisoner", "escapes"],
            };
            die(glass, over(centre(unit)), roll, results, progress);
        }
        _ => {}
    }
}

pub fn die(glass: &Glass, centre: Pos2, roll: Roll, [success, failure]: [&str; 2], progress: f32) {
    cube(glass, centre, roll.score, progress);
    let result = if roll.succeeds() { success } else { failure };
    verdict(glass, centre, &format!("{}+ {success}", roll.needs), result, roll.succeeds(), progress);
}

/// What is at stake while the dice tumble, and then what came of it.
fn verdict(glass: &Glass, centre: Pos2, stake: &str, result: &str, is_notable: bool, progress: f32) {
    let (words, fill, ink) = match (progress < TUMBLING, is_notable) {
        (true, _) => (stake, theme::SUNKEN, theme::MUTED),
        (false, true) => (result, theme::GOLD, theme::INK),
        (false, false) => (result, theme::SUNKEN, theme::PAPER),
    };
    let size = theme::sized(glass.painter.ctx(), 14.0, theme::BACK_ROW);
    pill(&glass.painter, centre + vec2(0.0, 15.0 + size), words, size, fill, ink);
}

/// Where a die is, how it is turned, and the face that it shows.
fn tumble(centre: Pos2, score: u8, faces: u8, progress: f32) -> (Pos2, Rot2, u8) {
    let unsettled = (1.0 - progress / TUMBLING).max(0.0);
    let face = if unsettled > 0.0 { ((progress * 22.0) as u32 * 37 % u32::from(faces)) as u8 + 1 } else { score };
    (
        centre - vec2(0.0, 14.0 * (unsettled * 6.0).sin().abs() * unsettled),
        Rot2::from_angle(unsettled * unsettled * 7.0),
        face,
    )
}

fn polyhedron(glass: &Glass, centre: Pos2, score: u8, faces: u8, progress: f32) {
    let (at, turn, face) = tumble(centre, score, faces, progress);
    let sides: u8 = if faces == 12 { 5 } else { 6 };
    let corner = |index: u8| {
        at + turn * Rot2::from_angle(std::f32::consts::TAU * f32::from(index) / f32::from(sides)) * vec2(0.0, -19.0)
    };
    glass.painter.add(Shape::convex_polygon((0..sides).map(corner).collect(), IVORY, Stroke::new(1.2, theme::INK)));
    glass.painter.text(at, bevy_egui::egui::Align2::CENTER_CENTER, face.to_string(), theme::bold(19.0), theme::INK);
}

fn cube(glass: &Glass, centre: Pos2, score: u8, progress: f32) {
    let (at, turn, face) = tumble(centre, score, 6, progress);
    let body = Rect::from_center_size(at, vec2(30.0, 30.0));
    let block = |rect, fill, stroke| {
        bevy_egui::egui::epaint::RectShape::new(rect, 5.0, fill, stroke, bevy_egui::egui::StrokeKind::Inside)
            .with_angle(turn.angle())
    };
    glass.painter.add(block(body.translate(vec2(2.0, 3.0)), Color32::from_black_alpha(110), Stroke::NONE));
    glass.painter.add(block(body, IVORY, Stroke::new(1.2, theme::INK)));
    let pairs = [(face >= 2, vec2(1.0, -1.0)), (face >= 4, vec2(1.0, 1.0)), (face == 6, vec2(1.0, 0.0))];
    let spots = pairs.into_iter().filter(|(shown, _)| *shown).flat_map(|(_, spot)| [spot, -spot]);
    let spots = spots.chain((face % 2 == 1).then_some(vec2(0.0, 0.0)));
    glass.painter.extend(spots.map(|spot| Shape::circle_filled(at + turn * (spot * 7.5), 2.8, theme::INK)));
}
