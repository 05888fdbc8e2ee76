//! A campaign with its history and its battles.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Stored, StoredRecord, Unrestorable,
    battle::StoredSerial,
    chance::StoredChance,
    mirror,
    setup::{StoredAbility, StoredBoard, StoredLandscape, StoredOptions, StoredQuality, StoredRules, StoredUnitType},
};
use crate::rules::{
    board::Cell,
    campaign::{
        Annals, Campaign, CampaignCommand, CampaignEvent, CampaignStage, Date, DivisionId, DivisionSpec, Engagement,
        Grant, Nation, PastBattle, Regiment, Situation, Theatre, Town, Whereabouts,
        initiative::Phases,
        rewinding::{CampaignInput, Verdict},
    },
    cards::{Card, PackId},
    side::{PerSide, Side},
    strength::Sp,
};

mirror! {
    pub struct StoredTheatre for Theatre {
        id: String,
        title: String,
        subtitle: String,
        briefing: String,
        landscape: StoredLandscape,
        map: StoredBoard,
        towns: Vec<StoredTown>,
        nations: PerSide<StoredNation>,
        divisions: Vec<StoredDivisionSpec>,
        start: StoredDate,
        turns: u16,
        options: StoredOptions,
        stacked: Vec<Card>,
    }

    struct StoredTown for Town { name: String, cell: Cell, holder: Option<Side>, }

    struct StoredNation for Nation { name: String, uniform: String, capital: Cell, }

    struct StoredDivisionSpec for DivisionSpec {
        name: String,
        badge: String,
        side: Side,
        cell: Cell,
        ability: StoredAbility,
        units: Vec<StoredRegiment>,
    }

    struct StoredRegiment for Regiment { name: String, kind: StoredUnitType, quality: StoredQuality, }

    struct StoredDate for Date { day: u8, month: u8, year: i16, }

    enum StoredCampaignStage for CampaignStage { Draw, March, Battle, Recover, }

    struct StoredGrant for Grant { side: Side, squares: Option<u8>, done: Vec<DivisionId>, #[serde(default)] paid_for: Vec<(DivisionId, u8)>, }

    struct StoredEngagement for Engagement {
        attacker: DivisionId,
        defender: DivisionId,
        record: StoredRecord,
        origins: Vec<(DivisionId, usize)>,
    }

    struct StoredPhases for Phases {
        owner: Side,
        mover: Side,
        is_second: bool,
        has_moved: bool,
        moved: PerSide<Vec<DivisionId>>,
        stopped: Vec<DivisionId>,
        #[serde(default)]
        has_free_move: bool,
        #[serde(default)]
        reshuffled: Vec<PackId>,
        #[serde(default)]
        led: PerSide<bool>,
    }

    enum StoredCampaignInput for CampaignInput {
        Command(command: StoredCampaignCommand),
        Fought(verdict: StoredVerdict),
        Luck { at: usize, seed: u64 },
    }

    pub enum StoredCampaignCommand for CampaignCommand {
        March { formation: DivisionId, to: Cell },
        Feint { formation: DivisionId, to: Cell },
        Attack { formation: DivisionId, enemy: DivisionId },
        Disband(formation: DivisionId),
        End,
    }

    struct StoredVerdict for Verdict { winner: Option<Side>, left: Vec<Sp>, table: Option<String>, }
}

#[derive(Serialize, Deserialize)]
struct StoredPastBattle {
    at: usize,
    record: StoredRecord,
}

impl Stored for StoredPastBattle {
    type Live = PastBattle;

    fn of(PastBattle { at, record }: &PastBattle) -> Self {
        Self { at: *at, record: StoredRecord::of(record) }
    }

    fn restore(self) -> Result<PastBattle, Unrestorable> {
        Ok(PastBattle { at: self.at, record: Arc::new(self.record.restore()?) })
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredCampaign {
    seed: u64,
    serial: Option<StoredSerial>,
    theatre: StoredTheatre,
    rules: StoredRules,
    events: Vec<CampaignEvent>,
    inputs: Vec<StoredCampaignInput>,
    last_march: Option<usize>,
    annals: Vec<StoredPastBattle>,
    commands: u32,
    chance: StoredChance,
    stage: StoredCampaignStage,
    grant: Option<StoredGrant>,
    contact: Option<(DivisionId, Vec<DivisionId>)>,
    engagement: Option<StoredEngagement>,
    joker_seen: Option<Side>,
    phases: Option<StoredPhases>,
    sieges: PerSide<bool>,
}

impl Stored for StoredCampaign {
    type Live = Campaign;

    fn of(campaign: &Campaign) -> Self {
        Self {
            seed: campaign.seed,
            serial: Stored::of(&campaign.serial),
            theatre: StoredTheatre::of(&campaign.situation.theatre),
            rules: Stored::of(&campaign.rules),
            events: campaign.events.clone(),
            inputs: Stored::of(&campaign.inputs),
            last_march: campaign.last_march,
            annals: Stored::of(&campaign.annals.0),
            commands: campaign.commands,
            chance: Stored::of(&campaign.chance),
            stage: Stored::of(&campaign.stage),
            grant: Stored::of(&campaign.grant),
            contact: campaign.contact.clone(),
            engagement: Stored::of(&campaign.engagement),
            joker_seen: campaign.joker_seen,
            phases: Stored::of(&campaign.phases),
            sieges: campaign.sieges,
        }
    }

    fn restore(self) -> Result<Campaign, Unrestorable> {
        let mut situation = Situation::opening(Arc::new(self.theatre.restore()?));
        let mut whereabouts = Whereabouts::default();
        for event in &self.events {
            situation.apply(event);
            whereabouts.apply(event, &situation.theatre);
        }
        Ok(Campaign {
            seed: self.seed,
            serial: self.serial.restore()?,
            situation,
            whereabouts,
            rules: self.rules.restore()?,
            events: self.events,
            inputs: self.inputs.restore()?,
            last_march: self.last_march,
            annals: Annals(self.annals.restore()?),
            commands: self.commands,
            chance: self.chance.restore()?,
            stage: self.stage.restore()?,
            grant: self.grant.restore()?,
            contact: self.contact,
            engagement: self.engagement.restore()?,
            joker_seen: self.joker_seen,
            phases: self.phases.restore()?,
            sieges: self.sieges,
        })
    }
}
