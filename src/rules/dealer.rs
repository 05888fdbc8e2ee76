//! Seeded numbers, and turning cards by them.

use std::collections::VecDeque;

use rand::Rng;
use rand_pcg::Pcg32;

use super::cards::Card;

/// A PCG32 generator. It is saved as its seed, stream and bookmark, which no library version changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    pub(super) bookmark: Bookmark,
    pcg: Pcg32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bookmark {
    pub(super) seed: u64,
    pub(super) stream: u64,
    pub(super) drawn: u64,
}

impl From<Bookmark> for Generator {
    fn from(bookmark: Bookmark) -> Self {
        let mut pcg = Pcg32::new(scramble(scramble(bookmark.seed) ^ bookmark.stream), bookmark.stream);
        pcg.advance(bookmark.drawn);
        Self { bookmark, pcg }
    }
}

/// The SplitMix64 finaliser. PCG streams that start from nearby states are correlated.
fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Generator {
    pub fn new(seed: u64, stream: u64) -> Self {
        Bookmark { seed, stream, drawn: 0 }.into()
    }

    pub fn bits(&mut self) -> u32 {
        self.bookmark.drawn += 1;
        self.pcg.next_u32()
    }

    /// A number from 0 to `bound - 1`. The bias, under one in eight million for a pack of 500,
    /// buys a fixed cost of one draw.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.bits()) * bound as u64) >> 32) as usize
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }
}

/// Turns cards: the stacked ones first, and then at random.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dealer<C = Card> {
    pub(super) generator: Generator,
    pub(super) stacked: VecDeque<C>,
}

impl<C: Copy + PartialEq> Dealer<C> {
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        Self { generator: Generator::new(seed, stream), stacked: VecDeque::new() }
    }

    pub fn stacked(&self) -> impl Iterator<Item = C> {
        self.stacked.iter().copied()
    }

    pub fn unstack(&mut self) {
        self.stacked.clear();
    }

    pub fn stack(&mut self, cards: impl IntoIterator<Item = C>) {
        self.stacked.extend(cards);
    }

    /// The index of the next card among `unseen`, which is not empty. A stacked card that is
    /// not there waits for a pack that has it.
    pub fn pick(&mut self, mut unseen: impl ExactSizeIterator<Item = C>) -> usize {
        let count = unseen.len();
        if let Some(&wanted) = self.stacked.front()
            && let Some(index) = unseen.position(|card| card == wanted)
        {
            self.stacked.pop_front();
            return index;
        }
        self.generator.below(count)
    }
}
