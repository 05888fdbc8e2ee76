//! One unit's business: where it is bound, and what each place within its reach is worth to it.

use super::{
    Appraisal,
    appraisal::{Sighting, Sightings},
};
use crate::rules::{
    board::{Board, Cell},
    ids::UnitId,
    position::Allowance,
    setup::Arm,
};

/// A unit further than this from its second-nearest friend is straying.
const SUPPORTING: u8 = 2;
/// A leader chooses among this many of the nearest units.
const RETINUE: usize = 16;

/// No shot to come counts for more than this.
const BEST_FIELD: f32 = 0.5;

pub struct Errand<'a> {
    appraisal: &'a Appraisal<'a>,
    unit: UnitId,
    arm: Arm,
    daring: f32,
    haste: f32,
    /// Steps to its goal from each cell, and how close it wants to come.
    goal: Option<(&'a [u8], u8)>,
    /// Only those near enough to matter, so that a large battle costs little more than a small one.
    pub enemies: Sightings,
    pub fires_after_moving: bool,
}

impl<'a> Errand<'a> {
    /// For cells within `radius` of the unit.
    pub fn new(appraisal: &'a Appraisal<'a>, unit: UnitId, radius: u8) -> Self {
        let position = appraisal.position;
        let board = position.board();
        let here = position.unit(unit).cell;
        let arm = position.spec(unit).kind.arm;
        let range = position.longest_range(unit);
        let matters =
            |enemy: &&Sighting| board.distance(enemy.cell, here).saturating_sub(radius) <= range.max(enemy.menace);
        let style = appraisal.style;
        let daring = appraisal.daring(unit);
        let pace = match arm {
            Arm::Foot => 1.0,
            Arm::Mounted => style.horse_pace,
            Arm::Gun => style.gun_pace,
            Arm::Leader => style.leader_pace,
        };
        Self {
            appraisal,
            unit,
            arm,
            daring,
            haste: pace * (1.0 + 0.3 * daring),
            fires_after_moving: range > 0 && arm != Arm::Gun,
            goal: goal(appraisal, unit).map(|(cell, close)| (board.steps_to(cell), close)),
            enemies: appraisal.enemies.iter().filter(matters).copied().collect(),
        }
    }

    fn to_go(&self, cell: Cell) -> u8 {
        let grid = self.appraisal.position.board().grid;
        self.goal.map_or(0, |(steps, close)| steps[grid.index(cell)].saturating_sub(close))
    }

    fn progress(&self, to_go: u8) -> f32 {
        let style = self.appraisal.style;
        let to_go = f32::from(to_go);
        -(style.pace + style.straggling * to_go.min(10.0)) * to_go * self.haste
    }

    /// A quick figure for the best that any move could bring, with the attack after it.
    pub fn most_within(&self, radius: u8) -> f32 {
        let appraisal = self.appraisal;
        let style = self.appraisal.style;
        let board = appraisal.position.board();
        let here = appraisal.position.unit(self.unit).cell;
        let prizes = appraisal.prizes.iter().filter(|prize| board.distance(prize.cell, here) <= radius);
        let prize = || prizes.map(|prize| self.prize(prize.cell)).fold(0.0, f32::max);
        let shelter = (style.cover + style.height * f32::from(Board::MAX_HEIGHT)) * (1.0 - 0.6 * self.daring);
        self.progress(self.to_go(here).saturating_sub(radius))
            + match self.arm {
                Arm::Leader => style.escort + style.escort_in_action,
                Arm::Gun => prize() + shelter + self.thrill() + style.field_of_fire * BEST_FIELD,
                Arm::Mounted | Arm::Foot if self.enemies.is_empty() => prize() + 0.5 * shelter,
                Arm::Mounted | Arm::Foot => f32::INFINITY,
            }
    }

    /// A rash general is drawn to danger.
    fn thrill(&self) -> f32 {
        (-self.fear()).max(0.0) * self.enemies.len() as f32
    }

    pub fn worth_of(&self, cell: Cell) -> f32 {
        let board = self.appraisal.position.board();
        let style = self.appraisal.style;
        let threats =
            self.enemies.iter().filter(|enemy| board.distance(enemy.cell, cell) <= enemy.menace).count() as f32;
        self.progress(self.to_go(cell))
            + match self.arm {
                Arm::Leader => self.as_leader(cell, threats),
                Arm::Gun => self.as_troops(cell, threats) - style.gun_danger * threats + self.field_of_fire(cell),
                Arm::Mounted | Arm::Foot => self.as_troops(cell, threats),
            }
    }

    /// A quick figure that `worth_of` cannot exceed.
    pub fn most_for(&self, cell: Cell) -> f32 {
        let style = self.appraisal.style;
        let thrill = self.thrill();
        self.progress(self.to_go(cell))
            + match self.arm {
                Arm::Leader => self.as_leader(cell, 1.0).max(0.0),
                Arm::Gun => self.prize(cell) + self.shelter(cell) + thrill + style.field_of_fire * BEST_FIELD,
                Arm::Mounted | Arm::Foot => self.prize(cell) + self.shelter(cell) + thrill,
            }
    }

