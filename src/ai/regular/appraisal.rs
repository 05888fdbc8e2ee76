//! How the field looks to one side. The parts that take work are worked out when they are first wanted.

use std::cell::OnceCell;

use super::{
    batteries::Batteries,
    chart::{Chart, Count, HORSE_AT_HAND, Influence, Lie, REACH, Victim},
    mission::Traffic,
    scheme::Scheme,
    sighting::Sighting,
};
use crate::{
    ai::{Brief, Style, Temperament},
    rules::{
        board::{Board, Cell, Facing},
        condition::Condition,
        dealer::Generator,
        ids::UnitId,
        position::{Backing, Position},
        setup::{Arm, Drill},
        side::Side,
        view::BattleView,
    },
};

/// The part of a danger that cover takes away.
const COVER: f32 = 0.4;

pub struct Appraisal<'a> {
    pub position: &'a Position,
    pub board: &'a Board,
    pub chart: &'a Chart,
    pub side: Side,
    pub style: &'a Style,
    pub brief: Brief<'a>,
    pub enemies: &'a [Sighting],
    pub friends: &'a [Sighting],
    /// By `Grid::index`.
    pub ours: &'a [Influence],
    pub theirs: &'a [Influence],
    pub lies: &'a [Lie],
    /// From 1 at the start to 0 at nightfall.
    pub time_left: f32,
    mood: Mood,
    scheme: OnceCell<Scheme>,
    batteries: OnceCell<Batteries>,
    traffic: OnceCell<Traffic>,
}

/// The source of a player's whims. It gives the same one for the same plan, whatever else has been thought of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mood(u32);

impl Mood {
    pub fn drawn(luck: &mut Generator) -> Self {
        Self(luck.bits())
    }
}

impl From<&BattleView<'_>> for Mood {
    fn from(battle: &BattleView) -> Self {
        Self::drawn(&mut battle.generator_for_the_card())
    }
}

impl<'a> Appraisal<'a> {
    /// The chart is brought up to date.
    pub fn new(position: &'a Position, chart: &'a mut Chart, side: Side, brief: Brief<'a>, mood: Mood) -> Self {
        chart.follow(position);
        Self {
            position,
            board: position.board(),
            chart,
            side,
            style: brief.style,
            brief,
            enemies: chart.troops(side.enemy()),
            friends: chart.troops(side),
            ours: chart.influences(side),
            theirs: chart.influences(side.enemy()),
            lies: chart.lies(),
            time_left: 1.0 - f32::from(position.turn) / f32::from(position.scenario().rounds),
            mood,
            scheme: OnceCell::new(),
            batteries: OnceCell::new(),
            traffic: OnceCell::new(),
        }
    }

    /// As it looks to the enemy.
    pub fn reversed(&self) -> Self {
        Self {
            side: self.side.enemy(),
            enemies: self.friends,
            friends: self.enemies,
            ours: self.theirs,
            theirs: self.ours,
            scheme: OnceCell::new(),
            batteries: OnceCell::new(),
            traffic: OnceCell::new(),
            ..*self
        }
    }

    /// What the worth of ground is multiplied by, as the time to take it back runs out.
    pub(super) fn lateness(&self) -> f32 {
        1.0 + self.style.late_ground * (1.0 - self.time_left).powi(3)
    }

    pub(super) fn scheme(&self) -> &Scheme {
        self.scheme.get_or_init(|| Scheme::new(self))
    }

    pub(super) fn batteries(&self) -> &Batteries {
        self.batteries.get_or_init(|| self.survey_the_guns())
    }

    pub(super) fn traffic(&self) -> &Traffic {
        self.traffic.get_or_init(|| self.survey_the_roads())
    }

    /// From 0 up to 1, for one of a unit's choices.
    pub(super) fn whim(&self, unit: UnitId, choice: u16) -> f32 {
        let bits = (self.mood.0 ^ (u32::from(unit.0) << 16 | u32::from(choice))).wrapping_mul(0x9e37_79b1);
        ((bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b) >> 8) as f32 / (1 << 24) as f32
    }

    pub fn index(&self, cell: Cell) -> usize {
        self.board.grid.index(cell)
    }

    pub(super) fn temperament(&self, unit: UnitId) -> Temperament {
        self.brief.temperament(self.position, unit)
    }

    /// What the enemy could cost a unit in a cell, in figures.
    #[inline(always)]
    pub fn danger(&self, victim: Victim, index: usize) -> f32 {
        self.theirs[index].danger_to(victim) * (1.0 - COVER * self.lies[index].cover)
    }

    /// As `Position::backing`, for the troops of either side where they stand.
    pub fn backing(&self, id: UnitId) -> Backing {
        let unit = self.position.unit(id);
        let index = self.chart.sighting(id).index();
        let own = &self.chart.influences(unit.side)[index];
        Backing {
            steady_neighbours: own.count(Count::SteadyNeighbours),
            is_led: own.has(Count::Leaders),
            in_cover: (self.lies[index].cover > 0.0) | unit.is(Condition::Sheltered),
        }
    }

    pub fn worth_of_drill(&self, unit: UnitId, drill: Drill) -> f32 {
        let here = self.position.unit(unit).cell;
        let distances = self.board.distances_from(here);
        let within = |cells: u8, is_meant: fn(&Sighting) -> bool| {
            self.enemies.iter().filter(|enemy| is_meant(enemy) & (distances[enemy.index()] <= cells)).count() as f32
        };
        match drill {
            Drill::Line => 0.0,
            Drill::Column if self.gap(here) <= 3 => -0.3,
            Drill::Column => 0.0,
            Drill::Square => {
                0.5 * within(HORSE_AT_HAND, |enemy| enemy.is_horse() & !enemy.is_in_disorder)
                    - 0.2
                    - 0.1 * within(5, |enemy| enemy.arm == Arm::Gun)
            }
        }
    }

    pub fn nearest_enemy(&self, to: Cell) -> Option<(u8, &'a Sighting)> {
        let distances = self.board.distances_from(to);
        let (distance, place) = least(self.enemies.iter().map(|enemy| distances[enemy.index()].into()))?;
        Some((distance as u8, &self.enemies[place]))
    }

    /// How far off the nearest enemy is.
    pub fn gap(&self, cell: Cell) -> u8 {
        match self.theirs[self.index(cell)].nearest() {
            gap @ ..=REACH => gap,
            _ => self.nearest_enemy(cell).map_or(u8::MAX, |(distance, _)| distance),
        }
    }

    pub fn facing_the_enemy(&self, unit: UnitId, from: Cell) -> Option<Facing> {
        let (_, enemy) = self.nearest_enemy(from)?;
        Some(self.board.grid.tiling.facing_towards(from, enemy.cell, self.position.unit(unit).facing))
    }
}

/// A key for `least` to pass over.
pub(super) const NEVER: u32 = u32::MAX;

/// The least key, and the place of the first that has it. Unlike `min_by_key` it has no branch to mispredict.
#[inline(always)]
pub(super) fn least(keys: impl Iterator<Item = u32>) -> Option<(u32, usize)> {
    let mut least = u64::MAX;
    for (place, key) in keys.enumerate() {
        least = least.min(u64::from(key) << 32 | place as u64);
    }
    Some(((least >> 32) as u32, least as u32 as usize)).filter(|&(key, _)| key != NEVER)
}

/// The key, unless it is to be passed over.
pub(super) fn key_if(applies: bool, key: impl Into<u32>) -> u32 {
    key.into() | u32::from(applies).wrapping_sub(1)
}
