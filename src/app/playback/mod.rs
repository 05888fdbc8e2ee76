//! Plays the rules' events at a pace that a person can follow.

mod map;
mod recent;
mod script;
mod shot;

use std::collections::VecDeque;

use bevy::prelude::*;

pub use map::MapPlayback;
pub use recent::{Happening, Recent};
pub use script::{Cue, Pace, Step};
pub use shot::{ShotPhase, ShotScene};

use super::base::{
    bindings::Action,
    frame::Frame,
    markers::{Held, Table},
};
use crate::{
    rules::{
        event::Event,
        ids::UnitId,
        position::Position,
        sequence::{Caption, StageKind},
        view::{BattleView, SeenEvent},
    },
    words::{self, Dispatch},
};

/// After a sleep or a stall, the animation goes on from where it was instead of leaping.
pub const LONGEST_FRAME: f32 = 0.12;
/// Time to reach for undo, before the next card makes an order final.
const SECOND_THOUGHTS: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.add_message::<Cued>().add_systems(Update, (play, map::play).in_set(Frame::Playback).in_set(Playing));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Playing;

/// A step has begun on a table. Steps that are skipped never begin.
#[derive(Message)]
pub struct Cued {
    pub table: Entity,
    pub cue: Cue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Transport {
    Playing,
    Paused,
    /// Playing to the end of the next beat, and then paused.
    Stepping,
}

/// In seconds at normal speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stay(f32);

impl Stay {
    pub const NONE: Self = Self(0.0);
    /// Long enough for a room to read.
    pub const A_WHILE: Self = Self(3.5);
    pub const UNTIL_ASKED: Self = Self(f32::INFINITY);
}

/// It is told only what the table's viewer may know.
#[derive(Component)]
#[require(Table)]
pub struct Playback {
    shown: Position,
    log: Vec<Dispatch>,
    pub recent: Recent,
    caption: Caption,
    queue: VecDeque<Step>,
    /// Seconds into the first step, once it has begun.
    elapsed: Option<f32>,
    shot: Option<ShotScene>,
    transport: Transport,
    /// A gun's card lies face down until a person turns it.
    pub by_hand: bool,
    /// He has called for the next.
    hand_given: bool,
    /// How long a cannon shot's cards and result stay on the table, and how long they have.
    pub result_stays: Stay,
    has_stayed: f32,
    /// The shot was made to end as it does.
    pub is_staged: bool,
    /// How often each unit has been activated, by its id.
    pub activations: Vec<u16>,
    /// The seconds of table time that this frame took, for smoke and falling figures.
    pub tick: f32,
    pub speed: f32,
    pub pace: Pace,
    /// Whatever comes is shown at once, until a person is next asked.
    pub is_skipping: bool,
    /// All that has been shown, at normal speed.
    #[cfg(test)]
    pub seconds_shown: f32,
}

impl Playback {
    pub fn of(position: Position, caption: Caption) -> Self {
        Self {
            result_stays: Stay::NONE,
            has_stayed: 0.0,
            is_staged: false,
            activations: vec![0; position.scenario().units.len()],
            shown: position,
            log: Vec::new(),
            recent: Recent::default(),
            caption,
            queue: VecDeque::new(),
            elapsed: None,
            shot: None,
            transport: Transport::Playing,
            by_hand: false,
            hand_given: false,
            tick: 0.0,
            speed: 1.0,
            pace: Pace::Full,
            is_skipping: false,
            #[cfg(test)]
            seconds_shown: 0.0,
        }
    }

    /// Each remark comes after the given number of the battle's events.
    pub fn after(opening: Position, events: &[SeenEvent], remarks: &[(usize, Dispatch)], caption: Caption) -> Self {
        let mut playback = Self::of(opening, caption);
        let mut remarks = remarks.iter().peekable();
        for seen in events {
            while let Some((_, line)) = remarks.next_if(|(at, _)| *at <= seen.at()) {
                playback.log.push(line.clone());
            }
            playback.show(seen.event());
        }
        playback.log.extend(remarks.map(|(_, line)| line.clone()));
        playback
    }

    /// A position with no game going on in it.
    pub fn still(position: Position) -> Self {
        Self::of(position, Caption::new("", ""))
    }

    /// Shows something else, with the controls as they are.
    pub fn become_other(&mut self, mut other: Self) {
        other.recent.keep_looks_of(&self.recent);
        let Self { speed, pace, transport, by_hand, result_stays, tick, is_skipping, .. } = *self;
        *self = Self { speed, pace, transport, by_hand, result_stays, tick, is_skipping, ..other };
    }

    /// The position that the table and the panels show.
    pub fn shown(&self) -> &Position {
        &self.shown
    }

    pub fn log(&self) -> &[Dispatch] {
        &self.log
    }

    pub fn caption(&self) -> &Caption {
        &self.caption
    }

    pub fn shot(&self) -> Option<&ShotScene> {
        self.shot.as_ref()
    }

    /// The step being played, and how far through it is, from 0 to 1.
    pub fn current(&self) -> Option<(&Step, f32)> {
        let step = self.queue.front()?;
        Some((step, (self.elapsed.unwrap_or(0.0) / step.seconds.max(f32::EPSILON)).min(1.0)))
    }

