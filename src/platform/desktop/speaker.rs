//! The sound device, which may not be there, and may go away at any moment.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use rodio::{
    ChannelCount, DeviceSinkBuilder, MixerDeviceSink, Player, SampleRate, Source, buffer::SamplesBuffer,
    cpal::StreamError,
};

/// A device that fails sooner than this would only do so again.
const PROBATION: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Speaker {
    device: Option<Device>,
    /// Each search that fails makes the system's libraries complain, so another is made only with cause.
    has_looked: bool,
}

struct Device {
    sink: MixerDeviceSink,
    is_lost: Arc<AtomicBool>,
    opened: Instant,
}

/// A sound that is ready to play.
pub struct Clip(SamplesBuffer);

impl Clip {
    pub fn new(samples: Vec<f32>, rate: u32) -> Self {
        Self(SamplesBuffer::new(ChannelCount::MIN, SampleRate::new(rate).unwrap_or(SampleRate::MIN), samples))
    }
}

/// A sound goes on for as long as this is kept.
pub struct Playing(Player);

impl Playing {
    pub fn is_over(&self) -> bool {
        self.0.empty()
    }
}

impl Speaker {
    pub fn is_there(&self) -> bool {
        self.device.is_some()
    }

    pub fn play(&self, clip: &Clip, volume: f32) -> Option<Playing> {
        let player = Player::connect_new(self.device.as_ref()?.sink.mixer());
        player.append(clip.0.clone().amplify(volume));
        Some(Playing(player))
    }

    /// When a device goes, another often takes its place. If none does, one may have come by the time that the
    /// player is back from seeing to it.
    pub fn attend(&mut self, player_is_back: bool) {
        let lost = self.device.take_if(|device| device.is_lost.load(Ordering::Relaxed));
        let had_worked = lost.is_some_and(|device| device.opened.elapsed() > PROBATION);
        self.has_looked &= !(player_is_back || had_worked);
        if self.device.is_none() && !std::mem::replace(&mut self.has_looked, true) && may_have_sound() {
            self.device = open();
        }
    }
}

fn open() -> Option<Device> {
    let is_lost = Arc::new(AtomicBool::new(false));
    let flag = is_lost.clone();
    let on_error = move |error| {
        if !matches!(error, StreamError::BufferUnderrun) {
            flag.store(true, Ordering::Relaxed);
            super::wake();
            // cpal tries again as soon as this returns, until the stream is dropped.
            thread::sleep(Duration::from_millis(50));
        }
    };
    let builder = DeviceSinkBuilder::from_default_device().ok()?;
    let mut sink = builder.with_error_callback(on_error).open_sink_or_fallback().ok()?;
    sink.log_on_drop(false);
    Some(Device { sink, is_lost, opened: Instant::now() })
}

/// Asked for a device where there is none, ALSA prints a page of errors.
fn may_have_sound() -> bool {
    let under = |variable, names: &[&str]| {
        std::env::var_os(variable).is_some_and(|folder| names.iter().any(|name| Path::new(&folder).join(name).exists()))
    };
    !cfg!(target_os = "linux")
        || ["/dev/snd", "/etc/asound.conf"].iter().any(|path| Path::new(path).exists())
        || std::env::var_os("PULSE_SERVER").is_some()
        || under("XDG_RUNTIME_DIR", &["pulse", "pipewire-0"])
        || under("HOME", &[".asoundrc"])
}
