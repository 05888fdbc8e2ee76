//! Markers: what they can do, and what turns them over.

use std::collections::BTreeSet;

use crate::{
    content::Library,
    rules::{
        battle::Battle,
        command::{Command, Refusal},
        condition::Condition,
        event::Event,
        ids::UnitId,
        record::Record,
        side::Side::*,
        viewer::Viewer,
    },
    tests::kit::*,
};

fn marker_at(game: &Game, at: At) -> UnitId {
    game.position().at(at.into()).troops.filter(|&id| game.position().is_marker(id)).expect("a marker")
}

fn reveals(events: &[Event]) -> Vec<(At, Option<UnitId>)> {
    events
        .iter()
        .filter_map(|event| if let Event::Reveal { at, unit, .. } = *event { Some((at.into(), unit)) } else { None })
        .collect()
}

#[test]
fn troops_turn_over_what_they_see_near_enough_and_scouts_from_further_off() {
    for (kind, ground, reach) in
        [("infantry", '.', 3), ("infantry", 'W', 1), ("light-foot", '.', 4), ("cavalry", 'W', 2)]
    {
        for distance in [reach, reach + 1] {
            let table = hexes().ground(ground, &[[8, 2]]).red(kind, [7 - distance, 2]).black("rifles", [8, 2]);
            let (mut game, [red, hidden]) = table.posted("hidden = true").acting();
            let found = if distance == reach { vec![([8, 2], Some(hidden))] } else { Vec::new() };
            assert_eq!(reveals(&game.order(red, go([8 - distance, 2]))), found, "{kind} at {distance}");
        }
    }
}

#[test]
fn nothing_is_seen_through_a_wood_and_a_dummy_that_is_seen_is_taken_away() {
    let table = hexes().ground('W', &[[6, 2]]).red("cavalry", [3, 2]).black("infantry", [11, 0]);
    let (mut game, [horse]) = table.army(Black, "dummies = [[7, 2], [7, 5]]").acting();
    assert_eq!(reveals(&game.order(horse, go([5, 2]))), [([7, 5], None)]);
    assert_eq!(game.position().at([7, 5].into()).troops, None);
    assert_eq!(game.position().losses[Black].total().0, 0);
}

#[test]
fn a_marker_neither_attacks_nor_is_attacked() {
    let table = hexes().ground('W', &[[5, 2]]).red("infantry", [3, 2]).black("rifles", [5, 2]).posted("hidden = true");
    let (mut game, [red, hidden]) = table.acting();
    let marker = marker_at(&game, [5, 2]);
    assert_eq!(game.check(red, fire(marker)), Err(Refusal::TargetIsMarker));
    assert_eq!(game.check(red, fire(hidden)), Err(Refusal::NoSuchUnit));
    assert_eq!(game.battle.check(Command::TurnOver(marker)), Err(Refusal::NotYours));
    game.activate(marker);
    assert_eq!(game.check(marker, fire(red)), Err(Refusal::StillHidden));
}

#[test]
fn troops_who_spring_out_near_the_enemy_take_the_markers_turn_and_have_the_advantage() {
    for (kind, column, advantage) in [
        ("rifles", 3, Some(Condition::Sighted)),
        ("warriors", 3, Some(Condition::Furious)),
        ("gun", 3, None),
        ("rifles", 1, None),
    ] {
        let table =
            hexes().ground('W', &[[5, 2]]).red("infantry", [column, 2]).black(kind, [5, 2]).posted("hidden = true");
        let (mut game, [_, hidden]) = table.start();
        let marker = marker_at(&game, [5, 2]);
        game.activate(marker);
        assert_eq!(reveals(&game.command(Command::TurnOver(marker))), [([5, 2], Some(hidden))]);
        assert_eq!((game.to_act(), game.actions(hidden)), (vec![hidden], 2));
        assert_eq!(game.position().unit(hidden).conditions.iter().next(), advantage, "{kind}");
    }
}

