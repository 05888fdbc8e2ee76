//! Two formations have met: how their battle is to be fought.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{
    forecast::{self, Foreseen},
    real_table,
};
use crate::{
    ai::Seats,
    app::{
        art::Art,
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
};

pub const DIALOG: Dialog = Dialog::named("contact");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw);
}

fn draw(
    mut modal: Modal,
    table: Single<(MapControls, &Foreseen)>,
    mut art: ResMut<Art>,
    catalogue: Res<Catalogue>,
    mut commands: Commands,
) -> Result {
    let (mut controls, foreseen) = table.into_inner();
    modal.show(|ui, dialogs| contents(ui, &mut art, &mut controls, foreseen, &catalogue, dialogs, &mut commands))
}

fn contents(
    ui: &mut Ui,
    art: &mut Art,
    controls: &mut MapControlsItem,
    foreseen: &Foreseen,
    catalogue: &Catalogue,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    let campaign = controls.game.view();
    let Some(contact) = campaign.contact() else { return dialogs.close() };
    let situation = campaign.situation();
    ui.set_width(700.0);
    widgets::heading(ui, &contact.title(&situation.theatre), 24.0, theme::GOLD);
    // Of one height, so that the buttons do not move when the chances have been weighed.
    ui.allocate_ui(egui::vec2(700.0, 170.0), |ui| {
        ui.set_min_height(170.0);
        foreseen.0.iter().for_each(|it| forecast::particulars(ui, art, it, 17.0));
    });
    widgets::section(ui, "Fought under");
    if let Some(rules) = other_rules(ui, catalogue, campaign.rules(), "", situation.theatre.unit_types(), commands) {
        controls.game.change_rules(rules);
    }
    ui.checkbox(&mut controls.game.resolves_battles, "Resolve later battles at once, without asking");
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let entry = |label| Button::new(label).size(132.0, 36.0);
        if entry("See the map").show(ui) {
            dialogs.close();
        }
        if entry("On my table").tip("Print the field, fight it with your own figures, and enter the result.").show(ui) {
            real_table::open(controls, commands);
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
