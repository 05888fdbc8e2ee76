//! A diagram of each way in which a shot can end.

use super::{
    GOLD, INK, markup,
    markup::{Markup, tenths},
};
use crate::words::{SampleShot, capitalised};

pub const WIDTH: f32 = 200.0;
const ROW: f32 = 27.0;
const FIRST_CARD: f32 = 68.0;
const STRIDE: f32 = 31.0;
/// For each card-width that the ball has strayed.
const DRIFT: f32 = 3.0;

pub fn height(shots: &[SampleShot]) -> f32 {
    ROW * shots.len() as f32 + 10.0
}

pub fn diagram(shots: &[SampleShot]) -> Markup {
    markup!(
        r#"<svg class="shots" viewBox="0 0 {0} {1}" role="img" aria-label="How a shot can end" font-size="8" fill="{2}" text-anchor="middle">
{3}<text x="100" y="{4}" font-style="italic">The gold card decides. The ring is the target.</text></svg>
"#,
        WIDTH,
        height(shots),
        INK,
        shots.iter().zip(0_u8..).map(|(shot, row)| one(shot, ROW * (f32::from(row) + 0.5))).collect::<Markup>(),
        height(shots) - 2.0
    )
}

fn one(shot: &SampleShot, middle: f32) -> Markup {
    let across = |place: usize| FIRST_CARD + STRIDE * place as f32;
    let target = across(usize::from(shot.range) - 1);
    let cards = shot.row.iter().enumerate().map(|(place, (card, offset))| {
        let name = capitalised(card.face.short_name());
        markup!(
            r#"<g transform="translate({} {})"><rect x="-14" y="-6.5" width="28" height="13" rx="2" fill="{}" stroke="{}" stroke-width=".6"/><text y="2.6" font-size="{}" font-weight="bold">{}</text></g>"#,
            across(place),
            DRIFT * f32::from(*offset).clamp(-2.0, 2.0),
            if place == shot.deciding { GOLD } else { "#fff" },
            INK,
            tenths((52.0 / name.chars().count() as f32).min(9.0)),
            name
        )
    });
    markup!(
        r#"<g transform="translate(0 {0})"><title>{1}</title><text x="0" y="3" text-anchor="start" font-size="10" font-weight="bold">{2}</text>
<path d="M30 0l16-4l1 3l-16 4z"/><circle cx="37" cy="3" r="3.6" fill="none" stroke="{3}" stroke-width="1.3"/>
<path d="M50 0H{4}" stroke="{3}" stroke-width=".5" stroke-dasharray="2 2"/><ellipse cx="{4}" rx="18" ry="10" fill="none" stroke="{3}"/>{5}</g>
"#,
        middle,
        shot.reason,
        capitalised(shot.outcome.name()),
        INK,
        target,
        cards.collect::<Markup>()
    )
}
