use std::{fs, thread, time::Duration};

use serde_json::{Value, json};

use crate::desktop::{Desktop, unit};

pub fn asking(desktop: &mut Desktop) -> Value {
    desktop.table_where("a question", |table| table["asking"] == true)
}

/// Passes cards until one lets this unit act, and selects it.
fn select(desktop: &mut Desktop, name: &str) -> Value {
    let mut table = asking(desktop);
    let id = json!(unit(&table, name).0);
    while !table["ready"].as_array().unwrap().contains(&id) {
        desktop.keys("Return");
        table = desktop.table_where("the next card", |now| now["asking"] == true && now["events"] != table["events"]);
    }
    desktop.click(&unit(&table, name).1["cell"]);
    desktop.table_where("the selection", |table| table["selected"] == id)
}

fn wait_until_at(desktop: &mut Desktop, name: &str, cell: [i8; 2]) -> Value {
    desktop.table_where("the unit in its cell", |table| unit(table, name).1["cell"] == json!(cell))
}

#[test]
fn a_player_sets_up_a_battle_and_gives_orders_with_the_mouse() {
    let mut desktop = Desktop::open("");
    desktop.press("New battle");
    desktop.press("malvern-hill");
    desktop.table_where("the other battlefield", |table| table["scenario"] == "malvern-hill");
    desktop.press("even-match");
    desktop.table_where("the first again", |table| table["scenario"] == "even-match");
    desktop.press("black human");
    desktop.retype("seed", "1809");
    desktop.press("Begin");
    assert_eq!(asking(&mut desktop)["seed"], 1809);

    let table = select(&mut desktop, "2nd Line");
    assert!(table["moves"].as_array().unwrap().contains(&json!([3, 3])));
    desktop.click(&json!([7, 3]));
    desktop.wait_for("the offer of a march", |seen| seen["widgets"]["March here"].is_array());
    desktop.keys("Escape");
    let far_off = table["units"].as_array().unwrap().last().unwrap();
    desktop.click(&far_off["state"]["cell"]);
    let table = desktop.table_where("a refusal", |table| table["refusal"].is_string());
    assert!(table["refusal"].as_str().unwrap().contains("Out of range"));

    desktop.click(&json!([3, 3]));
    wait_until_at(&mut desktop, "2nd Line", [3, 3]);
    desktop.press("Undo");
    wait_until_at(&mut desktop, "2nd Line", [2, 3]);

    // A drag from the cell chooses the facing.
    desktop.xdotool(&format!(
        "{} mousedown 1 {} mouseup 1",
        desktop.over(&json!([3, 3])),
        desktop.over(&json!([4, 2]))
    ));
    assert_eq!(unit(&wait_until_at(&mut desktop, "2nd Line", [3, 3]), "2nd Line").1["facing"], "north-east");
    desktop.press("Square");
    let table =
        desktop.table_where("a square and the next card", |table| unit(table, "2nd Line").1["drill"] == "square");
    assert_eq!((&table["asking"], &table["selected"]), (&json!(true), &Value::Null));
}

#[test]
fn a_gun_shows_its_odds_and_fires_card_by_card() {
    let mut desktop = Desktop::open("play malvern-hill --players human,human --seed 4");
    let table = select(&mut desktop, "Livingston's Battery");
    let target = &unit(&table, "Gordon's Brigade").1["cell"];
    desktop.xdotool(&desktop.over(target));
    desktop.wait_for("the odds at range 6", |seen| seen["tooltip"].as_str().unwrap().contains("6 cards 17%"));

    desktop.keys("space");
    desktop.click(target);
    desktop.table_where("the order, paused", |table| table["caught_up"] == false && table["paused"] == true);
    for card in 1..=3 {
        desktop.keys("n");
        desktop.table_where("one more card", |table| table["shot"]["turned"] == card);
    }
    desktop.press("Skip");
    let table = desktop.table_where("the end of the shot", |table| table["shot"].is_null());
    assert_eq!(unit(&table, "Livingston's Battery").1["ammunition"], 4);
    assert!(table["log"].to_string().contains("Livingston's Battery fired on Gordon's Brigade"));
}

