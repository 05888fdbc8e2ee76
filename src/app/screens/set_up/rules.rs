//! The set-up screen's rulesets and options, each explained where it is chosen.

use bevy_egui::egui::{self, Ui};

use super::form::Form;
use crate::{
    app::{
        base::catalogue::{Catalogue, Listing},
        widgets::{self, Button, pickers, theme},
    },
    content::shelf::Kind,
    rules::{
        gun,
        numbers::Numbers,
        options::{AUTO, BASE_RULES, OptionKind, OptionSpec, OptionValue},
        setup::{REPEATS, Setup},
    },
    words::capitalised,
};

const STEPPER_WIDTH: f32 = 220.0;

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
    let base_rules = [&[BASE_RULES, REPEATS], Numbers::OPTIONS].concat();
    let is_own = |spec: &&OptionSpec| !base_rules.contains(spec) && !gun::OPTIONS.contains(spec);
    widgets::section(ui, &setup.ruleset.name);
    setup.ruleset.sequence.all_options().filter(is_own).for_each(|spec| option(ui, form, setup, spec));

    widgets::section(ui, "A stacked pack");
    let stacks = [
        (
            "stack",
            &mut form.choices.stack,
            "AH, 10S, joker",
            "The first cards to be turned. Give a general's card by his name.",
        ),
        ("gun stack", &mut form.choices.gun_stack, "2S, 10S, 4S", "The first cards to be laid by guns."),
    ];
    for (name, cards, example, help) in stacks {
        widgets::text_field(ui, name, cards, example, ui.available_width());
        widgets::text(ui, help, theme::body(14.5), theme::MUTED);
    }
    for (title, specs) in [("The guns", gun::OPTIONS), ("The base rules", &base_rules)] {
        widgets::section(ui, title);
        specs.iter().for_each(|spec| option(ui, form, setup, spec));
    }
}

fn option(ui: &mut Ui, form: &mut Form, setup: &Setup, spec: &OptionSpec) {
    let now = setup.ruleset.options.get(spec);
    let mut chosen = None;
    let mut choice = |ui: &mut Ui, label: &str, value: OptionValue, is_lit: bool| {
        if Button::new(label).named(&format!("{} {label}", spec.key)).size(26.0, 24.0).lit(is_lit).show(ui) {
            chosen = Some(value);
        }
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        widgets::text(
            ui,
            format!("{} ", spec.name),
            theme::bold(16.0),
            if now == setup.ruleset.options.usual(spec) { theme::PAPER } else { theme::GOLD },
        );
        // The buttons of a number stay together.
        if !matches!(spec.kind, OptionKind::Choice(_)) && ui.available_size_before_wrap().x < STEPPER_WIDTH {
            ui.end_row();
        }
        match spec.kind {
            OptionKind::Choice(words) => {
                for word in words.iter().map(|&word| OptionValue::Word(word.into())) {
                    choice(ui, &capitalised(&word.to_string()), word.clone(), word == now);
                }
            }
            OptionKind::Number { min, max, .. }
            | OptionKind::Based { min, max, .. }
            | OptionKind::Derived { min, max } => {
                let number = setup.ruleset.options.number(spec);
                // From auto, the first step is to a likely value instead of one end of a wide range.
                let stepped = |by: i16| {
                    OptionValue::Number(number.map_or((max / 2).min(10), |number| number + by).clamp(min, max))
                };
                if max - min > 30 {
                    choice(ui, "−5", stepped(-5), false);
                }
                choice(ui, "−", stepped(-1), false);
                let shown =
                    egui::RichText::new(number.map_or("–".into(), |number| number.to_string())).font(theme::bold(17.0));
                ui.add_sized([28.0, 24.0], egui::Label::new(shown));
                choice(ui, "+", stepped(1), false);
                if max - min > 30 {
                    choice(ui, "+5", stepped(5), false);
                }
                if matches!(spec.kind, OptionKind::Derived { .. }) {
                    choice(ui, "Auto", OptionValue::Word(AUTO.into()), number.is_none());
                }
            }
        }
    });
    ui.add_space(-4.0);
    widgets::text(ui, spec.help, theme::body(14.5), theme::MUTED);
    ui.add_space(3.0);
    if let Some(value) = chosen {
        form.set(spec, &value);
    }
}
