//! What one unit could do with this activation.

use smallvec::SmallVec;

use super::{
    Appraisal,
    appraisal::least,
    chart::Count,
    errand::Errand,
    glance::{Hopes, Outlook},
    sighting::Sighting,
};
use crate::{
    ai::Choice,
    rules::{
        battle::BattleState,
        board::Cell,
        command::{Command, Order},
        ids::UnitId,
        position::{Allowance, Tariff},
        setup::{Arm, Drill},
    },
};

/// Breaks ties, so that neither side of a mirrored battle is favoured by the order of a list.
pub const WHIM: f32 = 0.02;

/// By how much a place may turn out better than it looked at a glance.
pub const SLACK: f32 = 0.05;
const LEADERS_SLACK: f32 = 0.3;

/// Something that a unit could do, from its first order on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub unit: UnitId,
    pub worth: f32,
    /// The part of the worth that is a better place or formation. The rest is an attack, or a rally.
    pub ground: f32,
    pub order: Option<Order>,
    pub then: Option<Order>,
}

impl Plan {
    pub fn idle(unit: UnitId) -> Self {
        Self::new(unit, 0.0, None)
    }

    fn new(unit: UnitId, worth: f32, order: Option<Order>) -> Self {
        Self { unit, worth, ground: 0.0, order, then: None }
    }

    fn manoeuvre(unit: UnitId, ground: f32, order: Order) -> Self {
        Self { ground, ..Self::new(unit, ground, Some(order)) }
    }

    pub fn choice(mut self, battle: &BattleState, appraisal: &Appraisal) -> Choice {
        if let Some(Order::Move { to, facing }) = &mut self.order {
            *facing = appraisal.facing_the_enemy(self.unit, *to);
        }
        let order = self.order.map(|order| Command::Order(self.unit, order));
        let command = battle.way_to(self.unit).next().or(order).unwrap_or(Command::End);
        Choice { command, aim: Some((self.unit, self.order)), then: self.then }
    }
}

