//! The mouse on the board. Its events are read one by one, so two clicks in a frame are two clicks.

use bevy::math::Vec2;
use bevy_egui::egui::{self, PointerButton, Pos2, Rect, Ui};

use crate::{
    app::{
        scene::{View, layout::Layout},
        ui::touch::{SLOP, is_on_table},
    },
    rules::{board::Cell, command::Order},
};

/// The button that went down on the board, and has not come up.
#[derive(Default)]
pub struct Grip(Option<Press>);

struct Press {
    button: PointerButton,
    from: Pos2,
    last: Pos2,
    cell: Option<Cell>,
    /// A drag from here chooses a facing instead of panning.
    steers: bool,
    is_drag: bool,
}

pub fn handle(ui: &Ui, rect: Rect, view: &mut View, seat: &mut SeatItem, grip: &mut Grip) {
    let context = ui.ctx();
    let pixels = |point: Pos2| Vec2::new(point.x, point.y) * context.pixels_per_point();
    let is_on_board = |point: Pos2| is_on_table(context, rect, point);
    let setup = seat.playback.shown().setup.clone();
    let layout = Layout(&setup.scenario.board);
    let hover = context.input(|input| input.pointer.latest_pos()).filter(|&point| is_on_board(point));

    for event in context.input(|input| input.events.clone()) {
        match event {
            egui::Event::PointerButton { pos, button, pressed: true, .. } if is_on_board(pos) => {
                let cell = layout.cell_at(view.on_board(pixels(pos)));
                let own_cell = seat.outlook.selected.map(|unit| seat.playback.shown().unit(unit).cell);
                let steers = button == PointerButton::Primary
                    && cell.is_some_and(|cell| seat.outlook.moves.contains(&cell) || own_cell == Some(cell));
                grip.0 = Some(Press { button, from: pos, last: pos, cell, steers, is_drag: false });
            }
            egui::Event::PointerMoved(pos) => {
                seat.selection.cursor = None;
                let Some(press) = &mut grip.0 else { continue };
                press.is_drag |= press.from.distance(pos) > if press.steers { 2.0 * SLOP } else { SLOP };
                if press.is_drag && press.steers {
                    let pull = pixels(pos) - pixels(press.from);
                    let facings = layout.0.grid.tiling.facings().iter().copied();
                    seat.selection.facing = facings
                        .max_by(|&a, &b| layout.direction(a).dot(pull).total_cmp(&layout.direction(b).dot(pull)));
                } else if press.is_drag {
                    view.pan(pixels(pos) - pixels(std::mem::replace(&mut press.last, pos)));
                }
            }
            egui::Event::PointerButton { button, pressed: false, .. } => {
                if let Some(press) = grip.0.take_if(|press| press.button == button) {
                    release(&press, seat);
                }
            }
            egui::Event::MouseWheel { unit, delta, .. } => {
                if let Some(point) = hover {
                    view.zoom_at(pixels(point), super::super::parts::wheel_zoom(unit, delta));
                }
            }
            _ => {}
        }
    }
    seat.selection.hovered = match &grip.0 {
        Some(press) if press.steers => press.cell,
        _ => seat.selection.cursor.or(hover.and_then(|point| layout.cell_at(view.on_board(pixels(point))))),
    };
}

fn release(press: &Press, seat: &mut SeatItem) {
    let own_cell = seat.selection.unit.map(|unit| seat.game.battle().position().unit(unit).cell);
    match (press.button, press.cell, seat.selection.facing) {
        _ if press.is_drag && !press.steers => {}
        (PointerButton::Primary, Some(cell), Some(facing)) if own_cell == Some(cell) => {
            seat.order(Order::Face(facing));
            seat.selection.facing = None;
        }
        (PointerButton::Primary, Some(cell), _) => seat.click(cell),
        (PointerButton::Primary, None, _) => _ = seat.playback.turn_by_hand(),
        (PointerButton::Secondary, ..) => seat.select(None),
        _ => {}
    }
}
