//! `regular`: makes a plan for the army, weighs what each unit could do for it with this activation,
//! and does the best thing.
//!
//! Every value is in figures: what an attack should cost the enemy, or what a place is worth.

mod appraisal;
mod attacks;
mod danger;
mod detours;
mod directives;
mod errand;
mod goals;
mod leaders;
mod mission;
mod scheme;
mod specials;

use smallvec::SmallVec;

pub use appraisal::Appraisal;
use errand::Errand;
pub use mission::standing as mission_standing;

use super::{Brief, Choice, style::Style};
use crate::rules::{
    battle::BattleState,
    command::{Command, Decision, Order, Question},
    condition::Condition,
    dealer::Generator,
    ids::UnitId,
    position::{Allowance, Tariff},
    setup::Drill,
};

const WORTH_A_CARD: f32 = 0.25;
/// About what the enemy does with a few moves out of turn.
const STOLEN_INITIATIVE: f32 = 1.0;
/// Breaks ties, so that neither side of a mirrored battle is favoured by the order of a list.
const WHIM: f32 = 0.02;
/// In a large army it looks at this many units at a time, and stops at the first lot with something to do.
const SPAN_OF_ATTENTION: usize = 24;

/// Something that a unit could do, from its first order on.
#[derive(Clone, Copy)]
pub struct Plan {
    pub unit: UnitId,
    pub worth: f32,
    /// The part of the worth that is an attack by the first order, and the part that is a better place.
    pub gain: Gain,
    pub order: Option<Order>,
    then: Option<Order>,
}

#[derive(Clone, Copy, Default)]
pub struct Gain {
    pub blows: f32,
    pub ground: f32,
}

pub type Plans = SmallVec<[Plan; SPAN_OF_ATTENTION]>;

impl Plan {
    fn idle(unit: UnitId) -> Self {
        Self { unit, worth: 0.0, gain: Gain::default(), order: None, then: None }
    }

