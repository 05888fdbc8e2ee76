//! How a campaign came out.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    app::{
        art::Art,
        base::{
            shelf,
            states::{Dialog, Dialogs},
        },
        navigation::GoTo,
        orders::map::{MapControls, MapControlsItem},
        panels::looking_back,
        widgets::{self, AddDialog, Button, Modal, theme},
    },
    print,
    rules::{side::Side, viewer::Viewer},
    words::{campaign_outcome, capitalised, count},
};

pub const DIALOG: Dialog = Dialog::named("peace");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw);
}

fn draw(mut modal: Modal, controls: Single<MapControls>, mut art: ResMut<Art>, mut commands: Commands) -> Result {
    modal.show(|ui, dialogs| contents(ui, &mut art, &controls, dialogs, &mut commands))
}

fn contents(ui: &mut Ui, art: &mut Art, controls: &MapControlsItem, dialogs: &mut Dialogs, commands: &mut Commands) {
    let situation = controls.playback.shown();
    let winner = situation
        .outcome
        .and_then(|outcome| outcome.winner)
        .map(|side| (side, situation.theatre.nations[side].name.as_str()));
    ui.set_width(680.0);
    ui.vertical_centered(|ui| {
        widgets::picture(ui, art, &widgets::EMBLEM, 64.0);
        widgets::heading(ui, &looking_back::verdict(winner, &controls.game.seats), 36.0, theme::GOLD);
        widgets::text(ui, campaign_outcome(situation).unwrap_or_default(), theme::body(18.0), theme::PAPER);
        ui.add_space(6.0);
        for side in Side::BOTH {
            let name = capitalised(&situation.theatre.nations[side].name);
            let won = count(situation.battles_won[side], "battle");
            let towns = count(situation.towns_held(side), "town");
            widgets::text(
                ui,
                format!("{name} won {won}, lost {} and held {towns}.", count(situation.losses[side], "figure")),
                theme::body(16.0),
                theme::MUTED,
            );
        }
    });
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        let entry = |label| Button::new(label).size(164.0, 36.0);
        if entry("See the map").show(ui) {
            dialogs.close();
        }
        if entry("Replay").show(ui) {
            commands.trigger(GoTo::replay(controls.game.save(), 0, controls.game.save()));
        }
        if entry("Export a report").show(ui)
            && let Some(campaign) = controls.game.finished()
        {
            let title = format!("{} report", situation.theatre.title);
            commands.insert_resource(shelf::export(&title, "html", &print::campaign_report(campaign, Viewer::Umpire)));
        }
        if entry("Main menu").lit(true).show(ui) {
            commands.trigger(GoTo::MENU);
        }
    });
}
