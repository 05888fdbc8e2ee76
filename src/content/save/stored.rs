//! A game with its players, in today's format.

use std::collections::BTreeMap;

use super::{CampaignSave, Save, Saved};
use crate::{
    ai::{Player, Seats, Temperament},
    rules::{
        ids::UnitId,
        side::PerSide,
        stored::{Stored, StoredCampaign, StoredRecord, mirror},
    },
};

mirror! {
    pub enum StoredGame for Saved {
        Battle(save: Box<StoredSave>),
        Campaign(save: Box<StoredCampaignSave>),
    }

    pub struct StoredSave for Save { players: StoredSeats, record: StoredRecord, }

    pub struct StoredCampaignSave for CampaignSave {
        players: StoredSeats,
        campaign: StoredCampaign,
        battle_players: Option<StoredSeats>,
    }

    struct StoredSeats for Seats {
        sides: PerSide<StoredPlayer>,
        leaders: BTreeMap<UnitId, StoredPlayer>,
        temperaments: BTreeMap<UnitId, StoredTemperament>,
        #[serde(default)]
        is_honest: bool,
    }

    enum StoredPlayer for Player { Human, Random, Recruit, Regular, Veteran, }

    enum StoredTemperament for Temperament { Cautious, Steady, Rash, }
}
