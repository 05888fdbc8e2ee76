//! Every number and option of a ruleset, each explained where it is changed.

use bevy_egui::egui::{self, Ui};

use crate::{
    app::widgets::{self, Button, pickers, theme},
    content::recipe,
    rules::{
        gun,
        numbers::Numbers,
        options::{AUTO, BASE_RULES, OptionKind, OptionSpec, OptionValue, Options},
        setup::{REPEATS, Ruleset, Setup},
    },
    words::capitalised,
};

const STEPPER_WIDTH: f32 = 220.0;

/// A key, and its new value as it would be typed.
pub type Change = (String, String);

fn base_rules() -> Vec<OptionSpec> {
    [&[BASE_RULES, REPEATS], Numbers::OPTIONS].concat()
}

/// `others` come before those of the sequence.
pub fn of_the_sequence(
    ui: &mut Ui,
    ruleset: &Ruleset,
    battle: Option<&Setup>,
    others: &[OptionSpec],
) -> Option<Change> {
    let base_rules = base_rules();
    let is_own = |spec: &&OptionSpec| !base_rules.contains(spec) && !gun::OPTIONS.contains(spec);
    widgets::section(ui, &ruleset.name);
    let mut change = None;
    for figure in recipe::figures(ruleset) {
        let mut value = figure.value.into();
        pickers::labelled(ui, &figure.name, 230.0, |ui| {
            pickers::stepper(ui, &figure.key, &mut value, 1..=figure.most.into())
        });
        change = change.or((value != i64::from(figure.value)).then(|| (figure.key, value.to_string())));
    }
    let own = ruleset.sequence.all_options().filter(is_own);
    change.or(each(ui, &ruleset.options, battle, others.iter().chain(own.map(|spec| spec as &OptionSpec))))
}

pub fn of_guns_and_base_rules(ui: &mut Ui, ruleset: &Ruleset, battle: Option<&Setup>) -> Option<Change> {
    widgets::section(ui, "The guns");
    let of_guns = each(ui, &ruleset.options, battle, gun::OPTIONS.iter());
    widgets::section(ui, "The base rules");
    of_guns.or(each(ui, &ruleset.options, battle, base_rules().iter()))
}

pub fn each<'a>(
    ui: &mut Ui,
    options: &Options,
    battle: Option<&Setup>,
    specs: impl Iterator<Item = &'a OptionSpec>,
) -> Option<Change> {
    specs.fold(None, |change, spec| {
        change.or(option(ui, options, battle, spec).map(|value| (spec.key.into(), value.to_string())))
    })
}

fn option(ui: &mut Ui, options: &Options, battle: Option<&Setup>, spec: &OptionSpec) -> Option<OptionValue> {
    let now = options.get(spec);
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
            if now == options.usual(spec) { theme::PAPER } else { theme::GOLD },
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
                let number = options.number(spec).or_else(|| battle?.automatic(spec));
                // From an auto that is not known, the first step is to a likely value instead of one end of a wide range.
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
                    choice(ui, "Auto", OptionValue::Word(AUTO.into()), options.number(spec).is_none());
                }
            }
        }
    });
    ui.add_space(-4.0);
    widgets::text(ui, spec.help, theme::body(14.5), theme::MUTED);
    ui.add_space(3.0);
    chosen
}
