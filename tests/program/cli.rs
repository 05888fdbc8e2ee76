//! The commands that need no window, and the JSON that scripts rely on.

use serde_json::{Value, json};

use crate::folder::{Folder, text};

const SCENARIO: &str = include_str!("../../scenarios/even-match.toml");
const RULESET: &str = include_str!("../../assets/rulesets/commanders-pack.toml");
const GUN: &str = include_str!("../../assets/guns/path.toml");

fn with_content() -> Folder {
    Folder::new().with_file("battle.toml", SCENARIO).with_file("rules.toml", RULESET).with_file("gun.toml", GUN)
}

fn ids<'a>(list: &'a Value, kind: &str) -> Vec<&'a str> {
    list[kind].as_array().unwrap().iter().map(|entry| entry["id"].as_str().unwrap()).collect()
}

#[test]
fn list_gives_the_same_ids_in_words_and_in_json() {
    let folder = Folder::new();
    let list = folder.json("list");
    let words = folder.output("list");
    for (kind, id) in [("scenarios", "even-match"), ("rulesets", "commanders-pack"), ("guns", "path")] {
        assert!(ids(&list, kind).contains(&id), "{id}");
    }
    for id in ["scenarios", "campaigns", "rulesets", "guns"].iter().flat_map(|kind| ids(&list, kind)) {
        assert!(words.contains(&format!("  {id} ")), "{id}");
    }
}

#[test]
fn every_listed_battle_plays_under_every_ruleset_with_every_gun() {
    let folder = Folder::new();
    let list = folder.json("list");
    for (battle, ruleset) in
        ids(&list, "scenarios").iter().flat_map(|battle| ids(&list, "rulesets").into_iter().map(move |it| (battle, it)))
    {
        for gun in ids(&list, "guns") {
            let output = folder.run(&format!("sim {battle} --ruleset {ruleset} --gun {gun}"));
            assert!(text(output.stdout).contains(&format!("1 game under {ruleset} with the {gun} gun")), "{battle}");
        }
    }
}

#[test]
fn check_summarises_each_kind_of_file() {
    let folder = with_content();
    folder.output("sim even-match --save game.drumhead");
    let summary = folder.output("check battle.toml rules.toml gun.toml game.drumhead");
    for line in [
        "battle.toml: scenario \"An Even Match\"",
        "13×9 hexes, 7 rounds, ruleset commanders-pack, gun path",
        "red: France, 12 units in 4 formations, 3 leaders, 87 SP",
        "sequence commanders-pack, gun path",
        "hits at each range: 50%, 44%, 38%, 31%, 24%, 17%, 11%, 6%, 2%",
        "game.drumhead: save of \"An Even Match\"",
    ] {
        assert!(summary.lines().any(|printed| printed.trim() == line), "{line} is not in:\n{summary}");
    }
}

#[test]
fn check_reports_a_bad_file_and_goes_on_to_the_next() {
    let output =
        with_content().with_file("bad.toml", &GUN.replace("range = 9", "range = 0")).run("check bad.toml gun.toml");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(text(output.stderr), "error: bad.toml:6: `range` is 0, but must be from 1 to 126\n");
    assert!(text(output.stdout).starts_with("gun.toml: gun \"Path of cards\""));
}

