//! The candidates for one decision, each tried on an imagined table.

use super::{
    candidates::{self, Candidate},
    future::Future,
    weights::{self, Looks},
};
use crate::{
    ai::{Brief, Choice, Notes, judgement::Reading},
    rules::{battle::BattleState, command::Decision, view::BattleView},
};

/// Deals in which to find one that lets a plan be carried out.
const TRIES: u64 = 6;

/// What is lost with a card that comes to nothing.
const CARD: f32 = 1.2;

pub struct Shortlist {
    /// What `regular` would do.
    pub instinct: Choice,
    /// There are none unless there is a choice to make.
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub candidate: Candidate,
    /// If it is carried out.
    pub looks: Looks,
}

impl Entry {
    /// In figures. Only the difference between two means anything.
    pub fn promise(&self) -> f32 {
        self.allowing_for_failure(weights::promise(self.looks))
    }

    pub(super) fn allowing_for_failure(&self, gain: f32) -> f32 {
        self.candidate.chance * gain - (1.0 - self.candidate.chance) * CARD
    }
}

impl Shortlist {
    pub fn new(notes: &mut Notes, battle: &BattleView, decision: Decision, brief: Brief, breadth: usize) -> Self {
        let instinct = notes.choose(battle, decision, brief, battle.into());
        let candidates = candidates::for_decision(notes, battle, decision, brief, instinct, breadth);
        if candidates.len() < 2 {
            return Self { instinct, entries: Vec::new() };
        }
        // Every candidate has the same guess at what is hidden.
        let seed = u64::from(battle.generator().bits());
        let judgement = brief.judgement();
        let mut reading = Reading::default();
        let mut leads_in = |battle: &BattleState, notes: &mut Notes| {
            reading.take(battle, &mut notes.chart);
            judgement.parts_of_the_lead(decision.side, &reading)
        };
        // It is the same for all, unless some may not be carried out.
        let mut before = candidates.iter().any(|it| it.chance < 1.0).then(|| leads_in(&battle.imagine(seed), notes));
        let entries = candidates.into_iter().filter_map(|candidate| {
            let tries = if candidate.chance < 1.0 { TRIES } else { 1 };
            let future = (seed..seed + tries).find_map(|seed| Future::after(&candidate, battle, seed, notes, brief))?;
            let after = leads_in(&future.battle, notes);
            let before = before.get_or_insert(after);
            let Candidate { blow, ground, .. } = candidate;
            Some(Entry { candidate, looks: [after[0] - before[0], after[1] - before[1], blow, ground] })
        });
        Self { instinct, entries: entries.collect() }
    }
}
