//! Plays a campaign's events on the map.

use std::{borrow::Cow, collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use super::LONGEST_FRAME;
use crate::{
    app::base::markers::{Held, Table},
    rules::{
        campaign::{Campaign, CampaignEvent, Situation, Theatre},
        viewer::Viewer,
    },
    words::{Dispatch, diary_entry},
};

#[derive(Component)]
#[require(Table)]
pub struct MapPlayback {
    shown: Situation,
    diary: Vec<Dispatch>,
    /// The campaign's events that have been shown or queued.
    followed: usize,
    queue: VecDeque<CampaignEvent>,
    elapsed: f32,
    pub speed: f32,
    pub is_paused: bool,
}

fn seconds(event: &CampaignEvent) -> f32 {
    match event {
        CampaignEvent::March { .. } | CampaignEvent::Card { .. } | CampaignEvent::Town { .. } => 0.4,
        CampaignEvent::Retreat { .. }
        | CampaignEvent::Discard { .. }
        | CampaignEvent::Contact { .. }
        | CampaignEvent::Recover { .. } => 0.7,
        CampaignEvent::Reveal { .. }
        | CampaignEvent::Support { .. }
        | CampaignEvent::Initiative(_)
        | CampaignEvent::Commander { .. }
        | CampaignEvent::Recruit { .. } => 0.9,
        CampaignEvent::Joker { .. } | CampaignEvent::Battle { .. } | CampaignEvent::Cut(_) => 1.8,
        CampaignEvent::Disband { .. } | CampaignEvent::Surrender { .. } | CampaignEvent::WipedOut { .. } => 1.4,
        _ => 0.0,
    }
}

impl MapPlayback {
    pub fn at_end_of(campaign: &Campaign) -> Self {
        Self::after(campaign, campaign.events().len())
    }

    pub fn after(campaign: &Campaign, events: usize) -> Self {
        let mut playback = Self::still(campaign.situation().theatre.clone());
        playback.follow_as_far_as(campaign, events);
        playback.skip();
        playback
    }

    pub fn still(theatre: Arc<Theatre>) -> Self {
        let shown = Situation::opening(theatre);
        let diary = Vec::new();
        let queue = VecDeque::new();
        Self { shown, diary, followed: 0, queue, elapsed: 0.0, speed: 1.0, is_paused: false }
    }

    /// Shows something else, with the controls as they are.
    pub fn become_other(&mut self, other: Self) {
        *self = Self { speed: self.speed, is_paused: self.is_paused, ..other };
    }

    pub fn events_shown(&self) -> usize {
        self.followed - self.queue.len()
    }

    pub fn shown(&self) -> &Situation {
        &self.shown
    }

    pub fn diary(&self) -> &[Dispatch] {
        &self.diary
    }

    pub fn is_caught_up(&self) -> bool {
        self.queue.is_empty()
    }

    /// The event being played, and how far through it is.
    pub fn current(&self) -> Option<(&CampaignEvent, f32)> {
        self.queue.front().map(|event| (event, (self.elapsed / seconds(event).max(f32::EPSILON)).min(1.0)))
    }

    /// Queues whatever has happened since it last looked.
    pub fn follow(&mut self, campaign: &Campaign) {
        self.follow_as_far_as(campaign, campaign.events().len());
    }

    /// It is told only what both sides know.
    pub fn follow_as_far_as(&mut self, campaign: &Campaign, events: usize) {
        self.queue
            .extend(campaign.events_seen_by(Viewer::Onlooker).take(events).skip(self.followed).map(Cow::into_owned));
        self.followed = events;
    }

    pub fn skip(&mut self) {
        while !self.queue.is_empty() {
            self.finish_event();
        }
        self.elapsed = 0.0;
    }

    fn finish_event(&mut self) {
        if let Some(event) = self.queue.pop_front() {
            self.shown.apply(&event);
            self.diary.extend(diary_entry(&event, &self.shown));
        }
    }
}

pub fn play(mut tables: Query<&mut MapPlayback, Without<Held>>, time: Res<Time>) {
    for mut playback in tables.iter_mut().filter(|playback| !playback.is_caught_up() && !playback.is_paused) {
        playback.elapsed += time.delta_secs().min(LONGEST_FRAME) * playback.speed;
        while let Some(length) = playback.queue.front().map(seconds).filter(|&length| length <= playback.elapsed) {
            playback.elapsed -= length;
            playback.finish_event();
        }
        if playback.is_caught_up() {
            playback.elapsed = 0.0;
        }
    }
}
