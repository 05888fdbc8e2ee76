//! Keeping the game in play: after each of a person's orders, in each round, and on leaving. An honest
//! game is kept at every change, which is before playback has shown it.

use bevy::prelude::*;

use super::{Game, MapGame, Players, Revision};
use crate::{
    app::base::{
        awake::Awake,
        frame::Frame,
        markers::{Attended, Posing},
        messages::Toast,
        scribe::Scribe,
    },
    content::{Problems, save::Saved, shelf::Shelf},
    launch::random_number,
    rules::record::Serial,
    terminal,
};

pub fn plugin(app: &mut App) {
    let is_playing = || not(resource_exists::<Posing>);
    let keeping = (number_games, notice_autosave, autosave.run_if(is_playing()));
    app.init_resource::<Autosaver>().add_systems(Update, keeping.chain().after(Frame::Stages)).add_systems(
        Last,
        keep_on_quitting.run_if(on_message::<AppExit>).run_if(is_playing()).after(bevy::window::ExitSystems),
    );
}

#[derive(Resource, Default)]
struct Autosaver {
    scribe: Scribe,
    last: Option<Milestone>,
}

/// How far a table had got.
#[derive(Clone, Copy)]
struct Milestone {
    table: Entity,
    progress: Progress,
    round: u16,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Battle(Revision),
    Map { events: usize, returns: u32 },
}

fn number_games(mut games: Query<&mut Game, Added<Game>>, mut maps: Query<&mut MapGame, Added<MapGame>>) {
    let number = |serial: &mut Option<Serial>| _ = serial.get_or_insert_with(|| Serial(random_number()));
    games.iter_mut().for_each(|mut game| number(game.serial_mut()));
    maps.iter_mut().for_each(|mut game| number(game.serial_mut()));
}

fn autosave(
    mut saver: ResMut<Autosaver>,
    tables: Query<(Entity, &Game, &Players), With<Attended>>,
    maps: Query<(Entity, &MapGame), With<Attended>>,
) {
    let is_due = |now: &Milestone, is_waiting: bool| {
        let last = saver.last.filter(|last| last.table == now.table);
        saver.scribe.is_idle()
            && last.is_none_or(|last| last.progress != now.progress && (is_waiting || last.round != now.round))
    };
    let battles = tables.iter().filter_map(|(table, game, players)| {
        let now = Milestone { table, progress: Progress::Battle(game.revision()), round: game.view().position().turn };
        is_due(&now, players.seats.is_honest || players.are_awaited(game) || game.view().outcome().is_some())
            .then(|| (now, game.save(&players.seats)))
    });
    let campaigns = maps.iter().filter_map(|(table, game)| {
        let now = Milestone {
            table,
            progress: Progress::Map { events: game.history(), returns: game.returns() },
            round: game.view().situation().turn,
        };
        is_due(&now, game.seats.is_honest || game.is_waiting()).then(|| (now, game.save()))
    });
    if let Some((now, game)) = battles.chain(campaigns).next() {
        saver.last = Some(now);
        saver.scribe.begin(move || keep(&game));
    }
}

/// With no home folder, a game that is only watched goes unkept and nobody is troubled.
fn keep(game: &Saved) -> Result<(), Problems> {
    match Shelf::usual() {
        Err(_) if !game.players().has_human() => Ok(()),
        shelf => shelf?.autosave(game),
    }
}

fn notice_autosave(mut saver: ResMut<Autosaver>, mut toast: ResMut<Toast>, mut awake: ResMut<Awake>) {
    if let Some(problems) = saver.scribe.fresh_trouble(&mut awake) {
        *toast = Toast::trouble(format!("The game goes on, but it is not being kept. {problems}"));
    }
}

/// Keeps the game that somebody is walking away from, so that leaving loses nothing.
pub fn keep_whatever_is_in_play(world: &mut World) -> Result<(), Problems> {
    // An older state must not land after this one.
    world.resource_mut::<Autosaver>().scribe.finish();
    let mut battles = world.query_filtered::<(&Players, &Game), With<Attended>>();
    let mut games: Vec<Saved> = battles.iter(world).map(|(players, game)| game.save(&players.seats)).collect();
    games.extend(world.query_filtered::<&MapGame, With<Attended>>().iter(world).map(MapGame::save));
    games.iter().try_for_each(keep)
}

fn keep_on_quitting(world: &mut World) {
    if let Err(problems) = keep_whatever_is_in_play(world) {
        terminal::error(problems);
    }
}
