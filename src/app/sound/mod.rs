//! Sounds, set off by playback's cues.

mod synth;

use std::{sync::Arc, time::Duration};

use bevy::{
    audio::{AddAudioSource, AudioPlugin, ChannelCount, Decodable, SampleRate, Source, Volume},
    platform::collections::HashMap,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

pub use synth::Sound;

use super::{
    base::{frame::Frame, settings::Settings},
    playback::{Cue, Cued, MapPlayback, Playback, ShotPhase},
    scene::FallOfShot,
};
use crate::rules::{campaign::CampaignEvent, event::Event, gun::ShotOutcome, setup::Arm};

/// More at once would only be a din.
const MOST_VOICES: usize = 8;
/// Longer than any sound.
const LIFETIME: Duration = Duration::from_secs(3);

pub fn plugin(app: &mut App) {
    app.add_message::<Sounded>();
    if app.is_plugin_added::<AudioPlugin>() {
        app.add_audio_source::<Samples>().add_systems(Update, (listen, play).chain().in_set(Frame::Scene));
    }
}

#[derive(Message, Clone, Copy)]
pub struct Sounded(pub Sound);

#[derive(Asset, TypePath)]
struct Samples(Arc<[f32]>);

struct Reel(Arc<[f32]>, usize);

impl Iterator for Reel {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.1 += 1;
        self.0.get(self.1 - 1).copied()
    }
}

impl Source for Reel {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        SampleRate::new(synth::SAMPLE_RATE).unwrap_or(SampleRate::MIN)
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

impl Decodable for Samples {
    type Decoder = Reel;

    fn decoder(&self) -> Reel {
        Reel(self.0.clone(), 0)
    }
}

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
            Event::Move { .. } | Event::Form { .. } | Event::FallBack { .. } => &[March],
            Event::Charge { .. } | Event::Objective { .. } | Event::Initiative(_) | Event::End(_) => &[Drum],
            Event::Volley { .. } | Event::Fusillade { .. } => &[Volley, Dice],
            Event::Melee { .. } => &[Clash, Dice],
            Event::Test { .. }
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

#[derive(Component)]
struct Voice(Sound, Duration);

#[derive(Default)]
struct Band {
    rehearsal: Option<Task<Vec<(Sound, Samples)>>>,
    sounds: HashMap<Sound, Handle<Samples>>,
}

fn play(
    mut wanted: MessageReader<Sounded>,
    voices: Query<(Entity, &Voice)>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut band: Local<Band>,
    mut assets: ResMut<Assets<Samples>>,
    mut commands: Commands,
) {
    if band.sounds.is_empty() {
        let rehearse = async { Sound::ALL.map(|sound| (sound, Samples(sound.samples().into()))).into() };
        let ready = check_ready(band.rehearsal.get_or_insert_with(|| AsyncComputeTaskPool::get().spawn(rehearse)));
        band.sounds.extend(ready.into_iter().flatten().map(|(sound, samples)| (sound, assets.add(samples))));
    }
    // Without a device nothing ever finishes, so voices go by their age.
    let age = |voice: &Voice| time.elapsed() - voice.1;
    voices
        .iter()
        .filter(|(_, it)| settings.muted || age(it) > LIFETIME)
        .for_each(|(it, _)| commands.entity(it).try_despawn());
    let mut fresh: Vec<Sound> = voices.iter().filter(|(_, it)| age(it).as_millis() < 90).map(|(_, it)| it.0).collect();
    for &Sounded(sound) in wanted.read() {
        let is_heard = !settings.muted && !fresh.contains(&sound) && voices.iter().len() < MOST_VOICES;
        if let Some(samples) = band.sounds.get(&sound).filter(|_| is_heard) {
            let volume = Volume::Linear((f32::from(settings.volume) / 100.0).powi(2));
            commands.spawn((
                Voice(sound, time.elapsed()),
                AudioPlayer(samples.clone()),
                PlaybackSettings::DESPAWN.with_volume(volume),
            ));
            fresh.push(sound);
        }
    }
}
