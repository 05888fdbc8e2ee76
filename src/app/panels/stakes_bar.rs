//! Under the top bar: who is winning, what each side must do, and every way in which the battle can end.

use bevy_egui::egui::{self, Align, Layout, Ui};

use crate::{
    app::widgets::{Badged, LaidOut, OnScreen, theme},
    rules::{position::Position, side::Side},
    words::stakes::{Stake, endings, task, the_lead},
};

const GAP: f32 = 14.0;

pub fn show(ui: &mut Ui, position: &Position) {
    lead_and_endings(ui, [the_lead(position)].into_iter().chain(endings(position)));
    tasks(ui, position);
}

pub fn lead_and_endings(ui: &mut Ui, stakes: impl IntoIterator<Item = Stake>) {
    // Large type leaves room only for an ending that is near.
    let is_club = theme::is_club(ui.ctx());
    let shown = stakes.into_iter().enumerate().filter(|(place, stake)| *place == 0 || stake.is_near || !is_club);
    let stakes: Vec<Stake> = shown.map(|(_, stake)| stake).collect();
    bar(ui, ("stakes", 0)).show(ui, |ui| draw(ui, &stakes, "Ends: "));
}

/// Only a mission has any. In large type each has a bar to itself.
pub fn tasks(ui: &mut Ui, position: &Position) {
    let tasks: Vec<Stake> = Side::BOTH.into_iter().filter_map(|side| task(position, side)).collect();
    for (row, tasks) in tasks.chunks(if theme::is_club(ui.ctx()) { 1 } else { 2 }).enumerate() {
        bar(ui, ("tasks", row)).show(ui, |ui| draw(ui, tasks, ""));
    }
}

fn bar(ui: &Ui, name: (&str, usize)) -> egui::Panel {
    let frame = egui::Frame::new().fill(theme::SUNKEN).inner_margin(egui::Margin::symmetric(10, 0));
    egui::Panel::top(egui::Id::new(name)).exact_size(theme::sized(ui.ctx(), 24.0, 29.0)).resizable(false).frame(frame)
}

/// The first is on the left, and the rest on the right, after the heading if there is one.
fn draw(ui: &mut Ui, stakes: &[Stake], heading: &str) {
    OnScreen::note(ui.ctx(), |noted| noted.notes.extend(stakes.iter().map(|stake| stake.brief.text.clone())));
    let set_in = |size: f32| {
        let lay_out = |(index, stake): (usize, &Stake)| {
            let joint = match index {
                0 => Badged::default(),
                1 => Badged::of(&heading.into(), theme::bold(size), theme::GOLD),
                _ => Badged::of(&"·   ".into(), theme::bold(size), theme::GOLD),
            };
            let (font, ink) = match (index, stake.is_near) {
                (_, true) => (theme::bold(size), theme::ALARM),
                _ if index == 0 || heading.is_empty() => (theme::bold(size), theme::PAPER),
                _ => (theme::body(size), theme::PAPER),
            };
            joint.and(&stake.brief, font, ink).lay_out(ui.painter(), f32::INFINITY, 1)
        };
        stakes.iter().enumerate().map(lay_out).collect::<Vec<LaidOut>>()
    };
    let width = |parts: &[LaidOut]| parts.iter().map(|part| part.size().x + GAP).sum::<f32>();
    let room = ui.available_width();
    let largest = theme::sized(ui.ctx(), 15.0, theme::BACK_ROW);
    let parts = [theme::BACK_ROW, 20.0, 17.0, 15.0, 14.0, 13.0, 12.5, 12.0]
        .into_iter()
        .filter(|&size| size <= largest)
        .map(set_in)
        .find(|parts| width(parts) <= room)
        .unwrap_or_else(|| set_in(11.5));
    let spare = (room - width(&parts)).max(0.0);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = GAP - 4.0;
        for (index, (part, stake)) in parts.into_iter().zip(stakes).enumerate() {
            part.show(ui).on_hover_text(&stake.in_full);
            ui.add_space(if index == 0 { spare } else { 0.0 });
        }
    });
}