impl Appraisal<'_> {
    /// One order can take a unit as far as it can go, so a second move would only be a change of mind.
    pub(super) fn may_set_out(&self, id: UnitId, allowance: Allowance) -> bool {
        !allowance.moved && self.position.check_mobile(id, allowance).is_ok() && self.brief.may_move(self.position, id)
    }

    /// Moves that promise no more than `bar` may be left out, and `found` gives a new bar.
    pub fn each_plan(&self, id: UnitId, allowance: Allowance, mut bar: f32, mut found: impl FnMut(Plan) -> f32) {
        self.each_plan_here(id, allowance, |plan| bar = found(plan));
        if !self.position.is_locked(id) && self.may_set_out(id, allowance) {
            let unit = self.chart.sighting(id);
            self.each_move(&Errand::new(self, unit, self.goal(unit)), allowance, bar, found);
        }
    }

    pub(super) fn each_plan_here(&self, id: UnitId, allowance: Allowance, mut found: impl FnMut(Plan)) {
        let unit = self.chart.sighting(id);
        if allowance.tariff == Tariff::Defence {
            found(Plan::new(id, 1.0, self.defence(id, allowance)));
        } else if self.position.is_locked(id) {
            found(Plan::new(id, self.fighting_on(id), None));
        } else {
            let mut consider = |plan| found(self.as_it_seems(plan));
            self.each_attack(id, allowance, unit.cell, |worth, order| consider(Plan::new(id, worth, Some(order))));
            self.each_drill(unit, allowance, consider);
        }
    }

    fn as_it_seems(&self, plan: Plan) -> Plan {
        let choice = match plan.order {
            Some(Order::Move { to, .. }) => self.index(to) as u16,
            Some(Order::Fire { target, .. }) => 0x4000 | target.0,
            Some(Order::Charge(target)) => 0x8000 | target.0,
            _ => 0xc000,
        };
        let whim = self.whim(plan.unit, choice);
        Plan { worth: plan.worth * (1.0 - self.style.misjudging * (1.0 - whim)) + WHIM * whim, ..plan }
    }

    /// The most promising first.
    pub(super) fn each_move(
        &self,
        errand: &Errand,
        allowance: Allowance,
        mut bar: f32,
        mut found: impl FnMut(Plan) -> f32,
    ) {
        let position = self.position;
        let unit = errand.unit;
        let outlook = Outlook::new(errand, &Hopes::of(self, unit, allowance));
        let staying = errand.worth_of(unit.cell);
        let slack = if unit.arm == Arm::Leader { LEADERS_SLACK } else { SLACK } - staying;
        // Only a search says whether a charted stop can be reached, and with what left.
        let mut stops: SmallVec<[(f32, Cell, Option<Allowance>); 32]> = SmallVec::new();
        let mut note = |promise: f32, cell, left| {
            if promise + slack > bar {
                stops.push((promise + slack, cell, left));
            }
        };
        match position.charted_stops(unit.id, allowance) {
            Some(charted) => outlook.each_open(charted, allowance.cost(), |promise, cell| note(promise, cell, None)),
            None => position.each_stop(unit.id, allowance, |stop| {
                let has_an_action = stop.left.actions >= allowance.cost();
                note(outlook.of_going(stop.cell, self.index(stop.cell), has_an_action), stop.cell, Some(stop.left));
                true
            }),
        }
        let acts_after_moving = (unit.range > 0 && unit.arm != Arm::Gun) || unit.is_in_disorder;
        while let Some((_, place)) = least(stops.iter().map(|stop| !(stop.0 + 100.0).to_bits())) {
            let (promise, cell, left) = stops.swap_remove(place);
            if promise <= bar {
                break;
            }
            let ground = errand.worth_of(cell) - staying;
            let is_in_reach = self.theirs[self.index(cell)].nearest() <= unit.range.max(1) && unit.arm != Arm::Gun;
            if ground + WHIM <= bar && !is_in_reach && !unit.is_in_disorder {
                continue;
            }
            let Some(left) = left.or_else(|| position.stop_at(unit.id, allowance, cell).map(|stop| stop.left)) else {
                continue;
            };
            let may_attack = left.halted || (left.actions > 0 && acts_after_moving);
            let then = may_attack.then(|| self.best_attack(unit.id, left, cell)).flatten().filter(|it| it.0 > 0.0);
            let order = Order::Move { to: cell, facing: None };
            let mut plan = Plan::manoeuvre(unit.id, ground, order);
            plan.worth += then.map_or(0.0, |(worth, _)| worth * self.style.follow_up);
            plan.then = then.map(|(_, order)| order);
            bar = found(self.as_it_seems(plan));
        }
    }

    pub(super) fn each_drill(&self, unit: &Sighting, allowance: Allowance, mut found: impl FnMut(Plan)) {
        let position = self.position;
        let now = position.unit(unit.id).drill;
        // Only horse, or being in it already, gives a reason to leave line.
        if now == Drill::Line && !self.theirs[unit.index()].has(Count::Horse) {
            return;
        }
        let drills = position.spec(unit.id).kind.drills.iter();
        for &drill in drills.filter(|&&drill| position.check_order(unit.id, allowance, Order::Form(drill)).is_ok()) {
            let better = self.worth_of_drill(unit.id, drill) - self.worth_of_drill(unit.id, now);
            found(Plan::manoeuvre(unit.id, better, Order::Form(drill)));
        }
    }

    /// The most that the unit could do to the enemy with this activation, after any move that its orders allow.
    pub fn best_blow(&self, unit: UnitId, allowance: Allowance) -> f32 {
        let position = self.position;
        let from = |cell, left: Allowance| {
            let attacks = [left, left.when_it_fires()].map(|left| self.best_attack(unit, left, cell));
            attacks.into_iter().flatten().map(|(worth, _)| worth).fold(0.0, f32::max)
        };
        // Troops with firearms wait for the enemy to come to them.
        let sallies = self.brief.may_move(position, unit) && position.range(unit) == 0;
        let stops = if sallies { position.stops(unit, allowance) } else { Vec::new() };
        let from_here = from(position.unit(unit).cell, allowance);
        stops.into_iter().map(|stop| from(stop.cell, stop.left)).fold(from_here, f32::max)
    }
}
