//! Units, leaders and objectives, each drawn about the origin.

use crate::{
    print::{GOLD, INK, PAPER, colour, markup, markup::Markup},
    rules::{
        setup::{Arm, Drill},
        side::Side,
        strength::Sp,
    },
};

pub fn shape(side: Side, scale: f32) -> Markup {
    markup!(
        r##"<use href="#{}" transform="scale({})" fill="{}" stroke="{}" stroke-width="{}"/>"##,
        side.colour(),
        scale,
        colour(side),
        PAPER,
        (1.5 / scale).round()
    )
}

/// `heading` is in degrees clockwise from east.
pub fn troops(side: Side, arm: Arm, strength: Sp, drill: Drill, heading: f32) -> Markup {
    let front = |shift: i8| {
        markup!(
            r##"<use href="#front" transform="rotate({}) translate({})" fill="{}" stroke="{}"/>"##,
            heading,
            shift,
            GOLD,
            INK
        )
    };
    let (under, over) = match drill {
        Drill::Line => (Markup::default(), front(-1)),
        Drill::Column => (Markup::default(), markup!("{}{}", front(2), front(-4))),
        Drill::Square => {
            (markup!(r#"<path d="M-21-21h42v42h-42Z" fill="{}" stroke="{}"/>"#, GOLD, INK), Markup::default())
        }
    };
    let sign = match arm {
        Arm::Mounted => "mounted",
        Arm::Gun => "gun",
        Arm::Foot | Arm::Leader => "foot",
    };
    markup!(
        r##"{0}{1}{2}<use href="#{3}" y="-7.5" fill="{4}" stroke="{4}" stroke-width="1.2"/><text y="12" fill="{4}" font-size="16">{5}</text>"##,
        under,
        shape(side, 1.0),
        over,
        sign,
        PAPER,
        strength
    )
}

pub fn formation(side: Side, badge: &str) -> Markup {
    markup!(r#"{}<text y="5" fill="{}" font-size="15">{}</text>"#, shape(side, 1.0), PAPER, badge)
}

pub fn leader(side: Side) -> Markup {
    markup!(
        r##"{}<path d="M-2.5 5V-5l7 2.8l-7 2.8" fill="{1}" stroke="{1}" stroke-width="1.2"/>"##,
        shape(side, 0.5),
        GOLD
    )
}

/// A star, on the shape of the side that holds it.
pub fn objective(holder: Option<Side>) -> Markup {
    let (ground, scale) = holder.map_or((Markup::default(), 1.0), |side| (shape(side, 0.56), 0.72));
    markup!(r##"{}<use href="#star" transform="scale({})" fill="{}" stroke="{}"/>"##, ground, scale, GOLD, INK)
}

/// Where a unit or leader was lost.
pub fn grave(side: Side) -> Markup {
    markup!(
        r##"<use href="#{0}" transform="scale(.8)" fill="{1}" fill-opacity=".6" stroke="{2}" stroke-width="1.6" stroke-dasharray="4 3"/><use href="#cross" transform="scale(.8)" stroke="{2}" stroke-width="4"/>"##,
        side.colour(),
        PAPER,
        colour(side)
    )
}

pub fn letter(letter: char) -> Markup {
    markup!(
        r##"<rect x="-8" y="-8" width="16" height="16" rx="3" fill="#fff" stroke="{0}"/><text y="4.8" font-size="13.5" fill="{0}">{1}</text>"##,
        INK,
        letter
    )
}
