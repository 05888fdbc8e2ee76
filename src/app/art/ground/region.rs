//! The outline of a group of cells, rounded and roughened as if it were cut by hand.

use std::collections::BTreeSet;

use bevy::math::Vec2;

use super::brush::{Shapes, noise};
use crate::{
    app::base::layout::{self, BoardLayout, LIFT},
    rules::board::Cell,
};

/// How far along each edge a corner is rounded.
const ROUNDING: f32 = 21.0;

/// Corners fall on whole units, so neighbours name them alike.
type Corner = [i32; 2];

fn edges(layout: BoardLayout, cells: &[Cell]) -> BTreeSet<[Corner; 2]> {
    let corners = layout::corners(layout.0.grid.tiling);
    let of_cell = |&cell: &Cell| {
        let corner = move |index: usize| (layout.flat_centre(cell) + corners[index % corners.len()]).as_ivec2().into();
        (0..corners.len()).map(move |index| [corner(index), corner(index + 1)])
    };
    cells.iter().flat_map(of_cell).collect()
}

fn raised([x, y]: Corner, height: u8) -> Vec2 {
    Vec2::new(x as f32, y as f32 - LIFT * f32::from(height))
}

/// The edges that two of the cells share, where at least one of the two is on the board.
pub fn seams(layout: BoardLayout, cells: &[Cell], height: u8) -> Vec<[Vec2; 2]> {
    let on_board: Vec<Cell> = cells.iter().copied().filter(|&cell| layout.0.grid.contains(cell)).collect();
    let all = edges(layout, cells);
    let inner = edges(layout, &on_board);
    let is_seam =
        |&&[from, to]: &&[Corner; 2]| all.contains(&[to, from]) && (from < to || !inner.contains(&[to, from]));
    inner.iter().filter(is_seam).map(|edge| edge.map(|corner| raised(corner, height))).collect()
}

/// A point on an outline.
#[derive(Clone, Copy)]
pub struct Rim {
    pub at: Vec2,
    pub outward: Vec2,
}

impl Rim {
    pub fn out(self, distance: f32) -> Vec2 {
        self.at + self.outward * distance
    }
}

/// Closed loops: clockwise round the cells, and anticlockwise round any hole in them.
pub struct Region(pub Vec<Vec<Rim>>);

impl Region {
    pub fn of(layout: BoardLayout, cells: &[Cell], height: u8) -> Self {
        let all = edges(layout, cells);
        let mut border: BTreeSet<_> = all.iter().copied().filter(|&[from, to]| !all.contains(&[to, from])).collect();
        let mut loops = Vec::new();
        while let Some(first) = border.first().copied() {
            let mut edge = first;
            let mut corners = Vec::new();
            loop {
                let [from, to] = edge.map(|corner| raised(corner, height));
                corners.push(to);
                // Squares that touch only at a corner are kept apart by always turning right.
                let turn = |next: &&[Corner; 2]| (to - from).perp_dot(raised(next[1], height) - to) as i32;
                let onward = border.range([edge[1], [i32::MIN; 2]]..=[edge[1], [i32::MAX; 2]]).max_by_key(turn);
                edge = onward.copied().unwrap_or(first);
                border.remove(&edge);
                if edge == first {
                    break;
                }
            }
            loops.push(soften(&corners));
        }
        Self(loops)
    }

    pub fn rims(&self) -> impl Iterator<Item = Rim> {
        self.0.iter().flatten().copied()
    }

    /// Each point with the next.
    pub fn steps(&self) -> impl Iterator<Item = (Rim, Rim)> {
        self.0.iter().flat_map(|rims| rims.iter().copied().zip(rims.iter().copied().cycle().skip(1)))
    }

    /// The outline, with each point moved.
    pub fn shape(&self, place: impl Fn(Rim) -> Vec2) -> Shapes {
        let mut shapes = Shapes::default();
        self.0.iter().for_each(|rims| shapes.add(rims.iter().copied().map(&place)));
        shapes
    }

    /// The outline, grown by `distance` and frayed by up to `fraying`.
    pub fn frayed(&self, distance: f32, fraying: f32) -> Shapes {
        self.shape(|rim| rim.out(distance + fraying * noise(rim.at + distance * 9.0, 9.0)))
    }
}

fn soften(corners: &[Vec2]) -> Vec<Rim> {
    let mut rims = Vec::new();
    for (index, &corner) in corners.iter().enumerate() {
        let [last, next] = [corners.len() - 1, 1].map(|step| corners[(index + step) % corners.len()]);
        let enter = corner.move_towards(last, ROUNDING);
        let leave = corner.move_towards(next, ROUNDING);
        let end = next.move_towards(corner, ROUNDING);
        let bend = [0.0, 0.25, 0.5, 0.75].map(|along| [enter.lerp(corner, along), corner.lerp(leave, along)]);
        let bend = bend.into_iter().zip([0.0, 0.25, 0.5, 0.75]).map(|([a, b], along)| (a.lerp(b, along), b - a));
        let steps = (leave.distance(end) / 10.0).ceil();
        let straight = (0..steps as u8).map(|step| (leave.lerp(end, f32::from(step) / steps), next - corner));
        rims.extend(bend.chain(straight).map(|(at, heading)| {
            let outward = -heading.perp().normalize();
            Rim { at: at + outward * 2.6 * noise(at, 31.0), outward }
        }));
    }
    rims
}
