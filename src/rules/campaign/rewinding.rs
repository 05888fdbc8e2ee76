//! Going back to an earlier point of a campaign, by running its rules again.

use super::{Campaign, CampaignCommand, CampaignEvent, TableResult};
use crate::rules::{side::Side, strength::Sp};

/// All that the map needs to know of a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub winner: Option<Side>,
    /// For each unit on the table.
    pub left: Vec<Sp>,
    /// As in the event.
    pub table: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CampaignInput {
    Command(CampaignCommand),
    Fought(Verdict),
    /// `at` is the number of events before it.
    Luck {
        at: usize,
        seed: u64,
    },
}

impl Campaign {
    /// As `Record::rewound_to`. Battles are not fought again, and one that is on the table begins afresh.
    pub fn rewound_to(&self, events: usize) -> Option<Self> {
        self.run_again(|again| again.events.len() >= events)
    }

    /// As it stood when this input was about to be given.
    fn before_input(&self, index: usize) -> Option<Self> {
        self.run_again(|again| {
            again.inputs.len() == index && (again.decision().is_some() || again.engagement.is_some())
        })
    }

    fn run_again(&self, is_there: impl Fn(&Self) -> bool) -> Option<Self> {
        let mut again = Self::new(self.situation.theatre.clone(), self.rules.clone(), self.seed);
        let mut inputs = self.inputs.iter().peekable();
        while !is_there(&again) {
            let is_due = |input: &&CampaignInput| match input {
                CampaignInput::Luck { at, .. } => *at <= again.events.len(),
                CampaignInput::Command(_) => again.decision().is_some(),
                CampaignInput::Fought(_) => again.engagement.is_some(),
            };
            match inputs.next_if(is_due) {
                Some(&CampaignInput::Luck { seed, .. }) => again = again.with_other_luck(seed),
                Some(&CampaignInput::Command(command)) => again.command(command).ok()?,
                Some(CampaignInput::Fought(verdict)) => {
                    again.conclude(verdict.clone());
                    again.take_stock();
                }
                None => again.run_stage(again.stage()?).then_some(())?,
            }
        }
        again.annals = self.annals.before(again.events.len());
        self.events.starts_with(&again.events).then_some(again)
    }

    fn has_begun_a_battle(&self) -> bool {
        self.battle().is_some_and(|record| record.battle().commands_given() > 0)
    }

    /// The events, the latest first, since a player last learnt something that he could not have known.
    fn without_luck(&self) -> impl Iterator<Item = &CampaignEvent> {
        use CampaignEvent::*;
        let branched = self
            .inputs
            .iter()
            .rev()
            .find_map(|it| if let CampaignInput::Luck { at, .. } = it { Some(*at) } else { None });
        let events = &self.events[if self.has_begun_a_battle() { self.events.len() } else { branched.unwrap_or(0) }..];
        events.iter().rev().take_while(|event| {
            !matches!(
                event,
                Card { .. } | Cut(_) | Joker { .. } | Recruit { .. } | Reveal { .. } | Battle { table: None, .. }
            )
        })
    }

    /// The side whose march or attack `undone` would take back.
    pub fn side_that_may_undo(&self) -> Option<Side> {
        let last = self.inputs.iter().rfind(|input| **input != CampaignInput::Command(CampaignCommand::End));
        let piece = if let CampaignInput::Command(command) = last? { command.marcher()? } else { return None };
        let is_settled = |event: &&_| matches!(event, CampaignEvent::Initiative(_) | CampaignEvent::End(_));
        let undoable = self.without_luck().take_while(|event| !is_settled(event)).count();
        (self.last_march? + undoable >= self.events.len()).then(|| self.situation.division(piece).side)
    }

    pub fn undone(&self) -> Option<Self> {
        self.side_that_may_undo()?;
        let last = self.inputs.iter().rposition(|input| *input != CampaignInput::Command(CampaignCommand::End))?;
        self.before_input(last).map(|again| Self { serial: self.serial, ..again })
    }

    pub fn has_a_result_to_correct(&self) -> bool {
        self.without_luck().any(|event| matches!(event, CampaignEvent::Battle { .. }))
    }

    /// The campaign before the last result from a real table, and that result. Marches since then are undone too.
    pub fn before_its_result(&self) -> Option<(Self, TableResult)> {
        self.has_a_result_to_correct().then_some(())?;
        let (index, verdict) = self.inputs.iter().enumerate().rev().find_map(|(index, input)| match input {
            CampaignInput::Fought(verdict) => Some((index, verdict)),
            _ => None,
        })?;
        let before = Self { serial: self.serial, ..self.before_input(index)? };
        let units = &before.battle()?.battle().position().scenario().units;
        let losses = units.iter().zip(&verdict.left).map(|(unit, &left)| unit.kind.strength - left).collect();
        Some((before, TableResult { winner: verdict.winner, losses, place: verdict.table.clone()? }))
    }
}
