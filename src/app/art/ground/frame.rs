//! The woodwork: the frame round the battlefield, and the table under it.

use bevy::math::{Rect, Vec2};

use crate::{
    app::{art::svg::Svg, base::layout::FRAME},
    rules::dealer::Generator,
};

pub fn around(field: Rect) -> String {
    let band = |inset: f32, width: f32, colour: &str, opacity: f32| {
        let rect = field.inflate(inset);
        let corner = rect.min;
        let size = rect.size();
        format!(
            r#"<rect x="{}" y="{}" width="{}" height="{}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}"/>"#,
            corner.x, corner.y, size.x, size.y
        )
    };
    let mut frame: String = [30.0, 25.0, 21.0, 17.0, 13.0, 10.0, 7.0, 4.0]
        .map(|width| band(-width / 2.0, width, "#0a1004", 0.045))
        .concat();
    frame += &band(FRAME / 2.0, FRAME, "#24120a", 1.0);
    frame += &band(FRAME / 2.0, FRAME - 4.0, "#7b4420", 1.0);
    frame += &band(FRAME * 0.68, 3.0, "#b0713a", 0.8);
    frame += &band(FRAME * 0.36, 2.0, "#47220e", 0.7);
    frame += &band(2.0, 2.0, "#e7c36a", 1.0);
    for way in [Vec2::ONE, -Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
        let corner = field.center() - way * (field.half_size() + FRAME - 1.0);
        frame += &format!(
            r##"<g transform="translate({} {}) scale({} {})" stroke="#5a3d10"><path d="M0 0H48L38 14H14V38L0 48Z" fill="#e7c36a"/><path d="M7 7h.1M30 7h.1M7 30h.1" stroke-width="4" stroke-linecap="round"/></g>"##,
            corner.x, corner.y, way.x, way.y
        );
    }
    frame
}

pub fn tabletop() -> Svg {
    let mut generator = Generator::new(2, 0);
    let mut body = String::from(r##"<rect x="-400" y="-400" width="800" height="800" fill="#3a2012"/>"##);
    for index in 0..420 {
        let [y, bend, drift, width] = [820.0, 16.0, 10.0, 2.2].map(|most| generator.fraction() * most);
        let colour = ["#1a0c06", "#6a3d20", "#25120a"][index % 3];
        body += &format!(
            r#"<path d="M-400 {:.1}q200 {:.1} 400 {:.1}t400 0" fill="none" stroke="{colour}" stroke-width="{width:.1}" stroke-opacity=".3"/>"#,
            y - 410.0,
            bend - 8.0,
            drift - 5.0,
        );
    }
    Svg { is_surface: true, ..Svg::centred(800.0, 800.0, body) }
}
