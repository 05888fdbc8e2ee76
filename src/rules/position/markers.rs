//! Markers, and the troops that lie under them.

use std::{borrow::Cow, sync::Arc};

use super::{Position, Presence};
use crate::rules::{
    board::Cell,
    ids::UnitId,
    setup::{Setup, UnitType},
    side::Side,
    strength::Sp,
};

/// How many cells off troops make out a marker that is in their sight.
#[derive(Clone, Copy)]
pub struct Eyesight {
    pub in_the_open: u8,
    pub in_cover: u8,
}

pub const OF_THE_LINE: Eyesight = Eyesight { in_the_open: 3, in_cover: 1 };
pub const OF_SCOUTS: Eyesight = Eyesight { in_the_open: 4, in_cover: 2 };
/// Troops who show themselves this near to the enemy take him by surprise.
pub const SURPRISE_RANGE: u8 = 3;

impl Position {
    /// As its author wrote it, before any lot is drawn: each hidden unit is under the marker in its own cell.
    pub fn as_written(setup: Arc<Setup>) -> Self {
        let mut position = Self::opening(setup);
        for unit in position.scenario().unit_ids() {
            let is_there = position.unit(unit).presence == Presence::Hidden && !position.is_to_come(unit);
            if let Some(marker) = position.at(position.spec(unit).cell).troops.filter(|_| is_there) {
                position.put_under(marker, unit);
            }
        }
        position
    }

    pub fn is_marker(&self, id: UnitId) -> bool {
        self.unit(id).presence == Presence::Marker
    }

    pub fn markers(&self, side: Side) -> impl Iterator<Item = UnitId> {
        self.army(side).filter(|&id| self.is_marker(id))
    }

    /// The troops in a cell, unless they are only a marker.
    #[inline]
    pub fn open_troops_at(&self, cell: Cell) -> Option<UnitId> {
        self.at(cell).troops.filter(|&id| !self.is_marker(id))
    }

    /// There are none under a dummy, nor for a viewer who may not look.
    pub fn troops_under(&self, marker: UnitId) -> Option<UnitId> {
        self.beneath.iter().find(|&&(above, _)| above == marker).map(|&(_, unit)| unit)
    }

    /// Both sides know how many there are, but not where or what.
    pub fn hidden_units(&self, side: Side) -> usize {
        self.units.iter().filter(|unit| unit.side == side && unit.presence == Presence::Hidden).count()
    }

    /// Of any one of the side's markers, for somebody who may not look.
    pub fn chance_of_troops(&self, side: Side) -> f32 {
        let is_on_the_table = |&id: &UnitId| self.unit(id).presence == Presence::Hidden && !self.is_to_come(id);
        let hidden = self.scenario().units_of(side).filter(is_on_the_table).count();
        (hidden as f32 / self.markers(side).count().max(1) as f32).min(1.0)
    }

    /// Whether whoever has this position may know what the unit is.
    pub fn knows_of(&self, id: UnitId) -> bool {
        self.unit(id).presence != Presence::Hidden || self.beneath.iter().any(|&(_, unit)| unit == id)
    }

    /// What it passes for while it is hidden, even to its own side.
    pub fn apparent_kind(&self, id: UnitId) -> Cow<'_, UnitType> {
        match self.unit(id).presence {
            Presence::Hidden => Cow::Owned(UnitType::marker()),
            _ => Cow::Borrowed(&self.spec(id).kind),
        }
    }

    /// Whether the side's strength and breaking point count a guess for some of its units.
    pub fn guesses_strength(&self, side: Side) -> bool {
        self.scenario().units_of(side).any(|id| !self.knows_of(id))
    }

    /// With a guess in place of each unit that it does not know of.
    pub fn known_setup(&self) -> Setup {
        let mut setup = Setup::clone(&self.setup);
        for id in self.scenario().unit_ids().filter(|&id| !self.knows_of(id)) {
            setup.scenario.units[id.index()].kind = UnitType::marker();
        }
        setup
    }

    pub fn eyesight(&self, id: UnitId) -> Eyesight {
        match self.spec(id) {
            spec if spec.is_leader() || self.is_marker(id) => Eyesight { in_the_open: 1, in_cover: 1 },
            spec if spec.kind.is_scout => OF_SCOUTS,
            _ => OF_THE_LINE,
        }
    }

    /// Whether the unit, if it stood in `from`, would turn over a marker in `cell`.
    pub fn would_spot(&self, id: UnitId, from: Cell, cell: Cell) -> bool {
        let sight = self.eyesight(id);
        let reach = if self.board().terrain(cell).gives_cover() { sight.in_cover } else { sight.in_the_open };
        self.board().distance(from, cell) <= reach && self.can_see(id, from, cell)
    }

    /// Whether one of the side's markers would be turned over in this cell.
    pub fn is_watched(&self, cell: Cell, side: Side) -> bool {
        self.army(side.enemy()).any(|enemy| self.would_spot(enemy, self.unit(enemy).cell, cell))
    }

    pub fn is_near_enough_to_surprise(&self, id: UnitId) -> bool {
        let unit = self.unit(id);
        let is_near = |enemy| self.board().distance(unit.cell, self.unit(enemy).cell) <= SURPRISE_RANGE;
        self.troops(unit.side.enemy()).any(|enemy| !self.is_marker(enemy) && is_near(enemy))
    }

    pub(in crate::rules) fn put_under(&mut self, marker: UnitId, unit: UnitId) {
        self.beneath.push((marker, unit));
        self.count_as(unit, UnitType::MARKER_STRENGTH, self.spec(unit).kind.strength);
    }

    /// Forgets what is under the side's markers.
    pub(in crate::rules) fn veil(&mut self, side: Side) {
        let (theirs, others) = self.beneath.iter().partition(|&&(marker, _)| self.unit(marker).side == side);
        self.beneath = others;
        for (_, unit) in theirs as Vec<_> {
            self.count_as(unit, self.spec(unit).kind.strength, UnitType::MARKER_STRENGTH);
        }
    }

    /// For an imagined battle. A marker that is taken for troops is turned over as itself.
    pub(in crate::rules) fn suppose_troops(&mut self, marker: UnitId) {
        self.beneath.push((marker, marker));
    }

    fn count_as(&mut self, unit: UnitId, before: Sp, now: Sp) {
        let total = &mut self.starting_strength[self.units[unit.index()].side];
        *total = *total + now - before;
    }

    pub(super) fn turn_over(&mut self, marker: UnitId, troops: Option<UnitId>) {
        if let Some(unit) = troops.filter(|&unit| !self.knows_of(unit)) {
            self.put_under(marker, unit);
        }
        self.beneath.retain(|&(above, _)| above != marker);
        let was = *self.unit(marker);
        self.take_off(marker, Presence::Lifted);
        match troops {
            None => self.active.retain(|other| *other != marker),
            Some(unit) => {
                self.active.iter_mut().filter(|other| **other == marker).for_each(|other| *other = unit);
                let spec = self.spec(unit);
                let facing = if was.cell == spec.cell { spec.facing } else { was.facing };
                self.bring_on(unit, was.cell, Presence::Present);
                let state = &mut self.units[unit.index()];
                state.facing = facing;
                state.conditions = was.conditions;
                state.card = was.card;
                state.has_acted = was.has_acted;
            }
        }
    }
}
