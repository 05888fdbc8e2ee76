//! A battle's packs, and cutting them.

use super::{Establishment, PackTerms};
use crate::rules::{
    cards::{Card, Pack, PackId, Rank},
    dealer::Dealer,
    event::Cut,
    ids::FormationId,
    position::Position,
    setup::Setup,
    side::{PerSide, Side},
};

/// Packs of one card each would tie for ever, so a die takes over.
pub const MOST_TIES: usize = 12;

pub fn terms(setup: &Setup) -> PackTerms<'_> {
    PackTerms(&setup.ruleset.options)
}

/// The side's pack as it should be now, for the formations that are on the table.
pub fn own_pack(position: &Position, side: Side) -> Vec<Card> {
    let scenario = position.scenario();
    let is_on_the_table = |&it: &FormationId| position.troops(side).any(|id| position.spec(id).formation == Some(it));
    let army = Establishment {
        formations: scenario.formations_of(side).count(),
        standing: scenario.formation_ids().filter(is_on_the_table).count(),
        fallen_chief: (!position.unit(scenario.armies[side].chief).is_alive()).then(|| scenario.ability(side)),
    };
    terms(&position.setup).own_pack(side, army)
}

pub fn command_bonus(setup: &Setup, side: Side) -> u8 {
    terms(setup).command_bonus(side, setup.scenario.ability(side))
}

/// Each side cuts its whole pack. A Joker is 0.
pub fn cut(packs: &[Pack], bonus: PerSide<u8>, dealer: &mut Dealer) -> Cut {
    let cards = PerSide::from_fn(|side| {
        let pack: Vec<Card> = packs.iter().filter(|pack| pack.id == PackId::of(side)).flat_map(Pack::cards).collect();
        pack[dealer.pick(pack.iter().copied())]
    });
    Cut { cards, totals: PerSide::from_fn(|side| cut_value(cards[side]) + bonus[side]) }
}

fn cut_value(card: Card) -> u8 {
    card.rank().map_or(0, Rank::number)
}

/// A tie is cut again.
pub fn chance_to_win_the_cut(position: &Position, side: Side) -> f32 {
    let [ours, theirs] = [side, side.enemy()].map(|side| {
        let bonus = command_bonus(&position.setup, side);
        own_pack(position, side).into_iter().map(|card| cut_value(card) + bonus).collect::<Vec<_>>()
    });
    let wins = |these: &[u8], those: &[u8]| {
        these.iter().map(|total| those.iter().filter(|&other| other < total).count()).sum::<usize>() as f32
    };
    match wins(&ours, &theirs) + wins(&theirs, &ours) {
        0.0 => 0.5,
        decided => wins(&ours, &theirs) / decided,
    }
}
