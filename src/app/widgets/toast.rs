//! Draws the `Toast`.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{OnScreen, theme};
use crate::app::{
    art::Art,
    base::{frame::Pass, messages::Toast},
    widgets,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Pass::Overlay).run_if(resource_exists::<Art>));
}

fn draw(mut contexts: EguiContexts, mut toast: ResMut<Toast>) -> Result {
    let context = contexts.ctx_mut()?;
    let is_press = |event: &egui::Event| {
        matches!(event, egui::Event::Key { pressed: true, .. } | egui::Event::PointerButton { pressed: true, .. })
    };
    if std::mem::replace(&mut toast.is_seen, true) && context.input(|input| input.events.iter().any(is_press)) {
        toast.text.clear();
    }
    if !toast.text.is_empty() {
        OnScreen::note(context, |noted| noted.tooltip += &toast.text);
        let colour = if toast.is_trouble { theme::ALARM } else { theme::GOLD };
        let area = egui::Area::new("toast".into()).order(egui::Order::Tooltip).interactable(false);
        area.anchor(egui::Align2::CENTER_TOP, [0.0, 62.0]).show(context, |ui| {
            theme::panel().fill(theme::SUNKEN).stroke((2.0, colour)).inner_margin(12).show(ui, |ui| {
                ui.set_max_width(820.0);
                widgets::text(
                    ui,
                    toast.text.lines().take(12).collect::<Vec<_>>().join("\n"),
                    theme::body(theme::sized(ui.ctx(), 17.0, theme::BACK_ROW)),
                    colour,
                );
            });
        });
    }
    Ok(())
}
