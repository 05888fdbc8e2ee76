//! A proposed order and its odds, in words. The figures come from what the rules will roll or deal.

use super::Proposal;
use crate::{
    rules::{
        board::Cell,
        command::Order,
        gun::ShotOutcome,
        ids::UnitId,
        position::{Allowance, Position, Tariff},
        strength::Sp,
        throw::Throw,
        view::BattleView,
    },
    words::{count, percent, signed},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    pub title: String,
    /// The chance to hit.
    pub chance: Option<String>,
    pub details: Vec<String>,
    pub warning: Option<String>,
}

pub fn forecast(battle: &BattleView, unit: UnitId, allowance: Allowance, proposal: &Proposal) -> Forecast {
    let position = battle.position();
    let here = position.unit(unit).cell;
    let mut forecast = match proposal.orders[..] {
        [Order::Move { to, .. }] => march(position, unit, allowance, to),
        [Order::Fire { target, .. }] if position.fires_by_cards(unit) => shot(position, unit, target),
        [Order::Fire { target, aimed }] if position.setup.fires_by_factors => {
            fusillade(position, unit, target, allowance.further_actions(aimed))
        }
        [Order::Fire { target, aimed }] => volley(position, unit, target, allowance.further_actions(aimed)),
        [Order::Charge(target)] => charge("Charge", position, unit, here, target),
        [Order::Move { to, .. }, Order::Charge(target)] => charge("Move and charge", position, unit, to, target),
        _ => fight_on(position, unit),
    };
    match (proposal.orders.last(), allowance.tariff) {
        (Some(Order::Charge(_)), tariff) if tariff != Tariff::Actions => {
            forecast.details.push("It is fought in the melee stage.".into())
        }
        (Some(Order::Fire { aimed, .. }), Tariff::FireOnly)
            if position.initiative.is_none() && (*aimed || position.fires_by_cards(unit)) =>
        {
            forecast.details.push("It gives up moving this turn.".into());
        }
        _ => {}
    }
    if !proposal.followers.is_empty() {
        forecast.title = format!("Move with {}", count(proposal.followers.len(), "other"));
    }
    if battle.chance_to_obey(unit) < 1.0 {
        forecast.details.push(format!("First it must pass its morale test: {}.", percent(battle.chance_to_obey(unit))));
    }
    forecast
}

/// "2 actions", "5 points".
pub fn funds(allowance: Allowance) -> String {
    count(allowance.actions, if allowance.tariff == Tariff::Points { "point" } else { "action" })
}

/// "10 × 12 × 2 = 240".
fn fusillade(position: &Position, unit: UnitId, target: UnitId, further: u8) -> Forecast {
    let factors = position.fire_factors(unit, position.unit(unit).cell, target, further);
    let scale = if factors.percent == 100 { String::new() } else { format!(" × {}%", factors.percent) };
    let sum = format!(
        "Factor {} × {} × {}{scale} = {}.",
        factors.weapon,
        count(factors.figures, "figure"),
        count(factors.actions, "action"),
        factors.total()
    );
    Forecast {
        title: format!("Fire: {}", count(factors.actions, "action")),
        details: vec![sum, toll(factors.total())],
        ..Forecast::default()
    }
}

pub fn toll(total: u16) -> String {
    match (total / 100, total % 100) {
        (0, rest) => format!("A {rest}% chance to kill a figure."),
        (sure, 0) => format!("Kills {sure}."),
        (sure, rest) => format!("Kills {sure}, with a {rest}% chance of one more."),
    }
}

fn needs(throw: &Throw) -> String {
    let modifiers: Vec<String> =
        throw.modifiers.iter().map(|&(amount, reason)| format!("{}\u{a0}{reason}", signed(amount))).collect();
    let score = if throw.is_possible() { format!("{}+", throw.needs()) } else { "7".into() };
    if modifiers.is_empty() { score } else { format!("{score} ({})", modifiers.join(", ")) }
}

/// What comes of a hit that costs the target this much.
fn aftermath(position: &Position, target: UnitId, loss: Sp) -> String {
    let state = position.unit(target);
    if loss >= state.strength {
        return "A hit destroys it.".into();
    }
    let cost = format!("A hit costs it {}", count(loss, "figure"));
    if !position.tests_nerve() {
        return cost + ".";
    }
    let nerve = position.nerve_on_losing(target, state.cell, loss);
    let fate = if state.is_in_disorder() { "runs" } else { "gives way" };
    format!(
        "{cost}, and then it {fate} {} of the time: its nerve needs {}.",
        percent(1.0 - nerve.chance()),
        needs(&nerve)
    )
}

fn march(position: &Position, unit: UnitId, allowance: Allowance, to: Cell) -> Forecast {
    let mut details = Vec::new();
    if let Some(stop) = position.stop_at(unit, allowance, to) {
        details.push(match stop.left.actions {
            0 => "Uses all that it has.".into(),
            _ => format!("Leaves {}.", funds(stop.left)),
        });
        let side = position.unit(unit).side;
        if position.enemies_beside(to, side).any(|enemy| position.check_charge(unit, stop.left, to, enemy).is_ok()) {
            details.push("It may then charge.".into());
        }
    }
    let ground = position.board().ground(to);
    if ground.terrain.gives_cover() {
        details.push(format!("Cover in the {}.", ground.terrain.name()));
    }
    if position.tests_nerve() && !position.spec(unit).is_leader() {
        details.push(format!("Nerve there: {}.", needs(&position.nerve(unit, to))));
    }
    Forecast { title: "Move".into(), details, ..Forecast::default() }
}

