//! Standing, giving way, running and rallying.

use crate::{
    rules::{
        command::{Command, Order, Refusal},
        condition::Condition::{Disorganised, Shaken},
        event::{Cause, Event, Test},
        side::Side::*,
    },
    tests::kit::*,
};

fn duel(table: Sketch) -> Sketch {
    table.red("infantry", [3, 2]).black("infantry", [5, 2])
}

#[test]
fn a_hit_costs_a_figure_and_a_unit_that_fails_its_nerve_falls_back_shaken() {
    for table in both_grids() {
        let (game, [unit, target]) = duel(table).acting();
        let opening = [volley(unit, target, 4, 4), loss(target, 1, Cause::SmallArms)];
        let stands = game.clone().dice(&[4, 5]).order(unit, aim(target));
        assert_eq!(stands, [&opening[..], &[tested(target, Test::Nerve, 5, 5)]].concat());
        let gives_way = [tested(target, Test::Nerve, 4, 5), became(target, Shaken, true), fell_back(target, [6, 2])];
        assert_eq!(game.clone().dice(&[4, 4]).order(unit, aim(target)), [&opening[..], &gives_way].concat());
    }
}

#[test]
fn nerve_counts_two_steady_neighbours_a_leader_cover_quality_and_losses() {
    let needs = |table: Sketch, change: fn(&mut Game, [crate::rules::ids::UnitId; 2])| {
        let (mut game, [unit, target]) = table.start();
        change(&mut game, [unit, target]);
        game.activate(unit);
        let events = game.dice(&[6, 6]).order(unit, aim(target));
        let Some(&Event::Test { test: Test::Nerve, roll, .. }) = events.last() else { panic!("{events:?}") };
        roll.needs
    };
    let as_it_is = |table| needs(table, |_, _| {});
    let alone = || duel(hexes());
    let one_friend = || alone().black("infantry", [5, 1]);
    let cases = [
        (one_friend(), 4),
        (one_friend().black("gun", [5, 3]), 3),
        (one_friend().black("gun", [5, 3]).black("cavalry", [6, 2]), 3),
        (alone().black("infantry", [7, 2]), 5),
        (alone().chief(Black, 3, [5, 2]), 3),
        (alone().chief(Black, 3, [6, 2]), 3),
        (alone().subordinate(Black, 3, [6, 2]), 3),
        (alone().chief(Black, 3, [7, 2]), 5),
        (alone().chief(Red, 3, [5, 1]), 5),
        (alone().ground('E', &[[5, 2]]), 4),
        (alone().with("quality = 'elite'"), 4),
        (alone().with("quality = 'poor'"), 6),
    ];
    for (index, (table, expected)) in cases.into_iter().enumerate() {
        assert_eq!(as_it_is(table), expected, "case {index}");
    }
    let with_reserves = || alone().black("bolt-action", [11, 0]);
    assert_eq!(needs(with_reserves(), |game, [_, target]| game.wound(target, 2)), 5);
    assert_eq!(needs(with_reserves(), |game, [_, target]| game.wound(target, 3)), 6);
    assert_eq!(needs(with_reserves().set("nerve", 4), |game, _| game.battle.impose(Event::Spent { side: Black })), 5);
    assert_eq!(needs(with_reserves().set("nerve", 6), |game, [_, target]| game.wound(target, 3)), 6);
    let shake_the_friend = |game: &mut Game, _| game.afflict(game.position().at([5, 1].into()).troops.unwrap(), Shaken);
    assert_eq!(needs(one_friend(), shake_the_friend), 5);
}

#[test]
fn a_shaken_unit_that_fails_again_loses_two_more_and_runs_two_cells() {
    let (mut game, [unit, target]) = duel(hexes()).acting();
    game.afflict(target, Shaken);
    let flight = [
        Event::Rout { unit: target },
        loss(target, 2, Cause::SmallArms),
        fell_back(target, [6, 2]),
        fell_back(target, [7, 2]),
    ];
    assert_eq!(game.dice(&[4, 1]).order(unit, aim(target))[3..], flight);
    assert!(game.is(target, Shaken));
}

#[test]
fn a_unit_with_nowhere_to_go_is_shaken_where_it_stands() {
    let (mut game, [unit, target]) = duel(hexes().lane("......X")).acting();
    assert_eq!(game.dice(&[4, 1]).order(unit, aim(target)).last(), Some(&became(target, Shaken, true)));
}

#[test]
fn a_leader_is_at_risk_only_when_his_unit_gives_way_or_is_destroyed() {
    let falls = |strength: u8, dice: &[u8]| {
        let table = duel(hexes()).with(&format!("strength = {strength}")).black("infantry", [11, 0]);
        let (mut game, [unit, target]) = table.chief(Black, 3, [5, 2]).acting();
        game.dice(dice).order(unit, aim(target));
        game.strength(game.chief(Black)) == 0
    };
    assert_eq!(
        [falls(8, &[6, 6]), falls(8, &[6, 1, 5]), falls(8, &[6, 1, 6]), falls(1, &[6, 6])],
        [false, false, true, true]
    );
}

