//! Height: a lit slope round each terrace, and rock where it cannot be climbed.

use bevy::math::{Vec2, vec2};

use super::{
    Painter, Palette,
    brush::{Colour, Shapes, TO_LAMP, noise},
    region::{Region, Rim},
};
use crate::app::base::layout::{self, LIFT};

/// How many shades a slope is painted in.
const TONES: usize = 12;

fn brow(rim: Rim) -> Vec2 {
    rim.out(-5.0)
}

/// The foot spreads by more than the lift, so that the slope shows on the far side too.
fn foot(rim: Rim) -> Vec2 {
    rim.out(9.5 - 3.5 * rim.outward.y) + Vec2::Y * LIFT
}

/// From the brow at 0 to the foot at 1.
fn down(rim: Rim, share: f32) -> Vec2 {
    brow(rim).lerp(foot(rim), share)
}

impl Painter<'_> {
    /// All the ground at or above a height, standing on its bank.
    pub(super) fn terrace(&mut self, height: u8) {
        let region = self.region(&self.cells_with_margin(|other| other >= height), height);
        let Palette { turf, light, shade, earth, .. } = self.palette;
        let [below, above] = [height - 1, height].map(|height| turf[usize::from(height)]);
        for reach in [14.0, 10.0, 6.5, 3.0] {
            let cast = |rim: Rim| foot(rim) + rim.outward * reach * (0.55 - 0.5 * rim.outward.dot(TO_LAMP));
            self.brush.wash(&region.shape(cast), shade, 0.11);
        }
        self.brush.fill(&region.shape(|rim| down(rim, 1.04)), earth.mix(shade, 0.55), 1.0);
        let lit = |colour: Colour, glare: f32| colour.mix(if glare > 0.0 { light } else { shade }, glare.abs());
        // Bare earth shows at the foot, most where the bank faces us.
        let scarp = |rim: Rim| down(rim, 0.8 - 0.16 * rim.outward.y + 0.14 * noise(rim.at, 13.0));
        self.slope(&region, scarp, |rim| down(rim, 0.97), |facing| earth.lit(0.24 * facing + 0.04));
        self.slope(&region, brow, scarp, |facing| lit(below, 0.38 * facing - 0.08));
        self.slope(&region, brow, |rim| down(rim, 0.3), |facing| lit(below.mix(above, 0.7), 0.36 * facing));
        self.brush.fill(&region.shape(|rim| down(rim, 0.04)), above.mix(light, 0.35), 1.0);
        self.brush.wash(&region.frayed(-7.5, 1.0), above.mix(light, 0.15), 1.0);
        self.brush.wash(&region.frayed(-12.0, 3.0), above, 1.0);
        self.hachures(&region);
    }

    /// The band between two lines, coloured by how far it faces the lamp, from -1 to 1.
    pub(super) fn slope(
        &mut self,
        region: &Region,
        inner: impl Fn(Rim) -> Vec2,
        outer: impl Fn(Rim) -> Vec2,
        colour: impl Fn(f32) -> Colour,
    ) {
        let mut tones = <[Shapes; TONES]>::default();
        for (from, to) in region.steps() {
            let facing = from.outward.midpoint(to.outward).dot(TO_LAMP);
            let tone = ((facing + 1.0) / 2.0 * TONES as f32) as usize;
            tones[tone.min(TONES - 1)].add([outer(from), outer(to), inner(to), inner(from)]);
        }
        for (tone, facets) in tones.iter().enumerate() {
            self.brush.wash(facets, colour((tone as f32 + 0.5) / TONES as f32 * 2.0 - 1.0), 1.0);
        }
    }

    /// Strokes that run down the slope, as on a staff map.
    fn hachures(&mut self, region: &Region) {
        for (colour, opacity) in [(self.palette.shade, 0.3), (self.palette.light, 0.2)] {
            let mut strokes = Shapes::default();
            for (from, to) in region.steps().flat_map(|step| [step; 2]) {
                if self.brush.affords(0.8) {
                    let rim = Rim { at: from.at.lerp(to.at, self.brush.between(0.0, 1.0)), ..from };
                    let root = self.brush.between(0.4, 0.95);
                    strokes.blade(down(rim, root), down(rim, root - 0.42) - down(rim, root), 2.0);
                }
            }
            self.brush.wash(&strokes, colour, opacity);
        }
    }

    /// Crags along each edge that cannot be crossed.
    pub(super) fn cliffs(&mut self) {
        let board = self.board;
        for cell in board.grid.cells() {
            let is_far_below = |&next: &_| board.is_cliff(cell, next) && board.height(next) < board.height(cell);
            for below in board.grid.neighbours(cell).filter(is_far_below) {
                let outward = (self.layout.flat_centre(below) - self.layout.flat_centre(cell)).normalize();
                let mut corners = layout::corners(board.grid.tiling).to_vec();
                corners.sort_by(|a, b| b.dot(outward).total_cmp(&a.dot(outward)));
                corners[..2].sort_by(|a, b| a.y.total_cmp(&b.y));
                let [from, to] = [corners[0], corners[1]].map(|corner| self.layout.centre(cell) + corner);
                let drop = LIFT * f32::from(board.height(cell) - board.height(below));
                self.rock_face(from + outward * 2.0, to + outward * 2.0, 9.0 + drop * (0.5 + 0.5 * outward.y));
            }
        }
    }

    fn rock_face(&mut self, from: Vec2, to: Vec2, depth: f32) {
        let stone = self.palette.stone;
        let count = (from.distance(to) / 13.0).ceil();
        let mut scree = Vec::new();
        for index in 0..count as u8 {
            let top =
                self.brush.scatter(from.lerp(to, (f32::from(index) + 0.5) / count) - Vec2::Y * 2.0, Vec2::splat(2.5));
            let size = vec2(self.brush.between(7.5, 11.0), depth * self.brush.between(0.85, 1.1));
            let [left, back, right, front] =
                [vec2(-0.85, 0.0), vec2(0.1, -0.5), vec2(0.85, 0.0), vec2(0.0, 0.45)].map(|at| top + at * size.x);
            let [left_foot, front_foot, right_foot] =
                [vec2(-1.1, 0.85), vec2(0.15, 1.08), vec2(1.1, 0.85)].map(|at| top + at * size);
            let tone = self.brush.between(-0.12, 0.06);
            let outline = [left, back, right, right_foot, front_foot, left_foot];
            let edged = outline.map(|at| at + (at - front.midpoint(front_foot)).signum() * 0.9);
            self.brush.fill(&Shapes::polygon(edged), stone.lit(-0.68), 1.0);
            self.brush.wash(&Shapes::polygon(outline), stone.lit(tone - 0.38), 1.0);
            self.brush.fill(&Shapes::polygon([left, front, front_foot, left_foot]), stone.lit(tone - 0.04), 1.0);
            self.brush.fill(&Shapes::polygon([left, back, right, front]), stone.lit(tone + 0.36), 1.0);
            scree.extend(self.brush.sprinkle(front_foot, vec2(8.0, 3.0), 1.0));
        }
        self.brush.lumps(&scree, 2.8, stone.lit(-0.1));
    }
}
