//! The gunnery range, the Lab, the editor and the player's own files, in a real window.

use std::fs;

use serde_json::{Value, json};

use crate::{
    desktop::{Desktop, unit},
    window::asking,
};

#[test]
fn the_range_fires_by_hand_and_by_the_hundred_and_saves_an_edited_deck() {
    let mut desktop = Desktop::open("");
    desktop.press_all(&["Gunnery Range", "gun dice", "gun path", "I turn the cards"]);
    desktop.tap([3, 3]);
    desktop.table_where("a third target", |table| table["units"].as_array().is_some_and(|units| units.len() == 4));
    desktop.tap([7, 4]);
    desktop
        .table_where("a card face down", |table| table["shot"] == json!({ "dealt": 1, "turned": 0, "landed": false }));
    desktop.press("Turn the card");
    desktop.wait_for("that card", |seen| seen["table"]["shot"]["turned"] == 1);
    desktop.press("A hundred");
    desktop.wait_for("all the shots", |seen| seen["range_shots"] == 101);

    desktop.press_all(&["Edit this deck", "4 copies +"]);
    desktop.wait_for("rest", |seen| seen["settled"] == true);
    // The changed deck outlasts a crash.
    desktop.launch("");
    desktop.press("Gunnery Range");
    let list =
        desktop.wait_for("the decks", |seen| seen["widgets"]["gun dice"].is_array())["widgets"]["gun dice"].take();
    desktop.xdotool(&format!("mousemove {} {} click --repeat 12 5", list[0], list[1]));
    desktop.press_all(&["gun edited", "Edit this deck"]);
    desktop.retype("gun name", "Fours");
    desktop.press("Save as my gun");
    desktop.says("Saved as");
    let odds = desktop.drumhead().args(["odds", "drumhead/guns/fours.toml", "--json"]).output().unwrap();
    let odds: Value = serde_json::from_slice(&odds.stdout).unwrap();
    assert!((odds[0]["hit"].as_f64().unwrap() - 6.0 / 11.0).abs() < 1e-12, "{odds}");
}

#[test]
fn the_lab_finds_what_compare_does_and_shows_a_typical_game() {
    let mut desktop = Desktop::open("");
    desktop.press_all(&[
        "The Lab",
        "Compare",
        "battle",
        "battle: First Shots",
        "vary",
        "vary: The gun",
        "games 100",
        "Run",
    ]);
    let widgets = desktop.says("300 of 300 games")["widgets"].take();
    assert!(widgets["Wins: France"].is_array() && widgets["Wins: Austria"].is_array(), "{widgets}");
    desktop.press("Export JSON");
    desktop.says("Written to");
    let exported = fs::read(desktop.home().join("drumhead/exports/first-shots-by-gun.json")).unwrap();
    let printed = desktop
        .drumhead()
        .args("compare first-shots --vary gun=path,bouncing,dice --games 100 --json".split(' '))
        .output();
    let [exported, printed] =
        [exported, printed.unwrap().stdout].map(|json| serde_json::from_slice::<Value>(&json).unwrap());
    assert_eq!(exported, printed);

    desktop.press("watch 1");
    desktop.wait_for("that game", |seen| {
        seen["table"]["seed"] == printed["results"][1]["typical_seed"] && seen["table"]["gun"] == "bouncing"
    });
    desktop.press_all(&["Menu", "Back to the Lab", "battle", "battle: An Even Match", "games 10,000"]);
    let widgets = desktop.wait_for("rest", |seen| seen["settled"] == true)["widgets"].take();
    desktop.click_in(&widgets["Run"]);
    desktop.says("of 30000 games");
    desktop.click_in(&widgets["Run"]);
    desktop.says("cancelled");
}

#[test]
fn the_lab_still_has_a_battle_to_run_after_the_editors_draft_has_gone() {
    let mut desktop = Desktop::open("");
    desktop.press_all(&[
        "Editor",
        "To the Lab",
        "Compare",
        "games 100",
        "Main menu",
        "The Lab",
        "Compare",
        "games 100",
        "Run",
    ]);
    desktop.says("400 of 400 games");
}

