//! One unit at close quarters, and the orders that need no click on the board.

use bevy_egui::egui::{self, Color32, Rect, Sense, Ui, pos2, vec2};

use crate::{
    app::{
        art::{Art, Colours, Picture},
        orders::ControlsItem,
        scene::places,
        widgets::{self, Button, theme},
    },
    rules::{
        board::Cell,
        command::Order,
        condition::Condition,
        ids::UnitId,
        position::{Position, Tariff},
        prose::score,
        setup::Drill,
    },
    words::{capitalised, count, percent},
};

pub fn draw(ui: &mut Ui, art: &mut Art, controls: &mut ControlsItem) {
    let position = controls.playback.shown();
    let Some(id) = controls.outlook.inspected else { return ground(ui, position, controls.outlook.hovered) };
    let spec = position.spec(id);
    let unit = position.unit(id);
    ui.horizontal(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.x = 4.0;
        widgets::badge(ui, art, Colours::of(position.scenario(), unit.side), 18.0);
        widgets::heading(ui, &spec.name, 16.0, theme::INK);
    });
    portrait(ui, art, position, id);
    let mut facts = match spec.ability {
        Some(ability) => vec![
            ("Ability", format!("{} of 5", ability.0)),
            ("Move", count(spec.kind.stride, "cell")),
            ("Ground", place(position, unit.cell)),
        ],
        None => vec![
            ("Figures", format!("{} of {}", unit.strength, spec.kind.strength)),
            match (unit.ammunition, position.range(id)) {
                (Some(rounds), _) => ("Shots", rounds.to_string()),
                (None, 0) => ("Move", count(spec.kind.stride, "cell")),
                (None, range) => ("Range", count(range, "cell")),
            },
            ("Ground", place(position, unit.cell)),
        ],
    };
    if position.tests_nerve() && !spec.is_leader() {
        facts.insert(1, ("Nerve", score(position.nerve(id, unit.cell).needs())));
    }
    ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
    ui.columns(facts.len(), |columns| {
        for (column, (label, value)) in columns.iter_mut().zip(facts) {
            column.vertical_centered(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                widgets::heading(ui, label, 12.5, theme::SEPIA);
                widgets::text(ui, value, theme::body(15.5), theme::INK);
            });
        }
    });
    ui.add_space(5.0);
    let is_drilling = controls.game.view().allowance(id).is_some_and(|left| left.tariff != Tariff::Defence);
    if controls.outlook.selected == Some(id) && is_drilling && !spec.is_leader() && !position.is_locked(id) {
        order_buttons(ui, controls, id);
    } else {
        ui.vertical_centered(|ui| widgets::text(ui, standing(position, id), theme::italic(15.0), theme::SEPIA));
    }
}

fn place(position: &Position, cell: Cell) -> String {
    let ground = position.board().ground(cell);
    let terrain = ground.terrain.name().split(' ').next().unwrap_or_default();
    match (ground.terrain.is_open(), ground.height) {
        (_, 0) | (false, _) => capitalised(terrain),
        (true, height) => format!("Hill {height}"),
    }
}

fn standing(position: &Position, id: UnitId) -> String {
    let spec = position.spec(id);
    let unit = position.unit(id);
    if spec.is_leader() {
        let role = if position.chiefs[unit.side] == Some(id) { "Commander-in-chief" } else { "Subordinate general" };
        let steadies = position.tests_nerve() && position.numbers().leader_reach > 0;
        let nearby = if steadies { ", and he steadies and rallies those near him" } else { "" };
        return format!("{role}. Troops in his cell fire and fight better{nearby}.");
    }
    if let Some(condition) = unit.conditions.iter().next() {
        if condition == Condition::Tired {
            return format!("Tired: {}.", position.setup.price_of_tiredness());
        }
        return format!("{}: it {}.", capitalised(condition.name()), condition.meaning());
    }
    let what =
        format!("{} {} in {}", capitalised(spec.quality.name()), spec.kind.name.to_lowercase(), unit.drill.name());
    match (position.opponents(id).next(), position.escort(id)) {
        (Some(enemy), _) => format!("{what}, in melee with {}.", position.spec(enemy).name),
        (None, Some(leader)) => format!("{what}, led by {}.", position.spec(leader).name),
        (None, None) => match spec.formation {
            Some(formation) => format!("{what}. {}.", position.scenario().formations[usize::from(formation.0)].name),
            None => format!("{what}."),
        },
    }
}

fn portrait(ui: &mut Ui, art: &mut Art, position: &Position, id: UnitId) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 70.0), Sense::hover());
    let painter = ui.painter_at(rect);
    let horizon = rect.bottom() - 16.0;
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
    let scale = (64.0 / extents.iter().map(|extent| -extent.min.y).fold(1.0, f32::max)).min(1.08);
    let squeeze = ((rect.width() - 30.0) / (natural * scale)).min(0.9);
    let mut x = rect.center().x - natural * scale * squeeze / 2.0;
    for (picture, extent) in pictures.iter().zip(extents) {
        let size = vec2(extent.width(), extent.height()) * scale;
        let corner = pos2(x - size.x * (1.0 - squeeze) / 2.0, rect.bottom() - 5.0 + extent.min.y * scale);
        widgets::paint_picture(&painter, art, picture, Rect::from_min_size(corner, size), 0.0, Color32::WHITE);
        x += size.x * squeeze;
    }
    painter.rect_stroke(rect, 2.0, (1.0, theme::BRASS), egui::StrokeKind::Inside);
}

