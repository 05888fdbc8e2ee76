//! The frame of a dialog, and the ways out of it.

use bevy::{
    ecs::system::{ScheduleSystem, SystemParam},
    prelude::*,
};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Ui},
};

use super::{Button, theme};
use crate::app::base::{
    bindings::Action,
    frame::Pass,
    keyboard::Keys,
    states::{Dialog, Dialogs},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, close_on_escape.in_set(Pass::Overlay).run_if(not(in_state(Dialog::NONE))));
}

pub trait AddDialog {
    fn add_dialog<M>(&mut self, dialog: Dialog, draw: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self;
}

impl AddDialog for App {
    fn add_dialog<M>(&mut self, dialog: Dialog, draw: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.add_systems(EguiPrimaryContextPass, draw.in_set(Pass::Dialog).run_if(in_state(dialog)))
    }
}

#[derive(SystemParam)]
pub struct Modal<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    open: Res<'w, State<Dialog>>,
    dialogs: Dialogs<'w>,
}

impl Modal<'_, '_> {
    pub fn show(&mut self, contents: impl FnOnce(&mut Ui, &mut Dialogs)) -> Result {
        let frame = theme::panel().inner_margin(24).stroke((2.0, theme::GOLD));
        let modal = egui::Modal::new(egui::Id::new(self.open.get())).frame(frame);
        let shown = modal
            .backdrop_color(egui::Color32::from_black_alpha(130))
            .show(self.contexts.ctx_mut()?, |ui| contents(ui, &mut self.dialogs));
        if shown.backdrop_response.clicked() {
            self.dialogs.close();
        }
        Ok(())
    }
}

pub fn close_button(ui: &mut Ui, dialogs: &mut Dialogs) {
    if Button::new("Close").size(140.0, 34.0).lit(true).show(ui) {
        dialogs.close();
    }
}

fn close_on_escape(keys: Res<Keys>, mut dialogs: Dialogs) {
    if keys.just_pressed(Action::Back) {
        dialogs.close();
    }
}
