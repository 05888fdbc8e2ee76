//! What shooting and charging are worth.

use super::{Appraisal, appraisal::Sighting};
use crate::rules::{board::Cell, command::Order, gun::ShotOutcome, ids::UnitId, position::Allowance, setup::Arm};

impl Appraisal<'_> {
    /// The best attack that the unit could make if it stood in `from` with this much left.
    pub fn best_attack(&self, unit: UnitId, left: Allowance, from: Cell, enemies: &[Sighting]) -> Option<(f32, Order)> {
        let mut best: Option<(f32, Order)> = None;
        self.each_attack(unit, left, from, enemies, |worth, order| {
            if best.is_none_or(|(most, _)| worth > most) {
                best = Some((worth, order));
            }
        });
        best
    }

    pub fn each_attack(
        &self,
        unit: UnitId,
        allowance: Allowance,
        from: Cell,
        enemies: &[Sighting],
        mut found: impl FnMut(f32, Order),
    ) {
        let position = self.position;
        if enemies.is_empty() {
            return;
        }
        let range = if position.check_loaded(unit, allowance).is_ok() { position.longest_range(unit) } else { 0 };
        if range == 0 && allowance.actions == 0 && !allowance.halted {
            return;
        }
        for enemy in enemies {
            let target = enemy.id;
            let distance = position.board().distance(from, enemy.cell);
            if distance <= range {
                let aimed = position.can_aim(unit, allowance);
                let further = allowance.further_actions(aimed);
                if position.check_line_of_fire(unit, from, target, further).is_ok() {
                    found(self.shooting(unit, from, target, further), Order::Fire { target, aimed });
                }
            }
            if distance == 1 && position.check_charge(unit, allowance, from, target).is_ok() {
                let silences = position.range(unit) < 2 && position.range(target) >= 2 && !position.is_locked(target);
                let dash =
                    self.style.dash + 0.15 * self.daring(unit) + if silences { self.style.silencing } else { 0.0 };
                found(self.melee(unit, from, target, true) + dash, Order::Charge(target));
            }
        }
    }

    fn shooting(&self, unit: UnitId, from: Cell, target: UnitId, further: u8) -> f32 {
        let position = self.position;
        let Some((gun, odds)) = position.gun(unit).zip(position.shot_odds(unit, from, target)) else {
            if position.setup.fires_by_factors {
                let kills = f32::from(position.fire_factors(unit, from, target, further).total()) / 100.0;
                return kills.min(position.unit(target).strength.into()) * self.figure(target);
            }
            let hits = position.fire_throw(unit, target, further).chance() * f32::from(position.volleys(unit));
            return hits * (self.style.musketry * self.figure(target) + self.dislodging(target));
        };
        let toll = |victim, damage: f64| {
            let unsaved = position.cover_save(gun, victim).map_or(1.0, |needs| f32::from(needs - 1) / 6.0);
            let is_friend = position.unit(victim).side == position.unit(unit).side;
            damage as f32 * unsaved * self.figure(victim) * if is_friend { -1.0 } else { 1.0 }
        };
        let extra = odds[ShotOutcome::Hit] * f64::from(position.extra_gun_damage(unit, target).0);
        let on_the_way = position.in_the_way(unit, from, target).into_iter();
        let grazes: f32 = on_the_way.map(|(victim, graze)| toll(victim, graze.mean_damage)).sum();
        let kept = if position.unit(unit).ammunition.is_some() { self.style.round_kept * self.time_left } else { 0.0 };
        (toll(target, odds.mean_damage + extra) + grazes - odds.mean_recoil as f32)
            * f32::from(position.volleys(unit))
            * self.style.cannonade
            - kept
    }

    /// A round of melee, from the charger's point of view.
    fn melee(&self, charger: UnitId, from: Cell, defender: UnitId, is_charge: bool) -> f32 {
        let [strikes, is_struck] =
            self.position.melee_throws(charger, from, defender, is_charge).map(|throw| throw.chance());
        self.style.melee
            * (strikes * (self.figure(defender) + self.dislodging(defender)) - is_struck * self.figure(charger))
    }

    /// A defender's free action: a shot if it has one, or else flight from a losing fight.
    pub fn defence(&self, unit: UnitId, allowance: Allowance) -> Option<Order> {
        let position = self.position;
        let charger = position.assailant(unit)?;
        let is_losing =
            self.melee(charger, position.unit(charger).cell, unit, true) > self.style.dash + self.dislodging(unit);
        let orders = [Some(Order::Fire { target: charger, aimed: false }), is_losing.then_some(Order::Withdraw)];
        orders.into_iter().flatten().find(|&order| position.check_order(unit, allowance, order).is_ok())
    }

    pub fn fighting_on(&self, unit: UnitId) -> f32 {
        let locks = self.position.locks.iter().filter(|lock| lock.opponent_of(unit).is_some());
        let rounds = locks.map(|lock| {
            let edge = self.melee(lock.charger, self.position.unit(lock.charger).cell, lock.defender, false);
            self.style.fighting_on + if lock.charger == unit { edge } else { -edge }
        });
        rounds.sum()
    }

    /// What one of this unit's figures is worth: more for gunners, and for the last few.
    pub fn figure(&self, id: UnitId) -> f32 {
        let unit = self.position.unit(id);
        let serves_gun = self.position.spec(id).kind.arm == Arm::Gun && unit.ammunition != Some(0);
        1.0 + self.style.last_few / f32::from(unit.strength) + if serves_gun { self.style.gunner } else { 0.0 }
    }

    /// What a hit is worth for the chance that it drives the unit off an objective.
    pub fn dislodging(&self, id: UnitId) -> f32 {
        let cell = self.position.unit(id).cell;
        let held = self.position.scenario().objectives.iter().find(|objective| objective.cell == cell);
        held.map_or(0.0, |objective| self.style.dislodging * f32::from(objective.points.min(12)))
    }
}
