//! The window. Data flows one way: decision, command, rules, events, playback, entities.
//!
//! Each module imports only those before it in the order that `docs/architecture.md` gives.

mod art;
mod base;
mod dev;
mod dialogs;
mod navigation;
mod orders;
mod page;
mod panels;
mod playback;
mod scene;
mod screens;
mod sound;
mod table;
#[cfg(test)]
mod tests;
mod widgets;

use bevy::prelude::*;

use base::{
    catalogue::Catalogue,
    markers::ClubNight,
    messages::Toast,
    settings::{self, Settings},
    third_party,
};
use navigation::GoTo;

use crate::{launch::Launch, platform};

/// Why the window closed, if not by the player's own hand.
pub enum Stop {
    Interrupted,
    Failed(String),
}

#[cfg(not(target_family = "wasm"))]
pub fn run(launch: Launch) -> Result<(), Stop> {
    third_party::machine::check().map_err(Stop::Failed)?;
    match assemble(launch).run() {
        AppExit::Success => Ok(()),
        third_party::signals::INTERRUPTED => Err(Stop::Interrupted),
        AppExit::Error(_) => Err(Stop::Failed("Drumhead had to stop".into())),
    }
}

/// The page and its workers all start here.
#[cfg(target_family = "wasm")]
pub fn run_in_a_browser() {
    use platform::Trade;

    platform::report_panics();
    if platform::is_a_worker() {
        platform::serve(vec![
            Trade::of::<art::Painting>(),
            Trade::of::<sound::Rehearsal>(),
            Trade::of::<table::Thinking>(),
            Trade::of::<table::Hint>(),
            Trade::of::<table::Deliberation>(),
            Trade::of::<screens::lab::Series>(),
        ]);
    } else {
        assemble(Launch { probe: platform::is_under_test().then(default), ..default() }).run();
    }
}

fn assemble(launch: Launch) -> App {
    let mut app = App::new();
    app.add_plugins(third_party::window::plugins(&launch))
        .add_plugins((game_plugin, third_party::plugin, settings::plugin, art::plugin, table::window_plugin))
        .add_plugins((
            base::keyboard::plugin,
            base::messages::plugin,
            orders::plugin,
            scene::plugin,
            navigation::plugin,
        ))
        .add_plugins((widgets::plugin, dialogs::plugin, screens::plugin));
    // A picture is the same whoever takes it.
    let settings = if launch.screenshot.is_some() { default() } else { Settings::read() };
    if let Some(problems) = &settings.trouble {
        app.insert_resource(Toast::trouble(format!("The usual settings are in use until this is mended.\n{problems}")));
    }
    app.insert_resource(settings)
        .insert_resource(Catalogue::read())
        .insert_resource(ClubNight(launch.programme.is_some()));

    let first = match (platform::page(), launch.game) {
        (Some(page), _) => page::follow_link(app.add_plugins(page::plugin(page)).world_mut(), page),
        (None, Some(game)) => GoTo::game(game),
        (None, None) => launch.programme.map_or(GoTo::MENU, GoTo::programme),
    };
    app.add_systems(OnEnter(art::Loading::Done), move |mut commands: Commands| commands.trigger(first.clone()));
    if let Some(path) = launch.probe {
        app.add_plugins(dev::probe::plugin(path));
    }
    match launch.screenshot {
        Some(path) => app.add_plugins(dev::screenshot::plugin(path, launch.size)),
        None => app.add_plugins(sound::plugin),
    };
    app
}

/// All that plays a game and needs no window.
fn game_plugin(app: &mut App) {
    app.add_plugins((base::plugin, playback::plugin, table::plugin));
}
