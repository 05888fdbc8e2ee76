//! `regular` handles an army as a general would. Each table gives red all the cards.

use super::kit::*;
use crate::{
    ai::Player::Regular,
    rules::{
        command::{Command, Order},
        condition::Condition::Shaken,
        event::Event,
        ids::UnitId,
        side::Side::*,
    },
};

/// Plays this many rounds, in which black does nothing.
fn unopposed(game: &mut Game, rounds: u16) -> Vec<Event> {
    while let Some(decision) = game.battle.run_to_decision().filter(|_| game.position().turn <= rounds) {
        let command = if decision.side == Red { Regular.choose(&game.battle).unwrap() } else { Command::End };
        game.battle.command(command).unwrap();
    }
    game.battle.take_events()
}

fn field() -> Sketch {
    hexes().set("red-cards", 250).set("black-cards", 1)
}

fn first_plan(game: &mut Game) -> (UnitId, Option<Order>, Option<Order>) {
    game.deal_to(Red);
    let choice = crate::ai::Seats::new(Regular, Regular).choose(&game.battle).unwrap();
    let (unit, order) = choice.aim.unwrap();
    (unit, order, choice.then)
}

fn gap(game: &Game, unit: UnitId) -> u8 {
    game.position().nearest_troops(Black, game.cell(unit).into()).unwrap().0
}

#[test]
fn a_stronger_army_that_is_winning_on_ground_sits_tight_and_one_that_is_losing_attacks() {
    let table =
        field().red("guards", [2, 2]).red("infantry", [2, 3]).red("infantry", [2, 1]).black("infantry", [10, 2]);
    for (village, holder) in [([2, 2], Red), ([10, 2], Black)] {
        let (mut game, units @ [keeper, _, _]) = table.clone().ground('V', &[village]).objective(village, 8).start();
        game.battle.impose(Event::Objective { objective: 0, side: holder });
        unopposed(&mut game, 4);
        let columns = units.map(|unit| game.cell(unit)[0]);
        match holder {
            Red => assert!(game.cell(keeper) == village && columns.iter().all(|&column| column <= 4), "{columns:?}"),
            Black => assert!(columns.iter().all(|&column| column >= 6), "{columns:?}"),
        }
    }
}

#[test]
fn an_army_that_cannot_answer_the_enemys_fire_attacks_although_it_is_ahead() {
    let table = field().red("warriors", [2, 2]).red("warriors", [2, 3]).black("rifles", [5, 2]).objective([0, 2], 8);
    let mut game = table.start::<0>().0;
    game.battle.impose(Event::Objective { objective: 0, side: Red });
    assert!(unopposed(&mut game, 1).iter().any(|event| matches!(event, Event::Charge { .. })));
}

#[test]
fn it_brings_up_the_whole_army_instead_of_pushing_one_unit() {
    let table = (1..=4).fold(field(), |table, row| table.red("infantry", [0, row])).black("infantry", [11, 2]);
    let (mut game, units) = table.start::<4>();
    unopposed(&mut game, 3);
    let gaps = units.map(|unit| gap(&game, unit));
    let [least, most] = [gaps.iter().min(), gaps.iter().max()].map(|gap| *gap.unwrap());
    assert!(most <= 7 && most - least <= 2, "{gaps:?}");
}

#[test]
fn horse_keeps_off_a_steady_line_and_rides_at_it_once_it_is_shaken() {
    let table =
        field().red("cavalry", [3, 2]).black("infantry", [7, 2]).black("infantry", [7, 1]).black("infantry", [7, 3]);
    let table = table.red("infantry", [0, 0]);
    let (mut game, [horse, enemy]) = table.start();
    let mut steady = game.clone();
    assert!(!unopposed(&mut steady, 1).iter().any(|event| matches!(event, Event::Charge { .. })));
    game.afflict(enemy, Shaken);
    let (unit, _, then) = first_plan(&mut game);
    assert_eq!((unit, then), (horse, Some(Order::Charge(enemy))));
}

#[test]
fn a_gun_with_no_target_goes_round_what_hides_the_enemy_and_opens_fire() {
    let wood = [[4, 1], [4, 2], [4, 3]];
    let mut game = field().ground('W', &wood).red("gun", [3, 2]).black("warriors", [7, 2]).start::<0>().0;
    assert!(unopposed(&mut game, 3).iter().any(|event| matches!(event, Event::Shot(_))));
}

#[test]
fn a_gun_races_up_a_road_for_an_objective_only_if_no_enemy_is_near_it() {
    let road: Vec<At> = (0..5).map(|column| [column, 2]).collect();
    let table = field().ground('R', &road).ground('V', &[[5, 2]]).ground('W', &[[7, 2]]).objective([5, 2], 8);
    let table = table.red("gun", [2, 2]).red("infantry", [0, 4]);
    let is_taken = [[8, 2], [9, 2]].map(|enemy| {
        let mut game = table.clone().black("infantry", enemy).start::<0>().0;
        unopposed(&mut game, 1).contains(&Event::Objective { objective: 0, side: Red })
    });
    assert_eq!(is_taken, [false, true]);
}

#[test]
fn a_unit_that_is_nearly_destroyed_is_drawn_out_of_danger() {
    let table =
        field().red("warriors", [5, 2]).red("bolt-action", [0, 0]).black("infantry", [7, 2]).black("infantry", [7, 3]);
    let (mut game, [wreck]) = table.start();
    game.wound(wreck, 6);
    unopposed(&mut game, 2);
    assert!(gap(&game, wreck) >= 4, "{:?}", game.cell(wreck));
}

#[test]
fn a_leader_rides_to_a_shaken_unit_and_it_rallies() {
    let table = field().chief(Red, 3, [1, 2]).red("infantry", [4, 2]).black("infantry", [11, 2]).set("nerve", 6);
    let (mut game, [unit]) = table.start();
    game.afflict(unit, Shaken);
    let rallied = Event::Steady { unit, leader: Some(game.chief(Red)) };
    assert!(unopposed(&mut game, 2).contains(&rallied));
}

#[test]
fn a_leader_leaves_a_unit_that_is_about_to_be_destroyed() {
    let table = field().chief(Red, 3, [5, 2]).red("warriors", [5, 2]).red("bolt-action", [2, 2]);
    let (mut game, [wreck]) = table.black("infantry", [7, 2]).black("infantry", [6, 3]).start();
    game.wound(wreck, 7);
    unopposed(&mut game, 1);
    assert_eq!(game.position().escort(wreck), None);
}

#[test]
fn foot_goes_to_stand_beside_a_gun_that_the_enemy_could_charge() {
    for gun_row in [1, 5] {
        let table = field().red("warriors", [3, 3]).red("gun", [4, gun_row]).black("cavalry", [8, 3]);
        let (mut game, [foot, gun]) = table.objective([1, 3], 1).start();
        game.battle.impose(Event::Objective { objective: 0, side: Red });
        unopposed(&mut game, 1);
        assert_eq!(game.position().supporters(gun, game.cell(gun).into()).collect::<Vec<_>>(), [foot]);
    }
}

#[test]
fn horse_goes_after_a_bare_gun_but_not_a_screened_one_even_if_support_adds_no_nerve() {
    let gaps = [[10, 2], [8, 2]].map(|escort| {
        let table = field().set("support", 0).red("cavalry", [1, 2]).red("infantry", [0, 2]);
        let (mut game, [horse]) = table.black("machine-gun", [7, 2]).black("warriors", escort).start();
        unopposed(&mut game, 1);
        gap(&game, horse)
    });
    assert!(gaps[0] < gaps[1], "{gaps:?}");
}
