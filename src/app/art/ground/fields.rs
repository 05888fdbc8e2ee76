//! Crops. A plot is four-sided like a real field: rows of hexes tile as bricks do, so it still fills its cell.

use bevy::math::{Vec2, vec2};

use super::{
    Painter,
    brush::{Colour, Shapes, noise},
    cover::TIMBER,
};
use crate::rules::{
    board::{Cell, Tiling},
    setup::Landscape,
};

#[derive(Clone, Copy)]
enum Growth {
    /// Nothing but ridges of soil.
    Furrows,
    /// Stalks of this height, close together.
    Stalks(f32),
    /// Separate plants, with a head of this colour.
    Plants(u32),
}

#[derive(Clone, Copy)]
struct Crop {
    soil: u32,
    leaf: u32,
    growth: Growth,
}

const WHEAT: Crop = Crop { soil: 0xb08a34, leaf: 0xe2c25e, growth: Growth::Stalks(7.0) };
const BARLEY: Crop = Crop { soil: 0x7c8a34, leaf: 0xb4c05c, growth: Growth::Stalks(6.0) };
const MAIZE: Crop = Crop { soil: 0x5e4a24, leaf: 0x7ca63a, growth: Growth::Stalks(10.0) };
const MILLET: Crop = Crop { soil: 0x7e4e2a, leaf: 0xc89a50, growth: Growth::Stalks(9.0) };
const STUBBLE: Crop = Crop { soil: 0xc4ccd0, leaf: 0xa08c5c, growth: Growth::Stalks(4.5) };
const PLOUGH: Crop = Crop { soil: 0x6a482a, leaf: 0x96704a, growth: Growth::Furrows };
const SNOWY_PLOUGH: Crop = Crop { soil: 0x6a5e56, leaf: 0xe4ebee, growth: Growth::Furrows };
const CABBAGES: Crop = Crop { soil: 0x5e4428, leaf: 0x4e8c38, growth: Growth::Plants(0x9ccc68) };
const COTTON: Crop = Crop { soil: 0x80492a, leaf: 0x4c6a2c, growth: Growth::Plants(0xfaf6ea) };
const MELONS: Crop = Crop { soil: 0x84603a, leaf: 0x4a7c34, growth: Growth::Plants(0x94b850) };
const SUNFLOWERS: Crop = Crop { soil: 0x4a4028, leaf: 0x52782e, growth: Growth::Plants(0xf4c428) };

fn crops(landscape: Landscape) -> &'static [Crop] {
    match landscape {
        Landscape::Europe => &[WHEAT, CABBAGES, WHEAT, PLOUGH, BARLEY],
        Landscape::America => &[WHEAT, MAIZE, COTTON, WHEAT, PLOUGH],
        Landscape::Desert => &[BARLEY, MELONS, MILLET, MAIZE, WHEAT],
        Landscape::Veldt => &[MAIZE, MILLET, MELONS],
        Landscape::Steppe => &[MILLET, WHEAT, SUNFLOWERS, WHEAT, PLOUGH],
        Landscape::Winter => &[SNOWY_PLOUGH, STUBBLE],
    }
}

/// Corners, clockwise from the top left.
#[derive(Clone, Copy)]
struct Plot([Vec2; 4]);

impl Plot {
    fn at(self, across: f32, down: f32) -> Vec2 {
        let [a, b, c, d] = self.0;
        a.lerp(b, across).lerp(d.lerp(c, across), down)
    }

    fn strip(self, left: f32, right: f32) -> Self {
        Self([self.at(left, 0.0), self.at(right, 0.0), self.at(right, 1.0), self.at(left, 1.0)])
    }

    /// The same ground, with its rows running the other way.
    fn turned(mut self) -> Self {
        self.0.rotate_left(1);
        self
    }
}

/// The middles of equal parts of a length, about `gap` apart, from 0 to 1.
fn spaced(length: f32, gap: f32) -> impl Iterator<Item = f32> {
    let count = (length / gap).round().max(1.0);
    (0..count as u8).map(move |index| (f32::from(index) + 0.5) / count)
}

