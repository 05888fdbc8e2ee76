//! What the table says of the cards to come, of who is winning, and of how the battle can end.

use super::kit::{Game, Sketch, hexes, shipped, volley};
use crate::{
    rules::{command::Command, condition::Condition, position::Position, side::Side},
    words::{card_count, dispatch, stakes},
};

fn counted(game: &Game) -> Vec<String> {
    card_count(game.position()).lines.into_iter().map(|line| line.text).collect()
}

/// Each with a `!` if it is near.
fn endings(game: &Game) -> Vec<String> {
    let endings = stakes::endings(game.position()).into_iter();
    endings.map(|ending| ending.brief.text + if ending.is_near { "!" } else { "" }).collect()
}

fn duel(ruleset: &str) -> Sketch {
    let armies = hexes().red("infantry", [1, 2]).with("strength = 11").black("infantry", [10, 2]).with("strength = 23");
    armies.ruleset(ruleset).set("rounds", 9)
}

#[test]
fn the_last_joker_is_warned_of_with_its_chance_and_only_in_the_last_pass() {
    let (mut game, [_, _]) = duel("restless-natives").start();
    game.turn_cards("2H joker 3H").run();
    assert_eq!(
        (endings(&game).pop().unwrap(), &*counted(&game)[0]),
        ("after 2 more Jokers".into(), "To come 25  26, 2 Jokers")
    );
    game.answer(Command::End);
    assert_eq!(endings(&game).pop().unwrap(), "last Joker: 2% next card!");
    assert_eq!(counted(&game), ["To come 24  26, the last Joker", "Next card 47%  51%"]);

    let (mut game, [_, _]) = duel("restless-natives").set("passes", 2).start();
    game.turn_cards("joker 3H").run();
    assert_eq!(endings(&game).pop().unwrap(), "after 3 more Jokers");
}

#[test]
fn each_ending_counts_down_to_the_loss_that_brings_it() {
    let (mut game, [red, black]) = duel("commanders-pack").start();
    game.deal_to(Side::Red);
    assert_eq!(
        endings(&game),
        ["night in 9 rounds", "defeat after 7  14 more losses", "or, if behind on points, 5 10"]
    );
    game.wound(red, 5);
    game.wound(black, 2);
    game.command(Command::End);
    assert_eq!(endings(&game)[1..], ["defeat after 2  12 more losses!", "loses this round if still behind!"]);
    let lead = stakes::the_lead(game.position()).brief;
    assert!(lead.text.ends_with("ahead by 3 (ground 0–0, kills 5–2)") && lead.badges == [(0, Side::Black)], "{lead:?}");
}

#[test]
fn breaking_off_counts_the_units_that_are_out_of_action() {
    let brigade = duel("redcoats").red("infantry", [1, 0]).red("infantry", [1, 4]);
    let (mut game, [red, ..]) = brigade.start::<4>();
    game.run();
    assert_eq!(endings(&game).pop().unwrap(), "or 2  1 more units down!");
    game.afflict(red, Condition::Disorganised);
    assert_eq!(endings(&game).pop().unwrap(), "or 1  1 more units down!");
}

#[test]
fn the_count_gives_the_risk_of_the_ace_and_the_actions_left_in_a_deck() {
    let (mut game, [_, _]) = duel("initiative-packs").set("red-cards", 8).set("black-cards", 3).start();
    game.run();
    assert_eq!(counted(&game), ["10 left: Ace 10%, Joker 10%", "5 left: Ace 20%, Joker 20%"]);

    let decks = duel("command-decks").set("first", "red").set("red-deck", "brilliant").set("black-deck", "buffoon");
    let (mut game, [_, _]) = decks.start();
    game.turn_cards("1").run();
    assert_eq!(counted(&game), ["4 twos, 4 threes, 1 Joker", "4 ones, 4 twos, 1 three, 1 Joker"]);
}

#[test]
fn in_plain_text_a_name_that_both_armies_have_is_told_apart() {
    let setup = shipped("teugen-hausen");
    let position = Position::opening(setup);
    let [french, austrian] =
        Side::BOTH.map(|side| position.troops(side).find(|&id| position.spec(id).name == "Corps Cavalry").unwrap());
    let line = dispatch(&volley(french, austrian, 1, 4), &position).unwrap();
    assert_eq!(line.units, [french, austrian]);
    let plain = line.with_armies_named(&position).text;
    assert!(plain.starts_with("Corps Cavalry of France fired on Corps Cavalry of Austria and"), "{plain}");
}