fn volley(position: &Position, unit: UnitId, target: UnitId, further: u8) -> Forecast {
    let throw = position.fire_throw(unit, target, further);
    let kills = position.chance_hit_kills(position.unit(unit).cell, target);
    let effect = if kills == 1.0 {
        aftermath(position, target, Sp::ONE)
    } else {
        let [falls, gives_ground] = [kills, 1.0 - kills].map(|share| percent(throw.chance() * share));
        format!("{falls} that it loses a figure, {gives_ground} that it falls back.")
    };
    Forecast {
        title: match position.volleys(unit) {
            dice @ 2.. => format!("Fire: {dice} dice, each"),
            _ => if further > 0 { "Stand and fire" } else { "Fire" }.into(),
        },
        chance: Some(percent(throw.chance())),
        details: vec![format!("Needs {}.", needs(&throw)), effect],
        warning: None,
    }
}

fn shot(position: &Position, unit: UnitId, target: UnitId) -> Forecast {
    let from = position.unit(unit).cell;
    let Some((gun, odds)) = position.gun(unit).zip(position.shot_odds(unit, from, target)) else {
        return Forecast::default();
    };
    let others = ShotOutcome::ALL.into_iter().filter(|&outcome| outcome != ShotOutcome::Hit && odds[outcome] > 0.0);
    let others: Vec<String> =
        others.map(|outcome| format!("{}\u{a0}{}", outcome.name(), percent(odds[outcome]))).collect();
    let mut details = vec![crate::words::capitalised(&others.join(", ")) + "."];
    details.extend(position.cover_save(gun, target).map(|needs| format!("Its cover saves it on {needs}+.")));
    if position.fires_wearily(unit) {
        details.push("The crew is tired.".into());
    } else {
        let extras = [
            ("Canister costs", position.canister(unit, from, target)),
            ("A square loses", position.toll_on_a_square(unit, target)),
        ];
        let extras = extras.into_iter().filter(|&(_, sp)| sp > Sp::NONE);
        details.extend(extras.map(|(why, sp)| format!("{why} {} more.", count(sp, "figure"))));
    }
    if position.tests_nerve() && odds[ShotOutcome::Hit] > 0.0 {
        details.push(aftermath(position, target, position.gun_damage(unit, from, target, odds.usual_damage())));
    }
    let heeded = gun.deck().map(|deck| deck.heeded(position.circumstances(from, target)).words());
    details.extend(heeded.filter(|words| !words.is_empty()).map(|words| format!("The deck is changed {words}.")));
    let in_the_way = position.in_the_way(unit, from, target);
    for &(other, graze) in &in_the_way {
        details.push(format!("{} that it catches {} on the way.", percent(graze.chance), position.spec(other).name));
    }
    let endangers_friends = in_the_way.iter().any(|&(other, _)| position.unit(other).side == position.unit(unit).side);
    let warnings = [
        (odds.burst_is_likelier_than_hit(), "The gun is likelier to burst than to hit."),
        (endangers_friends, "Your own troops are in the way."),
    ];
    let range = position.board().distance(from, position.unit(target).cell);
    Forecast {
        title: if gun.deck().is_some() { format!("Fire: {}", count(range, "card")) } else { "Fire: a die".into() },
        chance: Some(percent(odds[ShotOutcome::Hit])),
        details,
        warning: warnings.into_iter().find(|(holds, _)| *holds).map(|(_, words)| words.into()),
    }
}

fn charge(title: &str, position: &Position, unit: UnitId, from: Cell, target: UnitId) -> Forecast {
    let mut forecast = melee(title, position.melee_throws(unit, from, target, true));
    let toll = position.charger_toll(unit, from, target, true);
    if position.tests_nerve() || toll > Sp::ONE {
        forecast.details.insert(1, aftermath(position, target, toll));
    }
    if position.retires_from(unit, target) {
        forecast.details.push("If the enemy stands, the horse breaks off.".into());
    }
    forecast
}

fn melee(title: &str, [ours, theirs]: [Throw; 2]) -> Forecast {
    Forecast {
        title: title.into(),
        chance: Some(percent(ours.chance())),
        details: vec![
            format!("Needs {}.", needs(&ours)),
            format!("The enemy hits back {} of the time, on {}.", percent(theirs.chance()), needs(&theirs)),
        ],
        warning: None,
    }
}

fn fight_on(position: &Position, unit: UnitId) -> Forecast {
    let Some(lock) = position.locks.iter().find(|lock| lock.opponent_of(unit).is_some()) else {
        return Forecast::default();
    };
    let mut throws = position.melee_throws(lock.charger, position.unit(lock.charger).cell, lock.defender, false);
    if lock.defender == unit {
        throws.reverse();
    }
    let mut forecast = melee("Fight on", throws);
    if position.opponents(unit).count() > 1 {
        forecast.details.push(format!(
            "That is against {}; it fights each of its enemies in turn.",
            position.spec(lock.opponent_of(unit).unwrap_or(unit)).name
        ));
    }
    forecast
}
