//! Dealing and playing special cards.

use super::Play;
use crate::rules::{
    condition::Condition,
    event::{Cause, Event, Test},
    ids::UnitId,
    position::Allowance,
    special::{Effect, HAND_LIMIT, SpecialId},
    strength::Sp,
};

impl Play {
    /// Deals from all the cards that nobody holds, unless the leader's hand is full.
    pub fn deal_special(&mut self, leader: UnitId) {
        let position = &self.position;
        let kinds = (0..).map(SpecialId).zip(&position.setup.specials);
        let held = |id| position.hands.iter().filter(|(_, card)| *card == id).count();
        let deck: Vec<SpecialId> =
            kinds.flat_map(|(id, kind)| vec![id; usize::from(kind.copies).saturating_sub(held(id))]).collect();
        if !deck.is_empty() && position.hand(leader).count() < HAND_LIMIT {
            let special = deck[self.chance.special_cards.below(deck.len())];
            self.emit(Event::Deal { leader, special: Some(special) });
        }
    }

    /// Makes up a card for each that is face down.
    pub(in crate::rules) fn guess_hands(&mut self) {
        for leader in std::mem::take(&mut self.position.face_down) {
            self.deal_special(leader);
        }
    }

    pub(in crate::rules) fn play_special(&mut self, leader: UnitId, special: SpecialId, target: UnitId) {
        self.emit(Event::Play { leader, special, target });
        let card = self.position.setup.special(special);
        let effect = card.effect;
        let amount = card.amount;
        let unit = *self.position.unit(target);
        let kind = &self.position.spec(target).kind;
        match effect {
            Effect::Hasten => match self.allowance(target) {
                Some(left) => self.set_allowance(target, Allowance { actions: left.actions + left.haste(), ..left }),
                None => self.set_condition(target, Condition::Hastened, true),
            },
            Effect::Rally => {
                self.emit(Event::Rally { unit: target, sp: Sp(amount.into()).min(kind.strength - unit.strength) })
            }
            Effect::Reorganise => self.set_condition(target, Condition::Disorganised, false),
            Effect::Sight => self.set_condition(target, Condition::Sighted, true),
            Effect::Fury => self.set_condition(target, Condition::Furious, true),
            Effect::Shelter => self.set_condition(target, Condition::Sheltered, true),
            Effect::Resupply => {
                let ammunition = (unit.ammunition.unwrap_or(0) + amount).min(kind.ammunition.unwrap_or(0));
                self.emit(Event::Resupply { unit: target, ammunition });
            }
            Effect::Ambush => self.shoot_down(target, Sp(amount.into()), Cause::SmallArms),
            Effect::Jam => self.set_condition(target, Condition::Jammed, true),
            Effect::Delay => self.set_condition(target, Condition::Delayed, true),
            Effect::Panic => _ = self.fall_back_from_the_enemy(target),
            Effect::Snipe => {
                if self.test(target, Test::LeaderFalls, amount as i8) {
                    self.lose_leader(target, Cause::SmallArms);
                }
            }
        }
    }
}
