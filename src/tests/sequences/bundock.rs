//! `bundock`, its morale test, and `colonial-hex`.

use super::*;
use crate::rules::{
    cards::PackId,
    command::{Order, Refusal},
    condition::Condition::Shaken,
    ids::UnitId,
    side::Side::{self, *},
};

fn pair() -> Sketch {
    hexes().ruleset("bundock").red("infantry", [3, 2]).black("infantry", [5, 2])
}

/// Spends a card on the unit, which throws these dice.
fn pick(game: &mut Game, card: &str, unit: UnitId, dice: &[u8]) -> Vec<Event> {
    game.next(card);
    game.dice(dice).answer(Command::Activate(unit))
}

fn owners(table: &Sketch) -> [Side; 4] {
    let (mut game, []) = table.start();
    ["2H", "2D", "2C", "2S"].map(|card| {
        game.next(card);
        game.battle.decision().unwrap().side
    })
}

#[test]
fn an_ordinary_pack_is_reshuffled_only_when_it_runs_out_and_a_round_is_a_card_a_unit() {
    let (mut game, []) = pair().red("gun", [0, 0]).set("rounds", 40).start();
    assert_eq!(game.pack(PackId::Main), sorted(Card::full_pack().collect()));
    let events = game.idle();
    assert_eq!(cards_after(&events, is_shuffle), [52, 52, 16]);
    assert_eq!(cards_after(&events, is_turn), [3; 40]);
    assert_eq!(game.ending(), Some(Ending::Nightfall));
}

#[test]
fn cards_belong_by_colour_or_three_suits_to_one() {
    assert_eq!(owners(&pair()), [Red, Red, Black, Black]);
    assert_eq!(owners(&pair().set("ownership", "red-three")), [Red, Red, Red, Black]);
    assert_eq!(owners(&pair().set("ownership", "black-three")), [Red, Black, Black, Black]);
}

#[test]
fn by_suit_a_card_is_for_its_leaders_and_their_units_and_passes_to_an_heir() {
    let table = pair().set("ownership", "suit").subordinate(Red, 2, [0, 0]).red("gun", [1, 0]).with("leader = 2");
    let table = table.subordinate(Red, 1, [0, 4]).red("gun", [1, 4]).with("leader = 4");
    let (mut game, [own, enemy, second, his, third, hers]) = table.start();
    let chief = game.chief(Red);
    let enemy_chief = game.chief(Black);
    let offers = [
        ("2H", vec![chief, third, own, hers]),
        ("2D", vec![second, his]),
        ("2C", vec![enemy_chief, enemy]),
        ("2S", vec![enemy_chief, enemy]),
    ];
    for (card, units) in offers {
        game.next(card);
        assert_eq!((game.battle.decision().unwrap().leader, game.to_act()), (Some(units[0]), units), "{card}");
    }
    game.fell(second, Some(chief));
    game.next("3D");
    assert_eq!(game.to_act(), [chief, own, his]);
}

#[test]
fn a_court_card_activates_two_different_units_only_with_the_option() {
    for (option, card, is_pair) in [("yes", "JH", true), ("yes", "10H", false), ("no", "KH", false)] {
        let (mut game, [unit, _, gun]) = pair().red("gun", [0, 0]).set("court-pair", option).start();
        pick(&mut game, card, unit, &[1, 1]);
        assert_eq!(turned(&game.next("2S")).is_empty(), is_pair, "{card}");
        if is_pair {
            assert_eq!(game.to_act(), [game.chief(Red), gun]);
            let events = game.dice(&[2, 3]).answer(Command::Activate(gun));
            assert_has(&events, Event::Morale { unit: gun, dice: [2, 3], needs: 10 });
            assert_eq!(turned(&game.answer(Command::End)), cards("2S"));
        }
    }
}

#[test]
fn a_unit_tests_morale_each_time_that_it_is_picked_and_a_leader_never() {
    let (mut game, [unit, enemy]) = pair().classic().start();
    for card in ["2H", "3D", "4H"] {
        let events = pick(&mut game, card, unit, &[4, 6]);
        assert_eq!(events[1..], [Event::Morale { unit, dice: [4, 6], needs: 10 }]);
        assert_eq!((game.actions(unit), game.check(unit, fire(enemy))), (2, Ok(())));
    }
    let chief = game.chief(Red);
    assert_eq!(pick(&mut game, "5H", chief, &[]).len(), 1);
}

