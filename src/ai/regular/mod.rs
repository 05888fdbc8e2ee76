//! `regular`: makes a plan for the army, glances at what each unit could do for it with this activation,
//! studies the most promising, and does the best thing.
//!
//! Every value is in figures: what an attack should cost the enemy, or what a place is worth.

mod appraisal;
mod attacks;
mod batteries;
mod chart;
mod detours;
mod directives;
mod errand;
mod glance;
mod goals;
mod lead;
mod leaders;
mod mission;
mod plans;
mod scheme;
mod sighting;
mod specials;

use smallvec::SmallVec;

pub use appraisal::{Appraisal, Mood};
pub use chart::{Chart, Count, REACH, Victim};
pub use mission::{exit_for, is_at_stake, standing as mission_standing};
pub use plans::Plan;
pub use scheme::worth_of_objective;
pub use sighting::Sighting;

use super::{Brief, Choice};
use crate::rules::{
    battle::BattleState,
    command::{Command, Decision, Question},
    ids::UnitId,
    position::{Allowance, Tariff},
};

const WORTH_A_CARD: f32 = 0.25;
/// About what the enemy does with a few moves out of turn.
const STOLEN_INITIATIVE: f32 = 1.0;
/// In a large army it looks at this many units at a time, and stops at the first lot with something to do.
const SPAN_OF_ATTENTION: usize = 24;

/// Whims about a whole unit.
const OVERSIGHT: u16 = 0xfffe;
const TURN_IN_THE_QUEUE: u16 = 0xffff;

/// A unit that may act now.
#[derive(Clone, Copy)]
pub struct Actor {
    pub unit: UnitId,
    pub allowance: Allowance,
    /// Scales the worth of its plans: it may fail a test, or be tired.
    pub weight: f32,
    /// A plan that is worth less than this is not worth its turn.
    pub least: f32,
}

/// What is kept from one decision to the next. It saves work, and changes no choice.
#[derive(Default)]
pub struct Notes {
    pub chart: Chart,
    intention: Option<Intention>,
}

/// The plan for which a unit has just been picked.
#[derive(Clone, Copy)]
struct Intention {
    plan: Plan,
    allowance: Allowance,
    /// The last is the address of the style.
    terms: (u32, chart::Revision, Mood, usize),
}

impl Notes {
    pub fn choose(&mut self, battle: &BattleState, decision: Decision, brief: Brief, mood: Mood) -> Choice {
        self.choose_and_plan(battle, decision, brief, mood).0
    }

    /// With the plan behind the choice, if it is for one unit.
    pub fn choose_and_plan(
        &mut self,
        battle: &BattleState,
        decision: Decision,
        brief: Brief,
        mood: Mood,
    ) -> (Choice, Option<Plan>) {
        let appraisal = Appraisal::new(battle.position(), &mut self.chart, decision.side, brief, mood);
        if picks_a_formation(battle, decision) {
            return (pick_formation(battle, decision, &appraisal), None);
        }
        let terms = |commands| (commands, appraisal.chart.revision(), mood, std::ptr::from_ref(brief.style).addr());
        let stands = |it: &Intention| {
            it.terms == terms(battle.commands_given()) && battle.sole_actor() == Some((it.plan.unit, it.allowance))
        };
        let intended = self.intention.take().filter(stands).map(|it| (it.plan, it.allowance));
        let best = intended.or_else(|| best_plan(battle, decision, &appraisal));
        let choice = settle(battle, &appraisal, best.map(|(plan, _)| plan));
        if let (Command::Activate(_), Some((plan, allowance))) = (choice.command, best) {
            self.intention = Some(Intention { plan, allowance, terms: terms(battle.commands_given() + 1) });
        }
        (choice, best.map(|(plan, _)| plan).filter(|_| choice.aim.is_some()))
    }
}

pub fn picks_a_formation(battle: &BattleState, decision: Decision) -> bool {
    decision.question == Question::WhoActs && battle.tariff() == Some(Tariff::MoveOnly)
}

