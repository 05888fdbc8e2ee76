//! Where each unit is bound, by its arm and the army's plan.

use super::{
    Appraisal,
    appraisal::{Sighting, Sightings},
    mission,
    scheme::Posture,
};
use crate::rules::{
    board::Cell,
    position::SURPRISE_RANGE,
    setup::{Arm, Directive},
};

/// A leader chooses among this many of the nearest units.
const RETINUE: usize = 16;
/// An army that holds keeps within this many steps of its objectives, and turns on an enemy who is as near.
const PERIMETER: u8 = 2;
/// The range that a gun closes to, and the longest at which it counts as being in action.
const GOOD_RANGE: u8 = 4;
const FAIR_RANGE: u8 = 5;
/// A gun with no target looks this many steps round it for a place that has one.
const SURVEY: u8 = 4;
/// The steps that it would go to avoid losing a figure there.
const STEPS_FOR_SAFETY: f32 = 3.0;
/// A unit goes this much further at most for a better goal than the nearest.
const DETOUR: u8 = 3;
/// Horse rides after prey that is no further off than this.
const PURSUIT: u8 = 6;

#[derive(Clone, Copy)]
pub struct Goal {
    pub cell: Cell,
    /// It wants to come no nearer than this.
    pub within: u8,
}

impl Appraisal<'_> {
    pub(super) fn goal(&self, unit: &Sighting) -> Option<Goal> {
        if let Some(site) = self.scheme.kept_by(unit.id) {
            return Some(Goal { cell: site.cell, within: 0 });
        }
        if let Some(goal) = self.goal_under_orders(unit) {
            return Some(goal);
        }
        if let Some((_, exit)) = mission::exit_for(self.position, unit.id) {
            return Some(Goal { cell: exit, within: 0 });
        }
        match unit.arm {
            Arm::Leader => self.goal_of_a_leader(unit),
            _ if unit.is_wrecked || unit.is_in_disorder || unit.is_harmless => None,
            Arm::Gun if unit.range == 0 => None,
            Arm::Gun => self
                .battery_site(unit)
                .or_else(|| self.goal_of_the_mission(unit))
                .or_else(|| self.place_in_the_line(unit)),
            _ if unit.is_marker && self.lies_low(unit) => None,
            _ if let Some(goal) = self.goal_of_the_mission(unit) => Some(goal),
            _ if unit.is_horse() && self.has_a_line() => self.goal_of_horse(unit),
            _ => self.place_in_the_line(unit),
        }
    }

    fn posture_of(&self, unit: &Sighting) -> Posture {
        match self.directive(unit.id) {
            Some(Directive::Attack) if self.scheme.posture == Posture::Hold => Posture::Attack,
            _ => self.scheme.posture,
        }
    }

    /// A marker in cover is worth more where it is, unless the army must go forward, or it is to attack and they are near.
    fn lies_low(&self, unit: &Sighting) -> bool {
        let pounces = self.directive(unit.id) == Some(Directive::Attack) && self.gap(unit.cell) <= SURPRISE_RANGE;
        self.scheme.posture != Posture::Attack && !pounces && self.position.in_cover(unit.id)
    }

    /// How near it wants to come. Only by going up to a marker is it sure to see under it.
    pub(super) fn standoff(&self, unit: &Sighting, enemy: &Sighting) -> u8 {
        match unit.arm {
            Arm::Gun => unit.range.min(GOOD_RANGE),
            _ if enemy.is_marker => 1,
            _ => unit.range.max(1),
        }
    }

    /// Horse can wait on the wings only if there is enough foot to do the fighting.
    pub(super) fn has_a_line(&self) -> bool {
        let horse = self.friends.iter().filter(|friend| friend.is_horse()).count();
        self.friends.iter().filter(|friend| stands_in_line(friend)).count() >= horse
    }

    /// By the way round. As the crow flies, the nearest could change with each step there and back.
    pub(super) fn steps_from(&self, unit: &Sighting) -> impl Fn(Cell) -> u8 {
        let board = self.position.board();
        let steps = board.steps_to(unit.cell);
        move |cell| steps[board.grid.index(cell)]
    }

    fn place_in_the_line(&self, unit: &Sighting) -> Option<Goal> {
        let board = self.position.board();
        let steps = self.steps_from(unit);
        let holds = self.posture_of(unit) != Posture::Attack;
        let is_gun = unit.arm == Arm::Gun;
        // Those behind go elsewhere instead of queuing, which stretches the army into a line.
        let crowd = |goal: Cell| {
            let ours = board.distance(unit.cell, goal).min(PERIMETER + 1);
            let ahead = self.friends.iter().filter(|friend| board.distance(friend.cell, goal) < ours);
            if is_gun { 0.0 } else { self.style.crowding * ahead.count() as f32 }
        };
        let sites =
            self.scheme.sites.iter().filter(|site| site.is_pressing() && (holds || !site.is_ours)).map(|site| {
                let within = match (holds, is_gun) {
                    (true, _) => PERIMETER + u8::from(is_gun),
                    (false, true) => unit.range.min(GOOD_RANGE),
                    (false, false) => 1,
                };
                (
                    f32::from(steps(site.cell)) - self.style.pull * site.call + crowd(site.cell),
                    Goal { cell: site.cell, within },
                )
            });
        let intrudes = |enemy: &&Sighting| {
            let mut ours = self.scheme.sites.iter().filter(|site| site.is_ours);
            // It is no use sitting under a fire that it cannot return.
            let distance = board.distance(unit.cell, enemy.cell);
            let outranges_it = unit.range < distance && distance <= enemy.range.min(GOOD_RANGE);
            !holds
                || outranges_it
                || (ours.clone().next().is_none() && distance <= PERIMETER + 1)
                || ours.any(|site| board.distance(site.cell, enemy.cell) <= PERIMETER + enemy.range.clamp(1, 3))
        };
        let eagerness = if holds { self.style.pull } else { 0.0 };
        let intruders: Sightings = self.enemies.iter().filter(intrudes).copied().collect();
        let nearest = intruders.iter().map(|enemy| steps(enemy.cell)).min().unwrap_or(0);
        let quarry = intruders.iter().filter(|enemy| steps(enemy.cell) - nearest <= DETOUR).map(|enemy| {
            (f32::from(steps(enemy.cell)) - eagerness + crowd(enemy.cell), self.closing_with(unit, enemy))
        });
        sites.chain(quarry).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, goal)| goal)
    }

    /// For a gun that has no target, the best place near by that has one.
    fn battery_site(&self, gun: &Sighting) -> Option<Goal> {
        let position = self.position;
        let board = position.board();
        let range = gun.range.min(FAIR_RANGE);
        let is_near = |enemy: &&Sighting| !enemy.is_marker && board.distance(gun.cell, enemy.cell) <= range + SURVEY;
        let enemies: Sightings = self.enemies.iter().filter(is_near).copied().collect();
        let has_a_target = |from: Cell| {
            enemies
                .iter()
                .any(|enemy| board.distance(from, enemy.cell) <= range && position.can_see(gun.id, from, enemy.cell))
        };
        if enemies.is_empty() || has_a_target(gun.cell) {
            return None;
        }
        let steps = self.steps_from(gun);
        let mut best = None;
        let mut least = f32::INFINITY;
        for cell in board.grid.cells().filter(|&cell| steps(cell) <= SURVEY && position.at(cell).troops.is_none()) {
            let march = f32::from(steps(cell));
            if march < least && has_a_target(cell) {
                let cost = march + STEPS_FOR_SAFETY * self.danger(gun, cell, &enemies);
                if cost < least {
                    least = cost;
                    best = Some(Goal { cell, within: 0 });
                }
            }
        }
        best
    }

    /// After any enemy that it could ride down, and otherwise to the nearest end of the line.
    fn goal_of_horse(&self, unit: &Sighting) -> Option<Goal> {
        let position = self.position;
        let steps = self.steps_from(unit);
        let is_prey = |enemy: &&Sighting| {
            let is_easy = enemy.is_in_disorder || enemy.is_wrecked || position.is_locked(enemy.id);
            let is_bare_gun =
                || enemy.arm == Arm::Gun && position.steady_neighbours(enemy.id, enemy.cell).next().is_none();
            steps(enemy.cell) <= PURSUIT && position.board().terrain(enemy.cell).is_open() && (is_easy || is_bare_gun())
        };
        let prey = self.enemies.iter().filter(is_prey).min_by_key(|enemy| steps(enemy.cell));
        let line = self.friends.iter().filter(|friend| stands_in_line(friend));
        let nearest = line.clone().map(|friend| steps(friend.cell)).min().unwrap_or(0);
        let wing = line
            .filter(|friend| steps(friend.cell) - nearest <= DETOUR)
            .min_by_key(|friend| u16::from(steps(friend.cell)) + u16::from(self.gap(friend.cell)));
        // In a mission the foot may be far behind, or under other orders.
        if !position.setup.is_pitched && prey.is_none() && (nearest > PURSUIT || self.time_left < 0.4) {
            return self.place_in_the_line(unit);
        }
        prey.map(|prey| Goal { cell: prey.cell, within: 2 }).or(wing.map(|wing| Goal { cell: wing.cell, within: 1 }))
    }

    /// He wants to be where the fighting is, in a part of the line that has no other leader.
    fn goal_of_a_leader(&self, leader: &Sighting) -> Option<Goal> {
        let board = self.position.board();
        let steps = self.steps_from(leader);
        let needs_him = |friend: &&Sighting| {
            friend.arm != Arm::Gun
                && !friend.is_harmless
                && !friend.is_marker
                && !friend.is_wrecked
                && !self.has_another_leader(friend, leader.id)
        };
        let mut unled: Sightings = self.friends.iter().filter(needs_him).copied().collect();
        if unled.len() > RETINUE {
            unled.sort_by_key(|friend| board.distance(friend.cell, leader.cell));
            unled.truncate(RETINUE);
        }
        let remoteness = |friend: &&Sighting| {
            2 * u16::from(self.gap(friend.cell)) + u16::from(steps(friend.cell)) + 4 * u16::from(friend.is_horse())
        };
        unled.iter().min_by_key(remoteness).map(|friend| Goal { cell: friend.cell, within: 0 })
    }
}

fn stands_in_line(unit: &Sighting) -> bool {
    unit.arm != Arm::Gun && !unit.is_horse() && !unit.is_wrecked && !unit.is_harmless && unit.stride > 0
}
