//! Horse and canister.

use crate::{
    rules::{
        command::Order,
        condition::Condition::{Disorganised, Shaken},
        event::{Cause, Event, Test},
    },
    tests::kit::*,
};

fn horse_against(kind: &str) -> Sketch {
    hexes().red("cavalry", [3, 2]).black(kind, [4, 2])
}

#[test]
fn horse_rides_down_a_flank_a_gun_or_shaken_troops_but_only_in_the_open() {
    let turned = || horse_against("infantry").with("facing = 'east'");
    let cases = [
        (horse_against("infantry"), false, 1),
        (horse_against("infantry"), true, 3),
        (horse_against("gun"), false, 3),
        (turned(), false, 3),
        (turned().ground('V', &[[4, 2]]), true, 1),
        (turned().ground('W', &[[3, 2]]), true, 1),
        (turned().with("formation = 'square'"), true, 1),
        (hexes().red("warriors", [3, 2]).black("infantry", [4, 2]).with("facing = 'east'"), true, 1),
    ];
    for (index, (table, is_shaken, toll)) in cases.into_iter().enumerate() {
        let (mut game, [unit, enemy]) = table.black("bolt-action", [11, 0]).acting();
        if is_shaken {
            game.afflict(enemy, Shaken);
        }
        assert_eq!(
            game.dice(&[6, 1, 6]).order(unit, Order::Charge(enemy))[2],
            loss(enemy, toll, Cause::Melee),
            "{index}"
        );
    }
}

#[test]
fn horse_breaks_off_in_good_order_from_slower_troops_that_stand() {
    let (mut game, [unit, enemy]) = horse_against("infantry").acting();
    let retires = [Event::Retire { unit }, fell_back(unit, [2, 2]), fell_back(unit, [1, 2])];
    assert_eq!(game.dice(&[1, 1]).order(unit, Order::Charge(enemy))[2..], retires);
    assert!(!game.position().is_locked(enemy) && !game.is(unit, Shaken));

    let others = [
        horse_against("cavalry"),
        hexes().red("elephants", [3, 2]).black("infantry", [4, 2]),
        horse_against("infantry").lane("..X"),
    ];
    for table in others {
        let (mut game, [unit, enemy]) = table.acting();
        game.dice(&[1, 1]).order(unit, Order::Charge(enemy));
        assert!(game.position().is_locked(unit));
    }
}

#[test]
fn breaking_off_does_not_disorganise_under_redcoats() {
    let (mut game, [unit, enemy]) = horse_against("infantry").ruleset("redcoats").start();
    game.battle.impose(Event::Charge { unit, target: enemy });
    game.turn_cards("AS 2S").dice(&[1, 1]).run();
    assert_eq!((game.cell(unit), game.is(unit, Disorganised)), ([1, 2], false));
}

#[test]
fn canister_costs_two_more_within_four_cells_and_any_heavy_blow_tries_the_nerve() {
    for (column, cards, toll, needs) in [(7, "3S 5S 7S 4S", 4, 6), (8, "3S 5S 7S 9S 4S", 2, 5)] {
        let table = hexes().red("gun", [3, 2]).black("infantry", [column, 2]).black("infantry", [column, 1]);
        let (mut game, [gun, target]) = table.black("infantry", [column, 3]).acting();
        let effects = [loss(target, toll, Cause::Gun), tested(target, Test::Nerve, 6, needs)];
        assert_eq!(game.gun_cards(cards).dice(&[6]).order(gun, fire(target))[1..], effects);
    }
}
