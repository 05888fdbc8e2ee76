//! The player's own folder: listing it, and never losing what is in it.

use std::{
    fs::{self, File},
    path::Path,
    time::{Duration, SystemTime},
};

use tempfile::TempDir;

use super::files::{GUN, RULESET, SCENARIO};
use crate::{
    ai::{Player, Seats},
    content::{
        Choices, Library,
        save::Saved,
        shelf::{Kind, Shelf},
        write_whole,
    },
    lab::{play_on, wage_on},
    rules::record::Serial,
};

fn shelf() -> (TempDir, Shelf) {
    let home = TempDir::with_prefix("Zoë 戦").unwrap();
    let shelf = Shelf::at(home.path().join("share/drumhead"));
    (home, shelf)
}

/// A person's game after some orders.
fn game(id: &str, seed: u64, orders: u64) -> Saved {
    let start = Library::built_in().start(id, &Choices::default()).unwrap();
    let mut game = start.game(Seats::new(Player::Human, Player::Regular), seed, true);
    match &mut game {
        Saved::Battle(save) => _ = save.record.with_battle(|it| play_on(it, &save.players.all_computer(), orders)),
        Saved::Campaign(save) => _ = wage_on(&mut save.campaign, &save.players.all_computer(), orders),
    }
    game
}

fn names(shelf: &Shelf) -> Vec<String> {
    let mut names: Vec<String> = shelf.saves().iter().map(|file| file.name()).collect();
    names.sort();
    names
}

#[track_caller]
fn assert_continues(shelf: &Shelf, game: &Saved) {
    assert!(shelf.latest().unwrap().1.to_text().unwrap() == game.to_text().unwrap());
}

fn date(path: &Path, when: SystemTime) {
    File::options().write(true).open(path).unwrap().set_modified(when).unwrap();
}

#[test]
fn a_broken_file_is_listed_with_its_error_and_spoils_nothing_else() {
    let (_home, shelf) = shelf();
    assert!(shelf.list(Kind::Scenario).is_empty() && shelf.latest().is_none());
    shelf.add(Kind::Ruleset, "Bad", &RULESET.replace("= 4", "= 7")).unwrap();
    let files = [
        ("a.toml", SCENARIO.replace("rounds", "ronds")),
        ("B ü.TOML", SCENARIO.into()),
        ("c.toml", GUN.into()),
        ("d.toml.txt", SCENARIO.replace("A Ford", "From Notepad")),
        ("e.toml", SCENARIO.replace("rounds = 6", "ruleset = '../rulesets/bad.toml'")),
        ("._a.toml", "\0\0".into()),
        ("notes.txt", "Buy more hussars".into()),
        ("old.toml/f.toml", SCENARIO.into()),
    ];
    files.iter().for_each(|(name, text)| write_whole(&shelf.folder(Kind::Scenario).join(name), text).unwrap());
    let entries = shelf.list(Kind::Scenario);
    let names: Vec<String> = entries.iter().map(|entry| entry.name()).collect();
    assert_eq!(names, ["a.toml", "A Ford", "c.toml", "From Notepad", "e.toml"]);
    let error = |index: usize| entries[index].content.as_ref().err().unwrap().to_string();
    assert!(error(0).ends_with("a.toml:2: unknown key `ronds`; did you mean `rounds`?"));
    assert!(error(2).ends_with("c.toml: is a gun, so belongs in `guns`"));
    assert!(error(4).contains("bad.toml:6: `fire-hit` is 7"), "{}", error(4));
}

#[test]
fn a_new_file_is_named_after_its_title_and_replaces_none() {
    let (_home, shelf) = shelf();
    let long = "戦".repeat(80);
    let added = ["Pop: Gun?", "../pop/gun", "!!", &long].map(|title| shelf.add(Kind::Gun, title, GUN).unwrap());
    let stems = ["pop-gun", "pop-gun (2)", "gun", &long[..120]];
    assert_eq!(added, stems.map(|stem| shelf.folder(Kind::Gun).join(format!("{stem}.toml"))));
    assert_eq!(shelf.list(Kind::Gun).iter().map(|entry| entry.name()).collect::<Vec<_>>(), ["Popgun"; 4]);
}

