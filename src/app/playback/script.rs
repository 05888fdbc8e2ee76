//! Events as timed steps.

use super::{ShotPhase, shot};
use crate::{
    rules::{
        cards::PackId,
        condition::Condition,
        event::{Event, Test},
        gun::Shot,
        position::Position,
        sequence::Caption,
        setup::Activates,
        view::SeenEvent,
    },
    words::Dispatch,
};

/// Seconds for which a card that activates nobody is left showing.
const IDLE_CARD: f32 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    /// The event takes effect when its step ends.
    Event(Event),
    /// Opens a shot, which the `Shot` cues then play.
    Aim(Shot),
    Shot(ShotPhase),
    Caption(Caption),
    Remark(Dispatch),
    Wait,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub cue: Cue,
    /// At normal speed.
    pub seconds: f32,
    /// The place in the ruleset's stages of the stage that it came from.
    pub stage: usize,
    /// Whether stepping stops after it.
    pub is_beat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Full,
    /// What is routine takes a moment, for somebody who is waiting to play.
    Brisk,
}

impl Pace {
    /// Not an army's first shot, nor one that could finish its target. It goes by what is known before
    /// a card is turned, so that the pace gives nothing away.
    pub(super) fn hurries(self, shot: &Shot, position: &Position) -> bool {
        let is_first = position.spec(shot.unit).kind.roundshot && position.shots[position.unit(shot.unit).side] == 0;
        let could_finish_it = position.firing(shot.unit, shot.target, 0).toll >= position.unit(shot.target).strength;
        self == Pace::Brisk && !is_first && !could_finish_it
    }

    /// The share of its full time that an event gets.
    fn share(self, event: &Event) -> f32 {
        match event {
            _ if self == Pace::Full => 1.0,
            Event::Morale { dice: [a, b], needs, .. } if a + b <= *needs => 0.4,
            Event::Points { .. } | Event::Shuffle { .. } | Event::Pass { .. } | Event::Aim { .. } => 0.4,
            Event::Move { .. } | Event::Activate { .. } | Event::Face { .. } | Event::Card { unit: Some(_), .. } => {
                0.45
            }
            Event::Card { .. }
            | Event::Fusillade { .. }
            | Event::Cut(_)
            | Event::Delegate { .. }
            | Event::Form { .. } => 0.55,
            Event::Volley { roll, .. } if !roll.succeeds() => 0.5,
            Event::Melee { rolls, .. } if !rolls.iter().any(|roll| roll.succeeds()) => 0.55,
            Event::Volley { .. } | Event::Melee { .. } | Event::Test { .. } | Event::Contest { .. } => 0.7,
            Event::Initiative(initiative) if !initiative.stolen => 0.7,
            Event::Loss { .. } | Event::Play { .. } | Event::Charge { .. } | Event::FallBack { .. } => 0.8,
            _ => 1.0,
        }
    }
}

/// `position` is from before the events.
pub fn steps(events: &[SeenEvent], stage: usize, position: &Position, pace: Pace) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut push = |cue, seconds, is_beat| steps.push(Step { cue, seconds, stage, is_beat });
    let gather = Cue::Shot(ShotPhase::Gather);
    let mut cards_are_out = false;
    for event in events.iter().map(SeenEvent::event) {
        // A shot's cards stay on the table while its casualties fall.
        let is_aftermath = matches!(
            event,
            Event::Loss { .. }
                | Event::Test { .. }
                | Event::Condition { .. }
                | Event::Succeed { .. }
                | Event::Rout { .. }
        );
        if cards_are_out && !is_aftermath {
            push(gather.clone(), shot::GATHER, false);
            cards_are_out = false;
        }
        if let Event::Shot(fired) = event
            && let Some(gun) = position.gun(fired.unit)
        {
            push(Cue::Aim(fired.clone()), 0.0, false);
            let is_hurried = pace.hurries(fired, position);
            for (phase, seconds, is_beat) in shot::phases(fired, gun) {
                push(
                    Cue::Shot(phase),
                    if is_hurried { shot::hurried(phase, seconds, fired) } else { seconds },
                    is_beat,
                );
            }
            cards_are_out = true;
        } else {
            // Nothing follows such a card to keep it in sight.
            let is_idle =
                |card| position.setup.meaning_of(card).is_some_and(|(it, _)| it.activates == Activates::Nobody);
            let seconds = seconds(event);
            if let Event::Card { card, .. } = *event
                && is_idle(card)
            {
                push(Cue::Event(event.clone()), seconds, true);
                push(Cue::Wait, IDLE_CARD, false);
                continue;
            }
            push(Cue::Event(event.clone()), seconds * pace.share(event), seconds > 0.3);
        }
    }
    if cards_are_out {
        push(gather, shot::GATHER, false);
    }
    steps
}

fn seconds(event: &Event) -> f32 {
    match event {
        Event::Move { path, .. } => 0.06 + 0.28 * path.len() as f32,
        Event::Card { unit: Some(_), .. } => 0.06,
        Event::Card { .. } => 0.5,
        Event::Shuffle { pack, .. } => {
            if *pack == PackId::Main {
                0.7
            } else {
                0.3
            }
        }
        Event::Cut(_) | Event::Play { .. } | Event::Fusillade { .. } => 1.7,
        Event::Initiative(initiative) => {
            if initiative.stolen {
                1.5
            } else {
                0.8
            }
        }
        Event::Spent { .. } => 2.2,
        Event::Rout { .. } | Event::Steady { .. } => 0.7,
        Event::Reveal { unit: Some(_), .. } | Event::Due { .. } => 1.3,
        Event::Reveal { unit: None, .. } | Event::Exit { .. } => 0.9,
        Event::Arrive { .. } => 0.35,
        Event::Retire { .. } => 0.5,
        Event::Contest { .. } => 1.1,
        Event::Morale { .. } | Event::Points { .. } | Event::Toss { .. } => 0.75,
        Event::Delegate { .. } | Event::Rally { .. } | Event::Resupply { .. } => 0.55,
        Event::Condition { condition: Condition::Impetuous, holds: true, .. } => 0.5,
        Event::Aim { .. } | Event::Deal { .. } => 0.2,
        Event::Deploy { .. } | Event::Condition { .. } | Event::Discard { .. } | Event::Amend { .. } => 0.0,
        Event::Activate { .. } | Event::Face { .. } => 0.12,
        Event::Form { .. } | Event::Pass { .. } => 0.35,
        Event::Volley { .. } => 1.0,
        Event::Melee { .. } => 1.2,
        Event::Charge { .. } | Event::FallBack { .. } => 0.4,
        Event::Escape { .. } | Event::Objective { .. } => 0.7,
        // Most leaders' rolls come to nothing, and would only hold the game up.
        Event::Test { test: Test::LeaderFalls, roll, .. } if !roll.succeeds() => 0.0,
        Event::Test { .. } => 0.8,
        Event::Loss { .. } => 0.55,
        Event::End(_) => 0.8,
        Event::Rules { .. }
        | Event::Start { .. }
        | Event::Turn { .. }
        | Event::Pack { .. }
        | Event::Orders { .. }
        | Event::Hide { .. }
        | Event::Place { .. }
        | Event::Succeed { .. }
        | Event::Shot(_) => 0.0,
    }
}
