//! The fields of a turn sequence. A choice hides and clears any field that it makes meaningless.

use bevy_egui::egui::{self, Ui};

use super::sheet::Sheet;
use crate::{
    app::widgets::{self, Button, pickers, theme},
    content::recipe::{LONGEST_TURN, MOST_ACTIONS, MOST_COPIES, MOST_END_CARDS, MOST_ENTRIES, MOST_PICKS},
    rules::{
        numbers::Numbers,
        options::{OptionValue, Options},
        setup::{Activates, Amount, Draw, Each, Entry, First, Only, REPEATS, Recipe, Shuffle, TurnLength},
        side::Side,
    },
    words::{capitalised, count},
};

const LABELS: f32 = 92.0;

/// A list in which `value` is shown as the first choice that is of its kind.
fn choose<T: Copy>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    choices: &[(T, &str)],
    is_like: impl Fn(T, T) -> bool,
) {
    let now = choices.iter().find(|&&(choice, _)| is_like(choice, *value)).map_or("", |(_, label)| label);
    if let Some(picked) = pickers::list(ui, name, now, width, choices.iter().map(|(_, label)| label)) {
        *value = Some(choices[picked].0).filter(|&picked| !is_like(picked, *value)).unwrap_or(*value);
    }
}

fn pick<T: Copy + PartialEq>(ui: &mut Ui, name: &str, width: f32, value: &mut T, choices: &[(T, &str)]) {
    choose(ui, name, width, value, choices, |a, b| a == b);
}

fn number(ui: &mut Ui, name: &str, value: &mut u8, most: u8) {
    let mut stepped = (*value).into();
    pickers::stepper(ui, name, &mut stepped, 1..=most.into());
    *value = stepped as u8;
}

fn tick(ui: &mut Ui, name: &str, is_on: &mut bool, label: &str) {
    let response = ui.checkbox(is_on, label);
    widgets::name_widget(ui, name, response.rect);
}

pub fn show(ui: &mut Ui, sheet: &mut Sheet) {
    let ruleset = &mut sheet.file.ruleset;
    pickers::labelled(ui, "Name", LABELS, |ui| widgets::text_field(ui, "sequence name", &mut ruleset.name, "", 300.0));
    let hint = "A sentence or two, for the lists and for the room.";
    pickers::labelled(ui, "Summary", LABELS, |ui| {
        widgets::text_field(ui, "sequence summary", &mut ruleset.summary, hint, ui.available_width())
    });
    widgets::section(ui, "The turn");
    turn(ui, &mut sheet.recipe);
    pickers::labelled(ui, "A unit", LABELS, |ui| repeats(ui, &mut sheet.file.ruleset.options));
    let noun = sheet.recipe.noun();
    let has_cards = sheet.recipe.has_cards();
    widgets::section(ui, &format!("The {noun}s"));
    let mut removed = None;
    let mut raised = None;
    for (place, (entry, faces)) in sheet.recipe.entries.iter_mut().zip(&mut sheet.faces).enumerate() {
        let name = |field: &str| format!("{field} {}", place + 1);
        theme::panel().fill(theme::SUNKEN).inner_margin(8).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            pickers::labelled(ui, "Name", LABELS - 9.0, |ui| {
                widgets::text_field(
                    ui,
                    &name("name"),
                    &mut entry.name,
                    if faces.is_some() { "None is needed" } else { "" },
                    220.0,
                );
                if has_cards {
                    tick(ui, &name("ends"), &mut entry.ends_turn, "Ends the turn");
                    tick(ui, &name("shuffles"), &mut entry.shuffles, "Shuffles");
                }
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    removed = removed.or(Button::new("Remove")
                        .named(&name("remove"))
                        .size(0.0, 26.0)
                        .show(ui)
                        .then_some(place));
                    raised = raised.or(Button::new("Up")
                        .named(&name("up"))
                        .size(0.0, 26.0)
                        .enabled(place > 0)
                        .show(ui)
                        .then_some(place));
                });
            });
            supply(ui, &name, entry, faces, has_cards);
            effect(ui, &name, entry);
        });
        clear_what_is_hidden(entry, faces, has_cards);
    }
    if let Some(place) = raised {
        sheet.recipe.entries.swap(place, place - 1);
        sheet.faces.swap(place, place - 1);
    } else if let Some(place) = removed {
        sheet.recipe.entries.remove(place);
        sheet.faces.remove(place);
    }
    if Button::new(&format!("Add a {noun}")).named("add a card").enabled(sheet.faces.len() < MOST_ENTRIES).show(ui) {
        sheet.recipe.entries.push(Entry::named(&format!("{} {}", capitalised(noun), sheet.faces.len() + 1)));
        sheet.faces.push(None);
    }
}

