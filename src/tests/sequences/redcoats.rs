//! `redcoats`: the eleven steps. Cards are dealt to red's leaders, red's troops, and then black's.

use super::*;
use crate::{
    ai::{Player, Seats},
    content::{Choices, Library, save::Saved},
    lab::play_on,
    rules::{
        cards::PackId,
        command::{Order, Refusal},
        condition::Condition::{Disorganised, Impetuous},
        event::{Outcome, Test},
        ids::UnitId,
        sequence::StageKind,
        setup::Drill,
        side::Side::*,
    },
};

fn pair(kind: &str, enemy: At) -> Sketch {
    hexes().ruleset("redcoats").red(kind, [3, 2]).black("infantry", enemy)
}

/// For a `pair`: the red unit acts first, then the black one, and then the chiefs.
const UNIT_FIRST: &str = "9S AS 10S 2S";

fn rolled(unit: UnitId, dice: &[u8], faces: u8) -> Event {
    Event::Points { unit, dice: dice.into(), faces }
}

fn with_points<const N: usize>(table: &Sketch, points: u8) -> (Game, [UnitId; N]) {
    let (mut game, units) = table.start();
    game.dice(&[points]).next(UNIT_FIRST);
    (game, units)
}

fn activated(events: &[Event]) -> Vec<UnitId> {
    events
        .iter()
        .flat_map(|event| if let Event::Activate { units, .. } = event { &units[..] } else { &[] })
        .copied()
        .collect()
}

/// Leaves all orders unused and stops before the recovery stage.
fn to_recovery(game: &mut Game) -> Vec<Event> {
    while let Some(stage) = game.battle.stage().filter(|&stage| stage != StageKind::End) {
        if !game.battle.run_stage(stage) {
            game.battle.command(Command::End).unwrap();
        }
    }
    game.battle.take_events()
}

#[test]
fn everybody_gets_an_open_card_each_turn_from_a_reshuffled_pack() {
    let (mut game, [unit]) = with_points(&pair("infantry", [9, 2]).set("rounds", 3), 6);
    assert_eq!(game.position().unit(unit).card, Some(cards("AS")[0]));
    let events = game.idle();
    assert_eq!((cards_after(&events, is_shuffle), cards_after(&events, is_turn)), (vec![4, 4, 0], vec![4, 4]));
    assert_eq!(game.ending(), Some(Ending::Nightfall));
}

#[test]
fn each_acts_once_from_the_ace_up_with_ties_hearts_clubs_diamonds_spades() {
    let table = pair("infantry", [9, 2]).red("gun", [0, 0]).black("gun", [11, 0]).set("rounds", 1);
    let (mut game, [foot, enemy, gun, enemy_gun]) = table.start();
    let events = game.turn_cards("KH 7S 7C AS 7D 7H").idle();
    assert_eq!(activated(&events), [game.chief(Black), enemy_gun, gun, enemy, foot, game.chief(Red)]);
}

#[test]
fn with_more_than_52_to_deal_to_a_pack_is_added() {
    for (guns, size) in [(48, 52), (49, 104)] {
        let cells = (0..guns).map(|index| [index % 12, [0, 1, 3, 4, 5][index as usize / 12]]);
        let (mut game, []) = cells.fold(pair("gun", [9, 2]), |table, at| table.red("gun", at)).start();
        let everybody = guns as usize + 4;
        assert_eq!(game.pack(PackId::Main).len(), size);
        assert_eq!(cards_after(&game.advance(), is_shuffle), [everybody]);
    }
}

#[test]
fn only_a_leader_dealt_a_court_card_gains_a_heroic_card_up_to_three() {
    let (mut game, []) = pair("infantry", [9, 2]).start();
    for held in [1, 2, 3, 3] {
        game.turn_cards("JH KH 10S KS").run();
        let hands = [Red, Black].map(|side| game.position().hand(game.chief(side)).count());
        assert_eq!((hands, game.position().hands.len()), ([held, 0], held));
        to_recovery(&mut game);
    }
}

#[test]
fn action_points_are_a_d6_for_foot_and_guns_a_d8_for_warriors_and_a_d12_for_riders() {
    for (kind, faces) in [("infantry", 6), ("gun", 6), ("warriors", 8), ("cavalry", 12), ("camelry", 12)] {
        let (mut game, [unit]) = pair(kind, [9, 2]).start();
        assert_has(&game.dice(&[faces]).next(UNIT_FIRST), rolled(unit, &[faces], faces));
        assert_eq!(game.actions(unit), faces);
    }
    let (mut game, []) = pair("gun", [9, 2]).start();
    assert_has(&game.dice(&[5]).next("AS 2S 3S 4S"), rolled(game.chief(Red), &[5], 12));
}

