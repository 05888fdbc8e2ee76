//! Going back to an earlier point of a campaign, by running its rules again.

use super::{Campaign, CampaignCommand};
use crate::rules::{side::Side, strength::Sp};

/// All that the map needs to know of a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub winner: Option<Side>,
    /// For each unit on the table.
    pub left: Vec<Sp>,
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
        let mut again = Self::new(self.situation.theatre.clone(), self.rules.clone(), self.seed);
        let mut inputs = self.inputs.iter().peekable();
        while again.events.len() < events {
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
}
