//! What every other part of the window relies on.

pub mod awake;
pub mod bindings;
pub mod catalogue;
pub mod fingers;
pub mod frame;
pub mod key_name;
pub mod keyboard;
pub mod layout;
pub mod markers;
pub mod messages;
pub mod scribe;
pub mod settings;
pub mod shelf;
pub mod states;
pub mod third_party;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((frame::plugin, awake::plugin, states::plugin)).init_resource::<messages::Toast>();
}