    fn as_leader(&self, cell: Cell, threats: f32) -> f32 {
        let style = self.appraisal.style;
        let is_with_troops = self.appraisal.position.at(cell).troops.is_some();
        if is_with_troops { style.escort + style.escort_in_action * threats.min(1.0) } else { -0.2 * threats }
    }

    fn fear(&self) -> f32 {
        self.appraisal.style.danger - 0.03 * self.daring
    }

    fn shelter(&self, cell: Cell) -> f32 {
        let ground = self.appraisal.position.board().ground(cell);
        let style = self.appraisal.style;
        let cover = if ground.terrain.gives_cover() { style.cover } else { 0.0 };
        (cover + style.height * f32::from(ground.height)) * (1.0 - 0.6 * self.daring)
    }

    fn prize(&self, cell: Cell) -> f32 {
        let appraisal = self.appraisal;
        let style = self.appraisal.style;
        appraisal.prizes.iter().find(|prize| prize.cell == cell).map_or(0.0, |prize| {
            let urgency = if prize.is_ours { 0.5 } else { 1.5 - appraisal.time_left };
            style.prize + style.prize_points * prize.points * urgency
        })
    }

    fn as_troops(&self, cell: Cell, threats: f32) -> f32 {
        let board = self.appraisal.position.board();
        let others = self.appraisal.friends.iter().filter(|friend| friend.id != self.unit);
        let second = second_least(others.map(|friend| board.distance(friend.cell, cell)));
        let straying = if second == u8::MAX { 0 } else { second.saturating_sub(SUPPORTING) };
        self.prize(cell) + self.shelter(cell) * if threats > 0.0 { 1.0 } else { 0.5 }
            - self.fear() * threats
            - self.appraisal.style.straying * f32::from(straying)
    }

    /// A gun cannot move and fire, so a place is worth part of the shot that it offers next time.
    fn field_of_fire(&self, cell: Cell) -> f32 {
        let shot = self.appraisal.best_attack(self.unit, Allowance::of(1), cell, &self.enemies);
        shot.map_or(0.0, |(worth, _)| self.appraisal.style.field_of_fire * worth.clamp(0.0, BEST_FIELD))
    }
}

/// Or any that is near enough, as soon as one is found.
fn second_least(distances: impl Iterator<Item = u8>) -> u8 {
    let [mut least, mut second] = [u8::MAX; 2];
    for next in distances {
        (least, second) = (least.min(next), second.min(next.max(least)));
        if second <= SUPPORTING {
            break;
        }
    }
    second
}

fn goal(appraisal: &Appraisal, unit: UnitId) -> Option<(Cell, u8)> {
    let position = appraisal.position;
    let board = position.board();
    let state = position.unit(unit);
    let arm = position.spec(unit).kind.arm;
    let steps = |goal: Cell| board.steps_to(goal)[board.grid.index(state.cell)];
    let range = if state.ammunition == Some(0) { 0 } else { position.range(unit) };
    if arm == Arm::Leader {
        // He wants to be where the fighting is, so he follows the friend nearest to it.
        let is_unled = |friend: &&Sighting| {
            friend.arm != Arm::Gun && position.escort(friend.id).is_none_or(|leader| leader == unit)
        };
        let mut unled: Sightings = appraisal.friends.iter().filter(is_unled).copied().collect();
        if unled.len() > RETINUE {
            unled.sort_by_key(|friend| board.distance(friend.cell, state.cell));
            unled.truncate(RETINUE);
        }
        let remoteness = |friend: &&Sighting| {
            2 * u16::from(appraisal.nearest(&appraisal.enemies, friend.cell).map_or(0, |(distance, _)| distance))
                + u16::from(steps(friend.cell))
        };
        return unled.iter().min_by_key(remoteness).map(|friend| (friend.cell, 0));
    }
    if arm == Arm::Gun && range == 0 {
        return None;
    }
    let standoff = if arm == Arm::Gun { range.min(4) } else { range.max(1) };
    let prizes = appraisal.prizes.iter().map(|prize| {
        let is_manned = position.at(prize.cell).troops.is_some_and(|other| other != unit);
        let pull = if is_manned && prize.is_ours { 0.0 } else { appraisal.style.pull + prize.points.min(12.0) / 6.0 };
        let close = if arm == Arm::Gun { standoff.min(2) } else { u8::from(is_manned) };
        (f32::from(steps(prize.cell)) - pull, prize.cell, close)
    });
    // The nearest by the way round. As the crow flies, it could change with each step there and back.
    let from_here = board.steps_to(state.cell);
    let quarry = appraisal.enemies.iter().filter(|_| !appraisal.can_wait);
    let quarry = quarry.map(|enemy| (from_here[board.grid.index(enemy.cell)], enemy.cell)).min_by_key(|it| it.0);
    let goals = prizes.chain(quarry.map(|(steps, cell)| (f32::from(steps), cell, standoff)));
    goals.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell, close)| (cell, close))
}