    fn attack(unit: UnitId, worth: f32, order: Option<Order>) -> Self {
        Self { worth, gain: Gain { blows: worth, ground: 0.0 }, order, ..Self::idle(unit) }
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

/// The choice, and what its own order gains.
pub fn choose(
    battle: &BattleState,
    decision: Decision,
    style: &Style,
    brief: Brief,
    luck: &mut Generator,
) -> (Choice, Gain) {
    let appraisal = Appraisal::new(battle.position(), decision.side, style, brief);
    let plans = best_plans(battle, decision, &appraisal, 0.0, luck);
    settle(battle, decision, &appraisal, &plans)
}

pub fn picks_a_formation(battle: &BattleState, decision: Decision) -> bool {
    decision.question == Question::WhoActs && battle.tariff() == Some(Tariff::MoveOnly)
}

/// The best plan of each unit that has one worth carrying out. One that is `margin` worse than another
/// unit's may be left out.
pub fn best_plans(
    battle: &BattleState,
    decision: Decision,
    appraisal: &Appraisal,
    margin: f32,
    luck: &mut Generator,
) -> Plans {
    let mut units: SmallVec<[UnitId; 32]> =
        battle.units_to_act().filter(|&unit| appraisal.brief.covers(unit)).collect();
    if units.len() > SPAN_OF_ATTENTION {
        (1..units.len()).for_each(|last| units.swap(last, luck.below(last + 1)));
    }
    // Taking a unit along uses up its own card, so it must have something good to do.
    let is_taken_along = |unit| decision.question == Question::WhatOrders && !battle.is_acting(unit);
    let margin = if picks_a_formation(battle, decision) { f32::INFINITY } else { margin };
    let mut plans = Plans::new();
    let mut leading = 0.0_f32;
    for lot in units.chunks(SPAN_OF_ATTENTION) {
        // Leaders come first in an army, and seldom have the most to do.
        for &unit in lot.iter().rev() {
            let least = if is_taken_along(unit) { WORTH_A_CARD } else { appraisal.style.worth_doing };
            let mut best = None;
            let mut bar = least.max(leading - margin);
            each_plan(battle, appraisal, unit, luck, bar, |plan| {
                if plan.worth > bar {
                    best = Some(plan);
                    bar = plan.worth;
                }
                bar
            });
            leading = leading.max(best.map_or(0.0, |plan| plan.worth));
            plans.extend(best);
        }
        if !plans.is_empty() {
            break;
        }
    }
    plans
}

pub fn settle(battle: &BattleState, decision: Decision, appraisal: &Appraisal, plans: &[Plan]) -> (Choice, Gain) {
    if picks_a_formation(battle, decision) {
        return (pick_formation(battle, appraisal, plans), Gain::default());
    }
    let best = plans.iter().max_by(|a, b| a.worth.total_cmp(&b.worth));
    if let Some(play) = appraisal.best_special(decision.side, best.map(|plan| (plan.unit, plan.order))) {
        return (play.into(), Gain::default());
    }
    let Some(best) = best else { return (Command::End.into(), Gain::default()) };
    let choice = best.choice(battle, appraisal);
    let is_done_now = best.order.is_none() || matches!(choice.command, Command::Order(..));
    (choice, if is_done_now { best.gain } else { Gain::default() })
}

/// The formation with most to gain, unless that is too little to risk the card that follows.
fn pick_formation(battle: &BattleState, appraisal: &Appraisal, plans: &[Plan]) -> Choice {
    let position = battle.position();
    let gain = |unit: UnitId| {
        let fellows = plans.iter().filter(|plan| position.spec(plan.unit).formation == position.spec(unit).formation);
        // Once he goes on from a formation he cannot come back, so the one in hand counts for more.
        fellows.map(|plan| plan.worth).sum::<f32>() * if position.active.contains(&unit) { 1.2 } else { 1.0 }
            - battle.hazard(unit) * STOLEN_INITIATIVE
    };
    let best = plans.iter().map(|plan| (gain(plan.unit), plan)).max_by(|a, b| a.0.total_cmp(&b.0));
    let best = best.filter(|&(gain, _)| gain > appraisal.style.worth_doing);
    best.map_or(Command::End.into(), |(_, plan)| plan.choice(battle, appraisal))
}

/// Plans that could not be worth more than `bar` may be left out, and `found` gives a new bar.
pub fn each_plan(
    battle: &BattleState,
    appraisal: &Appraisal,
    unit: UnitId,
    luck: &mut Generator,
    bar: f32,
    mut found: impl FnMut(Plan) -> f32,
) {
    let position = appraisal.position;
    let is_picked_again = position.unit(unit).is(Condition::Tired) && !battle.is_acting(unit);
    let weight = battle.chance_to_obey(unit) * if is_picked_again { appraisal.style.second_wind } else { 1.0 };
    let Some(allowance) = battle.allowance(unit) else { return };
    if allowance.tariff == Tariff::Defence {
        found(Plan { worth: 1.0, order: appraisal.defence(unit, allowance), ..Plan::idle(unit) });
        return;
    }
    if position.is_locked(unit) {
        found(Plan::attack(unit, appraisal.fighting_on(unit) * weight, None));
        return;
    }
    let mut consider =
        |plan: Plan| found(Plan { worth: (plan.worth + WHIM * luck.fraction()) * weight, ..plan }) - WHIM;
    let here = position.unit(unit).cell;
    let mut bar = bar - WHIM;
    appraisal.each_attack(unit, allowance, here, &appraisal.enemies, |worth, order| {
        bar = consider(Plan::attack(unit, worth, Some(order)));
    });
    if allowance.tariff != Tariff::FireOnly {
        each_manoeuvre(appraisal, unit, allowance, bar, consider);
    }
}

/// The most that the unit could do to the enemy with this activation, after any move that its orders allow.
pub fn best_blow(appraisal: &Appraisal, unit: UnitId, allowance: Allowance) -> f32 {
    let position = appraisal.position;
    let from = |cell, left: Allowance| {
        let attacks =
            [left, left.when_it_fires()].map(|left| appraisal.best_attack(unit, left, cell, &appraisal.enemies));
        attacks.into_iter().flatten().map(|(worth, _)| worth).fold(0.0, f32::max)
    };
    // Troops with firearms wait for the enemy to come to them.
    let sallies = appraisal.brief.may_move(position, unit) && position.range(unit) == 0;
    let stops = if sallies { position.stops(unit, allowance) } else { Vec::new() };
    stops.into_iter().map(|stop| from(stop.cell, stop.left)).fold(from(position.unit(unit).cell, allowance), f32::max)
}

fn each_manoeuvre(
    appraisal: &Appraisal,
    unit: UnitId,
    allowance: Allowance,
    mut bar: f32,
    mut consider: impl FnMut(Plan) -> f32,
) {
    let position = appraisal.position;
    let state = appraisal.position.unit(unit);
    let manoeuvre = |ground: f32, order, then: Option<(f32, Order)>| Plan {
        unit,
        worth: ground + then.map_or(0.0, |(worth, _)| worth * appraisal.style.follow_up),
        gain: Gain { blows: 0.0, ground },
        order: Some(order),
        then: then.map(|(_, order)| order),
    };
    // One order can take a unit as far as it can go, so a second move would only be a change of mind.
    if !allowance.moved
        && appraisal.brief.may_move(position, unit)
        && let radius @ 1.. = position.radius(unit, allowance)
    {
        let errand = Errand::new(appraisal, unit, radius);
        let acts_after_moving = errand.fires_after_moving || state.is_in_disorder();
        let staying = errand.worth_of(state.cell);
        if errand.most_within(radius) - staying > bar {
            position.each_stop(unit, allowance, |stop| {
                let may_attack = stop.left.halted || (stop.left.actions > 0 && acts_after_moving);
                let then =
                    may_attack.then(|| appraisal.best_attack(unit, stop.left, stop.cell, &errand.enemies)).flatten();
                let plan = |place: f32| {
                    manoeuvre(
                        place - staying,
                        Order::Move { to: stop.cell, facing: None },
                        then.filter(|it| it.0 > 0.0),
                    )
                };
                if plan(errand.most_for(stop.cell)).worth > bar {
                    bar = consider(plan(errand.worth_of(stop.cell)));
                }
                true
            });
        }
    }
    // Only horse, or being in it already, gives a reason to leave line.
    if state.drill != Drill::Line || appraisal.is_horse_near(state.cell) {
        let drills = position.spec(unit).kind.drills.iter();
        for &drill in drills.filter(|&&drill| position.check_order(unit, allowance, Order::Form(drill)).is_ok()) {
            let better = appraisal.worth_of_drill(unit, drill) - appraisal.worth_of_drill(unit, state.drill);
            consider(manoeuvre(better, Order::Form(drill), None));
        }
    }
}
