//! Where each stream of cards and dice has got to.

use serde::{Deserialize, Serialize};

use super::{Stored, Unrestorable, mirror};
use crate::rules::{
    cards::Card,
    chance::Chance,
    dealer::{Bookmark, Dealer},
    gun::Face,
};

mirror! {
    struct StoredBookmark for Bookmark { seed: u64, stream: u64, drawn: u64, }
}

#[derive(Serialize, Deserialize)]
pub struct StoredChance {
    dice: StoredBookmark,
    turn_cards: StoredDealer<Card>,
    gun_cards: StoredDealer<Face>,
    special_cards: StoredBookmark,
}

impl Stored for StoredChance {
    type Live = Chance;

    fn of(chance: &Chance) -> Self {
        Self {
            dice: Stored::of(&chance.dice.bookmark),
            turn_cards: Stored::of(&chance.turn_cards),
            gun_cards: Stored::of(&chance.gun_cards),
            special_cards: Stored::of(&chance.special_cards.bookmark),
        }
    }

    fn restore(self) -> Result<Chance, Unrestorable> {
        Ok(Chance {
            dice: self.dice.restore()?.into(),
            turn_cards: self.turn_cards.restore()?,
            gun_cards: self.gun_cards.restore()?,
            special_cards: self.special_cards.restore()?.into(),
            #[cfg(test)]
            loaded_dice: Default::default(),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredDealer<C> {
    generator: StoredBookmark,
    stacked: Vec<C>,
}

impl<C: Stored> Stored for StoredDealer<C> {
    type Live = Dealer<C::Live>;

    fn of(Dealer { generator, stacked }: &Self::Live) -> Self {
        Self { generator: Stored::of(&generator.bookmark), stacked: stacked.iter().map(C::of).collect() }
    }

    fn restore(self) -> Result<Self::Live, Unrestorable> {
        Ok(Dealer { generator: self.generator.restore()?.into(), stacked: self.stacked.restore()?.into() })
    }
}
