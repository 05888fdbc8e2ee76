//! The part of a ruleset file that spells out a house sequence.

mod faults;
mod figures;
mod text;

use serde::Deserialize;
use toml::{Spanned, Value};

pub use faults::fault;
pub(super) use figures::apply_settings;
pub use figures::figures;
pub(super) use text::to_text;

use super::{
    checker::{Checker, Number, Word},
    normalise,
    problem::{plain, shortened, unknown},
    scenario::lists::{WordsText, words},
};
use crate::rules::{
    cards::Card,
    faces,
    setup::{Activates, Amount, Draw, Each, Entry, First, Only, Recipe, SequenceId, Shuffle, TurnLength},
    side::Side,
};

pub const MOST_ENTRIES: usize = 24;
pub const MOST_COPIES: u8 = 60;
pub const MOST_PICKS: u8 = 20;
pub const MOST_ACTIONS: u8 = 6;
pub const MOST_END_CARDS: u8 = 9;
pub const LONGEST_TURN: u8 = 250;
/// In letters: as many as can be read on a card.
const LONGEST_NAME: usize = 24;

pub const EACH: [(&str, Each); 4] =
    [("side", Each::Side), ("general", Each::General), ("formation", Each::Formation), ("unit", Each::Unit)];
pub const FIRST: [(&str, First); 5] = [
    ("toss", First::TossOnce),
    ("toss-each-turn", First::TossEachTurn),
    ("take-turns", First::TakeTurns),
    ("red", First::Side(Side::Red)),
    ("black", First::Side(Side::Black)),
];
const SHUFFLE: [(&str, Shuffle); 2] = [("each-turn", Shuffle::EachTurn), ("when-empty", Shuffle::WhenEmpty)];
const ACTIVATES: [(&str, Activates); 4] = [
    ("all", Activates::All),
    ("one-formation", Activates::OneFormation),
    ("ability", Activates::Units(Amount::Ability)),
    ("nobody", Activates::Nobody),
];
pub(super) const TURN_KEYS: [&str; 5] = ["bag", "first", "length", "shuffle", "end-cards"];
const A_CARD_A_UNIT: &str = "one-a-unit";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct TurnText {
    bag: Option<Spanned<bool>>,
    length: Option<Spanned<Value>>,
    end_cards: Option<Number>,
    shuffle: Option<Word>,
    first: Option<Word>,
}

pub(super) type EntriesText = Spanned<Vec<Spanned<EntryText>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct EntryText {
    name: Option<Word>,
    faces: Option<WordsText>,
    for_each: Option<Word>,
    side: Option<Word>,
    copies: Option<Spanned<Value>>,
    activates: Option<Spanned<Value>>,
    from: Option<Word>,
    only: Option<WordsText>,
    actions: Option<Number>,
    #[serde(default)]
    ends_turn: bool,
    #[serde(default)]
    shuffles: bool,
}

/// There is one only for the sequence `house`.
pub(super) fn check(
    checker: &mut Checker,
    (sequence, word): (SequenceId, &Word),
    turn: &Option<Spanned<TurnText>>,
    [cards, steps]: [&Option<EntriesText>; 2],
) -> Option<Recipe> {
    let listed = cards.as_ref().or(steps.as_ref());
    if !sequence.needs_a_recipe() {
        let span = turn.as_ref().map(Spanned::span).or(listed.map(Spanned::span))?;
        let cause =
            format!("`{}` has its own cards and turn; to write yours, set `sequence` to \"house\"", sequence.name());
        checker.report(span, cause);
        return None;
    }
    let Some(listed) = listed.filter(|it| (cards.is_none() || steps.is_none()) && !it.get_ref().is_empty()) else {
        let but = if cards.is_some() && steps.is_some() { ", and not both" } else { "" };
        checker.report(word.span(), format!("a house sequence needs some [[cards]] or [[steps]]{but}"));
        return None;
    };
    if let Some(extra) = listed.get_ref().get(MOST_ENTRIES) {
        checker.report(extra.span(), format!("there are more kinds of card or step than the limit of {MOST_ENTRIES}"));
        return None;
    }
    let mut recipe = Recipe::of(listed.get_ref().iter().map(|text| check_entry(checker, text)).collect());
    check_turn(checker, turn.as_ref().map_or(&TurnText::default(), Spanned::get_ref), steps.is_some(), &mut recipe);
    // After a slip the recipe is not what was meant, so its faults would mislead.
    if let Some((place, cause)) = fault(&recipe).filter(|_| checker.count() == 0) {
        let span = place.map(|place| listed.get_ref()[place].span()).or(turn.as_ref().map(Spanned::span));
        checker.report(span.unwrap_or(word.span()), cause);
    }
    Some(recipe)
}

