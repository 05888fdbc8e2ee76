//! Writing over the board.

use bevy_egui::egui::{self, Painter, Pos2, Rect, Ui, pos2, vec2};

use crate::app::{
    scene::Lens,
    widgets::{parts::pill, theme},
};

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

    pub fn keep_inside(&self, point: Pos2, margin: egui::Vec2) -> Pos2 {
        let room = self.painter.clip_rect().shrink2(margin);
        point.max(room.min).min(room.max)
    }
}
