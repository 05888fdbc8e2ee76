//! A whole game in words.

use super::{Dispatch, diary_entry, dispatch};
use crate::rules::{
    campaign::{Campaign, Situation},
    event::Event,
    view::Account,
};

/// The dispatches of each round. The first of each is the one that announces it.
pub fn rounds(account: &Account) -> Vec<Vec<Dispatch>> {
    let mut position = account.opening.clone();
    let mut rounds: Vec<Vec<Dispatch>> = Vec::new();
    for event in &account.events {
        position.apply(event);
        let Some(line) = dispatch(event, &position).map(|line| line.with_armies_named(&position)) else { continue };
        match rounds.last_mut().filter(|_| !matches!(event, Event::Turn { .. })) {
            Some(round) => round.push(line),
            None => rounds.push(vec![line]),
        }
    }
    rounds
}

pub fn diary(campaign: &Campaign) -> Vec<Dispatch> {
    let mut situation = Situation::opening(campaign.situation().theatre.clone());
    let entries = campaign.events().iter().filter_map(|event| {
        situation.apply(event);
        diary_entry(event, &situation)
    });
    entries.collect()
}
