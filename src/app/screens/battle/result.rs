//! Who won, and the reckoning.

use bevy::prelude::*;
use bevy_egui::egui;

use super::replay_of;
use crate::{
    app::{
        art::{Art, Colours},
        base::{
            shelf,
            states::{Dialog, Dialogs, Screen},
        },
        navigation::{GoTo, Luggage, WayBack},
        orders::{Controls, ControlsItem},
        panels::looking_back::{turning_points, verdict},
        table::Game,
        widgets::{self, AddDialog, Button, Modal, OnScreen, charts, parts::boxed, theme},
    },
    content::save::Save,
    launch::fresh_seed,
    print,
    review::{LuckLine, Review},
    rules::{
        event::Ending,
        position::{LostTo, Position},
        side::{PerSide, Side},
        viewer::Viewer,
    },
    words::{self, capitalised},
};

pub const DIALOG: Dialog = Dialog::named("result");

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(DIALOG), review).add_dialog(DIALOG, draw);
}

/// With the last position, now that it has no secrets.
#[derive(Component)]
struct Reviewed(Review, Position);

fn review(table: Single<(Entity, &Game)>, mut commands: Commands) {
    let (table, game) = *table;
    if let Some(record) = game.finished() {
        commands.entity(table).insert(Reviewed(Review::of(record), record.battle().position().clone()));
    }
}

fn draw(
    mut modal: Modal,
    table: Single<(Controls, &Reviewed)>,
    mut art: ResMut<Art>,
    way_back: Res<WayBack>,
    mut commands: Commands,
) -> Result {
    let (controls, review) = table.into_inner();
    modal.show(|ui, dialogs| contents(ui, &mut art, &controls, review, &way_back, dialogs, &mut commands))
}

fn contents(
    ui: &mut egui::Ui,
    art: &mut Art,
    controls: &ControlsItem,
    Reviewed(review, position): &Reviewed,
    way_back: &WayBack,
    dialogs: &mut Dialogs,
    commands: &mut Commands,
) {
    let scenario = position.scenario();
    let winner = position.outcome.and_then(|outcome| outcome.winner);
    let verdict = verdict(winner.map(|side| (side, scenario.armies[side].name.as_str())), &controls.players.seats);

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
        if let Some(consequence) = controls.game.consequence() {
            widgets::text(ui, consequence, theme::body(17.0), theme::GOLD);
        }
    });
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.x = 20.0;
    ui.columns_const(|columns| {
        let [left, right] = &mut columns.each_mut().map(widgets::unjustified);
        boxed(left, theme::paper(), if controls.game.is_in_campaign() { 464.0 } else { 490.0 }, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| reckoning(ui, art, position, &review.luck));
        });
        let inks = charts::inks(PerSide::from_fn(|side| Colours::of(scenario, side)));
        right.horizontal(|ui| {
            widgets::heading(ui, "Figures, round by round", 15.0, theme::GOLD);
            charts::legend(ui, inks, &PerSide::from_fn(|side| scenario.armies[side].name.clone()));
        });
        charts::strength(right, 210.0, inks, &review.strength, &review.turning_points, None);
        widgets::section(right, "Turning points");
        egui::ScrollArea::vertical()
            .id_salt("turns")
            .max_height(if controls.game.is_in_campaign() { 194.0 } else { 220.0 })
            .show(right, |ui| {
                if let Some(event) = turning_points(ui, &review.turning_points, scenario) {
                    commands.trigger(replay_of(controls, event));
                }
            });
        columns[0].advance_cursor_after_rect(left.min_rect());
    });
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        let entry = |label| Button::new(label).size(208.0, 36.0);
        if entry("See the field").show(ui) {
            dialogs.close();
        }
        if entry("Replay").show(ui) {
            commands.trigger(replay_of(controls, 0));
        }
        if entry("Export a report").tip("The battle with its maps, as one web page.").show(ui)
            && let Some(record) = controls.game.finished()
        {
            commands.insert_resource(shelf::export(
                &format!("{} report", scenario.title),
                "html",
                &print::battle_report(&record.told_to(Viewer::Umpire)),
            ));
        }
        if controls.game.is_in_campaign() {
            if entry("Back to the map").size(426.0, 36.0).lit(true).show(ui) {
                commands.trigger(GoTo::screen(Screen::MAP).with(Luggage::Game(controls.save())));
            }
            return;
        }
        let (label, going) = way_back.or_menu();
        if entry(label).show(ui) {
            commands.trigger(going.clone());
        }
        if entry("Fight again").lit(true).tip("The same battle, with new cards and dice.").show(ui) {
            let again = Save::new(controls.players.seats.clone(), position.setup.clone(), fresh_seed());
            commands.trigger(GoTo::game(again.into()).returning(way_back.clone()));
        }
    });
}

fn reckoning(ui: &mut egui::Ui, art: &mut Art, position: &Position, luck: &[LuckLine]) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let row = |ui: &mut egui::Ui, label: &str, font: egui::FontId, figure: &dyn Fn(Side) -> String| {
        OnScreen::note(ui.ctx(), |noted| {
            noted.notes.push(format!("{} {}", label.trim(), Side::BOTH.map(figure).join(" ")))
        });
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
    // An army can break while it is ahead on points, so only what decided the battle is stressed.
    let stressed_by = |endings: &[Ending]| {
        let decided = position.outcome.is_some_and(|outcome| endings.contains(&outcome.reason));
        if decided { theme::bold(17.0) } else { plain.clone() }
    };
    if position.scenario().mission.is_set() {
        row(ui, "Mission", stressed_by(&[Ending::Mission]), &|side| {
            let lines = position.scenario().mission.victories.iter().filter(|victory| victory.side == side);
            let best = lines
                .map(|victory| position.progress(victory))
                .min_by_key(|(done, needed)| needed.saturating_sub(*done));
            best.map_or("–".into(), |(done, needed)| format!("{done} of {needed}"))
        });
    }
    row(ui, "Figures left", stressed_by(&[Ending::Broken]), &|side| {
        format!("{} of {}", position.strength(side), position.starting_strength[side])
    });
    for cause in LostTo::ALL.into_iter().filter(|&cause| position.losses.0.iter().any(|losses| losses.to(cause).0 > 0))
    {
        row(ui, &format!("   lost to {}", cause.name()), theme::italic(16.0), &|side| {
            position.losses[side].to(cause).to_string()
        });
    }
    if position.losses.0.iter().any(|losses| losses.rallied.0 > 0) {
        row(ui, "   came back", theme::italic(16.0), &|side| position.losses[side].rallied.to_string());
    }
    row(ui, "Cannon shots", plain.clone(), &|side| position.shots[side].to_string());
    row(ui, "Points for objectives", plain.clone(), &|side| position.objective_points(side).to_string());
    let on_points = stressed_by(&[Ending::Nightfall, Ending::Joker, Ending::Spent]);
    row(ui, "Points in all", on_points, &|side| position.score(side).to_string());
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
