//! What the computer keeps from one decision to the next: each unit's sighting, and each army's influence on each cell.
//!
//! A chart holds nothing but what follows from the position, so a new one gives the same answers as one that
//! has followed the game. It only saves work, by changing what the last moves have changed.

mod danger;
mod influence;
mod punch;

use std::sync::Arc;

pub use danger::Victim;
pub use influence::{Aura, Count, HORSE_AT_HAND, Influence, REACH};
pub use punch::Punch;

use super::sighting::Sighting;
use crate::rules::{
    board::{Board, Cell, Facing},
    condition::Conditions,
    ids::UnitId,
    position::{Position, Presence, Unit},
    setup::{Arm, Drill, Setup},
    side::{PerSide, Side},
    strength::Sp,
};

#[derive(Default)]
pub struct Chart {
    setup: Option<Arc<Setup>>,
    /// By unit.
    entries: Vec<Entry>,
    troops: PerSide<Vec<Sighting>>,
    /// By `Grid::index`, as `lies` is.
    influences: PerSide<Vec<Influence>>,
    lies: Vec<Lie>,
    revision: Revision,
}

/// Counts the changes to a chart.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Revision(u32);

/// The lie of the ground in a cell.
#[derive(Clone, Copy, Default)]
pub struct Lie {
    /// 1 if it gives any.
    pub cover: f32,
    pub height: f32,
    pub objective: Option<u16>,
}

#[derive(Clone, Copy)]
struct Entry {
    state: State,
    sighting: Sighting,
    aura: Aura,
    punch: Punch,
    /// In its side's list of troops.
    place: usize,
}

/// All of a unit that its entry depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct State {
    cell: Cell,
    facing: Facing,
    drill: Drill,
    strength: Sp,
    conditions: Conditions,
    presence: Presence,
}

impl State {
    fn of(unit: &Unit) -> Self {
        let Unit { cell, facing, drill, strength, conditions, presence, .. } = *unit;
        Self { cell, facing, drill, strength, conditions, presence }
    }
}

impl Chart {
    pub fn follow(&mut self, position: &Position) {
        if !self.setup.as_ref().is_some_and(|setup| Arc::ptr_eq(setup, &position.setup)) {
            self.begin(position);
        }
        let mut is_the_same_armies = true;
        for (index, unit) in position.units().iter().enumerate() {
            let entry = &self.entries[index];
            let has_fired_its_last = (unit.ammunition == Some(0)) != entry.punch.is_spent;
            // What a marker is likely to hide changes with the others.
            if entry.state != State::of(unit) || has_fired_its_last || unit.presence == Presence::Marker {
                is_the_same_armies &= self.revise(position, UnitId(index as u16));
            }
        }
        if !is_the_same_armies {
            self.list_the_troops(position);
        }
    }

    /// With no piece on the table.
    fn begin(&mut self, position: &Position) {
        let scenario = position.scenario();
        let board = position.board();
        self.setup = Some(position.setup.clone());
        self.influences = PerSide::from_fn(|_| vec![Influence::default(); board.grid.area()]);
        self.lies = vec![Lie::default(); board.grid.area()];
        for cell in board.grid.cells() {
            self.lies[board.grid.index(cell)] = Lie {
                cover: board.terrain(cell).gives_cover().into(),
                height: board.height(cell).into(),
                objective: scenario.objectives.iter().position(|it| it.covers(cell)).map(|index| index as u16),
            };
        }
        let absent = |id| Entry {
            state: State { strength: Sp::NONE, ..State::of(position.unit(id)) },
            sighting: Sighting::of(position, id),
            aura: Aura::default(),
            punch: Punch::default(),
            place: 0,
        };
        self.entries = scenario.unit_ids().map(absent).collect();
        self.troops = PerSide::default();
    }

