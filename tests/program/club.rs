//! A club evening, in a real window.

use std::fs;

use serde_json::Value;

use crate::desktop::{Desktop, eventually};

fn has_note(seen: &Value, is_it: impl Fn(&str) -> bool) -> usize {
    seen["notes"].as_array().into_iter().flatten().filter_map(Value::as_str).filter(|note| is_it(note)).count()
}

fn at_stop(desktop: &mut Desktop, stop: u64, tables: u64) -> Value {
    desktop.wait_for(&format!("stop {stop}"), |seen| {
        seen["screen"] == "Club" && seen["stop"] == stop && seen["tables"] == tables
    })
}

const PROGRAMME: &str = "title = 'Ours'
[[stops]]\nshow = 'battle'\nbattle = 'first-shots'\ntitle = 'Welcome'
[[stops]]\nshow = 'shot'\nrange = 4\noutcomes = ['hit', 'burst']
[[stops]]\nshow = 'pair'\nbattle = 'first-shots'\nrulesets = ['alternate-turns', 'order-bag']\nseed = 3\nset = { rounds = 1 }
[[stops]]\nshow = 'lab'\nbattle = 'first-shots'\nwhat-if = { black-cards = 2 }\ngames = 40
[[stops]]\nshow = 'battle'\nbattle = 'two-duchies'\nseed = 1
[[stops]]\nshow = 'text'\ntitle = 'Good night'";

#[test]
fn a_programme_is_given_by_page_down_and_page_up_alone() {
    let mut desktop =
        Desktop::new().with_file("drumhead/settings.toml", "speed = 4").with_file("ours/programme.toml", PROGRAMME);
    desktop.launch("tour ours");
    desktop.says("Welcome");
    desktop.keys("Next");
    for (key, result) in [("Next", "The target lost 2 figures."), ("Prior", "that bursts the gun"), ("Next", "A hit!")]
    {
        // The window is at rest, so the result is staying.
        let seen = desktop
            .wait_for(result, |seen| seen["settled"] == true && seen["tooltip"].as_str().unwrap().contains(result));
        assert_eq!((has_note(&seen, |note| note == "Staged"), &seen["stop"]), (1, &2.into()));
        desktop.keys(key);
    }
    desktop.keys("Next");
    at_stop(&mut desktop, 3, 2);
    let ended = desktop.wait_for("both results", |seen| {
        has_note(seen, |note| note.starts_with("Victory for") || note == "A draw") == 2
    });
    assert_eq!(has_note(&ended, |note| note.contains("best run") && !note.contains("acted 0,")), 4);
    desktop.keys("Next");
    desktop.wait_for("the answer", |seen| {
        has_note(seen, |note| note.starts_with("With “Black cards = 2”, France won")) == 1
    });
    desktop.keys("Next Next");
    desktop.wait_for("the map", |seen| seen["screen"] == "Map");
    desktop.keys("Prior");
    at_stop(&mut desktop, 5, 0);
    desktop.keys("Next");
    desktop.wait_for("a dialog over the map", |seen| seen["screen"] == "Map" && seen["dialog"] == "contact");
    desktop.keys("Next");
    desktop.says("Good night");
    desktop.keys("Next");
    desktop.says("That was the last stop.");
    desktop.keys("Prior Prior Prior");
    at_stop(&mut desktop, 3, 2);
}

#[test]
fn the_result_of_a_shot_hides_none_of_its_cards() {
    let stop = "title = 'Ours'\n[[stops]]\nshow = 'shot'\nrange = 5\ngun-stack = '2S,9S,5S,3S,6S'";
    let mut desktop = Desktop::new().with_file("drumhead/settings.toml", "speed = 4").with_file("ours.toml", stop);
    desktop.launch("tour ours.toml");
    let seen = desktop.wait_for("the result", |seen| seen["settled"] == true && seen["widgets"]["result"].is_array());
    let rect = |name: &str| [0, 1, 2, 3].map(|at| seen["widgets"][name][at].as_f64().unwrap());
    for card in 1..=5 {
        let [a, b] = [rect("result"), rect(&format!("shot card {card}"))];
        assert!([0, 1].iter().any(|&at| a[at] + a[at + 2] <= b[at] || b[at] + b[at + 2] <= a[at]), "{a:?} is on {b:?}");
    }
}

