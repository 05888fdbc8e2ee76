//! A person's screen is the same, pixel for pixel, whatever the enemy holds.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::desktop::Desktop;

const OWN_LEADER: u8 = 1;
const ENEMY_LEADER: u8 = 10;

/// A person's game against the computer, in which one more special has just been dealt.
fn save_after_deal(leader: u8, special: u8) -> String {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/restless-natives.drumhead");
    let mut save: Value = serde_json::from_str(&fs::read_to_string(fixture).unwrap()).unwrap();
    let events = save["game"]["battle"]["record"]["events"].as_array_mut().unwrap();
    events.push(json!({ "event": "deal", "leader": leader, "special": special }));
    save["checksum"] = crc32fast::hash(save["game"].to_string().as_bytes()).into();
    save.to_string()
}

#[test]
fn the_window_shows_a_persons_own_cards_and_nothing_of_the_enemys() {
    let desktop = Desktop::new();
    let picture = |leader, special| {
        fs::write(desktop.home().join("game.drumhead"), save_after_deal(leader, special)).unwrap();
        let arguments = "screenshot game.drumhead --size 1280x720 --out game.png".split(' ');
        assert!(desktop.drumhead().args(arguments).status().unwrap().success());
        fs::read(desktop.home().join("game.png")).unwrap()
    };
    assert!(picture(ENEMY_LEADER, 0) == picture(ENEMY_LEADER, 6), "the enemy's card shows");
    assert!(picture(OWN_LEADER, 0) != picture(OWN_LEADER, 6), "his own card does not show");
}

#[test]
fn the_window_is_the_same_whatever_is_under_the_enemys_markers() {
    let desktop = Desktop::new();
    let convoy = include_str!("../../scenarios/salt-road-convoy.toml");
    let other = convoy
        .replace("dummies = [[8, 7]]", "dummies = [[10, 1]]")
        .replace("type = \"swordsmen\", at = [10, 1]", "type = \"cavalry\", at = [8, 7], quality = \"elite\"");
    let picture = |scenario: &str, players: &str| {
        fs::write(desktop.home().join("game.toml"), scenario).unwrap();
        let arguments = format!("screenshot game.toml --players {players} --size 1280x720 --out game.png");
        assert!(desktop.drumhead().args(arguments.split(' ')).status().unwrap().success());
        fs::read(desktop.home().join("game.png")).unwrap()
    };
    assert!(picture(convoy, "human,regular") == picture(&other, "human,regular"), "the enemy's troops show");
    assert!(picture(convoy, "regular,human") != picture(&other, "regular,human"), "his own do not show");
}