#[test]
fn no_quick_tap_is_lost_and_a_waiting_window_sleeps() {
    let mut desktop = Desktop::open("play even-match --players human,human --seed 1");
    asking(&mut desktop);
    // Each tap of Space toggles the pause, and the last key shows that all before it are in.
    for (taps, last, speed, is_paused) in
        [(1, "2", 2.0, true), (7, "3", 4.0, false), (20, "1", 1.0, false), (3, "2", 2.0, true)]
    {
        desktop.keys(&format!("{} {last}", "space ".repeat(taps)));
        assert_eq!(
            desktop.table_where("the new speed", |table| table["speed"] == speed)["paused"],
            is_paused,
            "{taps} taps"
        );
    }
    desktop.keys("space");
    select(&mut desktop, "7th Line");
    desktop.keys("Escape");
    desktop.table_where("no selection", |table| table["selected"].is_null());
    desktop.xdotool(&format!(
        "{} click --delay 0 1 {} click --delay 0 1",
        desktop.over(&json!([2, 3])),
        desktop.over(&json!([4, 3]))
    ));
    wait_until_at(&mut desktop, "2nd Line", [4, 3]);

    // Drawing a frame takes several wakings; the last one may still be on its way to the screen.
    thread::sleep(Duration::from_secs(1));
    let before = desktop.wakings();
    thread::sleep(Duration::from_secs(2));
    assert!(desktop.wakings() - before < 10, "woken {} times", desktop.wakings() - before);
}

#[test]
fn a_click_counts_however_long_the_window_has_slept() {
    let mut desktop = Desktop::open("play even-match --players human,human --seed 1");
    let before = asking(&mut desktop);
    desktop.press("Pass");
    let passed = desktop.table_where("the next card", |now| now["asking"] == true && now["events"] != before["events"]);
    // The pointer stays on the button, so it is the press itself that wakes the window.
    desktop.xdotool("sleep 2.5 mousedown 1 sleep 0.05 mouseup 1");
    desktop.table_where("the card after that", |now| now["events"].as_u64() > passed["events"].as_u64());
}

#[test]
fn the_board_fits_the_window_and_can_be_zoomed_and_panned() {
    let mut desktop = Desktop::open("play malvern-hill --players human,human --seed 1");
    let fitted = asking(&mut desktop)["cells"].take();
    for rect in fitted.as_object().unwrap().values() {
        let [x, y, width, height] = [0, 1, 2, 3].map(|index| rect[index].as_i64().unwrap());
        assert!(x >= 0 && y >= 54 && x + width <= 1028 && y + height <= 670, "{rect} is under a panel");
    }
    desktop.xdotool(&format!("{} click --repeat 3 4", desktop.over(&json!([6, 4]))));
    let width = |cells: &Value| cells["6,4"][2].as_i64().unwrap();
    let zoomed =
        desktop.table_where("larger cells", |table| width(&table["cells"]) * 2 > width(&fitted) * 3)["cells"].take();
    desktop.xdotool("mousedown 1 mousemove_relative 60 0 mouseup 1");
    desktop
        .table_where("the board dragged", |table| table["cells"]["6,4"][0] == zoomed["6,4"][0].as_i64().unwrap() + 60);
    desktop.keys("f");
    desktop.table_where("the board fitted again", |table| table["cells"] == fitted);
}