fn order_buttons(ui: &mut Ui, controls: &mut ControlsItem, id: UnitId) {
    let position = controls.playback.shown();
    let Some(allowance) = controls.game.view().allowance(id) else { return };
    let now = position.unit(id).drill;
    let drills = position.spec(id).kind.drills.clone();
    let may_keep_move = position.can_aim(id, allowance) && position.check_loaded(id, allowance).is_ok();
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    if position.check_order(id, allowance, Order::Rally).is_ok() {
        return rally_button(ui, controls, id);
    }
    if drills.len() == 1 || allowance.tariff == Tariff::FireOnly {
        ui.vertical_centered(|ui| widgets::text(ui, standing(position, id), theme::italic(15.0), theme::SEPIA));
    } else {
        let width = (ui.available_width() + 3.0) / drills.len() as f32 - 3.0;
        ui.horizontal(|ui| {
            for drill in drills {
                let tip = match drill {
                    Drill::Line => "Best for firing. Changing takes an action.",
                    Drill::Column => "Goes a cell further, but fires worse. Changing takes an action.",
                    Drill::Square => "Cannot move. It has no flank and stops cavalry, but guns hurt it more. Changing takes an action.",
                };
                if Button::new(&capitalised(drill.name())).size(width, 23.0).lit(drill == now).tip(tip).show(ui) {
                    controls.order(Order::Form(drill));
                }
            }
        });
    }
    let tip = "Fire with one action and keep the rest, instead of spending them all on better fire.";
    if may_keep_move
        && Button::new("Fire, then move")
            .size(ui.available_width(), 23.0)
            .lit(controls.selection.keeps_move)
            .tip(tip)
            .show(ui)
    {
        controls.selection.keeps_move ^= true;
    }
}

fn rally_button(ui: &mut Ui, controls: &mut ControlsItem, id: UnitId) {
    let position = controls.playback.shown();
    let cell = position.unit(id).cell;
    let terms = match position.leader_near(id, cell) {
        _ if controls.game.view().tests_morale_first(id) => {
            format!("It is steady again if it passes its morale test: {}.", percent(position.morale_chance(id)))
        }
        Some(_) => "With a leader at hand it is certain, and takes one action.".into(),
        None => format!(
            "It rolls its nerve, a chance of {}, and takes all its actions.",
            percent(position.chance_to_rally(id, cell))
        ),
    };
    if Button::new("Rally").size(ui.available_width(), 23.0).lit(true).tip("{Rally}").show(ui) {
        controls.rally();
    }
    ui.vertical_centered(|ui| widgets::text(ui, terms, theme::italic(14.0), theme::SEPIA));
}

/// With no unit to show: the ground under the pointer, or else what is at stake.
fn ground(ui: &mut Ui, position: &Position, cell: Option<Cell>) {
    let scenario = position.scenario();
    ui.spacing_mut().item_spacing.y = 4.0;
    let stakes = |(objective, holder): (&crate::rules::setup::Objective, &Option<_>)| {
        let held = holder.map_or("nobody", |side| &scenario.armies[side].name);
        format!("{}: {}, held by {held}.", capitalised(&objective.name), count(objective.points, "point"))
    };
    let objectives = scenario.objectives.iter().zip(&position.holders);
    let (title, lines): (String, Vec<String>) = match cell {
        None => ("Objectives".into(), objectives.map(stakes).collect()),
        Some(cell) => {
            let terrain = position.board().terrain(cell);
            let height = position.board().height(cell);
            let traits = [
                (!terrain.is_passable(), "Nobody can enter it."),
                (terrain.gives_cover(), "Gives cover from fire and in melee."),
                (terrain.gives_cover() && position.tests_nerve(), "Adds 1 to nerve."),
                (terrain.blocks_sight(), "Blocks line of sight."),
                (terrain.ends_move(), "Entering it ends an action's move."),
                (terrain.carries_road(), "Moves along a road go further."),
                (
                    height > 0,
                    "Climbing ends an action's move. High ground helps in melee, and guns fire from it over troops below.",
                ),
                (terrain.is_open() && height == 0, "No cover, and room for cavalry to charge."),
            ];
            let traits = traits.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words.to_string());
            let title =
                capitalised(terrain.name()) + &if height > 0 { format!(", height {height}") } else { String::new() };
            (title, objectives.filter(|(objective, _)| objective.cell == cell).map(stakes).chain(traits).collect())
        }
    };
    widgets::heading(ui, &title, 16.0, theme::CRIMSON);
    for line in lines {
        widgets::text(ui, line, theme::body(15.0), theme::INK);
    }
}
