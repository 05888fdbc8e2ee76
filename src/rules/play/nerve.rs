//! Holding, giving way, running and rallying.

use super::Play;
use crate::rules::{
    board::Cell,
    condition::Condition,
    event::{Cause, Event, Test},
    ids::UnitId,
    position::Allowance,
    strength::Sp,
};

/// The cells that a unit runs in a rout.
pub const FLIGHT: u8 = 2;

impl Play {
    /// After a loss. A unit that fails gives way from `threat`, or else from the nearest enemy.
    pub(super) fn test_nerve(&mut self, unit: UnitId, loss: Sp, cause: Cause, threat: Option<Cell>) {
        let position = &self.position;
        let state = *position.unit(unit);
        if !position.tests_nerve() || !state.is_alive() {
            return;
        }
        let threat = threat.or_else(|| position.threat_to(unit));
        if self.test(unit, Test::Nerve, position.nerve_having_lost(unit, loss).needs() as i8) {
            return;
        }
        self.endanger(self.position.escort(unit), cause);
        if state.is_in_disorder() {
            self.emit(Event::Rout { unit });
            self.lose(unit, Sp(self.position.numbers().rout_loss as u16), cause);
        } else {
            let disorder = if self.retreats_disorganise { Condition::Disorganised } else { Condition::Shaken };
            self.set_condition(unit, Condition::Impetuous, false);
            self.set_condition(unit, disorder, true);
        }
        if let Some(threat) = threat.filter(|_| self.position.unit(unit).is_alive()) {
            let cells = if state.is_in_disorder() { FLIGHT } else { 1 };
            (0..cells).all(|_| self.fall_back(unit, threat));
        }
    }

    /// Gives what the unit has left.
    pub(super) fn rally(&mut self, unit: UnitId, allowance: Allowance) -> Allowance {
        let cell = self.position.unit(unit).cell;
        let leader = self.position.leader_near(unit, cell);
        if leader.is_some() || self.test(unit, Test::Rally, self.position.nerve(unit, cell).needs() as i8) {
            self.emit(Event::Steady { unit, leader });
            self.set_condition(unit, Condition::Shaken, false);
        }
        if leader.is_some() { allowance.after_spending(1) } else { Allowance::SPENT }
    }
}
