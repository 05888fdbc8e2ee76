//! How the field looks to one side.

use smallvec::SmallVec;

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

/// An enemy this close to an objective could soon take it.
const THREATENING: u8 = 3;

#[derive(Clone, Copy)]
pub struct Sighting {
    pub id: UnitId,
    pub cell: Cell,
    pub arm: Arm,
    /// How far off it could hurt somebody with its next activation.
    pub menace: u8,
}

pub type Sightings = SmallVec<[Sighting; 24]>;

/// An objective that the side should take or guard.
#[derive(Clone, Copy)]
pub struct Prize {
    pub cell: Cell,
    pub points: f32,
    pub is_ours: bool,
}

pub struct Appraisal<'a> {
    pub position: &'a Position,
    pub style: &'a Style,
    pub brief: Brief<'a>,
    pub enemies: Sightings,
    pub friends: Sightings,
    pub prizes: SmallVec<[Prize; 8]>,
    /// From 1 at the start to 0 at nightfall.
    pub time_left: f32,
    /// Ahead on points with ground to hold, it need not go looking for the enemy.
    pub can_wait: bool,
}

impl<'a> Appraisal<'a> {
    pub fn new(position: &'a Position, side: Side, style: &'a Style, brief: Brief<'a>) -> Self {
        let sight = |id| {
            let kind = &position.spec(id).kind;
            let menace = (kind.stride + 1).max(kind.range.min(3));
            Sighting { id, cell: position.unit(id).cell, arm: kind.arm, menace }
        };
        let enemies: Sightings = position.troops(side.enemy()).map(sight).collect();
        let is_threatened =
            |cell| enemies.iter().any(|enemy| position.board().distance(enemy.cell, cell) <= THREATENING);
        let objectives = position.scenario().objectives.iter().zip(&position.holders);
        let prizes: SmallVec<[Prize; 8]> = objectives
            .map(|(objective, &holder)| Prize {
                cell: objective.cell,
                points: objective.points.into(),
                is_ours: holder == Some(side),
            })
            .filter(|prize| !prize.is_ours || is_threatened(prize.cell))
            .collect();
        Self {
            position,
            style,
            brief,
            friends: position.troops(side).map(sight).collect(),
            time_left: 1.0 - f32::from(position.turn) / f32::from(position.scenario().rounds),
            can_wait: prizes.iter().all(|prize| prize.is_ours) && position.score(side) > position.score(side.enemy()),
            enemies,
            prizes,
        }
    }

    /// From −1 under a cautious general to 1 under a rash one.
    pub fn daring(&self, unit: UnitId) -> f32 {
        let temperament = self.position.leader_for(unit).and_then(|leader| self.brief.temperaments.get(&leader));
        temperament.map_or(0.0, |temperament| temperament.daring())
    }

    pub fn is_horse_near(&self, cell: Cell) -> bool {
        self.enemies
            .iter()
            .any(|enemy| enemy.arm == Arm::Mounted && self.position.board().distance(enemy.cell, cell) <= 2)
    }

    pub fn worth_of_drill(&self, unit: UnitId, drill: Drill) -> f32 {
        let board = self.position.board();
        let here = self.position.unit(unit).cell;
        let within = |cells: u8, arm: Arm| {
            self.enemies.iter().filter(|enemy| enemy.arm == arm && board.distance(enemy.cell, here) <= cells).count()
                as f32
        };
        match drill {
            Drill::Line => 0.0,
            Drill::Column => match self.nearest(&self.enemies, here) {
                Some((distance, _)) if distance <= 3 => -0.3,
                _ => 0.0,
            },
            Drill::Square => 0.5 * within(2, Arm::Mounted) - 0.2 - 0.1 * within(5, Arm::Gun),
        }
    }

    pub fn nearest(&self, units: &[Sighting], to: Cell) -> Option<(u8, Sighting)> {
        let distances = units.iter().map(|&unit| (self.position.board().distance(unit.cell, to), unit));
        distances.min_by_key(|&(distance, _)| distance)
    }

    pub fn facing_the_enemy(&self, unit: UnitId, from: Cell) -> Option<Facing> {
        let (_, enemy) = self.nearest(&self.enemies, from)?;
        Some(self.position.board().grid.tiling.facing_towards(from, enemy.cell, self.position.unit(unit).facing))
    }
}
