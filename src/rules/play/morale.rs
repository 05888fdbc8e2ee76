//! The morale test, for the sequences that ask for one.

use super::Play;
use crate::rules::{condition::Condition, event::Event, ids::UnitId};

/// A unit that fails by this much falls back.
const ROUT_MARGIN: u8 = 3;

impl Play {
    /// A unit that fails is shaken until the sequence says otherwise. Leaders and markers never test.
    pub fn test_morale(&mut self, unit: UnitId) {
        if self.position.spec(unit).is_leader() || self.position.is_marker(unit) {
            return;
        }
        let dice = [self.chance.d6(), self.chance.d6()];
        let needs = self.position.morale(unit);
        self.emit(Event::Morale { unit, dice, needs });
        let score = dice[0] + dice[1];
        self.set_condition(unit, Condition::Shaken, score > needs);
        if score >= needs + ROUT_MARGIN {
            self.fall_back_from_the_enemy(unit);
        }
    }

    pub(super) fn fall_back_from_the_enemy(&mut self, unit: UnitId) -> bool {
        self.position.threat_to(unit).is_some_and(|threat| self.fall_back(unit, threat))
    }
}
