//! `replay` and `crib`.

use crate::folder::{Folder, text};

#[test]
fn a_battle_is_told_in_words_and_its_events_are_those_that_were_played() {
    let folder = Folder::new();
    folder.output("sim even-match --seed 3 --events played --save game.drumhead");
    let words = folder.output("replay game.drumhead --events replayed --report report.html");
    assert!(folder.read("played") == folder.read("replayed"));
    assert!(words.starts_with("An Even Match: France against Austria, under "), "{words}");
    assert!(words.contains("\nRound 1 of 7.\n") && !words.contains("not over"));
    let result = words.lines().last().unwrap().trim();
    let report = folder.read("report.html");
    assert!(report.starts_with("<!DOCTYPE html>") && report.contains(&format!("<p class=\"result\">{result}</p>")));
}

#[test]
fn so_is_a_campaign() {
    let folder = Folder::new();
    folder.output("sim two-duchies --events played --save war.drumhead");
    let words = folder.output("replay war.drumhead --events replayed --report war.html");
    let log = folder.read("played");
    let report = folder.read("war.html");
    assert!(log == folder.read("replayed"));
    assert!(words.lines().count() > log.matches(r#""event":"battle""#).count() && !words.contains("not over"));
    assert!(report.contains(&format!("<p class=\"result\">{}</p>", words.lines().last().unwrap())));
}

#[test]
fn a_crib_follows_the_game_options_or_the_save() {
    let folder = Folder::new();
    let game = "even-match --ruleset bundock --gun bouncing --set morale=8";
    assert_eq!(folder.output(&format!("crib {game} --out fresh.html")), "");
    folder.output(&format!("sim {game} --save game.drumhead"));
    folder.output("crib game.drumhead --out saved.html");
    let crib = folder.read("fresh.html");
    assert!(["Bundock", "Bouncing ball", "2D6 of 8 or less"].iter().all(|words| crib.contains(words)));
    assert!(crib == folder.read("saved.html"));
}

#[test]
fn bad_input_is_named_and_loses_nothing() {
    let folder = Folder::new().with_file("battle.toml", include_str!("../../scenarios/even-match.toml"));
    folder.output("sim even-match --save game.html");
    let save = folder.read("game.html");
    let folder = folder.with_file("cut.drumhead", &save[..save.len() / 2]);
    for (arguments, code, cause) in [
        ("replay lost.drumhead", 1, "lost.drumhead"),
        ("replay cut.drumhead", 1, "cut.drumhead"),
        ("replay battle.toml", 1, "is a scenario, but a save is needed"),
        ("replay game.html --report battle.toml", 2, "must end in .html"),
        ("replay game.html --events ./game.html", 1, "--events: that is the save itself"),
        ("replay game.html --report game.html", 1, "--report: that is the save itself"),
        ("replay game.html --report both.html --events ./both.html", 1, "the file for --events too"),
        ("replay game.html --report battle.toml/page.html", 1, "cannot be written"),
        ("replay game.html --events battle.toml/log", 1, "cannot be written"),
        ("crib even-match", 2, "--out"),
        ("crib even-match --out battle.toml", 2, "must end in .html"),
        ("crib even-match --gun pistol --out crib.html", 1, "unknown gun `pistol`"),
        ("crib two-duchies --out crib.html", 1, "a crib is for a battle"),
    ] {
        let output = folder.run(arguments);
        let error = text(output.stderr);
        assert!(output.status.code() == Some(code) && error.contains(cause), "{arguments}: {error}");
        assert!(output.stdout.is_empty() && folder.read("game.html") == save, "{arguments}");
    }
}
