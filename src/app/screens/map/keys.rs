//! What the keys do on a campaign's map.

use bevy::math::{Rect, Vec2};

use super::{help, menu};
use crate::{
    app::{
        art::map,
        base::{bindings::Action, states::Dialogs},
        orders::map::MapControlsItem,
        scene::Lens,
    },
    rules::board::Cell,
};

pub fn obey(action: Action, controls: &mut MapControlsItem, lens: &mut Lens, dialogs: &mut Dialogs) {
    let before = controls.choice.cursor;
    match action {
        Action::Pause => controls.playback.is_paused ^= true,
        Action::Skip => controls.playback.skip(),
        _ if let Some(speed) = action.speed() => controls.playback.speed = speed,
        Action::End => controls.end(),
        Action::Undo => controls.undo(),
        Action::NextUnit => select_next(controls),
        Action::CursorLeft => move_cursor(controls, [-1, 0]),
        Action::CursorRight => move_cursor(controls, [1, 0]),
        Action::CursorUp => move_cursor(controls, [0, -1]),
        Action::CursorDown => move_cursor(controls, [0, 1]),
        Action::Go => before.into_iter().for_each(|cell| controls.click(cell)),
        Action::Help => dialogs.open(help::DIALOG),
        Action::Back if controls.choice.proposed.take().is_none() && controls.choice.formation.take().is_none() => {
            dialogs.open(menu::DIALOG)
        }
        _ => {}
    }
    if let Some(cell) = controls.choice.cursor.filter(|&cell| Some(cell) != before) {
        lens.drift_to(Rect::from_center_half_size(map::centre(cell), Vec2::splat(map::SQUARE)), 1.0);
    }
}

fn select_next(controls: &mut MapControlsItem) {
    let Some((side, _)) = controls.question().and(controls.game.view().decision()) else { return };
    let situation = controls.game.view().situation();
    let now = controls.choice.formation;
    let next = situation.pieces(side).find(|&id| Some(id) > now).or(situation.pieces(side).next());
    controls.choice.cursor = next.map(|id| situation.division(id).cell);
    controls.select(next);
}

fn move_cursor(controls: &mut MapControlsItem, [across, down]: [i8; 2]) {
    let situation = controls.playback.shown();
    let selected = controls.choice.formation.map(|id| situation.division(id).cell);
    let from = controls.choice.cursor.or(selected).unwrap_or(Cell::new(0, 0));
    let to = Cell::new(from.column + across, from.row + down);
    controls.choice.cursor = Some(if situation.theatre.map.grid.contains(to) { to } else { from });
}
