//! Reading scenarios, rulesets, guns and saves, and naming what is wrong with them.

use std::fs;

use super::kit::*;
use crate::{
    ai::{Player, Seats},
    content::{Choices, Document, Library, Source, Start, read_document, save::Save},
    rules::{board::Terrain, record::Record, setup::Arm, strength::Sp},
};

pub const SCENARIO: &str = r#"title = "A Ford"
rounds = 6
objectives = [{ name = "the ford", at = [2, 1], points = 3, held-by = "black" }]
[map]
grid = "square"
terrain = """
. . ~ . W
R R F R R
: . ~ . .
"""
heights = """
1 . . . .
. . . . 1
. . . . 2
"""
[types.lancers]
like = "cavalry"
melee = 1
[red]
name = "France"
uniform = "france-1809"
facing = "east"
leaders = [{ name = "Ney", ability = 4, at = [0, 0] }]
[[red.formations]]
name = "Van"
leader = "Ney"
units = [{ name = "Lancers", type = "lancers", at = [0, 1] }]
[black]
name = "Austria"
uniform = "austria-1809"
facing = "west"
leaders = [{ name = "Mack", ability = 3, at = [4, 0] }]
[[black.formations]]
name = "Guard"
units = [{ name = "Jäger", type = "infantry", at = [4, 1], quality = "elite" }]
"#;

pub const RULESET: &str = r#"name = "Quick"
sequence = "commanders-pack"
gun = "path"
[options]
ownership = "suit"
fire-hit = 4
"#;

pub const GUN: &str = r#"name = "Popgun"
range = 2
cards = [
    { faces = ["2S", "4S"], damage = 1, deviates = "left" },
    { faces = ["joker"], bursts = true },
]
"#;

pub fn read(bytes: impl AsRef<[u8]>) -> Result<Document, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.toml");
    fs::write(&path, bytes).unwrap();
    read_document(&path).map_err(|problems| problems.to_string().replace(&path.display().to_string(), "my.toml"))
}

#[track_caller]
pub fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).expect_err("the file should be refused")
}

/// Each mistake replaces some text, and must give one message, on that text's line, with that cause.
pub fn assert_mistakes(good: &str, mistakes: &[(&str, &str, &str)]) {
    assert_eq!(read(good).err(), None);
    for (right, wrong, cause) in mistakes {
        let line = 1 + good[..good.find(right).unwrap()].matches('\n').count();
        let message = read(good.replacen(right, wrong, 1)).err().unwrap_or_default();
        let is_named = message.starts_with(&format!("my.toml:{line}: ")) && message.contains(cause);
        assert!(is_named && message.lines().count() == 1, "`{wrong}` on line {line} gave: {message}");
    }
}

#[test]
fn a_scenario_is_read_as_written() {
    let scenario = scenario(SCENARIO).scenario;
    let board = &scenario.board;
    let lancers = &scenario.units[1];
    assert_eq!((board.grid.columns, board.grid.rows, scenario.rounds), (5, 3, 6));
    assert_eq!((board.terrain([2, 1].into()), board.height([4, 2].into())), (Terrain::Ford, 2));
    assert_eq!((lancers.kind.arm, lancers.kind.strength, lancers.kind.melee_bonus), (Arm::Mounted, Sp(6), 1));
}

#[test]
fn letter_case_line_endings_and_unicode_encodings_change_nothing() {
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{SCENARIO}").encode_utf16().flat_map(order).collect();
    let shouted = SCENARIO.replace("R R F", "r\tr f").replace("\"east\"", "\"East\"").replace("ce-1809", "CE 1809");
    let marked = format!("\u{feff}{}", SCENARIO.replace('\n', "\r\n"));
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), shouted.into_bytes(), marked.into_bytes()] {
        let Ok(Document::Scenario(mut file)) = read(bytes) else { panic!("not read") };
        file.scenario.id = "sketch".into();
        assert_eq!(file.scenario, scenario(SCENARIO).scenario);
    }
}

