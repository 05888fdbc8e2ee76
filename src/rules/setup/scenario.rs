//! The ground and the armies.

use super::{Ability, UnitSpec};
use crate::rules::{
    board::{Board, Cell},
    ids::{FormationId, UnitId},
    side::{PerSide, Side},
    strength::Sp,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formation {
    pub name: String,
    pub side: Side,
    pub leader: UnitId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Army {
    pub name: String,
    pub uniform: String,
    pub chief: UnitId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objective {
    pub name: String,
    pub cell: Cell,
    pub points: u16,
    pub holder: Option<Side>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub id: String,
    pub title: String,
    pub subtitle: String,
    pub briefing: String,
    pub landscape: Landscape,
    pub board: Board,
    pub armies: PerSide<Army>,
    pub formations: Vec<Formation>,
    pub units: Vec<UnitSpec>,
    pub objectives: Vec<Objective>,
    pub rounds: u16,
}

/// Which trees and houses the table is dressed with. It changes no rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Landscape {
    #[default]
    Europe,
    America,
    Desert,
    Veldt,
    Steppe,
    Winter,
}

impl Landscape {
    pub const ALL: [Landscape; 6] = [
        Landscape::Europe,
        Landscape::America,
        Landscape::Desert,
        Landscape::Veldt,
        Landscape::Steppe,
        Landscape::Winter,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Landscape::Europe => "europe",
            Landscape::America => "america",
            Landscape::Desert => "desert",
            Landscape::Veldt => "veldt",
            Landscape::Steppe => "steppe",
            Landscape::Winter => "winter",
        }
    }
}

impl Scenario {
    pub fn unit(&self, id: UnitId) -> &UnitSpec {
        &self.units[id.index()]
    }

    pub fn unit_ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len() as u16).map(UnitId)
    }

    pub fn strength(&self, side: Side) -> Sp {
        self.units.iter().filter(|unit| unit.side == side).map(|unit| unit.kind.strength).sum()
    }

    /// The ability of the side's commander-in-chief.
    pub fn ability(&self, side: Side) -> Ability {
        self.unit(self.armies[side].chief).ability.unwrap_or(Ability(1))
    }

    /// A name that both armies have is followed by its army's.
    pub fn distinct_name(&self, id: UnitId) -> String {
        let unit = self.unit(id);
        match self.units.iter().any(|other| other.name == unit.name && other.side != unit.side) {
            true => format!("{} of {}", unit.name, self.armies[unit.side].name),
            false => unit.name.clone(),
        }
    }

    /// Those that a leader began the battle with.
    pub fn formations_under(&self, leader: UnitId) -> impl Iterator<Item = FormationId> {
        self.formations_of(self.unit(leader).side).filter(move |id| self.formations[usize::from(id.0)].leader == leader)
    }

    pub fn formations_of(&self, side: Side) -> impl Iterator<Item = FormationId> {
        let ids = (0..).map(FormationId).zip(&self.formations);
        ids.filter(move |(_, formation)| formation.side == side).map(|(id, _)| id)
    }

    /// The side's leaders at the start, the commander-in-chief first.
    pub fn leaders_of(&self, side: Side) -> impl Iterator<Item = UnitId> {
        self.unit_ids().filter(move |&id| self.unit(id).side == side && self.unit(id).is_leader())
    }

    /// Units of both sides, leaving out leaders.
    pub fn troop_count(&self) -> usize {
        self.units.iter().filter(|unit| !unit.is_leader()).count()
    }
}
