//! Missions in a real window: choosing one, building one, and the curtain.

use serde_json::Value;

use crate::{desktop::Desktop, folder::Folder, window::asking};

fn markers_seen_into(table: &Value) -> usize {
    table["units"].as_array().unwrap().iter().filter(|unit| !unit["under"].is_null()).count()
}

#[test]
fn every_battle_and_a_quick_mission_can_be_looked_at_before_it_begins() {
    let mut desktop = Desktop::open("");
    desktop.press("New battle");
    for battle in Folder::new().json("list")["scenarios"].as_array().unwrap() {
        desktop.press(battle["id"].as_str().unwrap());
        let table = desktop.table_where("its field", |table| table["scenario"] == battle["id"]);
        assert_eq!(markers_seen_into(&table), 0, "{battle}");
    }
    desktop.press_all(&["Quick", "mission", "mission: Mission: convoy", "Begin"]);
    desktop.wait_for("the battle", |seen| seen["screen"] == "Battle");
}

#[test]
fn a_convoy_with_an_ambush_and_a_relief_is_built_by_mouse_and_begun() {
    let mut desktop = Desktop::open("");
    desktop.press_all(&["Editor", "Road"]);
    desktop.table_where("the blank map", |table| table["units"].as_array().is_some_and(|units| units.len() == 4));
    let [west, east] = [[0, 4], [11, 4]].map(|cell| desktop.over(&cell.into()));
    desktop.xdotool(&format!("{west} mousedown 1 {east} mouseup 1"));
    desktop.draft_where("a road", |text| text.contains("R R R R R R R R R R R R"));
    desktop.press("Place");
    for (side, kind, cell) in [("Red", "Wagon", [1, 4]), ("Red", "Cavalry", [0, 0]), ("Black", "Rifles", [7, 1])] {
        desktop.press_all(&[&format!("side {side}"), "joins", "joins: A new formation", kind]);
        desktop.tap(cell);
    }

    desktop.press("Troops");
    desktop.tap([7, 1]);
    desktop.press_all(&["formation Hidden", "formation Orders hold", "formation Orders attack", "army Dummies"]);
    desktop.tap([7, 7]);
    desktop.press("army Dummies");
    desktop.tap([0, 0]);
    desktop.press_all(&["It arrives later", "arrival From round +", "Mission", "red must exit", "line 1 of"]);
    desktop.press_all(&["line 1 of: Brigade 2", "mission Otherwise", "mission Otherwise: black"]);
    let text = desktop.draft_where("the mission", |text| text.contains("otherwise = \"black\""));
    for words in [
        "exit = { units = 1, at = [[11, 4]], of = \"Brigade 2\" }",
        "arrives = { round = 3, on = 1, at = [[0, 0]] }",
        "dummies = [[7, 7]]",
        "hidden = true",
        "orders = [\"hold\", \"attack\"]",
    ] {
        assert!(text.contains(words), "{words} is not in\n{text}");
    }
    desktop.press("Play it");
    let table = asking(&mut desktop);
    assert!(markers_seen_into(&table) == 0 && !table.to_string().contains("Rifles"), "{table}");
}

#[test]
fn between_two_people_only_the_one_who_raised_the_curtain_sees_his_troops() {
    let mut desktop =
        Desktop::open("play salt-road-convoy --ruleset commanders-pack --players human,human --stack KS,KH");
    for (side, sees_the_ambush) in [(1, true), (0, false)] {
        assert_eq!(markers_seen_into(&desktop.table_where("the curtain", |table| table["curtain"] == side)), 0);
        desktop.press("Raise the curtain");
        assert_eq!(markers_seen_into(&asking(&mut desktop)) > 0, sees_the_ambush);
        desktop.press("Pass");
    }
}
