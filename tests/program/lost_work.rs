//! However the program ends, the work and the game are there next time.

use std::fs;

use crate::{
    desktop::{Desktop, eventually},
    window::asking,
};

#[test]
fn the_editors_work_is_offered_back_after_a_crash_until_it_is_saved_or_given_up() {
    let mut desktop = Desktop::open("");
    let paint = |desktop: &mut Desktop, cell, woods| {
        desktop.table_where("the map", |table| table.is_object());
        desktop.tap(cell);
        desktop.draft_where("a wood", |text| text.matches(" W ").count() == woods)
    };
    desktop.press("Editor");
    let work = paint(&mut desktop, [3, 3], 1);

    desktop.launch("");
    desktop.says("Your unsaved work on \"My Battle\" has been kept");
    desktop.press_all(&["Editor", "Not now", "Main menu", "Editor", "Recover"]);
    desktop.draft_where("the work", |text| text == work);
    let more = paint(&mut desktop, [6, 5], 2);
    desktop.signal("TERM");
    assert_eq!(desktop.exit_code(), Some(130));

    desktop.launch("");
    desktop.press_all(&["Editor", "Recover"]);
    desktop.draft_where("the later work", |text| text == more);
    desktop.keys("ctrl+s");
    desktop.says("Saved as");
    eventually("the copy go", || desktop.files("recovery").is_empty().then_some(()));
    assert_eq!(fs::read_to_string(desktop.home().join("drumhead/scenarios/my-battle.toml")).unwrap(), more);

    paint(&mut desktop, [8, 1], 3);
    assert_eq!(desktop.files("recovery").len(), 2);
    desktop.keys("ctrl+q");
    let seen = desktop.wait_for("the question", |seen| seen["dialog"] == "unsaved" && seen["settled"] == true);
    let button = &seen["widgets"]["Lose it"];
    desktop.xdotool(&format!("mousemove {} {} mousemove_relative 9 9 click 1", button[0], button[1]));
    assert_eq!((desktop.exit_code(), desktop.files("recovery")), (Some(0), Vec::new()));
}

#[test]
fn a_game_that_is_only_watched_loses_at_most_a_round() {
    let mut desktop = Desktop::open("play first-shots --players regular,regular --seed 3");
    desktop.keys("3");
    desktop.wait_for("round 4", |seen| seen["table"]["log"].to_string().contains("Round 4 of"));
    desktop.signal("KILL");
    desktop.exit_code();
    let rounds = desktop.files("saves").into_iter().map(|name| {
        let summary = desktop.run(env!("CARGO_BIN_EXE_drumhead"), &["check", &format!("drumhead/saves/{name}")]);
        summary.split_once("in round ").unwrap().1.trim().parse::<u16>().unwrap()
    });
    assert!(rounds.max() >= Some(3));
}

#[test]
fn an_interrupt_saves_and_leaves_though_the_window_is_asleep() {
    let mut desktop = Desktop::open("play even-match --players regular,regular --seed 1");
    desktop.wait_for("an order", |seen| seen["table"]["log"].to_string().contains(" move"));
    desktop.keys("space");
    let table = desktop.table_where("a pause", |table| table["paused"] == true);
    _ = fs::remove_dir_all(desktop.home().join("drumhead/saves"));
    (0..2).for_each(|_| desktop.signal("INT"));
    assert_eq!(desktop.exit_code(), Some(130));
    let save = format!("drumhead/saves/{}", desktop.files("saves")[0]);
    desktop.run(env!("CARGO_BIN_EXE_drumhead"), &["replay", &save, "--events", "log"]);
    assert_eq!(fs::read_to_string(desktop.home().join("log")).unwrap().lines().count(), table["events"]);
}

#[test]
fn the_key_for_saving_works_under_a_dialog() {
    let mut desktop = Desktop::open("play two-duchies --players regular,regular --seed 1");
    desktop.keys("3");
    desktop.wait_for("contact", |seen| seen["dialog"] == "contact");
    desktop.keys("F5");
    assert_eq!(desktop.says("Saved as \"two-duchies")["dialog"], "contact");

    desktop.launch("play first-shots --seed 1");
    asking(&mut desktop);
    desktop.press("Menu");
    desktop.wait_for("the menu", |seen| seen["dialog"] == "game");
    desktop.keys("ctrl+s");
    desktop.says("Saved as \"first-shots round 1\"");
    assert!(desktop.files("saves").contains(&"first-shots round 1.drumhead".into()));
}
