//! A recipe in words: its help, the caption of each card, and whom it leaves out.

use std::sync::Arc;

use super::{Holder, House, cards};
use crate::rules::{
    cards::{Card, PackId},
    faces,
    play::Play,
    position::Position,
    prose::{capitalised, count, listed},
    sequence::{Caption, Help, help::cards_in},
    setup::{Activates, Amount, Draw, Each, Entry, First, Only, Recipe, Setup, Shuffle, TurnLength},
    side::Side,
};

/// Such as "any one unit of horse on the left". `whose` says where they come from, if not the whole army.
fn whom(entry: &Entry, picks: Option<u8>, whose: &str) -> String {
    let among = |is_in: fn(Only) -> bool| listed(entry.only.iter().filter(|&&it| is_in(it)).map(|it| it.name()), "or");
    let around = |before: &str, words: String, after: &str| match words.is_empty() {
        true => words,
        false => format!("{before}{words}{after}"),
    };
    let quality = around("", among(|it| it.quality().is_some()), " ");
    let kind = around(" of ", among(|it| it.arm().is_some()), "");
    let wings = among(|it| it.wing().is_some());
    let place = around(if wings == "centre" { " in the " } else { " on the " }, wings, "");
    match (entry.activates, picks) {
        (Activates::Nobody, _) => "nobody".into(),
        (Activates::Units(_), Some(1)) => format!("any one {quality}unit{kind}{whose}{place}"),
        (Activates::Units(_), Some(most)) => format!("up to {most} {quality}units{kind}{whose}{place}, in turn"),
        (Activates::Units(_), None) => format!("as many {quality}units{kind}{whose}{place} as the general's ability"),
        (Activates::OneFormation, _) => format!("the {quality}units{kind} of any one formation{whose}{place}"),
        (Activates::All, _) if kind.is_empty() => format!("every {quality}unit{whose}{place}"),
        (Activates::All, _) => {
            let arms = entry.only.iter().filter(|it| it.arm().is_some()).map(|it| it.name());
            format!("all the {quality}{}{whose}{place}", listed(arms, "and"))
        }
    }
}

fn for_actions(entry: &Entry) -> String {
    entry.actions.map(|actions| format!(", for {}", count(actions, "action"))).unwrap_or_default()
}

/// What it does whatever the table.
fn effect(recipe: &Recipe, entry: &Entry) -> String {
    let picks = if let Activates::Units(Amount::Fixed(picks)) = entry.activates { Some(picks) } else { None };
    let whose = match entry.tied_to() {
        Each::General => " under him",
        Each::Formation => " of that formation",
        _ => "",
    };
    let acts = match entry.activates {
        Activates::Nobody => None,
        _ if entry.tied_to() == Each::Unit => Some(format!("That unit acts{}.", for_actions(entry))),
        _ => Some(format!("Its side activates {}{}.", whom(entry, picks, whose), for_actions(entry))),
    };
    let ends = match recipe.end_cards {
        1 => "The round ends.".into(),
        needed => format!("The round ends once {needed} such {}s have come out.", recipe.noun()),
    };
    let shuffles = format!("The {} is shuffled.", recipe.holder());
    let parts: Vec<String> =
        acts.into_iter().chain(entry.ends_turn.then_some(ends)).chain(entry.shuffles.then_some(shuffles)).collect();
    if parts.is_empty() { "Nothing happens.".into() } else { parts.join(" ") }
}

/// How many there are, and for whom.
fn supply<'a>(entry: &Entry, army_name: impl Fn(Side) -> &'a str) -> String {
    let many = match entry.copies {
        Amount::Fixed(1) => "One".into(),
        Amount::Fixed(copies) => copies.to_string(),
        Amount::Ability => "A number".into(),
    };
    let army = entry.side.map(army_name);
    let of_army = army.map(|army| format!(" of {army}")).unwrap_or_default();
    let supply = match entry.for_each {
        _ if !entry.faces.is_empty() => {
            let of_each = if entry.faces.len() > 1 { " of each" } else { " of them" };
            let copies = if entry.copies == Amount::Fixed(1) { String::new() } else { format!("{many}{of_each}. ") };
            copies + &army.map(|army| format!("For {army}. ")).unwrap_or_default()
        }
        Each::Pack => format!("{many}, for neither side. "),
        Each::Side => format!("{many} for {}. ", army.unwrap_or("each side")),
        Each::General => format!("{many} for each general{of_army}. "),
        Each::Formation => format!("{many} for each formation{of_army}. "),
        Each::Unit if entry.only.is_empty() => format!("{many} for each unit and leader{of_army}. "),
        Each::Unit => format!("{many} for each unit{of_army} that it suits. "),
    };
    if entry.copies == Amount::Ability {
        supply.replacen(". ", ", equal to the general's ability. ", 1)
    } else {
        supply
    }
}

