//! Missions as they are typed, and those that `check` refuses.

use crate::{
    content::{Document, Source},
    rules::setup::Scenario,
    tests::kit::scenario,
};

pub const CONVOY: &str = r#"title = "Convoy"
rounds = 8
otherwise = "black"
objectives = [{ name = "the hill", at = [4, 0], also = [[5, 0]], points = 5 }]

[[victory]]
side = "red"
exit = { units = 2, of = "Train", at = [[9, 1]] }

[[victory]]
side = "black"
destroy = { units = 2, of = "Train" }

[[victory]]
side = "red"
hold = ["the hill"]

[map]
grid = "square"
terrain = """
..........
RRRRRRRRRR
......W.~~
.......W~.
"""

[types.cart]
arm = "foot"
strength = 2
fights = false
road-only = true

[red]
name = "France"
uniform = "france-1809"
facing = "east"
leaders = [{ name = "Marshal", ability = 3, at = [0, 0] }, { name = "Colonel", ability = 2 }]

[[red.formations]]
name = "Train"
units = [{ name = "Bread", type = "cart", at = [0, 1] }, { name = "Powder", type = "cart", at = [1, 1] }]

[[red.formations]]
name = "Relief"
leader = "Colonel"
arrives = { round = 3, on = 4, at = [[0, 2], [0, 3]] }
units = [{ name = "2nd Line", type = "infantry" }]

[black]
name = "Austria"
uniform = "austria-1809"
facing = "west"
dummies = [[7, 3]]
leaders = [{ name = "Archduke", ability = 3, at = [9, 0] }]

[[black.formations]]
name = "Ambush"
hidden = true
orders = ["hold"]
units = [{ name = "Jägers", type = "light-foot", at = [6, 2] }]
"#;

fn changed(old: &str, new: &str) -> String {
    assert!(CONVOY.contains(old), "{old}");
    CONVOY.replacen(old, new, 1)
}

#[test]
fn units_keep_their_numbers_in_the_order_of_the_file_and_the_markers_come_after_them() {
    let Scenario { units, .. } = scenario(CONVOY).scenario;
    let names: Vec<&str> = units.iter().map(|unit| &*unit.name).collect();
    assert_eq!(
        names,
        ["Marshal", "Colonel", "Bread", "Powder", "2nd Line", "Archduke", "Jägers", "Marker 1", "Marker 2"]
    );
    assert_eq!(units[2].kind.look, "wagon");
}

#[test]
fn one_name_or_cell_does_for_a_list_and_letter_case_does_not_matter() {
    for (old, new) in [
        ("[\"the hill\"]", "\"The Hill\""),
        ("[\"hold\"]", "'Hold'"),
        ("[[9, 1]]", "[9, 1]"),
        ("[[9, 1]]", "[[9, 1], [9, 1]]"),
        ("[[7, 3]]", "[7, 3]"),
        ("[[5, 0]]", "[[4, 0], [5, 0]]"),
        ("units = 2, of = \"Train\" }", "of = \"train\" }"),
        ("hidden = true", "Hidden = \"yes\""),
        ("road-only", "road_only"),
    ] {
        assert_eq!(scenario(&changed(old, new)).scenario, scenario(CONVOY).scenario, "{new}");
    }
}

#[test]
fn a_type_of_the_players_own_owes_nothing_to_a_newer_built_in_one_of_the_same_name() {
    for name in ["wagon", "garrison", "fixed-gun"] {
        let text = changed("[types.cart]", &format!("[types.{name}]\narm = 'foot'\n[types.cart]"))
            .replace("\"infantry\"", &format!("'{name}'"));
        let kind = &scenario(&text).scenario.units[4].kind;
        assert_eq!((kind.stride, kind.range, kind.is_harmless, &*kind.look), (1, 0, false, "foot"));
    }
}

