//! The answers to a decision that are worth trying.

use crate::{
    ai::{
        Brief, Choice,
        regular::{self, Actor, Appraisal, Notes, Plan},
    },
    rules::{
        command::{Command, Decision, Order, Question},
        position::Tariff,
        view::BattleView,
    },
};

/// A plan that `regular` thinks worse than this is not tried.
const HOPELESS: f32 = -0.4;
/// In picking who acts, no unit has more than this part of the candidates.
const SPREAD: usize = 3;

/// The part of what aiming would add that a quick shot makes up for, by leaving the unit free to do more.
const ACTION_KEPT: f32 = 0.7;
/// In a larger activation, units for which `regular` has no plan are left as they are.
const MOST_TO_ROUSE: usize = 32;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub choice: Choice,
    /// The unit's whole formation moves with it.
    pub moves_a_formation: bool,
    /// What `regular` makes of its attack and of its ground, if it is carried out.
    pub blow: f32,
    pub ground: f32,
    /// That a morale test or a card will let it be carried out.
    pub chance: f32,
}

impl Candidate {
    fn of(plan: Plan, battle: &BattleView, appraisal: &Appraisal) -> Self {
        let chance = battle.chance_to_obey(plan.unit);
        let [worth, ground] = [plan.worth, plan.ground].map(|it| it / chance.max(f32::EPSILON));
        Self { blow: worth - ground, ground, chance, ..Self::plain(plan.choice(battle, appraisal)) }
    }

    fn plain(choice: impl Into<Choice>) -> Self {
        Self { choice: choice.into(), moves_a_formation: false, blow: 0.0, ground: 0.0, chance: 1.0 }
    }
}

/// At most `breadth`, and a few that `regular` would never think of. With none, its choice stands.
pub fn for_decision(
    notes: &mut Notes,
    battle: &BattleView,
    decision: Decision,
    brief: Brief,
    instinct: Choice,
    breadth: usize,
) -> Vec<Candidate> {
    if matches!(instinct.command, Command::Play { .. }) || battle.tariff() == Some(Tariff::Defence) {
        return Vec::new();
    }
    let appraisal = &Appraisal::new(battle.position(), &mut notes.chart, decision.side, brief, battle.into());
    if regular::picks_a_formation(battle, decision) {
        return formations(battle, decision, appraisal, breadth);
    }
    let first = instinct.aim.map(|(unit, _)| unit);
    let mut actors = Vec::new();
    regular::each_lot(battle, decision, appraisal, |lot| {
        actors = lot.to_vec();
        first.is_some_and(|first| actors.iter().all(|actor| actor.unit != first))
    });
    if decision.question == Question::WhoActs {
        let each = breadth.div_ceil(SPREAD);
        let mut plans: Vec<Plan> = actors.iter().flat_map(|&actor| best_plans(appraisal, actor, each, 0.0)).collect();
        plans.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        return plans.into_iter().take(breadth).map(|plan| Candidate::of(plan, battle, appraisal)).collect();
    }
    let rouses = battle.position().active.len() <= MOST_TO_ROUSE;
    let is_next = |actor: &&Actor| first.map_or(rouses && battle.is_acting(actor.unit), |first| first == actor.unit);
    actors.iter().find(is_next).map_or_else(Vec::new, |&actor| orders_for(battle, appraisal, actor, breadth))
}

fn formations(battle: &BattleView, decision: Decision, appraisal: &Appraisal, breadth: usize) -> Vec<Candidate> {
    let mut formations = regular::weigh_formations(battle, decision, appraisal);
    formations.sort_by(|a, b| b.0.total_cmp(&a.0));
    let candidates = formations.into_iter().take(breadth).map(|(gain, plan)| Candidate {
        choice: plan.choice(battle, appraisal),
        moves_a_formation: true,
        blow: 0.0,
        ground: gain,
        chance: 1.0 - battle.hazard(plan.unit),
    });
    candidates.chain([Candidate::plain(Command::End)]).collect()
}

fn orders_for(battle: &BattleView, appraisal: &Appraisal, actor: Actor, breadth: usize) -> Vec<Candidate> {
    let mut plans = best_plans(appraisal, actor, breadth, HOPELESS);
    let hasty = |plan: &Plan| match plan.order? {
        Order::Fire { target, aimed: true } => {
            let order = Order::Fire { target, aimed: false };
            let is_legal = appraisal.position.check_order(actor.unit, actor.allowance, order).is_ok();
            let worth = appraisal.shooting(actor.unit, appraisal.position.unit(actor.unit).cell, target, 0);
            let ground = ACTION_KEPT * (plan.worth - worth);
            is_legal.then_some(Plan { worth: worth + ground, ground, order: Some(order), ..*plan })
        }
        _ => None,
    };
    plans.extend(plans.iter().find_map(hasty));
    let nothing = if battle.sole_actor().is_some() { Command::End } else { Command::Stand(actor.unit) };
    plans.into_iter().map(|plan| Candidate::of(plan, battle, appraisal)).chain([Candidate::plain(nothing)]).collect()
}

fn best_plans(appraisal: &Appraisal, actor: Actor, most: usize, least: f32) -> Vec<Plan> {
    let mut plans: Vec<Plan> = Vec::new();
    appraisal.each_plan(actor.unit, actor.allowance, least, |plan| {
        if plan.worth > least {
            plans.insert(plans.partition_point(|other| other.worth >= plan.worth), plan);
            plans.truncate(most);
        }
        plans.get(most - 1).map_or(least, |last| last.worth)
    });
    plans.iter_mut().for_each(|plan| {
        *plan = Plan { worth: plan.worth * actor.weight, ground: plan.ground * actor.weight, ..*plan }
    });
    plans
}
