//! `veteran`: tries its likeliest plans on an imagined table, and judges what each leads to. The best are then played
//! on against imagined deals of the unseen cards, and after each round of deals the worse half is dropped.

mod candidates;
mod future;
mod shortlist;

use candidates::Candidate;
use future::Future;
pub use shortlist::Shortlist;

use super::{Brief, Choice, regular::Notes};
use crate::rules::{command::Decision, position::Position, view::BattleView};

/// The plans of `regular` that are tried, and how many of them are played on.
const BREADTH: usize = 8;
const FINALISTS: usize = 4;
/// A plan that promises this much less than the best is no finalist. It would win only by luck.
const CLOSE: f32 = 0.4;
/// A few deals say little, so they are thinned with this many that say nothing.
const DOUBT: f32 = 3.0;
/// What a better place counts for, beside the futures that it leads to.
const OWN_GROUND: f32 = 0.4;
/// More units than this in one activation share the work of so many. So do more pieces in one battle, since each makes
/// every step dearer.
const FULL_ARMY: usize = 16;
const FULL_TABLE: usize = 64;

/// How many decisions it may imagine for a real one. It is no measure of time, so a seeded game repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(pub u32);

impl Effort {
    pub const USUAL: Effort = Effort(600);
    /// Where one unit acts at a time, a person has time for more.
    pub const AGAINST_A_PERSON: Effort = Effort(2400);

    fn in_battle(self, position: &Position) -> usize {
        let for_one = self.0 as usize * FULL_ARMY / position.active.len().max(FULL_ARMY);
        (for_one * FULL_TABLE / position.units().len().max(FULL_TABLE)).max(1)
    }
}

struct Trial {
    candidate: Candidate,
    /// As it was judged at once.
    promise: f32,
    /// What its futures came to, in all.
    gains: f32,
    deals: f32,
}

impl Trial {
    fn merit(&self) -> f32 {
        self.promise + self.gains / (self.deals + DOUBT)
    }
}

pub fn choose(notes: &mut Notes, battle: &BattleView, decision: Decision, brief: Brief) -> Choice {
    let budget = brief.effort.in_battle(battle.position());
    let Shortlist { instinct, entries } = Shortlist::new(notes, battle, decision, brief, budget.min(BREADTH));
    let untried =
        entries.iter().map(|it| Trial { candidate: it.candidate, promise: it.promise, gains: 0.0, deals: 0.0 });
    let mut trials: Vec<Trial> = untried.collect();
    let rank = |trials: &mut [Trial]| trials.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    rank(&mut trials);
    let least = trials.first().map_or(0.0, |best| best.promise - CLOSE);
    trials.retain(|trial| trial.promise > least);
    trials.truncate(FINALISTS);
    let rounds = trials.len().next_power_of_two().ilog2() as usize;
    let luck = &mut battle.generator();
    let mut work = 0;
    for round in 1..=rounds {
        while work < budget.saturating_sub(BREADTH) * round / rounds {
            work += deal(&mut trials, notes, battle, decision, brief, luck.bits().into());
        }
        rank(&mut trials);
        trials.truncate(trials.len().div_ceil(2));
    }
    trials.first().map_or(instinct, |best| best.candidate.choice)
}

/// Plays every plan on against one deal, unless that keeps any from being carried out. It gives the work done.
fn deal(
    trials: &mut [Trial],
    notes: &mut Notes,
    battle: &BattleView,
    decision: Decision,
    brief: Brief,
    seed: u64,
) -> usize {
    let mut work = 0;
    let mut results = [0.0; FINALISTS];
    for (trial, result) in trials.iter().zip(&mut results) {
        work += 1;
        let Some(mut future) = Future::after(&trial.candidate, battle, seed, notes, brief) else { return work };
        *result = future.play_on(notes, Brief { only: None, ..brief }, decision.side);
        work += future.work;
    }
    for (trial, result) in trials.iter_mut().zip(results) {
        let Candidate { impression, ground, chance, .. } = trial.candidate;
        trial.gains += impression - (1.0 - OWN_GROUND) * ground + chance * (result - results[0]);
        trial.deals += 1.0;
    }
    work
}
