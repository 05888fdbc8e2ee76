//! Charges, rounds of melee and locks, under the classic rules.

use super::kit::{
    classic::{both_grids, hexes, squares},
    *,
};
use crate::rules::{
    board::Facing,
    command::{Order, Refusal},
    event::{Cause, Event, Test},
    ids::UnitId,
    side::Side,
    strength::Sp,
};

fn face_off(table: &Sketch, charger: &str, defender: &str) -> Sketch {
    table.clone().red(charger, [3, 2]).black(defender, [4, 2])
}

/// The first piece has charged the second, and both have missed.
fn locked<const N: usize>(table: &Sketch) -> (Game, [UnitId; N]) {
    let (mut game, pieces) = table.acting();
    game.dice(&[1, 1]).order(pieces[0], Order::Charge(pieces[1]));
    (game, pieces)
}

/// The scores needed when the first piece charges the second, as shown and as rolled.
fn needs(table: &Sketch) -> [u8; 2] {
    let (mut game, [unit, target]) = table.acting();
    let shown = game.position().melee_throws(unit, game.cell(unit).into(), target, true).map(|throw| throw.needs());
    let events = game.dice(&[1, 1]).order(unit, Order::Charge(target));
    assert!(events.contains(&melee(unit, target, shown.map(|needs| (1, needs)))), "{events:?}");
    shown
}

/// What follows the rolls of a charge, given all its dice.
fn after_charge(table: &Sketch, dice: &[u8]) -> (Game, [UnitId; 2], Vec<Event>) {
    let (mut game, pieces @ [unit, target]) = table.acting();
    let events = game.dice(dice).order(unit, Order::Charge(target)).split_off(2);
    (game, pieces, events)
}

#[test]
fn a_charge_locks_both_units_fights_a_round_and_ends_the_activation() {
    for table in both_grids() {
        let (mut game, [unit, target]) = face_off(&table, "infantry", "infantry").acting();
        let events = game.dice(&[3, 3]).order(unit, Order::Charge(target));
        assert_eq!(events, [Event::Charge { unit, target }, melee(unit, target, [(3, 4), (3, 4)])]);
        assert!(game.position().is_locked(unit) && game.position().is_locked(target));
        assert_eq!(game.battle.decision(), None);
    }
}

#[test]
fn a_charge_is_free_after_a_move_but_not_after_a_volley() {
    for table in both_grids() {
        let (mut game, [unit, target]) = table.red("infantry", [2, 2]).black("infantry", [5, 2]).acting();
        let mut hasty = game.clone();
        hasty.order(unit, go([4, 2]));
        assert_eq!(hasty.check(unit, Order::Charge(target)), Ok(()));
        game.order(unit, go([3, 2]));
        game.activate(unit);
        game.order(unit, go([4, 2]));
        game.dice(&[1]).order(unit, fire(target));
        assert_eq!(game.check(unit, Order::Charge(target)), Err(Refusal::NothingToDecide));
    }
}

#[test]
fn a_hex_has_three_front_edges_and_a_square_one() {
    let from = |table: Sketch, at| needs(&table.red("infantry", at).black("infantry", [4, 2]));
    let hex = [[3, 1], [3, 2], [3, 3], [4, 1], [5, 2], [4, 3]].map(|at| from(hexes(), at));
    assert_eq!(hex, [[4, 4], [4, 4], [4, 4], [3, 4], [3, 4], [3, 4]]);
    assert_eq!([[3, 2], [4, 1], [5, 2], [4, 3]].map(|at| from(squares(), at)), [[4, 4], [3, 4], [3, 4], [3, 4]]);
}

#[test]
fn a_leader_and_a_unit_type_count_for_either_side() {
    for table in both_grids() {
        let foot = face_off(&table, "infantry", "infantry");
        assert_eq!(needs(&foot.clone().chief(Side::Red, 1, [3, 2])), [3, 4]);
        assert_eq!(needs(&foot.chief(Side::Black, 1, [4, 2])), [4, 3]);
        assert_eq!(needs(&face_off(&table, "light-foot", "infantry")), [5, 4]);
        assert_eq!(needs(&face_off(&table, "infantry", "gun")), [4, 5]);
    }
}

#[test]
fn an_enemy_in_cover_or_uphill_is_one_harder_to_hit_but_not_two() {
    for table in both_grids().map(|table| face_off(&table, "infantry", "infantry")) {
        assert_eq!(needs(&table.clone().ground('E', &[[4, 2]])), [5, 4]);
        assert_eq!(needs(&table.clone().height(1, &[[4, 2]])), [5, 4]);
        assert_eq!(needs(&table.clone().height(1, &[[3, 2]])), [4, 5]);
        assert_eq!(needs(&table.ground('V', &[[4, 2]]).height(1, &[[4, 2]])), [5, 4]);
    }
}

#[test]
fn horse_gain_one_on_the_charge_in_the_open_and_only_then() {
    for table in both_grids() {
        let charge = face_off(&table, "cavalry", "infantry");
        assert_eq!(needs(&charge), [3, 4]);
        assert_eq!(needs(&charge.clone().ground('M', &[[3, 2]])), [4, 4]);
        assert_eq!(needs(&charge.clone().ground('M', &[[4, 2]])), [4, 4]);
        assert_eq!(needs(&face_off(&table, "infantry", "cavalry")), [4, 4]);
        let (mut game, [horse, foot]) = locked(&charge);
        assert_eq!(game.dice(&[3, 3]).activate(horse), [melee(horse, foot, [(3, 4), (3, 4)])]);
    }
}

