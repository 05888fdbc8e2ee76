//! The options that change whichever gun is in use.

use super::{Gun, Method};
use crate::rules::options::{AUTO, OptionKind, OptionSpec, Options};

const AS_THE_GUN_SAYS: OptionKind = OptionKind::Choice(&[AUTO, "yes", "no"]);

pub const WIDE_AFTER: OptionSpec = OptionSpec {
    key: "wide-after",
    name: "Deviations to go wide",
    help: "How many deviating cards carry a shot into the next cell. Auto takes the number from the gun, usually 2.",
    kind: OptionKind::Derived { min: 1, max: 9 },
    formerly: None,
};
const FULL_PACK: OptionSpec = OptionSpec {
    key: "full-pack",
    name: "Guns use a full pack",
    help: "Each playing card of a gun's deck comes in all four suits, and each Joker twice.",
    kind: AS_THE_GUN_SAYS,
    formerly: None,
};
const MODIFIERS: OptionSpec = OptionSpec {
    key: "modifiers",
    name: "Tactics change the deck",
    help: "Cover, firing from higher ground and a target in square each add or remove the cards that the gun names.",
    kind: AS_THE_GUN_SAYS,
    formerly: None,
};

pub const OPTIONS: &[OptionSpec] = &[WIDE_AFTER, FULL_PACK, MODIFIERS];

impl Gun {
    pub fn with_options(&self, options: &Options) -> Self {
        let Method::Cards(deck) = &self.method else { return self.clone() };
        let flag = |spec, usual: bool| if options.is(spec, AUTO) { usual } else { options.is_on(spec) };
        let changed = deck.changed(|deck| {
            deck.wide_after = options.count(&WIDE_AFTER).unwrap_or(deck.wide_after);
            deck.full_pack = flag(&FULL_PACK, deck.full_pack);
            deck.uses_modifiers = flag(&MODIFIERS, deck.uses_modifiers);
        });
        if changed == **deck { self.clone() } else { self.with_deck(changed) }
    }
}
