//! Fire by factors, and machine guns.

use super::kit::*;
use crate::rules::{
    command::{Order, Refusal},
    event::{Cause, Event},
    ids::UnitId,
    side::Side,
};

/// The total of the first piece's fire at the second, and the figures that it kills with this D100.
fn fusillade(table: Sketch, order: fn(UnitId) -> Order, d100: u8) -> (u16, u16) {
    let (mut game, [unit, target]) = table.set("fire", "factors").acting();
    let Event::Fusillade { total, .. } = game.dice(&[d100]).order(unit, order(target))[0] else { panic!("no fire") };
    (total, game.position().losses[Side::Black].to(crate::rules::position::LostTo::Arms(Cause::SmallArms)).0)
}

fn rifles(range: i8) -> Sketch {
    hexes().red("bolt-action", [3, 2]).black("infantry", [3 + range, 2])
}

#[test]
fn the_total_is_weapon_factor_by_figures_by_actions_by_terrain() {
    assert_eq!([1, 2, 3].map(|range| fusillade(rifles(range), fire, 100)), [(168, 1), (144, 1), (120, 1)]);
    assert_eq!(fusillade(rifles(3), aim, 100), (240, 2));
    assert_eq!(fusillade(rifles(3).ground('V', &[[6, 2]]), fire, 100), (60, 0));
}

#[test]
fn only_the_figures_that_are_left_fire() {
    let (mut game, [unit, target]) = rifles(3).acting();
    game.wound(unit, 5);
    assert_eq!(game.position().fire_factors(unit, [3, 2].into(), target, 0).total(), 70);
}

#[test]
fn a_whole_hundred_leaves_no_chance_of_more_and_nobody_dies_twice() {
    let ten = hexes().red("bolt-action", [3, 2]).with("strength = 10").black("infantry", [6, 2]);
    assert_eq!(fusillade(ten, fire, 1), (100, 1));
    assert_eq!(fusillade(rifles(1).with("strength = 2"), aim, 1), (336, 2));
}

fn maxim() -> Sketch {
    hexes().red("machine-gun", [3, 2]).black("infantry", [6, 2])
}

#[test]
fn a_machine_gun_rolls_two_dice_and_spends_a_round_on_each() {
    let (mut game, [gun, target]) = maxim().classic().acting();
    let events = game.dice(&[5, 6, 1, 1]).order(gun, fire(target));
    assert_eq!(events[..2], [volley(gun, target, 5, 5), volley(gun, target, 6, 5)]);
    assert_eq!((game.strength(target), game.position().unit(gun).ammunition), (6, Some(18)));
    game.battle.impose(Event::Resupply { unit: gun, ammunition: 1 });
    game.activate(gun);
    assert_eq!(game.dice(&[1]).order(gun, aim(target)), [volley(gun, target, 1, 4)]);
    game.activate(gun);
    assert_eq!(game.check(gun, fire(target)), Err(Refusal::NoAmmunition));
}

#[test]
fn a_machine_gun_moves_or_fires_and_has_factors_of_its_own() {
    assert_eq!(fusillade(maxim(), fire, 20), (120, 2));
    let (mut game, [gun, target]) = maxim().acting();
    game.order(gun, go([4, 2]));
    assert_eq!(game.check(gun, fire(target)), Err(Refusal::GunMoved));
}
