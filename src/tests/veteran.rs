//! `veteran` plays well, and generals keep to their own units.

use super::kit::*;
use crate::{
    ai::{Brief, Effort, Player, Seats},
    content::{Choices, Library, Start},
    lab::Batch,
    rules::{
        battle::Battle,
        command::{Command, Order},
        side::Side::{self, *},
        viewer::Viewer,
    },
    words,
};

const HASTY: Brief = Brief { effort: Effort(60), ..Brief::PLAIN };

fn even_match(ruleset: &str, seed: u64) -> Battle {
    let library = Library::built_in();
    let choices = Choices { ruleset: Some(ruleset.into()), ..Choices::default() };
    Battle::new(library.set_up(&library.scenarios["even-match"], &choices).unwrap(), seed)
}

#[test]
fn it_plays_a_whole_battle_under_every_ruleset_and_gives_a_reason_for_each_order() {
    for ruleset in Library::built_in().rulesets.keys() {
        let mut battle = even_match(ruleset, 4);
        while let Some(decision) = battle.run_to_decision() {
            let choice = [Player::Veteran, Player::Regular][decision.side as usize]
                .consider(&battle.seen_by(Viewer::Side(decision.side)), HASTY)
                .unwrap();
            if let Command::Order(unit, _) = choice.command {
                let reason = words::reason(choice, battle.position()).unwrap();
                assert!(reason.text.starts_with(&battle.position().spec(unit).name), "{reason:?}");
            }
            battle.command(choice.command).unwrap();
        }
        assert!(battle.outcome().is_some());
    }
}

#[test]
fn it_beats_regular_in_a_short_match_that_repeats() {
    let wins = |side: Side| {
        let mut seats = Seats::new(Player::Regular, Player::Regular);
        seats.sides[side] = Player::Veteran;
        let batch = Batch::new(Start::Fresh(shipped("even-match")), seats, 1);
        let tallies = batch.tallies(0..6);
        assert_eq!(batch.tally(0..1), tallies[0]);
        tallies.iter().map(|tally| tally.wins[side]).sum::<u64>()
    };
    assert!(wins(Red) + wins(Black) >= 8);
}

#[test]
fn a_general_orders_only_the_units_that_are_his() {
    let table = hexes().ruleset("command-decks").set("first", "red").red("infantry", [1, 1]).red("infantry", [4, 3]);
    let (mut game, [far, near, enemy]) = table.black("infantry", [6, 3]).start();
    game.turn_cards("2").advance();
    let choice = |player: Player, units| {
        player.consider(&game.battle.seen_by(Viewer::Side(Red)), Brief { only: Some(units), ..HASTY }).unwrap()
    };
    let far_alone = [far];
    let near_alone = [near];
    for player in [Player::Regular, Player::Veteran] {
        assert!(matches!(choice(player, &far_alone).command, Command::Order(unit, Order::Move { .. }) if unit == far));
        assert_eq!(choice(player, &[]).command, Command::End);
    }
    let shot = choice(Player::Regular, &near_alone);
    assert_eq!(shot.command, Command::Order(near, aim(enemy)));
    let name = |unit| &game.position().spec(unit).name;
    assert_eq!(words::advice(shot, game.position()).text, format!("{} should fire on {}.", name(near), name(enemy)));
}

#[test]
fn a_unit_that_stands_is_out_of_the_activation_and_the_rest_go_on() {
    let table = hexes().ruleset("command-decks").set("first", "red").red("infantry", [1, 1]).red("infantry", [4, 3]);
    let (mut game, [first, second, enemy]) = table.black("infantry", [6, 3]).start();
    game.turn_cards("2").advance();
    assert!(game.battle.check(Command::Stand(enemy)).is_err());
    let foreseen = game.battle.seen_by(Viewer::Umpire).with_standing(first).unwrap();
    game.command(Command::Stand(first));
    assert!(!game.to_act().contains(&first) && game.to_act().contains(&second));
    assert_eq!(foreseen.units_to_act().collect::<Vec<_>>(), game.to_act());
    assert!(game.battle.check(Command::Stand(first)).is_err());
    assert!(game.check(first, go([2, 1])).is_err());
}

#[test]
fn a_hint_is_the_next_thing_that_it_would_do_but_stand() {
    let mut stands = 0;
    for ruleset in ["command-decks", "initiative-packs", "solferino"] {
        let mut battle = even_match(ruleset, 2);
        while let Some(decision) = battle.run_to_decision() {
            let viewer = Viewer::Side(decision.side);
            let hint = Player::Veteran.consider_past_stands(battle.seen_by(viewer), HASTY).unwrap();
            let mut done = None;
            while done.is_none() && battle.decision() == Some(decision) {
                let command = Player::Veteran.consider(&battle.seen_by(viewer), HASTY).unwrap().command;
                battle.command(command).unwrap();
                done = Some(command).filter(|command| !matches!(command, Command::Stand(_)));
                stands += usize::from(done.is_none());
            }
            assert_eq!(hint.command, done.unwrap_or(Command::End), "{ruleset}");
        }
    }
    assert!(stands > 0);
}

#[test]
fn more_work_looks_wider_and_further() {
    let battle = even_match("bundock", 1);
    let [usual, more] = [1, 4].map(|times| Effort(times * Effort::USUAL.0).scope(battle.position()));
    assert!(more.breadth > usual.breadth && more.finalists > usual.finalists && more.horizon > usual.horizon);
}
