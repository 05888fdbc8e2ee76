//! Moving, formation and facing.

use std::collections::{BTreeMap, BTreeSet};

use super::{generated, kit::*};
use crate::rules::{
    board::{Cell, Facing, Terrain},
    command::{Order, Refusal},
    event::Event,
    ids::UnitId,
    position::{Allowance, Position},
    setup::Drill,
    side::Side,
};

/// How far one activation takes a unit from the start of a lane, on both grids alike.
fn distance(kind: &str, drill: &str, lane: &str) -> i8 {
    let [hex, square] = both_grids().map(|table| {
        let table = table.lane(lane).red(kind, [0, 2]).with(&format!("formation = '{drill}'"));
        let (game, [unit]) = table.black("infantry", [11, 5]).acting();
        game.furthest_east(unit)
    });
    assert_eq!(hex, square);
    hex
}

#[test]
fn an_action_moves_foot_and_guns_one_cell_and_horse_two() {
    assert_eq!(["infantry", "gun", "cavalry"].map(|kind| distance(kind, "line", "..::")), [2, 2, 4]);
}

#[test]
fn an_action_wholly_on_a_road_goes_one_cell_further() {
    assert_eq!(distance("infantry", "line", "RRRRRRRR"), 4);
    assert_eq!(distance("cavalry", "line", "RRRRRRRR"), 6);
    assert_eq!(distance("infantry", "line", ".RRRRRRR"), 3);
    assert_eq!(distance("infantry", "line", "RR......"), 2);
}

#[test]
fn a_road_runs_over_bridges_and_through_villages() {
    assert_eq!(distance("infantry", "line", "RBRVRRRR"), 4);
}

#[test]
fn a_column_goes_one_cell_further_in_each_activation() {
    assert_eq!(distance("infantry", "column", "."), 3);
    assert_eq!(distance("cavalry", "column", "."), 5);
    assert_eq!(distance("infantry", "column", "RRRRRRRR"), 5);
}

#[test]
fn a_column_cannot_take_its_extra_cell_twice_by_moving_twice() {
    for table in both_grids() {
        let (mut game, [foot]) =
            table.red("infantry", [0, 2]).with("formation = 'column'").black("gun", [9, 0]).acting();
        game.order(foot, go([2, 2]));
        assert_eq!(game.furthest_east(foot), 3);
    }
}

#[test]
fn a_wood_a_marsh_or_a_ford_ends_the_move_of_that_action() {
    for letter in ["W", "M", "F"] {
        assert_eq!(distance("cavalry", "line", &format!(".{letter}")), 3, "{letter}");
        assert_eq!(distance("cavalry", "column", &format!(".{letter}{letter}")), 2, "{letter}");
    }
    assert_eq!(distance("cavalry", "line", ".VEB"), 4);
}

#[test]
fn climbing_ends_the_move_of_that_action_and_descending_does_not() {
    for table in both_grids() {
        let table = table.lane(".").red("cavalry", [0, 2]).black("infantry", [11, 5]);
        let (game, [horse]) = table.clone().height(1, &[[1, 2]]).height(2, &[[2, 2], [3, 2]]).acting();
        assert_eq!(game.furthest_east(horse), 2);
        let (game, [horse]) = table.height(2, &[[0, 2]]).height(1, &[[1, 2]]).acting();
        assert_eq!(game.furthest_east(horse), 4);
    }
}

#[test]
fn a_step_of_two_heights_is_a_cliff_both_up_and_down() {
    for table in both_grids() {
        for top in [[0, 2], [1, 2]] {
            let table = table.clone().lane(".").height(2, &[top]);
            let (game, [horse]) = table.red("cavalry", [0, 2]).black("infantry", [11, 5]).acting();
            assert_eq!(game.check(horse, go([1, 2])), Err(Refusal::Cliff));
            assert_eq!(game.furthest_east(horse), 0);
        }
    }
}

#[test]
fn a_river_is_crossed_only_at_a_bridge_or_a_ford() {
    assert_eq!([".~", ".X", ".B", ".F"].map(|lane| distance("infantry", "line", lane)), [0, 0, 2, 2]);
}

