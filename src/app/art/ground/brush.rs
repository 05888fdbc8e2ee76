//! Colours, polygons and chance: what every kind of ground is painted with.

use std::{
    f32::consts::TAU,
    fmt::{self, Write},
};

use bevy::math::{Vec2, vec2};

use crate::rules::dealer::Generator;

/// Coordinates are written as whole numbers, which is quicker, in this many parts to the unit.
const PARTS: f32 = 4.0;
/// The lamp is at the upper left.
pub const TO_LAMP: Vec2 = vec2(-0.75, -0.66);

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    pub fn mix(self, other: Self, share: f32) -> Self {
        let from = self.0.to_be_bytes();
        let to = other.0.to_be_bytes();
        let channel = |at: usize| (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share).round() as u8;
        Self(u32::from_be_bytes([0, 1, 2, 3].map(channel)))
    }

    /// From cold black at -1 to lamplight at 1.
    pub fn lit(self, light: f32) -> Self {
        self.mix(Self(if light < 0.0 { 0x100e14 } else { 0xfffbe0 }), light.abs())
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "#{:06x}", self.0)
    }
}

/// Smooth, from -1 to 1, with features about `size` across. It depends only on the place, so
/// neighbours agree along their shared edge.
pub fn noise(point: Vec2, size: f32) -> f32 {
    let square = (point / size).floor();
    let within = (point / size).fract_gl();
    let corner = |right: i32, down: i32| {
        let x = square.x as i32 + right;
        let y = square.y as i32 + down;
        let bits = (x.wrapping_mul(374_761_393) ^ y.wrapping_mul(668_265_263)).wrapping_add(size as i32);
        (bits ^ (bits >> 13)).wrapping_mul(1_274_126_177) as f32 / i32::MAX as f32
    };
    let ease = within * within * (3.0 - 2.0 * within);
    let row = |down| corner(0, down) * (1.0 - ease.x) + corner(1, down) * ease.x;
    row(0) * (1.0 - ease.y) + row(1) * ease.y
}

/// Polygons to be painted together. Those that overlap must run clockwise, or they leave a hole.
#[derive(Default)]
pub struct Shapes(String);

impl Shapes {
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut shapes = Self::default();
        shapes.add(points);
        shapes
    }

    pub fn add(&mut self, points: impl IntoIterator<Item = Vec2>) {
        let mut command = 'M';
        for point in points {
            self.0.push(std::mem::replace(&mut command, ' '));
            // Writing to a string cannot fail.
            _ = write!(self.0, "{} {}", (point.x * PARTS) as i32, (point.y * PARTS) as i32);
        }
    }

    pub fn blade(&mut self, root: Vec2, reach: Vec2, width: f32) {
        let half = reach.perp().normalize_or_zero() * width / 2.0;
        self.add([root - half, root + reach, root + half]);
    }

    pub fn bar(&mut self, from: Vec2, to: Vec2, width: f32) {
        let half = (to - from).perp().normalize_or_zero() * width / 2.0;
        self.add([from - half, to - half, to + half, from + half]);
    }

    /// A line that tapers to both ends, with its middle pushed aside by `bow`.
    pub fn streak(&mut self, centre: Vec2, half: Vec2, bow: f32, width: f32) {
        let aside = half.perp().normalize_or_zero();
        let at = |along: f32, swell: f32| centre + half * along + aside * swell * (1.0 - along * along);
        let upper = [-1.0, -0.4, 0.4, 1.0].map(|along| at(along, bow - width / 2.0));
        self.add(upper.into_iter().chain([0.4, -0.4].map(|along| at(along, bow + width / 2.0))));
    }

    pub fn oval(&mut self, centre: Vec2, radii: Vec2) {
        let corners = (4.0 + radii.x).min(20.0) as u8;
        self.add(around(corners).map(|way| centre + way * radii));
    }

    /// An oval whose edge wanders.
    pub fn blot(&mut self, centre: Vec2, radii: Vec2) {
        let wander = |way: Vec2| 1.0 + 0.3 * noise(centre + way * 14.0, 11.0) + 0.12 * noise(centre + way * 14.0, 4.0);
        self.add(around(22).map(|way| centre + way * radii * wander(way)));
    }
}

