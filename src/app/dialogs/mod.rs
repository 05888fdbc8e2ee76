//! The dialogs that more than one screen opens. Any other is in its screen's folder.

mod abandon;
pub mod add_stop;
pub mod files;
pub mod game_menu;
pub mod help;
mod keys;
pub mod load;
pub mod settings;
pub mod sharing;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        abandon::plugin,
        add_stop::plugin,
        files::plugin,
        help::plugin,
        keys::plugin,
        load::plugin,
        settings::plugin,
    ));
}
