//! The gunnery range's screen.

mod decks;
mod gunnery;
mod workshop;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align, Layout, Ui},
};

use decks::OddsChart;
pub use gunnery::{Firing, Gunnery, range};
use workshop::Workshop;

use crate::{
    app::{
        art::Art,
        base::{
            bindings::Action,
            catalogue::{Catalogue, UNSAVED_DECK},
            keyboard::Keys,
            layout,
            markers::{Attended, Laid},
            messages::Notice,
            settings::Settings,
            states::Screen,
        },
        dialogs::{
            add_stop::{self, AddSnapshot, Snapshot},
            sharing::{COPY_A_LINK, link_button},
        },
        navigation::{AddScreen, Arrival, GoTo, Luggage, MenuEntry, MenuPlace, WayBack},
        panels::{glass::Glass, overlay, shot},
        playback::{Playback, Stay},
        scene::Lens,
        table::Cards,
        widgets::{
            self, Button,
            parts::{self, boxed, noticed, say},
            pickers, place_table, theme,
            touch::{Gesture, Touch},
            window_ui,
        },
    },
    content::{
        Choices, Document, Library, gun_to_text,
        link::Link,
        programme::{Enclosure, LONGEST_SHOWN, Show, Stop},
        shelf::Kind,
    },
    lab::{Practice, Staging},
    launch::fresh_seed,
    rules::{
        board::{Cell, Tiling},
        gun::{Circumstances, ShotOutcome},
        ids::UnitId,
    },
    words::{capitalised, count, percent},
};

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::RANGE, open, draw)
        .add_snapshot(Screen::RANGE, snapshot)
        .add_plugins(gunnery::plugin)
        .add_menu_entry(MenuEntry {
            place: MenuPlace::Wide(50),
            label: "Gunnery Range",
            tip: Some("Watch the cannon, and try other decks."),
            choose: |world| world.trigger(GoTo::screen(Screen::RANGE)),
        });
}

fn open(world: &mut World, luggage: Luggage) -> Option<Arrival> {
    let with_gun = |key: &str, gun| Some(Arrival::with((range(key, Practice::new(gun, fresh_seed()).ok()?), Attended)));
    match luggage {
        Luggage::Table(table) => {
            world.entity_mut(table).insert(Attended).get_mut::<Gunnery>()?.firing = Firing::Ceased;
            Some(Arrival::default())
        }
        Luggage::File(listing) => match listing.document {
            Ok(Document::Gun(gun)) => with_gun(&listing.key, gun),
            _ => None,
        },
        _ => with_gun("path", Library::built_in().guns["path"].clone()),
    }
}

/// The last shot again, card for card, if there has been one from this gun.
fn snapshot(world: &mut World) -> Result<Snapshot, String> {
    let gunnery = world.query::<&Gunnery>().single(world).map_err(|error| error.to_string())?;
    let gun = &gunnery.practice.gun;
    let shot = gunnery.last_shot.as_ref().filter(|shot| shot.gun == gun.id && shot.range <= LONGEST_SHOWN);
    let cards: Vec<String> = shot.iter().flat_map(|shot| &shot.cards).map(|card| card.to_string()).collect();
    let outcomes = shot.filter(|_| cards.is_empty()).map(|shot| shot.outcome).into_iter().collect();
    let stop = Stop {
        show: Show::Shot { range: shot.map(|shot| shot.range), outcomes },
        choices: Choices { gun: Some(gunnery.loaded.clone()), gun_stack: cards.join(", "), ..default() },
        ..default()
    };
    let enclosure = (gunnery.loaded == UNSAVED_DECK).then(|| Enclosure::Text {
        kind: Kind::Gun,
        text: gun_to_text(gun),
        folder: default(),
    });
    Ok(Snapshot { name: gun.name.clone(), stop, enclosure })
}

/// A button for each outcome that a shot could be made to have.
fn staging(ui: &mut Ui, gunnery: &mut Gunnery, playback: &mut Playback) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        widgets::heading(ui, "Stage a shot", 16.0, theme::GOLD);
        for outcome in ShotOutcome::ALL {
            let label = capitalised(outcome.name());
            let name = format!("stage {}", outcome.name());
            if Button::new(&label)
                .named(&name)
                .size(76.0, 28.0)
                .tip("It is marked as staged, and is not scored.")
                .show(ui)
            {
                gunnery.show_shot(playback, Some(Staging::Outcome(outcome)));
            }
        }
    });
}

