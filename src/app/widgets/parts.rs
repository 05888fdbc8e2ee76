//! The furniture that the battle screen and the campaign screen share.

use bevy_egui::egui::{
    self, Align, Align2, Color32, Layout, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, UiBuilder, vec2,
};

use super::{Badged, Button, Icon, OnScreen, lettering, paint_icon, theme};
use crate::{
    app::{
        art::{Art, Picture},
        base::messages::Notice,
        playback::Playback,
        widgets,
    },
    rules::sequence::Stage,
    words::{Dispatch, Phrase},
};

pub struct Prompt {
    pub lead: Phrase,
    pub detail: Phrase,
    pub is_trouble: bool,
}

pub fn say(lead: impl Into<Phrase>, detail: impl Into<Phrase>) -> Prompt {
    Prompt { lead: lead.into(), detail: detail.into(), is_trouble: false }
}

/// What stands in the place of the prompt, if anything does.
pub fn noticed(notice: &Notice) -> Option<Prompt> {
    match notice {
        Notice::Trouble(text) => Some(Prompt { is_trouble: true, ..say(text, "") }),
        Notice::News(news) => Some(say(news.clone(), "")),
        Notice::None => None,
    }
}

pub fn show_prompt(ui: &mut Ui, prompt: &Prompt) {
    let Prompt { lead, detail, is_trouble } = prompt;
    let lead = super::for_the_hand(ui.ctx(), lead.clone());
    // A line that names a unit names no key.
    let detail = if detail.badges.is_empty() {
        theme::with_keys(ui.ctx(), &detail.text).into()
    } else {
        super::for_the_hand(ui.ctx(), detail.clone())
    };
    OnScreen::note(ui.ctx(), |noted| noted.prompt = format!("{} {}", lead.text, detail.text).trim().into());
    let accent = if *is_trouble { theme::ALARM } else { theme::GOLD };
    let (arrow, _) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
    paint_icon(ui.painter(), Icon::Play, arrow.center(), accent);
    let size = theme::sized(ui.ctx(), 17.0, 21.0);
    Badged::of(&lead.then(" "), theme::bold(size), accent).and(&detail, theme::body(size), theme::PAPER).show(ui, 2);
}

pub fn masthead(ui: &mut Ui, art: &mut Art, title: &str, subtitle: &str) -> Response {
    widgets::picture(ui, art, &widgets::EMBLEM, 38.0);
    let words = ui.allocate_ui_with_layout(vec2(215.0, 42.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(215.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        widgets::heading(ui, title, if title.len() > 20 { 17.0 } else { 20.0 }, theme::GOLD);
        widgets::text(ui, subtitle, theme::italic(15.0), theme::PAPER)
    });
    words.inner
}

pub fn clock(ui: &mut Ui, label: &str, now: u16, last: u16) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(64.0, 42.0), Sense::hover());
    ui.painter().text(rect.center_top(), Align2::CENTER_TOP, label, theme::bold(11.5), theme::MUTED);
    ui.painter().text(
        rect.center_bottom(),
        Align2::CENTER_BOTTOM,
        format!("{now}/{last}"),
        theme::bold(23.0),
        theme::PAPER,
    );
    response
}

pub fn stage_strip(ui: &mut Ui, stages: &[Stage], now: Option<usize>, room: f32) {
    let width = (room / stages.len() as f32).min(92.0);
    let (strip, _) = ui.allocate_exact_size(vec2(width * stages.len() as f32, 28.0), Sense::hover());
    for (index, stage) in stages.iter().enumerate() {
        let rect = Rect::from_min_size(strip.min + vec2(width * index as f32, 0.0), vec2(width - 4.0, strip.height()));
        let is_now = now == Some(index);
        let (fill, ink) = if is_now { (theme::GOLD, theme::INK) } else { (theme::RAISED, theme::MUTED) };
        let point = rect.right_center() + vec2(6.0, 0.0);
        let notch = rect.left_center() + vec2(if index > 0 { 6.0 } else { 0.0 }, 0.0);
        // An arrow with a notch is not convex, so it is filled as two halves.
        for (left, right) in [(rect.left_top(), rect.right_top()), (rect.left_bottom(), rect.right_bottom())] {
            ui.painter().add(Shape::convex_polygon(vec![left, right, point, notch], fill, Stroke::new(1.5, fill)));
        }
        let outline = vec![rect.left_top(), rect.right_top(), point, rect.right_bottom(), rect.left_bottom(), notch];
        ui.painter()
            .add(Shape::closed_line(outline, Stroke::new(1.0, if is_now { theme::PAPER } else { theme::BRASS })));
        let label = ui.painter().layout_job(theme::capitals(stage.name, (width / 4.4).min(14.5), ink));
        ui.painter().galley(rect.center() + vec2(3.0, 0.0) - label.size() / 2.0, label, ink);
    }
}