#[test]
fn a_shaken_unit_stays_so_until_it_rallies_which_takes_all_that_it_has() {
    let (mut game, [unit, enemy]) = duel(hexes()).acting();
    assert_eq!(game.check(unit, Order::Rally), Err(Refusal::NotShaken));
    game.afflict(unit, Shaken);
    assert_eq!([fire(enemy), go([4, 2])].map(|order| game.check(unit, order)), [Err(Refusal::Shaken); 2]);
    assert_eq!(game.dice(&[4]).order(unit, Order::Rally), [tested(unit, Test::Rally, 4, 5)]);
    assert_eq!(game.battle.decision(), None);
    game.activate(enemy);
    game.activate(unit);
    assert_eq!((game.position().turn, game.is(unit, Shaken)), (2, true));
    let rallied = [tested(unit, Test::Rally, 5, 5), Event::Steady { unit, leader: None }, became(unit, Shaken, false)];
    assert_eq!(game.dice(&[5]).order(unit, Order::Rally), rallied);
    assert_eq!(game.battle.decision(), None);
}

#[test]
fn beside_a_leader_it_rallies_for_certain_and_for_one_action() {
    let (mut game, [unit, enemy]) = duel(hexes()).chief(Red, 3, [2, 2]).acting();
    game.afflict(unit, Shaken);
    let leader = Some(game.chief(Red));
    assert_eq!(game.order(unit, Order::Rally), [Event::Steady { unit, leader }, became(unit, Shaken, false)]);
    assert_eq!((game.actions(unit), game.check(unit, fire(enemy))), (1, Ok(())));
}

#[test]
fn in_melee_the_defender_tests_first_and_the_charger_only_if_he_stands() {
    let (game, [unit, enemy]) = hexes().red("infantry", [3, 2]).black("infantry", [4, 2]).acting();
    let after = |dice: &[u8]| {
        let mut game = game.clone();
        game.dice(dice).order(unit, Order::Charge(enemy));
        ([unit, enemy].map(|id| (game.strength(id), game.is(id, Shaken))), game.position().is_locked(unit))
    };
    assert_eq!(after(&[6, 6, 1]), ([(7, false), (7, true)], false));
    assert_eq!(after(&[6, 6, 6, 1]), ([(7, true), (7, false)], false));
    assert_eq!(after(&[6, 6, 6, 6]), ([(7, false), (7, false)], true));
}

#[test]
fn under_bundock_the_morale_test_rallies_a_unit_and_a_failure_lasts() {
    for (dice, is_shaken) in [([5, 5], false), ([5, 6], true)] {
        let (mut game, [unit]) = duel(hexes()).ruleset("bundock").start();
        game.afflict(unit, Shaken);
        game.turn_cards("2H").advance();
        game.dice(&dice).answer(Command::Activate(unit));
        game.answer(Command::End);
        assert_eq!(game.is(unit, Shaken), is_shaken);
    }
}

#[test]
fn under_initiative_packs_only_the_shaken_test_morale_and_passing_steadies_them() {
    let (mut game, [unit, enemy]) =
        duel(hexes()).ruleset("initiative-packs").set("rounds", 1).set("morale", 12).start();
    game.afflict(unit, Shaken);
    game.wound(enemy, 1);
    let tester = |event| if let Event::Morale { unit, .. } = event { Some(unit) } else { None };
    assert_eq!(game.idle().into_iter().filter_map(tester).collect::<Vec<_>>(), [unit]);
    assert!(!game.is(unit, Shaken));
}

#[test]
fn under_redcoats_a_unit_that_fails_is_disorganised_instead() {
    let (mut game, [unit, target]) = duel(hexes()).ruleset("redcoats").start();
    game.turn_cards("9S AS 8S 7S").dice(&[6]).advance();
    game.dice(&[6, 1]).order(unit, aim(target));
    assert_eq!([Disorganised, Shaken].map(|it| game.is(target, it)), [true, false]);
}

#[test]
fn the_classic_dice_come_back_if_their_numbers_are_set() {
    let (mut game, [unit, target]) = duel(hexes()).set("loss-average", 3).acting();
    let gives_ground = [tested(target, Test::GiveGround, 4, 4), fell_back(target, [6, 2])];
    assert_eq!(game.dice(&[6, 4]).order(unit, aim(target))[1..], gives_ground);
    let (mut game, [unit, enemy]) =
        hexes().red("infantry", [3, 2]).black("infantry", [4, 2]).set("melee-recoil", 4).acting();
    let recoils = [tested(enemy, Test::Nerve, 6, 5), tested(enemy, Test::Recoil, 4, 4), fell_back(enemy, [5, 2])];
    assert_eq!(game.dice(&[6, 1, 6, 4]).order(unit, Order::Charge(enemy))[3..], recoils);
}
