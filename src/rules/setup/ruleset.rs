//! How a battle is fought.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Recipe;
use crate::rules::{
    gun::Arsenal,
    options::{OptionKind, OptionSpec, Options},
    special::Special,
};

/// Which turn sequence a ruleset uses. Outside `rules`, ask for its `properties` instead of naming one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SequenceId {
    CommandersPack,
    Bundock,
    RestlessNatives,
    Redcoats,
    Solferino,
    InitiativePacks,
    CommandDecks,
    /// Written as data, in the ruleset.
    House,
}

pub const ROUNDS: OptionSpec = OptionSpec {
    key: "rounds",
    name: "Rounds until nightfall",
    help: "How long the battle may last. Auto takes the number from the scenario.",
    kind: OptionKind::Derived { min: 1, max: 200 },
    formerly: None,
};

pub const FIRE: OptionSpec = OptionSpec {
    key: "fire",
    name: "Small arms fire by",
    help: "Dice: one die for a unit. Factors: weapon factor × figures × fire actions × terrain, where each full \
           100 kills a figure and the rest is the percentage chance of one more. Cards: a row of cards, as for \
           a gun, from the deck for small arms.",
    kind: OptionKind::Choice(&["dice", "factors", "cards"]),
    formerly: None,
};

pub const REPEATS: OptionSpec = OptionSpec {
    key: "repeats",
    name: "A unit may be picked",
    help: "Where a card picks one unit, and in any house sequence. Any: again and again, as the articles allow. Once a round: not if it has \
           acted in this round.",
    kind: OptionKind::Choice(&["any", "once-a-round"]),
    formerly: Some("any"),
};

/// For sequences that deal a card to each unit.
pub const FREED_UNITS: OptionSpec = OptionSpec {
    key: "freed-units",
    name: "A unit freed in mid-turn",
    help: "One that is disorganised or charged before its card comes up, and is free again in the same turn. \
           It waits for the next deal, or it acts on that card after all.",
    kind: OptionKind::Choice(&["waits", "acts"]),
    formerly: Some("acts"),
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruleset {
    pub id: String,
    pub name: String,
    pub summary: String,
    pub sequence: SequenceId,
    pub options: Options,
    /// For the sequence `House`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recipe: Option<Arc<Recipe>>,
}

/// How a battle is fought, on whatever ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleRules {
    pub ruleset: Ruleset,
    pub guns: Arsenal,
    pub specials: Vec<Special>,
}