#[test]
fn a_saved_game_is_loaded_and_a_game_that_is_left_is_kept() {
    let mut desktop = Desktop::open("play even-match --players human,human --seed 1");
    let saved = select(&mut desktop, "2nd Line");
    desktop.keys("F5");
    desktop.wait_for("word of the save", |seen| seen["prompt"].as_str().unwrap().starts_with("Saved"));
    desktop.click(&json!([4, 3]));
    let moved = wait_until_at(&mut desktop, "2nd Line", [4, 3]);

    desktop.press("Menu");
    desktop.press("Leave for the main menu");
    desktop.press("Continue");
    assert_eq!(asking(&mut desktop)["units"], moved["units"]);

    fs::write(desktop.home().join("drumhead/saves/torn.drumhead"), "{\"format\":1,\"checks").unwrap();
    desktop.keys("F9");
    desktop.press("Open torn");
    desktop.wait_for("the reason", |seen| seen["tooltip"].as_str().unwrap().contains("cut off"));
    desktop.press("Open even-match round 1");
    assert_eq!(wait_until_at(&mut desktop, "2nd Line", [2, 3])["events"], saved["events"]);
}

#[test]
fn a_watched_battle_comes_to_the_result_that_sim_gives() {
    let options = "even-match --players regular,regular --seed 3 --set rounds=1";
    let mut desktop = Desktop::open(&format!("play {options}"));
    desktop.keys("3");
    let seen = desktop.wait_for("the result", |seen| seen["dialog"] == "result");
    let sim = desktop.drumhead().args(format!("sim {options} --events log").split(' ')).output().unwrap();
    assert!(sim.status.success());
    let log = fs::read_to_string(desktop.home().join("log")).unwrap();
    let end: Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
    assert_eq!(
        (&seen["table"]["outcome"]["winner"], &seen["table"]["events"]),
        (&end["winner"], &json!(log.lines().count()))
    );

    desktop.press("Fight again");
    desktop.wait_for("a new battle", |seen| seen["table"]["seed"].is_u64() && seen["table"]["outcome"].is_null());
}

#[test]
fn screenshot_writes_a_painted_picture_of_the_size_asked_for_whatever_the_desktops_scale() {
    let desktop = Desktop::new();
    let run = |out: &str| {
        desktop
            .drumhead()
            .args("screenshot malvern-hill --size 1000x600 --after 20 --out".split(' '))
            .arg(out)
            .env("WINIT_X11_SCALE_FACTOR", "1.75")
            .output()
            .unwrap()
    };
    assert!(run("picture.png").status.success());
    let png = fs::read(desktop.home().join("picture.png")).unwrap();
    assert_eq!([&png[16..20], &png[20..24]], [1000_u32.to_be_bytes(), 600_u32.to_be_bytes()]);
    // The panels round an empty table compress to a fraction of this.
    assert!(png.len() > 600_000, "only {} bytes", png.len());

    let war = desktop.drumhead().args("screenshot two-duchies --after 5 --out war.png".split(' ')).status().unwrap();
    assert!(war.success() && fs::read(desktop.home().join("war.png")).unwrap().len() > 400_000);

    let refused = run("nowhere/picture.png");
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("nowhere/picture.png: cannot be written"));
}

#[test]
fn without_a_display_or_a_driver_the_message_says_what_to_do() {
    let desktop = Desktop::new();
    let no_display = desktop.drumhead().env_remove("DISPLAY").output().unwrap();
    let no_driver = desktop
        .drumhead()
        .env("WGPU_BACKEND", "vulkan")
        .env("VK_ICD_FILENAMES", "none.json")
        .env("VK_DRIVER_FILES", "none.json")
        .output()
        .unwrap();
    for (output, advice) in [(no_display, "xvfb-run"), (no_driver, "mesa-vulkan-drivers")] {
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(advice), "{output:?}");
    }
}