fn check_turn(checker: &mut Checker, text: &TurnText, has_steps: bool, recipe: &mut Recipe) {
    if has_steps {
        let for_cards = [
            ("bag", text.bag.as_ref().map(Spanned::span)),
            ("length", text.length.as_ref().map(Spanned::span)),
            ("end-cards", text.end_cards.as_ref().map(Spanned::span)),
            ("shuffle", text.shuffle.as_ref().map(Spanned::span)),
        ];
        for (key, span) in for_cards.into_iter().filter_map(|(key, span)| Some((key, span?))) {
            checker.report(span, format!("`{key}` is for [[cards]]; a turn of [[steps]] ends after the last"));
        }
        let first = text.first.as_ref().and_then(|word| checker.pick("`first`", word, FIRST));
        recipe.source = Draw::Steps(first.unwrap_or(First::TossOnce));
        return;
    }
    if let Some(first) = &text.first {
        checker.report(first.span(), "`first` is for [[steps]]; with [[cards]], the cards say who goes first");
    }
    recipe.source = if text.bag.as_ref().is_some_and(|bag| *bag.get_ref()) { Draw::Bag } else { Draw::Pack };
    let lengths = [(A_CARD_A_UNIT, TurnLength::ACardForEachUnit)];
    recipe.length = number_or_word(checker, "length", &text.length, (LONGEST_TURN, TurnLength::Cards), &lengths);
    recipe.end_cards = checker.optional("end-cards", &text.end_cards, 1..=MOST_END_CARDS).unwrap_or(1);
    let shuffle = text.shuffle.as_ref().and_then(|word| checker.pick("`shuffle`", word, SHUFFLE));
    recipe.shuffle = shuffle.unwrap_or(Shuffle::EachTurn);
}

/// A number from 1 up, or one of some words.
fn number_or_word<T: Copy>(
    checker: &mut Checker,
    key: &str,
    text: &Option<Spanned<Value>>,
    (most, of_number): (u8, fn(u8) -> T),
    words: &[(&str, T)],
) -> Option<T> {
    let text = text.as_ref()?;
    let typed = text.get_ref().as_str().map_or_else(|| text.get_ref().to_string(), String::from);
    let number = typed.chars().map(plain).collect::<String>().trim().parse().ok().filter(|it| (1..=most).contains(it));
    let value = number.map(of_number).or(words.iter().find(|(word, _)| *word == normalise(&typed)).map(|&(_, it)| it));
    if value.is_none() {
        let words: Vec<String> = words.iter().map(|(word, _)| format!("\"{word}\"")).collect();
        let found = shortened(&text.get_ref().to_string());
        let cause = format!("`{key}` is {found}, but must be a number from 1 to {most}, or {}", words.join(", "));
        checker.report(text.span(), cause);
    }
    value
}

fn check_entry(checker: &mut Checker, spanned: &Spanned<EntryText>) -> Entry {
    let text = spanned.get_ref();
    let name = text.name.as_ref().map(|word| checker.name(word)).unwrap_or_default();
    let picks = (MOST_PICKS, (|picks| Activates::Units(Amount::Fixed(picks))) as fn(u8) -> Activates);
    let activates = number_or_word(checker, "activates", &text.activates, picks, &ACTIVATES);
    if text.activates.is_none() && !text.ends_turn && !text.shuffles {
        checker.report(
            spanned.span(),
            "this needs `activates`: a number of units, \"all\", \"one-formation\", \"ability\" or \"nobody\"",
        );
    }
    let activates = activates.unwrap_or(Activates::Nobody);
    let side = text.side.as_ref().and_then(|word| checker.pick("side", word, Side::BOTH.map(|it| (it.colour(), it))));
    let usual =
        if activates == Activates::Nobody && side.is_none() && text.faces.is_none() { Each::Pack } else { Each::Side };
    let copies =
        number_or_word(checker, "copies", &text.copies, (MOST_COPIES, Amount::Fixed), &[("ability", Amount::Ability)]);
    let mut only: Vec<Only> = Vec::new();
    for word in text.only.iter().flat_map(words) {
        let others =
            [("center", Only::Centre), ("infantry", Only::Foot), ("cavalry", Only::Horse), ("artillery", Only::Guns)];
        let other = others.into_iter().find(|(name, _)| *name == normalise(word.get_ref())).map(|(_, it)| it);
        let picked = other.or_else(|| checker.pick("kind of unit", &word, Only::ALL)).filter(|it| !only.contains(it));
        only.extend(picked);
    }
    Entry {
        name,
        faces: text.faces.as_ref().map(|faces| check_faces(checker, faces)).unwrap_or_default(),
        for_each: text.for_each.as_ref().and_then(|word| checker.pick("`for-each`", word, EACH)).unwrap_or(usual),
        side,
        copies: copies.unwrap_or(Amount::Fixed(1)),
        activates,
        from_army: text
            .from
            .as_ref()
            .and_then(|word| checker.pick("`from`", word, [("own", false), ("army", true)]))
            .unwrap_or(false),
        only,
        actions: checker.optional("actions", &text.actions, 1..=MOST_ACTIONS),
        ends_turn: text.ends_turn,
        shuffles: text.shuffles,
    }
}

fn check_faces(checker: &mut Checker, text: &WordsText) -> Vec<Card> {
    let typed = words(text);
    if typed.is_empty() {
        checker.report(text.span(), "`faces` names no card");
    }
    let mut read = |word: &Word| read_faces(word.get_ref()).map_err(|cause| checker.report(word.span(), cause)).ok();
    let mut cards: Vec<Card> = typed.iter().filter_map(&mut read).flatten().collect();
    cards.sort();
    cards.dedup();
    cards
}

/// Phrases with commas between, as in "red court, aces, 10S".
pub fn read_faces(typed: &str) -> Result<Vec<Card>, String> {
    let mut cards = Vec::new();
    for phrase in typed.split(',') {
        let known = || faces::words().into_iter().map(|(word, _)| word).collect::<Vec<_>>();
        let named = faces::read(&normalise(phrase))
            .map_err(|word| unknown("playing card", &word, known().iter().map(String::as_str)))?;
        if named.is_empty() {
            return Err(format!(
                "no card is `{}`; to name several sets, put commas between them",
                shortened(phrase.trim())
            ));
        }
        cards.extend(named);
    }
    cards.sort();
    cards.dedup();
    Ok(cards)
}
