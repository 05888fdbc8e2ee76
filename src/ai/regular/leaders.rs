//! Where a leader does most good, and at what risk.

use smallvec::SmallVec;

use super::{Appraisal, appraisal::Sighting};
use crate::rules::{board::Cell, ids::UnitId, setup::Arm};

/// Troops with an enemy this near are in action.
pub const IN_ACTION: u8 = 3;

/// The cells of the units that a leader could steady, and what each would be worth.
pub type Needs = SmallVec<[(Cell, f32); 12]>;

impl Appraisal<'_> {
    pub(super) fn has_another_leader(&self, troops: &Sighting, than: UnitId) -> bool {
        let position = self.position;
        let reach = position.numbers().leader_reach as u8;
        let mut others = self.leaders.iter().filter(|&&leader| leader != than);
        others.any(|&leader| position.board().distance(position.unit(leader).cell, troops.cell) <= reach)
    }

    /// Here and below, `enemies` are those near enough to matter.
    pub(super) fn needs_of_a_leader(&self, leader: &Sighting, radius: u8, enemies: &[Sighting]) -> Needs {
        let position = self.position;
        let style = self.style;
        let reach = radius.saturating_add(position.numbers().leader_reach as u8);
        let is_needy = |friend: &&Sighting| {
            position.board().distance(friend.cell, leader.cell) <= reach
                && !friend.is_marker
                && (friend.is_in_disorder || self.is_in_action(friend.cell, enemies))
                && !self.has_another_leader(friend, leader.id)
        };
        let need = |friend: &Sighting| style.steadying + if friend.is_in_disorder { style.rallying } else { 0.0 };
        self.friends.iter().filter(is_needy).map(|friend| (friend.cell, need(friend))).collect()
    }

    fn is_in_action(&self, cell: Cell, enemies: &[Sighting]) -> bool {
        enemies.iter().any(|enemy| self.position.board().distance(enemy.cell, cell) <= IN_ACTION)
    }

    pub(super) fn steadying_from(&self, cell: Cell, needs: &Needs) -> f32 {
        let reach = self.position.numbers().leader_reach as u8;
        needs.iter().filter(|(at, _)| self.position.board().distance(*at, cell) <= reach).map(|(_, need)| need).sum()
    }

    /// What he adds to any troops in the cell, less the risk that he runs there.
    pub(super) fn leading_from(&self, cell: Cell, enemies: &[Sighting]) -> f32 {
        let position = self.position;
        let style = self.style;
        let Some(troops) = position.at(cell).troops.map(|id| Sighting::of(position, id)) else {
            let hunters = enemies.iter().filter(|enemy| position.board().distance(enemy.cell, cell) < enemy.lunge());
            return -style.lone_leader * hunters.count() as f32;
        };
        let is_fit = troops.arm != Arm::Gun
            && !troops.is_marker
            && !troops.is_harmless
            && !troops.is_wrecked
            && !troops.is_in_disorder;
        let leading = style.escort + if self.is_in_action(cell, enemies) { style.escort_in_action } else { 0.0 };
        let risk = self.danger(&troops, cell, enemies) * self.chance_of_risk(troops.id, cell);
        (if is_fit { leading } else { 0.0 }) - style.leader_care * risk * self.chance_a_leader_falls() * style.leader
    }

    /// The chance that a hit on these troops puts their leader at risk.
    pub(super) fn chance_of_risk(&self, troops: UnitId, cell: Cell) -> f32 {
        if self.position.tests_nerve() { self.chance_to_waver(troops, cell) } else { 1.0 }
    }

    pub(super) fn chance_a_leader_falls(&self) -> f32 {
        f32::from(7 - self.position.numbers().leader_falls) / 6.0
    }
}
