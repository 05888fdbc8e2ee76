//! The set-up screen's rulesets and options, each explained where it is chosen.

use bevy_egui::egui::Ui;

use super::form::Form;
use crate::{
    app::{
        base::catalogue::{Catalogue, Listing},
        panels::options,
        widgets::{self, Button, pickers, theme},
    },
    content::shelf::Kind,
    rules::setup::Setup,
};

pub fn choose_ruleset(ui: &mut Ui, form: &mut Form, catalogue: &Catalogue) {
    let is_chosen = |listing: &Listing| listing.key == form.ruleset();
    if let Some(key) = explained(ui, catalogue, Kind::Ruleset, form.usual_ruleset(), is_chosen) {
        form.choose_ruleset(&key);
    }
}

pub fn choose_gun(ui: &mut Ui, form: &mut Form, catalogue: &Catalogue, setup: &Setup) {
    let is_chosen =
        |it: &Listing| form.choices.gun.as_ref().map_or(it.id() == setup.guns.usual.id, |key| *key == it.key);
    if let Some(key) = explained(ui, catalogue, Kind::Gun, "", is_chosen) {
        form.choices.gun = Some(key);
        form.choices.gun_stack = String::new();
    }
}

/// A button for each, over its summary. The key of the one that was pressed.
fn explained(
    ui: &mut Ui,
    catalogue: &Catalogue,
    kind: Kind,
    usual: &str,
    is_chosen: impl Fn(&Listing) -> bool,
) -> Option<String> {
    let mut pressed = None;
    ui.add_space(6.0);
    pickers::broken_files(ui, catalogue, kind);
    for listing in catalogue.usable(kind) {
        let label = format!("{}{}", listing.title, if listing.key == usual { "  (its own)" } else { "" });
        let name = format!("{} {}", kind.name(), listing.id());
        if Button::new(&label).named(&name).fixed(ui.available_width(), 28.0).lit(is_chosen(listing)).show(ui) {
            pressed = Some(listing.key.clone());
        }
        widgets::note(ui, &listing.about);
        ui.add_space(4.0);
    }
    pressed
}

pub fn choose_options(ui: &mut Ui, form: &mut Form, catalogue: &mut Catalogue, setup: &Setup) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        widgets::text_field(ui, "ruleset name", &mut form.ruleset_name, "A name for these rules", 176.0);
        let is_ready = !form.ruleset_name.trim().is_empty() && form.fault().is_none();
        if Button::new("Save as my ruleset")
            .enabled(is_ready)
            .tip("Name these options, and find them under Ruleset for any battle.")
            .show(ui)
        {
            form.save_ruleset(setup, catalogue);
        }
    });
    if !form.news.is_empty() {
        widgets::text(ui, &form.news, theme::italic(14.5), theme::GOLD);
    }
    let of_the_sequence = options::of_the_sequence(ui, &setup.ruleset, Some(setup), &[]);

    widgets::section(ui, "A stacked pack");
    let stacks = [
        (
            "stack",
            &mut form.choices.stack,
            "AH, 10S, joker",
            "The first cards to be turned. Give any that is not a playing card by its name.",
        ),
        ("gun stack", &mut form.choices.gun_stack, "2S, 10S, 4S", "The first cards to be laid by guns."),
    ];
    for (name, cards, example, help) in stacks {
        widgets::text_field(ui, name, cards, example, ui.available_width());
        widgets::text(ui, help, theme::body(14.5), theme::MUTED);
    }
    if let Some((key, value)) = of_the_sequence.or(options::of_guns_and_base_rules(ui, &setup.ruleset, Some(setup))) {
        form.set(&key, value);
    }
}
