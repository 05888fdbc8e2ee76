//! The gunnery range's screen.

mod decks;
mod workshop;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align, Layout, Ui},
};
use decks::Chart;
pub use decks::exhibit;
use leafwing_input_manager::prelude::ActionState;
use workshop::Workshop;

use super::{
    battle::{overlay, prompt, shot},
    game_menu::way_back,
    parts::{self, boxed, noticed, say},
    pickers, place_table, show_menu, theme,
    touch::{Gesture, Touch},
    widgets::{self, Button},
    window_ui,
};
use crate::{
    app::{
        art::Art,
        bindings::Action,
        catalogue::Catalogue,
        gunnery::{Firing, Gunnery},
        playback::Playback,
        scene::{Laid, View, layout},
        screens::CameFrom,
        settings::Settings,
        table::Notice,
    },
    rules::{
        board::{Cell, Tiling},
        gun::{Circumstances, ShotOutcome},
        ids::UnitId,
    },
    words::{count, percent},
};

#[derive(Default)]
pub struct Desk {
    touch: Touch,
    chart: Chart,
    workshop: Workshop,
    is_editing: bool,
}

pub fn draw(
    mut contexts: EguiContexts,
    table: Single<(&mut Gunnery, &mut Playback, &mut Notice, &mut View, Has<Laid>, Option<&CameFrom>)>,
    keys: Single<&ActionState<Action>>,
    (mut art, mut catalogue, mut settings): (ResMut<Art>, ResMut<Catalogue>, ResMut<Settings>),
    mut desk: Local<Desk>,
    mut commands: Commands,
) -> Result {
    let (mut gunnery, mut playback, mut notice, mut view, is_laid, came_from) = table.into_inner();
    let (mut ui, desk, firing) = (window_ui(contexts.ctx_mut()?), &mut *desk, gunnery.firing);
    egui::Panel::top("top").exact_size(54.0).frame(theme::bar()).show(&mut ui, |ui| {
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            parts::masthead(ui, &mut art, "Gunnery Range", &gunnery.practice.gun.name);
            let mut tiling = gunnery.practice.tiling;
            let grids = [(Tiling::Hex, "Hexes"), (Tiling::Square, "Squares")];
            if ui.allocate_ui(egui::vec2(190.0, 30.0), |ui| pickers::row(ui, "", &mut tiling, &grids)).inner {
                gunnery.change(&mut playback, |it| it.practice.tiling = tiling);
            }
            pickers::tick(ui, &mut settings.turn_cards_by_hand, "I turn the cards");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (label, go) = way_back(came_from.map(|it| it.0)).unwrap_or(("Main menu", show_menu));
                if Button::new(label).show(ui) || keys.just_pressed(&Action::Back) {
                    commands.queue(go);
                }
            });
        });
    });
    egui::Panel::bottom("bottom").exact_size(50.0).frame(theme::bar()).show(&mut ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            triggers(ui, &mut gunnery, &mut playback, keys.just_pressed(&Action::End));
            parts::playback_controls(ui, &mut playback);
            let idle = || {
                say("Click a target to fire at it.", "Click the ground for another. Drag moves, right-click removes.")
            };
            let prompt = noticed(&notice).or(prompt::shot(&playback)).unwrap_or_else(idle);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| parts::show_prompt(ui, &prompt));
        });
    });
    keys.get_just_pressed().into_iter().for_each(|action| _ = playback.obey(action));
    egui::Panel::right("side").exact_size(384.0).resizable(false).frame(theme::column().inner_margin(8)).show(
        &mut ui,
        |ui| {
            boxed(ui, theme::paper(), 92.0, |ui| match playback.shot() {
                Some(scene) => shot::odds(ui, scene, 1.0),
                None => _ = widgets::text(ui, &gunnery.practice.gun.summary, theme::body(15.0), theme::INK),
            });
            desk.chart.show(ui, &gunnery, &catalogue);
            pickers::row(ui, "", &mut desk.is_editing, &[(false, "Decks"), (true, "Edit this deck")]);
            egui::ScrollArea::vertical().id_salt(desk.is_editing).auto_shrink(false).show(ui, |ui| {
                match desk.is_editing {
                    true => desk.workshop.show(
                        ui,
                        &mut gunnery,
                        &mut playback,
                        &mut catalogue,
                        &mut desk.chart,
                        &mut notice,
                    ),
                    false => desk.chart.decks(ui, &mut gunnery, &mut playback, &catalogue),
                }
            });
        },
    );
    let rect = place_table(&ui, &mut view, is_laid);
    let setup = playback.shown().setup.clone();
    let board = layout::Layout(&setup.scenario.board);
    for gesture in
        desk.touch.read(&ui, rect, &mut view, |point| board.cell_at(point), |cell| gunnery.practice.is_taken(cell))
    {
        *notice = arrange(gesture, &mut gunnery, &mut playback)
            .map_or_else(|why| Notice::Trouble(why.into()), |()| Notice::None);
    }
    if firing == Firing::Ceased && gunnery.firing != firing {
        *notice = Notice::None;
    }
    if is_laid {
        let glass = overlay::Glass::over(&ui, rect, &view);
        overlay::commentary(&glass, &mut art, &playback);
        if let Some(cell) = desk.touch.hovered.filter(|_| playback.shot().is_none()) {
            glass.ring(
                glass.point(board.centre(cell)),
                if desk.touch.trail().is_empty() { theme::PAPER } else { theme::GOLD },
            );
            odds_at(&gunnery, &playback, cell).into_iter().for_each(|words| glass.label(board.centre(cell), &words));
        }
    }
    Ok(())
}

