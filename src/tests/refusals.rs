//! Each reason for refusing a command.

use super::kit::*;
use crate::rules::{
    board::Facing,
    command::{
        Command, Order,
        Refusal::{self, *},
    },
    ids::UnitId,
    position::Allowance,
    setup::Drill,
    side::Side,
};

#[track_caller]
fn refuses(game: &Game, unit: UnitId, order: Order, refusal: Refusal) {
    let mut battle = game.battle.clone();
    assert_eq!(battle.command(Command::Order(unit, order)), Err(refusal));
    assert!(battle == game.battle, "a refusal changed the battle");
}

#[test]
fn only_the_unit_picked_by_the_side_with_the_card_takes_orders() {
    let (mut game, [unit, friend, enemy]) = hexes().red("gun", [2, 2]).red("gun", [2, 4]).black("gun", [9, 2]).start();
    assert_eq!(game.battle.check(Command::End), Err(NothingToDecide));
    game.deal_to(Side::Red);
    assert_eq!(game.battle.check(Command::Activate(enemy)), Err(NotYours));
    assert_eq!(game.battle.check(Command::Activate(UnitId(999))), Err(NoSuchUnit));
    refuses(&game, unit, go([3, 2]), NotActing);
    game.command(Command::Activate(unit));
    assert_eq!(game.battle.check(Command::Activate(friend)), Err(NotOffered));
    refuses(&game, friend, go([3, 4]), NotActing);
    refuses(&game, enemy, go([8, 2]), NotYours);
}

#[test]
fn a_destroyed_unit_can_be_neither_picked_nor_attacked() {
    let table = hexes().red("gun", [3, 2]).black("gun", [4, 2]).with("strength = 1").black("infantry", [9, 0]);
    let (mut game, [gun, target]) = table.acting();
    game.gun_cards("4S").order(gun, fire(target));
    game.activate(gun);
    refuses(&game, gun, fire(target), NoSuchUnit);
    game.deal_to(Side::Black);
    assert_eq!(game.battle.check(Command::Activate(target)), Err(NoSuchUnit));
}

#[test]
fn a_refused_move_names_what_is_in_the_way() {
    for table in both_grids() {
        let table = table.ground('~', &[[4, 1]]).ground('X', &[[4, 3]]).height(2, &[[3, 2]]);
        let table = table.red("infantry", [4, 2]).red("leader", [4, 2]).with("ability = 1").red("gun", [5, 2]);
        let (game, [unit]) = table.black("gun", [11, 0]).acting();
        let cases = [
            ([-1, 2], OffBoard),
            ([12, 2], OffBoard),
            ([127, -128], OffBoard),
            ([4, 2], AlreadyThere),
            ([4, 1], River),
            ([4, 3], Impassable),
            ([3, 2], Cliff),
            ([5, 2], Occupied),
            ([11, 0], Occupied),
            ([0, 6], LeaderThere),
            ([9, 2], OutOfReach),
        ];
        cases.into_iter().for_each(|(to, refusal)| refuses(&game, unit, go(to), refusal));
    }
}

#[test]
fn a_facing_or_formation_must_exist_and_be_a_change() {
    for (table, corner) in [(hexes(), Facing::North), (squares(), Facing::NorthEast)] {
        let (game, [horse]) = table.red("cavalry", [2, 2]).black("gun", [9, 2]).acting();
        refuses(&game, horse, Order::Face(corner), NoSuchFacing);
        refuses(&game, horse, Order::Move { to: [3, 2].into(), facing: Some(corner) }, NoSuchFacing);
        refuses(&game, horse, Order::Face(Facing::East), AlreadyFacing);
        refuses(&game, horse, Order::Form(Drill::Square), DrillUnknown);
        refuses(&game, horse, Order::Form(Drill::Line), AlreadyFormed);
    }
}

#[test]
fn a_unit_with_only_its_free_charge_left_can_do_nothing_else() {
    let (mut game, [unit, target]) = hexes().red("infantry", [2, 2]).black("gun", [5, 2]).acting();
    game.order(unit, go([4, 2]));
    refuses(&game, unit, go([3, 2]), Halted);
    for order in [Order::Face(Facing::West), Order::Form(Drill::Square), fire(target)] {
        refuses(&game, unit, order, NoActions);
    }
}

