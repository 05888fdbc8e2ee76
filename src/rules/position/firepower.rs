//! Who can shoot how far, and to what effect.

use super::Position;
use crate::rules::{
    board::Cell,
    condition::Condition,
    ids::UnitId,
    setup::{Arm, Drill, Quality},
    strength::Sp,
    throw::{Reason, Throw},
};

/// The terms of fire by factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Factors {
    pub weapon: u8,
    pub figures: Sp,
    pub actions: u8,
    /// For cover and the like.
    pub percent: u16,
}

impl Factors {
    /// In hundredths of a figure killed.
    pub fn total(self) -> u16 {
        let product = u32::from(self.weapon) * u32::from(self.figures.0) * u32::from(self.actions);
        (product * u32::from(self.percent) / 100).min(u16::MAX.into()) as u16
    }
}

impl Position {
    /// On level ground.
    pub fn range(&self, id: UnitId) -> u8 {
        self.range_with(id, false)
    }

    pub fn longest_range(&self, id: UnitId) -> u8 {
        self.range_with(id, true)
    }

    pub fn range_at(&self, id: UnitId, from: Cell, to: Cell) -> u8 {
        self.range_with(id, self.board().height(from) > self.board().height(to))
    }

    fn range_with(&self, id: UnitId, is_above: bool) -> u8 {
        let level = self.spec(id).kind.range;
        let range = level + if is_above && level > 0 { self.numbers().height_range as u8 } else { 0 };
        self.gun(id).map_or(range, |gun| range.min(gun.range()))
    }

    /// Line of sight for the unit as if it stood in `from`. It is the same both ways, except
    /// that a gun fires over units on lower ground than its own, and some guns over any.
    pub fn can_see(&self, id: UnitId, from: Cell, to: Cell) -> bool {
        let board = self.board();
        let [own, theirs] = [from, to].map(|cell| board.height(cell));
        // Troops are fired over if they stand lower than this.
        let clears = match self.gun(id).is_some_and(|gun| gun.over_units) {
            true => u8::MAX,
            false => own * u8::from(self.spec(id).kind.arm == Arm::Gun),
        };
        board.grid.line_is_clear(from, to, |cell| {
            let ground = board.ground(cell);
            let is_in_the_way = |other| other != id && ground.height >= clears && !self.is_marker(other);
            ground.hides(own.max(theirs)) || self.at(cell).troops.is_some_and(is_in_the_way)
        })
    }

    pub fn in_cover(&self, id: UnitId) -> bool {
        self.board().terrain(self.unit(id).cell).gives_cover() || self.unit(id).is(Condition::Sheltered)
    }

    /// The dice that the unit rolls when it fires, as far as its ammunition goes.
    pub fn volleys(&self, id: UnitId) -> u8 {
        self.spec(id).kind.volleys.min(self.unit(id).ammunition.unwrap_or(u8::MAX))
    }

    /// For a unit in `from` that spends `further` actions beyond the first.
    pub fn fire_factors(&self, id: UnitId, from: Cell, target: UnitId, further: u8) -> Factors {
        let unit = self.unit(id);
        let numbers = self.numbers();
        let factors = &self.spec(id).kind.factors;
        let range = usize::from(self.board().distance(from, self.unit(target).cell));
        let scales = [
            (self.in_cover(target), numbers.factor_cover as u32),
            (unit.drill == Drill::Column, numbers.factor_column as u32),
            (unit.is(Condition::Sighted), 200),
        ];
        Factors {
            weapon: factors.get(range.saturating_sub(1)).or(factors.last()).copied().unwrap_or(0),
            figures: unit.strength,
            actions: 1 + further,
            percent: scales
                .iter()
                .filter(|(applies, _)| *applies)
                .fold(100, |percent, (_, scale)| percent * scale / 100) as u16,
        }
    }

    pub fn fire_throw(&self, id: UnitId, target: UnitId, further: u8) -> Throw {
        let numbers = self.numbers();
        let [height, below] = [id, target].map(|unit| self.board().height(self.unit(unit).cell));
        Throw::needing(numbers.fire_hit)
            .with(true, numbers.fire_aimed * further as i8, Reason::Aim)
            .with(height > below, numbers.height_fire, Reason::Height)
            .with(self.unit(id).is(Condition::Sighted), Condition::BONUS, Reason::Marksmen)
            .with(self.unit(id).is(Condition::Tired), -numbers.tired, Reason::Tired)
            .with(self.escort(id).is_some(), numbers.fire_leader, Reason::Leader)
            .with(self.in_cover(target), -numbers.fire_cover, Reason::Cover)
            .with(self.unit(id).drill == Drill::Column, -numbers.fire_column, Reason::Column)
    }

    /// The highest D6 score at which a hit by small arms costs this unit a figure.
    pub fn loss_score(&self, id: UnitId) -> i8 {
        let numbers = self.numbers();
        match self.spec(id).quality {
            Quality::Elite => numbers.loss_elite,
            Quality::Average => numbers.loss_average,
            Quality::Poor => numbers.loss_poor,
        }
    }

    /// The chance that a hit by small arms from `from` costs a figure rather than ground.
    pub fn chance_hit_kills(&self, from: Cell, target: UnitId) -> f32 {
        match self.loss_score(target) {
            score @ ..6 if self.line_of_retreat(target, from).is_some() => f32::from(score) / 6.0,
            _ => 1.0,
        }
    }
}
