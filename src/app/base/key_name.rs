//! Keys go by what is printed on them, wherever the layout puts them.

use bevy::input::keyboard::{Key, KeyboardInput};

/// Tab is left out, because it goes from button to button.
const NAMED: &str = "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Left Right Up Down Space Enter Escape Backspace Delete \
    Insert Home End PageUp PageDown Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter";

const SIGNS: [(char, &str); 12] = [
    ('+', "Plus"),
    ('=', "Equal"),
    ('-', "Minus"),
    (',', "Comma"),
    ('.', "Period"),
    ('/', "Slash"),
    ('\\', "Backslash"),
    (';', "Semicolon"),
    ('\'', "Quote"),
    ('`', "Backquote"),
    ('[', "BracketLeft"),
    (']', "BracketRight"),
];

/// As the settings file and the tooltips have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyName(pub String);

impl KeyName {
    /// All that are longer than one character.
    pub fn words() -> impl Iterator<Item = &'static str> {
        NAMED.split_whitespace().chain(SIGNS.map(|(_, name)| name))
    }

    pub fn of_character(printed: char) -> Self {
        let sign = SIGNS.iter().find(|(sign, _)| *sign == printed).map(|&(_, name)| name.into());
        // The capital of ß is two letters.
        let capital = Some(printed.to_uppercase()).filter(|letters| letters.len() == 1);
        Self(sign.or(capital.map(String::from_iter)).unwrap_or(printed.into()))
    }

    /// What is printed on the key that was pressed, the likeliest first.
    pub fn all_on(key: &KeyboardInput) -> Vec<Self> {
        let place = format!("{:?}", key.key_code);
        let known = |name: &str| Self::words().any(|word| word == name).then(|| Self(name.into()));
        let typed = match &key.logical_key {
            // A keyboard for another script has the American one's marks too.
            Key::Character(text) if text.chars().any(is_of_another_script) => {
                place.strip_prefix("Key").map(|letter| Self(letter.into())).or(known(&place))
            }
            Key::Character(text) => text.chars().next().map(Self::of_character),
            named => known(format!("{named:?}").trim_start_matches("Arrow")),
        };
        let on_the_pad = known(&place).filter(|_| place.starts_with("Numpad"));
        // The top row has the digits on every layout, though some want Shift for them.
        let digit = place.strip_prefix("Digit").map(|digit| Self(digit.into()));
        let typed = typed.filter(|name| {
            digit.is_none() || name.0.len() == 1 && name.0.contains(char::is_numeric) || known(&name.0).is_some()
        });
        let mut names: Vec<Self> = [on_the_pad, typed, digit].into_iter().flatten().collect();
        names.dedup();
        names
    }
}

fn is_of_another_script(letter: char) -> bool {
    matches!(letter, '\u{370}'..'\u{1e00}' | '\u{3000}'..)
}
