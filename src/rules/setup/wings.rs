//! The left, the centre and the right of the table.

use super::{Scenario, Wing};
use crate::rules::{board::Cell, side::Side};

/// How the table is cut into three lanes, which run from one army towards the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes {
    /// Otherwise they are of columns.
    pub are_of_rows: bool,
    /// The first row or column of the centre, and the first beyond it.
    pub centre: [i8; 2],
    /// The side whose left is the first lane.
    pub left_first: Side,
}

impl Scenario {
    /// The armies face the way that their commanders-in-chief begin.
    pub fn lanes(&self) -> Lanes {
        let [red, black] = Side::BOTH.map(|side| self.unit(self.armies[side].chief).cell);
        let east = black.column - red.column;
        let south = black.row - red.row;
        let are_of_rows = east.abs() >= south.abs();
        let across = if are_of_rows { self.board.grid.rows } else { self.board.grid.columns } as i8;
        let wing = (across + 1) / 3;
        let is_reds = if are_of_rows { east >= 0 } else { south < 0 };
        Lanes { are_of_rows, centre: [wing, across - wing], left_first: if is_reds { Side::Red } else { Side::Black } }
    }
}

impl Lanes {
    pub fn wing(self, side: Side, cell: Cell) -> Wing {
        let along = if self.are_of_rows { cell.row } else { cell.column };
        match (self.centre[0]..self.centre[1]).contains(&along) {
            true => Wing::Centre,
            false if (along < self.centre[0]) == (side == self.left_first) => Wing::Left,
            false => Wing::Right,
        }
    }
}
