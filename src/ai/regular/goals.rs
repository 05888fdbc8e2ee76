//! Where each unit is bound, by its arm and the army's plan.

use super::{
    Appraisal,
    appraisal::{key_if, least},
    chart::Count,
    mission,
    scheme::Posture,
    sighting::Sighting,
};
use crate::ai::Temperament;
use crate::rules::{
    board::Cell,
    position::SURPRISE_RANGE,
    setup::{Arm, Directive},
};

/// An army that holds keeps within this many steps of its objectives, and turns on an enemy who is as near.
pub const PERIMETER: u8 = 2;
/// The range that a gun closes to.
pub const GOOD_RANGE: u8 = 4;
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
        if let Some(site) = self.scheme().kept_by(unit.id) {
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
            _ if self.waits_on_the_wing(unit) => self.goal_of_horse(unit),
            _ => self.place_in_the_line(unit),
        }
    }

    pub(super) fn waits_on_the_wing(&self, unit: &Sighting) -> bool {
        unit.is_horse() && self.scheme().has_a_line && self.temperament(unit.id) != Temperament::Rash
    }

    fn posture_of(&self, unit: &Sighting) -> Posture {
        let scheme = self.scheme();
        match (self.directive(unit.id), self.temperament(unit.id)) {
            (Some(Directive::Attack), _) if scheme.posture == Posture::Hold => Posture::Attack,
            (None, Temperament::Rash) => Posture::Attack,
            // He is content with what he has, until it is plain that it will not do.
            (None, Temperament::Cautious) if scheme.has_ground && self.time_left > 0.4 => Posture::Hold,
            _ => scheme.posture,
        }
    }

    /// A marker in cover is worth more where it is, unless the army must go forward, or it is to attack and they are near.
    fn lies_low(&self, unit: &Sighting) -> bool {
        let pounces = self.directive(unit.id) == Some(Directive::Attack) && self.gap(unit.cell) <= SURPRISE_RANGE;
        self.scheme().posture != Posture::Attack && !pounces && self.position.in_cover(unit.id)
    }

    /// How near it wants to come. Only by going up to a marker is it sure to see under it.
    pub(super) fn standoff(&self, unit: &Sighting, enemy: &Sighting) -> u8 {
        match unit.arm {
            Arm::Gun => unit.range.min(GOOD_RANGE),
            _ if enemy.is_marker || self.temperament(unit.id) == Temperament::Rash => 1,
            _ => unit.range.max(1),
        }
    }

    /// By the way round. As the crow flies, the nearest could change with each step there and back.
    pub(super) fn steps_from(&self, unit: &Sighting) -> impl Fn(Cell) -> u8 {
        let board = self.position.board();
        let steps = board.steps_to(unit.cell);
        move |cell| steps[board.grid.index(cell)]
    }

    fn place_in_the_line(&self, unit: &Sighting) -> Option<Goal> {
        let scheme = self.scheme();
        let steps = self.board.steps_to(unit.cell);
        let distances = self.board.distances_from(unit.cell);
        let holds = self.posture_of(unit) != Posture::Attack;
        let is_gun = unit.arm == Arm::Gun;
        let crowding = if is_gun { 0.0 } else { self.style.crowding };
        // Those behind go elsewhere instead of queuing, which stretches the army into a line.
        let remoteness = |goal: usize| {
            let ours = distances[goal].min(PERIMETER + 1);
            let ahead = self.ours[goal].troops_within(ours.saturating_sub(1)) * u8::from(ours > 0);
            f32::from(steps[goal]) + crowding * f32::from(ahead)
        };
        let pull = self.style.pull;
        // The bits of a positive number are in its own order.
        let key = |applies: bool, remoteness: f32| key_if(applies, (remoteness + pull.abs() + 1.0).to_bits());
        let site = least(scheme.sites.iter().map(|site| {
            key(site.is_pressing() & (holds | !site.is_ours), remoteness(self.index(site.cell)) - pull * site.call)
        }));
        let intrudes = |enemy: &Sighting, is_at_our_ground: bool| {
            // It is no use sitting under a fire that it cannot return.
            let distance = distances[enemy.index()];
            let outranges_it = (unit.range < distance) & (distance <= enemy.range.min(GOOD_RANGE));
            !holds | outranges_it | is_at_our_ground | (!scheme.has_ground & (distance <= PERIMETER + 1))
        };
        let enemies =
            || self.enemies.iter().zip(&scheme.intruders).map(|(enemy, &is_at)| (enemy, intrudes(enemy, is_at)));
        let nearest =
            enemies().map(|(enemy, intrudes)| key_if(intrudes, steps[enemy.index()])).fold(u32::MAX, u32::min);
        let eagerness = if holds { pull } else { 0.0 };
        let quarry = least(enemies().map(|(enemy, intrudes)| {
            let is_near = u32::from(steps[enemy.index()]) <= nearest.saturating_add(DETOUR.into());
            key(intrudes & is_near, remoteness(enemy.index()) - eagerness)
        }));
        match (site, quarry) {
            (Some((key, place)), _) if quarry.is_none_or(|(other, _)| key <= other) => {
                let within = match (holds, is_gun) {
                    (true, _) => PERIMETER + u8::from(is_gun),
                    (false, true) => unit.range.min(GOOD_RANGE),
                    (false, false) => 1,
                };
                Some(Goal { cell: scheme.sites[place].cell, within })
            }
            _ => quarry.map(|(_, place)| self.closing_with(unit, &self.enemies[place])),
        }
    }

    /// After any enemy that it could ride down, and otherwise to the nearest end of the line.
    fn goal_of_horse(&self, unit: &Sighting) -> Option<Goal> {
        let position = self.position;
        let steps = self.board.steps_to(unit.cell);
        let as_prey = |enemy: &Sighting| {
            let is_bare_gun = (enemy.arm == Arm::Gun) & !self.theirs[enemy.index()].has(Count::SteadyNeighbours);
            let is_easy = enemy.is_in_disorder | enemy.is_wrecked | is_bare_gun | position.is_locked(enemy.id);
            let steps = steps[enemy.index()];
            key_if(is_easy & (steps <= PURSUIT) & self.board.terrain(enemy.cell).is_open(), steps)
        };
        if let Some((_, prey)) = least(self.enemies.iter().map(as_prey)) {
            return Some(Goal { cell: self.enemies[prey].cell, within: 2 });
        }
        let in_line = |friend: &Sighting| key_if(friend.stands_in_line(), steps[friend.index()]);
        let nearest = least(self.friends.iter().map(in_line)).map_or(0, |(steps, _)| steps);
        // In a mission the foot may be far behind, or under other orders.
        if !position.setup.is_pitched && (nearest > PURSUIT.into() || self.time_left < 0.4) {
            return self.place_in_the_line(unit);
        }
        let as_wing = |friend: &Sighting| {
            let steps = in_line(friend);
            key_if(steps <= nearest + u32::from(DETOUR), steps.saturating_add(self.gap(friend.cell).into()))
        };
        least(self.friends.iter().map(as_wing)).map(|(_, wing)| Goal { cell: self.friends[wing].cell, within: 1 })
    }
}
