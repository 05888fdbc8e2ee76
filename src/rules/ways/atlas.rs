//! The ways over an empty table, kept once they have been found.

use std::sync::Arc;

use super::{Gait, Outset, Ways};
use crate::rules::{
    board::{Board, Cell},
    memo::Memo,
};

/// The ways from one cell, for each gait and outset that has been asked for. Reading takes no lock.
#[derive(Debug, Default)]
struct Known(Memo<Box<(Key, Ways, Known)>>);

/// A gait and an outset, in a word that is quick to compare.
type Key = u64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Atlas(Memo<Arc<[Known]>>);

impl Atlas {
    /// Long moves have too many ways to keep.
    pub fn covers(gait: Gait, outset: Outset) -> bool {
        i16::from(outset.actions / gait.cost()) * i16::from(gait.stride) <= 4
    }

    #[inline]
    pub fn ways(&self, board: &Board, start: Cell, gait: Gait, outset: Outset) -> &Ways {
        let cells = self.0.get_or_init(|| (0..8 * board.grid.area()).map(|_| Known::default()).collect());
        let Gait { stride, road_bonus, column_bonus, on_points } = gait;
        let Outset { actions, column_cells } = outset;
        let key = [stride as u8, road_bonus as u8, column_bonus, on_points.into(), actions, column_cells, 0, 0];
        let key = Key::from_le_bytes(key);
        // Sorted a little, so that most are the first of their list.
        let kind = 4 * usize::from(stride > 1) + 2 * usize::from(column_bonus > 0) + usize::from(actions > 1);
        let mut known = &cells[8 * board.grid.index(start) + kind];
        loop {
            let (its_key, ways, rest) = &**known.0.get_or_init(|| {
                Box::new((key, Ways::new(board, start, gait, outset, None).with_approaches(), Known::default()))
            });
            if *its_key == key {
                return ways;
            }
            known = rest;
        }
    }
}
