//! Files that are brought to the shelf from elsewhere, and games that two windows share.

use std::{fs, path::Path};

use tempfile::TempDir;

use super::files::GUN;
use crate::{
    content::{Library, programme::ProgrammeFile, shelf::Shelf},
    rules::record::Serial,
};

const SAVE: &str = include_str!("../../tests/fixtures/format-1/battle.drumhead");

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn names_on(shelf: &Shelf) -> Vec<String> {
    let name = |path: &Path| path.strip_prefix(shelf.root()).unwrap().display().to_string().replace('\\', "/");
    shelf.contents().iter().map(|path| name(path)).collect()
}

#[test]
fn a_file_that_is_taken_in_twice_is_kept_once_and_a_namesake_replaces_nothing() {
    let home = TempDir::new().unwrap();
    let shelf = Shelf::at(home.path());
    let other_save = include_str!("../../tests/fixtures/format-1/redcoats.drumhead");
    let first = folder_with(&[("mine.toml", GUN), ("game.drumhead", SAVE), ("broken.toml", "name = ")]);
    let second = folder_with(&[("game.drumhead", other_save)]);
    for name in ["mine.toml", "game.drumhead", "mine.toml", "game.drumhead"] {
        shelf.take_in(&first.path().join(name)).unwrap();
    }
    shelf.take_in(&second.path().join("game.drumhead")).unwrap();
    assert!(shelf.take_in(&first.path().join("broken.toml")).is_err());
    let _in_play = shelf.claim_game(Serial(1)).unwrap();
    assert_eq!(names_on(&shelf), ["guns/mine.toml", "saves/game (2).drumhead", "saves/game.drumhead"]);
    assert_eq!(fs::read_to_string(shelf.saves_folder().join("game.drumhead")).unwrap(), SAVE);
}

#[test]
fn a_programme_that_is_taken_in_needs_nothing_from_where_it_was() {
    let home = TempDir::new().unwrap();
    let shelf = Shelf::at(home.path());
    let text = "title = 'Tuesday'\n[[stops]]\nshow = 'battle'\nbattle = 'game.drumhead'\n\
                [[stops]]\nshow = 'shot'\ngun = 'mine.toml'\ncaption = 'Ours'\n";
    let folder = folder_with(&[("evening.toml", text), ("mine.toml", GUN), ("game.drumhead", SAVE)]);
    let copy = shelf.take_in(&folder.path().join("evening.toml")).unwrap();
    drop(folder);
    Library::built_in().playable(&copy).unwrap();
    assert_eq!(ProgrammeFile::all_on(&shelf), [ProgrammeFile(copy.clone())]);
    let captions: Vec<String> = ProgrammeFile(copy).read().unwrap().stops.into_iter().map(|it| it.caption).collect();
    assert_eq!(captions, ["", "Ours"]);
}

#[test]
fn a_game_is_claimed_by_one_window_at_a_time() {
    let home = TempDir::new().unwrap();
    let shelf = Shelf::at(home.path());
    let claim = |serial| shelf.claim_game(Serial(serial)).unwrap();
    let first = claim(1).unwrap();
    assert!(claim(1).is_none() && claim(1).is_none());
    assert!(claim(2).is_some());
    drop(first);
    assert!(claim(1).is_some());
}
