//! Sounds, set off by playback's cues.

mod synth;

use std::{task::Poll, time::Duration};

use bevy::{platform::collections::HashMap, prelude::*, window::WindowFocused};
use serde::{Deserialize, Serialize};

pub use synth::Sound;

use super::{
    base::{frame::Frame, settings::Settings},
    playback::{Cue, Cued, MapPlayback, Playback, ShotPhase},
    scene::FallOfShot,
};
use crate::{
    platform::{
        Job, Lane, Parcel, Pending,
        speaker::{Clip, Playing, Speaker},
    },
    rules::{campaign::CampaignEvent, event::Event, gun::ShotOutcome, setup::Arm},
};

/// More at once would only be a din.
const MOST_VOICES: usize = 8;
/// Longer than any sound.
const LIFETIME: Duration = Duration::from_secs(3);

pub fn plugin(app: &mut App) {
    app.add_message::<Sounded>().add_systems(Update, (listen, play).chain().in_set(Frame::Scene));
}

#[derive(Message, Clone, Copy)]
pub struct Sounded(pub Sound);

pub fn sounds_of(cue: &Cue, playback: &Playback) -> &'static [Sound] {
    use Sound::*;
    let rides = |unit| matches!(playback.shown().spec(unit).kind.arm, Arm::Mounted | Arm::Leader);
    match (cue, playback.shot()) {
        (Cue::Event(event), _) => match *event {
            Event::Card { .. } | Event::Cut(_) | Event::Deal { .. } | Event::Play { .. } => &[Card],
            Event::Shuffle { .. } => &[Shuffle],
            Event::Move { unit, .. } | Event::Charge { unit, .. } | Event::FallBack { unit, .. } if rides(unit) => {
                &[Hooves]
            }
            Event::Reveal { unit: None, .. } => &[Card],
            Event::Move { .. } | Event::Arrive { .. } | Event::Form { .. } | Event::FallBack { .. } => &[March],
            Event::Charge { .. }
            | Event::Reveal { .. }
            | Event::Exit { .. }
            | Event::Objective { .. }
            | Event::Initiative(_)
            | Event::Steady { .. }
            | Event::Spent { .. }
            | Event::End(_) => &[Drum],
            Event::Volley { .. } | Event::Fusillade { .. } => &[Volley, Dice],
            Event::Melee { .. } => &[Clash, Dice],
            Event::Test { .. }
            | Event::Due { .. }
            | Event::Morale { .. }
            | Event::Points { .. }
            | Event::Contest { .. }
            | Event::Toss { .. } => &[Dice],
            _ => &[],
        },
        (&Cue::Shot(phase), Some(scene)) => match phase {
            ShotPhase::Aim if scene.flight.is_some() => &[Shuffle],
            ShotPhase::Suspense(card)
                if card + 1 + usize::from(scene.target_tile.is_some()) == usize::from(scene.shot.range) =>
            {
                &[DrumRoll]
            }
            ShotPhase::Turn(_) => &[Card],
            ShotPhase::Roll => &[Dice],
            ShotPhase::Fire if scene.is_cannon => &[Cannon],
            ShotPhase::Fire => &[Volley],
            ShotPhase::Land if scene.shot.outcome == ShotOutcome::Miss => &[Whistle],
            ShotPhase::Impact if scene.fizzles() || scene.shot.outcome == ShotOutcome::Miss => &[],
            ShotPhase::Impact if scene.explodes() || scene.shot.outcome == ShotOutcome::Burst => &[Burst],
            ShotPhase::Impact if scene.shot.struck.is_some() => &[Impact],
            ShotPhase::Bounce(_) | ShotPhase::Impact => &[Thud],
            _ => &[],
        },
        _ => &[],
    }
}

fn listen(
    mut cues: MessageReader<Cued>,
    mut falls: MessageReader<FallOfShot>,
    tables: Query<&Playback>,
    maps: Query<&MapPlayback>,
    mut last_on_map: Local<Option<usize>>,
    mut sounds: MessageWriter<Sounded>,
) {
    for Cued { table, cue } in cues.read() {
        sounds.write_batch(
            tables.get(*table).map_or(&[][..], |playback| sounds_of(cue, playback)).iter().copied().map(Sounded),
        );
    }
    sounds.write_batch(falls.read().map(|_| Sounded(Sound::Thud)));
    for playback in &maps {
        let Some((event, _)) = playback.current() else { continue };
        let sound = match event {
            _ if last_on_map.replace(playback.events_shown()) == Some(playback.events_shown()) => continue,
            CampaignEvent::Card { .. } | CampaignEvent::Cut(_) => Sound::Card,
            CampaignEvent::March { .. } | CampaignEvent::Retreat { .. } => Sound::March,
            CampaignEvent::Joker { .. } | CampaignEvent::Recruit { .. } => Sound::Dice,
            CampaignEvent::Contact { .. } => Sound::Drum,
            CampaignEvent::Battle { .. } => Sound::Volley,
            _ => continue,
        };
        sounds.write(Sounded(sound));
    }
}

struct Voice {
    sound: Sound,
    begun: Duration,
    playing: Playing,
}

/// Synthesises each sound in turn.
#[derive(Serialize, Deserialize)]
pub struct Rehearsal;

pub struct Samples(Vec<f32>);

impl Job for Rehearsal {
    type Report = Samples;

    const LANE: Lane = Lane::Art;

    fn run(self) -> impl Iterator<Item = Samples> + Send + 'static {
        Sound::ALL.into_iter().map(|sound| Samples(sound.samples()))
    }
}

impl Parcel for Samples {
    fn pack(self) -> Vec<u8> {
        self.0.into_iter().flat_map(f32::to_le_bytes).collect()
    }

    fn unpack(bytes: Vec<u8>) -> Self {
        Self(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
    }
}

#[derive(Default)]
struct Band {
    speaker: Speaker,
    rehearsal: Option<Pending<Rehearsal>>,
    sounds: HashMap<Sound, Clip>,
    voices: Vec<Voice>,
}

impl Band {
    fn rehearse(&mut self) {
        for &sound in &Sound::ALL[self.sounds.len()..] {
            let rehearsal = self.rehearsal.get_or_insert_with(|| Pending::start(Rehearsal));
            let Poll::Ready(Some(Samples(samples))) = rehearsal.poll() else { return };
            self.sounds.insert(sound, Clip::new(samples, synth::SAMPLE_RATE));
        }
    }
}

fn play(
    mut wanted: MessageReader<Sounded>,
    mut focus: MessageReader<WindowFocused>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut band: Local<Band>,
) {
    band.speaker.attend(focus.read().filter(|it| it.focused).count() > 0);
    if band.speaker.is_there() {
        band.rehearse();
    }
    // On a device that has gone nothing ever finishes, so voices go by their age too.
    let age = |voice: &Voice| time.elapsed() - voice.begun;
    band.voices.retain(|voice| !settings.muted && !voice.playing.is_over() && age(voice) < LIFETIME);
    for &Sounded(sound) in wanted.read() {
        let is_fresh = band.voices.iter().any(|voice| voice.sound == sound && age(voice).as_millis() < 90);
        let is_heard = !settings.muted && !is_fresh && band.voices.len() < MOST_VOICES;
        let volume = (f32::from(settings.volume) / 100.0).powi(2);
        let playing = band.sounds.get(&sound).filter(|_| is_heard).and_then(|clip| band.speaker.play(clip, volume));
        band.voices.extend(playing.map(|playing| Voice { sound, begun: time.elapsed(), playing }));
    }
}
