//! `--probe FILE`: what the window shows, as JSON, so that a test can click by name.

use std::path::PathBuf;

use bevy::{
    input::{
        mouse::MouseButtonInput,
        touch::{TouchInput, TouchPhase},
    },
    prelude::*,
};
use serde_json::{Map, Value, json};

use super::waits::{self, Waits};
use crate::{
    app::{
        art::map,
        base::{
            awake::{Awake, request_redraw},
            keyboard::Stroke,
            layout::BoardLayout,
            markers::Laid,
            messages::Notice,
            states::{Dialog, Screen},
        },
        orders::{Foresight, Outlook, map::MapChoice},
        playback::{MapPlayback, Playback},
        scene::Lens,
        screens::{club::Evening, editor::Workbench, range::Gunnery, replay::Replay},
        table::{Game, MapGame, Players},
        widgets::OnScreen,
    },
    content::Problems,
    platform::files,
    rules::side::Side,
    terminal,
};

#[derive(Resource)]
struct Probe {
    path: PathBuf,
    written: String,
}

/// What the window has had so far.
#[derive(Default)]
struct Tally {
    frames: u64,
    clicks: usize,
    keys: usize,
}

pub fn plugin(path: PathBuf) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(Probe { path: path.clone(), written: String::new() })
            .init_resource::<Waits>()
            .add_systems(Last, (waits::time, write).chain().after(request_redraw));
    }
}

fn corners(rect: Rect) -> Value {
    json!([rect.min.x, rect.min.y, rect.width(), rect.height()].map(|pixels| pixels.round() as i32))
}

fn write(
    mut probe: ResMut<Probe>,
    screen: Res<State<Screen>>,
    dialog: Res<State<Dialog>>,
    on_screen: Res<OnScreen>,
    awake: Res<Awake>,
    waits: Res<Waits>,
    (mut buttons, mut touches): (MessageReader<MouseButtonInput>, MessageReader<TouchInput>),
    mut strokes: MessageReader<Stroke>,
    mut tally: Local<Tally>,
    entities: Query<()>,
    tables: Query<(&Playback, &Lens, Option<InPlay<'static>>), With<Laid>>,
    maps: Query<(&MapPlayback, &Lens, Option<(&MapGame, &MapChoice)>), With<Laid>>,
    others: Query<AnyOf<(&Gunnery, &Replay)>>,
    bench: Option<Res<Workbench>>,
    evening: Option<Res<Evening>>,
) {
    tally.frames += 1;
    tally.clicks += buttons.read().filter(|button| !button.state.is_pressed()).count();
    tally.clicks += touches.read().filter(|touch| touch.phase == TouchPhase::Ended).count();
    tally.keys += strokes.read().filter(|stroke| stroke.is_fresh_press() && !stroke.is_modifier()).count();
    let widgets: Map<_, _> = on_screen.widgets.iter().map(|(name, rect)| (name.clone(), corners(*rect))).collect();
    let report = json!({
        "screen": screen.0,
        "dialog": dialog.name(),
        "clicks": tally.clicks,
        "keys": tally.keys,
        "settled": awake.is_dozing(),
        "prompt": on_screen.prompt,
        "tooltip": on_screen.tooltip,
        "notes": on_screen.notes,
        "widgets": widgets,
        "boxes": on_screen.boxes,
        "frames": tally.frames,
        "waits": waits.seconds,
        "entities": entities.iter().len(),
        "ringed": on_screen.ringed.map(corners),
        "tables": tables.iter().len(),
        "stops": evening.as_ref().map_or(0, |evening| evening.visits),
        "stop": evening.as_ref().map(|evening| evening.at + 1),
        "range_shots": others.iter().find_map(|(gunnery, _)| Some(gunnery?.sheets.values().map(|it| it.shots()).sum::<u64>())),
        "replay_at": others.iter().find_map(|(_, replay)| Some(replay?.cursor)),
        "draft": bench.as_ref().map(|bench| bench.draft.text()),
        "table": tables.iter().next().map(table),
        "map": maps.iter().next().map(campaign_map),
    })
    .to_string();
    if report != probe.written {
        if let Err(error) = files::publish(&probe.path, &report)
            && probe.written.is_empty()
        {
            terminal::error(Problems::unwritable(&probe.path, &error));
        }
        probe.written = report;
    }
}

type InPlay<'a> = (&'a Game, &'a Outlook, &'a Foresight, &'a Notice, &'a Players);

