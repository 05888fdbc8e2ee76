//! One set of colours and type for every panel.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Color32, FontFamily, FontId, Stroke, TextStyle, text::LayoutJob},
};
use unicode_normalization::char::is_combining_mark;

use super::lettering::in_reading_order;
use crate::{
    app::base::{bindings::ACTIONS, frame::Pass, markers::ClubNight, settings::Settings},
    content::Preferences,
};

pub const TABLE: Color32 = Color32::from_rgb(0x3a, 0x20, 0x12);
pub const PANEL: Color32 = Color32::from_rgb(0x1f, 0x2a, 0x2b);
pub const RAISED: Color32 = Color32::from_rgb(0x30, 0x3f, 0x40);
pub const SUNKEN: Color32 = Color32::from_rgb(0x14, 0x1c, 0x1d);
pub const PAPER: Color32 = Color32::from_rgb(0xf4, 0xe9, 0xcd);
pub const INK: Color32 = Color32::from_rgb(0x2b, 0x20, 0x16);
pub const SEPIA: Color32 = Color32::from_rgb(0x6b, 0x52, 0x30);
pub const GOLD: Color32 = Color32::from_rgb(0xe7, 0xc3, 0x6a);
pub const BRASS: Color32 = Color32::from_rgb(0x8c, 0x76, 0x45);
pub const CRIMSON: Color32 = Color32::from_rgb(0x7d, 0x19, 0x22);
pub const MUTED: Color32 = Color32::from_rgb(0xb4, 0xae, 0x9a);
pub const ALARM: Color32 = Color32::from_rgb(0xff, 0x9a, 0x82);

/// The panels are laid out for a window of this size, and scaled for others.
const DESIGN: Vec2 = Vec2::new(1280.0, 720.0);

/// The smallest type that can be read in a picture of the window 480 pixels wide.
pub const BACK_ROW: f32 = 23.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, apply.in_set(Pass::Theme));
}

pub fn body(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn italic(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("italic".into()))
}

/// Small capitals, made from two sizes of the bold face.
pub fn capitals(text: &str, size: f32, colour: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    // A script that has no capitals may join its letters, so they stay together, as do a letter and its accents.
    let is_joined = |letter: &char| !letter.is_ascii() && !letter.is_lowercase() && !letter.is_uppercase();
    let pieces = in_reading_order(text).into_iter().map(|piece| piece.chars().collect::<Vec<char>>());
    let groups = pieces.flat_map(|it| {
        it.chunk_by(|last, next| is_joined(next) && (is_joined(last) || is_combining_mark(*next)))
            .map(String::from_iter)
            .collect::<Vec<_>>()
    });
    for letters in groups {
        let font_id = bold(if letters.starts_with(char::is_lowercase) { size * 0.8 } else { size });
        // Smaller letters are set lower by the difference in descent, which this line height takes back.
        let line_height = Some(font_id.size * 0.894 + size * 0.246);
        let format = egui::TextFormat { font_id, color: colour, line_height, valign: egui::Align::BOTTOM, ..default() };
        job.append(&letters.to_uppercase(), size * 0.025, format);
    }
    job
}

pub fn panel() -> egui::Frame {
    egui::Frame::new().fill(PANEL).stroke(Stroke::new(1.0, BRASS)).corner_radius(4).inner_margin(10)
}

pub fn paper() -> egui::Frame {
    let shadow = egui::Shadow { offset: [2, 3], blur: 8, spread: 0, color: Color32::from_black_alpha(120) };
    panel().fill(PAPER).stroke(Stroke::new(1.5, BRASS)).shadow(shadow)
}

fn apply(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    settings: Res<Settings>,
    club: Res<ClubNight>,
    mut is_styled: Local<bool>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if !std::mem::replace(&mut *is_styled, true) {
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(style);
        context.options_mut(|options| options.zoom_with_keyboard = false);
    }
    let room = room(&window);
    // A large window gives some of its extra room to the table instead of the type.
    let wanted = settings.interface_scale.map_or(1.0 + (room - 1.0) * 0.7, |percent| f32::from(percent) / 100.0);
    context.set_zoom_factor(if club.0 { room } else { wanted.min(room) });
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, *club));
    if settings.is_changed() || context.data(|data| data.get_temp::<Arc<Preferences>>(egui::Id::NULL).is_none()) {
        context.data_mut(|data| data.insert_temp(egui::Id::NULL, Arc::new(settings.now.clone())));
    }
    Ok(())
}

pub fn is_club(context: &egui::Context) -> bool {
    context.data(|data| data.get_temp::<ClubNight>(egui::Id::NULL)).is_some_and(|club| club.0)
}

pub fn sized(context: &egui::Context, usual: f32, in_club: f32) -> f32 {
    if is_club(context) { in_club } else { usual }
}

/// The largest scale at which every panel still fits.
pub fn room(window: &Window) -> f32 {
    (window.size() / DESIGN).min_element().max(0.25)
}

/// Puts the player's own key in the place of an action's name in braces, as in `{Undo}`.
/// For fingers, it words the mouse's part as theirs.
pub fn with_keys(context: &egui::Context, text: &str) -> String {
    let text = &super::for_the_hand(context, text.into()).text;
    let preferences =
        context.data(|data| data.get_temp::<Arc<Preferences>>(egui::Id::NULL)).filter(|_| text.contains('{'));
    let Some(preferences) = preferences else { return text.into() };
    ACTIONS.iter().fold(text.into(), |text, (action, ..)| {
        text.replace(&format!("{{{action:?}}}"), &action.key_words(&preferences))
    })
}

pub fn bar() -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(egui::Margin::symmetric(12, 0))
}

pub fn column() -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(12)
}

fn style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Body, body(16.0)),
        (TextStyle::Button, body(16.0)),
        (TextStyle::Small, body(13.0)),
    ]);
    style.spacing.item_spacing = egui::vec2(8.0, 6.0);
    style.spacing.button_padding = egui::vec2(8.0, 3.0);
    style.spacing.icon_width = 18.0;
    style.spacing.combo_height = 420.0;
    style.spacing.tooltip_width = 320.0;
    style.spacing.scroll = egui::style::ScrollStyle { bar_width: 6.0, ..egui::style::ScrollStyle::solid() };
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    let visuals = &mut style.visuals;
    // A blinking cursor would keep the window awake.
    visuals.text_cursor.blink = false;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = SUNKEN;
    visuals.window_stroke = Stroke::new(1.0, BRASS);
    visuals.selection = egui::style::Selection { bg_fill: BRASS, stroke: Stroke::new(1.0, PAPER) };
    let widgets = &mut visuals.widgets;
    for (look, edge) in [
        (&mut widgets.noninteractive, BRASS),
        (&mut widgets.inactive, BRASS),
        (&mut widgets.hovered, GOLD),
        (&mut widgets.active, GOLD),
        (&mut widgets.open, GOLD),
    ] {
        look.bg_fill = RAISED;
        look.weak_bg_fill = RAISED;
        look.bg_stroke = Stroke::new(1.0, edge);
        look.fg_stroke.color = PAPER;
    }
}