#[test]
fn a_cell_a_shot_or_a_charge_costs_two_and_a_formation_change_one() {
    for (kind, points, column) in [("infantry", 1, 3), ("infantry", 5, 5), ("cavalry", 5, 5), ("cavalry", 12, 9)] {
        let (game, [unit]) = with_points(&pair(kind, [11, 0]), points);
        assert_eq!(game.furthest_east(unit), column, "{kind} with {points}");
    }
    let (mut game, [unit, enemy]) = with_points(&pair("infantry", [5, 2]), 6);
    game.dice(&[1]).order(unit, fire(enemy));
    assert_eq!((game.actions(unit), game.check(unit, fire(enemy))), (4, Err(Refusal::AlreadyFired)));
    game.order(unit, go([4, 2]));
    assert_eq!((game.actions(unit), game.check(unit, Order::Charge(enemy))), (2, Ok(())));
    game.order(unit, Order::Form(Drill::Column));
    assert_eq!((game.actions(unit), game.check(unit, Order::Charge(enemy))), (1, Err(Refusal::NoActions)));
}

#[test]
fn slow_ground_ends_the_movement_whatever_points_are_left() {
    let (mut game, [unit]) = with_points(&pair("cavalry", [11, 0]).lane(".....W"), 12);
    assert_eq!(game.furthest_east(unit), 5);
    game.order(unit, go([5, 2]));
    assert_eq!((game.actions(unit), game.check(unit, go([6, 2]))), (8, Err(Refusal::Halted)));
}

#[test]
fn a_charge_is_fought_after_the_next_deal_which_leaves_out_those_in_it() {
    let (mut game, [unit, enemy]) = with_points(&pair("infantry", [4, 2]).chief(Black, 3, [4, 2]), 2);
    assert_eq!(game.order(unit, Order::Charge(enemy)), [Event::Charge { unit, target: enemy }]);
    let rest = to_recovery(&mut game);
    assert_eq!((activated(&rest), rest.iter().any(is_melee)), (vec![game.chief(Red)], false));
    let events = game.dice(&[1, 1, 12]).next("5S");
    let dealt = Event::Card { pack: PackId::Main, card: cards("5S")[0], unit: Some(game.chief(Red)) };
    assert_eq!(events[1..4], [Event::Turn { turn: 2 }, dealt, melee(unit, enemy, [(1, 4), (1, 3)])]);
}

#[test]
fn a_leader_takes_along_his_own_units_beside_him_on_his_roll_capped_at_their_die() {
    let table =
        pair("infantry", [11, 0]).chief(Red, 3, [2, 2]).red("cavalry", [1, 2]).red("gun", [2, 1]).red("gun", [5, 2]);
    let table = table.subordinate(Red, 1, [0, 0]).red("gun", [2, 3]).with("leader = 5");
    let (mut game, [foot, _, horse, acted, far, _, others]) = table.start();
    game.dice(&[1]).next("2S 9S 3S 4S AS 5S 6S 7S 8S");
    assert_eq!(game.to_act(), [acted]);
    game.dice(&[9]).answer(Command::End);
    for unit in [acted, far, others] {
        assert_eq!(game.battle.check(Command::Activate(unit)), Err(Refusal::NotOffered));
    }
    assert_eq!([foot, horse].map(|unit| game.actions(unit)), [6, 9]);
    game.answer(Command::Activate(foot));
    assert_eq!((game.battle.is_acting(foot), game.actions(foot)), (true, 6));
    let later = activated(&to_recovery(&mut game));
    assert!(later.contains(&horse) && !later.contains(&foot), "{later:?}");
}

#[test]
fn horse_and_camels_of_either_side_bolt_on_a_red_card_on_the_first_turn_only() {
    let cases = [
        ("cavalry", "3H", true),
        ("camelry", "3D", true),
        ("cavalry", "3C", false),
        ("infantry", "3H", false),
        ("elephants", "3H", false),
    ];
    for (kind, card, bolts) in cases {
        let (mut game, [_, _, unit]) = pair("gun", [9, 6]).black(kind, [11, 0]).start();
        let events = game.turn_cards(&format!("{UNIT_FIRST} {card}")).run().1;
        assert_eq!(events.contains(&became(unit, Impetuous, true)), bolts, "{kind} with {card}");
    }
    let (mut game, [horse]) = with_points(&pair("cavalry", [11, 2]), 6);
    to_recovery(&mut game);
    assert_has(&game.dice(&[7]).next("9S AH 10S 2S"), rolled(horse, &[7], 12));
}

