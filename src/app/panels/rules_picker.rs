//! Choosing another ruleset or gun for a game that has begun.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    app::{
        base::{catalogue::Catalogue, messages::Toast},
        widgets::{self, pickers},
    },
    content::{Library, Problems, shelf::Kind},
    rules::setup::{BattleRules, UnitType},
};

/// Lists of the rulesets and the guns. The rules as they would be, if another is picked.
pub fn other_rules<'a>(
    ui: &mut Ui,
    catalogue: &Catalogue,
    now: &BattleRules,
    scenario: &str,
    types: impl Iterator<Item = &'a UnitType>,
    commands: &mut Commands,
) -> Option<BattleRules> {
    let mut pick = |label, name: &str, summary: &str, kind| {
        let key = pickers::labelled(ui, label, 70.0, |ui| {
            pickers::listed(ui, label, name, ui.available_width(), catalogue, kind)
        });
        widgets::note(ui, summary);
        key
    };
    let ruleset = pick("Ruleset", &now.ruleset.name, &now.ruleset.summary, Kind::Ruleset);
    let gun = pick("Gun", &now.guns.usual.name, &now.guns.usual.summary, Kind::Gun);
    let library = Library::built_in();
    let changed = ruleset
        .map(|key| library.with_ruleset(now, &key, scenario))
        .or(gun.map(|key| library.with_gun(now, &key, types)))?;
    changed
        .map_err(|problems: Problems| commands.insert_resource(Toast::trouble(problems.to_string())))
        .ok()
        .filter(|rules| rules != now)
}
