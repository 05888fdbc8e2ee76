//! The settings file.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};

use super::{
    Problems, Source,
    checker::{Checker, Number, Word},
    write_whole,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Preferences {
    /// In percent. Without one, the panels grow with the window.
    pub interface_scale: Option<u16>,
    pub full_screen: bool,
    pub speed: u8,
    pub reduced_motion: bool,
    pub camera_follows_shots: bool,
    pub turn_cards_by_hand: bool,
    /// Otherwise routine shots, moves and dice are hurried while a person is playing.
    pub show_everything_in_full: bool,
    pub computer_gives_reasons: bool,
    /// In percent.
    pub volume: u8,
    pub muted: bool,
    /// The keys of each action that does not have its usual ones.
    pub keys: BTreeMap<String, Vec<String>>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            interface_scale: None,
            full_screen: false,
            speed: 1,
            reduced_motion: false,
            camera_follows_shots: true,
            turn_cards_by_hand: false,
            show_everything_in_full: false,
            computer_gives_reasons: false,
            volume: 70,
            muted: false,
            keys: BTreeMap::new(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct PreferencesText {
    format: Option<Number>,
    interface_scale: Option<Number>,
    full_screen: Option<bool>,
    speed: Option<Number>,
    reduced_motion: Option<bool>,
    camera_follows_shots: Option<bool>,
    turn_cards_by_hand: Option<bool>,
    show_everything_in_full: Option<bool>,
    computer_gives_reasons: Option<bool>,
    volume: Option<Number>,
    muted: Option<bool>,
    #[serde(default)]
    keys: BTreeMap<Word, Vec<Word>>,
}

impl Preferences {
    /// `actions` and `keys` are the names that the window knows. Any one character is a key too, which `name_of` names.
    pub fn read(
        source: &Source,
        actions: &[String],
        keys: &[String],
        name_of: fn(char) -> String,
    ) -> Result<Self, Problems> {
        let (text, mut checker) = Checker::open::<PreferencesText>(source)?;
        checker.format(text.format.as_ref());
        let mut pick =
            |what, word, known: &[String]| checker.pick(what, word, known.iter().map(|it| (&**it, it))).cloned();
        let bound = text.keys.iter().filter_map(|(action, words)| {
            let action = pick("action", action, actions)?;
            let key = |word: &Word| word.get_ref().trim().parse().map(name_of).ok();
            Some((action, words.iter().filter_map(|word| key(word).or_else(|| pick("key", word, keys))).collect()))
        });
        let usual = Self::default();
        let preferences = Self {
            keys: bound.collect(),
            interface_scale: checker.optional("interface-scale", &text.interface_scale, 50..=400),
            full_screen: text.full_screen.unwrap_or(usual.full_screen),
            speed: checker.optional("speed", &text.speed, 1..=4).unwrap_or(usual.speed),
            reduced_motion: text.reduced_motion.unwrap_or(usual.reduced_motion),
            camera_follows_shots: text.camera_follows_shots.unwrap_or(usual.camera_follows_shots),
            turn_cards_by_hand: text.turn_cards_by_hand.unwrap_or(usual.turn_cards_by_hand),
            show_everything_in_full: text.show_everything_in_full.unwrap_or(usual.show_everything_in_full),
            computer_gives_reasons: text.computer_gives_reasons.unwrap_or(usual.computer_gives_reasons),
            volume: checker.optional("volume", &text.volume, 0..=100).unwrap_or(usual.volume),
            muted: text.muted.unwrap_or(usual.muted),
        };
        checker.finish(Some(preferences))
    }

    pub fn write(&self, path: &Path) -> Result<(), Problems> {
        let text = toml::to_string(self).map_err(|error| Problems::one(path.display(), error.to_string()))?;
        write_whole(path, format!("format = 1\n{text}"))
    }
}
