//! Stacked packs: the cards that a player wants turned first.

use std::{str::FromStr, sync::Arc};

use super::{Problems, limits, normalise};
use crate::rules::{
    battle::Battle,
    campaign::Campaign,
    cards::Card,
    gun::{Face, Gun},
    setup::Setup,
};

pub fn apply(setup: &mut Setup, stack: &str, gun_stack: &str) -> Result<(), Problems> {
    let cards = if stack.trim().is_empty() { Vec::new() } else { for_battle(setup, stack)? };
    let decks = setup.guns.guns().filter_map(Gun::deck);
    let shuffled = decks.flat_map(|deck| deck.kinds().into_iter().filter(|&card| Some(card) != deck.target));
    let in_deck: Vec<Face> = shuffled.map(|card| card.face).collect();
    setup.stack(cards, for_guns(gun_stack, &in_deck)?);
    Ok(())
}

pub fn for_guns(stack: &str, in_deck: &[Face]) -> Result<Vec<Face>, Problems> {
    parse(stack, in_deck, |card| card.to_string()).map_err(|cause| Problems::one("--gun-stack", cause))
}

fn for_battle(setup: &Setup, stack: &str) -> Result<Vec<Card>, Problems> {
    let battle = Battle::new(Arc::new(setup.clone()), 0);
    let in_play: Vec<Card> = battle.position().packs.iter().flat_map(|pack| pack.cards()).collect();
    parse(stack, &in_play, |card| name(setup, card, &in_play)).map_err(|cause| Problems::one("--stack", cause))
}

pub fn for_campaign(campaign: &Campaign, stack: &str) -> Result<Vec<Card>, Problems> {
    let in_play: Vec<Card> = campaign.situation().packs.iter().flat_map(|pack| pack.cards()).collect();
    parse(stack, &in_play, |card| card.to_string()).map_err(|cause| Problems::one("--stack", cause))
}

/// A card that is not a playing card can be given by its name, unless that has a comma. Where both
/// sides have one of that name, it follows the side's colour.
fn name(setup: &Setup, card: Card, in_play: &[Card]) -> String {
    let name = setup.card_name(card);
    let is_shared =
        || in_play.iter().any(|&it| setup.owner_of(it) != setup.owner_of(card) && setup.card_name(it) == name);
    match (card, setup.owner_of(card)) {
        _ if name.contains(',') => card.to_string(),
        (Card::Own { .. }, Some(side)) if is_shared() => format!("{} {name}", side.colour()),
        (Card::Own { .. } | Card::General(_), _) => name,
        _ => card.to_string(),
    }
}

fn parse<C: Copy + Ord + FromStr>(
    text: &str,
    in_play: &[C],
    name: impl Fn(C) -> String + Copy,
) -> Result<Vec<C>, String> {
    let words: Vec<&str> = text.split(',').map(str::trim).filter(|word| !word.is_empty()).collect();
    if words.len() > limits::CARDS {
        return Err(format!("there are more cards than the limit of {}", limits::CARDS));
    }
    if in_play.is_empty() && !words.is_empty() {
        return Err("there are no such cards in this game".into());
    }
    let card = |word: &str| {
        let is_meant = |&card: &C| word.parse().ok() == Some(card) || normalise(&name(card)) == normalise(word);
        in_play.iter().copied().find(is_meant).ok_or_else(|| {
            let mut cards = in_play.to_vec();
            cards.sort();
            cards.dedup();
            format!(
                "`{word}` is not one of the cards in play: {}",
                cards.into_iter().map(name).collect::<Vec<_>>().join(", ")
            )
        })
    };
    words.into_iter().map(card).collect()
}
