//! Objectives, the clock, and how a battle ends.

use super::Play;
use crate::rules::{
    board::Cell,
    event::{Ending, Event, Outcome},
    ids::UnitId,
    position::Position,
    side::Side,
};

impl Play {
    /// Troops that enter an objective hold it until enemy troops do.
    pub(super) fn claim_objective(&mut self, unit: UnitId, cell: Cell) {
        let position = &self.position;
        let side = position.unit(unit).side;
        if let Some(index) = position.scenario().objectives.iter().position(|objective| objective.cell == cell)
            && position.holders[index] != Some(side)
            && !position.spec(unit).is_leader()
        {
            self.emit(Event::Objective { objective: index as u16, side });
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

    pub fn end_on_points(&mut self, reason: Ending) {
        self.emit(Event::End(Outcome { winner: self.position.ahead_on_points(), reason }));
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
        }
    }
}
