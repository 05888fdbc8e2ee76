//! Why a house sequence could stall, never end, or not mean what it says.

use super::LONGEST_NAME;
use crate::{
    content::limits,
    rules::{
        cards::Card,
        setup::{Activates, Amount, Each, Entry, Recipe, Shuffle},
        side::Side,
    },
};

/// For all the entries that make cards for each general, formation or unit, which a large army multiplies.
const MOST_COPIES_FOR_EACH: usize = 20;
const GREATEST_ABILITY: usize = 5;

/// The first, with the place of any entry that it is in.
pub fn fault(recipe: &Recipe) -> Option<(Option<usize>, String)> {
    let in_entry = (0..recipe.entries.len()).find_map(|place| Some((Some(place), of_entry(recipe, place)?.into())));
    in_entry.or_else(|| Some((None, of_size(recipe).or_else(|| stalls(recipe)).or_else(|| never_ends(recipe))?)))
}

fn is_for_many(entry: &Entry) -> bool {
    matches!(entry.for_each, Each::General | Each::Formation | Each::Unit)
}

fn of_entry(recipe: &Recipe, place: usize) -> Option<&'static str> {
    let entry = &recipe.entries[place];
    let has_faces = !entry.faces.is_empty();
    let acts = entry.activates != Activates::Nobody;
    let is_for_one = entry.tied_to() == Each::Unit;
    let faults = [
        (!has_faces && entry.name.is_empty(), "this needs a `name`, or the `faces` of playing cards"),
        (entry.name.chars().count() > LONGEST_NAME, "a name of more than 24 letters cannot be read on a card"),
        (!recipe.has_cards() && has_faces, "a step is not a card, so has no `faces`; write [[cards]] for those"),
        (
            !recipe.has_cards() && (entry.ends_turn || entry.shuffles || !acts),
            "a step must activate somebody, and cannot end the turn or shuffle",
        ),
        (
            has_faces && is_for_many(entry),
            "playing cards cannot be made `for-each`; leave out `faces`, and give a `name`",
        ),
        (has_faces && recipe.faces_of(place as u8).next().is_none(), "later [[cards]] take every one of these `faces`"),
        (
            acts && entry.side.is_none() && recipe.faces_of(place as u8).any(|card| card == Card::Joker),
            "a Joker has no colour, so to activate anybody it needs a `side`",
        ),
        (
            is_for_many(entry) && entry.ends_turn,
            "a card that is made for each general, formation or unit leaves with it, so cannot be trusted to end the turn",
        ),
        (
            !acts && (entry.actions.is_some() || !entry.only.is_empty()),
            "this activates nobody, so `actions` and `only` do nothing",
        ),
        (
            !acts && entry.for_each == Each::Pack && entry.copies == Amount::Ability,
            "this is nobody's card, so has no `ability` to go by",
        ),
        (
            entry.from_army && !is_for_many(entry),
            "`from` is for a card that is made for each general, formation or unit",
        ),
        (
            is_for_one
                && !matches!(entry.activates, Activates::Nobody | Activates::All | Activates::Units(Amount::Fixed(1))),
            "a unit's own card can activate only that unit; add from = \"army\" to let its side pick others",
        ),
    ];
    faults.into_iter().find(|(is_so, _)| *is_so).map(|(_, cause)| cause)
}

/// With the most that the entry could make, apart from what the size of an army adds.
fn cards_of(recipe: &Recipe, place: usize, ability: usize) -> usize {
    let entry = &recipe.entries[place];
    let copies = if let Amount::Fixed(copies) = entry.copies { copies.into() } else { ability };
    match entry.for_each {
        _ if !entry.faces.is_empty() => copies * recipe.faces_of(place as u8).count(),
        Each::Side if entry.side.is_none() => 2 * copies,
        _ => copies,
    }
}

fn total(recipe: &Recipe, ability: usize, is_wanted: impl Fn(&Entry) -> bool) -> usize {
    (0..recipe.entries.len()).filter(|&it| is_wanted(&recipe.entries[it])).map(|it| cards_of(recipe, it, ability)).sum()
}

fn of_size(recipe: &Recipe) -> Option<String> {
    let noun = recipe.noun();
    if total(recipe, GREATEST_ABILITY, |entry| !is_for_many(entry)) > limits::CARDS {
        return Some(format!("there are more {noun}s than the limit of {}", limits::CARDS));
    }
    (total(recipe, GREATEST_ABILITY, is_for_many) > MOST_COPIES_FOR_EACH)
        .then(|| format!("the {noun}s for each general, formation and unit come to more copies than the limit of {MOST_COPIES_FOR_EACH}"))
}

fn stalls(recipe: &Recipe) -> Option<String> {
    let serves = |side: Side| {
        recipe.entries.iter().zip(0..).filter(|(entry, _)| entry.moves_troops()).any(|(entry, place)| {
            match entry.faces.is_empty() {
                true => entry.side.is_none_or(|only| only == side),
                false => recipe.faces_of(place).any(|card| entry.side_of_face(card) == Some(side)),
            }
        })
    };
    let idle = Side::BOTH.into_iter().find(|&side| !serves(side))?;
    Some(format!("the battle would stall: no {} activates any of {}'s troops", recipe.noun(), idle.colour()))
}

fn never_ends(recipe: &Recipe) -> Option<String> {
    let noun = recipe.noun();
    let holder = recipe.holder();
    let enders = total(recipe, 1, |entry| entry.ends_turn);
    let shuffles = recipe.entries.iter().any(|entry| entry.shuffles);
    let needed = usize::from(recipe.end_cards);
    if shuffles && enders == 0 && recipe.length.is_none() {
        Some(format!(
            "a turn would never end: a {noun} shuffles the {holder} before it can run out; give the turn a `length`, or a {noun} that has `ends-turn`"
        ))
    } else if needed > enders.max(1) && (enders == 0 || (recipe.shuffle == Shuffle::EachTurn && !shuffles)) {
        Some(format!("`end-cards` is {needed}, but the {holder} has only {enders} that can end a turn"))
    } else {
        None
    }
}
