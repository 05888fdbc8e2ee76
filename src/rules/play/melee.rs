//! Hand-to-hand fighting between locked units.

use super::Play;
use crate::rules::{
    condition::Condition,
    event::{Cause, Event, Test},
    ids::UnitId,
    strength::Sp,
};

pub const WITHDRAWS_ON: i8 = 4;

impl Play {
    pub(super) fn try_to_withdraw(&mut self, unit: UnitId) {
        if let Some(charger) = self.position.assailant(unit)
            && self.test(unit, Test::Withdraw, WITHDRAWS_ON)
        {
            self.fall_back(unit, self.position.unit(charger).cell);
        }
    }

    pub(super) fn fight_round(&mut self, charger: UnitId, defender: UnitId) {
        // An earlier round may have broken this melee up.
        let Some(lock) = self.position.locks.iter().find(|lock| (lock.charger, lock.defender) == (charger, defender))
        else {
            return;
        };
        let cells = [charger, defender].map(|id| self.position.unit(id).cell);
        let throws = self.position.melee_throws(charger, cells[0], defender, lock.is_fresh);
        let rolls = throws.map(|throw| throw.rolled(self.chance.d6()));
        self.emit(Event::Melee { charger, defender, rolls });
        for fighter in [charger, defender] {
            self.set_condition(fighter, Condition::Furious, false);
        }
        let charger_hit = rolls[1].succeeds();
        let defender_hit = rolls[0].succeeds();
        for (unit, is_hit) in [(defender, defender_hit), (charger, charger_hit)] {
            if is_hit {
                self.hit(unit, Sp::ONE, Cause::Melee);
            }
        }
        if ![charger, defender].iter().all(|&id| self.position.unit(id).is_alive()) {
            return;
        }
        let recoil = self.position.numbers().melee_recoil;
        // If both must fall back only the charger does, so the defender need not roll.
        let parted = if charger_hit && self.test(charger, Test::Recoil, recoil) {
            self.fall_back(charger, cells[1])
        } else {
            defender_hit && self.test(defender, Test::Recoil, recoil) && self.fall_back(defender, cells[0])
        };
        if !parted && self.position.opponents(defender).count() == 1 {
            self.turn_towards(defender, charger);
        }
    }
}
