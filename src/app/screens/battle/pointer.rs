//! The mouse or a finger on the board. Its events are read one by one, so two clicks in a frame are two clicks.

use bevy::math::Vec2;
use bevy_egui::egui::{self, PointerButton, Pos2, Rect, Ui};

use crate::{
    app::{
        base::{fingers::Fingers, layout::BoardLayout},
        orders::ControlsItem,
        scene::{Lens, cell_pointed_at},
        widgets::touch::{SLOP, Sighting, is_on_table, zoom},
    },
    rules::{board::Cell, command::Order, ids::UnitId},
};

#[derive(Default)]
pub struct Grip {
    /// The button that went down on the board, and has not come up.
    press: Option<BoardPress>,
    sighting: Sighting,
}

struct BoardPress {
    button: PointerButton,
    from: Pos2,
    last: Pos2,
    cell: Option<Cell>,
    drag: Drag,
    is_drag: bool,
}

/// What a drag from the place of the press does.
#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Pans,
    /// Chooses the facing for a move to that cell.
    Steers,
    /// Turns the unit there while the pointer is in its cell, and beyond that carries it to another.
    Carries,
}

fn drag_from(controls: &ControlsItem, cell: Option<Cell>) -> Drag {
    let outlook = controls.outlook;
    let is_there = |&unit: &UnitId| Some(controls.playback.shown().unit(unit).cell) == cell;
    if cell.is_some_and(|cell| outlook.moves.contains(&cell)) {
        Drag::Steers
    } else if controls.selection.special.is_none()
        && outlook.selected.iter().chain(&outlook.ready).chain(&outlook.begun).any(is_there)
    {
        Drag::Carries
    } else {
        Drag::Pans
    }
}

pub fn handle(ui: &Ui, rect: Rect, lens: &mut Lens, controls: &mut ControlsItem, grip: &mut Grip) {
    let context = ui.ctx();
    let pixels = |point: Pos2| Vec2::new(point.x, point.y) * context.pixels_per_point();
    let is_on_board = |point: Pos2| is_on_table(context, rect, point);
    let cell_at = |controls: &ControlsItem, lens: &Lens, point: Pos2| {
        cell_pointed_at(controls.playback.shown(), lens.on_board(pixels(point))).filter(|_| is_on_board(point))
    };

    zoom(context, rect, lens);
    for event in context.input(|input| input.events.clone()) {
        match event {
            egui::Event::PointerButton { pos, button, pressed: true, .. } if is_on_board(pos) => {
                let cell = cell_at(controls, lens, pos);
                // A finger has no other way to pan, so it takes hold only of what it has tapped.
                let is_in_hand = grip.sighting.is_on(cell) || controls.selected_cell() == cell;
                let takes_hold = button == PointerButton::Primary && (is_in_hand || !Fingers::of(context).are_in_use);
                let drag = if takes_hold { drag_from(controls, cell) } else { Drag::Pans };
                grip.press = Some(BoardPress { button, from: pos, last: pos, cell, drag, is_drag: false });
            }
            egui::Event::PointerMoved(pos) => {
                controls.selection.cursor = None;
                let Some(press) = &mut grip.press else { continue };
                press.is_drag |= press.from.distance(pos) > if press.drag == Drag::Pans { SLOP } else { 2.0 * SLOP };
                let pull = pixels(pos) - pixels(press.from);
                match press.drag {
                    _ if !press.is_drag => {}
                    Drag::Pans => lens.pan(pixels(pos) - pixels(std::mem::replace(&mut press.last, pos))),
                    Drag::Steers => steer(controls, pull),
                    Drag::Carries if cell_at(controls, lens, pos) != press.cell => pick_up(controls, press.cell),
                    Drag::Carries if controls.selected_cell() == press.cell => steer(controls, pull),
                    Drag::Carries => {}
                }
            }
            egui::Event::PointerButton { pos, button, pressed: false, modifiers } => {
                controls.selection.persists = modifiers.shift;
                let press = grip.press.take_if(|press| press.button == button);
                let Some(press) = press.filter(|_| !Fingers::of(context).gave_up) else { continue };
                let ordered = press.cell.filter(|&cell| !press.is_drag && controls.would_order_at(cell));
                if ordered.is_none_or(|cell| grip.sighting.confirms(context, cell, &mut controls.notice)) {
                    release(&press, cell_at(controls, lens, pos), controls);
                } else {
                    controls.playback.skip();
                }
            }
            _ => {}
        }
    }
    controls.selection.persists = context.input(|input| input.modifiers.shift);
    let hover = context.input(|input| input.pointer.latest_pos());
    controls.selection.hovered = match &grip.press {
        Some(press) if press.drag == Drag::Steers => press.cell,
        _ => controls.selection.cursor.or(hover.and_then(|point| cell_at(controls, lens, point))),
    };
    grip.sighting.follow(controls.selection.hovered);
}

fn steer(controls: &mut ControlsItem, pull: Vec2) {
    let layout = BoardLayout(controls.playback.shown().board());
    let facings = layout.0.grid.tiling.facings().iter().copied();
    controls.selection.facing =
        facings.max_by(|&a, &b| layout.direction(a).dot(pull).total_cmp(&layout.direction(b).dot(pull)));
}

fn pick_up(controls: &mut ControlsItem, from: Option<Cell>) {
    controls.selection.facing = None;
    if let Some(cell) = from.filter(|_| controls.selected_cell() != from) {
        controls.select(None);
        controls.click(cell);
    }
}

fn release(press: &BoardPress, at: Option<Cell>, controls: &mut ControlsItem) {
    match (press.button, press.cell, controls.selection.facing) {
        _ if press.is_drag && press.drag == Drag::Pans => {}
        _ if press.is_drag && press.drag == Drag::Carries && at != press.cell => {
            at.filter(|_| controls.selected_cell() == press.cell).into_iter().for_each(|cell| controls.click(cell))
        }
        (PointerButton::Primary, Some(cell), Some(facing)) if controls.selected_cell() == Some(cell) => {
            controls.order(Order::Face(facing));
            controls.selection.facing = None;
        }
        (PointerButton::Primary, Some(cell), _) => controls.click(cell),
        (PointerButton::Primary, None, _) => _ = controls.playback.turn_by_hand(),
        (PointerButton::Secondary, ..) => _ = controls.go_back(),
        _ => {}
    }
}
