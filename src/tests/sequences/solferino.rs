//! `solferino`: the generals' named cards.

use super::*;
use crate::rules::{cards::PackId, command::Order, ids::UnitId, side::Side::*};

/// Red's chief, of ability 2, has one unit and his subordinate, of 4, has two. Black's has ability 5.
fn corps() -> Sketch {
    let table = hexes().ruleset("solferino").chief(Red, 2, [0, 6]).chief(Black, 5, [11, 6]).subordinate(Red, 4, [0, 0]);
    let table = table.red("infantry", [3, 2]).with("leader = 0").red("gun", [1, 0]).with("leader = 0");
    table.red("infantry", [2, 4]).black("infantry", [4, 2])
}

fn card(general: UnitId) -> String {
    Card::General(general).to_string()
}

fn count(game: &Game, general: UnitId) -> usize {
    game.pack(PackId::Main).into_iter().filter(|&card| card == Card::General(general)).count()
}

#[test]
fn each_general_has_as_many_cards_as_his_ability_and_a_round_is_a_card_a_general() {
    let (mut game, [general]) = corps().set("rounds", 8).start();
    assert_eq!([game.chief(Red), general, game.chief(Black)].map(|id| count(&game, id)), [2, 4, 5]);
    let events = game.idle();
    assert_eq!(cards_after(&events, is_shuffle), [11, 11, 2]);
    assert_eq!(cards_after(&events, is_turn), [3; 8]);
}

#[test]
fn his_card_activates_him_and_all_his_units_and_no_others() {
    let (mut game, [general, foot, gun, other]) = corps().start();
    assert_has(&game.next(&card(general)), Event::Activate { side: Red, units: [general, foot, gun][..].into() });
    assert_eq!(game.battle.decision().unwrap().leader, Some(general));
    game.order(gun, go([2, 0]));
    game.order(foot, go([1, 2]));
    assert_eq!((game.to_act(), game.actions(general), game.actions(gun)), (vec![general, gun], 2, 1));
    game.next(&card(game.chief(Red)));
    assert_eq!(game.to_act(), [game.chief(Red), other]);
}

#[test]
fn a_locked_unit_fights_on_its_generals_card_while_the_rest_take_orders() {
    let (mut game, [general, foot, gun, _, enemy]) = corps().start();
    game.next(&card(general));
    game.dice(&[1, 1]).order(foot, Order::Charge(enemy));
    assert_has(&game.dice(&[2, 3]).next(&card(general)), melee(foot, enemy, [(2, 4), (3, 4)]));
    assert_eq!(game.to_act(), [general, gun]);
}

#[test]
fn a_fallen_generals_successor_keeps_one_of_his_cards_and_all_his_units() {
    let (mut game, [general, foot, gun, other]) = corps().start();
    let chief = game.chief(Red);
    game.next(&card(game.chief(Black)));
    game.fell(general, Some(chief));
    game.next(&card(chief));
    assert_eq!((count(&game, general), count(&game, chief)), (0, 3));
    assert_eq!(game.to_act(), [chief, foot, gun, other]);
    game.next(&card(chief));
    assert_eq!(count(&game, chief), 3);
}

#[test]
fn an_army_with_no_general_left_keeps_one_card() {
    let (mut game, [general, _, _, _, enemy]) = corps().start();
    let fallen = game.chief(Black);
    game.next(&card(general));
    game.fell(fallen, None);
    game.next(&card(fallen));
    assert_eq!(count(&game, fallen), 1);
    while game.battle.decision().unwrap().side == Red {
        game.answer(Command::End);
    }
    assert_eq!((game.battle.decision().unwrap().leader, game.to_act()), (None, vec![enemy]));
}

#[test]
fn the_cards_of_a_general_whose_last_unit_is_destroyed_leave_the_pack() {
    let table = hexes().subordinate(Red, 4, [0, 0]).red("gun", [1, 1]).with("leader = 0").ruleset("solferino");
    let table = table.subordinate(Red, 2, [0, 2]).red("bolt-action", [1, 3]).black("infantry", [9, 3]).set("rounds", 1);
    for (table, kept) in [(table.clone(), 0), (table.clone().set("lone-general", 1), 1), (table.classic(), 4)] {
        let (mut game, [general, gun, aide]) = table.start();
        game.wound(gun, 4);
        game.idle();
        let cards_of =
            |leader| game.pack(PackId::Main).into_iter().filter(|&card| card == Card::General(leader)).count();
        assert_eq!([general, aide, game.chief(Red)].map(cards_of), [kept, 2, 3]);
    }
}