#[test]
fn a_unit_cannot_pass_through_a_friend() {
    for table in both_grids() {
        let table = table.lane(".").red("cavalry", [0, 2]).red("infantry", [2, 2]);
        let (game, [horse]) = table.black("infantry", [11, 5]).acting();
        assert_eq!(game.furthest_east(horse), 1);
    }
}

#[test]
fn on_squares_a_diagonal_is_two_steps() {
    let (game, [foot]) = squares().red("infantry", [3, 2]).black("infantry", [11, 0]).acting();
    let reach = game.position().stops(foot, Allowance::of(1));
    let cells: BTreeSet<At> = reach.iter().map(|stop| stop.cell.into()).collect();
    assert_eq!(cells, [[2, 2], [3, 1], [3, 3], [4, 2]].into());
    assert_eq!([[4, 3], [5, 3]].map(|to| game.check(foot, go(to))), [Ok(()), Err(Refusal::OutOfReach)]);
}

#[test]
fn odd_rows_of_hexes_sit_half_a_cell_to_the_right() {
    let grid = hexes().red("gun", [0, 0]).black("gun", [9, 0]).setup().scenario.board.grid;
    let around = |at: At| grid.neighbours(at.into()).map(At::from).collect::<Vec<_>>();
    assert_eq!(around([3, 2]), [[4, 2], [3, 3], [2, 3], [2, 2], [2, 1], [3, 1]]);
    assert_eq!(around([3, 3]), [[4, 3], [4, 4], [3, 4], [2, 3], [3, 2], [4, 2]]);
}

#[test]
fn moving_next_to_an_enemy_ends_movement() {
    for table in both_grids() {
        let table = table.lane(".").ground('.', &[[2, 1]]).red("cavalry", [0, 2]);
        let (mut game, [horse]) = table.black("infantry", [2, 1]).acting();
        assert_eq!(game.furthest_east(horse), 2);
        assert_eq!(game.order(horse, go([2, 2])), [moved(horse, &[[1, 2], [2, 2]], Facing::East)]);
        assert_eq!(game.check(horse, go([1, 2])), Err(Refusal::Halted));
    }
}

#[test]
fn a_unit_that_starts_beside_an_enemy_may_move_away_and_faces_the_way_it_went() {
    for table in both_grids() {
        let (mut game, [foot]) = table.red("infantry", [4, 2]).black("infantry", [5, 2]).acting();
        assert_eq!(game.order(foot, go([2, 2])), [moved(foot, &[[3, 2], [2, 2]], Facing::West)]);
        assert!(!game.battle.is_acting(foot));
    }
}

#[test]
fn a_move_may_give_another_facing_at_no_cost() {
    for table in both_grids() {
        let (mut game, [foot]) = table.red("infantry", [4, 2]).black("infantry", [9, 2]).acting();
        let events = game.order(foot, Order::Move { to: Cell::new(3, 2), facing: Some(Facing::East) });
        assert_eq!(events, [moved(foot, &[[3, 2]], Facing::East)]);
        assert_eq!(game.battle.allowance(foot).unwrap().actions, 1);
    }
}

#[test]
fn turning_and_changing_formation_each_cost_an_action() {
    for table in both_grids() {
        let (mut game, [unit]) = table.red("infantry", [4, 2]).black("infantry", [9, 2]).acting();
        assert_eq!(game.order(unit, Order::Face(Facing::West)), [Event::Face { unit, facing: Facing::West }]);
        assert_eq!(game.order(unit, Order::Form(Drill::Square)), [Event::Form { unit, formation: Drill::Square }]);
        let state = game.position().unit(unit);
        assert_eq!((state.facing, state.drill), (Facing::West, Drill::Square));
        assert!(!game.battle.is_acting(unit));
    }
}

#[test]
fn a_square_must_form_line_before_it_moves() {
    for table in both_grids() {
        let (mut game, [foot]) =
            table.red("infantry", [0, 2]).with("formation = 'square'").black("gun", [9, 0]).acting();
        assert_eq!(game.check(foot, go([1, 2])), Err(Refusal::InSquare));
        game.order(foot, Order::Form(Drill::Line));
        assert_eq!(game.furthest_east(foot), 1);
    }
}

