//! A click does what it looks like, and a panel says what is so.

use serde_json::{Value, json};

use crate::{
    desktop::{Desktop, unit},
    window::asking,
};

/// Ends activations until this unit's own comes.
fn await_the_card_of(desktop: &mut Desktop, name: &str) -> Value {
    let mut table = asking(desktop);
    while table["selected"] != unit(&table, name).0 {
        desktop.keys("Return k");
        table = desktop.table_where("the next card", |now| now["asking"] == true && now["events"] != table["events"]);
    }
    table
}

#[test]
fn a_leader_is_asked_whether_his_unit_comes_too_and_can_be_let_go_of() {
    let mut desktop = Desktop::open("play abu-klea --seed 5");
    let before = await_the_card_of(&mut desktop, "Burnaby");
    for cell in [[2, 4], [2, 3]] {
        desktop.tap(cell);
        let seen = desktop.wait_for("the choice", |seen| seen["widgets"]["Ride alone"].is_array());
        assert!(seen["widgets"]["Take the unit along"].is_array() && seen["table"]["units"] == before["units"]);
        desktop.keys("Escape");
        desktop.wait_for("no choice", |seen| seen["widgets"]["Ride alone"].is_null());
    }
    for letting_go in ["key Escape", "click 3"] {
        desktop.xdotool(letting_go);
        desktop.table_where("no selection", |table| table["selected"].is_null());
        desktop.tap([3, 2]);
        desktop.tap([3, 2]);
        desktop.table_where("the leader again", |table| table["selected"] == before["selected"]);
    }
    desktop.tap([2, 3]);
    desktop.press("Take the unit along");
    desktop.table_where("both there", |table| {
        ["Burnaby", "Left Heavy Camels"].iter().all(|name| unit(table, name).1["cell"] == json!([2, 3]))
    });
}

#[test]
fn the_prompt_is_true_once_every_unit_of_a_formation_has_begun() {
    let mut desktop = Desktop::open("play solferino --seed 5");
    asking(&mut desktop);
    desktop.press("As a body");
    desktop.tap([3, 5]);
    desktop.tap([4, 5]);
    desktop.press("As a body");
    desktop.tap([3, 4]);
    desktop.press("Column");
    desktop.keys("Escape");
    let table = desktop.table_where("all begun", |table| table["asking"] == true && table["ready"] == json!([]));
    assert_eq!(table["begun"].as_array().unwrap().len(), 3);
    desktop.says("3 units can do more.");
}

#[test]
fn in_deployment_a_click_on_the_general_selects_him() {
    let mut desktop = Desktop::open("play two-duchies --seed 1 --stack KH,2H");
    desktop.wait_for("a King to spend", |seen| seen["map"]["asking"] == "WhereToMarch");
    desktop.tap([3, 2]);
    desktop.tap([8, 2]);
    desktop.press_all(&["March and fight", "Fight"]);
    let table = desktop.table_where("deployment", |table| table["deploying"] == 0 && table["asking"] == true);
    let cell_of = |table: &Value, id: usize| {
        serde_json::from_value::<[i8; 2]>(table["units"][id]["state"]["cell"].clone()).unwrap()
    };
    let general = cell_of(&table, 0);
    assert!((1..6).all(|id| cell_of(&table, id) != general), "he stands alone");
    desktop.tap(cell_of(&table, 1));
    desktop.tap([0, 0]);
    desktop.tap(general);
    let table = desktop.table_where("the general selected", |table| table["selected"] == 0);
    assert_eq!(cell_of(&table, 1), [0, 0]);
}

const SKIRMISH: &str = r#"
title = "Skirmish"
ruleset = "redcoats"
rounds = 5

[map]
grid = "square"
terrain = """
. . . . . . .
. . . . . . .
. . . . . . .
. . . . . . .
"""

[red]
name = "France"
uniform = "france-1809"
facing = "east"
leaders = [{ name = "Colonel", ability = 3, at = [0, 0] }]

[[red.formations]]
name = "Guard"
units = [{ name = "Voltigeurs", type = "infantry", at = [2, 2] }]

[black]
name = "Austria"
uniform = "austria-1809"
facing = "west"
leaders = [{ name = "Oberst", ability = 3, at = [6, 0] }]

[[black.formations]]
name = "Picket"
units = [{ name = "Grenzers", type = "infantry", at = [3, 2] }]
"#;

fn skirmish(options: &str) -> Desktop {
    let mut desktop = Desktop::new().with_file("skirmish.toml", SKIRMISH);
    desktop.launch(&format!("play skirmish.toml --players human,human {options}"));
    desktop
}

#[test]
fn in_a_melee_that_shares_a_cell_the_pointer_describes_whoever_is_drawn_under_it() {
    let mut desktop = skirmish("--seed 5 --stack 2H,AH,9S,10S");
    await_the_card_of(&mut desktop, "Voltigeurs");
    desktop.tap([3, 2]);
    desktop.press("Charge");
    let table = desktop
        .table_where("the charge", |table| table["asking"] == true && table["log"].to_string().contains("charged"));
    let [x, y, width, height] = [0, 1, 2, 3].map(|index| table["cells"]["3,2"][index].as_i64().unwrap());
    for (across, name) in [(width / 8, "Voltigeurs"), (width * 7 / 8, "Grenzers")] {
        desktop.xdotool(&format!("mousemove {} {}", x + across, y + height / 2));
        desktop.notes(name);
    }
}

