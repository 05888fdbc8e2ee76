//! The mouse or a finger on a table: zooming, and the gestures of one that is not a battle in play.

use bevy::math::Vec2;
use bevy_egui::egui::{self, PointerButton, Pos2, Rect, Ui};

use crate::{
    app::{
        base::{fingers::Fingers, messages::Notice},
        scene::Lens,
    },
    rules::board::Cell,
};

/// A press that moves further than this many points is a drag.
pub const SLOP: f32 = 9.0;

/// What one notch of the wheel magnifies by.
const NOTCH: f32 = 1.18;

pub enum Gesture {
    Click(Cell),
    /// Or a finger has been held there.
    RightClick(Cell),
    /// Each cell that the pointer passed over, from the one that was grabbed.
    Drag(Vec<Cell>),
}

#[derive(Default)]
pub struct Touch {
    press: Option<Press>,
    pub hovered: Option<Cell>,
}

struct Press {
    button: PointerButton,
    from: Pos2,
    last: Pos2,
    cells: Vec<Cell>,
    /// Otherwise a drag pans.
    has_grabbed: bool,
    is_drag: bool,
}

/// The wheel and a pinch zoom about the pointer, and two fingers pan.
pub fn zoom(context: &egui::Context, rect: Rect, lens: &mut Lens) {
    let factor = |event: &egui::Event| match *event {
        egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => Some(NOTCH.powf(delta.y / 60.0)),
        egui::Event::MouseWheel { delta, .. } => Some(NOTCH.powf(delta.y)),
        egui::Event::Zoom(factor) => Some(factor).filter(|it| it.is_finite()),
        _ => None,
    };
    let pointer = context.input(|input| input.pointer.latest_pos()).filter(|&point| is_on_table(context, rect, point));
    let factors: Vec<f32> = context.input(|input| input.events.iter().filter_map(factor).collect());
    let pan = Fingers::of(context).pan * context.pixels_per_point();
    if pointer.is_some() {
        lens.pan(Vec2::new(pan.x, pan.y));
    }
    for (point, factor) in pointer.into_iter().cycle().zip(factors) {
        lens.zoom_at(Vec2::new(point.x, point.y) * context.pixels_per_point(), factor);
    }
}

/// A finger cannot point without touching. So its first tap on a cell only shows what an order there would do.
#[derive(Default)]
pub struct Sighting(Option<Cell>);

impl Sighting {
    /// Whether a click that would give an order may do so.
    pub fn confirms(&mut self, context: &egui::Context, cell: Cell, notice: &mut Notice) -> bool {
        let is_sure = self.0.take() == Some(cell) || !Fingers::of(context).are_in_use;
        if !is_sure {
            self.0 = Some(cell);
            *notice = Notice::News("Tap it again to give the order.".into());
        }
        is_sure
    }

    pub fn is_on(&self, cell: Option<Cell>) -> bool {
        self.0 == cell
    }

    pub fn follow(&mut self, hovered: Option<Cell>) {
        self.0 = self.0.filter(|_| self.0 == hovered);
    }
}

pub fn is_on_table(context: &egui::Context, rect: Rect, point: Pos2) -> bool {
    rect.contains(point) && context.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
}

impl Touch {
    /// The cells of the drag that is under way.
    pub fn trail(&self) -> &[Cell] {
        self.press.as_ref().filter(|press| press.has_grabbed).map_or(&[], |press| &press.cells)
    }

    pub fn read(
        &mut self,
        ui: &Ui,
        rect: Rect,
        lens: &mut Lens,
        cell_at: impl Fn(Vec2) -> Option<Cell>,
        can_grab: impl Fn(Cell) -> bool,
    ) -> Vec<Gesture> {
        let context = ui.ctx();
        zoom(context, rect, lens);
        let mut gestures = Vec::new();
        let pixels = |point: Pos2| Vec2::new(point.x, point.y) * context.pixels_per_point();
        let hover =
            context.input(|input| input.pointer.latest_pos()).filter(|&point| is_on_table(context, rect, point));
        let fingers = Fingers::of(context);
        for event in context.input(|input| input.events.clone()) {
            match (event, &mut self.press) {
                (egui::Event::PointerButton { pos, button, pressed: true, .. }, _)
                    if is_on_table(context, rect, pos) =>
                {
                    let cell = cell_at(lens.on_board(pixels(pos)));
                    let has_grabbed = button == PointerButton::Primary && cell.is_some_and(&can_grab);
                    self.press = Some(Press {
                        button,
                        from: pos,
                        last: pos,
                        cells: Vec::from_iter(cell),
                        has_grabbed,
                        is_drag: false,
                    });
                }
                (egui::Event::PointerMoved(pos), Some(press)) if press.has_grabbed => {
                    // A quick stroke leaves no gaps.
                    let from = std::mem::replace(&mut press.last, pos);
                    let steps = 24_u8;
                    let points = (1..=steps).map(|step| from.lerp(pos, f32::from(step) / f32::from(steps)));
                    press.cells.extend(points.filter_map(|point| cell_at(lens.on_board(pixels(point)))));
                    press.cells.dedup();
                }
                (egui::Event::PointerMoved(pos), Some(press)) => {
                    press.is_drag |= press.from.distance(pos) > SLOP;
                    if press.is_drag {
                        lens.pan(pixels(pos) - pixels(std::mem::replace(&mut press.last, pos)));
                    }
                }
                (egui::Event::PointerButton { button, pressed: false, .. }, press) => {
                    let press = press
                        .take_if(|press| press.button == button)
                        .filter(|press| !press.is_drag && !fingers.gave_up);
                    gestures.extend(press.and_then(|press| match (button, &press.cells[..]) {
                        (PointerButton::Primary, &[cell]) => Some(Gesture::Click(cell)),
                        (PointerButton::Secondary, &[cell]) => Some(Gesture::RightClick(cell)),
                        (_, [_, _, ..]) => Some(Gesture::Drag(press.cells)),
                        _ => None,
                    }));
                }
                _ => {}
            }
        }
        let held = fingers.held_at.filter(|&point| is_on_table(context, rect, point));
        gestures.extend(held.and_then(|point| cell_at(lens.on_board(pixels(point)))).map(Gesture::RightClick));
        self.hovered = hover.and_then(|point| cell_at(lens.on_board(pixels(point))));
        gestures
    }
}
