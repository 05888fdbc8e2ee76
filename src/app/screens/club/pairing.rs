//! Choosing two rulesets to play one battle side by side.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    app::{
        base::{catalogue::Catalogue, messages::Toast},
        dialogs::add_stop::{self, Proposal, Snapshot},
        navigation::GoTo,
        widgets::{self, Button, pickers, theme},
    },
    content::{
        Choices, Library,
        programme::{Programme, Show, Stop},
        shelf::Kind,
    },
};

/// By their keys.
pub struct Pairing {
    battle: String,
    rulesets: [String; 2],
    gun: Option<String>,
    seed: String,
}

impl Default for Pairing {
    fn default() -> Self {
        Self {
            battle: "even-match".into(),
            rulesets: ["commanders-pack", "solferino"].map(String::from),
            gun: None,
            seed: String::new(),
        }
    }
}

impl Pairing {
    fn stop(&self) -> Result<Stop, &'static str> {
        let seed = Some(self.seed.trim()).filter(|seed| !seed.is_empty()).map(str::parse).transpose();
        Ok(Stop {
            show: Show::Pair { rulesets: self.rulesets.clone() },
            battle: self.battle.clone(),
            choices: Choices { gun: self.gun.clone(), ..default() },
            seed: seed.map_err(|_| "The seed must be a whole number, such as 1809.")?,
            ..default()
        })
    }

    pub fn show(&mut self, ui: &mut Ui, catalogue: &Catalogue, commands: &mut Commands) {
        let [left, right] = &mut self.rulesets;
        for (label, key, kind) in [
            ("Battle", &mut self.battle, Kind::Scenario),
            ("On the left", left, Kind::Ruleset),
            ("On the right", right, Kind::Ruleset),
        ] {
            let pick = |ui: &mut Ui| {
                pickers::listed(ui, label, catalogue.title(kind, key), ui.available_width(), catalogue, kind)
            };
            *key = pickers::labelled(ui, label, 96.0, pick).unwrap_or(key.clone());
        }
        pickers::labelled(ui, "Gun", 96.0, |ui| pickers::own_or_listed(ui, &mut self.gun, catalogue, Kind::Gun));
        pickers::labelled(ui, "Seed", 96.0, |ui| {
            widgets::text_field(ui, "seed", &mut self.seed, "Any", ui.available_width())
        });
        let stop = self.stop().map_err(|trouble| widgets::text(ui, trouble, theme::body(15.0), theme::ALARM)).ok();
        let entry = |label| Button::new(label).size(ui.available_width(), 34.0).enabled(stop.is_some());
        let [play, add] = [entry("Play them side by side"), entry("Add them to a programme")];
        match (play.show(ui), add.show(ui), stop) {
            (true, _, Some(stop)) => match stop.try_out(Library::built_in()) {
                Ok(()) => commands.trigger(GoTo::programme(Programme::of_one(stop))),
                Err(problems) => commands.insert_resource(Toast::trouble(problems.to_string())),
            },
            (_, true, Some(stop)) => {
                commands.insert_resource(Proposal(Snapshot {
                    name: stop.heading(Library::built_in()),
                    stop,
                    enclosure: None,
                }));
                commands.queue(add_stop::DIALOG);
            }
            _ => {}
        }
    }
}