#[test]
fn only_what_can_be_done_is_offered_and_in_full() {
    let mut desktop = Desktop::open("play abu-klea --seed 5");
    let table = await_the_card_of(&mut desktop, "Guards Camel Corps");
    let widgets = desktop.point([4, 5])["widgets"].take();
    assert_eq!(table["targets"], json!([]));
    assert!(widgets["Fire, then move"].is_null() && widgets["Keep firing"].is_null() && widgets["Hold"].is_array());
    drop(desktop);

    let mut desktop = skirmish("--ruleset commanders-pack --stack KH");
    asking(&mut desktop);
    desktop.tap([2, 2]);
    let widgets =
        desktop.wait_for("its orders", |seen| seen["widgets"]["Fire, then move"].is_array())["widgets"].take();
    // The probe gives only the part of a button that is not clipped.
    assert_eq!(["Line", "Fire, then move", "Keep firing"].map(|button| widgets[button][3].clone()), [23, 23, 23]);
}

#[test]
fn a_formation_is_not_offered_a_move_while_it_can_only_fire() {
    let mut desktop = skirmish("--ruleset initiative-packs --seed 1");
    desktop.says("may fire");
    assert!(desktop.look()["widgets"]["As a body"].is_null());
    desktop.keys("Return");
    desktop.says("Grenzers may fire");
    desktop.keys("Return");
    desktop.wait_for("the moves", |seen| seen["widgets"]["As a body"].is_array());
}

#[test]
fn a_panel_gives_the_move_that_a_leader_has_now_and_a_guns_range() {
    let mut desktop = skirmish("--ruleset commanders-pack --stack KH");
    asking(&mut desktop);
    desktop.tap([0, 0]);
    for step in [Some([1, 0]), None] {
        let table = desktop.table_where("his moves", |table| table["asking"] == true && table["selected"] == 0);
        let from = &table["units"][0]["state"]["cell"];
        let distance = |to: &Value| {
            (0..2).map(|axis| (to[axis].as_i64().unwrap() - from[axis].as_i64().unwrap()).abs()).sum::<i64>()
        };
        let furthest = table["moves"].as_array().unwrap().iter().map(distance).max().unwrap();
        assert_eq!(furthest > 3, step.is_some(), "{furthest}");
        desktop.notes(&format!("Move {furthest}"));
        step.into_iter().for_each(|cell| desktop.tap(cell));
    }
    desktop.launch("play abu-klea --seed 5");
    asking(&mut desktop);
    desktop.point([4, 4]);
    desktop.notes("Range 9");
    desktop.notes("Shots 10");
}

#[test]
fn the_result_gives_each_loss_under_its_cause() {
    let mut desktop = Desktop::new();
    let sim = ["sim", "gingindlovu", "--seed", "5", "--save", "over.drumhead", "--events", "events.jsonl"];
    desktop.run(env!("CARGO_BIN_EXE_drumhead"), &sim);
    let log = std::fs::read_to_string(desktop.home().join("events.jsonl")).unwrap();
    let events: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let ambushes = events.windows(2).filter(|pair| pair[0]["event"] == "play" && pair[1]["event"] == "loss").count();
    assert!(ambushes > 0);

    desktop.launch("play over.drumhead");
    let notes =
        desktop.wait_for("the result", |seen| seen["dialog"] == "result" && seen["settled"] == true)["notes"].take();
    let figures = |label: &str| -> Vec<usize> {
        let rows = notes.as_array().unwrap().iter().filter_map(Value::as_str).filter(|row| row.starts_with(label));
        rows.flat_map(|row| row.split(' ').filter_map(|word| word.parse().ok())).collect()
    };
    let [to_cards, to_small_arms] =
        ["lost to special cards", "lost to small arms"].map(|row| figures(row).iter().sum::<usize>());
    let logged =
        events.iter().filter(|event| event["cause"] == "small-arms").map(|loss| loss["sp"].as_u64().unwrap() as usize);
    assert!(to_cards >= ambushes && to_cards + to_small_arms == logged.sum::<usize>(), "{notes}");
    let [red, of_red, black, of_black] = figures("Figures left")[..] else { panic!("{notes}") };
    assert_eq!(
        figures("lost to").iter().sum::<usize>() - figures("came back").iter().sum::<usize>(),
        of_red - red + of_black - black
    );
}

#[test]
fn a_unit_is_dragged_to_its_order_and_turned_within_its_own_cell() {
    let mut desktop = skirmish("--ruleset commanders-pack --stack KH,QH");
    let table = asking(&mut desktop);
    desktop.xdotool(&format!(
        "{} mousedown 1 {} mouseup 1",
        desktop.over(&json!([2, 2])),
        desktop.over(&json!([1, 2]))
    ));
    desktop.table_where("the move", |table| {
        table["asking"] == true && unit(table, "Voltigeurs").1["cell"] == json!([1, 2])
    });
    let upwards = table["cells"]["1,2"][3].as_i64().unwrap() / -3;
    desktop
        .xdotool(&format!("{} mousedown 1 mousemove_relative -- 0 {upwards} mouseup 1", desktop.over(&json!([1, 2]))));
    let table = desktop.table_where("the turn", |table| unit(table, "Voltigeurs").1["facing"] == "north");
    assert_eq!(unit(&table, "Voltigeurs").1["cell"], json!([1, 2]));
}
