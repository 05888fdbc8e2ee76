//! Opening a file from anywhere: by finding it, or by dropping it on the window.

mod folders;
mod storage;

use std::path::Path;

use bevy::{prelude::*, window::FileDragAndDrop};

use crate::{
    app::{
        art::Art,
        base::{
            catalogue::Catalogue,
            messages::Toast,
            settings::{Settings, is_named_like_settings},
            states::{Dialog, Screen},
        },
        navigation::{DraftSource, GoTo, Luggage},
    },
    content::{Document, Library, Source, save::Saved, shelf::Kind},
    platform,
};

pub const DIALOG: Dialog = Dialog::named("open");

pub fn plugin(app: &mut App) {
    app.add_systems(Update, open_what_is_dropped.run_if(resource_exists::<Art>));
    match platform::page() {
        Some(page) => app.add_plugins(storage::plugin(page)),
        None => app.add_plugins(folders::plugin),
    };
}

fn open_what_is_dropped(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let dropped = drops.read().filter_map(|it| {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = it { Some(path_buf.clone()) } else { None }
    });
    if let Some(file) = dropped.last() {
        commands.queue(move |world: &mut World| open(world, &file));
    }
}

fn take_up_settings(world: &mut World, path: &Path) {
    let toast = match Source::read(path).and_then(|source| Settings::parse(&source)) {
        Ok(preferences) => {
            world.resource_mut::<Settings>().now = preferences;
            Toast::news("These settings are now in use.".into())
        }
        Err(problems) => Toast::trouble(problems.to_string()),
    };
    world.insert_resource(toast);
}

/// Goes to the screen where a file of its kind is used. The editor takes any file as a draft.
pub fn open(world: &mut World, path: &Path) {
    if *world.resource::<State<Screen>>() == Screen::EDITOR {
        return world.trigger(GoTo::editor(DraftSource::File(path.into())));
    }
    let document = match Library::built_in().playable(path) {
        Ok(document) => document,
        Err(_) if is_named_like_settings(path) => return take_up_settings(world, path),
        Err(problems) => return world.insert_resource(Toast::trouble(problems.to_string())),
    };
    let mut lend_to = |screen, kind, document| {
        let listing = world.resource_mut::<Catalogue>().borrow(kind, &path.display().to_string(), document);
        GoTo::screen(screen).with(Luggage::File(Box::new(listing)))
    };
    let going = match document {
        Document::Save(save) => GoTo::game(Saved::Battle(save)),
        Document::CampaignSave(save) => GoTo::game(Saved::Campaign(save)),
        Document::Programme(programme) if programme.stops.is_empty() => {
            return world.insert_resource(Toast::trouble(format!("{}: has no stops yet", path.display())));
        }
        Document::Programme(programme) => GoTo::programme(programme),
        Document::Gun(_) => lend_to(Screen::RANGE, Kind::Gun, document),
        Document::Campaign(_) => lend_to(Screen::MAP, Kind::Campaign, document),
        Document::Ruleset(_) => lend_to(Screen::SET_UP, Kind::Ruleset, document),
        Document::Scenario(_) => lend_to(Screen::SET_UP, Kind::Scenario, document),
    };
    world.trigger(going.keeping_the_game());
}
