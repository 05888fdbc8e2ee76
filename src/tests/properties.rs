//! What must hold at every moment of any game.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{
    generated::{Trial, each, one_of, trials},
    kit::{both_grids, sorted},
};
use crate::{
    ai::Player,
    content::Library,
    rules::{
        battle::Battle,
        board::{Cell, Facing},
        cards::{Card, PackId},
        command::{Command, Order},
        dealer::Generator,
        event::Event,
        gun::{Circumstances, Face, Gun},
        ids::UnitId,
        position::{Occupants, Position, Presence},
        setup::Drill,
        side::Side,
        special::SpecialId,
        strength::Sp,
    },
    words,
};

/// Plays a game out, showing `watch` each decision and the end, with the events since the last.
fn play(trial: &Trial, mut watch: impl FnMut(&Battle, Vec<Event>)) {
    let mut battle = Battle::reporting(trial.setup.clone(), trial.seed);
    let scenario = &trial.setup.scenario;
    for _ in 0..1000 + 100 * usize::from(scenario.rounds) * scenario.units.len() {
        match (battle.stage(), battle.decision()) {
            (Some(stage), None) => assert!(battle.run_stage(stage), "{}: a dead end", trial.name),
            (stage, _) => {
                let events = battle.take_events();
                watch(&battle, events);
                if stage.is_none() {
                    return assert!(battle.outcome().is_some() && battle.position().turn <= scenario.rounds);
                }
                assert_eq!(battle.command(trial.choose(&battle)), Ok(()), "{}", trial.name);
            }
        }
    }
    panic!("{} does not end", trial.name);
}

fn check_table(position: &Position, name: &str) {
    let board = position.board();
    let mut seats: BTreeMap<Cell, Occupants> = BTreeMap::new();
    for side in Side::BOTH {
        for id in position.army(side) {
            let unit = position.unit(id);
            let spec = position.spec(id);
            assert!(board.grid.contains(unit.cell) && board.terrain(unit.cell).is_passable(), "{name}");
            assert!(unit.strength <= spec.kind.strength && spec.kind.drills.contains(&unit.drill), "{name}");
            assert!(board.grid.tiling.facings().contains(&unit.facing), "{name}");
            let here = seats.entry(unit.cell).or_default();
            assert!(here.troops.or(here.leader).is_none_or(|other| position.unit(other).side == side), "{name}");
            assert_eq!(if spec.is_leader() { &mut here.leader } else { &mut here.troops }.replace(id), None, "{name}");
            let is_commanded = unit.commander.is_some_and(|over| position.leaders(side).any(|it| it == over));
            assert_eq!(is_commanded, position.chiefs[side].is_some_and(|chief| chief != id), "{name}");
            assert!(!spec.kind.keeps_to_roads || board.terrain(unit.cell).bears_wheels(), "{name}");
        }
        let on_the_table = position.scenario().units_of(side).filter(|&id| position.unit(id).is_alive());
        assert!(position.army(side).eq(on_the_table), "{name}");
        let figures = |id| match position.unit(id).presence {
            _ if position.scenario().is_marker(id) => Sp::NONE,
            Presence::Hidden | Presence::Awaited => position.spec(id).kind.strength,
            _ => position.unit(id).strength + position.strength_on_leaving(id),
        };
        let standing: Sp = position.scenario().units_of(side).map(figures).sum();
        assert_eq!(standing + position.losses[side].total(), position.starting_strength[side], "{name}");
        assert_eq!(position.chiefs[side].is_some(), position.leaders(side).next().is_some(), "{name}");
    }
    for cell in board.grid.cells() {
        assert_eq!(position.at(cell), seats.get(&cell).copied().unwrap_or_default(), "{name}: {cell}");
    }
    for lock in &position.locks {
        let [a, b] = [lock.charger, lock.defender].map(|id| position.unit(id));
        assert!(a.is_alive() && b.is_alive() && a.side != b.side && board.distance(a.cell, b.cell) == 1, "{name}");
        assert_eq!(position.opponents(lock.charger).filter(|&id| id == lock.defender).count(), 1, "{name}");
    }
}

#[test]
fn every_game_ends_with_cells_strength_command_and_locks_consistent_throughout() {
    let thrice_each = 3 * Library::built_in().scenarios.len() as u64;
    each(trials(thrice_each, 600), |trial| play(trial, |battle, _| check_table(battle.position(), &trial.name)));
}