#[test]
fn impetuous_horse_ride_first_at_the_nearest_enemy_on_2d12_until_they_charge_it() {
    let (mut game, [horse, _, near]) = pair("cavalry", [11, 0]).black("gun", [9, 2]).start();
    let events = game.dice(&[2, 3, 6]).next("9S KH 10S AS 2S");
    assert_has(&events, rolled(horse, &[2, 3], 12));
    assert_eq!((activated(&events)[0], game.cell(horse), game.is(horse, Impetuous)), (horse, [5, 2], true));
    assert!(!activated(&to_recovery(&mut game)).contains(&horse));

    let events = game.dice(&[12, 12, 6]).next("9S 10S AS 2S");
    assert_eq!((turned(&events).len(), game.position().unit(horse).card), (4, None));
    assert_has(&events, Event::Charge { unit: horse, target: near });
    assert_eq!((game.cell(horse), game.is(horse, Impetuous)), ([8, 2], false));
}

/// Black has three units, of which the first is shot back and disorganised in the first turn.
fn driven_back(change: impl Fn(Sketch) -> Sketch) -> (Game, UnitId) {
    let table = change(pair("infantry", [5, 2]).classic()).black("gun", [11, 0]).black("gun", [11, 4]);
    let (mut game, [unit, enemy]) = with_points(&table, 2);
    assert_has(&game.dice(&[6, 6]).order(unit, fire(enemy)), became(enemy, Disorganised, true));
    assert!(!activated(&to_recovery(&mut game)).contains(&enemy));
    (game, enemy)
}

#[test]
fn a_unit_that_falls_back_is_disorganised_and_gets_no_card_until_it_recovers() {
    for (score, recovers) in [(3, false), (4, true)] {
        let (mut game, enemy) = driven_back(|table| table);
        assert_eq!(game.dice(&[score]).advance()[0], tested(enemy, Test::Recover, score, 4));
        assert_eq!(game.position().unit(enemy).card.is_some(), recovers);
        assert_eq!(game.is(enemy, Disorganised), !recovers);
    }
}

#[test]
fn recovery_counts_quality_a_leader_and_the_option() {
    let cases: [(fn(Sketch) -> Sketch, u8); _] = [
        (|table| table.with("quality = 'elite'"), 3),
        (|table| table.with("quality = 'poor'"), 5),
        (|table| table.chief(Black, 3, [6, 2]), 3),
        (|table| table.set("recover-on", 6), 6),
    ];
    for (change, needs) in cases {
        let (mut game, enemy) = driven_back(change);
        assert_eq!(game.dice(&[1]).advance()[0], tested(enemy, Test::Recover, 1, needs));
    }
}

#[test]
fn a_side_breaks_off_when_half_its_units_are_destroyed_or_fail_to_recover() {
    let broke_off = Some(Outcome { winner: Some(Red), reason: Ending::BrokeOff });
    for (percent, score, outcome) in [("50", 1, broke_off), ("50", 6, None), ("51", 1, None), ("25", 6, broke_off)] {
        let (mut game, enemy) = driven_back(|table| table.black("gun", [9, 0]).set("break-off", percent));
        game.wound(UnitId(enemy.0 + 1), 4);
        game.dice(&[score]).advance();
        assert_eq!(game.battle.outcome(), outcome, "{percent}% and a {score}");
    }
}

#[test]
fn nobody_acts_on_a_card_that_has_been_passed_or_lost() {
    let choices = Choices { ruleset: Some("redcoats".into()), ..Choices::default() };
    let start = Library::built_in().start("even-match", &choices).unwrap();
    for seed in 90230..90270 {
        let Saved::Battle(mut save) = start.game(Seats::new(Player::Random, Player::Random), seed, true) else {
            panic!()
        };
        save.record.with_battle(|battle| play_on(battle, &save.players, u64::MAX));
        let mut position = save.record.opening();
        let mut highest = None;
        let mut lost = Vec::new();
        for event in save.record.events() {
            position.apply(event);
            match *event {
                Event::Turn { .. } => (highest, lost) = (None, Vec::new()),
                Event::Condition { unit, condition: Disorganised, holds: true } => lost.push(unit),
                Event::Charge { target, .. } => lost.push(target),
                // Two dice are for a bolt, which has no card.
                Event::Points { unit, ref dice, .. } if dice.len() == 1 => {
                    let card = position.unit(unit).card;
                    assert!(card > highest && !lost.contains(&unit), "seed {seed}, round {}: {unit:?}", position.turn);
                    highest = card;
                }
                _ => {}
            }
        }
    }
}
