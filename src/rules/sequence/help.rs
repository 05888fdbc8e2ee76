//! A sequence's own account of its turn, for the help and the crib.

use crate::rules::{
    cards::{Card, Pack, PackId},
    position::Position,
    prose::count,
};

/// Paragraphs, each perhaps with the name of the step that it explains.
#[derive(Default)]
pub struct Help(pub Vec<(Option<&'static str>, String)>);

impl Help {
    pub(super) fn text(&mut self, text: impl Into<String>) {
        self.0.push((None, text.into()));
    }

    pub(super) fn term(&mut self, step: &'static str, meaning: impl Into<String>) {
        self.0.push((Some(step), meaning.into()));
    }

    /// The steps that end a card, where a card activates units for the usual actions.
    pub(super) fn orders_and_check(&mut self, position: &Position, who: &str, cards_a_round: usize) {
        let actions = count(position.numbers().actions, "action");
        self.term("Orders", format!("{who} takes {actions}, or in melee fights a round instead."));
        self.term("Combat", "Each shot or charge is settled as it is ordered.");
        self.term("Check", format!("A round is {}.", count(cards_a_round, "card")));
    }
}

pub(super) fn cards_in(position: &Position, pack: PackId, is_wanted: impl Fn(Card) -> bool) -> usize {
    position.pack(pack).into_iter().flat_map(Pack::cards).filter(|&card| is_wanted(card)).count()
}
