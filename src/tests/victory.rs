//! Objectives, breaking and nightfall.

use super::kit::*;
use crate::rules::{
    command::{Command, Order},
    event::{Cause, Ending, Event, Outcome},
    side::Side,
    strength::Sp,
};

fn end(winner: Option<Side>, reason: Ending) -> Event {
    Event::End(Outcome { winner, reason })
}

fn pass_until_the_end(game: &mut Game) -> Vec<Event> {
    while game.battle.run_to_decision().is_some() {
        game.battle.command(Command::End).unwrap();
    }
    game.battle.take_events()
}

#[test]
fn troops_that_enter_an_objective_hold_it_until_the_enemy_does() {
    for table in classic::both_grids() {
        let (mut game, [red, black]) = table.objective([4, 2], 5).red("cavalry", [5, 2]).black("gun", [7, 0]).acting();
        assert_eq!(game.order(red, go([3, 2]))[1..], [Event::Objective { objective: 0, side: Side::Red }]);
        game.order(red, go([1, 2]));
        assert_eq!(Side::BOTH.map(|side| game.position().score(side)), [5, 0]);
        for to in [[6, 0], [6, 2], [4, 2]] {
            game.activate(black);
            game.order(black, go(to));
        }
        assert_eq!(Side::BOTH.map(|side| game.position().score(side)), [0, 5]);
    }
}

#[test]
fn a_leader_takes_no_objective() {
    let table = hexes().objective([3, 2], 5).red("leader", [2, 2]).with("ability = 1");
    let (mut game, [leader]) = table.red("gun", [0, 0]).black("gun", [9, 0]).acting();
    game.order(leader, go([3, 2]));
    assert_eq!(game.position().holders, [None]);
}

#[test]
fn troops_hold_an_objective_that_they_start_on_or_fall_back_to() {
    let table = classic::hexes().objective([2, 2], 1).objective([5, 2], 1);
    let (mut game, [unit, target]) = table.red("infantry", [2, 2]).black("infantry", [4, 2]).acting();
    game.dice(&[6, 6]).order(unit, fire(target));
    assert_eq!(game.position().holders, [Some(Side::Red), Some(Side::Black)]);
}

#[test]
fn a_side_breaks_on_losing_two_thirds_of_its_strength_and_no_sooner() {
    for (strength, breaks_at) in [(8, 6), (9, 7), (10, 8), (11, 8)] {
        let table =
            classic::hexes().red("infantry", [2, 2]).black("infantry", [4, 2]).with(&format!("strength = {strength}"));
        let (mut game, [unit, target]) = table.start();
        for _ in 0..breaks_at {
            assert_eq!(game.battle.outcome(), None);
            game.activate(unit);
            game.dice(&[6, 1]).order(unit, fire(target));
        }
        assert_eq!(game.battle.outcome(), Some(Outcome { winner: Some(Side::Red), reason: Ending::Broken }));
        assert_eq!((game.battle.stage(), game.battle.legal_commands()), (None, vec![]));
    }
}

#[test]
fn a_side_with_only_leaders_left_is_broken() {
    let table = hexes().red("gun", [3, 2]).black("infantry", [4, 2]).with("strength = 1");
    let (mut game, [gun, target]) = table.acting();
    assert_eq!(game.position().breaking_losses(Side::Black), Sp(2));
    let events = game.gun_cards("4S").order(gun, fire(target));
    assert_eq!(events[1..], [loss(target, 1, Cause::Gun), end(Some(Side::Red), Ending::Broken)]);
}

#[test]
fn when_both_sides_break_at_once_points_decide() {
    let table = hexes().red("infantry", [3, 2]).with("strength = 1").black("infantry", [4, 2]).with("strength = 1");
    for (table, winner) in [(table.clone(), None), (table.objective([4, 2], 1), Some(Side::Black))] {
        let (mut game, [unit, target]) = table.acting();
        assert_eq!(game.dice(&[6, 6]).order(unit, Order::Charge(target)).pop(), Some(end(winner, Ending::Broken)));
    }
}

#[test]
fn night_falls_after_the_last_round_of_as_many_cards_as_there_were_units() {
    let table = hexes().red("gun", [3, 2]).black("gun", [4, 2]).with("strength = 1").black("infantry", [9, 0]);
    let (mut game, [gun, target]) = table.set("rounds", 3).acting();
    game.gun_cards("4S").order(gun, fire(target));
    let events = pass_until_the_end(&mut game);
    let rounds = events.split(|event| matches!(event, Event::Turn { .. }));
    let cards = rounds.map(|round| round.iter().filter(|event| matches!(event, Event::Card { .. })).count());
    assert_eq!(cards.collect::<Vec<_>>(), [2, 3, 3]);
    assert_eq!(events.last(), Some(&end(Some(Side::Red), Ending::Nightfall)));
}

#[test]
fn at_nightfall_objectives_held_and_strength_destroyed_decide() {
    for (points, winner) in [(1, Some(Side::Red)), (2, None), (3, Some(Side::Black))] {
        let table = classic::hexes().objective([4, 2], points).red("gun", [3, 2]).black("infantry", [4, 2]);
        let (mut game, [gun, target]) = table.set("rounds", 1).acting();
        game.gun_cards("4S").order(gun, fire(target));
        assert_eq!(pass_until_the_end(&mut game).pop(), Some(end(winner, Ending::Nightfall)));
    }
}
