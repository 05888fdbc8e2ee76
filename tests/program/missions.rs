//! Missions at the command line.

use serde_json::Value;

use crate::folder::{Folder, text};

fn events(folder: &Folder, name: &str) -> Vec<Value> {
    folder.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn named<'a>(events: &'a [Value], name: &'a str) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(move |event| event["event"] == name)
}

#[test]
fn quick_makes_each_kind_of_mission_and_the_mission_decides_most_of_its_games() {
    let folder = Folder::new();
    for kind in ["convoy", "ambush", "rearguard", "relief", "crossing", "meeting", "any"] {
        folder.output(&format!("quick colonial small --mission {kind} --seed 4 --out {kind}.toml"));
        assert!(folder.read(&format!("{kind}.toml")).contains("[[victory]]"), "{kind}");
        folder.output(&format!("check {kind}.toml"));
    }
    let tally = folder.json("sim convoy.toml --games 40");
    assert!(tally["missions"].as_u64() > Some(20), "{tally}");
    assert_eq!(folder.json("sim even-match --games 3")["missions"], 0);
    assert!(text(folder.run("quick --mission convoi").stderr).contains("convoy"));
}

#[test]
fn a_log_as_one_side_has_neither_the_seed_nor_the_enemys_orders_nor_what_is_under_his_markers() {
    let folder = Folder::new();
    folder.output("sim salt-road-convoy --seed 3 --events all.jsonl --save game.drumhead");
    folder.output("sim salt-road-convoy --seed 3 --events red.jsonl --as red");
    folder.output("sim salt-road-convoy --seed 3 --events black.jsonl --as black");
    let [all, red, black] = ["all", "red", "black"].map(|name| events(&folder, &format!("{name}.jsonl")));
    assert_eq!((&all[0]["seed"], &red[0]["seed"]), (&Value::from(3), &Value::Null));
    for secret in ["orders", "hide"] {
        assert!(named(&all, secret).count() > 0 && named(&all, secret).eq(named(&black, secret)), "{secret}");
        assert_eq!(named(&red, secret).count(), 0, "{secret}");
    }
    for public in ["reveal", "loss", "end"] {
        assert!(named(&all, public).count() > 0 && named(&all, public).eq(named(&red, public)), "{public}");
    }
    folder.output("replay game.drumhead --events again.jsonl --as red");
    assert_eq!(folder.read("again.jsonl"), folder.read("red.jsonl"));
}

#[test]
fn check_refuses_a_mission_that_cannot_be_won_and_says_why() {
    let convoy = include_str!("../../scenarios/salt-road-convoy.toml");
    let folder = Folder::new().with_file("cut.toml", &convoy.replace(". . R R R R\n", ". . R R . R\n"));
    let output = folder.run("check cut.toml");
    let said = text(output.stderr);
    assert!(!output.status.success() && said.contains("cut.toml:") && said.contains("road"), "{said}");
}
