//! Two formations have met: how their battle is to be fought.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    ai::Seats,
    app::{
        art::{Art, Colours},
        base::{
            catalogue::Catalogue,
            states::{Dialog, Dialogs, Screen},
        },
        navigation::{GoTo, Luggage},
        orders::map::{MapControls, MapControlsItem},
        panels::rules_picker::other_rules,
        table::MapGame,
        widgets::{self, AddDialog, Button, Modal, theme},
    },
    words::count,
};

pub const DIALOG: Dialog = Dialog::named("contact");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw);
}

fn draw(
    mut modal: Modal,
    mut controls: Single<MapControls>,
    mut art: ResMut<Art>,
    catalogue: Res<Catalogue>,
    mut commands: Commands,
) -> Result {
    modal.show(|ui, dialogs| contents(ui, &mut art, &mut controls, &catalogue, dialogs, &mut commands))
}

fn contents(
    ui: &mut Ui,
    art: &mut Art,
    controls: &mut MapControlsItem,
    catalogue: &Catalogue,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    let campaign = controls.game.view();
    let Some(contact) = campaign.contact() else { return dialogs.close() };
    let situation = campaign.situation();
    ui.set_width(560.0);
    widgets::heading(ui, contact.title, 24.0, theme::GOLD);
    for (id, role) in [(contact.attacker, "must attack and win outright"), (contact.defender, "must defend")] {
        ui.horizontal(|ui| {
            widgets::badge(ui, art, Colours::of_nation(&situation.theatre, situation.division(id).side), 20.0);
            widgets::text(ui, &situation.theatre.division(id).name, theme::bold(17.0), theme::PAPER);
            widgets::text(
                ui,
                format!("with {}, {role}.", count(situation.division(id).strength(), "figure")),
                theme::body(17.0),
                theme::PAPER,
            );
        });
    }
    widgets::section(ui, "Fought under");
    if let Some(rules) = other_rules(ui, catalogue, campaign.rules(), "", situation.theatre.unit_types(), commands) {
        controls.game.change_rules(rules);
    }
    ui.checkbox(&mut controls.game.resolves_battles, "Resolve later battles at once, without asking");
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let entry = |label| Button::new(label).size(134.0, 36.0);
        if entry("See the map").show(ui) {
            dialogs.close();
        }
        if entry("Resolve").tip("The computer fights it for both sides, at once.").show(ui) {
            controls.game.resolve_battle();
            dialogs.close();
        }
        if entry("Watch").show(ui) {
            commands.trigger(to_battle(&controls.game, controls.game.seats.all_computer()));
        }
        if entry("Fight").lit(true).enabled(controls.game.seats.has_human()).show(ui) {
            commands.trigger(to_battle(&controls.game, controls.game.seats.clone()));
        }
    });
}

fn to_battle(game: &MapGame, players: Seats) -> GoTo {
    GoTo::screen(Screen::BATTLE).with(Luggage::Game(game.save_for_battle(Some(players))))
}
