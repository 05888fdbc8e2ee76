//! The orders that a person has left with his units. No rule reads them: an adjutant turns them into commands.

use std::collections::BTreeMap;

use super::{board::Cell, ids::UnitId, side::PerSide, strength::Sp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Until a target appears.
    Hold,
    /// It stands, and takes the best shot that it has.
    FireAtWill,
    KeepFiring(UnitId),
    March(Cell),
    /// A leader stays with the troops in his cell.
    Stay,
}

/// A task, with how things stood when it was given, so that a change can be noticed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandingOrder {
    pub task: Task,
    pub strength: Sp,
    pub targets: Vec<UnitId>,
    pub chargers: Vec<UnitId>,
    /// The last round in which it used a card that any unit could have had.
    pub took_card_in: Option<u16>,
}

/// How things stood when a person last gave a side an order himself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LastWord {
    pub round: u16,
    /// Its units that were in melee or in disorder.
    pub troubled: Vec<UnitId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StandingOrders {
    pub units: BTreeMap<UnitId, StandingOrder>,
    pub last_word: PerSide<LastWord>,
}

impl StandingOrders {
    pub fn task(&self, unit: UnitId) -> Option<Task> {
        self.units.get(&unit).map(|order| order.task)
    }
}
