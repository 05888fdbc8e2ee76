//! A house sequence as a player would type it.

use toml::Value;

use super::{A_CARD_A_UNIT, ACTIVATES, EACH, FIRST, SHUFFLE};
use crate::rules::{
    faces,
    setup::{Activates, Amount, Draw, Each, Entry, Recipe, TurnLength},
};

fn word_for<T: PartialEq>(words: &[(&str, T)], value: T) -> Option<Value> {
    words.iter().find(|(_, it)| *it == value).map(|&(word, _)| word.into())
}

fn table<const N: usize>(heading: &str, keys: [(&str, Option<Value>); N]) -> String {
    let lines = keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)));
    format!("\n{heading}\n{}", lines.collect::<String>())
}

pub fn to_text(recipe: &Recipe) -> String {
    let turn = match recipe.source {
        Draw::Steps(first) => table("[turn]", [("first", word_for(&FIRST, first))]),
        source => {
            let length = recipe.length.map(|length| match length {
                TurnLength::Cards(cards) => cards.into(),
                TurnLength::ACardForEachUnit => A_CARD_A_UNIT.into(),
            });
            let keys = [
                ("bag", (source == Draw::Bag).then_some(true.into())),
                ("length", length),
                ("end-cards", (recipe.end_cards > 1).then_some(recipe.end_cards.into())),
                ("shuffle", word_for(&SHUFFLE, recipe.shuffle)),
            ];
            table("[turn]", keys)
        }
    };
    let heading = if recipe.has_cards() { "[[cards]]" } else { "[[steps]]" };
    turn + &recipe.entries.iter().map(|it| entry(heading, it)).collect::<String>()
}

fn entry(heading: &str, entry: &Entry) -> String {
    let list = |words: Vec<String>| (!words.is_empty()).then(|| words.into());
    let copies = match entry.copies {
        Amount::Fixed(copies) => (copies > 1).then_some(copies.into()),
        Amount::Ability => Some("ability".into()),
    };
    let activates = match entry.activates {
        Activates::Units(Amount::Fixed(picks)) => Some(picks.into()),
        other => word_for(&ACTIVATES, other),
    };
    let goes_without_saying = entry.for_each == Each::Side && !entry.faces.is_empty();
    let keys = [
        ("name", (!entry.name.is_empty()).then(|| entry.name.as_str().into())),
        ("faces", list(faces::phrases(&entry.faces))),
        ("for-each", word_for(&EACH, entry.for_each).filter(|_| !goes_without_saying)),
        ("side", entry.side.map(|side| side.colour().into())),
        ("copies", copies),
        ("activates", activates),
        ("from", entry.from_army.then(|| "army".into())),
        ("only", list(entry.only.iter().map(|only| only.name().into()).collect())),
        ("actions", entry.actions.map(Value::from)),
        ("ends-turn", entry.ends_turn.then_some(true.into())),
        ("shuffles", entry.shuffles.then_some(true.into())),
    ];
    table(heading, keys)
}
