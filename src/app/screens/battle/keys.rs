//! What the keys do in a battle.

use bevy::prelude::*;

use super::{menu, packs};
use crate::{
    app::{
        base::{
            bindings::Action,
            frame::Frame,
            keyboard::Keys,
            layout::BoardLayout,
            states::{Dialog, Dialogs, Screen},
        },
        orders::{Controls, ControlsItem, Intent, Posture, intent},
        scene::Lens,
    },
    rules::{board::Cell, command::Order},
};

pub fn plugin(app: &mut App) {
    let is_playing = in_state(Screen::BATTLE).and_then(in_state(Dialog::NONE));
    app.add_systems(Update, obey_keys.in_set(Frame::Input).run_if(is_playing));
}

fn obey_keys(keys: Res<Keys>, table: Single<(Controls, &mut Lens)>, mut dialogs: Dialogs) {
    let (mut controls, mut lens) = table.into_inner();
    for action in keys.get_just_pressed().copied() {
        match action {
            Action::Skip => controls.playback.skip_until_asked(),
            _ if controls.playback.obey(action) => {}
            Action::End => controls.end(),
            Action::NextUnit => {
                controls.select_next();
                let cell = controls.selected_cell();
                controls.point_at(cell, &mut lens);
            }
            Action::NextTarget => {
                let cells: Vec<Cell> =
                    controls.outlook.targets.iter().map(|&id| controls.playback.shown().unit(id).cell).collect();
                let now = cells.iter().position(|&cell| Some(cell) == controls.selection.cursor);
                controls.point_at(cells.get(now.map_or(0, |index| (index + 1) % cells.len())).copied(), &mut lens);
            }
            Action::CursorLeft => controls.move_cursor([-1, 0], &mut lens),
            Action::CursorRight => controls.move_cursor([1, 0], &mut lens),
            Action::CursorUp => controls.move_cursor([0, -1], &mut lens),
            Action::CursorDown => controls.move_cursor([0, 1], &mut lens),
            Action::Go | Action::Charge => controls.act_at_cursor(action == Action::Charge),
            Action::Rally => controls.rally(),
            Action::Hint => controls.advice.is_wanted = true,
            Action::AsABody => controls.selection.as_a_body ^= true,
            Action::Finish => controls.let_computer_finish(),
            Action::Hold => controls.hold(),
            Action::HoldAll => controls.take_posture(Posture::Hold),
            Action::HoldAndFire => controls.take_posture(Posture::HoldAndFire),
            Action::KeepFiring => controls.keep_firing(),
            Action::Threat => controls.selection.shows_threat ^= true,
            Action::Log => controls.selection.log_is_open ^= true,
            Action::Packs => dialogs.open(packs::DIALOG),
            Action::Undo => controls.undo(),
            Action::TurnLeft | Action::TurnRight => {
                let position = controls.game.view().position();
                let now = controls.outlook.would_face.map(|(_, facing)| facing).or(controls.selection.facing);
                let now = now.or(controls.selection.unit.map(|unit| position.unit(unit).facing));
                let edges = if action == Action::TurnLeft { -1 } else { 1 };
                controls.selection.facing = now.map(|facing| position.board().grid.tiling.turned(facing, edges));
            }
            Action::Back if controls.go_back() => {}
            Action::Back => dialogs.open(menu::DIALOG),
            _ => {}
        }
    }
}

impl ControlsItem<'_, '_> {
    fn point_at(&mut self, cell: Option<Cell>, lens: &mut Lens) {
        if let Some(cell) = cell {
            self.selection.cursor = Some(cell);
            self.selection.hovered = Some(cell);
            self.selection.choosing = None;
            let centre = BoardLayout(self.playback.shown().board()).centre(cell);
            lens.drift_to(Rect::from_center_half_size(centre, Vec2::splat(110.0)), 1.0);
        }
    }

    fn move_cursor(&mut self, [across, down]: [i8; 2], lens: &mut Lens) {
        let position = self.playback.shown();
        let grid = self.playback.shown().board().grid;
        let unit = self.selection.unit.or(self.outlook.ready.first().copied());
        let from = self.selection.cursor.or(unit.map(|unit| position.unit(unit).cell)).unwrap_or(Cell::new(0, 0));
        let row = (from.row + down).clamp(0, grid.rows as i8 - 1);
        self.point_at(Some(Cell::new((from.column + across).clamp(0, grid.row_length(row) as i8 - 1), row)), lens);
    }

    /// A click, except that it says at once which of two things is meant: to fire or to charge, to take a
    /// unit along or to ride alone, to select a friend or to join him.
    fn act_at_cursor(&mut self, charges: bool) {
        let Some(cell) = self.selection.choosing.or(self.selection.cursor) else { return };
        match (intent(self.game.view(), &self.selection, cell), self.selection.facing) {
            (_, Some(facing)) if self.selected_cell() == Some(cell) => {
                self.order(Order::Face(facing));
                self.selection.facing = None;
            }
            (Intent::Ask { ways, .. }, _) if ways.len() > 1 || charges => {
                self.give(&ways[usize::from(charges).min(ways.len() - 1)])
            }
            _ => self.click(cell),
        }
    }
}
