//! The steps of the turn sequence, and the options that are set.

use crate::{
    rules::{options::OptionValue, position::Position, setup::Setup},
    words::Section,
};

pub(super) fn options(setup: &Setup) -> Section {
    let mut section = Section::new("Options Set");
    let chosen = &setup.ruleset.options;
    for spec in setup.ruleset.sequence.all_options().filter(|spec| chosen.is_set(spec)) {
        let value = match chosen.get(spec) {
            OptionValue::Word(word) => word.replace('-', " "),
            number => number.to_string(),
        };
        section.term(spec.name, value);
    }
    section
}

/// `position` is a battle's first, with its packs made up.
pub(super) fn steps(position: &Position) -> Section {
    let mut section = Section::new("The Turn");
    for (step, text) in position.help().0 {
        match step {
            Some(step) => section.term(step, text),
            None => section.text(text),
        }
    }
    section
}
