//! The path of cards.

use super::kit::{
    classic::{both_grids, hexes},
    *,
};
use crate::{
    content::Library,
    rules::{
        board::Facing,
        event::{Cause, Event, Test},
        gun::{
            Circumstances, Flight, Gun, Shot,
            ShotOutcome::{self, *},
        },
        ids::UnitId,
        side::Side,
    },
};

/// Hit, miss, wide, short and burst at ranges 1 to 9, as fractions.
const EXACT: [[(u16, u16); 5]; 9] = [
    [(1, 2), (2, 5), (0, 1), (0, 1), (1, 10)],
    [(4, 9), (16, 45), (0, 1), (1, 10), (1, 10)],
    [(137, 360), (3, 10), (7, 360), (1, 5), (1, 10)],
    [(131, 420), (5, 21), (1, 20), (3, 10), (1, 10)],
    [(61, 252), (11, 63), (1, 12), (2, 5), (1, 10)],
    [(11, 63), (4, 35), (1, 9), (1, 2), (1, 10)],
    [(19, 168), (13, 210), (1, 8), (3, 5), (1, 10)],
    [(11, 180), (1, 45), (7, 60), (7, 10), (1, 10)],
    [(1, 45), (0, 1), (7, 90), (4, 5), (1, 10)],
];

fn exact(range: u8, outcome: ShotOutcome) -> f64 {
    let (numerator, denominator) = EXACT[usize::from(range - 1)][outcome as usize];
    f64::from(numerator) / f64::from(denominator)
}

fn deck() -> &'static Gun {
    &Library::built_in().guns["path"]
}

fn battery(table: Sketch, range: u8) -> Sketch {
    table.gun("path").red("gun", [0, 2]).black("infantry", [range as i8, 2])
}

fn flight(range: u8, codes: &str) -> Flight {
    let mut flight = Flight::new(deck().deck().unwrap(), Circumstances::NONE, range);
    for card in faces(codes) {
        flight.lay(card).unwrap();
    }
    flight
}

/// The first piece fires on the second with these cards. Gives the shot and the events after it.
fn shoot(table: &Sketch, codes: &str, dice: &[u8]) -> (Shot, Vec<Event>) {
    let (mut game, [gun, target]) = table.acting();
    let mut events = game.gun_cards(codes).dice(dice).order(gun, fire(target));
    events.retain(|event| !matches!(event, Event::Face { .. }));
    let Event::Shot(shot) = events.remove(0) else { panic!("no shot") };
    assert_eq!((shot.unit, shot.target, &*shot.gun, &shot.cards), (gun, target, "path", &faces(codes)));
    assert_eq!(game.position().unit(gun).ammunition, Some(9));
    (shot, events)
}

#[test]
fn the_odds_shown_are_the_exact_fractions() {
    assert_eq!(deck().range(), 9);
    for range in 1..=9 {
        let (game, [gun, target]) = battery(hexes(), range).start();
        let odds = game.position().shot_odds(gun, [0, 2].into(), target).unwrap();
        for outcome in ShotOutcome::ALL {
            assert!((odds[outcome] - exact(range, outcome)).abs() < 1e-12, "{outcome:?} at {range}: {odds:?}");
        }
        assert!((odds.mean_damage - 2.0 * exact(range, Hit)).abs() < 1e-12);
        assert_eq!(odds.burst_is_likelier_than_hit(), range >= 8);
    }
}

#[test]
fn twenty_thousand_shots_at_each_range_fall_within_four_standard_errors_of_the_odds() {
    const SHOTS: u64 = 20_000;
    for range in 1..=9 {
        let (game, [gun, target]) = battery(both_grids()[usize::from(range % 2)].clone(), range).acting();
        let mut counts = [0; 5];
        for seed in 0..SHOTS {
            let events = game.with_luck(u64::from(range) * SHOTS + seed).order(gun, fire(target));
            let Event::Shot(shot) = &events[0] else { panic!("no shot") };
            counts[shot.outcome as usize] += 1;
        }
        for outcome in ShotOutcome::ALL {
            assert_frequency(
                counts[outcome as usize],
                SHOTS,
                exact(range, outcome),
                &format!("{outcome:?} at {range}"),
            );
        }
    }
}

