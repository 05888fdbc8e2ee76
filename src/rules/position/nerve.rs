//! What holds a unit in its place when it loses figures.

use super::Position;
use crate::rules::{
    board::Cell,
    condition::Condition,
    ids::UnitId,
    numbers::Numbers,
    setup::Quality,
    strength::Sp,
    throw::{Reason, Throw},
};

/// What steadies a unit where it stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Backing {
    pub steady_neighbours: u8,
    pub is_led: bool,
    pub in_cover: bool,
}

impl Position {
    pub fn tests_nerve(&self) -> bool {
        self.numbers().nerve > 0
    }

    /// The steady friends that would be beside the unit if it stood in `cell`.
    pub fn steady_neighbours(&self, id: UnitId, cell: Cell) -> impl Iterator<Item = UnitId> {
        let side = self.unit(id).side;
        let beside = self.board().grid.neighbours(cell).filter_map(|next| self.open_troops_at(next));
        let is_steady_friend =
            move |&other: &UnitId| other != id && self.unit(other).side == side && !self.unit(other).is_in_disorder();
        beside.filter(is_steady_friend)
    }

    /// Those of them that would add to its nerve.
    pub fn supporters(&self, id: UnitId, cell: Cell) -> impl Iterator<Item = UnitId> {
        self.steady_neighbours(id, cell).take(self.numbers().support as usize)
    }

    /// A leader who would be within reach of the unit if it stood in `cell`.
    pub fn leader_near(&self, id: UnitId, cell: Cell) -> Option<UnitId> {
        let side = self.unit(id).side;
        let reach = self.numbers().leader_reach as u8;
        let is_near = |&leader: &UnitId| self.board().distance(self.unit(leader).cell, cell) <= reach;
        // An army's leaders follow its commander-in-chief in the list of units.
        let listed = (self.scenario().armies[side].chief.0..self.units.len() as u16).map(UnitId);
        let mut leaders = listed.take_while(|&other| self.spec(other).is_leader() && self.unit(other).side == side);
        self.escort(id).or_else(|| leaders.find(|leader| self.unit(*leader).is_alive() && is_near(leader)))
    }

    pub fn backing(&self, id: UnitId, cell: Cell) -> Backing {
        let unit = self.unit(id);
        Backing {
            steady_neighbours: self.steady_neighbours(id, cell).count() as u8,
            is_led: self.leader_near(id, cell).is_some(),
            in_cover: self.board().terrain(cell).gives_cover() || (cell == unit.cell && unit.is(Condition::Sheltered)),
        }
    }

    /// The throw with which the unit would rally if it stood in `cell`.
    pub fn nerve(&self, id: UnitId, cell: Cell) -> Throw {
        self.nerve_on_losing(id, cell, Sp::NONE)
    }

    /// The throw with which it would hold its ground there, once it had lost these figures.
    pub fn nerve_on_losing(&self, id: UnitId, cell: Cell, loss: Sp) -> Throw {
        self.backed_nerve(id, self.backing(id, cell), loss)
    }

    /// The same for figures that it has just lost.
    pub(in crate::rules) fn nerve_having_lost(&self, id: UnitId, loss: Sp) -> Throw {
        self.nerve(id, self.unit(id).cell).after(loss, self.numbers())
    }

    pub fn chance_to_rally(&self, id: UnitId, cell: Cell) -> f32 {
        self.backed_chance_to_rally(id, self.backing(id, cell))
    }

    pub fn backed_chance_to_rally(&self, id: UnitId, backing: Backing) -> f32 {
        if backing.is_led { 1.0 } else { self.backed_nerve(id, backing, Sp::NONE).chance() }
    }

    #[inline(always)]
    pub fn backed_nerve(&self, id: UnitId, backing: Backing, loss: Sp) -> Throw {
        let unit = self.unit(id);
        let spec = self.spec(id);
        Throw::needing(self.numbers().nerve)
            .with(true, self.numbers().support.min(backing.steady_neighbours as i8), Reason::Support)
            .with(backing.is_led, self.numbers().nerve_leader, Reason::Leader)
            .with(backing.in_cover, 1, Reason::Cover)
            .with(spec.quality == Quality::Elite, 1, Reason::Elite)
            .with(spec.quality == Quality::Poor, -1, Reason::Poor)
            .with(2 * unit.strength.0.saturating_sub(loss.0) <= spec.kind.strength.0, -1, Reason::Weak)
            .with(self.spent[unit.side], -1, Reason::Spent)
            .always_possible()
            .after(loss, self.numbers())
    }
}

impl Throw {
    fn after(self, loss: Sp, numbers: &Numbers) -> Self {
        self.with(loss > Sp::ONE, -numbers.nerve_heavy, Reason::HeavyBlow)
    }
}
