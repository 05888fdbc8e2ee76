//! Whether the battles are good games, in which ground and generals count and no one trick wins.
//! docs/balance.md has the figures.

use std::sync::Arc;

use super::kit::*;
use crate::{
    ai::{Player::Regular, Seats},
    content::{
        Choices, Library, ScenarioFile, Start,
        quick::{BattleSize, Period, QuickBattle},
    },
    lab::Batch,
    rules::{
        board::Cell,
        setup::Setup,
        side::Side::{self, *},
    },
};

const EVEN_MATCH: &str = include_str!("../../scenarios/even-match.toml");

fn set_up(file: &ScenarioFile) -> Arc<Setup> {
    Library::built_in().set_up(file, &Choices::default()).unwrap()
}

fn between_regulars(setup: Arc<Setup>) -> Batch {
    Batch::new(Start::Fresh(setup), Seats::new(Regular, Regular), 1)
}

/// The limits that it breaks, when each share is allowed `slack` more.
fn faults(name: &str, character: &Character, slack: f64) -> Vec<String> {
    let shares = [
        ("repeats", character.repeats, 0.30),
        ("idle", character.idle, 0.20),
        ("silent", character.silent, 0.20),
        ("horse", character.horse, 0.55),
        ("leaders", character.leaders, 0.35),
        ("winner", character.winner, 0.45),
    ];
    let over = shares.into_iter().filter(|(_, share, limit)| share.rate() > limit + slack);
    let decisions = character.tally.a_game(character.tally.decisions);
    let length = (!(60.0..=220.0).contains(&decisions)).then(|| format!("{name}: {decisions} decisions"));
    over.map(|(what, share, _)| format!("{name}: {what} {:.2}", share.rate())).chain(length).collect()
}

#[test]
fn each_shipped_battle_is_a_good_game_that_either_side_can_win() {
    let mut found = Vec::new();
    let mut broken = Vec::new();
    for (id, file) in &Library::built_in().scenarios {
        let character = Character::of(&between_regulars(set_up(file)), 200);
        let tally = &character.tally;
        if Side::BOTH.iter().any(|&side| tally.win_rate(side).rate() < 0.35 || tally.losses[side] == 0) {
            found.push(format!("{id}: wins {:?}", tally.wins));
        }
        if id != "first-shots" {
            found.extend(faults(id, &character, 0.0));
            broken.push(tally.a_game(tally.broken));
        }
    }
    assert_eq!(found, [""; 0]);
    assert!(broken.iter().sum::<f64>() / broken.len() as f64 <= 0.6, "{broken:?}");
}

#[test]
fn quick_battles_are_within_ten_points_of_the_same_limits() {
    let battles = Period::all().iter().zip(1..).flat_map(|(period, seed)| {
        [BattleSize::Small, BattleSize::Medium].map(|size| QuickBattle {
            period,
            size,
            mission: None,
            seed: 100 + seed,
        })
    });
    let faults_of = |battle: QuickBattle| {
        let file = battle.file().unwrap();
        faults(&file.scenario.id, &Character::of(&between_regulars(set_up(&file)), 50), 0.1)
    };
    assert_eq!(battles.flat_map(faults_of).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn an_army_with_the_objectives_behind_it_holds_them_and_wins() {
    for (side, column, is_held) in [(Red, 1, true), (Black, 11, true), (Red, 0, false)] {
        let mut file = scenario(EVEN_MATCH);
        for (objective, row) in file.scenario.objectives.iter_mut().zip([4, 2, 6]) {
            objective.cell = Cell::new(column, row);
            objective.points *= 2;
            objective.holder = is_held.then_some(side);
        }
        let tally = between_regulars(set_up(&file)).tally(0..100);
        assert!(tally.wins[side] >= 70, "{tally:?}");
    }
}

#[test]
fn three_generals_beat_one() {
    let wins = [("Austrian", Red), ("French", Black)].map(|(nation, better_led)| {
        let is_kept = |line: &&str| !(line.contains(nation) && line.contains(" General\""));
        let file = scenario(&EVEN_MATCH.lines().filter(is_kept).collect::<Vec<_>>().join("\n"));
        assert_eq!(file.scenario.leaders_of(better_led.enemy()).count(), 1);
        between_regulars(set_up(&file)).tally(0..300).wins[better_led]
    });
    assert!(wins[0] + wins[1] >= 372, "{wins:?} of 300 each");
}

#[test]
fn regular_beats_each_trick_in_thirteen_games_of_twenty() {
    let setup = shipped("even-match");
    for trick in Trick::ALL {
        let wins = trick.defeats(&setup, 400);
        println!("{trick:?}: {wins} of 400");
        assert!(wins >= 260, "{trick:?}");
    }
}
