//! The tokens beside units. They lie round the edge of a cell, clear of the figures and of each other.

use bevy::{math::vec2, prelude::*};

use super::{
    Layer,
    dealt::card_by_base,
    units::{crowding, rear_of, resting_centre, shared_place},
};
use crate::{
    app::{
        art::{Picture, Tag},
        base::layout::BoardLayout,
        orders::{Foresight, Outlook},
        playback::Playback,
    },
    rules::{
        board::{Cell, Terrain},
        condition::Condition,
        event::Event,
        ids::UnitId,
        position::Position,
        side::Side,
        standing::Task,
        strength::Sp,
    },
};

const SABRES: Picture = Picture::Drawing("effects/sabres");
const HOURGLASS: Picture = Picture::Drawing("effects/hourglass");
const SHIELD: Picture = Picture::Drawing("effects/shield");
const VILLAGE: Picture = Picture::Drawing("effects/village");
const BOON: Picture = Picture::Drawing("effects/boon");
const BANE: Picture = Picture::Drawing("effects/bane");
pub const DANGER: Picture = Picture::Drawing("effects/danger");

pub fn task_token(task: Task) -> Picture {
    Picture::Drawing(match task {
        Task::Hold => "effects/order-hold",
        Task::FireAtWill => "effects/order-at-will",
        Task::KeepFiring(_) => "effects/order-fire",
        Task::March(_) => "effects/order-march",
        Task::Stay => "effects/order-stay",
    })
}

pub(super) fn tokens(playback: &Playback, outlook: &Outlook, foresight: &Foresight) -> Vec<(Picture, Transform)> {
    let position = playback.shown();
    let layout = BoardLayout(position.board());
    let cell_of = |id| position.unit(id).cell;
    let mut tokens = Vec::new();
    for lock in &position.locks {
        let between = layout.centre(cell_of(lock.charger)).midpoint(layout.centre(cell_of(lock.defender)));
        let shared = shared_place(position, lock.charger).zip(shared_place(position, lock.defender));
        tokens.push((
            SABRES,
            Layer::Token.at(shared.map_or(between + Vec2::Y * 8.0, |(a, b)| a.midpoint(b) - Vec2::Y * 36.0)),
        ));
    }
    let mover = match playback.current_event() {
        Some((&Event::Move { unit, .. } | &Event::FallBack { unit, .. }, _)) => Some(unit),
        _ => None,
    };
    let is_on_table = |&side: &Side| !position.waits_to_deploy(side);
    for id in Side::BOTH.into_iter().filter(is_on_table).flat_map(|side| position.army(side)) {
        if Some(id) == mover {
            continue;
        }
        let centre = resting_centre(position, id);
        if let Some(rank) = foresight.endangered.iter().position(|&unit| unit == id) {
            let size = if rank == 0 { 1.25 } else { 0.75 };
            tokens.push((DANGER, Layer::Plate.at(centre - Vec2::Y * 27.0).with_scale(Vec3::new(size, size, 1.0))));
        }
        let with_unit = states(position, id).into_iter().chain(news(playback, foresight, id));
        let scale = crowding(position, id);
        tokens.extend(with_unit.map(|(picture, aside)| (picture, Layer::Plate.at(centre + aside * scale))));
    }
    for (id, place) in position.order_of_cards().into_iter().zip(1..) {
        tokens.push((Picture::Tag(Tag::Turn(place)), Layer::Plate.at(card_by_base(position, id) - Vec2::Y * 24.0)));
    }
    if let Some(id) = outlook.inspected.filter(|_| playback.is_caught_up()) {
        let may_go_there = |cell: &Cell| outlook.selected == Some(id) && outlook.moves.contains(cell);
        let cell = outlook.hovered.filter(may_go_there).unwrap_or(cell_of(id));
        let shield = |other| (SHIELD, Layer::Token.at(layout.centre(cell).midpoint(layout.centre(other))));
        tokens.extend(bonds(position, id, cell).into_iter().filter(|&other| other != cell).map(shield));
    }
    tokens
}

/// What the position says of a unit.
fn states(position: &Position, id: UnitId) -> Vec<(Picture, Vec2)> {
    let unit = position.unit(id);
    let rear = rear_of(position, id);
    let is_escort = position.is_with_troops(id);
    let mut tokens = Vec::new();
    // Most units are tired most of the time, so that has a small token instead of a label.
    if unit.is(Condition::Tired) {
        tokens.push((HOURGLASS, if is_escort { vec2(8.0 * rear, -38.0) } else { vec2(36.0 * rear, 15.0) }));
    }
    if !is_escort && position.board().terrain(unit.cell) == Terrain::Village {
        tokens.push((VILLAGE, vec2(-43.0, 49.0)));
    }
    // One label, under the base. An objective's plate is there first, and only disorder is worth hiding feet for.
    let is_on_objective = position.scenario().objectives.iter().any(|objective| objective.cell == unit.cell);
    let mut conditions = unit.conditions.iter().filter(|&it| it != Condition::Tired).peekable();
    let labelled = conditions.next_if(|_| !is_on_objective || unit.is_in_disorder());
    tokens.extend(labelled.map(|it| (Picture::Condition(it), vec2(0.0, if is_on_objective { 18.0 } else { 49.0 }))));
    let small = |(condition, index): (Condition, u8)| {
        (if condition.is_welcome() { BOON } else { BANE }, vec2((16.0 * f32::from(index) - 30.0) * rear, 1.0))
    };
    tokens.extend(conditions.zip(0..).map(small));
    tokens
}

/// What has just happened to it, and what it has been told to do.
fn news(playback: &Playback, foresight: &Foresight, id: UnitId) -> Vec<(Picture, Vec2)> {
    let position = playback.shown();
    // In a shared cell, what is before one unit is over its enemy.
    let front = rear_of(position, id) * if crowding(position, id) < 1.0 { 1.0 } else { -1.0 };
    let lost = playback.recent.lost_by(|unit| unit == id);
    let task = foresight.tasks.iter().find(|&&(unit, _)| unit == id);
    let by_the_task = if position.is_with_troops(id) { vec2(-47.0 * front, -40.0) } else { vec2(43.0 * front, -13.0) };
    [
        (lost > Sp::NONE).then_some((Picture::Tag(Tag::Loss(lost)), vec2(38.0 * front, -22.0))),
        task.map(|&(_, task)| (task_token(task), by_the_task)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The cells of those who would steady the unit in this cell, or whom a leader would steady from it.
fn bonds(position: &Position, id: UnitId, cell: Cell) -> Vec<Cell> {
    let cell_of = |other| position.unit(other).cell;
    if !position.tests_nerve() || !position.unit(id).is_alive() || position.is_marker(id) {
        Vec::new()
    } else if position.spec(id).is_leader() {
        let is_in_reach =
            |other: &Cell| position.board().distance(cell, *other) <= position.numbers().leader_reach as u8;
        position.troops(position.unit(id).side).map(cell_of).filter(is_in_reach).collect()
    } else {
        let leader = position.leader_near(id, cell).filter(|&leader| position.escort(id) != Some(leader));
        position.supporters(id, cell).chain(leader).map(cell_of).collect()
    }
}
