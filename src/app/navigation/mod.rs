//! Screens change by one event, `GoTo`. Each screen says how it opens, and what the main menu offers of it.

mod go_to;
mod menu_entries;

use bevy::{ecs::system::ScheduleSystem, platform::collections::HashMap, prelude::*};
use bevy_egui::EguiPrimaryContextPass;

pub use go_to::{DraftSource, GoTo, Luggage, WayBack};
pub use menu_entries::{MenuEntries, MenuEntry, MenuPlace};

use super::{
    base::{
        frame::Pass,
        markers::{Held, Table},
        states::{Dialog, Screen},
    },
    table::keep_whatever_is_in_play,
};

/// It is opened when a game cannot be kept, and `Unkept` says why.
pub const ABANDON: Dialog = Dialog::named("abandon");

pub fn plugin(app: &mut App) {
    app.init_resource::<Openers>().init_resource::<MenuEntries>().init_resource::<WayBack>().add_observer(
        |going: On<GoTo>, mut commands: Commands| {
            let going = going.clone();
            commands.queue(|world: &mut World| travel(world, going));
        },
    );
}

/// Somebody wants to close the program.
#[derive(Event)]
pub struct Quit;

#[derive(Resource)]
pub struct Unkept(pub String);

/// Makes a screen ready. With `None`, all stays as it is.
pub type Opener = fn(&mut World, Luggage) -> Option<Arrival>;

#[derive(Resource, Default)]
struct Openers(HashMap<Screen, Opener>);

/// The tables that a screen opens with. They are laid once those of the last have gone.
#[derive(Default)]
pub struct Arrival(Vec<Box<dyn FnOnce(&mut World)>>);

impl Arrival {
    pub fn with(table: impl Bundle) -> Self {
        Self::default().and(table)
    }

    pub fn and(mut self, table: impl Bundle) -> Self {
        self.0.push(Box::new(|world| _ = world.spawn((table, Held))));
        self
    }
}

pub trait AddScreen {
    fn add_screen<M>(
        &mut self,
        screen: Screen,
        open: Opener,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;

    fn add_menu_entry(&mut self, entry: MenuEntry) -> &mut Self;
}

impl AddScreen for App {
    fn add_screen<M>(
        &mut self,
        screen: Screen,
        open: Opener,
        draw: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.world_mut().resource_mut::<Openers>().0.insert(screen, open);
        self.add_systems(EguiPrimaryContextPass, draw.in_set(Pass::Screen).run_if(in_state(screen)))
    }

    fn add_menu_entry(&mut self, entry: MenuEntry) -> &mut Self {
        self.world_mut().resource_mut::<MenuEntries>().add(entry);
        self
    }
}

fn travel(world: &mut World, going: GoTo) {
    if going.keeps_game
        && let Err(problems) = keep_whatever_is_in_play(world)
    {
        world.insert_resource(Unkept(problems.to_string()));
        return ABANDON.apply(world);
    }
    let brought = if let Luggage::Table(table) = going.luggage { Some(table) } else { None };
    let open = world.resource::<Openers>().0[&going.screen];
    let Some(Arrival(tables)) = open(world, going.luggage) else { return };

    let old: Vec<Entity> = world.query_filtered::<Entity, With<Table>>().iter(world).collect();
    for table in old.into_iter().filter(|&table| Some(table) != brought) {
        world.despawn(table);
    }
    for lay in tables {
        lay(world);
    }
    world.insert_resource(going.way_back);
    Dialog::NONE.apply(world);
    world.resource_mut::<NextState<Screen>>().set(going.screen);
}
