//! Resolving fire. Shooting and suffering are apart, so that whole armies can fire at once.

use smallvec::SmallVec;

use super::Play;
use crate::rules::{
    board::Cell,
    condition::Condition,
    event::{Cause, Event, Test},
    ids::UnitId,
    strength::Sp,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fire {
    pub unit: UnitId,
    pub target: UnitId,
    /// Actions spent on it beyond the first.
    pub further: u8,
}

/// What fire has done, and its victim has yet to suffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    /// A hit by small arms, which costs a figure or ground.
    Hit {
        unit: UnitId,
        from: Cell,
    },
    Killed {
        unit: UnitId,
        sp: Sp,
    },
    Ball {
        unit: UnitId,
        sp: Sp,
        save: Option<u8>,
        cause: Cause,
    },
    Burst {
        unit: UnitId,
        sp: Sp,
    },
}

pub(super) type Blows = SmallVec<[Blow; 2]>;

impl Play {
    pub(super) fn discharge(&mut self, fire: Fire) -> Blows {
        let blows = if self.position.fires_by_cards(fire.unit) {
            (0..self.position.volleys(fire.unit)).flat_map(|_| self.lay_shot(fire.unit, fire.target)).collect()
        } else if self.position.setup.fires_by_factors {
            self.fusillade(fire)
        } else {
            self.volleys(fire)
        };
        self.set_condition(fire.unit, Condition::Sighted, false);
        blows
    }

    pub(super) fn suffer(&mut self, blow: Blow) {
        let (Blow::Hit { unit, .. } | Blow::Killed { unit, .. } | Blow::Ball { unit, .. } | Blow::Burst { unit, .. }) =
            blow;
        if !self.position.unit(unit).is_alive() {
            return;
        }
        match blow {
            Blow::Hit { from, .. } => {
                let escort = self.position.escort(unit);
                let needs = self.position.loss_score(unit) + 1;
                // The classic rules roll even a die that cannot save.
                let rolls = needs <= 6 || !self.position.tests_nerve();
                if rolls && self.test(unit, Test::GiveGround, needs) && self.fall_back(unit, from) {
                    self.endanger(escort, Cause::SmallArms);
                } else {
                    self.hit(unit, Sp::ONE, Cause::SmallArms);
                    self.test_nerve(unit, Sp::ONE, Cause::SmallArms, Some(from));
                }
            }
            Blow::Killed { sp, .. } => self.shoot_down(unit, sp, Cause::SmallArms),
            Blow::Ball { sp, save, cause, .. } => {
                if !save.is_some_and(|needs| self.test(unit, Test::CoverSaves, needs as i8)) {
                    self.shoot_down(unit, sp, cause);
                }
            }
            Blow::Burst { sp, .. } => self.lose(unit, sp, Cause::Burst),
        }
    }

    fn volleys(&mut self, Fire { unit, target, further }: Fire) -> Blows {
        let throw = self.position.fire_throw(unit, target, further);
        let from = self.position.unit(unit).cell;
        let mut blows = Blows::new();
        for _ in 0..self.position.volleys(unit) {
            let roll = throw.rolled(self.chance.d6());
            self.emit(Event::Volley { unit, target, roll });
            blows.extend(roll.succeeds().then_some(Blow::Hit { unit: target, from }));
        }
        blows
    }

    fn fusillade(&mut self, Fire { unit, target, further }: Fire) -> Blows {
        let total = self.position.fire_factors(unit, self.position.unit(unit).cell, target, further).total();
        let d100 = self.chance.roll(100);
        let kills = Sp(total / 100 + u16::from(u16::from(d100) <= total % 100));
        self.emit(Event::Fusillade { unit, target, total, d100, kills });
        (kills > Sp::NONE).then_some(Blow::Killed { unit: target, sp: kills }).into_iter().collect()
    }
}