#[test]
fn bad_input_exits_with_one_or_two_and_names_the_cause() {
    let folder = with_content().with_file("cut.drumhead", "{\"format\":1,");
    folder.output("sim even-match --save game.drumhead");
    let cases = [
        ("fight", 2, "'fight'"),
        ("check", 2, "<FILE>"),
        ("check missing.toml", 1, "missing.toml: cannot be read"),
        ("check .", 1, ".: cannot be read"),
        ("sim even-mach", 1, "did you mean `even-match`?"),
        ("sim gun.toml", 1, "gun.toml: is a gun, but a scenario, a campaign or a save is needed"),
        ("sim cut.drumhead", 1, "cut.drumhead: the save is cut off"),
        ("sim game.drumhead --gun path", 1, "a save keeps its own rules"),
        ("sim even-match --ruleset whist", 1, "unknown ruleset `whist`"),
        ("sim even-match --gun rules.toml", 1, "rules.toml: is a ruleset, but a gun is needed"),
        ("sim even-match --games 0", 2, "--games"),
        ("sim even-match --threads 0", 2, "--threads"),
        ("sim even-match --seed soon", 2, "--seed"),
        ("sim even-match --players regular", 2, "give two players"),
        ("sim even-match --players regular,genius", 2, "`genius` is not a player"),
        ("sim even-match --players human,regular", 1, "--players: there is no window here"),
        ("sim even-match --set rounds", 2, "KEY=VALUE"),
        ("sim even-match --set round=3", 1, "--set: unknown option `round`; did you mean `rounds`?"),
        ("sim even-match --set actions=0", 1, "--set: `actions` is 0, but must be a whole number from 1 to 4"),
        ("sim even-match --set passes=2", 1, "--set: unknown option `passes`"),
        ("sim even-match --stack KH,joker", 1, "--stack: `joker` is not one of the cards in play"),
        ("sim even-match --gun-stack KH", 1, "--gun-stack: `KH` is not one of the cards in play"),
        ("sim game.drumhead --stack KH", 1, "a save keeps its own rules"),
        ("sim even-match --events gun.toml/log", 1, "gun.toml/log: cannot be written"),
        ("sim even-match --save gun.toml/game", 1, "gun.toml/game: cannot be written"),
        ("sim even-match --gun gun", 1, "did you mean `gun.toml`?"),
        ("sim even-match --gun dice --gun-stack 2H", 1, "there are no such cards"),
        ("compare even-match --vary rulset=bundock,redcoats", 1, "did you mean `ruleset`?"),
        ("play even-mach", 1, "did you mean `even-match`?"),
        ("screenshot even-match --out picture.jpg", 1, "--out: picture.jpg does not end in .png"),
        ("screenshot even-match --out picture.png --size 10x10", 2, "from 640x360"),
    ];
    for (arguments, code, cause) in cases {
        let output = folder.run(arguments);
        let message = text(output.stderr);
        assert_eq!(output.status.code(), Some(code), "{arguments}: {message}");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn a_warning_goes_to_standard_error_and_leaves_the_json_whole() {
    let output = Folder::new().run("sim even-match --set red-cards=10 --set rounds=2 --json");
    assert!(text(output.stderr).starts_with("warning: With 10 cards against 23, France"));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["rounds"], 2);
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads_and_from_files() {
    let folder = with_content();
    let play = |arguments: &str| {
        let tally = folder.json(&format!("sim {arguments} --games 260 --set rounds=1 --events log"));
        (tally, folder.read("log"))
    };
    let first = play("even-match --seed 7 --threads 1");
    assert!(first == play("even-match --seed 7 --threads 5"));
    assert!(first != play("even-match --seed 8 --threads 1"));
    assert_eq!(
        first.0,
        folder.json("sim battle.toml --ruleset rules.toml --gun gun.toml --seed 7 --games 260 --set rounds=1")
    );
}

#[test]
fn no_output_is_written_over_the_input_another_output_or_a_file_of_another_kind() {
    let folder = with_content();
    folder.output("sim even-match --save game.drumhead --events log");
    let before = ["gun.toml", "game.drumhead"].map(|name| folder.read(name));
    for (arguments, cause) in [
        ("sim even-match --save gun.toml", "gun.toml is there already"),
        ("replay game.drumhead --events gun.toml", "gun.toml is there already"),
        ("sim game.drumhead --save ./game.drumhead", "that is the save itself"),
        ("sim even-match --events game.drumhead", "game.drumhead is a save"),
        ("sim even-match --events both --save both", "the file for --events too"),
    ] {
        assert!(text(folder.run(arguments).stderr).contains(cause), "{arguments}");
    }
    assert!(before == ["gun.toml", "game.drumhead"].map(|name| folder.read(name)));
    assert!(folder.output("sim game.drumhead --events log").contains("was over already"));
    folder.output("sim even-match --seed 2 --save game.drumhead");
}

#[test]
fn save_writes_the_last_game_of_the_batch() {
    let folder = Folder::new();
    folder.output("sim even-match --seed 5 --games 3 --save last.drumhead");
    folder.output("sim even-match --seed 7 --events played");
    folder.output("sim last.drumhead --events saved");
    assert!(folder.read("played") == folder.read("saved"));
}

fn logged(folder: &Folder, kind: &str) -> Vec<Value> {
    let log = folder.read("log");
    log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).filter(|it| it["event"] == kind).collect()
}

#[test]
fn stacked_cards_come_first_in_every_game_of_a_batch() {
    let folder = Folder::new();
    folder.output("sim even-match --ruleset bundock --stack 2c,AH --gun-stack joker --games 2 --events log");
    let log = folder.read("log");
    let games: Vec<&str> = log.split(r#"{"event":"start""#).skip(1).collect();
    assert_eq!(games.len(), 2);
    for game in games {
        let events = || game.lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap());
        let turned = events().filter(|event| event["event"] == "card").map(|event| event["card"].clone());
        assert_eq!(turned.take(2).collect::<Vec<_>>(), ["2C", "AH"]);
        assert_eq!(events().find(|event| event["event"] == "shot").unwrap()["outcome"], "burst");
    }
}

#[test]
fn the_log_names_command_deck_cards_and_the_unit_that_a_card_is_dealt_to() {
    let folder = Folder::new();
    folder.output("sim even-match --ruleset command-decks --stack 3,1,joker,2 --set rounds=2 --events log");
    let cards: Vec<Value> = logged(&folder, "card").iter().map(|event| event["card"].clone()).collect();
    assert_eq!(cards, ["3", "1", "joker", "2"]);
    folder.output("sim even-match --ruleset redcoats --set rounds=1 --events log");
    let dealt_to: Vec<u64> = logged(&folder, "card").iter().map(|event| event["unit"].as_u64().unwrap()).collect();
    assert_eq!(dealt_to, Vec::from_iter(0..30));
}

fn is_card(card: &Value) -> bool {
    let rank = card.as_str().unwrap().strip_suffix(['H', 'C', 'D', 'S']);
    card == "joker" || rank.is_some_and(|rank| "A 2 3 4 5 6 7 8 9 10 J Q K".split(' ').any(|known| known == rank))
}

#[test]
fn the_event_log_has_the_promised_fields_and_adds_up_to_the_totals() {
    let folder = Folder::new();
    let tally = folder.json("sim even-match --games 6 --seed 40 --events log");
    let log: Vec<Value> = folder.read("log").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let all = |kind: &'static str| {
        let events: Vec<&Value> = log.iter().filter(|event| event["event"] == kind).collect();
        assert!(!events.is_empty(), "no {kind}");
        events.into_iter()
    };

    for (game, seed) in log.split_inclusive(|event| event["event"] == "end").zip(40..) {
        assert_eq!(game[..2], [json!({"event": "start", "seed": seed}), json!({"event": "turn", "turn": 1})]);
        let first = |kind: &str| game.iter().position(|event| event["event"] == kind).unwrap();
        assert!(first("shuffle") < first("card"));
    }
    assert!(all("shuffle").all(|event| event["pack"].is_string() && event["size"] == 46));
    assert!(all("card").all(|event| event["pack"].is_string() && is_card(&event["card"])));
    assert!(all("move").all(|event| event["path"][0].as_array().unwrap().len() == 2));
    assert!(all("end").all(|event| event["reason"].is_string()));
    for pair in log.windows(2).filter(|pair| pair[1]["event"] == "activate") {
        let is_black = pair[0]["card"].as_str().unwrap().ends_with(['C', 'S']);
        assert_eq!((&pair[1]["side"], pair[1]["units"].as_array().unwrap().len()), (&json!(u8::from(is_black)), 1));
    }
    for shot in all("shot") {
        let cards = shot["cards"].as_array().unwrap();
        assert!(shot["unit"].is_u64() && shot["target"].is_u64() && shot["gun"] == "path" && cards.iter().all(is_card));
        match shot["outcome"].as_str().unwrap() {
            "hit" | "miss" | "wide" => assert_eq!(shot["range"], cards.len()),
            "short" | "burst" => assert_eq!(cards.last().unwrap(), "joker"),
            other => panic!("{other} is not an outcome"),
        }
    }

    let won_by = |winner: Value| all("end").filter(|event| event.get("winner") == Some(&winner)).count();
    assert_eq!((&tally["games"], all("end").count(), &tally["shots"]), (&json!(6), 6, &json!(all("shot").count())));
    assert_eq!(tally["wins"], json!([won_by(json!(0)), won_by(json!(1))]));
    assert_eq!(tally["draws"], won_by(Value::Null));
    // Each order is a decision, and so is ending an activation early. Picking the unit is not.
    let orders = ["move", "volley", "shot", "charge"].map(|kind| all(kind).count()).iter().sum::<usize>();
    let chosen = log.iter().filter(|event| event["event"] == "form" || event["event"] == "pass").count() + orders;
    let decisions = tally["decisions"].as_u64().unwrap() as usize;
    assert!((chosen..chosen + all("activate").count()).contains(&decisions), "{decisions} for {chosen} orders");
}

