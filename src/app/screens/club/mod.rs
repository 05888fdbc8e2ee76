//! Club mode: a programme of stops, each large enough for the back row.

mod bar;
mod evening;
mod organiser;
mod pairing;
mod presenter;
mod tally;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align, Layout, Ui},
};

pub use evening::Evening;
use evening::Exhibit;
use presenter::Bidding;

use super::lab;
use crate::{
    app::{
        art::Art,
        base::{awake::Awake, markers::Laid, states::Screen},
        dialogs::add_stop::AddSnapshot,
        navigation::{AddScreen, MenuEntry, MenuPlace},
        panels::{back_row, cards, glass::Glass, overlay, shot, side_panel, stakes_bar, top_bar},
        playback::Playback,
        scene::Lens,
        table::{Cards, Spread},
        widgets::{self, Button, OnScreen, parts, place_table_in, theme, window_ui},
    },
    content::programme::Show,
    rules::side::Side,
};

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::CLUB, evening::open, draw)
        .add_snapshot(Screen::CLUB, evening::snapshot)
        .add_plugins((organiser::plugin, presenter::plugin))
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Narrow(20),
            label: "Club mode",
            tip: Some("For a projector: the tour, a programme of your own, or two rulesets side by side."),
            choose: |world| organiser::DIALOG.apply(world),
        });
}

fn draw(
    mut contexts: EguiContexts,
    mut tables: Query<(Entity, &Exhibit, &Playback, &mut Lens, Has<Laid>)>,
    cards: Cards,
    mut evening: ResMut<Evening>,
    mut art: ResMut<Art>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) -> Result {
    let mut ui = window_ui(contexts.ctx_mut()?);
    let mut tables: Vec<_> = tables.iter_mut().collect();
    tables.sort_by_key(|(_, exhibit, ..)| exhibit.0);
    let first = tables.first().map(|&(_, _, playback, ..)| playback);
    OnScreen::note(ui.ctx(), |noted| noted.prompt.clone_from(&evening.headings[evening.at]));
    OnScreen::note(ui.ctx(), |noted| noted.notes.push(evening.scene.caption.clone()));
    let bottom = egui::Panel::bottom("bottom").exact_size(42.0).frame(theme::bar());
    bottom.show(&mut ui, |ui| bar::draw(ui, &mut evening, first.map(|playback| playback.speed), &mut commands));
    if first.is_none() && evening.scene.experiment.is_none() {
        page(&mut ui, &evening);
        return Ok(());
    }
    let is_a_shot = matches!(evening.stop().show, Show::Shot { .. });
    let is_alone = tables.len() == 1;
    heading(&mut ui, &mut art, &evening, first.filter(|_| is_alone && !is_a_shot));
    first.filter(|_| is_alone).into_iter().for_each(|playback| stakes_bar::tasks(&mut ui, playback.shown()));
    if let Some(experiment) = &mut evening.scene.experiment {
        experiment.collect(&mut awake);
        egui::CentralPanel::default()
            .frame(theme::column().fill(theme::SUNKEN))
            .show(&mut ui, |ui| lab::exhibit(ui, experiment));
    }
    let whole = ui.available_rect_before_wrap();
    let width = whole.width() / tables.len() as f32;
    for (table, &exhibit, playback, mut lens, is_laid) in tables {
        let rect = egui::Rect::from_min_size(
            whole.min + egui::vec2(width * exhibit.0 as f32, 0.0),
            egui::vec2(width, whole.height()),
        );
        let ui = &mut ui.new_child(egui::UiBuilder::new().id_salt(table).max_rect(rect));
        let spread = cards.on(table);
        match is_alone {
            true => beside_one(ui, &mut art, playback, &spread, is_a_shot),
            false => round_one_of_two(ui, &mut art, playback, exhibit, &mut commands),
        }
        let rect = place_table_in(ui, ui.available_rect_before_wrap(), &mut lens, is_laid);
        if is_laid {
            let glass = Glass::over(ui, rect, &lens);
            overlay::commentary(&glass, &mut art, playback, &spread);
            back_row::result(&glass, playback);
        }
    }
    Ok(())
}

