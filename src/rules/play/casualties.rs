//! Losing figures, ground and leaders.

use super::Play;
use crate::rules::{
    board::Cell,
    condition::Condition,
    event::{Cause, Event, Test},
    ids::UnitId,
    strength::Sp,
};

impl Play {
    pub(super) fn lose(&mut self, unit: UnitId, sp: Sp, cause: Cause) {
        let sp = sp.min(self.position.unit(unit).strength);
        if sp > Sp::NONE {
            self.emit(Event::Loss { unit, sp, cause });
        }
    }

    /// A loss that may also put the unit's leader at risk.
    pub(super) fn hit(&mut self, unit: UnitId, sp: Sp, cause: Cause) {
        let escort = self.position.escort(unit);
        self.lose(unit, sp, cause);
        // Otherwise his risk comes if its nerve fails.
        if !self.position.tests_nerve() || !self.position.unit(unit).is_alive() {
            self.endanger(escort, cause);
        }
    }

    /// A hit from a distance, which also tests the unit's nerve.
    pub(super) fn shoot_down(&mut self, unit: UnitId, sp: Sp, cause: Cause) {
        self.hit(unit, sp, cause);
        self.test_nerve(unit, sp, cause, None);
    }

    pub(super) fn endanger(&mut self, leader: Option<UnitId>, cause: Cause) {
        if let Some(leader) = leader.filter(|&leader| self.position.unit(leader).is_alive())
            && self.test(leader, Test::LeaderFalls, self.position.numbers().leader_falls)
        {
            self.lose_leader(leader, cause);
        }
    }

    /// Whether the unit found room to fall back.
    pub(super) fn fall_back(&mut self, unit: UnitId, threat: Cell) -> bool {
        let has_room = self.step_back(unit, threat);
        if has_room && self.retreats_disorganise {
            self.set_condition(unit, Condition::Impetuous, false);
            self.set_condition(unit, Condition::Disorganised, true);
        }
        has_room
    }

    /// As `fall_back`, but in good order.
    pub(super) fn step_back(&mut self, unit: UnitId, threat: Cell) -> bool {
        let Some(to) = self.position.line_of_retreat(unit, threat) else { return false };
        self.emit(Event::FallBack { unit, to });
        self.claim_objective(unit, to);
        true
    }

    /// An enemy enters a lone leader's cell. With no friend to run to, he is taken for certain.
    pub(super) fn overrun(&mut self, leader: UnitId) {
        let position = &self.position;
        let state = position.unit(leader);
        let refuge = position
            .troops(state.side)
            .filter(|&friend| position.escort(friend).is_none())
            .map(|friend| position.unit(friend).cell)
            .min_by_key(|&cell| position.board().distance(state.cell, cell));
        match refuge {
            Some(to) if !self.test(leader, Test::LeaderTaken, self.position.numbers().leader_taken) => {
                self.emit(Event::Escape { unit: leader, to });
            }
            _ => self.lose_leader(leader, Cause::Capture),
        }
    }

    pub(super) fn lose_leader(&mut self, fallen: UnitId, cause: Cause) {
        self.lose(fallen, self.position.unit(fallen).strength, cause);
        let position = &self.position;
        let survivors = position.leaders(position.unit(fallen).side);
        // Of equally able leaders, the first listed is the senior.
        let heir = survivors.min_by_key(|&id| std::cmp::Reverse(position.spec(id).ability));
        self.emit(Event::Succeed { fallen, heir });
    }
}
