//! Words with a side's badge among them.

use std::{cmp::Reverse, ops::Range};

use crate::rules::{ids::UnitId, position::Position, setup::Scenario, side::Side};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase {
    pub text: String,
    /// Each goes before this byte of the text.
    pub badges: Vec<(usize, Side)>,
}

impl<T: Into<String>> From<T> for Phrase {
    fn from(text: T) -> Self {
        Self { text: text.into(), badges: Vec::new() }
    }
}

/// Where the text names these units, which are in the order in which it does.
pub(super) fn mentions(text: &str, units: &[UnitId], position: &Position) -> Vec<(Range<usize>, UnitId)> {
    let mut read = 0;
    let find = |&unit: &UnitId| {
        let name = &position.spec(unit).name;
        let start = read + text[read..].find(name)?;
        read = start + name.len();
        Some((start..read, unit))
    };
    units.iter().filter_map(find).collect()
}

impl Phrase {
    /// With a badge before the name of each of these units.
    pub fn naming(text: impl Into<String>, units: &[UnitId], position: &Position) -> Self {
        let text = text.into();
        let badges =
            mentions(&text, units, position).into_iter().map(|(at, unit)| (at.start, position.unit(unit).side));
        Self { badges: badges.collect(), text }
    }

    /// The same for a text that has their distinct names in any order, and perhaps with a small "the".
    pub fn naming_anywhere(text: String, units: &[UnitId], scenario: &Scenario) -> Self {
        let mut found: Vec<(Range<usize>, Side)> = Vec::new();
        for &unit in units {
            let name = scenario.distinct_name(unit);
            let places = text.match_indices(name.strip_prefix("The ").unwrap_or(&name));
            found.extend(places.map(|(at, name)| (at..at + name.len(), scenario.unit(unit).side)));
        }
        // One name may lie within another.
        found.sort_by_key(|(at, _)| (at.start, Reverse(at.end)));
        found.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        Self { badges: found.into_iter().map(|(at, side)| (at.start, side)).collect(), text }
    }

    pub fn then(mut self, more: impl Into<Phrase>) -> Self {
        let more = more.into();
        self.badges.extend(more.badges.into_iter().map(|(at, side)| (at + self.text.len(), side)));
        self.text += &more.text;
        self
    }

    /// Its badges stay with their words.
    pub fn replacing(self, old: &str, new: &str) -> Self {
        let moved = |(at, side): (usize, Side)| (self.text[..at].replace(old, new).len(), side);
        Self { badges: self.badges.iter().copied().map(moved).collect(), text: self.text.replace(old, new) }
    }

    pub fn badged(side: Side, text: impl Into<String>) -> Self {
        Self { text: text.into(), badges: vec![(0, side)] }
    }

    /// Something for each side in turn, after its badge.
    pub fn of_both(words: impl Fn(Side) -> String) -> Self {
        Self::badged(Side::Red, words(Side::Red)).then("  ").then(Self::badged(Side::Black, words(Side::Black)))
    }
}
