//! Under the board: the hands of special cards, and the tools for activations of many units.

use bevy_egui::egui::{self, Align, Align2, Color32, Layout, Sense, Ui, vec2};

use super::unit_orders;
use crate::{
    app::{
        art::{Art, Colours, Picture},
        base::messages::Notice,
        orders::ControlsItem,
        table::{CardFace, Pile, Spread},
        widgets::{self, Badged, Button, theme},
    },
    rules::{
        command::{Command, Order, Question},
        ids::UnitId,
        play::WITHDRAWS_ON,
        position::Tariff,
        side::Side,
        special::SpecialId,
    },
    words::Phrase,
};

pub fn draw(ui: &mut Ui, art: &mut Art, controls: &mut ControlsItem, cards: &Spread) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        if controls.game.view().acts_in_groups() {
            group_tools(ui, controls);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if !controls.playback.shown().setup.specials.is_empty() {
                egui::ScrollArea::horizontal()
                    .show(ui, |ui| ui.horizontal_centered(|ui| hands(ui, art, controls, cards)));
            } else {
                waiting_units(ui, controls);
            }
        });
    });
}

/// Laid from the right.
fn group_tools(ui: &mut Ui, controls: &mut ControlsItem) {
    let battle = controls.game.view();
    let is_asking = controls.outlook.is_asking && battle.position().deploying.is_none();
    let is_ordering = is_asking && battle.decision().is_some_and(|decision| decision.question == Question::WhatOrders);
    let tariff = battle.tariff();
    if is_asking && tariff == Some(Tariff::Defence) {
        if Button::new("Withdraw").lit(true).tip(&format!("It gets away on {WITHDRAWS_ON} or more.")).show(ui) {
            controls.order(Order::Withdraw);
        }
        return;
    }
    if Button::new("Computer finishes")
        .enabled(is_ordering)
        .tip("The computer gives the rest of this activation's orders, but plays none of your special cards ({Finish})")
        .show(ui)
    {
        controls.let_computer_finish();
    }
    // Where cards are dealt unit by unit, no formation acts together.
    if controls.playback.shown().setup.specials.is_empty() {
        let tip = "A move takes along the rest of the unit's formation, each keeping its place ({AsABody})";
        let may_move = tariff != Some(Tariff::FireOnly);
        if Button::new("As a body").enabled(may_move).lit(controls.selection.as_a_body).tip(tip).show(ui) {
            controls.selection.as_a_body ^= true;
        }
        if Button::new("Next unit").enabled(is_asking).tip("Select the next unit that can act ({NextUnit})").show(ui) {
            controls.select_next();
        }
    }
    // Last, since they come and go, and no other button should move.
    unit_orders::postures(ui, controls, 0.0, 30.0);
}

fn waiting_units(ui: &mut Ui, controls: &ControlsItem) {
    let battle = controls.game.view();
    let is_fresh = |&unit: &UnitId| {
        battle.is_acting(unit) && !controls.duties.excused.contains(&unit) && battle.has_yet_to_begin(unit)
    };
    let units: Vec<UnitId> = battle.units_to_act().filter(is_fresh).collect();
    if controls.outlook.is_asking && !units.is_empty() {
        let names: Vec<&str> = units.iter().map(|&unit| &*battle.position().spec(unit).name).collect();
        widgets::heading(ui, "Yet to act", 14.0, theme::GOLD);
        Badged::of(&Phrase::naming(names.join(", "), &units, battle.position()), theme::body(15.0), theme::PAPER)
            .show(ui, 1);
    }
}

fn hands(ui: &mut Ui, art: &mut Art, controls: &mut ControlsItem, cards: &Spread) {
    let setup = controls.playback.shown().setup.clone();
    for side in Side::BOTH {
        let mut faces = Vec::new();
        let mut backs = 0;
        for leader in setup.scenario.leaders_of(side) {
            for &card in cards.pile(Pile::Hand(leader)) {
                match card {
                    CardFace::Special(Some(special)) => faces.push((leader, special)),
                    _ => backs += 1,
                }
            }
        }
        faces.sort();
        widgets::badge(ui, art, Colours::of(&setup.scenario, side), 20.0);
        if backs > 0 {
            fan(ui, art, backs);
        } else if faces.is_empty() {
            widgets::text(ui, "no cards in hand", theme::italic(15.0), theme::MUTED);
        }
        faces.into_iter().for_each(|(leader, special)| held_card(ui, controls, leader, special));
        ui.add_space(8.0);
    }
}

fn fan(ui: &mut Ui, art: &mut Art, backs: u16) {
    let (fan, _) = ui.allocate_exact_size(vec2(18.0 + 8.0 * f32::from(backs), 34.0), Sense::hover());
    for index in 0..backs {
        let back = egui::Rect::from_min_size(fan.min + vec2(8.0 * f32::from(index), 0.0), vec2(24.0, 34.0));
        widgets::paint_card(ui.painter(), art, &Picture::Card(None), back, 0.0);
    }
}

fn held_card(ui: &mut Ui, controls: &mut ControlsItem, leader: UnitId, id: SpecialId) {
    let battle = controls.game.view();
    let position = controls.playback.shown();
    let special = position.setup.special(id);
    let holder = &position.spec(leader).name;
    let can_play = controls.outlook.is_asking
        && position
            .scenario()
            .unit_ids()
            .any(|target| battle.check(Command::Play { leader, special: id, target }).is_ok());
    let is_chosen = controls.selection.special == Some((leader, id));
    let (rect, response) = ui.allocate_exact_size(vec2(92.0, 34.0), Sense::click());
    widgets::show_focus(ui, &response);
    let fill = if is_chosen {
        theme::GOLD
    } else if can_play {
        theme::PAPER
    } else {
        Color32::from_rgb(0xa9, 0xa1, 0x8c)
    };
    let painter = ui.painter_at(rect);
    painter.rect(
        rect,
        4.0,
        fill,
        (1.5, if response.hovered() { theme::GOLD } else { theme::CRIMSON }),
        egui::StrokeKind::Inside,
    );
    painter.text(
        rect.center_top() + vec2(0.0, 2.0),
        Align2::CENTER_TOP,
        &special.name,
        theme::bold(14.0),
        theme::CRIMSON,
    );
    let mut owner = egui::text::LayoutJob::simple_singleline(holder.clone(), theme::italic(12.5), theme::INK);
    owner.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 8.0);
    let owner = painter.layout_job(owner);
    painter.galley(rect.center_bottom() - vec2(owner.size().x / 2.0, 17.0), owner, theme::INK);
    widgets::name_widget(ui, &format!("{} {}", if can_play { "play" } else { "held" }, special.name), rect);
    if response.on_hover_text(format!("{}, held by {holder}.\n{}", special.name, special.text)).clicked() {
        *controls.notice = match can_play {
            true => Notice::None,
            false => Notice::Trouble(format!("{} cannot be played just now. {}", special.name, special.text)),
        };
        controls.selection.special = (can_play && !is_chosen).then_some((leader, id));
    }
}
