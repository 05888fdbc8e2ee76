//! The lines that cut the table in three, where a sequence has cards for the wings.

use bevy::math::{Vec2, vec2};
use bevy_egui::egui::{Color32, Shape};

use super::glass::Glass;
use crate::{
    app::{base::layout::BoardLayout, widgets::theme},
    rules::{board::Cell, position::Position},
};

pub fn draw(glass: &Glass, position: &Position) {
    if !position.setup.recipe().is_some_and(|recipe| recipe.has_wings()) {
        return;
    }
    let lanes = position.scenario().lanes();
    let layout = BoardLayout(position.board());
    let field = layout.field();
    for edge in lanes.centre {
        let between = |row| layout.centre(Cell::new(edge - 1, row)).midpoint(layout.centre(Cell::new(edge, row)));
        let line: Vec<Vec2> = match lanes.are_of_rows {
            true => {
                let y = layout.centre(Cell::new(0, edge - 1)).midpoint(layout.centre(Cell::new(0, edge))).y;
                vec![vec2(field.min.x, y), vec2(field.max.x, y)]
            }
            // A column of hexes zigzags.
            false => (0..position.board().grid.rows as i8).map(between).collect(),
        };
        let line: Vec<_> = line.into_iter().map(|point| glass.point(point)).collect();
        for stroke in [(4.5, Color32::from_black_alpha(90)), (2.0, theme::PAPER)] {
            glass.painter.extend(Shape::dashed_line(&line, stroke, 14.0, 9.0));
        }
    }
}
