//! Water, its banks and its fords.

use bevy::math::{Vec2, vec2};

use super::{
    Painter, Palette,
    brush::{Colour, Shapes, noise},
    ways::{Network, Station, is_water},
};
use crate::rules::{
    board::{Cell, Terrain},
    setup::Landscape,
};

const FOAM: Colour = Colour(0xe4f6f6);

impl Painter<'_> {
    /// A river that would end in dry ground drains into any marsh beside it.
    pub(super) fn water_exits(&self, cell: Cell) -> Vec<Vec2> {
        let exits = self.exits(cell, is_water);
        if exits.len() < 2 { self.exits(cell, |next| is_water(next) || next == Terrain::Marsh) } else { exits }
    }

    pub(super) fn rivers(&mut self) {
        let Palette { water, earth, road, shade, .. } = self.palette;
        let mut rivers = Network::default();
        for cell in self.cells_of(is_water) {
            rivers.join(self.layout.centre(cell), &self.water_exits(cell));
        }
        let (shingle, shallows) = match self.landscape {
            Landscape::Winter => (Colour(0xe6edf0), Colour(0xa4c8d8)),
            _ => (road.mix(self.palette.stone, 0.3), water.mix(road, 0.35)),
        };
        self.brush.wash(&rivers.band(37.0, 5.0), shade, 0.16);
        self.brush.fill(&rivers.band(32.5, 4.5), earth.lit(-0.35), 1.0);
        self.brush.wash(&rivers.band(30.5, 4.5), earth, 1.0);
        self.brush.fill(&rivers.band(28.0, 5.5), shingle, 1.0);
        self.brush.fill(&rivers.band(24.0, 3.5), water.lit(-0.4), 1.0);
        self.brush.fill(&rivers.band(22.5, 3.5), shallows, 1.0);
        for (reach, colour) in
            [(19.5, shallows.mix(water, 0.55)), (16.0, water), (11.0, water.lit(-0.08)), (6.0, water.lit(-0.15))]
        {
            self.brush.wash(&rivers.band(reach, 3.5), colour, 1.0);
        }
        self.current(&rivers);
        self.banks(&rivers);
        for cell in self.cells_of(|terrain| terrain == Terrain::Ford) {
            self.ford(self.crossing(cell));
        }
    }

    fn current(&mut self, rivers: &Network) {
        for (colour, opacity, chance, width) in [(self.palette.water.lit(0.3), 0.35, 0.7, 2.6), (FOAM, 0.65, 0.55, 1.2)]
        {
            let mut ripples = Shapes::default();
            for station in rivers.stations() {
                if self.brush.affords(chance) {
                    let at = station.aside(self.brush.between(-16.0, 16.0));
                    ripples.streak(at, station.heading * self.brush.between(3.0, 10.0), noise(at, 7.0) * 1.5, width);
                }
            }
            self.brush.fill(&ripples, colour, opacity);
        }
    }

    fn banks(&mut self, rivers: &Network) {
        let Palette { stone, leaf, light, shade, .. } = self.palette;
        let [mut stones, mut reeds] = <[Vec<Vec2>; 2]>::default();
        for (station, side) in rivers.stations().flat_map(|station| [(station, -1.0), (station, 1.0)]) {
            let lushness = noise(station.aside(side * 30.0), 50.0);
            stones.extend(self.brush.sprinkle(station.aside(side * 26.0), Vec2::splat(3.0), 0.15 - 0.7 * lushness));
            reeds.extend(self.brush.sprinkle(
                station.aside(side * 31.0) + Vec2::Y * 3.0,
                Vec2::splat(3.0),
                0.3 + lushness,
            ));
        }
        // At a junction, one stream's bank is another's middle.
        for places in [&mut stones, &mut reeds] {
            places.retain(|&place| rivers.stations().all(|station| station.at.distance_squared(place) > 21.0 * 21.0));
        }
        self.brush.lumps(&stones, 2.6, stone);
        self.brush.tufts(&reeds, 9.5, shade, leaf.mix(light, 0.4));
    }

    /// A gravel bar under thin water, with a ramp at each end and stones to step on.
    fn ford(&mut self, crossing: Station) {
        let Palette { water, road, stone, earth, .. } = self.palette;
        let place = |along: f32, aside: f32| crossing.aside(aside) + crossing.heading * along;
        let patch = |along: f32, radii: Vec2| {
            let mut blot = Shapes::default();
            let edge = (0..20_u8).map(|step| Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 20.0) * radii);
            blot.add(edge.map(|at| place(along + at.x, at.y)).map(|at| at + 2.5 * noise(at, 8.0)));
            blot
        };
        for breadth in [34.0, 28.0, 22.0, 16.0] {
            self.brush.wash(&patch(0.0, vec2(28.0, breadth)), water.lit(0.45).mix(road, 0.45), 0.3);
        }
        for end in [-1.0, 1.0] {
            self.brush.wash(&patch(end * 36.0, vec2(17.0, 21.0)), road.mix(earth, 0.4), 0.55);
            self.brush.fill(&patch(end * 34.0, vec2(13.0, 16.0)), road, 0.95);
        }
        for colour in [earth, FOAM] {
            let gravel = self.brush.sprinkle(crossing.at, Vec2::splat(22.0), 45.0);
            self.brush.specks(&gravel, 2.2, colour, 0.45);
        }
        let mut foam = Shapes::default();
        let mut stones = Vec::new();
        for (step, side) in (-2..=2_i8).flat_map(|step| [(step, -1.0), (step, 1.0)]) {
            let along = 10.0 * f32::from(step);
            stones.push(self.brush.scatter(place(along, side * 14.0), Vec2::splat(1.5)));
            foam.streak(place(along, side * 21.0), crossing.heading * 5.0, side * 2.0, 1.6);
        }
        self.brush.fill(&foam, FOAM, 0.75);
        self.brush.lumps(&stones, 4.0, stone);
    }
}
