use std::fmt;

use unicode_normalization::UnicodeNormalization;

/// More than this are mostly echoes of the first.
pub const MOST_PROBLEMS: usize = 50;

/// One thing wrong with a file or a flag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The file's path, or the flag.
    pub origin: String,
    pub line: Option<usize>,
    pub cause: String,
}

/// Everything found wrong, a line each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn one(origin: impl fmt::Display, cause: impl Into<String>) -> Self {
        Self(vec![Problem { origin: origin.to_string(), line: None, cause: cause.into() }])
    }

    pub fn unwritable(path: &std::path::Path, error: &std::io::Error) -> Self {
        Self::one(path.display(), format!("cannot be written: {error}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.origin, self.cause)
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problems {}

/// Whether the character takes no room, so that nobody can see that it was pasted in.
pub fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The plain form of a full-width character, as East Asian keyboards type them, or of a dash.
pub fn plain(letter: char) -> char {
    match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '’' => '\'',
        _ => letter,
    }
}

/// Names match whatever their letter case, and whether spaces, hyphens or underscores part them.
pub fn normalise(name: &str) -> String {
    let lower = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        // By way of capitals, so that ß matches SS and ς matches σ. Turkish İ leaves its dot behind.
        let letters = name.nfc().map(plain).flat_map(char::to_lowercase).flat_map(char::to_uppercase);
        letters.flat_map(char::to_lowercase).filter(|&letter| !is_invisible(letter) && letter != '\u{307}').collect()
    };
    let words = lower.split(|c: char| c.is_whitespace() || c == '-' || c == '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// As much of some text as belongs in a message of one line.
pub fn shortened(text: &str) -> String {
    let start: String = text.chars().take(80).take_while(|&letter| letter != '\n').collect();
    if start.len() < text.len() { start + "…" } else { start }
}

/// The known word that `word` is most likely a slip for, if any is near.
pub fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = normalise(&shortened(word));
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&typed, &normalise(&shortened(name)));
    let best = known.iter().map(|&name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0));
    best.filter(|&(likeness, _)| likeness >= 0.6).map(|(_, name)| name)
}

/// Says that `word` is unknown, with the nearest known word if one is near, or else all of them.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let word = shortened(word);
    match nearest(&word, &known) {
        Some(name) => format!("unknown {what} `{word}`; did you mean `{name}`?"),
        None if known.is_empty() => format!("unknown {what} `{word}`; there are none"),
        None => format!("unknown {what} `{word}`; use one of: {}", known.join(", ")),
    }
}
