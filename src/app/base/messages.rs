//! Things to tell the player.

use bevy::prelude::*;

/// Something to tell the player in place of the prompt, until the next thing that they do.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub enum Notice {
    #[default]
    None,
    News(String),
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
