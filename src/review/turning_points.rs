//! The short stretches in which the battle swung furthest.

use std::ops::Range;

use super::{
    History,
    deeds::{self, Deed},
    telling,
};
use crate::rules::{event::Event, ids::UnitId, side::Side};

const MOST: usize = 5;
/// The events from a stretch's first deed to its last: about half a dozen activations.
const LONGEST: usize = 40;
/// In figures. A single figure turns nothing.
const LEAST_SWING: f32 = 2.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurningPoint {
    /// The first event that a replay should show.
    pub event: usize,
    /// The event after its last.
    pub end: usize,
    pub round: u16,
    /// Who gained by it.
    pub side: Side,
    pub text: String,
    /// The units and leaders that the text tells of.
    pub units: Vec<UnitId>,
}

struct Stretch {
    deeds: Range<usize>,
    /// Positive for red.
    swing: f32,
}

impl Stretch {
    fn side(&self) -> Side {
        if self.swing > 0.0 { Side::Red } else { Side::Black }
    }
}

pub(super) fn find(history: History) -> Vec<TurningPoint> {
    let deeds = deeds::of(history);
    let History { opening, events } = history;
    let mut stretches = stretches(&deeds);
    stretches.sort_by(|a, b| b.swing.abs().total_cmp(&a.swing.abs()).then(a.deeds.len().cmp(&b.deeds.len())));
    let mut points: Vec<TurningPoint> = Vec::new();
    for stretch in stretches {
        let deeds = &deeds[stretch.deeds.clone()];
        let side = stretch.side();
        let Range { start: event, end } = span(deeds, events);
        if points.iter().all(|other| end <= other.event || other.end <= event) {
            let (text, units) = telling::tell(deeds, side, opening.scenario());
            points.push(TurningPoint { event, end, round: deeds[0].round, side, text, units });
        }
        if points.len() == MOST {
            break;
        }
    }
    points.sort_by_key(|point| point.event);
    points
}

/// Every run of deeds that is short, lies within a round, and swings far enough. None parts the
/// effects of one attack, so both sides of a melee count.
fn stretches(deeds: &[Deed]) -> Vec<Stretch> {
    let is_break = |at: usize| at == 0 || at == deeds.len() || deeds[at].first > deeds[at - 1].last;
    let mut stretches = Vec::new();
    for first in (0..deeds.len()).filter(|&first| is_break(first)) {
        let mut swing = 0.0;
        for (deed, end) in deeds[first..].iter().zip(first + 1..) {
            if deed.round != deeds[first].round || deed.first > deeds[first].first + LONGEST {
                break;
            }
            swing += if deed.side == Side::Red { deed.weight } else { -deed.weight };
            if is_break(end) && swing.abs() >= LEAST_SWING {
                stretches.push(Stretch { deeds: first..end, swing });
            }
        }
    }
    stretches
}

/// The deeds' events, with the approach that led straight to the first of them.
fn span(deeds: &[Deed], events: &[Event]) -> Range<usize> {
    let opener = deeds.iter().min_by_key(|deed| deed.first).unwrap_or(&deeds[0]);
    let is_approach = |event: &&Event| match **event {
        Event::Move { unit, .. }
        | Event::Face { unit, .. }
        | Event::Charge { unit, .. }
        | Event::Volley { unit, .. }
        | Event::Test { unit, .. } => opener.doers.contains(&unit) || opener.sufferer() == Some(unit),
        _ => false,
    };
    let approach = events[..opener.first].iter().rev().take_while(is_approach).count();
    let last = deeds[deeds.len() - 1].last;
    let is_sequel = |event: &&Event| {
        matches!(
            event,
            Event::Test { .. }
                | Event::FallBack { .. }
                | Event::Succeed { .. }
                | Event::Retire { .. }
                | Event::Condition { holds: true, .. }
        )
    };
    opener.first - approach..last + 1 + events[last + 1..].iter().take_while(is_sequel).count()
}
