//! Looking back on a battle: how strength ebbed, where it turned, and who had the luck.

mod deeds;
mod luck;
mod strength;
mod telling;
mod turning_points;

pub use luck::{Luck, LuckLine};
pub use strength::{Moment, in_campaign as strength_in_campaign};
pub use turning_points::TurningPoint;

use crate::rules::{
    event::Event,
    position::Position,
    record::Record,
    view::{Account, SeenEvent},
};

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
        Self::of_history(History { opening: &record.opening(), events: record.events() })
    }

    pub fn of_account(account: &Account) -> Self {
        Self::of_history(History { opening: &account.opening, events: &account.events })
    }

    /// From no more than one viewer has seen. Events keep their numbers in the whole history, which has `length`.
    pub fn as_seen(opening: &Position, seen: &[SeenEvent], length: usize) -> Self {
        let events: Vec<Event> = seen.iter().map(|it| it.event().clone()).collect();
        let mut review = Self::of_history(History { opening, events: &events });
        let renumber = |index: &mut usize| *index = seen.get(*index).map_or(length, SeenEvent::at);
        // The first moment is the opening, whatever was the first thing seen.
        review.strength.iter_mut().skip(1).for_each(|moment| renumber(&mut moment.event));
        review.turning_points.iter_mut().flat_map(|point| [&mut point.event, &mut point.end]).for_each(renumber);
        review
    }

    fn of_history(history: History) -> Self {
        Self {
            strength: strength::over_time(history),
            turning_points: turning_points::find(history),
            luck: luck::of(history),
        }
    }
}

#[derive(Clone, Copy)]
struct History<'a> {
    opening: &'a Position,
    events: &'a [Event],
}

impl History<'_> {
    /// Visits each event with its index and the position just before it, and gives the last position.
    fn walk(self, mut visit: impl FnMut(usize, &Event, &Position)) -> Position {
        let mut position = self.opening.clone();
        for (index, event) in self.events.iter().enumerate() {
            visit(index, event, &position);
            position.apply(event);
        }
        position
    }
}
