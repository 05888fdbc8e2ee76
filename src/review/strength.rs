//! The armies' strength through a battle or a campaign.

use super::History;
use crate::rules::{
    campaign::{Campaign, CampaignEvent, Situation},
    event::Event,
    position::Position,
    side::{PerSide, Side},
    strength::Sp,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// How many events have happened.
    pub event: usize,
    /// The rounds, or turns of a campaign, that have gone by: the first runs from 0 to 1, evenly through its events.
    pub round: f32,
    pub strength: PerSide<Sp>,
}

/// The opening, the start of each later round, each side of every change, and the present.
/// Straight lines between them make a true chart.
pub(super) fn over_time(history: History) -> Vec<Moment> {
    let events = history.events;
    let begins_round = |event: &Event| matches!(event, Event::Turn { turn: 2.. });
    let clock = Clock::new(events, begins_round);
    let moment = |event, position: &Position| clock.moment(event, |side| position.strength(side));
    let changes = |event: &Event| matches!(event, Event::Loss { .. } | Event::Rally { .. } | Event::Reveal { .. });
    // Until its troops are under their markers, even a side's own strength is a guess.
    let drawn_up = events.iter().rposition(|event| matches!(event, Event::Hide { .. })).map_or(0, |last| last + 1);
    let mut moments = Vec::new();
    let last = history.walk(|index, event, position| {
        if index == drawn_up
            || (index > drawn_up && (begins_round(event) || changes(event) || changes(&events[index - 1])))
        {
            moments.push(moment(if index == drawn_up { 0 } else { index }, position));
        }
    });
    moments.push(moment(events.len(), &last));
    moments
}

/// As `over_time`, for the formations on a campaign's map.
pub fn in_campaign(campaign: &Campaign) -> Vec<Moment> {
    let begins_turn = |event: &CampaignEvent| matches!(event, CampaignEvent::Turn { turn: 2.., .. });
    let clock = Clock::new(campaign.events(), begins_turn);
    let moment = |event, situation: &Situation| clock.moment(event, |side| situation.strength(side));
    let mut situation = Situation::opening(campaign.situation().theatre.clone());
    let mut moments = Vec::new();
    for (index, event) in campaign.events().iter().enumerate() {
        let before = moment(index, &situation);
        situation.apply(event);
        let after = moment(index + 1, &situation);
        if index == 0 || begins_turn(event) || before.strength != after.strength {
            moments.extend([before, after]);
        }
    }
    moments.push(moment(campaign.events().len(), &situation));
    moments
}

struct Clock {
    /// The first event of each round.
    starts: Vec<usize>,
    end: usize,
}

impl Clock {
    fn new<E>(events: &[E], begins_round: impl Fn(&E) -> bool) -> Self {
        let later = (0..events.len()).filter(|&index| begins_round(&events[index]));
        Self { starts: [0].into_iter().chain(later).collect(), end: events.len() }
    }

    fn moment(&self, event: usize, strength: impl Fn(Side) -> Sp) -> Moment {
        let past = self.starts.partition_point(|&start| start <= event) - 1;
        let start = self.starts[past];
        let end = self.starts.get(past + 1).copied().unwrap_or(self.end);
        let round = past as f32 + (event - start) as f32 / (end - start).max(1) as f32;
        Moment { event, round, strength: PerSide::from_fn(strength) }
    }
}
