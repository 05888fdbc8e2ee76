//! The cards as somebody who counts them would know them. It reads only what has been turned.

use super::{Phrase, count, listed, percent};
use crate::rules::{
    cards::{Card, PackId, Rank},
    position::Position,
    sequence::{CardLuck, FurtherEnding},
    setup::Recipe,
    side::Side,
};

/// Of a side's cards, in a tooltip.
const MOST_NAMED: usize = 24;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CardCount {
    pub lines: Vec<Phrase>,
    /// The same at more length.
    pub in_full: String,
}

pub fn card_count(position: &Position) -> CardCount {
    match position.setup.properties().card_luck {
        _ if position.packs.is_empty() => CardCount::default(),
        CardLuck::Owning => by_owner(position),
        CardLuck::ActingEarly => order_of_acting(position),
        CardLuck::MovingOn => aces_and_jokers(position),
        CardLuck::Actions => actions_to_come(position),
    }
}

fn among(cards: &[Card], is_wanted: impl Fn(Card) -> bool) -> usize {
    cards.iter().filter(|&&card| is_wanted(card)).count()
}

fn odds(cards: &[Card], is_wanted: impl Fn(Card) -> bool) -> String {
    percent(among(cards, is_wanted) as f32 / cards.len().max(1) as f32)
}

fn by_owner(position: &Position) -> CardCount {
    let cards = position.next_cards(PackId::Main);
    let is_for = |side| move |card| position.setup.owner_of(card) == Some(side);
    let mut lines = vec![
        Phrase::from("To come ").then(Phrase::of_both(|side| among(&cards, is_for(side)).to_string())),
        Phrase::from(format!("Next {} ", position.setup.recipe().map_or("card", Recipe::noun)))
            .then(Phrase::of_both(|side| odds(&cards, is_for(side)))),
    ];
    if let Some(FurtherEnding::LastJoker { jokers, .. }) = position.further_ending() {
        let left = among(&cards, |card| card == Card::Joker);
        let name = if jokers == 1 { "the last Joker".into() } else { count(left, "Joker") };
        lines[0] = lines[0].clone().then(format!(", {name}"));
    }
    let enders = among(&cards, |card| position.setup.meaning_of(card).is_some_and(|(entry, _)| entry.ends_turn));
    if enders > 0 {
        lines[0] = lines[0].clone().then(format!(", and {enders} to end it"));
    }
    let share = |side| {
        let mut named: Vec<Card> =
            cards.iter().copied().filter(|&it| it.face_index().is_none() && is_for(side)(it)).collect();
        named.sort();
        let names = named
            .chunk_by(|a, b| a == b)
            .map(|alike| format!("{} {}", position.setup.card_name(alike[0]), alike.len()));
        let generals =
            Some(listed(names.take(MOST_NAMED), "and")).filter(|it| !it.is_empty()).map(|it| format!(": {it}"));
        format!(
            "{} for {}{}.",
            count(among(&cards, is_for(side)), position.setup.recipe().map_or("card", Recipe::noun)),
            position.army_name(side),
            generals.unwrap_or_default()
        )
    };
    CardCount { lines, in_full: format!("Before the next shuffle:\n{}", Side::BOTH.map(share).join("\n")) }
}

fn order_of_acting(position: &Position) -> CardCount {
    let waiting = position.order_of_cards();
    let of_side = |side| waiting.iter().filter(|&&unit| position.unit(unit).side == side).count().to_string();
    let next = match waiting.first() {
        Some(&unit) => Phrase::naming(format!("Next {}", position.spec(unit).name), &[unit], position),
        None => "Next, a fresh deal".into(),
    };
    CardCount {
        lines: vec![Phrase::from("Yet to act ").then(Phrase::of_both(of_side)), next],
        in_full: "The number on each unit's card is its place in the order of acting.".into(),
    }
}

fn aces_and_jokers(position: &Position) -> CardCount {
    let risks = |side: Side, cards: &[Card]| {
        let ace = odds(cards, |card| card.rank() == Some(Rank::ACE));
        Phrase::badged(
            side,
            format!("{} left: Ace {ace}, Joker {}", cards.len(), odds(cards, |card| card == Card::Joker)),
        )
    };
    let line = |side: Side| {
        let in_use = position.initiative.filter(|now| now.side == side).and_then(|now| position.pack(now.pack));
        match (in_use, position.pack(PackId::of(side))) {
            (Some(pack), _) => risks(side, &pack.unseen),
            (None, Some(pack)) if position.initiative.is_some_and(|now| now.stolen) => risks(side, &pack.unseen),
            // It is whole again before its next phase.
            (None, pack) => risks(side, &pack.into_iter().flat_map(|pack| pack.cards()).collect::<Vec<_>>()),
        }
    };
    CardCount {
        lines: Side::BOTH.map(line).into(),
        in_full: "The chance that each side's next card is an Ace, which ends the phase, or a Joker, which hands it to the enemy."
            .into(),
    }
}

fn actions_to_come(position: &Position) -> CardCount {
    let line = |side: Side| {
        let cards = position.next_cards(PackId::of(side));
        let kinds =
            [("one", Card::Actions(1)), ("two", Card::Actions(2)), ("three", Card::Actions(3)), ("Joker", Card::Joker)];
        let left = kinds
            .map(|(name, kind)| (name, among(&cards, |card| card == kind)))
            .into_iter()
            .filter(|&(_, left)| left > 0);
        Phrase::badged(side, left.map(|(name, left)| count(left, name)).collect::<Vec<_>>().join(", "))
    };
    CardCount {
        lines: Side::BOTH.map(line).into(),
        in_full: "The cards that each deck has left, by the actions that they give. A Joker gives two, and shuffles the deck.".into(),
    }
}