/// The most actions that can be left on reaching each cell, by trying every way of spending them.
fn every_march(position: &Position, unit: UnitId) -> BTreeMap<Cell, u8> {
    let board = position.board();
    let numbers = position.numbers();
    let state = position.unit(unit);
    let is_road = |cell| matches!(board.terrain(cell), Terrain::Road | Terrain::Bridge | Terrain::Village);
    let extra = if state.drill == Drill::Column { numbers.column_bonus } else { 0 };
    let mut best = BTreeMap::new();
    let mut seen = BTreeSet::new();
    // A cell, actions and column cells in hand, and the action under way: its spare cells, and if by road.
    let mut open = vec![(state.cell, numbers.actions as u8, extra, None)];
    while let Some(march @ (cell, actions, extra, action)) = open.pop() {
        if !seen.insert(march) {
            continue;
        }
        let Some((spare, by_road)) = action else {
            for (used, by_road) in (0..=extra).flat_map(|used| [(used, false), (used, true)]).filter(|_| actions > 0) {
                let cells = position.spec(unit).kind.stride as i8 + used + i8::from(by_road) * numbers.road_bonus;
                open.push((cell, actions - 1, extra - used, Some((cells, by_road))));
            }
            continue;
        };
        for next in board.grid.neighbours(cell).filter(|&next| board.can_step(cell, next)) {
            let there = position.at(next);
            let takes_leader = there.leader.is_some_and(|leader| position.unit(leader).side != state.side);
            let crowded = there.leader.is_some() && !takes_leader && position.escort(unit).is_some();
            if there.troops.is_some() || crowded || (by_road && !(is_road(cell) && is_road(next))) {
                continue;
            }
            best.entry(next).and_modify(|most| *most = actions.max(*most)).or_insert(actions);
            if !takes_leader && position.enemies_beside(next, state.side).next().is_none() {
                open.push((next, actions, extra, None));
                if spare > 1 && !board.terrain(next).ends_move() && board.height(next) <= board.height(cell) {
                    open.push((next, actions, extra, Some((spare - 1, by_road))));
                }
            }
        }
    }
    best
}

#[test]
fn one_order_reaches_every_cell_that_the_rules_allow_by_the_cheapest_way() {
    for seed in 0..4000 {
        let position = Position::opening(generated::sketch(seed, "commanders-pack").setup());
        let board = position.board();
        for unit in position.troops(Side::Red).filter(|&unit| position.unit(unit).drill != Drill::Square) {
            let allowance = Allowance::of(position.numbers().actions as u8);
            let reach = position.stops(unit, allowance);
            let found: BTreeMap<Cell, u8> = reach.iter().map(|stop| (stop.cell, stop.left.actions)).collect();
            assert_eq!(found, every_march(&position, unit), "seed {seed}, {unit:?}, {:?}", position.numbers());
            if let Some(charted) = position.charted_stops(unit, allowance) {
                assert!(found.keys().all(|&cell| charted.iter().any(|stop| stop.cell == cell)), "seed {seed}");
            }
            assert!(
                board
                    .grid
                    .cells()
                    .all(|cell| position.stop_at(unit, allowance, cell).is_some() == found.contains_key(&cell))
            );
            for stop in reach {
                let (end, path) = position.route(unit, allowance, stop.cell).unwrap();
                assert!(
                    end.left == stop.left
                        && board.distance(position.unit(unit).cell, stop.cell) <= position.furthest(unit, allowance)
                );
                let is_clear = |&cell: &Cell| {
                    position.at(cell).troops.is_none() && position.enemies_beside(cell, Side::Red).next().is_none()
                };
                assert!(path[..path.len() - 1].iter().all(is_clear), "seed {seed}");
                let end = path.into_iter().fold(position.unit(unit).cell, |from, to| {
                    assert!(board.distance(from, to) == 1 && board.can_step(from, to), "seed {seed}");
                    to
                });
                assert_eq!(end, stop.cell);
            }
        }
    }
}
