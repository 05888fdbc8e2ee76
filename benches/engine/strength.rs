//! Matches between the computer's players. Each seed is played from both sides.

use std::{fs, process::Command};

use super::{finish, start};

/// Far below those of the quick battles that `fit` plays.
const QUICK_SEEDS: std::ops::Range<usize> = 1..101;
const PERIODS: [&str; 6] = ["ancient", "napoleonic", "risorgimento", "civil-war", "colonial", "russo-japanese"];
const SIZES: [&str; 3] = ["small", "medium", "large"];

/// The first's wins, where each of the two is the flags for one way round.
fn wins(battle: &str, [as_red, as_black]: [String; 2], games: u64) -> u64 {
    let matches =
        [as_red, as_black].map(|flags| start(&format!("sim {battle} {flags} --games {} --threads 1", games / 2)));
    matches.into_iter().enumerate().map(|(side, it)| finish(it)["wins"][side].as_u64().expect("a count")).sum()
}

fn both_ways(flag: &str, first: &str, second: &str) -> [String; 2] {
    [format!("{flag} {first},{second}"), format!("{flag} {second},{first}")]
}

fn under_each_ruleset(title: &str, flags: [String; 2], games: u64) {
    println!("{title}");
    let rulesets = finish(start("list"))["rulesets"].take();
    let of_the_articles = rulesets.as_array().expect("a list").iter().filter(|ruleset| ruleset["sequence"] != "house");
    let [mut won, mut played] = [0, 0];
    for ruleset in of_the_articles.filter_map(|ruleset| ruleset["id"].as_str()) {
        let wins = wins(&format!("even-match --ruleset {ruleset}"), flags.clone(), games);
        println!("  {ruleset}: {wins} of {games}");
        [won, played] = [won + wins, played + games];
    }
    println!("  in all: {won} of {played}, or {:.1}%", 100.0 * won as f64 / played as f64);
}

pub fn ladder() {
    under_each_ruleset("regular against recruit", both_ways("--players", "regular", "recruit"), 200);
    under_each_ruleset("veteran against regular", both_ways("--players", "veteran", "regular"), 200);
}

pub fn budget() {
    let flags = both_ways("--players veteran,veteran --budget", "4800", "1200");
    under_each_ruleset("four times the budget against the usual", flags, 120);
}

pub fn generated() {
    let path = format!("{}/quick.toml", env!("CARGO_TARGET_TMPDIR"));
    for (kind, flags) in [("battles", &[][..]), ("missions", &["--mission", "any"])] {
        let wins_in = |seed: usize| {
            let mut quick = Command::new(env!("CARGO_BIN_EXE_drumhead"));
            quick.args(["quick", PERIODS[seed % PERIODS.len()], SIZES[seed / PERIODS.len() % SIZES.len()]]).args(flags);
            let scenario = quick.args(["--seed", &seed.to_string()]).output().expect("the program runs").stdout;
            fs::write(&path, scenario).expect("a file can be written");
            wins(&format!("{path} --seed {seed}"), both_ways("--players", "veteran", "regular"), 2)
        };
        let won: u64 = QUICK_SEEDS.map(wins_in).sum();
        println!("veteran against regular in quick {kind}: {won} of {}", 2 * QUICK_SEEDS.len());
    }
}
