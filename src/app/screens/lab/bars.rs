//! A bar for each side under each value, with its figure on it.

use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Ui, pos2, vec2};

use super::findings::{Measure, inks};
use crate::{
    app::widgets::{OnScreen, paint_badge, theme},
    lab::Comparison,
    rules::side::Side,
};

pub fn draw(ui: &mut Ui, comparison: &Comparison, measure: Measure, height: f32) {
    let sides = if measure == Measure::Rounds { &Side::BOTH[..1] } else { &Side::BOTH[..] };
    let figures = comparison.trials.iter().flat_map(|trial| Side::BOTH.map(|side| measure.of(&trial.tally, side)));
    let most = if measure.unit() == "%" { 100.0 } else { figures.fold(1.0, f64::max) };
    let [least, greatest] = if theme::is_club(ui.ctx()) { [28.0, 68.0] } else { [18.0, 36.0] };
    let thickness = (height / comparison.trials.len() as f32 / (sides.len() as f32 + 0.5)).clamp(least, greatest);
    let size = (0.85 * thickness).min(theme::sized(ui.ctx(), 20.0, 36.0)).round();
    egui::ScrollArea::vertical().id_salt("bars").max_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for trial in &comparison.trials {
            let (row, _) = ui.allocate_exact_size(
                vec2(ui.available_width(), thickness * (sides.len() as f32 + 0.45)),
                Sense::hover(),
            );
            let painter = ui.painter();
            let left = row.left() + 0.3 * row.width();
            let mut label = egui::text::LayoutJob::simple(
                trial.label.clone(),
                theme::bold(size.min(28.0)),
                theme::PAPER,
                left - row.left() - size - 12.0,
            );
            label.wrap.max_rows = ((row.height() / (1.1 * size.min(28.0))) as usize).max(1);
            let label = painter.layout_job(label);
            painter.galley(
                pos2(row.left(), row.top() + (thickness * sides.len() as f32 - label.size().y).max(0.0) / 2.0),
                label,
                theme::PAPER,
            );
            let across = |figure: f64| left + (row.right() - 2.6 * size - left) * (figure / most) as f32;
            for (&side, place) in sides.iter().zip(0_u8..).filter(|_| trial.tally.games > 0) {
                let figure = measure.of(&trial.tally, side);
                let top = row.top() + thickness * f32::from(place);
                let bar = Rect::from_min_max(pos2(left, top + 1.0), pos2(across(figure), top + thickness - 1.0));
                // Black's is the lighter, whatever the uniforms, so that they differ without colour.
                let (shade, share) = if side == Side::Red { (Color32::BLACK, 0.3) } else { (Color32::WHITE, 0.4) };
                painter.rect_filled(bar, 2.0, inks(comparison)[side].lerp_to_gamma(shade, share));
                let mut end = bar.right();
                if measure == Measure::Wins {
                    let [low, high] = trial.tally.win_rate(side).interval().map(|bound| across(100.0 * bound));
                    for stroke in [(4.0, theme::SUNKEN), (2.0, theme::GOLD)] {
                        painter.hline(low..=high, bar.center().y, stroke);
                    }
                    end = high;
                }
                if sides.len() > 1 {
                    paint_badge(painter, side, bar.left_center() - vec2(0.6 * size, 0.0), 0.38 * size);
                }
                // Halves go up, as they do in the sentence.
                let shown = if measure.decimals() == 0 { figure.round() } else { figure };
                let words = format!("{shown:.0$}{1}", measure.decimals(), measure.unit());
                OnScreen::note(ui.ctx(), |noted| noted.notes.push(format!("{}: {words}", trial.label)));
                painter.text(
                    pos2(end + 6.0, bar.center().y),
                    Align2::LEFT_CENTER,
                    words,
                    theme::bold(size),
                    theme::PAPER,
                );
            }
        }
    });
}
