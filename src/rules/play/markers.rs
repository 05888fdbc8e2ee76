//! Turning markers over.

use super::Play;
use crate::rules::{condition::Condition, event::Event, ids::UnitId, side::Side};

impl Play {
    /// Those in sight of each other are turned over together, so a dummy finds what finds it.
    pub(super) fn turn_over_the_spotted(&mut self) {
        loop {
            let position = &self.position;
            let is_found = |&marker: &UnitId| {
                let state = position.unit(marker);
                position.is_watched(state.cell, state.side) || position.is_exit_for(marker, state.cell)
            };
            let found: Vec<UnitId> =
                Side::BOTH.into_iter().flat_map(|side| position.markers(side)).filter(is_found).collect();
            if found.is_empty() {
                return;
            }
            found.into_iter().for_each(|marker| _ = self.turn_over(marker));
        }
    }

    /// By its own side. Troops who show themselves near the enemy have the better of their first attack.
    pub(in crate::rules) fn spring(&mut self, marker: UnitId) {
        if let Some(unit) = self.turn_over(marker).filter(|&unit| self.position.is_near_enough_to_surprise(unit)) {
            let position = &self.position;
            let kind = &position.spec(unit).kind;
            if kind.range == 0 && !kind.is_harmless {
                self.set_condition(unit, Condition::Furious, true);
            } else if !kind.is_harmless && !position.fires_by_cards(unit) {
                self.set_condition(unit, Condition::Sighted, true);
            }
        }
    }

    /// Any troops take the marker's place in the turn as well as on the table.
    fn turn_over(&mut self, marker: UnitId) -> Option<UnitId> {
        let at = self.position.unit(marker).cell;
        let troops = self.position.troops_under(marker);
        let was_delegable = self.position.leader_for(marker).is_some_and(|leader| self.deputies.contains(&leader));
        self.emit(Event::Reveal { marker, at, unit: troops });
        let Some(unit) = troops else {
            self.offered.retain(|other| *other != marker);
            return None;
        };
        let in_the_turn = self.offered.iter_mut().chain(self.acting.iter_mut().map(|(actor, _)| actor));
        in_the_turn.filter(|other| **other == marker).for_each(|other| *other = unit);
        if was_delegable && self.position.leader_for(unit) != self.position.leader_for(marker) {
            self.offered.push(unit);
        }
        self.deeds[unit.index()] = self.deeds[marker.index()];
        self.claim_objective(unit, at);
        Some(unit)
    }

    /// For an imagined battle, deals troops afresh among all the markers. A side's own are dealt too, so that
    /// what the computer does gives nothing away.
    pub(in crate::rules) fn guess_markers(&mut self) {
        for side in Side::BOTH {
            self.position.veil(side);
            let scenario = self.position.scenario();
            let is_unturned = |&id: &UnitId| scenario.is_marker(id) && self.position.unit(id).is_in_play();
            let mut markers: Vec<UnitId> = scenario.units_of(side).filter(is_unturned).collect();
            for _ in 0..self.position.hidden_units(side).min(markers.len()) {
                let marker = markers.swap_remove(self.lot(markers.len()));
                self.position.suppose_troops(marker);
            }
        }
    }
}
