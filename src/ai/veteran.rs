//! `veteran`: tries its likeliest plans against imagined deals of the unseen cards, and keeps the best.
//!
//! Each plan meets the same deals, and attacks count at their expected worth, so a few deals tell
//! two plans apart. After each round of deals the worse half is dropped.

use super::{
    Brief, Choice,
    regular::{self, Appraisal, Gain, Plan},
    style::Style,
};
use crate::rules::{
    battle::Battle,
    command::{Command, Decision, Question},
    dealer::Generator,
    ids::UnitId,
    side::Side,
    view::BattleView,
};

const CANDIDATES: usize = 8;
/// So that one unit's many moves do not crowd out the other units.
const CANDIDATES_A_UNIT: usize = 3;
/// A plan that looks this much worse than the best is not tried.
const HOPELESS: f32 = 0.8;
/// An imagined future ends when this many enemy units have acted, or four times as many in all.
const HORIZON: u8 = 3;
/// What is left of a gain's worth for each unit that acts before it.
const DISCOUNT: f32 = 0.9;
/// The weights of a better place, of the score as it turns out, and of the first impression.
const GROUND: f32 = 0.3;
const SCORE: f32 = 0.2;
const INSTINCT: f32 = 0.5;
const VICTORY: f32 = 20.0;

/// How many imagined decisions it may spend on a real one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(pub u32);

impl Effort {
    pub const BATCH: Effort = Effort(300);
    pub const WINDOW: Effort = Effort(2400);
}

struct Candidate {
    plan: Plan,
    total: f32,
    deals: u16,
}

impl Candidate {
    fn merit(&self) -> f32 {
        self.total / f32::from(self.deals.max(1)) + INSTINCT * self.plan.worth
    }
}

pub fn choose(battle: &BattleView, decision: Decision, brief: Brief, luck: &mut Generator) -> Choice {
    let appraisal = Appraisal::new(battle.position(), decision.side, &Style::REGULAR, brief);
    let mut plans = regular::best_plans(battle, decision, &appraisal, HOPELESS, luck);
    let (instinct, _) = regular::settle(battle, decision, &appraisal, &plans);
    if instinct.aim.is_none() || regular::picks_a_formation(battle, decision) {
        return instinct;
    }
    plans.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    // Of units that all act, it matters little which goes first.
    let units = if decision.question == Question::WhoActs { CANDIDATES } else { 1 };
    let mut candidates = candidates(battle, &appraisal, plans.iter().take(units).map(|plan| plan.unit), luck);
    let rounds = candidates.len().next_power_of_two().ilog2();
    while candidates.len() > 1 {
        let mut work = 0;
        while work < brief.effort.0 / rounds {
            let seed = luck.bits().into();
            for candidate in &mut candidates {
                let mut future = Future::of(battle, decision.side, brief, seed);
                future.begin(candidate.plan, &appraisal);
                candidate.total += future.play_out();
                candidate.deals += 1;
                work += future.work;
            }
        }
        candidates.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates.first().map_or(instinct, |best| best.plan.choice(battle, &appraisal))
}

fn candidates(
    battle: &BattleView,
    appraisal: &Appraisal,
    units: impl Iterator<Item = UnitId>,
    luck: &mut Generator,
) -> Vec<Candidate> {
    let by_worth = |a: &Plan, b: &Plan| b.worth.total_cmp(&a.worth);
    let mut plans: Vec<Plan> = Vec::new();
    let units: Vec<UnitId> = units.collect();
    for &unit in &units {
        let mut own = Vec::new();
        regular::each_plan(battle, appraisal, unit, luck, 0.0, |plan| {
            own.push(plan);
            0.0
        });
        own.sort_by(by_worth);
        plans.extend(own.into_iter().take(if units.len() > 1 { CANDIDATES_A_UNIT } else { CANDIDATES }));
    }
    plans.sort_by(by_worth);
    let least = plans.first().map_or(0.0, |best| (best.worth - HOPELESS).max(0.0));
    let hopeful = plans.into_iter().filter(|plan| plan.worth > least).take(CANDIDATES);
    hopeful.map(|plan| Candidate { plan, total: 0.0, deals: 0 }).collect()
}

/// One way in which the next few cards might go.
struct Future<'a> {
    battle: Battle,
    side: Side,
    brief: Brief<'a>,
    luck: Generator,
    value: f32,
    weight: f32,
    work: u32,
}

impl<'a> Future<'a> {
    fn of(battle: &BattleView, side: Side, brief: Brief<'a>, seed: u64) -> Self {
        let battle = battle.imagine(seed);
        let luck = Generator::new(seed, 9);
        Self { battle, side, brief: Brief { only: None, ..brief }, luck, value: 0.0, weight: 1.0, work: 1 }
    }

    fn lead(&self) -> f32 {
        let position = self.battle.position();
        let won = position.outcome.and_then(|outcome| outcome.winner);
        position.score(self.side) as f32 - position.score(self.side.enemy()) as f32
            + regular::mission_standing(position, self.side)
            + won.map_or(0.0, |winner| if winner == self.side { VICTORY } else { -VICTORY })
    }

    fn credit(&mut self, side: Side, gain: Gain) {
        self.value += self.weight * (gain.blows + GROUND * gain.ground) * if side == self.side { 1.0 } else { -1.0 };
    }

    /// A morale test or a low roll may keep the plan from being carried out.
    fn begin(&mut self, plan: Plan, appraisal: &Appraisal) {
        self.value = -SCORE * self.lead();
        let order = plan.choice(&self.battle, appraisal).aim.and_then(|(_, order)| order);
        let mut steps = self.battle.way_to(plan.unit).chain(order.map(|order| Command::Order(plan.unit, order)));
        if steps.all(|command| self.battle.run_to_decision().is_some() && self.battle.command(command).is_ok()) {
            self.credit(self.side, plan.gain);
        }
    }

    fn play_out(&mut self) -> f32 {
        let mut turns = 0;
        let mut enemy_turns = 0;
        let mut actor = self.battle.position().active.first().copied();
        while let Some(decision) = self.battle.run_to_decision() {
            let is_enemy = decision.side != self.side;
            let is_last = (is_enemy && enemy_turns >= HORIZON) || turns >= 4 * HORIZON;
            if decision.question == Question::WhoActs && (is_last || enemy_turns >= HORIZON) {
                break;
            }
            let (choice, gain) = regular::choose(&self.battle, decision, &Style::REGULAR, self.brief, &mut self.luck);
            self.work += 1;
            let unit = choice.aim.map(|(unit, _)| unit);
            if decision.question == Question::WhoActs || (unit.is_some() && unit != actor) {
                if is_last {
                    break;
                }
                actor = unit;
                turns += 1;
                enemy_turns += u8::from(is_enemy);
                self.weight *= DISCOUNT;
            }
            self.credit(decision.side, gain);
            if self.battle.command(choice.command).is_err() {
                break;
            }
        }
        self.value + SCORE * self.lead()
    }
}