#[test]
fn list_and_check_describe_a_campaign() {
    let folder = Folder::new().with_file("war.toml", include_str!("../../scenarios/campaigns/two-duchies.toml"));
    assert_eq!(ids(&folder.json("list"), "campaigns"), ["rhine-1810", "two-duchies", "valley-1862"]);
    let summary = folder.output("check war.toml");
    assert!(summary.starts_with("war.toml: campaign \"The Two Duchies\"\n  13×9 squares, 9 towns, "), "{summary}");
    assert!(summary.contains("\n  red: Valmont, 4 formations, 60 SP, capital at [0, 4]\n"), "{summary}");
    assert_eq!(folder.json("sim war.toml --games 3"), folder.json("sim two-duchies --games 3"));
    for (flags, cause) in [
        ("--set movement=dice", "must be one of cards, initiative-packs"),
        ("--stack 3", "--stack: `3` is not one of the cards in play"),
        ("--gun-stack joker", "not a campaign's"),
    ] {
        let output = folder.run(&format!("sim war.toml {flags}"));
        assert_eq!(output.status.code(), Some(1));
        assert!(text(output.stderr).contains(cause), "{flags}");
    }
}

#[test]
fn a_campaign_is_the_same_on_any_number_of_threads_and_from_its_save() {
    let folder = Folder::new();
    folder.output("sim two-duchies --seed 5 --games 3 --threads 1 --events one --save last.drumhead");
    folder.output("sim two-duchies --seed 5 --games 3 --threads 3 --events three");
    folder.output("sim last.drumhead --events saved");
    assert!(folder.read("one") == folder.read("three"));
    assert!(folder.read("saved").starts_with("{\"event\":\"start\",\"seed\":7}"));
    assert!(folder.read("one").ends_with(&folder.read("saved")));
    assert!(folder.output("check last.drumhead").starts_with("last.drumhead: save of \"The Two Duchies\""));
}

