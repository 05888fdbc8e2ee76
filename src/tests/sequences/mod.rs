//! Each turn sequence against its article, its rulings and its options.

mod bundock;
mod command_decks;
mod commanders_pack;
mod house;
mod initiative_packs;
mod initiative_turn;
mod redcoats;
mod restless_natives;
mod solferino;
mod specials;

use super::kit::*;
use crate::rules::{
    cards::Card,
    command::Command,
    event::{Ending, Event},
};

impl Game {
    /// Leaves what is on offer unused, and runs on with these cards to come.
    #[track_caller]
    fn next(&mut self, codes: &str) -> Vec<Event> {
        self.turn_cards(codes);
        if self.battle.decision().is_some() { self.answer(Command::End) } else { self.advance() }
    }

    fn ending(&self) -> Option<Ending> {
        self.battle.outcome().map(|outcome| outcome.reason)
    }
}

fn turned(events: &[Event]) -> Vec<Card> {
    events.iter().filter_map(|event| if let Event::Card { card, .. } = event { Some(*card) } else { None }).collect()
}

/// How many cards follow each event of a kind.
fn cards_after(events: &[Event], is_marker: fn(&Event) -> bool) -> Vec<usize> {
    events.split(is_marker).skip(1).map(|events| turned(events).len()).collect()
}

fn is_shuffle(event: &Event) -> bool {
    matches!(event, Event::Shuffle { .. })
}

fn is_turn(event: &Event) -> bool {
    matches!(event, Event::Turn { .. })
}

fn is_melee(event: &Event) -> bool {
    matches!(event, Event::Melee { .. })
}

#[track_caller]
fn assert_has(events: &[Event], event: Event) {
    assert!(events.contains(&event), "{event:?} is not in {events:?}");
}
