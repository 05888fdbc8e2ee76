//! Going from screen to screen.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use super::{app, computer_game};
use crate::{
    ai::{Player, Seats},
    app::{
        base::{
            markers::Table,
            states::{Dialog, Screen},
        },
        navigation::{self, AddScreen, Arrival, GoTo, Luggage, MenuEntries, MenuEntry, MenuPlace, WayBack},
        screens,
        table::{Game, MapGame, table},
    },
    content::{Choices, Library, save::Saved},
};

const MESS: Screen = Screen("Mess");

/// All that a new screen has to say for itself.
fn mess(app: &mut App) {
    let open = |_: &mut World, luggage| match luggage {
        Luggage::None => Some(Arrival::with(table(computer_game("first-shots", "bundock", 1)))),
        _ => None,
    };
    app.add_screen(MESS, open, || {}).add_menu_entry(MenuEntry {
        place: MenuPlace::Wide(25),
        label: "The mess",
        tip: None,
        choose: |world| world.trigger(GoTo::screen(MESS)),
    });
}

fn with_screens() -> App {
    let mut app = app();
    app.add_plugins((navigation::plugin, screens::plugin, mess));
    // These systems need a window, and only the ways between screens are wanted here.
    for label in [Startup.intern(), Update.intern(), Last.intern()] {
        app.add_schedule(Schedule::new(label));
    }
    app
}

fn go(app: &mut App, going: GoTo) -> Screen {
    app.world_mut().trigger(going);
    settle(app)
}

fn settle(app: &mut App) -> Screen {
    app.world_mut().flush();
    app.update();
    *app.world().resource::<State<Screen>>().get()
}

fn tables(app: &mut App) -> Vec<Entity> {
    app.world_mut().query_filtered::<Entity, With<Table>>().iter(app.world()).collect()
}

#[test]
fn a_new_screen_takes_its_own_place_in_the_menu_and_opens_from_it() {
    let mut app = with_screens();
    let entries = app.world().resource::<MenuEntries>().to_vec();
    let labels: Vec<&str> = entries.iter().map(|entry| entry.label).collect();
    assert_eq!(labels[..3], ["New battle", "The mess", "Quick battle"]);
    (entries[1].choose)(app.world_mut());
    assert_eq!(settle(&mut app), MESS);
    assert_eq!(tables(&mut app).len(), 1);
}

#[test]
fn going_takes_the_old_table_and_any_dialog_away_unless_the_screen_refuses() {
    let mut app = with_screens();
    let game = Saved::from(computer_game("even-match", "bundock", 1));
    let way_back = WayBack::new("Back to the mess", GoTo::screen(MESS));
    assert_eq!(go(&mut app, GoTo::game(game.clone()).returning(way_back)), Screen::BATTLE);
    let before = tables(&mut app);
    let dialog = Dialog::named("grace");
    dialog.apply(app.world_mut());

    assert_eq!(go(&mut app, GoTo::screen(MESS).with(Luggage::Game(game))), Screen::BATTLE);
    assert_eq!(tables(&mut app), before);
    assert_eq!(*app.world().resource::<State<Dialog>>(), dialog);

    let back = app.world().resource::<WayBack>().or_menu().1.clone();
    assert_eq!(go(&mut app, back), MESS);
    assert!(matches!(tables(&mut app)[..], [table] if table != before[0]));
    assert_eq!(*app.world().resource::<State<Dialog>>(), Dialog::NONE);
    assert!(app.world().resource::<WayBack>().offer().is_none());
}

#[test]
fn a_saved_campaign_opens_on_its_map_or_on_the_battle_that_has_begun() {
    let mut app = with_screens();
    let start = Library::built_in().start("two-duchies", &Choices::default()).unwrap();
    let fresh = start.game(Seats::new(Player::Human, Player::Regular), 1, true);
    assert_eq!(go(&mut app, GoTo::game(fresh)), Screen::MAP);
    let table = tables(&mut app)[0];
    assert!(app.world().entity(table).contains::<MapGame>());

    let text = include_str!("../../../tests/fixtures/format-1/campaign-in-battle.drumhead");
    let begun = Saved::read(&crate::content::Source::new("save", text)).unwrap();
    assert_eq!(go(&mut app, GoTo::game(begun)), Screen::BATTLE);
    let table = tables(&mut app)[0];
    assert!(app.world().get::<Game>(table).unwrap().is_in_campaign());
}
