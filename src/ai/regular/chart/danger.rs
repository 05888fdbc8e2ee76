//! What a unit could do to an enemy so far off. It is a quick guess, in figures, that ignores lines of sight.

use crate::{
    ai::regular::sighting::Sighting,
    rules::{
        position::{CANISTER_RANGE, Position},
        setup::Arm,
    },
};

/// What is left of a danger if the enemy must move first, and if he must rally first.
const AFTER_MOVING: f32 = 0.55;
const AFTER_RALLYING: f32 = 0.3;
/// What a volley, a cannon shot and an even charge cost.
const VOLLEY: f32 = 0.5;
const BALL: f32 = 0.35;
const CHARGE: f32 = 0.2;
/// What each point of a better type adds to a charge, and what being ridden down does.
const EDGE: f32 = 0.15;
const RIDDEN_DOWN: f32 = 1.0;

/// Units that have the same to fear from a charge: steady troops, and then the prey of horse, each by their
/// bonus in melee from −1 up; and last those who never fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Victim(u8);

impl Victim {
    pub const KINDS: u8 = 8;
    const FIRST_PREY: u8 = 4;
    const HARMLESS: Victim = Victim(7);

    pub fn of(unit: &Sighting) -> Self {
        let bonus = |most| (unit.melee_bonus.clamp(-1, most) + 1) as u8;
        match unit.is_in_disorder | (unit.arm == Arm::Gun) {
            _ if unit.is_harmless => Self::HARMLESS,
            true => Self(Self::FIRST_PREY + bonus(1)),
            false => Self(bonus(2)),
        }
    }

    pub fn number(self) -> usize {
        self.0.into()
    }

    fn melee_bonus(self) -> f32 {
        if self == Self::HARMLESS { 0.0 } else { f32::from(self.0 % Self::FIRST_PREY) - 1.0 }
    }

    fn is_prey_to(self, enemy: &Sighting) -> bool {
        self == Self::HARMLESS || (self.0 >= Self::FIRST_PREY && enemy.arm == Arm::Mounted)
    }
}

/// To each kind of victim in turn.
pub fn dangers(position: &Position, enemy: &Sighting, distance: u8) -> impl Iterator<Item = f32> {
    let fire = fire_from(position, enemy, distance);
    let readiness = enemy.chance_of_troops() * if enemy.is_in_disorder { AFTER_RALLYING } else { 1.0 };
    (0..Victim::KINDS).map(move |kind| fire.max(charge_from(enemy, distance, Victim(kind))) * readiness)
}

fn fire_from(position: &Position, enemy: &Sighting, distance: u8) -> f32 {
    let must_move = distance > enemy.range;
    if enemy.range == 0 || (must_move && (enemy.arm == Arm::Gun || distance > enemy.range + enemy.stride)) {
        return 0.0;
    }
    let kind = &position.spec(enemy.id).kind;
    let toll = if kind.roundshot {
        let canister = if distance <= CANISTER_RANGE { position.numbers().canister } else { 0 };
        BALL * (3.0 / f32::from(distance)).min(1.5) * (1.0 + 0.5 * f32::from(canister))
    } else if position.setup.fires_by_factors {
        f32::from(kind.factors.last().copied().unwrap_or(0)) * enemy.strength / 50.0
    } else {
        VOLLEY * f32::from(kind.volleys)
    };
    toll * if must_move { AFTER_MOVING } else { 1.0 }
}

fn charge_from(enemy: &Sighting, distance: u8, victim: Victim) -> f32 {
    if distance > enemy.lunge() {
        return 0.0;
    }
    let edge = EDGE * (f32::from(enemy.melee_bonus) - victim.melee_bonus());
    let toll = CHARGE + edge + if victim.is_prey_to(enemy) { RIDDEN_DOWN } else { 0.0 };
    toll.max(0.0) * if distance > enemy.stride + 1 { AFTER_MOVING } else { 1.0 }
}