#[test]
fn a_mistake_in_a_scenario_is_named_with_its_line() {
    assert_mistakes(
        SCENARIO,
        &[
            ("rounds = 6", "round = 6", "unknown key `round`; did you mean `rounds`?"),
            ("rounds = 6", "rounds = 0", "`rounds` is 0, but must be from 1 to 200"),
            ("rounds = 6", "rounds = 'six'", "expected a whole number"),
            ("rounds = 6", "format = 2", "format 2 is not one that this version reads"),
            ("rounds = 6", "title = 'Twice'", "duplicate key"),
            ("rounds = 6", "landscape = 'moon'", "unknown landscape `moon`"),
            ("rounds = 6", "ruleset = 'comanders-pack'", "did you mean `commanders-pack`?"),
            ("rounds = 6", "gun = 'missing.toml'", "missing.toml"),
            ("\"A Ford\"", "\" \"", "from 1 to 80 characters"),
            ("\"A Ford\"", "A Ford", "quoted"),
            ("points = 3", "points = -3", "`points` is -3"),
            ("\"black\" }", "\"blue\" }", "unknown side `blue`"),
            ("[2, 1]", "[2, 0]", "nobody can stand: it is river"),
            ("\"square\"", "\"octagon\"", "use one of: hex, square"),
            ("like = \"cavalry\"", "like = \"cavalary\"", "did you mean `cavalry`?"),
            ("melee = 1", "move = 9", "`move` is 9, but must be from 0 to 4"),
            ("melee = 1", "arm = 'navy'", "unknown arm `navy`"),
            ("\"france-1809\"", "\"france-1908\"", "did you mean `france-1809`?"),
            ("\"east\"", "\"north-east\"", "unknown facing `north-east`"),
            ("ability = 4", "ability = 6", "`ability` is 6, but must be from 1 to 5"),
            ("ability = 4, ", "", "the key `ability` is missing"),
            ("[0, 0] }", "[0, 0] }, { name = 'ney', ability = 1, at = [1, 0] }", "two leaders are called ney"),
            ("leader = \"Ney\"", "leader = \"Mack\"", "unknown leader `Mack`"),
            ("[0, 1]", "[5, 1]", "off the 5×3 map"),
            ("[0, 1]", "[256, 1]", "off the 5×3 map"),
            ("[0, 1]", "[0]", "a cell must be two numbers"),
            ("[0, 1]", "[0, 1], formation = 'square'", "Lancers cannot form square"),
            ("[4, 1]", "[0, 1]", "Jäger is at [0, 1], and so is Lancers"),
            ("[4, 1]", "[0, 0]", "and so is Ney"),
            ("\"infantry\"", "\"infantery\"", "did you mean `infantry`?"),
            ("\"elite\"", "\"splendid\"", "use one of: poor, average, elite"),
            ("quality = \"elite\"", "strength = 25", "`strength` is 25"),
        ],
    );
}

#[test]
fn a_mistyped_row_of_a_map_is_the_only_one_blamed() {
    assert_mistakes(
        SCENARIO,
        &[
            (". . ~ . W", ". . ~ W", "row 0 has 4 cells, but should have 5"),
            (". . ~ . W", ". . ~ . . W", "row 0 has 6 cells, but should have 5"),
            ("R R F R R", "R R F R", "row 1 has 4 cells, but should have 5"),
            (": . ~ . .", ": . ~ . Q", "`Q` is not terrain"),
            (". . . . 2", ". . . . 4", "`4` is not a height"),
            ("heights = \"\"\"", "heights = \"\"\"\n.....", "`heights` has 4 rows, but `terrain` has 3"),
        ],
    );
    assert_mistakes(
        include_str!("../../scenarios/even-match.toml"),
        &[
            ("W : : . W . . . W . : : W", "W : : . W . . W . : : W", "row 0 has 12 cells, but should have 13"),
            (" . . . . : . . : . . . .", " . . . . : . . : . . . . .", "row 7 has 13 cells, but should have 12"),
        ],
    );
}

#[test]
fn an_army_needs_a_leader_and_a_formation_needs_a_unit() {
    let without = |piece: &str| refusal(SCENARIO.replace(piece, ""));
    assert!(without("{ name = \"Mack\", ability = 3, at = [4, 0] }").starts_with("my.toml:29: Austria has no leaders"));
    assert_eq!(without("{ name = \"Lancers\", type = \"lancers\", at = [0, 1] }"), "my.toml:25: Van has no units");
}

