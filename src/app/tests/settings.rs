use tempfile::TempDir;

use crate::{
    app::base::{
        bindings::{ACTIONS, Action},
        key_name::KeyName,
        settings::Settings,
    },
    content::{Preferences, Source},
    rules::dealer::Generator,
    tests::mutations::mutate,
};

fn key(name: &str) -> KeyName {
    KeyName(name.into())
}

#[test]
fn settings_come_back_as_they_were_written() {
    let mut preferences =
        Preferences { interface_scale: Some(150), reduced_motion: true, volume: 0, ..Preferences::default() };
    ACTIONS.iter().for_each(|(action, _, keys)| action.bind(key(keys[0]), &mut preferences));
    let folder = TempDir::new().unwrap();
    preferences.write(&folder.path().join("settings.toml")).unwrap();
    assert_eq!(Settings::parse(&Source::read(&folder.path().join("settings.toml")).unwrap()), Ok(preferences));
}

#[test]
fn settings_of_format_1_open_whole() {
    let read =
        Settings::parse(&Source::new("settings", include_str!("../../../tests/fixtures/format-1/settings.toml")));
    let expected = Preferences {
        interface_scale: Some(125),
        full_screen: true,
        speed: 2,
        reduced_motion: true,
        camera_follows_shots: false,
        turn_cards_by_hand: true,
        show_everything_in_full: false,
        computer_gives_reasons: true,
        volume: 35,
        muted: true,
        keys: [("undo".into(), vec!["U".into()]), ("speed-4".into(), vec!["F4".into(), "Numpad4".into()])].into(),
    };
    assert_eq!(read, Ok(expected));
}

#[test]
fn a_key_serves_only_the_action_that_it_was_last_given_to() {
    let mut preferences = Preferences::default();
    Action::Hint.bind(key("Z"), &mut preferences);
    assert_eq!(Action::Undo.keys(&preferences), [key("Backspace")]);
    Action::Skip.bind(key("Z"), &mut preferences);
    assert_eq!(
        (Action::Hint.key_words(&preferences), Action::Skip.keys(&preferences)),
        ("no key".into(), vec![key("Z")])
    );
}

#[test]
fn every_mistake_in_the_settings_is_reported_with_its_line() {
    let problems =
        Settings::parse(&Source::new("s", "volume = 101\n[keys]\nudno = ['Z']\nhint = ['Entre']")).unwrap_err();
    let lines: Vec<_> = problems.0.iter().map(|problem| problem.line).collect();
    assert_eq!(lines, [Some(1), Some(3), Some(4)]);
    assert!(
        problems.to_string().contains("did you mean `undo`") && problems.to_string().contains("did you mean `Enter`")
    );
}

#[test]
fn spoilt_settings_are_refused_with_a_cause_or_are_within_their_bounds() {
    let good = include_str!("../../../tests/fixtures/format-1/settings.toml");
    let mut refused = 0;
    for seed in 0..300 {
        match Settings::parse(&Source::new("s", &mutate(good, &mut Generator::new(seed, 0)))) {
            Ok(read) => assert!(read.volume <= 100 && (1..=4).contains(&read.speed), "{read:?}"),
            Err(problems) => {
                assert!(!problems.0.is_empty() && problems.0.iter().all(|it| !it.cause.is_empty()), "{seed}");
                refused += 1;
            }
        }
    }
    assert!((30..290).contains(&refused), "{refused}");
}
