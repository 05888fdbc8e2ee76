//! The player's settings: reading them, keeping them, and putting them into effect.

use std::path::Path;

use bevy::{input::common_conditions::input_pressed, prelude::*, window::WindowMode};

use super::{
    bindings::{ACTIONS, Action},
    frame::Frame,
    key_name::KeyName,
    markers::ClubNight,
    messages::Toast,
};
use crate::{
    content::{Preferences, Problems, Source, shelf::Shelf},
    platform::files,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (obey_keys, fill_the_screen).chain().in_set(Frame::Input))
        .add_systems(Last, keep.run_if(not(input_pressed(MouseButton::Left))));
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Settings {
    #[deref]
    pub now: Preferences,
    kept: Preferences,
    /// What is wrong with the file, which is then left as it is.
    pub trouble: Option<Problems>,
}

impl Settings {
    pub fn read() -> Self {
        let path = Shelf::usual().ok().map(|shelf| shelf.settings_path()).filter(|path| files::exists(path));
        let read = path.map_or(Ok(default()), |path| Self::parse(&Source::read(&path)?));
        let now = read.clone().unwrap_or_default();
        Self { kept: now.clone(), now, trouble: read.err() }
    }

    pub fn parse(source: &Source) -> Result<Preferences, Problems> {
        let actions: Vec<String> = ACTIONS.iter().map(|(action, ..)| action.name()).collect();
        let keys: Vec<String> = KeyName::words().map(String::from).collect();
        Preferences::read(source, &actions, &keys, |printed| KeyName::of_character(printed).0)
    }
}

/// A browser numbers a second download of the same name.
pub fn is_named_like_settings(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.trim_end_matches(|letter: char| !letter.is_alphabetic()).eq_ignore_ascii_case("settings")
}

/// Not while a slider is being dragged, since each write waits for the disk.
fn keep(mut settings: ResMut<Settings>, mut toast: ResMut<Toast>) {
    let settings = settings.bypass_change_detection();
    if settings.now != settings.kept && settings.trouble.is_none() {
        settings.kept = settings.now.clone();
        if let Err(problems) = Shelf::usual().and_then(|shelf| settings.now.write(&shelf.settings_path())) {
            *toast = Toast::trouble(format!("The settings will last only until you quit. {problems}"));
        }
    }
}

fn obey_keys(keys: Res<ButtonInput<Action>>, mut settings: ResMut<Settings>) {
    if keys.just_pressed(Action::Mute) {
        settings.muted ^= true;
    }
    if keys.just_pressed(Action::FullScreen) {
        settings.full_screen ^= true;
    }
}

fn fill_the_screen(
    settings: Res<Settings>,
    club: Res<ClubNight>,
    mut window: Single<&mut Window>,
    mut was_full: Local<bool>,
) {
    let is_full = settings.full_screen || club.0;
    if std::mem::replace(&mut *was_full, is_full) != is_full {
        window.mode =
            if is_full { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
    }
}
