//! `drumhead screenshot`: waits until the table is drawn, writes it out, and leaves.

use std::{
    io::{self, Cursor},
    path::PathBuf,
};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use crate::{
    app::base::{
        awake::{Awake, request_redraw},
        markers::{Laid, Posing},
        third_party::window::DEFAULT_SIZE,
    },
    content::{Problems, write_whole},
    launch::WindowSize,
    terminal,
};

#[derive(Resource)]
struct Sitting {
    path: PathBuf,
    size: WindowSize,
    is_taken: bool,
}

pub fn plugin(path: PathBuf, size: Option<WindowSize>) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(Posing)
            .insert_resource(Sitting { path: path.clone(), size: size.unwrap_or(DEFAULT_SIZE), is_taken: false })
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
    let written = sitting.keep(captured.image.clone()).inspect_err(|problems| terminal::error(problems));
    exit.write(if written.is_ok() { AppExit::Success } else { AppExit::error() });
}

impl Sitting {
    fn keep(&self, image: Image) -> Result<(), Problems> {
        let WindowSize { width, height } = self.size;
        let [found_width, found_height] = image.size().to_array();
        if (found_width, found_height) != (width, height) {
            let cause = format!(
                "the desktop made the window {found_width}x{found_height}, and not {width}x{height}; \
                 ask for a size that fits, or run it under `xvfb-run`"
            );
            return Err(Problems::one("--size", cause));
        }
        let png = as_png(image).map_err(|error| Problems::unwritable(&self.path, &error))?;
        write_whole(&self.path, png)
    }
}

fn as_png(image: Image) -> io::Result<Vec<u8>> {
    let format = ImageFormat::Png.as_image_crate_format().ok_or(io::ErrorKind::Unsupported)?;
    let mut png = Cursor::new(Vec::new());
    image
        .try_into_dynamic()
        .map_err(io::Error::other)?
        .to_rgb8()
        .write_to(&mut png, format)
        .map_err(io::Error::other)?;
    Ok(png.into_inner())
}
