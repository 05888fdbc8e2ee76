//! A game with its players, in today's format.

use std::{collections::BTreeMap, sync::Arc};

use super::{CampaignSave, Save, Saved};
use crate::{
    ai::{Player, Seats, Temperament},
    content::Start,
    rules::{
        ids::UnitId,
        side::PerSide,
        stored::{
            Stored, StoredCampaign, StoredRecord, StoredRules, StoredSetup, StoredTheatre, mirror, sent_as_stored,
        },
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

    enum StoredStart for Start {
        Fresh(setup: Arc<StoredSetup>),
        Saved(save: Box<StoredSave>),
        FreshCampaign(theatre: Arc<StoredTheatre>, rules: Box<StoredRules>),
        SavedCampaign(save: Box<StoredCampaignSave>),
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

sent_as_stored! { Save: StoredSave, Seats: StoredSeats, Start: StoredStart }
