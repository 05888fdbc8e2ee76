//! Victory lines, and units that are not soldiers.

use crate::{
    rules::{
        board::Facing,
        command::{Command, Order, Refusal},
        event::{Ending, Event, Outcome},
        side::Side::{self, *},
        throw::Roll,
    },
    tests::kit::*,
    words::{self, stakes},
};

fn won_by_mission(side: Side) -> Option<Outcome> {
    Some(Outcome { winner: Some(side), reason: Ending::Mission })
}

const BOTH_OUT: &str = "victory = [{ side = 'red', exit = { units = 2, of = '0', at = [[4, 2], [4, 3]] } }]";

#[test]
fn units_of_the_formation_leave_by_an_exit_at_no_loss_and_the_last_that_is_needed_wins_at_once() {
    let table = hexes().red("infantry", [3, 2]).red("infantry", [3, 3]).brigaded().red("cavalry", [2, 2]);
    let (mut game, [first, second, horse]) = table.black("infantry", [10, 2]).head(BOTH_OUT).acting();
    let events = game.order(first, go([4, 2]));
    assert_eq!(events, [moved(first, &[[4, 2]], Facing::East), Event::Exit { unit: first }]);
    assert_eq!((game.position().outcome, game.position().losses[Red].total().0), (None, 0));
    assert_eq!(stakes::task(game.position(), Red).unwrap().brief.text, "Red must get 2 of 0 out (1 so far)");

    game.activate(horse);
    game.order(horse, go([4, 2]));
    assert!(game.position().unit(horse).is_alive(), "it is not of that formation");
    game.activate(second);
    game.order(second, go([4, 3]));
    assert_eq!(game.position().outcome, won_by_mission(Red));
    assert_eq!(words::outcome(game.position()).unwrap(), "Red got all of 0 away.");
}

#[test]
fn a_leader_stays_on_the_table_when_his_troops_leave_it() {
    let table = hexes().chief(Red, 3, [3, 2]).red("infantry", [3, 2]).red("infantry", [0, 0]).brigaded();
    let (mut game, [troops]) = table.black("infantry", [10, 2]).head(BOTH_OUT).acting();
    game.order(troops, go([4, 2]));
    let chief = game.chief(Red);
    assert_eq!((game.cell(chief), game.strength(chief), game.strength(troops)), ([4, 2], 1, 0));
}

#[test]
fn destroying_the_named_formation_wins_though_the_enemy_is_far_from_broken() {
    let table =
        hexes().red("infantry", [3, 2]).black("infantry", [5, 2]).with("strength = 1").black("infantry", [11, 0]);
    let (mut game, [red, quarry]) = table.head("victory = [{ side = 'red', destroy = { of = '1' } }]").acting();
    game.dice(&[6]).order(red, aim(quarry));
    assert_eq!(game.position().outcome, won_by_mission(Red));
}

#[test]
fn at_the_end_ground_that_is_held_comes_before_otherwise_and_otherwise_before_points() {
    let ending = |head: &str, takes_it: bool| {
        let table = hexes().red("infantry", [3, 2]).black("infantry", [10, 2]).objective([4, 2], 1).set("rounds", 1);
        let (mut game, [red]) = table.head(head).acting();
        game.wound(red, 3);
        game.command(if takes_it { Command::Order(red, go([4, 2])) } else { Command::End });
        let would_win = game.position().would_win();
        game.idle();
        assert_eq!(game.position().outcome.unwrap().winner, would_win);
        game.position().outcome
    };
    let hold = "victory = [{ side = 'red', hold = 'goal' }]\n";
    assert_eq!(ending(&format!("{hold}otherwise = 'black'"), true), won_by_mission(Red));
    assert_eq!(ending(&format!("{hold}otherwise = 'black'"), false), won_by_mission(Black));
    assert_eq!(ending("otherwise = 'red'", false), won_by_mission(Red));
    assert_eq!(ending(hold, false), Some(Outcome { winner: Some(Black), reason: Ending::Nightfall }));
}

