//! Writing over the board.

use bevy_egui::egui::{self, Painter, Pos2, Rect, Ui, Vec2, pos2, vec2};

use crate::{
    app::{
        base::layout::BoardLayout,
        scene::Lens,
        widgets::{OnScreen, in_pixels, parts::pill, theme},
    },
    rules::{
        board::{Board, Cell},
        position::Position,
        side::Side,
    },
};

/// What it costs a box to stand off from its cell, against covering units.
const REMOTENESS: f32 = 0.6;

/// A pane over the table, to write on by the board's own coordinates.
pub struct Glass<'a> {
    pub painter: Painter,
    lens: &'a Lens,
}

impl<'a> Glass<'a> {
    pub fn over(ui: &Ui, rect: Rect, lens: &'a Lens) -> Self {
        Self { painter: ui.painter_at(rect), lens }
    }

    /// Points to a unit of the board.
    pub fn scale(&self) -> f32 {
        self.lens.scale().unwrap_or(1.0) / self.painter.pixels_per_point()
    }

    pub fn point(&self, on_board: bevy::math::Vec2) -> Pos2 {
        let pixel = self.lens.on_screen(on_board) / self.painter.pixels_per_point();
        pos2(pixel.x, pixel.y)
    }

    pub fn ring(&self, centre: Pos2, colour: egui::Color32) {
        for stroke in [(7.0, theme::INK), (3.5, colour)] {
            self.painter.circle_stroke(centre, 50.0 * self.scale(), stroke);
        }
    }

    /// A few words under a point of the board.
    pub fn label(&self, on_board: bevy::math::Vec2, words: &str) {
        let at = self
            .keep_inside(self.point(on_board) + vec2(0.0, 62.0 * self.scale()), vec2(3.8 * words.len() as f32, 12.0));
        pill(&self.painter, at, words, 14.0, theme::SUNKEN, theme::PAPER);
    }

    /// Lets the probe see what a box covers.
    pub fn name_box(&self, name: &str, rect: Rect) {
        let pixels = in_pixels(self.painter.ctx(), rect);
        OnScreen::note(self.painter.ctx(), |noted| noted.widgets.push((name.into(), pixels)));
    }

    fn cell(&self, board: &Board, cell: Cell) -> Rect {
        Rect::from_center_size(
            self.point(BoardLayout(board).centre(cell) + bevy::math::Vec2::Y * 2.0),
            vec2(104.0, 112.0) * self.scale(),
        )
    }

    /// Where to put a box about a cell: near it, off the cells that it describes, and over as few units as may be.
    pub fn place(&self, size: Vec2, position: &Position, about: Cell, described: &[Cell]) -> Rect {
        let board = position.board();
        let anchor = self.cell(board, about);
        let units = Side::BOTH.into_iter().flat_map(|side| position.army(side)).map(|id| (position.unit(id).cell, 1.0));
        let objectives = position.scenario().objectives.iter().map(|objective| (objective.cell, 0.5));
        let weighted = described.iter().map(|&cell| (cell, 60.0)).chain(units).chain(objectives);
        let obstacles: Vec<(Rect, f32)> = weighted.map(|(cell, weight)| (self.cell(board, cell), weight)).collect();
        let cost = |rect: &Rect| {
            let covered = |(other, weight): &(Rect, f32)| {
                let overlap = rect.intersect(*other).size().max(Vec2::ZERO);
                weight * overlap.x * overlap.y
            };
            obstacles.iter().map(covered).sum::<f32>()
                + REMOTENESS * size.x.min(size.y) * rect.distance_to_pos(anchor.center())
        };
        let touching = (anchor.size() + size) / 2.0 + Vec2::splat(1.0);
        let steps = [0.0, 1.0, -1.0, 0.5, -0.5];
        let ways = steps
            .into_iter()
            .flat_map(|along| [vec2(along, 1.0), vec2(along, -1.0), vec2(1.0, along), vec2(-1.0, along)]);
        let offsets = ways.flat_map(|way| [0.0, 1.0, 2.0, 4.0].map(|cells| way * (touching + anchor.size() * cells)));
        let places =
            offsets.map(|offset| Rect::from_center_size(self.keep_inside(anchor.center() + offset, size / 2.0), size));
        places.map(|place| (cost(&place), place)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(anchor, |(_, place)| place)
    }

    pub fn keep_inside(&self, point: Pos2, margin: egui::Vec2) -> Pos2 {
        let room = self.painter.clip_rect().shrink2(margin);
        point.max(room.min).min(room.max)
    }
}
