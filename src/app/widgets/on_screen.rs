//! What the panels showed this frame.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use crate::app::base::{frame::Pass, third_party::input::KeysTaken};

pub fn plugin(app: &mut App) {
    app.init_resource::<OnScreen>().add_systems(EguiPrimaryContextPass, take_stock.after(Pass::Overlay));
}

/// It is mostly for the probe. Rectangles are in the window's pixels.
#[derive(Resource, Clone, Default)]
pub struct OnScreen {
    pub widgets: Vec<(String, Rect)>,
    pub prompt: String,
    pub tooltip: String,
    /// The cell that a hint has drawn a ring round.
    pub ringed: Option<Rect>,
    /// The next key is for a panel, and not for the game.
    pub awaits_a_key: bool,
}

impl OnScreen {
    pub fn note(context: &egui::Context, note: impl FnOnce(&mut OnScreen)) {
        context.data_mut(|data| note(data.get_temp_mut_or_default(egui::Id::NULL)));
    }
}

fn take_stock(mut contexts: EguiContexts, mut on_screen: ResMut<OnScreen>, mut taken: ResMut<KeysTaken>) -> Result {
    let context = contexts.ctx_mut()?;
    OnScreen::note(context, |noted| *on_screen = std::mem::take(noted));
    taken.0 = context.memory(|memory| memory.focused().is_some()) || on_screen.awaits_a_key;
    Ok(())
}

pub fn in_pixels(context: &egui::Context, rect: egui::Rect) -> Rect {
    let rect = rect * context.pixels_per_point();
    Rect::new(rect.min.x.round(), rect.min.y.round(), rect.max.x.round(), rect.max.y.round())
}
