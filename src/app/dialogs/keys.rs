//! The keys that work whatever dialog is open.

use bevy::prelude::*;

use super::{files, help, load, settings};
use crate::{
    app::{
        art::Art,
        base::{
            bindings::Action,
            frame::Frame,
            keyboard::Keys,
            markers::Attended,
            messages::{Notice, Toast},
            shelf,
            states::{Dialogs, Screen},
        },
        navigation::Quit,
        table::{Game, MapGame, Players},
    },
    platform,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (obey, save).in_set(Frame::Input).run_if(resource_exists::<Art>));
}

fn obey(keys: Res<Keys>, screen: Res<State<Screen>>, mut dialogs: Dialogs, mut commands: Commands) {
    let screen = *screen.get();
    for action in keys.get_just_pressed() {
        match action {
            Action::Quit if platform::page().is_none() => commands.trigger(Quit),
            Action::Open => dialogs.open(files::DIALOG),
            Action::Settings => dialogs.open(settings::DIALOG),
            Action::Load if [Screen::MENU, Screen::BATTLE, Screen::MAP].contains(&screen) => dialogs.open(load::DIALOG),
            Action::Help if [Screen::MENU, Screen::BATTLE].contains(&screen) => dialogs.open(help::DIALOG),
            _ => {}
        }
    }
}

fn save(
    keys: Res<Keys>,
    table: Single<(AnyOf<((&Game, &Players), &MapGame)>, &mut Notice), With<Attended>>,
    dialogs: Dialogs,
    mut toast: ResMut<Toast>,
) {
    if !keys.any_just_pressed([Action::Save, Action::SaveACopy]) {
        return;
    }
    let ((battle, map), mut notice) = table.into_inner();
    let Some(game) = battle.map(|(game, players)| game.save(&players.seats)).or(map.map(MapGame::save)) else { return };
    // The prompt is dimmed behind a dialog.
    match shelf::save_with_notice(&game) {
        Notice::News(news) if dialogs.is_open() => *toast = Toast::news(news.text),
        Notice::Trouble(text) if dialogs.is_open() => *toast = Toast::trouble(text),
        said => *notice = said,
    }
}
