//! Saved games. A save holds its own scenario, rules and history, so it needs no other file.

mod envelope;
mod format_1;
mod stored;

use std::{path::Path, sync::Arc};

pub use envelope::is_intact;
use stored::StoredGame;

use super::{Problems, Source, limits::SAVE_BYTES, write_whole};
use crate::{
    ai::Seats,
    rules::{
        campaign::Campaign,
        record::{Record, Serial},
        setup::Setup,
        stored::Stored,
    },
};

#[cfg(test)]
pub use {
    envelope::{FORMAT, seal},
    format_1::FORMAT_1,
};

pub const ENDING: &str = "drumhead";

#[derive(Clone, Debug)]
pub struct Save {
    pub players: Seats,
    pub record: Record,
}

/// A campaign holds any battle that it is in the middle of.
#[derive(Clone, Debug)]
pub struct CampaignSave {
    pub players: Seats,
    pub campaign: Campaign,
    /// Who plays that battle, while it is on the table.
    pub battle_players: Option<Seats>,
}

impl Save {
    pub fn new(players: Seats, setup: Arc<Setup>, seed: u64) -> Self {
        Self { players, record: Record::new(setup, seed) }
    }
}

impl CampaignSave {
    pub fn new(players: Seats, campaign: Campaign) -> Self {
        Self { players, campaign, battle_players: None }
    }
}

/// A game of either kind.
#[derive(Clone, Debug)]
pub enum Saved {
    Battle(Box<Save>),
    Campaign(Box<CampaignSave>),
}

impl From<Save> for Saved {
    fn from(save: Save) -> Self {
        Saved::Battle(Box::new(save))
    }
}

#[cfg(test)]
impl Save {
    pub fn read(source: &Source) -> Result<Self, Problems> {
        Saved::read(source).map(|saved| if let Saved::Battle(save) = saved { *save } else { panic!("not a battle") })
    }

    pub fn to_text(&self) -> serde_json::Result<String> {
        Saved::from(self.clone()).to_text()
    }

    pub fn write(&self, path: &Path) -> Result<(), Problems> {
        Saved::from(self.clone()).write(path)
    }
}

impl Saved {
    pub fn read(source: &Source) -> Result<Self, Problems> {
        envelope::open(source)?
            .restore()
            .map_err(|cause| Problems::one(&source.origin, format!("the save is damaged: {cause}")))
    }

    pub fn players(&self) -> &Seats {
        match self {
            Saved::Battle(save) => &save.players,
            Saved::Campaign(save) => &save.players,
        }
    }

    /// Whether it is a campaign, and in no battle that has begun.
    pub fn is_on_map(&self) -> bool {
        let Saved::Campaign(save) = self else { return false };
        save.campaign.battle_to_fight().is_none_or(|fight| fight.record.battle().commands_given() == 0)
    }

    /// Whether anybody has given an order.
    pub fn is_begun(&self) -> bool {
        match self {
            Saved::Battle(save) => save.record.battle().commands_given() > 0,
            Saved::Campaign(save) => save.campaign.commands_given() > 0,
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Saved::Battle(save) => save.record.battle().outcome().is_some(),
            Saved::Campaign(save) => save.campaign.situation().outcome.is_some(),
        }
    }

    pub fn serial_mut(&mut self) -> &mut Option<Serial> {
        match self {
            Saved::Battle(save) => &mut save.record.serial,
            Saved::Campaign(save) => &mut save.campaign.serial,
        }
    }

    pub fn to_text(&self) -> serde_json::Result<String> {
        envelope::seal(envelope::FORMAT, &StoredGame::of(self))
    }

    pub fn write(&self, path: &Path) -> Result<(), Problems> {
        let text = self.to_text().map_err(|error| Problems::unwritable(path, &error.into()))?;
        // It would not open, and must not take the place of one that does.
        if text.len() as u64 > SAVE_BYTES {
            let cause =
                format!("cannot be written: the game is larger than {} MiB, the limit for a save", SAVE_BYTES >> 20);
            return Err(Problems::one(path.display(), cause));
        }
        write_whole(path, &text)
    }
}
