//! The line that says what is happening, or what to do.

use crate::{
    app::{
        orders::{ControlsItem, odds::funds},
        panels::shot,
        widgets::parts::{Prompt, noticed, say},
    },
    rules::{
        command::{Decision, Order, Question},
        condition::Condition,
        ids::UnitId,
        position::Tariff,
    },
    words::{self, Phrase, capitalised, count},
};

pub fn prompt(controls: &ControlsItem) -> Prompt {
    let battle = controls.game.view();
    let position = controls.playback.shown();
    if let Some(prompt) = noticed(&controls.notice).or(shot::prompt(&controls.playback)).or(advice(controls)) {
        return prompt;
    }
    if let Some(outcome) = words::outcome(position) {
        return say("The battle is over.", outcome);
    }
    if let Some(side) = controls.game.curtain() {
        return say(
            format!("{} to play.", capitalised(position.army_name(side))),
            "Raise the curtain when the other player is not looking.",
        );
    }
    if let Some(decision) = battle.decision().filter(|_| controls.outlook.is_asking) {
        let army = capitalised(&position.scenario().armies[decision.side].name);
        if position.deploying.is_some() {
            return say(
                format!("{army} to deploy."),
                "Click a unit and then a cell to place it, or accept this order of battle.",
            );
        }
        if let Some((_, special)) = controls.selection.special {
            return say(
                format!("{}.", position.setup.special(special).name),
                "Click a lit unit to play it on, or press {Back}.",
            );
        }
        if let Some(unit) = controls.outlook.selected {
            return orders(controls, unit);
        }
        return say(format!("{army} to play."), whom_to_pick(controls, decision));
    }
    if controls.playback.is_paused() {
        return say("Paused.", "{Pause} goes on, and {Step} takes one step.");
    }
    if controls.players.withhold_card(&controls.game) && controls.playback.is_caught_up() {
        return say("Are your orders final?", "Undo them, or call for the next card.");
    }
    match (controls.playback.subject(), position.active.len()) {
        (Some(unit), 1) => say(Phrase::naming(format!("{} to act.", position.spec(unit).name), &[unit], position), ""),
        _ => say("", controls.playback.log().last().map(|line| line.phrase(position)).unwrap_or_default()),
    }
}

fn whom_to_pick(controls: &ControlsItem, decision: Decision) -> Phrase {
    let battle = controls.game.view();
    let position = battle.position();
    let outlook = controls.outlook;
    if controls.duties.is_held_up {
        return "Your standing orders are waiting. Give an order, or carry on.".into();
    }
    if let Some(line) = controls.duties.stopped.last() {
        return line.phrase(position);
    }
    let (fresh, invited): (Vec<UnitId>, Vec<UnitId>) = outlook.ready.iter().partition(|&&unit| battle.is_acting(unit));
    match (decision.question, battle.tariff()) {
        (Question::WhoActs, Some(Tariff::MoveOnly)) => "Move any lit unit to pick its formation, or stop.".into(),
        (Question::WhoActs, _) if position.is_giving_way(decision.side) => {
            "Get ahead on points before this round ends, or the army gives way.".into()
        }
        (Question::WhoActs, _) => "Click one of the lit units.".into(),
        (_, Some(Tariff::FireOnly)) => {
            format!("{} can fire. Click one, and then its target.", count(fresh.len(), "unit")).into()
        }
        _ if !fresh.is_empty() => {
            format!("{} yet to act. Click a lit one to give it orders.", count(fresh.len(), "unit")).into()
        }
        _ if !invited.is_empty() => format!(
            "{} may go along with the leader. Click a lit one, or end the activation.",
            count(invited.len(), "unit")
        )
        .into(),
        _ => {
            format!("{} can do more. Click an outlined one, or end the activation.", count(outlook.begun.len(), "unit"))
                .into()
        }
    }
}

fn advice(controls: &ControlsItem) -> Option<Prompt> {
    if controls.advice.is_thinking() {
        return Some(say("Thinking…", ""));
    }
    Some(say(controls.direction()?.words, words::advice(controls.advice.choice?, controls.game.view().position())))
}

fn orders(controls: &ControlsItem, unit: UnitId) -> Prompt {
    let battle = controls.game.view();
    let outlook = controls.outlook;
    let name = &battle.position().spec(unit).name;
    let say = |lead: String, detail: Phrase| say(Phrase::naming(lead, &[unit], battle.position()), detail);
    let Some(allowance) = battle.allowance(unit) else { return say(name.into(), "".into()) };
    if controls.selection.choosing.is_some() {
        return say(format!("{name}:"), "Choose in the box on the board, or press {Back}.".into());
    }
    let lead = match allowance.tariff {
        Tariff::Defence => {
            return say(
                format!("{name} must meet a charge."),
                "Click the charger to fire once, try to withdraw, or stand.".into(),
            );
        }
        _ if battle.position().is_locked(unit) => {
            return say(format!("{name}: in melee."), "Click its enemy to fight a round.".into());
        }
        Tariff::FireOnly => format!("{name} may fire."),
        _ if allowance.actions == 0 => format!("{name} may charge for free."),
        _ if battle.position().check_order(unit, allowance, Order::Rally).is_ok() => {
            return say(
                format!("{name}: shaken, and may not advance or fire."),
                "Rally it ({Rally}), or draw it back.".into(),
            );
        }
        _ if battle.position().unit(unit).is(Condition::Shaken) => {
            format!("{name}: shaken, and may not advance or fire.")
        }
        _ if battle.position().unit(unit).is(Condition::Tired) => format!("{name}: tired, with {}.", funds(allowance)),
        _ => format!("{name}: {} to spend.", funds(allowance)),
    };
    let detail = match (outlook.moves.is_empty(), outlook.targets.is_empty()) {
        _ if controls.selection.keeps_firing => "Click the red enemy that it is to keep firing on.",
        (_, false) if battle.position().is_marker(unit) => {
            "Click a red enemy to spring out and attack, or a marked cell to move."
        }
        (false, false) => "Click a marked cell to move, or a red enemy to attack.",
        (false, true) => "Click a marked cell to move.",
        (true, false) => "Click a red enemy to attack.",
        (true, true) if battle.is_acting(unit) => "It can only turn or change formation.",
        (true, true) => "It cannot move or attack: change its formation, or pick another unit.",
    };
    match controls.duties.stopped.iter().rfind(|line| line.units.first() == Some(&unit)) {
        Some(line) => say(lead, Phrase::naming(line.text.replacen(name, "It", 1), &line.units[1..], battle.position())),
        None => say(lead, detail.into()),
    }
}
