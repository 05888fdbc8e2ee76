//! The window, and the place of a table in it.

use bevy::prelude::*;
use bevy_egui::egui;

use super::{in_pixels, theme};
use crate::app::scene::Lens;

/// The whole window, to put panels in.
pub fn window_ui(context: &egui::Context) -> egui::Ui {
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    egui::Ui::new(context.clone(), "window".into(), builder)
}

/// Gives the table the space that the panels have left, behind a curtain until it is drawn.
pub fn place_table(ui: &egui::Ui, lens: &mut Lens, is_laid: bool) -> egui::Rect {
    place_table_in(ui, ui.available_rect_before_wrap(), lens, is_laid)
}

pub fn place_table_in(ui: &egui::Ui, rect: egui::Rect, lens: &mut Lens, is_laid: bool) -> egui::Rect {
    lens.window = in_pixels(ui.ctx(), rect);
    lens.pan(Vec2::ZERO);
    if !is_laid {
        ui.painter().rect_filled(rect, 0.0, theme::TABLE);
        ui.painter().text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            "Laying the table…",
            theme::italic(20.0),
            theme::GOLD,
        );
    }
    rect
}
