//! Files as people really type them: several mistakes at once, and differences that nobody can see.

use super::files::{GUN, RULESET, SCENARIO, assert_mistakes, read, refusal};
use crate::content::Document;

const CAMPAIGN: &str = include_str!("../../tests/fixtures/format-1/two-duchies.toml");

/// All that was read from a good file.
#[track_caller]
pub fn meaning(document: Document) -> String {
    match document {
        Document::Scenario(file) => format!("{file:?}"),
        Document::Campaign(file) => format!("{file:?}"),
        Document::Ruleset(file) => format!("{file:?}"),
        Document::Programme(programme) => format!("{:?}", (programme.title, programme.stops)),
        Document::Gun(deck) => format!("{deck:?}"),
        Document::Save(_) | Document::CampaignSave(_) => panic!("a save"),
    }
}

#[track_caller]
fn assert_same(clean: &str, typed: impl AsRef<[u8]>) {
    assert_eq!(meaning(read(typed).unwrap()), meaning(read(clean).unwrap()));
}

/// Makes every mistake in the one file, in order of line, and expects a message for each and no other.
#[track_caller]
fn assert_together(good: &str, mistakes: &[(&str, &str, &str)]) {
    let message =
        refusal(mistakes.iter().fold(good.to_owned(), |text, (right, wrong, _)| text.replacen(right, wrong, 1)));
    assert_eq!(message.lines().count(), mistakes.len(), "{message}");
    for ((right, _, cause), said) in mistakes.iter().zip(message.lines()) {
        let line = 1 + good[..good.find(right).unwrap()].matches('\n').count();
        assert!(said.starts_with(&format!("my.toml:{line}: ")) && said.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn unknown_keys_missing_keys_wrong_types_and_bad_values_are_reported_together() {
    assert_together(
        SCENARIO,
        &[
            ("title", "titel", "unknown key `titel`; did you mean `title`?"),
            ("rounds = 6", "rounds = '6'", "`rounds` is '6'; expected a whole number, without quotes"),
            ("points = 3, ", "", "the key `points` is missing"),
            (": . ~ . .", ": . ~ . Q", "`Q` is not terrain"),
            ("melee = 1", "colour = 1", "unknown key `colour`"),
            ("\"france-1809\"", "\"frnace-1809\"", "did you mean `france-1809`?"),
            ("ability = 4, ", "", "the key `ability` is missing"),
            ("at = [0, 1]", "at = 'a2'", "`at` is 'a2'; expected a list in [brackets]"),
            ("ability = 3", "ability = 9", "`ability` is 9"),
            ("quality", "qualty", "did you mean `quality`?"),
        ],
    );
    assert_together(
        CAMPAIGN,
        &[
            ("ruleset = \"commanders-pack\"", "landscape = 'moon'", "unknown landscape"),
            ("month = 5, ", "", "the key `month` is missing"),
            ("turns = 12", "turns = 1.5", "`turns` is 1.5; expected a whole number"),
            ("capital = true", "capital = 'both'", "`capital` is 'both'; expected true or false"),
            ("badge = \"I\"", "badge = 1", "`badge` is 1; expected text in \"quotes\""),
            ("ability = 4", "abilty = 4", "did you mean `ability`?"),
        ],
    );
    assert_together(
        RULESET,
        &[
            ("name", "nmae", "did you mean `name`?"),
            ("gun", "gnu", "unknown key `gnu`"),
            ("= 4", "= 7", "`fire-hit` is 7"),
        ],
    );
    assert_together(
        GUN,
        &[
            ("range = 2", "range = 0", "`range` is 0"),
            ("damage = 1", "damage = 'one'", "expected a whole number"),
            ("bursts", "burst", "did you mean `bursts`?"),
        ],
    );
}

#[test]
fn a_slip_in_a_grid_a_sequence_or_a_named_file_hides_no_other_mistake() {
    assert_together(
        SCENARIO,
        &[
            ("rounds = 6", "ruleset = 'redcots'", "did you mean `redcoats`?"),
            ("\"square\"", "\"squares\"", "did you mean `square`?"),
            ("ability = 3", "ability = 9", "`ability` is 9"),
        ],
    );
    assert_together(
        RULESET,
        &[("commanders", "comanders", "did you mean"), ("path", "pth", "`path`"), ("= 4", "= 40", "`fire-hit` is 40")],
    );
}

#[test]
fn a_slip_in_the_key_that_tells_a_files_kind_is_named() {
    assert_eq!(
        refusal("name = 'x'\nsequnce = 'bundock'"),
        "my.toml:2: unknown key `sequnce`; did you mean `sequence`?"
    );
    assert!(refusal("name = 'x'\ncard = []").contains("my.toml:2: unknown key `card`; did you mean `cards`?"));
}

#[test]
fn slips_of_the_keyboard_get_advice_instead_of_the_parsers_words() {
    assert_mistakes(
        SCENARIO,
        &[
            ("\"A Ford\"", "\"A Ford”", "curly quotes"),
            ("\"Lancers\"", "\"Lancers”", "curly quotes"),
            ("terrain = \"\"\"", "terrain = “””", "curly quotes"),
            ("\"Lancers\"", "\"12\" Howitzer\"", "has no partner"),
            ("held-by", "held by", "type `held-by`"),
            ("melee = 1", "action die = 8", "type `action-die`"),
            ("melee = 1", "melee = −1", "a dash for a minus sign"),
            ("[0, 1]", "(0, 1)", "[square brackets]"),
            ("[0, 1]", "[00, 01]", "cannot start with 0"),
            ("title", "```toml\ntitle", "delete it"),
        ],
    );
}

#[test]
fn a_new_unit_type_starts_from_another_or_from_the_plainest_of_its_arm() {
    assert_mistakes(
        SCENARIO,
        &[
            ("[types.lancers]", "[types.infantery]\nstrength = 4\n[types.lancers]", "or did you mean `infantry`?"),
            ("melee = 1", "factors = []", "at least one number"),
        ],
    );
    let kind = |start: &str| match read(SCENARIO.replace("like = \"cavalry\"", start)) {
        Ok(Document::Scenario(file)) => file.scenario.units[1].kind.clone(),
        other => panic!("{:?}", other.err()),
    };
    assert_eq!(kind("arm = 'gun'"), kind("like = 'gun'\nname = 'lancers'"));
}

#[test]
fn a_capital_a_card_or_a_row_that_cannot_be_read_has_no_echo() {
    assert_mistakes(GUN, &[("[\"2S\", \"4S\"]", "['4 of']", "4 of")]);
    let hexes = SCENARIO.replace("\"square\"", "\"hex\"");
    assert_mistakes(&hexes, &[(". . ~ . W", ". . ~ W", "row 0 has 4 cells, but should have 5")]);
    let capital = CAMPAIGN.lines().find(|line| line.contains("capital = true")).unwrap();
    let [lost, foreign] = [capital.replace("at = [", "at = [9"), capital.replace("\"red\"", "'Valmont'")];
    assert_mistakes(CAMPAIGN, &[(capital, &lost, "off the"), (capital, &foreign, "unknown side")]);
}

#[test]
fn words_without_their_quotes_are_reported_together() {
    assert_together(SCENARIO, &[("\"square\"", "square", "quoted"), ("\"east\"", "east", "quoted")]);
}

#[test]
fn a_value_that_cannot_be_read_is_one_problem_and_has_no_echo() {
    assert_mistakes(
        SCENARIO,
        &[
            ("name = \"Ney\", ", "", "the key `name` is missing"),
            ("[{ name = \"Ney\", ability = 4, at = [0, 0] }]", "'Ney'", "`leaders` is 'Ney'; expected a list"),
            ("{ name = \"Ney\", ability = 4, at = [0, 0] }", "'Ney'", "an item of `leaders` is 'Ney'; expected keys"),
            ("[[red.formations]]", "[red.formations]", "[[double brackets]]"),
            ("[4, 1]", "['e', 1]", "an item of `at` is 'e'; expected a whole number"),
            ("\"square\"", "4", "`grid` is 4; expected text"),
            ("rounds = 6", "Title = 'Again'", "`title` is set twice"),
            ("rounds = 6", "rounds = 1815-06-18", "expected a whole number"),
            ("rounds = 6", r#"gun = "guns\mine.toml""#, "write a path with /"),
        ],
    );
    assert_eq!(refusal(SCENARIO.split("[black]").next().unwrap()), "my.toml:1: the key `black` is missing");
}

#[test]
fn keys_match_in_any_letter_case_and_with_underscores() {
    let shout = |line: &str| match line.split_once(" = ") {
        Some((key, value)) if !key.starts_with(' ') => format!("{} = {value}\n", key.to_uppercase().replace('-', "_")),
        _ => format!("{}\n", line.replace("held-by", "Held_By")),
    };
    for clean in [SCENARIO, CAMPAIGN, RULESET, GUN] {
        assert_same(clean, clean.lines().map(shout).collect::<String>());
    }
    assert_same(SCENARIO, SCENARIO.replace("[red]", "[Red]").replace("[map]", "[MAP]"));
    assert_same(CAMPAIGN, CAMPAIGN.replacen("[[red.divisions]]", "[[Red.Divisions]]", 1));
}

#[test]
fn utf16_needs_no_mark_and_odd_spaces_are_spaces() {
    for clean in [SCENARIO, RULESET, GUN] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_same(clean, clean.encode_utf16().flat_map(order).collect::<Vec<u8>>());
        }
        for space in ["\u{a0}", "\u{2009}", "\u{202f}", "\u{3000}", " \u{200b}"] {
            assert_same(clean, clean.replace(' ', space));
        }
        assert_same(clean, clean.replace('\n', "\r\r\n") + "\u{1a}");
    }
    assert_same(SCENARIO, SCENARIO.replace("R R F R R", "Ｒ　Ｒ　Ｆ　ｒ　ｒ").replace("ce-1809", "ce–１８０９"));
    assert_same(RULESET, RULESET.replace("suit", "ｓｕｉｔ"));
    assert_same(SCENARIO, SCENARIO.replace(". . . . 1", "…. 1"));
}

#[test]
fn a_no_break_space_in_prose_is_kept() {
    let Ok(Document::Scenario(file)) = read(format!("briefing = 'Quoi\u{a0}?'\n{SCENARIO}")) else { panic!() };
    assert_eq!(file.scenario.briefing, "Quoi\u{a0}?");
}

#[test]
fn names_match_in_any_case_of_any_script() {
    for (name, shouted) in [
        ("Weiß", "WEISS"),
        ("Кутузов", "КУТУЗОВ"),
        ("Πύρρος", "ΠΎΡΡΟΣ"),
        ("İzzet", "izzet"),
        ("Kléber", "KLE\u{301}BER"),
    ] {
        let clean = SCENARIO.replace("Ney", name);
        assert_same(&clean, clean.replace(&format!("leader = \"{name}"), &format!("leader = \"{shouted}")));
        let twins =
            clean.replace("[0, 0] }", &format!("[0, 0] }}, {{ name = '{shouted}', ability = 1, at = [1, 0] }}"));
        assert_eq!(refusal(twins), format!("my.toml:23: two leaders are called {shouted}"));
    }
    assert_eq!(
        refusal(format!("{SCENARIO}[types.'Jäger']\narm = 'foot'\n[types.'JÄGER']\n")),
        "my.toml:38: `jäger` is set twice"
    );
}
