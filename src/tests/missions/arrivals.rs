//! Troops who come later, and what each sequence makes of them.

use std::collections::BTreeSet;

use crate::{
    content::Library,
    rules::{
        battle::Battle,
        cards::{Card, PackId},
        command::Command,
        event::{Ending, Event},
        ids::UnitId,
        side::Side::*,
        throw::Roll,
    },
    tests::kit::*,
};

/// Passes until that round has begun.
fn wait_for(game: &mut Game, round: u16) -> Vec<Event> {
    while game.battle.run_to_decision().is_some() && game.position().turn < round {
        game.battle.command(Command::End).unwrap();
    }
    game.battle.take_events()
}

fn arrivals(events: &[Event]) -> Vec<(UnitId, At)> {
    events
        .iter()
        .filter_map(|event| if let Event::Arrive { unit, at } = *event { Some((unit, at.into())) } else { None })
        .collect()
}

fn relief(arrives: &str) -> Sketch {
    hexes().red("infantry", [0, 0]).arriving(arrives).red("infantry", [3, 2]).black("infantry", [10, 2])
}

#[test]
fn under_every_ruleset_they_come_in_their_round_and_have_no_card_or_order_before_it() {
    for ruleset in Library::built_in().rulesets.keys() {
        let (mut game, [late]) = relief("round = 3, at = [0, 4]").ruleset(ruleset).start();
        while game.battle.run_to_decision().is_some() && game.position().turn < 3 {
            assert!(!game.to_act().contains(&late) && game.position().unit(late).card.is_none(), "{ruleset}");
            game.battle.command(Command::End).unwrap();
        }
        let events = game.battle.take_events();
        let turn = events.iter().position(|event| *event == Event::Turn { turn: 3 }).expect(ruleset);
        assert_eq!((arrivals(&events[..turn]), arrivals(&events[turn..])), (vec![], vec![(late, [0, 4])]), "{ruleset}");
        while game.battle.run_to_decision().is_some() && !game.to_act().contains(&late) {
            game.battle.command(Command::End).unwrap();
        }
        assert!(game.to_act().contains(&late), "{ruleset}");
    }
}

#[test]
fn a_die_is_rolled_each_round_until_they_come() {
    let (mut game, [late]) = relief("round = 2, on = 4, at = [0, 4]").start();
    game.dice(&[3, 1, 4]);
    let events = wait_for(&mut game, 6);
    let rolls: Vec<Roll> = events
        .iter()
        .filter_map(|event| if let Event::Due { roll, .. } = *event { Some(roll) } else { None })
        .collect();
    assert_eq!(rolls, [3, 1, 4].map(|score| Roll { score, needs: 4 }));
    assert_eq!(arrivals(&events), [(late, [0, 4])]);
}

#[test]
fn each_entry_is_as_likely_as_another_but_for_one_that_the_enemy_stands_on() {
    let setup = relief("at = [[0, 4], [10, 2], [5, 0]]").setup();
    let entries: Vec<At> =
        (0..400).map(|seed| arrivals(&Battle::reporting(setup.clone(), seed).take_events())[0].1).collect();
    assert_eq!(BTreeSet::from_iter(&entries), BTreeSet::from([&[0, 4], &[5, 0]]));
    assert_frequency(entries.iter().filter(|&&entry| entry == [0, 4]).count() as u64, 400, 0.5, "the first entry");
}

#[test]
fn an_entry_that_is_taken_puts_them_near_by_and_clear_of_the_enemy() {
    for (blocker, steps) in [([3, 2], 1), ([10, 2], 2)] {
        let (game, [late]) = relief(&format!("at = {blocker:?}")).start();
        assert_eq!(game.position().board().distance(game.cell(late).into(), blocker.into()), steps);
    }
}

#[test]
fn with_no_room_at_all_they_wait_and_come_as_soon_as_there_is() {
    let table = hexes().ground('R', &[[0, 2], [1, 2]]).red("wagon", [0, 0]).arriving("on = 2, at = [0, 2]");
    let table = table.red("infantry", [0, 2]).red("infantry", [1, 2]).black("infantry", [10, 2]);
    let (mut game, [wagon, in_the_way]) = table.start();
    assert_eq!(arrivals(&wait_for(&mut game, 4)), []);
    game.activate(in_the_way);
    game.order(in_the_way, go([0, 1]));
    assert_eq!(arrivals(&wait_for(&mut game, 12)), [(wagon, [0, 2])]);
}

#[test]
fn an_army_does_not_break_for_losing_all_that_has_come_so_far() {
    for ruleset in Library::built_in().rulesets.keys() {
        let table = hexes().red("infantry", [3, 2]).red("infantry", [0, 0]).arriving("round = 3, at = [0, 4]");
        let table = table.red("infantry", [0, 0]).brigaded().black("infantry", [10, 2]).ruleset(ruleset);
        let (mut game, [van]) = table.set("rounds", 4).start();
        game.wound(van, 8);
        assert_eq!(arrivals(&game.idle()).len(), 2, "{ruleset}");
        assert_eq!(game.position().outcome.unwrap().reason, Ending::Nightfall, "{ruleset}");
    }
}

#[test]
fn a_round_has_a_card_for_each_unit_that_has_come() {
    let (mut game, []) = relief("round = 2, at = [0, 4]").start();
    assert_eq!(game.position().cards_a_round(), Some(2));
    wait_for(&mut game, 2);
    assert_eq!(game.position().cards_a_round(), Some(3));
}

#[test]
fn a_general_who_comes_with_his_troops_has_no_cards_until_then_and_is_not_mourned() {
    let table =
        hexes().subordinate(Red, 4, [0, 0]).arriving("").red("infantry", [0, 0]).arriving("round = 3, at = [0, 4]");
    let table = table.with("leader = 0").red("infantry", [3, 2]).black("infantry", [10, 2]);
    let (mut game, [general, troops]) = table.ruleset("solferino").start();
    let his_cards =
        |game: &Game| game.pack(PackId::Main).iter().filter(|&&card| card == Card::General(general)).count();
    wait_for(&mut game, 2);
    assert_eq!((his_cards(&game), game.pack(PackId::Main).len()), (0, 6));
    assert_eq!(arrivals(&wait_for(&mut game, 3)), [(troops, [0, 4]), (general, [0, 4])]);
    assert_eq!(his_cards(&game), 4);
}

#[test]
fn an_initiative_pack_has_other_cards_for_the_formations_on_the_table() {
    let (mut game, []) = relief("round = 2, at = [0, 4]").ruleset("initiative-packs").start();
    let before = game.pack(PackId::of(Red)).len();
    wait_for(&mut game, 3);
    assert_eq!(game.pack(PackId::of(Red)).len(), before + 2);
}

#[test]
fn places_are_dealt_by_lot_and_a_leader_goes_with_his_troops() {
    let table = hexes().red("infantry", [1, 2]).chief(Black, 3, [10, 2]).black("infantry", [10, 2]);
    let table = table.posted("places = [[9, 0], [9, 4]]").black("gun", [10, 3]).brigaded();
    let (_, [_, foot, gun]) = table.start();
    let mut deals = BTreeSet::new();
    for seed in 0..200 {
        let game = Game { battle: Battle::new(table.setup(), seed) };
        assert_eq!(game.position().escort(foot), Some(game.chief(Black)));
        assert_eq!(game.position().at(game.cell(gun).into()).troops, Some(gun));
        deals.insert([game.cell(foot), game.cell(gun)]);
    }
    assert_eq!(deals.len(), 4 * 3);
}
