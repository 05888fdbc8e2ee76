//! The menu in the middle of a battle or a campaign.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    Dialog, Toast,
    dialogs::{close_button, is_free_to_leave},
    pickers, show_menu, theme,
    widgets::{self, Button},
};
use crate::{
    ai::{Player, Seats},
    app::{
        art::{Art, Colours},
        catalogue::Catalogue,
        club::{self, ClubNight},
        editing::show_editor,
        replay::show_replay,
        saves,
        screens::{Screen, clear},
        table::Notice,
    },
    content::{
        Library, Problems,
        save::{Save, Saved},
        shelf::Kind,
    },
    lab,
    rules::{
        setup::{BattleRules, UnitType},
        side::Side,
    },
    words::capitalised,
};

const WIDTH: f32 = 400.0;

fn entry(label: &str) -> Button<'_> {
    Button::new(label).size(WIDTH, 34.0)
}

fn half(label: &str) -> Button<'_> {
    Button::new(label).fixed(WIDTH / 2.0 - 5.0, 32.0)
}

/// The battle alone, even if it is part of a campaign.
pub fn battle_of(seat: &SeatItem) -> Saved {
    Save { players: seat.players.seats.clone(), record: seat.game.record.clone() }.into()
}

pub fn for_battle(
    ui: &mut Ui,
    art: &mut Art,
    seat: &mut SeatItem,
    came_from: Option<Screen>,
    club_night: &mut ClubNight,
    dialog: &mut Dialog,
    commands: &mut Commands,
) {
    let setup = seat.playback.shown().setup.clone();
    heading(ui, &setup.scenario.title, seat.game.battle().seed(), dialog);
    ui.horizontal_wrapped(|ui| {
        common_entries(ui, || seat.players.save(&seat.game), &mut seat.notice, dialog);
        if half("Generals").tip("Hand any general to the computer, and give him a temperament.").show(ui) {
            *dialog = Dialog::Generals;
        }
        if half("Change the rules")
            .enabled(seat.game.battle().outcome().is_none())
            .tip("Go on from here under another ruleset or gun.")
            .show(ui)
        {
            *dialog = Dialog::Rules;
        }
        if half("Replay so far").show(ui) {
            commands.queue(after_keeping(show_replay(battle_of(seat), seat.players.save(&seat.game), 0)));
        }
        if seat.game.war.is_some() && half("Resolve the rest").show(ui) {
            let seats = seat.players.seats.in_haste();
            seat.game.with_battle(|battle| lab::play_on(battle, &seats, u64::MAX));
            seat.forget_commands();
            seat.playback.rebuild(&seat.game);
            *dialog = Dialog::None;
        }
    });
    ways_out(ui, came_from, commands);
    let before = seat.players.seats.clone();
    for side in Side::BOTH {
        let army = &setup.scenario.armies[side];
        player(ui, art, &army.name, Colours::of_uniform(&army.uniform, side), &mut seat.players.seats);
    }
    if seat.players.seats != before {
        seat.forget_commands();
    }
    ui.add_space(6.0);
    pickers::tick(ui, &mut seat.players.confirms_cards, "Hold the next card while I can undo");
    pickers::tick(ui, &mut club_night.0, club_label());
}

pub fn club_label() -> &'static str {
    "Club mode: full screen, with large cards and captions"
}

pub fn for_map(
    ui: &mut Ui,
    art: &mut Art,
    seat: &mut MapSeatItem,
    came_from: Option<Screen>,
    dialog: &mut Dialog,
    commands: &mut Commands,
) {
    let theatre = seat.playback.shown().theatre.clone();
    heading(ui, &theatre.title, seat.war.campaign.seed(), dialog);
    ui.horizontal_wrapped(|ui| {
        common_entries(ui, || seat.war.save(), &mut seat.notice, dialog);
        if half("Replay so far").show(ui) {
            commands.queue(after_keeping(show_replay(seat.war.save(), seat.war.save(), 0)));
        }
    });
    ways_out(ui, came_from, commands);
    for side in Side::BOTH {
        let nation = &theatre.nations[side];
        player(ui, art, &nation.name, Colours::of_uniform(&nation.uniform, side), &mut seat.war.players);
    }
    ui.add_space(6.0);
    pickers::tick(ui, &mut seat.choice.resolves_battles, "Resolve battles at once, without asking");
}

