use bevy::math::{Rect, Vec2};

/// A picture ready to rasterise. As in SVG, y runs down.
pub struct Svg {
    pub view_box: Rect,
    pub body: String,
    /// Units of the board for each of the picture's own.
    pub scale: f32,
    /// Whether it is a wide surface, which is given a fine grain instead of being oversampled.
    pub is_surface: bool,
}

impl Svg {
    pub fn new(view_box: Rect, body: String) -> Self {
        Self { view_box, body, scale: 1.0, is_surface: false }
    }

    pub fn centred(width: f32, height: f32, body: String) -> Self {
        Self::new(Rect::from_center_size(Vec2::ZERO, Vec2::new(width, height)), body)
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// In units of the board.
    pub fn extent(&self) -> Rect {
        Rect::from_corners(self.view_box.min * self.scale, self.view_box.max * self.scale)
    }
}

/// Path data for a closed shape.
pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> String {
    let points: Vec<String> = points.into_iter().map(|point| format!("{:.1} {:.1}", point.x, point.y)).collect();
    format!("M{}Z", points.join("L"))
}

/// A soft patch of shade on the ground, for `fill="url(#shade)"`.
pub const SHADE: &str = r##"<radialGradient id="shade"><stop stop-color="#0c1206" stop-opacity=".55"/>
<stop offset=".55" stop-color="#0c1206" stop-opacity=".36"/><stop offset="1" stop-color="#0c1206" stop-opacity="0"/></radialGradient>"##;

/// Bold text, centred on `x` with its baseline at `y`.
pub fn label(text: &str, x: f32, y: f32, size: f32, fill: &str) -> String {
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), "");
    format!(
        r#"<text x="{x}" y="{y}" font-family="Libertinus Serif" font-weight="bold" font-size="{size}" text-anchor="middle" fill="{fill}">{text}</text>"#
    )
}
