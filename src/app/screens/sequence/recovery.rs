//! Unsaved work in the form is copied as it is done, and is there again when the program next starts.

use std::io;

use bevy::{prelude::*, window::ExitSystems};

use super::Sheet;
use crate::{
    app::base::{
        awake::{Awake, Waking},
        messages::Toast,
        scribe::Scribe,
    },
    content::{Problems, shelf::Shelf, write_whole},
    platform::files,
};

pub fn plugin(app: &mut App) {
    let sheet = recovered().unwrap_or_default();
    app.insert_resource(Keeper { kept: copy_of(&sheet), ..default() })
        .insert_resource(sheet)
        .add_systems(Last, keep.in_set(Waking).after(ExitSystems));
}

#[derive(Resource, Default)]
struct Keeper {
    /// What the copy holds, or is about to.
    kept: Option<String>,
    is_behind: bool,
    scribe: Scribe,
}

fn recovered() -> Option<Sheet> {
    let copy = files::open(&Shelf::usual().ok()?.unsaved_sequence_path()).and_then(io::read_to_string);
    serde_json::from_str(&copy.ok()?).ok()
}

/// It is the form that is copied and not its text, which cannot be read back while it is unsound.
fn copy_of(sheet: &Sheet) -> Option<String> {
    sheet.has_unsaved_work().then(|| serde_json::to_string(sheet).ok()).flatten()
}

fn write(copy: Option<String>) -> Result<(), Problems> {
    let path = Shelf::usual()?.unsaved_sequence_path();
    match copy {
        Some(copy) => write_whole(&path, copy)?,
        // One that cannot be removed only comes back once more.
        None => files::remove(&path),
    }
    Ok(())
}

fn keep(
    sheet: Res<Sheet>,
    mut keeper: ResMut<Keeper>,
    mut exits: MessageReader<AppExit>,
    mut toast: ResMut<Toast>,
    mut awake: ResMut<Awake>,
) {
    if let Some(problems) = keeper.scribe.fresh_trouble(&mut awake) {
        *toast = Toast::trouble(format!("Unsaved work on this sequence will last only until you quit. {problems}"));
    }
    let is_leaving = exits.read().count() > 0;
    keeper.is_behind |= sheet.is_changed();
    if keeper.is_behind && (keeper.scribe.is_idle() || is_leaving) {
        keeper.is_behind = false;
        let copy = copy_of(&sheet);
        if copy != keeper.kept {
            keeper.kept.clone_from(&copy);
            keeper.scribe.begin(move || write(copy));
            awake.keep();
        }
    }
    if is_leaving {
        keeper.scribe.finish();
    }
}
