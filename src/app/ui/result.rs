//! Who won, and the reckoning.

use bevy::prelude::*;
use bevy_egui::egui;

use super::{
    Dialog, charts,
    game_menu::{battle_of, way_back},
    parts::boxed,
    show_menu, theme,
    widgets::{self, Button},
};
use crate::{
    ai::Seats,
    app::{
        art::{Art, Colours},
        replay::show_replay,
        saves,
        screens::{Screen, show_map, try_out},
    },
    content::save::Save,
    launch::fresh_seed,
    print,
    review::{LuckLine, Review, TurningPoint},
    rules::{
        event::Cause,
        position::Position,
        record::Record,
        side::{PerSide, Side},
    },
    words::{self, capitalised},
};

pub fn draw(
    ui: &mut egui::Ui,
    art: &mut Art,
    seat: &SeatItem,
    review: &Review,
    came_from: Option<Screen>,
    dialog: &mut Dialog,
    commands: &mut Commands,
) {
    let (position, scenario) = (seat.playback.shown(), seat.playback.shown().scenario());
    let winner = position.outcome.and_then(|outcome| outcome.winner);
    let verdict = verdict(winner.map(|side| (side, scenario.armies[side].name.as_str())), &seat.players.seats);
    let replay = |from| show_replay(battle_of(seat), seat.players.save(&seat.game), from);
    ui.set_width(1080.0);
    ui.vertical_centered(|ui| {
        widgets::heading(ui, &verdict, 34.0, theme::GOLD);
        let when = format!("{}, round {} of {}.", scenario.title, position.turn, scenario.rounds);
        widgets::text(
            ui,
            format!("{when} {}", words::outcome(position).unwrap_or_default()),
            theme::body(18.0),
            theme::PAPER,
        );
    });
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.x = 20.0;
    ui.columns_const(|columns| {
        let [left, right] = &mut columns.each_mut().map(widgets::unjustified);
        boxed(left, theme::paper(), 490.0, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| reckoning(ui, art, position, &review.luck));
        });
        let inks = charts::inks(PerSide::from_fn(|side| Colours::of(scenario, side)));
        right.horizontal(|ui| {
            widgets::heading(ui, "Figures, round by round", 15.0, theme::GOLD);
            charts::legend(ui, inks, &PerSide::from_fn(|side| scenario.armies[side].name.clone()));
        });
        charts::strength(right, 210.0, inks, &review.strength, &review.turning_points, None);
        widgets::section(right, "Turning points");
        egui::ScrollArea::vertical().id_salt("turns").max_height(220.0).show(right, |ui| {
            if let Some(event) = turning_points(ui, &review.turning_points) {
                commands.queue(replay(event));
            }
        });
        columns[0].advance_cursor_after_rect(left.min_rect());
    });
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        let entry = |label| Button::new(label).size(208.0, 36.0);
        if entry("See the field").show(ui) {
            *dialog = Dialog::None;
        }
        if entry("Replay").show(ui) {
            commands.queue(replay(0));
        }
        if entry("Export a report").tip("The battle with its maps, as one web page.").show(ui) {
            commands.insert_resource(saves::export(
                &format!("{} report", scenario.title),
                "html",
                &print::battle_report(&seat.game),
            ));
        }
        if seat.game.war.is_some() {
            if entry("Back to the map").size(426.0, 36.0).lit(true).show(ui) {
                commands.queue(show_map(seat.players.save(&seat.game)));
            }
            return;
        }
        let (label, go) = way_back(came_from).unwrap_or(("Main menu", show_menu));
        if entry(label).show(ui) {
            commands.queue(go);
        }
        if entry("Fight again").lit(true).tip("The same battle, with new cards and dice.").show(ui) {
            let record = Record::new(position.setup.clone(), fresh_seed());
            commands.queue(try_out(
                Save { players: seat.players.seats.clone(), record }.into(),
                came_from.unwrap_or(Screen::Menu),
            ));
        }
    });
}

/// The event that the player wants to see again.
pub fn turning_points(ui: &mut egui::Ui, points: &[TurningPoint]) -> Option<usize> {
    let mut wanted = None;
    if points.is_empty() {
        widgets::note(ui, "Nothing stands out.");
    }
    for (index, point) in points.iter().enumerate() {
        if watch_again(ui, &format!("turning point {index}"), &format!("Round {}. {}", point.round, point.text)) {
            wanted = Some(point.event);
        }
    }
    wanted
}

/// Whether the button beside these words has been pressed.
pub fn watch_again(ui: &mut egui::Ui, name: &str, words: &str) -> bool {
    let row = ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        let is_pressed = Button::icon(name, widgets::Icon::Play).tip("Watch it again").show(ui);
        widgets::text(ui, words, theme::body(15.0), theme::PAPER);
        is_pressed
    });
    row.inner
}

pub fn verdict(winner: Option<(Side, &str)>, seats: &Seats) -> String {
    match (winner, seats.lone_human()) {
        (None, _) => "A Draw".into(),
        (Some((side, _)), Some(human)) => if side == human { "Victory" } else { "Defeat" }.into(),
        (Some((_, name)), None) => format!("Victory for {name}"),
    }
}

fn reckoning(ui: &mut egui::Ui, art: &mut Art, position: &Position, luck: &[LuckLine]) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let row = |ui: &mut egui::Ui, label: &str, font: egui::FontId, figure: &dyn Fn(Side) -> String| {
        ui.columns_const(|[name, red, black]| {
            widgets::text(name, label, font.clone(), theme::INK);
            for (column, side) in [(red, Side::Red), (black, Side::Black)] {
                column.vertical_centered(|ui| widgets::text(ui, figure(side), font.clone(), theme::INK));
            }
        });
    };
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.columns_const(|[_, red, black]| {
        for (column, side) in [(red, Side::Red), (black, Side::Black)] {
            column.vertical_centered(|ui| {
                widgets::badge(ui, art, Colours::of(position.scenario(), side), 22.0);
                widgets::heading(ui, &capitalised(&position.scenario().armies[side].name), 17.0, theme::CRIMSON);
            });
        }
    });
    let plain = theme::body(16.0);
    row(ui, "Figures left", plain.clone(), &|side| {
        format!("{} of {}", position.strength(side), position.starting_strength[side])
    });
    for cause in Cause::ALL.into_iter().filter(|&cause| position.losses.0.iter().any(|losses| losses.by(cause).0 > 0)) {
        row(ui, &format!("   lost to {}", cause.name()), theme::italic(16.0), &|side| {
            position.losses[side].by(cause).to_string()
        });
    }
    row(ui, "Cannon shots", plain.clone(), &|side| position.shots[side].to_string());
    row(ui, "Points for objectives", plain, &|side| position.objective_points(side).to_string());
    row(ui, "Points in all", theme::bold(17.0), &|side| position.score(side).to_string());
    ui.add_space(6.0);
    widgets::heading(ui, "Cards and dice, against what was to be expected", 15.0, theme::CRIMSON);
    for line in luck {
        row(ui, line.label, theme::body(16.0), &|side| {
            let luck = line.by_side[side];
            let verdict = Some(luck.verdict()).filter(|word| word.ends_with("lucky")).map(|word| format!(", {word}"));
            format!("{:.0} for {:.1}{}", luck.actual, luck.expected, verdict.unwrap_or_default())
        });
    }
}
