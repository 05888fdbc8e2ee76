//! A proposed order and its odds, in words. The figures come from what the rules will roll or deal.

mod attacks;
mod moves;

pub use attacks::toll;
pub use moves::blow_in_words;

use super::Proposal;
use crate::{
    rules::{
        board::Cell,
        command::Order,
        position::{Allowance, Strike, Tariff},
        standing::Task,
        throw::Throw,
        view::BattleView,
    },
    words::{Phrase, count, percent, signed},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    pub title: String,
    /// That the target loses a figure or more.
    pub chance: Option<f32>,
    pub details: Vec<Phrase>,
    pub warning: Option<Phrase>,
    /// From the unit's own cell to where it ends.
    pub route: Vec<Cell>,
    /// The rest of a march, for later activations.
    pub onward: Vec<Cell>,
    /// For a move, the attacks that could follow it.
    pub strikes_there: Option<Vec<Strike>>,
}

/// The blow that a proposal ends in.
pub fn strike_of(battle: &BattleView, proposal: &Proposal) -> Option<Strike> {
    if let Some((sprung, _)) = proposal.springs.and_then(|marker| battle.with_turned_over(marker)) {
        return strike_of(&sprung, proposal);
    }
    let position = battle.position();
    let unit = proposal.unit;
    Some(match proposal.orders[..] {
        [Order::Fire { target, aimed }] => {
            position.firing(unit, target, battle.allowance(unit)?.further_actions(aimed))
        }
        [Order::Charge(target)] => position.charging(unit, target),
        [Order::Move { to, .. }, Order::Charge(target)] => position.having_moved(unit, to).charging(unit, target),
        [] => position.fighting(unit, position.opponents(unit).next()?),
        _ => return None,
    })
}

pub fn forecast(battle: &BattleView, proposal: &Proposal) -> Forecast {
    if let Some((sprung, _)) = proposal.springs.and_then(|marker| battle.with_turned_over(marker)) {
        let mut forecast = forecast(&sprung, proposal);
        forecast.details.push("This turns the marker over.".into());
        return forecast;
    }
    let position = battle.position();
    let unit = proposal.unit;
    let Some(allowance) = battle.allowance(unit) else { return Forecast::default() };
    let task = proposal.tasks.first().map(|&(_, task)| task);
    let mut forecast = match (&proposal.orders[..], task) {
        (&[Order::Move { to, .. }], Some(Task::March(goal))) => moves::march(battle, unit, to, goal),
        (&[Order::Move { to, .. }], _) => moves::one_move(battle, unit, to),
        (&[Order::Fire { target, aimed }], _) => {
            attacks::fire(position, unit, target, allowance.further_actions(aimed))
        }
        (&[Order::Charge(target)], _) => attacks::charge("Charge", position, unit, target),
        (&[Order::Move { to, .. }, Order::Charge(target)], _) => Forecast {
            route: moves::route(battle, unit, to),
            ..attacks::charge("Move and charge", &position.having_moved(unit, to), unit, target)
        },
        _ => attacks::fight_on(position, unit),
    };
    forecast.chance = strike_of(battle, proposal).map(|strike| strike.chance);
    let mut add = |words: String| forecast.details.push(words.into());
    match (proposal.orders.last(), allowance.tariff) {
        (Some(Order::Charge(_)), tariff) if tariff != Tariff::Actions => add("It is fought in the melee stage.".into()),
        (Some(Order::Fire { aimed, .. }), Tariff::FireOnly)
            if position.initiative.is_none() && (*aimed || position.fires_by_cards(unit)) =>
        {
            add("It gives up moving this turn.".into())
        }
        _ => {}
    }
    if let (Some(&Order::Move { to, .. }), None) = (proposal.orders.first(), position.deploying) {
        let found = position
            .markers(position.unit(unit).side.enemy())
            .filter(|&it| position.would_spot(unit, to, position.unit(it).cell));
        if let found @ 1.. = found.count() {
            add(format!("From there it turns over {}.", count(found, "marker")));
        }
        if position.is_marker(unit) && position.is_watched(to, position.unit(unit).side) {
            add("The enemy would see it there, and turn it over.".into());
        } else if position.is_exit_for(unit, to) {
            add("It leaves by the exit.".into());
        }
    }
    if battle.chance_to_obey(unit) < 1.0 {
        add(format!("First it must pass its morale test: {}.", percent(battle.chance_to_obey(unit))));
    }
    if let Some(Task::KeepFiring(_)) = task {
        add("It fires again each round, until something changes.".into());
        forecast.title = "Keep firing".into();
    }
    match (proposal.followers.len(), proposal.tasks.len()) {
        (others @ 1.., _) => forecast.title = format!("Move with {}", count(others, "other")),
        (_, all @ 2..) => forecast.title = format!("March with {}", count(all - 1, "other")),
        _ => {}
    }
    forecast
}

/// "2 actions", "5 points".
pub fn funds(allowance: Allowance) -> String {
    count(allowance.actions, if allowance.tariff == Tariff::Points { "point" } else { "action" })
}

fn needs(throw: &Throw) -> String {
    let modifiers: Vec<String> =
        throw.modifiers().map(|(amount, reason)| format!("{}\u{a0}{reason}", signed(amount))).collect();
    let score = if throw.is_possible() { format!("{}+", throw.needs()) } else { "7".into() };
    if modifiers.is_empty() { score } else { format!("{score} ({})", modifiers.join(", ")) }
}
