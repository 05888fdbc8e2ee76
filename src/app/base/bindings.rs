//! What the keys can do, and which keys do it.

use bevy_egui::egui::Modifiers;

use super::key_name::KeyName;
use crate::{content::Preferences, platform};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    Rally,
    TurnLeft,
    TurnRight,
    AsABody,
    Finish,
    Hold,
    HoldAll,
    HoldAndFire,
    KeepFiring,
    Threat,
    Log,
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
    AddStop,
    Mute,
    FullScreen,
    // These have only their shortcuts.
    Redo,
    SaveACopy,
    New,
    Open,
    Settings,
    Quit,
}

/// Each with its meaning and its usual keys.
pub const ACTIONS: &[(Action, &str, &[&str])] = &[
    (Action::End, "End the activation, or pass", &["Enter", "NumpadEnter"]),
    (Action::Undo, "Undo", &["Z", "Backspace"]),
    (Action::Hint, "Ask for a hint", &["H"]),
    (Action::NextUnit, "Next unit", &["X"]),
    (Action::NextTarget, "Next target", &["T"]),
    (Action::CursorLeft, "Cursor left", &["Left"]),
    (Action::CursorRight, "Cursor right", &["Right"]),
    (Action::CursorUp, "Cursor up", &["Up"]),
    (Action::CursorDown, "Cursor down", &["Down"]),
    (Action::Go, "Click at the cursor", &["G"]),
    (Action::Charge, "Charge instead of firing", &["R"]),
    (Action::Rally, "Rally", &["Y"]),
    (Action::TurnLeft, "Face further left", &["Q"]),
    (Action::TurnRight, "Face further right", &["E"]),
    (Action::AsABody, "Move as a body", &["B"]),
    (Action::Finish, "Let the computer finish", &["C"]),
    (Action::Hold, "Hold, stay or cancel orders", &["O"]),
    (Action::HoldAll, "All hold", &["I"]),
    (Action::HoldAndFire, "All hold, and fire at will", &["J"]),
    (Action::KeepFiring, "Keep firing, or fire at will", &["U"]),
    (Action::Threat, "Show the enemy's threat", &["V"]),
    (Action::Log, "Open out the dispatches", &["L"]),
    (Action::Packs, "See or stack the packs", &["P"]),
    (Action::Pause, "Pause", &["Space"]),
    (Action::Step, "Step", &["N"]),
    (Action::Skip, "Skip", &["K"]),
    (Action::Speed1, "Normal speed", &["1"]),
    (Action::Speed2, "Double speed", &["2"]),
    (Action::Speed4, "Fastest", &["3", "4"]),
    (Action::PanLeft, "Pan left", &["A"]),
    (Action::PanRight, "Pan right", &["D"]),
    (Action::PanUp, "Pan up", &["W"]),
    (Action::PanDown, "Pan down", &["S"]),
    (Action::ZoomIn, "Zoom in", &["Plus", "Equal", "NumpadAdd"]),
    (Action::ZoomOut, "Zoom out", &["Minus", "NumpadSubtract"]),
    (Action::Fit, "Fit the board", &["F", "Home"]),
    (Action::Back, "Let go, or open the menu", &["Escape"]),
    (Action::Help, "Help", &["F1"]),
    (Action::Save, "Save", &["F5"]),
    (Action::Load, "Load", &["F9"]),
    (Action::AddStop, "Add this to a programme", &["F2"]),
    (Action::Mute, "Mute", &["M"]),
    (Action::FullScreen, "Full screen", &["F11"]),
];

/// With Ctrl, or on a Mac with Cmd.
const SHORTCUTS: &[(Action, &[&str])] = &[
    (Action::Save, &["S"]),
    (Action::Undo, &["Z"]),
    (Action::Redo, &["Y"]),
    (Action::New, &["N"]),
    (Action::Open, &["O"]),
    (Action::Quit, &["Q", "W"]),
    (Action::Settings, &["Comma"]),
    (Action::ZoomIn, &["Plus", "Equal", "NumpadAdd"]),
    (Action::ZoomOut, &["Minus", "NumpadSubtract"]),
    (Action::Fit, &["0"]),
];

/// A shortcut's key, as this system's menus would give it.
pub fn shortcut_words(key: &str) -> String {
    format!("{}+{key}", if platform::is_a_mac() { "Cmd" } else { "Ctrl" })
}

impl Action {
    /// What a key does, given all that is printed on it. With Ctrl, Alt or Cmd it is not that key alone.
    pub fn of(names: &[KeyName], modifiers: Modifiers, preferences: &Preferences) -> Option<Self> {
        let Modifiers { alt, ctrl, shift, mac_cmd, command } = modifiers;
        let action = names.iter().find_map(|name| match (&*name.0, ctrl, alt, mac_cmd) {
            (_, false, false, false) => {
                ACTIONS.iter().map(|&(action, ..)| action).find(|action| action.keys(preferences).contains(name))
            }
            ("Enter", false, true, false) | ("F", true, false, true) => Some(Action::FullScreen),
            (name, _, false, _) if command && ctrl != mac_cmd => {
                SHORTCUTS.iter().find(|(_, keys)| keys.contains(&name)).map(|&(action, _)| action)
            }
            _ => None,
        })?;
        Some(match action {
            Action::Undo if shift => Action::Redo,
            Action::Save if shift && command => Action::SaveACopy,
            action => action,
        })
    }

    /// As the settings file has it.
    pub fn name(self) -> String {
        let dashed = |letter: char| if letter.is_lowercase() { letter.to_string() } else { format!("-{letter}") };
        format!("{self:?}").chars().map(dashed).collect::<String>()[1..].to_lowercase()
    }

    /// A usual key that has been given to another action is no longer this one's.
    pub fn keys(self, preferences: &Preferences) -> Vec<KeyName> {
        let usual = ACTIONS.iter().filter(|(action, ..)| *action == self).flat_map(|(.., keys)| keys.iter().copied());
        let is_free = |key: &&str| preferences.keys.values().flatten().all(|taken| taken != key);
        match preferences.keys.get(&self.name()) {
            Some(names) => names.iter().cloned().map(KeyName).collect(),
            None => usual.filter(is_free).map(|name| KeyName(name.into())).collect(),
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
        self.keys(preferences).into_iter().next().map_or("no key".into(), |key| key.0)
    }

    pub fn bind(self, key: KeyName, preferences: &mut Preferences) {
        preferences.keys.values_mut().for_each(|names| names.retain(|name| *name != key.0));
        preferences.keys.insert(self.name(), vec![key.0]);
    }
}