#[test]
fn a_unit_fires_once_and_aims_only_before_doing_anything_else() {
    let (mut game, [unit, target]) = classic::hexes().red("infantry", [2, 2]).black("gun", [4, 2]).acting();
    game.dice(&[1]).order(unit, fire(target));
    refuses(&game, unit, fire(target), AlreadyFired);
    game.activate(unit);
    game.order(unit, go([3, 2]));
    refuses(&game, unit, aim(target), CannotAim);
}

#[test]
fn a_gun_moves_or_fires_and_neither_aims_nor_charges() {
    let (mut game, [gun, target]) = classic::hexes().red("gun", [3, 2]).black("infantry", [4, 2]).acting();
    refuses(&game, gun, aim(target), CannotAim);
    refuses(&game, gun, Order::Charge(target), CannotCharge);
    game.gun_cards("3S").order(gun, fire(target));
    refuses(&game, gun, go([2, 2]), NothingToDecide);
    for order in [go([2, 2]), Order::Face(Facing::East)] {
        game.activate(gun);
        game.order(gun, order);
        refuses(&game, gun, fire(target), GunMoved);
    }
}

#[test]
fn a_gun_carries_ten_rounds() {
    let (mut game, [gun, target]) = hexes().red("gun", [3, 2]).black("infantry", [4, 2]).acting();
    for _ in 0..10 {
        game.gun_cards("3S").order(gun, fire(target));
        game.activate(gun);
    }
    refuses(&game, gun, fire(target), NoAmmunition);
}

#[test]
fn fire_needs_range_sight_and_a_chance_of_hitting() {
    let table = hexes().red("infantry", [4, 2]).with("formation = 'column'").ground('W', &[[5, 2], [2, 2]]);
    let (game, [unit, far, hidden, covered]) =
        table.black("gun", [9, 2]).black("gun", [6, 2]).black("gun", [2, 2]).acting();
    refuses(&game, unit, fire(far), OutOfRange { distance: 5, range: 2 });
    refuses(&game, unit, fire(hidden), NoSight);
    refuses(&game, unit, fire(covered), Hopeless);
    assert_eq!(game.check(unit, aim(covered)), Ok(()));
}

#[test]
fn only_enemy_troops_can_be_attacked() {
    let table = hexes().red("infantry", [4, 2]).red("gun", [3, 2]).black("leader", [5, 2]).with("ability = 1");
    let (game, [unit, friend, leader]) = table.black("gun", [9, 0]).acting();
    for attack in [fire, Order::Charge] {
        refuses(&game, unit, attack(friend), Friendly);
        refuses(&game, unit, attack(leader), TargetIsLeader);
        refuses(&game, unit, attack(UnitId(999)), NoSuchUnit);
    }
}

#[test]
fn horse_cannot_shoot_and_charge_only_the_next_cell_with_no_cliff_between() {
    for table in both_grids() {
        let table = table.red("cavalry", [4, 2]).black("gun", [6, 2]).black("gun", [3, 2]).height(2, &[[3, 2]]);
        let (game, [horse, far, above]) = table.acting();
        refuses(&game, horse, fire(far), Unarmed);
        refuses(&game, horse, Order::Charge(far), NotAdjacent);
        refuses(&game, horse, Order::Charge(above), Cliff);
    }
}

#[test]
fn squares_and_leaders_neither_turn_nor_charge() {
    let table = hexes().red("infantry", [4, 2]).with("formation = 'square'").red("leader", [6, 2]).with("ability = 1");
    let (mut game, [square, leader, target]) = table.black("gun", [5, 2]).acting();
    refuses(&game, square, Order::Face(Facing::West), HasNoFront);
    refuses(&game, square, Order::Charge(target), InSquare);
    game.activate(leader);
    refuses(&game, leader, Order::Face(Facing::West), HasNoFront);
    refuses(&game, leader, Order::Charge(target), CannotCharge);
    refuses(&game, leader, fire(target), Unarmed);
    refuses(&game, leader, go([5, 2]), Occupied);
    refuses(&game, leader, go([11, 6]), LeaderThere);
}

#[test]
fn locked_units_cannot_move_fire_or_be_shot_at() {
    let (mut game, [unit, target, gun]) =
        hexes().red("infantry", [3, 2]).black("gun", [4, 2]).red("gun", [7, 2]).acting();
    game.dice(&[1, 1]).order(unit, Order::Charge(target));
    for order in [go([2, 2]), fire(target)] {
        assert_eq!(game.position().check_order(unit, Allowance::of(2), order), Err(Locked));
    }
    game.activate(gun);
    refuses(&game, gun, fire(target), TargetLocked);
}