impl Entry {
    /// Playing cards that have no name go by their faces.
    pub fn title(&self) -> String {
        if self.name.is_empty() { capitalised(&faces::phrases(&self.faces).join(", ")) } else { self.name.clone() }
    }
}

impl Recipe {
    /// A line for each entry, and one for the end of the turn, that hold for any battle.
    pub fn in_brief(&self) -> Vec<String> {
        let line = |entry: &Entry| format!("{}: {}{}", entry.title(), supply(entry, Side::colour), effect(self, entry));
        self.entries.iter().map(line).chain([format!("A round ends {}.", self.ending_in_words(None))]).collect()
    }

    fn ending_in_words(&self, cards_a_round: Option<usize>) -> String {
        let noun = self.noun();
        let enders = listed(self.entries.iter().filter(|it| it.ends_turn).map(Entry::title), "or");
        let ways = [
            self.length.map(|length| match (length, cards_a_round) {
                (TurnLength::Cards(cards), _) => format!("after {}", count(cards, noun)),
                (_, Some(cards)) => format!("after {}", count(cards, noun)),
                _ => format!("after a {noun} for each unit"),
            }),
            (!enders.is_empty()).then(|| match self.end_cards {
                1 => format!("at {enders}"),
                needed => format!("when {enders} has come out {needed} times"),
            }),
            self.ends_when_empty().then(|| match self.has_cards() {
                true => format!("when the {} runs out", self.holder()),
                false => "after the last step".into(),
            }),
        ];
        listed(ways.into_iter().flatten(), "or")
    }
}

pub(super) fn explain(help: &mut Help, position: &Position) {
    let Some(recipe) = position.setup.recipe() else { return };
    let noun = recipe.noun();
    let holder = recipe.holder();
    if let Draw::Steps(first) = recipe.source {
        let first = match first {
            First::Side(side) => format!("{} first", position.army_name(side)),
            First::TossOnce => "in an order that one toss settles for the battle".into(),
            First::TossEachTurn => "in an order that is tossed for each round".into(),
            First::TakeTurns => "in an order that is tossed for, and then changes each round".into(),
        };
        help.text(format!("There are no cards. The sides take each step by turns, {first}."));
    } else {
        let owned = |side| cards_in(position, PackId::Main, |card| position.setup.owner_of(card) == side);
        let shares = Side::BOTH.map(|side| {
            let is_its_colour = |card: Card| card.suit().is_some_and(|suit| suit.side() == side);
            let are_alike = cards_in(position, PackId::Main, |card| {
                is_its_colour(card) != (position.setup.owner_of(card) == Some(side))
            }) == 0;
            let noun = if are_alike { format!("{} {noun}", side.colour()) } else { noun.into() };
            format!("{} for {}", count(owned(Some(side)), &noun), position.army_name(side))
        });
        let others = Some(owned(None)).filter(|&others| others > 0).map(|others| format!("{others} for neither"));
        help.text(format!("The {holder} has {}.", listed(shares.into_iter().chain(others), "and")));
        let when = if recipe.shuffle == Shuffle::EachTurn {
            "after each round".into()
        } else {
            format!("when the {holder} runs out")
        };
        let take = if recipe.source == Draw::Bag { "Draw a token" } else { "Turn the top card" };
        help.term("Draw", format!("{take}. Shuffle {when}."));
    }
    for entry in &recipe.entries {
        help.term(entry.title(), supply(entry, |side| position.army_name(side)) + &effect(recipe, entry));
    }
    if recipe.has_wings() {
        help.text(
            "The table is cut in three. Each side has its own left and right, and a unit goes by where it stands.",
        );
    }
    if recipe.has_cards() && cards::follows_the_table(recipe) {
        help.text(format!(
            "A {noun} leaves the {holder} with whoever it was made for. A new one joins at the next shuffle."
        ));
    }
    if position.setup.units_tire() || recipe.entries.iter().any(|it| matches!(it.activates, Activates::Units(_))) {
        help.repeats(position);
    }
    let otherwise = if recipe.entries.iter().any(|it| it.actions.is_some()) {
        "Unless it is given others, a unit"
    } else {
        "A unit"
    };
    help.orders(position, otherwise);
    let more =
        if recipe.length == Some(TurnLength::ACardForEachUnit) { Help::more_once_troops_arrive(position) } else { "" };
    help.term("Check", format!("A round ends {}{more}.", recipe.ending_in_words(position.cards_a_round())));
}

