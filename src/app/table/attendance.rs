//! A table goes on only while it can be seen, and as the settings say.

use bevy::prelude::*;

use super::Players;
use crate::app::{
    base::{
        frame::Frame,
        markers::{Attended, Backdrop, ClubNight, Held, Laid, Posing, Table},
        settings::Settings,
        states::Dialog,
    },
    playback::{MapPlayback, Pace, Playback, Stay},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (hold_tables.before(Frame::Input), apply_settings.in_set(Frame::Input)));
}

fn hold_tables(
    tables: Query<(Entity, Has<Held>, Has<Laid>, Has<Backdrop>), With<Table>>,
    dialog: Res<State<Dialog>>,
    posing: Option<Res<Posing>>,
    mut commands: Commands,
) {
    let is_watched = *dialog.get() == Dialog::NONE && posing.is_none();
    for (table, is_held, is_laid, is_backdrop) in &tables {
        let goes_on = is_watched && is_laid && !is_backdrop;
        if goes_on && is_held {
            commands.entity(table).remove::<Held>();
        } else if !goes_on && !is_held {
            commands.entity(table).insert(Held);
        }
    }
}

/// The buttons at a table change its speed alone, until the setting itself changes.
fn apply_settings(
    settings: Res<Settings>,
    club: Res<ClubNight>,
    mut tables: Query<(&mut Playback, Option<&mut Players>, Has<Attended>)>,
    mut maps: Query<&mut MapPlayback>,
    mut speed: Local<u8>,
) {
    let is_new_speed = std::mem::replace(&mut *speed, settings.speed) != settings.speed;
    // Side by side, it is the order of acting that is on show, and not each shot.
    let is_in_full = club.0 && tables.iter().len() == 1;
    for (mut playback, players, is_attended) in &mut tables {
        if is_new_speed || playback.is_added() {
            playback.speed = settings.speed.into();
        }
        playback.bypass_change_detection().by_hand = settings.turn_cards_by_hand && is_attended;
        if let Some(mut players) = players {
            players.gives_reasons = settings.computer_gives_reasons;
            playback.bypass_change_detection().result_stays = match (is_in_full, players.seats.has_human()) {
                (false, _) => Stay::NONE,
                (true, false) => Stay::A_WHILE,
                (true, true) => Stay::UNTIL_ASKED,
            };
            let is_brisk = (players.seats.has_human() || club.0) && !settings.show_everything_in_full && !is_in_full;
            playback.bypass_change_detection().pace = if is_brisk { Pace::Brisk } else { Pace::Full };
        }
    }
    for mut playback in maps.iter_mut().filter(|playback| is_new_speed || playback.is_added()) {
        playback.speed = settings.speed.into();
    }
}
