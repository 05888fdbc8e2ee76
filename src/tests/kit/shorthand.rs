//! Short ways to write cells, cards, orders and the events that a test expects.

use crate::rules::{
    board::{Cell, Facing},
    cards::Card,
    command::Order,
    condition::Condition,
    event::{Cause, Event, Test},
    gun::Face,
    ids::UnitId,
    strength::Sp,
    throw::Roll,
};

pub type At = [i8; 2];

/// Cards by their codes: `"2S 10S joker"`.
pub fn cards(codes: &str) -> Vec<Card> {
    codes.split_whitespace().map(|code| code.parse().unwrap()).collect()
}

pub fn faces(codes: &str) -> Vec<Face> {
    codes.split_whitespace().map(|code| code.parse().unwrap()).collect()
}

pub fn sorted(mut cards: Vec<Card>) -> Vec<Card> {
    cards.sort();
    cards
}

pub fn go(to: At) -> Order {
    Order::Move { to: to.into(), facing: None }
}

pub fn fire(target: UnitId) -> Order {
    Order::Fire { target, aimed: false }
}

pub fn aim(target: UnitId) -> Order {
    Order::Fire { target, aimed: true }
}

pub fn moved(unit: UnitId, path: &[At], facing: Facing) -> Event {
    Event::Move { unit, path: path.iter().copied().map(Cell::from).collect(), facing }
}

pub fn volley(unit: UnitId, target: UnitId, score: u8, needs: u8) -> Event {
    Event::Volley { unit, target, roll: Roll { score, needs } }
}

/// Each roll is a score and what it needs, the charger's first.
pub fn melee(charger: UnitId, defender: UnitId, rolls: [(u8, u8); 2]) -> Event {
    Event::Melee { charger, defender, rolls: rolls.map(|(score, needs)| Roll { score, needs }) }
}

pub fn tested(unit: UnitId, test: Test, score: u8, needs: u8) -> Event {
    Event::Test { unit, test, roll: Roll { score, needs } }
}

pub fn loss(unit: UnitId, sp: u16, cause: Cause) -> Event {
    Event::Loss { unit, sp: Sp(sp), cause }
}

pub fn fell_back(unit: UnitId, to: At) -> Event {
    Event::FallBack { unit, to: to.into() }
}

pub fn became(unit: UnitId, condition: Condition, holds: bool) -> Event {
    Event::Condition { unit, condition, holds }
}
