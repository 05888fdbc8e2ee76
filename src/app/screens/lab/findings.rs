//! What the Lab has found, as a chart and a table.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_plot::{Bar, BarChart};

use crate::{
    app::{
        art::Colours,
        base::{catalogue::Catalogue, messages::Toast, shelf, states::Screen},
        navigation::{GoTo, WayBack},
        widgets::{self, Button, charts, pickers, theme},
    },
    content::shelf::Kind,
    lab::{self, Comparison, Tally},
    rules::side::{PerSide, Side},
    words::capitalised,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Wins,
    Rounds,
    Losses,
    Activations,
    LongestWait,
}

const MEASURES: [(Measure, &str); 5] = [
    (Measure::Wins, "Wins"),
    (Measure::Rounds, "Rounds"),
    (Measure::Losses, "Figures lost"),
    (Measure::Activations, "Activations"),
    (Measure::LongestWait, "Longest wait"),
];

impl Measure {
    fn of(self, tally: &Tally, side: Side) -> f64 {
        match self {
            Measure::Wins => 100.0 * tally.win_rate(side).rate(),
            Measure::Rounds => tally.a_game(tally.rounds),
            Measure::Losses => tally.a_game(tally.losses[side]),
            Measure::Activations => 100.0 * tally.activation_share(side),
            Measure::LongestWait => tally.longest_wait(side),
        }
    }

    fn unit(self) -> &'static str {
        if matches!(self, Measure::Wins | Measure::Activations) { "%" } else { "" }
    }
}

fn inks(comparison: &Comparison) -> PerSide<egui::Color32> {
    let uniforms = comparison.trials[0].batch.start.uniforms();
    charts::inks(PerSide::from_fn(|side| Colours::of_uniform(&uniforms[side], side)))
}

pub fn heading(ui: &mut Ui, comparison: &Comparison, commands: &mut Commands) {
    let name = format!("{} by {}", comparison.title, comparison.key);
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if Button::new("Export JSON").show(ui) {
                commands.insert_resource(shelf::export(&name, "json", &format!("{:#}\n", lab::to_json(comparison))));
            }
            if Button::new("Export CSV").show(ui) {
                // Without the mark, Excel misreads accents.
                let exported =
                    lab::to_csv(comparison).map(|text| shelf::export(&name, "csv", &format!("\u{feff}{text}")));
                commands.insert_resource(exported.unwrap_or_else(|error| Toast::trouble(error.to_string())));
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                widgets::heading(ui, &name, 20.0, theme::GOLD);
            });
        });
    });
}

pub fn show(
    ui: &mut Ui,
    comparison: &Comparison,
    measure: &mut Measure,
    catalogue: &Catalogue,
    commands: &mut Commands,
) {
    let kind = if comparison.key == "gun" { Kind::Gun } else { Kind::Ruleset };
    let labels: Vec<&str> = comparison.trials.iter().map(|trial| catalogue.title(kind, &trial.value)).collect();
    pickers::row(ui, "chart", measure, &MEASURES);
    chart(ui, comparison, *measure, &labels);
    ui.horizontal(|ui| {
        charts::legend(ui, inks(comparison), &comparison.sides);
        widgets::note(ui, "Each pair is in that order. Intervals are 95%. Click a value to watch a typical game.");
    });
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| table(ui, comparison, &labels, commands));
}

