//! Each screen is a folder, with its logic, its panels, its dialogs and a `plugin`.
//!
//! `build.rs` adds the plugin of every module that is declared here.

pub mod battle;
pub mod club;
pub mod editor;
pub mod lab;
pub mod map;
pub mod menu;
pub mod range;
pub mod replay;
pub mod sequence;
pub mod set_up;

pub fn plugin(app: &mut bevy::app::App) {
    include!(concat!(env!("OUT_DIR"), "/screens.rs"));
}
