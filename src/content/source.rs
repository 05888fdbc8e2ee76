//! The one place where a file becomes text.

use std::{fs::File, io::Read, path::Path};

use super::{Problem, Problems, limits, problem::is_invisible, save};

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
        let unreadable = |error| refuse(format!("cannot be read: {error}"));
        let mut file = File::open(path).map_err(unreadable)?;
        let mut bytes = Vec::new();
        file.by_ref().take(limits::CONTENT_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        let is_save = opens_like_a_save(&bytes) || is_named_like_a_save(path);
        let (limit, kind) = if is_save {
            (limits::SAVE_BYTES, "a save")
        } else {
            (limits::CONTENT_BYTES, "a scenario, ruleset or gun")
        };
        file.take(limit + 1 - bytes.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > limit {
            return Err(refuse(format!("is larger than {} MiB, the limit for {kind}", limit >> 20)));
        }
        let text = decode(bytes).map_err(|line| {
            if is_save {
                return refuse("the save is cut off or damaged".into());
            }
            let cause = "is not UTF-8 or UTF-16 text; save it as UTF-8".into();
            Problems(vec![Problem { origin: path.display().to_string(), line, cause }])
        })?;
        Ok(Self::new(path, &text))
    }

    pub fn is_save(&self) -> bool {
        opens_like_a_save(self.text.as_bytes()) || is_named_like_a_save(Path::new(&self.origin))
    }

    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

/// Undoes what editors and web pages do to text unseen.
fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let is_odd_space = |letter: char| letter.is_whitespace() && !matches!(letter, ' ' | '\t' | '\n');
    let is_odd = |letter| is_odd_space(letter) || is_invisible(letter);
    // In prose they may be meant, so they stay unless they break the file.
    if opens_like_a_save(text.as_bytes()) || !text.contains(is_odd) || toml::de::DeTable::parse(&text).is_ok() {
        return text;
    }
    text.replace(is_odd_space, " ").replace(is_invisible, "")
}

fn is_named_like_a_save(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(save::ENDING))
}

/// Saves are JSON objects, and no TOML file can open with a brace.
fn opens_like_a_save(bytes: &[u8]) -> bool {
    let is_mark_or_space =
        |byte: &&u8| byte.is_ascii_whitespace() || matches!(byte, 0 | 0xbb | 0xbf | 0xef | 0xfe | 0xff);
    bytes.iter().find(|byte| !is_mark_or_space(byte)) == Some(&b'{')
}

/// The text, or else the first line that is not text, where that is known.
fn decode(bytes: Vec<u8>) -> Result<String, Option<usize>> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = bytes.as_chunks::<2>() else { return Err(None) };
        char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().map_err(|_| None)
    };
    // With no mark, UTF-16 shows itself by the zero beside the ASCII character that any of our files starts with.
    match bytes.as_slice() {
        [0xff, 0xfe, 0, 0, ..] | [_, 0, 0, 0, ..] | [0, 0, ..] => Err(None),
        [0xff, 0xfe, ..] | [_, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, _, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            Some(error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count())
        }),
    }
}
