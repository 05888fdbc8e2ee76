//! How to play a campaign.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::app::{
    base::states::{Dialog, Dialogs},
    widgets::{self, AddDialog, Modal, close_button, theme},
};

pub const DIALOG: Dialog = Dialog::named("campaign help");

pub fn plugin(app: &mut App) {
    app.add_dialog(DIALOG, |mut modal: Modal| modal.show(contents));
}

fn contents(ui: &mut Ui, dialogs: &mut Dialogs) {
    ui.set_width(860.0);
    widgets::heading(ui, "How to Campaign", 24.0, theme::GOLD);
    let topics = [
        (
            "Cards",
            "A card's colour says who marches. A number gives one square, a Jack two, a Queen three and a King five, shared out as you like. An Ace moves every formation one. A Joker may halt its side.",
        ),
        (
            "Marching",
            "Click a formation, then a marked square. Formations march through the edges of squares, and pass through friends. Coming beside an enemy starts a battle, and the loser retreats towards its capital.",
        ),
        (
            "Losses",
            "They come back from your pool in thirds: at once, 6 cards later and 12 cards later. When the pool is empty you must disband a formation. Hover over one to see its units.",
        ),
        (
            "Battles",
            "Point at a red square for the chances. A river, a town or a capital's works help the defender, and a friend in the next square may march to the guns. Fight here, or on your own table.",
        ),
        (
            "Hidden movement",
            "With this option a march leaves a dummy behind, and Feint sends the dummy instead. Either marker may go as far as the other for nothing. Both are turned over beside the enemy, or on taking a town.",
        ),
        (
            "Keys",
            "{NextUnit} selects the next formation, the arrows move a cursor, {Go} clicks at it, and {Undo} takes back a march.",
        ),
        (
            "Winning",
            "Towns count, and battles do not. In most wars each turn's lead in towns adds to your advantage, until the enemy sues for peace: see the bar over the map. Or stay in his capital for a full turn, or destroy all his formations.",
        ),
    ];
    for (title, words) in topics {
        widgets::section(ui, title);
        widgets::text(ui, theme::with_keys(ui.ctx(), words), theme::body(16.0), theme::PAPER);
    }
    close_button(ui, dialogs);
}
