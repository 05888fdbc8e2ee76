//! Every random thing in a game comes from here.

use super::{
    dealer::{Dealer, Generator},
    gun::Face,
};

/// The dice and each kind of card have their own stream, so no order
/// changes which card comes next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance {
    pub(super) dice: Generator,
    pub turn_cards: Dealer,
    pub gun_cards: Dealer<Face>,
    pub special_cards: Generator,
    #[cfg(test)]
    pub loaded_dice: std::collections::VecDeque<u8>,
}

impl Chance {
    /// Streams from here up are free for players.
    pub const STREAMS: u64 = 3;

    pub fn new(seed: u64) -> Self {
        Self {
            dice: Generator::new(seed, 0),
            turn_cards: Dealer::new(seed, 1),
            gun_cards: Dealer::new(seed, 2),
            special_cards: Generator::new(seed, u64::MAX >> 1),
            #[cfg(test)]
            loaded_dice: Default::default(),
        }
    }

    /// Other dice and gun cards from here on, and the same turn cards.
    pub fn reroll(&mut self, seed: u64, stream: u64) {
        self.dice = Generator::new(seed, Self::STREAMS + 2 * stream);
        self.gun_cards.generator = Generator::new(seed, Self::STREAMS + 2 * stream + 1);
    }

    pub fn roll(&mut self, faces: u8) -> u8 {
        #[cfg(test)]
        if let Some(loaded) = self.loaded_dice.pop_front() {
            return loaded;
        }
        self.dice.below(faces.into()) as u8 + 1
    }

    pub fn d6(&mut self) -> u8 {
        self.roll(6)
    }
}
