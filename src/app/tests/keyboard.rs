//! What a key does, on any layout and with any modifier.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::{KeyCode::*, *},
    window::WindowEvent,
};

use super::app;
use crate::{
    app::base::{
        bindings::Action,
        key_name::KeyName,
        keyboard::{self, Keys, KeysTaken},
        settings::Settings,
    },
    content::Source,
};

type Press = (KeyCode, Key);

const COMMAND: Press = if cfg!(target_os = "macos") { (SuperLeft, Key::Super) } else { (ControlLeft, Key::Control) };
const SHIFT: Press = (ShiftLeft, Key::Shift);
const ALT: Press = (AltLeft, Key::Alt);

fn typing(place: KeyCode, printed: &str) -> Press {
    (place, Key::Character(printed.into()))
}

fn input((key_code, logical_key): Press, state: ButtonState) -> KeyboardInput {
    KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: Entity::PLACEHOLDER }
}

/// All of the chord goes down and comes up within one frame.
fn done_by(chord: &[Press], taken: KeysTaken, settings: &str) -> Option<Action> {
    let mut app = app();
    app.add_message::<WindowEvent>().add_plugins(keyboard::plugin).init_resource::<Settings>().insert_resource(taken);
    app.world_mut().resource_mut::<Settings>().now = Settings::parse(&Source::new("settings", settings)).unwrap();
    for state in [ButtonState::Pressed, ButtonState::Released] {
        app.world_mut().write_message_batch(chord.iter().map(|press| WindowEvent::from(input(press.clone(), state))));
    }
    app.update();
    app.world().resource::<Keys>().get_just_pressed().next().copied()
}

fn done(chord: &[Press]) -> Option<Action> {
    done_by(chord, KeysTaken::No, "")
}

#[test]
fn a_key_does_what_is_printed_on_it() {
    for (layout, key, action) in [
        ("German", typing(KeyY, "z"), Some(Action::Undo)),
        ("German", typing(KeyZ, "y"), Some(Action::Rally)),
        ("German", typing(BracketRight, "+"), Some(Action::ZoomIn)),
        ("German", typing(Slash, "-"), Some(Action::ZoomOut)),
        ("German", typing(Minus, "ß"), None),
        ("French", typing(KeyW, "z"), Some(Action::Undo)),
        ("French", typing(Semicolon, "m"), Some(Action::Mute)),
        ("French", typing(KeyM, ","), None),
        ("French", typing(Digit2, "é"), Some(Action::Speed2)),
        ("French", typing(Digit4, "'"), Some(Action::Speed4)),
        ("French", typing(Digit6, "-"), Some(Action::ZoomOut)),
        ("Russian", typing(KeyZ, "я"), Some(Action::Undo)),
        ("Caps Lock on", typing(KeyH, "H"), Some(Action::Hint)),
        ("Caps Lock as Escape", (CapsLock, Key::Escape), Some(Action::Back)),
        ("Num Lock off", (Numpad4, Key::ArrowLeft), Some(Action::CursorLeft)),
    ] {
        assert_eq!(done(std::slice::from_ref(&key)), action, "{layout}: {key:?}");
    }
}

#[test]
fn any_printed_character_can_be_bound() {
    for (key, name) in [
        (typing(Semicolon, "ö"), "Ö"),
        (typing(Minus, "ß"), "ß"),
        (typing(Backslash, "#"), "#"),
        (typing(Digit2, "é"), "2"),
    ] {
        assert_eq!(KeyName::all_on(&input(key.clone(), ButtonState::Pressed))[0].0, name);
        let settings = format!("[keys]\nhint = ['{}']", name.to_lowercase());
        assert_eq!(done_by(&[key], KeysTaken::No, &settings), Some(Action::Hint), "{name}");
    }
}

#[test]
fn a_key_with_a_modifier_is_a_shortcut_or_nothing() {
    let c = || typing(KeyC, "c");
    assert_eq!(done(&[c()]), Some(Action::Finish));
    for modifier in [(ControlRight, Key::Control), ALT, (SuperLeft, Key::Super)] {
        assert_eq!(done(&[modifier, c()]), None);
    }
    for (chord, action) in [
        (vec![COMMAND, typing(KeyS, "s")], Action::Save),
        (vec![COMMAND, SHIFT, typing(KeyS, "S")], Action::SaveACopy),
        (vec![COMMAND, typing(KeyY, "z")], Action::Undo),
        (vec![COMMAND, SHIFT, typing(KeyZ, "Z")], Action::Redo),
        (vec![SHIFT, typing(KeyZ, "Z")], Action::Redo),
        (vec![COMMAND, typing(KeyA, "q")], Action::Quit),
        (vec![ALT, (Enter, Key::Enter)], Action::FullScreen),
    ] {
        assert_eq!(done(&chord), Some(action));
    }
}

#[test]
fn a_field_keeps_the_keys_that_edit_and_leaves_those_that_save() {
    let in_a_field = |chord: &[Press]| done_by(chord, KeysTaken::ByAField, "");
    assert_eq!([in_a_field(&[typing(KeyF, "f")]), in_a_field(&[COMMAND, typing(KeyZ, "z")])], [None, None]);
    assert_eq!([in_a_field(&[(F5, Key::F5)]), in_a_field(&[COMMAND, typing(KeyS, "s")])], [Some(Action::Save); 2]);
}