    /// The event being played, other than a shot, and how far through it is.
    pub fn current_event(&self) -> Option<(&Event, f32)> {
        match self.current()? {
            (Step { cue: Cue::Event(event), .. }, progress) => Some((event, progress)),
            _ => None,
        }
    }

    /// The phase of a shot that is being played, and how far through it is.
    pub fn shot_phase(&self) -> Option<(ShotPhase, f32)> {
        match self.current()? {
            (&Step { cue: Cue::Shot(phase), .. }, progress) => Some((phase, progress)),
            _ => None,
        }
    }

    /// The unit that the moment is about.
    pub fn subject(&self) -> Option<UnitId> {
        let doer = self.current_event().and_then(|(event, _)| match *event {
            Event::Move { unit, .. }
            | Event::Volley { unit, .. }
            | Event::Fusillade { unit, .. }
            | Event::Morale { unit, .. } => Some(unit),
            _ => None,
        });
        doer.or(self.shot.as_ref().map(|scene| scene.shot.unit)).or(self.shown.active.first().copied())
    }

    pub fn is_caught_up(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn is_running(&self) -> bool {
        self.transport != Transport::Paused
    }

    pub fn awaits_hand(&self) -> bool {
        let is_face_down = self.elapsed.is_none() && matches!(self.shot_phase(), Some((ShotPhase::Turn(_), _)));
        self.by_hand && !self.hand_given && self.transport == Transport::Playing && is_face_down
    }

    fn is_showing_result(&self) -> bool {
        let is_due_to_go = self.elapsed.is_none() && matches!(self.shot_phase(), Some((ShotPhase::Gather, _)));
        is_due_to_go && self.has_stayed < self.result_stays.0 && self.shot.as_ref().is_some_and(|scene| scene.is_cannon)
    }

    pub fn awaits_going_on(&self) -> bool {
        self.is_showing_result() && self.result_stays == Stay::UNTIL_ASKED
    }

    /// Whether there is anything to play, and nothing holds it up.
    pub fn is_moving(&self) -> bool {
        !self.is_caught_up() && self.is_running() && !self.awaits_hand() && !self.awaits_going_on()
    }

    /// Whether a click would be for a shot, and not for the cell that it lands on.
    pub fn wants_a_hand(&self) -> bool {
        self.awaits_going_on() || (self.by_hand && self.shot.is_some())
    }

    /// Turns a gun's next card without waiting for its beat, or lets its result go. Whether a shot was waiting for that.
    pub fn turn_by_hand(&mut self) -> bool {
        if self.awaits_going_on() {
            self.has_stayed = f32::INFINITY;
            return true;
        }
        let is_turn = |step: &Step| matches!(step.cue, Cue::Shot(ShotPhase::Turn(_)));
        if !self.by_hand || self.shot.is_none() {
            return false;
        }
        // A click for each card is never lost, however fast they come.
        if self.hand_given {
            while self.queue.front().is_some_and(|step| !is_turn(step)) {
                self.finish_step();
            }
            self.finish_step();
        }
        let mut ahead = self.queue.iter().skip(usize::from(self.elapsed.is_some()));
        let ends_shot = |step: &Step| step.cue == Cue::Shot(ShotPhase::Gather);
        self.hand_given = ahead.find(|step| is_turn(step) || ends_shot(step)).is_some_and(is_turn);
        if matches!(self.shot_phase(), Some((ShotPhase::Suspense(_), _))) {
            self.finish_step();
        }
        true
    }

    pub fn is_paused(&self) -> bool {
        self.transport != Transport::Playing
    }

    /// Queues what one step of a stage reported.
    pub fn enqueue(&mut self, events: &[SeenEvent], caption: Caption, stage: usize) {
        self.queue.extend(script::steps(events, stage, &self.shown, self.pace_now()));
        if caption != self.caption {
            // A turned card is explained at once, and not only after all that it sets off.
            let turned =
                self.queue.iter().rposition(|step| matches!(step.cue, Cue::Event(Event::Card { unit: None, .. })));
            let step = Step { cue: Cue::Caption(caption), seconds: 0.0, stage, is_beat: false };
            self.queue.insert(turned.map_or(self.queue.len(), |index| index + 1), step);
        }
    }

    /// A line for the log, in its turn.
    pub fn remark(&mut self, line: Dispatch, stage: usize) {
        self.queue.push_back(Step { cue: Cue::Remark(line), seconds: 0.0, stage, is_beat: false });
    }

    pub fn allow_second_thoughts(&mut self, battle: &BattleView, stage: usize) {
        if battle.stage() == Some(StageKind::Orders) {
            self.queue.push_back(Step { cue: Cue::Wait, seconds: SECOND_THOUGHTS, stage, is_beat: false });
        }
    }

    /// Whether it was one of playback's own keys.
    pub fn obey(&mut self, action: Action) -> bool {
        match action {
            Action::Pause => self.toggle_pause(),
            Action::Step => self.step(),
            Action::Skip => self.skip(),
            _ => return action.speed().map(|speed| self.speed = speed).is_some(),
        }
        true
    }

    pub fn toggle_pause(&mut self) {
        self.transport = if self.is_paused() { Transport::Playing } else { Transport::Paused };
    }

    /// Goes on to the end of the next beat, and pauses there. Asked again on the way, it gets
    /// there at once and sets off for the one after.
    pub fn step(&mut self) {
        if self.transport == Transport::Stepping {
            while self.finish_step().is_some_and(|step| !step.is_beat) {}
        }
        if self.is_showing_result() {
            self.has_stayed = f32::INFINITY;
        }
        self.transport = Transport::Stepping;
    }

    pub fn skip(&mut self) {
        while self.finish_step().is_some() {}
    }

    pub fn skip_until_asked(&mut self) {
        self.skip();
        self.is_skipping = true;
    }

    /// Cards that are turned by hand, or watched step by step, are never hurried.
    fn pace_now(&self) -> Pace {
        if self.by_hand || self.is_paused() { Pace::Full } else { self.pace }
    }

    /// Whether the shot in the air is over too soon for the camera to lean in.
    pub fn hurries_shot(&self) -> bool {
        self.shot.as_ref().is_some_and(|scene| scene.is_hurried)
    }

    /// Whether the shot's result stands over where it fell. The die of a test takes that place.
    pub fn announces_shot(&self) -> bool {
        let is_testing = matches!(self.current_event(), Some((Event::Test { .. }, _)));
        self.is_showing_result()
            || self.shot.as_ref().is_some_and(|scene| scene.has_landed && !scene.has_led_to_a_test && !is_testing)
    }

    fn show(&mut self, event: &Event) {
        match (&mut self.shot, event) {
            (Some(scene), Event::Test { .. }) => scene.has_led_to_a_test = true,
            (Some(scene), &Event::Loss { unit, sp, .. }) => {
                match scene.losses.iter_mut().find(|(other, _)| *other == unit) {
                    Some((_, lost)) => *lost += sp,
                    None => scene.losses.push((unit, sp)),
                }
            }
            (_, Event::Activate { units, .. }) => units.iter().for_each(|unit| self.activations[unit.index()] += 1),
            _ => {}
        }
        self.recent.note(event, &self.shown);
        self.shown.apply(event);
        self.log.extend(words::dispatch(event, &self.shown));
    }

    fn finish_step(&mut self) -> Option<Step> {
        let step = self.queue.pop_front()?;
        #[cfg(test)]
        {
            self.seconds_shown += step.seconds;
        }
        self.hand_given &= self.elapsed.take().is_some() || !matches!(step.cue, Cue::Shot(ShotPhase::Turn(_)));
        match &step.cue {
            Cue::Event(event) => self.show(event),
            Cue::Aim(shot) => {
                self.has_stayed = 0.0;
                let is_hurried = self.pace_now().hurries(shot, &self.shown);
                self.shot = ShotScene::new(shot, &self.shown).map(|scene| ShotScene { is_hurried, ..scene });
            }
            Cue::Shot(phase) => {
                if let Some(shot) = self.shot.as_mut().and_then(|scene| scene.finish(*phase)) {
                    self.show(&Event::Shot(shot));
                }
                self.shot.take_if(|_| *phase == ShotPhase::Gather);
            }
            Cue::Caption(caption) => self.caption.clone_from(caption),
            Cue::Remark(line) => self.log.push(line.clone()),
            Cue::Wait => {}
        }
        Some(step)
    }

    fn advance(&mut self, mut seconds: f32, mut begun: impl FnMut(&Cue)) {
        while let Some(step) = self.queue.front().filter(|step| self.is_running() || step.seconds == 0.0) {
            if self.is_showing_result() {
                return self.has_stayed += seconds;
            }
            if self.awaits_hand() {
                return;
            }
            let elapsed = *self.elapsed.get_or_insert_with(|| {
                self.hand_given &= !matches!(step.cue, Cue::Shot(ShotPhase::Turn(_)));
                begun(&step.cue);
                0.0
            });
            if elapsed + seconds < step.seconds {
                self.elapsed = Some(elapsed + seconds);
                return;
            }
            seconds -= step.seconds - elapsed;
            if self.finish_step().is_some_and(|step| step.is_beat) && self.transport == Transport::Stepping {
                self.transport = Transport::Paused;
            }
        }
    }
}

fn play(mut tables: Query<(Entity, &mut Playback, Has<Held>)>, time: Res<Time>, mut cues: MessageWriter<Cued>) {
    for (table, mut playback, is_held) in &mut tables {
        let is_running = playback.is_running() && !is_held;
        let tick = if is_running { time.delta_secs().min(LONGEST_FRAME) * playback.speed } else { 0.0 };
        playback.bypass_change_detection().tick = tick;
        if !playback.is_caught_up() && playback.is_skipping {
            playback.skip();
        } else if !playback.is_caught_up() && !is_held {
            playback.advance(tick, |cue| _ = cues.write(Cued { table, cue: cue.clone() }));
        }
    }
}
