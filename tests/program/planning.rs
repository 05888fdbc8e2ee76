//! Looking ahead, standing orders, the log and an honest game, in the real window.

use serde_json::{Value, json};

use crate::{
    desktop::{Desktop, eventually, unit},
    window::asking,
};

fn overlap(a: &Value, b: &Value) -> bool {
    let [a, b] = [a, b].map(|rect| [0, 1, 2, 3].map(|index| rect[index].as_i64().unwrap()));
    (0..2).all(|axis| a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2])
}

#[test]
fn round_1_of_abu_klea_takes_at_most_four_clicks_with_standing_orders() {
    let mut desktop = Desktop::open("play abu-klea --seed 5");
    let mut table = asking(&mut desktop);
    desktop.keys("3");
    desktop.press("Hold and fire");
    loop {
        table =
            desktop.table_where("the next question", |now| now["asking"] == true && now["events"] != table["events"]);
        if !desktop.look()["notes"].to_string().contains("night in 9 rounds") {
            break;
        }
        let target = table["targets"][0].as_u64().expect("whoever asks has something to decide") as usize;
        desktop.tap(serde_json::from_value(table["units"][target]["state"]["cell"].clone()).unwrap());
    }
    assert!(desktop.look()["clicks"].as_u64() <= Some(4), "{}", desktop.look()["clicks"]);
    assert!(unit(&table, "Artillery").1["ammunition"].as_u64() < Some(10), "the gun has fired unasked");
}

#[test]
fn the_table_shows_a_route_and_a_threat_and_covers_neither_with_its_words() {
    let mut desktop = Desktop::open("play abu-klea --seed 5");
    asking(&mut desktop);
    for cell in [[3, 4], [0, 3], [4, 7], [2, 1]] {
        let seen = desktop.point(cell);
        let route = seen["table"]["foresight"]["route"].as_array().unwrap();
        assert_eq!([&route[0], &route[route.len() - 1]], [&json!([2, 7]), &json!(cell)]);
        let is_covered = |cell: &Value| {
            overlap(&seen["widgets"]["odds"], &seen["table"]["cells"][format!("{},{}", cell[0], cell[1])])
        };
        assert!(seen["tooltip"].as_str().unwrap().contains("points, and leaves") && !route.iter().any(is_covered));
    }
    let of_one = desktop.point([8, 2])["table"]["foresight"]["charged"].as_array().unwrap().len();
    desktop.notes("May act before you: 0%.");
    assert_eq!(desktop.point([4, 4])["table"]["foresight"]["charged"], json!([]));
    let seen = desktop.look();
    assert!(!overlap(&seen["widgets"]["name"], &seen["table"]["cells"]["4,4"]));
    desktop.keys("v");
    desktop.table_where("the whole threat", |table| table["foresight"]["charged"].as_array().unwrap().len() > of_one);
    assert!(of_one > 0);
}

#[test]
fn shift_and_a_click_start_a_march_that_outlasts_a_crash() {
    let mut desktop = Desktop::open("play even-match --seed 1 --stack KH,QH");
    let id = unit(&asking(&mut desktop), "2nd Line").0.to_string();
    desktop.tap([2, 3]);
    desktop.xdotool(&format!("{} keydown shift click 1 keyup shift", desktop.over(&json!([0, 0]))));
    let marching = desktop
        .table_where("a march", |table| table["asking"] == true && table["foresight"]["standing"][&id].is_string());
    assert_ne!(unit(&marching, "2nd Line").1["cell"], json!([2, 3]));
    eventually("the autosave", || desktop.files("saves").pop());
    desktop.wait_for("rest", |seen| seen["settled"] == true);
    desktop.launch("");
    desktop.press("Continue");
    assert_eq!(asking(&mut desktop)["foresight"]["standing"], marching["foresight"]["standing"]);
}

#[test]
fn a_click_has_shift_as_it_was_at_that_moment_however_slow_the_frame() {
    for (strokes, is_a_march) in [("keydown shift click 1 keyup shift", true), ("click 1 keydown shift", false)] {
        let mut desktop = Desktop::open("play even-match --seed 1 --stack KH,QH");
        let id = unit(&asking(&mut desktop), "2nd Line").0.to_string();
        desktop.tap([2, 3]);
        let clicks = desktop.point([0, 0])["clicks"].take();
        desktop.signal("STOP");
        desktop.xdotool(strokes);
        desktop.signal("CONT");
        desktop.wait_for("the click", |seen| seen["clicks"] != clicks);
        assert_eq!(asking(&mut desktop)["foresight"]["standing"][&id].is_string(), is_a_march, "{strokes}");
    }
}

#[test]
fn one_key_skips_the_enemys_turn_and_the_log_then_tells_of_it() {
    let mut desktop = Desktop::open("play malvern-hill --seed 1 --stack KH,KS,QS,JS,10S,9S,8S,QH");
    let before = asking(&mut desktop);
    desktop.keys("space Return k");
    desktop.table_where("the next question", |now| now["asking"] == true && now["events"] != before["events"]);
    let seen = desktop.look();
    assert!(seen["table"]["paused"] == true && seen["notes"].to_string().contains("Last turn"), "{}", seen["notes"]);
    assert!(seen["widgets"]["line 0"].is_null(), "the log is longer than its box");

    let last = |seen: &Value| {
        (0..99).rev().map(|line| &seen["widgets"][format!("line {line}")]).find(|it| it.is_array()).cloned()
    };
    let line = last(&seen).unwrap();
    desktop.xdotool(&format!("mousemove {} {}", line[0].as_i64().unwrap() + 40, line[1].as_i64().unwrap() + 6));
    let table = desktop.table_where("its units lit", |table| table["mentioned"] != json!([]));
    let name = table["units"][table["mentioned"][0].as_u64().unwrap() as usize]["name"].as_str().unwrap();
    assert!(table["log"][0].as_str().unwrap().starts_with(name));
    desktop.xdotool("click --repeat 30 --delay 5 4");
    desktop.wait_for("the first line", |seen| seen["widgets"]["line 0"].is_array());
}

#[test]
fn an_honest_game_has_one_save_and_a_crash_takes_back_no_card() {
    let mut desktop = Desktop::open("play even-match --seed 1 --honest --stack KH,KS,QS,JS,QH");
    let first = asking(&mut desktop);
    desktop.keys("F5");
    desktop.says("honest");
    // It stops in the middle of the enemy's turn, where no other game would have been kept.
    desktop.keys("space Return n n");
    let seen = desktop.table_where("his card", |table| table["caption"].as_str().unwrap().contains("Spades"));
    assert!(seen["events"].as_u64() > first["events"].as_u64() && seen["asking"] == false);
    assert_eq!(desktop.files("saves").len(), 1);

    desktop.launch("");
    desktop.press("Continue");
    let resumed =
        desktop.wait_for("the game", |now| now["table"]["scenario"] == "even-match" && now["screen"] == "Battle");
    assert!(resumed["table"]["events"].as_u64() >= seen["events"].as_u64());
    asking(&mut desktop);
    desktop.press_all(&["Menu", "Replay so far", "Step back"]);
    let widgets = desktop.wait_for("the replay", |now| now["settled"] == true)["widgets"].take();
    assert!(widgets["Play on from here"].is_null());
    assert_eq!(desktop.files("saves").len(), 1);
}
