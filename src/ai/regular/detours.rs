//! The way to a goal across a river, allowing for the queue at each crossing.

use std::{borrow::Cow, cmp::Reverse, collections::BinaryHeap};

use crate::rules::{
    board::{Cell, Terrain},
    ids::UnitId,
    position::Position,
};

/// The steps that a unit would go round rather than wait for one other that is at a crossing.
const QUEUING: u8 = 2;

/// By `Grid::index`. Pitched battles are balanced for the plain steps, and keep them.
#[inline]
pub fn steps_to(position: &Position, id: UnitId, goal: Cell) -> Cow<'_, [u8]> {
    let spec = position.spec(id);
    if position.setup.is_pitched || spec.kind.keeps_to_roads || spec.is_leader() {
        return position.steps_for(id, goal).into();
    }
    round_the_queues(position, id, goal)
}

fn round_the_queues(position: &Position, id: UnitId, goal: Cell) -> Cow<'_, [u8]> {
    let board = position.board();
    let grid = board.grid;
    let is_a_crossing = |cell| matches!(board.terrain(cell), Terrain::Bridge | Terrain::Ford);
    let is_crowded = |&cell: &Cell| cell != goal && (is_a_crossing(cell) || grid.neighbours(cell).any(is_a_crossing));
    let friends = position.troops(position.unit(id).side).filter(|&other| other != id);
    let queue: Vec<Cell> = friends.map(|other| position.unit(other).cell).filter(is_crowded).collect();
    if queue.is_empty() {
        return position.steps_for(id, goal).into();
    }
    let mut steps = vec![u8::MAX; grid.area()];
    let mut frontier = BinaryHeap::from([Reverse((0_u8, goal))]);
    while let Some(Reverse((so_far, cell))) = frontier.pop() {
        if so_far < steps[grid.index(cell)] {
            steps[grid.index(cell)] = so_far;
            let onward = so_far.saturating_add(1 + if queue.contains(&cell) { QUEUING } else { 0 });
            let unreached = board.links(cell).filter(|&(next, _)| steps[grid.index(next)] == u8::MAX);
            frontier.extend(unreached.map(|(next, _)| Reverse((onward, next))));
        }
    }
    steps.into()
}
