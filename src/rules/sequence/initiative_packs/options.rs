//! The options of `initiative-packs`: the article's variations, and its two examples as presets.

use crate::rules::{
    options::{AUTO, OFF_BY_DEFAULT, ON_BY_DEFAULT, OptionKind, OptionSpec},
    side::PerSide,
};

const fn option(key: &'static str, name: &'static str, help: &'static str, kind: OptionKind) -> OptionSpec {
    OptionSpec { key, name, help, kind, formerly: None }
}

/// One option for red, and its twin for black.
macro_rules! for_each_side {
    ($key:literal, $name:literal, $help:literal, $kind:expr) => {
        PerSide([
            option(concat!("red-", $key), concat!("Red's ", $name), $help, $kind),
            option(concat!("black-", $key), concat!("Black's ", $name), $help, $kind),
        ])
    };
}

const FEW: OptionKind = OptionKind::Number { min: 0, max: 8, default: 1 };

pub const PRESET: OptionSpec = option(
    "preset",
    "Packs from the example",
    "Napoleonic: red is French and black Austrian. Punic: red is Carthaginian and black Roman. Either army can \
     be changed below.",
    OptionKind::Choice(&["none", "napoleonic", "punic"]),
);
pub const ARMY: PerSide<OptionSpec> = for_each_side!(
    "army",
    "army is",
    "French: 16 other cards. Austrian: 12, and the third pack. Carthaginian: a steal-back card. Roman: one too, \
     except against Carthage. Irregular: three other cards for two formations. Other: two a formation.",
    OptionKind::Choice(&[AUTO, "french", "austrian", "carthaginian", "roman", "irregular", "other"])
);
pub const CARDS: PerSide<OptionSpec> = for_each_side!(
    "cards",
    "other cards",
    "The cards that let a side move on. There is always at least one for each formation.",
    OptionKind::Derived { min: 1, max: 200 }
);
pub const ACES: PerSide<OptionSpec> = for_each_side!("aces", "Aces", "An Ace ends the phase.", FEW);
pub const JOKERS: PerSide<OptionSpec> = for_each_side!(
    "jokers",
    "Jokers",
    "A Joker hands the rest of the pack to the enemy, and a second steals it back.",
    FEW
);
pub const BONUS: PerSide<OptionSpec> = for_each_side!(
    "bonus",
    "command bonus",
    "Added to the card that it cuts. Auto is the commander-in-chief's ability less 1.",
    OptionKind::Derived { min: 0, max: 4 }
);
pub const THIRD_PACK: OptionSpec = option(
    "third-pack",
    "Third pack for",
    "This side draws from a pack of its own when it steals the initiative. Auto gives it to an Austrian army.",
    OptionKind::Choice(&[AUTO, "none", "red", "black"]),
);
pub const THIRD_CARDS: OptionSpec = option(
    "third-cards",
    "Third pack's other cards",
    "The cards that let the thief move on.",
    OptionKind::Number { min: 0, max: 52, default: 4 },
);
pub const THIRD_ACES: OptionSpec = option("third-aces", "Third pack's Aces", "Its Ace ends the phase.", FEW);
pub const THIRD_JOKERS: OptionSpec = option(
    "third-jokers",
    "Third pack's Jokers",
    "Its Joker returns the owner to his own pack, where he left it.",
    FEW,
);
pub const KING: OptionSpec = option(
    "king-reshuffles",
    "A King reshuffles",
    "Drawing a King shuffles the used cards back in. In a pack with no Ace, each King does so once a phase.",
    OFF_BY_DEFAULT,
);
pub const FREE_MOVE: OptionSpec = option(
    "free-move",
    "Free move on a card of",
    "A card of this value or more gives one more move before the next is drawn. The article suggests 8; 0 is never.",
    OptionKind::Number { min: 0, max: 13, default: 0 },
);
pub const GENERAL_LEADS: OptionSpec = option(
    "general-leads",
    "A general saves a card",
    "A formation with a general in one of its cells draws no card after its first move in a turn.",
    OFF_BY_DEFAULT,
);
pub const OPENING_FIRE: OptionSpec =
    option("opening-fire", "Fire before the cut", "Without it, all firing comes after the moves.", ON_BY_DEFAULT);
pub const COMBAT: OptionSpec = option(
    "combat",
    "Combat after each",
    "Turn: late fire and melee follow both sides' phases. Phase: they follow each.",
    OptionKind::Choice(&["turn", "phase"]),
);
pub const LOST_GENERAL: OptionSpec = option(
    "lost-general",
    "Losing the commander costs",
    "Percentage or rating: that share of the other cards, or as many as his ability, leave the pack. Ace or \
     joker: one more joins it.",
    OptionKind::Choice(&["nothing", "percentage", "rating", "ace", "joker"]),
);
pub const LOST_PERCENT: OptionSpec = option(
    "lost-percent",
    "That percentage",
    "The share of its other cards that an army loses with its commander-in-chief.",
    OptionKind::Number { min: 1, max: 100, default: 25 },
);

pub const ALL: &[OptionSpec] = &[
    PRESET,
    ARMY.0[0],
    ARMY.0[1],
    CARDS.0[0],
    CARDS.0[1],
    ACES.0[0],
    ACES.0[1],
    JOKERS.0[0],
    JOKERS.0[1],
    BONUS.0[0],
    BONUS.0[1],
    THIRD_PACK,
    THIRD_CARDS,
    THIRD_ACES,
    THIRD_JOKERS,
    KING,
    FREE_MOVE,
    GENERAL_LEADS,
    OPENING_FIRE,
    COMBAT,
    LOST_GENERAL,
    LOST_PERCENT,
];
