//! The editor's forms: a piece, and the battle as a whole.

use std::path::Path;

use bevy_egui::egui::{self, Ui};

use super::{Workbench, tools::NEW_FORMATION, workbench::Tool};
use crate::{
    app::{
        base::catalogue::Catalogue,
        widgets::{self, Button, lettering, pickers, theme},
    },
    content::{
        draft::{DraftPiece, Field, FieldKind, FieldValue, KeyPath, PieceKind},
        normalise, paths,
        shelf::Kind,
    },
    rules::side::Side,
    words::{capitalised, count},
};

const LABEL_WIDTH: f32 = 96.0;

/// For the probe, each is named by `name` and its label.
pub(super) fn form(ui: &mut Ui, name: &str, bench: &mut Workbench, fields: Vec<Field>) {
    for field in fields {
        let now = bench.draft.entry(&field.place);
        let name = format!("{name} {}", field.label);
        let entered = ui.push_id(&field.place, |ui| {
            pickers::labelled(ui, field.label, LABEL_WIDTH, |ui| match field.kind {
                FieldKind::Cells => {
                    marker_pen(ui, &name, bench, &field.place);
                    None
                }
                _ => input(ui, &name, &field.kind, &now),
            })
        });
        if let Some(entry) = entered.inner.filter(|entry| *entry != now) {
            let result = bench.draft.enter(&field.place, entry);
            bench.report(result);
        }
    }
}

fn marker_pen(ui: &mut Ui, name: &str, bench: &mut Workbench, list: &KeyPath) {
    let pen = Tool::Mark(list.clone());
    let is_in_hand = bench.tool == pen;
    let cells = count(bench.draft.cells(list).len(), "cell");
    let label = format!("{cells}: {}", if is_in_hand { "Done" } else { "mark on the map" });
    if Button::new(&label).named(name).fixed(ui.available_width(), 26.0).lit(is_in_hand).show(ui) {
        bench.tool = if is_in_hand { Tool::Select } else { pen };
        bench.news = None;
    }
}

fn several(ui: &mut Ui, name: &str, words: &[String], now: &FieldValue) -> Option<FieldValue> {
    let mut chosen = match now {
        FieldValue::Words(words) => words.clone(),
        FieldValue::Text(word) => vec![word.clone()],
        _ => Vec::new(),
    };
    let mut pressed = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        for word in words {
            let is_chosen = chosen.iter().any(|other| normalise(other) == normalise(word));
            if Button::new(word).named(&format!("{name} {word}")).size(0.0, 24.0).lit(is_chosen).show(ui) {
                pressed = Some((word, is_chosen));
            }
        }
    });
    let (word, was_chosen) = pressed?;
    // Any that is no longer on offer goes too, since there is no button to take it out by.
    chosen.retain(|other| {
        normalise(other) != normalise(word) && words.iter().any(|it| normalise(it) == normalise(other))
    });
    chosen.extend((!was_chosen).then(|| word.clone()));
    Some(if chosen.is_empty() { FieldValue::Absent } else { FieldValue::Words(chosen) })
}

fn input(ui: &mut Ui, name: &str, kind: &FieldKind, now: &FieldValue) -> Option<FieldValue> {
    let mut text = if let FieldValue::Text(text) = now { text.clone() } else { String::new() };
    let width = ui.available_width();
    match kind {
        FieldKind::Line | FieldKind::Prose => {
            let edit = if *kind == FieldKind::Line {
                egui::TextEdit::singleline(&mut text)
            } else {
                egui::TextEdit::multiline(&mut text)
            };
            let wrap = |width| if *kind == FieldKind::Line { f32::INFINITY } else { width };
            let mut lay = |ui: &Ui, text: &dyn egui::TextBuffer, width| {
                lettering::editable(ui, text.as_str(), theme::body(16.0), wrap(width))
            };
            let response = ui.add(edit.desired_width(width - 10.0).layouter(&mut lay));
            widgets::name_widget(ui, name, response.rect);
            response.changed().then_some(FieldValue::Text(text))
        }
        FieldKind::Number(allowed, usual) => match (now, *usual) {
            (FieldValue::Absent, Some(usual)) => Button::new("As usual: change")
                .named(name)
                .size(0.0, 24.0)
                .show(ui)
                .then_some(FieldValue::Number(usual)),
            _ => {
                let before = if let FieldValue::Number(number) = *now { number } else { *allowed.start() };
                let mut number = before;
                if allowed.end() - allowed.start() > 300 {
                    ui.add(egui::DragValue::new(&mut number).range(allowed.clone()).update_while_editing(false));
                } else {
                    pickers::stepper(ui, name, &mut number, allowed.clone());
                }
                let is_reset = usual.is_some() && Button::new("As usual").size(0.0, 24.0).show(ui);
                is_reset.then_some(FieldValue::Absent).or((number != before).then_some(FieldValue::Number(number)))
            }
        },
        FieldKind::Choice(words, otherwise) => {
            let labels = otherwise
                .iter()
                .copied()
                .chain(words.iter().map(String::as_str).filter(|word| Some(*word) != *otherwise));
            let labels: Vec<&str> = labels.collect();
            let picked = pickers::list(
                ui,
                name,
                if text.is_empty() { otherwise.unwrap_or_default() } else { &text },
                width,
                &labels,
            )?;
            Some(if picked == 0 && otherwise.is_some() {
                FieldValue::Absent
            } else {
                FieldValue::Text(labels[picked].into())
            })
        }
        FieldKind::Flag => {
            let mut is_on = now.is_yes();
            let response = ui.checkbox(&mut is_on, "");
            widgets::name_widget(ui, name, response.rect);
            response.changed().then_some(if is_on { FieldValue::Yes } else { FieldValue::Absent })
        }
        FieldKind::Several(words) => several(ui, name, words, now),
        FieldKind::Cells => None,
    }
}

