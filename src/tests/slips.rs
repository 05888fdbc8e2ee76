//! Slips whose cause is not where, or not what, the parser would say; and those that leave a file fit to play.

use super::{
    files::{GUN, RULESET, SCENARIO, assert_mistakes, read, refusal},
    typing::meaning,
};
use crate::content::{Library, Source, draft::Draft, warnings};

const CAMPAIGN: &str = include_str!("../../tests/fixtures/format-1/two-duchies.toml");

fn warnings_of(text: &str) -> Vec<String> {
    warnings::of(&Source::new("my.toml", text)).iter().map(ToString::to_string).collect()
}

#[test]
fn a_word_processors_file_is_named_as_that() {
    for (bytes, kind) in [
        (&b"{\\rtf1\\ansi title = \"The Ford\"}"[..], "rich text"),
        (b"PK\x03\x04\x14\0\xff", "a word processor's document or an archive"),
        (b"%PDF-1.7\n\xe2", "a PDF"),
        (b"\n<!DOCTYPE html>\n<p>title", "a web page"),
    ] {
        assert_eq!(refusal(bytes), format!("my.toml: is not plain text, but {kind}; save it again as plain text"));
    }
}

#[test]
fn text_in_an_encoding_that_is_not_read_is_refused_with_its_line() {
    let cause = "is not UTF-8 or UTF-16 text; save it as UTF-8";
    assert_eq!(refusal(b"range = 2\r\rname = 'J\xe4ger'"), format!("my.toml:3: {cause}"));
    let half_a_pair = "\u{feff}range = 2\n".encode_utf16().chain([0xd800, 0x41]).flat_map(u16::to_le_bytes);
    assert_eq!(refusal(half_a_pair.collect::<Vec<u8>>()), format!("my.toml:2: {cause}"));
    for order in [u32::to_le_bytes, u32::to_be_bytes] {
        let utf32: Vec<u8> = format!("\u{feff}{GUN}").chars().map(u32::from).flat_map(order).collect();
        assert_eq!(refusal(utf32), format!("my.toml:1: {cause}"));
    }
}

#[test]
fn a_block_of_text_that_does_not_end_is_blamed_where_it_goes_wrong() {
    for closing in ["”””", "\"\"”", "’’’"] {
        for (text, line) in [(". ~ . .\n\"\"\"", 10), (". . 2\n\"\"\"", 15)] {
            let message = refusal(SCENARIO.replace(text, &text.replace("\"\"\"", closing)));
            assert!(message.starts_with(&format!("my.toml:{line}: this line has curly quotes")), "{message}");
        }
    }
    for (text, line) in [(". ~ . .\n\"\"\"", 6), (". . 2\n\"\"\"", 11)] {
        let message = refusal(SCENARIO.replace(text, &text.replace("\"\"\"", "\"\"")));
        assert_eq!(message, format!("my.toml:{line}: the text that begins here has no end; close it with \"\"\""));
    }
}

#[test]
fn the_advice_for_a_bare_word_is_what_its_key_needs() {
    assert_mistakes(
        CAMPAIGN,
        &[
            ("capital = true", "capital = yes", "type true, in small letters, in place of yes"),
            ("capital = true", "capital = True", "type true, in small letters, in place of True"),
            ("turns = 12", "turns = twelve", "`turns` is twelve; expected a whole number"),
            ("turns = 12", "turns = 12 turns", "expected a whole number"),
            ("badge = \"I\"", "badge = I", "type \"I\""),
        ],
    );
    assert_mistakes(
        SCENARIO,
        &[("\"france-1809\"", "france-1809", "type \"france-1809\""), ("[0, 1]", "A2", "expected a list")],
    );
    assert_mistakes(GUN, &[("\"4S\"", "4S", "type \"4S\"")]);
    for word in ["\"yes\"", "'True'"] {
        let typed = CAMPAIGN.replace("capital = true", &format!("capital = {word}"));
        assert_eq!(meaning(read(typed).unwrap()), meaning(read(CAMPAIGN).unwrap()));
    }
}

#[test]
fn a_key_under_the_wrong_heading_is_told_where_it_belongs() {
    let moved_down = |good: &str, line: &str| format!("{}{line}\n", good.replacen(&format!("{line}\n"), "", 1));
    for (good, line, cause) in [
        (SCENARIO, "rounds = 6", "`rounds` belongs above the first [heading]"),
        (SCENARIO, "title = \"A Ford\"", "`title` belongs above the first [heading]"),
        (SCENARIO, "facing = \"west\"", "`facing` does not belong here, but with the other keys of `black`"),
        (CAMPAIGN, "turns = 12", "`turns` belongs above the first [heading]"),
        (RULESET, "gun = \"path\"", "`gun` belongs above the first [heading]"),
        (RULESET, "name = \"Quick\"", "`name` belongs above the first [heading]"),
    ] {
        let text = moved_down(good, line);
        let message = refusal(&text);
        let start = format!("my.toml:{}: {cause}", text.lines().count());
        assert!(message.starts_with(&start) && message.lines().count() == 1, "{message}");
    }
    assert_mistakes(RULESET, &[("gun = \"path\"", "morale = 8", "`morale` belongs under the heading [options]")]);
}

#[test]
fn a_cell_past_the_end_of_a_short_row_is_not_called_off_the_map() {
    let hexes =
        SCENARIO.replace("\"square\"", "\"hex\"").replace("R R F R R", "R R F R").replace(". . . . 1", ". . . 1");
    assert_eq!(
        refusal(hexes),
        "my.toml:35: Jäger is at [4, 1], but row 1 is one cell shorter than row 0, and ends at column 3"
    );
}

