//! The panels that more than one screen shows. They read a table's playback and cards, and never its game.

pub mod back_row;
mod banners;
pub mod briefing;
pub mod cards;
pub mod curtain;
mod dice;
pub mod glass;
pub mod looking_back;
pub mod options;
pub mod overlay;
pub mod rules_picker;
pub mod shot;
pub mod side_panel;
pub mod stakes_bar;
pub mod top_bar;
mod wings;