#[test]
fn no_card_is_lost_duplicated_or_turned_from_a_pack_without_it() {
    each(trials(8, 200), |trial| {
        // Each pack as it was made up, and what is left of it since the last shuffle.
        let mut packs: HashMap<PackId, (Vec<Card>, Vec<Card>)> = HashMap::new();
        play(trial, |battle, events| {
            for event in events {
                match event {
                    Event::Pack { pack, cards } => drop(packs.insert(pack, (sorted(cards), Vec::new()))),
                    Event::Amend { pack, removed, added } => {
                        let (whole, left) = packs.get_mut(&pack).unwrap();
                        for card in removed {
                            whole.remove(whole.binary_search(&card).expect(&trial.name));
                            let copies = |cards: &[Card]| cards.iter().filter(|&&other| other == card).count();
                            if copies(left) > copies(whole) {
                                left.remove(left.binary_search(&card).unwrap());
                            }
                        }
                        *whole = sorted([&whole[..], &added].concat());
                    }
                    Event::Cut(cut) => {
                        for side in Side::BOTH {
                            assert!(packs[&PackId::of(side)].0.contains(&cut.cards[side]), "{}", trial.name);
                        }
                    }
                    Event::Shuffle { pack, size } => {
                        let (whole, left) = packs.get_mut(&pack).unwrap();
                        assert_eq!(usize::from(size), whole.len(), "{}", trial.name);
                        left.clone_from(whole);
                    }
                    Event::Card { pack, card, .. } => {
                        let left = &mut packs.get_mut(&pack).unwrap().1;
                        left.remove(left.binary_search(&card).expect(&trial.name));
                    }
                    Event::Shot(shot) => {
                        let gun = battle.position().gun(shot.unit).and_then(Gun::deck);
                        // The fullest that the deck can be, whatever the circumstances were.
                        let whole = gun.map(|deck| {
                            deck.changed(|deck| deck.modifiers.iter_mut().for_each(|it| it.remove.clear()))
                        });
                        let whole = whole.iter().flat_map(|deck| {
                            Circumstances::each()
                                .last()
                                .into_iter()
                                .flat_map(|all| deck.cards_for(all))
                                .chain(deck.target)
                        });
                        let mut deck: Vec<Face> = whole.map(|card| card.face).collect();
                        for card in shot.cards {
                            deck.remove(deck.iter().position(|&face| face == card).expect(&trial.name));
                        }
                    }
                    _ => {}
                }
            }
            for pack in &battle.position().packs {
                let held = (sorted([&pack.unseen[..], &pack.turned].concat()), sorted(pack.unseen.clone()));
                assert_eq!(held, packs[&pack.id], "{}", trial.name);
            }
        });
    });
}

#[test]
fn special_cards_are_conserved_and_no_hand_holds_more_than_three() {
    let dealing: Vec<Trial> = trials(6, 200).into_iter().filter(|trial| !trial.setup.specials.is_empty()).collect();
    assert!(dealing.len() >= 400);
    each(dealing, |trial| {
        let mut held: Vec<(UnitId, SpecialId)> = Vec::new();
        play(trial, |battle, events| {
            for event in events {
                match event {
                    Event::Deal { leader, special: Some(special) } => {
                        held.push((leader, special));
                        let copies = held.iter().filter(|card| card.1 == special).count();
                        assert!(copies <= trial.setup.special(special).copies.into(), "{}", trial.name);
                        assert!(held.iter().filter(|card| card.0 == leader).count() <= 3, "{}", trial.name);
                    }
                    Event::Play { leader, special, .. } | Event::Discard { leader, special: Some(special) } => {
                        held.remove(held.iter().position(|&card| card == (leader, special)).expect(&trial.name));
                    }
                    Event::Succeed { fallen, .. } => held.retain(|card| card.0 != fallen),
                    _ => {}
                }
            }
            let position = battle.position();
            assert_eq!(position.hands, held, "{}", trial.name);
            let can_hold = |id| position.spec(id).is_leader() && position.unit(id).is_alive();
            assert!(held.iter().all(|card| can_hold(card.0)), "{}", trial.name);
        });
    });
}

/// No retreat or move is longer than a step, or goes where the ground or another unit forbids.
fn check_steps(position: &Position, event: &Event, name: &str) {
    let (unit, path) = match event {
        Event::Move { unit, path, .. } => (*unit, &path[..]),
        Event::FallBack { unit, to } => (*unit, std::slice::from_ref(to)),
        _ => return,
    };
    if position.deploying.is_some() {
        return assert!(position.is_in_deployment_zone(position.unit(unit).side, path[0]), "{name}: {event:?}");
    }
    let board = position.board();
    let mut from = position.unit(unit).cell;
    for &to in path {
        assert!(board.grid.contains(to) && board.distance(from, to) == 1, "{name}: {event:?}");
        assert!(board.terrain(to).is_passable() && !board.is_cliff(from, to), "{name}: {event:?}");
        assert!(position.at(to).troops.is_none() || position.spec(unit).is_leader(), "{name}: {event:?}");
        from = to;
    }
}

