//! How each side stands.

use std::cmp::Ordering;

use super::Position;
use crate::rules::{ids::UnitId, side::Side, strength::Sp};

impl Position {
    /// The losses at which the side breaks.
    pub fn breaking_losses(&self, side: Side) -> Sp {
        self.twelfths(side, self.numbers().break_twelfths)
    }

    /// The losses at which the side is spent, if that comes before it breaks.
    pub fn spending_losses(&self, side: Side) -> Option<Sp> {
        let losses = self.twelfths(side, self.numbers().spent_twelfths);
        (Sp::NONE < losses && losses < self.breaking_losses(side)).then_some(losses)
    }

    fn twelfths(&self, side: Side, twelfths: i8) -> Sp {
        Sp((u32::from(self.starting_strength[side].0) * twelfths as u32).div_ceil(12) as u16)
    }

    /// Whether the side would quit the field if the round ended now. An army with a mission sees it through.
    pub fn is_giving_way(&self, side: Side) -> bool {
        self.spent[side] && !self.scenario().mission.is_set() && self.ahead_on_points() == Some(side.enemy())
    }

    pub(in crate::rules) fn is_broken(&self, side: Side) -> bool {
        // A leader is one figure, so any more figures than there are pieces must include troops.
        let may_have_none = usize::from(self.strength(side).0) <= self.roll(side).len() || !self.setup.is_pitched;
        let has_none = || !self.scenario().regiments(side).any(|id| self.unit(id).is_in_play());
        self.losses[side].total() >= self.breaking_losses(side) || (may_have_none && has_none())
    }

    pub fn takes_ground(&self, id: UnitId) -> bool {
        !self.spec(id).is_leader() && !self.spec(id).kind.is_harmless && !self.is_marker(id)
    }

    pub fn objective_points(&self, side: Side) -> u32 {
        let held = self.scenario().objectives.iter().zip(&self.holders).filter(|(_, holder)| **holder == Some(side));
        held.map(|(objective, _)| u32::from(objective.points)).sum()
    }

    /// Objectives held, and a point for each figure that the enemy has lost.
    pub fn score(&self, side: Side) -> u32 {
        self.objective_points(side) + u32::from(self.losses[side.enemy()].total().0)
    }

    pub fn ahead_on_points(&self) -> Option<Side> {
        match self.score(Side::Red).cmp(&self.score(Side::Black)) {
            Ordering::Greater => Some(Side::Red),
            Ordering::Less => Some(Side::Black),
            Ordering::Equal => None,
        }
    }
}
