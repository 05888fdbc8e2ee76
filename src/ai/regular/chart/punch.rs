//! A guess at what a unit's fire would do, before there is a target to ask the rules about.

use super::REACH;
use crate::{
    ai::regular::sighting::Sighting,
    rules::{
        gun::{Circumstances, ShotOutcome},
        position::{CANISTER_RANGE, Position},
        throw::Throw,
    },
};

#[derive(Clone, Copy, Default)]
pub struct Punch {
    /// By distance, the last for any beyond `REACH`: the figures that one action's fire costs troops in the open.
    figures: [f32; REACH as usize + 2],
    /// The part of that which each further action adds, and the part that is left when it is tired.
    pub aim: f32,
    pub when_tired: f32,
    pub is_by_cards: bool,
    /// It has no ammunition left.
    pub(super) is_spent: bool,
}

impl Punch {
    pub(super) fn of(position: &Position, unit: &Sighting) -> Self {
        let numbers = position.numbers();
        let kind = &position.spec(unit.id).kind;
        let by_distance = |figures: &dyn Fn(u8) -> f32| {
            std::array::from_fn(|distance| match distance as u8 {
                distance if (1..=unit.range).contains(&distance) => figures(distance),
                _ => 0.0,
            })
        };
        let volleys = f32::from(kind.volleys);
        if let Some(gun) = position.gun(unit.id) {
            let figures = by_distance(&|distance| {
                let odds = gun.odds(Circumstances::NONE, distance);
                let canister = if kind.roundshot && distance <= CANISTER_RANGE { numbers.canister } else { 0 };
                volleys * (odds.mean_damage + odds[ShotOutcome::Hit] * f64::from(canister)) as f32
            });
            let when_tired = if numbers.tired > 0 { 0.4 } else { 1.0 };
            return Self { figures, when_tired, is_by_cards: true, ..Self::default() };
        }
        if position.setup.fires_by_factors {
            let factor = |distance| kind.factors.get(usize::from(distance) - 1).or(kind.factors.last()).copied();
            let figures = by_distance(&|distance| f32::from(factor(distance).unwrap_or(0)) * unit.strength / 100.0);
            return Self { figures, aim: 1.0, when_tired: 1.0, ..Self::default() };
        }
        let hits = |bonus| Throw::needing(numbers.fire_hit - bonus).chance();
        Self {
            figures: by_distance(&|_| volleys * hits(0)),
            aim: hits(numbers.fire_aimed) / hits(0) - 1.0,
            when_tired: hits(-numbers.tired).max(0.1) / hits(0),
            ..Self::default()
        }
    }

    pub fn at(&self, distance: u8) -> f32 {
        self.figures[usize::from(distance.min(REACH + 1))]
    }
}