#[test]
fn no_new_file_has_a_name_that_windows_keeps_for_a_device() {
    let (_home, shelf) = shelf();
    for (title, stem) in [
        ("Aux", "aux-scenario"),
        ("NUL!", "nul-scenario"),
        ("com1", "com1-scenario"),
        ("LPT²", "lpt²-scenario"),
        ("Como", "como"),
        ("Aux armes", "aux-armes"),
    ] {
        assert_eq!(shelf.place_for(Kind::Scenario, title), shelf.folder(Kind::Scenario).join(format!("{stem}.toml")));
    }
    assert!(shelf.export("Con", "csv", "").unwrap().ends_with("exports/con-export.csv"));
    assert!(shelf.export("?", "csv", "").unwrap().ends_with("exports/export.csv"));
}

#[test]
fn autosaves_rotate_and_each_unfinished_game_keeps_its_last() {
    let (_home, shelf) = shelf();
    for _ in 0..2 {
        shelf.save(&game("even-match", 7, 0)).unwrap();
    }
    for orders in 1..=11 {
        let game = game("even-match", 7, orders);
        shelf.autosave(&game).unwrap();
        assert!(orders == 1 || shelf.saves()[0].name().ends_with(&format!("autosave {orders}")));
    }
    assert_continues(&shelf, &game("even-match", 7, 11));
    let own = ["even-match round 1", "even-match round 1 (2)"];
    let auto = |n| format!("even-match seed 7 autosave {n}");
    assert_eq!(names(&shelf), [own[0], own[1], &auto(10), &auto(11), &auto(9)]);

    shelf.autosave(&game("two-duchies", 7, 2)).unwrap();
    assert_eq!(names(&shelf), [own[0], own[1], &auto(11), "two-duchies seed 7 autosave 1"]);
    assert_continues(&shelf, &game("two-duchies", 7, 2));

    shelf.autosave(&game("even-match", 7, u64::MAX)).unwrap();
    assert_eq!(names(&shelf), [own[0], own[1], "two-duchies seed 7 autosave 1"]);
}

#[test]
fn an_honest_game_has_one_save_that_hides_its_seed_and_goes_when_the_game_is_over() {
    for id in ["even-match", "two-duchies"] {
        let (_home, shelf) = shelf();
        let honest = |orders| {
            let mut game = game(id, 4321, orders);
            *game.serial_mut() = Some(Serial(7));
            match &mut game {
                Saved::Battle(save) => save.players.is_honest = true,
                Saved::Campaign(save) => save.players.is_honest = true,
            }
            game
        };
        for orders in [0, 3, 6] {
            shelf.autosave(&honest(orders)).unwrap();
            shelf.save(&honest(orders + 1)).unwrap();
            assert_eq!(names(&shelf), [format!("{id} honest game 7")]);
            assert_continues(&shelf, &honest(orders + 1));
        }
        assert!(shelf.latest().unwrap().1.players().is_honest);
        shelf.autosave(&honest(u64::MAX)).unwrap();
        assert_eq!(names(&shelf), [""; 0]);
    }
}

#[test]
fn games_of_one_battle_and_seed_keep_their_own_autosaves() {
    for id in ["even-match", "two-duchies"] {
        let (_home, shelf) = shelf();
        let numbered = |serial, orders| {
            let mut game = game(id, 7, orders);
            *game.serial_mut() = Some(Serial(serial));
            game
        };
        shelf.autosave(&numbered(1, 9)).unwrap();
        [1, 2, 3, 4, u64::MAX].into_iter().for_each(|orders| shelf.autosave(&numbered(2, orders)).unwrap());
        assert_continues(&shelf, &numbered(1, 9));
        let path = shelf.save(&numbered(1, 3)).unwrap();
        assert!(fs::read_to_string(path).unwrap() == game(id, 7, 3).to_text().unwrap());
    }
}

