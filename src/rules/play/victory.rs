//! Objectives, the clock, and how a battle ends.

use super::Play;
use crate::rules::{
    board::Cell,
    event::{Ending, Event, Outcome},
    ids::UnitId,
    position::Position,
    setup::Objective,
    side::Side,
};

impl Play {
    /// Troops that enter an objective hold it until enemy troops do. One of several cells must be cleared of them.
    pub(super) fn claim_objective(&mut self, unit: UnitId, cell: Cell) {
        let position = &self.position;
        let side = position.unit(unit).side;
        let objectives = &position.scenario().objectives;
        let is_the_enemy = |other| position.unit(other).side != side && position.takes_ground(other);
        if let Some(index) = objectives.iter().position(|objective| objective.covers(cell))
            && position.holders[index] != Some(side)
            && position.takes_ground(unit)
            && !objectives[index].cells().any(|cell| position.at(cell).troops.is_some_and(is_the_enemy))
        {
            self.emit(Event::Objective { objective: index as u16, side });
        }
    }

    /// Once the fighting in hand is settled: ground that has been cleared, exits, and lines that win at once.
    pub(super) fn follow_the_mission(&mut self) {
        if !self.attacks.is_empty() {
            return;
        }
        let setup = self.position.setup.clone();
        for cell in setup.scenario.objectives.iter().filter(|it| !it.also.is_empty()).flat_map(Objective::cells) {
            if let Some(unit) = self.position.at(cell).troops {
                self.claim_objective(unit, cell);
            }
        }
        self.march_off();
        if let Some(side) = self.position.outright_victory().map(|victory| victory.side) {
            self.emit(Event::End(Outcome { winner: Some(side), reason: Ending::Mission }));
        }
    }

    pub(super) fn end_if_broken(&mut self) {
        if self.attacks.is_empty() {
            self.end_if_beaten(Ending::Broken, Position::is_broken);
            Side::BOTH.into_iter().for_each(|side| self.note_if_spent(side));
        }
    }

    fn note_if_spent(&mut self, side: Side) {
        let position = &self.position;
        if position.outcome.is_none()
            && !position.spent[side]
            && position.spending_losses(side).is_some_and(|losses| position.losses[side].total() >= losses)
        {
            self.emit(Event::Spent { side });
        }
    }

    /// Ends the battle if either side is beaten. If both are, points decide.
    pub fn end_if_beaten(&mut self, reason: Ending, is_beaten: impl Fn(&Position, Side) -> bool) {
        match Side::BOTH.map(|side| self.position.outcome.is_none() && is_beaten(&self.position, side)) {
            [false, false] => {}
            [true, true] => self.end_on_points(reason),
            [red_is_beaten, _] => {
                self.emit(Event::End(Outcome {
                    winner: Some(if red_is_beaten { Side::Black } else { Side::Red }),
                    reason,
                }));
            }
        }
    }

    /// Unless the mission says who has won.
    pub fn end_on_points(&mut self, reason: Ending) {
        let reason = if self.position.mission_verdict().is_some() { Ending::Mission } else { reason };
        self.emit(Event::End(Outcome { winner: self.position.would_win(), reason }));
    }

    /// Begins the next round, unless night falls or a spent army gives way.
    pub fn next_round(&mut self) {
        if self.position.turn >= self.position.scenario().rounds {
            return self.end_on_points(Ending::Nightfall);
        }
        self.end_if_beaten(Ending::Spent, Position::is_giving_way);
        if self.position.outcome.is_none() {
            self.emit(Event::Turn { turn: self.position.turn + 1 });
            self.rest();
            self.call_up();
        }
    }
}