#[test]
fn a_backslash_that_makes_something_unseen_gets_a_warning() {
    for (typed, cause) in [
        (r#""Foot\bridge""#, r"`\b` makes a backspace"),
        (r#""North\narrows""#, r"`\n` makes a line break"),
        (r#""Left\flank""#, r"`\f` makes a page break"),
        (r#""Ford\u001b[2J""#, r"`\u001b` makes a control character"),
    ] {
        let expected = format!(r"my.toml:1: the backslash in {cause}; for a backslash itself, type \\");
        assert_eq!(warnings_of(&SCENARIO.replace("\"A Ford\"", typed)), [expected]);
        assert_eq!(warnings_of(&GUN.replace("\"Popgun\"", typed)).len(), 1);
    }
    for meant in [
        r#"title = "Foot\\bridge""#,
        r"title = 'Foot\bridge'",
        r#"title = "\"J\u00e4ger\"""#,
        r#"briefing = "One\nTwo""#,
    ] {
        assert_eq!(warnings_of(meant), [""; 0], "{meant}");
    }
}

#[test]
fn namesakes_that_the_log_cannot_tell_apart_get_a_warning_and_nothing_built_in_does() {
    assert_eq!(
        warnings_of(&SCENARIO.replace("\"Austria\"", "\"FRANCE\"")),
        ["my.toml:29: both sides are called \"FRANCE\", so the log cannot tell them apart"]
    );
    for (name, twin, cause) in [
        ("Ostmark", "Valmont", "both sides"),
        ("Zell", "Pontet", "two towns"),
        ("2nd Division", "1st Division", "two divisions"),
    ] {
        let found = warnings_of(&CAMPAIGN.replace(&format!("name = \"{name}\""), &format!("name = \"{twin}\"")));
        assert!(found[0].contains(cause), "{found:?}");
    }
    let library = Library::built_in();
    let built_in = library.scenarios.keys().chain(library.campaigns.keys()).filter_map(|id| Library::text_of(id));
    for text in built_in.chain([false, true].map(Draft::blank)) {
        assert_eq!(warnings_of(text), [""; 0]);
    }
}

#[test]
fn a_slip_in_punctuation_is_named_on_its_own_line() {
    assert_mistakes(
        SCENARIO,
        &[
            ("title = ", "title: ", "type = in place of the colon"),
            ("\"A Ford\"", "\"A Ford\",", "delete the comma"),
            ("\"A Ford\"", "'Rorke's Drift'", "an apostrophe goes in \"double quotes\""),
            ("\"A Ford\"", "\"The \"Bloody\" Ford\"", "ends too soon"),
            ("\"A Ford\"", "Ford #1", "with any # that is part of them"),
            ("\"A Ford\"", "The Ford, 1809", "words must be quoted, like"),
            ("\"A Ford\"", "", "a value is missing"),
            ("rounds = 6", "// six rounds", "a note begins with #"),
            ("rounds = 6", "rounds = 1,000", "a number has no comma"),
            ("\"black\" }]", "\"black\" }", "a `[` on this line has no `]`"),
            ("\"black\" }]", "\"black” }]", "curly quotes"),
            ("[2, 1]", "2, 1", "[square brackets]"),
            ("[map]", "Map:", "a heading goes in [square brackets]"),
            (
                "terrain = \"\"\"\n. . ~ . W\nR R F R R\n: . ~ . .\n\"\"\"",
                "terrain =\n. . ~ . W",
                "goes between \"\"\"",
            ),
            ("R R F R R", "R R F R R # road", "`#` is not terrain"),
            ("[types.lancers]", "[types.polish lancers]", "a heading cannot have spaces"),
            ("melee = 1", "range = 6\"", "distances are in cells"),
            ("ability = 4,", "ability = 4", "a comma is missing after `4`"),
            ("ability = 4", "ability 4", "needs the form `key = value`"),
            ("[black]\n", "", "duplicate key `name`"),
        ],
    );
    assert_mistakes(
        GUN,
        &[
            ("\"left\" },", "\"left\" }", "a comma is missing after `}`"),
            ("\"left\" },", "\"left\",", "a `{` on this line has no `}`"),
            ("\"left\" },", "\"left\" }},", "a `}` too many"),
            ("\"left\"", "yes", "use one of: left, right (in \"quotes\")"),
        ],
    );
    assert_mistakes(RULESET, &[("= 4", "= 4+", "`fire-hit` is 4+, but must be a whole number")]);
    assert!(refusal(RULESET.replace("name", "title")).contains("the key `name` is missing"));
}

#[test]
fn an_option_is_sent_to_a_heading_where_it_is_then_accepted() {
    assert_mistakes(SCENARIO, &[("rounds = 6", "passes = 3", "as [options.restless-natives]")]);
    assert_eq!(read(format!("{SCENARIO}[options.restless-natives]\npasses = 3")).err(), None);
    assert!(refusal(format!("{SCENARIO}[options]\npasses = 3")).ends_with("as [options.restless-natives]"));
    assert_mistakes(CAMPAIGN, &[("turns = 12", "morale = 8\nturns = 12", "belongs in a ruleset")]);
}

#[test]
fn a_word_processors_line_breaks_are_line_breaks() {
    for line_break in ["\u{b}", "\u{2028}"] {
        assert_eq!(meaning(read(SCENARIO.replace('\n', line_break)).unwrap()), meaning(read(SCENARIO).unwrap()));
    }
}
