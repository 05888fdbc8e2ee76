//! Shipped battles, for tests that need a whole one.

use std::sync::Arc;

use crate::{
    ai::{Player, Seats},
    content::{Choices, Library},
    lab::play_on,
    rules::{record::Record, setup::Setup},
};

/// A built-in battle's id, and then any of `ruleset=ID`, `gun=ID` and `OPTION=VALUE`.
pub fn shipped(words: &str) -> Arc<Setup> {
    let library = Library::built_in();
    let mut words = words.split(' ');
    let mut choices = Choices::default();
    let file = &library.scenarios[words.next().unwrap()];
    for (key, value) in words.map(|word| word.split_once('=').unwrap()) {
        match key {
            "ruleset" => choices.ruleset = Some(value.into()),
            "gun" => choices.gun = Some(value.into()),
            _ => choices.options.push((key.into(), value.into())),
        }
    }
    library.set_up(file, &choices).unwrap()
}

/// Between two regulars, to the end.
pub fn played(setup: &Arc<Setup>, seed: u64) -> Record {
    let mut record = Record::new(setup.clone(), seed);
    record.with_battle(|battle| play_on(battle, &Seats::new(Player::Regular, Player::Regular), u64::MAX));
    record
}
