//! All that happens on the map. A battle's own events stay with the battle.

use serde::{Deserialize, Serialize};

use super::DivisionId;
use crate::rules::{
    board::Cell,
    cards::{Card, PackId},
    event::{Cut, Initiative},
    side::Side,
    strength::Sp,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum CampaignEvent {
    Start {
        seed: u64,
    },
    Turn {
        turn: u16,
        month: u8,
    },
    Pack {
        pack: PackId,
        cards: Vec<Card>,
    },
    Shuffle {
        pack: PackId,
        size: u16,
    },
    Card {
        pack: PackId,
        card: Card,
    },
    /// The card just turned is thrown away, because its side is halted.
    Discard {
        side: Side,
    },
    /// The colour of the Joker just turned, its die, and the turns for which it halts its side.
    Joker {
        side: Side,
        roll: u8,
        halt: u8,
    },
    Cut(Cut),
    Initiative(Initiative),
    March {
        side: Side,
        formation: DivisionId,
        from: Cell,
        to: Cell,
    },
    Retreat {
        side: Side,
        formation: DivisionId,
        from: Cell,
        to: Cell,
    },
    /// The town is a place in the campaign's list.
    Town {
        town: u16,
        side: Side,
    },
    Contact {
        attacker: DivisionId,
        defender: DivisionId,
    },
    Battle {
        attacker: DivisionId,
        defender: DivisionId,
        /// The side that holds the field.
        winner: Side,
        /// By formation. JSON's keys are text.
        losses: std::collections::BTreeMap<String, Sp>,
        /// What each unit has left, the attacker's and then the defender's.
        units: [Vec<Sp>; 2],
        /// It was fought on a real table, at this place if the player has named one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        table: Option<String>,
    },
    /// A formation marched to the guns of the battle just fought.
    Support {
        formation: DivisionId,
        losses: Sp,
        units: Vec<Sp>,
    },
    /// A formation becomes two markers. Only its own side is told which has the troops.
    Hide {
        formation: DivisionId,
        marker: Option<DivisionId>,
    },
    Reveal {
        formation: DivisionId,
        at: Cell,
    },
    Advantage {
        side: Side,
        points: u16,
    },
    /// Losses are promised back, when this many cards in all have been turned.
    Owe(Debt),
    /// A fallen general is replaced from the pool.
    Commander {
        formation: DivisionId,
    },
    Recover {
        formation: DivisionId,
        sp: Sp,
        instalment: u8,
    },
    Recruit {
        side: Side,
        dice: [u8; 2],
    },
    Disband {
        formation: DivisionId,
    },
    Surrender {
        formation: DivisionId,
    },
    WipedOut {
        formation: DivisionId,
    },
    End(CampaignOutcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Debt {
    pub formation: DivisionId,
    pub sp: Sp,
    /// 1 to 3, or 0 for a general.
    pub instalment: u8,
    pub due: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CampaignOutcome {
    pub winner: Option<Side>,
    pub reason: CampaignEnding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CampaignEnding {
    Capital,
    Destroyed,
    Towns,
    Peace,
}
