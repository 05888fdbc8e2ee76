//! What shooting and charging are worth.

use super::{Appraisal, directives::PRESSED, mission, scheme::worth_of_objective, sighting::Sighting};
use crate::rules::{
    board::Cell, command::Order, condition::Condition, gun::ShotOutcome, ids::UnitId, position::Allowance, setup::Arm,
    strength::Sp,
};

/// An enemy on the wagons' road, or beside them, is as well worth shifting as one on an objective of so many points.
const BLOCKING_THE_ROAD: f32 = 8.0;

/// It looks at every target that is this near.
const SHORT_RANGE: u8 = 4;

impl Appraisal<'_> {
    /// The best attack that the unit could make, or for a shaken one its rally, if it stood in `from` with this much left.
    pub fn best_attack(&self, unit: UnitId, left: Allowance, from: Cell) -> Option<(f32, Order)> {
        let mut best: Option<(f32, Order)> = None;
        self.each_attack(unit, left, from, |worth, order| {
            if best.is_none_or(|(most, _)| worth > most) {
                best = Some((worth, order));
            }
        });
        best
    }

    pub fn each_attack(&self, unit: UnitId, allowance: Allowance, from: Cell, mut found: impl FnMut(f32, Order)) {
        let position = self.position;
        if position.unit(unit).is(Condition::Shaken) {
            if position.check_order(unit, allowance, Order::Rally).is_ok() {
                found(self.style.rally * position.chance_to_rally(unit, from), Order::Rally);
            }
            return;
        }
        let range = if position.check_loaded(unit, allowance).is_ok() { position.longest_range(unit) } else { 0 };
        if range == 0 && allowance.actions == 0 && !allowance.halted {
            return;
        }
        if self.theirs[self.index(from)].nearest() > range.max(1) {
            return;
        }
        let distances = self.board.distances_from(from);
        let can_aim = position.can_aim(unit, allowance);
        let mut furthest = range.max(1);
        if range > SHORT_RANGE {
            // The odds fall off so fast that it looks little further than the nearest target.
            let is_fair = |enemy: &Sighting| position.check_line_of_fire(unit, from, enemy.id, 0).is_ok();
            let nearest = self.nearest_that(from, range, is_fair);
            furthest = nearest.map_or(1, |(nearest, _)| (nearest + 1).clamp(SHORT_RANGE, range));
        }
        for enemy in self.enemies.iter().filter(|enemy| distances[enemy.index()] <= furthest) {
            let target = enemy.id;
            let distance = distances[enemy.index()];
            if distance <= range {
                let aimed = can_aim && !(distance <= PRESSED && self.is_giving_ground(unit));
                let further = allowance.further_actions(aimed);
                if position.check_line_of_fire(unit, from, target, further).is_ok() {
                    found(self.shooting(unit, from, target, further), Order::Fire { target, aimed });
                }
            }
            if distance == 1
                && position.check_charge(unit, allowance, from, target).is_ok()
                && !self.is_giving_ground(unit)
            {
                let silences = position.range(unit) < 2 && position.range(target) >= 2 && !position.is_locked(target);
                let dash = self.style.dash
                    + self.temperament(unit).bent().dash
                    + if silences { self.style.silencing } else { 0.0 };
                found(self.melee(unit, from, target, true) + dash, Order::Charge(target));
            }
        }
    }

    pub fn shooting(&self, unit: UnitId, from: Cell, target: UnitId, further: u8) -> f32 {
        let position = self.position;
        let Some((gun, odds)) = position.gun(unit).zip(position.shot_odds(unit, from, target)) else {
            if position.setup.fires_by_factors {
                let kills = f32::from(position.fire_factors(unit, from, target, further).total()) / 100.0;
                return kills.min(1.0) * self.harm(target, kills.max(1.0));
            }
            let hits = position.fire_throw(unit, target, further).chance() * f32::from(position.volleys(unit));
            let kills = f32::from(position.loss_score(target)) / 6.0;
            let driving_back = if kills < 1.0 { (1.0 - kills) * self.dislodging(target) } else { 0.0 };
            return self.style.musketry * hits * (kills * self.harm(target, 1.0) + driving_back);
        };
        let toll = |victim, chance: f64, damage: f64| {
            let unsaved = position.cover_save(gun, victim).map_or(1.0, |needs| f32::from(needs - 1) / 6.0);
            let is_friend = position.unit(victim).side == position.unit(unit).side;
            chance as f32 * unsaved * self.harm(victim, damage as f32) * if is_friend { -1.0 } else { 1.0 }
        };
        let hits = odds[ShotOutcome::Hit];
        let damage = position.gun_damage(unit, from, target, odds.usual_damage()).0.into();
        let on_the_way = position.in_the_way(unit, from, target).into_iter().filter(|(_, graze)| graze.chance > 0.0);
        let grazes: f32 =
            on_the_way.map(|(victim, graze)| toll(victim, graze.chance, graze.mean_damage / graze.chance)).sum();
        (toll(target, hits, damage) + grazes - odds.mean_recoil as f32)
            * f32::from(position.volleys(unit))
            * self.style.cannonade
            - self.worth_of_a_round(unit)
    }

    /// Ammunition is worth keeping only if there is too little for the rounds that are left.
    fn worth_of_a_round(&self, unit: UnitId) -> f32 {
        let rounds_left = self.time_left * f32::from(self.position.scenario().rounds);
        let shots = self.position.unit(unit).ammunition.map_or(f32::INFINITY, f32::from);
        self.style.round_kept * (rounds_left / shots).min(1.0)
    }

    /// What it is worth that the unit loses these figures, with all that may follow from it.
    fn harm(&self, id: UnitId, figures: f32) -> f32 {
        let position = self.position;
        let unit = position.unit(id);
        let strength = f32::from(unit.strength);
        let leader = position.escort(id).map_or(0.0, |_| self.chance_a_leader_falls() * self.style.leader);
        if !position.tests_nerve() && figures < strength {
            return figures * self.figure(id) + leader;
        }
        if figures >= strength {
            return strength * self.figure(id) + self.dislodging(id) + leader;
        }
        let giving_way = match unit.is_in_disorder() {
            true => f32::from(position.numbers().rout_loss).min(strength - figures) * self.figure(id),
            false => self.style.shaking,
        };
        let wavers = 1.0 - position.backed_nerve(id, self.backing(id), Sp((figures + 0.5) as u16)).chance();
        figures * self.figure(id) + wavers * (giving_way + self.dislodging(id) + leader)
    }

    /// A round of melee, from the charger's point of view.
    fn melee(&self, charger: UnitId, from: Cell, defender: UnitId, is_charge: bool) -> f32 {
        let position = self.position;
        let [strikes, is_struck] =
            position.melee_throws(charger, from, defender, is_charge).map(|throw| throw.chance());
        let recoils = f32::from(7 - position.numbers().melee_recoil) / 6.0;
        let toll = position.charger_toll(charger, from, defender, is_charge);
        let gain = self.harm(defender, toll.into()) + recoils * self.dislodging(defender);
        self.style.melee * (strikes * gain - is_struck * self.harm(charger, 1.0))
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
        let at_stake = if mission::is_at_stake(self.position, id) { self.style.at_stake } else { 0.0 };
        1.0 + self.style.last_few / f32::from(unit.strength)
            + if serves_gun { self.style.gunner } else { 0.0 }
            + at_stake
    }

    /// What it is worth to drive the unit off an objective, or the wagons' road.
    pub fn dislodging(&self, id: UnitId) -> f32 {
        let unit = self.chart.sighting(id);
        let held = self.lies[unit.index()].objective;
        let points = held.map_or(0.0, |objective| worth_of_objective(self.position, objective.into()));
        let is_in_the_way = !self.position.setup.is_pitched && self.holds_up_the_wagons(unit);
        self.style.dislodging * self.lateness() * if is_in_the_way { BLOCKING_THE_ROAD } else { points.min(12.0) }
    }

    fn holds_up_the_wagons(&self, unit: &Sighting) -> bool {
        let road = &self.traffic().wagon_road;
        let is_upon = |wagon: &Sighting| wagon.is_harmless && self.board.distance(wagon.cell, unit.cell) <= 1;
        !road.is_empty()
            && self.position.unit(unit.id).side != self.side
            && (road.contains(&unit.cell) || self.friends.iter().any(is_upon))
    }
}
