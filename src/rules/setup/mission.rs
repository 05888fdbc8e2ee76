//! What a scenario adds to a pitched battle: ways to win, troops who come later or lie hidden, and orders.

use serde::{Deserialize, Serialize};

use crate::rules::{board::Cell, ids::FormationId, side::Side};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mission {
    /// Any one of them wins.
    pub victories: Vec<Victory>,
    /// Who wins a battle that ends with none of them met.
    pub otherwise: Option<Side>,
}

impl Mission {
    pub fn is_set(&self) -> bool {
        !self.victories.is_empty() || self.otherwise.is_some()
    }

    pub fn aims_of(&self, side: Side) -> impl Iterator<Item = &Aim> + Clone {
        self.victories.iter().filter(move |victory| victory.side == side).map(|victory| &victory.aim)
    }

    /// With the units that may leave by them.
    pub fn exits_of(&self, side: Side) -> impl Iterator<Item = (Quota, &[Cell])> + Clone {
        self.aims_of(side).filter_map(|aim| match aim {
            Aim::Exit { quota, cells } => Some((*quota, &cells[..])),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Victory {
    pub side: Side,
    pub aim: Aim,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aim {
    /// All of these objectives, by their places in the scenario's list, when the battle ends.
    Hold(Vec<usize>),
    Exit {
        quota: Quota,
        cells: Vec<Cell>,
    },
    Destroy(Quota),
}

/// So many units of a formation, or of a whole army.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    pub units: u16,
    pub of: Option<FormationId>,
}

/// A formation's orders. They bind the computer, and not a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Directive {
    Hold,
    Defend,
    Delay,
    Attack,
    Withdraw,
}

impl Directive {
    pub const ALL: [Directive; 5] =
        [Directive::Hold, Directive::Defend, Directive::Delay, Directive::Attack, Directive::Withdraw];

    pub fn name(self) -> &'static str {
        ["hold", "defend", "delay", "attack", "withdraw"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub round: u16,
    /// The D6 score that it needs, in that round and each later one.
    pub on: Option<u8>,
    /// One is drawn by lot.
    pub entries: Vec<Cell>,
    /// Its leader is not on the table before it.
    pub brings_leader: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Guise {
    #[default]
    Open,
    /// Its units lie under some of the markers of that formation.
    Hidden(FormationId),
    /// Markers are pieces in their own right, all alike, so that no rule can tell a dummy from the rest.
    Markers,
}

/// How a formation comes to the battle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Posting {
    pub guise: Guise,
    /// One is drawn by lot.
    pub directives: Vec<Directive>,
    pub arrival: Option<Arrival>,
    /// With any, its units are dealt by lot among these cells and their own.
    pub places: Vec<Cell>,
}

/// The cells between two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone {
    pub from: Cell,
    pub to: Cell,
}

impl Zone {
    pub fn contains(self, cell: Cell) -> bool {
        let is_between = |one: i8, other: i8, value: i8| (one.min(other)..=one.max(other)).contains(&value);
        is_between(self.from.column, self.to.column, cell.column) && is_between(self.from.row, self.to.row, cell.row)
    }
}
