//! Saving, loading and undoing.

use super::{
    generated::{Trial, each, one_of, trials},
    kit::*,
};
use crate::{
    ai::{Player, Seats},
    content::{Document, Source, read_document, save::Save},
    rules::{
        battle::Battle, command::Command, dealer::Generator, event::Event, ids::UnitId, record::Record,
        sequence::StageKind,
    },
};

/// One command or one step of a stage. False once the battle is over.
fn step(record: &mut Record, trial: &Trial) -> bool {
    match (record.battle().stage(), record.battle().decision()) {
        (Some(stage), None) => record.run_stage(stage),
        (Some(_), Some(_)) => record.command(trial.choose(record.battle())).is_ok(),
        (None, _) => false,
    }
}

fn played_out(trial: &Trial) -> Record {
    let mut record = Record::new(trial.setup.clone(), trial.seed);
    while step(&mut record, trial) {}
    assert!(record.battle().outcome().is_some(), "{}", trial.name);
    record
}

fn save_of(record: Record) -> Save {
    let mut players = Seats::new(Player::Human, Player::Regular);
    players.leaders.insert(UnitId(0), Player::Random);
    Save { players, record }
}

fn reloaded(record: Record) -> Record {
    let save = save_of(record);
    let loaded = Save::read(&Source::new("game.drumhead", &save.to_text().unwrap())).unwrap();
    assert_eq!(loaded.players, save.players);
    assert!(loaded.record.battle() == save.record.battle());
    loaded.record
}

#[test]
fn a_game_saved_and_loaded_at_any_point_goes_on_identically() {
    each(trials(2, 80), |trial| {
        let luck = &mut Generator::new(trial.seed, 1002);
        let mut record = reloaded(Record::new(trial.setup.clone(), trial.seed));
        while step(&mut record, trial) {
            // At most steps of a short game, and ever more rarely as its history grows.
            if luck.below(record.events().len()) < 25 {
                record = reloaded(record);
            }
        }
        let record = reloaded(record);
        let unbroken = played_out(trial);
        assert!(record.events() == unbroken.events() && record.battle() == unbroken.battle(), "{}", trial.name);
    });
}

#[test]
fn undo_never_goes_back_past_a_card_or_die_nor_changes_the_next() {
    let is_chance = |event: &&Event| {
        let line = serde_json::to_value(event).unwrap();
        ["card", "roll", "rolls", "dice", "scores", "d100"].iter().any(|key| line.get(key).is_some())
            || ["shot", "cut", "toss", "deal", "reveal", "arrive"].iter().any(|kind| line["event"] == *kind)
    };
    each(trials(4, 120), |trial| {
        let luck = &mut Generator::new(trial.seed, 1003);
        let mut record = Record::new(trial.setup.clone(), trial.seed);
        let mut undone = 0;
        let mut detours = 0;
        while record.with_battle(Battle::run_to_decision).is_some() {
            let mut detour = record.clone();
            detours += 1;
            for _ in 0..=luck.below(3) {
                if detour.battle().decision().is_some() {
                    detour.mark();
                    detour.command(one_of(luck, &detour.battle().legal_commands())).unwrap();
                    detour.run_stage(StageKind::Combat);
                }
            }
            let seen = detour.events().to_vec();
            while detour.undo() {}
            assert_eq!(seen[detour.events().len()..].iter().find(is_chance), None, "{}", trial.name);
            if !seen[record.events().len()..].iter().any(|event| is_chance(&event)) {
                assert!(detour.battle() == record.battle(), "{}", trial.name);
                record = detour;
                undone += 1;
            }
            step(&mut record, trial);
        }
        // In a game of a few decisions, every detour may happen to roll a die.
        assert!(undone > 0 || detours < 5, "{}: none of {detours} detours was undone", trial.name);
        assert!(record.events() == played_out(trial).events(), "{}", trial.name);
    });
}

#[test]
fn turning_the_next_card_ends_the_chance_to_undo() {
    let mut record = Record::new(hexes().red("gun", [0, 2]).black("gun", [9, 2]).setup(), 1);
    record.with_battle(Battle::run_to_decision);
    record.mark();
    record.command(Command::End).unwrap();
    assert!(record.can_undo());
    record.with_battle(Battle::run_to_decision);
    assert!(!record.can_undo() && !record.undo());
}

#[test]
fn no_order_changes_which_card_comes_next() {
    let (game, [unit, target]) = hexes().red("infantry", [2, 2]).black("infantry", [4, 2]).acting();
    for seed in 0..20 {
        let [after_fire, after_march] = [aim(target), go([0, 2])].map(|order| {
            let mut game = game.with_luck(seed);
            game.order(unit, order);
            game.run();
            game.position().card
        });
        assert_eq!(after_fire, after_march);
    }
}

#[test]
fn writing_a_save_replaces_the_old_one_and_leaves_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Zoë 戦/game.drumhead");
    for seed in [1, u64::MAX] {
        save_of(Record::new(hexes().red("gun", [0, 2]).black("gun", [9, 2]).setup(), seed)).write(&path).unwrap();
        let Ok(Document::Save(save)) = read_document(&path) else { panic!("the save does not open") };
        assert_eq!(save.record.battle().seed(), seed);
    }
    assert_eq!(path.parent().unwrap().read_dir().unwrap().count(), 1);
}