#[test]
fn an_even_card_on_the_target_hits_for_two_figures() {
    for table in both_grids() {
        for last in ["2S", "4S", "6S", "8S", "10S"] {
            let (shot, events) = shoot(&battery(table.clone(), 3), &format!("3S 5S {last}"), &[]);
            assert_eq!((shot.outcome, shot.range, shot.struck), (Hit, 3, Some(shot.target)));
            assert_eq!(events, [loss(shot.target, 2, Cause::Gun)]);
        }
    }
}

#[test]
fn an_odd_card_on_the_target_misses() {
    for last in ["3S", "5S", "7S", "9S"] {
        let (shot, events) = shoot(&battery(hexes(), 3), &format!("4S 6S {last}"), &[]);
        assert_eq!((shot.outcome, shot.struck, events), (Miss, None, vec![]));
    }
}

#[test]
fn a_joker_after_the_first_card_falls_short_even_on_the_target() {
    for codes in ["4S joker", "4S 6S joker", "2S 10S joker"] {
        let (shot, events) = shoot(&battery(hexes(), 3), codes, &[]);
        assert_eq!((shot.outcome, shot.struck, events), (Short, None, vec![]));
    }
}

#[test]
fn a_joker_as_the_first_card_bursts_the_gun_and_costs_it_a_figure() {
    for range in [1, 9] {
        let (shot, events) = shoot(&battery(hexes(), range), "joker", &[]);
        assert_eq!((shot.outcome, events), (Burst, vec![loss(shot.unit, 1, Cause::Burst)]));
    }
}

#[test]
fn one_deviation_is_still_on_target_and_two_are_wide() {
    let outcomes = ["2S 3S 4S", "3S 10S 4S", "3S 2S 10S", "2S 10S 4S", "10S 2S 3S"];
    assert_eq!(outcomes.map(|codes| shoot(&battery(hexes(), 3), codes, &[]).0.outcome), [Hit, Hit, Hit, Wide, Wide]);
}

#[test]
fn the_first_deviation_sets_the_direction_and_the_second_goes_further_the_same_way() {
    let offsets = ["3S", "2S", "10S", "2S 3S 10S", "10S 2S"].map(|codes| flight(5, codes).offset());
    assert_eq!(offsets, [0, -1, 1, -2, 2]);
}

#[test]
fn a_wide_even_card_strikes_whoever_is_in_the_next_cell_friend_or_foe() {
    for table in both_grids() {
        let table = battery(table, 3).red("infantry", [3, 1]).black("infantry", [3, 3]);
        let (_, [_, _, friend, foe]) = table.start();
        for (codes, struck) in [("2S 10S 4S", Some(friend)), ("10S 2S 4S", Some(foe)), ("10S 2S 5S", None)] {
            let (shot, events) = shoot(&table, codes, &[]);
            assert_eq!((shot.outcome, shot.struck), (Wide, struck));
            assert_eq!(events, Vec::from_iter(struck.map(|unit| loss(unit, 2, Cause::Gun))));
        }
    }
}

#[test]
fn left_and_right_are_seen_from_the_gun_in_every_direction() {
    for grid in ["hex", "square"] {
        let table = Sketch::sized(grid, 11, 11).gun("path").red("gun", [5, 5]);
        let tiling = table.clone().black("gun", [0, 0]).setup().scenario.board.grid.tiling;
        for &facing in tiling.facings() {
            let target = (0..3).fold([5, 5].into(), |cell, _| tiling.step(cell, facing));
            let beside = |edges| At::from(tiling.step(target, tiling.turned(facing, edges)));
            let table = table.clone().black("infantry", target.into()).black("gun", beside(-1)).black("gun", beside(1));
            let (_, [_, _, left, right]): (_, [UnitId; 4]) = table.start();
            assert_eq!(shoot(&table, "2S 10S 4S", &[]).0.struck, Some(left), "{grid} {facing:?}");
            assert_eq!(shoot(&table, "10S 2S 4S", &[]).0.struck, Some(right), "{grid} {facing:?}");
        }
        assert_eq!(tiling.turned(Facing::East, 1), if grid == "hex" { Facing::SouthEast } else { Facing::South });
    }
}

