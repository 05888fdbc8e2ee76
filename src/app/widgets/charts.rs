//! Charts in the panels' own colours.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Color32, Ui};
use egui_plot::{GridMark, Line, LineStyle, MarkerShape, Plot, PlotBounds, PlotUi, Points, VLine};

use super::theme;
use crate::{
    app::{art::Colours, widgets},
    review::{Moment, TurningPoint},
    rules::side::{PerSide, Side},
};

/// Marks at round numbers, and no more than `most` of them.
fn marks(range: &RangeInclusive<f64>, most: f64) -> Vec<GridMark> {
    let steps = (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
    let step = steps.into_iter().find(|step| (range.end() - range.start()) / step <= most).unwrap_or(1e9);
    let values =
        ((range.start() / step).ceil() as i32..=(range.end() / step) as i32).map(|index| f64::from(index) * step);
    // The plot fades marks that it thinks are close, so they claim a wide step.
    values.map(|value| GridMark { value, step_size: range.end() - range.start() }).collect()
}

/// A chart that stands still, with `unit` after each figure on its upright axis.
pub fn chart<'a>(
    ui: &mut Ui,
    height: f32,
    [across, up]: [RangeInclusive<f64>; 2],
    unit: &'a str,
    label: impl Fn(f64) -> String + 'a,
    contents: impl FnOnce(&mut PlotUi<'a>) + 'a,
) {
    let bounds = PlotBounds::from_min_max([*across.start(), *up.start()], [*across.end(), *up.end()]);
    let plot = Plot::new(ui.next_auto_id()).height(height).sense(egui::Sense::hover()).grid_color(theme::RAISED);
    let plot = plot
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let plot = plot.show_x(false).show_y(false).show_crosshair(false).y_axis_min_width(30.0);
    let plot = plot.x_grid_spacer(move |_| marks(&across, 13.0)).y_grid_spacer(move |_| marks(&up, 6.0));
    ui.scope(|ui| {
        ui.style_mut().text_styles.insert(egui::TextStyle::Body, theme::body(14.0));
        let plot = plot.x_axis_formatter(move |mark, _| label(mark.value));
        plot.y_axis_formatter(move |mark, _| format!("{}{unit}", mark.value)).show(ui, move |plot| {
            plot.set_plot_bounds(bounds);
            contents(plot);
        });
    });
}

pub fn whisker(plot: &mut PlotUi, at: f64, [low, high]: [f64; 2], colour: Color32) {
    let cap = |height| vec![[at - 0.05, height], [at + 0.05, height]];
    for points in [vec![[at, low], [at, high]], cap(low), cap(high)] {
        plot.line(Line::new("", points).color(colour).width(1.5).allow_hover(false));
    }
}

/// An army's own colour, made pale enough for a dark panel.
pub fn ink(army: Colours) -> Color32 {
    widgets::side_colour(army).lerp_to_gamma(Color32::WHITE, 0.35)
}

/// Armies in one uniform are told apart by the shade of black's.
pub fn inks(armies: PerSide<Colours>) -> PerSide<Color32> {
    let [red, black] = armies.0.map(ink);
    let shade = if black.intensity() > 0.75 { Color32::DARK_GRAY } else { Color32::WHITE };
    PerSide([red, if red == black { black.lerp_to_gamma(shade, 0.55) } else { black }])
}

/// Each army's figures, round by round, with the turning points and any present moment marked.
pub fn strength(
    ui: &mut Ui,
    height: f32,
    inks: PerSide<Color32>,
    moments: &[Moment],
    turning_points: &[TurningPoint],
    now: Option<usize>,
) {
    let figures = |moment: &Moment, side: Side| f64::from(moment.strength[side].0);
    let all = || moments.iter().flat_map(|moment| Side::BOTH.map(|side| figures(moment, side)));
    let least = all().fold(f64::MAX, f64::min).min(1e4);
    let most = all().fold(1.0, f64::max);
    let end = moments.last().map_or(1.0, |last| f64::from(last.round)).max(1.0);
    let margin = 1.0 + (most - least).abs() * 0.1;
    let at = |event: usize| moments.iter().rfind(|moment| moment.event <= event);
    chart(
        ui,
        height,
        [-0.02 * end..=1.02 * end, (least - margin).max(0.0)..=most + margin],
        "",
        |round| round.to_string(),
        |plot| {
            for (side, style) in Side::BOTH.into_iter().zip([LineStyle::Solid, LineStyle::Dashed { length: 7.0 }]) {
                let points: Vec<[f64; 2]> =
                    moments.iter().map(|moment| [moment.round.into(), figures(moment, side)]).collect();
                plot.line(Line::new("", points).color(inks[side]).width(2.2).style(style));
            }
            let turns = turning_points
                .iter()
                .filter_map(|it| at(it.event).map(|at| [at.round.into(), figures(at, it.side.enemy())]));
            plot.points(
                Points::new("", turns.collect::<Vec<_>>()).shape(MarkerShape::Diamond).radius(6.0).color(theme::GOLD),
            );
            if let Some(moment) = now.and_then(at) {
                plot.vline(VLine::new("", moment.round).color(theme::GOLD).width(1.5));
            }
        },
    );
}

pub fn legend(ui: &mut Ui, inks: PerSide<Color32>, names: &PerSide<String>) {
    for side in Side::BOTH {
        let mark = if side == Side::Red { "——" } else { "- - -" };
        widgets::text(ui, format!("{mark} {}", crate::words::capitalised(&names[side])), theme::bold(15.0), inks[side]);
    }
}
