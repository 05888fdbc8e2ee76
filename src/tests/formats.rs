//! Saves of each released format. Their files are never written again.
//!
//! Beside a save are its events, and perhaps a sequel: the commands with which the release played on
//! from it, among the events that they led to.

use std::{fs, path::Path};

use serde_json::{Value, from_value, json};

use crate::{
    ai::{Player, Seats},
    content::{
        Choices, Library, Source,
        save::{FORMAT, FORMAT_1, Save, Saved, seal},
    },
    lab::{play_on, wage_on},
    rules::{
        battle::Battle,
        campaign::{self, Campaign},
        event::Cause,
        options::{ON_BY_DEFAULT, OptionKind, OptionSpec, OptionValue, Options},
        position::LostTo,
        record::Record,
        setup::{SequenceId, Setup},
        stored::{Stored, StoredCampaignCommand, StoredCommand},
    },
};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

fn fixture(name: &str, ending: &str) -> Option<String> {
    fs::read_to_string(format!("{FOLDER}/{name}.{ending}")).ok()
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn names() -> Vec<String> {
    let files = Path::new(FOLDER).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<String> = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".drumhead")?.into())).collect();
    assert_eq!(names.len(), 17);
    names
}

fn read(text: &str) -> Saved {
    Saved::read(&Source::new("game.drumhead", text)).unwrap()
}

fn open(name: &str) -> Saved {
    read(&fixture(name, "drumhead").unwrap())
}

fn saved_again(game: &Saved) -> Saved {
    read(&game.to_text().unwrap())
}

fn game_of(text: &str) -> Value {
    serde_json::from_str::<Value>(text).unwrap()["game"].take()
}

fn events(game: &Saved) -> Vec<Value> {
    match game {
        Saved::Battle(save) => save.record.events().iter().map(|event| json!(event)).collect(),
        Saved::Campaign(save) => save.campaign.events().iter().map(|event| json!(event)).collect(),
    }
}

fn assert_battle_is_as_written(record: &Record, written: &Value, name: &str) {
    let position = record.battle().position();
    let then = &written["battle"]["play"]["position"];
    let units: Value = position.scenario().unit_ids().map(|id| json!(position.unit(id))).collect();
    let packs =
        position.packs.iter().map(|pack| json!({ "id": pack.id, "unseen": pack.unseen, "turned": pack.turned }));
    let losses = position.losses.0.map(|lost| {
        // Format 1 counts what special cards did under small arms.
        let mut causes = Cause::ALL.map(|it| lost.to(LostTo::Arms(it)));
        causes[Cause::SmallArms as usize] += lost.to(LostTo::SpecialCards);
        json!({ "causes": causes, "rallied": lost.rallied })
    });
    let now = json!({
        "turn": position.turn,
        "units": units,
        "packs": packs.collect::<Value>(),
        "card": position.card,
        "hands": position.hands,
        "holders": position.holders,
        "losses": losses,
        "outcome": position.outcome,
    });
    for (key, value) in now.as_object().unwrap() {
        assert_eq!(*value, then[key], "{name}: {key}");
    }
    for (key, number) in then["setup"]["numbers"].as_object().unwrap() {
        let spec = position.setup.ruleset.sequence.all_options().find(|spec| spec.key == key.replace('_', "-"));
        assert_eq!(json!(position.setup.ruleset.options.get(spec.unwrap())), *number, "{name}: {key}");
    }
    assert_eq!(json!(record.events()), written["events"], "{name}");
}

fn assert_campaign_is_as_written(campaign: &Campaign, written: &Value, name: &str) {
    let situation = campaign.situation();
    let divisions: Value = situation.theatre.division_ids().map(|id| json!(situation.division(id))).collect();
    let now = json!({ "divisions": divisions, "pools": situation.pools, "debts": situation.debts, "holders": situation.holders });
    for (key, value) in now.as_object().unwrap() {
        assert_eq!(*value, written["situation"][key], "{name}: {key}");
    }
    assert_eq!(campaign.past_battles().len(), written["annals"].as_array().map_or(0, Vec::len));
    for (index, battle) in campaign.past_battles().iter().enumerate() {
        assert_battle_is_as_written(&battle.record, &written["annals"][index]["record"], name);
    }
    assert_eq!(campaign.battle().is_none(), written["engagement"].is_null());
    if let Some(record) = campaign.battle() {
        assert_battle_is_as_written(record, &written["engagement"]["record"], name);
    }
}