#[test]
fn an_army_with_a_mission_fights_on_when_it_is_spent_and_loses_when_it_is_broken() {
    let table = hexes().red("infantry", [3, 2]).with("strength = 11").black("infantry", [10, 2]).set("rounds", 3);
    for (lost, outcome) in
        [(6, won_by_mission(Red)), (7, Some(Outcome { winner: Some(Black), reason: Ending::Broken }))]
    {
        let (mut game, [red]) = table.clone().head("otherwise = 'red'").start();
        game.wound(red, lost);
        game.idle();
        assert_eq!((game.position().outcome, game.position().spent[Red]), (outcome, lost == 6));
    }
}

#[test]
fn ground_of_several_cells_changes_hands_only_once_the_enemy_is_out_of_all_of_them() {
    let table = hexes().red("infantry", [3, 2]).black("infantry", [6, 2]).black("infantry", [11, 0]);
    let (mut game, [red, black]) = table.wide_objective([6, 2], &[[5, 2], [4, 2]]).acting();
    game.order(red, go([4, 2]));
    assert_eq!(game.position().holders, [Some(Black)]);
    game.activate(black);
    assert_eq!(game.order(black, go([7, 2])).last(), Some(&Event::Objective { objective: 0, side: Red }));
}

#[test]
fn a_wagon_keeps_to_the_road_at_its_own_pace_never_attacks_and_takes_no_ground() {
    let table = hexes().ground('R', &[[1, 2], [2, 2], [3, 2], [4, 2], [5, 2]]).objective([3, 2], 5);
    let (mut game, [wagon, horse]) =
        table.red("wagon", [1, 2]).black("cavalry", [4, 1]).red("infantry", [0, 0]).acting();
    assert_eq!(game.check(wagon, go([1, 1])), Err(Refusal::OffRoad));
    assert_eq!(game.furthest_east(wagon), 3);
    game.order(wagon, go([3, 2]));
    assert_eq!(game.position().holders, [None]);
    game.activate(horse);
    game.order(horse, go([3, 1]));
    let [_, wagons] = game.position().melee_throws(horse, [3, 1].into(), wagon, true);
    assert!(!wagons.is_possible());
    game.activate(wagon);
    assert_eq!(game.check(wagon, Order::Charge(horse)), Err(Refusal::Harmless));
}

#[test]
fn a_fixed_unit_turns_and_fires_but_neither_moves_nor_gives_ground() {
    for kind in ["garrison", "fixed-gun"] {
        let (mut game, [fixed, enemy]) = hexes().red(kind, [3, 2]).black("infantry", [5, 2]).acting();
        assert_eq!(game.check(fixed, go([2, 2])), Err(Refusal::Fixed));
        assert_eq!([fire(enemy), Order::Face(Facing::West)].map(|order| game.check(fixed, order)), [Ok(()); 2]);
        game.activate(enemy);
        game.dice(&[6, 1]).order(enemy, aim(fixed));
        assert!(game.position().unit(fixed).is_in_disorder() && game.cell(fixed) == [3, 2]);
    }
}

#[test]
fn only_an_army_with_a_zone_deploys_and_only_within_it() {
    let table = hexes().red("infantry", [1, 2]).black("infantry", [10, 2]);
    let (mut game, [_, black]) = table.army(Black, "deploy = { from = [8, 4], to = [5, 0] }").start();
    assert_eq!(game.run().0.map(|decision| decision.side), Some(Black));
    assert!(!game.position().waits_to_deploy(Red));
    assert_eq!(game.check(black, go([9, 2])), Err(Refusal::Deploying));
    game.order(black, go([5, 4]));
    assert_eq!(game.answer(Command::End)[0], Event::Deploy { side: None });
}

#[test]
fn the_log_does_not_say_that_a_wagon_missed() {
    let table = hexes().ground('R', &[[3, 2]]).red("cavalry", [2, 2]).black("wagon", [3, 2]).black("infantry", [9, 0]);
    let (game, [horse, wagon]) = table.start();
    let rolls = [Roll { score: 1, needs: 7 }; 2];
    let said = words::dispatch(&Event::Melee { charger: horse, defender: wagon, rolls }, game.position());
    assert!(said.unwrap().text.ends_with("could not strike back."));
}
