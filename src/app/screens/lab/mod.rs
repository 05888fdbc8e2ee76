//! The Lab's screen: what to compare, and the games being played for it.

mod bars;
mod experiment;
mod findings;
mod form;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

pub use experiment::Experiment;
#[cfg(any(test, target_family = "wasm"))]
pub use experiment::Series;
use findings::Measure;
pub use findings::exhibit;
use form::Inquiry;

use super::editor::Workbench;
use crate::app::{
    art::Art,
    base::{
        awake::Awake,
        bindings::Action,
        catalogue::Catalogue,
        keyboard::Keys,
        messages::Toast,
        states::{Dialogs, Screen},
    },
    dialogs::add_stop::{self, AddSnapshot},
    navigation::{AddScreen, Arrival, GoTo, Luggage, MenuEntry, MenuPlace, WayBack},
    widgets::{self, Button, OnScreen, parts, theme, window_ui},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Lab>()
        .add_screen(Screen::LAB, open, draw)
        .add_snapshot(Screen::LAB, |world| world.resource::<Lab>().inquiry.snapshot(world.resource()))
        .add_systems(Update, cancel_on_leaving.run_if(state_changed::<Screen>))
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Narrow(30),
            label: "The Lab",
            tip: Some("What if a rule were different? Ask a thousand games."),
            choose: |world| world.trigger(GoTo::screen(Screen::LAB)),
        });
}

fn open(world: &mut World, luggage: Luggage) -> Option<Arrival> {
    world.resource_scope(|world, mut lab: Mut<Lab>| {
        match luggage {
            Luggage::File(listing) => lab.inquiry.turn_to(listing.key, default()),
            Luggage::WhatIf(setup, given) => {
                let found = world.resource_mut::<Catalogue>().choices_for(&setup, &given);
                let (battle, choices) = found.map_err(|trouble| world.insert_resource(Toast::trouble(trouble))).ok()?;
                *lab = default();
                lab.inquiry.turn_to(battle, choices);
            }
            _ => lab.inquiry.reset_if_gone(world.resource()),
        }
        Some(Arrival::default())
    })
}

#[derive(Resource, Default)]
struct Lab {
    inquiry: Inquiry,
    experiment: Option<Experiment>,
    measure: Measure,
    trouble: String,
}

impl Lab {
    fn run(&mut self, catalogue: &Catalogue) {
        let begun = self.inquiry.comparison(catalogue).map(Experiment::begin);
        self.trouble = begun.map(|experiment| self.experiment = Some(experiment)).err().unwrap_or_default();
    }
}

/// The games go on only while the Lab is up, or one of them is being watched.
fn cancel_on_leaving(screen: Res<State<Screen>>, way_back: Res<WayBack>, mut lab: ResMut<Lab>) {
    if *screen != Screen::LAB && !way_back.leads_to(Screen::LAB) {
        lab.experiment.iter_mut().for_each(Experiment::cancel);
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut lab: ResMut<Lab>,
    catalogue: Res<Catalogue>,
    bench: Option<Res<Workbench>>,
    way_back: Res<WayBack>,
    keys: Res<Keys>,
    dialogs: Dialogs,
    mut art: ResMut<Art>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) -> Result {
    let mut ui = window_ui(contexts.ctx_mut()?);
    let lab = &mut *lab;
    lab.experiment.iter_mut().for_each(|experiment| experiment.collect(&mut awake));
    egui::Panel::top("top").exact_size(54.0).frame(theme::bar()).show(&mut ui, |ui| {
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            parts::masthead(ui, &mut art, "The Lab", "What is a rule worth?");
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let (label, going) = way_back.or_menu();
                if Button::new(label).show(ui) || (keys.just_pressed(Action::Back) && !dialogs.is_open()) {
                    commands.trigger(going.clone());
                }
                if bench.is_some() && way_back.offer().is_none() && Button::new("Back to the editor").show(ui) {
                    commands.trigger(GoTo::screen(Screen::EDITOR));
                }
                add_stop::button(ui, &mut commands);
            });
        });
    });
    egui::Panel::left("question").exact_size(390.0).resizable(false).frame(theme::column()).show(&mut ui, |ui| {
        egui::Panel::bottom("run").frame(egui::Frame::NONE).show_separator_line(false).show(ui, |ui| {
            widgets::text(ui, &lab.trouble, theme::body(15.0), theme::ALARM);
            let running = lab.experiment.as_mut().filter(|experiment| experiment.is_running());
            let label = if running.is_some() { "Cancel" } else { "Run" };
            if Button::new(label).size(ui.available_width(), 40.0).lit(running.is_none()).show(ui) {
                match running {
                    Some(experiment) => experiment.cancel(),
                    None => lab.run(&catalogue),
                }
            }
        });
        if lab.inquiry.show(ui, &catalogue) {
            lab.experiment = None;
            lab.trouble.clear();
            if lab.inquiry.has_changes() {
                lab.run(&catalogue);
            }
        }
    });
    egui::CentralPanel::default().frame(theme::column().fill(theme::SUNKEN)).show(&mut ui, |ui| {
        let Some(experiment) = &lab.experiment else {
            let size = theme::sized(ui.ctx(), 20.0, 30.0);
            ui.centered_and_justified(|ui| {
                widgets::text(ui, lab.inquiry.invitation(), theme::italic(size), theme::MUTED)
            });
            return;
        };
        OnScreen::note(ui.ctx(), |noted| noted.prompt = experiment.progress_in_words());
        findings::heading(ui, &experiment.comparison, &mut commands);
        match theme::is_club(ui.ctx()) {
            true => exhibit(ui, experiment),
            false => findings::show(ui, experiment, &mut lab.measure, &way_back, &mut commands),
        }
    });
    Ok(())
}
