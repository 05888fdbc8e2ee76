//! The bundled type, and the system's for the letters that it lacks.

use std::{
    cmp::Reverse,
    sync::{Arc, LazyLock},
};

use resvg::usvg::{FontdbResolver, fontdb};
use skrifa::{FontRef, MetadataProvider};

macro_rules! bundled {
    ($style:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-", $style, ".otf"))
    };
}

pub static REGULAR: &[u8] = bundled!("Regular");
pub static ITALIC: &[u8] = bundled!("Italic");
pub static SEMIBOLD: &[u8] = bundled!("Semibold");
static FOR_PICTURES: &[u8] = bundled!("Bold");

fn database_of(data: &'static [u8]) -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(data)));
    fonts
}

/// Searching the system takes a while, so it waits for a letter that needs it.
static WITH_THE_SYSTEMS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    #[cfg_attr(target_family = "wasm", allow(unused_mut))]
    let mut fonts = database_of(FOR_PICTURES);
    // A browser lends none.
    #[cfg(not(target_family = "wasm"))]
    fonts.load_system_fonts();
    Arc::new(fonts)
});

pub fn for_picture(svg: &str) -> &'static FontdbResolver {
    static BUNDLED: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(|| database_of(FOR_PICTURES)));
    static ALL: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(|| WITH_THE_SYSTEMS.clone()));
    let unusual: Vec<char> = svg.chars().filter(|letter| !letter.is_ascii()).collect();
    if letters_in(FOR_PICTURES, 0, &unusual).len() == unusual.len() { &BUNDLED } else { &ALL }
}

/// Those of the letters that a font can draw. One of pictures alone, as for emoji, draws none.
pub fn letters_in(data: &[u8], index: u32, letters: &[char]) -> Vec<char> {
    let Ok(font) = FontRef::from_index(data, index) else { return Vec::new() };
    let is_drawn = font.outline_glyphs().format().is_some();
    let glyphs = font.charmap();
    letters.iter().copied().filter(|&letter| is_drawn && glyphs.map(letter).is_some()).collect()
}

pub struct SystemFont {
    pub name: String,
    pub data: Vec<u8>,
    pub index: u32,
}

/// The font that has most of the letters, if any has one. Of several, the plainest.
pub fn system_font_for(letters: &[char]) -> Option<SystemFont> {
    let fonts = &*WITH_THE_SYSTEMS;
    let merit = |face: &fontdb::FaceInfo| {
        let found = fonts.with_face_data(face.id, |data, index| letters_in(data, index, letters).len()).unwrap_or(0);
        let is_plain = face.style == fontdb::Style::Normal && face.stretch == fontdb::Stretch::Normal;
        let name = &face.post_script_name;
        // These have a placeholder for every letter there is, or slope and stack their words.
        let is_odd = ["LastResort", "Unifont", "Nastaliq"].iter().any(|odd| name.contains(odd));
        let lightness = Reverse(face.weight.0.abs_diff(fontdb::Weight::NORMAL.0));
        (found > 0).then(|| (!is_odd, found, is_plain, lightness, !face.monospaced, Reverse(name.clone())))
    };
    let (_, face) = fonts.faces().filter_map(|face| Some((merit(face)?, face))).max_by(|a, b| a.0.cmp(&b.0))?;
    let name = face.post_script_name.clone();
    fonts.with_face_data(face.id, |data, index| SystemFont { name, data: data.into(), index })
}
