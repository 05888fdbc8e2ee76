//! What a mission asks of each unit: to run for an exit, to escort those who do, or to hunt them.

use smallvec::SmallVec;

use super::{Appraisal, goals::Goal, leaders::IN_ACTION, sighting::Sighting};
use crate::rules::{
    board::Cell,
    ids::UnitId,
    position::Position,
    setup::{Aim, Arm, Directive, Guise, Quota},
    side::Side,
};

/// An escort clears this much of the road ahead, and marches this far along it when it is clear.
const ROAD_TO_CLEAR: usize = 5;
const VANGUARD: usize = 2;
/// An enemy this near to the wagons, or to their road, is the escort's business.
const NEAR_THE_WAGONS: u8 = 4;
const NEAR_THE_ROAD: u8 = 2;
const KEPT_CLEAR: usize = 3;
/// With an enemy as near as this, a wagon risks so many figures for each cell between it and its escort.
const OUT_OF_HARMS_WAY: u8 = 6;
const UNGUARDED: f32 = 0.3;
/// From this near, a hunter goes straight for his quarry instead of heading it off.
const POUNCE: u8 = 4;

pub type Road = SmallVec<[Cell; 16]>;

pub struct Traffic {
    /// What lies ahead of the foremost wagon.
    pub wagon_road: Road,
    /// The cells in which troops would hold up wagons, or friends who are withdrawing.
    pub tracks: Road,
}

/// The nearest exit that the unit should leave by, and the steps to it.
#[inline]
pub fn exit_for(position: &Position, id: UnitId) -> Option<(u8, Cell)> {
    if position.scenario().mission.victories.is_empty() { None } else { nearest_exit(position, id) }
}

fn nearest_exit(position: &Position, id: UnitId) -> Option<(u8, Cell)> {
    let scenario = position.scenario();
    let unit = position.unit(id);
    let spec = position.spec(id);
    let is_wanted = |quota: Quota| match quota.of {
        // Guns cover the others.
        None => {
            !spec.is_leader() && (spec.kind.arm != Arm::Gun || !has_enough_without_guns(position, quota, unit.side))
        }
        Some(of) => {
            spec.formation.is_some_and(|own| own == of || scenario.formation(of).posting.guise == Guise::Hidden(own))
        }
    };
    let lines =
        scenario.mission.victories.iter().filter(|victory| victory.side == unit.side && position.can_be_met(victory));
    let exits = lines.filter_map(|victory| match &victory.aim {
        Aim::Exit { quota, cells } if is_wanted(*quota) && spec.kind.stride > 0 => Some(cells),
        _ => None,
    });
    let steps = |exit: Cell| position.steps_for(id, exit)[position.board().grid.index(unit.cell)];
    let is_barred = |exit: Cell| position.enemy_troops_at(exit, unit.side).is_some();
    let ways = exits.flatten().map(|&exit| (steps(exit), exit)).filter(|&(steps, _)| steps < u8::MAX);
    ways.min_by_key(|&(steps, exit)| steps.saturating_add(2 * u8::from(is_barred(exit))))
}

fn has_enough_without_guns(position: &Position, quota: Quota, side: Side) -> bool {
    let could_count = |&id: &UnitId| !position.unit(id).has_fallen() && position.apparent_kind(id).arm != Arm::Gun;
    position.counted_in(quota, side).filter(could_count).count() >= quota.units.into()
}

/// Whether it is of a formation that one side must save, or the other destroy.
pub fn is_at_stake(position: &Position, id: UnitId) -> bool {
    let formation = position.spec(id).formation;
    position.scenario().mission.victories.iter().any(|victory| match victory.aim {
        Aim::Exit { quota, .. } | Aim::Destroy(quota) => quota.of.is_some() && quota.of == formation,
        Aim::Hold(_) => false,
    })
}

/// The cells from the one after the unit's own to its exit.
pub fn road_of(position: &Position, id: UnitId) -> Road {
    exit_for(position, id).map(|(_, exit)| way_to(position, id, exit)).unwrap_or_default()
}

fn way_to(position: &Position, id: UnitId, goal: Cell) -> Road {
    let board = position.board();
    let steps = |cell| position.steps_for(id, goal)[board.grid.index(cell)];
    let onward = |&cell: &Cell| board.links(cell).map(|(next, _)| next).find(|&next| steps(next) < steps(cell));
    std::iter::successors(Some(position.unit(id).cell), onward).skip(1).collect()
}

