//! The one kind of button.

use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::{gradient, name_widget, show_focus, theme, tip_for};

#[derive(Clone, Copy)]
pub enum Icon {
    Pause,
    Play,
    Step,
    Skip,
    Back,
}

pub struct Button<'a> {
    label: &'a str,
    name: Option<&'a str>,
    icon: Option<Icon>,
    size: Vec2,
    is_fixed: bool,
    is_lit: bool,
    is_enabled: bool,
    tip: Option<&'a str>,
}

impl<'a> Button<'a> {
    pub fn new(label: &'a str) -> Self {
        Self {
            label,
            name: None,
            icon: None,
            size: vec2(0.0, 30.0),
            is_fixed: false,
            is_lit: false,
            is_enabled: true,
            tip: None,
        }
    }

    pub fn icon(name: &'a str, icon: Icon) -> Self {
        Self { icon: Some(icon), size: vec2(32.0, 30.0), ..Self::new(name) }
    }

    /// For the probe, where the label is not the only one of its kind.
    pub fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// It grows wider if its label needs that.
    pub fn size(self, width: f32, height: f32) -> Self {
        Self { size: vec2(width, height), ..self }
    }

    /// A label that is too long is cut short.
    pub fn fixed(self, width: f32, height: f32) -> Self {
        Self { is_fixed: true, ..self.size(width, height) }
    }

    /// In gold: the thing to do next, or the one chosen of several.
    pub fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn tip(self, tip: &'a str) -> Self {
        Self { tip: Some(tip), ..self }
    }

    /// Whether it was clicked.
    pub fn show(self, ui: &mut Ui) -> bool {
        let is_lit = self.is_lit && self.is_enabled;
        let ink =
            if is_lit { theme::INK } else { theme::PAPER.gamma_multiply(if self.is_enabled { 1.0 } else { 0.4 }) };
        let mut job = theme::capitals(self.label, (self.size.y * 0.5).clamp(14.0, 19.0), ink);
        if self.is_fixed && self.label.chars().count() > 1 {
            job.wrap = egui::text::TextWrapping::truncate_at_width(self.size.x - 8.0);
        }
        let label = ui.painter().layout_job(job);
        let is_fixed = self.is_fixed || self.icon.is_some();
        let width = if is_fixed { self.size.x } else { self.size.x.max(label.size().x + self.size.y * 0.55) };
        let sense = if self.is_enabled { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(vec2(width, self.size.y), sense);
        let is_hot = response.hovered() && self.is_enabled;
        show_focus(ui, &response);
        let (top, bottom) = match is_lit {
            true => (Color32::from_rgb(0xf8, 0xe2, 0x9c), Color32::from_rgb(0xc4, 0x92, 0x34)),
            false => (theme::RAISED, theme::PANEL),
        };
        let glow = |colour: Color32| colour.lerp_to_gamma(Color32::WHITE, if is_hot { 0.14 } else { 0.0 });
        let painter = ui.painter();
        gradient(painter, rect.shrink(1.0), glow(top), glow(bottom));
        let edge = if is_hot || is_lit {
            theme::GOLD
        } else {
            theme::BRASS.gamma_multiply(if self.is_enabled { 1.0 } else { 0.5 })
        };
        painter.rect_stroke(rect, 3.0, Stroke::new(1.3, edge), StrokeKind::Inside);
        match self.icon {
            Some(icon) => paint_icon(painter, icon, rect.center(), ink),
            None => painter.galley(rect.center() - label.size() / 2.0, label, ink),
        }
        if self.is_enabled {
            name_widget(ui, self.name.unwrap_or(self.label), rect);
        }
        let clicked = response.clicked() && self.is_enabled;
        if let Some(tip) = self.tip {
            tip_for(response, tip);
        }
        clicked
    }
}

pub fn paint_icon(painter: &Painter, icon: Icon, centre: Pos2, colour: Color32) {
    let arrow = |x: f32| {
        let corners = [vec2(x - 4.0, -6.0), vec2(x + 5.0, 0.0), vec2(x - 4.0, 6.0)];
        Shape::convex_polygon(corners.map(|corner| centre + corner).to_vec(), colour, Stroke::NONE)
    };
    let bar = |x: f32| Shape::rect_filled(Rect::from_center_size(centre + vec2(x, 0.0), vec2(3.0, 12.0)), 0.0, colour);
    painter.extend(match icon {
        Icon::Pause => vec![bar(-3.0), bar(3.0)],
        Icon::Play => vec![arrow(0.0)],
        Icon::Back => {
            let corners = [vec2(1.0, -6.0), vec2(1.0, 6.0), vec2(-8.0, 0.0)].map(|corner| centre + corner);
            vec![bar(5.0), Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE)]
        }
        Icon::Step => vec![bar(-5.0), arrow(3.0)],
        Icon::Skip => vec![arrow(-6.0), arrow(1.0), bar(8.0)],
    });
}
