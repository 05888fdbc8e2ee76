//! Which cells a straight line crosses.

use std::sync::OnceLock;

use super::{Cell, Grid, Tiling, Vector};

impl Grid {
    /// A cell for each step from `from` to `to`, keeping as near as it can to the straight line.
    pub fn cells_along(self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
        let tiling = self.tiling;
        let line = self.tiling.vector(from, to);
        let step = move |&cell: &Cell| {
            let nearer = self.neighbours(cell).filter(|&next| tiling.distance(next, to) < tiling.distance(cell, to));
            // The row breaks ties alike for both armies of a mirrored battle.
            nearer.min_by_key(|&next| (line.cross(tiling.vector(from, next)).abs(), next.row))
        };
        std::iter::successors(Some(from), step).skip(1)
    }

    /// Whether the straight line goes through a cell between its ends, or along its edge.
    pub fn is_along(self, from: Cell, to: Cell, cell: Cell) -> bool {
        let tiling = self.tiling;
        let line = tiling.vector(from, to);
        let centre = tiling.vector(from, cell);
        line.cross(centre).abs() <= half_width(tiling, line)
            && (1..tiling.dot(line, line)).contains(&tiling.dot(line, centre))
    }

    /// Whether the line between two centres gets through, given the cells that block it.
    ///
    /// A line along an edge or through a corner may pass on whichever side is open. The test
    /// uses only each cell's distance from the line, so it is the same from both ends.
    pub fn line_is_clear(self, from: Cell, to: Cell, mut blocks: impl FnMut(Cell) -> bool) -> bool {
        let mut left_open = true;
        let mut right_open = true;
        let passes = |crossing: &Crossing| {
            let cell = Cell::new(from.column + crossing.offset[0], from.row + crossing.offset[1]);
            if self.contains(cell) && blocks(cell) {
                left_open &= crossing.leaves_left;
                right_open &= crossing.leaves_right;
            }
            left_open || right_open
        };
        match short_line(self.tiling, from, to) {
            Some(crossings) => crossings.iter().all(passes),
            None => crossings(self.tiling, from, to).iter().all(passes),
        }
    }
}

/// A cell that a line goes through or touches.
#[derive(Clone, Copy)]
struct Crossing {
    /// In columns and rows from the line's start.
    offset: [i8; 2],
    leaves_left: bool,
    leaves_right: bool,
}

/// Lines of up to this many columns and rows are worked out once.
const SHORT: i8 = 10;

fn short_line(tiling: Tiling, from: Cell, to: Cell) -> Option<&'static [Crossing]> {
    const SIDE: usize = 2 * SHORT as usize + 1;
    static LINES: [[[[OnceLock<Vec<Crossing>>; SIDE]; SIDE]; 2]; 2] =
        [const { [const { [const { [const { OnceLock::new() }; SIDE] }; SIDE] }; 2] }; 2];
    let [across, down] = [to.column - from.column, to.row - from.row].map(|span| (span + SHORT) as usize);
    let line = LINES[tiling as usize][(from.row & 1) as usize].get(across)?.get(down)?;
    Some(line.get_or_init(|| crossings(tiling, from, to)))
}

/// Of a cell, across the line, in the measure of `Vector::cross`.
fn half_width(tiling: Tiling, line: Vector) -> i32 {
    tiling.corners().iter().map(|&corner| line.cross(corner).abs()).max().unwrap_or(0)
}

fn crossings(tiling: Tiling, from: Cell, to: Cell) -> Vec<Crossing> {
    let line = tiling.vector(from, to);
    let length = tiling.dot(line, line);
    let reach = half_width(tiling, line);
    let mut crossings = Vec::new();
    // One column more on each side, because alternate rows of hexes are indented.
    for row in from.row.min(to.row)..=from.row.max(to.row) {
        for column in from.column.min(to.column) - 1..=from.column.max(to.column) + 1 {
            let centre = tiling.vector(from, Cell::new(column, row));
            let aside = line.cross(centre);
            let offset = [column - from.column, row - from.row];
            if aside.abs() <= reach && (1..length).contains(&tiling.dot(line, centre)) {
                crossings.push(Crossing { offset, leaves_left: aside == reach, leaves_right: aside == -reach });
            }
        }
    }
    crossings
}