#[derive(Default)]
struct RangeDesk {
    touch: Touch,
    chart: OddsChart,
    workshop: Workshop,
    is_editing: bool,
}

fn draw(
    mut contexts: EguiContexts,
    table: Single<(Entity, &mut Gunnery, &mut Playback, &mut Notice, &mut Lens, Has<Laid>)>,
    cards: Cards,
    way_back: Res<WayBack>,
    keys: Res<Keys>,
    mut art: ResMut<Art>,
    mut catalogue: ResMut<Catalogue>,
    mut settings: ResMut<Settings>,
    mut desk: Local<RangeDesk>,
    mut commands: Commands,
) -> Result {
    let (table, mut gunnery, mut playback, mut notice, mut lens, is_laid) = table.into_inner();
    let mut ui = window_ui(contexts.ctx_mut()?);
    let desk = &mut *desk;
    let firing = gunnery.firing;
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
                let (label, going) = way_back.or_menu();
                if Button::new(label).show(ui) || keys.just_pressed(Action::Back) {
                    commands.trigger(going.clone());
                }
                add_stop::button(ui, &mut commands);
                link_button(ui, Button::new(COPY_A_LINK), || Link::to_range(&gunnery.loaded), &mut commands);
            });
        });
    });
    egui::Panel::bottom("bottom").exact_size(50.0).frame(theme::bar()).show(&mut ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            triggers(ui, &mut gunnery, &mut playback, keys.just_pressed(Action::End));
            parts::playback_controls(ui, &mut playback, Playback::skip);
            let idle = || {
                say("Click a target to fire at it.", "Click the ground for another. Drag moves, right-click removes.")
            };
            let prompt = noticed(&notice).or(shot::prompt(&playback)).unwrap_or_else(idle);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| parts::show_prompt(ui, &prompt));
        });
    });
    keys.get_just_pressed().copied().for_each(|action| _ = playback.obey(action));
    egui::Panel::right("side").exact_size(384.0).resizable(false).frame(theme::column().inner_margin(8)).show(
        &mut ui,
        |ui| {
            if theme::is_club(ui.ctx()) && shot::in_full(ui, &mut art, &playback) {
                return;
            }
            boxed(ui, theme::paper(), 106.0, |ui| match playback.shot() {
                Some(scene) => shot::in_brief(ui, &playback, scene),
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
    let tray = egui::Panel::bottom("staging").exact_size(38.0).frame(theme::bar().fill(theme::SUNKEN));
    tray.show(&mut ui, |ui| staging(ui, &mut gunnery, &mut playback));
    playback.result_stays = match (gunnery.firing, theme::is_club(ui.ctx())) {
        (Firing::WithoutEnd, true) => Stay::A_WHILE,
        (Firing::Ceased, is_club) if is_club || playback.is_staged => Stay::UNTIL_ASKED,
        _ => Stay::NONE,
    };
    let rect = place_table(&ui, &mut lens, is_laid);
    let setup = playback.shown().setup.clone();
    let board = layout::BoardLayout(&setup.scenario.board);
    for gesture in
        desk.touch.read(&ui, rect, &mut lens, |point| board.cell_at(point), |cell| gunnery.practice.is_taken(cell))
    {
        *notice = arrange(gesture, &mut gunnery, &mut playback)
            .map_or_else(|why| Notice::Trouble(why.into()), |()| Notice::None);
    }
    if firing == Firing::Ceased && gunnery.firing != firing {
        *notice = Notice::None;
    }
    if is_laid {
        let glass = Glass::over(&ui, rect, &lens);
        overlay::commentary(&glass, &mut art, &playback, &cards.on(table));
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
    let position = playback.shown();
    let gun = &gunnery.practice.gun;
    let range = Some(position.board().distance(position.unit(UnitId(0)).cell, cell)).filter(|&range| range > 0)?;
    let hits = (range <= gun.range())
        .then(|| format!("{} to hit", percent(gun.odds(Circumstances::NONE, range)[ShotOutcome::Hit])));
    Some(format!("{}: {}", count(range, "cell"), hits.as_deref().unwrap_or("out of range")))
}

/// Laid from the right.
fn triggers(ui: &mut Ui, gunnery: &mut Gunnery, playback: &mut Playback, is_keyed: bool) {
    let is_over = playback.awaits_going_on();
    let label = if playback.by_hand && playback.shot().is_some() && !is_over { "Turn the card" } else { "Fire" };
    if (Button::new(label).size(120.0, 32.0).lit(true).tip("{End}").show(ui) || is_keyed)
        && (is_over || !playback.turn_by_hand())
    {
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