#[test]
fn a_battle_is_built_in_the_editor_saved_opened_again_and_played() {
    let mut desktop = Desktop::open("");
    let drafted = |desktop: &mut Desktop, words: &str| {
        desktop.wait_for(words, |seen| {
            seen["settled"] == true && seen["draft"].as_str().is_some_and(|it| it.contains(words))
        });
    };
    desktop.press_all(&["Editor", "Village"]);
    desktop.table_where("the blank map", |table| table["units"].as_array().is_some_and(|units| units.len() == 4));
    desktop.xdotool(&format!(
        "{} mousedown 1 {} mouseup 1",
        desktop.over(&json!([4, 2])),
        desktop.over(&json!([6, 2]))
    ));
    drafted(&mut desktop, ". V V V .");
    desktop.press("Height 1");
    desktop.tap([3, 6]);
    desktop.press_all(&["Place", "Gun"]);
    desktop.tap([3, 6]);
    desktop.tap([9, 4]);
    desktop.says("That cell is taken by Black Infantry");
    desktop.press("Objective");
    desktop.tap([5, 2]);
    drafted(&mut desktop, "objective 1");
    desktop.press("Undo");
    desktop.wait_for("no objective", |seen| !seen["draft"].as_str().unwrap().contains("objective"));
    desktop.press_all(&["Redo", "Details", "battle Gun", "battle Gun: bouncing"]);
    desktop.retype("battle Title", "Hamlet");
    drafted(&mut desktop, "title = \"Hamlet\"");
    desktop.press_all(&["Main menu", "Stay", "Main menu", "Save it"]);
    desktop.wait_for("the menu", |seen| seen["screen"] == "Menu");
    let saved = fs::read_to_string(desktop.home().join("drumhead/scenarios/hamlet.toml")).unwrap();

    desktop.launch("");
    desktop.press_all(&["Editor", "Open", "hamlet.toml"]);
    drafted(&mut desktop, &saved);
    desktop.press("Play it");
    let mut table = asking(&mut desktop);
    assert_eq!((&table["scenario"], &table["gun"]), (&json!("hamlet"), &json!("bouncing")));
    desktop.keys("3");
    [[3, 6], [4, 6]].into_iter().for_each(|cell| desktop.tap(cell));
    table = desktop.table_where("the gun's move", |table| unit(table, "Gun 1").1["cell"] == json!([4, 6]));
    assert_eq!(table["units"].as_array().unwrap().len(), 5);
    desktop.press_all(&["Menu", "Back to the editor"]);
    desktop.wait_for("the editor", |seen| seen["screen"] == "Editor" && seen["table"]["events"].is_null());
}

#[test]
fn the_players_files_are_in_the_menus_with_any_errors_and_others_can_be_opened() {
    let battle = include_str!("../../scenarios/first-shots.toml");
    let desktop = Desktop::new().with_file("drumhead/scenarios/mine.toml", battle).with_file("elsewhere.toml", battle);
    let mut desktop = desktop.with_file("drumhead/scenarios/bad.toml", &battle.replace("rounds", "ronds"));
    desktop.launch("");
    desktop.press("New battle");
    desktop.says("bad.toml, line 10: unknown key `ronds`");
    desktop.press("mine");
    desktop.table_where("his own battle", |table| table["scenario"] == "mine");
    desktop.press_all(&["Quick", "ancient", "Small"]);
    desktop.table_where("a quick battle", |table| {
        table["scenario"].as_str().is_some_and(|id| id.starts_with("quick-ancient-small"))
    });
    desktop.press_all(&["Back", "Open a file", "elsewhere.toml", "black veteran", "Begin"]);
    assert_eq!(asking(&mut desktop)["scenario"], "elsewhere");
}

#[test]
fn the_editor_bears_a_unit_off_the_map_and_what_it_saves_is_what_is_then_played() {
    let battle = include_str!("../../scenarios/first-shots.toml");
    let mut desktop = Desktop::new().with_file("drumhead/scenarios/mine.toml", battle);
    desktop.launch("");
    desktop.press_all(&["New battle", "mine", "Edit", "Select"]);
    desktop.tap([2, 0]);
    desktop.retype("piece Name", "Thunderers");
    desktop.press_all(&["Save", "Text"]);
    let text = desktop.wait_for("rest", |seen| seen["settled"] == true)["widgets"]["file text"].take();
    desktop.click_in(&json!([text[0], text[1], 20, 20]));
    let draft = desktop.look()["draft"].as_str().unwrap().to_string();
    let (above, _) = draft.split_once("at = [1, 1]").unwrap();
    let line = above.lines().count() - 1;
    let column = above.lines().last().unwrap().chars().count() + "at = [1, ".len();
    desktop.keys(&format!("ctrl+Home {} {} 9", "Down ".repeat(line), "Right ".repeat(column)));
    desktop.wait_for("the slip", |seen| seen["draft"].as_str().unwrap().contains("at = [1, 91]"));
    desktop.press("Select");
    desktop.tap([2, 0]);
    desktop.press_all(&["Undo", "Main menu", "New battle", "Begin"]);
    assert_eq!(unit(&asking(&mut desktop), "Thunderers").1["cell"], json!([2, 0]));
}