/// Laid from the right.
pub fn speed_buttons(ui: &mut Ui, speed: &mut f32) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (label, choice, tip) in
        [("4×", 4.0, "Fastest ({Speed4})"), ("2×", 2.0, "Faster ({Speed2})"), ("1×", 1.0, "Normal speed ({Speed1})")]
    {
        if Button::new(label).size(32.0, 30.0).lit(*speed == choice).tip(tip).show(ui) {
            *speed = choice;
        }
    }
    ui.add_space(6.0);
}

/// Laid from the right.
pub fn playback_controls(ui: &mut Ui, playback: &mut Playback, skip: fn(&mut Playback)) {
    speed_buttons(ui, &mut playback.speed);
    if Button::icon("Skip", Icon::Skip).tip("Skip to the end of what is happening ({Skip})").show(ui) {
        skip(playback);
    }
    if Button::icon("Step", Icon::Step).tip("Go on by one card or move, and pause ({Step})").show(ui) {
        playback.step();
    }
    if pause_button(ui, playback.is_paused()) {
        playback.toggle_pause();
    }
    ui.add_space(8.0);
}

pub fn pause_button(ui: &mut Ui, is_paused: bool) -> bool {
    Button::icon("Pause", if is_paused { Icon::Play } else { Icon::Pause })
        .lit(is_paused)
        .tip("Pause or go on ({Pause})")
        .show(ui)
}

pub fn pill(painter: &Painter, centre: Pos2, words: &str, size: f32, fill: Color32, ink: Color32) {
    let label = painter.layout_job(lettering::line(words, theme::bold(size), ink));
    let rect = Rect::from_center_size(centre, label.size() + vec2(size * 0.9, size * 0.25));
    painter.rect(rect, size, fill, (1.0, theme::GOLD), egui::StrokeKind::Inside);
    painter.galley(centre - label.size() / 2.0, label, ink);
}

pub fn caption(ui: &mut Ui, title: &str, sentence: &Phrase) {
    ui.vertical_centered(|ui| {
        ui.add(egui::Label::new(theme::capitals(title, theme::sized(ui.ctx(), 16.0, 28.0), theme::CRIMSON)).truncate());
        let size = theme::sized(ui.ctx(), if sentence.text.len() > 60 { 14.0 } else { 16.0 }, theme::BACK_ROW);
        Badged::of(sentence, theme::body(size), theme::INK).centred().show(ui, usize::MAX);
    });
}

/// The strip of bare table beside the board.
pub fn side_column(ui: &mut Ui, art: &mut Art, contents: impl FnOnce(&mut Ui, &mut Art)) {
    let whole = ui.max_rect();
    ui.painter().rect_filled(whole, 0.0, theme::TABLE);
    widgets::paint_picture(ui.painter(), art, &Picture::Tabletop, whole, 0.0, Color32::WHITE);
    ui.scope_builder(UiBuilder::new().max_rect(whole.shrink(8.0).with_min_x(whole.left() + 2.0)), |ui| {
        ui.spacing_mut().item_spacing.y = 7.0;
        contents(ui, art);
    });
}

/// A box of a fixed height, so that nothing jumps about as its contents change.
pub fn boxed(ui: &mut Ui, frame: egui::Frame, height: f32, contents: impl FnOnce(&mut Ui)) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), height), egui::Sense::hover());
    ui.painter().add(frame.inner_margin(0).paint(rect.shrink(1.0)));
    let mut inside = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(egui::vec2(9.0, 7.0))));
    inside.set_clip_rect(rect.shrink(2.0));
    inside.spacing_mut().item_spacing.y = 2.0;
    contents(&mut inside);
}

pub fn diary(ui: &mut Ui, lines: &[Dispatch]) {
    widgets::section(ui, "Diary");
    widgets::log::show(ui, lines, |line| (&line.text).into());
}
