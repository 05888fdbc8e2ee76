//! Instructions are written for the mouse, and reworded while fingers are in use.

use bevy_egui::egui;

use crate::{app::base::fingers::Fingers, words::Phrase};

/// A longer one comes before any that is part of it.
const FOR_FINGERS: [(&str, &str); 11] = [
    ("Hover over a red enemy to see the odds, and click it", "Tap a red enemy to see the odds, and again"),
    ("Drag with the right button to pan, and turn the wheel", "Drag with two fingers to pan, and pinch"),
    ("Point first: at", "Tap once first: on"),
    ("Click the table, or press {End},", "Tap the table"),
    (", or press {Back}.", ", or the card again."),
    ("Hover over", "Hold a finger on"),
    ("Point at", "Tap"),
    ("right-click removes", "holding removes"),
    ("right-click", "hold it"),
    ("Click ", "Tap "),
    ("click ", "tap "),
];

pub fn for_the_hand(context: &egui::Context, words: Phrase) -> Phrase {
    if !Fingers::of(context).are_in_use {
        return words;
    }
    FOR_FINGERS.iter().fold(words, |words, (mouse, finger)| words.replacing(mouse, finger))
}
