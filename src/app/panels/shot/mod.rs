//! The words of a cannon shot: what each card does, how it ends, and the odds as they change.

mod odds;
mod row;
mod verdict;

use bevy_egui::egui::Ui;

pub use odds::in_brief;
pub use row::captions;

use crate::{
    app::{
        art::Art,
        playback::Playback,
        widgets::{
            parts::{Prompt, boxed, say},
            theme,
        },
    },
    words::{self, capitalised},
};

/// For the back row: it takes all the room that is left. Whether there is a shot to show.
pub fn in_full(ui: &mut Ui, art: &mut Art, playback: &Playback) -> bool {
    let Some(scene) = playback.shot() else { return false };
    boxed(ui, theme::paper(), ui.available_height(), |ui| match scene.is_settled() {
        true => verdict::draw(ui, art, playback, scene),
        false => odds::in_full(ui, scene),
    });
    true
}

/// While a shot is on the table.
pub fn prompt(playback: &Playback) -> Option<Prompt> {
    let scene = playback.shot()?;
    let position = playback.shown();
    let shot = &scene.shot;
    if scene.is_settled() {
        let next = if playback.awaits_going_on() { "Click the table to go on." } else { "" };
        return Some(say(format!("{}.", capitalised(&words::shot_result(shot, position))), next));
    }
    let lead = match scene.flight.as_ref().map(|flight| flight.outcome()) {
        None => format!("Range {}.", shot.range),
        Some(Some(_)) => "A misfire!".into(),
        Some(None) => format!("Card {} of {}.", scene.dealt.max(1), shot.range),
    };
    Some(match playback.awaits_hand() {
        true => say(lead, "Click the table, or press {End}, to turn it."),
        false => {
            say(lead, format!("{}, firing on {}.", position.spec(shot.unit).name, position.spec(shot.target).name))
        }
    })
}
