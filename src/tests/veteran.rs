//! `veteran` plays well, and generals keep to their temperaments and their own units.

use super::kit::*;
use crate::{
    ai::{Brief, Effort, Player, Seats, Temperament},
    content::{Choices, Library, Start},
    lab::Batch,
    rules::{
        battle::Battle,
        command::{Command, Order},
        event::Event,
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
fn a_rash_general_charges_more_than_a_steady_one_and_a_cautious_one_less() {
    let charges = Temperament::ALL.map(|temperament| {
        let setup = shipped("even-match");
        let mut seats = Seats::new(Player::Regular, Player::Regular);
        seats.temperaments = setup.scenario.leaders_of(Red).map(|leader| (leader, temperament)).collect();
        let is_reds =
            |event: &&Event| matches!(event, Event::Charge { unit, .. } if setup.scenario.unit(*unit).side == Red);
        let batch = Batch::new(Start::Fresh(setup.clone()), seats, 1);
        (0..20).map(|game| batch.record(game).0.events().iter().filter(is_reds).count()).sum::<usize>()
    });
    assert!(charges[0] * 5 < charges[1] * 4 && charges[1] * 5 < charges[2] * 4, "{charges:?}");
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
