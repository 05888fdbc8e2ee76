//! The ways over an empty table, kept once they have been found.

use std::sync::Arc;

use super::{Gait, Pace, Ways};
use crate::rules::{
    board::{Board, Cell},
    memo::Memo,
};

/// The ways from one cell, for each gait and pace that has been asked for. Reading takes no lock.
#[derive(Debug, Default)]
struct Known(Memo<Box<(Ways, Known)>>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Atlas(Memo<Arc<[Known]>>);

impl Atlas {
    /// Long moves have too many ways to keep.
    pub fn covers(gait: Gait, pace: Pace) -> bool {
        i16::from(pace.actions / gait.cost()) * i16::from(gait.stride) <= 4
    }

    pub fn ways(&self, board: &Board, start: Cell, gait: Gait, pace: Pace) -> &Ways {
        let cells = self.0.get_or_init(|| (0..8 * board.grid.area()).map(|_| Known::default()).collect());
        // Sorted a little, so that most are the first of their list.
        let kind = [gait.stride > 1, gait.column_bonus > 0, pace.actions > 1]
            .into_iter()
            .fold(0, |kind, bit| 2 * kind + usize::from(bit));
        let mut known = &cells[8 * board.grid.index(start) + kind];
        loop {
            let (ways, rest) = &**known.0.get_or_init(|| {
                Box::new((Ways::new(board, start, gait, pace, None).with_approaches(), Known::default()))
            });
            if ways.gait == gait && ways.nodes[0].pace == pace {
                return ways;
            }
            known = rest;
        }
    }
}
