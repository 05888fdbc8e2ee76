//! Looking back on a battle: how strength ebbed, where it turned, and who had the luck.

mod deeds;
mod luck;
mod strength;
mod telling;
mod turning_points;

pub use luck::{Luck, LuckLine};
pub use strength::{Moment, in_campaign as strength_in_campaign};
pub use turning_points::TurningPoint;

use crate::rules::{event::Event, position::Position, record::Record};

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub strength: Vec<Moment>,
    /// In the order in which they happened.
    pub turning_points: Vec<TurningPoint>,
    pub luck: Vec<LuckLine>,
}

impl Review {
    /// It reads only the events, so the battle need not be over.
    pub fn of(record: &Record) -> Self {
        Self {
            strength: strength::over_time(record),
            turning_points: turning_points::find(record),
            luck: luck::of(record),
        }
    }
}

/// Visits each event with its index and the position just before it, and gives the last position.
fn walk(record: &Record, mut visit: impl FnMut(usize, &Event, &Position)) -> Position {
    let mut position = record.opening();
    for (index, event) in record.events().iter().enumerate() {
        visit(index, event, &position);
        position.apply(event);
    }
    position
}