#[test]
fn a_mission_that_cannot_be_won_or_set_up_is_refused_with_its_line_and_cause() {
    for (old, new, line, cause) in [
        (
            "units = 2, of = \"Train\", at",
            "units = 3, of = \"Train\", at",
            8,
            "red cannot win this way: it needs 3 units, but there are only 2 in Train",
        ),
        ("RRRRRRRRRR", "RRRRR.RRRR", 8, "red cannot win this way: no road leads Bread to an exit"),
        ("[[9, 1]]", "[[9, 0]]", 8, "red cannot win this way: no road leads Bread to an exit"),
        ("road-only = true", "move = 0", 8, "red cannot win this way: Bread cannot move"),
        (
            "of = \"Train\", at = [[9, 1]]",
            "at = [[9, 3]]",
            8,
            "red cannot win this way: no road leads Bread to an exit",
        ),
        ("[[9, 1]]", "[]", 8, "red cannot win this way: `exit` has no cell to leave by"),
        ("[[9, 1]]", "[[1, 1]]", 8, "Powder could begin on the exit at [1, 1], and leave at once"),
        ("[[9, 1]]", "[[9, 2]]", 8, "an exit is at [9, 2], where nobody can stand: it is river"),
        ("\"Train\", at", "\"Ambush\", at", 8, "red cannot win this way: Ambush is the enemy's"),
        ("\"Train\" }", "\"Ambush\" }", 12, "black cannot win this way: Ambush is its own"),
        ("\"Train\" }", "\"Trian\" }", 12, "unknown formation `Trian`; did you mean `Train`?"),
        (
            "\"light-foot\", at = [6, 2]",
            "\"cavalry\", at = [9, 3]",
            12,
            "black cannot win this way: none of its troops can get at Bread",
        ),
        (
            "[4, 0], also = [[5, 0]]",
            "[9, 3]",
            16,
            "red cannot win this way: none of its fighting troops can get to the hill",
        ),
        ("[\"the hill\"]", "[\"the mill\"]", 16, "unknown objective `the mill`; did you mean `the hill`?"),
        ("[\"the hill\"]", "[]", 16, "red cannot win this way: `hold` names no objective"),
        (
            "hold = [\"the hill\"]",
            "",
            15,
            "a victory needs just one of `hold`, `exit` and `destroy`; give each its own [[victory]]",
        ),
        ("round = 3", "round = 9", 46, "Relief would never arrive: night falls after round 8"),
        ("rounds = 8", "rounds = 0", 2, "`rounds` is 0, but must be from 1 to 200"),
        ("on = 4", "on = 7", 46, "`on` is 7, but must be from 1 to 6"),
        ("[[0, 2], [0, 3]]", "[]", 46, "Relief needs a cell to arrive at"),
        (
            "\"infantry\" }",
            "\"infantry\", at = [2, 2] }",
            47,
            "2nd Line arrives with its formation, so leave out its own `at`",
        ),
        ("\"cart\", at = [0, 1]", "\"cart\", at = [0, 2]", 41, "Bread keeps to the road, but [0, 2] is open ground"),
        ("leader = \"Colonel\"", "", 37, "the key `at` is missing"),
        ("[[7, 3]]", "[[6, 2]]", 53, "a dummy is at [6, 2], and so is Jägers"),
        ("[[7, 3]]", "[[7, 3, 1]]", 53, "a cell must be two numbers: [column, row]"),
        ("[\"hold\"]", "[\"hlod\"]", 59, "unknown orders `hlod`; did you mean `hold`?"),
        ("hidden = true", "places = [[9, 0]]", 58, "a place of Ambush is at [9, 0], and so is Archduke"),
    ] {
        let problems = Document::parse(&Source::new("convoy.toml", &changed(old, new))).expect_err(new);
        assert_eq!(problems.to_string(), format!("convoy.toml:{line}: {cause}"));
    }
}

#[test]
fn a_side_that_can_neither_fight_nor_win_by_a_line_is_refused() {
    let lines = CONVOY.find("[[victory]]").unwrap()..CONVOY.find("[map]").unwrap();
    let text = changed(&CONVOY[lines], "").replace("\"infantry\"", "\"cart\"").replace("[[0, 2], [0, 3]]", "[2, 1]");
    let problems = Document::parse(&Source::new("convoy.toml", &text)).unwrap_err();
    assert!(
        problems.to_string().ends_with("red cannot win: none of its units fights, and no [[victory]] is for it"),
        "{problems}"
    );
}
