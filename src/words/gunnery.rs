//! A shot in words: what is still to come, and why it ended as it did.

use super::{capitalised, count, listed};
use crate::rules::{
    gun::{Deck, Face, Flight, GunCard, ShotOutcome},
    strength::Sp,
};

const NUMBERS: [&str; 13] =
    ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

fn spelt(number: usize) -> String {
    NUMBERS.get(number).map_or_else(|| number.to_string(), |&word| word.into())
}

/// "The Joker is one of these six cards."
pub fn what_could_stop_it(flight: &Flight) -> String {
    let unseen = flight.unseen();
    let stoppers: Vec<&GunCard> = unseen.iter().filter(|card| card.stops()).collect();
    let pile = match unseen.iter().all(|card| matches!(card.face, Face::Tile(_))) {
        true => format!("these {} tiles", spelt(unseen.len())),
        false => format!("these {} cards", spelt(unseen.len())),
    };
    match stoppers[..] {
        _ if !flight.wants_a_card() => "These were not dealt.".into(),
        _ if flight.outcome().is_some() => "One of these is drawn against the gun.".into(),
        _ if flight.waiting_target().is_some() => "Nothing can stop it now.".into(),
        [] => "No card is left that could stop it.".into(),
        [card] if unseen.len() == 1 => format!("Only the {} is left.", card.face.short_name()),
        [card] => format!("The {} is one of {pile}.", card.face.short_name()),
        _ => format!("{} of {pile} would stop it.", capitalised(&spelt(stoppers.len()))),
    }
}

/// "Flying ×4, Bouncing ×3 and Explosion ×2".
pub fn deck_contents(deck: &Deck) -> String {
    let mut kinds: Vec<(String, usize)> = Vec::new();
    for (card, copies) in deck.contents() {
        let name = capitalised(card.face.short_name());
        match kinds.iter_mut().find(|(known, _)| *known == name) {
            Some((_, total)) => *total += copies,
            None => kinds.push((name, copies)),
        }
    }
    listed(
        kinds.into_iter().map(|(name, copies)| if copies == 1 { name } else { format!("{name}\u{a0}×{copies}") }),
        "and",
    )
}

/// For somebody who does not know the rules. `cards` are all that were turned.
pub fn why_it_ended(deck: &Deck, cards: &[GunCard], outcome: ShotOutcome, range: u8) -> String {
    let name = |card: &GunCard| match card.face {
        Face::Card(card) => card.short_name().to_string(),
        Face::Tile(name) => format!("{name} tile"),
    };
    let (Some(first), Some(last)) = (cards.first(), cards.last()) else { return String::new() };
    let hitters = || {
        let hitting = deck.contents().into_iter().filter(|(card, _)| card.damage > Sp::NONE && !card.stops());
        let mut names: Vec<String> = hitting.map(|(card, _)| name(&card)).collect();
        names.dedup();
        listed(names, "or")
    };
    match outcome {
        ShotOutcome::Hit | ShotOutcome::Miss if deck.target.is_some() => "No tile stopped the ball on its way.".into(),
        ShotOutcome::Hit if cards[..cards.len() - 1].iter().any(|card| card.veer().is_some()) => {
            format!("It veered too little to go wide. The {} came last, and any {} then hits.", name(last), hitters())
        }
        ShotOutcome::Hit => format!("The {} fell on the target, and any {} there is a hit.", name(last), hitters()),
        ShotOutcome::Miss => format!("The {} fell on the target, but a hit needs {}.", name(last), hitters()),
        ShotOutcome::Wide => {
            let veering = cards.iter().filter(|card| card.veer().is_some()).take(deck.wide_after.into());
            capitalised(&format!(
                "{} turned the ball aside.",
                listed(veering.map(|it| format!("the {}", name(it))), "and")
            ))
        }
        ShotOutcome::Short => match usize::from(range).saturating_sub(cards.len()) {
            0 => format!("The {} stopped the ball at their feet.", name(last)),
            short => format!("The {} stopped the ball {} short.", name(last), count(short, "cell")),
        },
        ShotOutcome::Burst if cards.len() > 1 => {
            format!("The {} came first, so the {} was drawn against the gun.", name(first), name(last))
        }
        ShotOutcome::Burst => format!("The {} came first, and that bursts the gun.", name(first)),
    }
}
