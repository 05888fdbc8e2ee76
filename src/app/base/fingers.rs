//! Fingers on a touch screen, as egui's pointer. bevy_egui presses the button as soon as a finger lands and takes
//! the pointer away when it lifts, so that nothing could be pointed at, and a pinch would be a click as well.

use bevy::{
    input::{
        InputSystems,
        touch::{TouchInput, TouchPhase},
    },
    prelude::*,
};
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiInputSet, PrimaryEguiContext,
    egui::{self, Event, Pos2},
    input::EguiInputEvent,
};

use super::{
    awake::Awake,
    states::{Dialog, Screen},
};

/// A finger that moves further than this many points is dragging.
const SLOP: f32 = 12.0;
/// In seconds. One that rests for longer only points.
const HOLD: f32 = 0.5;
/// The most of that which one frame counts for, or a tap during a slow frame would be a hold.
const LONGEST_FRAME: f32 = 0.08;

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_window_touch_messages_system = false;
    app.add_systems(PreUpdate, pass_on.in_set(EguiInputSet::ReadBevyMessages).after(InputSystems));
}

/// What fingers have done in this frame, beyond what a mouse could.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fingers {
    /// Until the mouse is next used.
    pub are_in_use: bool,
    /// How far two have moved together.
    pub pan: egui::Vec2,
    /// One has lifted from here after a hold.
    pub held_at: Option<Pos2>,
    /// A drag has been given up, and its release means nothing.
    pub gave_up: bool,
}

impl Fingers {
    pub fn of(context: &egui::Context) -> Self {
        context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Default)]
enum Stance {
    #[default]
    Lifted,
    Resting {
        at: Pos2,
        seconds: f32,
    },
    Dragging,
    /// Until the last has lifted.
    Pinching,
}

#[derive(Default)]
pub struct Hand {
    /// In the order in which they landed.
    down: Vec<(u64, Pos2)>,
    stance: Stance,
    pub fingers: Fingers,
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed, modifiers: default() }
}

/// egui lets a list be dragged only once it has heard of a touch.
fn touch(pos: Pos2, phase: egui::TouchPhase) -> Event {
    Event::Touch { device_id: egui::TouchDeviceId(0), id: egui::TouchId(0), phase, pos, force: None }
}

impl Hand {
    pub fn begin_frame(&mut self, passed: f32) {
        self.fingers = Fingers { are_in_use: self.fingers.are_in_use, ..default() };
        if let Stance::Resting { seconds, .. } = &mut self.stance {
            *seconds += passed.min(LONGEST_FRAME);
        }
    }

    pub fn feel(&mut self, finger: u64, phase: TouchPhase, at: Pos2) -> Vec<Event> {
        self.fingers.are_in_use = true;
        match (phase, self.down.iter().position(|&(id, _)| id == finger)) {
            (TouchPhase::Started, None) => self.land(finger, at),
            (TouchPhase::Started | TouchPhase::Moved, Some(index)) => self.slide(index, at),
            (TouchPhase::Ended | TouchPhase::Canceled, Some(index)) => self.lift(index, phase == TouchPhase::Ended),
            (_, None) => Vec::new(),
        }
    }

    fn land(&mut self, finger: u64, at: Pos2) -> Vec<Event> {
        self.down.push((finger, at));
        match std::mem::replace(&mut self.stance, Stance::Pinching) {
            Stance::Lifted => {
                self.stance = Stance::Resting { at, seconds: 0.0 };
                vec![touch(at, egui::TouchPhase::Start), Event::PointerMoved(at)]
            }
            Stance::Dragging => {
                self.fingers.gave_up = true;
                vec![button(self.down[0].1, false)]
            }
            Stance::Resting { .. } | Stance::Pinching => Vec::new(),
        }
    }

    fn slide(&mut self, index: usize, to: Pos2) -> Vec<Event> {
        let before = self.span();
        self.down[index].1 = to;
        match (self.stance, before.zip(self.span())) {
            (Stance::Resting { at, .. }, _) if at.distance(to) > SLOP => {
                self.stance = Stance::Dragging;
                vec![button(at, true), Event::PointerMoved(to)]
            }
            (Stance::Dragging, _) => vec![Event::PointerMoved(to)],
            (Stance::Pinching, Some(((old_middle, old_width), (middle, width)))) => {
                self.fingers.pan += middle - old_middle;
                vec![Event::PointerMoved(middle), Event::Zoom(width / old_width)]
            }
            _ => Vec::new(),
        }
    }

    fn lift(&mut self, index: usize, is_meant: bool) -> Vec<Event> {
        let (_, last) = self.down.remove(index);
        if !self.down.is_empty() {
            return Vec::new();
        }
        let mut events = match std::mem::take(&mut self.stance) {
            Stance::Resting { at, seconds } if is_meant && seconds < HOLD => vec![button(at, true), button(at, false)],
            Stance::Resting { at, .. } => {
                self.fingers.held_at = is_meant.then_some(at);
                Vec::new()
            }
            Stance::Dragging => {
                self.fingers.gave_up |= !is_meant;
                vec![button(last, false)]
            }
            Stance::Lifted | Stance::Pinching => Vec::new(),
        };
        events.push(touch(last, egui::TouchPhase::End));
        events
    }

    /// The point between the first two, and how far apart they are.
    fn span(&self) -> Option<(Pos2, f32)> {
        let &[(_, first), (_, second), ..] = &self.down[..] else { return None };
        Some((first.lerp(second, 0.5), first.distance(second).max(SLOP)))
    }
}

fn pass_on(
    mut touches: MessageReader<TouchInput>,
    mut mouse: MessageReader<CursorMoved>,
    context: Single<(Entity, &mut EguiContext), With<PrimaryEguiContext>>,
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    dialog: Res<State<Dialog>>,
    mut events: MessageWriter<EguiInputEvent>,
    mut awake: ResMut<Awake>,
    mut hand: Local<Hand>,
) {
    let (context, mut egui) = context.into_inner();
    let egui = egui.get_mut();
    hand.begin_frame(time.delta_secs());
    if mouse.read().count() > 0 && hand.down.is_empty() {
        hand.fingers.are_in_use = false;
    }
    // Or it would point at whatever has come to be where the last button was.
    if (screen.is_changed() || dialog.is_changed()) && hand.fingers.are_in_use && hand.down.is_empty() {
        events.write(EguiInputEvent { context, event: Event::PointerGone });
    }
    for TouchInput { id, phase, position, .. } in touches.read() {
        let felt = hand.feel(*id, *phase, egui::pos2(position.x, position.y) / egui.zoom_factor());
        events.write_batch(felt.into_iter().map(|event| EguiInputEvent { context, event }));
    }
    if matches!(hand.stance, Stance::Resting { seconds, .. } if seconds < HOLD) {
        awake.keep();
    }
    egui.data_mut(|data| data.insert_temp(egui::Id::NULL, hand.fingers));
}
