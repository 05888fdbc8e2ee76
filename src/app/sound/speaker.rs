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

use bevy::{
    prelude::*,
    window::WindowFocused,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Player, Source, cpal::StreamError};

/// A device that fails sooner than this would only do so again.
const PROBATION: Duration = Duration::from_secs(3);

pub fn plugin(app: &mut App) {
    app.insert_resource(Speaker { device: None, may_look: true }).add_systems(First, attend);
}

#[derive(Resource)]
pub struct Speaker {
    device: Option<Device>,
    /// Each search that fails makes the system's libraries complain, so one is made only with cause.
    may_look: bool,
}

struct Device {
    sink: MixerDeviceSink,
    is_lost: Arc<AtomicBool>,
    opened: Instant,
}

impl Speaker {
    pub fn is_there(&self) -> bool {
        self.device.is_some()
    }

    /// The sound goes on for as long as the player is kept.
    pub fn play(&self, sound: impl Source + Send + 'static) -> Option<Player> {
        let player = Player::connect_new(self.device.as_ref()?.sink.mixer());
        player.append(sound);
        Some(player)
    }
}

/// When a device goes, another often takes its place. If none does, one may have come by the time that the
/// player is back from seeing to it.
fn attend(mut speaker: ResMut<Speaker>, mut focus: MessageReader<WindowFocused>, proxy: Res<EventLoopProxyWrapper>) {
    let is_back = focus.read().filter(|it| it.focused).count() > 0;
    let lost = speaker.device.take_if(|device| device.is_lost.load(Ordering::Relaxed));
    let had_worked = lost.is_some_and(|device| device.opened.elapsed() > PROBATION);
    speaker.may_look = speaker.may_look || is_back || had_worked;
    if speaker.device.is_none() && std::mem::take(&mut speaker.may_look) && may_have_sound() {
        speaker.device = open((**proxy).clone());
    }
}

fn open(window: EventLoopProxy<WinitUserEvent>) -> Option<Device> {
    let is_lost = Arc::new(AtomicBool::new(false));
    let flag = is_lost.clone();
    let on_error = move |error| {
        if !matches!(error, StreamError::BufferUnderrun) {
            flag.store(true, Ordering::Relaxed);
            _ = window.send_event(WinitUserEvent::WakeUp);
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
