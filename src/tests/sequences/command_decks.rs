//! `command-decks`: the four decks, actions in any order, and the defender's free action.

use super::*;
use crate::rules::{
    battle::Battle,
    cards::PackId,
    command::{Order, Refusal},
    event::{Cause, Test},
    ids::UnitId,
    setup::Drill,
    side::Side::{self, *},
    strength::Sp,
};

fn lines(enemy: At) -> Sketch {
    hexes().ruleset("command-decks").set("first", "red").red("infantry", [3, 2]).black("infantry", enemy)
}

fn mix(table: &Sketch, side: Side) -> [usize; 4] {
    let deck = table.start::<0>().0.pack(PackId::of(side));
    ["1", "2", "3", "joker"].map(|code| deck.iter().filter(|card| card.to_string() == code).count())
}

/// Red charges and ends its orders. The dice begin with the charger's and the defender's.
fn charged(table: &Sketch, dice: &[u8]) -> (Game, [UnitId; 2], Vec<Event>) {
    let (mut game, [unit, enemy]) = table.start();
    game.next("1");
    assert_eq!(game.order(unit, Order::Charge(enemy)), [Event::Charge { unit, target: enemy }]);
    let events = game.dice(dice).answer(Command::End);
    (game, [unit, enemy], events)
}

#[test]
fn the_four_decks_are_the_articles_by_name_or_by_ability() {
    let decks: [(&str, &[u8], _); 4] = [
        ("buffoon", &[1], [4, 4, 1, 1]),
        ("plodding", &[2], [3, 4, 2, 1]),
        ("efficient", &[3, 4], [2, 4, 3, 1]),
        ("brilliant", &[5], [1, 4, 4, 1]),
    ];
    for ((name, abilities, cards), side) in decks.into_iter().flat_map(|deck| Side::BOTH.map(|side| (deck, side))) {
        let named = lines([9, 2]).chief(side, 1, [5, 5]).set(&format!("{}-deck", side.colour()), name);
        assert_eq!([mix(&named, side), mix(&named, side.enemy())], [cards, [2, 4, 3, 1]], "{name}");
        for &ability in abilities {
            assert_eq!(mix(&lines([9, 2]).chief(side, ability, [5, 5]), side), cards, "{ability}");
        }
    }
}

#[test]
fn any_mix_may_be_set_and_an_empty_deck_is_given_a_joker() {
    for side in Side::BOTH {
        let mixed = |counts: [usize; 4]| {
            let keys = ["ones", "twos", "threes", "jokers"].map(|key| format!("{}-{key}", side.colour()));
            keys.iter().zip(counts).fold(lines([9, 2]), |table, (key, count)| table.set(key, count))
        };
        let table = mixed([7, 0, 5, 2]);
        assert_eq!([mix(&table, side), mix(&table, side.enemy())], [[7, 0, 5, 2], [2, 4, 3, 1]]);
        assert!(table.setup().warnings().is_empty());
        assert_eq!((mix(&mixed([0; 4]), side), mixed([0; 4]).setup().warnings().len()), ([0, 0, 0, 1], 1));
    }
}

#[test]
fn the_abler_side_starts_unless_another_is_named_and_a_die_settles_a_tie() {
    let first = |table: &Sketch, seed| Battle::new(table.setup(), seed).run_to_decision().unwrap().side;
    let auto = lines([9, 2]).set("first", "auto");
    let reds = |table: &Sketch| (0..200).filter(|&seed| first(table, seed) == Red).count() as u64;
    assert_frequency(reds(&auto), 200, 0.5, "red starts");
    assert_eq!(reds(&auto.clone().chief(Black, 4, [11, 6])), 0);
    let abler_red = auto.chief(Red, 4, [0, 6]);
    assert_eq!((reds(&abler_red), reds(&abler_red.clone().set("first", "black"))), (200, 0));
}

#[test]
fn the_sides_alternate_and_every_unit_gets_the_actions_of_its_own_decks_card() {
    let (mut game, []) = lines([9, 2]).red("gun", [0, 0]).start();
    for (card, side, actions, turn) in [("3", Red, 3, 1), ("1", Black, 1, 1), ("2", Red, 2, 2), ("joker", Black, 2, 2)]
    {
        game.next(card);
        assert_eq!((game.position().card.unwrap().0, game.position().turn), (PackId::of(side), turn));
        assert_eq!(game.to_act(), Vec::from_iter(game.position().army(side)));
        assert!(game.to_act().into_iter().all(|unit| game.actions(unit) == actions), "{card}");
    }
}

#[test]
fn a_joker_reshuffles_its_own_deck_and_a_deck_without_one_runs_out_first() {
    let (mut game, []) = lines([9, 2]).start();
    game.next("1");
    assert!(!game.next("1").iter().any(is_shuffle));
    game.next("joker");
    assert_has(&game.next("2"), Event::Shuffle { pack: PackId::Red, size: 10 });
    assert_eq!([PackId::Red, PackId::Black].map(|id| game.position().pack(id).unwrap().unseen.len()), [10, 8]);

    let (mut game, []) = lines([9, 2]).set("red-jokers", 0).set("rounds", 20).start();
    let mut events = game.idle();
    events.retain(|it| matches!(it, Event::Card { pack: PackId::Red, .. } | Event::Shuffle { pack: PackId::Red, .. }));
    assert_eq!(cards_after(&events, is_shuffle), [9, 9, 2]);
}

