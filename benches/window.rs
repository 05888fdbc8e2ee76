//! Times the window under software rendering. docs/performance.md says how to run it, and has its figures.

#[allow(dead_code, reason = "the window tests use the rest")]
#[path = "../tests/program/desktop.rs"]
mod desktop;

use std::{
    env,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use bevy::{log::LogPlugin, prelude::*, render::pipelined_rendering::PipelinedRenderingPlugin, winit::WinitSettings};
use desktop::{Desktop, unit};
use serde_json::Value;

/// A camera and nothing else. It prints the milliseconds of a frame.
fn empty_window() {
    let count = |mut frames: Local<u32>, mut began: Local<Option<Instant>>, mut exit: MessageWriter<AppExit>| {
        *frames += 1;
        match (*frames, *began) {
            (30, _) => *began = Some(Instant::now()),
            (230, Some(began)) => {
                println!("{}", 1e3 * began.elapsed().as_secs_f64() / 200.0);
                exit.write(AppExit::Success);
            }
            _ => {}
        }
    };
    let plugins = DefaultPlugins.build().disable::<LogPlugin>().disable::<PipelinedRenderingPlugin>();
    let camera = |mut commands: Commands| _ = commands.spawn(Camera2d);
    App::new()
        .add_plugins(plugins)
        .insert_resource(WinitSettings::continuous())
        .add_systems(Startup, camera)
        .add_systems(Update, count)
        .run();
}

fn empty_frame(desktop: &Desktop) -> f64 {
    let mut empty = Command::new(env::current_exe().expect("its own path"));
    let like = desktop.drumhead();
    empty
        .arg("empty")
        .envs(like.get_envs().filter_map(|(name, value)| Some((name, value?))))
        .env_remove("WAYLAND_DISPLAY");
    String::from_utf8_lossy(&empty.output().expect("it runs").stdout).trim().parse().expect("it prints a time")
}

fn megabytes(desktop: &Desktop, field: &str) -> f64 {
    let kibibytes = desktop
        .process("status")
        .lines()
        .find_map(|line| line.strip_prefix(field)?.trim().strip_suffix(" kB")?.parse().ok());
    kibibytes.map_or(f64::NAN, |kibibytes: f64| kibibytes * 1.024e-3)
}

fn processor_seconds(desktop: &Desktop) -> f64 {
    desktop.process("stat").split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>()
        / 100.0
}

fn battle() {
    let mut desktop = Desktop::new();
    let empty = empty_frame(&desktop);
    let launch = |_| {
        let began = Instant::now();
        desktop.launch("play malvern-hill --players human,human --seed 1 --stack KS --gun-stack 7S,3S,2S,9S,5S,8S");
        began.elapsed().as_secs_f64()
    };
    println!("launch to the first frame of a battle, three times: {:.2?} s", [(); 3].map(launch));
    let table = desktop.table_where("a question", |table| table["asking"] == true);
    desktop.click(&unit(&table, "Livingston's Battery").1["cell"]);
    desktop.table_where("the selection", |table| table["selected"].is_u64());
    desktop.click(&unit(&table, "Gordon's Brigade").1["cell"]);
    let frames = |seen: Value| (seen["frames"].as_f64().expect("a count"), Instant::now());
    let first = frames(desktop.wait_for("the shot", |seen| seen["table"]["shot"].is_object()));
    let last = frames(desktop.wait_for("its end", |seen| seen["table"]["shot"].is_null()));
    let frame = 1e3 * (last.1 - first.1).as_secs_f64() / (last.0 - first.0);
    println!("a frame of a cannon shot: {frame:.1} ms, {:.1} times an empty window's {empty:.1} ms", frame / empty);
    println!("most resident: {:.0} MB", megabytes(&desktop, "VmHWM:"));

    desktop.table_where("rest", |table| table["asking"] == true);
    // The probe reports rest while the last two frames are still being drawn.
    thread::sleep(Duration::from_secs(1));
    let before = processor_seconds(&desktop);
    thread::sleep(Duration::from_secs(10));
    println!("idle: {:.1}% of a core", 10.0 * (processor_seconds(&desktop) - before));
}

/// Each stop is cut short, so that many laps take minutes.
fn tour(laps: u64) {
    const STOPS: u64 = 26;
    let mut desktop = Desktop::new().with_file("drumhead/settings.toml", "speed = 4");
    desktop.launch("tour --auto");
    for stop in 1..=STOPS * laps {
        let mut seen = desktop.wait_for("a stop", |seen| seen["widgets"]["Next"].is_array());
        // A stop may have several shots.
        while seen["stops"].as_u64() < Some(stop) {
            desktop.click_in(&seen["widgets"]["Next"]);
            thread::sleep(Duration::from_secs(1));
            seen = desktop.look();
        }
        if stop % STOPS == 0 {
            println!(
                "tour, lap {}: {} entities, {:.0} MB resident",
                stop / STOPS,
                seen["entities"],
                megabytes(&desktop, "VmRSS:")
            );
        }
    }
}

/// Red is a person who does nothing with his cards, or leaves his orders to the computer.
fn waits_in(arguments: &str, longest: Duration) -> Vec<f64> {
    let mut desktop = Desktop::new().with_file("drumhead/settings.toml", "speed = 4");
    desktop.launch(&format!("play {arguments} --players human,veteran --seed 1"));
    let began = Instant::now();
    loop {
        thread::sleep(Duration::from_millis(200));
        let seen = desktop.look();
        if began.elapsed() > longest || seen["table"]["outcome"].is_object() {
            return seen["waits"].as_array().expect("a list").iter().filter_map(Value::as_f64).collect();
        }
        if seen["table"]["asking"] == true {
            let is_picking = ["Pass", "Stop moving"].iter().any(|&label| seen["widgets"][label].is_array());
            desktop.keys(if is_picking { "Return" } else { "c" });
        }
    }
}

fn tell_of_waits(title: &str, mut waits: Vec<f64>) {
    waits.sort_by(f64::total_cmp);
    let [median, slow, longest] = [0.5, 0.99, 1.0].map(|part| waits[(part * waits.len() as f64).ceil() as usize - 1]);
    println!("{title}: {} waits; median {median:.2} s, 99 in 100 {slow:.2} s, longest {longest:.2} s", waits.len());
}

fn waits(battle: &str) {
    const RULESETS: &str =
        "commanders-pack bundock colonial-hex restless-natives redcoats solferino initiative-packs command-decks";
    let mut all = Vec::new();
    for ruleset in RULESETS.split(' ') {
        let waits = waits_in(&format!("{battle} --ruleset {ruleset}"), Duration::from_secs(30));
        all.extend(&waits);
        tell_of_waits(ruleset, waits);
    }
    tell_of_waits("in all", all);
}

fn main() {
    let mut words = env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    match words.next().as_deref() {
        Some("empty") => empty_window(),
        Some("waits") => waits(words.next().as_deref().unwrap_or("even-match")),
        Some("tour") => tour(10),
        Some(other) => eprintln!("There is no benchmark `{other}`: use tour, waits, or nothing for a battle."),
        None => battle(),
    }
}
