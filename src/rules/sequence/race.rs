//! Whose card comes first from a pack that both sides share.

use crate::rules::{
    cards::{Card, PackId},
    ids::UnitId,
    position::Position,
};

/// The chance that a card which lets the unit act is turned before any of its enemy's.
pub(super) fn wins_the_race(position: &Position, unit: UnitId, is_for_it: impl Fn(Card) -> bool) -> f32 {
    let Some(pack) = position.pack(PackId::Main) else { return 0.0 };
    let rival = Some(position.unit(unit).side.enemy());
    let counted = |cards: &mut dyn Iterator<Item = Card>| {
        cards.fold([0.0_f32; 3], |[its, rivals, all], card| {
            [its + f32::from(is_for_it(card)), rivals + f32::from(position.setup.owner_of(card) == rival), all + 1.0]
        })
    };
    let whole = counted(&mut pack.cards());
    let [mut its, mut rivals, mut all] = counted(&mut pack.unseen.iter().copied());
    let mut is_still_on = 1.0;
    // One that may not be picked again must first see out the round.
    for _ in 0..if position.may_be_picked(unit) { 0 } else { position.cards_to_come_this_round() } {
        if all == 0.0 {
            [its, rivals, all] = whole;
        }
        is_still_on *= 1.0 - rivals / all;
        its -= its / (all - rivals).max(1.0);
        all -= 1.0;
        if is_still_on == 0.0 {
            return 0.0;
        }
    }
    if its + rivals == 0.0 {
        [its, rivals, _] = whole;
    }
    is_still_on * its / (its + rivals).max(f32::EPSILON)
}

impl Position {
    /// Where a round is so many cards.
    pub fn cards_to_come_this_round(&self) -> usize {
        self.cards_a_round().map_or(0, |cards| cards.saturating_sub(self.cards_this_round))
    }
}
