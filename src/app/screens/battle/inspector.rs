//! One unit at close quarters: who it is, what it can do, and what could be done to it.

use bevy_egui::egui::{self, Color32, Rect, Sense, Ui, pos2, vec2};

use super::{ground, marker, unit_orders};
use crate::{
    app::{
        art::{Art, Colours, Pennant, Picture, Tag},
        orders::{ControlsItem, odds::blow_in_words},
        scene::{places, task_token},
        widgets::{self, Badged, OnScreen, theme},
    },
    rules::{condition::Condition, ids::UnitId, position::Position, prose::score, setup::Drill},
    words::{self, Phrase, capitalised, listed, percent},
};

pub const HEIGHT: f32 = 206.0;

pub fn draw(ui: &mut Ui, art: &mut Art, controls: &mut ControlsItem) {
    let position = controls.playback.shown();
    let is_on_table = |&id: &UnitId| {
        let unit = position.unit(id);
        (unit.is_alive() || unit.has_fallen()) && !position.waits_to_deploy(unit.side)
    };
    let Some(id) = controls.outlook.inspected.filter(is_on_table) else {
        ground::draw(ui, position, controls.outlook.hovered);
        if controls.outlook.hovered.is_none()
            && !controls.game.view().acts_in_groups()
            && !controls.foresight.postures.is_empty()
        {
            let foot = ui.max_rect().with_min_y(ui.max_rect().bottom() - 26.0);
            ui.painter().rect_filled(foot.expand(3.0), 0.0, theme::PAPER);
            let row = egui::UiBuilder::new().max_rect(foot).layout(egui::Layout::left_to_right(egui::Align::Center));
            ui.scope_builder(row, |ui| unit_orders::postures(ui, controls, 96.0, 26.0));
        }
        return;
    };
    let name = &position.spec(id).name;
    OnScreen::note(ui.ctx(), |noted| noted.notes.push(name.clone()));
    ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        widgets::badge(ui, art, Colours::of(position.scenario(), position.unit(id).side), 18.0);
        widgets::heading(ui, name, 16.0, theme::INK);
    });
    command(ui, art, position, id);
    let is_selected = controls.outlook.selected == Some(id);
    if position.is_marker(id) {
        marker::draw(ui, controls, id);
        if is_selected {
            unit_orders::draw(ui, controls, id);
        }
        return;
    }
    // Its buttons would otherwise leave no room for the whole of a warning.
    portrait(ui, art, position, id, if is_selected { 34.0 } else { 50.0 });
    facts(ui, position, id, controls.foresight.furthest);
    ui.add_space(2.0);
    if is_selected {
        unit_orders::draw(ui, controls, id);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    prospects(ui, art, controls, id);
    line(ui, &standing(controls.playback.shown(), id), theme::italic(14.0), theme::SEPIA);
}

/// As much of it as there is room for.
fn line(ui: &mut Ui, words: &Phrase, font: egui::FontId, colour: Color32) {
    let rows = ((ui.available_height() + 5.0) / 16.0) as usize;
    if rows > 0 {
        OnScreen::note(ui.ctx(), |noted| noted.notes.push(words.text.clone()));
        Badged::of(words, font, colour).show(ui, rows);
    }
}

/// A unit's formation and its general, or a general's formations, by the names that his card has.
fn command(ui: &mut Ui, art: &mut Art, position: &Position, id: UnitId) {
    let scenario = position.scenario();
    let formations: Vec<_> = position.spec(id).formation.into_iter().chain(scenario.formations_under(id)).collect();
    let mut names: Vec<String> =
        formations.iter().map(|it| scenario.formations[usize::from(it.0)].name.clone()).collect();
    let commander = position.unit(id).commander.filter(|_| !position.spec(id).is_leader());
    names.extend(commander.map(|leader| format!("under {}", position.spec(leader).name)));
    ui.horizontal(|ui| {
        for pennant in formations.iter().filter_map(|&it| Pennant::of(scenario, it)).take(4) {
            widgets::picture(ui, art, &Picture::Tag(Tag::Pennant(pennant)), 17.0);
        }
        let words = if names.is_empty() { "No troops of his own".into() } else { names.join(", ") };
        OnScreen::note(ui.ctx(), |noted| noted.notes.push(words.clone()));
        Badged::of(&(&words).into(), theme::body(14.0), theme::INK).show(ui, 1).on_hover_text(words);
    });
}

fn facts(ui: &mut Ui, position: &Position, id: UnitId, furthest: Option<u8>) {
    let spec = position.spec(id);
    let unit = position.unit(id);
    let usual_move = spec.kind.stride.saturating_mul(position.numbers().actions as u8);
    let facts = [
        spec.ability.map(|ability| ("Ability", format!("{} of 5", ability.0))),
        (!spec.is_leader()).then(|| ("Figures", format!("{} of {}", unit.strength, spec.kind.strength))),
        (position.tests_nerve() && !spec.is_leader()).then(|| ("Nerve", score(position.nerve(id, unit.cell).needs()))),
        furthest
            .or((!position.setup.properties().acts_in_groups).then_some(usual_move))
            .map(|cells| ("Move", cells.to_string())),
        Some(position.range(id))
            .filter(|&range| range > 0 && !spec.kind.is_harmless)
            .map(|range| ("Range", range.to_string())),
        unit.ammunition.map(|rounds| ("Shots", rounds.to_string())),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    OnScreen::note(ui.ctx(), |noted| noted.notes.extend(facts.iter().map(|(label, value)| format!("{label} {value}"))));
    ui.spacing_mut().item_spacing = vec2(1.0, -1.0);
    ui.columns(facts.len(), |columns| {
        for (column, (label, value)) in columns.iter_mut().zip(facts) {
            column.vertical_centered(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                widgets::text(ui, label, theme::bold(13.0), theme::SEPIA);
                widgets::text(ui, value, theme::body(15.5), theme::INK);
            });
        }
    });
}

