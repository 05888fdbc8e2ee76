//! Each side's cards and dice, against what was to be expected of them.

mod cards;
mod dice;

use super::History;
use crate::rules::side::{PerSide, Side};

/// A result this many standard deviations out comes about once in fifteen battles, each way.
const REMARKABLE: f64 = 1.5;

/// A sum of trials, in each of which more is better for the side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Luck {
    pub trials: u32,
    pub actual: f64,
    pub expected: f64,
    pub variance: f64,
}

impl Luck {
    /// Standard deviations above expectation. What was certain has none.
    pub fn deviations(&self) -> f64 {
        if self.variance > 1e-9 { (self.actual - self.expected) / self.variance.sqrt() } else { 0.0 }
    }

    pub fn verdict(&self) -> &'static str {
        match self.deviations() {
            REMARKABLE.. => "lucky",
            below if below <= -REMARKABLE => "unlucky",
            _ => "as expected",
        }
    }

    fn trial(succeeded: bool, chance: f64) -> Self {
        Self { trials: 1, actual: succeeded.into(), expected: chance, variance: chance * (1.0 - chance) }
    }

    /// One of some values that were all equally likely.
    fn draw(actual: f64, possible: impl Iterator<Item = f64>) -> Self {
        let (count, sum, squares) = possible
            .fold((0.0, 0.0, 0.0), |(count, sum, squares), value| (count + 1.0, sum + value, squares + value * value));
        let expected: f64 = sum / count;
        Self { trials: 1, actual, expected, variance: (squares / count - expected * expected).max(0.0) }
    }
}

impl std::ops::AddAssign for Luck {
    fn add_assign(&mut self, other: Luck) {
        self.trials += other.trials;
        self.actual += other.actual;
        self.expected += other.expected;
        self.variance += other.variance;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LuckLine {
    pub label: &'static str,
    pub by_side: PerSide<Luck>,
}

/// In the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Matter {
    CardsWon,
    ActionsDrawn,
    LowCards,
    Cuts,
    Tosses,
    MovingOn,
    ActionPoints,
    Cannon,
    SmallArms,
    Melee,
    Saves,
    Morale,
}

impl Matter {
    fn label(self) -> &'static str {
        match self {
            Matter::CardsWon => "Cards won",
            Matter::ActionsDrawn => "Actions drawn",
            Matter::LowCards => "Low cards, to act first",
            Matter::Cuts => "Cuts won",
            Matter::Tosses => "Tosses won",
            Matter::MovingOn => "Draws to move on",
            Matter::ActionPoints => "Action points",
            Matter::Cannon => "Cannon hits",
            Matter::SmallArms => "Small-arms hits",
            Matter::Melee => "Melee blows",
            Matter::Saves => "Saving rolls",
            Matter::Morale => "Morale rolls",
        }
    }
}

#[derive(Default)]
struct Ledger(std::collections::BTreeMap<Matter, PerSide<Luck>>);

impl Ledger {
    fn enter(&mut self, matter: Matter, side: Side, luck: Luck) {
        self.0.entry(matter).or_default()[side] += luck;
    }
}

/// A line for each matter that chance has had a say in.
pub(super) fn of(history: History) -> Vec<LuckLine> {
    let mut ledger = Ledger::default();
    history.walk(|_, event, position| {
        cards::enter(&mut ledger, event, position);
        dice::enter(&mut ledger, event, position);
    });
    ledger.0.into_iter().map(|(matter, by_side)| LuckLine { label: matter.label(), by_side }).collect()
}
