//! The menu in the middle of a battle.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{briefing, generals, replay_of, rules};
use crate::{
    app::{
        art::{Art, Colours},
        base::{
            markers::ClubNight,
            states::{Dialog, Dialogs},
        },
        dialogs::{
            game_menu::{club_label, common_entries, half, heading, player, ways_out},
            help,
        },
        navigation::{GoTo, WayBack},
        orders::{Controls, ControlsItem},
        widgets::{AddDialog, Modal, pickers},
    },
    rules::side::Side,
};

pub const DIALOG: Dialog = Dialog::named("game");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw);
}

fn draw(
    mut modal: Modal,
    mut controls: Single<Controls>,
    mut art: ResMut<Art>,
    way_back: Res<WayBack>,
    mut club_night: ResMut<ClubNight>,
    mut commands: Commands,
) -> Result {
    modal.show(|ui, dialogs| contents(ui, &mut art, &mut controls, &way_back, &mut club_night, dialogs, &mut commands))
}

fn contents(
    ui: &mut Ui,
    art: &mut Art,
    controls: &mut ControlsItem,
    way_back: &WayBack,
    club_night: &mut ClubNight,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    let setup = controls.playback.shown().setup.clone();
    heading(ui, &setup.scenario.title, controls.game.seed(), &controls.players.seats, dialogs);
    ui.horizontal_wrapped(|ui| {
        common_entries(
            ui,
            || controls.game.save(&controls.players.seats),
            &mut controls.notice,
            help::DIALOG,
            dialogs,
            commands,
        );
        if half("Generals")
            .enabled(!controls.players.seats.is_honest)
            .tip("Hand any general to the computer, and give him a temperament.")
            .show(ui)
        {
            dialogs.open(generals::DIALOG);
        }
        if half("Change the rules")
            .enabled(controls.game.view().outcome().is_none() && !controls.players.seats.is_honest)
            .tip("Go on from here under another ruleset or gun.")
            .show(ui)
        {
            dialogs.open(rules::DIALOG);
        }
        if !setup.scenario.briefing.is_empty() || !setup.is_pitched {
            half("Briefing").show(ui).then(|| dialogs.open(briefing::DIALOG));
        }
        if half("Replay so far").show(ui) {
            commands.trigger(replay_of(controls, 0).keeping_the_game());
        }
        if !controls.game.is_in_campaign()
            && half("What if?").tip("Change any rule, and ask the Lab what it is worth.").show(ui)
        {
            let back = WayBack::new("Back to the battle", GoTo::game(controls.save()).returning(way_back.clone()));
            let known = Arc::new(controls.playback.shown().known_setup());
            commands.trigger(GoTo::what_if(&known, &default()).returning(back).keeping_the_game());
        }
        if controls.game.is_in_campaign() && half("Resolve the rest").show(ui) {
            controls.game.resolve(&controls.players.seats, &mut controls.playback);
            controls.forget_commands();
            dialogs.close();
        }
    });
    ways_out(ui, way_back, commands);
    let before = controls.players.seats.clone();
    for side in Side::BOTH {
        let army = &setup.scenario.armies[side];
        player(ui, art, &army.name, Colours::of_uniform(&army.uniform, side), &mut controls.players.seats);
    }
    if controls.players.seats != before {
        controls.forget_commands();
    }
    ui.add_space(6.0);
    pickers::tick(ui, &mut controls.players.confirms_cards, "Hold the next card while I can undo");
    pickers::tick(ui, &mut club_night.0, club_label());
}
