//! The commander's pack.

use std::collections::BTreeSet;

use crate::rules::{
    cards::{Card, PackId, Suit},
    command::{Command, Question},
    event::Event,
    sequence::StageKind,
    side::Side,
};
use crate::tests::kit::*;

fn commanders(red: u8, black: u8) -> Sketch {
    let table = hexes().ruleset("commanders-pack").chief(Side::Red, red, [0, 6]).chief(Side::Black, black, [11, 6]);
    table.red("infantry", [0, 2]).black("infantry", [11, 2])
}

fn pack(table: &Sketch) -> Vec<Card> {
    table.start::<0>().0.position().pack(PackId::Main).unwrap().unseen.clone()
}

fn counts(table: &Sketch) -> [usize; 2] {
    let pack = pack(table);
    Side::BOTH.map(|side| pack.iter().filter(|card| card.suit().unwrap().side() == side).count())
}

#[test]
fn by_colour_a_commander_has_twenty_cards_plus_his_ability_all_different() {
    assert_eq!(counts(&commanders(1, 5)), [21, 25]);
    assert_eq!(counts(&commanders(4, 3)), [24, 23]);
    assert_eq!(BTreeSet::from_iter(pack(&commanders(5, 5))).len(), 50);
}

#[test]
fn by_suit_a_commander_has_eight_cards_plus_his_ability_of_one_suit() {
    let table = commanders(1, 5).set("ownership", "suit");
    assert_eq!(counts(&table), [9, 13]);
    let suits: BTreeSet<Suit> = pack(&table).into_iter().filter_map(Card::suit).collect();
    assert_eq!(suits, [Suit::Hearts, Suit::Spades].into());
}

#[test]
fn any_count_may_be_set_for_either_side() {
    assert_eq!(counts(&commanders(3, 3).set("red-cards", 1)), [1, 23]);
    assert_eq!(counts(&commanders(3, 3).set("red-cards", 250).set("black-cards", 250)), [250, 250]);
    assert_eq!(counts(&commanders(3, 2).set("black-cards", 9).set("black-cards", "auto")), [23, 22]);
}

#[test]
fn set_up_warns_when_the_counts_differ_by_six_to_five() {
    let warnings = |red, black| commanders(3, 3).set("red-cards", red).set("black-cards", black).setup().warnings();
    assert_eq!(warnings(24, 20), ["With 20 cards against 24, black will struggle to answer the enemy's moves."]);
    assert_eq!(warnings(5, 6), ["With 5 cards against 6, red will struggle to answer the enemy's moves."]);
    assert!(warnings(25, 21).is_empty() && warnings(20, 20).is_empty());
}

#[test]
fn the_pack_is_shuffled_before_the_first_card() {
    let (mut game, []) = commanders(3, 3).start();
    let (_, events) = game.turn_cards("KS").run();
    let cards = pack(&commanders(3, 3));
    let pack = PackId::Main;
    let card = "KS".parse().unwrap();
    assert_eq!(events[..2], [Event::Start { seed: 1 }, Event::Turn { turn: 1 }]);
    assert_eq!(
        events[2..],
        [Event::Pack { pack, cards }, Event::Shuffle { pack, size: 46 }, Event::Card { pack, card, unit: None }]
    );
}

#[test]
fn a_card_offers_every_unit_and_leader_of_its_colour_the_same_ones_again() {
    let (mut game, [red, black]) = commanders(3, 3).classic().start();
    game.turn_cards("KH KD QH KC KS");
    for unit in [red, red, red, black, black] {
        let side = game.position().unit(unit).side;
        let decision = game.run().0.unwrap();
        let chief = game.position().chiefs[side];
        assert_eq!((decision.side, decision.leader, decision.question), (side, chief, Question::WhoActs));
        assert_eq!(
            game.battle.legal_commands(),
            [Command::Activate(chief.unwrap()), Command::Activate(unit), Command::End]
        );
        game.command(Command::Activate(unit));
        assert_eq!(game.battle.allowance(unit).unwrap().actions, 2);
        assert_eq!(game.command(Command::End), []);
    }
}

#[test]
fn a_card_may_be_left_unused() {
    let (mut game, []) = commanders(3, 3).start();
    game.deal_to(Side::Black);
    assert_eq!(game.command(Command::End), [Event::Pass { side: Side::Black }]);
    assert_eq!(game.battle.stage(), Some(StageKind::End));
}

#[test]
fn the_same_cards_are_reshuffled_only_when_the_pack_runs_out() {
    let table = commanders(2, 4).set("rounds", 69);
    let (mut game, []) = table.start();
    let mut passes: Vec<Vec<Card>> = Vec::new();
    while game.battle.run_to_decision().is_some() {
        for event in game.battle.take_events() {
            match event {
                Event::Shuffle { .. } => passes.push(Vec::new()),
                Event::Card { card, .. } => passes.last_mut().unwrap().push(card),
                _ => {}
            }
        }
        game.command(Command::End);
    }
    assert_eq!(BTreeSet::from_iter(&passes).len(), 3, "three passes, each in an order of its own");
    for pass in passes {
        assert_eq!((pass.len(), BTreeSet::from_iter(pass)), (46, BTreeSet::from_iter(pack(&table))));
    }
}

#[test]
fn each_card_is_as_likely_as_any_other_to_come_first() {
    let table = commanders(3, 3).set("red-cards", 3).set("black-cards", 2);
    let (game, []) = table.start();
    let first = |seed| {
        let mut game = game.with_luck(seed);
        game.run();
        game.position().card.unwrap().1
    };
    let firsts: Vec<Card> = (0..10_000).map(first).collect();
    for card in pack(&table) {
        assert_frequency(firsts.iter().filter(|&&first| first == card).count() as u64, 10_000, 0.2, &card.name());
    }
}
