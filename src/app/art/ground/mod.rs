//! The battlefield as one picture. Everything follows the cells, so that nobody doubts which
//! is a hill.
//!
//! It is painted while the player waits, so it is all flat polygons: filters, clips, patterns and
//! wide strokes cost the rasteriser several times as much.

mod bridges;
mod brush;
mod cover;
mod fields;
mod frame;
mod hills;
mod palette;
mod region;
mod rivers;
#[cfg(test)]
mod tests;
mod turf;
mod ways;

use brush::{Paintbox, Shapes};
pub use frame::tabletop;
pub use palette::Palette;
use region::Region;

use super::svg::Svg;
use crate::{
    app::base::layout::BoardLayout,
    rules::{
        board::{Board, Cell, Terrain},
        setup::Landscape,
    },
};

struct Painter<'a> {
    board: &'a Board,
    layout: BoardLayout<'a>,
    landscape: Landscape,
    palette: Palette,
    brush: Paintbox,
}

pub fn compose(board: &Board, landscape: Landscape) -> Svg {
    let layout = BoardLayout(board);
    let brush = Paintbox::new(board.grid.area());
    let mut painter = Painter { board, layout, landscape, palette: Palette::of(landscape), brush };
    let min = layout.field().min;
    let max = layout.field().max;
    let table = Shapes::polygon([min, min.with_x(max.x), max, min.with_y(max.y)]);
    painter.brush.wash(&table, painter.palette.turf[0], 1.0);
    for height in 0..=Board::MAX_HEIGHT {
        let level = painter.cells_with_margin(|other| other == height);
        if height > 0 {
            painter.terrace(height);
        }
        painter.turf(&level, height);
        painter.cover(height);
        painter.grid_lines(&level, height);
    }
    painter.cliffs();
    painter.roads();
    painter.rivers();
    painter.bridges();
    let body = painter.brush.finish() + &frame::around(layout.field());
    Svg { is_surface: true, ..Svg::new(layout.extent(), body) }
}

impl Painter<'_> {
    fn cells_of(&self, wanted: impl Fn(Terrain) -> bool) -> Vec<Cell> {
        self.board.grid.cells().filter(|&cell| wanted(self.board.terrain(cell))).collect()
    }

    /// Cells by their height. A ring of cells off the board carries each hill on under the frame.
    fn cells_with_margin(&self, wanted: impl Fn(u8) -> bool) -> Vec<Cell> {
        let grid = self.board.grid;
        let nearest = |cell: Cell| {
            let row = cell.row.clamp(0, grid.rows as i8 - 1);
            Cell::new(cell.column.min(grid.row_length(row) as i8 - 1).max(0), row)
        };
        let cells =
            (-1..=grid.rows as i8).flat_map(|row| (-1..=grid.columns as i8).map(move |column| Cell::new(column, row)));
        cells.filter(|&cell| wanted(self.board.height(nearest(cell)))).collect()
    }

    /// A bank marks the edge between two heights, so only edges within a level need a line.
    fn grid_lines(&mut self, level: &[Cell], height: u8) {
        let mut lines = Shapes::default();
        for [from, to] in region::seams(self.layout, level, height) {
            lines.bar(from, to, 1.3);
        }
        self.brush.fill(&lines, self.palette.shade, 0.42);
    }

    fn region(&self, cells: &[Cell], height: u8) -> Region {
        Region::of(self.layout, cells, height)
    }
}
