//! The line that says what is happening, or what to do.

use crate::{
    app::{
        orders::odds::funds,
        playback::Playback,
        ui::parts::{Prompt, noticed, say},
    },
    rules::{command::Question, condition::Condition, ids::UnitId, position::Tariff},
    words::{self, capitalised, count},
};

pub fn prompt(seat: &SeatItem) -> Prompt {
    let (battle, position) = (seat.game.battle(), seat.playback.shown());
    if let Some(prompt) = noticed(&seat.notice).or(shot(&seat.playback)).or(advice(seat)) {
        return prompt;
    }
    if let Some(outcome) = words::outcome(position) {
        return say("The battle is over.", outcome);
    }
    if let Some(decision) = battle.decision().filter(|_| seat.outlook.is_asking) {
        let army = capitalised(&position.scenario().armies[decision.side].name);
        if position.deploying.is_some() {
            return say(
                format!("{army} deploys."),
                "Click a unit and then a cell to place it, or accept this order of battle.",
            );
        }
        if let Some((_, special)) = seat.selection.special {
            return say(
                format!("{}.", position.setup.special(special).name),
                "Click a lit unit to play it on, or press {Back}.",
            );
        }
        if let Some(unit) = seat.outlook.selected {
            return orders(seat, unit);
        }
        let tariff = battle.tariff();
        let waiting = seat.outlook.ready.len();
        let detail = match (decision.question, tariff) {
            (Question::WhoActs, Some(Tariff::MoveOnly)) => "Move any lit unit to pick its formation, or stop.".into(),
            (Question::WhoActs, _) => "Click one of the lit units.".into(),
            (_, Some(Tariff::FireOnly)) => {
                format!("{} can fire. Click one, and then its target.", count(waiting, "unit"))
            }
            (Question::WhatOrders, _) => {
                format!("{} yet to act. Click a lit one to give it orders.", count(waiting, "unit"))
            }
        };
        return say(format!("{army} to play."), detail);
    }
    if seat.playback.is_paused() {
        return say("Paused.", "{Pause} goes on, and {Step} takes one step.");
    }
    if seat.players.withhold_card(&seat.game) && seat.playback.is_caught_up() {
        return say("Are your orders final?", "Undo them, or call for the next card.");
    }
    match (seat.playback.subject(), position.active.len()) {
        (Some(unit), 1) => say(format!("{} acts.", position.spec(unit).name), ""),
        _ => say("", seat.playback.log().last().map_or("", |line| &line.text)),
    }
}

fn advice(seat: &SeatItem) -> Option<Prompt> {
    if seat.advice.is_thinking() {
        return Some(say("Thinking…", ""));
    }
    Some(say(seat.direction()?.words, words::advice(seat.advice.choice?, seat.game.battle().position())))
}

fn orders(seat: &SeatItem, unit: UnitId) -> Prompt {
    let (battle, outlook) = (seat.game.battle(), seat.outlook);
    let name = &battle.position().spec(unit).name;
    let Some(allowance) = battle.allowance(unit) else { return say(name, "") };
    let lead = match allowance.tariff {
        Tariff::Defence => {
            return say(format!("{name} is charged."), "Click the charger to fire once, try to withdraw, or stand.");
        }
        _ if battle.position().is_locked(unit) => {
            return say(format!("{name} is in melee."), "Click its enemy to fight a round.");
        }
        Tariff::FireOnly => format!("{name} may fire."),
        _ if allowance.actions == 0 => format!("{name} may charge for free."),
        _ if battle.position().unit(unit).is(Condition::Shaken) => {
            format!("{name} is shaken, and may not advance or fire.")
        }
        _ => format!("{name} has {}.", funds(allowance)),
    };
    let detail = match (outlook.moves.is_empty(), outlook.targets.is_empty()) {
        (false, false) => "Click a marked cell to move, or a red enemy to attack.",
        (false, true) => "Click a marked cell to move.",
        (true, false) => "Click a red enemy to attack.",
        (true, true) if battle.is_acting(unit) => "It can only turn or change formation.",
        (true, true) => "It cannot move or attack: change its formation, or pick another unit.",
    };
    say(lead, detail)
}

/// While a shot is on the table.
pub fn shot(playback: &Playback) -> Option<Prompt> {
    let (scene, position) = (playback.shot()?, playback.shown());
    let shot = &scene.shot;
    if scene.is_settled() {
        return Some(say(format!("{}.", capitalised(&words::shot_result(shot, position))), ""));
    }
    let lead = match scene.flight.as_ref().map(|flight| flight.outcome()) {
        None => format!("Range {}.", shot.range),
        Some(Some(_)) => "A misfire!".into(),
        Some(None) => format!("Card {} of {}.", scene.dealt.max(1), shot.range),
    };
    Some(match playback.awaits_hand() {
        true => say(lead, "Click the table, or press {End}, to turn it."),
        false => say(lead, format!("{} fires on {}.", position.spec(shot.unit).name, position.spec(shot.target).name)),
    })
}
