//! The guided battle, the keyboard, settings, replay and club mode, in a real window.

use std::fs;

use serde_json::{Value, json};

use crate::{
    desktop::{Desktop, unit},
    window::asking,
};

#[test]
fn first_shots_is_fought_to_its_end_by_doing_only_what_the_prompt_says() {
    let mut desktop = Desktop::new().with_file("drumhead/settings.toml", "speed = 4");
    desktop.launch("");
    desktop.press("First shots");
    let prompt = |seen: &Value| seen["prompt"].as_str().unwrap().to_string();
    let is_ready = |seen: &Value| seen["settled"] == true && seen["table"]["asking"] == true;
    let mut followed = Vec::new();
    loop {
        let seen = desktop.wait_for("a prompt or the result", |seen| seen["dialog"] == "result" || is_ready(seen));
        if seen["dialog"] == "result" {
            break;
        }
        let prompt = prompt(&seen);
        let units = seen["table"]["units"].as_array().unwrap().iter();
        let named = units.clone().find(|unit| prompt.starts_with(&format!("Click {}", unit["name"].as_str().unwrap())));
        match (named, prompt.strip_prefix("Press \"")) {
            (Some(unit), _) => desktop.tap(serde_json::from_value(unit["state"]["cell"].clone()).unwrap()),
            (_, Some(rest)) => desktop.press(rest.split('"').next().unwrap()),
            _ if prompt.starts_with("Click the ringed cell") => desktop.click_in(&seen["ringed"]),
            _ => panic!("a newcomer could not follow this: {prompt}"),
        }
        followed.push(prompt);
        assert!(followed.len() < 200, "{followed:#?}");
    }
    assert!(followed[0].starts_with("Click Foot Battery") && followed[1].contains("to fire"), "{followed:#?}");

    desktop.press("Export a report");
    desktop.says("Written to");
    assert!(
        fs::read_to_string(desktop.home().join("drumhead/exports/first-shots-report.html")).unwrap().contains("<svg")
    );
    let events = desktop.look()["table"]["events"].as_u64().unwrap();
    desktop.press("Replay");
    desktop.wait_for("the replay", |seen| seen["replay_at"].as_u64() > Some(3) && seen["table"].is_object());
    desktop.keys("Left");
    desktop.table_where("a step back", |table| table["paused"] == true);
    desktop.press("scrub");
    let point = desktop.wait_for("the middle", |seen| seen["replay_at"].as_u64().is_some_and(|at| at.abs_diff(events / 2) <= 2))["replay_at"].take();
    desktop.press("Play on from here");
    let resumed =
        desktop.wait_for("a game again", |seen| seen["screen"] == "Battle" && seen["table"]["events"].is_u64());
    assert!(resumed["table"]["events"].as_u64() >= point.as_u64());
}

#[test]
fn a_battle_is_begun_and_played_by_keyboard_alone() {
    let mut desktop = Desktop::open("");
    let key = |desktop: &mut Desktop, keys: &str| {
        for key in keys.split(' ') {
            desktop.wait_for("rest", |seen| seen["settled"] == true);
            desktop.keys(key);
        }
    };
    key(&mut desktop, "Tab Return");
    let table = asking(&mut desktop);
    assert_eq!(table["scenario"], "first-shots");
    key(&mut desktop, "Left Right Up Up Up Right g");
    desktop.table_where("the cursor", |table| {
        table["cursor"] == json!([2, 0]) && table["selected"] == unit(table, "Foot Battery").0
    });
    key(&mut desktop, "t g");
    desktop
        .table_where("the shot", |table| unit(table, "Foot Battery").1["ammunition"] == 9 && table["asking"] == true);
    key(&mut desktop, "x x x Right g");
    desktop.table_where("a move", |table| unit(table, "1st Line").1["cell"] == json!([2, 1]));
    key(&mut desktop, "Escape");
    let before = desktop.table_where("no selection", |table| table["selected"].is_null());
    key(&mut desktop, "Escape");
    desktop.wait_for("the menu", |seen| seen["dialog"] == "game");
    key(&mut desktop, "Tab Return");
    assert_eq!(asking(&mut desktop)["events"], before["events"], "Enter pressed Resume, and ended nothing");
}