pub fn piece(ui: &mut Ui, bench: &mut Workbench) {
    let Some(piece) = bench.draft.pieces().into_iter().find(|piece| Some(&piece.place) == bench.selected.as_ref())
    else {
        widgets::note(ui, "Click a unit, a leader or anything else on the map.");
        return;
    };
    widgets::section(ui, &format!("{:?} at {}", piece.role, piece.cell));
    form(ui, "piece", bench, bench.draft.piece_fields(&piece));
    match (piece.role, piece.side) {
        (PieceKind::Unit, Some(side)) => transfer(ui, bench, &piece, side),
        (PieceKind::Division, Some(side)) => regiments(ui, bench, &piece, side),
        _ if piece.role.is_a_spot() => _ = widgets::note(ui, format!("It is {}. Drag it to move it.", piece.name)),
        _ => {}
    }
    if Button::new("Remove it").show(ui) {
        let result = bench.draft.remove(&piece);
        bench.selected = bench.selected.take().filter(|_| result.is_err());
        bench.report(result);
    }
}

fn transfer(ui: &mut Ui, bench: &mut Workbench, unit: &DraftPiece, side: Side) {
    let formations = bench.draft.formations(side).into_iter().chain([NEW_FORMATION.into()]);
    if let Some(formation) =
        pickers::list(ui, "transfer", "Move it to another formation", ui.available_width(), formations)
    {
        let result = bench.draft.transfer(unit, formation);
        bench.report(result);
        bench.selected =
            bench.draft.pieces().into_iter().find(|it| (it.role, it.cell) == (unit.role, unit.cell)).map(|it| it.place);
    }
}

pub(super) fn roll_of_units(ui: &mut Ui, bench: &mut Workbench, side: Side, units: Vec<KeyPath>) {
    for (number, place) in (1..).zip(units) {
        widgets::section(ui, &format!("Unit {number}"));
        form(ui, &format!("unit {number}"), bench, bench.draft.regiment_fields(side, &place));
        if Button::new("Disband this unit").size(0.0, 24.0).show(ui) {
            let result = bench.draft.remove_regiment(&place);
            bench.report(result);
            break;
        }
    }
}

fn regiments(ui: &mut Ui, bench: &mut Workbench, division: &DraftPiece, side: Side) {
    roll_of_units(ui, bench, side, bench.draft.regiments(division));
    if Button::new("Add a unit").show(ui) {
        let result = bench.draft.add_regiment(division);
        bench.report(result);
    }
}

pub fn details(ui: &mut Ui, bench: &mut Workbench, catalogue: &Catalogue) {
    // From the draft's own folder, so that the files can be passed on together.
    let name = |key: &str| paths::name_from(bench.draft.path().parent().unwrap_or(Path::new("")), Path::new(key));
    let own =
        |kind| catalogue.usable(kind).filter(|listing| listing.is_file()).map(|listing| name(&listing.key)).collect();
    let fields = bench.draft.heading_fields(own(Kind::Ruleset), own(Kind::Gun));
    form(ui, "battle", bench, fields);
    for side in Side::BOTH {
        widgets::section(ui, &capitalised(side.colour()));
        form(ui, side.colour(), bench, bench.draft.army_fields(side));
    }
}
