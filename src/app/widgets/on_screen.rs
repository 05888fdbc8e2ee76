//! What the panels showed this frame.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use crate::app::base::{frame::Pass, keyboard::KeysTaken};

pub fn plugin(app: &mut App) {
    app.init_resource::<OnScreen>().add_systems(EguiPrimaryContextPass, take_stock.after(Pass::Review));
}

/// It is mostly for the probe. Rectangles are in the window's pixels.
#[derive(Resource, Clone, Default)]
pub struct OnScreen {
    pub widgets: Vec<(String, Rect)>,
    pub prompt: String,
    pub tooltip: String,
    /// What the panels say of the battle, line by line.
    pub notes: Vec<String>,
    /// The cell that a hint has drawn a ring round.
    pub ringed: Option<Rect>,
    /// Letters that are drawn as boxes, for want of a font.
    pub boxes: String,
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
    *taken = match context.memory(|memory| memory.focused()) {
        _ if on_screen.awaits_a_key => KeysTaken::Wholly,
        Some(id) if egui::TextEdit::load_state(context, id).is_some() => KeysTaken::ByAField,
        Some(_) => KeysTaken::ByAButton,
        None => KeysTaken::No,
    };
    Ok(())
}

pub fn in_pixels(context: &egui::Context, rect: egui::Rect) -> Rect {
    let rect = rect * context.pixels_per_point();
    Rect::new(rect.min.x.round(), rect.min.y.round(), rect.max.x.round(), rect.max.y.round())
}
