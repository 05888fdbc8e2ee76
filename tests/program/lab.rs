//! `odds`, `compare` and `quick`.

use serde_json::json;

use crate::folder::{Folder, text};

#[test]
fn odds_gives_each_outcome_at_each_range() {
    let odds = Folder::new().json("odds path");
    assert_eq!(odds.as_array().unwrap().len(), 9);
    for (field, chance) in [("range", 1.0), ("hit", 0.5), ("miss", 0.4), ("wide", 0.0), ("short", 0.0), ("burst", 0.1)]
    {
        assert!((odds[0][field].as_f64().unwrap() - chance).abs() < 1e-12, "{field} in {odds}");
    }
}

#[test]
fn compare_plays_the_games_that_sim_does_on_any_number_of_threads() {
    let folder = Folder::new();
    let compare = "compare first-shots --vary ruleset=bundock,redcoats --games 40 --seed 5";
    let results = folder.json(&format!("{compare} --threads 1"));
    assert_eq!(results, folder.json(&format!("{compare} --threads 3")));
    let sim = folder.json("sim first-shots --ruleset redcoats --games 40 --seed 5");
    assert_eq!((&results["results"][1]["value"], &results["results"][1]["wins"]), (&json!("redcoats"), &sim["wins"]));

    let sheet = folder.output(&format!("{compare} --csv"));
    assert!(
        sheet
            .lines()
            .nth(2)
            .unwrap()
            .starts_with(&format!("First Shots,France,Austria,ruleset,redcoats,40,{},", sim["wins"][0]))
    );
    assert!(folder.output(compare).contains(" chance"));
}

#[test]
fn compare_refuses_what_it_cannot_vary() {
    let folder = Folder::new();
    folder.output("sim first-shots --save game.drumhead");
    for (arguments, cause) in [
        ("game.drumhead --vary gun=path,dice", "a save keeps its own rules"),
        ("first-shots --vary gun", "KEY=A,B"),
        ("first-shots --vary rounds=5,201", "from 1 to 200"),
        ("first-shots --vary rounds=5,6 --players human,random", "no window here"),
        ("first-shots --vary rounds=5,6 --json --csv", "cannot be used with"),
    ] {
        let output = folder.run(&format!("compare {arguments}"));
        assert!(matches!(output.status.code(), Some(1 | 2)) && text(output.stderr).contains(cause), "{arguments}");
    }
}

#[test]
fn a_quick_battle_is_written_once_and_plays() {
    let folder = Folder::new();
    folder.output("quick colonial small --seed 4 --out new.toml");
    assert_eq!(folder.read("new.toml"), folder.output("quick colonial small --seed 4"));
    assert_eq!(folder.output("quick small --seed 4"), folder.output("quick napoleonic small --seed 4"));
    assert_eq!(folder.json("sim new.toml")["games"], 1);
    assert!(text(folder.run("quick --out new.toml").stderr).contains("is there already"));
}

#[test]
fn compare_answers_in_a_sentence_and_writes_a_sheet() {
    let folder = Folder::new();
    let said = folder.output("compare first-shots --vary ruleset=by-arm,order-bag --games 10 --sheet sheet.html");
    assert!(said.contains("With “Order Bag”, France won "), "{said}");
    assert!(folder.read("sheet.html").contains("<h2>By Arm</h2>"));
}

#[test]
fn a_budget_is_given_to_each_veteran_and_a_bad_one_is_refused() {
    let folder = Folder::new();
    let games = |players: &str, budget: &str| {
        folder.json(&format!("sim first-shots --players {players} --games 4 --budget {budget}"))
    };
    assert_eq!(games("veteran,recruit", "2,200"), games("veteran,recruit", "2"));
    assert_ne!(games("recruit,veteran", "2,200"), games("recruit,veteran", "2"));
    for (budget, cause) in [("0", "from 1 to"), ("much", "`much`"), ("1,2,3", "red's and black's")] {
        let output = folder.run(&format!("sim first-shots --players veteran,regular --budget {budget}"));
        assert!(output.status.code() == Some(2) && text(output.stderr).contains(cause), "{budget}");
    }
    assert!(text(folder.run("sim first-shots --budget 5").stderr).contains("no effect"));
}

#[test]
fn fit_prints_the_same_weights_on_any_number_of_threads_and_others_for_another_seed() {
    let folder = Folder::new();
    for (fit, start) in [
        ("fit judgement --games 16", "{\"rows\":["),
        ("fit style --games 1", "dash: "),
        ("fit search --games 1", "const AT_ONCE"),
    ] {
        let weights = folder.output(&format!("{fit} --threads 1"));
        assert!(weights.starts_with(start), "{weights}");
        assert_eq!(weights, folder.output(&format!("{fit} --threads 3")));
        assert_ne!(weights, folder.output(&format!("{fit} --seed 1000")));
    }
}
