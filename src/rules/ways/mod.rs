//! The ways that a unit could go from a cell.

mod atlas;
mod gait;
mod survey;

pub use atlas::Atlas;
pub use gait::{Gait, Outset, Pace};

use super::board::Cell;

/// A cell, and one of the paces at which it can be reached.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub cell: Cell,
    /// The cell's `Grid::index`.
    pub index: u16,
    pub pace: Pace,
}

/// A cell that could be reached over an empty table.
#[derive(Clone, Copy, Debug)]
pub struct Stopover {
    pub cell: Cell,
    /// The cell's `Grid::index`.
    pub index: u16,
    /// What is left after the cheapest way.
    pub actions: u8,
    /// The bits of those from which a step leads here.
    pub sources: u64,
}

impl Stopover {
    pub const START: u64 = 1;

    /// For a place in the list. The furthest share the last.
    pub fn bit(place: usize) -> u64 {
        2 << place.min(62)
    }
}

/// 64 bits from each of two sets that belong to a node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Links {
    /// The nodes that it leads to.
    pub onward: u64,
    /// The nodes of its cell that lead nowhere.
    pub dead_ends: u64,
}

#[derive(Clone, Debug)]
pub struct Ways {
    gait: Gait,
    /// From the start, in order of rank. So each comes after all that lead to it, and a cell's cheapest comes first.
    pub nodes: Vec<Waypoint>,
    sets: Vec<Links>,
    /// Only in an atlas: each cell but the start, the cheapest first, and for each the set of nodes that are on a way to it.
    pub stops: Vec<Stopover>,
    approaches: Vec<u64>,
}

impl Ways {
    fn with_approaches(mut self) -> Self {
        let words = self.words();
        let sources = self.sources();
        let mut places = Vec::with_capacity(self.nodes.len());
        for (node, sources) in self.nodes.iter().zip(sources.chunks(words)).skip(1) {
            let known = self.stops.iter().position(|stop| stop.cell == node.cell).unwrap_or(self.stops.len());
            if known == self.stops.len() {
                self.stops.push(Stopover {
                    cell: node.cell,
                    index: node.index,
                    actions: node.pace.actions,
                    sources: 0,
                });
                self.approaches.resize(self.stops.len() * words, 0);
            }
            for (all, more) in self.approaches[known * words..].iter_mut().zip(sources) {
                *all |= more;
            }
            places.push(known);
        }
        let bits = [Stopover::START].into_iter().chain(places.iter().map(|&place| Stopover::bit(place)));
        for (set, bit) in self.sets.chunks(words).zip(bits) {
            members(set.iter().map(|links| links.onward)).for_each(|next| self.stops[places[next - 1]].sources |= bit);
        }
        self
    }

    /// For each node, the set of those that are on a way to it, itself included.
    fn sources(&self) -> Vec<u64> {
        let words = self.words();
        let mut sources = vec![0_u64; self.nodes.len() * words];
        for place in 0..self.nodes.len() {
            sources[place * words + place / 64] |= 1 << (place % 64);
            for later in members(self.sets(place).iter().map(|links| links.onward)) {
                for word in 0..words {
                    sources[later * words + word] |= sources[place * words + word];
                }
            }
        }
        sources
    }

    pub fn approaches(&self, cell: Cell) -> Option<&[u64]> {
        Some(&self.approaches[self.stops.iter().position(|stop| stop.cell == cell)? * self.words()..][..self.words()])
    }

    pub fn words(&self) -> usize {
        self.nodes.len().div_ceil(64)
    }

    pub fn sets(&self, place: usize) -> &[Links] {
        &self.sets[place * self.words()..][..self.words()]
    }

    pub fn leads(&self, from: usize, to: usize) -> bool {
        self.sets(from)[to / 64].onward >> (to % 64) & 1 == 1
    }

    pub fn is_halted(&self, node: &Waypoint) -> bool {
        self.gait.is_halted(node.pace)
    }
}

/// The places of a set's bits, in order.
pub fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let mut words = words.enumerate();
    let mut first = 0;
    let mut left = 0_u64;
    std::iter::from_fn(move || {
        while left == 0 {
            (first, left) = words.next().map(|(word, bits)| (64 * word, bits))?;
        }
        let place = first + left.trailing_zeros() as usize;
        left &= left - 1;
        Some(place)
    })
}