#[test]
fn a_player_changes_an_option_stacks_the_pack_and_saves_the_ruleset() {
    let mut desktop = Desktop::open("");
    desktop.press("New battle");
    desktop.press("black human");
    desktop.press("Ruleset");
    desktop.press("ruleset bundock");
    desktop.press("Options");
    desktop.press("court-pair Yes");
    desktop.type_in("stack", "QS");
    desktop.type_in("ruleset name", "Pairs");
    desktop.press("Save as my ruleset");
    desktop.press("Begin");
    let table = asking(&mut desktop);
    assert_eq!(table["caption"], "Queen of Spades: Spades let Austria activate two units, each testing morale first.");
    assert_eq!(table["ruleset"]["id"], "pairs");
    let checked = desktop.drumhead().args(["check", "drumhead/rulesets/pairs.toml"]).output().unwrap();
    assert!(String::from_utf8_lossy(&checked.stdout).contains("court-pair = yes"), "{checked:?}");

    desktop.press("packs");
    desktop.press("card 7D");
    desktop.press("Close");
    desktop.press("Pass");
    desktop
        .table_where("the stacked card", |table| table["caption"].as_str().unwrap().starts_with("Seven of Diamonds"));
}

#[test]
fn a_campaign_goes_from_the_map_into_a_battle_and_back_with_its_losses() {
    let map_where = |desktop: &mut Desktop, what: &str, is_so: &dyn Fn(&Value) -> bool| {
        desktop.wait_for(what, |seen| seen["settled"] == true && is_so(&seen["map"]))["map"].take()
    };
    let mut desktop = Desktop::open("play two-duchies --players human,regular --seed 1 --stack KH,2H");
    let before = map_where(&mut desktop, "a King to spend", &|map| map["asking"] == "WhereToMarch");
    desktop.click(&before["formations"][0]["cell"]);
    map_where(&mut desktop, "the selection", &|map| map["selected"] == 0);
    desktop.click(&json!([8, 2]));
    desktop.wait_for("the warning", |seen| seen["prompt"].as_str().unwrap().starts_with("It must give battle"));
    assert_eq!(desktop.look()["map"]["formations"], before["formations"]);
    desktop.press("March and fight");
    desktop.press("Fight");

    let table = desktop.table_where("deployment", |table| table["deploying"] == 0 && table["asking"] == true);
    desktop.click(&table["units"][1]["state"]["cell"]);
    desktop.table_where("the selection", |table| table["selected"] == 1);
    desktop.click(&json!([0, 0]));
    desktop.table_where("the unit placed", |table| table["units"][1]["state"]["cell"] == json!([0, 0]));
    desktop.press("Ready");
    let begun = desktop.table_where("the first card", |table| table["deploying"].is_null() && table["asking"] == true);

    ["Menu", "black human", "Leave for the main menu", "Continue"].into_iter().for_each(|it| desktop.press(it));
    let resumed = asking(&mut desktop);
    assert_eq!(resumed["units"], begun["units"], "the save is taken up in the middle of the battle");
    assert_eq!(resumed["players"], json!(["human", "human"]));
    desktop.press("Menu");
    desktop.press("Resolve the rest");
    desktop.press("Back to the map");
    let after = map_where(&mut desktop, "the next march", &|map| map["asking"] == "WhereToMarch");
    assert!(after["diary"].to_string().contains("retreated"), "{}", after["diary"]);
    let total = |map: &Value| map["pools"].as_array().unwrap().iter().map(|pool| pool.as_u64().unwrap()).sum::<u64>();
    assert!(total(&after) < total(&before), "the first third of the losses comes out of the pools");

    ["Menu", "Replay so far", "battle 0"].into_iter().for_each(|it| desktop.press(it));
    let watched =
        desktop.wait_for("that battle again", |seen| seen["replay_at"].as_u64() > Some(0) && seen["table"].is_object());
    assert_eq!(watched["screen"], "Replay");
    ["Back to the map", "Leave the replay"].into_iter().for_each(|it| desktop.press(it));
    assert_eq!(
        map_where(&mut desktop, "the war as it was", &|map| map["asking"] == "WhereToMarch")["formations"],
        after["formations"]
    );
}