fn round(ui: &mut Ui, playback: &Playback) {
    let position = playback.shown();
    widgets::text(
        ui,
        format!("Round {} of {}", position.turn, position.scenario().rounds),
        theme::bold(25.0),
        theme::PAPER,
    );
}

/// With the round and the armies, where there is one battle.
fn heading(ui: &mut Ui, art: &mut Art, evening: &Evening, battle: Option<&Playback>) {
    let caption = evening.scene.caption.replace("\n\n", " ");
    let caption = widgets::Badged::of(&caption.into(), theme::body(theme::BACK_ROW + 1.0), theme::PAPER);
    let caption = caption.lay_out(ui.painter(), ui.available_width() - 24.0, 4);
    let height = 50.0 + if evening.scene.caption.is_empty() { 0.0 } else { caption.size().y + 8.0 };
    egui::Panel::top("title").exact_size(height).frame(theme::bar()).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), 50.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                if let Some(playback) = battle {
                    [Side::Black, Side::Red]
                        .into_iter()
                        .for_each(|side| top_bar::army(ui, art, playback.shown(), side));
                    ui.add_space(12.0);
                    round(ui, playback);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    widgets::heading(ui, &evening.headings[evening.at], 38.0, theme::GOLD);
                });
            },
        );
        caption.show(ui);
    });
}

fn page(ui: &mut Ui, evening: &Evening) {
    egui::CentralPanel::default().frame(theme::column().fill(theme::TABLE).inner_margin(36)).show(ui, |ui| {
        theme::paper().inner_margin(48).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            let caption = &evening.scene.caption;
            let room = ui.available_size() - egui::vec2(0.0, 90.0);
            let set_in = |size| {
                widgets::Badged::of(&caption.into(), theme::body(size), theme::INK).centred().lay_out(
                    ui.painter(),
                    room.x,
                    usize::MAX,
                )
            };
            let words = [44.0, 36.0, 30.0, 26.0].map(set_in).into_iter().find(|it| it.size().y <= room.y);
            let words = words.unwrap_or_else(|| set_in(theme::BACK_ROW));
            egui::ScrollArea::vertical().id_salt(evening.at).show(ui, |ui| {
                ui.vertical_centered(|ui| {
                    ui.add_space(((room.y - words.size().y) / 2.5).max(0.0));
                    widgets::heading(ui, &evening.headings[evening.at], 60.0, theme::CRIMSON);
                    ui.add_space(12.0);
                    words.show(ui);
                });
            });
        });
    });
}

fn beside_one(ui: &mut Ui, art: &mut Art, playback: &Playback, spread: &Spread, is_a_shot: bool) {
    side_panel::panel(true).show(ui, |ui| {
        parts::side_column(ui, art, |ui, art| {
            if !shot::in_full(ui, art, playback) && !is_a_shot {
                cards::draw(ui, art, playback, spread);
                side_panel::caption(ui, playback, 156.0);
                side_panel::log(ui, playback);
            }
        })
    });
}

fn round_one_of_two(ui: &mut Ui, art: &mut Art, playback: &Playback, exhibit: Exhibit, commands: &mut Commands) {
    let frame = theme::bar().fill(theme::SUNKEN);
    egui::Panel::top(ui.id().with("name")).exact_size(40.0).frame(frame).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if Button::new("Take over").named(&format!("take over {}", exhibit.0)).show(ui) {
                commands.queue(Bidding::TakeOver(exhibit.0));
            }
            round(ui, playback);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                widgets::heading(ui, &playback.shown().setup.ruleset.name, 28.0, theme::GOLD);
            });
        });
    });
    let under = egui::Panel::bottom(ui.id().with("tally")).exact_size(tally::HEIGHT).frame(frame.inner_margin(6));
    under.show(ui, |ui| tally::draw(ui, art, playback));
}
