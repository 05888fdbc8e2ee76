//! What the menu in the middle of a battle has in common with that of a campaign.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    add_stop, load, settings,
    sharing::{COPY_A_LINK, link_button},
};
use crate::{
    ai::{Player, Seats},
    app::{
        art::{Art, Colours},
        base::{
            messages::Notice,
            shelf,
            states::{Dialog, Dialogs},
        },
        navigation::{GoTo, WayBack},
        widgets::{self, Button, pickers, theme},
    },
    content::{link::Link, save::Saved},
    platform,
    words::capitalised,
};

const WIDTH: f32 = 400.0;

fn entry(label: &str) -> Button<'_> {
    Button::new(label).size(WIDTH, 34.0)
}

pub fn half(label: &str) -> Button<'_> {
    Button::new(label).fixed(WIDTH / 2.0 - 5.0, 32.0)
}

pub fn club_label() -> &'static str {
    "Club mode: full screen, with large cards and captions"
}

pub fn heading(ui: &mut Ui, title: &str, seed: u64, seats: &Seats, dialogs: &mut Dialogs) {
    ui.set_width(WIDTH);
    widgets::heading(ui, title, 24.0, theme::GOLD);
    let terms = if seats.is_honest {
        "An honest game: one save, and no seed or second try".into()
    } else {
        format!("Seed {seed}")
    };
    widgets::text(ui, terms, theme::italic(15.0), theme::MUTED);
    if entry("Resume").lit(true).show(ui) {
        dialogs.close();
    }
}

pub fn common_entries(
    ui: &mut Ui,
    game: impl Fn() -> Saved,
    notice: &mut Notice,
    help: Dialog,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    if half("Save").tip("{Save}").show(ui) {
        *notice = shelf::save_with_notice(&game());
        dialogs.close();
    }
    if half("Load").tip("{Load}").show(ui) {
        dialogs.open(load::DIALOG);
    }
    if let Some(page) = platform::page()
        && half("Download").tip("This game as a file, which any copy of Drumhead can open.").show(ui)
    {
        commands.insert_resource(shelf::download_game(page, &game()));
    }
    link_button(ui, half(COPY_A_LINK), || Link::to_game(&game()), commands);
    if half("How to play").tip("{Help}").show(ui) {
        dialogs.open(help);
    }
    if half("Add to a programme").tip("For a club evening ({AddStop})").show(ui) {
        dialogs.open(add_stop::DIALOG);
    }
    if half("Settings").show(ui) {
        dialogs.open(settings::DIALOG);
    }
}

pub fn ways_out(ui: &mut Ui, way_back: &WayBack, commands: &mut Commands) {
    for (label, going) in way_back.offer().into_iter().chain([("Leave for the main menu", &GoTo::MENU)]) {
        if entry(label).tip("The game is kept, and Continue takes it up again.").show(ui) {
            commands.trigger(going.clone().keeping_the_game());
        }
    }
}

pub fn player(ui: &mut Ui, art: &mut Art, name: &str, colours: Colours, seats: &mut Seats) {
    // To take the enemy's seat would be to see his hand.
    if seats.is_honest {
        return;
    }
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        widgets::badge(ui, art, colours, 18.0);
        widgets::heading(ui, &capitalised(name), 15.0, theme::GOLD);
    });
    pickers::players(ui, colours.side, &mut seats.sides[colours.side], &Player::ALL);
}
