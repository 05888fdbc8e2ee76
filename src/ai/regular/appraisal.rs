//! How the field looks to one side.

use smallvec::SmallVec;

use super::{
    mission::{self, Road},
    scheme::Scheme,
};
use crate::{
    ai::{Brief, style::Style},
    rules::{
        board::{Cell, Facing},
        ids::UnitId,
        position::Position,
        setup::{Arm, Drill},
        side::Side,
    },
};

#[derive(Clone, Copy)]
pub struct Sighting {
    pub id: UnitId,
    pub cell: Cell,
    pub arm: Arm,
    pub stride: u8,
    /// 0 if it has nothing to fire.
    pub range: u8,
    /// For a marker, what it is likely to have.
    pub strength: f32,
    /// It has lost so much that it should be kept out of the fight.
    pub is_wrecked: bool,
    pub is_in_disorder: bool,
    pub is_marker: bool,
    pub is_harmless: bool,
}

impl Sighting {
    pub fn of(position: &Position, id: UnitId) -> Self {
        let unit = position.unit(id);
        let kind = &position.spec(id).kind;
        let is_marker = position.is_marker(id);
        Self {
            id,
            is_marker,
            is_harmless: kind.is_harmless,
            cell: unit.cell,
            arm: kind.arm,
            stride: kind.stride,
            range: if unit.ammunition == Some(0) || kind.is_harmless { 0 } else { position.range(id) },
            strength: f32::from(unit.strength) * if is_marker { position.chance_of_troops(unit.side) } else { 1.0 },
            is_wrecked: 3 * unit.strength.0 <= kind.strength.0,
            is_in_disorder: unit.is_in_disorder(),
        }
    }

    /// Elephants and baggage keep their place in the line.
    pub fn is_horse(&self) -> bool {
        self.arm == Arm::Mounted && self.stride > 1
    }

    /// How far off it could charge with its next activation, guessing at the usual two actions.
    pub fn lunge(&self) -> u8 {
        if self.arm == Arm::Gun || self.is_harmless || self.stride == 0 { 0 } else { 2 * self.stride + 1 }
    }

    /// How far off it is much of a danger.
    pub fn menace(&self) -> u8 {
        self.lunge().max(self.range.min(4))
    }
}

pub type Sightings = SmallVec<[Sighting; 24]>;

pub struct Appraisal<'a> {
    pub position: &'a Position,
    pub style: &'a Style,
    pub brief: Brief<'a>,
    pub enemies: Sightings,
    pub friends: Sightings,
    pub leaders: SmallVec<[UnitId; 8]>,
    pub scheme: Scheme,
    /// The cells between its guns and their nearest enemies, in which troops would mask them.
    pub lanes: SmallVec<[Cell; 16]>,
    /// What lies ahead of its foremost wagon.
    pub wagon_road: Road,
    /// The cells in which troops would hold up wagons, or friends who are withdrawing.
    pub tracks: Road,
    /// From 1 at the start to 0 at nightfall.
    pub time_left: f32,
}

impl<'a> Appraisal<'a> {
    pub fn new(position: &'a Position, side: Side, style: &'a Style, brief: Brief<'a>) -> Self {
        let [friends, enemies]: [Sightings; 2] =
            [side, side.enemy()].map(|side| position.troops(side).map(|id| Sighting::of(position, id)).collect());
        let roads =
            friends.iter().filter(|friend| friend.is_harmless).map(|wagon| mission::road_of(position, wagon.id));
        let mut appraisal = Self {
            wagon_road: roads.filter(|road| !road.is_empty()).min_by_key(|road| road.len()).unwrap_or_default(),
            tracks: Road::new(),
            position,
            style,
            brief,
            leaders: position.leaders(side).collect(),
            scheme: Scheme::new(position, side, style, brief, [&friends, &enemies]),
            lanes: SmallVec::new(),
            time_left: 1.0 - f32::from(position.turn) / f32::from(position.scenario().rounds),
            enemies,
            friends,
        };
        appraisal.lanes = appraisal.friends.iter().flat_map(|gun| appraisal.lane_of(gun)).flatten().collect();
        if !position.setup.is_pitched {
            appraisal.tracks = appraisal.tracks_to_keep_clear();
        }
        appraisal
    }

    fn lane_of(&self, gun: &Sighting) -> Option<impl Iterator<Item = Cell>> {
        let board = self.position.board();
        (gun.arm == Arm::Gun).then_some(())?;
        let (_, target) =
            self.nearest(&self.enemies, gun.cell).filter(|&(distance, it)| distance <= gun.range && !it.is_marker)?;
        let height = board.height(gun.cell);
        Some(board.grid.cells_along(gun.cell, target.cell).filter(move |&cell| board.height(cell) >= height))
    }

    /// From −1 under a cautious general to 1 under a rash one.
    pub fn daring(&self, unit: UnitId) -> f32 {
        let temperament = self.position.leader_for(unit).and_then(|leader| self.brief.temperaments.get(&leader));
        temperament.map_or(0.0, |temperament| temperament.daring())
    }

    pub fn is_horse_near(&self, cell: Cell) -> bool {
        self.enemies.iter().any(|enemy| enemy.is_horse() && self.position.board().distance(enemy.cell, cell) <= 2)
    }

    pub fn worth_of_drill(&self, unit: UnitId, drill: Drill) -> f32 {
        let board = self.position.board();
        let here = self.position.unit(unit).cell;
        let within = |cells: u8, is_meant: fn(&Sighting) -> bool| {
            self.enemies.iter().filter(|enemy| is_meant(enemy) && board.distance(enemy.cell, here) <= cells).count()
                as f32
        };
        match drill {
            Drill::Line => 0.0,
            Drill::Column => match self.nearest(&self.enemies, here) {
                Some((distance, _)) if distance <= 3 => -0.3,
                _ => 0.0,
            },
            Drill::Square => {
                0.5 * within(2, |enemy| enemy.is_horse() && !enemy.is_in_disorder)
                    - 0.2
                    - 0.1 * within(5, |enemy| enemy.arm == Arm::Gun)
            }
        }
    }

    pub fn nearest(&self, units: &[Sighting], to: Cell) -> Option<(u8, Sighting)> {
        let distances = units.iter().map(|unit| (self.position.board().distance(unit.cell, to), unit));
        distances.min_by_key(|&(distance, _)| distance).map(|(distance, &unit)| (distance, unit))
    }

    /// How far off the nearest enemy is.
    pub fn gap(&self, cell: Cell) -> u8 {
        self.nearest(&self.enemies, cell).map_or(u8::MAX, |(distance, _)| distance)
    }

    pub fn facing_the_enemy(&self, unit: UnitId, from: Cell) -> Option<Facing> {
        let (_, enemy) = self.nearest(&self.enemies, from)?;
        Some(self.position.board().grid.tiling.facing_towards(from, enemy.cell, self.position.unit(unit).facing))
    }
}
