//! Which screen is up, and which table it shows.

use bevy::prelude::*;

use super::{
    campaign,
    club::{self, ClubNight},
    redraw::Awake,
    scene::{Laid, View},
    settings::Settings,
    table::{self, Game, Held},
    ui::{Dialog, Toast},
};
use crate::{
    ai::Seats,
    content::save::{CampaignSave, Save, Saved},
};

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_systems(Update, (|mut awake: ResMut<Awake>| awake.keep()).run_if(in_state(Screen::Loading)))
        .add_systems(OnEnter(Screen::Loaded), open_first_screen)
        .add_systems(OnEnter(Screen::Broken), give_up)
        .add_systems(Update, hold_tables.before(super::Frame::Input));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    Loaded,
    Broken,
    Menu,
    SetUp,
    Battle,
    Map,
    Range,
    Lab,
    Editor,
    Replay,
    Club,
}

/// The screen that a game was begun from, and can go back to.
#[derive(Component, Clone, Copy)]
pub struct CameFrom(pub Screen);

/// The game that the command line asked for.
#[derive(Resource)]
pub struct FirstGame(pub Option<Saved>);

fn open_first_screen(
    mut first: ResMut<FirstGame>,
    club: Res<ClubNight>,
    settings: Res<Settings>,
    mut commands: Commands,
) {
    if let Some(problems) = &settings.trouble {
        commands.insert_resource(Toast::trouble(format!(
            "The usual settings are in use until this is mended.\n{problems}"
        )));
    }
    match first.0.take() {
        None if club.0 => commands.queue(club::tour),
        Some(game) => commands.queue(show_game(game)),
        None => commands.queue(super::ui::show_menu),
    }
}

fn give_up(mut exit: MessageWriter<AppExit>) {
    eprintln!("error: the art built into this program cannot be read; build or install it again");
    exit.write(AppExit::error());
}

/// Goes to a screen, and takes every table away.
pub fn clear(world: &mut World, screen: Screen) {
    for old in world.query_filtered::<Entity, With<View>>().iter(world).collect::<Vec<_>>() {
        world.despawn(old);
    }
    world.insert_resource(Dialog::None);
    world.resource_mut::<NextState<Screen>>().set(screen);
    world.resource_mut::<Awake>().keep();
}

pub fn lay(world: &mut World, screen: Screen, table: impl Bundle) -> Entity {
    clear(world, screen);
    world.spawn((table, Held)).id()
}

/// As `show_game`, with a way back.
pub fn try_out(game: Saved, from: Screen) -> impl Command<Out = ()> {
    move |world: &mut World| {
        show_game(game).apply(world);
        for table in world.query_filtered::<Entity, With<View>>().iter(world).collect::<Vec<_>>() {
            world.entity_mut(table).insert(CameFrom(from));
        }
    }
}

/// Goes to a screen with this battle on its table.
pub fn show(screen: Screen, game: Save) -> impl Command<Out = ()> {
    move |world: &mut World| _ = lay(world, screen, table::table(game))
}

/// Takes a game up where it is. A campaign whose battle has begun opens on that battle.
pub fn show_game(game: Saved) -> impl Command<Out = ()> {
    move |world: &mut World| match game {
        Saved::Battle(save) => show(Screen::Battle, *save).apply(world),
        Saved::Campaign(save)
            if save.campaign.battle_to_fight().is_some_and(|fight| fight.record.battle().commands_given() > 0) =>
        {
            let seats = save.battle_players.as_ref().unwrap_or(&save.players).clone();
            fight(*save, seats).apply(world);
        }
        war => show_map(war).apply(world),
    }
}

pub fn show_map(game: Saved) -> impl Command<Out = ()> {
    move |world: &mut World| {
        if let Saved::Campaign(save) = game {
            lay(world, Screen::Map, campaign::map_table(*save));
        }
    }
}

/// Puts a campaign's battle on the table, with the campaign under it.
pub fn fight(war: CampaignSave, players: Seats) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let Some(record) = war.campaign.battle().cloned() else { return };
        let table = lay(world, Screen::Battle, table::table(Save { players, record }));
        if let Some(mut game) = world.get_mut::<Game>(table) {
            game.war = Some(Box::new(war));
        }
    }
}

/// A battle goes on only while the player can see it.
fn hold_tables(
    tables: Query<(Entity, Has<Held>, Has<Laid>), With<View>>,
    screen: Res<State<Screen>>,
    dialog: Res<Dialog>,
    posing: Option<Res<super::screenshot::Posing>>,
    mut commands: Commands,
) {
    let is_watched = !matches!(screen.get(), Screen::Menu | Screen::SetUp | Screen::Editor)
        && *dialog == Dialog::None
        && posing.is_none();
    for (table, is_held, is_laid) in &tables {
        let goes_on = is_watched && is_laid;
        if goes_on && is_held {
            commands.entity(table).remove::<Held>();
        } else if !goes_on && !is_held {
            commands.entity(table).insert(Held);
        }
    }
}