#[test]
fn a_formation_marches_by_keyboard_alone() {
    let mut desktop = Desktop::open("play two-duchies --players human,regular --seed 1 --stack KH");
    let seen = desktop.wait_for("a King to spend", |seen| seen["settled"] == true && seen["map"]["asking"].is_string());
    let from = &seen["map"]["formations"][1]["cell"];
    let to = json!([from[0].as_i64().unwrap() + 2, from[1]]);
    desktop.keys("x x Right Right g");
    desktop.wait_for("the march", |seen| seen["map"]["formations"][1]["cell"] == to);
}

#[test]
fn settings_and_the_game_in_play_outlast_a_crash() {
    let mut desktop = Desktop::open("play even-match --players human,human --seed 1 --stack KH");
    asking(&mut desktop);
    for widget in ["Menu", "Settings", "speed Double", "key for undo"] {
        desktop.press(widget);
    }
    desktop.wait_for("rest", |seen| seen["settled"] == true);
    desktop.keys("u");
    desktop.press("Close");
    desktop.press("Hint");
    desktop.says(" should ");
    [[2, 3], [3, 3]].into_iter().for_each(|cell| desktop.tap(cell));
    let moved = desktop.table_where("the move", |table| unit(table, "2nd Line").1["cell"] == json!([3, 3]));

    desktop.launch("");
    desktop.press("Continue");
    let resumed = asking(&mut desktop);
    assert_eq!((&resumed["units"], &resumed["speed"]), (&moved["units"], &json!(2.0)));
    desktop.keys("u");
    desktop.says("nothing to undo");
}

#[test]
fn a_game_goes_on_when_it_cannot_be_saved_and_broken_settings_are_left_alone() {
    let desktop = Desktop::new().with_file("drumhead/saves", "in the way");
    let mut desktop = desktop.with_file("drumhead/settings.toml", "volme = 5");
    desktop.launch("play even-match --players human,human --seed 1 --stack KH");
    desktop.says("did you mean `volume`");
    desktop.keys("m");
    [[2, 3], [3, 3]].into_iter().for_each(|cell| desktop.tap(cell));
    desktop.says("it is not being kept");
    desktop.tap([4, 3]);
    desktop.table_where("the second move", |table| unit(table, "2nd Line").1["cell"] == json!([4, 3]));
    assert_eq!(fs::read_to_string(desktop.home().join("drumhead/settings.toml")).unwrap(), "volme = 5");
}

#[test]
fn a_visitor_takes_over_the_tour_and_changes_the_rules_with_the_armies_as_they_stand() {
    let mut desktop = Desktop::open("tour --auto");
    desktop.says("Commander's Pack");
    desktop.press("Next");
    desktop.wait_for("a gun firing", |seen| seen["prompt"] == "Path of cards" && seen["table"]["shot"].is_object());
    desktop.press_all(&["stops", "stops: 5. Bundock and Bayonet"]);
    desktop.wait_for("a battle", |seen| seen["stop"] == 5 && seen["table"]["events"].is_u64());
    desktop.keys("j");
    let before = asking(&mut desktop);
    for widget in
        ["Menu", "Change the rules", "Gun", "Gun: Bouncing ball", "Ruleset", "Ruleset: Solferino in Thirty Minutes"]
    {
        desktop.press(widget);
    }
    let after = desktop.table_where("other rules", |table| table["ruleset"]["id"] == "solferino");
    let places = |table: &Value| {
        table["units"].as_array().unwrap().iter().map(|it| it["state"]["cell"].clone()).collect::<Vec<_>>()
    };
    assert_eq!((places(&after), &after["gun"]), (places(&before), &json!("bouncing")));

    desktop.launch("");
    desktop.press("Club mode");
    desktop.press("Play them side by side");
    desktop.wait_for("two tables", |seen| seen["tables"] == 2);
    desktop.press("take over 1");
    assert_eq!(asking(&mut desktop)["ruleset"]["id"], "solferino");
}
