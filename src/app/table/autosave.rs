//! Keeping the game in play: after each of a person's orders and on leaving.

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, block_on, futures::check_ready},
};

use super::{Game, MapGame, Players};
use crate::{
    app::base::{
        awake::Awake,
        frame::Frame,
        markers::{Attended, Posing},
        messages::Toast,
    },
    content::{Problems, save::Saved, shelf::Shelf},
    launch::random_number,
    rules::record::Serial,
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
    writing: Option<Task<Result<(), Problems>>>,
    /// The table and the length of its history, when it was last written.
    last: Option<(Entity, usize)>,
    /// A disk that stays full is reported once.
    is_failing: bool,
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
    let is_due = |table, history| saver.writing.is_none() && saver.last != Some((table, history));
    let battles = tables.iter().filter(|(table, game, players)| {
        (players.are_awaited(game) || game.view().outcome().is_some()) && is_due(*table, game.history())
    });
    let campaigns = maps.iter().filter(|(table, game)| {
        let is_waiting = game.question().is_some() || game.view().contact().is_some();
        (is_waiting || game.view().stage().is_none()) && is_due(*table, game.history())
    });
    let battles = battles.map(|(table, game, players)| (table, game.history(), game.save(&players.seats)));
    let campaigns = campaigns.map(|(table, game)| (table, game.history(), game.save()));
    if let Some((table, history, game)) = battles.chain(campaigns).next() {
        saver.last = Some((table, history));
        saver.writing = Some(IoTaskPool::get().spawn(async move { Shelf::usual()?.autosave(&game) }));
    }
}

fn notice_autosave(mut saver: ResMut<Autosaver>, mut toast: ResMut<Toast>, mut awake: ResMut<Awake>) {
    let Some(writing) = &mut saver.writing else { return };
    awake.keep();
    if let Some(result) = check_ready(writing) {
        saver.writing = None;
        if let (false, Err(problems)) = (std::mem::replace(&mut saver.is_failing, result.is_err()), result) {
            *toast = Toast::trouble(format!("The game goes on, but it is not being kept. {problems}"));
        }
    }
}

/// Keeps the game that somebody is walking away from, so that leaving loses nothing.
pub fn keep_whatever_is_in_play(world: &mut World) -> Result<(), Problems> {
    // An older state must not land after this one.
    world.resource_mut::<Autosaver>().writing.take().map(block_on);
    let mut battles = world.query_filtered::<(&Players, &Game), With<Attended>>();
    let mut games: Vec<Saved> = battles.iter(world).map(|(players, game)| game.save(&players.seats)).collect();
    games.extend(world.query_filtered::<&MapGame, With<Attended>>().iter(world).map(MapGame::save));
    games.iter().try_for_each(|game| match Shelf::usual() {
        Err(_) if !game.players().has_human() => Ok(()),
        shelf => shelf?.autosave(game),
    })
}

fn keep_on_quitting(world: &mut World) {
    if let Err(problems) = keep_whatever_is_in_play(world) {
        eprintln!("error: {problems}");
    }
}
