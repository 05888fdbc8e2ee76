//! A game as a save holds it. These types change only with the save's format, so those that the
//! rules run on are free to.
//!
//! A save holds how a game began, its events, and whatever else the rules have in hand. Positions
//! and all caches are worked out again. Events, with the cards, cells, guns and names in them, are
//! stored as the event log has them, which other programs rely on too.

mod battle;
mod campaign;
mod chance;
mod mirror;
mod mission;
mod orders;
mod sequences;
mod setup;

pub use battle::StoredRecord;
pub use campaign::{StoredCampaign, StoredCampaignCommand, StoredTheatre};
pub use mirror::{Stored, Unrestorable};
pub(crate) use mirror::{mirror, sent_as_stored};
pub use orders::StoredCommand;
#[cfg(test)]
pub use setup::StoredScenario;
pub use setup::{StoredRules, StoredSetup};

use super::{
    campaign::{Campaign, CampaignCommand},
    command::{Command, Order},
};

sent_as_stored! {
    Campaign: StoredCampaign,
    CampaignCommand: StoredCampaignCommand,
    Command: StoredCommand,
    Order: orders::StoredOrder,
}
