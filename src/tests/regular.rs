//! `regular` makes use of what each sequence offers.

use super::kit::*;
use crate::{
    ai::{Player::*, Seats},
    content::{Choices, Library, Start},
    lab::Batch,
    rules::{
        battle::Battle,
        command::{Command, Order},
        event::Event,
        side::Side::{self, *},
    },
};

fn even_match(ruleset: &str, seats: Seats) -> Batch {
    let choices = Choices { ruleset: Some(ruleset.into()), ..Choices::default() };
    let start = Library::built_in().start("even-match", &choices).unwrap();
    Batch::new(start, seats, 1)
}

fn choice(game: &Game) -> Command {
    Regular.choose(&game.battle).unwrap()
}

#[test]
fn it_beats_random_three_times_in_four_from_either_side_under_every_ruleset() {
    let mut wins = Vec::new();
    for ruleset in Library::built_in().rulesets.keys() {
        for (side, seats) in Side::BOTH.into_iter().zip([Seats::new(Regular, Random), Seats::new(Random, Regular)]) {
            wins.push((ruleset, side, even_match(ruleset, seats).tally(0..60).wins[side]));
        }
    }
    assert!(wins.iter().all(|&(.., won)| won >= 45), "{wins:?}");
}

#[test]
fn it_plays_every_kind_of_special_card() {
    let library = Library::built_in();
    for (ruleset, options) in [("restless-natives", vec![("passes".into(), "6".into())]), ("redcoats", Vec::new())] {
        let choices = Choices { ruleset: Some(ruleset.into()), options, ..Choices::default() };
        let setup = library.set_up(&library.scenarios["even-match"], &choices).unwrap();
        let mut unplayed: Vec<&str> = setup.specials.iter().map(|card| &*card.name).collect();
        let batch = Batch { start: Start::Fresh(setup.clone()), ..even_match(ruleset, Seats::new(Regular, Regular)) };
        for game in 0..30 {
            for event in batch.record(game).0.events() {
                if let Event::Play { special, .. } = event {
                    unplayed.retain(|name| *name != setup.special(*special).name);
                }
            }
        }
        assert_eq!(unplayed, [""; 0], "{ruleset}");
    }
}

#[test]
fn it_passes_a_card_to_the_subordinate_who_has_most_to_do_with_it() {
    for (leader, is_passed) in [("leader = 0", true), ("quality = 'average'", false)] {
        let table =
            hexes().ruleset("restless-natives").subordinate(Red, 2, [0, 0]).red("bolt-action", [5, 2]).with(leader);
        let (mut game, [deputy, unit]) = table.black("warriors", [7, 2]).set("fire", "factors").start();
        for (leader, special) in game.position().hands.clone() {
            game.battle.impose(Event::Discard { leader, special: Some(special) });
        }
        game.turn_cards("2H").advance();
        if is_passed {
            assert_eq!(choice(&game), Command::Delegate(deputy));
            game.answer(Command::Delegate(deputy));
        }
        assert_eq!(choice(&game), Command::Activate(unit));
    }
}

#[test]
fn a_leader_takes_along_a_unit_that_has_a_good_shot() {
    let table = hexes().ruleset("redcoats").set("fire", "factors").chief(Red, 3, [5, 2]).red("bolt-action", [5, 2]);
    let (mut game, [unit]) = table.black("warriors", [7, 2]).start();
    game.turn_cards("AS 9S 2S 3S").dice(&[6]).advance();
    assert_eq!(choice(&game), Command::Activate(unit));
}

#[test]
fn its_free_action_is_a_shot_or_else_flight_from_a_losing_fight() {
    for (charger, defender, shoots, flees) in [
        ("warriors", "infantry", true, false),
        ("elephants", "cavalry", false, true),
        ("light-foot", "warriors", false, false),
    ] {
        let table = hexes().ruleset("command-decks").set("first", "red").red(charger, [3, 2]).black(defender, [4, 2]);
        let (mut game, [enemy, unit]) = table.start();
        game.advance();
        game.order(enemy, Order::Charge(unit));
        game.dice(&[1, 6]).answer(Command::End);
        let order = shoots.then_some(fire(enemy)).or(flees.then_some(Order::Withdraw));
        assert_eq!(choice(&game), order.map_or(Command::End, |order| Command::Order(unit, order)), "{defender}");
    }
}

#[test]
fn it_stops_a_phase_when_a_move_is_not_worth_the_risk_of_a_joker() {
    for (jokers, moves) in [(0, true), (8, false)] {
        let table = hexes().ruleset("initiative-packs").set("red-jokers", jokers).red("warriors", [3, 2]);
        let (mut game, [unit]) = table.black("warriors", [8, 2]).start();
        game.turn_cards("KD 2S").advance();
        assert_eq!(choice(&game), if moves { Command::Activate(unit) } else { Command::End });
    }
}

#[test]
fn it_takes_no_account_of_jokers_when_a_general_excuses_the_draw() {
    let table = hexes().ruleset("initiative-packs").set("red-jokers", 8).set("general-leads", "yes");
    let (mut game, [unit]) = table.chief(Red, 3, [3, 2]).red("warriors", [3, 2]).black("warriors", [8, 2]).start();
    game.turn_cards("KD 2S").advance();
    assert_eq!((game.battle.hazard(unit), choice(&game)), (0.0, Command::Activate(unit)));
}

#[test]
fn random_gives_each_legal_command_equally_often_although_some_moves_are_blocked() {
    let table = hexes().red("cavalry", [3, 2]).red("infantry", [4, 2]).black("infantry", [4, 4]);
    let (game, [horse]) = table.acting();
    let setup = table.setup();
    let legal = game.battle.legal_commands();
    assert!(legal.len() < game.battle.likely_commands().len());
    let games = (0..8000).map(|seed| {
        let mut battle = Battle::new(setup.clone(), seed);
        battle.luck().turn_cards.stack(cards("KH"));
        battle.run_to_decision();
        battle.command(Command::Activate(horse)).unwrap();
        battle.run_to_decision();
        Random.choose(&battle).unwrap()
    });
    let chosen: Vec<Command> = games.collect();
    assert!(chosen.iter().all(|command| legal.contains(command)));
    for command in &legal {
        let count = chosen.iter().filter(|&other| other == command).count();
        assert_frequency(count as u64, 8000, 1.0 / legal.len() as f64, &format!("{command:?}"));
    }
}