#[test]
fn under_every_ruleset_a_marker_gets_its_turn_and_the_troops_under_it_go_on_with_it() {
    for ruleset in Library::built_in().rulesets.keys() {
        let table = hexes().red("infantry", [0, 2]).black("rifles", [9, 2]).posted("hidden = true").ruleset(ruleset);
        let (mut game, [_, hidden]) = table.start();
        let marker = marker_at(&game, [9, 2]);
        while game.battle.run_to_decision().is_some() && !game.to_act().contains(&marker) {
            game.battle.command(Command::End).unwrap();
        }
        game.command(Command::TurnOver(marker));
        assert!(game.to_act().contains(&hidden), "{ruleset}");
    }
}

#[test]
fn a_marker_that_is_seen_on_its_move_leaves_the_troops_what_it_had_left() {
    let table = hexes().red("infantry", [3, 2]).black("rifles", [7, 2]).posted("hidden = true");
    let (mut game, [red, hidden]) = table.start();
    let marker = marker_at(&game, [7, 2]);
    game.activate(marker);
    assert_eq!(reveals(&game.order(marker, go([6, 2]))), [([6, 2], Some(hidden))]);
    assert_eq!((game.actions(hidden), game.check(hidden, fire(red))), (1, Ok(())));
}

#[test]
fn a_marker_takes_no_ground_no_prisoner_and_no_gun_that_is_fixed_anywhere() {
    let table = hexes().objective([7, 2], 3).red("infantry", [0, 0]).chief(Red, 3, [6, 4]).black("rifles", [8, 2]);
    let (mut game, []) = table.posted("hidden = true").black("fixed-gun", [9, 0]).brigaded().start();
    let [free, fixed] = [[8, 2], [9, 0]].map(|at| marker_at(&game, at));
    game.activate(fixed);
    assert_eq!(game.check(fixed, go([8, 0])), Err(Refusal::Fixed));
    game.activate(free);
    assert_eq!(game.check(free, go([6, 4])), Err(Refusal::Occupied));
    game.order(free, go([7, 2]));
    assert_eq!(game.position().holders, [None]);
    game.command(Command::TurnOver(free));
    assert_eq!(game.position().holders, [Some(Black)]);
}

#[test]
fn hidden_troops_are_dealt_among_their_places_and_those_who_arrive_come_as_markers() {
    let table =
        hexes().red("infantry", [0, 2]).black("rifles", [9, 2]).posted("hidden = true, places = [[9, 0], [9, 4]]");
    let table = table.black("gun", [0, 0]).arriving("at = [11, 2]").posted("hidden = true");
    let (game, [_, rifles, gun]) = table.start();
    assert_eq!(game.position().troops_under(marker_at(&game, [11, 2])), Some(gun));
    let lair = |seed| {
        let battle = Battle::new(table.setup(), seed);
        let position = battle.position();
        position.markers(Black).find(|&marker| position.troops_under(marker) == Some(rifles))
    };
    assert_eq!((0..40).map(|seed| lair(seed).unwrap()).collect::<BTreeSet<_>>().len(), 3);
}

#[test]
fn a_move_that_finds_a_marker_cannot_be_undone_and_is_in_the_account_of_both_sides() {
    let table = hexes().red("infantry", [3, 2]).black("infantry", [11, 0]).army(Black, "dummies = [7, 2]");
    let (_, [red]) = table.start();
    let mut record = Record::new(table.setup(), 1);
    record.restack(|dealer| dealer.stack(cards("KH")));
    record.with_battle(Battle::run_to_decision);
    record.mark();
    [Command::Activate(red), Command::Order(red, go([4, 2]))]
        .into_iter()
        .for_each(|command| record.command(command).unwrap());
    assert!(!record.can_undo());
    for side in [Red, Black] {
        let events = record.told_to(Viewer::Side(side)).events;
        assert!(matches!(events[..], [.., Event::Move { .. }, Event::Reveal { unit: None, .. }]));
    }
}
