//! All that is fixed before a campaign's first card.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::options::SEASON_CARDS;
use crate::rules::{
    board::{Board, Cell, Terrain},
    cards::Card,
    options::Options,
    setup::{Ability, Landscape, Quality, UnitType},
    side::{PerSide, Side},
    strength::Sp,
};

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// Every month has 30 days.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub day: u8,
    pub month: u8,
    /// Negative for BC.
    pub year: i16,
}

impl Date {
    pub fn after(self, days: u16) -> Date {
        let day = u16::from(self.month - 1) * 30 + u16::from(self.day - 1) + days;
        let year = self.year + (day / 360) as i16;
        // AD 1 follows 1 BC.
        let year = year + i16::from(self.year < 0 && year >= 0);
        Date { day: (day % 30) as u8 + 1, month: (day / 30 % 12) as u8 + 1, year }
    }

    pub fn year_name(self) -> String {
        if self.year < 0 { format!("{} BC", -self.year) } else { self.year.to_string() }
    }

    pub fn month_name(self) -> &'static str {
        MONTHS[usize::from(self.month - 1)]
    }

    /// The season's name, and its cards.
    pub fn season(self) -> (&'static str, u8) {
        match self.month {
            3..=5 => ("spring", 3),
            6..=8 => ("summer", 4),
            9..=11 => ("autumn", 3),
            _ => ("winter", 2),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.day, self.month_name())
    }
}

/// A formation, by its place in `Theatre::divisions`. After the last come the markers, two for each formation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DivisionId(pub u8);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regiment {
    pub name: String,
    pub kind: UnitType,
    pub quality: Quality,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DivisionSpec {
    pub name: String,
    pub badge: String,
    pub side: Side,
    pub cell: Cell,
    pub ability: Ability,
    /// The first is its general.
    pub units: Vec<Regiment>,
}

impl DivisionSpec {
    pub fn strength(&self) -> Sp {
        self.units.iter().map(|unit| unit.kind.strength).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Town {
    pub name: String,
    pub cell: Cell,
    pub holder: Option<Side>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nation {
    pub name: String,
    pub uniform: String,
    pub capital: Cell,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Theatre {
    pub id: String,
    pub title: String,
    pub subtitle: String,
    pub briefing: String,
    pub landscape: Landscape,
    pub map: Board,
    pub towns: Vec<Town>,
    pub nations: PerSide<Nation>,
    pub divisions: Vec<DivisionSpec>,
    pub start: Date,
    pub turns: u16,
    pub options: Options,
    pub stacked: Vec<Card>,
}

impl Theatre {
    pub fn unit_types(&self) -> impl Iterator<Item = &UnitType> {
        self.divisions.iter().flat_map(|division| &division.units).map(|unit| &unit.kind)
    }

    /// For a marker, that of the formation which it may be.
    pub fn division(&self, id: DivisionId) -> &DivisionSpec {
        &self.divisions[usize::from(self.formation_of(id).0)]
    }

    pub fn is_marker(&self, id: DivisionId) -> bool {
        usize::from(id.0) >= self.divisions.len()
    }

    pub fn formation_of(&self, piece: DivisionId) -> DivisionId {
        piece.0.checked_sub(self.divisions.len() as u8).map_or(piece, |marker| DivisionId(marker / 2))
    }

    /// The one that marches off first, and the one that is left standing.
    pub fn markers_of(&self, formation: DivisionId) -> [DivisionId; 2] {
        [0, 1].map(|place| DivisionId(self.divisions.len() as u8 + 2 * formation.0 + place))
    }

    /// The other of a marker's pair.
    pub fn twin_of(&self, piece: DivisionId) -> Option<DivisionId> {
        self.markers_of(self.formation_of(piece)).into_iter().find(|&other| self.is_marker(piece) && other != piece)
    }

    /// Those that it began with.
    pub fn formations_of(&self, side: Side) -> impl DoubleEndedIterator<Item = DivisionId> {
        self.division_ids().filter(move |&id| self.division(id).side == side)
    }

    /// The formation of the commander-in-chief, who is the first of the ablest generals.
    pub fn headquarters(&self, side: Side) -> Option<DivisionId> {
        self.formations_of(side).rev().max_by_key(|&id| self.division(id).ability.0)
    }

    pub fn division_ids(&self) -> impl DoubleEndedIterator<Item = DivisionId> + use<> {
        (0..self.divisions.len() as u8).map(DivisionId)
    }

    pub fn strength(&self, side: Side) -> Sp {
        self.divisions.iter().filter(|division| division.side == side).map(DivisionSpec::strength).sum()
    }

    pub fn town_at(&self, cell: Cell) -> Option<&Town> {
        self.towns.iter().find(|town| town.cell == cell)
    }

    pub fn town_index(&self, cell: Cell) -> Option<usize> {
        self.towns.iter().position(|town| town.cell == cell)
    }

    /// An army finds its way over a river; only mountains stop it.
    pub fn is_passable(&self, cell: Cell) -> bool {
        self.map.terrain(cell) != Terrain::Impassable
    }

    /// Squares to march from one cell to another; `u8::MAX` if there is no way.
    pub fn distance(&self, from: Cell, to: Cell) -> u8 {
        self.map.marches_to(to)[self.map.grid.index(from)]
    }

    pub fn first_day_of(&self, turn: u16) -> Date {
        self.start.after(2 * turn.saturating_sub(1))
    }

    /// The cards for each of a turn's two days.
    pub fn cards_in(&self, turn: u16) -> [u8; 2] {
        let [first, second] = [0, 1].map(|day| self.first_day_of(turn).after(day).season().1);
        if self.options.is(&SEASON_CARDS, "turn") { [first.div_ceil(2), first / 2] } else { [first, second] }
    }
}
