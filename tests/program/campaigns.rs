//! A campaign's options, and its ways of fighting.

use serde_json::Value;

use crate::folder::{Folder, text};

#[test]
fn the_initiative_packs_options_reach_the_map_or_get_a_warning() {
    let folder = Folder::new();
    let jokers = |flags: &str| {
        let output = folder.run(&format!("sim two-duchies --events log {flags}"));
        let first: Value = serde_json::from_str(folder.read("log").lines().nth(2).unwrap()).unwrap();
        (first["cards"].to_string().matches("joker").count(), text(output.stderr))
    };
    assert_eq!(jokers("--set movement=initiative-packs"), (1, String::new()));
    assert_eq!(jokers("--set movement=initiative-packs --set red-jokers=0"), (0, String::new()));
    let (in_the_pack, warning) = jokers("--set red-jokers=0");
    assert!(in_the_pack == 2 && warning.contains("so `red-jokers` has no effect"), "{warning}");
}

#[test]
fn a_side_s_log_says_which_of_its_own_markers_have_troops_and_not_the_enemy_s() {
    let folder = Folder::new();
    folder.output("sim two-duchies --set hidden-movement=yes --as red --events log");
    let events = folder.read("log");
    let events = events.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let hidings = events.filter(|event| event["event"] == "hide");
    let told: std::collections::BTreeSet<_> =
        hidings.map(|it| (it["formation"].as_u64() < Some(4), it["marker"].is_u64())).collect();
    assert_eq!(told, [(false, false), (true, true)].into());
}

#[cfg(all(feature = "gui", target_os = "linux"))]
mod in_the_window {
    use serde_json::{Value, json};

    use crate::desktop::Desktop;

    fn map_where(desktop: &mut Desktop, what: &str, is_so: impl Fn(&Value) -> bool) -> Value {
        desktop.wait_for(what, |seen| seen["settled"] == true && is_so(&seen["map"]))["map"].take()
    }

    fn asking(desktop: &mut Desktop) -> Value {
        map_where(desktop, "a march", |map| map["asking"] == "WhereToMarch")
    }

    fn strength(map: &Value, formation: usize) -> u64 {
        map["formations"][formation]["units"].as_array().unwrap().iter().map(|sp| sp.as_u64().unwrap()).sum()
    }

    #[test]
    fn a_result_from_a_real_table_outlasts_restarts_and_its_thirds_come_back_on_the_right_cards() {
        let stack = "KH,2H,3H,4H,5H,6H,7H,8H,9H,10H,2D,3D,4D,5D";
        let mut desktop = Desktop::open(&format!("play two-duchies --players human,regular --seed 1 --stack {stack}"));
        asking(&mut desktop);
        desktop.tap([3, 2]);
        desktop.tap([9, 2]);
        desktop.wait_for("the chances", |seen| seen["notes"].to_string().contains("of 60 trials"));
        desktop.notes("Defending: 1st Column (15)");
        desktop.press_all(&["March and fight", "On my table", "Print the field"]);
        desktop.wait_for("the sheet", |seen| seen["tooltip"].as_str().unwrap().starts_with("Written to"));
        assert_eq!(desktop.files("exports"), ["battle-near-lindach-1-february-1807.html"]);

        restart(&mut desktop);
        desktop.press_all(&["On my table", "winner Ostmark", "lost 6"]);
        desktop.type_in("lost 7", "4");
        desktop.press("Enter the result");
        desktop.notes("1st Foot had only 3 figures, so cannot have lost 4.");
        desktop.retype("lost 7", "3");
        desktop.type_in("lost 8", "3");
        desktop.type_in("lost 9", "1");
        desktop.type_in("place", "home");
        desktop.press("Enter the result");
        desktop.says("The result is entered.");

        restart(&mut desktop);
        desktop.says("The result is entered.");
        desktop.press_all(&["Correct", "winner Valmont", "Enter the result"]);
        let map =
            map_where(&mut desktop, "the correction", |map| map["diary"].to_string().contains("attacked and beat"));
        assert!(
            map["diary"].to_string().contains("fought on a real table (home)")
                && !map["diary"].to_string().contains("lost to")
        );

        restart(&mut desktop);
        let map = map_where(&mut desktop, "the war", |map| map["cards"] == 1);
        assert_eq!(strength(&map, 4), 15 - 7 + 3, "with its new general, and the first third");
        desktop.press_all(&["4×", "Next card"]);
        for card in 2..=14 {
            let map =
                map_where(&mut desktop, "the next card", |map| map["cards"] == card && map["asking"] == "WhereToMarch");
            // A third arrives once its card, the sixth or the twelfth after the battle's, has been played.
            let back = 2 * (u64::from(card > 1 + 6) + u64::from(card > 1 + 12));
            assert_eq!(strength(&map, 4), 11 + back, "on card {card}");
            desktop.press("Pass");
        }
    }

