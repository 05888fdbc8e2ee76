//! Cells, directions and distances, all in integers so that every machine agrees.

use std::{fmt, ops::Range};

use serde::{Deserialize, Serialize};

/// A cell by column and row, from the top left. Odd rows of hexes sit half a cell to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[i8; 2]", into = "[i8; 2]")]
pub struct Cell {
    pub column: i8,
    pub row: i8,
}

impl Cell {
    pub const fn new(column: i8, row: i8) -> Self {
        Self { column, row }
    }
}

impl From<[i8; 2]> for Cell {
    fn from([column, row]: [i8; 2]) -> Self {
        Self { column, row }
    }
}

impl From<Cell> for [i8; 2] {
    fn from(cell: Cell) -> Self {
        [cell.column, cell.row]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}, {}]", self.column, self.row)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Facing {
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

impl Facing {
    pub fn name(self) -> &'static str {
        match self {
            Facing::East => "east",
            Facing::SouthEast => "south-east",
            Facing::South => "south",
            Facing::SouthWest => "south-west",
            Facing::West => "west",
            Facing::NorthWest => "north-west",
            Facing::North => "north",
            Facing::NorthEast => "north-east",
        }
    }

    /// The step to the neighbour, in half-cells across and rows down.
    fn step(self) -> (i8, i8) {
        match self {
            Facing::East => (2, 0),
            Facing::SouthEast => (1, 1),
            Facing::South => (0, 1),
            Facing::SouthWest => (-1, 1),
            Facing::West => (-2, 0),
            Facing::NorthWest => (-1, -1),
            Facing::North => (0, -1),
            Facing::NorthEast => (1, -1),
        }
    }
}

/// A direction or offset on a lattice fine enough to hold every centre and corner of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vector(pub i32, pub i32);

impl Vector {
    /// Positive when `other` points to the right of `self`, seen from above.
    pub fn cross(self, other: Vector) -> i32 {
        self.0 * other.1 - self.1 * other.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tiling {
    Hex,
    Square,
}

impl Tiling {
    /// The edges of a cell, clockwise.
    pub fn facings(self) -> &'static [Facing] {
        use Facing::*;
        match self {
            Tiling::Hex => &[East, SouthEast, SouthWest, West, NorthWest, NorthEast],
            Tiling::Square => &[East, South, West, North],
        }
    }

    /// The facing `edges` further round, clockwise.
    pub fn turned(self, facing: Facing, edges: isize) -> Facing {
        let all = self.facings();
        let now = all.iter().position(|&each| each == facing).unwrap_or(0);
        all[(now as isize + edges).rem_euclid(all.len() as isize) as usize]
    }

    fn half_cells_across(self, cell: Cell) -> i16 {
        let indent = if self == Tiling::Hex { cell.row & 1 } else { 0 };
        2 * i16::from(cell.column) + i16::from(indent)
    }

    pub fn step(self, cell: Cell, facing: Facing) -> Cell {
        let (across, down) = facing.step();
        let column = (self.half_cells_across(cell) + i16::from(across)) >> 1;
        Cell::new(column as i8, cell.row + down)
    }

    pub fn distance(self, a: Cell, b: Cell) -> u8 {
        let across = self.half_cells_across(a).abs_diff(self.half_cells_across(b));
        let down = u16::from(a.row.abs_diff(b.row));
        let steps = match self {
            Tiling::Hex => down + across.saturating_sub(down) / 2,
            Tiling::Square => down + across / 2,
        };
        steps as u8
    }

    pub fn vector(self, from: Cell, to: Cell) -> Vector {
        let across = self.half_cells_across(to) - self.half_cells_across(from);
        Vector(across.into(), self.row_pitch() * (i32::from(to.row) - i32::from(from.row)))
    }

    pub fn heading(self, facing: Facing) -> Vector {
        let (across, down) = facing.step();
        Vector(across.into(), self.row_pitch() * i32::from(down))
    }

    fn row_pitch(self) -> i32 {
        match self {
            Tiling::Hex => 3,
            Tiling::Square => 2,
        }
    }

    /// One of each opposite pair of a cell's corners, from its centre.
    pub fn corners(self) -> &'static [Vector] {
        match self {
            Tiling::Hex => &[Vector(0, 2), Vector(1, 1), Vector(1, -1)],
            Tiling::Square => &[Vector(1, 1), Vector(1, -1)],
        }
    }

    /// The true dot product, up to a constant: the hex lattice is stretched by the root of 3.
    pub fn dot(self, a: Vector, b: Vector) -> i32 {
        let stretch = if self == Tiling::Hex { 3 } else { 1 };
        stretch * a.0 * b.0 + a.1 * b.1
    }

    /// The edge that looks most nearly at `to`. A tie goes to the smaller turn from `now`.
    pub fn facing_towards(self, from: Cell, to: Cell, now: Facing) -> Facing {
        let line = self.vector(from, to);
        let ahead = self.heading(now);
        let fit = |facing: &Facing| {
            let heading = self.heading(*facing);
            (self.dot(line, heading), self.dot(ahead, heading))
        };
        self.facings().iter().copied().max_by_key(fit).unwrap_or(now)
    }

    /// Whether the neighbour `other` is in front: three edges of a hex, or one of a square.
    pub fn in_front(self, cell: Cell, facing: Facing, other: Cell) -> bool {
        self.dot(self.heading(facing), self.vector(cell, other)) > 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub tiling: Tiling,
    pub columns: u8,
    pub rows: u8,
    /// Odd rows of hexes are one cell shorter, which makes left and right mirror each other.
    pub short_odd_rows: bool,
}

impl Grid {
    pub fn row_length(self, row: i8) -> u8 {
        self.columns - u8::from(self.short_odd_rows && row & 1 == 1)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (cell.row as u8) < self.rows && (cell.column as u8) < self.row_length(cell.row)
    }

    /// The length of a table that `index` can index.
    pub fn area(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    pub fn index(self, cell: Cell) -> usize {
        cell.row as usize * usize::from(self.columns) + cell.column as usize
    }

    pub fn cell(self, index: usize) -> Cell {
        Cell::new((index % usize::from(self.columns)) as i8, (index / usize::from(self.columns)) as i8)
    }

    /// For each row, a run of indices that takes in every cell within `radius`, and some more.
    pub fn rows_round(self, cell: Cell, radius: u8) -> impl Iterator<Item = Range<usize>> {
        let span = move |middle: i8, radius: u8, length: u8| {
            usize::from((middle as u8).saturating_sub(radius))..usize::from(length.min(middle as u8 + radius + 1))
        };
        span(cell.row, radius, self.rows).map(move |row| {
            let columns = span(cell.column, radius - cell.row.abs_diff(row as i8) / 2, self.columns);
            let first = row * usize::from(self.columns);
            first + columns.start..first + columns.end
        })
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows as i8)
            .flat_map(move |row| (0..self.row_length(row) as i8).map(move |column| Cell::new(column, row)))
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let steps = self.tiling.facings().iter().map(move |&facing| self.tiling.step(cell, facing));
        steps.filter(move |&next| self.contains(next))
    }
}