#[test]
fn every_mistake_in_a_file_is_listed_in_order() {
    let message =
        refusal(SCENARIO.replace("\"elite\"", "\"x\"").replace("rounds = 6", "rounds = 0").replace("= 4", "= 9"));
    assert_eq!(message.lines().map(|line| line.split(':').nth(1).unwrap()).collect::<Vec<_>>(), ["2", "23", "35"]);
}

#[test]
fn a_mistake_in_a_ruleset_is_named_with_its_line() {
    assert_mistakes(
        RULESET,
        &[
            ("\"Quick\"", "“Quick”", "this line has curly quotes"),
            ("name =", "nmae =", "did you mean `name`?"),
            ("\"commanders-pack\"", "\"whist\"", "unknown sequence `whist`"),
            ("\"path\"", "\"paht\"", "unknown gun `paht`; did you mean `path`?"),
            ("\"path\"", "\"missing.toml\"", "missing.toml"),
            ("\"suit\"", "\"rank\"", "must be one of colour, suit"),
            ("fire-hit = 4", "fire-hti = 4", "did you mean `fire-hit`?"),
            ("fire-hit = 4", "fire-hit = 7", "`fire-hit` is 7, but must be a whole number from 2 to 6"),
            ("fire-hit = 4", "fire-hit = 4.5", "must be a whole number"),
            ("fire-hit = 4", "red-cards = 251", "auto or a whole number from 1 to 250"),
        ],
    );
}

#[test]
fn an_option_given_twice_in_two_spellings_is_refused() {
    assert_eq!(refusal(format!("{RULESET}Fire_Hit = 6\n")), "my.toml:7: `fire-hit` is set twice");
}

#[test]
fn a_mistake_in_a_gun_is_named_with_its_line() {
    assert_mistakes(
        GUN,
        &[
            ("range = 2", "range = 0", "`range` is 0"),
            ("range = 2", "cover-save = 1\nrange = 2", "`cover-save` is 1"),
            ("\"4S\"", "\"11S\"", "`11S` is not a card"),
            ("\"left\"", "\"up\"", "unknown direction `up`"),
            ("damage = 1", "damages = 1", "did you mean `damage`?"),
            ("\"joker\"", "\"2s\"", "2S is listed twice, with different effects"),
            ("bursts = true", "bursts = true, damage = 1", "cannot also deviate it or do damage"),
            ("cards = [\n    { faces = [\"2S\", \"4S\"], damage = 1", "cards = [{ faces = ['2S']", "could never hit"),
        ],
    );
}

#[test]
fn a_file_of_no_known_kind_or_encoding_is_refused() {
    assert_eq!(refusal(" \n"), "my.toml: is empty");
    assert!(refusal("colour = 'red'").starts_with("my.toml: is not a scenario"));
    assert!(refusal(b"range = 2\nname = 'J\xe4ger'\n").starts_with("my.toml:2: is not UTF-8"));
}

#[test]
fn a_scenario_finds_its_ruleset_and_that_its_gun_from_their_own_folders() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("rules")).unwrap();
    let files = [
        ("ford.toml", SCENARIO.replace("rounds = 6", "ruleset = 'rules/quick.toml'")),
        ("rules/quick.toml", RULESET.replace("\"path\"", "'pop.toml'")),
        ("rules/pop.toml", GUN.into()),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let start = || Library::built_in().start(folder.path().join("ford.toml").to_str().unwrap(), &Choices::default());
    let Ok(Start::Fresh(setup)) = start() else { panic!("no battle") };
    assert_eq!((setup.numbers.fire_hit, &*setup.guns.usual.name, setup.scenario.rounds), (4, "Popgun", 18));

    fs::write(folder.path().join("rules/quick.toml"), RULESET.replace("\"path\"", "'quick.toml'")).unwrap();
    assert!(start().err().unwrap().to_string().ends_with("quick.toml: is a ruleset, but a gun is needed here"));
}

