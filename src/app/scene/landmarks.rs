//! What a mission marks on the ground: exits, entries, ground to hold, places for the lot and zones.

use bevy::{math::vec2, prelude::*};

use super::Layer;
use crate::{
    app::{
        art::{CellMark, Colours, Picture},
        base::{layout::BoardLayout, markers::ClubNight},
    },
    rules::{
        board::Cell,
        position::Position,
        setup::{Aim, Arrival},
        side::Side,
    },
    words::mission::awaited,
};

const LOT: Picture = Picture::Drawing("effects/lot");
const SIGN_FOR_THE_BACK_ROW: f32 = 1.6;

type Marks = Vec<(Picture, Transform)>;

pub(super) fn landmarks(position: &Position, club: ClubNight) -> Marks {
    let scenario = position.scenario();
    let layout = BoardLayout(position.board());
    let mut marks = Vec::new();
    victories(position, &mut marks);
    entries(position, &mut marks);
    for (_, transform) in marks.iter_mut().filter(|(picture, _)| club.0 && matches!(picture, Picture::Sign { .. })) {
        transform.scale = Vec3::new(SIGN_FOR_THE_BACK_ROW, SIGN_FOR_THE_BACK_ROW, 1.0);
    }
    // Before the battle, as in the editor, nothing has been drawn yet.
    let is_unbegun = position.turn == 0;
    for formation in scenario.formations.iter().filter(|_| is_unbegun) {
        let places = formation.posting.places.iter();
        marks.extend(places.map(|&cell| (LOT, Layer::Plate.at(layout.centre(cell) + vec2(-30.0, -24.0)))));
    }
    for side in Side::BOTH.into_iter().filter(|&side| is_unbegun || position.deploying == Some(side)) {
        let zone = scenario.armies[side].zone;
        let cells = layout.0.grid.cells().filter(|&cell| zone.is_some_and(|zone| zone.contains(cell)));
        marks.extend(cells.map(|cell| outline(layout, cell, CellMark::Zone)));
    }
    marks
}

fn outline(layout: BoardLayout, cell: Cell, mark: CellMark) -> (Picture, Transform) {
    (Picture::Cell(layout.0.grid.tiling, mark), Layer::Crater.at(layout.centre(cell)))
}

fn sign(words: String, colours: impl IntoIterator<Item = Colours>, at: Vec2) -> (Picture, Transform) {
    (Picture::Sign { words: words.into(), sides: colours.into_iter().collect() }, Layer::Plate.at(at))
}

/// From a cell towards the middle of the table, along whichever axis it is further out on.
fn inwards(layout: BoardLayout, cell: Cell) -> Vec2 {
    let field = layout.field();
    let out = (layout.centre(cell) - field.center()) / field.half_size();
    if out.x.abs() >= out.y.abs() { Vec2::X * -out.x.signum() } else { Vec2::Y * -out.y.signum() }
}

fn victories(position: &Position, marks: &mut Marks) {
    let scenario = position.scenario();
    let layout = BoardLayout(position.board());
    for victory in &scenario.mission.victories {
        let Aim::Exit { cells, .. } = &victory.aim else { continue };
        let colours = Colours::of(scenario, victory.side);
        for &cell in cells {
            let way = if inwards(layout, cell).x > 0.0 { -1.0 } else { 1.0 };
            let post =
                Layer::Standing.at(layout.centre(cell) + vec2(22.0 * way, -12.0)).with_scale(Vec3::new(way, 1.0, 1.0));
            marks.extend([outline(layout, cell, CellMark::Exit), (Picture::Painted("effects/exit", colours), post)]);
        }
        let (done, needed) = position.progress(victory);
        // Clear of the base of whoever stands there, and of a leader's stars.
        let below = layout.centre(cells[cells.len() / 2]) + Vec2::Y * 66.0;
        marks.push(sign(format!("Exit {done}/{needed}"), [colours], below));
    }
    for (index, objective) in scenario.objectives.iter().enumerate() {
        let needs_it = |&side: &Side| {
            scenario.mission.aims_of(side).any(|aim| matches!(aim, Aim::Hold(all) if all.contains(&index)))
        };
        let sides: Vec<Colours> =
            Side::BOTH.into_iter().filter(needs_it).map(|side| Colours::of(scenario, side)).collect();
        if !sides.is_empty() {
            let highest = objective.cells().min_by_key(|cell| cell.row).unwrap_or(objective.cell);
            marks.extend(objective.cells().map(|cell| outline(layout, cell, CellMark::Vital)));
            marks.push(sign("must hold".into(), sides, layout.centre(highest) - Vec2::Y * 52.0));
        }
    }
}

fn when(arrival: &Arrival) -> String {
    let die = arrival.on.filter(|&needs| needs > 1).map(|needs| format!(", {needs}+"));
    format!("Round {}{}", arrival.round, die.unwrap_or_default())
}

/// Of formations that share an entry, only the first to come is named.
fn entries(position: &Position, marks: &mut Marks) {
    let scenario = position.scenario();
    let layout = BoardLayout(position.board());
    let mut due: Vec<_> = awaited(position).collect();
    due.sort_by_key(|(_, arrival)| arrival.round);
    let mut marked: Vec<Cell> = Vec::new();
    for (formation, arrival) in due {
        let colours = Colours::of(scenario, scenario.formation(formation).side);
        for &cell in &arrival.entries {
            if marked.contains(&cell) {
                continue;
            }
            marked.push(cell);
            let turn = Quat::from_rotation_z(-inwards(layout, cell).to_angle());
            let arrow = Layer::Track.at(layout.centre(cell) - Vec2::Y * 4.0).with_rotation(turn);
            let below = if position.board().grid.rows as i8 == cell.row + 1 || position.is_an_exit(cell) {
                -44.0
            } else {
                44.0
            };
            marks.extend([
                outline(layout, cell, CellMark::Entry),
                (Picture::Painted("effects/entry", colours), arrow),
                sign(when(arrival), [colours], layout.centre(cell) + Vec2::Y * below),
            ]);
        }
    }
}
