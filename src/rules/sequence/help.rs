//! A sequence's own account of its turn, for the help and the crib.

use crate::rules::{
    cards::{Card, Pack, PackId},
    position::Position,
    prose::count,
    setup::Setup,
};

/// Paragraphs, each perhaps with the name of the step that it explains.
#[derive(Default)]
pub struct Help(pub Vec<(Option<String>, String)>);

impl Help {
    pub(super) fn text(&mut self, text: impl Into<String>) {
        self.0.push((None, text.into()));
    }

    pub(super) fn term(&mut self, step: impl Into<String>, meaning: impl Into<String>) {
        self.0.push((Some(step.into()), meaning.into()));
    }

    /// What comes of picking a unit twice in a round.
    pub(super) fn repeats(&mut self, position: &Position) {
        if position.setup.units_tire() {
            let name = if position.numbers().tired > 0 { "Tired" } else { "Once only" };
            self.term(name, format!("Once a unit has acted, {}.", position.setup.price_of_tiredness()));
        } else {
            self.text("The same unit may be picked again and again.");
        }
    }

    pub(super) fn orders(&mut self, position: &Position, who: &str) {
        let actions = count(position.numbers().actions, "action");
        self.term("Orders", format!("{who} takes {actions}, or in melee fights a round instead."));
        self.term("Combat", "Each shot or charge is settled as it is ordered.");
    }

    /// The steps that end a card, where a card activates units for the usual actions.
    pub(super) fn orders_and_check(&mut self, position: &Position, who: &str) {
        self.orders(position, who);
        if let Some(cards) = position.cards_a_round() {
            let more = Self::more_once_troops_arrive(position);
            self.term("Check", format!("A round is {}{more}.", count(cards, "card")));
        }
    }

    /// For where the length of a round goes by the armies.
    pub(super) fn more_once_troops_arrive(position: &Position) -> &'static str {
        let is_awaited = |id| position.is_to_come(id);
        if position.scenario().unit_ids().any(is_awaited) { ", and more once troops arrive" } else { "" }
    }
}

impl Setup {
    /// As a clause about the unit.
    pub fn price_of_tiredness(&self) -> String {
        match (self.once_a_round, self.numbers.tired) {
            (true, 0) => "it cannot be picked again until the round ends".into(),
            (true, less) => format!("until the round ends it cannot be picked again, and has −{less} in melee"),
            (false, less) => format!("until the round ends it has {} fewer and −{less} to hit", count(less, "action")),
        }
    }
}

pub(super) fn cards_in(position: &Position, pack: PackId, is_wanted: impl Fn(Card) -> bool) -> usize {
    position.pack(pack).into_iter().flat_map(Pack::cards).filter(|&card| is_wanted(card)).count()
}