/// Its standing order, and what it threatens or is threatened by.
fn prospects(ui: &mut Ui, art: &mut Art, controls: &ControlsItem, id: UnitId) {
    let position = controls.playback.shown();
    let foresight = controls.foresight;
    if let Some(task) = controls.game.standing().task(id).filter(|_| foresight.acts_first.is_none()) {
        let words = words::standing::task(position, id, task);
        OnScreen::note(ui.ctx(), |noted| noted.notes.push(words.text.clone()));
        ui.horizontal(|ui| {
            widgets::picture(ui, art, &task_token(task), 16.0);
            Badged::of(&words, theme::bold(14.0), theme::INK).show(ui, 1);
        });
    }
    if let Some(chance) = foresight.acts_first {
        line(ui, &format!("May act before you: {}.", percent(chance)).into(), theme::bold(14.0), theme::INK);
    }
    if let Some(blow) = foresight.worst_blow {
        line(ui, &blow_in_words(position, blow, blow.target == id), theme::bold(14.0), theme::CRIMSON);
    }
}

fn standing(position: &Position, id: UnitId) -> Phrase {
    let spec = position.spec(id);
    let unit = position.unit(id);
    if spec.is_leader() {
        let role = if position.chiefs[unit.side] == Some(id) { "Commander-in-chief" } else { "Subordinate general" };
        let steadies = position.tests_nerve() && position.numbers().leader_reach > 0;
        let nearby = if steadies { ", and he steadies and rallies those near him" } else { "" };
        return format!("{role}. Troops in his cell fire and fight better{nearby}.").into();
    }
    let meaning = |condition: Condition| match condition {
        Condition::Tired => format!("Tired: {}.", position.setup.price_of_tiredness()),
        _ => format!("{}: it {}.", capitalised(condition.name()), condition.meaning()),
    };
    match unit.conditions.iter().collect::<Vec<_>>()[..] {
        [] => {}
        [only] => return meaning(only).into(),
        ref all => return capitalised(&listed(all.iter().map(|it| it.name()), "and")).into(),
    }
    match &spec.kind {
        kind if kind.is_harmless && kind.keeps_to_roads => return "It keeps to the road, and never fights.".into(),
        kind if kind.is_harmless => return "It never fights.".into(),
        _ => {}
    }
    let cover = if position.in_cover(id) { ", in cover" } else { "" };
    let what = format!(
        "{} {} in {}{cover}",
        capitalised(spec.quality.name()),
        spec.kind.name.to_lowercase(),
        unit.drill.name()
    );
    let with = |tie: &str, other| {
        Phrase::from(format!("{what}, {tie} ")).then(Phrase::naming(
            format!("{}.", position.spec(other).name),
            &[other],
            position,
        ))
    };
    match (position.opponents(id).next(), position.escort(id)) {
        (Some(enemy), _) => with("in melee with", enemy),
        (None, Some(leader)) => with("led by", leader),
        (None, None) => format!("{what}.").into(),
    }
}

fn portrait(ui: &mut Ui, art: &mut Art, position: &Position, id: UnitId, height: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let painter = ui.painter_at(rect);
    let horizon = rect.bottom() - 12.0;
    widgets::gradient(
        &painter,
        rect.with_max_y(horizon),
        Color32::from_rgb(0xa8, 0xc2, 0xd2),
        Color32::from_rgb(0xec, 0xe3, 0xc4),
    );
    widgets::gradient(
        &painter,
        rect.with_min_y(horizon),
        Color32::from_rgb(0x86, 0x9e, 0x50),
        Color32::from_rgb(0x56, 0x76, 0x34),
    );
    let (men, gun) = places(position.spec(id), Drill::Line, false);
    let shown = usize::from(position.unit(id).strength.0).clamp(1, 8);
    let pictures: Vec<Picture> =
        men.iter().take(shown).rev().chain(&gun).map(|place| Picture::Figure(place.figure)).collect();
    let extents: Vec<_> = pictures.iter().map(|picture| art.bounds(picture)).collect();
    let natural: f32 = extents.iter().map(|extent| extent.width()).sum();
    let scale = ((height - 5.0) / extents.iter().map(|extent| -extent.min.y).fold(1.0, f32::max)).min(1.08);
    let squeeze = ((rect.width() - 30.0) / (natural * scale)).min(0.9);
    let mut x = rect.center().x - natural * scale * squeeze / 2.0;
    for (picture, extent) in pictures.iter().zip(extents) {
        let size = vec2(extent.width(), extent.height()) * scale;
        let corner = pos2(x - size.x * (1.0 - squeeze) / 2.0, rect.bottom() - 3.0 + extent.min.y * scale);
        widgets::paint_picture(&painter, art, picture, Rect::from_min_size(corner, size), 0.0, Color32::WHITE);
        x += size.x * squeeze;
    }
    painter.rect_stroke(rect, 2.0, (1.0, theme::BRASS), egui::StrokeKind::Inside);
}
