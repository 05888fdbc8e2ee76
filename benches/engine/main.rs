//! Times the program's own commands. docs/performance.md says how to run it, and has its figures.

mod strength;

use std::{
    env, fs,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

/// Other work on the machine can only slow a run, so the best of some is taken.
const RUNS: usize = 5;

fn start(arguments: &str) -> Child {
    let mut program = Command::new(env!("CARGO_BIN_EXE_drumhead"));
    program.args(arguments.split(' ')).arg("--json").stdout(Stdio::piped()).spawn().expect("the program starts")
}

fn finish(child: Child) -> Value {
    serde_json::from_slice(&child.wait_with_output().expect("the program ends").stdout)
        .expect("the program prints JSON")
}

/// The seconds for these commands side by side, from launch to exit, and what the first printed.
fn timed(commands: &[&str]) -> (f64, Value) {
    let began = Instant::now();
    let children: Vec<Child> = commands.iter().map(|arguments| start(arguments)).collect();
    let mut results: Vec<Value> = children.into_iter().map(finish).collect();
    (began.elapsed().as_secs_f64(), results.swap_remove(0))
}

/// The least of each figure. They are taken in turn, so that a slow spell does not fall on one alone.
fn least<const N: usize>(measure: impl Fn() -> [f64; N]) -> [f64; N] {
    (0..RUNS)
        .map(|_| measure())
        .fold([f64::MAX; N], |best, next| std::array::from_fn(|index| best[index].min(next[index])))
}

fn microseconds_a_decision(arguments: &str) -> f64 {
    let (seconds, result) = timed(&[&format!("sim {arguments} --threads 1")]);
    1e6 * seconds / result["decisions"].as_f64().expect("a count")
}

fn speeds() {
    let peer = || {
        let output = Command::new("sh").arg("-c").arg(env::var("PEER").ok()?).output().ok()?;
        String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().ok()
    };
    let ours =
        |player, games| microseconds_a_decision(&format!("even-match --players {player},{player} --games {games}"));
    let [random, regular, peer] =
        least(|| [ours("random", 4000), ours("regular", 1000), peer().map_or(f64::MAX, |speed| 1e6 / speed)]);
    for (player, ours) in [("random", random), ("regular", regular)] {
        println!("{player} on one thread: {:.0} decisions a second", 1e6 / ours);
        if peer < f64::MAX {
            println!("  {:.2} times the peer's {:.0}", peer / ours, 1e6 / peer);
        }
    }
}

fn threads() {
    let halves = ["sim even-match --games 500 --threads 1", "sim even-match --games 500 --threads 1 --seed 501"];
    let [one, two, apart] = least(|| {
        let [one, two] = [1, 2].map(|threads| timed(&[&format!("sim even-match --games 1000 --threads {threads}")]));
        assert_eq!(one.1, two.1, "the results depend on the threads");
        [one.0, two.0, timed(&halves).0]
    });
    println!(
        "1,000 games between regulars: {one:.2} s on one thread, {two:.2} s on two, {apart:.2} s in two processes"
    );
    println!("  two threads give {:.2} times one, and two processes {:.2}", one / two, one / apart);
}

/// `even-match` laid side by side and end to end, with each army under its first chief.
fn tiled(across: i64, down: i64) -> String {
    let mut file: toml::Table = include_str!("../../scenarios/even-match.toml").parse().expect("TOML");
    let copies = |list: &toml::Value| -> Vec<toml::Value> {
        let tiles = (0..across * down).map(|tile| (tile, [13 * (tile % across), 10 * (tile / across)]));
        let entries = list.as_array().expect("a list");
        tiles.flat_map(|(tile, shift)| entries.iter().map(move |entry| shifted(entry, tile, shift))).collect()
    };
    file["objectives"] = copies(&file["objectives"]).into();
    for (side, list) in ["red", "black"].into_iter().flat_map(|side| [(side, "leaders"), (side, "formations")]) {
        file[side][list] = copies(&file[side][list]).into();
    }
    for block in ["terrain", "heights"] {
        let rows = file["map"][block].as_str().expect("a map").lines().chain(["."]);
        let row = |row: &str| format!("{:.<13}", row.replace(' ', "")).repeat(across as usize) + "\n";
        file["map"][block] = rows.map(row).collect::<String>().repeat(down as usize).into();
    }
    file.to_string()
}

fn shifted(entry: &toml::Value, tile: i64, shift: [i64; 2]) -> toml::Value {
    let mut entry = entry.clone();
    for (key, value) in entry.as_table_mut().expect("a table") {
        *value = match (key.as_str(), &*value) {
            ("name" | "leader", toml::Value::String(name)) => format!("{name} {tile}").into(),
            ("at", at) => [0, 1].map(|axis| at[axis].as_integer().expect("a cell") + shift[axis]).to_vec().into(),
            ("units", toml::Value::Array(units)) => {
                units.iter().map(|unit| shifted(unit, tile, shift)).collect::<Vec<_>>().into()
            }
            _ => continue,
        };
    }
    entry
}

fn scaling() {
    let path = format!("{}/tenfold.toml", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, tiled(2, 5)).expect("a file can be written");
    for (player, games) in [("random", 1000), ("regular", 100)] {
        let cost = |what: &str, games: u32| {
            microseconds_a_decision(&format!("{what} --players {player},{player} --games {games}"))
        };
        let [small, large] = least(|| [cost("even-match", games), cost(&path, games / 25)]);
        println!(
            "{player}: {small:.1} µs a decision, and {large:.1} with ten times the units: {:.1} times",
            large / small
        );
    }
}

fn odds() {
    let slowest = ["path", "queen-gun", "ten-gun", "bouncing"]
        .map(|gun| least(|| [timed(&[&format!("odds {gun} --set full-pack=yes")]).0])[0]);
    println!(
        "exact odds with a full pack, launch to exit: at most {:.0} ms",
        1e3 * slowest.into_iter().fold(0.0, f64::max)
    );
}

/// Only Linux says.
fn memory(games: u32) {
    let mut child = start(&format!("sim even-match --games {games} --threads 2"));
    let mut peak = None;
    while child.try_wait().is_ok_and(|status| status.is_none()) {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak = status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_string())).or(peak);
        thread::sleep(Duration::from_millis(50));
    }
    println!("peak memory over {games} games: {}", peak.as_deref().unwrap_or("unknown"));
}

fn main() {
    match env::args().skip(1).find(|argument| !argument.starts_with('-')).as_deref() {
        Some("ladder") => strength::ladder(),
        Some("generated") => strength::generated(),
        Some("budget") => strength::budget(),
        Some("memory") => [1000, 100_000].into_iter().for_each(memory),
        Some(other) => eprintln!(
            "There is no benchmark `{other}`: use ladder, generated, budget, memory, or nothing for the speeds."
        ),
        None => {
            speeds();
            threads();
            scaling();
            odds();
        }
    }
}