#[test]
fn morale_counts_losses_quality_and_a_leader() {
    let table = |quality| hexes().ruleset("bundock").red("infantry", [3, 2]).with(quality).black("gun", [9, 2]);
    let average = || table("quality = 'average'");
    // The figures lost, the score needed, and the throws of 36 that pass.
    let cases = [
        (average(), 1, 10, 33),
        (average(), 2, 9, 30),
        (average(), 7, 7, 21),
        (table("quality = 'elite'"), 0, 11, 35),
        (table("quality = 'poor'"), 0, 9, 30),
        (average().chief(Red, 1, [3, 2]), 0, 11, 35),
    ];
    for (table, lost, needs, throws) in cases {
        let (mut game, [unit]) = table.red("guards", [0, 0]).start();
        game.wound(unit, lost);
        assert_eq!(game.battle.chance_to_obey(unit), throws as f32 / 36.0);
        assert_has(&pick(&mut game, "2H", unit, &[1, 1]), Event::Morale { unit, dice: [1, 1], needs });
    }
}

#[test]
fn a_unit_that_fails_may_not_advance_fire_or_charge_for_that_activation() {
    let (mut game, [unit, enemy]) = pair().classic().start();
    assert_has(&pick(&mut game, "2H", unit, &[5, 6]), became(unit, Shaken, true));
    for order in [go([4, 2]), fire(enemy), Order::Charge(enemy)] {
        assert_eq!(game.check(unit, order), Err(Refusal::Shaken), "{order:?}");
    }
    assert_eq!(game.check(unit, go([1, 2])), Ok(()));
    assert_has(&game.next("2S"), became(unit, Shaken, false));
}

#[test]
fn a_unit_that_fails_by_three_falls_back_even_from_a_melee() {
    for (dice, cell) in [([4, 5], [3, 2]), ([4, 6], [2, 2])] {
        let (mut game, [unit]) = pair().set("morale", 7).start();
        pick(&mut game, "2H", unit, &dice);
        assert_eq!((game.cell(unit), game.is(unit, Shaken)), (cell, true));
    }
    let (mut game, [unit, enemy]) = pair().set("morale", 7).start();
    pick(&mut game, "2H", unit, &[1, 1]);
    game.order(unit, go([4, 2]));
    game.dice(&[1, 1]).order(unit, Order::Charge(enemy));
    let events = pick(&mut game, "2S", enemy, &[6, 6]);
    assert_eq!(events.last(), Some(&fell_back(enemy, [6, 2])));
    assert_eq!(game.position().locks, []);
}

#[test]
fn colonial_hex_adds_one_to_fire_range_and_melee_from_above_only() {
    let measure = |ruleset, hill: At| {
        let table = hexes().ruleset(ruleset).red("infantry", [3, 2]).black("infantry", [4, 2]);
        let (game, [unit, enemy]) = table.height(1, &[hill]).start();
        let position = game.position();
        let from = game.cell(unit).into();
        let [melee, _] = position.melee_throws(unit, from, enemy, true);
        [position.fire_throw(unit, enemy, 0).needs(), position.range_at(unit, from, [4, 2].into()), melee.needs()]
    };
    assert_eq!([measure("bundock", [3, 2]), measure("colonial-hex", [3, 2])], [[5, 2, 4], [4, 3, 3]]);
    assert_eq!([measure("bundock", [4, 2]), measure("colonial-hex", [4, 2])], [[5, 2, 5]; 2]);

    let table = hexes().ruleset("colonial-hex").red("infantry", [3, 2]).black("gun", [6, 2]);
    let (mut game, [unit, enemy]) = table.height(1, &[[3, 2]]).start();
    pick(&mut game, "2H", unit, &[1, 1]);
    assert!(game.battle.legal_commands().contains(&Command::Order(unit, fire(enemy))));
}