fn heading(ui: &mut Ui, title: &str, seed: u64, dialog: &mut Dialog) {
    ui.set_width(WIDTH);
    widgets::heading(ui, title, 24.0, theme::GOLD);
    widgets::text(ui, format!("Seed {seed}"), theme::italic(15.0), theme::MUTED);
    if entry("Resume").lit(true).show(ui) {
        *dialog = Dialog::None;
    }
}

fn common_entries(ui: &mut Ui, game: impl Fn() -> Saved, notice: &mut Notice, dialog: &mut Dialog) {
    if half("Save").tip("{Save}").show(ui) {
        (*notice, *dialog) = (saves::save_with_notice(&game()), Dialog::None);
    }
    if half("Load").tip("{Load}").show(ui) {
        *dialog = Dialog::load();
    }
    if half("How to play").tip("{Help}").show(ui) {
        *dialog = Dialog::Help { shows_rules: false };
    }
    if half("Settings").show(ui) {
        *dialog = Dialog::Settings { binding: None };
    }
}

fn after_keeping(going: impl Command<Out = ()>) -> impl Command<Out = ()> {
    move |world: &mut World| {
        if is_free_to_leave(world) {
            going.apply(world);
        }
    }
}

/// The label of the way back to where a game was begun, and how to get there.
pub fn way_back(came_from: Option<Screen>) -> Option<(&'static str, fn(&mut World))> {
    match came_from? {
        Screen::Lab => Some(("Back to the Lab", |world| clear(world, Screen::Lab))),
        Screen::Editor => Some(("Back to the editor", show_editor)),
        Screen::Club => Some(("Back to the tour", club::tour)),
        _ => None,
    }
}

fn ways_out(ui: &mut Ui, came_from: Option<Screen>, commands: &mut Commands) {
    for (label, go) in way_back(came_from).into_iter().chain([("Leave for the main menu", show_menu as fn(&mut World))])
    {
        if entry(label).tip("A game that you have played in is kept, and Continue takes it up again.").show(ui) {
            commands.queue(after_keeping(go));
        }
    }
}

fn player(ui: &mut Ui, art: &mut Art, name: &str, colours: Colours, seats: &mut Seats) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        widgets::badge(ui, art, colours, 18.0);
        widgets::heading(ui, &capitalised(name), 15.0, theme::GOLD);
    });
    pickers::players(ui, colours.side, &mut seats.sides[colours.side], &Player::ALL);
}

/// Lists of the rulesets and the guns. The rules as they would be, if another is picked.
pub fn other_rules<'a>(
    ui: &mut Ui,
    catalogue: &Catalogue,
    now: &BattleRules,
    scenario: &str,
    types: impl Iterator<Item = &'a UnitType>,
    commands: &mut Commands,
) -> Option<BattleRules> {
    let mut pick = |label, name: &str, summary: &str, kind| {
        let key = pickers::labelled(ui, label, 70.0, |ui| {
            pickers::listed(ui, label, name, ui.available_width(), catalogue, kind)
        });
        widgets::note(ui, summary);
        key
    };
    let ruleset = pick("Ruleset", &now.ruleset.name, &now.ruleset.summary, Kind::Ruleset);
    let gun = pick("Gun", &now.guns.usual.name, &now.guns.usual.summary, Kind::Gun);
    let library = Library::built_in();
    let changed = ruleset
        .map(|key| library.with_ruleset(now, &key, scenario))
        .or(gun.map(|key| library.with_gun(now, &key, types)))?;
    changed
        .map_err(|problems: Problems| commands.insert_resource(Toast::trouble(problems.to_string())))
        .ok()
        .filter(|rules| rules != now)
}

pub fn rules(ui: &mut Ui, seat: &mut SeatItem, catalogue: &Catalogue, dialog: &mut Dialog, commands: &mut Commands) {
    let setup = seat.game.battle().position().setup.clone();
    ui.set_width(520.0);
    widgets::heading(ui, "Change the Rules", 24.0, theme::GOLD);
    let words = "The armies stay as they stand. Another ruleset gathers in the cards and begins its own turn.";
    widgets::text(ui, words, theme::body(16.0), theme::PAPER);
    let types = setup.scenario.units.iter().map(|unit| &unit.kind);
    if let Some(rules) = other_rules(ui, catalogue, &setup.rules(), &setup.scenario.id, types, commands) {
        seat.change_rules(rules);
    }
    close_button(ui, dialog);
}
