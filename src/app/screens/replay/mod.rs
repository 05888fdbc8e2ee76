//! The replay screen: step, scrub, and play on from any point.

mod tape;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align, Layout, Ui},
};

pub use tape::Replay;

use crate::{
    app::{
        art::{Art, Colours},
        base::{bindings::Action, keyboard::Keys, markers::Laid, messages::Toast, states::Screen},
        dialogs::add_stop::{AddSnapshot, Snapshot},
        navigation::{AddScreen, GoTo, WayBack},
        panels::{cards, glass::Glass, looking_back, overlay, shot, side_panel, stakes_bar, top_bar},
        playback::{MapPlayback, Playback},
        scene::{Lens, cell_pointed_at},
        table::Cards,
        widgets::{self, Button, Icon, charts, parts, pickers, place_table, theme, touch::Touch, window_ui},
    },
    content::save::Saved,
    rules::{
        side::{PerSide, Side},
        viewer::Viewer,
    },
    words::past_battle,
};

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::REPLAY, tape::open, draw).add_snapshot(Screen::REPLAY, snapshot).add_plugins(tape::plugin);
}

fn snapshot(world: &mut World) -> Result<Snapshot, String> {
    let replay = world.query::<&Replay>().single(world).map_err(|error| error.to_string())?;
    Snapshot::of_game(replay.game.clone())?;
    Snapshot::of_game(replay.branch().ok_or("A rule has been corrected since, so this game cannot go on from here.")?)
}

fn draw(
    mut contexts: EguiContexts,
    table: Single<(Entity, &mut Replay, AnyOf<(&mut Playback, &mut MapPlayback)>, &mut Lens, Has<Laid>)>,
    cards: Cards,
    way_back: Res<WayBack>,
    keys: Res<Keys>,
    mut art: ResMut<Art>,
    mut touch: Local<Touch>,
    mut commands: Commands,
) -> Result {
    let (table, mut replay, (mut battle, mut map), mut lens, is_laid) = table.into_inner();
    let mut ui = window_ui(contexts.ctx_mut()?);
    let spread = cards.on(table);
    let mut actions: Vec<Action> = keys.get_just_pressed().copied().collect();
    let armies = PerSide::from_fn(|side| match &replay.game {
        Saved::Battle(save) => Colours::of(save.record.battle().position().scenario(), side),
        Saved::Campaign(save) => Colours::of_nation(&save.campaign.situation().theatre, side),
    });
    let inks = charts::inks(armies);
    egui::Panel::top("top").exact_size(54.0).frame(theme::bar()).show(&mut ui, |ui| match (&battle, &map) {
        (Some(playback), _) => top_bar::draw(ui, &mut art, playback, None),
        (_, Some(playback)) => {
            let situation = playback.shown();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                parts::masthead(ui, &mut art, &situation.theatre.title, &situation.date().to_string());
                parts::clock(ui, "TURN", situation.turn, situation.theatre.turns);
                ui.add_space(24.0);
                charts::legend(ui, inks, &PerSide::from_fn(|side| situation.theatre.nations[side].name.clone()));
            });
        }
        _ => {}
    });
    let is_paused = battle.as_ref().map_or(map.as_ref().is_some_and(|it| it.is_paused), |it| it.is_paused());
    egui::Panel::bottom("bottom").exact_size(50.0).frame(theme::bar()).show(&mut ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ways_on(ui, &replay, &way_back, actions.contains(&Action::Back), &mut commands);
            if let Some(speed) = battle.as_mut().map(|it| &mut it.speed).or(map.as_mut().map(|it| &mut it.speed)) {
                parts::speed_buttons(ui, speed);
            }
            actions.extend(
                Button::icon("Step", Icon::Step)
                    .tip("One step on ({CursorRight})")
                    .show(ui)
                    .then_some(Action::CursorRight),
            );
            actions.extend(parts::pause_button(ui, is_paused).then_some(Action::Pause));
            actions.extend(
                Button::icon("Step back", Icon::Back)
                    .tip("One step back ({CursorLeft})")
                    .show(ui)
                    .then_some(Action::CursorLeft),
            );
            ui.add_space(10.0);
            let mut point = replay.cursor;
            if pickers::slider(ui, "scrub", &mut point, replay.length(), ui.available_width() - 6.0) {
                replay.sought = Some(point);
            }
        });
    });
    for action in actions {
        let steps = matches!(action, Action::CursorLeft | Action::CursorRight | Action::Step);
        if steps {
            replay.sought = Some(replay.neighbour(action != Action::CursorLeft));
        }
        let action = if steps && !is_paused { Action::Pause } else { action };
        match (&mut battle, &mut map) {
            (Some(playback), _) if action != Action::Step => _ = playback.obey(action),
            (_, Some(playback)) => {
                playback.is_paused = is_paused ^ (action == Action::Pause);
                playback.speed = action.speed().unwrap_or(playback.speed);
            }
            _ => {}
        }
    }
    let is_large = theme::is_club(ui.ctx());
    side_panel::panel(is_large).show(&mut ui, |ui| {
        parts::side_column(ui, &mut art, |ui, art| {
            if let Some(playback) = &battle {
                if is_large && shot::in_full(ui, art, playback) {
                    return;
                }
                if replay.may_be_watched_as_anybody() {
                    choose_viewer(ui, &mut replay);
                }
                cards::draw(ui, art, playback, &spread);
                side_panel::card_count(ui, playback);
                side_panel::caption(ui, playback, if is_large { 156.0 } else { 90.0 });
                side_panel::log(ui, playback);
            } else if let Some(playback) = &map {
                parts::boxed(ui, theme::panel(), ui.available_height(), |ui| parts::diary(ui, playback.diary()));
            }
        });
    });
    egui::Panel::bottom("history").exact_size(124.0).frame(theme::column().inner_margin(6)).show(&mut ui, |ui| {
        ui.columns_const(|columns| {
            let [left, right] = &mut columns.each_mut().map(widgets::unjustified);
            charts::strength(left, 112.0, inks, &replay.strength, &replay.turning_points, Some(replay.cursor));
            egui::ScrollArea::vertical().id_salt(table).auto_shrink(false).show(right, |ui| match &battle {
                Some(playback) => {
                    replay.sought = replay.sought.or(looking_back::turning_points(
                        ui,
                        &replay.turning_points,
                        playback.shown().scenario(),
                    ))
                }
                None => battles(ui, &replay, &mut commands),
            });
        });
    });
    battle.iter().for_each(|playback| stakes_bar::show(&mut ui, playback.shown()));
    let rect = place_table(&ui, &mut lens, is_laid);
    touch.read(&ui, rect, &mut lens, |point| cell_pointed_at(battle.as_ref()?.shown(), point), |_| false);
    if let Some(playback) = battle.as_ref().filter(|_| is_laid) {
        let glass = Glass::over(&ui, rect, &lens);
        overlay::commentary(&glass, &mut art, playback, &spread);
        touch.hovered.into_iter().for_each(|cell| overlay::name_cell(&glass, playback, cell, ""));
    }
    Ok(())
}

