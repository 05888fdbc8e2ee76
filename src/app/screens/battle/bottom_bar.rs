//! The prompt, the playback controls, and undo and end.

use bevy_egui::egui::{Align, Layout, Ui};

use super::{menu, prompt::prompt, result};
use crate::app::{
    base::states::Dialogs,
    orders::{ControlsItem, EndButton},
    playback::Playback,
    widgets::{Button, parts},
};

pub fn draw(ui: &mut Ui, controls: &mut ControlsItem, dialogs: &mut Dialogs) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        end_button(ui, controls, dialogs);
        if Button::new("Undo")
            .size(66.0, 32.0)
            .enabled(controls.game.can_undo())
            .tip("Take back orders, as far as the last card or die ({Undo})")
            .show(ui)
        {
            controls.undo();
        }
        let hint = Button::new("Hint").size(56.0, 32.0).enabled(controls.outlook.is_asking);
        controls.advice.is_wanted |= hint.tip("What a veteran would do ({Hint})").show(ui);
        let threat = Button::new("Threat")
            .size(66.0, 32.0)
            .lit(controls.selection.shows_threat)
            .enabled(controls.players.seats.has_human());
        controls.selection.shows_threat ^=
            threat.tip("Where the enemy could charge and shoot when he next acts ({Threat})").show(ui);
        if Button::new("Menu").size(66.0, 32.0).tip("Save, load, help and players ({Back})").show(ui) {
            dialogs.open(menu::DIALOG);
        }
        ui.add_space(6.0);
        parts::playback_controls(ui, &mut controls.playback, Playback::skip_until_asked);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| parts::show_prompt(ui, &prompt(controls)));
    });
}

fn end_button(ui: &mut Ui, controls: &mut ControlsItem, dialogs: &mut Dialogs) {
    let button = |label| Button::new(label).size(140.0, 32.0);
    if controls.playback.shown().outcome.is_some() {
        if button("Result").lit(true).show(ui) {
            dialogs.open(result::DIALOG);
        }
        return;
    }
    let button = match EndButton::of(controls).filter(|_| controls.outlook.is_asking) {
        _ if controls.playback.awaits_going_on() => button("Go on").lit(true).tip("{End}"),
        _ if controls.playback.by_hand && controls.playback.shot().is_some() => {
            button("Turn the card").lit(true).tip("{End}")
        }
        _ if controls.players.withhold_card(&controls.game) => button("Next card").lit(true).tip("{End}"),
        Some(EndButton { label, tip, is_usual }) => button(label).lit(is_usual).tip(tip),
        None => button("End activation").enabled(false),
    };
    if button.show(ui) {
        controls.end();
    }
}
