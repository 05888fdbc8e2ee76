//! What is left in each pack. A click stacks a card, to show a chosen situation.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Sense, vec2};

use crate::{
    app::{
        art::{Art, Picture},
        base::states::{Dialog, Dialogs},
        orders::{Controls, ControlsItem},
        widgets::{self, AddDialog, Button, Modal, OnScreen, close_button, theme},
    },
    rules::gun::{Face, Gun},
    words::{capitalised, deck_contents},
};

const CARD: egui::Vec2 = vec2(56.0, 78.0);

pub const DIALOG: Dialog = Dialog::named("packs");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, draw);
}

fn draw(mut modal: Modal, mut controls: Single<Controls>, mut art: ResMut<Art>) -> Result {
    modal.show(|ui, dialogs| contents(ui, &mut art, &mut controls, dialogs))
}

fn contents(ui: &mut egui::Ui, art: &mut Art, controls: &mut ControlsItem, dialogs: &mut Dialogs) {
    // Stacking is about the real next card, so the table must not be behind the game.
    controls.playback.skip();
    ui.set_width(800.0);
    widgets::heading(ui, "The Packs", 24.0, theme::GOLD);
    let help = "Dim cards have been turned. Click cards to stack them: they come next, in that order. One that has been \
                turned waits for the shuffle.";
    let is_honest = controls.players.seats.is_honest;
    let help =
        if is_honest { "Dim cards have been turned. In an honest game the packs cannot be stacked." } else { help };
    let help = theme::with_keys(ui.ctx(), help);
    widgets::text(ui, help, theme::body(16.0), theme::PAPER);
    let position = controls.playback.shown();
    let stacked = controls.game.stacked_cards();
    let mut clicked = None;
    egui::ScrollArea::vertical().max_height(440.0).min_scrolled_height(440.0).show(ui, |ui| {
        for pack in &position.packs {
            widgets::section(
                ui,
                &format!(
                    "{}: {} of {} left",
                    capitalised(&position.pack_name(pack.id)),
                    pack.unseen.len(),
                    pack.size()
                ),
            );
            let mut cards: Vec<_> = pack
                .unseen
                .iter()
                .map(|&card| (card, false))
                .chain(pack.turned.iter().map(|&card| (card, true)))
                .collect();
            cards.sort_by_key(|&(card, is_turned)| (card.suit().is_none(), card.suit(), card, is_turned));
            let size = CARD * if pack.size() <= 24 && position.packs.len() == 1 { 1.6 } else { 1.0 };
            let mut to_number: Vec<_> = stacked.iter().zip(1..).collect();
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                for (card, is_turned) in cards {
                    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                    widgets::show_focus(ui, &response);
                    let name = position.setup.card_name(card);
                    let response = response.on_hover_text(format!(
                        "{name}, {}.",
                        if is_turned { "already turned" } else { "still to come" }
                    ));
                    let tint = if is_turned { Color32::from_gray(84) } else { Color32::WHITE };
                    let lifted = rect.translate(vec2(0.0, if response.hovered() { -3.0 } else { 0.0 }));
                    widgets::paint_picture(
                        ui.painter(),
                        art,
                        &Picture::of_card(card, &position.setup),
                        lifted,
                        0.0,
                        tint,
                    );
                    widgets::name_widget(ui, &format!("card {card}"), rect);
                    if let Some(index) = to_number.iter().position(|(stacked, _)| **stacked == card) {
                        ui.painter().circle(rect.center(), 15.0, theme::CRIMSON, (1.5, theme::GOLD));
                        ui.painter().text(
                            rect.center(),
                            Align2::CENTER_CENTER,
                            to_number.remove(index).1,
                            theme::bold(18.0),
                            theme::PAPER,
                        );
                    }
                    clicked = clicked.or(response.clicked().then_some(card));
                }
            });
        }
        position.setup.guns.guns().for_each(|gun| gun_deck(ui, art, gun));
    });
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        close_button(ui, dialogs);
        if Button::new("Clear the stack").size(140.0, 34.0).enabled(!stacked.is_empty()).show(ui) {
            controls.game.restack(|dealer| dealer.unstack());
        }
    });
    if let Some(card) = clicked.filter(|_| !is_honest) {
        controls.game.restack(|dealer| dealer.stack([card]));
    }
}

fn gun_deck(ui: &mut egui::Ui, art: &mut Art, gun: &Gun) {
    let Some(deck) = gun.deck() else { return };
    let contents = deck_contents(deck);
    widgets::section(ui, &format!("{}: shuffled afresh for each shot", gun.name));
    OnScreen::note(ui.ctx(), |noted| noted.notes.push(contents.clone()));
    widgets::text(ui, contents + ".", theme::body(16.0), theme::PAPER);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for card in deck.contents().into_iter().flat_map(|(card, copies)| std::iter::repeat_n(card, copies)) {
            // A tile is read lying lengthwise.
            let (size, angle) = if matches!(card.face, Face::Tile(_)) { (CARD.yx(), -FRAC_PI_2) } else { (CARD, 0.0) };
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            let face = Picture::of_gun_card(card, false, false);
            widgets::paint_picture(
                ui.painter(),
                art,
                &face,
                egui::Rect::from_center_size(rect.center(), CARD),
                angle,
                Color32::WHITE,
            );
        }
    });
}
