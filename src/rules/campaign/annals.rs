//! The battles of a campaign that are over, kept so that they can be watched again.

use std::sync::Arc;

use crate::rules::record::Record;

/// Enough for any ordinary campaign, while the save of the longest stays quick to write and within its limit.
const MOST_BATTLES: usize = 60;
const MOST_EVENTS: usize = 50_000;

#[derive(Clone, Debug, PartialEq)]
pub struct PastBattle {
    /// The place of its result among the campaign's events.
    pub at: usize,
    pub record: Arc<Record>,
}

/// Oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annals(pub(in crate::rules) Vec<PastBattle>);

impl Annals {
    /// The oldest make room for it.
    pub fn add(&mut self, battle: PastBattle) {
        self.0.push(battle);
        let events = |battles: &[PastBattle]| battles.iter().map(|it| it.record.events().len()).sum::<usize>();
        while self.0.len() > MOST_BATTLES || events(&self.0) > MOST_EVENTS {
            self.0.remove(0);
        }
    }

    pub fn before(&self, event: usize) -> Self {
        Self(self.0.iter().filter(|battle| battle.at < event).cloned().collect())
    }

    pub fn battles(&self) -> &[PastBattle] {
        &self.0
    }
}
