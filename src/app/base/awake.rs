//! The window sleeps until there is input, or something here keeps it awake.

use std::time::Duration;

use crate::platform;
use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

/// A change can take this many frames to go from the panels through the stages to the screen.
const FRAMES_TO_SETTLE: u8 = 4;

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(Awake(FRAMES_TO_SETTLE))
        .add_message::<WindowEvent>()
        .add_message::<RequestRedraw>()
        .add_systems(Last, (wake_for_input.in_set(Waking), request_redraw.after(Waking)));
}

/// The systems that look, at the end of a frame, for a reason to draw another.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Waking;

/// The frames still to draw before sleeping.
#[derive(Resource)]
pub struct Awake(u8);

impl Awake {
    pub fn keep(&mut self) {
        self.0 = FRAMES_TO_SETTLE;
    }

    pub fn is_dozing(&self) -> bool {
        self.0 == 0
    }
}

/// For what happens away from the window, such as the end of a batch of games.
pub fn let_the_platform_wake(proxy: Res<EventLoopProxyWrapper>) {
    let proxy = (**proxy).clone();
    platform::wake_by(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
}

fn wake_for_input(mut events: MessageReader<WindowEvent>, mut awake: ResMut<Awake>) {
    if events.read().count() > 0 {
        awake.keep();
    }
}

pub fn request_redraw(mut awake: ResMut<Awake>, mut redraws: MessageWriter<RequestRedraw>) {
    if awake.0 > 0 {
        awake.0 -= 1;
        redraws.write(RequestRedraw);
    }
}