fn chart(ui: &mut Ui, comparison: &Comparison, measure: Measure, labels: &[&str]) {
    let tallies = || (0..).map(f64::from).zip(comparison.trials.iter().map(|trial| &trial.tally));
    let most = tallies().flat_map(|(_, tally)| Side::BOTH.map(|side| measure.of(tally, side))).fold(1.0, f64::max);
    let bounds = [-0.6..=labels.len() as f64 - 0.4, 0.0..=if measure.unit() == "%" { 101.0 } else { most * 1.1 }];
    let label =
        |at: f64| labels.get(at as usize).map(|it| it.chars().take(110 / labels.len()).collect()).unwrap_or_default();
    charts::chart(ui, 240.0, bounds, measure.unit(), label, |plot| {
        let series = match measure {
            Measure::Rounds => vec![(Side::Red, 0.0, theme::GOLD)],
            _ => [(Side::Red, -0.17), (Side::Black, 0.17)]
                .map(|(side, shift)| (side, shift, inks(comparison)[side]))
                .into(),
        };
        for (side, shift, colour) in series {
            let bars = tallies().map(|(at, tally)| {
                Bar::new(at + shift, measure.of(tally, side)).width(0.3).fill(colour.gamma_multiply(0.8))
            });
            plot.bar_chart(BarChart::new("", bars.collect()).color(colour).allow_hover(false));
            for (at, tally) in tallies().filter(|(_, tally)| measure == Measure::Wins && tally.games > 0) {
                charts::whisker(
                    plot,
                    at + shift,
                    tally.win_rate(side).interval().map(|bound| 100.0 * bound),
                    egui::Color32::WHITE,
                );
            }
        }
    });
}

fn table(ui: &mut Ui, comparison: &Comparison, labels: &[&str], commands: &mut Commands) {
    egui::Grid::new("findings").spacing([14.0, 4.0]).striped(true).show(ui, |ui| {
        ui.label("");
        for (what, side) in [("Wins", Side::Red), ("Wins", Side::Black), ("Change", Side::Red)] {
            let head = format!("{what}: {}", capitalised(&comparison.sides[side]));
            let mut job = theme::capitals(&head, 14.0, inks(comparison)[side]);
            job.wrap = egui::text::TextWrapping::truncate_at_width(150.0);
            let rect = ui.label(ui.painter().layout_job(job)).rect;
            widgets::name_widget(ui, &head, rect);
        }
        for head in ["Rounds", "Lost", "Activations", "Wait"] {
            widgets::heading(ui, head, 14.0, theme::GOLD);
        }
        ui.end_row();
        for (index, (trial, label)) in comparison.trials.iter().zip(labels).enumerate() {
            let tally = &trial.tally;
            let button =
                Button::new(label).fixed(if labels.iter().all(|it| it.len() < 8) { 70.0 } else { 150.0 }, 26.0);
            if button.named(&format!("watch {index}")).enabled(tally.games > 0).tip("Watch a typical game").show(ui) {
                let way_back = WayBack::new("Back to the Lab", GoTo::screen(Screen::LAB));
                commands.trigger(GoTo::game(trial.to_watch()).returning(way_back));
            }
            if tally.games == 0 {
                ui.end_row();
                continue;
            }
            for side in Side::BOTH {
                let [low, high] = tally.win_rate(side).interval().map(|bound| 100.0 * bound);
                widgets::text(
                    ui,
                    format!("{:.1}% ({low:.0}–{high:.0})", Measure::Wins.of(tally, side)),
                    theme::body(15.5),
                    inks(comparison)[side],
                );
            }
            let is_real = comparison.difference(index).is_some_and(|(_, is_chance)| !is_chance);
            widgets::text(
                ui,
                comparison.verdict(index),
                theme::body(15.5),
                if is_real { theme::GOLD } else { theme::MUTED },
            );
            widgets::text(ui, format!("{:.1}", Measure::Rounds.of(tally, Side::Red)), theme::body(15.5), theme::PAPER);
            for (measure, decimals) in [(Measure::Losses, 0), (Measure::Activations, 0), (Measure::LongestWait, 1)] {
                let pair = Side::BOTH.map(|side| format!("{:.decimals$}{}", measure.of(tally, side), measure.unit()));
                widgets::text(ui, pair.join(" : "), theme::body(15.5), theme::PAPER);
            }
            ui.end_row();
        }
    });
}

#[test]
fn each_army_is_charted_in_its_own_colour() {
    use crate::{
        ai::{Player, Seats},
        content::Library,
    };

    let start = |choices: &_| Library::built_in().start("even-match", choices);
    let seats = Seats::new(Player::Regular, Player::Regular);
    let comparison = Comparison::new(start, &default(), &"morale=6,8".parse().unwrap(), &seats, 1, 1).unwrap();
    let [france, austria] = inks(&comparison).0;
    assert!(france.b() > france.r() && austria.r() > austria.b(), "{france:?} {austria:?}");
}
