//! All that the program prints. Nothing in it can steer the terminal, whatever a player's files hold.

use std::io::{self, Write};

/// Standard output.
pub struct Output;

impl Write for Output {
    /// Formatting hands over whole characters.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write_all(harmless(&String::from_utf8_lossy(bytes)).as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// If standard error is closed or full, there is nobody left to tell.
pub fn complain(text: &str) {
    _ = io::stderr().write_all(harmless(text).as_bytes());
}

pub fn warn(message: impl ToString) {
    message.to_string().split('\n').for_each(|line| complain(&format!("warning: {line}\n")));
}

pub fn error(message: impl ToString) {
    message.to_string().split('\n').for_each(|line| complain(&format!("error: {line}\n")));
}

/// Control characters, and those that turn the rest of a line round, are written as JSON and TOML write them.
/// So JSON keeps its meaning, and a player sees what to look for in his file.
pub fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        let is_steering = letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if is_steering && !matches!(letter, '\n' | '\t') {
            shown += &format!("\\u{:04x}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    shown
}
