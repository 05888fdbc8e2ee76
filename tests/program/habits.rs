//! The habits of a desktop: layouts, shortcuts, the clipboard, other scripts, and messages that can be read.

use std::{fs, process::Stdio};

use serde_json::json;

use crate::{
    desktop::{Desktop, Running, eventually, unit},
    window::asking,
};

const BATTLE: &str = include_str!("../../scenarios/first-shots.toml");

fn copy(desktop: &Desktop, text: &str) -> Running {
    fs::write(desktop.home().join("copied"), text).unwrap();
    let mut owner = desktop.command("xclip");
    owner.args(["-quiet", "-selection", "clipboard", "copied"]).stdout(Stdio::null()).stderr(Stdio::null());
    let owner = Running(owner.spawn().unwrap());
    await_clipboard(desktop, text);
    owner
}

fn await_clipboard(desktop: &Desktop, text: &str) {
    let held = || desktop.command("xclip").args(["-out", "-selection", "clipboard"]).output().unwrap().stdout;
    eventually("the text on the clipboard", || (held() == text.as_bytes()).then_some(()));
}

#[test]
fn the_key_marked_z_undoes_on_a_german_and_a_french_keyboard_and_is_bound_by_that_name() {
    // X numbers keys by their places: 29 is where an American Y is, and 25 a W.
    for (layout, z) in [("de", 29), ("fr", 25)] {
        let mut desktop = Desktop::new();
        desktop.run("setxkbmap", &[layout]);
        desktop.launch("");
        desktop.press("Editor");
        let blank = desktop.draft_where("a draft", |_| true);
        desktop.tap([3, 3]);
        for (keys, is_blank) in [(format!("{z}"), true), (format!("shift+{z}"), false), (format!("ctrl+{z}"), true)] {
            desktop.draft_where("the change before", |text| (text == blank) != is_blank);
            desktop.keys(&keys);
            desktop.draft_where(&keys, |text| (text == blank) == is_blank);
        }
        desktop.keys("ctrl+comma");
        desktop.press("key for hint");
        desktop.wait_for("rest", |seen| seen["settled"] == true);
        desktop.keys(&z.to_string());
        let settings = desktop.home().join("drumhead/settings.toml");
        assert!(eventually("the settings", || fs::read_to_string(&settings).ok()).contains("hint = [\"Z\"]"));
    }
}

#[test]
fn a_scenario_is_pasted_into_the_editor_where_its_one_error_is_read_marked_and_mended() {
    let mut desktop = Desktop::open("");
    let text = BATTLE.replace("First Shots\"", "الفرقة الأولى 赤壁 ひらがな\"").replacen("rounds = ", "rounds = -", 1);
    let line = 1 + text.lines().position(|line| line.starts_with("rounds")).unwrap();
    let _clipboard = copy(&desktop, &text.replace('\n', "\r\n"));
    desktop.press_all(&["Editor", "Text", "file text"]);
    desktop.keys("ctrl+a ctrl+v");
    desktop.draft_where("the scenario", |now| now == text);
    let seen = desktop.says(&format!("Line {line}: `rounds` is -"));
    assert_eq!(seen["boxes"], "");

    desktop.press_all(&["Ground", &format!("problem {line}")]);
    desktop.wait_for("the mark", |seen| {
        seen["widgets"][format!("marked line {line}")].is_array() && seen["settled"] == true
    });
    desktop.keys(&format!("End Home {} Delete ctrl+s", "Right ".repeat("rounds = ".len())));
    let mended = desktop.draft_where("the mended text", |now| now == text.replacen("rounds = -", "rounds = ", 1));
    desktop.says("Saved as");
    desktop.keys("ctrl+a ctrl+c");
    await_clipboard(&desktop, &mended);

    // egui miscounts the letters of Arabic, and would put this one astray.
    desktop.keys(&format!("ctrl+Home {} numbersign", "Down ".repeat(line - 1)));
    desktop.draft_where("a letter in its place", |now| now == mended.replacen("rounds = ", "#rounds = ", 1));

    // No font has this, which shows that boxes are noticed.
    let _clipboard = copy(&desktop, "Two\nlines \u{10fffd}");
    desktop.press_all(&["Details", "battle Title"]);
    desktop.keys("ctrl+a shift+Insert");
    desktop.draft_where("one line", |now| now.contains("title = \"Two lines \u{10fffd}\""));
    assert_eq!(desktop.look()["boxes"], "\u{10fffd}");
}

#[test]
fn a_refusal_goes_at_the_next_input_and_ctrl_c_gives_no_order() {
    let mut desktop = Desktop::open("play even-match --players human,human --seed 1 --stack KH");
    let table = asking(&mut desktop);
    desktop.click(&unit(&table, "2nd Line").1["cell"]);
    desktop.table_where("the selection", |table| table["selected"].is_u64());
    for input in ["key f", "click 3", "click 5"] {
        desktop.click(&unit(&table, "7th Fusiliers").1["cell"]);
        desktop.table_where("a refusal", |table| table["refusal"].is_string());
        desktop.xdotool(input);
        let now = desktop.table_where(input, |table| table["refusal"].is_null());
        if now["selected"].is_null() {
            desktop.click(&unit(&table, "2nd Line").1["cell"]);
            desktop.table_where("the selection", |table| table["selected"].is_u64());
        }
    }

    desktop.tap([3, 3]);
    let moved = desktop
        .table_where("the move", |now| now["asking"] == true && unit(now, "2nd Line").1["cell"] == json!([3, 3]));
    desktop.keys("ctrl+c alt+c super+c 2");
    assert_eq!(desktop.table_where("the last key", |table| table["speed"] == 2.0)["events"], moved["events"]);
}

#[test]
fn a_ruleset_that_is_saved_names_the_players_gun_from_its_own_folder() {
    let gun = include_str!("../../assets/guns/path.toml").replace("Path of cards", "Mine");
    let mut desktop = Desktop::new().with_file("drumhead/guns/mine.toml", &gun);
    desktop.launch("");
    desktop.press_all(&["New battle", "Gun"]);
    let list =
        desktop.wait_for("the guns", |seen| seen["widgets"]["gun bouncing"].is_array())["widgets"]["gun bouncing"]
            .take();
    desktop.xdotool(&format!("mousemove {} {} click --repeat 30 5", list[0], list[1]));
    desktop.press_all(&["gun mine", "Options"]);
    desktop.type_in("ruleset name", "Aux");
    desktop.press("Save as my ruleset");
    let saved = desktop.home().join("drumhead/rulesets/aux-ruleset.toml");
    assert!(eventually("the ruleset", || fs::read_to_string(&saved).ok()).contains("gun = \"../guns/mine.toml\"\n"));
}
