//! Beside the board: what the enemy's turn cost, who is in danger, and the log.

use bevy_egui::egui::{Align, Layout, Ui};

use crate::{
    app::{
        art::{Art, Picture, Tag, Tread},
        orders::ControlsItem,
        panels::side_panel,
        playback::Happening,
        scene::DANGER,
        widgets::{self, Badged, Button, OnScreen, parts::boxed, theme},
    },
    rules::{ids::UnitId, strength::Sp},
    words::{Phrase, count},
};

pub fn draw(ui: &mut Ui, art: &mut Art, controls: &mut ControlsItem) {
    boxed(ui, theme::panel(), ui.available_height(), |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let label = if controls.selection.log_is_open { "Less" } else { "More" };
                let button = Button::new(label).named("dispatches").fixed(44.0, 17.0);
                controls.selection.log_is_open ^= button.tip("Open out the dispatches, or fold them ({Log})").show(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let headline = toll_of_the_turn(controls).unwrap_or("Dispatches".into());
                    OnScreen::note(ui.ctx(), |noted| noted.notes.push(headline.text.clone()));
                    Badged::of(&headline, theme::bold(14.0), theme::GOLD).show(ui, 1);
                });
            });
        });
        deeds_of_the_turn(ui, art, controls);
        let mut mentioned = in_danger(ui, art, controls);
        ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), (1.0, theme::BRASS));
        mentioned.extend(side_panel::dispatches(ui, &controls.playback).into_iter().flat_map(|line| &line.units));
        controls.selection.mentioned = mentioned;
    });
}

fn toll_of_the_turn(controls: &ControlsItem) -> Option<Phrase> {
    let recent = &controls.playback.recent;
    recent.enemys_turn().next()?;
    let lost = |side| recent.lost_by(|unit| controls.playback.shown().unit(unit).side == side);
    Some(match recent.lost_by(|_| true) {
        Sp::NONE => "Last turn: no losses".into(),
        _ => Phrase::from("Last turn's losses ").then(Phrase::of_both(|side| lost(side).to_string())),
    })
}

/// It is also the key to the marks on the board.
fn deeds_of_the_turn(ui: &mut Ui, art: &mut Art, controls: &ControlsItem) {
    let turn = || controls.playback.recent.enemys_turn();
    let moves = turn().filter(|it| matches!(it, Happening::Went(_))).count();
    let attacks = turn().filter(|it| matches!(it, Happening::Attacked { .. })).count();
    if moves + attacks == 0 {
        return;
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        widgets::text(ui, "Enemy:", theme::body(14.0), theme::PAPER);
        for (times, deed, tread) in [(moves, "move", Tread::Past), (attacks, "attack", Tread::PastAttack)] {
            if times > 0 {
                widgets::picture(ui, art, &Picture::Tag(Tag::Footstep(tread)), 16.0);
                widgets::text(ui, count(times, deed), theme::body(14.0), theme::PAPER);
            }
        }
    });
}

/// Gives those who are, while the pointer is on the line.
fn in_danger(ui: &mut Ui, art: &mut Art, controls: &ControlsItem) -> Vec<UnitId> {
    let position = controls.playback.shown();
    let endangered = &controls.foresight.endangered;
    let Some(&worst) = endangered.first() else { return Vec::new() };
    let words = format!("In danger: {}", position.spec(worst).name);
    OnScreen::note(ui.ctx(), |noted| noted.notes.push(words.clone()));
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        widgets::picture(ui, art, &DANGER, 15.0);
        Badged::of(&Phrase::naming(words, &[worst], position), theme::bold(14.0), theme::ALARM).show(ui, 1);
    });
    if ui.rect_contains_pointer(row.response.rect) { endangered.clone() } else { Vec::new() }
}
