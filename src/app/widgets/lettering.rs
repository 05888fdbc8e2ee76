//! The panels' fonts, and text in any script.

use std::sync::Arc;

use bevy::{platform::collections::HashSet, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{
        self, Color32, FontData, FontDefinitions, FontFamily, FontId, Galley, LayerId, Shape, TextFormat,
        text::LayoutJob,
    },
};
use unicode_bidi::{BidiClass, bidi_class};

use super::{OnScreen, theme};
use crate::app::{
    art::fonts::{ITALIC, REGULAR, SEMIBOLD, letters_in, system_font_for},
    base::{awake::Awake, frame::Pass},
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Lettering { fonts: bundled(), tried: default(), lacking: default() }).add_systems(
        EguiPrimaryContextPass,
        (install.in_set(Pass::Theme).run_if(resource_changed::<Lettering>), fill_in.in_set(Pass::Review)),
    );
}

#[derive(Resource)]
struct Lettering {
    fonts: FontDefinitions,
    tried: HashSet<char>,
    /// No font on the machine has these.
    lacking: HashSet<char>,
}

fn bundled() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks: Vec<String> =
        ["Regular".into()].into_iter().chain(fonts.families[&FontFamily::Proportional].clone()).collect();
    for (family, name, font) in [
        (theme::body(0.0).family, "Regular", REGULAR),
        (theme::bold(0.0).family, "Semibold", SEMIBOLD),
        (theme::italic(0.0).family, "Italic", ITALIC),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(font)));
        fonts.families.insert(family, [name.into()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("Regular".into());
    fonts
}

fn install(mut contexts: EguiContexts, lettering: Res<Lettering>) -> Result {
    contexts.ctx_mut()?.set_fonts(lettering.fonts.clone());
    Ok(())
}

/// Looks at what was drawn, so that no panel has to think of it.
fn fill_in(mut contexts: EguiContexts, mut lettering: ResMut<Lettering>, mut awake: ResMut<Awake>) -> Result {
    let context = contexts.ctx_mut()?;
    let layers: Vec<LayerId> = context.memory(|memory| memory.layer_ids().chain([LayerId::background()]).collect());
    let mut drawn = HashSet::new();
    context.graphics(|graphics| {
        let shapes = layers.iter().filter_map(|&layer| graphics.get(layer)).flat_map(|list| list.all_entries());
        shapes.for_each(|clipped| gather_letters(&clipped.shape, &mut drawn));
    });
    let quietly = lettering.bypass_change_detection();
    let fresh: Vec<char> = drawn.iter().copied().filter(|&letter| quietly.tried.insert(letter)).collect();
    if quietly.borrow_fonts_for(fresh) {
        lettering.set_changed();
        awake.keep();
    }
    OnScreen::note(context, |noted| noted.boxes = drawn.intersection(&lettering.lacking).collect());
    Ok(())
}

fn gather_letters(shape: &Shape, letters: &mut HashSet<char>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather_letters(shape, letters)),
        Shape::Text(text) => letters.extend(text.galley.text().chars().filter(|letter| !letter.is_ascii())),
        _ => {}
    }
}

impl Lettering {
    /// Whether any was needed and found.
    fn borrow_fonts_for(&mut self, mut letters: Vec<char>) -> bool {
        let before = self.fonts.font_data.len();
        loop {
            for name in &self.fonts.families[&FontFamily::Proportional] {
                let FontData { font, index, .. } = &*self.fonts.font_data[name];
                let found = if letters.is_empty() { Vec::new() } else { letters_in(font, *index, &letters) };
                letters.retain(|letter| !found.contains(letter));
            }
            let found = Some(&letters).filter(|it| !it.is_empty()).and_then(|it| system_font_for(it));
            let Some(found) = found.filter(|it| !self.fonts.font_data.contains_key(&it.name)) else { break };
            // egui copies a font that it is not lent for good, and one for Chinese has 20 MB.
            let data = FontData { index: found.index, ..FontData::from_static(found.data.leak()) };
            self.fonts.families.values_mut().for_each(|family| family.push(found.name.clone()));
            self.fonts.font_data.insert(found.name, Arc::new(data));
        }
        self.lacking.extend(letters);
        self.fonts.font_data.len() > before
    }
}

/// The pieces of some text from left to right. egui turns a word of Arabic or Hebrew round, but not a row of them.
/// The sentence round such a name is English, so its figures and brackets stay where they are.
pub fn in_reading_order(text: &str) -> Vec<&str> {
    let runs_left = |letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL);
    let is_in_name = |letter| runs_left(letter) || letter == ' ' || bidi_class(letter) == BidiClass::NSM;
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(|letter: char| !letter.is_ascii() && runs_left(letter)) {
        let name = rest[start..].split(|letter| !is_in_name(letter)).next().unwrap_or_default().trim_end();
        pieces.push(&rest[..start]);
        pieces.extend(name.rsplit(' ').flat_map(|word| [" ", word]).skip(1));
        rest = &rest[start + name.len()..];
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces.extend((pieces.is_empty() || !rest.is_empty()).then_some(rest));
    pieces
}

pub fn append(job: &mut LayoutJob, text: &str, gap: f32, format: &TextFormat) {
    for (index, piece) in in_reading_order(text).into_iter().enumerate() {
        // With no gap at all, egui would join the pieces again.
        job.append(piece, if index == 0 { gap } else { 0.01 }, format.clone());
    }
}

pub fn line(text: &str, font: FontId, colour: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    append(&mut job, text, 0.0, &TextFormat::simple(font, colour));
    job
}

/// `RichText` follows the alignment of its row, so it serves wherever it can.
pub fn label(text: String, font: FontId, colour: Color32) -> egui::WidgetText {
    match in_reading_order(&text).len() {
        1 => egui::RichText::new(text).font(font).color(colour).into(),
        _ => line(&text, font, colour).into(),
    }
}

/// Text as a field must lay it out. egui pads a word that runs from right to left with too many blank glyphs,
/// so that whatever was typed after it would land in the wrong place.
pub fn editable(ui: &egui::Ui, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let mut galley = ui.painter().layout(text.into(), font, ui.visuals().text_color(), width);
    if text.is_ascii() {
        return galley;
    }
    let paragraphs = Arc::make_mut(&mut galley).rows.split_inclusive_mut(|row| row.ends_with_newline);
    for (rows, paragraph) in paragraphs.zip(text.split('\n')) {
        let glyphs: usize = rows.iter().map(|row| row.glyphs.len()).sum();
        let mut excess = glyphs.saturating_sub(paragraph.chars().count());
        for placed in rows.iter_mut().filter(|_| glyphs > paragraph.chars().count()) {
            Arc::make_mut(&mut placed.row).glyphs.retain(|glyph| {
                let is_padding = excess > 0 && glyph.advance_width == 0.0 && glyph.uv_rect.is_nothing();
                excess -= usize::from(is_padding);
                !is_padding
            });
        }
    }
    galley
}
