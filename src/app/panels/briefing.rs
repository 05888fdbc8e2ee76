//! What each side must do, and what is known of its plans.

use bevy_egui::egui::{Color32, Ui};

use crate::{
    app::widgets::{Badged, OnScreen, theme},
    rules::{position::Position, side::Side},
    words::{Phrase, capitalised, mission, stakes::the_lead},
};

/// It is empty for a pitched battle.
pub fn missions(ui: &mut Ui, position: &Position, size: f32, ink: Color32) {
    let scenario = position.scenario();
    let has_a_mission = scenario.mission.is_set();
    for side in Side::BOTH {
        let known = mission::intelligence(position, side).join(" ");
        if has_a_mission || !known.is_empty() {
            let army = capitalised(position.army_name(side));
            let task = if has_a_mission { mission::task(scenario, side) } else { format!("{army}.") };
            OnScreen::note(ui.ctx(), |noted| noted.notes.extend([task.clone(), known.clone()]));
            let words = Badged::of(&Phrase::badged(side, task + " "), theme::bold(size), ink);
            words.and(&known.into(), theme::body(size), ink).show(ui, usize::MAX);
        }
    }
    if has_a_mission && position.outcome.is_none() {
        Badged::of(&the_lead(position).brief.then("."), theme::italic(size), ink).show(ui, usize::MAX);
    }
}
