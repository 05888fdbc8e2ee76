//! The morale test that some sequences call for.

use super::Position;
use crate::rules::{board::Cell, ids::UnitId, setup::Quality};

impl Position {
    /// What its quality and a leader add to a unit's morale.
    pub fn steadiness(&self, id: UnitId) -> i8 {
        let quality = match self.spec(id).quality {
            Quality::Poor => -1,
            Quality::Average => 0,
            Quality::Elite => 1,
        };
        quality + i8::from(self.leader_near(id, self.unit(id).cell).is_some())
    }

    /// The 2D6 score at or under which the unit passes.
    pub fn morale(&self, id: UnitId) -> u8 {
        let lost = self.spec(id).kind.strength - self.unit(id).strength;
        (self.numbers().morale - (lost.0 / 2) as i8 + self.steadiness(id)).max(0) as u8
    }

    pub fn morale_chance(&self, id: UnitId) -> f32 {
        if self.spec(id).is_leader() || self.is_marker(id) {
            return 1.0;
        }
        let morale = self.morale(id);
        f32::from((1..=6).map(|first| morale.saturating_sub(first).min(6)).sum::<u8>()) / 36.0
    }

    /// What a unit that loses its nerve runs from: its opponent in melee, or else the nearest enemy.
    pub(in crate::rules) fn threat_to(&self, id: UnitId) -> Option<Cell> {
        let unit = self.unit(id);
        let nearest = || self.nearest_troops(unit.side.enemy(), unit.cell).map(|(_, enemy)| enemy);
        self.opponents(id).next().or_else(nearest).map(|enemy| self.unit(enemy).cell)
    }
}
