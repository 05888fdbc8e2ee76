//! The choice of what club mode is to show.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{CLUB, Tour, tour::SideBySide};
use crate::{
    app::{
        base::{
            catalogue::Catalogue,
            markers::ClubNight,
            states::{Dialog, Dialogs},
        },
        dialogs::game_menu::club_label,
        navigation::GoTo,
        widgets::{self, AddDialog, Button, Modal, close_button, pickers, theme},
    },
    content::{Document, shelf::Kind},
};

pub const DIALOG: Dialog = Dialog::named("club");

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(DIALOG), |mut commands: Commands| commands.insert_resource(Pairing::default()))
        .add_dialog(DIALOG, draw);
}

fn draw(
    mut modal: Modal,
    mut pairing: ResMut<Pairing>,
    catalogue: Res<Catalogue>,
    mut club_night: ResMut<ClubNight>,
    mut commands: Commands,
) -> Result {
    modal.show(|ui, dialogs| contents(ui, &mut pairing, &catalogue, &mut club_night, dialogs, &mut commands))
}

/// The keys of a battle and of two rulesets.
#[derive(Resource)]
struct Pairing(String, [String; 2]);

impl Default for Pairing {
    fn default() -> Self {
        Self("even-match".into(), ["commanders-pack", "solferino"].map(String::from))
    }
}

fn contents(
    ui: &mut Ui,
    pairing: &mut Pairing,
    catalogue: &Catalogue,
    club_night: &mut ClubNight,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    ui.set_width(520.0);
    widgets::heading(ui, "Club Mode", 24.0, theme::GOLD);
    widgets::section(ui, "The tour");
    widgets::note(
        ui,
        "Every ruleset and every gun in turn, playing by itself and explained. Any key lets a visitor take over.",
    );
    if Button::new("Start the tour").size(520.0, 36.0).lit(true).show(ui) {
        commands.insert_resource(Tour::default());
        commands.trigger(GoTo::screen(CLUB));
    }
    widgets::section(ui, "Side by side");
    let Pairing(battle, [left, right]) = pairing;
    for (label, key, kind) in [
        ("Battle", battle, Kind::Scenario),
        ("On the left", left, Kind::Ruleset),
        ("On the right", right, Kind::Ruleset),
    ] {
        let pick =
            |ui: &mut Ui| pickers::listed(ui, label, catalogue.title(kind, key), ui.available_width(), catalogue, kind);
        *key = pickers::labelled(ui, label, 100.0, pick).unwrap_or(key.clone());
    }
    if Button::new("Play them side by side").size(520.0, 36.0).show(ui)
        && let Some(Ok(Document::Scenario(file))) =
            catalogue.find(Kind::Scenario, &pairing.0).map(|it| it.document.clone())
    {
        commands.insert_resource(SideBySide { battle: *file, rulesets: pairing.1.clone() });
        commands.trigger(GoTo::screen(CLUB));
    }
    widgets::section(ui, "Any other game");
    pickers::tick(ui, &mut club_night.0, club_label());

    close_button(ui, dialogs);
}