fn turn(ui: &mut Ui, recipe: &mut Recipe) {
    pickers::labelled(ui, "It uses", LABELS, |ui| {
        let sources = [
            (Draw::Pack, "A pack of cards"),
            (Draw::Bag, "A bag of tokens"),
            (Draw::Steps(First::TossOnce), "No cards: steps, in order"),
        ];
        choose(ui, "source", 210.0, &mut recipe.source, &sources, |a, b| {
            std::mem::discriminant(&a) == std::mem::discriminant(&b)
        });
        if let Draw::Steps(first) = &mut recipe.source {
            let firsts = [
                (First::TossOnce, "One toss says who goes first"),
                (First::TossEachTurn, "A toss each turn says who goes first"),
                (First::TakeTurns, "The sides take turns to go first"),
                (First::Side(Side::Red), "Red goes first"),
                (First::Side(Side::Black), "Black goes first"),
            ];
            return pick(ui, "first", 280.0, first, &firsts);
        }
        let shuffles =
            [(Shuffle::EachTurn, "Shuffled after each turn"), (Shuffle::WhenEmpty, "Shuffled when it runs out")];
        pick(ui, "shuffle", 210.0, &mut recipe.shuffle, &shuffles);
    });
    if !recipe.has_cards() {
        return;
    }
    pickers::labelled(ui, "It lasts", LABELS, |ui| {
        let lengths = [
            (None, "As long as the cards do"),
            (Some(TurnLength::Cards(12)), "For so many cards:"),
            (Some(TurnLength::ACardForEachUnit), "For a card for each unit"),
        ];
        let kind = |length: Option<TurnLength>| length.as_ref().map(std::mem::discriminant);
        choose(ui, "length", 210.0, &mut recipe.length, &lengths, |a, b| kind(a) == kind(b));
        if let Some(TurnLength::Cards(cards)) = &mut recipe.length {
            number(ui, "length", cards, LONGEST_TURN);
        }
        if recipe.entries.iter().any(|entry| entry.ends_turn) {
            ui.label("or until end cards come to");
            number(ui, "end cards", &mut recipe.end_cards, MOST_END_CARDS);
        } else {
            recipe.end_cards = 1;
        }
    });
}

fn repeats(ui: &mut Ui, options: &mut Options) {
    let was = [options.is(&REPEATS, "once-a-round"), Numbers::from_options(options).tired > 0];
    let [mut once, mut tires] = was;
    pickers::tick(ui, &mut once, "Acts only once a turn");
    pickers::tick(ui, &mut tires, "Is tired once it has acted");
    if once != was[0] {
        options.set(&REPEATS, OptionValue::Word(if once { "once-a-round" } else { "any" }.into()));
    }
    if let Some(tired) = Numbers::OPTIONS.iter().find(|spec| spec.key == "tired" && tires != was[1]) {
        options.set(tired, OptionValue::Number(tires.into()));
    }
}

