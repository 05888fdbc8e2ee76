//! Under the board: the hands of special cards, and the tools for activations of many units.

use bevy_egui::egui::{self, Align, Align2, Color32, Layout, Sense, Ui, vec2};

use crate::{
    ai::Player,
    app::{
        art::{Art, Colours, Picture},
        table::Notice,
        ui::{
            theme,
            widgets::{self, Button},
        },
    },
    rules::{
        command::{Command, Order, Question},
        ids::UnitId,
        play::WITHDRAWS_ON,
        position::Tariff,
        side::Side,
        special::SpecialId,
    },
};

pub fn draw(ui: &mut Ui, art: &mut Art, seat: &mut SeatItem) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        if seat.game.battle().acts_in_groups() {
            group_tools(ui, seat);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if !seat.playback.shown().setup.specials.is_empty() {
                egui::ScrollArea::horizontal().show(ui, |ui| ui.horizontal_centered(|ui| hands(ui, art, seat)));
            } else {
                waiting_units(ui, seat);
            }
        });
    });
}

/// Laid from the right.
fn group_tools(ui: &mut Ui, seat: &mut SeatItem) {
    let battle = seat.game.battle();
    let is_asking = seat.outlook.is_asking && battle.position().deploying.is_none();
    let is_ordering = is_asking && battle.decision().is_some_and(|decision| decision.question == Question::WhatOrders);
    let tariff = battle.tariff();
    if is_asking && tariff == Some(Tariff::Defence) {
        if Button::new("Withdraw").lit(true).tip(&format!("It gets away on {WITHDRAWS_ON} or more.")).show(ui) {
            seat.order(Order::Withdraw);
        }
        return;
    }
    if Button::new("Computer finishes")
        .enabled(is_ordering)
        .tip("The computer gives the rest of this activation's orders ({Finish})")
        .show(ui)
    {
        seat.let_computer_finish();
    }
    // Where cards are dealt unit by unit, no formation acts together.
    if seat.playback.shown().setup.specials.is_empty() {
        let tip = "A move takes along the rest of the unit's formation, each keeping its place ({AsABody})";
        if Button::new("As a body").lit(seat.selection.as_a_body).tip(tip).show(ui) {
            seat.selection.as_a_body ^= true;
        }
        if Button::new("Next unit").enabled(is_asking).tip("Select the next unit that can act ({NextUnit})").show(ui) {
            seat.select_next();
        }
    }
}

fn waiting_units(ui: &mut Ui, seat: &SeatItem) {
    let battle = seat.game.battle();
    let is_fresh = |&unit: &UnitId| {
        battle.is_acting(unit)
            && battle.allowance(unit).is_some_and(|left| !left.acted || left.tariff == Tariff::FireOnly)
    };
    let names: Vec<&str> =
        battle.units_to_act().filter(is_fresh).map(|unit| &*battle.position().spec(unit).name).collect();
    if seat.outlook.is_asking && !names.is_empty() {
        widgets::heading(ui, "Yet to act", 14.0, theme::GOLD);
        ui.add(egui::Label::new(egui::RichText::new(names.join(", ")).font(theme::body(15.0))).truncate());
    }
}

/// A side's cards lie face up to the person who plays it, and to anybody when nobody does.
fn is_open(seat: &SeatItem, side: Side) -> bool {
    let seats = &seat.players.seats;
    let deciding = seat.game.battle().decision().map(|decision| decision.side);
    let is_human = seats.sides[side] == Player::Human;
    !seats.has_human()
        || seats.lone_human() == Some(side)
        || (is_human && deciding == Some(side) && seat.playback.is_caught_up())
}

fn hands(ui: &mut Ui, art: &mut Art, seat: &mut SeatItem) {
    for side in Side::BOTH {
        let position = seat.playback.shown();
        let mut held: Vec<_> =
            position.hands.iter().copied().filter(|&(leader, _)| position.unit(leader).side == side).collect();
        held.sort();
        widgets::badge(ui, art, Colours::of(position.scenario(), side), 20.0);
        if held.is_empty() {
            widgets::text(ui, "no cards in hand", theme::italic(15.0), theme::MUTED);
        } else if is_open(seat, side) {
            held.into_iter().for_each(|(leader, special)| held_card(ui, seat, leader, special));
        } else {
            let (fan, _) = ui.allocate_exact_size(vec2(18.0 + 8.0 * held.len() as f32, 34.0), Sense::hover());
            for index in 0..held.len() {
                let back = egui::Rect::from_min_size(fan.min + vec2(8.0 * index as f32, 0.0), vec2(24.0, 34.0));
                widgets::paint_card(ui.painter(), art, &Picture::Card(None), back, 0.0);
            }
        }
        ui.add_space(8.0);
    }
}

fn held_card(ui: &mut Ui, seat: &mut SeatItem, leader: UnitId, id: SpecialId) {
    let (battle, position) = (seat.game.battle(), seat.playback.shown());
    let (special, holder) = (position.setup.special(id), &position.spec(leader).name);
    let can_play = seat.outlook.is_asking
        && position
            .scenario()
            .unit_ids()
            .any(|target| battle.check(Command::Play { leader, special: id, target }).is_ok());
    let is_chosen = seat.selection.special == Some((leader, id));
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
        *seat.notice = match can_play {
            true => Notice::None,
            false => Notice::Trouble(format!("{} cannot be played just now. {}", special.name, special.text)),
        };
        seat.selection.special = (can_play && !is_chosen).then_some((leader, id));
    }
}
