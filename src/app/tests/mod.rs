//! The app's entities and systems, driven without a window.

mod art;
mod campaign;
mod cards;
mod effort;
mod fingers;
mod focus;
mod foresight;
mod forethought;
mod guide;
mod hands;
mod jobs;
mod keyboard;
mod markers;
mod navigation;
mod orders;
mod playback;
mod secrecy;
mod settings;
mod standing;
mod tables;
mod window;

use std::{sync::Arc, time::Duration};

use bevy::{prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy};

use super::{
    game_plugin,
    playback::Playback,
    table::{Game, table},
};
use crate::{
    ai::{Player, Seats},
    content::{Choices, Library, save::Save},
    rules::{record::Record, setup::Setup},
};

/// Far more than any battle needs, so that a stuck one fails instead of hanging.
const MOST_FRAMES: usize = 2_000_000;
/// At this speed, whatever a stage reports is played within its frame.
const INSTANT: f32 = 1e6;

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, game_plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    app
}

fn setup(battle: &str, ruleset: &str) -> Arc<Setup> {
    let library = Library::built_in();
    library.set_up(&library.scenarios[battle], &Choices { ruleset: Some(ruleset.into()), ..default() }).unwrap()
}

fn computer_game(battle: &str, ruleset: &str, seed: u64) -> Save {
    Save { players: Seats::new(Player::Regular, Player::Regular), record: Record::new(setup(battle, ruleset), seed) }
}

fn spawn(app: &mut App, game: Save, speed: f32) -> Entity {
    let table = app.world_mut().spawn(table(game)).id();
    playback(app, table).speed = speed;
    table
}

fn playback(app: &mut App, table: Entity) -> Mut<'_, Playback> {
    app.world_mut().get_mut(table).unwrap()
}

fn game(app: &App, table: Entity) -> &Record {
    app.world().get::<Game>(table).unwrap().record()
}

fn is_over(app: &App, table: Entity) -> bool {
    app.world().get::<Playback>(table).unwrap().shown().outcome.is_some()
}

fn run_until(app: &mut App, mut done: impl FnMut(&mut App) -> bool) {
    for _ in 0..MOST_FRAMES {
        app.update();
        if done(app) {
            return;
        }
    }
    panic!("the app never got there");
}