#[test]
fn a_campaign_s_log_has_the_promised_fields_and_none_of_its_battles_events() {
    let folder = Folder::new();
    let tally = folder.json("sim two-duchies --games 6 --stack KH --events log");
    let all = |kind: &str| {
        let events = logged(&folder, kind);
        assert!(!events.is_empty(), "no {kind}");
        events.into_iter()
    };
    assert_eq!(all("turn").next(), Some(json!({"event": "turn", "turn": 1, "month": 2})));
    assert_eq!(all("card").next(), Some(json!({"event": "card", "pack": "main", "card": "KH"})));
    assert!(all("shuffle").all(|event| event["size"] == 54) && all("card").all(|event| is_card(&event["card"])));
    for step in all("march").chain(all("retreat")) {
        let apart = |axis: usize| step["from"][axis].as_u64().unwrap().abs_diff(step["to"][axis].as_u64().unwrap());
        assert_eq!((apart(0) + apart(1), step["side"].as_u64()), (1, step["formation"].as_u64().map(|id| id / 4)));
    }
    for battle in all("battle") {
        assert!(["attacker", "defender"].iter().all(|role| battle["losses"][battle[role].to_string()].is_u64()));
        assert!(battle["winner"] == 0 || battle["winner"] == 1);
    }
    for event in all("recover") {
        assert!(event["formation"].is_u64() && event["sp"].as_u64() > Some(0));
        assert!((1..=3).contains(&event["instalment"].as_u64().unwrap()));
    }
    for kind in ["deploy", "activate", "move", "shot"] {
        assert_eq!(logged(&folder, kind).len(), 0, "{kind}");
    }
    let won_by = |side: u8| all("end").filter(|event| event["winner"] == side).count();
    assert_eq!((&tally["games"], all("end").filter(|event| event["reason"].is_string()).count()), (&json!(6), 6));
    assert_eq!((&tally["wins"], &tally["battles"]), (&json!([won_by(0), won_by(1)]), &json!(all("battle").count())));
}