/// Gives the units that are the player's to order, a lot at a time, for as long as `take` says to go on.
pub fn each_lot(
    battle: &BattleState,
    decision: Decision,
    appraisal: &Appraisal,
    mut take: impl FnMut(&[Actor]) -> bool,
) {
    let style = appraisal.style;
    let mut actors: SmallVec<[Actor; SPAN_OF_ATTENTION]> = SmallVec::new();
    let is_alone = battle.sole_actor().is_some();
    battle.each_actor(|unit, allowance, is_acting| {
        let is_picked_again = appraisal.chart.sighting(unit).is_tired & !is_acting;
        let obeys = if is_acting { 1.0 } else { battle.chance_to_obey(unit) };
        // Taking a unit along uses up its own card, so it must have something good to do.
        let is_taken_along = decision.question == Question::WhatOrders && !is_acting;
        let weight = obeys * if is_picked_again { style.second_wind } else { 1.0 };
        let is_noticed = style.oversight == 0.0 || is_alone || appraisal.whim(unit, OVERSIGHT) >= style.oversight;
        if appraisal.brief.covers(unit) && is_noticed {
            actors.push(Actor {
                unit,
                allowance,
                weight,
                least: if is_taken_along { WORTH_A_CARD } else { style.worth_doing },
            });
        }
    });
    if actors.len() > SPAN_OF_ATTENTION {
        actors.sort_by_cached_key(|actor| appraisal.whim(actor.unit, TURN_IN_THE_QUEUE).to_bits());
    }
    actors.chunks(SPAN_OF_ATTENTION).all(&mut take);
}

fn best_plan(battle: &BattleState, decision: Decision, appraisal: &Appraisal) -> Option<(Plan, Allowance)> {
    let mut best = None;
    each_lot(battle, decision, appraisal, |lot| {
        best = appraisal.best_of(lot);
        best.is_none()
    });
    best
}

/// A special card may be worth playing first.
fn settle(battle: &BattleState, appraisal: &Appraisal, best: Option<Plan>) -> Choice {
    if let Some(play) = appraisal.best_special(best.map(|plan| (plan.unit, plan.order))) {
        return play.into();
    }
    best.map_or(Command::End.into(), |best| best.choice(battle, appraisal))
}

/// The formation with most to gain, unless that is too little to risk the card that follows.
fn pick_formation(battle: &BattleState, decision: Decision, appraisal: &Appraisal) -> Choice {
    let best = weigh_formations(battle, decision, appraisal).into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    let best = best.filter(|&(gain, _)| gain > appraisal.style.worth_doing);
    best.map_or(Command::End.into(), |(_, plan)| plan.choice(battle, appraisal))
}

/// What moving each formation would gain, with the plan of one of its units.
pub fn weigh_formations(battle: &BattleState, decision: Decision, appraisal: &Appraisal) -> SmallVec<[(f32, Plan); 8]> {
    let position = battle.position();
    let formation_of = |plan: &Plan| position.spec(plan.unit).formation;
    let mut formations: SmallVec<[(f32, Plan); 8]> = SmallVec::new();
    each_lot(battle, decision, appraisal, |lot| {
        for (plan, _) in lot.iter().filter_map(|&actor| appraisal.best_of(&[actor])) {
            match formations.iter_mut().find(|(_, other)| formation_of(other) == formation_of(&plan)) {
                Some((gain, _)) => *gain += plan.worth,
                None => formations.push((plan.worth, plan)),
            }
        }
        formations.is_empty()
    });
    for (gain, plan) in &mut formations {
        // Once he goes on from a formation he cannot come back, so the one in hand counts for more.
        *gain *= if position.active.contains(&plan.unit) { 1.2 } else { 1.0 };
        *gain -= battle.hazard(plan.unit) * STOLEN_INITIATIVE;
    }
    formations
}
