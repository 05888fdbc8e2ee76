//! Cannon shots: a deck is shuffled, and one card is laid for each cell of range.

mod card;
mod deck;
mod flight;
mod odds;
mod options;

use std::collections::BTreeMap;

pub use card::{Course, Face, GunCard, Veer};
pub use deck::{Burst, Circumstance, Circumstances, Deck, Modifier};
pub use flight::Flight;
pub use odds::{Graze, ShotOdds};
pub use options::{OPTIONS, WIDE_AFTER};
use serde::{Deserialize, Serialize};

use super::{ids::UnitId, memo::Memo, options::Options, strength::Sp, throw::Roll};

/// From corner to corner of the largest board.
pub const LONGEST_RANGE: u8 = 126;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gun {
    pub id: String,
    pub name: String,
    pub summary: String,
    /// Without one, it fires as far as a ball can get.
    pub greatest_range: Option<u8>,
    /// The D6 score that saves a unit in cover; 7 for none.
    pub cover_save: u8,
    /// Units do not block its line of fire.
    pub over_units: bool,
    pub method: Method,
    #[serde(skip)]
    pub range: Memo<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Cards(Box<Deck>),
    /// The D6 score that hits at each range.
    Dice {
        needs: Vec<u8>,
        damage: Sp,
    },
}

impl Gun {
    pub fn deck(&self) -> Option<&Deck> {
        if let Method::Cards(deck) = &self.method { Some(deck) } else { None }
    }

    pub fn with_deck(&self, deck: Deck) -> Self {
        Self { method: Method::Cards(Box::new(deck)), range: Memo::default(), ..self.clone() }
    }

    pub fn range(&self) -> u8 {
        *self.range.get_or_init(|| {
            let carry = match &self.method {
                Method::Cards(deck) => deck.carry(),
                Method::Dice { needs, .. } => needs.len(),
            };
            self.greatest_range.unwrap_or(carry.min(LONGEST_RANGE.into()) as u8)
        })
    }

    /// The odds at a range from 1 to the gun's own.
    pub fn odds(&self, circumstances: Circumstances, range: u8) -> ShotOdds {
        match &self.method {
            Method::Cards(deck) => deck.load(circumstances).odds(range),
            Method::Dice { needs, damage } => ShotOdds::of_a_die(needs[usize::from(range) - 1], *damage),
        }
    }
}

/// Every deck in a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arsenal {
    /// For any gun whose type names none.
    pub usual: Gun,
    /// By the name that a unit type gives.
    pub named: BTreeMap<String, Gun>,
    /// Where small arms fire by cards.
    pub small_arms: Option<Gun>,
}

impl Arsenal {
    pub fn of(usual: Gun) -> Self {
        Self { usual, named: BTreeMap::new(), small_arms: None }
    }

    pub fn guns(&self) -> impl Iterator<Item = &Gun> {
        [&self.usual].into_iter().chain(self.named.values()).chain(&self.small_arms)
    }

    pub fn with_options(mut self, options: &Options) -> Self {
        for gun in [&mut self.usual].into_iter().chain(self.named.values_mut()).chain(&mut self.small_arms) {
            *gun = gun.with_options(options);
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ShotOutcome {
    Hit,
    Miss,
    Wide,
    Short,
    Burst,
}

impl ShotOutcome {
    pub const ALL: [ShotOutcome; 5] =
        [ShotOutcome::Hit, ShotOutcome::Miss, ShotOutcome::Wide, ShotOutcome::Short, ShotOutcome::Burst];

    pub fn name(self) -> &'static str {
        match self {
            ShotOutcome::Hit => "hit",
            ShotOutcome::Miss => "miss",
            ShotOutcome::Wide => "wide",
            ShotOutcome::Short => "short",
            ShotOutcome::Burst => "burst",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub unit: UnitId,
    pub target: UnitId,
    pub gun: String,
    pub range: u8,
    /// In the order that they were turned. After a misfire, the last was drawn against the gun.
    pub cards: Vec<Face>,
    /// For a gun that fires by dice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roll: Option<Roll>,
    pub outcome: ShotOutcome,
    /// Whom the ball strikes: the target, or a bystander when it goes wide.
    pub struck: Option<UnitId>,
    /// Whom it bounces through, or explodes on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grazed: Vec<UnitId>,
}
