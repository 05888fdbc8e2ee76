//! Where a leader does most good, and at what risk.

use super::{
    Appraisal,
    appraisal::{key_if, least},
    chart::{Count, Victim},
    goals::Goal,
    sighting::Sighting,
};
use crate::rules::{board::Cell, setup::Arm, strength::Sp};

/// Troops with an enemy this near are in action.
pub const IN_ACTION: u8 = 3;

impl Appraisal<'_> {
    fn leader_reach(&self) -> u8 {
        self.position.numbers().leader_reach as u8
    }

    /// Than the one who is so far from them.
    fn has_another_leader(&self, troops: &Sighting, distance: u8) -> bool {
        self.ours[troops.index()].count(Count::Leaders) > u8::from(distance <= self.leader_reach())
    }

    fn is_in_action(&self, index: usize) -> bool {
        self.theirs[index].troops_within(IN_ACTION) > 0
    }

    /// He wants to be where the fighting is, in a part of the line that has no other leader.
    pub(super) fn goal_of_a_leader(&self, leader: &Sighting) -> Option<Goal> {
        let steps = self.board.steps_to(leader.cell);
        let distances = self.board.distances_from(leader.cell);
        let remoteness = |friend: &Sighting| {
            let needs_him = (friend.arm != Arm::Gun)
                & !(friend.is_harmless | friend.is_marker | friend.is_wrecked)
                & !self.has_another_leader(friend, distances[friend.index()]);
            let gap = u16::from(self.gap(friend.cell));
            key_if(needs_him, 2 * gap + u16::from(steps[friend.index()]) + 4 * u16::from(friend.is_horse()))
        };
        least(self.friends.iter().map(remoteness)).map(|(_, place)| Goal { cell: self.friends[place].cell, within: 0 })
    }

    pub(super) fn steadying_from(&self, leader: &Sighting, cell: Cell) -> f32 {
        let style = self.style;
        let distances = self.board.distances_from(cell);
        let need = |friend: &Sighting| {
            let is_needy = !friend.is_marker
                & (friend.is_in_disorder | self.is_in_action(friend.index()))
                & !self.has_another_leader(friend, self.board.distance(friend.cell, leader.cell));
            f32::from(is_needy) * (style.steadying + style.rallying * f32::from(friend.is_in_disorder))
        };
        self.friends.iter().filter(|friend| distances[friend.index()] <= self.leader_reach()).map(need).sum()
    }

    /// What he adds to any troops in the cell, less the risk that he runs there.
    pub(super) fn leading_from(&self, cell: Cell) -> f32 {
        let position = self.position;
        let style = self.style;
        let index = self.index(cell);
        let Some(troops) = position.at(cell).troops.map(|id| self.chart.sighting(id)) else {
            return -style.lone_leader * f32::from(self.theirs[index].count(Count::Hunters));
        };
        let is_fit = (troops.arm != Arm::Gun) & troops.is_steady() & !troops.is_harmless & !troops.is_wrecked;
        let leading = style.escort + style.escort_in_action * f32::from(self.is_in_action(index));
        // Without tests of nerve, any hit on his troops puts him at risk.
        let holds = position.backed_nerve(troops.id, self.backing(troops.id), Sp::ONE).chance();
        let risk = self.danger(Victim::of(troops), index) * if position.tests_nerve() { 1.0 - holds } else { 1.0 };
        leading * f32::from(is_fit) - style.leader_care * risk * self.chance_a_leader_falls() * style.leader
    }

    pub(super) fn chance_a_leader_falls(&self) -> f32 {
        f32::from(7 - self.position.numbers().leader_falls) / 6.0
    }
}