#[test]
fn a_game_that_was_handed_to_the_computer_is_still_kept_until_it_is_over() {
    let (_home, shelf) = shelf();
    let handed_over = |orders| {
        let Saved::Battle(mut save) = game("even-match", 1, orders) else { panic!() };
        save.players = save.players.all_computer();
        Saved::Battle(save)
    };
    [game("even-match", 1, 2), handed_over(9)].iter().for_each(|game| shelf.autosave(game).unwrap());
    assert_continues(&shelf, &handed_over(9));
    shelf.autosave(&handed_over(u64::MAX)).unwrap();
    assert_eq!(shelf.saves(), []);
}

#[test]
fn a_game_that_is_only_watched_is_autosaved_but_not_one_that_has_not_begun() {
    let (_home, shelf) = shelf();
    let Saved::Battle(mut watched) = game("even-match", 1, 5) else { panic!() };
    watched.players = watched.players.all_computer();
    shelf.autosave(&game("even-match", 1, 0)).unwrap();
    assert_eq!(shelf.saves(), []);
    let watched = Saved::Battle(watched);
    shelf.autosave(&watched).unwrap();
    assert_continues(&shelf, &watched);
}

#[test]
fn cut_off_damaged_and_newer_saves_are_passed_over_and_never_touched() {
    let (_home, shelf) = shelf();
    let good = game("even-match", 7, 3);
    shelf.autosave(&good).unwrap();
    let text = good.to_text().unwrap();
    let spoilt = [
        (String::new(), "is empty"),
        (text[..text.len() / 2].into(), "cut off"),
        (text.replacen("France", "Frence", 1), "has changed"),
        (text.replacen("\"format\":2", "\"format\":99", 1), "needs a newer Drumhead"),
    ];
    let path = |index: usize| shelf.saves_folder().join(format!("even-match seed 7 autosave {}.drumhead", index + 2));
    for (index, (text, cause)) in spoilt.iter().enumerate() {
        fs::write(path(index), text).unwrap();
        let refusal = shelf.saves()[0].load().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert_continues(&shelf, &good);
    }
    shelf.autosave(&game("even-match", 8, 1)).unwrap();
    assert!(names(&shelf).contains(&"even-match seed 7 autosave 1".into()));
    [4, 5, 6, 7, u64::MAX].into_iter().for_each(|orders| shelf.autosave(&game("even-match", 7, orders)).unwrap());
    assert_eq!(shelf.saves().len(), spoilt.len() + 1);
    for (index, (text, _)) in spoilt.iter().enumerate() {
        assert!(fs::read_to_string(path(index)).unwrap() == *text);
    }
}

#[test]
fn what_a_crash_left_half_written_is_swept_up_once_it_is_old() {
    let (_home, shelf) = shelf();
    let [old, new] = ["old", "new"].map(|name| shelf.saves_folder().join(format!(".drumhead-part-{name}")));
    [&old, &new].iter().for_each(|path| write_whole(path, "{").unwrap());
    date(&old, SystemTime::now() - Duration::from_secs(7200));
    shelf.autosave(&game("even-match", 1, 1)).unwrap();
    assert_eq!((old.exists(), new.exists()), (false, true));
}

#[test]
fn a_place_that_cannot_be_written_is_reported_and_left_as_it_was() {
    let (home, shelf) = shelf();
    write_whole(&shelf.saves_folder(), "in the way").unwrap();
    let game = game("even-match", 1, 1);
    for problems in [shelf.save(&game).unwrap_err(), shelf.autosave(&game).unwrap_err()] {
        assert!(problems.to_string().contains(".drumhead: cannot be written: "), "{problems}");
    }
    let locked = home.path().join("locked.toml");
    fs::write(&locked, "mine").unwrap();
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    assert!(write_whole(&locked, "theirs").unwrap_err().to_string().ends_with("the file is read-only"));
    assert_eq!(fs::read_to_string(locked).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_permissions_and_a_link_stays_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = TempDir::new().unwrap();
    let [plain, ours, link] = ["plain", "ours", "link"].map(|name| home.path().join(name));
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    write_whole(&ours, "one").unwrap();
    assert_eq!(mode(&ours), mode(&plain));
    fs::set_permissions(&ours, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&ours, &link).unwrap();
    write_whole(&link, "two").unwrap();
    assert_eq!((mode(&ours), link.is_symlink(), &*fs::read_to_string(&ours).unwrap()), (0o640, true, "two"));
}
