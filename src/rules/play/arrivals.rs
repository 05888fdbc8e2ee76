//! Troops coming onto the table, and leaving it.

use super::Play;
use crate::rules::{
    board::Cell,
    event::Event,
    ids::{FormationId, UnitId},
    position::{Position, Presence},
    setup::{Arrival, Guise},
    side::Side,
    throw::Roll,
};

/// Troops whose entry is taken go this many steps further rather than come on beside the enemy.
const SHYNESS: u8 = 2;

impl Play {
    /// At the start of each round.
    pub(in crate::rules) fn call_up(&mut self) {
        let setup = self.position.setup.clone();
        for formation in setup.scenario.formation_ids() {
            let posting = &setup.scenario.formation(formation).posting;
            if let Some(arrival) = posting.arrival.as_ref().filter(|arrival| arrival.round <= self.position.turn)
                && !matches!(posting.guise, Guise::Hidden(_))
                && self.position.awaits(formation)
                && self.is_due(formation, arrival)
            {
                self.march_on(formation, arrival);
            }
        }
    }

    /// One that found no room for all its units does not roll again.
    fn is_due(&mut self, formation: FormationId, arrival: &Arrival) -> bool {
        let position = &self.position;
        let has_begun = position.scenario().members(formation).any(|id| !position.is_to_come(id));
        let Some(needs) = arrival.on.filter(|_| !has_begun) else { return true };
        let roll = Roll { score: self.chance.d6(), needs };
        self.emit(Event::Due { formation, roll });
        roll.succeeds()
    }

    fn march_on(&mut self, formation: FormationId, arrival: &Arrival) {
        let scenario = &self.position.setup.clone().scenario;
        let side = scenario.formation(formation).side;
        let mut entries = arrival.entries.clone();
        // The enemy can close an entry by standing on it, unless he has closed them all.
        if entries.iter().any(|&cell| !is_the_enemys(&self.position, cell, side)) {
            entries.retain(|&cell| !is_the_enemys(&self.position, cell, side));
        }
        let entry = entries[self.lot(entries.len())];
        let leader = arrival.brings_leader.then_some(scenario.formation(formation).leader);
        for unit in scenario.members(formation).chain(leader) {
            if self.position.unit(unit).presence == Presence::Awaited
                && let Some(at) = room_near(&self.position, unit, entry)
            {
                self.emit(Event::Arrive { unit, at });
                self.claim_objective(unit, at);
            }
        }
    }

    /// A leader who is with them stays on the table.
    pub(super) fn march_off(&mut self) {
        for side in Side::BOTH {
            let setup = self.position.setup.clone();
            for &cell in setup.scenario.mission.exits_of(side).flat_map(|(_, cells)| cells) {
                let position = &self.position;
                let is_leaving = |&id: &UnitId| position.is_exit_for(id, cell) && !position.is_locked(id);
                if let Some(unit) = position.open_troops_at(cell).filter(is_leaving) {
                    self.emit(Event::Exit { unit });
                }
            }
        }
    }
}

fn is_the_enemys(position: &Position, cell: Cell, side: Side) -> bool {
    let there = position.at(cell);
    there.troops.or(there.leader).is_some_and(|other| position.unit(other).side != side)
}

/// The entry itself, or else the nearest free cell that could be reached from it.
fn room_near(position: &Position, unit: UnitId, entry: Cell) -> Option<Cell> {
    let board = position.board();
    let side = position.unit(unit).side;
    let steps = |cell| position.steps_for(unit, entry)[board.grid.index(cell)];
    let is_free = |&cell: &Cell| {
        steps(cell) < u8::MAX
            && position.check_room(unit, cell).is_ok()
            && !is_the_enemys(position, cell, side)
            && !position.is_exit_for(unit, cell)
    };
    let remoteness = |&cell: &Cell| {
        let is_exposed = cell != entry && position.enemies_beside(cell, side).next().is_some();
        // Of cells as near, those on the edge of the table have fewest neighbours.
        (steps(cell).saturating_add(if is_exposed { SHYNESS } else { 0 }), board.grid.neighbours(cell).count())
    };
    board.grid.cells().filter(is_free).min_by_key(remoteness)
}
