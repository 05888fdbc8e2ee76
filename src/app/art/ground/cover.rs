//! What lies flat on a cell: marsh, the floor of a wood, the yards of a village, earthworks.

use bevy::math::{Vec2, vec2};

use super::{
    Painter, Palette,
    brush::{Colour, Shapes},
    region::{Region, Rim},
    turf::HEART,
};
use crate::rules::{
    board::{Cell, Terrain},
    setup::Landscape,
};

pub const TIMBER: Colour = Colour(0x9a7040);

impl Painter<'_> {
    pub(super) fn cover(&mut self, height: u8) {
        use Terrain::*;
        let kinds: [(&[Terrain], fn(&mut Self, &Region, &[Vec2])); 6] = [
            (&[River, Bridge, Ford], Self::water_meadow),
            (&[Marsh], Self::marsh),
            (&[Wood], Self::wood_floor),
            (&[Village], Self::yards),
            (&[Impassable], Self::scree),
            (&[Works], Self::earthwork),
        ];
        let on_level = |painter: &Self, terrains: &[Terrain]| -> Vec<Cell> {
            let cells = painter.cells_of(|terrain| terrains.contains(&terrain));
            cells.into_iter().filter(|&cell| painter.board.height(cell) == height).collect()
        };
        for (terrains, paint) in kinds {
            let cells = on_level(self, terrains);
            let centres: Vec<Vec2> = cells.iter().map(|&cell| self.layout.centre(cell)).collect();
            let region = self.region(&cells, height);
            paint(self, &region, &centres);
        }
        on_level(self, &[Field]).into_iter().for_each(|cell| self.field(cell));
    }

    /// Three thin coats, so that the edge is soft and the turf shows through.
    fn stain(&mut self, region: &Region, colour: Colour, opacity: f32) {
        for distance in [-1.0, -4.0, -8.0] {
            self.brush.wash(&region.frayed(distance, 3.0), colour, opacity);
        }
    }

    fn strew(&mut self, centres: &[Vec2], count: f32) -> Vec<Vec2> {
        centres.iter().flat_map(|&centre| self.brush.sprinkle(centre, HEART * 1.1, count)).collect()
    }

    /// Places just inside the edge.
    fn fringe(&mut self, region: &Region, chance: f32) -> Vec<Vec2> {
        let mut place =
            |rim: Rim| self.brush.affords(chance).then(|| self.brush.scatter(rim.out(-8.0), Vec2::splat(4.0)));
        region.rims().filter_map(&mut place).collect()
    }

    fn water_meadow(&mut self, region: &Region, centres: &[Vec2]) {
        let Palette { leaf, shade, light, .. } = self.palette;
        self.stain(region, leaf.mix(shade, 0.25), 0.17);
        let rushes = self.strew(centres, 12.0);
        self.brush.tufts(&rushes, 8.0, shade, leaf.mix(light, 0.4));
    }

    fn wood_floor(&mut self, region: &Region, centres: &[Vec2]) {
        let Palette { leaf, shade, earth, light, .. } = self.palette;
        self.stain(region, leaf.mix(shade, 0.7), if self.landscape == Landscape::Winter { 0.17 } else { 0.26 });
        for colour in [earth.lit(0.15), leaf.mix(light, 0.3)] {
            let leaves = self.strew(centres, 26.0);
            self.brush.specks(&leaves, 2.6, colour, 0.55);
        }
        let undergrowth = self.fringe(region, 0.3);
        self.brush.lumps(&undergrowth, 4.0, leaf.lit(-0.12));
    }

    fn yards(&mut self, region: &Region, centres: &[Vec2]) {
        let Palette { road, stone, leaf, .. } = self.palette;
        self.stain(region, road.lit(-0.1), 0.48);
        for colour in [road.lit(-0.45), stone.lit(0.4)] {
            let cobbles = self.strew(centres, 70.0);
            self.brush.specks(&cobbles, 2.8, colour, 0.45);
        }
        let gardens = self.fringe(region, 0.35);
        self.brush.lumps(&gardens, 3.8, leaf);
    }

    fn scree(&mut self, region: &Region, centres: &[Vec2]) {
        let stone = self.palette.stone;
        self.stain(region, stone.lit(-0.42), 0.45);
        let grit = self.strew(centres, 50.0);
        self.brush.specks(&grit, 3.0, stone.lit(0.15), 0.6);
        let boulders = self.strew(centres, 9.0);
        self.brush.lumps(&boulders, 5.5, stone.lit(-0.1));
    }

    fn marsh(&mut self, region: &Region, centres: &[Vec2]) {
        const POOLS: [Vec2; 5] =
            [vec2(-19.0, -25.0), vec2(23.0, -15.0), vec2(-24.0, 6.0), vec2(21.0, 15.0), vec2(-4.0, 33.0)];
        let Palette { leaf, earth, water, light, shade, .. } = self.palette;
        let is_frozen = self.landscape == Landscape::Winter;
        let mire = leaf.mix(earth, 0.45).lit(-0.25);
        let water = if is_frozen { Colour(0x9cc4d8) } else { water.mix(leaf, 0.2) };
        self.stain(region, mire, 0.42);
        let [mut mud, mut deep, mut surface, mut glints] = <[Shapes; 4]>::default();
        for pool in centres.iter().flat_map(|&centre| POOLS.map(|pool| centre + pool)) {
            let at = self.brush.scatter(pool, vec2(7.0, 4.0));
            let radii = self.brush.scatter(vec2(18.0, 8.5), vec2(5.0, 2.0));
            mud.blot(at, radii + 3.5);
            deep.blot(at, radii);
            surface.blot(at + vec2(0.8, 1.6), radii - 2.0);
            glints.streak(at + vec2(-2.0, 0.5), Vec2::X * radii.x * 0.45, 0.0, 1.3);
            glints.streak(at + vec2(4.0, 3.5), Vec2::X * radii.x * 0.25, 0.0, 1.1);
        }
        self.brush.wash(&mud, earth.lit(-0.4), 0.55);
        self.brush.fill(&deep, water.lit(-0.45), 1.0);
        self.brush.fill(&surface, water, 1.0);
        self.brush.fill(&glints, water.lit(0.7), 0.7);
        let weed = self.strew(centres, 40.0);
        self.brush.specks(&weed, 2.6, leaf.mix(light, 0.5), 0.6);
        let sedge = [self.strew(centres, 7.0), self.fringe(region, 0.55)].concat();
        self.brush.tufts(&sedge, 9.0, shade, leaf.mix(light, 0.5));
    }

    /// A ditch, a parapet with stakes, and a trodden floor with duckboards.
    fn earthwork(&mut self, region: &Region, centres: &[Vec2]) {
        let earth = self.palette.earth.mix(self.palette.road, 0.35);
        let contour = |distance: f32, rise: f32| move |rim: Rim| rim.out(distance) - Vec2::Y * rise;
        self.brush.wash(&region.frayed(2.0, 2.0), earth, 0.5);
        self.brush.fill(&region.frayed(-1.0, 1.0), earth.lit(-0.62), 1.0);
        self.slope(region, contour(-12.0, 4.0), contour(-4.0, 0.0), |facing| earth.lit(0.24 * facing - 0.12));
        self.brush.fill(&region.shape(contour(-11.5, 4.0)), earth.lit(0.3), 1.0);
        self.brush.fill(&region.shape(contour(-16.0, 4.0)), earth.lit(-0.48), 1.0);
        self.brush.fill(&region.shape(|rim| rim.out(-19.0) + vec2(1.5, -1.5)), earth.lit(-0.08), 1.0);
        let [mut stakes, mut boards] = <[Shapes; 2]>::default();
        for rim in region.rims() {
            stakes.blade(rim.out(-7.0), rim.outward * 8.0 - Vec2::Y * 4.0, 3.0);
        }
        for &centre in centres {
            for plank in -4..=4_i8 {
                let at = self.brush.scatter(centre + vec2(6.0 * f32::from(plank), 4.0), vec2(0.3, 1.5));
                boards.bar(at - Vec2::Y * 10.0, at + Vec2::Y * 10.0, 4.8);
            }
        }
        let clods = self.strew(centres, 50.0);
        self.brush.specks(&clods, 2.4, earth.lit(-0.5), 0.45);
        self.brush.fill(&boards, TIMBER.lit(-0.35), 0.85);
        self.brush.fill(&stakes, TIMBER.lit(0.45), 1.0);
    }
}