#[test]
fn replaying_the_logged_events_on_the_opening_position_gives_the_position_by_lawful_steps() {
    each(trials(8, 300), |trial| {
        let mut replay = Position::opening(trial.setup.clone());
        play(trial, |battle, events| {
            for event in events {
                assert_eq!(replay.outcome, None, "{}: {event:?} follows the end", trial.name);
                let logged: Event = serde_json::from_str(&serde_json::to_string(&event).unwrap()).unwrap();
                assert_eq!(logged, event);
                check_steps(&replay, &logged, &trial.name);
                replay.apply(&logged);
                assert!(words::dispatch(&logged, &replay).is_none_or(|line| !line.text.is_empty()));
            }
            assert!(replay == *battle.position(), "{}", trial.name);
        });
    });
}

/// Every order for the unit, possible or not.
fn any_order(position: &Position, units: &[UnitId]) -> Vec<Order> {
    use Facing::*;
    let cells = position.board().grid.cells().chain([Cell::new(-1, 0), Cell::new(0, 127)]);
    let attacks =
        |&target| [Order::Charge(target), Order::Fire { target, aimed: true }, Order::Fire { target, aimed: false }];
    (cells.map(|to| Order::Move { to, facing: None }))
        .chain([East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast].map(Order::Face))
        .chain(Drill::ALL.map(Order::Form))
        .chain([Order::Withdraw, Order::Rally])
        .chain(units.iter().flat_map(attacks))
        .collect()
}

#[test]
fn the_legal_commands_are_those_that_pass_the_check_and_a_refused_one_changes_nothing() {
    each(trials(2, 120), |trial| {
        let luck = &mut Generator::new(trial.seed, 1001);
        let units: Vec<UnitId> = (0..=trial.setup.scenario.units.len() as u16).map(UnitId).collect();
        play(trial, |battle, _| {
            let orders = any_order(battle.position(), &units);
            let mut ordered = BTreeSet::from([one_of(luck, &units)]);
            ordered.extend(battle.units_to_act().filter(|&unit| battle.is_acting(unit)));
            // Each card that is held, and one that may not be, or may not even exist.
            let mut held = BTreeSet::from_iter(battle.position().hands.iter().copied());
            held.insert((one_of(luck, &units), SpecialId(luck.below(13) as u8)));
            let plays = held.iter().flat_map(|&(leader, special)| {
                units.iter().map(move |&target| Command::Play { leader, special, target })
            });
            let picks = units
                .iter()
                .flat_map(|&unit| [Command::Activate(unit), Command::Delegate(unit), Command::TurnOver(unit)]);
            let picks = picks.chain(plays).chain([Command::End]);
            let all =
                picks.chain(ordered.iter().flat_map(|&unit| orders.iter().map(move |&it| Command::Order(unit, it))));

            let mut copy = battle.clone();
            let legal = battle.legal_commands();
            let mut accepted = 0;
            for command in all {
                let verdict = battle.check(command);
                assert_eq!(verdict.is_ok(), legal.contains(&command), "{}: {command:?}", trial.name);
                match verdict {
                    Ok(()) => accepted += 1,
                    Err(_) => assert_eq!(copy.command(command), verdict, "{}", trial.name),
                }
            }
            assert_eq!(accepted, legal.len(), "{}: {legal:?}", trial.name);
            assert!(copy == *battle, "{}", trial.name);
            assert_eq!(legal.len() > 1, battle.decision().is_some(), "{}: a prompt with no choice", trial.name);
        });
    });
}

#[test]
fn regular_moves_a_unit_there_and_back_in_one_activation_only_to_take_an_objective() {
    let regulars = trials(8, 600).into_iter().filter(Trial::is_between_regulars).collect::<Vec<_>>();
    assert!(regulars.len() >= 1200);
    each(regulars, |trial| {
        let mut visited = Vec::new();
        play(trial, |battle, events| {
            if events.iter().any(|event| !matches!(event, Event::Move { .. })) {
                visited.clear();
            }
            if let Some(Command::Order(unit, Order::Move { to, .. })) = battle.decision().map(|_| trial.choose(battle))
            {
                visited.push((unit, battle.position().unit(unit).cell));
                assert!(!visited.contains(&(unit, to)), "{}: {unit:?} shuffles to {to}", trial.name);
            }
        });
    });
}

#[test]
fn regular_marches_on_an_enemy_that_it_can_reach_rather_than_a_nearer_one_that_it_cannot() {
    for table in both_grids() {
        let (game, [horse]) =
            table.lane(".").red("cavalry", [4, 2]).black("gun", [2, 0]).black("gun", [11, 2]).acting();
        let advance = Order::Move { to: Cell::new(8, 2), facing: Some(Facing::East) };
        assert_eq!(Player::Regular.choose(&game.battle), Some(Command::Order(horse, advance)));
    }
}
