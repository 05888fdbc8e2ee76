//! What somebody who counts the cards can expect of a recipe.

use super::{CHOOSE, House, allowance, cards};
use crate::rules::{
    cards::{Card, PackId},
    ids::UnitId,
    play::Play,
    position::{Allowance, Position},
    sequence::race::wins_the_race,
    setup::{Draw, First, Recipe, Shuffle},
    side::Side,
};

fn is_for(position: &Position, card: Card, unit: UnitId) -> bool {
    position.setup.meaning_of(card).is_some_and(|(entry, holder)| cards::covers(position, entry, holder, unit))
}

/// By the share of its cards that give each number of actions.
pub(super) fn prospects(position: &Position, unit: UnitId) -> Vec<(Allowance, f32)> {
    let usual = vec![(allowance(position, None), 1.0)];
    let Some(recipe) = position.setup.recipe().filter(|it| it.entries.iter().any(|it| it.actions.is_some())) else {
        return usual;
    };
    let its = cards::called_for(position, recipe, Side::Red).into_iter().filter(|&card| is_for(position, card, unit));
    let mut its: Vec<Allowance> = its.map(|card| allowance(position, recipe.entry_of(card))).collect();
    its.sort_by_key(|it| it.actions);
    let shares = its.chunk_by(|a, b| a == b).map(|alike| (alike[0], alike.len() as f32 / its.len() as f32));
    if its.is_empty() { usual } else { shares.collect() }
}

pub(super) fn to_act_first(house: &House, play: &Play, unit: UnitId) -> f32 {
    let position = &play.position;
    let Some(recipe) = position.setup.recipe() else { return 0.0 };
    let is_picking = play.stage == CHOOSE;
    if (house.picks > 0 || is_picking) && house.picks_left(position) > u8::from(is_picking) {
        return 0.0;
    }
    let race = Race { position, recipe, unit };
    match &house.steps {
        Some(steps) => race.by_steps(&steps.to_come, steps.first.unwrap_or(Side::Red)),
        None if recipe.shuffle == Shuffle::WhenEmpty && recipe.length.is_some() => {
            wins_the_race(position, unit, |card| is_for(position, card, unit))
        }
        None => race.by_cards(house),
    }
}

/// Between a unit and the whole of its enemy.
struct Race<'a> {
    position: &'a Position,
    recipe: &'a Recipe,
    unit: UnitId,
}

impl Race<'_> {
    /// Whether the card is the unit's, if it is of use to either. In a fresh turn nobody has acted.
    fn winner(&self, card: Card, is_fresh: bool) -> Option<bool> {
        let position = self.position;
        let can_use = |unit| (is_fresh || position.may_be_picked(unit)) && is_for(position, card, unit);
        let rivals = || position.army(position.unit(self.unit).side.enemy()).any(can_use);
        can_use(self.unit).then_some(true).or_else(|| rivals().then_some(false))
    }

    fn by_steps(&self, to_come: &[Card], first: Side) -> f32 {
        let next_turn = |first| {
            let steps = cards::called_for(self.position, self.recipe, first);
            f32::from(steps.into_iter().find_map(|step| self.winner(step, true)).unwrap_or(false))
        };
        match (to_come.iter().rev().find_map(|&step| self.winner(step, false)), self.recipe.source) {
            (Some(wins), _) => wins.into(),
            (None, Draw::Steps(First::TossEachTurn)) => (next_turn(first) + next_turn(first.enemy())) / 2.0,
            (None, Draw::Steps(First::TakeTurns)) => next_turn(first.enemy()),
            (None, _) => next_turn(first),
        }
    }

    fn by_cards(&self, house: &House) -> f32 {
        let position = self.position;
        let Some(pack) = position.pack(PackId::Main) else { return 0.0 };
        let counted = |cards: &mut dyn Iterator<Item = Card>, is_fresh| {
            let winners: Vec<bool> = cards.filter_map(|card| self.winner(card, is_fresh)).collect();
            let its = winners.iter().filter(|&&wins| wins).count();
            (its as f32 / winners.len().max(1) as f32, winners.len())
        };
        let (afresh, _) = counted(&mut pack.cards(), true);
        let (now, telling) = counted(&mut pack.unseen.iter().copied(), false);
        let ends_turn = |card: Card| self.recipe.entry_of(card).is_some_and(|entry| entry.ends_turn);
        let has_one_in_hand = house.card(position).is_some_and(ends_turn);
        let needed = usize::from(self.recipe.end_cards.saturating_sub(house.end_cards + u8::from(has_one_in_hand)));
        let enders = pack.unseen.iter().filter(|&&card| ends_turn(card) && self.winner(card, false).is_none()).count();
        // The chance that so many cards from some come before any of those that tell.
        let lead = |many: usize, some: usize| -> f32 {
            (0..many)
                .map(|gone| some.saturating_sub(gone) as f32 / (some + telling).saturating_sub(gone).max(1) as f32)
                .product()
        };
        let by_length = position
            .cards_a_round()
            .map_or(0.0, |_| lead(position.cards_to_come_this_round(), pack.unseen.len() - telling));
        let ends_first = if telling == 0 { 1.0 } else { lead(needed, enders).max(by_length) };
        ends_first * afresh + (1.0 - ends_first) * now
    }
}
