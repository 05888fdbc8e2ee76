//! Under the top bar: who is winning, what each side must do, and every way in which the battle can end.

use bevy_egui::egui::{self, Align, Layout, Ui};

use crate::{
    app::widgets::{Badged, LaidOut, OnScreen, theme},
    rules::{position::Position, side::Side},
    words::stakes::{Stake, endings, task, the_lead},
};

const GAP: f32 = 14.0;

pub fn show(ui: &mut Ui, position: &Position) {
    let frame = egui::Frame::new().fill(theme::SUNKEN).inner_margin(egui::Margin::symmetric(10, 0));
    let bar = |name| egui::Panel::top(name).exact_size(24.0).resizable(false).frame(frame);
    let stakes: Vec<Stake> = [the_lead(position)].into_iter().chain(endings(position)).collect();
    bar("stakes").show(ui, |ui| draw(ui, &stakes, "Ends: "));
    if let [Some(red), Some(black)] = Side::BOTH.map(|side| task(position, side)) {
        bar("tasks").show(ui, |ui| draw(ui, &[red, black], ""));
    }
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
    let parts = [15.0, 14.0, 13.0, 12.5, 12.0]
        .into_iter()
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