fn choose_viewer(ui: &mut Ui, replay: &mut Replay) {
    let mut viewer = replay.viewer;
    let viewers =
        [(Viewer::Umpire, "All"), (Viewer::Side(Side::Red), "As red"), (Viewer::Side(Side::Black), "As black")];
    if pickers::row(ui, "", &mut viewer, &viewers) {
        replay.watch_as(viewer);
    }
}

fn battles(ui: &mut Ui, replay: &Replay, commands: &mut Commands) {
    let Saved::Campaign(save) = &replay.game else { return };
    if save.campaign.past_battles().is_empty() {
        widgets::note(ui, "There is no battle to watch again.");
    }
    for (index, battle) in save.campaign.past_battles().iter().enumerate() {
        if looking_back::watch_again(ui, &format!("battle {index}"), &past_battle(&save.campaign, battle).into()) {
            commands.trigger(replay.to_battle(battle));
        }
    }
}

fn ways_on(ui: &mut Ui, replay: &Replay, way_back: &WayBack, is_escaping: bool, commands: &mut Commands) {
    let (way_out, going) = way_back.or_menu();
    if Button::new(way_out).size(0.0, 32.0).show(ui) || is_escaping {
        commands.trigger(going.clone());
    }
    let is_bound = replay.game.players().is_honest && !replay.game.is_over();
    let button = Button::new("Play on from here")
        .size(0.0, 32.0)
        .lit(true)
        .enabled(replay.cursor < replay.length() && !is_bound);
    let tip = if is_bound {
        "An honest game has no second try until it is over."
    } else {
        "A new game from this point, with fresh cards and dice."
    };
    if button.tip(tip).show(ui) {
        match replay.branch() {
            Some(game) => commands.trigger(GoTo::game(game)),
            None => commands.insert_resource(Toast::trouble(
                "A rule has been corrected since this game was played, so it can go on only from its end.".into(),
            )),
        }
    }
    ui.add_space(6.0);
}
