//! What the commands print and write: nothing is lost, and a player's text stays text.

use std::{io::pipe, process::Stdio};

use serde_json::Value;

use crate::folder::{Folder, text};

const SCENARIO: &str = include_str!("../../scenarios/first-shots.toml");
const RULESET: &str = include_str!("../../assets/rulesets/commanders-pack.toml");
const GUN: &str = include_str!("../../assets/guns/path.toml");

/// A pipe whose reader has gone.
fn unread() -> Stdio {
    pipe().unwrap().1.into()
}

#[test]
fn no_command_writes_over_a_file_that_it_read_whatever_its_name() {
    let naming = format!("gun = 'gun.html'\n{}", SCENARIO.replace("\ngun = ", "\n# "));
    let files =
        [("gun.toml.txt", GUN), ("rules", RULESET), ("gun.html", GUN), ("gun.png", GUN), ("battle.txt", &naming)];
    let folder = files.iter().fold(Folder::new(), |folder, (name, text)| folder.with_file(name, text));
    for arguments in [
        "sim even-match --gun gun.toml.txt --events gun.toml.txt",
        "sim even-match --gun gun.toml.txt --save ./gun.toml.txt",
        "sim even-match --ruleset rules --events rules",
        "sim battle.txt --save gun.html",
        "crib battle.txt --out gun.html",
        "screenshot even-match --gun gun.png --out gun.png",
    ] {
        let output = folder.run(arguments);
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert!(text(output.stderr).contains("which would be lost; name another file"), "{arguments}");
    }
    assert!(files.iter().all(|(name, text)| folder.read(name) == *text));
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_any_game_is_played() {
    let folder = Folder::new().with_file("log", "the last run's");
    for place in ["log/game", ".", "new/", &"x".repeat(300)] {
        let output = folder.run(&format!("sim first-shots --games 3 --events log --save {place}"));
        assert!(text(output.stderr).contains("cannot be written"), "{place}");
        assert!(folder.read("log") == "the last run's", "{place}");
    }
    assert!(text(folder.run("sim first-shots --events new/log").stderr).contains("new/log: cannot be written"));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn the_totals_are_given_even_if_the_disk_turns_out_to_be_full() {
    let output = Folder::new().run("sim first-shots --games 3 --json --save /dev/full");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["games"], 3);
}

#[test]
fn a_bad_file_fails_the_check_even_if_nobody_reads_the_rest() {
    let folder = Folder::new().with_file("good.toml", GUN).with_file("bad.toml", "range = 0");
    for files in ["bad.toml good.toml", "good.toml bad.toml"] {
        let output = folder.command(&format!("check {files}")).stdout(unread()).output().unwrap();
        assert!(output.status.code() == Some(1) && text(output.stderr).starts_with("error: bad.toml"), "{files}");
    }
    assert!(folder.command("check good.toml").stdout(unread()).status().unwrap().success());
}

#[test]
fn with_standard_error_closed_nothing_panics_and_the_save_is_written() {
    let folder = Folder::new();
    for (arguments, code) in [
        ("sim even-match --set red-cards=10 --save game.drumhead", 0),
        ("check game.drumhead", 0),
        ("check none.toml", 1),
        ("fight", 2),
    ] {
        let output = folder.command(arguments).stderr(unread()).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}");
    }
}

