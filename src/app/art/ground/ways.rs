//! How rivers and roads run from cell to cell, and the roads themselves.

use bevy::math::{Vec2, vec2};

use super::{
    Painter, Palette,
    brush::{Shapes, noise},
};
use crate::rules::board::{Cell, Terrain};

pub fn is_water(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::River | Terrain::Bridge | Terrain::Ford)
}

fn is_road(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Road | Terrain::Bridge)
}

/// A point on the middle of a way.
#[derive(Clone, Copy)]
pub struct Station {
    pub at: Vec2,
    pub heading: Vec2,
}

impl Station {
    pub fn aside(self, distance: f32) -> Vec2 {
        self.at + self.heading.perp() * distance
    }
}

/// All the rivers or all the roads.
#[derive(Default)]
pub struct Network {
    curves: Vec<Vec<Station>>,
    /// Ends and junctions, which are rounded.
    knots: Vec<Vec2>,
}

impl Network {
    fn curve(&mut self, from: Vec2, through: Vec2, to: Vec2, steps: u8) {
        let station = |step| {
            let along = f32::from(step) / f32::from(steps);
            let a = from.lerp(through, along);
            let b = through.lerp(to, along);
            Station { at: a.lerp(b, along), heading: (b - a).normalize_or(Vec2::X) }
        };
        self.curves.push((0..=steps).map(station).collect());
    }

    pub fn join(&mut self, centre: Vec2, exits: &[Vec2]) {
        match *exits {
            [] => {}
            [from, to] => return self.curve(from, centre, to, 12),
            [_, _, _] => (0..3).for_each(|index| self.curve(exits[index], centre, exits[(index + 1) % 3], 8)),
            _ => exits.iter().for_each(|&exit| self.curve(exit, exit.midpoint(centre), centre, 4)),
        }
        self.knots.push(centre);
    }

    pub fn stations(&self) -> impl Iterator<Item = Station> {
        self.curves.iter().flatten().copied()
    }

    /// The ground within `reach` of the middle, give or take `wander`.
    pub fn band(&self, reach: f32, wander: f32) -> Shapes {
        let mut band = Shapes::default();
        for curve in &self.curves {
            let edge = |station: &Station, side: f32| {
                let swell = noise(station.at + station.heading.perp() * side * 22.0, 43.0);
                station.aside(side * (reach + wander * (swell + 0.4 * noise(station.aside(side * reach), 9.0))))
            };
            let left = curve.iter().map(|station| edge(station, -1.0));
            band.add(left.chain(curve.iter().rev().map(|station| edge(station, 1.0))));
        }
        self.knots.iter().for_each(|&knot| band.oval(knot, Vec2::splat(reach)));
        band
    }

    /// A thin line each side of the middle.
    fn ruts(&self, reach: f32, width: f32) -> Shapes {
        let mut ruts = Shapes::default();
        for (curve, side) in self.curves.iter().flat_map(|curve| [(curve, -reach), (curve, reach)]) {
            let edge = |station: &Station, half: f32| station.aside(side + half + noise(station.aside(side), 23.0));
            let left = curve.iter().map(|station| edge(station, -width / 2.0));
            ruts.add(left.chain(curve.iter().rev().map(|station| edge(station, width / 2.0))));
        }
        ruts
    }
}

impl Painter<'_> {
    /// Where a way leaves the cell: halfway to each neighbour that it joins, and off the table
    /// if it would otherwise stop at the edge.
    pub(super) fn exits(&self, cell: Cell, joins: impl Fn(Terrain) -> bool) -> Vec<Vec2> {
        let board = self.board;
        let centre = self.layout.centre(cell);
        let joined = board.grid.neighbours(cell).filter(|&next| joins(board.terrain(next)));
        let mut exits: Vec<Vec2> = joined.map(|next| centre.midpoint(self.layout.centre(next))).collect();
        if let [only] = exits[..] {
            let field = self.layout.field();
            let edges = [
                centre.with_x(field.min.x),
                centre.with_x(field.max.x),
                centre.with_y(field.min.y),
                centre.with_y(field.max.y),
            ];
            let onward = |edge: &Vec2| (*edge - centre).normalize_or_zero().dot(centre - only);
            let near = edges.into_iter().filter(|edge| edge.distance(centre) < 118.0 && onward(edge) >= 0.0);
            let at_edge = board.grid.neighbours(cell).count() < board.grid.tiling.facings().len();
            exits.extend(near.max_by(|a, b| onward(a).total_cmp(&onward(b))).filter(|_| at_edge));
        }
        exits
    }

    /// The middle of the water in a cell, and the direction over it.
    pub(super) fn crossing(&self, cell: Cell) -> Station {
        let centre = self.layout.centre(cell);
        let water = self.water_exits(cell);
        let at = match water[..] {
            [from, to] => centre.midpoint(from.midpoint(to)),
            _ => centre,
        };
        let across = match (&self.exits(cell, Terrain::carries_road)[..], &water[..]) {
            ([from, to], _) => *to - *from,
            (_, [from, to, ..]) => (*to - *from).perp(),
            (_, [only]) => (*only - centre).perp(),
            _ => Vec2::X,
        };
        Station { at, heading: across.normalize_or(Vec2::X) }
    }

    fn road_network(&self) -> Network {
        let mut roads = Network::default();
        for cell in self.cells_of(|terrain| terrain.carries_road() || terrain == Terrain::Ford) {
            let terrain = self.board.terrain(cell);
            let centre = self.layout.centre(cell);
            let exits = if is_road(terrain) {
                self.exits(cell, |next| next.carries_road() || next == Terrain::Ford)
            } else {
                self.exits(cell, is_road)
            };
            if is_water(terrain) {
                let middle = self.crossing(cell).at;
                exits.iter().for_each(|&exit| roads.curve(exit, exit.lerp(centre, 0.3), middle, 6));
            } else {
                roads.join(centre, &exits);
            }
        }
        roads
    }

    pub(super) fn roads(&mut self) {
        let Palette { road, earth, shade, light, turf, stone, .. } = self.palette;
        let roads = self.road_network();
        self.brush.wash(&roads.band(20.0, 4.0), earth, 0.22);
        self.brush.fill(&roads.band(15.5, 2.0), earth.lit(-0.25), 0.7);
        self.brush.fill(&roads.band(13.5, 2.0), road.mix(earth, 0.2), 1.0);
        self.brush.wash(&roads.band(10.5, 2.5), road, 1.0);
        self.brush.fill(&roads.ruts(6.0, 3.0), earth, 0.4);
        self.brush.wash(&roads.band(1.8, 1.2), road.lit(0.3), 0.5);
        let [mut dark, mut pale, mut stones, mut verge] = <[Vec<Vec2>; 4]>::default();
        for station in roads.stations() {
            dark.extend(self.brush.sprinkle(station.at, Vec2::splat(12.0), 4.0));
            pale.extend(self.brush.sprinkle(station.at, Vec2::splat(12.0), 3.0));
            for side in [-1.0, 1.0] {
                stones.extend(self.brush.sprinkle(station.aside(side * 13.0), Vec2::splat(2.0), 0.07));
                verge.extend(self.brush.sprinkle(station.aside(side * 17.0) + vec2(0.0, 2.0), Vec2::splat(2.0), 0.2));
            }
        }
        self.brush.specks(&dark, 1.9, earth.lit(-0.2), 0.4);
        self.brush.specks(&pale, 1.9, road.lit(0.6), 0.5);
        self.brush.lumps(&stones, 1.9, stone);
        self.brush.tufts(&verge, 6.0, shade, turf[0].mix(light, 0.35));
    }
}
