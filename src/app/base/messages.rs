//! Things to tell the player.

use bevy::{
    input::{
        InputSystems,
        mouse::{MouseButtonInput, MouseWheel},
        touch::{TouchInput, TouchPhase},
    },
    prelude::*,
};

use super::keyboard::{Keys, Stroke};
use crate::words::Phrase;

pub fn plugin(app: &mut App) {
    app.init_resource::<MovedOn>().add_systems(PreUpdate, clear_notices.after(InputSystems));
}

/// Whether the player has pressed anything or turned the wheel in this frame.
#[derive(Resource, Default)]
pub struct MovedOn(pub bool);

/// Before the input is acted on, which may give another.
fn clear_notices(
    mut strokes: MessageReader<Stroke>,
    mut buttons: MessageReader<MouseButtonInput>,
    mut wheel: MessageReader<MouseWheel>,
    mut touches: MessageReader<TouchInput>,
    keys: Res<Keys>,
    mut moved_on: ResMut<MovedOn>,
    mut notices: Query<&mut Notice>,
) {
    let presses = strokes.read().filter(|it| it.is_fresh_press() && !it.is_modifier()).count()
        + buttons.read().filter(|it| it.state.is_pressed()).count()
        + wheel.read().count()
        + touches.read().filter(|it| it.phase == TouchPhase::Started).count()
        + keys.get_just_pressed().len();
    moved_on.0 = presses > 0;
    for mut notice in notices.iter_mut().filter(|_| moved_on.0) {
        notice.set_if_neq(Notice::None);
    }
}

/// Something to tell the player in place of the prompt, until the next thing that they do.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub enum Notice {
    #[default]
    None,
    News(Phrase),
    Trouble(String),
}

/// A message over whatever screen is up, until the next click or key.
#[derive(Resource, Default)]
pub struct Toast {
    pub text: String,
    pub is_trouble: bool,
    pub is_seen: bool,
}

impl Toast {
    pub fn news(text: String) -> Self {
        Self { text, ..default() }
    }

    pub fn trouble(text: String) -> Self {
        Self { text, is_trouble: true, is_seen: false }
    }
}