#[test]
fn a_board_of_64_by_64_and_500_units_is_the_limit() {
    let crowd = |columns, rows, units: i16| {
        let place = |table: Sketch, n: i16| table.red("infantry", [(n % 60) as i8, (n / 60) as i8]);
        (3..units).fold(Sketch::sized("hex", columns, rows).black("gun", [0, 0]), place).text()
    };
    assert_eq!(scenario(&crowd(64, 64, 500)).scenario.units.len(), 500);
    assert!(refusal(crowd(65, 64, 4)).ends_with("the map is 65×64, but must be from 2×2 to the limit of 64×64"));
    assert!(refusal(crowd(64, 65, 4)).ends_with("the limit of 64×64"));
    assert!(refusal(crowd(64, 64, 501)).ends_with("the limit of 500 units and leaders"));
}

#[test]
fn a_deck_of_500_cards_is_the_limit() {
    let deck = |cards: usize| GUN.replace("\"4S\"", &"'4S',".repeat(cards - 2));
    assert!(matches!(read(deck(500)), Ok(Document::Gun(gun)) if gun.deck().unwrap().cards.len() == 500));
    assert_eq!(refusal(deck(501)), "my.toml:3: the deck has more cards than the limit of 500");

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, deck(200)).unwrap();
    let path = file.path().to_str().unwrap();
    let options = vec![("full-pack".into(), "yes".into())];
    let alone = Library::built_in().gun_with(path, &options).err();
    let in_battle =
        Library::built_in().start("even-match", &Choices { gun: Some(path.into()), options, ..Choices::default() });
    for problems in [alone, in_battle.err()] {
        assert!(
            problems.unwrap().to_string().ends_with("with these options the deck has more cards than the limit of 500")
        );
    }
}

fn padded(text: &str, bytes: usize) -> String {
    text.to_owned() + &" ".repeat(bytes - text.len())
}

pub fn save() -> String {
    let record = Record::new(hexes().red("gun", [0, 2]).black("gun", [9, 2]).setup(), 1);
    Save { players: Seats::new(Player::Human, Player::Human), record }.to_text().unwrap()
}

#[test]
fn a_content_file_may_have_one_mebibyte_and_a_save_sixty_four() {
    assert_eq!(read(padded(GUN, 1 << 20)).err(), None);
    assert!(refusal(padded(GUN, (1 << 20) + 1)).starts_with("my.toml: is larger than 1 MiB"));
    assert_eq!(read(padded(&save(), 2 << 20)).err(), None);
    assert_eq!(refusal(padded(&save(), (64 << 20) + 1)), "my.toml: is larger than 64 MiB, the limit for a save");
}

#[test]
fn a_save_that_is_cut_off_altered_newer_or_foreign_says_so() {
    let save = save();
    assert_eq!(refusal(&save[..save.len() / 2]), "my.toml: the save is cut off before its end");
    assert!(refusal(save.replacen("\"strength\":4", "\"strength\":9", 1)).ends_with("changed since it was written"));
    assert!(refusal(save.replacen("\"format\":2", "\"format\":99", 1)).ends_with("it needs a newer Drumhead"));
    assert!(refusal(save.replacen("\"format\":2", "\"format\":0", 1)).contains("is damaged"));
    assert_eq!(refusal(b"{\"format\":1,\"game\":\"J\xc3"), "my.toml: the save is cut off or damaged");
    assert!(Document::parse(&Source::new("my.drumhead", &save[40..])).unwrap_err().to_string().contains("is damaged"));
    assert!(refusal("{\"name\": 1}").contains("is not from Drumhead"));
}

#[test]
fn a_file_with_any_one_line_or_character_left_out_is_read_or_refused_with_a_cause() {
    for good in [SCENARIO, RULESET, GUN] {
        let no_line = good.lines().map(|line| good.replacen(line, "", 1));
        let no_letter = good.char_indices().map(|(at, letter)| [&good[..at], &good[at + letter.len_utf8()..]].concat());
        for text in no_line.chain(no_letter) {
            if let Err(problems) = Document::parse(&Source::new("my.toml", &text)) {
                assert!(!problems.0.is_empty(), "{text}");
                assert!(problems.0.iter().all(|problem| problem.line.is_some() && !problem.cause.is_empty()), "{text}");
            }
        }
    }
}
