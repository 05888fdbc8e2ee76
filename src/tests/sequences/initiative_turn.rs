//! `initiative-packs`: fire, a formation's move, melee and morale.

use super::*;
use crate::rules::{
    command::{Order, Refusal},
    condition::Condition::Shaken,
    event::Cause,
    ids::UnitId,
    setup::Drill,
    side::Side::{self, *},
};

/// With one formation a side, red wins this cut.
const RED_FIRST: &str = "KD 2S";

fn lines(enemy: At) -> Sketch {
    hexes().ruleset("initiative-packs").red("infantry", [3, 2]).black("infantry", enemy)
}

fn stage(game: &Game) -> (&'static str, Side) {
    (game.battle.stages()[game.battle.stage_index().unwrap()].name, game.battle.decision().unwrap().side)
}

/// The decisions of a turn in which nobody does anything.
fn idle_turn(table: &Sketch) -> Vec<(&'static str, Side)> {
    let (mut game, []) = table.clone().set("rounds", 1).start();
    game.next(RED_FIRST);
    let ask = || {
        let asked = game.battle.decision().map(|_| stage(&game))?;
        game.answer(Command::End);
        Some(asked)
    };
    std::iter::from_fn(ask).collect()
}

/// Red gives this order at the opening, black holds its fire, and red wins the cut.
fn opening(table: &Sketch, order: fn(UnitId) -> Order, dice: &[u8]) -> (Game, [UnitId; 2]) {
    let (mut game, [unit, enemy]) = table.start();
    game.next(RED_FIRST);
    game.answer(Command::Order(unit, order(enemy)));
    game.dice(dice).answer(Command::End);
    (game, [unit, enemy])
}

#[test]
fn a_turn_is_fire_two_phases_and_late_fire_unless_the_options_change_it() {
    let aims = [("Aim", Red), ("Aim", Black)];
    let [red, black] = [[("Pick", Red)], [("Pick", Black)]];
    let table = || lines([5, 2]);
    assert_eq!(idle_turn(&table()), [&aims[..], &red, &black, &aims].concat());
    assert_eq!(idle_turn(&table().set("opening-fire", "no")), [&red[..], &black, &aims].concat());
    assert_eq!(idle_turn(&table().set("combat", "phase")), [&aims[..], &red, &aims, &black, &aims].concat());
}

#[test]
fn all_fire_at_once_so_a_unit_that_is_destroyed_still_shoots() {
    let table = lines([5, 2]).classic().with("strength = 1").black("infantry", [11, 0]);
    let (mut game, [unit, enemy]) = table.start();
    game.advance();
    assert_eq!(game.check(unit, go([2, 2])), Err(Refusal::NotMovingTime));
    assert_eq!(game.answer(Command::Order(unit, fire(enemy))), [Event::Aim { unit, target: enemy }]);
    let events = game.dice(&[6, 5, 1, 1]).answer(Command::Order(enemy, fire(unit)));
    assert_eq!(events[1..3], [volley(unit, enemy, 6, 5), volley(enemy, unit, 5, 5)]);
    assert_eq!((game.strength(unit), game.strength(enemy), game.position().aims.len()), (7, 0, 0));
}

#[test]
fn fire_by_factors_counts_the_figures_that_stood_before_it() {
    let table = classic::hexes().ruleset("initiative-packs").set("fire", "factors");
    let (mut game, [unit, enemy]) = table.red("bolt-action", [3, 2]).black("bolt-action", [6, 2]).start();
    game.advance();
    game.answer(Command::Order(unit, aim(enemy)));
    let events = game.dice(&[41, 40]).answer(Command::Order(enemy, aim(unit)));
    assert_eq!(events[3..5], [loss(enemy, 2, Cause::SmallArms), loss(unit, 3, Cause::SmallArms)]);
}

#[test]
fn a_unit_fires_once_a_turn_and_one_that_stands_to_fire_does_not_move() {
    let (mut game, [unit, _]) = opening(&lines([5, 2]), fire, &[1]);
    assert_eq!((stage(&game), game.to_act()), (("Pick", Red), vec![unit]));
    game.answer(Command::End);
    game.answer(Command::End);
    assert_eq!(stage(&game), ("Aim", Black));
    game.answer(Command::End);
    assert_eq!((stage(&game), game.position().turn), (("Aim", Red), 2));

    let (game, _) = opening(&lines([5, 2]), aim, &[1]);
    assert_eq!(stage(&game), ("Pick", Black));
}

#[test]
fn a_formations_move_is_one_action_for_each_of_its_units_and_never_fire() {
    let table = lines([5, 2]).set("opening-fire", "no").red("gun", [2, 0]).brigaded().red("gun", [0, 4]);
    let (mut game, [unit, enemy, gun]) = table.start();
    game.next(RED_FIRST);
    game.answer(Command::Activate(gun));
    assert_eq!(game.to_act(), [game.chief(Red), unit, gun]);
    assert_eq!((game.actions(unit), game.actions(gun), game.furthest_east(gun)), (1, 1, 3));
    assert_eq!(game.check(unit, fire(enemy)), Err(Refusal::NotFiringTime));
    game.order(unit, Order::Form(Drill::Column));
    assert_eq!(turned(&game.next("2H")), cards("2H"));
}

#[test]
fn after_moving_foot_fire_late_without_aim_and_guns_not_at_all() {
    let (mut game, [unit, enemy, gun]) = lines([6, 2]).set("opening-fire", "no").red("gun", [2, 0]).brigaded().start();
    game.next(RED_FIRST);
    game.answer(Command::Activate(unit));
    game.order(unit, go([4, 2]));
    game.order(gun, go([3, 0]));
    game.next("AH");
    game.answer(Command::End);
    assert_eq!((stage(&game), game.to_act()), (("Aim", Red), vec![unit]));
    assert_eq!([fire, aim].map(|order| game.check(unit, order(enemy))), [Ok(()), Err(Refusal::CannotAim)]);
}

#[test]
fn a_melee_has_one_round_after_both_phases_or_with_the_option_after_each() {
    for (combat, rounds) in [("turn", 1), ("phase", 2)] {
        let table = lines([4, 2]).set("opening-fire", "no").set("combat", combat).set("rounds", 1);
        let (mut game, [unit, enemy]) = table.start();
        game.next(RED_FIRST);
        game.answer(Command::Activate(unit));
        assert_eq!(game.order(unit, Order::Charge(enemy)), [Event::Charge { unit, target: enemy }]);
        let events = game.dice(&[1; 4]).turn_cards("AH").idle();
        assert_eq!(events.iter().filter(|event| is_melee(event)).count(), rounds);
    }
}

#[test]
fn only_units_that_lost_figures_test_morale_and_failure_lasts_through_the_next_turn() {
    let (mut game, [unit, enemy]) = opening(&lines([5, 2]).classic().set("rounds", 3), fire, &[6, 1]);
    game.answer(Command::End);
    game.answer(Command::End);
    let events = game.dice(&[5, 6]).answer(Command::End);
    let failure = Event::Morale { unit: enemy, dice: [5, 6], needs: 10 };
    assert_eq!(events, [failure, became(enemy, Shaken, true), Event::Turn { turn: 2 }]);
    while game.position().turn == 2 {
        assert!(game.is(enemy, Shaken) && stage(&game) != ("Aim", Black));
        assert!(!game.answer(Command::End).iter().any(|event| matches!(event, Event::Morale { .. })));
    }
    game.answer(Command::End);
    assert_eq!(game.check(enemy, fire(unit)), Ok(()));
}
