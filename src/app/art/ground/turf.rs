//! Open ground: grass, sand or snow, and the small things that make each landscape its own.

use bevy::math::{Vec2, vec2};

use super::{
    Painter, Palette,
    brush::{Colour, Shapes, noise},
};
use crate::{
    app::base::layout::LIFT,
    rules::{board::Cell, setup::Landscape},
};

/// Half of a rectangle that tiles as the cells do, with a little overlap.
const PATCH: Vec2 = vec2(55.0, 48.0);
/// Anything bold keeps within this of a cell's centre, so that it does not hang over a bank.
pub const HEART: Vec2 = vec2(42.0, 34.0);

impl Painter<'_> {
    pub(super) fn turf(&mut self, level: &[Cell], height: u8) {
        let field = self.layout.field();
        let centres = level.iter().map(|&cell| self.layout.flat_centre(cell) - Vec2::Y * LIFT * f32::from(height));
        let centres: Vec<Vec2> = centres.filter(|&centre| field.inflate(35.0).contains(centre)).collect();
        for &centre in &centres {
            // The lamp's pool falls off towards the corners.
            self.mottle(centre, 0.22 - 0.4 * ((centre - field.center()) / field.half_size()).length_squared());
        }
        for &centre in &centres {
            match self.landscape {
                Landscape::Europe => self.meadow(centre, [0xfff8e0, 0xf4d840, 0xe04830]),
                Landscape::America => {
                    self.bare_patches(centre, 0.35);
                    self.meadow(centre, [0xf0b828, 0x9c8ce0, 0xf0b828]);
                }
                Landscape::Desert => self.sand(centre),
                Landscape::Veldt => self.dry_grass(centre),
                Landscape::Steppe => self.feather_grass(centre),
                Landscape::Winter => self.snow(centre),
            }
        }
    }

    /// Many faint blots, which add up to soft clouds of light and shade.
    fn mottle(&mut self, centre: Vec2, lamplight: f32) {
        let Palette { light, shade, bare, .. } = self.palette;
        for at in self.brush.sprinkle(centre, PATCH, 12.0) {
            let tone = lamplight + 0.8 * noise(at, 190.0) + 0.6 * noise(at, 70.0) + self.brush.between(-0.25, 0.25);
            let lit = if noise(at, 260.0) > 0.25 { bare.mix(light, 0.3) } else { light };
            let mut blot = Shapes::default();
            blot.blot(at, vec2(1.0, 0.62) * self.brush.between(20.0, 54.0));
            let opacity = (0.025 + 0.05 * tone.abs()).min(0.065);
            self.brush.wash(&blot, if tone > 0.0 { lit } else { shade }, opacity);
        }
    }

    /// The nap of the grass: `count` blades in light and as many in shade.
    fn blades(&mut self, centre: Vec2, count: f32, reach: Vec2) {
        for (colour, opacity) in [(self.palette.shade, 0.24), (self.palette.light, 0.22)] {
            let mut blades = Shapes::default();
            for root in self.brush.sprinkle(centre, PATCH, count) {
                blades.blade(root, self.brush.scatter(reach, vec2(2.2, 1.4)), 1.7);
            }
            self.brush.wash(&blades, colour, opacity);
        }
    }

    /// Things that grow together, somewhere in the cell.
    fn clump(&mut self, centre: Vec2, count: f32) -> Vec<Vec2> {
        let middle = self.brush.scatter(centre, HEART * 0.8);
        self.brush.sprinkle(middle, vec2(15.0, 9.0), count)
    }

    fn grass_tufts(&mut self, centre: Vec2, count: f32, height: f32) {
        let Palette { light, shade, turf, .. } = self.palette;
        let places = self.brush.sprinkle(centre, HEART * 1.15, count * (1.0 + noise(centre, 150.0)));
        self.brush.tufts(&places, height, shade, light.mix(turf[0], 0.35));
    }

    fn bare_patches(&mut self, centre: Vec2, count: f32) {
        for at in self.brush.sprinkle(centre, HEART * 0.7, count * (1.0 + noise(centre, 230.0))) {
            let radii = vec2(1.0, 0.5) * self.brush.between(14.0, 30.0);
            for size in [1.25, 1.0, 0.75, 0.5] {
                let mut blot = Shapes::default();
                blot.blot(self.brush.scatter(at, radii * 0.3), radii * size);
                self.brush.wash(&blot, self.palette.bare, 0.14);
            }
            let grit = self.brush.sprinkle(at, radii, 14.0);
            self.brush.specks(&grit, 2.0, self.palette.earth.lit(-0.3), 0.5);
        }
    }

    fn pebbles(&mut self, centre: Vec2, chance: f32) {
        if self.brush.affords(chance) {
            let places = self.clump(centre, 4.0);
            self.brush.lumps(&places, 2.2, self.palette.stone);
        }
    }

    fn flowers(&mut self, centre: Vec2, chance: f32, petals: Colour) {
        if self.brush.affords(chance) {
            let places = self.clump(centre, 11.0);
            self.brush.specks(&places, 2.2, petals, 0.8);
        }
    }

    /// Crests raised by the wind, each lit on one side and shaded on the other.
    fn ripples(&mut self, centre: Vec2, count: f32, length: f32, width: f32, opacity: f32) {
        let [mut lee, mut crests] = <[Shapes; 2]>::default();
        for at in self.brush.sprinkle(centre, HEART, count) {
            let half = Vec2::from_angle(0.45 * noise(at, 210.0) - 0.2) * length * self.brush.between(0.3, 0.6);
            let bow = length * 0.1 * noise(at, 60.0) - length * 0.04;
            lee.streak(at + Vec2::Y * width * 0.8, half, bow, width);
            crests.streak(at, half, bow, width);
        }
        self.brush.fill(&lee, self.palette.shade, opacity * 0.6);
        self.brush.fill(&crests, self.palette.light, opacity);
    }

    fn meadow(&mut self, centre: Vec2, petals: [u32; 3]) {
        self.blades(centre, 110.0, vec2(0.3, -4.6));
        self.grass_tufts(centre, 4.0, 7.0);
        petals.into_iter().for_each(|petals| self.flowers(centre, 0.09, Colour(petals)));
    }

    fn sand(&mut self, centre: Vec2) {
        let dunes = noise(centre, 240.0);
        self.ripples(centre, 0.7 + dunes, 95.0, 7.0, 0.17);
        self.ripples(centre, 11.0 + 12.0 * dunes, 42.0, 1.7, 0.3);
        for colour in [self.palette.shade, self.palette.light] {
            let grit = self.brush.sprinkle(centre, PATCH, 50.0 - 35.0 * dunes);
            self.brush.specks(&grit, 1.8, colour, 0.3);
        }
        self.pebbles(centre, 0.35 - 0.5 * dunes);
        let scrub = self.brush.sprinkle(centre, HEART, 0.6 - dunes);
        self.brush.tufts(&scrub, 7.0, self.palette.shade, self.palette.leaf);
    }

    fn dry_grass(&mut self, centre: Vec2) {
        self.bare_patches(centre, 0.9);
        self.blades(centre, 80.0, vec2(1.2, -6.5));
        self.grass_tufts(centre, 5.0, 10.0);
        self.pebbles(centre, 0.15);
        if self.brush.affords(0.2) {
            let scrub = self.clump(centre, 4.0);
            self.brush.lumps(&scrub, 3.6, self.palette.leaf);
        }
    }

    /// It all leans one way, and the wind turns up its silver side in waves.
    fn feather_grass(&mut self, centre: Vec2) {
        self.blades(centre, 80.0, vec2(5.0, -4.2));
        let mut plumes = Shapes::default();
        for at in self.brush.sprinkle(centre, HEART * 1.2, 36.0) {
            if noise(at * vec2(0.4, 1.0), 36.0) > 0.2 {
                plumes.streak(at, self.brush.scatter(vec2(5.0, -3.2), Vec2::ONE), -1.6, 1.3);
            }
        }
        self.brush.fill(&plumes, self.palette.light, 0.45);
        self.grass_tufts(centre, 1.5, 7.0);
        self.flowers(centre, 0.2, Colour(0x9468b8));
        self.pebbles(centre, 0.1);
    }

    fn snow(&mut self, centre: Vec2) {
        self.bare_patches(centre, 0.45);
        self.ripples(centre, 1.2, 85.0, 7.0, 0.2);
        self.ripples(centre, 3.0, 40.0, 2.2, 0.3);
        let glitter = self.brush.sprinkle(centre, PATCH, 60.0);
        self.brush.specks(&glitter, 1.8, self.palette.light, 0.5);
        let stalks = self.clump(centre, 2.0 + 4.0 * noise(centre, 230.0));
        self.brush.tufts(&stalks, 7.0, self.palette.earth, Colour(0xa89868));
    }
}
