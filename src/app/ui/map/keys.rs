//! What the keys do on a campaign's map.

use bevy::math::{Rect, Vec2};

use crate::{
    app::{art::map, bindings::Action, saves, scene::View, ui::Dialog},
    rules::board::Cell,
};

pub fn obey(action: Action, seat: &mut MapSeatItem, view: &mut View, dialog: &mut Dialog) {
    let before = seat.choice.cursor;
    match action {
        Action::Pause => seat.playback.is_paused ^= true,
        Action::Skip => seat.playback.skip(),
        _ if let Some(speed) = action.speed() => seat.playback.speed = speed,
        Action::End => seat.end(),
        Action::NextUnit => select_next(seat),
        Action::CursorLeft => move_cursor(seat, [-1, 0]),
        Action::CursorRight => move_cursor(seat, [1, 0]),
        Action::CursorUp => move_cursor(seat, [0, -1]),
        Action::CursorDown => move_cursor(seat, [0, 1]),
        Action::Go => before.into_iter().for_each(|cell| seat.click(cell)),
        Action::Save => *seat.notice = saves::save_with_notice(&seat.war.save()),
        Action::Load => *dialog = Dialog::load(),
        Action::Help => *dialog = Dialog::Help { shows_rules: false },
        Action::Back if seat.choice.proposed.take().is_none() && seat.choice.formation.take().is_none() => {
            *dialog = Dialog::Game
        }
        _ => {}
    }
    if let Some(cell) = seat.choice.cursor.filter(|&cell| Some(cell) != before) {
        view.drift_to(Rect::from_center_half_size(map::centre(cell), Vec2::splat(map::SQUARE)), 1.0);
    }
}

fn select_next(seat: &mut MapSeatItem) {
    let Some((side, _)) = seat.question().and(seat.war.campaign.decision()) else { return };
    let situation = seat.war.campaign.situation();
    let now = seat.choice.formation;
    let next = situation.army(side).find(|&id| Some(id) > now).or(situation.army(side).next());
    (seat.choice.formation, seat.choice.cursor) = (next, next.map(|id| situation.division(id).cell));
}

fn move_cursor(seat: &mut MapSeatItem, [across, down]: [i8; 2]) {
    let situation = seat.playback.shown();
    let selected = seat.choice.formation.map(|id| situation.division(id).cell);
    let from = seat.choice.cursor.or(selected).unwrap_or(Cell::new(0, 0));
    let to = Cell::new(from.column + across, from.row + down);
    seat.choice.cursor = Some(if situation.theatre.map.grid.contains(to) { to } else { from });
}
