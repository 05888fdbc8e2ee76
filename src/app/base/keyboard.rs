//! The keyboard, as named actions.

use std::collections::VecDeque;

use bevy::{
    input::{
        InputSystems,
        keyboard::{Key, KeyboardInput},
    },
    platform::collections::HashMap,
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::egui::Modifiers;

use super::{awake::Awake, bindings::Action, key_name::KeyName, settings::Settings};
use crate::platform;

pub fn plugin(app: &mut App) {
    app.add_message::<Stroke>()
        .add_message::<ButtonStroke>()
        .init_resource::<Keys>()
        .init_resource::<KeysTaken>()
        .add_systems(PreUpdate, (read_strokes, find_actions).chain().in_set(InputSystems));
}

pub type Keys = ButtonInput<Action>;

/// A key going down or up, with the modifiers of that moment. A whole shortcut can come and go within one frame.
#[derive(Message, Clone)]
pub struct Stroke {
    pub key: KeyboardInput,
    pub modifiers: Modifiers,
}

impl Stroke {
    pub fn is_fresh_press(&self) -> bool {
        self.key.state.is_pressed() && !self.key.repeat
    }

    pub fn is_modifier(&self) -> bool {
        matches!(self.key.logical_key, Key::Shift | Key::Control | Key::Alt | Key::AltGraph | Key::Super | Key::Meta)
    }

    /// Pressed just now, alone or with Shift.
    pub fn is_plain_press(&self) -> bool {
        let Modifiers { ctrl, alt, mac_cmd, .. } = self.modifiers;
        self.is_fresh_press() && !self.is_modifier() && !(ctrl || alt || mac_cmd)
    }
}

/// The modifiers that were held as a mouse button went down or up.
#[derive(Message, Clone, Copy)]
pub struct ButtonStroke(pub Modifiers);

/// Who has the keyboard, if the game has not.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum KeysTaken {
    #[default]
    No,
    ByAButton,
    ByAField,
    /// The next key is to be bound.
    Wholly,
}

impl KeysTaken {
    fn leaves(self, action: Action, stroke: &Stroke) -> bool {
        let is_function_key =
            KeyName::all_on(&stroke.key).iter().any(|name| name.0.starts_with('F') && name.0.len() > 1);
        let types_nothing = !stroke.is_plain_press() || is_function_key;
        match self {
            KeysTaken::No => true,
            KeysTaken::ByAButton => types_nothing,
            // A field undoes its own typing.
            KeysTaken::ByAField => types_nothing && !matches!(action, Action::Undo | Action::Redo),
            KeysTaken::Wholly => false,
        }
    }
}

/// Only the window's own events keep keys and buttons in their order.
fn read_strokes(
    mut events: MessageReader<WindowEvent>,
    mut strokes: MessageWriter<Stroke>,
    mut buttons: MessageWriter<ButtonStroke>,
    mut held: Local<HashMap<KeyCode, Key>>,
) {
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key) => {
                // By its place, since Shift can change what a key is between its press and its release.
                match key.state.is_pressed() {
                    true => _ = held.entry(key.key_code).or_insert(key.logical_key.clone()),
                    false => _ = held.remove(&key.key_code),
                }
                strokes.write(Stroke { key: key.clone(), modifiers: modifiers_among(&held) });
            }
            // egui hears of no others.
            WindowEvent::MouseButtonInput(input) if !matches!(input.button, MouseButton::Other(_)) => {
                buttons.write(ButtonStroke(modifiers_among(&held)));
            }
            _ => {}
        }
    }
}

fn modifiers_among(held: &HashMap<KeyCode, Key>) -> Modifiers {
    let is_held = |wanted: Key| held.values().any(|key| *key == wanted);
    let ctrl = is_held(Key::Control);
    let mac_cmd = is_held(Key::Super);
    let alt = is_held(Key::Alt) || is_held(Key::Meta);
    let command = if platform::is_a_mac() { mac_cmd } else { ctrl };
    Modifiers { alt, ctrl, shift: is_held(Key::Shift), mac_cmd, command }
}

/// One press takes effect in each frame, so that quick ones keep their order and none is lost.
fn find_actions(
    mut strokes: MessageReader<Stroke>,
    settings: Res<Settings>,
    taken: Res<KeysTaken>,
    mut keys: ResMut<Keys>,
    mut awake: ResMut<Awake>,
    mut waiting: Local<VecDeque<(KeyCode, Option<Action>)>>,
    mut held: Local<HashMap<KeyCode, Action>>,
) {
    for stroke in strokes.read() {
        if !stroke.key.state.is_pressed() {
            waiting.push_back((stroke.key.key_code, None));
        } else if stroke.is_fresh_press() {
            let action = Action::of(&KeyName::all_on(&stroke.key), stroke.modifiers, &settings);
            waiting.extend(action.filter(|&it| taken.leaves(it, stroke)).map(|it| (stroke.key.key_code, Some(it))));
        }
    }
    keys.clear();
    while let Some((place, action)) = waiting.pop_front() {
        held.remove(&place).into_iter().for_each(|action| keys.release(action));
        if let Some(action) = action {
            held.insert(place, action);
            keys.reset(action);
            keys.press(action);
            return awake.keep();
        }
    }
}
