//! Generated missions, and the shipped ones: whole, various and fair. docs/balance.md has the figures.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::{
    ai::{Player::*, Seats},
    content::{
        Choices, Library, ScenarioFile, Start,
        quick::{BattleSize, MissionChoice, MissionKind, Period, QuickBattle},
    },
    lab::{Batch, Tally},
    rules::side::Side::{self, *},
};

fn mission(kind: MissionKind, period: &'static Period, size: BattleSize, seed: u64) -> QuickBattle {
    QuickBattle { period, size, mission: Some(MissionChoice::Only(kind)), seed }
}

fn each_table() -> impl Iterator<Item = (&'static Period, BattleSize)> {
    Period::all().iter().flat_map(|period| BattleSize::ALL.map(|size| (period, size)))
}

fn play(file: &ScenarioFile, seats: &Seats, first_seed: u64, games: u64) -> Tally {
    let start = Start::Fresh(Library::built_in().set_up(file, &Choices::default()).unwrap());
    Batch::new(start, seats.clone(), first_seed).tally(0..games)
}

/// One game of each seed's mission.
fn play_seeds(seeds: u64, seats: &Seats, battle: impl Fn(u64) -> QuickBattle + Sync) -> Tally {
    let games = (1..=seeds).into_par_iter().map(|seed| play(&battle(seed).file().unwrap(), seats, seed, 1));
    games.reduce(Tally::default, Tally::merged)
}

/// Prints a row of the table, and gives the limits that it breaks.
fn faults(name: &str, between_regulars: &Tally, against_random: impl Fn(&Seats) -> Tally) -> Vec<String> {
    let Tally { games, wins, missions, .. } = *between_regulars;
    let beats_random = [(Red, Seats::new(Regular, Random)), (Black, Seats::new(Random, Regular))]
        .map(|(side, seats)| against_random(&seats).win_rate(side).rate());
    println!("{name}: wins {:?} of {games}, {missions} by the mission, against random {beats_random:.2?}", wins.0);
    let limits = [
        (Side::BOTH.iter().all(|&side| 10 * wins[side] >= 3 * games), "is one-sided"),
        (2 * missions > games, "is seldom decided by its mission"),
        (beats_random.iter().all(|&rate| rate >= 0.85), "is a lottery"),
    ];
    limits.into_iter().filter(|(is_kept, _)| !is_kept).map(|(_, fault)| format!("{name} {fault}")).collect()
}

#[test]
fn every_quick_mission_reads_without_a_warning_and_no_two_are_alike() {
    for kind in MissionKind::ALL {
        let mut armies = BTreeSet::new();
        let mut boards = BTreeSet::new();
        for battle in each_table().flat_map(|(period, size)| (0..8).map(move |seed| mission(kind, period, size, seed)))
        {
            let file = battle.file().unwrap_or_else(|problems| panic!("{problems}\n{}", battle.text()));
            assert_eq!(Library::built_in().set_up(&file, &Choices::default()).unwrap().warnings(), [""; 0]);
            assert!(file.scenario.mission.is_set() && battle.text() == battle.text());
            armies.insert(file.scenario.units.iter().map(|unit| unit.name.clone()).collect::<Vec<_>>());
            boards.insert(format!("{:?}", file.scenario.board));
        }
        assert!(boards.len() == 144 && armies.len() > 100, "{kind:?}: {}", armies.len());
    }
}

#[test]
fn any_mission_is_each_kind_in_time() {
    assert_eq!((0..60).map(|seed| MissionChoice::Any.kind(seed).id()).collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn each_kind_of_mission_is_a_fair_game_that_the_mission_decides() {
    let tables: Vec<_> = each_table().collect();
    let of_kind = |kind: MissionKind| {
        let battle = |seed: u64| {
            let (period, size) = tables[seed as usize % tables.len()];
            mission(kind, period, size, seed)
        };
        faults(kind.id(), &play_seeds(200, &Seats::new(Regular, Regular), battle), |seats| {
            play_seeds(100, seats, battle)
        })
    };
    assert_eq!(MissionKind::ALL.into_iter().flat_map(of_kind).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "it takes some minutes; run it after a change to the computer or to assets/missions.toml"]
fn so_is_each_in_every_period_and_size_but_one() {
    let of_table = |(kind, (period, size)): (MissionKind, (&'static Period, BattleSize))| {
        let battle = |seed| mission(kind, period, size, seed);
        let name = format!("{} {} {}", kind.id(), period.id, size.name());
        faults(&name, &play_seeds(200, &Seats::new(Regular, Regular), battle), |seats| play_seeds(100, seats, battle))
    };
    let tables = MissionKind::ALL.into_iter().flat_map(|kind| each_table().map(move |table| (kind, table)));
    // With no firearms, a column that has time to get through usually has to break the ambush first.
    assert_eq!(
        tables.flat_map(of_table).collect::<Vec<_>>(),
        ["ambush ancient medium is seldom decided by its mission"]
    );
}

#[test]
fn so_is_each_shipped_mission() {
    let missions: Vec<_> =
        Library::built_in().scenarios.iter().filter(|(_, file)| file.scenario.mission.is_set()).collect();
    assert_eq!(missions.len(), 6);
    let of_battle = |(id, file): (&String, &ScenarioFile)| {
        faults(id, &play(file, &Seats::new(Regular, Regular), 1, 200), |seats| play(file, seats, 1, 200))
    };
    assert_eq!(missions.into_iter().flat_map(of_battle).collect::<Vec<_>>(), [""; 0]);
}
