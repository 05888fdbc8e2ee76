//! Small arms, and the retreats that they cause, under the classic rules.

use super::kit::{
    classic::{both_grids, hexes},
    *,
};
use crate::rules::{
    board::Facing,
    command::{Order, Refusal},
    event::{Cause, Event, Test},
    side::Side,
    strength::Sp,
};

fn firing_lines(table: Sketch) -> Sketch {
    table.red("infantry", [2, 2]).black("infantry", [4, 2])
}

/// The score that the first piece needs against the second, as shown and as rolled.
fn needs(table: &Sketch, aimed: bool) -> u8 {
    let (mut game, [unit, target]) = table.acting();
    let shown = game.position().fire_throw(unit, target, aimed.into()).needs();
    assert_eq!(game.dice(&[1]).order(unit, Order::Fire { target, aimed }), [volley(unit, target, 1, shown)]);
    shown
}

#[test]
fn fire_hits_on_five_and_on_four_for_giving_up_the_move() {
    for table in both_grids().map(firing_lines) {
        assert_eq!([needs(&table, false), needs(&table, true)], [5, 4]);
    }
}

#[test]
fn a_leader_adds_one_to_fire_and_a_column_takes_one_off() {
    for table in both_grids() {
        assert_eq!(needs(&firing_lines(table.clone()).chief(Side::Red, 3, [2, 2]), false), 4);
        let column = table.red("infantry", [2, 2]).with("formation = 'column'").black("infantry", [4, 2]);
        assert_eq!(needs(&column, false), 6);
    }
}

#[test]
fn only_woods_villages_and_works_give_cover() {
    for table in both_grids().map(firing_lines) {
        let needed =
            ['W', 'V', 'E', ':', 'R', 'M', 'F', 'B'].map(|it| needs(&table.clone().ground(it, &[[4, 2]]), false));
        assert_eq!(needed, [6, 6, 6, 5, 5, 5, 5, 5]);
    }
}

#[test]
fn a_one_always_misses() {
    let table = firing_lines(hexes()).chief(Side::Red, 3, [2, 2]).set("fire-hit", 2);
    assert_eq!(needs(&table, true), 2);
}

#[test]
fn muskets_reach_two_cells_and_rifles_three() {
    for table in both_grids() {
        for (kind, range) in [("infantry", 2), ("rifles", 3)] {
            let table = table.clone().red(kind, [4, 2]).black("gun", [4 - range, 2]).black("gun", [5 + range, 2]);
            let (game, [unit, near, far]) = table.acting();
            assert_eq!(game.check(unit, fire(near)), Ok(()));
            let distance = range as u8 + 1;
            let range = range as u8;
            assert_eq!(game.check(unit, fire(far)), Err(Refusal::OutOfRange { distance, range }));
        }
    }
}

#[test]
fn a_unit_may_move_and_fire_in_either_order_but_aiming_takes_the_whole_activation() {
    for table in both_grids().map(firing_lines) {
        let (mut game, [unit, target]) = table.acting();
        game.dice(&[1]).order(unit, fire(target));
        assert_eq!(game.order(unit, go([1, 2])), [moved(unit, &[[1, 2]], Facing::West)]);
        game.activate(unit);
        game.order(unit, go([2, 2]));
        assert_eq!(game.dice(&[4]).order(unit, fire(target)), [volley(unit, target, 4, 5)]);
        game.activate(unit);
        game.dice(&[1]).order(unit, aim(target));
        assert!(!game.battle.is_acting(unit));
    }
}

#[test]
fn a_unit_turns_to_its_target_unless_it_is_a_square() {
    for table in both_grids() {
        let table = table.red("infantry", [4, 2]).red("infantry", [0, 2]).with("formation = 'square'");
        let (mut game, [unit, _, target]) = table.clone().black("gun", [2, 2]).acting();
        let events = game.dice(&[1]).order(unit, fire(target));
        assert_eq!(events, [Event::Face { unit, facing: Facing::West }, volley(unit, target, 1, 5)]);
        let (mut game, [_, square, target]) = table.with("facing = 'west'").black("gun", [2, 2]).start();
        game.activate(square);
        assert_eq!(game.dice(&[1]).order(square, fire(target)), [volley(square, target, 1, 5)]);
    }
}

