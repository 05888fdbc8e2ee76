//! Text with the sides' badges set among its words.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, FontId, Galley, Painter, Pos2, Response, Sense, Shape, TextFormat, Ui,
    text::{CCursor, LayoutJob, TextWrapping},
    vec2,
};

use super::{lettering, theme};
use crate::{rules::side::Side, words::Phrase};

/// Room for a badge, which no line is broken in.
const GAP: &str = "\u{a0}\u{a0}\u{a0}\u{a0}";

#[derive(Clone, Default)]
pub struct Badged {
    job: LayoutJob,
    /// The letter at which each one's gap begins, and the size of the type there.
    badges: Vec<(usize, Side, f32)>,
}

pub struct LaidOut {
    galley: Arc<Galley>,
    badges: Vec<(usize, Side, f32)>,
}

impl Badged {
    pub fn of(phrase: &Phrase, font: FontId, colour: Color32) -> Self {
        Self::default().and(phrase, font, colour)
    }

    pub fn and(mut self, phrase: &Phrase, font: FontId, colour: Color32) -> Self {
        let size = font.size;
        let format = TextFormat::simple(font, colour);
        let mut read = 0;
        for &(at, side) in &phrase.badges {
            lettering::append(&mut self.job, &phrase.text[read..at], 0.0, &format);
            self.badges.push((self.job.text.chars().count(), side, size));
            self.job.append(GAP, 0.0, TextFormat::simple(theme::body(size), colour));
            read = at;
        }
        lettering::append(&mut self.job, &phrase.text[read..], 0.0, &format);
        self
    }

    pub fn centred(mut self) -> Self {
        self.job.halign = egui::Align::Center;
        self
    }

    pub fn lay_out(self, painter: &Painter, max_width: f32, max_rows: usize) -> LaidOut {
        let job = LayoutJob {
            wrap: TextWrapping { max_width, max_rows, break_anywhere: max_rows == 1, ..Default::default() },
            ..self.job
        };
        LaidOut { galley: painter.layout_job(job), badges: self.badges }
    }

    pub fn show(self, ui: &mut Ui, max_rows: usize) -> Response {
        self.lay_out(ui.painter(), ui.available_width(), max_rows).show(ui)
    }
}

impl LaidOut {
    pub fn size(&self) -> egui::Vec2 {
        self.galley.size()
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(self.size(), Sense::hover());
        if ui.is_rect_visible(rect) {
            self.paint(ui.painter(), rect.min);
        }
        response
    }

    pub fn paint(self, painter: &Painter, corner: Pos2) {
        let corner = corner - self.galley.rect.min.to_vec2();
        let letters_shown = self.galley.end().index;
        for (index, side, size) in self.badges {
            let gap = CCursor { prefer_next_row: true, ..CCursor::new(index) };
            if (gap + GAP.chars().count()).index < letters_shown {
                let place = self.galley.pos_from_cursor(gap).translate(corner.to_vec2());
                paint_badge(painter, side, place.center() + vec2(0.42 * size, 0.0), 0.36 * size);
            }
        }
        painter.galley(corner, self.galley, theme::PAPER);
    }
}

/// As on a base: red's is round, and black's a diamond.
pub fn paint_badge(painter: &Painter, side: Side, centre: Pos2, radius: f32) {
    let diamond = |radius: f32, fill, stroke: egui::Stroke| {
        let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)];
        Shape::convex_polygon(corners.map(|corner| centre + corner * radius).to_vec(), fill, stroke)
    };
    painter.extend(match side {
        Side::Red => [
            Shape::circle_filled(centre, radius, Color32::from_rgb(0xd8, 0x30, 0x38)),
            Shape::circle_filled(centre, 0.55 * radius, Color32::WHITE),
        ],
        Side::Black => [
            diamond(1.15 * radius, Color32::from_rgb(0xf5, 0xc4, 0x21), (0.8, theme::INK).into()),
            diamond(0.6 * radius, theme::INK, egui::Stroke::NONE),
        ],
    });
}