impl Appraisal<'_> {
    /// From 0 with time to spare, to 1 when it must march every round to get there.
    pub(super) fn urgency(&self, unit: &Sighting, steps: u8) -> f32 {
        let rounds_left = self.time_left * f32::from(self.position.scenario().rounds) - 1.0;
        (f32::from(steps) / (2.0 * f32::from(unit.stride.max(1)) * rounds_left.max(0.5))).min(1.0)
    }

    pub(super) fn goal_of_the_mission(&self, unit: &Sighting) -> Option<Goal> {
        (!self.position.setup.is_pitched).then_some(())?;
        self.escorting(unit).or_else(|| self.hunting(unit))
    }

    pub(super) fn closing_with(&self, unit: &Sighting, enemy: &Sighting) -> Goal {
        Goal { cell: enemy.cell, within: self.standoff(unit, enemy) }
    }

    fn escorting(&self, unit: &Sighting) -> Option<Goal> {
        let board = self.position.board();
        let wagons = || self.friends.iter().filter(|friend| friend.is_harmless);
        let road = &self.traffic().wagon_road;
        let ahead = &road[..road.len().min(ROAD_TO_CLEAR)];
        let last = *ahead.last()?;
        let is_a_threat = |enemy: &&Sighting| {
            wagons().any(|wagon| board.distance(wagon.cell, enemy.cell) <= NEAR_THE_WAGONS)
                || ahead.iter().any(|&cell| board.distance(cell, enemy.cell) <= NEAR_THE_ROAD)
        };
        let remoteness = |enemy: &&Sighting| {
            let from_wagons = wagons().map(|wagon| board.distance(wagon.cell, enemy.cell)).min().unwrap_or(0);
            let is_left_to_scouts = enemy.is_marker && !self.position.spec(unit.id).kind.is_scout;
            u16::from(board.distance(unit.cell, enemy.cell))
                + 2 * u16::from(from_wagons)
                + 3 * u16::from(is_left_to_scouts)
        };
        let threat = self.enemies.iter().filter(is_a_threat).min_by_key(remoteness);
        let in_front = Goal { cell: ahead.get(VANGUARD).copied().unwrap_or(last), within: 1 };
        Some(threat.map_or(in_front, |enemy| self.closing_with(unit, enemy)))
    }

    /// Wagons, and troops who are withdrawing.
    pub(super) fn has_right_of_way(&self, unit: &Sighting) -> bool {
        unit.is_harmless || self.directive(unit.id) == Some(Directive::Withdraw)
    }

    pub(super) fn survey_the_roads(&self) -> Traffic {
        let roads = self.friends.iter().filter(|it| it.is_harmless).map(|wagon| road_of(self.position, wagon.id));
        Traffic {
            wagon_road: roads.filter(|road| !road.is_empty()).min_by_key(|road| road.len()).unwrap_or_default(),
            tracks: self.tracks_to_keep_clear(),
        }
    }

    /// The next few cells on the way of each unit that has the right of it.
    fn tracks_to_keep_clear(&self) -> Road {
        let way = |unit: &Sighting| match unit.is_harmless {
            true => road_of(self.position, unit.id),
            false => way_to(self.position, unit.id, self.rear(unit)),
        };
        self.friends
            .iter()
            .filter(|friend| self.has_right_of_way(friend))
            .flat_map(|unit| way(unit).into_iter().take(KEPT_CLEAR))
            .collect()
    }

    /// For a wagon in a cell, as figures that it might lose: it is safe only with fighting troops near by.
    pub(super) fn lack_of_escort(&self, cell: Cell) -> f32 {
        let guards = self.friends.iter().filter(|friend| !friend.is_harmless && friend.stride > 0);
        let gap = guards.map(|guard| self.position.board().distance(guard.cell, cell)).min().unwrap_or(0);
        if self.gap(cell) > OUT_OF_HARMS_WAY { 0.0 } else { UNGUARDED * f32::from(gap.saturating_sub(1)) }
    }

    fn hunting(&self, unit: &Sighting) -> Option<Goal> {
        let position = self.position;
        let steps = self.steps_from(unit);
        let quarry =
            self.enemies.iter().filter(|enemy| is_at_stake(position, enemy.id)).min_by_key(|it| steps(it.cell))?;
        if steps(quarry.cell) <= POUNCE {
            return Some(self.closing_with(unit, quarry));
        }
        let road = road_of(position, quarry.id);
        let is_in_time =
            |&(along, &cell): &(u8, &Cell)| steps(cell) / unit.stride.max(1) <= along / quarry.stride.max(1);
        let meeting = (1..).zip(&road).find(is_in_time).map(|(_, &cell)| Goal { cell, within: 1 });
        meeting.or(Some(self.closing_with(unit, quarry)))
    }

    /// What it is worth to find out what is under the markers that it would see from a cell.
    pub(super) fn scouting(&self, unit: &Sighting, cell: Cell) -> f32 {
        let is_found = |enemy: &&Sighting| enemy.is_marker && self.position.would_spot(unit.id, cell, enemy.cell);
        let is_scout = self.position.spec(unit.id).kind.is_scout && !unit.is_in_disorder;
        if is_scout && self.enemies.iter().any(|enemy| is_found(&enemy)) { self.style.scouting } else { 0.0 }
    }

    /// How far the unit would be ahead of friends who could join it, and among a stronger enemy, from 0 to 1.
    /// It matters less as night comes on, so that nobody waits for ever.
    pub(super) fn isolation(&self, unit: &Sighting, cell: Cell) -> f32 {
        if self.theirs[self.index(cell)].troops_within(IN_ACTION) == 0 {
            return 0.0;
        }
        let distances = self.board.distances_from(cell);
        let is_near = |other: &&Sighting| distances[other.index()] <= IN_ACTION;
        let strength = |units: &mut dyn Iterator<Item = &Sighting>| {
            units.filter(|it| !it.is_harmless).map(|it| it.strength).sum::<f32>()
        };
        let theirs = strength(&mut self.enemies.iter().filter(is_near));
        let others = || self.friends.iter().filter(|friend| friend.id != unit.id);
        let ours = unit.strength + strength(&mut others().filter(is_near));
        if theirs <= ours {
            return 0.0;
        }
        let is_coming = |friend: &&Sighting| {
            !is_near(friend)
                && friend.stride > 0
                && friend.arm != Arm::Gun
                && self.directive(friend.id).is_none_or(|it| it == Directive::Attack)
        };
        let behind = strength(&mut others().filter(is_coming));
        (theirs / ours - 1.0).min(1.0) * (2.0 * behind / ours).min(1.0) * self.time_left
    }
}

/// How much further the side has got with its victory lines than the enemy with his, in whole lines.
pub fn standing(position: &Position, side: Side) -> f32 {
    let lines = position.scenario().mission.victories.iter().map(|victory| {
        let (done, needed) = position.progress(victory);
        done as f32 / needed as f32 * if victory.side == side { 1.0 } else { -1.0 }
    });
    lines.sum()
}
