//! What one army amounts to, as it is felt in one cell.

use super::danger::{self, Victim};
use crate::{
    ai::regular::sighting::Sighting,
    rules::{position::Position, setup::Arm},
};

/// A unit is felt no further off than this.
pub const REACH: u8 = 6;
/// Horse that is this near gives foot a reason to form square.
pub const HORSE_AT_HAND: u8 = 2;
/// Dangers are whole numbers of these parts of a figure, so that taking one away leaves exactly what was there.
const PARTS: f32 = 256.0;
const EACH_BYTE: u64 = u64::MAX / 255;

/// What is counted of the pieces near a cell.
#[derive(Clone, Copy)]
pub enum Count {
    SteadyNeighbours,
    /// Who would steady troops there.
    Leaders,
    /// Troops who could move into it.
    Hunters,
    /// Troops who could charge it.
    Chargers,
    Horse,
    /// Neighbours who would be charged from it in the flank, in disorder or at their guns.
    Openings,
}

/// Its counts are packed into words, so that a unit is added to a cell in four additions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Influence {
    /// A byte for each distance, of the troops who are no further off.
    troops: u64,
    /// A byte for each `Count`.
    counts: u64,
    /// Two bytes for each kind of `Victim`.
    dangers: [u64; 2],
}

/// What one piece adds at each distance. The last is nothing.
pub type Aura = [Influence; REACH as usize + 2];

pub fn aura(position: &Position, unit: &Sighting) -> Aura {
    std::array::from_fn(|distance| match distance as u8 {
        distance if unit.arm == Arm::Leader => {
            Influence::one(Count::Leaders, distance <= position.numbers().leader_reach as u8)
        }
        distance @ ..=REACH => Influence::of_troops(position, unit, distance),
        _ => Influence::default(),
    })
}

impl Influence {
    pub fn one(count: Count, applies: bool) -> Self {
        Self { counts: u64::from(applies) << (8 * count as u8), ..Self::default() }
    }

    fn of_troops(position: &Position, unit: &Sighting, distance: u8) -> Self {
        let counts = [
            (Count::SteadyNeighbours, distance == 1 && unit.is_steady()),
            (Count::Hunters, distance < unit.lunge()),
            (Count::Chargers, distance <= unit.lunge()),
            (Count::Horse, distance <= HORSE_AT_HAND && unit.is_horse()),
        ];
        let mut dangers = [0; 2];
        for (kind, danger) in danger::dangers(position, unit, distance).enumerate() {
            dangers[kind / 4] |= u64::from((danger * PARTS + 0.5) as u16) << (16 * (kind % 4));
        }
        Self {
            troops: EACH_BYTE << (8 * distance) & u64::MAX >> 8,
            counts: counts.into_iter().map(|(count, applies)| Self::one(count, applies).counts).sum(),
            dangers,
        }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        self.with_each_word(other, u64::wrapping_add)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        self.with_each_word(other, u64::wrapping_sub)
    }

    #[inline]
    fn with_each_word(self, other: Self, work: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            troops: work(self.troops, other.troops),
            counts: work(self.counts, other.counts),
            dangers: [work(self.dangers[0], other.dangers[0]), work(self.dangers[1], other.dangers[1])],
        }
    }

    pub fn count(&self, count: Count) -> u8 {
        (self.counts >> (8 * count as u8)) as u8
    }

    pub fn has(&self, count: Count) -> bool {
        self.count(count) > 0
    }

    /// `distance` is at most `REACH`.
    pub fn troops_within(&self, distance: u8) -> u8 {
        (self.troops >> (8 * distance)) as u8
    }

    /// How far off the nearest troops are, or one more than `REACH`.
    pub fn nearest(&self) -> u8 {
        first_byte(self.troops)
    }

    pub fn second_nearest(&self) -> u8 {
        first_byte(self.troops & !EACH_BYTE)
    }

    /// In figures, in the open.
    pub fn danger_to(&self, victim: Victim) -> f32 {
        let kind = victim.number();
        f32::from((self.dangers[kind / 4 % 2] >> (16 * (kind % 4))) as u16) / PARTS
    }
}

/// That is not zero, or else the last.
fn first_byte(word: u64) -> u8 {
    (word | 1 << 63).trailing_zeros() as u8 / 8
}