    #[test]
    fn the_peace_stresses_what_decided_the_war_and_exports_its_history() {
        let mut desktop = Desktop::new();
        let arguments = "sim valley-1862 --seed 1 --set peace=4 --save war.drumhead --events log";
        assert!(desktop.drumhead().args(arguments.split(' ')).output().unwrap().status.success());
        let log = std::fs::read_to_string(desktop.home().join("log")).unwrap();
        let end: Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
        assert_eq!(end["reason"], "peace");
        desktop.launch("play war.drumhead");
        let seen = desktop.wait_for("the peace", |seen| seen["dialog"] == "peace" && seen["settled"] == true);
        let notes = seen["notes"].as_array().unwrap().iter().filter_map(Value::as_str);
        let stressed: Vec<&str> = notes.filter_map(|note| note.strip_prefix("Advantage ")).collect();
        let points: Vec<u16> = stressed[0].split(' ').map(|figure| figure.parse().unwrap()).collect();
        assert!(points[end["winner"].as_u64().unwrap() as usize] >= 4, "{points:?}");
        desktop.press("Export the history");
        desktop.wait_for("the page", |seen| seen["tooltip"].as_str().unwrap().starts_with("Written to"));
        assert_eq!(desktop.files("exports"), ["the-valley-history.html"]);
    }

    fn restart(desktop: &mut Desktop) {
        desktop.signal("TERM");
        desktop.exit_code();
        desktop.launch("");
        desktop.press("Continue");
    }

    #[test]
    fn a_march_is_undone_by_button_or_key_and_the_next_card_can_be_held_for_that() {
        let mut desktop = Desktop::open("play two-duchies --players human,regular --seed 1 --stack QH,2H");
        let before = asking(&mut desktop);
        desktop.press_all(&["Menu", "Hold the next card while I can undo"]);
        desktop.keys("Escape");
        for undo in ["z", ""] {
            desktop.wait_for("the map", |seen| seen["settled"] == true && seen["dialog"].is_null());
            desktop.tap([3, 2]);
            desktop.tap([6, 2]);
            desktop.says("Is that march final?");
            if undo.is_empty() {
                desktop.press("Undo")
            } else {
                desktop.keys(undo)
            }
            assert_eq!(asking(&mut desktop), before);
        }
        desktop.tap([3, 2]);
        desktop.tap([6, 2]);
        desktop.says("Is that march final?");
        desktop.press("Next card");
        map_where(&mut desktop, "the next card", |map| map["cards"] == 2);
        desktop.keys("z");
        desktop.says("There is no march to undo");
    }

    #[test]
    fn between_two_people_a_feint_is_made_behind_a_curtain_and_the_other_sees_two_markers_alike() {
        let mut desktop =
            Desktop::open("play two-duchies --players human,human --set hidden-movement=yes --stack JH,2S");
        desktop.press("Raise the curtain");
        asking(&mut desktop);
        desktop.tap([3, 2]);
        desktop.press("Feint");
        desktop.tap([5, 2]);
        let own = map_where(&mut desktop, "the feint", |map| map["selected"] == 9);
        assert_eq!(own["dummies"], json!([8]));
        desktop.press_all(&["Pass", "Raise the curtain"]);
        let others = map_where(&mut desktop, "black's card", |map| map["cards"] == 2 && map["asking"].is_string());
        assert_eq!((&others["dummies"], &others["pieces"]), (&json!([]), &own["pieces"]));
    }
}
