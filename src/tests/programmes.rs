//! Programmes for a club: reading them, changing them, and taking them elsewhere.

use std::{fs, path::Path};

use crate::{
    ai::{Player, Seats},
    content::{
        Choices, Library, Start,
        programme::{Enclosure, Programme, ProgrammeFile, Question, Show, Stop},
        save::Save,
        shelf::Shelf,
    },
    tests::kit::shipped,
};

fn open(text: &str) -> Result<Programme, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    Programme::open(file.path()).map_err(|problems| problems.to_string())
}

#[test]
fn the_tour_shows_every_ruleset_and_every_gun() {
    let library = Library::built_in();
    let mut tour = Programme::tour();
    tour.try_out(library).unwrap();
    let mut shown: Vec<String> = Vec::new();
    for stop in &mut tour.stops {
        shown.extend(stop.choices.ruleset.take().into_iter().chain(stop.choices.gun.take()));
        if let Show::Pair { rulesets } = &stop.show {
            shown.extend(rulesets.clone());
        }
    }
    let missing: Vec<_> = library.rulesets.keys().chain(library.guns.keys()).filter(|id| !shown.contains(id)).collect();
    assert!(missing.is_empty() && !tour.runs_itself, "{missing:?}");
}

#[test]
fn a_stop_that_would_fail_in_front_of_the_room_is_refused_on_its_line() {
    for (keys, cause) in [
        ("show = 'batle'", "did you mean `battle`?"),
        ("show = 'text'\ngun = 'path'", "`gun` does nothing at a stop that shows \"text\""),
        ("show = 'battle'\nruleset = 'tea-brake'", "stop 2: unknown ruleset `tea-brake`; did you mean `tea-break`?"),
        ("show = 'battle'\nbattle = 'gone.toml'", "gone.toml: cannot be read"),
        ("show = 'battle'\nset = { morale = 99 }", "stop 2: `morale` is 99"),
        ("show = 'pair'\nrulesets = 'bundock'", "a pair needs two `rulesets`"),
        ("show = 'pair'\nbattle = 'two-duchies'\nrulesets = ['bundock', 'by-arm']", "a pair needs a battle"),
        ("show = 'shot'\ngun = 'dice'\noutcomes = 'burst'", "never has the outcome `burst`"),
        ("show = 'shot'\nrange = 10", "reaches only 9"),
        ("show = 'shot'\ngun-stack = 'KH'", "`KH` is not one of the cards in play"),
        ("show = 'lab'", "the Lab needs one question"),
        ("show = 'lab'\nvary = { gun = ['path'] }", "`vary` needs from 2"),
        ("show = 'lab'\ngun = 'dice'\nvary = { gun = ['path', 'dice'] }", "both set and varied"),
    ] {
        let refusal = open(&format!("title = 'Mine'\n[[stops]]\nshow = 'text'\n[[stops]]\n{keys}")).unwrap_err();
        let is_on_its_line = (4..=7).any(|line| refusal.contains(&format!(":{line}: ")));
        assert!(refusal.contains(cause) && is_on_its_line && refusal.lines().count() == 1, "{refusal}");
    }
    assert!(open("title = 'Mine'\nstops = []").unwrap_err().contains("has no stops yet"));
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        let copied = to.join(entry.file_name());
        if entry.path().is_dir() { copy(&entry.path(), &copied) } else { _ = fs::copy(entry.path(), copied).unwrap() }
    }
}

#[test]
fn its_folder_holds_all_that_it_names() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::built_in();
    let gun = home.path().join("long.toml");
    let ruleset = home.path().join("ours.toml");
    fs::write(&gun, include_str!("../../assets/guns/path-long.toml")).unwrap();
    fs::write(&ruleset, include_str!("../../assets/rulesets/by-arm.toml").replace("\"path\"", "\"long.toml\""))
        .unwrap();
    let [gun, ruleset] = [gun, ruleset].map(|path| path.display().to_string());
    let stop = |show, choices| Stop { show, battle: "trebia".into(), choices, seed: Some(u64::MAX), ..Stop::default() };
    let stops = [
        stop(Show::Pair { rulesets: [ruleset.clone(), "bundock".into()] }, Choices::default().with("tired", "0")),
        stop(
            Show::Lab { question: Question::Vary("gun".into(), vec!["path".into(), gun.clone()]), games: 50 },
            Choices::default(),
        ),
        stop(
            Show::Lab { question: Question::WhatIf(vec![("copies-1".into(), "2".into())]), games: 50 },
            Choices::default().with("ruleset", &ruleset),
        ),
    ];
    let file = ProgrammeFile::create(&Shelf::at(home.path().join("shelf")), "Thursday \"night\"", false).unwrap();
    stops.iter().for_each(|stop| file.append(stop.clone(), None).unwrap());
    let game = Save::new(Seats::new(Player::Human, Player::Regular), shipped("first-shots"), 4);
    file.append(Stop { show: Show::Battle { after: 0 }, ..Stop::default() }, Some(&Enclosure::Game(game.into())))
        .unwrap();

    let elsewhere = tempfile::tempdir().unwrap();
    copy(file.0.parent().unwrap(), elsewhere.path());
    drop(home);
    let programme = Programme::open(elsewhere.path()).unwrap();
    assert_eq!((&*programme.title, programme.stops[0].seed), ("Thursday \"night\"", Some(u64::MAX)));
    assert_eq!(programme.stops[0].starts(library).unwrap()[0].rules().guns.usual.name, library.guns["path-long"].name);
    assert!(matches!(programme.stops[3].starts(library).unwrap()[..], [Start::Saved(_)]));
    assert_eq!(fs::read_dir(elsewhere.path().join("guns")).unwrap().count(), 1, "a file is copied once");
}

#[test]
fn changing_one_that_was_typed_keeps_its_comments_and_its_tables() {
    let folder = tempfile::tempdir().unwrap();
    let file = ProgrammeFile(folder.path().join("mine.toml"));
    let text = "title = 'Mine' # ours\n\n# first\n[[Stops]]\nshow = 'battle'\nTitle = 'A'\n[Stops.set]\nmorale = 6\n\n\
                # second\n[[Stops]]\nshow = 'text'\ntitle = 'B'\n";
    fs::write(&file.0, text).unwrap();
    file.append(Stop { title: "C".into(), ..Stop::default() }, None).unwrap();
    file.move_down(0).unwrap();
    file.reword(1, "D", "Two\n\nparagraphs").unwrap();
    let stops = file.read().unwrap().stops;
    assert_eq!(stops.iter().map(|stop| &*stop.title).collect::<Vec<_>>(), ["B", "D", "C"]);
    assert_eq!((&*stops[1].caption, &stops[1].choices), ("Two\n\nparagraphs", &Choices::default().with("morale", "6")));
    let text = fs::read_to_string(&file.0).unwrap();
    assert!(text.contains("# ours") && text.find("# second") < text.find("# first"), "{text}");
    let removed = [1, 0, 0].map(|place| file.remove(place).unwrap().unwrap());
    assert_eq!(file.read().unwrap().stops, []);
    removed.iter().rev().for_each(|stop| stop.put_back().unwrap());
    assert_eq!(fs::read_to_string(&file.0).unwrap(), text);
}
