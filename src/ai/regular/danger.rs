//! What the enemy could do to a unit in a cell. It is a quick guess, in figures, that ignores lines of sight.

use super::{Appraisal, appraisal::Sighting};
use crate::rules::{
    board::Cell,
    position::CANISTER_RANGE,
    setup::{Arm, UnitType},
};

/// What is left of a danger in cover, if the enemy must move first, and if he must rally first.
const IN_COVER: f32 = 0.6;
const AFTER_MOVING: f32 = 0.55;
const AFTER_RALLYING: f32 = 0.3;
/// What a volley, a cannon shot and an even charge cost.
const VOLLEY: f32 = 0.5;
const BALL: f32 = 0.35;
const CHARGE: f32 = 0.2;
/// What each point of a better type adds to a charge, and what being ridden down does.
const EDGE: f32 = 0.15;
const RIDDEN_DOWN: f32 = 1.0;

impl Appraisal<'_> {
    pub(super) fn danger(&self, unit: &Sighting, cell: Cell, enemies: &[Sighting]) -> f32 {
        let board = self.position.board();
        let from = |enemy: &Sighting| {
            let distance = board.distance(enemy.cell, cell);
            let worst = self.fire_from(enemy, distance).max(self.charge_from(enemy, distance, unit));
            let is_there = if enemy.is_marker { enemy.strength / f32::from(UnitType::MARKER_STRENGTH) } else { 1.0 };
            worst * is_there * if enemy.is_in_disorder { AFTER_RALLYING } else { 1.0 }
        };
        enemies.iter().map(from).sum::<f32>() * if board.terrain(cell).gives_cover() { IN_COVER } else { 1.0 }
    }

    fn fire_from(&self, enemy: &Sighting, distance: u8) -> f32 {
        let must_move = distance > enemy.range;
        if enemy.range == 0 || (must_move && (enemy.arm == Arm::Gun || distance > enemy.range + enemy.stride)) {
            return 0.0;
        }
        let kind = &self.position.spec(enemy.id).kind;
        let toll = if kind.roundshot {
            let canister = if distance <= CANISTER_RANGE { self.position.numbers().canister } else { 0 };
            BALL * (3.0 / f32::from(distance)).min(1.5) * (1.0 + 0.5 * f32::from(canister))
        } else if self.position.setup.fires_by_factors {
            f32::from(kind.factors.last().copied().unwrap_or(0)) * enemy.strength / 50.0
        } else {
            VOLLEY * f32::from(kind.volleys)
        };
        toll * if must_move { AFTER_MOVING } else { 1.0 }
    }

    fn charge_from(&self, enemy: &Sighting, distance: u8, unit: &Sighting) -> f32 {
        if distance > enemy.lunge() {
            return 0.0;
        }
        let [theirs, ours] = [enemy, unit].map(|it| f32::from(self.position.spec(it.id).kind.melee_bonus));
        let is_prey = unit.is_harmless || (enemy.arm == Arm::Mounted && (unit.is_in_disorder || unit.arm == Arm::Gun));
        let toll = CHARGE + EDGE * (theirs - ours) + if is_prey { RIDDEN_DOWN } else { 0.0 };
        toll.max(0.0) * if distance > enemy.stride + 1 { AFTER_MOVING } else { 1.0 }
    }
}
