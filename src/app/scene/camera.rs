//! The camera keeps the action in sight, leans in for a cannon shot, and obeys the keys.

use bevy::prelude::*;

use super::{Lens, Trajectory};
use crate::app::{
    base::{
        awake::Awake,
        bindings::Action,
        frame::Frame,
        keyboard::Keys,
        layout::BoardLayout,
        settings::Settings,
        states::{Dialog, Screen},
    },
    playback::{LONGEST_FRAME, Playback, ShotPhase},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_the_action.after(Frame::Playback).before(Frame::Scene));
    let can_steer = not(in_state(Screen::MENU)).and_then(in_state(Dialog::NONE));
    app.add_systems(Update, steer_by_keys.in_set(Frame::Input).run_if(can_steer));
}

fn follow_the_action(
    mut tables: Query<(&Playback, &mut Lens)>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut awake: ResMut<Awake>,
) {
    for (playback, mut lens) in &mut tables {
        let position = playback.shown();
        let is_over = matches!(playback.shot_phase(), Some((ShotPhase::Gather, progress)) if progress > 0.0);
        let shot = playback.shot().filter(|_| !is_over).map(|scene| Trajectory::new(scene, position.board()).bounds());
        // At the highest speed the camera would never be still.
        let leans = settings.camera_follows_shots
            && !settings.reduced_motion
            && playback.speed < 4.0
            && !playback.hurries_shot();
        let seconds = time.delta_secs().min(LONGEST_FRAME) * playback.speed;
        if lens.lean_to(shot.filter(|_| leans), 1.0 - (-7.0 * seconds).exp()) {
            awake.keep();
        }
        // A player who has zoomed in still sees what happens elsewhere.
        let doer = playback.current_event().and(playback.subject()).map(|unit| {
            Rect::from_center_half_size(
                BoardLayout(position.board()).centre(position.unit(unit).cell),
                Vec2::splat(130.0),
            )
        });
        if let Some(area) = shot.filter(|_| !leans).or(doer.filter(|_| playback.shot().is_none())) {
            lens.drift_to(area, if settings.reduced_motion { 1.0 } else { 1.0 - (-6.0 * playback.tick).exp() });
        }
    }
}

/// Windows a second.
const PAN_SPEED: f32 = 0.9;

fn steer_by_keys(keys: Res<Keys>, mut lens: Single<&mut Lens>, time: Res<Time>, mut awake: ResMut<Awake>) {
    let held = |action| f32::from(keys.pressed(action));
    let push = vec2(held(Action::PanLeft) - held(Action::PanRight), held(Action::PanUp) - held(Action::PanDown));
    if push != Vec2::ZERO {
        let pixels = push * PAN_SPEED * lens.window.height() * time.delta_secs().min(0.06);
        lens.pan(pixels);
        awake.keep();
    }
    let middle = lens.window.center();
    for action in keys.get_just_pressed().copied() {
        match action {
            Action::ZoomIn => lens.zoom_at(middle, 1.3),
            Action::ZoomOut => lens.zoom_at(middle, 1.0 / 1.3),
            Action::Fit => lens.fit(),
            _ => {}
        }
    }
}