#[test]
fn a_wide_shot_on_any_bearing_lands_next_to_the_target_on_its_own_side() {
    for table in both_grids() {
        let grid = battery(table, 3).setup().scenario.board.grid;
        let tiling = grid.tiling;
        let gun = [5, 3].into();
        for target in grid.cells().filter(|&cell| tiling.distance(gun, cell) >= 3) {
            for (codes, sign) in [("2S 10S 4S", -1), ("10S 2S 4S", 1)] {
                let Some(cell) = flight(3, codes).cell_under(grid, gun, target, target) else {
                    assert!(grid.neighbours(target).count() < tiling.facings().len(), "{target} is not at the edge");
                    continue;
                };
                assert!(grid.contains(cell) && tiling.distance(cell, target) == 1);
                assert_eq!(tiling.vector(gun, target).cross(tiling.vector(gun, cell)).signum(), sign);
            }
        }
    }
}

#[test]
fn a_wide_shot_off_the_table_or_on_a_lone_leader_hurts_nobody() {
    for table in both_grids() {
        let table = table.gun("path").red("gun", [0, 0]).black("infantry", [3, 0]).chief(Side::Black, 3, [3, 1]);
        for codes in ["2S 10S 4S", "10S 2S 4S"] {
            let (shot, events) = shoot(&table, codes, &[]);
            assert_eq!((shot.outcome, shot.struck, events), (Wide, None, vec![]));
        }
    }
}

#[test]
fn a_unit_in_cover_saves_on_five() {
    let table = battery(hexes(), 1).ground('E', &[[1, 2]]);
    let (Shot { target, .. }, events) = shoot(&table, "4S", &[5]);
    assert_eq!(events, [tested(target, Test::CoverSaves, 5, 5)]);
    assert_eq!(shoot(&table, "4S", &[4]).1, [tested(target, Test::CoverSaves, 4, 5), loss(target, 2, Cause::Gun)]);
}

#[test]
fn odds_in_mid_flight_count_only_the_cards_not_yet_laid() {
    let odds =
        |range, codes| ShotOutcome::ALL.map(|outcome| (flight(range, codes).odds()[outcome] * 8e6).round() / 1e6);
    // In eighths, with two of the ten cards gone and one to lay.
    assert_eq!(odds(3, "3S 5S"), [5.0, 2.0, 0.0, 1.0, 0.0]);
    assert_eq!(odds(3, "2S 4S"), [3.0, 4.0, 0.0, 1.0, 0.0]);
    assert_eq!(odds(3, "2S 10S"), [0.0, 0.0, 7.0, 1.0, 0.0]);
    assert_eq!(odds(3, "3S joker"), [0.0, 0.0, 0.0, 8.0, 0.0]);
}

#[test]
fn the_three_pictured_shots_of_the_article() {
    let table = battery(hexes(), 5);
    let one_deviation_and_an_odd_card = "6S 2S 8S 4S 7S";
    assert_eq!(shoot(&table, one_deviation_and_an_odd_card, &[]).0.outcome, Miss);
    assert_eq!(flight(5, one_deviation_and_an_odd_card).offset(), -1);

    let (stopped, losses) = shoot(&table, "5S 9S joker", &[]);
    assert_eq!((stopped.outcome, losses), (Short, vec![]));

    let the_ten_and_then_the_two = "3S 10S 2S 9S 4S";
    let (beside, losses) = shoot(&table, the_ten_and_then_the_two, &[]);
    assert_eq!((beside.outcome, losses), (Wide, vec![]));
    assert_eq!(flight(5, the_ten_and_then_the_two).offset(), 2);
}
