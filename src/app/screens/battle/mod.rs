//! The battle screen.

mod bottom_bar;
mod briefing;
mod forecast;
mod generals;
mod ground;
mod guide;
mod inspector;
mod keys;
mod marker;
mod menu;
mod news;
mod packs;
mod pointer;
mod prompt;
mod result;
mod rules;
mod tray;
mod unit_orders;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use crate::{
    app::{
        art::{Art, Colours},
        base::{
            markers::{Attended, ClubNight, Laid, Posing},
            states::{Dialogs, Screen},
        },
        dialogs::add_stop::{AddSnapshot, Snapshot},
        navigation::{AddScreen, Arrival, GoTo, Luggage},
        orders::{Controls, ControlsItem, Intent},
        panels::{cards, curtain, glass::Glass, overlay, shot, side_panel, stakes_bar, top_bar},
        scene::Lens,
        table::{Cards, Game, Players, Spread, table, table_in_campaign},
        widgets::{parts, place_table, theme, window_ui},
    },
    content::save::Saved,
};

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::BATTLE, open, draw).add_snapshot(Screen::BATTLE, snapshot).add_plugins((
        briefing::plugin,
        keys::plugin,
        menu::plugin,
        generals::plugin,
        packs::plugin,
        result::plugin,
        rules::plugin,
    ));
}

fn open(world: &mut World, luggage: Luggage) -> Option<Arrival> {
    match luggage {
        Luggage::Game(Saved::Battle(save)) => Some(Arrival::with((table(*save), Attended))),
        Luggage::Game(Saved::Campaign(save)) => Some(Arrival::with((table_in_campaign(save)?, Attended))),
        Luggage::Table(table) => {
            world.entity_mut(table).insert(Attended);
            Some(Arrival::default())
        }
        _ => None,
    }
}

fn snapshot(world: &mut World) -> Result<Snapshot, String> {
    let (game, players) = world.query::<(&Game, &Players)>().single(world).map_err(|error| error.to_string())?;
    Snapshot::of_game(game.save_alone(&players.seats))
}

/// The result has been put up once, and now only comes back when asked for.
#[derive(Component)]
struct ResultSeen;

fn draw(
    mut contexts: EguiContexts,
    table: Single<(Controls, &mut Lens, Has<Laid>, Has<ResultSeen>)>,
    cards: Cards,
    club: Res<ClubNight>,
    mut art: ResMut<Art>,
    mut dialogs: Dialogs,
    posing: Option<Res<Posing>>,
    mut grip: Local<pointer::Grip>,
    mut commands: Commands,
) -> Result {
    let (mut controls, mut lens, is_laid, result_seen) = table.into_inner();
    let mut ui = window_ui(contexts.ctx_mut()?);
    let spread = cards.on(controls.table);
    let bar = theme::bar();
    // A button that was pressed by key gives the keyboard back to the game.
    let is_pressing = ui.input(|input| input.key_pressed(egui::Key::Enter) || input.key_pressed(egui::Key::Space));
    egui::Panel::top("top")
        .exact_size(54.0)
        .frame(bar)
        .show(&mut ui, |ui| top_bar::draw(ui, &mut art, &controls.playback, Some(controls.game.view())));
    egui::Panel::bottom("bottom")
        .exact_size(50.0)
        .frame(bar)
        .show(&mut ui, |ui| bottom_bar::draw(ui, &mut controls, &mut dialogs));
    side_panel::panel(club.0)
        .show(&mut ui, |ui| beside_the_board(ui, &mut art, &mut controls, &spread, club.0, &mut dialogs));
    stakes_bar::show(&mut ui, controls.playback.shown());
    if controls.advice.is_guiding(&controls.game, &controls.players) {
        let paper = egui::Panel::top("guide").exact_size(70.0).frame(bar.fill(theme::PAPER));
        paper.show(&mut ui, |ui| guide::lesson(ui, &mut controls));
    }
    if controls.game.view().acts_in_groups() || !controls.playback.shown().setup.specials.is_empty() {
        let tray = egui::Panel::bottom("tray").exact_size(46.0).frame(bar.fill(theme::SUNKEN));
        tray.show(&mut ui, |ui| tray::draw(ui, &mut art, &mut controls, &spread));
    }

    if is_pressing && !dialogs.is_open() {
        ui.memory_mut(egui::Memory::stop_text_input);
    }
    let rect = place_table(&ui, &mut lens, is_laid);
    if let Some(side) = controls.game.curtain().filter(|_| is_laid) {
        let position = controls.playback.shown();
        let names = [side, side.enemy()].map(|side| position.army_name(side));
        if curtain::draw(&ui, rect, &mut art, Colours::of(position.scenario(), side), names) {
            controls.end();
        }
    } else if is_laid {
        over_the_board(&ui, rect, &lens, &mut art, &mut controls, &spread);
        if !dialogs.is_open() && posing.is_none() {
            pointer::handle(&ui, rect, &mut lens, &mut controls, &mut grip);
        }
        if controls.playback.shown().outcome.is_some() && controls.playback.is_caught_up() && !result_seen {
            commands.entity(controls.table).insert(ResultSeen);
            dialogs.open(result::DIALOG);
        }
    }
    Ok(())
}

