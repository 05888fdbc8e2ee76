//! `drumhead screenshot`: waits until the table is drawn, writes it out, and leaves.

use std::path::PathBuf;

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use crate::app::base::{
    awake::{Awake, request_redraw},
    markers::{Laid, Posing},
};

#[derive(Resource)]
struct Sitting {
    path: PathBuf,
    is_taken: bool,
}

pub fn plugin(path: PathBuf) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(Posing)
            .insert_resource(Sitting { path: path.clone(), is_taken: false })
            .add_systems(Last, take_when_still.after(request_redraw));
    }
}

fn take_when_still(
    mut sitting: ResMut<Sitting>,
    tables: Query<(), With<Laid>>,
    awake: Res<Awake>,
    mut redraws: MessageWriter<bevy::window::RequestRedraw>,
    mut commands: Commands,
) {
    redraws.write(bevy::window::RequestRedraw);
    if !sitting.is_taken && !tables.is_empty() && awake.is_dozing() {
        sitting.is_taken = true;
        commands.spawn(Screenshot::primary_window()).observe(write);
    }
}

fn write(captured: On<ScreenshotCaptured>, sitting: Res<Sitting>, mut exit: MessageWriter<AppExit>) {
    let picture = captured.image.clone().try_into_dynamic().map_err(|error| error.to_string());
    let written = picture.and_then(|picture| picture.to_rgb8().save(&sitting.path).map_err(|error| error.to_string()));
    exit.write(written.map_or_else(
        |error| {
            eprintln!("error: {}: cannot be written: {error}", sitting.path.display());
            AppExit::error()
        },
        |()| AppExit::Success,
    ));
}
