//! Club mode: games that play themselves, with large cards and captions.

mod pairing;
mod tour;

use bevy::{input::keyboard::Key, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{self, Align, Layout},
};

pub use tour::Tour;
use tour::{Exhibit, stops_in_all, take_over};

use super::range::{self, Gunnery};
use crate::{
    app::{
        art::Art,
        base::{
            bindings::Action,
            key_name::KeyName,
            keyboard::Stroke,
            markers::{ClubNight, Laid},
            settings::Settings,
            states::{Dialogs, Screen},
        },
        navigation::{AddScreen, GoTo, MenuEntry, MenuPlace},
        panels::{cards, glass::Glass, overlay, side_panel, top_bar},
        playback::Playback,
        scene::Lens,
        table::Cards,
        widgets::{self, Button, OnScreen, parts, place_table_in, theme, window_ui},
    },
    rules::side::Side,
};

pub const CLUB: Screen = Screen("Club");

pub fn plugin(app: &mut App) {
    app.add_screen(CLUB, tour::open, draw).add_plugins((pairing::plugin, tour::plugin)).add_menu_entry(MenuEntry {
        place: MenuPlace::Narrow(20),
        label: "Club mode",
        tip: Some("For a projector: a tour of the rules, or two rulesets side by side."),
        choose: |world| pairing::DIALOG.apply(world),
    });
}

fn draw(
    mut contexts: EguiContexts,
    mut tables: Query<(Entity, &Exhibit, &mut Playback, &mut Lens, Has<Laid>, Option<&Gunnery>)>,
    cards: Cards,
    progress: Res<Tour>,
    settings: Res<Settings>,
    mut presses: MessageReader<Stroke>,
    dialogs: Dialogs,
    mut art: ResMut<Art>,
    mut commands: Commands,
) -> Result {
    let mut ui = window_ui(contexts.ctx_mut()?);
    let mut tables: Vec<_> = tables.iter_mut().collect();
    tables.sort_by_key(|(_, exhibit, ..)| exhibit.place);
    let Some(&(first, .., is_laid, _)) = tables.first() else { return Ok(()) };
    let action = |stroke: &Stroke| Action::of(&KeyName::all_on(&stroke.key), stroke.modifiers, &settings);
    let is_ours = |it: &&Stroke| it.is_plain_press() && !matches!(action(it), Some(Action::Mute | Action::FullScreen));
    // The press that opened this screen may still be waiting to be read.
    let pressed = presses.read().filter(is_ours).last().filter(|_| is_laid && !dialogs.is_open());
    egui::Panel::bottom("bottom").exact_size(46.0).frame(theme::bar()).show(&mut ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if Button::new("Main menu").show(ui) || pressed.is_some_and(|it| it.key.logical_key == Key::Escape) {
                commands.insert_resource(ClubNight(false));
                commands.trigger(GoTo::MENU);
            } else if pressed.is_some() {
                commands.queue(take_over(first));
            }
            if let Some((left, whole)) = progress.clock {
                if Button::new("Next").show(ui) {
                    commands.trigger(GoTo::screen(CLUB));
                }
                let words = format!("{} of {}", (progress.stops - 1) % stops_in_all() + 1, stops_in_all());
                ui.add(egui::ProgressBar::new(1.0 - left / whole).desired_width(150.0).text(words).corner_radius(3));
            }
            let mut speed = tables[0].2.speed;
            parts::speed_buttons(ui, &mut speed);
            tables.iter_mut().filter(|it| it.2.speed != speed).for_each(|it| it.2.speed = speed);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                OnScreen::note(ui.ctx(), |noted| noted.prompt = tables[0].1.title.clone());
                widgets::heading(ui, "Press any key to take over", 24.0, theme::GOLD);
            });
        });
    });
    let whole = ui.available_rect_before_wrap();
    let is_alone = tables.len() == 1;
    let width = whole.width() / tables.len() as f32;
    for (table, exhibit, playback, lens, is_laid, gunnery) in &mut tables {
        let rect = egui::Rect::from_min_size(
            whole.min + egui::vec2(width * exhibit.place as f32, 0.0),
            egui::vec2(width, whole.height()),
        );
        let ui = &mut ui.new_child(egui::UiBuilder::new().id_salt(*table).max_rect(rect));
        let art = &mut *art;
        let spread = cards.on(*table);
        egui::Panel::top(ui.id().with("title"))
            .exact_size(if is_alone { 126.0 } else { 122.0 })
            .frame(theme::bar())
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    widgets::heading(ui, &exhibit.title, if is_alone { 38.0 } else { 30.0 }, theme::GOLD);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| match (is_alone, gunnery.is_some()) {
                        (true, false) => [Side::Black, Side::Red]
                            .into_iter()
                            .for_each(|side| top_bar::army(ui, art, playback.shown(), side)),
                        (false, _)
                            if Button::new("Take over").named(&format!("take over {}", exhibit.place)).show(ui) =>
                        {
                            commands.queue(take_over(*table))
                        }
                        _ => {}
                    });
                });
                let size = if !is_alone {
                    19.0
                } else if exhibit.explanation.len() > 230 {
                    20.0
                } else {
                    24.0
                };
                widgets::text(ui, &exhibit.explanation, theme::body(size), theme::PAPER);
            });
        if is_alone {
            side_panel::panel(true).show(ui, |ui| {
                parts::side_column(ui, art, |ui, art| match gunnery {
                    Some(gunnery) => range::exhibit(ui, gunnery, playback),
                    None => {
                        cards::draw(ui, art, playback, &spread);
                        side_panel::caption(ui, playback, 200.0);
                        let news = playback.log().last().map(|line| line.phrase(playback.shown()));
                        parts::boxed(ui, theme::panel(), ui.available_height(), |ui| {
                            _ = widgets::Badged::of(&news.unwrap_or_default(), theme::body(21.0), theme::PAPER)
                                .show(ui, usize::MAX)
                        });
                    }
                })
            });
        } else {
            egui::Panel::bottom(ui.id().with("cards")).exact_size(150.0).frame(theme::bar().inner_margin(6)).show(
                ui,
                |ui| {
                    ui.horizontal_top(|ui| {
                        ui.allocate_ui_with_layout(egui::vec2(190.0, 136.0), Layout::top_down(Align::Min), |ui| {
                            cards::draw(ui, art, playback, &spread)
                        });
                        ui.vertical(|ui| {
                            side_panel::caption(ui, playback, 90.0);
                            ui.horizontal(|ui| {
                                ui.spacing_mut().item_spacing.x = 2.0;
                                Side::BOTH.into_iter().for_each(|side| top_bar::army(ui, art, playback.shown(), side));
                            });
                        });
                    });
                },
            );
        }
        let rect = place_table_in(ui, ui.available_rect_before_wrap(), lens, *is_laid);
        if *is_laid {
            overlay::commentary(&Glass::over(ui, rect, lens), art, playback, &spread);
        }
    }
    Ok(())
}