#[test]
fn a_unit_moves_forms_and_fires_in_any_order_and_as_often_as_it_has_actions() {
    let (mut game, [unit, enemy]) = lines([5, 2]).classic().start();
    game.next("3");
    for orders in [
        [fire(enemy); 3],
        [fire(enemy), go([4, 2]), fire(enemy)],
        [Order::Form(Drill::Column), fire(enemy), go([2, 2])],
    ] {
        let mut game = game.clone();
        for (order, left) in orders.into_iter().zip([3, 2, 1]) {
            assert_eq!(game.actions(unit), left);
            game.order(unit, order);
        }
        assert!(!game.battle.is_acting(unit));
    }
}

#[test]
fn twelve_rifles_at_factor_ten_for_two_actions_kill_two_and_a_third_two_times_in_five() {
    let table = classic::hexes().ruleset("command-decks").set("first", "red").red("bolt-action", [3, 2]);
    let (mut game, [unit, target]) = table.black("infantry", [6, 2]).start();
    game.next("2");
    for d100 in 1..=100 {
        let kills = if d100 <= 40 { 3 } else { 2 };
        let fusillade = Event::Fusillade { unit, target, total: 240, d100, kills: Sp(kills) };
        assert_eq!(
            game.clone().dice(&[d100]).order(unit, aim(target)),
            [fusillade, loss(target, kills, Cause::SmallArms)]
        );
    }
}

#[test]
fn by_dice_aimed_fire_spends_all_that_is_left_and_adds_one_or_two_for_each_further_action() {
    for (bonus, moves_first, needs) in [(1, false, 4), (1, true, 5), (2, false, 2), (2, true, 4)] {
        let table = lines([5, 2]).set("fire", "dice").set("fire-hit", 6).set("fire-aimed", bonus);
        let (mut game, [unit, enemy]) = table.start();
        game.next("3");
        if moves_first {
            game.order(unit, go([4, 2]));
        }
        assert_eq!(game.dice(&[1]).order(unit, aim(enemy)), [volley(unit, enemy, 1, needs)]);
        assert!(!game.battle.is_acting(unit));
    }
}

#[test]
fn a_gun_uses_its_deck_once_an_activation() {
    let (mut game, [_, enemy, gun]) = lines([5, 0]).red("gun", [4, 0]).start();
    game.next("3");
    assert!(matches!(game.gun_cards("3S").order(gun, fire(enemy))[..], [Event::Shot(_)]));
    assert_eq!(game.check(gun, fire(enemy)), Err(Refusal::NotActing));
}

#[test]
fn melee_follows_the_orders_and_a_defender_who_does_not_roll_higher_gets_no_action() {
    for scores in [[4, 4], [5, 2]] {
        let (mut game, [charger, defender], events) = charged(&lines([4, 2]), &[scores[0], scores[1], 1, 2]);
        assert_eq!(
            events[..2],
            [Event::Contest { charger, defender, scores }, melee(charger, defender, [(1, 4), (2, 4)])]
        );
        // A later round has no contest.
        assert_eq!(game.dice(&[3, 3]).answer(Command::End)[0], melee(charger, defender, [(3, 4), (3, 4)]));
    }
}

#[test]
fn a_defender_who_rolls_higher_may_shoot_the_charger_once_before_the_melee() {
    let (mut game, [charger, defender], _) = charged(&lines([4, 2]).classic().red("gun", [5, 2]), &[3, 4]);
    let [shoot, withdraw] = [fire(charger), Order::Withdraw].map(|order| Command::Order(defender, order));
    assert_eq!(game.battle.decision().unwrap().side, Black);
    assert_eq!(game.battle.legal_commands(), [withdraw, shoot, Command::End]);
    let events = game.dice(&[24, 1, 1]).answer(shoot);
    assert_eq!(events[1..3], [loss(charger, 1, Cause::SmallArms), melee(charger, defender, [(1, 4), (1, 4)])]);
}

#[test]
fn a_defender_who_rolls_higher_may_withdraw_on_four() {
    let (mut game, [_, defender], _) = charged(&lines([4, 2]), &[1, 2]);
    let withdraw = Command::Order(defender, Order::Withdraw);
    let events = game.clone().dice(&[4]).answer(withdraw);
    assert_eq!(events[..2], [tested(defender, Test::Withdraw, 4, 4), fell_back(defender, [5, 2])]);
    assert!(!events.iter().any(is_melee));
    assert!(is_melee(&game.dice(&[3, 1, 1]).answer(withdraw)[1]));
}

#[test]
fn only_a_defender_with_a_way_back_and_not_in_square_may_withdraw() {
    let cases = [
        (lines([4, 2]).lane(".....X"), Refusal::NoWayBack),
        (lines([4, 2]).with("formation = 'square'"), Refusal::InSquare),
    ];
    for (table, refusal) in cases {
        let (game, [_, defender], _) = charged(&table, &[1, 2]);
        assert_eq!(game.check(defender, Order::Withdraw), Err(refusal));
        assert_eq!(game.check(defender, go([3, 1])), Err(Refusal::Defending));
    }
    let (mut game, [unit]) = lines([4, 2]).start();
    game.next("1");
    assert_eq!(game.check(unit, Order::Withdraw), Err(Refusal::NotDefending));
}

#[test]
fn a_defender_has_one_contest_however_many_charge_it() {
    let (mut game, [first, enemy, second]) = lines([4, 2]).red("cavalry", [5, 2]).start();
    game.next("1");
    game.order(first, Order::Charge(enemy));
    game.order(second, Order::Charge(enemy));
    let events = game.dice(&[6, 1, 1, 1, 1, 1]).answer(Command::End);
    assert_eq!(events[0], Event::Contest { charger: first, defender: enemy, scores: [6, 1] });
    assert!(events[1..3].iter().all(is_melee), "{events:?}");
}