fn supply(ui: &mut Ui, name: &impl Fn(&str) -> String, entry: &mut Entry, faces: &mut Option<String>, has_cards: bool) {
    pickers::labelled(ui, "There are", LABELS - 9.0, |ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        let kinds = [
            (Some(Each::Side), "For each side"),
            (Some(Each::General), "For each general"),
            (Some(Each::Formation), "For each formation"),
            (Some(Each::Unit), "For each unit"),
            (Some(Each::Pack), "For nobody"),
            (None, "Playing cards:"),
        ];
        let mut kind = faces.is_none().then_some(entry.for_each);
        pick(ui, &name("for"), 172.0, &mut kind, &kinds[..if has_cards { 6 } else { 4 }]);
        entry.for_each = kind.unwrap_or(Each::Side);
        *faces = kind.is_none().then(|| faces.take().unwrap_or_else(|| "all".into()));
        if let Some(faces) = faces {
            widgets::text_field(ui, &name("faces"), faces, "red court, aces", 100.0);
        }
        if kind != Some(Each::Pack) {
            let both = if kind.is_none() { "By colour" } else { "Both sides" };
            pick(
                ui,
                &name("side"),
                105.0,
                &mut entry.side,
                &[(None, both), (Some(Side::Red), "Red only"), (Some(Side::Black), "Black only")],
            );
            let amounts = [(Amount::Fixed(1), "Copies:"), (Amount::Ability, "By ability")];
            choose(ui, &name("amount"), 112.0, &mut entry.copies, &amounts, |a, b| {
                (a == Amount::Ability) == (b == Amount::Ability)
            });
        }
        if let Amount::Fixed(copies) = &mut entry.copies {
            number(ui, &name("copies"), copies, MOST_COPIES);
        }
    });
}

fn effect(ui: &mut Ui, name: &impl Fn(&str) -> String, entry: &mut Entry) {
    if entry.for_each == Each::Pack {
        return;
    }
    pickers::labelled(ui, "It activates", LABELS - 9.0, |ui| {
        let kinds = [
            (Activates::Units(Amount::Fixed(1)), "So many units:"),
            (Activates::Units(Amount::Ability), "Units by ability"),
            (Activates::OneFormation, "One formation"),
            (Activates::All, "All its units"),
            (Activates::Nobody, "Nobody"),
        ];
        let is_counted = |it| matches!(it, Activates::Units(Amount::Fixed(_)));
        choose(ui, &name("activates"), 172.0, &mut entry.activates, &kinds, |a, b| {
            a == b || (is_counted(a) && is_counted(b))
        });
        if let Activates::Units(Amount::Fixed(picks)) = &mut entry.activates {
            number(ui, &name("picks"), picks, MOST_PICKS);
        }
        if entry.activates != Activates::Nobody {
            let labels: Vec<_> =
                (1..=MOST_ACTIONS).map(|it| (Some(it), format!("For {}", count(it, "action")))).collect();
            let actions: Vec<_> = [(None, "For the usual actions")]
                .into_iter()
                .chain(labels.iter().map(|(it, label)| (*it, label.as_str())))
                .collect();
            pick(ui, &name("actions"), 175.0, &mut entry.actions, &actions);
            if entry.for_each != Each::Side {
                tick(ui, &name("army"), &mut entry.from_army, "From the whole army");
            }
        }
    });
    if entry.activates != Activates::Nobody {
        pickers::labelled(ui, "Only", LABELS - 9.0, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (word, only) in Only::ALL {
                let is_lit = entry.only.contains(&only);
                match Button::new(&capitalised(word)).named(&name(word)).size(0.0, 24.0).lit(is_lit).show(ui) {
                    true if is_lit => entry.only.retain(|&other| other != only),
                    true => entry.only.push(only),
                    false => {}
                }
                ui.add_space(if matches!(only, Only::Leaders | Only::Right) { 12.0 } else { 0.0 });
            }
        });
    }
}

fn clear_what_is_hidden(entry: &mut Entry, faces: &mut Option<String>, has_cards: bool) {
    if !has_cards {
        *faces = None;
        entry.ends_turn = false;
        entry.shuffles = false;
        entry.for_each = if entry.for_each == Each::Pack { Each::Side } else { entry.for_each };
    }
    if entry.for_each == Each::Pack {
        entry.activates = Activates::Nobody;
        entry.side = None;
        entry.copies = if entry.copies == Amount::Ability { Amount::Fixed(1) } else { entry.copies };
    }
    if entry.activates == Activates::Nobody {
        entry.only.clear();
        entry.actions = None;
    }
    entry.from_army &= entry.activates != Activates::Nobody && entry.for_each != Each::Side;
}
