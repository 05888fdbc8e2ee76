//! What the Lab has found, as a sentence, bars and a table.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{Experiment, bars};
use crate::{
    app::{
        art::Colours,
        base::{messages::Toast, shelf, states::Screen},
        navigation::{GoTo, WayBack},
        widgets::{self, Badged, Button, OnScreen, charts, pickers, theme},
    },
    lab::{self, Comparison, Tally},
    print,
    rules::side::{PerSide, Side},
    words::{Phrase, capitalised},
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
    pub fn of(self, tally: &Tally, side: Side) -> f64 {
        match self {
            Measure::Wins => 100.0 * tally.win_rate(side).rate(),
            Measure::Rounds => tally.a_game(tally.rounds),
            Measure::Losses => tally.a_game(tally.losses[side]),
            Measure::Activations => 100.0 * tally.activation_share(side),
            Measure::LongestWait => tally.longest_wait(side),
        }
    }

    pub fn decimals(self) -> usize {
        matches!(self, Measure::Rounds | Measure::LongestWait).into()
    }

    pub fn unit(self) -> &'static str {
        if matches!(self, Measure::Wins | Measure::Activations) { "%" } else { "" }
    }
}

pub fn inks(comparison: &Comparison) -> PerSide<egui::Color32> {
    let uniforms = comparison.trials[0].batch.start.uniforms();
    charts::inks(PerSide::from_fn(|side| Colours::of_uniform(&uniforms[side], side)))
}

pub fn heading(ui: &mut Ui, comparison: &Comparison, commands: &mut Commands) {
    let name = match comparison.is_a_what_if() {
        true => comparison.title.clone(),
        false => format!("{} by {}", comparison.title, comparison.key),
    };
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
            let is_whole = comparison.progress().0 == comparison.progress().1;
            if Button::new("Export a sheet").enabled(is_whole).tip("One page to print, as a handout.").show(ui) {
                commands.insert_resource(shelf::export(&name, "html", &print::comparison_sheet(comparison)));
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                widgets::heading(ui, &name, theme::sized(ui.ctx(), 20.0, 28.0), theme::GOLD);
            });
        });
    });
}

/// The answer in a sentence, or until then how far the games have got.
fn answer(ui: &mut Ui, experiment: &Experiment) {
    let size = theme::sized(ui.ctx(), 21.0, 30.0);
    let (played, whole) = experiment.comparison.progress();
    ui.vertical(|ui| {
        ui.set_min_height(3.5 * size);
        if played < whole {
            ui.add(egui::ProgressBar::new(played as f32 / whole as f32).corner_radius(3));
            widgets::text(ui, experiment.progress_in_words(), theme::italic(size), theme::MUTED);
        } else {
            let answer = experiment.comparison.answer();
            OnScreen::note(ui.ctx(), |noted| noted.notes.push(answer.clone()));
            widgets::text(ui, answer, theme::body(size), theme::PAPER);
        }
    });
}

fn key(ui: &mut Ui, comparison: &Comparison, lead: &str, more: &str) {
    let size = theme::sized(ui.ctx(), 15.5, 26.0);
    let sides = Phrase::of_both(|side| capitalised(&comparison.sides[side]));
    Badged::of(&Phrase::from(lead).then(sides), theme::bold(size), theme::GOLD)
        .and(&more.into(), theme::body(size), theme::MUTED)
        .show(ui, 2);
}

/// For the back row: only the answer, and who won how often.
pub fn exhibit(ui: &mut Ui, experiment: &Experiment) {
    let comparison = &experiment.comparison;
    answer(ui, experiment);
    key(ui, comparison, "Games won by  ", &format!("   of {} each", comparison.games));
    bars::draw(ui, comparison, Measure::Wins, ui.available_height());
}

pub fn show(ui: &mut Ui, experiment: &Experiment, measure: &mut Measure, way_back: &WayBack, commands: &mut Commands) {
    let comparison = &experiment.comparison;
    answer(ui, experiment);
    pickers::row(ui, "chart", measure, &MEASURES);
    bars::draw(ui, comparison, *measure, 250.0);
    let more = format!(
        "   {} games each. Gold lines and brackets are 95% intervals. Click a value to watch a typical game.",
        comparison.games
    );
    key(ui, comparison, "", &theme::with_keys(ui.ctx(), &more));
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| table(ui, comparison, way_back, commands));
}

fn table(ui: &mut Ui, comparison: &Comparison, way_back: &WayBack, commands: &mut Commands) {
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
        for (index, trial) in comparison.trials.iter().enumerate() {
            let tally = &trial.tally;
            let button = Button::new(&trial.label).fixed(140.0, 26.0);
            if button.named(&format!("watch {index}")).enabled(tally.games > 0).tip("Watch a typical game").show(ui) {
                let way_back = WayBack::new("Back to the Lab", GoTo::screen(Screen::LAB).returning(way_back.clone()));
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