#[test]
fn the_presenter_comes_back_to_the_same_pair_from_a_visitor_and_from_the_lab() {
    let mut desktop = Desktop::open("tour");
    desktop.says("Commander's Pack");
    desktop.press_all(&["stops", "stops: 3. What the cards are for"]);
    at_stop(&mut desktop, 3, 2);
    desktop.wait_for("some play", |seen| has_note(seen, |note| note.contains("acted 15")) > 0);
    let seed = desktop.look()["table"]["seed"].clone();
    for there_and_back in [
        &["take over 1", "Menu", "Back to the tour"][..],
        &["What if?", "Back to the tour"],
        &["Main menu", "The Lab", "Main menu", "Club mode", "Go on"],
    ] {
        desktop.press_all(there_and_back);
        let seen = at_stop(&mut desktop, 3, 2);
        assert_eq!(
            (&seen["table"]["seed"], &seen["table"]["players"][0], &seen["table"]["players"][1]),
            (&seed, &"regular".into(), &"regular".into())
        );
        assert!(has_note(&seen, |note| note.contains("best run 15")) > 0, "the battle began again: {}", seen["notes"]);
    }
    desktop.keys("space");
    desktop.wait_for("a pause", |seen| seen["screen"] == "Club" && seen["table"]["paused"] == true);
}

#[test]
fn a_sequence_is_written_in_the_form_asked_about_and_added_to_a_programme() {
    let mut desktop = Desktop::open("");
    desktop.press_all(&["New battle", "Ruleset", "Write my own sequence", "side 1", "side 1: Red only"]);
    desktop.says("would stall");
    desktop.press_all(&["side 1", "side 1: Both sides", "add a card", "for 2", "for 2: For nobody", "ends 2"]);
    desktop.notes("The pack has 12 cards for France, 12 cards for Austria and 1 for neither.");
    desktop.press_all(&["To the Lab", "games 100", "copies-2 +"]);
    desktop.wait_for("the answer", |seen| has_note(seen, |note| note.starts_with("With “Card 2: copies = 2”")) == 1);
    desktop.press_all(&["Add to a programme", "Add it"]);
    desktop.says("as stop 1");
    desktop.press_all(&["Back to the sequence", "Play it"]);
    desktop.table_where("the battle", |table| table["asking"] == true);
    desktop.keys("p");
    desktop.notes("2, 3, 4, 5, 6, 7, 8, 9, 10 and Joker");
    desktop.press("Close");
    desktop.wait_for("the table", |seen| seen["dialog"].is_null());
    desktop.keys("F2");
    desktop.press("Add it");
    desktop.says("as stop 2");

    fs::remove_dir_all(desktop.home().join("drumhead/rulesets")).unwrap();
    let checked = desktop.drumhead().args(["check", "drumhead/programmes/club-night"]).output().unwrap();
    let said = String::from_utf8_lossy(&checked.stdout);
    assert!(
        said.contains("1. lab: What if? An Even Match") && said.contains("2. battle: An Even Match"),
        "{checked:?}"
    );
}

#[test]
fn unsaved_work_on_a_sequence_outlasts_the_program_and_never_replaces_what_was_typed() {
    const FORM: [&str; 3] = ["New battle", "Ruleset", "Write my own sequence"];
    let mut desktop = Desktop::open("");
    desktop.press_all(&FORM);
    desktop.press("Save");
    desktop.says("Saved as");
    desktop.press_all(&["side 1", "side 1: Red only"]);
    desktop.says("would stall");
    desktop.signal("TERM");
    desktop.exit_code();

    let file = desktop.home().join("drumhead/rulesets/my-sequence.toml");
    let typed = format!("# Mine\n{}", fs::read_to_string(&file).unwrap());
    fs::write(&file, &typed).unwrap();
    desktop.launch("");
    desktop.press_all(&FORM);
    desktop.says("would stall");
    desktop.press_all(&["side 1", "side 1: Both sides", "add a card", "Save"]);
    desktop.says("Saved as");
    assert_eq!((fs::read_to_string(&file).unwrap(), desktop.files("rulesets").len()), (typed, 2));
    eventually("the copy to go", || desktop.files("recovery").is_empty().then_some(()));
}
