//! The mouse on the board. Its events are read one by one, so two clicks in a frame are two clicks.

use bevy::math::Vec2;
use bevy_egui::egui::{self, PointerButton, Pos2, Rect, Ui};

use crate::{
    app::{
        base::layout::BoardLayout,
        orders::ControlsItem,
        scene::{Lens, cell_pointed_at},
        widgets::touch::{SLOP, is_on_table, zoom},
    },
    rules::{board::Cell, command::Order},
};

/// The button that went down on the board, and has not come up.
#[derive(Default)]
pub struct Grip(Option<BoardPress>);

struct BoardPress {
    button: PointerButton,
    from: Pos2,
    last: Pos2,
    cell: Option<Cell>,
    /// A drag from here chooses a facing instead of panning.
    steers: bool,
    is_drag: bool,
}

pub fn handle(ui: &Ui, rect: Rect, lens: &mut Lens, controls: &mut ControlsItem, grip: &mut Grip) {
    let context = ui.ctx();
    let pixels = |point: Pos2| Vec2::new(point.x, point.y) * context.pixels_per_point();
    let is_on_board = |point: Pos2| is_on_table(context, rect, point);
    let setup = controls.playback.shown().setup.clone();
    let layout = BoardLayout(&setup.scenario.board);
    let hover = context.input(|input| input.pointer.latest_pos()).filter(|&point| is_on_board(point));

    zoom(context, rect, lens);
    for event in context.input(|input| input.events.clone()) {
        match event {
            egui::Event::PointerButton { pos, button, pressed: true, .. } if is_on_board(pos) => {
                let cell = cell_pointed_at(controls.playback.shown(), lens.on_board(pixels(pos)));
                let own_cell = controls.outlook.selected.map(|unit| controls.playback.shown().unit(unit).cell);
                let steers = button == PointerButton::Primary
                    && cell.is_some_and(|cell| controls.outlook.moves.contains(&cell) || own_cell == Some(cell));
                grip.0 = Some(BoardPress { button, from: pos, last: pos, cell, steers, is_drag: false });
            }
            egui::Event::PointerMoved(pos) => {
                controls.selection.cursor = None;
                let Some(press) = &mut grip.0 else { continue };
                press.is_drag |= press.from.distance(pos) > if press.steers { 2.0 * SLOP } else { SLOP };
                if press.is_drag && press.steers {
                    let pull = pixels(pos) - pixels(press.from);
                    let facings = layout.0.grid.tiling.facings().iter().copied();
                    controls.selection.facing = facings
                        .max_by(|&a, &b| layout.direction(a).dot(pull).total_cmp(&layout.direction(b).dot(pull)));
                } else if press.is_drag {
                    lens.pan(pixels(pos) - pixels(std::mem::replace(&mut press.last, pos)));
                }
            }
            egui::Event::PointerButton { button, pressed: false, modifiers, .. } => {
                controls.selection.persists = modifiers.shift;
                if let Some(press) = grip.0.take_if(|press| press.button == button) {
                    release(&press, controls);
                }
            }
            _ => {}
        }
    }
    controls.selection.persists = context.input(|input| input.modifiers.shift);
    controls.selection.hovered = match &grip.0 {
        Some(press) if press.steers => press.cell,
        _ => controls
            .selection
            .cursor
            .or(hover.and_then(|point| cell_pointed_at(controls.playback.shown(), lens.on_board(pixels(point))))),
    };
}

fn release(press: &BoardPress, controls: &mut ControlsItem) {
    let own_cell = controls.selection.unit.map(|unit| controls.game.view().position().unit(unit).cell);
    match (press.button, press.cell, controls.selection.facing) {
        _ if press.is_drag && !press.steers => {}
        (PointerButton::Primary, Some(cell), Some(facing)) if own_cell == Some(cell) => {
            controls.order(Order::Face(facing));
            controls.selection.facing = None;
        }
        (PointerButton::Primary, Some(cell), _) => controls.click(cell),
        (PointerButton::Primary, None, _) => _ = controls.playback.turn_by_hand(),
        (PointerButton::Secondary, ..) => _ = controls.go_back(),
        _ => {}
    }
}
