//! The computer under orders, and on a mission.

use crate::{
    ai::{Player, Seats},
    content::Library,
    lab::play_on,
    rules::{
        battle::Battle,
        command::Command,
        event::{Ending, Event},
        ids::UnitId,
        side::Side::{self, *},
    },
    tests::kit::*,
};

/// To the end, with only this side doing anything.
fn unopposed(game: &mut Game, side: Side) -> Vec<Event> {
    while let Some(decision) = game.battle.run_to_decision() {
        let command = if decision.side == side { Player::Regular.choose(&game.battle) } else { Some(Command::End) };
        game.battle.command(command.unwrap()).unwrap();
    }
    game.battle.take_events()
}

fn cells_of(events: &[Event], mover: UnitId) -> Vec<At> {
    let end = |event: &Event| match event {
        Event::Move { unit, path, .. } if *unit == mover => path.last().map(|&cell| cell.into()),
        _ => None,
    };
    events.iter().filter_map(end).collect()
}

#[test]
fn under_every_ruleset_no_computer_player_moves_a_formation_that_is_to_hold_nor_its_markers() {
    for ruleset in Library::built_in().rulesets.keys() {
        for player in [Player::Random, Player::Regular, Player::Veteran] {
            let table = hexes()
                .objective([6, 2], 9)
                .red("infantry", [0, 2])
                .black("infantry", [9, 2])
                .posted("orders = 'hold'");
            let table =
                table.black("rifles", [9, 4]).posted("orders = 'hold', hidden = true").army(Black, "dummies = [9, 0]");
            let (mut game, []) = table.ruleset(ruleset).set("rounds", 5).start();
            play_on(&mut game.battle, &Seats::new(Player::Regular, player), u64::MAX);
            let events = game.battle.take_events();
            let troops = game.position().scenario().units_of(Black).filter(|&id| !game.position().spec(id).is_leader());
            assert_eq!(troops.flat_map(|id| cells_of(&events, id)).count(), 0, "{ruleset}, {player:?}");
        }
    }
}

#[test]
fn each_of_the_other_orders_takes_a_formation_its_own_way() {
    let last_column = |orders: &str, enemy: i8| {
        let table =
            hexes().black("infantry", [7, 2]).posted(&format!("orders = '{orders}'")).red("garrison", [enemy, 2]);
        let (mut game, [black]) = table.with("strength = 24").head("otherwise = 'black'").set("rounds", 8).start();
        unopposed(&mut game, Black);
        game.cell(black)[0]
    };
    assert!(last_column("attack", 0) <= 2, "even though it would win by waiting");
    assert_eq!([last_column("defend", 0), last_column("delay", 0)], [7, 7]);
    assert!(last_column("defend", 4) < 7);
    assert!((8..11).contains(&last_column("delay", 6)));
    assert_eq!(last_column("withdraw", 0), 11);
}

#[test]
fn an_escort_clears_the_road_and_the_wagons_wait_for_it_and_then_go_through() {
    let table = hexes().ground('R', &(0..12).map(|column| [column, 2]).collect::<Vec<At>>()).red("wagon", [0, 2]);
    let table = table.red("infantry", [1, 1]).red("infantry", [1, 3]).black("infantry", [6, 2]).with("strength = 2");
    let table = table.black("infantry", [11, 6]).with("strength = 24").chief(Black, 3, [11, 6]).set("rounds", 25);
    let head = "otherwise = 'black'\nvictory = [{ side = 'red', exit = { of = '0', at = [11, 2] } }]";
    for seed in 0..10 {
        let (game, [wagon]) = table.clone().head(head).start();
        let mut game = game.with_luck(seed);
        let events = unopposed(&mut game, Red);
        let first_blow =
            events.iter().position(|event| matches!(event, Event::Volley { .. } | Event::Charge { .. })).unwrap();
        assert!(cells_of(&events[..first_blow], wagon).iter().all(|&[column, _]| column <= 3), "{seed}");
        assert!(events.contains(&Event::Exit { unit: wagon }), "{seed}");
    }
}