#[test]
fn every_save_of_format_1_opens_with_its_events_and_the_position_that_was_written() {
    for name in names() {
        let written = game_of(&fixture(&name, "drumhead").unwrap());
        for game in [open(&name), saved_again(&open(&name))] {
            assert_eq!(events(&game), lines(&fixture(&name, "events.jsonl").unwrap()), "{name}");
            match &game {
                Saved::Battle(save) => assert_battle_is_as_written(&save.record, &written["battle"]["record"], &name),
                Saved::Campaign(save) => {
                    assert_campaign_is_as_written(&save.campaign, &written["campaign"]["campaign"], &name)
                }
            }
        }
    }
}

#[test]
fn todays_rules_lead_every_save_of_format_1_through_the_events_that_it_recorded() {
    for name in names() {
        let game = open(&name);
        let recorded = events(&game);
        let mut again = game.clone();
        match &mut again {
            Saved::Battle(save) => save.record = save.record.rewound_to(recorded.len()).expect(&name),
            Saved::Campaign(save) => {
                let past = save.campaign.past_battles().iter().map(|battle| &*battle.record);
                for record in past.chain(save.campaign.battle()) {
                    assert!(record.rewound_to(record.events().len()).expect(&name).events() == record.events());
                }
                save.campaign = save.campaign.rewound_to(recorded.len()).expect(&name);
            }
        }
        assert_eq!(events(&again), recorded, "{name}");
    }
}

fn obey(record: &mut Record, command: &Value) {
    record.with_battle(Battle::run_to_decision);
    record.command(from_value::<StoredCommand>(command.clone()).unwrap().restore().unwrap()).unwrap();
    record.with_battle(Battle::run_to_decision);
}

fn play_sequel(game: &mut Saved, sequel: &[Value]) {
    for line in sequel {
        match (&mut *game, line.get("command"), line.get("map-command")) {
            (Saved::Battle(save), Some(command), _) => obey(&mut save.record, command),
            (Saved::Campaign(save), Some(command), _) => {
                save.campaign.run_on();
                obey(save.campaign.battle_mut().unwrap(), command);
                save.campaign.run_on();
            }
            (Saved::Campaign(save), _, Some(command)) => {
                let command = from_value::<StoredCampaignCommand>(command.clone()).unwrap();
                save.campaign.run_on();
                save.campaign.command(command.restore().unwrap()).unwrap();
                save.campaign.run_on();
            }
            _ => {}
        }
    }
}

#[test]
fn every_save_of_format_1_plays_on_as_it_did_in_its_own_release() {
    let mut sequels = 0;
    for name in names() {
        let Some(sequel) = fixture(&name, "sequel.jsonl").map(|text| lines(&text)) else { continue };
        let expected: Vec<Value> = sequel.iter().filter(|line| line.get("event").is_some()).cloned().collect();
        for mut game in [open(&name), saved_again(&open(&name))] {
            let before = events(&game).len();
            play_sequel(&mut game, &sequel);
            assert_eq!(events(&game)[before..], expected, "{name}");
        }
        sequels += 1;
    }
    assert_eq!(sequels, 14);
}

#[test]
fn the_computer_can_finish_every_save_of_format_1() {
    let seats = Seats::new(Player::Regular, Player::Regular);
    for name in names() {
        let mut game = open(&name);
        match &mut game {
            Saved::Battle(save) => _ = save.record.with_battle(|battle| play_on(battle, &seats, u64::MAX)),
            Saved::Campaign(save) => _ = wage_on(&mut save.campaign, &seats, u64::MAX),
        }
        assert!(saved_again(&game).is_over(), "{name}");
    }
}

/// As a later version might declare them.
const LATER_RULES: &[OptionSpec] = &[
    OptionSpec { key: "fog", name: "Fog", help: "", kind: ON_BY_DEFAULT, formerly: Some("no") },
    OptionSpec { key: "actions", name: "Actions", help: "", kind: THREE_BY_DEFAULT, formerly: None },
];
const THREE_BY_DEFAULT: OptionKind = OptionKind::Number { min: 1, max: 4, default: 3 };

/// Those of each battle in the game, as it began and as it is now, and those of any battle to come.
fn options_in(game: &Saved) -> Vec<Options> {
    let of_battle = |record: &Record| {
        [&record.opening(), record.battle().position()].map(|position| position.setup.ruleset.options.clone())
    };
    match game {
        Saved::Battle(save) => of_battle(&save.record).into(),
        Saved::Campaign(save) => {
            let campaign = &save.campaign;
            let own = [campaign.rules().ruleset.options.clone(), campaign.situation().theatre.options.clone()];
            let battles = campaign.past_battles().iter().map(|battle| &*battle.record).chain(campaign.battle());
            battles.flat_map(of_battle).chain(own).collect()
        }
    }
}

