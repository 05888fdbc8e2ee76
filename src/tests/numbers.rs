//! Each number of the base rules is an option that changes what it says it does.

use super::kit::{classic::hexes, *};
use crate::rules::{
    command::Order,
    condition::Condition,
    event::{Event, Test},
    numbers::Numbers,
    side::Side,
    strength::Sp,
};

/// Something that can be read off a battle in which the first piece acts against the second.
type Measure = fn(&Sketch) -> u16;

fn march(table: &Sketch) -> u16 {
    let (game, [unit]) = table.acting();
    (game.furthest_east(unit) - game.cell(unit)[0]) as u16
}

fn aimed_fire(table: &Sketch) -> u16 {
    let (mut game, [unit, target]) = table.acting();
    let [Event::Volley { roll, .. }] = game.dice(&[1]).order(unit, aim(target))[..] else { panic!("no volley") };
    roll.needs.into()
}

fn charge(table: &Sketch) -> u16 {
    let (mut game, [unit, target]) = table.acting();
    let Event::Melee { rolls, .. } = game.dice(&[1, 1]).order(unit, Order::Charge(target))[1] else {
        panic!("no melee")
    };
    rolls[0].needs.into()
}

/// What the last test needs, after these dice and this order.
fn last_test(table: &Sketch, dice: &[u8], order: Option<Order>, wanted: Test) -> u16 {
    let (mut game, [unit, target]) = table.acting();
    let attack = if wanted == Test::Recoil { Order::Charge(target) } else { fire(target) };
    let needs = |event| match event {
        Event::Test { test, roll, .. } if test == wanted => Some(roll.needs.into()),
        _ => None,
    };
    game.dice(dice).order(unit, order.unwrap_or(attack)).into_iter().find_map(needs).unwrap()
}

fn gun_damage(table: &Sketch) -> u16 {
    let (mut game, [gun, target]) = table.acting();
    game.gun_cards("4S").order(gun, fire(target));
    game.position().losses[Side::Black].total().0
}

fn fusillade(table: &Sketch) -> u16 {
    let (mut game, [unit, target]) = table.acting();
    let Event::Fusillade { total, .. } = game.order(unit, fire(target))[0] else { panic!("no fire by factors") };
    total
}

/// At a target on the lowest ground.
fn range(table: &Sketch) -> u16 {
    let (game, [unit]) = table.start();
    game.position().range_at(unit, game.cell(unit).into(), [11, 2].into()).into()
}

fn morale(table: &Sketch) -> u16 {
    let (game, [unit]) = table.start();
    game.position().morale(unit).into()
}

/// Of the second piece, on losing two figures.
fn nerve(table: &Sketch) -> u16 {
    let (game, [_, unit]) = table.start();
    game.position().nerve_on_losing(unit, game.cell(unit).into(), Sp(2)).needs().into()
}

fn second_activation(table: &Sketch) -> u16 {
    let (mut game, [unit]) = table.acting();
    game.activate(unit);
    game.actions(unit).into()
}

/// What a shaken second piece needs to be hit by a charge, and what it loses with these dice.
fn charge_on_the_shaken(table: &Sketch, dice: &[u8]) -> [u16; 2] {
    let (mut game, [unit, target]) = table.acting();
    game.afflict(target, Condition::Shaken);
    let Event::Melee { rolls, .. } = game.dice(dice).order(unit, Order::Charge(target))[1] else { panic!("no melee") };
    [rolls[0].needs.into(), game.position().losses[Side::Black].total().0]
}

fn column_after_a_failed_charge(table: &Sketch) -> u16 {
    let (mut game, [unit, target]) = table.acting();
    game.dice(&[1, 1]).order(unit, Order::Charge(target));
    game.cell(unit)[0] as u16
}

