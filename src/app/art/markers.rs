//! Bases, badges and the marks that light up cells.

use bevy::math::Rect;

use super::{
    Figure,
    drawings::Drawings,
    ground::Palette,
    svg::{Svg, label, polygon},
};
use crate::{
    app::base::layout,
    content::uniform::Rgb,
    rules::{
        board::Tiling,
        campaign::Theatre,
        condition::Condition,
        dealer::Generator,
        setup::{Landscape, Scenario},
        side::Side,
    },
};

pub(super) const OUTLINE: &str = "#1a1214";

/// How a side is marked: by its army's colour, and by a shape for those who cannot tell colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colours {
    pub side: Side,
    pub paint: Rgb,
}

impl Colours {
    pub fn of(scenario: &Scenario, side: Side) -> Self {
        Self::of_uniform(&scenario.armies[side].uniform, side)
    }

    pub fn of_uniform(uniform: &str, side: Side) -> Self {
        Self { side, paint: Figure::wearing(uniform, "").uniform().colour }
    }

    pub fn is_pale(self) -> bool {
        let [red, green, blue] = self.paint.0.map(u32::from);
        3 * red + 6 * green + blue > 1450
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BaseShape {
    Line,
    Column,
    Square,
    Round(Colours),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellMark {
    /// Its unit may act.
    Ready,
    /// Its unit has begun to act, and has something left.
    Begun,
    Selected,
    Halo,
    Reachable,
    Target,
    /// Over the figures, which hide most of the mark under them.
    TargetHalo,
    Hovered,
    Objective,
    /// The enemy could charge, or shoot at, a unit there.
    Charged,
    Shot,
    /// The log names its unit.
    Mentioned,
    /// A march ends there.
    Goal,
    /// Ground that a victory line names.
    Vital,
    Exit,
    Entry,
    /// An army may deploy there.
    Zone,
}

pub fn base(shape: BaseShape, landscape: Landscape) -> Svg {
    let flock = Palette::of(landscape).base;
    let slab = |half: f32, top: f32| format!("M{} 28L{} {top}H{}L{half} 28Z", -half, 3.0 - half, half - 3.0);
    let (outline, edge) = match shape {
        BaseShape::Line => (slab(45.0, -10.0), String::new()),
        BaseShape::Column => (slab(31.0, -22.0), String::new()),
        BaseShape::Square => (slab(41.0, -22.0), String::new()),
        BaseShape::Round(colours) => (
            "M-33 0a33 14 0 1 0 66 0a33 14 0 1 0-66 0Z".into(),
            format!(r#"<path d="M-33 0v7a33 14 0 0 0 66 0v-7Z" fill="{}" stroke="{OUTLINE}"/>"#, colours.paint),
        ),
    };
    let mut generator = Generator::new(0, 0);
    let specks: String = (0..260)
        .map(|index| {
            let x = generator.fraction() * 92.0 - 46.0;
            let y = generator.fraction() * 52.0 - 23.0;
            format!(
                r#"<path d="M{x:.1} {y:.1}l.8-2.6l.8 2.6Z" fill="{}" opacity=".3"/>"#,
                ["#fff", "#33400f"][index % 2]
            )
        })
        .collect();
    let body = format!(
        r##"<path d="{outline}" transform="translate(4 9)" fill="#0c1206" stroke="#0c1206" stroke-width="5" stroke-linejoin="round" opacity=".3"/>
{edge}<clipPath id="top"><path d="{outline}"/></clipPath><path d="{outline}" fill="{flock}"/><g clip-path="url(#top)">{specks}</g>
<path d="{outline}" fill="none" stroke="#3b3418" stroke-width="1.2" stroke-linejoin="round"/>"##
    );
    Svg::new(Rect::new(-48.0, -24.0, 54.0, 42.0), body)
}

/// Red's badge is round and black's is a diamond.
fn badge_shape(colours: Colours) -> String {
    let paint = colours.paint;
    match colours.side {
        Side::Red => format!(
            r##"<circle r="8" fill="#c8232c" stroke="{OUTLINE}"/><circle r="5.4" fill="#fbf7ec"/><circle r="3" fill="{paint}" stroke="{OUTLINE}" stroke-width=".4"/>"##
        ),
        Side::Black => format!(
            r##"<path d="M0-9.5L9.5 0L0 9.5L-9.5 0Z" fill="#f5c421" stroke="{OUTLINE}" stroke-linejoin="round"/><path d="M0-5.6L5.6 0L0 5.6L-5.6 0Z" fill="{OUTLINE}"/><path d="M0-2.8L2.8 0L0 2.8L-2.8 0Z" fill="{paint}"/>"##
        ),
    }
}

pub fn badge(colours: Colours) -> Svg {
    Svg::centred(22.0, 22.0, badge_shape(colours))
}

pub fn strip(colours: Colours) -> Svg {
    let body = format!(
        r##"<linearGradient id="bevel" x2="0" y2="1"><stop stop-color="#fff" stop-opacity=".35"/><stop offset=".4" stop-color="#fff" stop-opacity="0"/><stop offset="1" stop-opacity=".3"/></linearGradient>
<rect x="-45" y="-6" width="90" height="12" rx="2" fill="{}"/><rect x="-45" y="-6" width="90" height="12" rx="2" fill="url(#bevel)" stroke="{OUTLINE}"/>
<g transform="translate(-38 0) scale(.9)">{}</g>"##,
        colours.paint,
        badge_shape(colours),
    );
    Svg::centred(98.0, 20.0, body)
}

/// Points to the right.
pub fn chevron(colours: Colours) -> Svg {
    let rim = if colours.is_pale() { "#b3202a" } else { "#fbf7ec" };
    let body = format!(
        r#"<g stroke-linejoin="round"><path d="M-4-10L7 0L-4 10Z" fill="none" stroke="{OUTLINE}" stroke-width="4"/><path d="M-4-10L7 0L-4 10Z" fill="{}" stroke="{rim}" stroke-width="2"/></g>"#,
        colours.paint
    );
    Svg::centred(22.0, 26.0, body)
}

/// White, to be tinted.
pub fn pip() -> Svg {
    Svg::centred(9.0, 9.0, format!(r##"<circle r="3.4" fill="#fff" stroke="{OUTLINE}" stroke-width=".8"/>"##))
}

pub fn cell(tiling: Tiling, mark: CellMark) -> Svg {
    let outline = polygon(layout::corners(tiling).iter().map(|corner| *corner * 0.93));
    let (colour, fill, width, dashes) = match mark {
        CellMark::Ready => ("#ffe066", 0.26, 3.6, "none"),
        CellMark::Begun => ("#ffd95e", 0.0, 2.0, "4 8"),
        CellMark::Selected => ("#fff6c9", 0.42, 5.0, "none"),
        CellMark::Halo => ("#fff6c9", 0.0, 3.5, "none"),
        CellMark::Reachable => ("#bfe4ff", 0.24, 2.2, "none"),
        CellMark::Target => ("#ff4a32", 0.36, 4.5, "none"),
        CellMark::TargetHalo => ("#ff4a32", 0.0, 3.5, "none"),
        CellMark::Mentioned => ("#5cf0ff", 0.16, 5.0, "none"),
        CellMark::Goal => ("#8fc4ff", 0.2, 4.0, "9 6"),
        CellMark::Vital => ("#f3d584", 0.14, 4.0, "none"),
        CellMark::Exit => ("#7dffb0", 0.2, 3.5, "10 6"),
        CellMark::Entry => ("#ffffff", 0.1, 2.5, "3 7"),
        CellMark::Zone => ("#ffffff", 0.12, 1.5, "none"),
        CellMark::Charged | CellMark::Shot => return menaced(tiling, mark),
        CellMark::Hovered => ("#ffffff", 0.06, 2.5, "none"),
        CellMark::Objective => ("#f3d584", 0.0, 2.5, "7 7"),
    };
    // Gold alone would be lost on sand.
    let (shade, rim) = if mark == CellMark::Ready { (0.75, 3.6) } else { (0.4, 2.0) };
    let dot = if mark == CellMark::Reachable {
        r##"<circle r="6" fill="#fff" stroke="#1a1214" stroke-opacity=".5" opacity=".85"/>"##
    } else {
        ""
    };
    let body = format!(
        r#"<g stroke-linejoin="round" stroke-dasharray="{dashes}"><path d="{outline}" fill="none" stroke="{OUTLINE}" stroke-opacity="{shade}" stroke-width="{}"/>
<path d="{outline}" fill="{colour}" fill-opacity="{fill}" stroke="{colour}" stroke-width="{width}"/></g>{dot}"#,
        width + rim
    );
    Svg::centred(116.0, 124.0, body)
}

/// Stripes for a charge and a wash for fire, so that one can lie over the other.
fn menaced(tiling: Tiling, mark: CellMark) -> Svg {
    let outline = polygon(layout::corners(tiling).iter().map(|corner| *corner * 0.97));
    let body = if mark == CellMark::Charged {
        let stripes: String = (-5..=5).map(|index| format!("M{} 62l124-124", 26 * index - 62)).collect();
        format!(
            r##"<clipPath id="cell"><path d="{outline}"/></clipPath><path d="{stripes}" clip-path="url(#cell)" stroke="#d41f14" stroke-width="5" opacity=".8"/>"##
        )
    } else {
        format!(
            r##"<path d="{outline}" fill="#4a1f9a" fill-opacity=".27" stroke="#d9c4ff" stroke-opacity=".5" stroke-width="2"/>"##
        )
    };
    Svg::centred(116.0, 124.0, body)
}

/// A plate with a star and the objective's points, and its holder's badge.
pub fn objective(drawings: &Drawings, points: u16, holder: Option<Colours>) -> Svg {
    let badge = holder.map(|holder| format!(r#"<g transform="translate(27 0)">{}</g>"#, badge_shape(holder)));
    let body = format!(
        r##"<rect x="-22" y="-9.5" width="45" height="19" rx="9.5" fill="#1f2a2b" stroke="#e7c36a" stroke-width="1.2"/>
<g transform="translate(-17 0) scale(.66)">{}</g>{}{}"##,
        drawings.get("effects/star").inside,
        label(&points.to_string(), 6.0, 6.2, 19.0, "#f4e9cd"),
        badge.unwrap_or_default(),
    );
    Svg::new(Rect::new(-32.0, -14.0, 38.0, 14.0), body)
}

pub fn sign(words: &str, sides: &[Colours]) -> Svg {
    let badges = 19.0 * sides.len() as f32;
    let width = 18.0 + badges + 9.0 * words.chars().count() as f32;
    let left = -width / 2.0;
    let badge = |(&colours, index): (&Colours, u8)| {
        format!(
            r#"<g transform="translate({} 0) scale(.9)">{}</g>"#,
            left + 12.0 + 19.0 * f32::from(index),
            badge_shape(colours)
        )
    };
    let body = format!(
        r##"<rect x="{left}" y="-11" width="{width}" height="22" rx="11" fill="#1f2a2b" stroke="#e7c36a" stroke-width="1.2"/>{}{}"##,
        sides.iter().zip(0..).map(badge).collect::<String>(),
        label(words, badges / 2.0, 6.0, 18.5, "#f4e9cd")
    );
    Svg::centred(width + 3.0, 25.0, body)
}

pub fn condition(condition: Condition) -> Svg {
    let width = 18.0 + 7.0 * condition.name().len() as f32;
    let fill = if condition.is_welcome() { "#2c5a34" } else { "#7d1922" };
    let body = format!(
        r##"<rect x="{}" y="-8" width="{width}" height="16" rx="8" fill="{fill}" stroke="#e7c36a"/>{}"##,
        -width / 2.0,
        label(condition.name(), 0.0, 4.2, 15.5, "#f4e9cd")
    );
    Svg::centred(width + 2.0, 18.0, body)
}

impl Colours {
    pub fn of_nation(theatre: &Theatre, side: Side) -> Self {
        Self::of_uniform(&theatre.nations[side].uniform, side)
    }
}
