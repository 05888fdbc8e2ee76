//! Its own guns: what they can see, where they should go to see more, and what the foot owes them.

use smallvec::SmallVec;

use super::{
    Appraisal,
    appraisal::{key_if, least},
    chart::{Count, REACH, Victim},
    goals::Goal,
    sighting::Sighting,
};
use crate::rules::{board::Cell, ids::UnitId, setup::Arm};

/// The longest range at which a gun counts as being in action.
const FAIR_RANGE: u8 = 5;
/// A gun with no target looks this many steps round it for a place that has one.
const SURVEY: u8 = 4;
/// The steps that it would go to avoid losing a figure there.
const STEPS_FOR_SAFETY: f32 = 3.0;

pub type Batteries = SmallVec<[Battery; 4]>;

pub struct Battery {
    gun: UnitId,
    cell: Cell,
    /// The cell of its nearest enemy, if he is in range.
    lane: Option<Cell>,
    /// How far off the nearest is that it can see, up to `REACH`.
    target: Option<u8>,
    /// If the enemy could charge it, how many steady friends are beside it.
    guards: Option<u8>,
}

impl Appraisal<'_> {
    pub(super) fn survey_the_guns(&self) -> Batteries {
        let mut batteries = Batteries::new();
        for gun in self.friends.iter().filter(|friend| friend.arm == Arm::Gun) {
            let nearest = self.nearest_enemy(gun.cell).filter(|(distance, it)| *distance <= gun.range && !it.is_marker);
            let is_exposed = self.theirs[gun.index()].has(Count::Chargers);
            batteries.push(Battery {
                gun: gun.id,
                cell: gun.cell,
                lane: nearest.map(|(_, enemy)| enemy.cell),
                target: self.nearest_in_sight(gun, gun.cell, gun.range.min(REACH)),
                guards: is_exposed.then(|| self.ours[gun.index()].count(Count::SteadyNeighbours)),
            });
        }
        batteries
    }

    pub(super) fn nearest_target(&self, gun: &Sighting) -> Option<u8> {
        self.batteries().iter().find(|battery| battery.gun == gun.id)?.target
    }

    /// Whether troops in the cell would be in front of a gun.
    pub(super) fn masks_a_gun(&self, cell: Cell) -> bool {
        let board = self.board;
        let distances = board.distances_from(cell);
        self.batteries().iter().any(|&Battery { cell: gun, lane, .. }| {
            lane.is_some_and(|enemy| {
                distances[self.index(gun)] + distances[self.index(enemy)] == board.distance(gun, enemy)
                    && board.height(cell) >= board.height(gun)
                    && board.grid.is_along(gun, enemy, cell)
            })
        })
    }

    /// Whether in the cell it would be beside a gun that the enemy could charge, and that nobody else stands beside.
    pub(super) fn screens_a_gun(&self, unit: &Sighting, cell: Cell) -> bool {
        let is_beside = |gun: &Battery, cell| self.board.distance(gun.cell, cell) == 1;
        let is_bare = |gun: &Battery, guards| guards == u8::from(is_beside(gun, unit.cell) && unit.is_steady());
        (unit.arm == Arm::Foot) & !(unit.is_harmless | unit.is_wrecked | unit.is_in_disorder)
            && self.batteries().iter().any(|gun| gun.guards.is_some_and(|it| is_bare(gun, it) && is_beside(gun, cell)))
    }

    /// How far off the nearest enemy is that the unit could see from a cell, up to `range`.
    pub(super) fn nearest_in_sight(&self, unit: &Sighting, from: Cell, range: u8) -> Option<u8> {
        self.nearest_that(from, range, |enemy| self.position.can_see(unit.id, from, enemy.cell))
            .map(|(distance, _)| distance)
    }

    /// The same for any test, which is made of as few as may be. Markers are left out.
    pub fn nearest_that(&self, from: Cell, range: u8, passes: impl Fn(&Sighting) -> bool) -> Option<(u8, &Sighting)> {
        let distances = self.board.distances_from(from);
        let mut last = 0;
        loop {
            // In order of distance, and then of their places in the list.
            let key = |(place, enemy): (u32, &Sighting)| {
                let distance = distances[enemy.index()];
                let key = u32::from(distance) << 16 | place;
                key_if((key > last) & (distance <= range) & !enemy.is_marker, key)
            };
            let (key, place) = least((0..).zip(self.enemies).map(key))?;
            if passes(&self.enemies[place]) {
                return Some(((key >> 16) as u8, &self.enemies[place]));
            }
            last = key;
        }
    }

    /// For a gun that has no target, the best place near by that has one.
    pub(super) fn battery_site(&self, gun: &Sighting) -> Option<Goal> {
        let range = gun.range.min(FAIR_RANGE);
        let has_a_target = |from| self.nearest_in_sight(gun, from, range).is_some();
        if self.gap(gun.cell) > range + SURVEY || self.nearest_target(gun).is_some_and(|it| it <= range) {
            return None;
        }
        let grid = self.board.grid;
        let steps = self.board.steps_to(gun.cell);
        let victim = Victim::of(gun);
        let mut sites: SmallVec<[(f32, Cell); 64]> = SmallVec::new();
        for index in grid.rows_round(gun.cell, SURVEY).flatten() {
            let is_near = (steps[index] <= SURVEY) & (1..=range).contains(&self.theirs[index].nearest());
            if is_near & (self.ours[index].nearest() > 0) {
                sites.push((f32::from(steps[index]) + STEPS_FOR_SAFETY * self.danger(victim, index), grid.cell(index)));
            }
        }
        // The bits of a positive number are in its own order.
        while let Some((_, place)) = least(sites.iter().map(|(cost, _)| cost.to_bits())) {
            let (_, cell) = sites.remove(place);
            if has_a_target(cell) {
                return Some(Goal { cell, within: 0 });
            }
        }
        None
    }
}