#[test]
fn every_base_number_has_its_effect() {
    let pair = |kind| hexes().red(kind, [3, 2]).black("infantry", [4, 2]);
    let column = |enemy| hexes().red("infantry", [3, 2]).with("formation = 'column'").black("infantry", enemy);
    let foot = || pair("infantry");
    let apart = || hexes().red("infantry", [0, 2]).black("gun", [11, 0]);
    let led = || foot().chief(Side::Red, 3, [3, 2]);
    let covered = || foot().ground('E', &[[4, 2]]);
    let above = || foot().height(1, &[[3, 2]]);
    let give_ground: Measure = |table| last_test(table, &[6, 1], None, Test::GiveGround);
    let recoil: Measure = |table| last_test(table, &[6, 1, 1], None, Test::Recoil);
    let falls: Measure = |table| last_test(table, &[6, 1, 1], None, Test::LeaderFalls);
    let taken: Measure = |table| last_test(table, &[1], Some(go([1, 2])), Test::LeaderTaken);
    let breaking: Measure = |table| table.start::<0>().0.position().breaking_losses(Side::Black).0;
    let spending: Measure = |table| table.start::<0>().0.position().spending_losses(Side::Black).unwrap_or_default().0;
    let nervous = || foot().set("nerve", 4);
    // The option, a new value, where it shows, and the measure under `classic` and with that value.
    let cases: [(&str, u8, Sketch, Measure, [u16; 2]); _] = [
        ("actions", 3, apart(), march, [2, 3]),
        ("tired", 1, apart(), second_activation, [2, 1]),
        ("road-bonus", 2, apart().lane("RRRRRRRR"), march, [4, 6]),
        ("column-bonus", 2, column([11, 0]), march, [3, 4]),
        ("fire-hit", 3, foot(), aimed_fire, [4, 2]),
        ("fire-aimed", 2, foot(), aimed_fire, [4, 3]),
        ("fire-leader", 2, led(), aimed_fire, [3, 2]),
        ("fire-cover", 2, covered(), aimed_fire, [5, 6]),
        ("fire-column", 2, column([4, 2]), aimed_fire, [5, 6]),
        ("loss-elite", 5, foot().with("quality = 'elite'"), give_ground, [3, 6]),
        ("loss-average", 5, foot(), give_ground, [4, 6]),
        ("loss-poor", 6, foot().with("quality = 'poor'"), give_ground, [5, 7]),
        ("factor-cover", 25, covered().set("fire", "factors"), fusillade, [12, 6]),
        ("factor-column", 75, column([4, 2]).set("fire", "factors"), fusillade, [12, 18]),
        ("height-fire", 2, above(), aimed_fire, [4, 2]),
        ("height-range", 2, above(), range, [2, 4]),
        ("height-melee", 2, above(), charge, [4, 2]),
        ("morale", 7, foot(), morale, [10, 7]),
        ("nerve", 6, nervous(), nerve, [4, 6]),
        ("nerve-leader", 2, nervous().chief(Side::Black, 3, [4, 2]), nerve, [4, 2]),
        ("nerve-heavy", 1, nervous(), nerve, [4, 5]),
        ("support", 1, nervous().black("gun", [5, 2]).black("gun", [4, 1]), nerve, [4, 3]),
        ("leader-reach", 2, nervous().set("nerve-leader", 1).chief(Side::Black, 3, [6, 2]), nerve, [4, 3]),
        ("rout-loss", 3, nervous(), |table| charge_on_the_shaken(table, &[6, 1, 1])[1], [1, 4]),
        ("melee-hit", 6, foot(), charge, [4, 6]),
        ("melee-shaken", 2, foot(), |table| charge_on_the_shaken(table, &[1, 1])[0], [4, 2]),
        ("melee-flank", 2, foot().with("facing = 'east'"), charge, [3, 2]),
        ("melee-leader", 2, led(), charge, [3, 2]),
        ("melee-charge", 2, pair("cavalry"), charge, [3, 2]),
        ("horse-toll", 3, pair("cavalry"), |table| charge_on_the_shaken(table, &[6, 1, 1])[1], [1, 4]),
        ("horse-retires", 3, pair("cavalry"), column_after_a_failed_charge, [3, 0]),
        ("melee-cover", 2, covered(), charge, [5, 6]),
        ("melee-square", 1, pair("cavalry").with("formation = 'square'"), charge, [6, 5]),
        ("melee-recoil", 6, foot(), recoil, [4, 6]),
        ("gun-square", 3, pair("gun").with("formation = 'square'"), gun_damage, [3, 5]),
        ("canister", 1, pair("gun"), gun_damage, [2, 3]),
        ("leader-falls", 7, foot().chief(Side::Black, 3, [4, 2]), falls, [6, 7]),
        ("leader-taken", 2, apart().chief(Side::Black, 3, [1, 2]), taken, [5, 2]),
        ("spent-twelfths", 4, foot(), spending, [0, 3]),
        ("break-twelfths", 4, foot(), breaking, [6, 3]),
    ];
    let declared: Vec<&str> = Numbers::OPTIONS.iter().map(|spec| spec.key).collect();
    assert_eq!(declared, cases.each_ref().map(|case| case.0), "each option needs a case");
    for (key, value, table, measure, expected) in cases {
        assert_eq!([measure(&table), measure(&table.set(key, value))], expected, "{key}");
    }
}
