//! The work of one frame, in order.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub fn plugin(app: &mut App) {
    use Frame::*;
    app.configure_sets(Update, (Input, Players, Stages, Playback, Pieces, Scene, Art).chain());
    let passes = (Pass::Theme, Pass::Screen, Pass::Dialog, Pass::Overlay, Pass::Review);
    app.configure_sets(EguiPrimaryContextPass, passes.chain());
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    Input,
    Players,
    Stages,
    Playback,
    Pieces,
    Scene,
    Art,
}

/// The drawing of the panels, which follows.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pass {
    Theme,
    Screen,
    Dialog,
    Overlay,
    /// Of all that was drawn.
    Review,
}
