//! Hand-to-hand fighting between locked units.

use super::Play;
use crate::rules::{
    board::Cell,
    condition::Condition,
    event::{Cause, Event, Test},
    ids::UnitId,
    position::Lock,
    strength::Sp,
    throw::Roll,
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
        let Some(&Lock { is_fresh, .. }) = self.lock(charger, defender) else { return };
        let cells = [charger, defender].map(|id| self.position.unit(id).cell);
        let throws = self.position.melee_throws(charger, cells[0], defender, is_fresh);
        let charger_toll = self.position.charger_toll(charger, cells[0], defender, is_fresh);
        let rolls = throws.map(|throw| throw.rolled(self.chance.d6()));
        self.emit(Event::Melee { charger, defender, rolls });
        for fighter in [charger, defender] {
            self.set_condition(fighter, Condition::Furious, false);
        }
        let [defender_hit, charger_hit] = rolls.map(Roll::succeeds);
        let hits = [
            defender_hit.then_some((defender, charger_toll, cells[0])),
            charger_hit.then_some((charger, Sp::ONE, cells[1])),
        ];
        for (unit, loss, _) in hits.into_iter().flatten() {
            self.hit(unit, loss, Cause::Melee);
        }
        // Whoever sees his enemy give way has no need to test.
        for (unit, loss, threat) in hits.into_iter().flatten() {
            if self.lock(charger, defender).is_some() {
                self.test_nerve(unit, loss, Cause::Melee, Some(threat));
            }
        }
        // If both must recoil only the charger does, so the defender need not roll.
        let recoil = self.position.numbers().melee_recoil;
        if recoil <= 6 && self.lock(charger, defender).is_some() {
            if charger_hit && self.test(charger, Test::Recoil, recoil) {
                self.fall_back(charger, cells[1]);
            } else if defender_hit && self.test(defender, Test::Recoil, recoil) {
                self.fall_back(defender, cells[0]);
            }
        }
        if self.lock(charger, defender).is_some() {
            if self.position.opponents(defender).count() == 1 {
                self.turn_towards(defender, charger);
            }
            if is_fresh && self.position.retires_from(charger, defender) {
                self.retire(charger, cells[1]);
            }
        }
    }

    fn lock(&self, charger: UnitId, defender: UnitId) -> Option<&Lock> {
        self.position.locks.iter().find(|lock| (lock.charger, lock.defender) == (charger, defender))
    }

    fn retire(&mut self, unit: UnitId, from: Cell) {
        if self.position.line_of_retreat(unit, from).is_some() {
            self.emit(Event::Retire { unit });
            (0..self.position.numbers().horse_retires).all(|_| self.step_back(unit, from));
        }
    }
}
