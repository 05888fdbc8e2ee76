//! `veteran`: tries its likeliest plans on an imagined table, and judges what each leads to. The best are then played
//! on against imagined deals of the unseen cards, and after each round of deals the worse half is dropped.

mod candidates;
mod effort;
mod future;
mod shortlist;
mod weights;

pub use effort::Effort;
pub use future::Future;
pub use shortlist::{Entry, Shortlist};

use super::{Brief, Choice, regular::Notes};
use crate::rules::{command::Decision, view::BattleView};

/// A plan that promises this much less than the best is no finalist. It would win only by luck.
const CLOSE: f32 = 0.5;
/// A few deals say little, so what a plan promised counts for as many as this.
const DOUBT: f32 = 4.0;

struct Trial {
    entry: Entry,
    /// What its futures came to, in all.
    gains: f32,
    deals: f32,
}

impl Trial {
    fn merit(&self) -> f32 {
        self.entry
            .allowing_for_failure((DOUBT * weights::promise(self.entry.looks) + self.gains) / (DOUBT + self.deals))
    }
}

pub fn choose(notes: &mut Notes, battle: &BattleView, decision: Decision, brief: Brief) -> Choice {
    let scope = brief.effort.scope(battle.position());
    let Shortlist { instinct, entries } = Shortlist::new(notes, battle, decision, brief, scope.breadth);
    let work_left = scope.work.saturating_sub(entries.len());
    let mut trials: Vec<Trial> = entries.into_iter().map(|entry| Trial { entry, gains: 0.0, deals: 0.0 }).collect();
    let rank = |trials: &mut [Trial]| trials.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    rank(&mut trials);
    let least = trials.first().map_or(0.0, |best| best.merit() - CLOSE);
    trials.retain(|trial| trial.merit() > least);
    trials.truncate(scope.finalists);
    let rounds = trials.len().next_power_of_two().ilog2() as usize;
    let luck = &mut battle.generator();
    let mut work = 0;
    for round in 1..=rounds {
        while work < work_left * round / rounds {
            work += deal(&mut trials, notes, battle, brief, scope.horizon, luck.bits().into());
        }
        rank(&mut trials);
        trials.truncate(trials.len().div_ceil(2));
    }
    trials.first().map_or(instinct, |best| best.entry.candidate.choice)
}

/// Plays every plan on against one deal, unless that keeps any from being carried out. It gives the work done.
fn deal(trials: &mut [Trial], notes: &mut Notes, battle: &BattleView, brief: Brief, horizon: u32, seed: u64) -> usize {
    let begun = trials.iter().map_while(|trial| Future::after(&trial.entry.candidate, battle, seed, notes, brief));
    let mut futures: Vec<Future> = begun.collect();
    if futures.len() == trials.len() {
        let mut surprise = 0.0;
        for (trial, future) in trials.iter_mut().zip(&mut futures) {
            let result = weights::result(trial.entry.looks, future.play_on(notes, brief, horizon));
            surprise += result - weights::promise(trial.entry.looks);
            trial.gains += result;
            trial.deals += 1.0;
        }
        // What all have in common is the luck of the deal.
        trials.iter_mut().for_each(|trial| trial.gains -= surprise / futures.len() as f32);
    }
    1 + futures.iter().map(|future| future.work).sum::<usize>()
}