fn around(corners: u8) -> impl Iterator<Item = Vec2> {
    let turn = Vec2::from_angle(TAU / f32::from(corners));
    std::iter::successors(Some(Vec2::X), move |&way| Some(turn.rotate(way))).take(corners.into())
}

pub struct Paintbox {
    svg: String,
    generator: Generator,
    /// The share of small things that are drawn.
    detail: f32,
}

impl Paintbox {
    /// A huge board is seen from too far off for every blade to count.
    pub fn new(cells: usize) -> Self {
        let detail = (160.0 / cells as f32).min(1.0);
        Self { svg: String::new(), generator: Generator::new(1, 0), detail }
    }

    pub fn finish(self) -> String {
        format!(r#"<g transform="scale({})">{}</g>"#, 1.0 / PARTS, self.svg)
    }

    fn path(&mut self, shapes: &Shapes, colour: Colour, opacity: f32, rendering: &str) {
        if !shapes.0.is_empty() {
            _ = write!(self.svg, r#"<path d="{}" fill="{colour}" fill-opacity="{opacity}"{rendering}/>"#, shapes.0);
        }
    }

    pub fn fill(&mut self, shapes: &Shapes, colour: Colour, opacity: f32) {
        self.path(shapes, colour, opacity, "");
    }

    /// Paints without smoothing the edges. It is much quicker, and does not show where the paint is faint.
    pub fn wash(&mut self, shapes: &Shapes, colour: Colour, opacity: f32) {
        self.path(shapes, colour, opacity, r#" shape-rendering="crispEdges""#);
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.generator.fraction()
    }

    /// A point up to `spread` each way from `centre`.
    pub fn scatter(&mut self, centre: Vec2, spread: Vec2) -> Vec2 {
        centre + spread * vec2(self.between(-1.0, 1.0), self.between(-1.0, 1.0))
    }

    /// Whether to draw a small thing that has this chance on a board of ordinary size.
    pub fn affords(&mut self, chance: f32) -> bool {
        self.generator.fraction() < chance * self.detail
    }

    /// Places for about `count` small things.
    pub fn sprinkle(&mut self, centre: Vec2, spread: Vec2, count: f32) -> Vec<Vec2> {
        let count = (count * self.detail + self.generator.fraction()) as usize;
        (0..count).map(|_| self.scatter(centre, spread)).collect()
    }

    /// Grit, petals or fallen leaves.
    pub fn specks(&mut self, places: &[Vec2], size: f32, colour: Colour, opacity: f32) {
        let mut specks = Shapes::default();
        places.iter().for_each(|&place| specks.blade(place, vec2(size * 0.2, -size), size * 1.3));
        self.wash(&specks, colour, opacity);
    }

    /// Stones or bushes, each with a shadow and a lit top.
    pub fn lumps(&mut self, places: &[Vec2], radius: f32, colour: Colour) {
        let [mut shadows, mut bodies, mut tops] = <[Shapes; 3]>::default();
        for &place in places {
            let radii = vec2(1.0, 0.8) * radius * self.between(0.65, 1.25);
            shadows.oval(place + radii * vec2(0.3, 0.45), radii * 1.1);
            bodies.oval(place, radii);
            tops.oval(place + radii * TO_LAMP * 0.36, radii * 0.55);
        }
        self.wash(&shadows, colour.lit(-0.8), 0.5);
        self.fill(&bodies, colour, 1.0);
        self.wash(&tops, colour.lit(0.28), 0.85);
    }

    /// Fans of grass, dark behind and bright in front.
    pub fn tufts(&mut self, places: &[Vec2], height: f32, dark: Colour, bright: Colour) {
        let [mut behind, mut before] = <[Shapes; 2]>::default();
        for &place in places {
            let height = height * self.between(0.7, 1.25);
            for (shapes, leans) in [(&mut behind, &[-0.7, 0.1, 0.8][..]), (&mut before, &[-0.35, 0.35])] {
                for &lean in leans {
                    let reach = vec2(lean, lean * lean * 0.5 - 1.0) * height;
                    shapes.blade(place + Vec2::X * lean * 2.5, reach, 2.0);
                }
            }
        }
        self.fill(&behind, dark, 0.6);
        self.fill(&before, bright, 0.75);
    }
}