fn odds_at(gunnery: &Gunnery, playback: &Playback, cell: Cell) -> Option<String> {
    let (position, gun) = (playback.shown(), &gunnery.practice.gun);
    let range = Some(position.board().distance(position.unit(UnitId(0)).cell, cell)).filter(|&range| range > 0)?;
    let hits = (range <= gun.range())
        .then(|| format!("{} to hit", percent(gun.odds(Circumstances::NONE, range)[ShotOutcome::Hit])));
    Some(format!("{}: {}", count(range, "cell"), hits.as_deref().unwrap_or("out of range")))
}

/// Laid from the right.
fn triggers(ui: &mut Ui, gunnery: &mut Gunnery, playback: &mut Playback, is_keyed: bool) {
    let label = if playback.by_hand && playback.shot().is_some() { "Turn the card" } else { "Fire" };
    if (Button::new(label).size(120.0, 32.0).lit(true).tip("{End}").show(ui) || is_keyed) && !playback.turn_by_hand() {
        playback.skip();
        gunnery.firing = Firing::Once(None);
    }
    if Button::new("A hundred").size(0.0, 32.0).tip("A hundred shots, with no cards shown.").show(ui) {
        playback.skip();
        gunnery.firing = Firing::Quickly(100 + if let Firing::Quickly(left) = gunnery.firing { left } else { 0 });
    }
    let is_endless = gunnery.firing == Firing::WithoutEnd;
    if Button::new("Without end").size(0.0, 32.0).lit(is_endless).tip("Press it again to cease fire.").show(ui) {
        gunnery.firing = if is_endless { Firing::Ceased } else { Firing::WithoutEnd };
    }
    ui.add_space(6.0);
}

fn arrange(gesture: Gesture, gunnery: &mut Gunnery, playback: &mut Playback) -> Result<(), &'static str> {
    match gesture {
        Gesture::Click(_) if playback.turn_by_hand() => Ok(()),
        Gesture::Click(cell) if gunnery.practice.is_taken(cell) => {
            playback.skip();
            gunnery.firing = Firing::Once(Some(cell).filter(|&cell| cell != playback.shown().unit(UnitId(0)).cell));
            Ok(())
        }
        Gesture::Click(cell) => gunnery.change(playback, |it| it.practice.add_target(cell)),
        Gesture::RightClick(cell) => gunnery.change(playback, |it| it.practice.remove_target(cell)),
        Gesture::Drag(cells) => gunnery.change(playback, |it| it.practice.shift(cells[0], cells[cells.len() - 1])),
    }
}
