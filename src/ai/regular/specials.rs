//! When to play a special card.

use super::Appraisal;
use crate::rules::{
    command::{Command, Order},
    ids::UnitId,
    special::{Effect, HAND_LIMIT},
};

/// A card is kept until it would do this much, or less when the hand has no room for another.
const WORTH_PLAYING: f32 = 0.25;
const WORTH_MAKING_ROOM: f32 = 0.08;

impl Appraisal<'_> {
    /// `next` is the unit that would act next, and its order.
    pub fn best_special(&self, next: Option<(UnitId, Option<Order>)>) -> Option<Command> {
        let position = self.position;
        if position.hands.is_empty() || !self.brief.plays_specials {
            return None;
        }
        let weighed = position.special_plays(self.side).filter_map(|play| {
            let Command::Play { leader, special, target } = play else { return None };
            self.brief.covers(leader).then_some(())?;
            let card = position.setup.special(special);
            let order = next.filter(|&(unit, _)| unit == target).map(|(_, order)| order);
            let worth = self.worth_of_special(card.effect, card.amount.into(), target, order);
            let bar = if position.hand(leader).count() >= HAND_LIMIT { WORTH_MAKING_ROOM } else { WORTH_PLAYING };
            (worth > bar).then_some((worth, play))
        });
        weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, play)| play)
    }

    /// `order` is `Some` if the target is about to act.
    fn worth_of_special(&self, effect: Effect, amount: f32, target: UnitId, order: Option<Option<Order>>) -> f32 {
        let position = self.position;
        let unit = position.unit(target);
        let kind = &position.spec(target).kind;
        let gap = self.chart.influences(unit.side.enemy())[self.index(unit.cell)].nearest();
        let when = |applies: bool, worth: f32| if applies { worth } else { 0.0 };
        match effect {
            Effect::Hasten => when(matches!(order, Some(Some(Order::Move { .. }))), if gap <= 5 { 0.3 } else { 0.1 }),
            Effect::Rally => (amount.min((kind.strength - unit.strength).into()) - 0.8) * self.figure(target),
            Effect::Reorganise => 0.5,
            Effect::Sight => when(matches!(order, Some(Some(Order::Fire { .. }))), 0.3),
            Effect::Fury => when(position.is_locked(target) || matches!(order, Some(Some(Order::Charge(_)))), 0.4),
            Effect::Shelter => {
                when(gap <= 3 && order.is_none(), if gap <= 2 { 0.27 } else { 0.1 })
                    + when(gap <= 3, self.dislodging(target))
            }
            Effect::Resupply => when(unit.ammunition.is_some_and(|rounds| rounds <= 5), 0.4) + 0.1,
            Effect::Ambush => amount * self.figure(target),
            Effect::Jam => when(
                gap <= position.range(target).min(5) && !position.is_locked(target),
                0.2 + 0.1 * self.figure(target),
            ),
            Effect::Delay => when(gap <= 3 && !position.is_locked(target), if gap == 1 { 0.1 } else { 0.26 }),
            Effect::Panic => 0.1 + 2.0 * self.dislodging(target) + when(position.is_locked(target), 0.2),
            Effect::Snipe => (7.0 - amount) / 3.0,
        }
    }
}
