//! The computer's players stand in order, and its temperaments can be told apart.

use super::kit::*;
use crate::{
    ai::{Player::*, Seats, Temperament},
    content::Start,
    lab::Batch,
    rules::{
        event::Event,
        record::Record,
        side::Side::{self, *},
    },
};

fn even_matches(seats: Seats) -> Batch {
    Batch::new(Start::Fresh(shipped("even-match")), seats, 1)
}

#[test]
fn a_recruit_loses_most_games_to_regular_and_beats_random() {
    let wins = |player, rival, games| {
        let as_side = |(side, seats): (Side, Seats)| even_matches(seats).tally(0..games).wins[side];
        [(Red, Seats::new(player, rival)), (Black, Seats::new(rival, player))].map(as_side).iter().sum::<u64>()
    };
    let regulars = wins(Regular, Recruit, 200);
    assert!((260..=340).contains(&regulars), "{regulars} of 400");
    assert!(wins(Recruit, Random, 25) >= 45);
}

/// Summed over twenty games, for a cautious, a steady and a rash red.
fn by_temperament(count: impl Fn(&Record) -> usize) -> [usize; 3] {
    Temperament::ALL.map(|temperament| {
        let mut seats = Seats::new(Regular, Regular);
        seats.temperaments = shipped("even-match").scenario.leaders_of(Red).map(|it| (it, temperament)).collect();
        let batch = even_matches(seats);
        (0..20).map(|game| count(&batch.record(game).0)).sum()
    })
}

#[test]
fn a_rash_general_charges_more_than_a_steady_one_and_a_cautious_one_less() {
    let charges = by_temperament(|record| {
        let scenario = record.battle().position().scenario();
        let is_reds = |event: &&Event| matches!(event, Event::Charge { unit, .. } if scenario.unit(*unit).side == Red);
        record.events().iter().filter(is_reds).count()
    });
    assert!(charges[0] * 5 < charges[1] * 4 && charges[1] * 5 < charges[2] * 4, "{charges:?}");
}

#[test]
fn by_the_middle_of_a_battle_a_rash_general_has_come_further_than_a_cautious_one() {
    let [cautious, steady, rash] = by_temperament(|record| {
        let mut position = record.opening();
        let early = record.events().iter().take_while(|event| !matches!(event, Event::Turn { turn: 4 }));
        early.for_each(|event| position.apply(event));
        let columns: Vec<usize> = position.troops(Red).map(|unit| position.unit(unit).cell.column as usize).collect();
        100 * columns.iter().sum::<usize>() / columns.len()
    });
    // Half a cell, on average.
    assert!(cautious < steady && steady < rash && cautious + 20 * 50 < rash, "{cautious} {steady} {rash}");
}