#[test]
fn a_rule_that_is_added_with_a_new_default_reaches_new_games_and_no_game_of_format_1() {
    let [fog, actions] = LATER_RULES else { unreachable!() };
    let library = Library::built_in();
    let rules = library.battle_rules(("bundock", None), [].into_iter(), &[], &LATER_RULES[..1], &Choices::default());
    let setup = Setup::new(library.scenarios["even-match"].scenario.clone(), rules.unwrap());
    let new = Save { players: Seats::new(Player::Human, Player::Human), record: Record::new(setup.into(), 1) };
    assert!(options_in(&saved_again(&new.into())).iter().all(|options| options.is_on(fog)));

    for name in names() {
        let mut game = saved_again(&open(&name));
        if let Saved::Campaign(save) = &mut game {
            wage_on(&mut save.campaign, &Seats::new(Player::Regular, Player::Regular), 12);
        }
        for options in options_in(&open(&name)).into_iter().chain(options_in(&game)) {
            assert!(!options.is_on(fog), "{name}");
            assert!(options.is_set(actions) || options.get(actions) == OptionValue::Number(2), "{name}");
        }
    }
}

#[test]
fn a_game_is_played_by_the_defaults_that_it_began_with() {
    let text = open("commanders-pack").to_text().unwrap();
    let actions_under = |default: u8| {
        let mut game = game_of(&text);
        game["battle"]["record"]["setup"]["rules"]["ruleset"]["options"]["defaults"]["actions"] = default.into();
        let Saved::Battle(mut save) = read(&seal(FORMAT, &game).unwrap()) else { panic!("not a battle") };
        save.record.command(crate::rules::command::Command::End).unwrap();
        save.record.with_battle(Battle::run_to_decision);
        let battle = save.record.battle();
        battle.allowance(battle.units_to_act().next().unwrap()).unwrap().actions
    };
    assert_eq!([2, 4].map(actions_under), [2, 4]);
}

#[test]
fn every_option_is_one_that_format_1_had_or_says_what_it_was_before() {
    let assert_known = |spec: &OptionSpec, is_old: bool| match spec.formerly {
        Some(former) => assert!(!is_old && spec.parse(former).is_some(), "{}", spec.key),
        None => assert!(is_old, "`{}` needs `formerly`, or it would switch itself on in old games", spec.key),
    };
    for &sequence in SequenceId::ALL {
        let Some(unsaid) = FORMAT_1.sequences.get(sequence.name()) else { continue };
        for spec in sequence.all_options() {
            assert_known(spec, FORMAT_1.battle.contains_key(spec.key) || unsaid.defaults.contains_key(spec.key));
        }
    }
    for spec in &campaign::OPTIONS {
        assert_known(spec, FORMAT_1.campaign.contains_key(spec.key));
    }
}

#[test]
fn every_stage_of_format_1_is_found_by_its_name() {
    for (sequence, unsaid) in &FORMAT_1.sequences {
        let mut game = game_of(&fixture(sequence, "drumhead").unwrap());
        for (place, name) in unsaid.stages.iter().enumerate() {
            game["battle"]["record"]["battle"]["play"]["stage"] = place.into();
            let written = game_of(&read(&seal(1, &game).unwrap()).to_text().unwrap());
            assert_eq!(written["battle"]["record"]["in_hand"]["stage"], **name);
        }
    }
}

#[test]
fn a_save_with_a_sound_checksum_and_unsound_contents_is_refused_with_the_cause() {
    let old = game_of(&fixture("bundock", "drumhead").unwrap());
    let new = game_of(&open("bundock").to_text().unwrap());
    let cases = [
        (1, "/battle/record/battle/play/stage", json!(9), "not one of its sequence's"),
        (1, "/battle/record/battle/play", json!(3), "missing field `position`"),
        (1, "/battle/record/battle/play/position/setup/ruleset/sequence", json!("snap"), "no turn sequence `snap`"),
        (FORMAT, "/battle/record/in_hand/stage", json!("Tea"), "no stage named `Tea`"),
        (FORMAT, "/battle/record/setup/scenario/board/ground", json!([]), "has 0 cells"),
    ];
    for (format, place, value, cause) in cases {
        let mut game = if format == 1 { old.clone() } else { new.clone() };
        *game.pointer_mut(place).unwrap() = value;
        let refusal = Saved::read(&Source::new("game.drumhead", &seal(format, &game).unwrap())).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}
