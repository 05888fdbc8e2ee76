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
    platform::{self, files::Lock},
    rules::record::Serial,
    terminal,
};

pub fn plugin(app: &mut App) {
    let is_playing = || not(resource_exists::<Posing>);
    let keeping = (number_games, notice_autosave, (claim_game, autosave).chain().run_if(is_playing()));
    app.add_message::<Autosaved>()
        .init_resource::<Autosaver>()
        .add_systems(Update, keeping.chain().after(Frame::Stages))
        .add_systems(
            Last,
            keep_on_quitting.run_if(on_message::<AppExit>).run_if(is_playing()).after(bevy::window::ExitSystems),
        );
}

#[derive(Resource, Default)]
struct Autosaver {
    scribe: Scribe,
    last: Option<Milestone>,
    /// The game in play. There is no lock if the shelf cannot be written to.
    claimed: Option<(Serial, Option<Lock>)>,
}

/// A game that has begun is being kept.
#[derive(Message)]
pub struct Autosaved;

/// How far a table had got.
#[derive(Clone, Copy)]
struct Milestone {
    table: Entity,
    progress: Progress,
    round: u16,
    /// For a person, or for nothing more.
    is_waiting: bool,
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

/// A game that another window has in play goes on here under a new number, or each would thin out the other's saves.
fn claim_game(mut saver: ResMut<Autosaver>, mut tables: Query<AnyOf<(&mut Game, &mut MapGame)>, With<Attended>>) {
    let mut table = tables.iter_mut().next();
    let serial = match &mut table {
        Some((Some(game), _)) => game.bypass_change_detection().serial_mut(),
        Some((_, Some(game))) => game.bypass_change_detection().serial_mut(),
        _ => &mut None,
    };
    saver.claimed.take_if(|(claimed, _)| Some(*claimed) != *serial);
    while let Some(number) = serial.filter(|_| saver.claimed.is_none()) {
        match Shelf::usual().ok().and_then(|shelf| shelf.claim_game(number).ok()) {
            Some(None) => *serial = Some(Serial(random_number())),
            lock => saver.claimed = Some((number, lock.flatten())),
        }
    }
}

fn autosave(
    mut saver: ResMut<Autosaver>,
    tables: Query<(Entity, &Game, &Players), With<Attended>>,
    maps: Query<(Entity, &MapGame), With<Attended>>,
    mut saves: MessageWriter<Autosaved>,
) {
    let is_due = |now: &Milestone, is_honest: bool| {
        let is_telling = |last: Milestone| {
            // A page is closed without warning, so it keeps an order before what follows has been shown.
            let follows_an_order = last.is_waiting && platform::page().is_some();
            is_honest || now.is_waiting || last.round != now.round || follows_an_order
        };
        let last = saver.last.filter(|last| last.table == now.table);
        saver.scribe.is_idle() && last.is_none_or(|last| last.progress != now.progress && is_telling(last))
    };
    let battles = tables.iter().filter_map(|(table, game, players)| {
        let now = Milestone {
            table,
            progress: Progress::Battle(game.revision()),
            round: game.view().position().turn,
            is_waiting: players.are_awaited(game) || game.view().outcome().is_some(),
        };
        is_due(&now, players.seats.is_honest).then(|| (now, game.save(&players.seats)))
    });
    let campaigns = maps.iter().filter_map(|(table, game)| {
        let now = Milestone {
            table,
            progress: Progress::Map { events: game.history(), returns: game.returns() },
            round: game.view().situation().turn,
            is_waiting: game.is_waiting(),
        };
        is_due(&now, game.seats.is_honest).then(|| (now, game.save()))
    });
    if let Some((now, game)) = battles.chain(campaigns).next() {
        saver.last = Some(now);
        saves.write_batch(game.is_begun().then_some(Autosaved));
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
