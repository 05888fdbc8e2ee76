//! Where each figure stands on its base.

use bevy::math::{Vec2, vec2};

use crate::{
    app::art::Figure,
    rules::setup::{Arm, Drill, UnitSpec},
};

#[derive(Clone, Copy, Debug)]
pub struct FigurePlace {
    pub figure: Figure,
    /// Its feet, from the centre of the cell.
    pub at: Vec2,
    pub size: f32,
}

/// A place for each of the unit's figures at full strength, those that last longest first, and
/// the place of its gun.
pub fn places(spec: &UnitSpec, drill: Drill, faces_left: bool) -> (Vec<FigurePlace>, Option<FigurePlace>) {
    let figure = Figure::of(spec);
    let count = usize::from(spec.kind.strength.0);
    let way = vec2(if faces_left { -1.0 } else { 1.0 }, 1.0);
    let (at, size) = if figure.is_baggage() { (vec2(0.0, 13.0), 1.05) } else { (vec2(12.0, 24.0), 1.42) };
    let piece = figure.piece().map(|piece| FigurePlace { figure: piece.facing(faces_left), at: at * way, size });
    let (feet, size) = match (spec.kind.arm, drill) {
        _ if figure.is_baggage() => (drivers(count), 0.66),
        _ if piece.is_some() => (crew(count), 0.92),
        (Arm::Leader, _) => (vec![vec2(0.0, 3.0)], 1.04),
        (Arm::Mounted, Drill::Column) => (ranks(count, 2, 11.0, -14.0), 0.74),
        (Arm::Mounted, _) => (ranks(count, count.div_ceil(2).min(4), 21.0, 0.0), if count > 2 { 0.8 } else { 1.0 }),
        (_, Drill::Line) => (ranks(count, if count <= 4 { count } else { count.div_ceil(2).min(8) }, 32.0, 1.0), 1.0),
        (_, Drill::Column) => (ranks(count, count.div_ceil(4).max(2), 12.0, -15.0), 0.9),
        (_, Drill::Square) => (ring(count), 0.9),
    };
    let place = |(index, at): (usize, Vec2)| {
        let at = at * way;
        let faces_left = if drill == Drill::Square && at.x.abs() > 1.0 { at.x < 0.0 } else { faces_left };
        FigurePlace { figure: figure.numbered(index).facing(faces_left), at, size }
    };
    (feet.into_iter().enumerate().map(place).collect(), piece)
}

/// The front rank first, and in each rank the middle first, so that losses thin the edges.
fn ranks(count: usize, files: usize, half_width: f32, rear: f32) -> Vec<Vec2> {
    let depth = count.div_ceil(files);
    let spread = |index: usize, of: usize| if of > 1 { index as f32 / (of - 1) as f32 } else { 0.5 };
    let mut across: Vec<f32> = (0..files).map(|file| (spread(file, files) * 2.0 - 1.0) * half_width).collect();
    across.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    let place = |index: usize| {
        let rank = index / files;
        let file = index % files;
        let back = if depth > 1 { spread(rank, depth) } else { 0.25 };
        vec2(across[file] + if rank % 2 == 1 { 3.0 } else { -4.0 }, 23.0 + (rear - 23.0) * back)
    };
    (0..count).map(place).collect()
}

/// The colours in the middle, and the rest facing out all round.
fn ring(count: usize) -> Vec<Vec2> {
    let place = |index: usize| {
        let out = Vec2::from_angle(std::f32::consts::TAU * (index as f32 + 0.5) / (count - 1) as f32);
        vec2(0.0, 4.0) + out / out.abs().max_element() * vec2(28.0, 19.0)
    };
    [vec2(0.0, 4.0)].into_iter().chain((0..count - 1).map(place)).collect()
}

/// At the ends and behind, where they leave the load in view.
fn drivers(count: usize) -> Vec<Vec2> {
    const POSTS: [Vec2; 5] =
        [vec2(38.0, 26.0), vec2(-40.0, 26.0), vec2(10.0, 27.0), vec2(22.0, -8.0), vec2(-30.0, -9.0)];
    (0..count).map(|index| POSTS[index % POSTS.len()] - vec2(6.0, 1.0) * (index / POSTS.len()) as f32).collect()
}

fn crew(count: usize) -> Vec<Vec2> {
    const POSTS: [Vec2; 4] = [vec2(-22.0, 8.0), vec2(31.0, -1.0), vec2(-36.0, 22.0), vec2(-3.0, -4.0)];
    (0..count).map(|index| POSTS[index % POSTS.len()] - vec2(7.0, 3.0) * (index / POSTS.len()).min(2) as f32).collect()
}
