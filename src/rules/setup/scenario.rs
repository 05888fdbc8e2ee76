//! The ground and the armies.

use super::{Ability, Guise, Mission, Posting, UnitSpec, Zone};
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
    pub posting: Posting,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Army {
    pub name: String,
    pub uniform: String,
    pub chief: UnitId,
    /// Where it may rearrange itself before the battle.
    pub zone: Option<Zone>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objective {
    pub name: String,
    pub cell: Cell,
    /// The other cells that it covers.
    pub also: Vec<Cell>,
    pub points: u16,
    pub holder: Option<Side>,
}

impl Objective {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        [self.cell].into_iter().chain(self.also.iter().copied())
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.cell == cell || self.also.contains(&cell)
    }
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
    /// In the order of the file, and then the markers.
    pub units: Vec<UnitSpec>,
    pub objectives: Vec<Objective>,
    pub rounds: u16,
    pub mission: Mission,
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
        self.units_of(side).filter(|&id| !self.is_marker(id)).map(|id| self.unit(id).kind.strength).sum()
    }

    /// Its units, leaders and markers, on the table or not.
    pub fn units_of(&self, side: Side) -> impl Iterator<Item = UnitId> {
        self.unit_ids().filter(move |&id| self.unit(id).side == side)
    }

    /// The same without leaders and markers.
    pub fn regiments(&self, side: Side) -> impl Iterator<Item = UnitId> {
        self.units_of(side).filter(|&id| !self.unit(id).is_leader() && !self.is_marker(id))
    }

    pub fn formation(&self, id: FormationId) -> &Formation {
        &self.formations[usize::from(id.0)]
    }

    pub fn formation_ids(&self) -> impl Iterator<Item = FormationId> + use<> {
        (0..self.formations.len() as u16).map(FormationId)
    }

    pub fn members(&self, formation: FormationId) -> impl Iterator<Item = UnitId> {
        self.unit_ids().filter(move |&id| self.unit(id).formation == Some(formation))
    }

    pub fn guise(&self, id: UnitId) -> Guise {
        self.unit(id).formation.map_or(Guise::Open, |formation| self.formation(formation).posting.guise)
    }

    pub fn is_marker(&self, id: UnitId) -> bool {
        self.guise(id) == Guise::Markers
    }

    /// Whether it begins off the table, and arrives by itself or with its formation.
    pub fn arrives(&self, id: UnitId) -> bool {
        let brings = |formation: &Formation| {
            formation.leader == id && formation.posting.arrival.as_ref().is_some_and(|arrival| arrival.brings_leader)
        };
        match self.unit(id).formation {
            Some(formation) => self.formation(formation).posting.arrival.is_some(),
            None => self.formations.iter().any(brings),
        }
    }

    pub fn has_markers(&self) -> bool {
        self.formations.iter().any(|formation| formation.posting.guise == Guise::Markers)
    }

    pub(super) fn is_pitched(&self) -> bool {
        !self.mission.is_set()
            && self.formations.iter().all(|formation| formation.posting == Posting::default())
            && self.objectives.iter().all(|objective| objective.also.is_empty())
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

    /// Those that the file lists, and so none of markers.
    pub fn formations_of(&self, side: Side) -> impl Iterator<Item = FormationId> {
        let is_listed =
            move |formation: &Formation| formation.side == side && formation.posting.guise != Guise::Markers;
        self.formation_ids().filter(move |&id| is_listed(self.formation(id)))
    }

    /// The side's leaders at the start, the commander-in-chief first.
    pub fn leaders_of(&self, side: Side) -> impl Iterator<Item = UnitId> {
        self.unit_ids().filter(move |&id| self.unit(id).side == side && self.unit(id).is_leader())
    }

    /// Units of both sides, leaving out leaders and markers.
    pub fn troop_count(&self) -> usize {
        Side::BOTH.into_iter().flat_map(|side| self.regiments(side)).count()
    }
}
