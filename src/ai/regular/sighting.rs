//! What the computer notes of a unit.

use crate::rules::{
    board::Cell,
    condition::Condition,
    ids::UnitId,
    position::Position,
    setup::{Arm, UnitType},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub id: UnitId,
    pub cell: Cell,
    index: u16,
    pub arm: Arm,
    pub stride: u8,
    /// 0 if it has nothing to fire.
    pub range: u8,
    pub melee_bonus: i8,
    /// For a marker, what it is likely to have.
    pub strength: f32,
    /// It has lost so much that it should be kept out of the fight.
    pub is_wrecked: bool,
    pub is_in_disorder: bool,
    pub is_tired: bool,
    pub is_marker: bool,
    pub is_harmless: bool,
}

impl Sighting {
    pub fn of(position: &Position, id: UnitId) -> Self {
        let unit = position.unit(id);
        let kind = &position.spec(id).kind;
        let is_marker = position.is_marker(id);
        Self {
            id,
            is_marker,
            is_harmless: kind.is_harmless,
            cell: unit.cell,
            index: position.board().grid.index(unit.cell) as u16,
            arm: kind.arm,
            stride: kind.stride,
            range: if unit.ammunition == Some(0) || kind.is_harmless { 0 } else { position.range(id) },
            melee_bonus: kind.melee_bonus,
            strength: f32::from(unit.strength) * if is_marker { position.chance_of_troops(unit.side) } else { 1.0 },
            is_wrecked: 3 * unit.strength.0 <= kind.strength.0,
            is_in_disorder: unit.is_in_disorder(),
            is_tired: unit.is(Condition::Tired),
        }
    }

    /// Its cell's `Grid::index`.
    pub fn index(&self) -> usize {
        self.index.into()
    }

    /// Elephants and baggage keep their place in the line.
    pub fn is_horse(&self) -> bool {
        (self.arm == Arm::Mounted) & (self.stride > 1)
    }

    pub fn stands_in_line(&self) -> bool {
        (self.arm != Arm::Gun) & !self.is_horse() & !self.is_wrecked & !self.is_harmless & (self.stride > 0)
    }

    /// Whether it adds to the nerve of friends beside it.
    pub fn is_steady(&self) -> bool {
        !self.is_in_disorder & !self.is_marker
    }

    pub fn chance_of_troops(&self) -> f32 {
        if self.is_marker { self.strength / f32::from(UnitType::MARKER_STRENGTH) } else { 1.0 }
    }

    /// How far off it could charge with its next activation, guessing at the usual two actions.
    pub fn lunge(&self) -> u8 {
        if self.arm == Arm::Gun || self.is_harmless || self.stride == 0 { 0 } else { 2 * self.stride + 1 }
    }
}
