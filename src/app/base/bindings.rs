//! What the keys can do, and which keys do it.

use bevy::prelude::{KeyCode::*, *};
use leafwing_input_manager::prelude::*;

use crate::content::Preferences;

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[reflect(no_auto_register)]
pub enum Action {
    End,
    Undo,
    Hint,
    NextUnit,
    NextTarget,
    CursorLeft,
    CursorRight,
    CursorUp,
    CursorDown,
    Go,
    Charge,
    TurnLeft,
    TurnRight,
    AsABody,
    Finish,
    Packs,
    Pause,
    Step,
    Skip,
    Speed1,
    Speed2,
    Speed4,
    PanLeft,
    PanRight,
    PanUp,
    PanDown,
    ZoomIn,
    ZoomOut,
    Fit,
    Back,
    Help,
    Save,
    Load,
    Mute,
    FullScreen,
}

/// Each with its meaning and its usual keys.
pub const ACTIONS: &[(Action, &str, &[KeyCode])] = &[
    (Action::End, "End the activation, or pass", &[Enter, NumpadEnter]),
    (Action::Undo, "Undo", &[KeyZ, Backspace]),
    (Action::Hint, "Ask for a hint", &[KeyH]),
    (Action::NextUnit, "Next unit", &[KeyX]),
    (Action::NextTarget, "Next target", &[KeyT]),
    (Action::CursorLeft, "Cursor left", &[ArrowLeft]),
    (Action::CursorRight, "Cursor right", &[ArrowRight]),
    (Action::CursorUp, "Cursor up", &[ArrowUp]),
    (Action::CursorDown, "Cursor down", &[ArrowDown]),
    (Action::Go, "Click at the cursor", &[KeyG]),
    (Action::Charge, "Charge instead of firing", &[KeyR]),
    (Action::TurnLeft, "Face further left", &[KeyQ]),
    (Action::TurnRight, "Face further right", &[KeyE]),
    (Action::AsABody, "Move as a body", &[KeyB]),
    (Action::Finish, "Let the computer finish", &[KeyC]),
    (Action::Packs, "See or stack the packs", &[KeyP]),
    (Action::Pause, "Pause", &[Space]),
    (Action::Step, "Step", &[KeyN]),
    (Action::Skip, "Skip", &[KeyK]),
    (Action::Speed1, "Normal speed", &[Digit1]),
    (Action::Speed2, "Double speed", &[Digit2]),
    (Action::Speed4, "Fastest", &[Digit3, Digit4]),
    (Action::PanLeft, "Pan left", &[KeyA]),
    (Action::PanRight, "Pan right", &[KeyD]),
    (Action::PanUp, "Pan up", &[KeyW]),
    (Action::PanDown, "Pan down", &[KeyS]),
    (Action::ZoomIn, "Zoom in", &[Equal, NumpadAdd]),
    (Action::ZoomOut, "Zoom out", &[Minus, NumpadSubtract]),
    (Action::Fit, "Fit the board", &[KeyF, Home]),
    (Action::Back, "Let go, or open the menu", &[Escape]),
    (Action::Help, "Help", &[F1]),
    (Action::Save, "Save", &[F5]),
    (Action::Load, "Load", &[F9]),
    (Action::Mute, "Mute", &[KeyM]),
    (Action::FullScreen, "Full screen", &[F11]),
];

/// Tab is left out, because it goes from button to button.
#[rustfmt::skip]
pub const KEYS: &[KeyCode] = &[
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR,
    KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7,
    Digit8, Digit9, Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, F1,
    F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Space, Enter, Escape,
    Backspace, Delete, Insert, Home, End, PageUp, PageDown, Equal, Minus, Comma, Period, Slash, Backslash,
    Semicolon, Quote, Backquote, BracketLeft, BracketRight, NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide,
    NumpadDecimal, NumpadEnter,
];

pub fn key_name(key: KeyCode) -> String {
    format!("{key:?}").trim_start_matches("Key").trim_start_matches("Digit").trim_start_matches("Arrow").into()
}

impl Action {
    /// As the settings file has it.
    pub fn name(self) -> String {
        let dashed = |letter: char| if letter.is_lowercase() { letter.to_string() } else { format!("-{letter}") };
        format!("{self:?}").chars().map(dashed).collect::<String>()[1..].to_lowercase()
    }

    /// A usual key that has been given to another action is no longer this one's.
    pub fn keys(self, preferences: &Preferences) -> Vec<KeyCode> {
        let is_among = |key: KeyCode, names: &Vec<String>| names.contains(&key_name(key));
        let usual = ACTIONS.iter().filter(|(action, ..)| *action == self).flat_map(|(.., keys)| keys.iter().copied());
        match preferences.keys.get(&self.name()) {
            Some(names) => KEYS.iter().copied().filter(|&key| is_among(key, names)).collect(),
            None => usual.filter(|&key| !preferences.keys.values().any(|names| is_among(key, names))).collect(),
        }
    }

    pub fn speed(self) -> Option<f32> {
        match self {
            Action::Speed1 => Some(1.0),
            Action::Speed2 => Some(2.0),
            Action::Speed4 => Some(4.0),
            _ => None,
        }
    }

    pub fn key_words(self, preferences: &Preferences) -> String {
        self.keys(preferences).first().map_or("no key".into(), |&key| key_name(key))
    }

    pub fn bind(self, key: KeyCode, preferences: &mut Preferences) {
        preferences.keys.values_mut().for_each(|names| names.retain(|name| *name != key_name(key)));
        preferences.keys.insert(self.name(), vec![key_name(key)]);
    }
}

pub fn input_map(preferences: &Preferences) -> InputMap<Action> {
    InputMap::new(
        ACTIONS.iter().flat_map(|&(action, ..)| action.keys(preferences).into_iter().map(move |key| (action, key))),
    )
}
