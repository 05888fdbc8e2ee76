//! What club mode shows: the tour of the rulesets and guns, or two rulesets side by side.

use bevy::prelude::*;

use super::CLUB;
use crate::{
    ai::Player,
    app::{
        base::{awake::Awake, frame::Frame, markers::ClubNight, messages::Toast, states::Screen},
        navigation::{Arrival, GoTo, Luggage, WayBack},
        playback::{Playback, ShotPhase},
        screens::range::{Firing, Gunnery, range},
        table::{Game, Inbox, Players, table},
    },
    content::{Choices, Library, Problems, ScenarioFile},
    lab::under_way,
    launch::fresh_seed,
    rules::side::Side,
};

/// At normal speed.
const SECONDS_FOR_A_RULESET: f32 = 50.0;
const SECONDS_FOR_A_GUN: f32 = 24.0;
/// The tour joins a battle when the armies have had time to close.
const ORDERS_GONE_BY: u64 = 24;

pub fn plugin(app: &mut App) {
    app.init_resource::<Tour>().add_systems(Update, move_on.in_set(Frame::Input).run_if(in_state(CLUB)));
}

#[derive(Resource, Default)]
pub struct Tour {
    /// The stops made so far.
    pub stops: usize,
    /// The seconds left at this stop, and in all. Two rulesets that were asked for play to the end.
    pub clock: Option<(f32, f32)>,
}

/// What a table in club mode is there to show.
#[derive(Component)]
pub struct Exhibit {
    /// From the left.
    pub place: usize,
    pub title: String,
    pub explanation: String,
}

enum TourStop {
    Ruleset(&'static str),
    Gun(&'static str),
    SideBySide,
}

fn stops() -> Vec<TourStop> {
    let library = Library::built_in();
    let mut rulesets: Vec<&str> = library.rulesets.keys().map(String::as_str).collect();
    let mut guns: Vec<&str> = library.guns.keys().map(String::as_str).collect();
    // The simplest of each comes first.
    rulesets.sort_by_key(|&id| id != "commanders-pack");
    guns.sort_by_key(|&id| id != "path");
    let pair = |index: usize| {
        [rulesets.get(index).copied().map(TourStop::Ruleset), guns.get(index).copied().map(TourStop::Gun)]
    };
    (0..rulesets.len().max(guns.len())).flat_map(pair).flatten().chain([TourStop::SideBySide]).collect()
}

pub fn stops_in_all() -> usize {
    stops().len()
}

fn exhibit(
    file: &ScenarioFile,
    ruleset: &str,
    seed: u64,
    place: usize,
    orders: u64,
) -> Result<impl Bundle + use<>, Problems> {
    let setup = Library::built_in().set_up(file, &Choices { ruleset: Some(ruleset.into()), ..default() })?;
    let exhibit = Exhibit { place, title: setup.ruleset.name.clone(), explanation: setup.ruleset.summary.clone() };
    Ok((table(under_way(setup, seed, orders)), exhibit))
}

/// Asks for these two rulesets in place of the tour's next stop.
#[derive(Resource)]
pub struct SideBySide {
    pub battle: ScenarioFile,
    pub rulesets: [String; 2],
}

pub fn open(world: &mut World, _: Luggage) -> Option<Arrival> {
    let (arrival, seconds) = match world.remove_resource::<SideBySide>() {
        Some(SideBySide { battle, rulesets }) => {
            let tables = side_by_side(&battle, rulesets.each_ref().map(String::as_str));
            (tables.map_err(|problems| world.insert_resource(Toast::trouble(problems.to_string()))).ok()?, None)
        }
        None => {
            let mut tour = world.resource_mut::<Tour>();
            let (tables, seconds) = stop_after(tour.stops);
            tour.stops += 1;
            (tables?, Some(seconds))
        }
    };
    world.resource_mut::<Tour>().clock = seconds.map(|seconds| (seconds, seconds));
    world.insert_resource(ClubNight(true));
    Some(arrival)
}

/// The same battle from the same seed.
fn side_by_side(file: &ScenarioFile, [left, right]: [&str; 2]) -> Result<Arrival, Problems> {
    let seed = fresh_seed();
    Ok(Arrival::with(exhibit(file, left, seed, 0, 0)?).and(exhibit(file, right, seed, 1, 0)?))
}

/// The tables of the tour's next stop, and its seconds.
fn stop_after(made: usize) -> (Option<Arrival>, f32) {
    let library = Library::built_in();
    let stops = stops();
    let pattern = &library.scenarios["even-match"];
    match stops[made % stops.len()] {
        TourStop::Ruleset(id) => {
            let battles: Vec<_> = library
                .scenarios
                .values()
                .filter(|it| it.ruleset == id && it.scenario.units.len() > 10 && !it.scenario.mission.is_set())
                .collect();
            let file = battles.get((made / stops.len() + 1) % battles.len().max(1)).unwrap_or(&pattern);
            (exhibit(file, id, fresh_seed(), 0, ORDERS_GONE_BY).ok().map(Arrival::with), SECONDS_FOR_A_RULESET)
        }
        TourStop::Gun(id) => {
            let gun = &library.guns[id];
            let exhibit = Exhibit { place: 0, title: gun.name.clone(), explanation: gun.summary.clone() };
            let table = range(id, gun.clone(), Firing::WithoutEnd);
            (table.map(|table| Arrival::with((table, exhibit))), SECONDS_FOR_A_GUN)
        }
        TourStop::SideBySide => (side_by_side(pattern, ["commanders-pack", "solferino"]).ok(), SECONDS_FOR_A_RULESET),
    }
}

/// Hands a table to a visitor, as it stands.
pub fn take_over(chosen: Entity) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let Ok(mut table) = world.get_entity_mut(chosen) else { return };
        table.remove::<Exhibit>();
        let deciding = table.get::<Game>().and_then(|game| game.view().decision());
        if let Some(mut players) = table.get_mut::<Players>() {
            players.seats.sides[deciding.map_or(Side::Red, |decision| decision.side)] = Player::Human;
        }
        // The computer may have answered already, and be waiting for playback.
        table.get_mut::<Inbox>().into_iter().for_each(|mut inbox| inbox.0.clear());
        let screen = if table.contains::<Gunnery>() { Screen::RANGE } else { Screen::BATTLE };
        let way_back = WayBack::new("Back to the tour", GoTo::screen(CLUB));
        world.trigger(GoTo::screen(screen).with(Luggage::Table(chosen)).returning(way_back));
    }
}

fn move_on(
    tables: Query<&Playback, With<Exhibit>>,
    mut progress: ResMut<Tour>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    let (Some((left, _)), Some(playback)) = (&mut progress.clock, tables.iter().next()) else { return };
    awake.keep();
    *left = if playback.shown().outcome.is_some() { left.min(5.0) } else { *left } - playback.tick;
    // A shot is seen to its end.
    if *left <= 0.0
        && tables
            .iter()
            .all(|it| it.shot().is_none() || it.shot_phase().is_some_and(|(phase, _)| phase == ShotPhase::Gather))
    {
        progress.clock = None;
        commands.trigger(GoTo::screen(CLUB));
    }
}
