//! Where cells lie on the board. A unit of length is about a pixel at 1080p, and y runs down.

use bevy::math::{Rect, Vec2, vec2};

use crate::rules::board::{Board, Cell, Facing, Tiling};

/// How far each step of height raises a cell up the screen.
pub const LIFT: f32 = 11.0;
/// The width of the wooden frame.
pub const FRAME: f32 = 20.0;

fn pitch(tiling: Tiling) -> Vec2 {
    match tiling {
        Tiling::Hex => vec2(110.0, 90.0),
        Tiling::Square => vec2(110.0, 98.0),
    }
}

/// Clockwise, from the cell's centre.
pub fn corners(tiling: Tiling) -> &'static [Vec2] {
    const HEX: [Vec2; 6] =
        [vec2(0.0, -60.0), vec2(55.0, -30.0), vec2(55.0, 30.0), vec2(0.0, 60.0), vec2(-55.0, 30.0), vec2(-55.0, -30.0)];
    const SQUARE: [Vec2; 4] = [vec2(55.0, -49.0), vec2(55.0, 49.0), vec2(-55.0, 49.0), vec2(-55.0, -49.0)];
    match tiling {
        Tiling::Hex => &HEX,
        Tiling::Square => &SQUARE,
    }
}

#[derive(Clone, Copy)]
pub struct BoardLayout<'a>(pub &'a Board);

impl BoardLayout<'_> {
    /// The centre as if the cell had no height.
    pub fn flat_centre(self, cell: Cell) -> Vec2 {
        let tiling = self.0.grid.tiling;
        let indent = if tiling == Tiling::Hex && cell.row & 1 == 1 { 0.5 } else { 0.0 };
        vec2(f32::from(cell.column) + indent, cell.row.into()) * pitch(tiling)
    }

    pub fn centre(self, cell: Cell) -> Vec2 {
        self.flat_centre(cell) - Vec2::Y * LIFT * f32::from(self.0.height(cell))
    }

    pub fn direction(self, facing: Facing) -> Vec2 {
        self.flat_centre(self.0.grid.tiling.step(Cell::new(0, 0), facing)).normalize()
    }

    /// The grass inside the frame, with headroom for the top row.
    pub fn field(self) -> Rect {
        let grid = self.0.grid;
        let half = vec2(59.0, corners(grid.tiling).iter().map(|corner| corner.y).fold(0.0, f32::max) + 2.0);
        let around =
            |cell| Rect::from_center_half_size(self.centre(cell), half).union_point(self.flat_centre(cell) + half);
        grid.cells().map(around).fold(Rect::new(0.0, -72.0, 0.0, 0.0), |field, cell| field.union(cell))
    }

    pub fn extent(self) -> Rect {
        self.field().inflate(FRAME)
    }

    /// Higher ground is drawn over lower, so it is picked first. A bank belongs to its hill.
    pub fn cell_at(self, point: Vec2) -> Option<Cell> {
        let corners = corners(self.0.grid.tiling);
        let covers = |centre: Vec2| {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            edges.into_iter().all(|(&from, &to)| (to - from).perp_dot(point - centre - from) >= 0.0)
        };
        let under = |&cell: &Cell| covers(self.centre(cell)) || covers(self.flat_centre(cell));
        self.0.grid.cells().filter(under).max_by_key(|&cell| (self.0.height(cell), covers(self.centre(cell))))
    }
}