fn over_the_board(
    ui: &egui::Ui,
    rect: egui::Rect,
    lens: &Lens,
    art: &mut Art,
    controls: &mut ControlsItem,
    cards: &Spread,
) {
    let glass = Glass::over(ui, rect, lens);
    overlay::commentary(&glass, art, &controls.playback, cards);
    guide::ring(&glass, controls);
    forecast::chances(&glass, controls);
    if !forecast::draw(&glass, controls)
        && let Some(cell) = controls.outlook.hovered
    {
        let would_recall = matches!(controls.outlook.intent, None | Some(Intent::Refused(_)))
            && controls.under_orders_at(cell).is_some();
        overlay::name_cell(
            &glass,
            &controls.playback,
            cell,
            if would_recall { "\nClick to cancel its orders." } else { "" },
        );
    }
}

fn beside_the_board(
    ui: &mut egui::Ui,
    art: &mut Art,
    controls: &mut ControlsItem,
    spread: &Spread,
    is_large: bool,
    dialogs: &mut Dialogs,
) {
    parts::side_column(ui, art, |ui, art| {
        ui.spacing_mut().item_spacing.y = 4.0;
        if is_large && shot::in_full(ui, art, &controls.playback) {
            return;
        }
        let size = egui::vec2(ui.available_width() * 0.76, 0.0);
        let packs = |ui: &mut egui::Ui| cards::draw(ui, art, &controls.playback, spread);
        if ui.vertical_centered(|ui| ui.allocate_ui(size, packs).inner).inner {
            dialogs.open(packs::DIALOG);
        }
        side_panel::card_count(ui, &controls.playback);
        let inspect = |ui: &mut egui::Ui, art: &mut Art, controls: &mut ControlsItem| {
            parts::boxed(ui, theme::paper(), inspector::HEIGHT, |ui| inspector::draw(ui, art, controls));
        };
        if is_large {
            side_panel::caption(ui, &controls.playback, (ui.available_height() - inspector::HEIGHT - 4.0).min(160.0));
            // The room sees the news, unless the player is looking at a unit.
            match controls.outlook.is_asking && controls.outlook.inspected.is_some() {
                true => inspect(ui, art, controls),
                false => side_panel::log(ui, &controls.playback),
            }
            return;
        }
        if !controls.selection.log_is_open {
            side_panel::caption(ui, &controls.playback, 86.0);
            inspect(ui, art, controls);
        }
        news::draw(ui, art, controls);
    });
}

/// Of the battle alone, even if it is part of a campaign.
fn replay_of(controls: &ControlsItem, from: usize) -> GoTo {
    GoTo::replay(controls.game.save_alone(&controls.players.seats), from, controls.save())
}
