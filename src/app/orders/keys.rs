//! What the keys do in a battle.

use bevy::{math::vec2, prelude::*};
use leafwing_input_manager::prelude::ActionState;

use super::{Intent, Seat, intent::intent};
use crate::{
    app::{
        Frame,
        bindings::Action,
        redraw::Awake,
        scene::{View, layout::Layout},
        screens::Screen,
        ui::Dialog,
    },
    rules::{board::Cell, command::Order},
};

/// Windows a second.
const PAN_SPEED: f32 = 0.9;

pub fn plugin(app: &mut App) {
    let is_playing = in_state(Screen::Battle).and_then(resource_equals(Dialog::None));
    app.add_systems(Update, obey_keys.in_set(Frame::Input).run_if(is_playing));
    let has_view = not(in_state(Screen::Menu)).and_then(resource_equals(Dialog::None));
    app.add_systems(Update, steer_view.in_set(Frame::Input).run_if(has_view));
}

fn obey_keys(keys: Single<&ActionState<Action>>, table: Single<(Seat, &mut View)>, mut dialog: ResMut<Dialog>) {
    let (mut seat, mut view) = table.into_inner();
    for action in keys.get_just_pressed() {
        match action {
            _ if seat.playback.obey(action) => {}
            Action::End => seat.end(),
            Action::NextUnit => {
                seat.select_next();
                let cell = seat.selection.unit.map(|unit| seat.game.battle().position().unit(unit).cell);
                seat.point_at(cell, &mut view);
            }
            Action::NextTarget => {
                let cells: Vec<Cell> =
                    seat.outlook.targets.iter().map(|&id| seat.playback.shown().unit(id).cell).collect();
                let now = cells.iter().position(|&cell| Some(cell) == seat.selection.cursor);
                seat.point_at(cells.get(now.map_or(0, |index| (index + 1) % cells.len())).copied(), &mut view);
            }
            Action::CursorLeft => seat.move_cursor([-1, 0], &mut view),
            Action::CursorRight => seat.move_cursor([1, 0], &mut view),
            Action::CursorUp => seat.move_cursor([0, -1], &mut view),
            Action::CursorDown => seat.move_cursor([0, 1], &mut view),
            Action::Go | Action::Charge => seat.act_at_cursor(action == Action::Charge),
            Action::Hint => seat.advice.is_wanted = true,
            Action::AsABody => seat.selection.as_a_body ^= true,
            Action::Finish => seat.let_computer_finish(),
            Action::Packs => *dialog = Dialog::Packs,
            Action::Back if seat.selection.special.is_some() => seat.selection.special = None,
            Action::Undo => seat.undo(),
            Action::Save => seat.save(),
            Action::Load => *dialog = Dialog::load(),
            Action::Help => *dialog = Dialog::Help { shows_rules: false },
            Action::TurnLeft | Action::TurnRight => {
                let position = seat.game.battle().position();
                let now = seat.outlook.would_face.map(|(_, facing)| facing).or(seat.selection.facing);
                let now = now.or(seat.selection.unit.map(|unit| position.unit(unit).facing));
                let edges = if action == Action::TurnLeft { -1 } else { 1 };
                seat.selection.facing = now.map(|facing| position.board().grid.tiling.turned(facing, edges));
            }
            Action::Back if seat.selection.choosing.is_some() => seat.selection.choosing = None,
            Action::Back
                if seat
                    .selection
                    .unit
                    .is_some_and(|unit| seat.game.battle().units_to_act().any(|other| other != unit)) =>
            {
                seat.select(None)
            }
            Action::Back => *dialog = Dialog::Game,
            _ => {}
        }
    }
}

impl SeatItem<'_, '_> {
    fn point_at(&mut self, cell: Option<Cell>, view: &mut View) {
        if let Some(cell) = cell {
            (self.selection.cursor, self.selection.hovered, self.selection.choosing) = (Some(cell), Some(cell), None);
            let centre = Layout(self.playback.shown().board()).centre(cell);
            view.drift_to(Rect::from_center_half_size(centre, Vec2::splat(110.0)), 1.0);
        }
    }

    fn move_cursor(&mut self, [across, down]: [i8; 2], view: &mut View) {
        let (position, grid) = (self.playback.shown(), self.playback.shown().board().grid);
        let unit = self.selection.unit.or(self.outlook.ready.first().copied());
        let from = self.selection.cursor.or(unit.map(|unit| position.unit(unit).cell)).unwrap_or(Cell::new(0, 0));
        let row = (from.row + down).clamp(0, grid.rows as i8 - 1);
        self.point_at(Some(Cell::new((from.column + across).clamp(0, grid.row_length(row) as i8 - 1), row)), view);
    }

    /// A click, except that it says at once whether to fire or to charge.
    fn act_at_cursor(&mut self, charges: bool) {
        let Some(cell) = self.selection.choosing.or(self.selection.cursor) else { return };
        let own_cell = self.selection.unit.map(|unit| self.game.battle().position().unit(unit).cell);
        match (intent(self.game.battle(), &self.selection, cell), self.selection.facing) {
            (_, Some(facing)) if own_cell == Some(cell) => {
                self.order(Order::Face(facing));
                self.selection.facing = None;
            }
            (Intent::Propose(ways), _) if ways.len() > 1 => self.give(&ways[usize::from(charges)]),
            _ => self.click(cell),
        }
    }
}

fn steer_view(
    keys: Single<&ActionState<Action>>,
    mut view: Single<&mut View>,
    time: Res<Time>,
    mut awake: ResMut<Awake>,
) {
    let held = |action| f32::from(keys.pressed(&action));
    let push = vec2(held(Action::PanLeft) - held(Action::PanRight), held(Action::PanUp) - held(Action::PanDown));
    if push != Vec2::ZERO {
        let pixels = push * PAN_SPEED * view.window.height() * time.delta_secs().min(0.06);
        view.pan(pixels);
        awake.keep();
    }
    let middle = view.window.center();
    for action in keys.get_just_pressed() {
        match action {
            Action::ZoomIn => view.zoom_at(middle, 1.3),
            Action::ZoomOut => view.zoom_at(middle, 1.0 / 1.3),
            Action::Fit => view.fit(),
            _ => {}
        }
    }
}