impl Setup {
    /// Whatever the sequence.
    pub fn card_name(&self, card: Card) -> String {
        let scenario = &self.scenario;
        match (card, self.meaning_of(card)) {
            (Card::General(id), _) | (_, Some((_, Holder::General(id) | Holder::Unit(id)))) => {
                scenario.unit(id).name.clone()
            }
            (_, Some((_, Holder::Formation(id)))) => scenario.formation(id).name.clone(),
            (Card::Own { .. }, Some((entry, _))) => entry.name.clone(),
            _ => card.name(),
        }
    }
}

pub(super) fn caption(house: &House, play: &Play) -> Option<Caption> {
    let position = &play.position;
    let recipe = position.setup.recipe()?;
    let card = house.card(position)?;
    let (entry, holder) = position.setup.meaning_of(card)?;
    let title = position.setup.card_name(card);
    let Some(side) = holder.side(position.scenario()).filter(|_| entry.activates != Activates::Nobody) else {
        return Some(Caption::new(title, effect(recipe, entry)));
    };
    let army = position.army_name(side);
    let picks =
        if let Activates::Units(amount) = entry.activates { Some(holder.amount(amount, position)) } else { None };
    let whom = match holder {
        Holder::General(_) => whom(entry, picks, " under him"),
        Holder::Formation(_) => whom(entry, picks, " in it"),
        Holder::Unit(_) => "it".into(),
        _ => whom(entry, picks, ""),
    };
    let lead = match recipe.source {
        Draw::Steps(_) => format!("{} may", capitalised(army)),
        _ if entry.faces.is_empty() || entry.name.is_empty() => format!("This {} lets {army}", recipe.noun()),
        _ => format!("{} lets {army}", entry.name),
    };
    let is_idle =
        position.active.is_empty() && house.done.is_empty() && cards::users(position, entry, holder).next().is_none();
    let then = match house.picks_left(position) {
        _ if is_idle && recipe.has_cards() => " There is nobody to use it.".into(),
        left @ 1.. if house.picks > 0 => format!(" {left} to go."),
        _ if entry.ends_turn && recipe.end_cards == 1 => " Then the round ends.".into(),
        _ => String::new(),
    };
    Some(Caption::new(title, format!("{lead} activate {whom}{}.{then}", for_actions(entry))))
}

/// A warning for each side that has troops which no card could ever activate.
pub(super) fn left_out(setup: &Setup) -> Vec<String> {
    let Some(recipe) = setup.recipe() else { return Vec::new() };
    let position = Position::opening(Arc::new(setup.clone()));
    let cards = cards::called_for(&position, recipe, Side::Red);
    let is_served = |unit| {
        cards
            .iter()
            .filter_map(|&card| setup.meaning_of(card))
            .any(|(entry, holder)| cards::covers(&position, entry, holder, unit))
    };
    let warning = |side| {
        let idle: Vec<&str> =
            position.troops(side).filter(|&unit| !is_served(unit)).map(|unit| &*position.spec(unit).name).collect();
        let more = (idle.len() > 3).then(|| count(idle.len() - 3, "other unit"));
        let names = listed(idle.iter().take(3).map(|name| name.to_string()).chain(more), "or");
        (!idle.is_empty())
            .then(|| format!("No {} can activate {names} of {}.", recipe.noun(), position.army_name(side)))
    };
    Side::BOTH.into_iter().filter_map(warning).collect()
}
