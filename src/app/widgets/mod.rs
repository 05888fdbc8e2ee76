//! What every screen is made of.

mod badged;
mod button;
pub mod charts;
mod finger_words;
pub mod lettering;
pub mod log;
mod modal;
mod on_screen;
pub mod parts;
pub mod pickers;
pub mod theme;
mod toast;
pub mod touch;
mod window;

use bevy_egui::egui::{
    self, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

pub use badged::{Badged, LaidOut, paint_badge};
pub use button::{Button, Icon, paint_icon};
pub use finger_words::for_the_hand;
pub use modal::{AddDialog, Modal, close_button};
pub use on_screen::{OnScreen, in_pixels};
pub use window::{place_table, place_table_in, window_ui};

use super::art::{Art, Colours, Picture};

pub fn plugin(app: &mut bevy::app::App) {
    app.add_plugins((theme::plugin, lettering::plugin, modal::plugin, toast::plugin, on_screen::plugin));
}

/// Lets the probe find a widget by name.
pub fn name_widget(ui: &Ui, name: &str, rect: Rect) {
    if ui.is_enabled() && ui.is_rect_visible(rect) {
        let pixels = in_pixels(ui.ctx(), rect.intersect(ui.clip_rect()));
        OnScreen::note(ui.ctx(), |noted| noted.widgets.push((name.into(), pixels)));
    }
}

pub fn tip_for(response: Response, tip: &str) -> Response {
    response.on_hover_ui(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.label(theme::with_keys(ui.ctx(), tip));
    })
}

/// Rings the widget that Tab has come to.
pub fn show_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, 4.0, Stroke::new(2.5, Color32::WHITE), StrokeKind::Outside);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
}

pub fn note(ui: &mut Ui, words: impl Into<String>) -> Response {
    let words = for_the_hand(ui.ctx(), words.into().into());
    text(ui, words.text, theme::body(14.5), theme::MUTED)
}

pub fn text(ui: &mut Ui, words: impl Into<String>, font: FontId, colour: Color32) -> Response {
    ui.label(lettering::label(words.into(), font, colour))
}

pub fn heading(ui: &mut Ui, words: &str, size: f32, colour: Color32) -> Response {
    ui.label(theme::capitals(words, size, colour))
}

/// A heading with a rule running on from it.
pub fn section(ui: &mut Ui, words: &str) {
    let title = ui.horizontal(|ui| heading(ui, words, 15.0, theme::GOLD)).inner.rect;
    ui.painter().hline(title.right() + 8.0..=ui.max_rect().right(), title.center().y, Stroke::new(1.0, theme::BRASS));
}

pub fn gradient(painter: &Painter, rect: Rect, top: Color32, bottom: Color32) {
    let mut mesh = egui::Mesh::default();
    for (corner, colour) in
        [(rect.left_top(), top), (rect.right_top(), top), (rect.left_bottom(), bottom), (rect.right_bottom(), bottom)]
    {
        mesh.colored_vertex(corner, colour);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 3, 2);
    painter.add(mesh);
}

/// Paints a picture to fill `rect`, turned clockwise about its middle.
pub fn paint_picture(painter: &Painter, art: &mut Art, picture: &Picture, rect: Rect, angle: f32, tint: Color32) {
    if let Some(texture) = art.texture(painter.ctx(), picture, rect.height()) {
        let mut mesh = egui::Mesh::with_texture(texture);
        mesh.add_rect_with_uv(rect, Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0)), tint);
        mesh.rotate(egui::emath::Rot2::from_angle(angle), rect.center());
        painter.add(mesh);
    }
}

pub fn picture(ui: &mut Ui, art: &mut Art, picture: &Picture, size: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    paint_picture(ui.painter(), art, picture, rect, 0.0, Color32::WHITE);
}

pub fn badge(ui: &mut Ui, art: &mut Art, colours: Colours, size: f32) {
    picture(ui, art, &Picture::Badge(colours), size);
}

pub const EMBLEM: Picture = Picture::Drawing("cards/emblem");

/// A card with its shadow.
pub fn paint_card(painter: &Painter, art: &mut Art, card: &Picture, rect: Rect, angle: f32) {
    paint_picture(
        painter,
        art,
        &Picture::Card(None),
        rect.translate(vec2(2.0, 3.0)),
        angle,
        Color32::from_black_alpha(110),
    );
    paint_picture(painter, art, card, rect, angle, Color32::WHITE);
}

/// A column stretches its lines of text to its width; a child of it does not.
pub fn unjustified(column: &mut Ui) -> Ui {
    column.new_child(egui::UiBuilder::new().layout(egui::Layout::top_down(egui::Align::Min)))
}

/// Whether Enter was pressed in it.
pub fn text_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> bool {
    let mut lay = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
        lettering::editable(ui, text.as_str(), theme::body(16.0), f32::INFINITY)
    };
    let field = egui::TextEdit::singleline(text).layouter(&mut lay).hint_text(hint).vertical_align(egui::Align::Center);
    let response = ui.add_sized([width, 30.0], field);
    name_widget(ui, name, response.rect);
    response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// For a caption of some lines.
pub fn text_box(ui: &mut Ui, name: &str, text: &mut String, hint: &str, rows: usize) {
    let mut lay =
        |ui: &Ui, text: &dyn egui::TextBuffer, width| lettering::editable(ui, text.as_str(), theme::body(16.0), width);
    let field = egui::TextEdit::multiline(text).layouter(&mut lay).hint_text(hint).desired_rows(rows);
    let response = egui::ScrollArea::vertical()
        .id_salt(name)
        .max_height(20.0 * rows as f32 + 6.0)
        .show(ui, |ui| ui.add(field.desired_width(f32::INFINITY)));
    name_widget(ui, name, response.inner_rect);
}

pub fn side_colour(colours: Colours) -> Color32 {
    let [red, green, blue] = colours.paint.0;
    Color32::from_rgb(red, green, blue)
}
