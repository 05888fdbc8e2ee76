//! The cards of a gun's deck.

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use crate::rules::{
    cards::{Card, NotACard},
    strength::Sp,
};

/// Left or right, as seen from the gun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Veer {
    Left,
    Right,
}

impl Veer {
    pub fn name(self) -> &'static str {
        match self {
            Veer::Left => "left",
            Veer::Right => "right",
        }
    }

    /// Positive to the right.
    pub fn sign(self) -> i8 {
        match self {
            Veer::Left => -1,
            Veer::Right => 1,
        }
    }
}

/// What is printed on a card: a playing card, or the name of a tile in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Face {
    Card(Card),
    Tile(ArrayString<{ 3 * Face::LONGEST_NAME }>),
}

impl Face {
    /// In letters: as many as can be read on a card.
    pub const LONGEST_NAME: usize = 12;

    /// A playing card or a Joker.
    pub fn card(code: &str) -> Result<Self, NotACard> {
        match code.parse()? {
            Card::Actions(_) | Card::General(_) | Card::Own { .. } => Err(NotACard(code.into())),
            card => Ok(Face::Card(card)),
        }
    }

    pub fn tile(name: &str) -> Result<Self, String> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let is_fit = (1..=Self::LONGEST_NAME).contains(&name.chars().count()) && !name.contains(',');
        match ArrayString::from(&name) {
            _ if Self::card(&name).is_ok() => Err(format!("`{name}` is a playing card, so belongs in `faces`")),
            Ok(name) if is_fit => Ok(Face::Tile(name)),
            _ => Err(format!("a tile's name must have from 1 to {} letters, and no comma", Self::LONGEST_NAME)),
        }
    }

    /// Enough where the suit does not matter.
    pub fn short_name(&self) -> &str {
        match self {
            Face::Card(card) => card.short_name(),
            Face::Tile(name) => name,
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Face::Card(card) => card.fmt(f),
            Face::Tile(name) => name.fmt(f),
        }
    }
}

impl FromStr for Face {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::card(text).or_else(|_| Self::tile(text))
    }
}

impl From<Face> for String {
    fn from(face: Face) -> String {
        face.to_string()
    }
}

impl TryFrom<String> for Face {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// What a card does to the ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Course {
    Straight,
    Veers(Veer),
    Stops,
    /// It stops the shot, and as the first card it bursts the gun.
    Bursts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GunCard {
    pub face: Face,
    pub course: Course,
    /// What it costs the target as the last card; nothing for a miss.
    pub damage: Sp,
    /// What it costs whoever is in the cell where the ball bounces or is stopped.
    pub grazes: Sp,
}

impl GunCard {
    pub fn plain(face: Face) -> Self {
        Self { face, course: Course::Straight, damage: Sp::NONE, grazes: Sp::NONE }
    }

    pub fn stops(&self) -> bool {
        matches!(self.course, Course::Stops | Course::Bursts)
    }

    pub fn veer(&self) -> Option<Veer> {
        if let Course::Veers(veer) = self.course { Some(veer) } else { None }
    }
}
