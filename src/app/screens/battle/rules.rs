//! Changing the rules in the middle of a battle.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::app::{
    base::{
        catalogue::Catalogue,
        states::{Dialog, Dialogs},
    },
    orders::{Controls, ControlsItem},
    panels::rules_picker::other_rules,
    widgets::{self, AddDialog, Modal, close_button, theme},
};

pub const DIALOG: Dialog = Dialog::named("rules");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw);
}

fn draw(mut modal: Modal, mut controls: Single<Controls>, catalogue: Res<Catalogue>, mut commands: Commands) -> Result {
    modal.show(|ui, dialogs| contents(ui, &mut controls, &catalogue, dialogs, &mut commands))
}

fn contents(
    ui: &mut Ui,
    controls: &mut ControlsItem,
    catalogue: &Catalogue,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    let setup = controls.game.view().position().setup.clone();
    ui.set_width(520.0);
    widgets::heading(ui, "Change the Rules", 24.0, theme::GOLD);
    let words = "The armies stay as they stand. Another ruleset gathers in the cards and begins its own turn.";
    widgets::text(ui, words, theme::body(16.0), theme::PAPER);
    let types = setup.scenario.units.iter().map(|unit| &unit.kind);
    if let Some(rules) = other_rules(ui, catalogue, &setup.rules(), &setup.scenario.id, types, commands) {
        controls.change_rules(rules);
    }
    close_button(ui, dialogs);
}
