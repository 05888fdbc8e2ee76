//! Why the computer gives an order, and the same as advice.

use super::{Dispatch, Phrase, percent};
use crate::{
    ai::Choice,
    rules::{
        board::Cell,
        command::{Command, Order},
        gun::ShotOutcome,
        ids::UnitId,
        position::Position,
        setup::{Arm, Drill},
    },
};

/// For the log. Only an order, or fighting on, has a reason.
pub fn reason(choice: Choice, position: &Position) -> Option<Dispatch> {
    let (unit, order) = choice.aim?;
    let is_carried_out = matches!(choice.command, Command::Order(..)) || (order.is_none() && position.is_locked(unit));
    is_carried_out.then(|| Dispatch {
        side: Some(position.unit(unit).side),
        text: format!("{} had orders to {}.", position.spec(unit).name, purpose(position, unit, order, choice.then)),
        units: named_in(choice),
    })
}

pub fn advice(choice: Choice, position: &Position) -> Phrase {
    let text = match (choice.command, choice.aim) {
        (Command::Play { special, target, .. }, _) => {
            format!("Play \"{}\" on {}.", position.setup.special(special).name, position.spec(target).name)
        }
        (Command::TurnOver(marker), _) => format!("Turn over {}: now is the time.", position.spec(marker).name),
        (_, Some((unit, order))) => {
            format!("{} should {}.", position.spec(unit).name, purpose(position, unit, order, choice.then))
        }
        _ if position.deploying.is_some() => "The army stands in a sound order.".into(),
        _ => "Nothing more is worth doing with this card.".into(),
    };
    Phrase::naming(text, &named_in(choice), position)
}

fn named_in(choice: Choice) -> Vec<UnitId> {
    match (choice.command, choice.aim) {
        (Command::Play { target, .. } | Command::TurnOver(target), _) => vec![target],
        (_, Some((unit, order))) => [unit].into_iter().chain(choice.then.or(order).and_then(Order::target)).collect(),
        _ => Vec::new(),
    }
}

fn purpose(position: &Position, unit: UnitId, order: Option<Order>, then: Option<Order>) -> String {
    let name = |id| &position.spec(id).name;
    let here = position.unit(unit).cell;
    match (order, then) {
        (None, _) if position.is_locked(unit) => "fight on".into(),
        (None, _) => "stand".into(),
        (Some(Order::Move { .. }), Some(Order::Charge(target))) => format!("close with {} and charge", name(target)),
        (Some(Order::Move { .. }), Some(Order::Fire { target, .. })) => {
            format!("move up for a shot at {}", name(target))
        }
        (Some(Order::Move { .. }), Some(Order::Rally)) => "draw back and rally".into(),
        (Some(Order::Move { to, .. }), _) => march(position, unit, to),
        (Some(Order::Fire { target, aimed }), _) => {
            let chance = match position.shot_odds(unit, here, target) {
                Some(odds) => odds[ShotOutcome::Hit],
                None if position.setup.fires_by_factors => return format!("fire on {}", name(target)),
                None => position.fire_throw(unit, target, aimed.into()).chance().into(),
            };
            format!("fire on {}, with {} to hit", name(target), percent(chance))
        }
        (Some(Order::Charge(target)), _) => {
            let [ours, theirs] = position.melee_throws(unit, here, target, true).map(|throw| percent(throw.chance()));
            format!("charge {}, at {ours} against {theirs}", name(target))
        }
        (Some(Order::Form(Drill::Square)), _) => "form square against the horse".into(),
        (Some(Order::Form(Drill::Line)), _) => "form line, to move and fire freely".into(),
        (Some(Order::Form(Drill::Column)), _) => "form column, for speed".into(),
        (Some(Order::Face(facing)), _) => format!("face {}", facing.name()),
        (Some(Order::Rally), _) => match position.leader_near(unit, here) {
            Some(leader) => format!("rally round {}", name(leader)),
            None => format!("rally, with a chance of {}", percent(position.chance_to_rally(unit, here))),
        },
        (Some(Order::Withdraw), _) => "withdraw from a losing fight".into(),
    }
}

fn march(position: &Position, unit: UnitId, to: Cell) -> String {
    let board = position.board();
    let state = position.unit(unit);
    let arm = position.spec(unit).kind.arm;
    if let Some(troops) = position.at(to).troops.filter(|_| arm == Arm::Leader) {
        return format!("join {}, who will fight better for it", position.spec(troops).name);
    }
    let mut exits = position.scenario().mission.exits_of(state.side).flat_map(|(_, cells)| cells);
    let to_go = |exit: Cell, cell| position.steps_for(unit, exit)[board.grid.index(cell)];
    if let Some(&exit) =
        exits.find(|&&exit| position.is_exit_for(unit, exit) && to_go(exit, to) < to_go(exit, state.cell))
    {
        return if exit == to { "leave by the exit" } else { "make for the exit" }.into();
    }
    let finds = |marker| position.would_spot(unit, to, position.unit(marker).cell);
    if arm != Arm::Leader && position.markers(state.side.enemy()).any(finds) {
        return "find out what is under a marker".into();
    }
    let objectives = position.scenario().objectives.iter().zip(&position.holders).filter(|_| arm != Arm::Leader);
    if let Some((objective, &holder)) = objectives.clone().find(|(objective, _)| objective.covers(to)) {
        return format!("{} {}", if holder == Some(state.side) { "guard" } else { "take" }, objective.name);
    }
    let gap = |cell| position.nearest_troops(state.side.enemy(), cell).map_or(0, |(distance, _)| distance);
    let steps = |goal, cell| board.steps_to(goal)[board.grid.index(cell)];
    let wanted = objectives.filter(|(_, holder)| **holder != Some(state.side)).map(|(objective, _)| objective);
    let nearer =
        wanted.min_by_key(|it| steps(it.cell, to)).filter(|it| steps(it.cell, to) < steps(it.cell, state.cell));
    match nearer {
        _ if arm == Arm::Leader => "ride towards the fighting".into(),
        _ if board.terrain(to).gives_cover() => format!("take cover in the {}", board.terrain(to).name()),
        _ if board.height(to) > board.height(state.cell) => "gain the high ground".into(),
        _ if arm == Arm::Gun && gap(to) <= gap(state.cell) => "find a better field of fire".into(),
        Some(objective) if steps(objective.cell, to) <= gap(to) => format!("make for {}", objective.name),
        _ if gap(to) < gap(state.cell) => "advance on the enemy".into(),
        _ if gap(to) > gap(state.cell) && gap(state.cell) <= 3 => "draw back out of harm's way".into(),
        _ => "keep up with the rest".into(),
    }
}