#[test]
fn no_file_can_steer_the_terminal_and_json_keeps_its_meaning() {
    let codes = r"\u001b[2J\u009b\u0007\u202e";
    let steering = |text: &str| {
        text.replace("title = \"", &format!("title = \"{codes}")).replace("name = \"", &format!("name = \"{codes}"))
    };
    let scenario = steering(SCENARIO).replace("leader = \"", &format!("leader = \"{codes}"));
    let folder = Folder::new().with_file("battle.toml", &scenario).with_file("gun.toml", &steering(GUN));
    let folder = folder.with_file("bad.toml", &format!("\"{codes}\" = 1\n{GUN}"));
    for arguments in [
        "check battle.toml gun.toml",
        "check bad.toml",
        "check \u{1b}[2J.toml",
        "check --\u{9b}2J",
        "odds gun.toml",
        "sim battle.toml --save game.drumhead",
        "replay game.drumhead",
        "compare battle.toml --vary morale=6,8 --games 1",
        "compare battle.toml --vary morale=6,8 --games 1 --csv",
        "compare battle.toml --vary morale=6,8 --games 1 --json",
    ] {
        let output = folder.run(arguments);
        let printed = text(output.stdout) + &text(output.stderr);
        assert!(printed.contains("2J"), "{arguments}: {printed}");
        assert!(
            !printed.contains(|letter: char| (letter.is_control() && letter != '\n') || letter == '\u{202e}'),
            "{arguments}"
        );
    }
    let json = folder.run("compare battle.toml --vary morale=6,8 --games 1 --json").stdout;
    assert_eq!(serde_json::from_slice::<Value>(&json).unwrap()["title"], "\u{1b}[2J\u{9b}\u{7}\u{202e}First Shots");
}

#[test]
fn a_warning_about_a_file_is_given_wherever_that_file_is_used() {
    let rules = RULESET.replace("\"path\"", "'gun.toml'");
    let folder = Folder::new()
        .with_file("gun.toml", &GUN.replacen("name = \"", "name = \"Six\\b", 1))
        .with_file("rules.toml", &rules);
    let is_warned =
        |bytes| text(bytes).lines().any(|line| line.contains("warning: gun.toml:") && line.contains("`\\b`"));
    assert!(is_warned(folder.run("check rules.toml").stdout));
    for arguments in [
        "odds gun.toml",
        "sim first-shots --ruleset rules.toml",
        "compare first-shots --games 1 --vary gun=path,gun.toml",
    ] {
        assert!(is_warned(folder.run(arguments).stderr), "{arguments}");
    }
}

#[test]
fn a_ruleset_passes_the_check_only_if_its_guns_can_be_played() {
    let cards =
        |copies| format!("name = 'Many'\nrange = 2\ncards = [{{ faces = ['4H'], damage = 1, copies = {copies} }}]");
    let folder = Folder::new().with_file("none.toml", "name = 'x'").with_file("many.toml", &cards(200));
    let mut folder = folder.with_file("few.toml", &cards(2));
    for (keys, cause) in [
        ("fire = 'cards'\nsmall-arms = 'none.toml'", Some("none.toml: is not a")),
        ("gun = 'many.toml'\n[options]\nfull-pack = true", Some("more cards than the limit")),
        ("fire = 'cards'\nsmall-arms = 'few.toml'\n[options]\nfull-pack = true", None),
    ] {
        folder = folder.with_file("rules.toml", &format!("name = 'Mine'\nsequence = 'bundock'\n{keys}"));
        for arguments in ["check rules.toml", "sim even-match --ruleset rules.toml"] {
            let output = folder.run(arguments);
            assert_eq!(output.status.success(), cause.is_none(), "{arguments}: {keys}");
            assert!(text(output.stderr).contains(cause.unwrap_or_default()), "{arguments}: {keys}");
        }
    }
}

#[test]
fn a_scenario_passes_the_check_only_if_it_plays_under_every_ruleset() {
    let gun = "name = 'Many'\nrange = 2\ncards = [{ faces = ['4H'], damage = 1, copies = 200 }]";
    let scenario =
        format!("gun = 'many.toml'\n{}\n[options.bundock]\nfull-pack = true", SCENARIO.replace("\ngun = ", "\n# "));
    let output = Folder::new().with_file("many.toml", gun).with_file("battle.toml", &scenario).run("check battle.toml");
    assert!(text(output.stderr).starts_with("error: battle.toml: under bundock, many: with these options"));
}
