//! The table that two squares make, and deploying on it.

use std::collections::BTreeSet;

use super::*;
use crate::{
    rules::{
        battle::Battle,
        board::{Facing, Terrain},
        command::{Command, Order, Refusal},
        ids::UnitId,
        setup::Drill,
    },
    tests::kit::{fire, go},
};

/// Red is at [4, 2] and black at [5, 2].
fn facing() -> Map {
    map(&[[4, 2]], &[[5, 2]])
}

fn table(map: &Map, attacker: Side, seed: u64) -> Battle {
    let mut war = map.seeded(seed);
    war.card(["2H", "2S"][attacker as usize]);
    war.give(attack(attacker as u8, attacker.enemy() as u8));
    war.0.battle().unwrap().battle().clone()
}

fn first_unit(battle: &Battle, side: Side) -> UnitId {
    battle.position().troops(side).next().unwrap()
}

#[test]
fn under_every_ruleset_the_attacker_deploys_first_and_no_card_is_turned_until_both_have() {
    for (ruleset, attacker) in Library::built_in().rulesets.keys().flat_map(|id| Side::BOTH.map(|side| (id, side))) {
        let mut map = facing();
        map.choices.ruleset = Some(ruleset.clone());
        let mut battle = table(&map, attacker, 1);
        for side in [attacker, attacker.enemy()] {
            assert_eq!(battle.run_to_decision().map(|decision| decision.side), Some(side), "{ruleset}");
            assert_eq!((battle.position().deploying, battle.position().card), (Some(side), None), "{ruleset}");
            let is_attack = |it: &Command| matches!(it, Command::Play { .. } | Command::Order(_, Order::Fire { .. }));
            assert!(!battle.legal_commands().iter().any(is_attack), "{ruleset}");
            battle.command(Command::End).unwrap();
        }
        battle.run_to_decision();
        let sides = battle.take_events().into_iter().filter(|event| matches!(event, Event::Deploy { .. }));
        assert_eq!(sides.collect::<Vec<_>>(), [Some(attacker.enemy()), None].map(|side| Event::Deploy { side }));
    }
}

#[test]
fn a_unit_deploys_in_any_free_cell_within_three_of_its_own_edge() {
    for side in Side::BOTH {
        let battle = table(&facing(), side, 1);
        let unit = first_unit(&battle, side);
        let position = battle.position();
        for cell in position.board().grid.cells().filter(|&cell| position.at(cell).troops.is_none()) {
            let depth = if side == Red { cell.column } else { 10 - cell.row % 2 - cell.column };
            let expected = if depth < 3 { Ok(()) } else { Err(Refusal::Deploying) };
            assert_eq!(battle.check(Command::Order(unit, go(cell.into()))), expected, "{cell}");
        }
    }
}

#[test]
fn deploying_costs_nothing_and_allows_no_attack() {
    let mut battle = table(&facing(), Red, 1);
    let [unit, enemy] = Side::BOTH.map(|side| first_unit(&battle, side));
    let friend = battle.position().unit(battle.position().troops(Red).last().unwrap()).cell;
    assert_eq!(battle.check(Command::Order(unit, go(friend.into()))), Err(Refusal::Occupied));
    assert_eq!(battle.check(Command::Order(unit, fire(enemy))), Err(Refusal::Deploying));
    assert_eq!(battle.check(Command::Order(unit, Order::Charge(enemy))), Err(Refusal::Deploying));
    assert_eq!(battle.check(Command::Order(enemy, go([10, 0]))), Err(Refusal::NotYours));
    for order in [go([2, 6]), Order::Form(Drill::Column), Order::Face(Facing::NorthEast), go([0, 0])] {
        assert_eq!(battle.command(Command::Order(unit, order)), Ok(()), "{order:?}");
    }
    let unit = battle.position().unit(unit);
    assert_eq!((unit.cell, unit.drill, unit.facing), ([0, 0].into(), Drill::Column, Facing::NorthEast));
}

#[test]
fn the_armies_can_reach_each_other_and_the_objective_on_every_pair_of_terrains() {
    let letters = ".:RWVE~BFM";
    let pairs = letters.chars().flat_map(|red| letters.chars().map(move |black| (red, black)));
    for ((red, black), seed) in pairs.flat_map(|pair| [pair; 8]).zip(0u64..) {
        let mut map = facing().ground(red, &[[4, 2]]).ground(black, &[[5, 2]]);
        if seed & 2 > 0 {
            map.heights[2][4..6].fill('3');
        }
        let map = if seed & 4 > 0 { map.town([4, 2]).town([5, 2]) } else { map };
        let battle = table(&map, Side::BOTH[seed as usize & 1], seed);
        let position = battle.position();
        let board = battle.position().board();
        let key = position.scenario().objectives[0].cell;
        let is_in_a_zone = |&cell: &_| Side::BOTH.iter().any(|&side| position.is_in_deployment_zone(side, cell));
        for cell in board.grid.cells().filter(is_in_a_zone).chain([key]) {
            let is_reached = board.steps_to(key)[board.grid.index(cell)] < u8::MAX;
            assert!(is_reached && board.terrain(cell).is_passable(), "{red} {black}, seed {seed}, at {cell}");
        }
        let has_river = board.grid.cells().any(|cell| board.terrain(cell) == Terrain::River);
        assert_eq!(has_river, "~BF".contains([red, black]), "{red} {black}");
    }
}

#[test]
fn each_half_of_the_table_takes_after_its_side_s_square_and_the_defender_holds_the_town() {
    let battle = table(&facing().ground('M', &[[4, 2]]).town([5, 2]), Red, 1);
    let scenario = battle.position().scenario();
    let board = battle.position().board();
    let marshes: Vec<_> = board.grid.cells().filter(|&cell| board.terrain(cell) == Terrain::Marsh).collect();
    assert!(!marshes.is_empty() && marshes.iter().all(|cell| cell.column < 5), "{marshes:?}");
    let objective = &scenario.objectives[0];
    assert_eq!((board.terrain(objective.cell), objective.holder), (Terrain::Village, Some(Black)));
    assert_eq!(scenario.title, "Battle of Market");
}

#[test]
fn the_largest_division_fits_in_its_zone_in_three_formations() {
    let units = ["infantry", "infantry", "cavalry", "gun"].repeat(4);
    let battle = table(&Map { units, ..facing() }, Red, 1);
    let position = battle.position();
    for side in Side::BOTH {
        let cells: BTreeSet<_> = position.troops(side).map(|id| position.unit(id).cell).collect();
        assert_eq!((cells.len(), position.scenario().formations_of(side).count()), (16, 3));
        assert!(cells.iter().all(|&cell| position.is_in_deployment_zone(side, cell)));
    }
}
