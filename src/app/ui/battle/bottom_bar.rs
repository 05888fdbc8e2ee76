//! The prompt, the playback controls, and undo and end.

use bevy_egui::egui::{Align, Layout, Ui};

use super::prompt::prompt;
use crate::{
    app::{
        orders::Ending,
        ui::{Dialog, parts, widgets::Button},
    },
    review::Review,
};

pub fn draw(ui: &mut Ui, seat: &mut SeatItem, dialog: &mut Dialog) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        end_button(ui, seat, dialog);
        if Button::new("Undo")
            .size(66.0, 32.0)
            .enabled(seat.game.can_undo())
            .tip("Take back orders, as far as the last card or die ({Undo})")
            .show(ui)
        {
            seat.undo();
        }
        let hint = Button::new("Hint").size(56.0, 32.0).enabled(seat.outlook.is_asking);
        seat.advice.is_wanted |= hint.tip("What a veteran would do ({Hint})").show(ui);
        if Button::new("Menu").size(66.0, 32.0).tip("Save, load, help and players ({Back})").show(ui) {
            *dialog = Dialog::Game;
        }
        ui.add_space(6.0);
        parts::playback_controls(ui, &mut seat.playback);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| parts::show_prompt(ui, &prompt(seat)));
    });
}

fn end_button(ui: &mut Ui, seat: &mut SeatItem, dialog: &mut Dialog) {
    let button = |label| Button::new(label).size(140.0, 32.0);
    if seat.playback.shown().outcome.is_some() {
        if button("Result").lit(true).show(ui) {
            *dialog = Dialog::Result(Box::new(Review::of(&seat.game)));
        }
        return;
    }
    let button = match Ending::of(seat.game.battle()).filter(|_| seat.outlook.is_asking) {
        _ if seat.playback.by_hand && seat.playback.shot().is_some() => button("Turn the card").lit(true).tip("{End}"),
        _ if seat.players.withhold_card(&seat.game) => button("Next card").lit(true).tip("{End}"),
        Some(Ending { label, tip, is_usual }) => button(label).lit(is_usual).tip(tip),
        None => button("End activation").enabled(false),
    };
    if button.show(ui) {
        seat.end();
    }
}
