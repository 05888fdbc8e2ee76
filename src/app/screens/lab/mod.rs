//! The Lab's screen: what to compare, and the games being played for it.

mod findings;
mod form;

use std::{
    sync::{
        Mutex,
        mpsc::{Receiver, TryRecvError, TrySendError, sync_channel},
    },
    thread,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use bevy_egui::{EguiContexts, egui};

use findings::Measure;
use form::Inquiry;

use super::editor::Workbench;
use crate::{
    app::{
        art::Art,
        base::{awake::Awake, bindings::Action, catalogue::Catalogue, keyboard::Keys, states::Screen},
        navigation::{AddScreen, Arrival, GoTo, Luggage, MenuEntry, MenuPlace, WayBack},
        widgets::{self, Button, OnScreen, parts, theme, window_ui},
    },
    lab::Comparison,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Lab>()
        .add_screen(Screen::LAB, open, draw)
        .add_systems(Update, cancel_on_leaving.run_if(state_changed::<Screen>))
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Narrow(30),
            label: "The Lab",
            tip: Some("Compare rules over thousands of games."),
            choose: |world| world.trigger(GoTo::screen(Screen::LAB)),
        });
}

fn open(world: &mut World, luggage: Luggage) -> Option<Arrival> {
    world.resource_scope(|world, mut lab: Mut<Lab>| match luggage {
        Luggage::File(listing) => lab.inquiry.battle = listing.key,
        _ => lab.inquiry.reset_if_gone(world.resource()),
    });
    Some(Arrival::default())
}

#[derive(Resource, Default)]
struct Lab {
    inquiry: Inquiry,
    /// As far as it has got.
    comparison: Option<Comparison>,
    /// Dropping it stops the games.
    running: Option<Mutex<Receiver<Comparison>>>,
    measure: Measure,
    trouble: String,
}

impl Lab {
    fn run(&mut self, mut comparison: Comparison, wake: impl Fn() + Send + 'static) -> Result<(), String> {
        // Progress that nobody is there to see is passed over, instead of piling up.
        let (sender, receiver) = sync_channel(1);
        // Threads of its own, so that the table's art does not queue behind thousands of games.
        let pool = rayon::ThreadPoolBuilder::new().build().map_err(|error| error.to_string())?;
        self.comparison = Some(comparison.clone());
        let play = move || {
            while pool.install(|| comparison.advance()) {
                if let Err(TrySendError::Disconnected(_)) = sender.try_send(comparison.clone()) {
                    return;
                }
                wake();
            }
            _ = sender.send(comparison);
            drop(sender);
            wake();
        };
        thread::Builder::new().spawn(play).map_err(|error| error.to_string())?;
        self.running = Some(Mutex::new(receiver));
        Ok(())
    }

    /// Whether there was any news.
    fn collect(&mut self) -> bool {
        let mut is_news = false;
        while let Some(Ok(receiver)) = self.running.as_mut().map(Mutex::get_mut) {
            match receiver.try_recv() {
                Ok(comparison) => self.comparison = Some(comparison),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.running = None,
            }
            is_news = true;
        }
        is_news
    }
}

/// The games go on only while the Lab is up, or one of them is being watched.
fn cancel_on_leaving(screen: Res<State<Screen>>, way_back: Res<WayBack>, mut lab: ResMut<Lab>) {
    if *screen != Screen::LAB && !way_back.leads_to(Screen::LAB) {
        lab.running = None;
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut lab: ResMut<Lab>,
    catalogue: Res<Catalogue>,
    bench: Option<Res<Workbench>>,
    proxy: Res<EventLoopProxyWrapper>,
    keys: Res<Keys>,
    mut art: ResMut<Art>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) -> Result {
    let mut ui = window_ui(contexts.ctx_mut()?);
    let lab = &mut *lab;
    if lab.collect() {
        awake.keep();
    }
    egui::Panel::top("top").exact_size(54.0).frame(theme::bar()).show(&mut ui, |ui| {
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            parts::masthead(ui, &mut art, "The Lab", "What is a rule worth?");
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if Button::new("Main menu").show(ui) || keys.just_pressed(Action::Back) {
                    commands.trigger(GoTo::MENU);
                }
                if bench.is_some() && Button::new("Back to the editor").show(ui) {
                    commands.trigger(GoTo::screen(Screen::EDITOR));
                }
            });
        });
    });
    egui::Panel::left("question").exact_size(370.0).resizable(false).frame(theme::column()).show(&mut ui, |ui| {
        egui::Panel::bottom("run").frame(egui::Frame::NONE).show_separator_line(false).show(ui, |ui| {
            widgets::text(ui, &lab.trouble, theme::body(15.0), theme::ALARM);
            let label = if lab.running.is_some() { "Cancel" } else { "Run" };
            if Button::new(label).size(ui.available_width(), 40.0).lit(lab.running.is_none()).show(ui)
                && lab.running.take().is_none()
            {
                let proxy = (**proxy).clone();
                let comparison = lab.inquiry.comparison(&catalogue);
                let begun = comparison.and_then(|it| lab.run(it, move || _ = proxy.send_event(WinitUserEvent::WakeUp)));
                lab.trouble = begun.err().unwrap_or_default();
            }
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| lab.inquiry.show(ui, &catalogue));
    });
    egui::CentralPanel::default().frame(theme::column().fill(theme::SUNKEN)).show(&mut ui, |ui| {
        let Some(comparison) = &lab.comparison else {
            let words = "Choose a battle and one thing to vary, and press Run.\nThe computer plays the same deals under each value, on every core.";
            ui.centered_and_justified(|ui| widgets::text(ui, words, theme::italic(20.0), theme::MUTED));
            return;
        };
        let (played, whole) = comparison.progress();
        let stopped = if lab.running.is_none() && played < whole { ", cancelled" } else { "" };
        let words = format!("{played} of {whole} games{stopped}");
        OnScreen::note(ui.ctx(), |noted| noted.prompt.clone_from(&words));
        findings::heading(ui, comparison, &mut commands);
        ui.add(egui::ProgressBar::new(played as f32 / whole as f32).text(words).corner_radius(3));
        findings::show(ui, comparison, &mut lab.measure, &catalogue, &mut commands);
    });
    Ok(())
}