#[test]
fn an_ambush_lies_low_until_it_has_a_shot_and_then_shows_itself_and_fires() {
    let table = hexes().ground('W', &[[8, 2]]).red("infantry", [2, 2]).black("rifles", [8, 2]).posted("hidden = true");
    let (mut game, [red, hidden]) = table.head("otherwise = 'black'").start();
    for column in [4, 5] {
        game.deal_to(Black);
        assert!(!matches!(Player::Regular.choose(&game.battle), Some(Command::TurnOver(_))));
        game.activate(red);
        game.order(red, go([column, 2]));
    }
    game.deal_to(Black);
    let events: Vec<Event> = (0..3).flat_map(|_| game.command(Player::Regular.choose(&game.battle).unwrap())).collect();
    assert!(matches!(events[0], Event::Reveal { unit, .. } if unit == Some(hidden)));
    assert!(
        events
            .iter()
            .any(|event| matches!(*event, Event::Volley { unit, roll, .. } if unit == hidden && roll.needs == 2))
    );
}

#[test]
fn an_outnumbered_attacker_waits_for_troops_who_are_nearly_due_but_not_for_those_who_are_far_off() {
    let column_after_two_rounds = |round: u16| {
        let table =
            hexes().red("infantry", [1, 2]).red("infantry", [0, 0]).arriving(&format!("round = {round}, at = [0, 2]"));
        let table = table.red("infantry", [0, 0]).brigaded().black("infantry", [10, 2]).black("infantry", [10, 3]);
        let table =
            table.objective([10, 2], 5).head("otherwise = 'black'\nvictory = [{ side = 'red', hold = 'goal' }]");
        let (mut game, [van]) = table.ruleset("command-decks").set("rounds", 20).start();
        let events = unopposed(&mut game, Red);
        let third = events.iter().position(|event| *event == Event::Turn { turn: 3 }).unwrap();
        cells_of(&events[..third], van).last().map_or(1, |&[column, _]| column)
    };
    assert_eq!(column_after_two_rounds(3), 1);
    assert!(column_after_two_rounds(15) > 2);
}

#[test]
fn horse_does_not_go_in_alone_against_a_line_while_its_foot_is_far_behind() {
    let table = hexes().red("cavalry", [3, 2]).red("cavalry", [3, 4]).red("infantry", [0, 3]).objective([10, 3], 5);
    let table = [[10, 2], [10, 3], [10, 4]].into_iter().fold(table, |table, at| table.black("infantry", at));
    let table = table.head("otherwise = 'black'\nvictory = [{ side = 'red', hold = 'goal' }]").ruleset("command-decks");
    for seed in 0..10 {
        let (game, [_, _, foot]) = table.clone().set("rounds", 20).start();
        let events = unopposed(&mut game.with_luck(seed), Red);
        let first_blow =
            events.iter().position(|event| matches!(event, Event::Volley { .. } | Event::Charge { .. })).unwrap();
        assert!(cells_of(&events[..first_blow], foot).last().is_some_and(|&[column, _]| column >= 5), "{seed}");
    }
}

#[test]
fn two_armies_that_must_both_take_the_same_ground_do_not_wait_for_each_other() {
    let head = "victory = [{ side = 'red', hold = 'goal' }, { side = 'black', hold = 'goal' }]";
    let table =
        hexes().objective([6, 2], 1).red("infantry", [0, 2]).black("infantry", [11, 2]).head(head).set("rounds", 12);
    for seed in 0..10 {
        let mut battle = Battle::new(table.setup(), seed);
        play_on(&mut battle, &Seats::new(Player::Regular, Player::Regular), u64::MAX);
        assert_ne!(battle.outcome().unwrap().reason, Ending::Nightfall);
        assert!(battle.position().losses.0.iter().any(|losses| losses.total().0 > 0), "{seed}");
    }
}
