//! How a campaign came out.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::real_table;
use crate::{
    app::{
        art::{Art, Colours},
        base::{
            shelf,
            states::{Dialog, Dialogs},
        },
        navigation::GoTo,
        orders::map::{MapControls, MapControlsItem},
        panels::looking_back,
        widgets::{self, AddDialog, Button, Modal, OnScreen, theme},
    },
    print,
    rules::{
        campaign::{CampaignEnding, Situation},
        side::Side,
        viewer::Viewer,
    },
    words::{campaign_outcome, capitalised},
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
    });
    ui.add_space(6.0);
    reckoning(ui, art, situation);
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        let entry = |label| Button::new(label).size(164.0, 36.0);
        if entry("See the map").show(ui) {
            dialogs.close();
        }
        if controls.game.has_a_result_to_correct() {
            if entry("Correct the result").show(ui) {
                real_table::correct(controls.table, &controls.game, commands);
            }
        } else if entry("Replay").show(ui) {
            commands.trigger(GoTo::replay(controls.game.save(), 0, controls.game.save()));
        }
        if entry("Export the history")
            .tip("The map month by month, each battle and all losses, as one web page.")
            .show(ui)
            && let Some(campaign) = controls.game.finished()
        {
            let title = format!("{} history", situation.theatre.title);
            commands.insert_resource(shelf::export(&title, "html", &print::campaign_report(campaign, Viewer::Umpire)));
        }
        if entry("Main menu").lit(true).show(ui) {
            commands.trigger(GoTo::MENU);
        }
    });
}

/// The winner may be behind on anything else, so only what decided the war is stressed.
fn reckoning(ui: &mut Ui, art: &mut Art, situation: &Situation) {
    let theatre = &situation.theatre;
    ui.columns_const(|[_, red, black]| {
        for (column, side) in [(red, Side::Red), (black, Side::Black)] {
            column.vertical_centered(|ui| {
                widgets::badge(ui, art, Colours::of_nation(theatre, side), 22.0);
                widgets::heading(ui, &capitalised(&theatre.nations[side].name), 17.0, theme::PAPER);
            });
        }
    });
    let reason = situation.outcome.map(|outcome| outcome.reason);
    let mut row = |label: &str, ending: Option<CampaignEnding>, figure: &dyn Fn(Side) -> String| {
        let (font, ink) =
            if ending == reason { (theme::bold(18.0), theme::GOLD) } else { (theme::body(16.0), theme::MUTED) };
        if ending == reason {
            OnScreen::note(ui.ctx(), |noted| noted.notes.push(format!("{label} {}", Side::BOTH.map(figure).join(" "))));
        }
        ui.columns_const(|[name, red, black]| {
            widgets::text(name, label, font.clone(), ink);
            for (column, side) in [(red, Side::Red), (black, Side::Black)] {
                column.vertical_centered(|ui| widgets::text(ui, figure(side), font.clone(), ink));
            }
        });
    };
    if reason == Some(CampaignEnding::Capital) {
        row("Capital", reason, &|side| {
            if situation.outcome.and_then(|it| it.winner) == Some(side) { "kept" } else { "lost" }.into()
        });
    }
    if theatre.advantage_to_win().is_some() {
        row("Advantage", Some(CampaignEnding::Peace), &|side| situation.advantage[side].to_string());
    }
    row("Towns at the end", Some(CampaignEnding::Towns), &|side| situation.towns_held(side).to_string());
    row("Formations left", Some(CampaignEnding::Destroyed), &|side| situation.army(side).count().to_string());
    row("Battles won", None, &|side| situation.battles_won[side].to_string());
    row("Figures lost", None, &|side| situation.losses[side].to_string());
}
