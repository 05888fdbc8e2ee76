//! The luck of the cards, given those that were still unseen.

use super::{Ledger, Matter};
use crate::{
    review::Luck,
    rules::{
        cards::{Card, Pack, PackId, Rank, Suit},
        event::{Cut, Event},
        gun::ShotOutcome,
        ids::UnitId,
        position::Position,
        sequence::CardLuck,
        side::{PerSide, Side},
    },
};

/// The highest card of the half of a pack that acts first.
fn last_low_card() -> Card {
    Card::Playing(Rank::new(7), Suit::Clubs)
}

/// `position` is the one before the event.
pub(super) fn enter(ledger: &mut Ledger, event: &Event, position: &Position) {
    match *event {
        Event::Card { pack, card, unit } => {
            if let Some(pack) = position.pack(pack) {
                turned(ledger, position, pack, card, unit);
            }
        }
        Event::Cut(cut) => {
            Side::BOTH.into_iter().for_each(|side| ledger.enter(Matter::Cuts, side, cutting(position, cut, side)))
        }
        Event::Shot(ref shot) => {
            if let Some(odds) = position.shot_odds(shot.unit, position.unit(shot.unit).cell, shot.target) {
                let luck = Luck::trial(shot.outcome == ShotOutcome::Hit, odds[ShotOutcome::Hit]);
                let matter = if position.spec(shot.unit).kind.roundshot { Matter::Cannon } else { Matter::SmallArms };
                ledger.enter(matter, position.unit(shot.unit).side, luck);
            }
        }
        _ => {}
    }
}

fn turned(ledger: &mut Ledger, position: &Position, pack: &Pack, card: Card, dealt_to: Option<UnitId>) {
    let mut enter = |matter, side: Option<Side>, worth: &dyn Fn(Card) -> f64| {
        if let Some(side) = side {
            ledger.enter(matter, side, Luck::draw(worth(card), pack.unseen.iter().copied().map(worth)));
        }
    };
    match position.setup.properties().card_luck {
        CardLuck::Owning => {
            for side in Side::BOTH.map(Some) {
                enter(Matter::CardsWon, side, &|card| (position.setup.owner_of(card) == side).into());
            }
        }
        CardLuck::ActingEarly => {
            enter(Matter::LowCards, dealt_to.map(|unit| position.unit(unit).side), &|card| {
                (card <= last_low_card()).into()
            });
        }
        CardLuck::MovingOn => {
            let mover = position.initiative.map(|initiative| initiative.side);
            enter(Matter::MovingOn, mover, &|card| moves_on(card, pack.id, mover).into());
        }
        CardLuck::Actions => {
            enter(Matter::ActionsDrawn, pack.id.owner(), &|card| {
                if let Card::Actions(actions) = card { actions.into() } else { 2.0 }
            });
        }
    }
}

/// An Ace or a Joker stops the mover. So does a thief's own colour, which is the steal-back card.
fn moves_on(card: Card, pack: PackId, mover: Option<Side>) -> bool {
    let Card::Playing(rank, suit) = card else { return false };
    let is_thief = pack.owner().is_some() && pack.owner() != mover;
    rank != Rank::ACE && !(is_thief && Some(suit.side()) == mover)
}

/// Every card of one whole pack against every card of the other.
fn cutting(position: &Position, cut: Cut, side: Side) -> Luck {
    let value = |card: Card| card.rank().map_or(0, Rank::number);
    let totals = PerSide::from_fn(|side| {
        let bonus = cut.totals[side] - value(cut.cards[side]);
        position
            .pack(PackId::of(side))
            .into_iter()
            .flat_map(Pack::cards)
            .map(|card| value(card) + bonus)
            .collect::<Vec<_>>()
    });
    let wins =
        totals[side].iter().flat_map(|ours| totals[side.enemy()].iter().map(move |theirs| (ours > theirs).into()));
    Luck::draw((cut.winner() == Some(side)).into(), wins)
}
