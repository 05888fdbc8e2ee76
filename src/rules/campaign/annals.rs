//! The battles of a campaign that are over, kept so that they can be watched again.

use std::sync::Arc;

use super::{Campaign, CampaignEvent, Date, DivisionId, Meeting, Situation};
use crate::rules::{record::Record, side::Side, strength::Sp};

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

/// A battle as the map remembers it.
#[derive(Clone, Debug)]
pub struct Fought {
    pub date: Date,
    pub meeting: Meeting,
    pub winner: Side,
    /// For each formation that was there.
    pub losses: Vec<(DivisionId, Sp)>,
    /// As in the event.
    pub table: Option<String>,
    /// Unless it was fought on a real table, or has made room for later ones.
    pub record: Option<Arc<Record>>,
}

impl Campaign {
    pub fn battles_fought(&self) -> Vec<Fought> {
        let mut then = Situation::opening(self.situation.theatre.clone());
        let mut battles: Vec<Fought> = Vec::new();
        for (at, event) in self.events.iter().enumerate() {
            then.apply(event);
            match (event, then.meeting) {
                (CampaignEvent::Battle { attacker, defender, winner, losses, table, .. }, Some(meeting)) => {
                    let lost = |id: &DivisionId| (*id, losses.get(&id.0.to_string()).copied().unwrap_or_default());
                    battles.push(Fought {
                        date: then.date(),
                        meeting,
                        winner: *winner,
                        losses: [attacker, defender].map(lost).into(),
                        table: table.clone(),
                        record: self.past_battles().iter().find(|it| it.at == at).map(|it| it.record.clone()),
                    });
                }
                (&CampaignEvent::Support { formation, losses, .. }, _) => {
                    battles.last_mut().into_iter().for_each(|battle| battle.losses.push((formation, losses)));
                }
                _ => {}
            }
        }
        battles
    }
}