    /// Says whether the unit is on the table as much as it was before.
    fn revise(&mut self, position: &Position, id: UnitId) -> bool {
        let unit = position.unit(id);
        let board = position.board();
        let entry = &mut self.entries[id.index()];
        let influences = &mut self.influences[unit.side];
        let state = State::of(unit);
        let sighting = Sighting::of(position, id);
        let was_there = entry.state.strength > Sp::NONE;
        let stays = was_there == unit.is_alive();
        let counts_figures = position.setup.fires_by_factors || sighting.is_marker;
        let is_as_armed = stays
            && (sighting.range, sighting.is_marker) == (entry.sighting.range, entry.sighting.is_marker)
            && !(counts_figures && sighting.strength != entry.sighting.strength);
        let has_its_aura = is_as_armed && sighting.is_in_disorder == entry.sighting.is_in_disorder;
        let is_unmoved = has_its_aura && state.cell == entry.state.cell;
        let is_unturned = is_unmoved && (state.facing, state.drill) == (entry.state.facing, entry.state.drill);
        if was_there && !is_unturned {
            entry.show_openings(board, influences, Influence::minus);
        }
        if was_there && !is_unmoved {
            entry.spread(board, influences, Influence::minus);
        }
        self.revision.0 += u32::from(state != entry.state || sighting != entry.sighting);
        entry.state = state;
        entry.sighting = sighting;
        if !is_as_armed {
            entry.punch = Punch::of(position, &sighting);
        }
        entry.punch.is_spent = unit.ammunition == Some(0);
        if unit.is_alive() {
            if !has_its_aura {
                entry.aura = influence::aura(position, &sighting);
            }
            if !is_unmoved {
                entry.spread(board, influences, Influence::plus);
            }
            if !is_unturned {
                entry.show_openings(board, influences, Influence::plus);
            }
            if stays && sighting.arm != Arm::Leader {
                self.troops[unit.side][entry.place] = sighting;
            }
        }
        stays
    }

    fn list_the_troops(&mut self, position: &Position) {
        for side in Side::BOTH {
            self.troops[side].clear();
            for id in position.troops(side) {
                let entry = &mut self.entries[id.index()];
                entry.place = self.troops[side].len();
                self.troops[side].push(entry.sighting);
            }
        }
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Of a piece on the table, as `aura` and `punch` are.
    pub fn sighting(&self, id: UnitId) -> &Sighting {
        &self.entries[id.index()].sighting
    }

    pub fn aura(&self, id: UnitId) -> &Aura {
        &self.entries[id.index()].aura
    }

    pub fn punch(&self, id: UnitId) -> &Punch {
        &self.entries[id.index()].punch
    }

    pub fn troops(&self, side: Side) -> &[Sighting] {
        &self.troops[side]
    }

    pub fn influences(&self, side: Side) -> &[Influence] {
        &self.influences[side]
    }

    pub fn lies(&self) -> &[Lie] {
        &self.lies
    }
}

impl Entry {
    fn spread(&self, board: &Board, influences: &mut [Influence], change: impl Fn(Influence, Influence) -> Influence) {
        let cell = self.state.cell;
        let distances = board.distances_from(cell);
        let radius = self.aura.iter().rposition(|&it| it != Influence::default()).unwrap_or(0);
        for row in board.grid.rows_round(cell, radius as u8) {
            for (influence, &distance) in influences[row.clone()].iter_mut().zip(&distances[row]) {
                *influence = change(*influence, self.aura[usize::from(distance.min(REACH + 1))]);
            }
        }
    }

    fn show_openings(
        &self,
        board: &Board,
        influences: &mut [Influence],
        change: fn(Influence, Influence) -> Influence,
    ) {
        let State { cell, facing, drill, .. } = self.state;
        let unit = &self.sighting;
        if unit.arm == Arm::Leader || unit.is_marker || drill == Drill::Square {
            return;
        }
        let is_prey = unit.is_in_disorder | unit.is_harmless | (unit.arm == Arm::Gun);
        for next in board.grid.neighbours(cell) {
            let is_open = is_prey | !board.grid.tiling.in_front(cell, facing, next);
            let influence = &mut influences[board.grid.index(next)];
            *influence = change(*influence, Influence::one(Count::Openings, is_open));
        }
    }
}