impl Painter<'_> {
    pub(super) fn field(&mut self, cell: Cell) {
        let grid = self.board.grid;
        let plot = self.plot(cell);
        // Counted from the nearer side, so that a mirrored map grows the same crops on both.
        let column = cell.column.min(grid.row_length(cell.row) as i8 - 1 - cell.column);
        let choice = cell.row as usize * 3 + column as usize * 4;
        let crops = crops(self.landscape);
        let [first, second] = [choice, choice + 1].map(|choice| crops[choice % crops.len()]);
        if choice % 3 == 1 {
            self.sow(plot.strip(0.0, 0.56), first);
            self.sow(plot.strip(0.59, 1.0).turned(), second);
        } else {
            self.sow(if matches!(first.growth, Growth::Furrows) { plot.turned() } else { plot }, first);
        }
        // A fence stands along the near side.
        let [a, b, c, d] = plot.0;
        [(d, a), (a, b), (b, c)].into_iter().for_each(|(from, to)| self.boundary(from, to));
    }

    fn plot(&self, cell: Cell) -> Plot {
        let board = self.board;
        let centre = self.layout.centre(cell);
        let half = if board.grid.tiling == Tiling::Hex { vec2(51.0, 40.0) } else { vec2(50.0, 42.0) };
        Plot([vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)].map(|way| {
            let corner = self.layout.flat_centre(cell) + way * half;
            let is_drop =
                |next| board.height(next) < board.height(cell) && self.layout.flat_centre(next).distance(corner) < 85.0;
            let half = if board.grid.neighbours(cell).any(is_drop) { half - 8.0 } else { half };
            centre + way * half + vec2(noise(corner, 47.0), noise(corner, 53.0)) * 4.0
        }))
    }

    fn sow(&mut self, plot: Plot, crop: Crop) {
        let soil = Colour(crop.soil);
        let leaf = Colour(crop.leaf);
        let [length, breadth] = [1, 3].map(|corner| plot.0[0].distance(plot.0[corner]));
        let [mut furrows, mut ridges] = <[Shapes; 2]>::default();
        let [mut behind, mut before] = <[Shapes; 2]>::default();
        let gap = if matches!(crop.growth, Growth::Furrows) { 6.0 } else { 8.5 };
        for row in spaced(breadth, gap) {
            let from = plot.at(0.01, row);
            let to = plot.at(0.99, row);
            furrows.bar(from + 1.4, to + 1.4, 2.6);
            ridges.bar(from - 0.8, to - 0.8, if matches!(crop.growth, Growth::Stalks(_)) { 4.0 } else { 2.2 });
            for along in spaced(length, if matches!(crop.growth, Growth::Plants(_)) { 8.0 } else { 3.4 }) {
                if !self.brush.affords(0.96) {
                    continue;
                }
                let at = self.brush.scatter(from.lerp(to, along), Vec2::splat(0.9));
                match crop.growth {
                    Growth::Furrows => behind.blade(self.brush.scatter(at, Vec2::splat(2.0)), Vec2::NEG_Y * 1.6, 2.2),
                    Growth::Stalks(height) => {
                        let reach = self.brush.scatter(vec2(0.15, -0.9), vec2(0.25, 0.2)) * height;
                        behind.blade(at + vec2(1.5, 1.5), reach * 0.8, 1.8);
                        before.blade(at + Vec2::Y, reach, 2.2);
                    }
                    Growth::Plants(_) => {
                        let size = self.brush.between(2.7, 3.7);
                        behind.oval(at, Vec2::splat(size));
                        before.oval(at - 0.8, Vec2::splat(size * 0.55));
                    }
                }
            }
        }
        let (ridge, dark, bright) = match crop.growth {
            Growth::Furrows => (leaf, soil.lit(-0.25), leaf),
            Growth::Stalks(_) => (soil.mix(leaf, 0.55), soil.mix(leaf, 0.3).lit(-0.25), leaf.lit(0.12)),
            Growth::Plants(head) => (soil.lit(0.12), leaf, Colour(head)),
        };
        self.brush.fill(&Shapes::polygon(plot.0), soil, 1.0);
        self.brush.wash(&furrows, soil.lit(-0.5), 0.4);
        self.brush.fill(&ridges, ridge, 0.85);
        self.brush.wash(&behind, dark, 0.85);
        self.brush.wash(&before, bright, 0.85);
    }

    /// A hedge, a snake fence or a dry wall, as the country builds them.
    fn boundary(&mut self, from: Vec2, to: Vec2) {
        let along = |gap| spaced(from.distance(to), gap).map(|along| from.lerp(to, along));
        let (colour, radius) = match self.landscape {
            Landscape::America => return self.snake_fence(from, to),
            Landscape::Desert | Landscape::Steppe => (self.palette.stone, 3.2),
            Landscape::Europe | Landscape::Veldt | Landscape::Winter => (self.palette.leaf, 4.8),
        };
        let mut core = Shapes::default();
        core.bar(from + 1.0, to + 1.0, radius * 1.3);
        self.brush.fill(&core, colour.lit(-0.45), 0.9);
        let mut place = |at| self.brush.affords(1.0).then(|| self.brush.scatter(at, Vec2::splat(radius * 0.3)));
        let places: Vec<Vec2> = along(radius * 1.4).filter_map(&mut place).collect();
        self.brush.lumps(&places, radius, colour);
    }

    fn snake_fence(&mut self, from: Vec2, to: Vec2) {
        let aside = (to - from).perp().normalize() * 2.6;
        let post = |index: u8| from.lerp(to, f32::from(index) / 7.0) + if index & 1 == 0 { aside } else { -aside };
        for (rise, width, light) in [(-1.0, 3.4, -0.7), (1.2, 1.6, 0.0), (3.6, 1.6, 0.4)] {
            let mut rails = Shapes::default();
            for index in 0..7 {
                let [a, b] = [index, index + 1].map(|index| post(index) - Vec2::Y * rise);
                rails.bar(a.lerp(b, -0.14), b.lerp(a, -0.14), width);
            }
            self.brush.fill(&rails, TIMBER.lit(light), 0.9);
        }
    }
}
