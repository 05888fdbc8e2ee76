//! The odds of an attack, item by item.

use super::{Forecast, needs};
use crate::{
    rules::{gun::ShotOutcome, ids::UnitId, position::Position, strength::Sp, throw::Throw},
    words::{Phrase, count, percent},
};

pub(super) fn fire(position: &Position, unit: UnitId, target: UnitId, further: u8) -> Forecast {
    if position.fires_by_cards(unit) {
        shot(position, unit, target)
    } else if position.setup.fires_by_factors {
        fusillade(position, unit, target, further)
    } else {
        volley(position, unit, target, further)
    }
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
        details: vec![sum.into(), toll(factors.total()).into()],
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
            dice @ 2.. => format!("Fire: {dice} dice"),
            _ => if further > 0 { "Stand and fire" } else { "Fire" }.into(),
        },
        details: vec![format!("Needs {}.", needs(&throw)).into(), effect.into()],
        ..Forecast::default()
    }
}

fn shot(position: &Position, unit: UnitId, target: UnitId) -> Forecast {
    let from = position.unit(unit).cell;
    let Some((gun, odds)) = position.gun(unit).zip(position.shot_odds(unit, from, target)) else {
        return Forecast::default();
    };
    let outcomes = ShotOutcome::ALL.into_iter().filter(|&outcome| odds[outcome] > 0.0);
    let outcomes: Vec<String> =
        outcomes.map(|outcome| format!("{}\u{a0}{}", outcome.name(), percent(odds[outcome]))).collect();
    let mut details = vec![crate::words::capitalised(&outcomes.join(", ")) + "."];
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
    let mut details: Vec<Phrase> = details.into_iter().map(Phrase::from).collect();
    for &(other, graze) in &in_the_way {
        let words = format!("{} that it catches {} on the way.", percent(graze.chance), position.spec(other).name);
        details.push(Phrase::naming(words, &[other], position));
    }
    let endangers_friends = in_the_way.iter().any(|&(other, _)| position.unit(other).side == position.unit(unit).side);
    let warnings = [
        (odds.burst_is_likelier_than_hit(), "The gun is likelier to burst than to hit."),
        (endangers_friends, "Your own troops are in the way."),
    ];
    let range = position.board().distance(from, position.unit(target).cell);
    Forecast {
        title: if gun.deck().is_some() { format!("Fire: {}", count(range, "card")) } else { "Fire: a die".into() },
        details,
        warning: warnings.into_iter().find(|(holds, _)| *holds).map(|(_, words)| words.into()),
        ..Forecast::default()
    }
}

pub(super) fn charge(title: &str, position: &Position, unit: UnitId, target: UnitId) -> Forecast {
    let from = position.unit(unit).cell;
    let mut forecast = melee(title, position.melee_throws(unit, from, target, true));
    let toll = position.charger_toll(unit, from, target, true);
    if position.tests_nerve() || toll > Sp::ONE {
        forecast.details.insert(1, aftermath(position, target, toll).into());
    }
    if position.retires_from(unit, target) {
        forecast.details.push("If the enemy stands, the horse breaks off.".into());
    }
    forecast
}

fn melee(title: &str, [ours, theirs]: [Throw; 2]) -> Forecast {
    Forecast {
        title: title.into(),
        details: vec![
            format!("Needs {}.", needs(&ours)).into(),
            format!("The enemy hits back {} of the time, on {}.", percent(theirs.chance()), needs(&theirs)).into(),
        ],
        ..Forecast::default()
    }
}

pub(super) fn fight_on(position: &Position, unit: UnitId) -> Forecast {
    let Some(lock) = position.locks.iter().find(|lock| lock.opponent_of(unit).is_some()) else {
        return Forecast::default();
    };
    let mut throws = position.melee_throws(lock.charger, position.unit(lock.charger).cell, lock.defender, false);
    if lock.defender == unit {
        throws.reverse();
    }
    let mut forecast = melee("Fight on", throws);
    if position.opponents(unit).count() > 1 {
        let first = lock.opponent_of(unit).unwrap_or(unit);
        let words = format!("That is against {}; it fights each of its enemies in turn.", position.spec(first).name);
        forecast.details.push(Phrase::naming(words, &[first], position));
    }
    forecast
}
