//! The price of picking a unit twice in a round.

use crate::{
    content::Library,
    rules::{
        command::{Command, Order, Refusal},
        condition::Condition::Tired,
        event::{Cause, Event},
        side::Side::*,
    },
    tests::kit::*,
};

const ONE_UNIT_A_CARD: [&str; 4] = ["commanders-pack", "bundock", "colonial-hex", "restless-natives"];

/// Four units, so a round is four cards.
fn skirmish(kind: &str) -> Sketch {
    let table = hexes().red(kind, [3, 2]).black("infantry", [4, 2]).red("infantry", [0, 0]);
    table.black("infantry", [11, 0]).set("morale", 12)
}

fn pick(game: &mut Game, card: &str, unit: crate::rules::ids::UnitId) {
    if game.battle.decision().is_some() {
        game.battle.command(Command::End).unwrap();
    }
    game.turn_cards(card).advance();
    game.answer(Command::Activate(unit));
}

#[test]
fn a_unit_may_be_picked_again_and_again_with_one_action_until_the_round_ends() {
    for ruleset in ONE_UNIT_A_CARD {
        let (mut game, [unit]) = skirmish("infantry").ruleset(ruleset).start();
        let actions = ["2H", "3H", "4H", "5H", "6H", "7H"].map(|card| {
            let card = if ruleset == "commanders-pack" { card.replace('2', "8") } else { card.into() };
            pick(&mut game, &card, unit);
            game.actions(unit)
        });
        assert_eq!(actions, [2, 1, 1, 1, 2, 1], "{ruleset}");
    }
}

#[test]
fn a_tired_unit_has_one_less_to_hit_by_fire_and_in_melee_on_either_side_of_it() {
    let (mut game, [unit, enemy]) = skirmish("infantry").acting();
    game.activate(unit);
    assert_eq!(game.check(unit, aim(enemy)), Err(Refusal::CannotAim));
    assert_eq!(game.clone().dice(&[5]).order(unit, fire(enemy)), [volley(unit, enemy, 5, 6)]);
    assert_eq!(game.clone().dice(&[1, 1]).order(unit, Order::Charge(enemy))[1], melee(unit, enemy, [(1, 5), (1, 4)]));
    game.activate(enemy);
    assert_eq!(game.dice(&[1, 1]).order(enemy, Order::Charge(unit))[1], melee(enemy, unit, [(1, 4), (1, 5)]));
}

#[test]
fn a_tired_guns_hit_costs_one_figure() {
    let (mut game, [gun, enemy]) = skirmish("gun").acting();
    game.activate(gun);
    assert_eq!(game.gun_cards("4S").dice(&[6]).order(gun, fire(enemy))[1], loss(enemy, 1, Cause::Gun));
}

#[test]
fn nobody_tires_under_classic_or_where_a_card_moves_many() {
    // A house sequence says for itself whether its units tire.
    let coded = Library::built_in().rulesets.iter().filter(|(_, file)| file.ruleset.recipe.is_none()).map(|(id, _)| id);
    let in_groups = coded.filter(|id| !ONE_UNIT_A_CARD.contains(&id.as_str()));
    let tables = in_groups.map(|id| skirmish("infantry").ruleset(id)).chain([skirmish("infantry").classic()]);
    for table in tables {
        let mut game = table.set("rounds", 3).start::<0>().0;
        while game.battle.run_to_decision().is_some() {
            game.battle.command(crate::ai::Player::Regular.choose(&game.battle).unwrap()).unwrap();
        }
        let events = game.battle.take_events();
        assert!(events.iter().any(|event| matches!(event, Event::Activate { .. })));
        assert!(!events.iter().any(|event| matches!(event, Event::Condition { condition: Tired, .. })));
    }
}

#[test]
fn once_a_round_refuses_a_unit_that_has_acted_under_either_base_rules() {
    for (ruleset, base) in ONE_UNIT_A_CARD.into_iter().flat_map(|id| [(id, "standard"), (id, "classic")]) {
        let table = skirmish("infantry").ruleset(ruleset).set("base-rules", base).set("repeats", "once-a-round");
        let (mut game, [unit, _, other]) = table.start();
        pick(&mut game, "8H", unit);
        game.turn_cards("9H").answer(Command::End);
        assert_eq!(game.battle.check(Command::Activate(unit)), Err(Refusal::HasActed), "{ruleset}");
        assert_eq!(game.to_act(), [game.chief(Red), other]);
        for card in ["8S", "9S", "10H"] {
            game.turn_cards(card).answer(Command::End);
        }
        assert_eq!((game.position().turn, game.battle.check(Command::Activate(unit))), (2, Ok(())));
    }
}

#[test]
fn once_a_round_a_card_can_still_be_passed_down_when_the_chief_has_nobody_left() {
    let table = hexes().ruleset("restless-natives").set("repeats", "once-a-round").subordinate(Red, 2, [1, 1]);
    let table = table.red("infantry", [2, 2]).with("leader = 0").black("infantry", [9, 2]).black("infantry", [9, 4]);
    let (mut game, [deputy, unit]) = table.start();
    let chief = game.chief(Red);
    pick(&mut game, "2H", chief);
    game.turn_cards("3H").answer(Command::End);
    assert_eq!(game.to_act(), [deputy, unit]);
    game.answer(Command::Delegate(deputy));
    assert_eq!(game.battle.check(Command::Activate(unit)), Ok(()));
}

#[test]
fn once_a_round_is_warned_of_where_no_card_picks_one_unit() {
    let warnings = |ruleset| skirmish("infantry").ruleset(ruleset).set("repeats", "once-a-round").setup().warnings();
    assert_eq!(warnings("bundock"), [""; 0]);
    assert_eq!(warnings("command-decks"), ["No card of Command Decks picks one unit, so `repeats` has no effect."]);
}

#[test]
fn the_table_counts_the_cards_of_each_round() {
    for (ruleset, expected) in [("bundock", [1, 2, 3, 4, 1]), ("solferino", [1, 2, 1, 2, 1])] {
        let mut game = skirmish("infantry").ruleset(ruleset).start::<0>().0;
        let counts = expected.map(|_| {
            game.advance();
            let count = game.position().cards_this_round;
            game.command(Command::End);
            count
        });
        assert_eq!((counts, game.position().cards_a_round()), (expected, expected.into_iter().max()));
    }
}
