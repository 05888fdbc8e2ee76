//! Who plays each general, and in what spirit.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::{
    ai::{Player, Temperament},
    app::{
        art::{Art, Colours},
        base::states::{Dialog, Dialogs},
        orders::{Controls, ControlsItem},
        widgets::{self, AddDialog, Modal, close_button, pickers, theme},
    },
    rules::side::Side,
};

pub const DIALOG: Dialog = Dialog::named("generals");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw);
}

fn draw(mut modal: Modal, mut controls: Single<Controls>, mut art: ResMut<Art>) -> Result {
    modal.show(|ui, dialogs| contents(ui, &mut art, &mut controls, dialogs))
}

fn contents(ui: &mut Ui, art: &mut Art, controls: &mut ControlsItem, dialogs: &mut Dialogs) {
    let position = controls.game.view().position();
    let mut seats = controls.players.seats.clone();
    ui.set_width(900.0);
    widgets::heading(ui, "The Generals", 24.0, theme::GOLD);
    let words = "A general whom you hand to the computer gives his own units their orders. Where the card is yours to give, \
                 click any of them to give it to him. A rash general presses on and charges; a cautious one keeps to cover.";
    widgets::text(ui, words, theme::body(16.0), theme::PAPER);
    egui::ScrollArea::vertical().max_height(470.0).min_scrolled_height(470.0).show(ui, |ui| {
        for (side, leader) in Side::BOTH.into_iter().flat_map(|side| position.leaders(side).map(move |it| (side, it))) {
            let name = &position.spec(leader).name;
            let mut player = seats.player_of(position, leader);
            let mut temperament = seats.temperaments.get(&leader).copied().unwrap_or_default();
            pickers::line(ui, 30.0, |ui| {
                widgets::badge(ui, art, Colours::of(position.scenario(), side), 20.0);
                pickers::labelled(ui, name, 190.0, |ui| {
                    let players = [
                        (Player::Human, "Human"),
                        (Player::Recruit, "Recruit"),
                        (Player::Regular, "Regular"),
                        (Player::Veteran, "Veteran"),
                    ];
                    if ui.allocate_ui(egui::vec2(340.0, 30.0), |ui| pickers::row(ui, name, &mut player, &players)).inner
                    {
                        seats.leaders.insert(leader, player);
                        seats.leaders.retain(|&other, own| other != leader || *own != seats.sides[side]);
                    }
                    ui.add_space(12.0);
                    let moods = Temperament::ALL.map(|it| (it, crate::words::capitalised(it.name())));
                    let moods = moods.each_ref().map(|(mood, label)| (*mood, label.as_str()));
                    if player.has_a_mind() && pickers::row(ui, name, &mut temperament, &moods) {
                        seats.temperaments.insert(leader, temperament);
                    }
                });
            });
        }
    });
    if seats != controls.players.seats {
        controls.players.seats = seats;
        controls.forget_commands();
    }
    close_button(ui, dialogs);
}
