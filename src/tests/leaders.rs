//! Leaders: moving, falling, being taken, and who succeeds them, under the classic rules.

use super::kit::{
    classic::{both_grids, hexes, squares},
    *,
};
use crate::rules::{
    board::Facing,
    command::{Decision, Order, Question},
    event::{Cause, Event, Test},
    side::Side,
};

/// Red foot, then black foot two cells off with a subordinate leader in its cell.
fn led_target(table: Sketch) -> Sketch {
    table
        .red("infantry", [2, 2])
        .black("infantry", [4, 2])
        .with("leader = 2")
        .black("leader", [4, 2])
        .with("ability = 2")
}

/// Red horse, and the black chief alone in the next cell.
fn exposed_chief(table: Sketch) -> Sketch {
    table.red("cavalry", [2, 2]).chief(Side::Black, 5, [3, 2])
}

#[test]
fn a_leader_moves_free_with_the_unit_in_his_cell() {
    for table in both_grids().map(led_target) {
        let (mut game, [_, foot, leader]) = table.start();
        game.activate(foot);
        assert_eq!(game.order(foot, go([6, 2])), [moved(foot, &[[5, 2], [6, 2]], Facing::East)]);
        assert_eq!((game.cell(leader), game.position().escort(foot)), ([6, 2], Some(leader)));
    }
}

#[test]
fn a_leader_alone_moves_as_mounted_and_may_join_a_friend() {
    for table in both_grids() {
        let table = table.red("leader", [0, 2]).with("ability = 1").red("gun", [0, 2]).red("infantry", [4, 2]);
        let (mut game, [leader, gun, foot]) = table.black("gun", [11, 0]).acting();
        assert_eq!(game.furthest_east(leader), 4);
        game.order(leader, go([4, 2]));
        assert_eq!((game.cell(gun), game.position().escort(foot)), ([0, 2], Some(leader)));
    }
}

#[test]
fn a_leader_with_a_unit_that_is_hit_falls_on_a_six() {
    for table in both_grids().map(led_target) {
        let (mut game, [unit, target, leader]) = table.acting();
        let chief = game.position().chiefs[Side::Black];
        let events = game.dice(&[6, 1, 5]).order(unit, aim(target));
        assert_eq!(events[3..], [tested(leader, Test::LeaderFalls, 5, 6)]);
        game.activate(unit);
        let events = game.dice(&[6, 1, 6]).order(unit, aim(target));
        assert_eq!(events[4..], [loss(leader, 1, Cause::SmallArms), Event::Succeed { fallen: leader, heir: chief }]);
        assert_eq!((game.position().unit(target).commander, game.position().escort(target)), (chief, None));
    }
}

#[test]
fn a_leader_falls_back_with_his_unit_and_is_still_at_risk() {
    let (mut game, [unit, target, leader]) = led_target(hexes()).acting();
    let events = game.dice(&[6, 6, 1]).order(unit, aim(target));
    assert_eq!(events[2..], [fell_back(target, [5, 2]), tested(leader, Test::LeaderFalls, 1, 6)]);
    assert_eq!(game.cell(leader), [5, 2]);
}

#[test]
fn melee_and_cannon_shot_put_a_leader_at_risk_too() {
    let (mut game, [unit, target, leader, gun]) = led_target(hexes()).red("gun", [6, 2]).start();
    game.activate(gun);
    let events = game.gun_cards("3S 4S").dice(&[5]).order(gun, fire(target));
    assert_eq!(events[2..], [loss(target, 2, Cause::Gun), tested(leader, Test::LeaderFalls, 5, 6)]);
    game.activate(unit);
    game.order(unit, go([3, 2]));
    assert!(game.dice(&[6, 1, 6, 1]).order(unit, Order::Charge(target)).contains(&loss(leader, 1, Cause::Melee)));
}

#[test]
fn a_lone_leader_who_is_not_taken_joins_the_nearest_friend() {
    for table in both_grids().map(exposed_chief) {
        let (mut game, [horse, _, near]) = table.black("gun", [11, 2]).black("gun", [8, 2]).acting();
        let chief = game.position().chiefs[Side::Black].unwrap();
        let escape = Event::Escape { unit: chief, to: [8, 2].into() };
        let expected = [tested(chief, Test::LeaderTaken, 4, 5), escape, moved(horse, &[[3, 2]], Facing::East)];
        assert_eq!(game.dice(&[4]).order(horse, go([3, 2])), expected);
        assert_eq!(game.position().escort(near), Some(chief));
    }
}

#[test]
fn the_ablest_survivor_inherits_the_units_and_role_of_a_chief_taken_on_five() {
    let mut table = exposed_chief(hexes()).black("infantry", [9, 0]);
    for (ability, at) in [(2, [9, 2]), (4, [10, 2]), (4, [11, 2])] {
        table = table.black("leader", at).with(&format!("ability = {ability}"));
    }
    let (mut game, [horse, foot, dull, heir, junior]) = table.acting();
    let fallen = game.position().chiefs[Side::Black].unwrap();
    let events = game.dice(&[5]).order(horse, go([3, 2]));
    assert_eq!(events[1..3], [loss(fallen, 1, Cause::Capture), Event::Succeed { fallen, heir: Some(heir) }]);
    assert_eq!(game.position().chiefs[Side::Black], Some(heir));
    let commanders = [foot, dull, junior, heir].map(|id| game.position().unit(id).commander);
    assert_eq!(commanders, [Some(heir), Some(heir), Some(heir), None]);
}

#[test]
fn a_leader_with_no_friend_to_join_is_taken_without_a_roll() {
    let table = exposed_chief(hexes()).black("gun", [9, 0]).black("leader", [9, 0]).with("ability = 1");
    let (mut game, [horse]) = table.acting();
    let chief = game.position().chiefs[Side::Black].unwrap();
    assert_eq!(game.order(horse, go([3, 2]))[0], loss(chief, 1, Cause::Capture));
}

#[test]
fn an_army_with_no_leader_left_still_takes_its_cards() {
    let (mut game, [horse, foot]) = exposed_chief(squares()).black("infantry", [9, 2]).acting();
    game.dice(&[6]).order(horse, go([3, 2]));
    game.activate(foot);
    assert_eq!(
        game.battle.decision(),
        Some(Decision { side: Side::Black, leader: None, question: Question::WhatOrders })
    );
}
