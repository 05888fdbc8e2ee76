//! Where a unit may stand, and where it gives ground to.

use super::{Allowance, Position};
use crate::rules::{
    board::{Cell, Facing, Terrain},
    command::Refusal,
    condition::Condition,
    ids::UnitId,
    setup::{Arm, Drill},
    side::Side,
};

/// In a campaign, each side deploys within this many cells of its own edge: red's is the west.
pub const DEPLOYMENT_DEPTH: u8 = 3;

impl Position {
    /// Whether the unit could move at all, wherever it meant to go.
    pub fn check_mobile(&self, id: UnitId, allowance: Allowance) -> Result<(), Refusal> {
        allowance.check_manoeuvre()?;
        if self.is_fixed(id) {
            Err(Refusal::Fixed)
        } else if self.unit(id).drill == Drill::Square {
            Err(Refusal::InSquare)
        } else if allowance.halted {
            Err(Refusal::Halted)
        } else if allowance.fired && self.spec(id).kind.arm == Arm::Gun {
            Err(Refusal::GunMoved)
        } else if allowance.actions < allowance.cost() {
            Err(Refusal::NoActions)
        } else {
            Ok(())
        }
    }

    /// So is a marker, to its own side, if the troops under it are.
    pub fn is_fixed(&self, id: UnitId) -> bool {
        self.spec(self.troops_under(id).unwrap_or(id)).kind.stride == 0
    }

    /// Steps to `goal` over ground that the unit can cross, by `Grid::index`; `u8::MAX` where there is no way.
    pub fn steps_for(&self, id: UnitId, goal: Cell) -> &[u8] {
        self.board().steps_by(goal, self.spec(id).kind.keeps_to_roads)
    }

    /// Whether the unit, and any leader with it, could stand in the cell.
    pub(in crate::rules) fn check_room(&self, id: UnitId, cell: Cell) -> Result<(), Refusal> {
        match self.board().terrain(cell) {
            Terrain::River => return Err(Refusal::River),
            Terrain::Impassable => return Err(Refusal::Impassable),
            terrain if self.spec(id).kind.keeps_to_roads && !terrain.bears_wheels() => return Err(Refusal::OffRoad),
            _ => {}
        }
        let there = self.at(cell);
        let side = self.unit(id).side;
        let is_leader = self.spec(id).is_leader();
        if there.troops.is_some_and(|other| !is_leader || self.unit(other).side != side) {
            return Err(Refusal::Occupied);
        }
        // It might be a dummy, which can take nobody prisoner.
        if self.is_marker(id) && there.leader.is_some_and(|other| self.unit(other).side != side) {
            return Err(Refusal::Occupied);
        }
        let crowds = |other: UnitId| is_leader || (self.unit(other).side == side && self.escort(id).is_some());
        if there.leader.is_some_and(crowds) { Err(Refusal::LeaderThere) } else { Ok(()) }
    }

    /// For a shaken unit, how far off the nearest enemy is.
    pub(super) fn must_keep_off(&self, id: UnitId) -> Option<u8> {
        let unit = self.unit(id);
        unit.is(Condition::Shaken)
            .then(|| self.nearest_troops(unit.side.enemy(), unit.cell))?
            .map(|(distance, _)| distance)
    }

    pub(super) fn is_advance(&self, id: UnitId, to: Cell, keeps_off: Option<u8>) -> bool {
        keeps_off
            .is_some_and(|now| self.nearest_troops(self.unit(id).side.enemy(), to).is_some_and(|(then, _)| then < now))
    }

    /// The defender is not on the table until the attacker has deployed.
    pub fn waits_to_deploy(&self, side: Side) -> bool {
        self.deploying == Some(side.enemy()) && self.deploying == self.setup.deploys_first && self.setup.deploys(side)
    }

    pub fn is_in_deployment_zone(&self, side: Side, cell: Cell) -> bool {
        if let Some(zone) = self.scenario().armies[side].zone {
            return zone.contains(cell);
        }
        let from_east = self.board().grid.row_length(cell.row) - 1 - cell.column as u8;
        (if side == Side::Red { cell.column as u8 } else { from_east }) < DEPLOYMENT_DEPTH
    }

    /// The way that a unit turns by itself when it moves to, or attacks, a cell.
    pub fn facing_after(&self, id: UnitId, cell: Cell) -> Facing {
        let unit = self.unit(id);
        if self.deploying.is_some() {
            return unit.facing;
        }
        self.board().grid.tiling.facing_towards(unit.cell, cell, unit.facing)
    }

    /// The free cell that a unit gives ground to, as straight away from `threat` as it can.
    pub fn line_of_retreat(&self, id: UnitId, threat: Cell) -> Option<Cell> {
        if self.is_fixed(id) {
            return None;
        }
        let board = self.board();
        let unit = self.unit(id);
        let tiling = board.grid.tiling;
        let away = tiling.vector(threat, unit.cell);
        let is_free = |&cell: &Cell| {
            board.distance(threat, cell) > board.distance(threat, unit.cell)
                && board.can_step(unit.cell, cell)
                && self.check_room(id, cell).is_ok()
                && self.at(cell).leader.is_none_or(|leader| self.unit(leader).side == unit.side)
        };
        board.grid.neighbours(unit.cell).filter(is_free).max_by_key(|&cell| {
            let step = tiling.vector(unit.cell, cell);
            let clear = self.enemies_beside(cell, unit.side).next().is_none();
            // The last two keys break ties alike for both armies of a mirrored battle.
            (clear, tiling.dot(away, step), -tiling.dot(tiling.heading(unit.facing), step), cell.row)
        })
    }
}
