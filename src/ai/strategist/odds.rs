//! A quick guess at a battle, fitted to those that regulars have fought under the Commander's Pack.

use super::sketch::Corps;
use crate::rules::campaign::{Encounter, Stand, Theatre};

/// A friend who marches to the guns comes late, and counts for this much of his strength.
pub const HELP: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Odds {
    pub encounter: Encounter,
    /// The attacker's.
    pub chance: f32,
}

impl Odds {
    /// `help` is the strength that comes to the attacker and to the defender.
    pub fn of(theatre: &Theatre, attacker: &Corps, defender: &Corps, help: [f32; 2]) -> Self {
        let stand = |corps: &Corps| Stand { side: corps.side, cell: corps.cell, strength: corps.strength };
        let encounter = Encounter::between(theatre, stand(attacker), stand(defender));
        let against = match encounter {
            Encounter::Pitched if theatre.town_at(defender.cell).is_some() => 2.5,
            Encounter::Pitched => 1.3,
            Encounter::Crossing => 1.6,
            Encounter::Rearguard => 1.3,
            Encounter::Storm => 3.2,
        };
        let weight = |corps: &Corps, help: f32| (corps.strength + HELP * help) * corps.mettle;
        let ratio = weight(defender, help[1]) / weight(attacker, help[0]);
        Self { encounter, chance: 1.0 / (1.0 + against * ratio * ratio) }
    }

    /// The winner's losses and the loser's, from the loser's strength.
    pub fn losses(self, loser: f32) -> [f32; 2] {
        let shares = if self.encounter == Encounter::Rearguard { [0.5, 0.4] } else { [0.33, 0.55] };
        shares.map(|share| share * loser)
    }
}
