//! The presenter's buttons.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Ui};

use super::{
    evening::{Evening, fire_again},
    presenter::{Bidding, seconds_allowed},
};
use crate::{
    app::widgets::{self, Button, Icon, parts, pickers},
    content::programme::Show,
};

/// `speed` is that of the tables, if there are any.
pub fn draw(ui: &mut Ui, evening: &mut Evening, speed: Option<f32>, commands: &mut Commands) {
    let mut biddings = Vec::new();
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let stops = evening.headings.len();
        biddings.extend(Button::new("Back").tip("Page Up, or Left").show(ui).then_some(Bidding::Back));
        biddings.extend(Button::new("Next").lit(true).tip("Page Down, or Right").show(ui).then_some(Bidding::Next));
        let label = |(place, heading): (usize, &String)| format!("{}. {heading}", place + 1);
        let shots = evening.scene.stagings.len();
        let shot = if shots > 1 { format!(", shot {} of {shots}", evening.shot + 1) } else { String::new() };
        let now = format!("Stop {} of {stops}{shot}", evening.at + 1);
        biddings.extend(
            pickers::list(ui, "stops", &now, 210.0, evening.headings.iter().enumerate().map(label))
                .map(Bidding::JumpTo),
        );
        pickers::tick(ui, &mut evening.programme.runs_itself, "Run by itself");
        if evening.programme.runs_itself {
            ui.add(
                egui::ProgressBar::new(evening.seconds / seconds_allowed(evening)).desired_width(60.0).corner_radius(3),
            );
            widgets::note(ui, "Any letter takes over");
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            biddings.extend(
                Button::new("Main menu").tip("Escape. Club mode keeps your place.").show(ui).then_some(Bidding::Leave),
            );
            let Some(speed) = speed else {
                let has_a_map = evening.scene.campaign.is_some();
                return biddings
                    .extend((has_a_map && Button::new("Open the map").show(ui)).then_some(Bidding::TakeOver(0)));
            };
            let mut wanted = speed;
            parts::speed_buttons(ui, &mut wanted);
            biddings.extend((wanted != speed).then_some(Bidding::Speed(wanted as u8)));
            biddings.extend(
                Button::icon("Step", Icon::Step).tip("One card or move ({Step})").show(ui).then_some(Bidding::Step),
            );
            biddings.extend(parts::pause_button(ui, evening.is_paused).then_some(Bidding::Pause));
            ui.add_space(8.0);
            let show = &evening.stop().show;
            if !matches!(show, Show::Pair { .. }) {
                biddings.extend(Button::new("Take over").tip("{End}").show(ui).then_some(Bidding::TakeOver(0)));
            }
            if !matches!(show, Show::Shot { .. }) {
                biddings.extend(
                    Button::new("What if?")
                        .tip("Change any rule, and ask the Lab.")
                        .show(ui)
                        .then_some(Bidding::WhatIf),
                );
            } else if Button::new("Fire again").show(ui) {
                commands.queue(fire_again);
            }
        });
    });
    biddings.into_iter().for_each(|bidding| commands.queue(bidding));
}
