//! How one file names another, on any system and after the folder has moved.

use std::{fs, path::Path};

use tempfile::TempDir;

use super::files::{GUN, RULESET, SCENARIO};
use crate::content::{
    Choices, Library, Start,
    draft::Draft,
    read_document,
    shelf::{Kind, Shelf},
    write_whole,
};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| write_whole(&folder.path().join(name), text).unwrap());
    folder
}

fn gun_of(scenario: &Path) -> Result<String, String> {
    match Library::built_in().start(scenario.to_str().unwrap(), &Choices::default()) {
        Ok(Start::Fresh(setup)) => Ok(setup.guns.usual.name.clone()),
        other => Err(other.err().unwrap().to_string()),
    }
}

fn naming(typed: &str) -> Result<String, String> {
    let scenario = format!("gun = {typed}\n{SCENARIO}");
    let folder = folder_with(&[("my.toml", &scenario), ("guns/new.toml", GUN), ("g2.toml.txt", GUN)]);
    gun_of(&folder.path().join("my.toml")).map_err(|it| it.replace(&format!("{}/", folder.path().display()), ""))
}

#[test]
fn a_path_with_backslashes_is_found_on_every_system() {
    for typed in [r"'guns\new.toml'", r#""guns\\new.toml""#, r"'.\guns\new.toml'"] {
        assert_eq!(naming(typed).as_deref(), Ok("Popgun"), "{typed}");
    }
}

#[test]
fn a_path_that_a_backslash_has_broken_is_named_as_that() {
    for (typed, cause) in [
        (r#""guns\new.toml""#, r"`\n` makes a line break"),
        (r#""guns\twelve.toml""#, r"`\t` makes a tab"),
        (r#""guns\big""#, r"`\b` makes a backspace"),
    ] {
        let expected = format!("my.toml:1: the backslash in {cause}, which breaks this path; write it with / instead");
        assert_eq!(naming(typed), Err(expected));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_is_not_there_is_answered_with_the_one_beside_it() {
    for (typed, meant) in [
        ("'g2.toml'", "g2.toml.txt"),
        ("'g2'", "g2.toml.txt"),
        ("'Guns/New.TOML'", "guns/new.toml"),
        ("'guns/new'", "guns/new.toml"),
        ("'guns/nwe.toml'", "guns/new.toml"),
    ] {
        let refusal = naming(typed).unwrap_err();
        assert!(
            refusal.starts_with("my.toml:1: ") && refusal.ends_with(&format!("did you mean `{meant}`?")),
            "{refusal}"
        );
    }
    assert_eq!(naming("'mortar.toml'"), Err("my.toml:1: there is no gun file mortar.toml".into()));
    let folder = folder_with(&[("mine.toml.txt", GUN)]);
    assert!(read_document(&folder.path().join("mine.toml")).unwrap_err().to_string().ends_with("mine.toml.txt`?"));
}

#[test]
fn what_is_saved_to_the_shelf_plays_when_the_shelf_alone_has_moved() {
    let scenario = format!("ruleset = 'rules/quick.toml' # mine\n{SCENARIO}").replace("melee = 1", "gun = 'pop.toml'");
    let ruleset = RULESET.replace("\"path\"", "'../pop.toml'");
    let elsewhere = folder_with(&[("ford.toml", &scenario), ("rules/quick.toml", &ruleset), ("pop.toml", GUN)]);
    let home = TempDir::new().unwrap();
    let shelf = Shelf::at(home.path().join("here"));
    let mut draft = Draft::open(&elsewhere.path().join("ford.toml")).unwrap();
    draft.save_on(&shelf).unwrap();
    assert!(draft.text().starts_with("ruleset = \"../rulesets/quick.toml\" # mine\n"), "{}", draft.text());
    assert!(draft.text().contains("gun = \"../guns/pop.toml\"") && !draft.has_unsaved_work());
    assert_eq!(shelf.list(Kind::Gun).len(), 1);

    drop(elsewhere);
    fs::rename(shelf.root(), home.path().join("there")).unwrap();
    assert_eq!(gun_of(&home.path().join("there/scenarios/a-ford.toml")).as_deref(), Ok("Popgun"));
}
