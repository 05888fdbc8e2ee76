//! The attacks that a unit could make, and the chance that each costs its target a figure.

use smallvec::smallvec;

use super::{Allowance, Position, Tariff};
use crate::rules::{board::Cell, command::Order, event::Event, ids::UnitId, strength::Sp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    Fire,
    Charge,
    /// Another round of a melee.
    Melee,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    pub unit: UnitId,
    pub target: UnitId,
    pub means: Means,
    /// That the target loses a figure or more, with its saves counted in.
    pub chance: f32,
    /// What it would then lose.
    pub toll: Sp,
}

impl Position {
    /// As it would be after the unit's move, but for any leader whom that overruns.
    pub fn having_moved(&self, unit: UnitId, to: Cell) -> Position {
        let mut after = self.clone();
        after.apply(&Event::Move { unit, path: smallvec![to], facing: self.facing_after(unit, to) });
        after
    }

    /// Every attack from where the unit stands. It takes aim wherever it may.
    pub fn strikes(&self, unit: UnitId, allowance: Allowance) -> Vec<Strike> {
        self.troops(self.unit(unit).side.enemy()).flat_map(|target| self.strikes_on(unit, allowance, target)).collect()
    }

    pub fn strikes_on(&self, unit: UnitId, allowance: Allowance, target: UnitId) -> impl Iterator<Item = Strike> {
        let firing = allowance.when_it_fires();
        let aimed = self.can_aim(unit, firing);
        let may = |allowance, order| self.check_order(unit, allowance, order).is_ok();
        let is_fighting = allowance.tariff != Tariff::Defence && self.opponents(unit).any(|other| other == target);
        [
            may(firing, Order::Fire { target, aimed })
                .then(|| self.firing(unit, target, firing.further_actions(aimed))),
            may(allowance, Order::Charge(target)).then(|| self.charging(unit, target)),
            is_fighting.then(|| self.fighting(unit, target)),
        ]
        .into_iter()
        .flatten()
    }

    /// `further` is the actions that it spends beyond the first.
    pub fn firing(&self, unit: UnitId, target: UnitId, further: u8) -> Strike {
        let from = self.unit(unit).cell;
        let at_least_once = |chance: f32| 1.0 - (1.0 - chance).powi(self.volleys(unit).into());
        let (chance, toll) = match self.gun(unit).zip(self.shot_odds(unit, from, target)) {
            Some((gun, odds)) => {
                let unsaved = self.cover_save(gun, target).map_or(1.0, |needs| f32::from(needs - 1) / 6.0);
                (
                    at_least_once(odds.chance_of_harm() as f32 * unsaved),
                    self.gun_damage(unit, from, target, odds.usual_damage()),
                )
            }
            None if self.setup.fires_by_factors => {
                let total = self.fire_factors(unit, from, target, further).total();
                (f32::from(total.min(100)) / 100.0, Sp(total / 100))
            }
            None => {
                let hits = self.fire_throw(unit, target, further).chance();
                (at_least_once(hits * self.chance_hit_kills(from, target)), Sp::ONE)
            }
        };
        Strike { unit, target, means: Means::Fire, chance, toll: toll.max(Sp::ONE) }
    }

    pub fn charging(&self, unit: UnitId, target: UnitId) -> Strike {
        let from = self.unit(unit).cell;
        let [ours, _] = self.melee_throws(unit, from, target, true);
        let toll = self.charger_toll(unit, from, target, true);
        Strike { unit, target, means: Means::Charge, chance: ours.chance(), toll }
    }

    /// The two are locked together.
    pub fn fighting(&self, unit: UnitId, target: UnitId) -> Strike {
        let lock = self.locks.iter().find(|lock| lock.opponent_of(unit) == Some(target));
        let is_fresh = lock.is_some_and(|lock| lock.is_fresh);
        let is_charger = lock.is_some_and(|lock| lock.charger == unit);
        let [charger, defender] = if is_charger { [unit, target] } else { [target, unit] };
        let from = self.unit(charger).cell;
        let throws = self.melee_throws(charger, from, defender, is_fresh);
        let toll = if is_charger { self.charger_toll(charger, from, defender, is_fresh) } else { Sp::ONE };
        Strike { unit, target, means: Means::Melee, chance: throws[usize::from(!is_charger)].chance(), toll }
    }

    /// The chance that the strike destroys its target, or makes it give way.
    pub fn chance_to_break(&self, strike: Strike) -> f32 {
        let target = self.unit(strike.target);
        if strike.toll >= target.strength {
            strike.chance
        } else if self.tests_nerve() {
            strike.chance * (1.0 - self.nerve_on_losing(strike.target, target.cell, strike.toll).chance())
        } else {
            0.0
        }
    }
}