#[test]
fn a_hit_costs_a_figure_by_quality_or_else_a_cell_of_ground() {
    for table in both_grids().map(firing_lines) {
        for (quality, worst) in [("elite", 2), ("average", 3), ("poor", 4)] {
            for score in 1..=6 {
                let (mut game, [unit, target]) = table.clone().with(&format!("quality = '{quality}'")).acting();
                let result = if score <= worst { loss(target, 1, Cause::SmallArms) } else { fell_back(target, [5, 2]) };
                let expected = [volley(unit, target, 5, 5), tested(target, Test::GiveGround, score, worst + 1), result];
                assert_eq!(game.dice(&[5, score]).order(unit, fire(target)), expected);
            }
        }
    }
}

#[test]
fn a_unit_loses_the_figure_sooner_than_fall_back_into_forbidden_ground() {
    for table in both_grids().map(|table| firing_lines(table.lane("."))) {
        let blocked = [
            table.clone().ground('~', &[[5, 2]]),
            table.clone().ground('X', &[[5, 2]]),
            table.clone().height(2, &[[5, 2]]),
            table.clone().height(2, &[[2, 2], [4, 2]]),
            table.clone().black("gun", [5, 2]),
            table.clone().red("gun", [5, 2]),
            table.chief(Side::Red, 3, [5, 2]),
        ];
        for table in blocked {
            let (mut game, [unit, target]) = table.acting();
            assert_eq!(game.position().chance_hit_kills([2, 2].into(), target), 1.0);
            assert_eq!(game.dice(&[6, 6]).order(unit, fire(target))[2..], [loss(target, 1, Cause::SmallArms)]);
        }
    }
}

#[test]
fn a_unit_does_not_fall_back_off_the_table() {
    for table in both_grids() {
        let (mut game, [unit, target]) = table.lane(".").red("infantry", [9, 2]).black("infantry", [11, 2]).acting();
        assert_eq!(game.dice(&[6, 6]).order(unit, fire(target))[2..], [loss(target, 1, Cause::SmallArms)]);
    }
}

#[test]
fn a_unit_falls_back_aslant_when_the_cell_behind_is_closed() {
    for table in both_grids() {
        let (mut game, [unit, target]) = firing_lines(table).ground('~', &[[5, 2], [4, 3]]).acting();
        assert_eq!(game.dice(&[6, 6]).order(unit, fire(target))[2..], [fell_back(target, [4, 1])]);
    }
}

#[test]
fn a_square_may_be_forced_back() {
    let (mut game, [unit, target]) = firing_lines(hexes()).with("formation = 'square'").acting();
    assert_eq!(game.dice(&[6, 6]).order(unit, fire(target))[2..], [fell_back(target, [5, 2])]);
}

#[test]
fn the_odds_shown_for_a_volley_are_the_real_frequencies() {
    let open = firing_lines(hexes());
    let tables = [open.clone().with("quality = 'poor'"), open.clone().ground('W', &[[4, 2]]), open.lane(".....~")];
    for (table, aimed) in tables.iter().flat_map(|table| [(table, false), (table, true)]) {
        let (game, [unit, target]) = table.acting();
        let hit = f64::from(game.position().fire_throw(unit, target, aimed.into()).chance());
        let kill = hit * f64::from(game.position().chance_hit_kills([2, 2].into(), target));
        let mut hits = 0;
        let mut kills = 0;
        for seed in 0..10_000 {
            let mut game = game.with_luck(seed);
            game.order(unit, Order::Fire { target, aimed });
            let killed = game.position().unit(target).strength < Sp(8);
            kills += u64::from(killed);
            hits += u64::from(killed || game.cell(target) != [4, 2]);
        }
        assert_frequency(hits, 10_000, hit, "hits");
        assert_frequency(kills, 10_000, kill, "figures lost");
    }
}
