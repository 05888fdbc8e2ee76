//! The chart of strength over time.

use super::{
    GOLD, INK, colour,
    map::Point,
    markup,
    markup::{Markup, tenths},
};
use crate::{
    review::Moment,
    rules::{
        side::{PerSide, Side},
        strength::Sp,
    },
};

/// The plot, within a picture of 870 by 300.
const LEFT: f32 = 36.0;
const RIGHT: f32 = 835.0;
const TOP: f32 = 34.0;
const BOTTOM: f32 = 270.0;

struct Scale {
    rounds: f32,
    figures: f32,
}

impl Scale {
    fn at(&self, round: f32, figures: f32) -> Point {
        Point(LEFT + (RIGHT - LEFT) * round / self.rounds, BOTTOM - (BOTTOM - TOP) * figures / self.figures)
    }
}

/// A round step that divides `most` into no more than `parts`.
fn step(most: u16, parts: u16) -> usize {
    let mut steps = (0..5).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    steps.find(|step| step * usize::from(parts) >= most.into()).unwrap_or(most.into())
}

pub struct Chart<'a> {
    /// There is at least one.
    pub moments: &'a [Moment],
    /// Rounds, or a campaign's turns.
    pub periods: u16,
    /// Places in the record to number.
    pub marks: Vec<usize>,
    /// The strength at which each army breaks.
    pub limits: Option<PerSide<Sp>>,
}

impl Chart<'_> {
    pub fn draw(&self) -> Markup {
        let most = self.moments.iter().flat_map(|moment| moment.strength.0).fold(1, |most, sp| sp.0.max(most));
        let scale = Scale { rounds: self.periods.max(1).into(), figures: most.into() };
        markup!(
            r#"<svg class="chart" viewBox="0 0 870 300" role="img" aria-label="Strength over time" font-size="14" text-anchor="middle" fill="{}">{}{}{}</svg>"#,
            INK,
            axes(&scale, self.periods, most),
            marks(&scale, self),
            Side::BOTH.into_iter().map(|side| course(&scale, self, side)).collect::<Markup>()
        )
    }
}

fn marks(scale: &Scale, chart: &Chart) -> Markup {
    let mut drawing = Markup::default();
    let mut free_from = 0.0_f32;
    for (&event, number) in chart.marks.iter().zip((1_u8..).map(f32::from)) {
        let Some(moment) = chart.moments.iter().min_by_key(|moment| moment.event.abs_diff(event)) else { continue };
        let x = tenths(scale.at(moment.round, 0.0).0);
        // Numbers that would overlap stand side by side.
        let label = x.max(free_from).min(RIGHT + 22.0 * (number + 1.0 - chart.marks.len() as f32));
        free_from = label + 22.0;
        drawing += markup!(
            r##"<path d="M{0} {1}V{2}L{3} 22" fill="none" stroke="#a8842e"/><circle cx="{3}" cy="13" r="10" fill="{4}" stroke="{5}"/><text x="{3}" y="18" font-weight="bold">{6}</text>"##,
            x,
            BOTTOM,
            TOP,
            label,
            GOLD,
            INK,
            number
        );
    }
    drawing
}

fn axes(scale: &Scale, rounds: u16, most: u16) -> Markup {
    let mut axes = Markup::default();
    for round in 1..=rounds {
        let [from, to] = [round - 1, round].map(|round| tenths(scale.at(round.into(), 0.0).0));
        if round % 2 == 1 {
            axes += markup!(r##"<path d="M{} {}H{}V{}H{0}Z" fill="#e9dab2" opacity=".6"/>"##, from, TOP, to, BOTTOM);
        }
        if usize::from(round) % step(rounds, 25) == 0 {
            axes += markup!(r#"<text x="{}" y="{}">{}</text>"#, tenths(from.midpoint(to)), BOTTOM + 19.0, round);
        }
    }
    for figures in (0..=most).step_by(step(most, 7)) {
        let y = tenths(scale.at(0.0, figures.into()).1);
        axes += markup!(
            r##"<path d="M{0} {1}H{2}" stroke="#c9b584" stroke-width=".7"/><text x="{0}" y="{1}" dx="-8" dy="5" text-anchor="end">{3}</text>"##,
            LEFT,
            y,
            RIGHT,
            figures
        );
    }
    axes
}

/// An army's line, with its own mark along it so that it can be told without colour.
fn course(scale: &Scale, &Chart { moments, periods, limits, .. }: &Chart, side: Side) -> Markup {
    let end = moments[moments.len() - 1].strength;
    let at = |moment: &Moment| scale.at(moment.round, moment.strength[side].into());
    let line: Markup = moments.iter().map(|moment| markup!("{} ", at(moment))).collect();
    let every = step(periods, 25) as f32;
    let marks = moments.iter().filter(|moment| moment.round % every == 0.0).map(|moment| {
        markup!(r##"<use href="#{}" transform="translate({}) scale(.24)"/>"##, side.colour(), at(moment))
    });
    let limit = limits.map(|limits| {
        let from = scale.at(0.0, limits[side].into());
        let offset = 5 * u8::from(side);
        markup!(
            r#"<path d="M{}H{}" stroke-width="1.5" stroke-dasharray="2 8" stroke-dashoffset="{}"/>"#,
            from,
            RIGHT,
            offset
        )
    });
    let [last, other] = [side, side.enemy()].map(|side| scale.at(scale.rounds, end[side].into()));
    // Totals that would overlap move apart.
    let is_above = (last.1, side) < (other.1, side.enemy());
    let apart = (15.0 - (last.1 - other.1).abs()).max(0.0) * if is_above { -0.5 } else { 0.5 };
    markup!(
        r#"<g stroke="{0}">{1}<polyline points="{2}" fill="none" stroke-width="2.4" stroke-linejoin="round"/></g>
<g fill="{0}">{3}<text transform="translate({4})" text-anchor="start" font-weight="bold">{5}</text></g>"#,
        colour(side),
        limit.unwrap_or_default(),
        line,
        marks.collect::<Markup>(),
        last + Point(9.0, 5.0 + apart),
        end[side]
    )
}