#[test]
fn a_square_has_no_flank_and_is_strong_against_horse() {
    for table in both_grids() {
        let from_behind =
            |kind| needs(&table.clone().red(kind, [5, 2]).black("infantry", [4, 2]).with("formation = 'square'"));
        assert_eq!([from_behind("infantry"), from_behind("cavalry")], [[4, 4], [6, 2]]);
    }
}

#[test]
fn a_hit_costs_a_figure_and_on_a_further_four_drives_the_unit_out_of_the_lock() {
    for table in both_grids().map(|table| face_off(&table, "infantry", "infantry")) {
        let (game, [_, target], events) = after_charge(&table, &[4, 3, 3]);
        assert_eq!(events, [loss(target, 1, Cause::Melee), tested(target, Test::Recoil, 3, 4)]);
        assert!(game.position().is_locked(target));
        let (game, [_, target], events) = after_charge(&table, &[4, 3, 4]);
        assert_eq!(events[1..], [tested(target, Test::Recoil, 4, 4), fell_back(target, [5, 2])]);
        assert_eq!(game.position().locks, []);
    }
}

#[test]
fn when_both_are_hit_the_defender_falls_back_only_if_the_charger_stands() {
    for table in both_grids().map(|table| face_off(&table, "infantry", "infantry")) {
        let (_, [unit, target], events) = after_charge(&table, &[6, 6, 6]);
        assert_eq!(events[..2], [loss(target, 1, Cause::Melee), loss(unit, 1, Cause::Melee)]);
        assert_eq!(events[2..], [tested(unit, Test::Recoil, 6, 4), fell_back(unit, [2, 2])]);
        let (_, _, events) = after_charge(&table, &[6, 6, 1, 6]);
        assert_eq!(events[3..], [tested(target, Test::Recoil, 6, 4), fell_back(target, [5, 2])]);
    }
}

#[test]
fn a_unit_that_cannot_fall_back_from_melee_stays_and_fights_on() {
    for table in both_grids() {
        let (game, [_, target], events) = after_charge(&face_off(&table.lane(".....~"), "infantry", "gun"), &[6, 1, 6]);
        assert_eq!(events, [loss(target, 1, Cause::Melee), tested(target, Test::Recoil, 6, 4)]);
        assert!(game.position().is_locked(target));
    }
}

#[test]
fn destroying_a_unit_frees_its_enemy_and_its_cell() {
    let table = face_off(&hexes(), "infantry", "infantry").with("strength = 1").black("infantry", [9, 0]);
    let (mut game, [unit, target], events) = after_charge(&table, &[6, 1]);
    assert_eq!(events, [loss(target, 1, Cause::Melee)]);
    assert_eq!(game.activate(unit), []);
    assert_eq!(game.check(unit, go([4, 2])), Ok(()));
}

#[test]
fn activating_either_locked_unit_fights_a_round_and_nothing_else() {
    for table in both_grids() {
        let (mut game, pair @ [unit, target]) = locked(&face_off(&table, "infantry", "infantry"));
        for active in pair {
            assert_eq!(game.dice(&[2, 3]).activate(active), [melee(unit, target, [(2, 4), (3, 4)])]);
            assert_eq!(game.battle.decision(), None);
        }
    }
}

#[test]
fn a_lone_defender_turns_to_its_attacker_after_a_round() {
    for table in both_grids() {
        let table = face_off(&table, "infantry", "infantry").with("facing = 'east'");
        let (mut game, [unit, target], events) = after_charge(&table, &[1, 1]);
        assert_eq!(events, [Event::Face { unit: target, facing: Facing::West }]);
        assert_eq!(game.dice(&[1, 1]).activate(unit), [melee(unit, target, [(1, 4), (1, 4)])]);
    }
}

#[test]
fn a_locked_unit_may_be_charged_by_a_second_enemy_and_then_fights_both() {
    for table in both_grids() {
        let (mut game, [first, target, second]) =
            locked(&face_off(&table, "infantry", "infantry").red("guards", [5, 2]));
        game.activate(second);
        game.dice(&[1, 1]).order(second, Order::Charge(target));
        let rounds = [melee(first, target, [(1, 4), (1, 4)]), melee(second, target, [(2, 3), (2, 4)])];
        assert_eq!(game.dice(&[1, 1, 2, 2]).activate(target), rounds);
        // Falling back from the first round ends both locks, so there is no second.
        assert!(matches!(game.dice(&[6, 1, 6]).activate(target)[..], [_, _, _, Event::FallBack { .. }]));
        assert_eq!(game.position().locks, []);
    }
}

#[test]
fn the_odds_shown_for_a_charge_are_the_real_frequencies() {
    let (game, pair @ [unit, target]) = face_off(&hexes(), "cavalry", "gun").acting();
    let throws = game.position().melee_throws(unit, [3, 2].into(), target, true);
    let mut struck = [0; 2];
    for seed in 0..10_000 {
        let mut after = game.with_luck(seed);
        after.order(unit, Order::Charge(target));
        for (count, id) in struck.iter_mut().zip(pair) {
            *count += u64::from(game.position().unit(id).strength - after.position().unit(id).strength == Sp::ONE);
        }
    }
    assert_frequency(struck[1], 10_000, throws[0].chance().into(), "the charger's hits");
    assert_frequency(struck[0], 10_000, throws[1].chance().into(), "the defender's hits");
}
