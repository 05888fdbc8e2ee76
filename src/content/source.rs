//! The one place where a file becomes text.

use std::{io::Read, path::Path};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{Problem, Problems, limits, paths, problem::is_invisible, save};
use crate::platform::files;

/// How the files start that a word processor or a browser writes when it is left to itself.
const NOT_PLAIN_TEXT: [(&[u8], &str); 6] = [
    (b"{\\rtf", "rich text"),
    (b"PK\x03\x04", "a word processor's document or an archive"),
    (b"\xd0\xcf\x11\xe0", "a word processor's document"),
    (b"%PDF-", "a PDF"),
    (b"<!doctype html", "a web page"),
    (b"<html", "a web page"),
];

#[derive(Clone, Debug)]
pub struct Source {
    /// What to call it in a message.
    pub origin: String,
    /// The file's name without its ending.
    pub id: String,
    pub text: String,
}

impl Source {
    pub fn new(path: impl AsRef<Path>, text: &str) -> Self {
        let path = path.as_ref();
        Self {
            origin: path.display().to_string(),
            id: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            text: tidy(text),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Problems> {
        let refuse = |cause: String| Problems::one(path.display(), cause);
        let unreadable = |error| refuse(format!("cannot be read: {error}{}", paths::suggestion(path)));
        let mut file = files::open(path).map_err(unreadable)?;
        let mut bytes = Vec::new();
        file.by_ref().take(limits::CONTENT_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if let Some(kind) = other_kind(&bytes) {
            return Err(refuse(format!("is not plain text, but {kind}; save it again as plain text")));
        }
        let is_save = opens_like_a_save(&decode(&bytes).0) || is_named_like_a_save(path);
        let (limit, kind) = if is_save {
            (limits::SAVE_BYTES, "a save")
        } else {
            (limits::CONTENT_BYTES, "a scenario, ruleset or gun")
        };
        file.take(limit + 1 - bytes.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > limit {
            return Err(refuse(format!("is larger than {} MiB, the limit for {kind}", limit >> 20)));
        }
        let (text, is_malformed) = decode(&bytes);
        let source = Self::new(path, &text);
        match source.text.find(|letter| letter == '\0' || (is_malformed && letter == char::REPLACEMENT_CHARACTER)) {
            None => Ok(source),
            Some(_) if is_save => Err(refuse("the save is cut off or damaged".into())),
            Some(at) => Err(Problems(vec![source.problem_at(at, "is not UTF-8 or UTF-16 text; save it as UTF-8")])),
        }
    }

    pub fn is_save(&self) -> bool {
        opens_like_a_save(&self.text) || is_named_like_a_save(Path::new(&self.origin))
    }

    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub fn problem_at(&self, offset: usize, cause: impl Into<String>) -> Problem {
        Problem { origin: self.origin.clone(), line: Some(self.line_at(offset)), cause: cause.into() }
    }
}

/// The text, and whether any of it was malformed. A byte-order mark prevails over the encoding named here.
fn decode(bytes: &[u8]) -> (std::borrow::Cow<'_, str>, bool) {
    // Format 1 takes UTF-16 without a mark, so such files must go on opening.
    let unmarked = match bytes {
        [0, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ => UTF_8,
    };
    let (text, _, is_malformed) = unmarked.decode(bytes);
    (text, is_malformed)
}

fn other_kind(bytes: &[u8]) -> Option<&'static str> {
    let bytes = bytes.trim_ascii_start();
    let opens_with = |start: &[u8]| bytes.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    NOT_PLAIN_TEXT.into_iter().find(|(start, _)| opens_with(start)).map(|(_, kind)| kind)
}

/// Undoes what editors and web pages do to text unseen.
fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let is_odd_space = |letter: char| letter.is_whitespace() && !matches!(letter, ' ' | '\t' | '\n');
    let is_odd = |letter| is_odd_space(letter) || is_invisible(letter);
    // In prose they may be meant, so they stay unless they break the file.
    if opens_like_a_save(&text) || !text.contains(is_odd) || toml::de::DeTable::parse(&text).is_ok() {
        return text;
    }
    let plain = |text: &str| text.replace(is_odd_space, " ").replace(is_invisible, "");
    let spaced = plain(&text);
    // Shift and Return make these in a word processor.
    let breaks = ['\u{b}', '\u{85}', '\u{2028}', '\u{2029}'];
    if toml::de::DeTable::parse(&spaced).is_ok() { spaced } else { plain(&text.replace(breaks, "\n")) }
}

fn is_named_like_a_save(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(save::ENDING))
}

/// Saves are JSON objects, and no TOML file can open with a brace.
fn opens_like_a_save(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with('{')
}