fn table((playback, lens, play): (&Playback, &Lens, Option<InPlay>)) -> Value {
    let idle = Outlook::default();
    let (game, outlook, notice) =
        play.map_or((None, &idle, &Notice::None), |(game, outlook, _, notice, _)| (Some(game), outlook, notice));
    let position = playback.shown();
    let layout = BoardLayout(position.board());
    let cells = position.board().grid.cells().map(|cell| {
        let [near, far] = [-40.0, 40.0].map(|reach| lens.on_screen(layout.centre(cell) + reach));
        (format!("{},{}", cell.column, cell.row), corners(Rect::from_corners(near, far)))
    });
    let units =
        position.scenario().unit_ids().map(|id| json!({ "name": position.knows_of(id).then_some(&position.spec(id).name), "under": position.troops_under(id), "state": position.unit(id) }));
    json!({
        "scenario": position.scenario().id,
        "seed": game.map(|game| game.seed()),
        "events": game.map(|game| game.history()),
        "players": play.map(|(.., players)| players.seats.sides),
        "gun": position.setup.guns.usual.id,
        "curtain": game.and_then(|game| game.curtain()),
        "cursor": outlook.hovered,
        "caught_up": playback.is_caught_up(),
        "paused": playback.is_paused(),
        "speed": playback.speed,
        "asking": outlook.is_asking,
        "ready": outlook.ready,
        "deploying": position.deploying,
        "begun": outlook.begun,
        "caption": format!("{}: {}", playback.caption().title, playback.caption().sentence),
        "ruleset": position.setup.ruleset,
        "hands": position.hands, "face_down": position.face_down,
        "selected": outlook.selected,
        "moves": outlook.moves,
        "targets": outlook.targets,
        "mentioned": outlook.mentioned,
        "foresight": play.map(|(_, _, foresight, ..)| json!({
            "route": foresight.forecasts.first().map(|forecast| &forecast.route),
            "targets": foresight.targets,
            "charged": foresight.menace.charged,
            "shot": foresight.menace.shot,
            "endangered": foresight.endangered,
            "standing": foresight.tasks.iter().map(|(unit, task)| (unit.0.to_string(), json!(format!("{task:?}")))).collect::<Map<_, _>>(),
        })),
        "refusal": if let Notice::Trouble(text) = notice { Some(text) } else { None },
        "shot": playback.shot().map(|scene| json!({ "dealt": scene.dealt, "turned": scene.turned, "landed": scene.has_landed })),
        "log": playback.log().iter().rev().take(8).map(|line| &line.text).collect::<Vec<_>>(),
        "outcome": position.outcome,
        "cells": cells.collect::<Map<_, _>>(),
        "units": units.collect::<Value>(),
    })
}

fn campaign_map((playback, lens, play): (&MapPlayback, &Lens, Option<(&MapGame, &MapChoice)>)) -> Value {
    let situation = playback.shown();
    let cells = situation.theatre.map.grid.cells().map(|cell| {
        let [near, far] = [-30.0, 30.0].map(|reach| lens.on_screen(map::centre(cell) + reach));
        (format!("{},{}", cell.column, cell.row), corners(Rect::from_corners(near, far)))
    });
    json!({
        "events": playback.events_shown(),
        "asking": play.and_then(|(game, _)| game.question()).filter(|_| playback.is_caught_up()).map(|question| format!("{question:?}")),
        "selected": play.and_then(|(_, choice)| choice.formation),
        "formations": situation.theatre.division_ids().map(|id| json!(situation.division(id))).collect::<Value>(),
        "pieces": Side::BOTH.map(|side| situation.pieces(side).map(|id| json!([id, situation.division(id).cell])).collect::<Value>()),
        "dummies": play.map(|(game, _)| {
            let known = game.view().whereabouts();
            Side::BOTH.into_iter().flat_map(|side| situation.pieces(side)).filter(|&id| known.is_dummy(id, &situation.theatre)).collect::<Vec<_>>()
        }),
        "turn": situation.turn,
        "cards": situation.cards_turned,
        "holders": situation.holders,
        "pools": situation.pools,
        "diary": playback.diary().iter().map(|line| &line.text).collect::<Vec<_>>(),
        "cells": cells.collect::<Map<_, _>>(),
    })
}
