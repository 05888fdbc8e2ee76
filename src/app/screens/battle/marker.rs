//! In the inspector, a marker: what the viewer knows of it, and turning it over.

use bevy_egui::egui::Ui;

use crate::{
    app::{
        orders::ControlsItem,
        widgets::{self, Button, OnScreen, theme},
    },
    rules::{command::Command, ids::UnitId},
    words::{count, mission, percent},
};

pub fn draw(ui: &mut Ui, controls: &mut ControlsItem, id: UnitId) {
    let position = controls.playback.shown();
    let side = position.unit(id).side;
    let is_known = controls.game.viewer().shares_secrets_of(side);
    let (what, how) = match position.troops_under(id).map(|unit| position.spec(unit)) {
        Some(spec) => (
            format!("{}: {}, {}.", spec.name, spec.kind.name.to_lowercase(), count(spec.kind.strength, "figure")),
            "Click an enemy, and they spring out and attack. From close by it is a surprise.".into(),
        ),
        None if is_known => ("A dummy.".into(), "The enemy cannot tell it from the others until he comes near.".into()),
        None => (
            format!("Troops under it: {}.", percent(position.chance_of_troops(side))),
            mission::how_markers_are_found(),
        ),
    };
    OnScreen::note(ui.ctx(), |noted| noted.notes.push(what.clone()));
    widgets::text(ui, what, theme::bold(15.0), theme::INK);
    widgets::text(ui, how, theme::italic(14.0), theme::SEPIA);
    if controls.outlook.selected == Some(id) && controls.game.view().check(Command::TurnOver(id)).is_ok() {
        ui.add_space(4.0);
        let tip = "Show what is under it. That costs nothing, and cannot be undone.";
        if Button::new("Turn over").size(ui.available_width(), 23.0).tip(tip).show(ui) {
            controls.turn_over(id);
        }
    }
}
