//! Moving a formation as a body.

use crate::rules::{
    board::{Cell, Tiling, Vector},
    command::{Command, Order},
    ids::UnitId,
    view::BattleView,
};

/// The moves that keep the rest of a unit's formation as near as they can to their places on it.
/// They are tried on a copy of the battle, so that each allows for those before it.
pub fn followers(battle: &BattleView, guide: UnitId, order: Order) -> Vec<(UnitId, Order)> {
    let start = battle.position();
    let mut trial = battle.imagine(0);
    let Order::Move { to, facing } = order else { return Vec::new() };
    let tiling = start.board().grid.tiling;
    let shift = tiling.vector(start.unit(guide).cell, to);
    let facing = facing.or(Some(start.facing_after(guide, to)));
    if battle.way_to(guide).chain([Command::Order(guide, order)]).any(|command| trial.command(command).is_err()) {
        return Vec::new();
    }
    let formation = start.spec(guide).formation;
    let mut waiting: Vec<UnitId> = trial.units_to_act().filter(|&id| id != guide && trial.is_acting(id)).collect();
    waiting.retain(|&id| formation.is_some() && start.spec(id).formation == formation);
    // Those in front go first, to make room.
    waiting.sort_by_key(|&id| -tiling.dot(shift, tiling.vector(to, start.unit(id).cell)));

    let mut moves = Vec::new();
    for id in waiting {
        let Some(allowance) = trial.allowance(id) else { continue };
        let error = |cell| error(tiling, start.unit(id).cell, cell, shift);
        let best =
            trial.position().stops(id, allowance).into_iter().map(|stop| stop.cell).min_by_key(|&cell| error(cell));
        if let Some(order) = best.filter(|&cell| error(cell) < 0).map(|to| Order::Move { to, facing })
            && trial.command(Command::Order(id, order)).is_ok()
        {
            moves.push((id, order));
        }
    }
    moves
}

/// Where the rest of the formation would stand round its guide, at the end of a march to `goal`.
pub fn goals(battle: &BattleView, guide: UnitId, goal: Cell) -> Vec<(UnitId, Cell)> {
    let position = battle.position();
    let board = position.board();
    let tiling = board.grid.tiling;
    let shift = tiling.vector(position.unit(guide).cell, goal);
    let formation = position.spec(guide).formation.filter(|_| battle.acts_in_groups());
    let is_fellow = |&id: &UnitId| id != guide && formation.is_some() && position.spec(id).formation == formation;
    let mut goals: Vec<(UnitId, Cell)> = Vec::new();
    for id in battle.units_to_act().filter(is_fellow).filter(|&id| !position.unit(id).is_in_disorder()) {
        let is_free =
            |&cell: &Cell| board.terrain(cell).is_passable() && cell != goal && goals.iter().all(|it| it.1 != cell);
        let place =
            board.grid.cells().filter(is_free).min_by_key(|&cell| error(tiling, position.unit(id).cell, cell, shift));
        goals.extend(place.map(|cell| (id, cell)));
    }
    goals
}

/// How far a move is from `shift`, less how far staying put is.
fn error(tiling: Tiling, from: Cell, to: Cell, shift: Vector) -> i32 {
    let moved = tiling.vector(from, to);
    tiling.dot(moved, moved) - 2 * tiling.dot(moved, shift)
}
