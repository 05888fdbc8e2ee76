//! An army that gives way before it is destroyed.

use crate::{
    rules::{
        command::Command,
        event::{Ending, Event, Outcome},
        side::Side::{self, *},
    },
    tests::kit::*,
    words,
};

/// Black has 24 figures, so it is spent at 10 and breaks at 14.
fn table() -> Sketch {
    let table = hexes().black("bolt-action", [9, 2]).black("bolt-action", [9, 4]).with("strength = 11");
    table.red("bolt-action", [2, 2]).red("bolt-action", [2, 4]).objective([6, 0], 11).set("rounds", 3)
}

fn end(mut game: Game) -> (Outcome, u16, usize) {
    let spendings = game.idle().iter().filter(|event| matches!(event, Event::Spent { .. })).count();
    (game.battle.outcome().unwrap(), game.position().turn, spendings)
}

fn won(winner: Side, reason: Ending) -> Outcome {
    Outcome { winner: Some(winner), reason }
}

#[test]
fn a_spent_army_that_is_behind_gives_way_at_the_end_of_the_round_under_every_ruleset() {
    for ruleset in crate::content::Library::built_in().rulesets.keys() {
        let table = table().ruleset(ruleset);
        let table = if ruleset == "restless-natives" { table.set("passes", 2) } else { table };
        let after = |lost| {
            let (mut game, [unit]) = table.start();
            game.wound(unit, lost);
            end(game)
        };
        assert_eq!(after(9), (won(Red, Ending::Nightfall), 3, 0), "{ruleset}");
        assert_eq!(after(10), (won(Red, Ending::Spent), 1, 1), "{ruleset}");
    }
}

#[test]
fn a_spent_army_stays_while_its_ground_keeps_it_ahead_and_until_it_breaks() {
    let (mut game, [unit, other]) = table().start();
    game.battle.impose(Event::Objective { objective: 0, side: Black });
    game.wound(unit, 10);
    assert_eq!(end(game.clone()), (won(Black, Ending::Nightfall), 3, 1));
    game.wound(other, 4);
    assert_eq!(end(game).0, won(Red, Ending::Broken));
}

#[test]
fn it_has_until_the_round_ends_to_get_ahead() {
    let (mut game, [unit]) = table().objective([8, 2], 11).start();
    game.wound(unit, 10);
    game.activate(unit);
    assert!(game.position().is_giving_way(Black));
    let mut passive = game.clone();
    passive.command(Command::End);
    passive.idle();
    let told = "The army of black gave way, spent and behind by 0 points to 10, and red held the field.";
    assert_eq!(words::outcome(passive.position()).unwrap(), told);
    game.order(unit, go([8, 2]));
    assert_eq!(end(game).0, won(Black, Ending::Nightfall));
}
