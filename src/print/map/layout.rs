//! Where cells lie on the page.

use std::{
    fmt,
    ops::{Add, Mul, Sub},
};

use crate::{
    print::markup::tenths,
    rules::board::{Cell, Facing, Grid, Tiling},
};

/// Between the centres of neighbouring cells.
pub const PITCH: f32 = 60.0;
const MARGIN: f32 = 4.0;

/// Across and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub f32, pub f32);

impl Point {
    pub fn length(self) -> f32 {
        self.0.hypot(self.1)
    }

    pub fn with_length(self, length: f32) -> Point {
        self * (length / self.length().max(f32::EPSILON))
    }

    /// Turned a quarter clockwise.
    pub fn across(self) -> Point {
        Point(-self.1, self.0)
    }

    pub fn degrees(self) -> f32 {
        self.1.atan2(self.0).to_degrees().round()
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Point;

    fn mul(self, scale: f32) -> Point {
        Point(self.0 * scale, self.1 * scale)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", tenths(self.0), tenths(self.1))
    }
}

#[derive(Clone, Copy)]
pub struct PageLayout(pub Grid);

impl PageLayout {
    /// A step of the rules' own lattice.
    fn unit(self) -> Point {
        let half = PITCH / 2.0;
        Point(half, if self.0.tiling == Tiling::Hex { half / 3.0_f32.sqrt() } else { half })
    }

    /// From a cell's centre to the corner of the box round it, and the margin.
    fn inset(self) -> Point {
        let Point(across, down) = self.unit();
        Point(across + MARGIN, if self.0.tiling == Tiling::Hex { 2.0 * down } else { down } + MARGIN)
    }

    pub fn centre(self, cell: Cell) -> Point {
        let offset = self.0.tiling.vector(Cell::new(0, 0), cell);
        let unit = self.unit();
        self.inset() + Point(offset.0 as f32 * unit.0, offset.1 as f32 * unit.1)
    }

    pub fn size(self) -> Point {
        let centres = self.0.cells().map(|cell| self.centre(cell));
        centres.fold(Point(0.0, 0.0), |far, centre| Point(far.0.max(centre.0), far.1.max(centre.1))) + self.inset()
    }

    /// From a cell's centre to the middle of an edge.
    pub fn towards(self, facing: Facing) -> Point {
        let heading = self.0.tiling.heading(facing);
        let unit = self.unit();
        Point(heading.0 as f32 * unit.0, heading.1 as f32 * unit.1) * 0.5
    }

    /// The ends of an edge, clockwise.
    pub fn edge(self, cell: Cell, facing: Facing) -> [Point; 2] {
        let out = self.towards(facing);
        let middle = self.centre(cell) + out;
        let half = out.across().with_length(self.unit().1);
        [middle - half, middle + half]
    }

    /// As the data of a path.
    pub fn outline(self, cell: Cell) -> String {
        let corners: Vec<_> =
            self.0.tiling.facings().iter().map(|&facing| self.edge(cell, facing)[0].to_string()).collect();
        format!("M{}Z", corners.join(" "))
    }
}
