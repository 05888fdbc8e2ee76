//! The first slip in a file's commas, brackets and signs. The parser often notices it a line late, and speaks of
//! it in its own terms.

use toml_parser::lexer::TokenKind::{self, *};

use crate::content::{normalise, problem::shortened};

/// Keys whose text usually takes several lines.
const BLOCKS: [&str; 4] = ["terrain", "heights", "briefing", "summary"];
/// Far more than any file has.
const DEEPEST: usize = 16;

const SEVERAL: &str = "a list goes in [square brackets], as in [3, 4]";
const BRACED: &str = "keys that belong to one thing go in {braces}, as in { name = \"Hill\", at = [3, 4] }";
const OWN_LINE: &str = "outside {braces}, each key has a line of its own";
const NOTE: &str = "a note begins with #";

pub struct Slip {
    pub at: usize,
    pub cause: String,
}

pub fn first_slip(text: &str) -> Option<Slip> {
    let mut marks: Vec<Mark> = Vec::new();
    for token in toml_parser::Source::new(text).lex().filter(|it| !matches!(it.kind(), Whitespace | Comment)) {
        let kind = if token.kind() == Dot { Atom } else { token.kind() };
        let (at, end) = (token.span().start(), token.span().end());
        match marks.last_mut().filter(|last| last.kind == Atom && kind == Atom) {
            Some(words) => words.text = &text[words.at..end],
            None => marks.push(Mark { kind, at, text: &text[at..end] }),
        }
    }
    Walk { marks, next: 0 }.file().err()
}

/// A sign, a string, or a run of words without quotes.
#[derive(Clone, Copy)]
struct Mark<'a> {
    kind: TokenKind,
    at: usize,
    text: &'a str,
}

impl Mark<'_> {
    fn slip<T>(self, cause: impl Into<String>) -> Result<T, Slip> {
        Err(Slip { at: self.at, cause: cause.into() })
    }

    fn is_string(self) -> bool {
        matches!(self.kind, BasicString | LiteralString | MlBasicString | MlLiteralString)
    }

    fn is_note(self) -> bool {
        ["//", "/*", "--", "==", "; ", "' "].iter().any(|start| self.text.starts_with(start))
    }

    fn is_thousands_after(self, comma: Self) -> bool {
        self.at == comma.at + 1 && self.text.len() == 3 && self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    fn unclosed<T>(self) -> Result<T, Slip> {
        self.slip(format!("a `{}` on this line has no `{}` to close it", self.text, self.closer().1))
    }

    fn closer(self) -> (TokenKind, char) {
        if self.kind == LeftSquareBracket { (RightSquareBracket, ']') } else { (RightCurlyBracket, '}') }
    }
}

struct Walk<'a> {
    /// The last is the end of the file.
    marks: Vec<Mark<'a>>,
    next: usize,
}

impl<'a> Walk<'a> {
    fn peek(&self, ahead: usize) -> Mark<'a> {
        self.marks[(self.next + ahead).min(self.marks.len() - 1)]
    }

    fn take(&mut self) -> Mark<'a> {
        let mark = self.peek(0);
        self.next += 1;
        mark
    }

    /// Whether there were any.
    fn skip_line_ends(&mut self) -> bool {
        let before = self.next;
        while self.peek(0).kind == Newline {
            self.next += 1;
        }
        self.next > before
    }

    fn rest_of_line(&self) -> &[Mark<'a>] {
        let rest = &self.marks[self.next.min(self.marks.len() - 1)..];
        &rest[..rest.iter().position(|mark| matches!(mark.kind, Newline | Eof)).unwrap_or(0)]
    }

    fn file(&mut self) -> Result<(), Slip> {
        loop {
            self.skip_line_ends();
            match self.peek(0).kind {
                Eof => return Ok(()),
                LeftSquareBracket => self.heading()?,
                _ => self.statement()?,
            }
        }
    }

    fn heading(&mut self) -> Result<(), Slip> {
        let line = self.rest_of_line();
        let opening = line.iter().take_while(|mark| mark.kind == LeftSquareBracket).count();
        let name: Vec<&Mark> =
            line[opening..].iter().take_while(|mark| mark.kind == Atom || mark.is_string()).collect();
        let closing = &line[opening + name.len()..];
        if name.is_empty()
            || opening > 2
            || closing.len() != opening
            || closing.iter().any(|it| it.kind != RightSquareBracket)
        {
            return line[0].slip("a heading stands alone on its line, as [red] or [[red.formations]]");
        }
        if name.iter().any(|mark| mark.kind == Atom && mark.text.split('.').any(|part| part.trim().contains(' '))) {
            return line[0].slip("a heading cannot have spaces; join its parts with . and the words of a part with -");
        }
        self.next += line.len();
        Ok(())
    }

    fn statement(&mut self) -> Result<(), Slip> {
        let key = self.peek(0);
        match (key.kind, self.peek(1).kind) {
            (LeftCurlyBracket, _) => {
                return key.slip("this is outside any list; look for a `[` or a `]` astray above it");
            }
            (RightSquareBracket | RightCurlyBracket, _) => {
                return key.slip(format!("this `{}` closes nothing", key.text));
            }
            _ if key.text.starts_with("```") => {
                return key.slip("this line belongs to the page that the text was copied from; delete it");
            }
            _ => self.key("this line is neither `key = value` nor a [heading]; a note begins with #")?,
        }
        let value = self.peek(0);
        let below = self.peek(self.rest_of_line().len() + 1);
        let goes_on = below.kind == Atom && self.peek(self.rest_of_line().len() + 2).kind != Equals;
        if BLOCKS.contains(&key.text) && goes_on && value.text.len() <= "\"\"".len() {
            return key.slip("text of several lines goes between \"\"\" and \"\"\"");
        }
        self.value(0)?;
        match *self.rest_of_line() {
            [] => Ok(()),
            [Mark { kind: Comma, .. }, Mark { kind: Atom, .. }, Mark { kind: Equals, .. }, ..] => value.slip(OWN_LINE),
            [comma @ Mark { kind: Comma, .. }] => comma.slip("delete the comma at the end of this line"),
            [Mark { kind: Comma, .. }, ..] if value.text.contains(char::is_alphabetic) && !value.is_string() => {
                value.slip("words must be quoted, like \"this\"")
            }
            [comma @ Mark { kind: Comma, .. }, ..] => comma.slip(SEVERAL),
            [Mark { kind: Equals, .. }, ..] => value.slip(if value.text.contains(' ') { OWN_LINE } else { BRACED }),
            [extra, ..] => extra.slip(match extra.kind {
                RightSquareBracket | RightCurlyBracket => format!("a `{}` on this line closes nothing", extra.text),
                _ => format!(
                    "`{}` is left over after the value; delete it, or make it a note with #",
                    shortened(extra.text)
                ),
            }),
        }
    }

    /// With its `=`.
    fn key(&mut self, otherwise: &str) -> Result<(), Slip> {
        let key = self.peek(0);
        while self.peek(0).kind == Atom || self.peek(0).is_string() {
            self.next += 1;
        }
        let has_sign = self.peek(0).kind == Equals && key.kind != Equals;
        let words: Vec<&str> = key.text.split_whitespace().collect();
        match key.text.split_once(':') {
            _ if key.is_note() => key.slip(NOTE),
            Some((_, ""))
                if matches!(self.peek(0).kind, Newline | Eof) && self.peek(0).at <= key.at + key.text.len() + 1 =>
            {
                key.slip("a heading goes in [square brackets], with no colon")
            }
            Some(_) if key.kind == Atom && !has_sign => key.slip("type = in place of the colon"),
            _ if !has_sign => key.slip(otherwise),
            _ if key.kind == Atom && words.len() > 1 && !key.text.contains('.') => {
                match key.text.starts_with(char::is_alphabetic) {
                    true => key.slip(format!("a key cannot have spaces; type `{}`", shortened(&normalise(key.text)))),
                    false => key.slip(format!("delete the `{}` before this key", shortened(words[0]))),
                }
            }
            _ => Ok(_ = self.take()),
        }
    }

    fn value(&mut self, depth: usize) -> Result<(), Slip> {
        let value = self.take();
        let next = self.peek(0);
        let is_touching = next.at == value.at + value.text.len() && (next.kind == Atom || next.is_string());
        let has_no_end = value.text.len() < 2 || !value.text.ends_with(['"', '\'']);
        match value.kind {
            LeftSquareBracket | LeftCurlyBracket if depth == DEEPEST => value.slip("brackets are nested too deeply"),
            LeftSquareBracket | LeftCurlyBracket => self.bracketed(value, depth + 1),
            _ if value.is_string() && has_no_end => value.slip("a quote on this line has no partner"),
            LiteralString if is_touching => value.slip("text with an apostrophe goes in \"double quotes\""),
            BasicString if is_touching && next.text.starts_with(char::is_alphanumeric) => {
                value.slip("this text ends too soon; for a quote inside it, type \\\"")
            }
            _ if value.is_string() => Ok(()),
            Atom if value.is_note() => value.slip(NOTE),
            Atom if value.text.starts_with('(') => value.slip(if next.kind == Equals { BRACED } else { SEVERAL }),
            Atom if value.text.starts_with(['−', '–']) => {
                value.slip("this line has a dash for a minus sign; type -")
            }
            Atom if !value.text.starts_with(|it: char| it.is_alphanumeric() || "+-.".contains(it)) || is_touching => {
                value.slip("words must be quoted, like \"this\"")
            }
            Atom if next.kind == Comma && self.peek(1).is_thousands_after(next) => value.slip("a number has no comma"),
            Atom => Ok(()),
            Equals => value.slip("there is one = too many"),
            _ => value.slip("a value is missing here; it must begin on the same line as its key"),
        }
    }

    fn bracketed(&mut self, opener: Mark<'a>, depth: usize) -> Result<(), Slip> {
        let is_list = opener.kind == LeftSquareBracket;
        for place in 0.. {
            let is_new_line = self.skip_line_ends();
            let item = self.peek(0);
            let has_key = item.kind == Atom && self.peek(1).kind == Equals;
            let is_an_item = self.rest_of_line().iter().any(|mark| mark.kind == RightCurlyBracket);
            match item.kind {
                kind if kind == opener.closer().0 => break,
                Comma => return item.slip("there is a comma too many"),
                Eof | RightSquareBracket | RightCurlyBracket => return opener.unclosed(),
                _ if is_list && has_key && (place == 0 || (is_new_line && is_an_item)) => return item.slip(BRACED),
                _ if is_list && has_key => return opener.unclosed(),
                LeftCurlyBracket if !is_list && place == 0 => return opener.slip(SEVERAL),
                LeftCurlyBracket | LeftSquareBracket if !is_list => return opener.unclosed(),
                _ if is_list => {}
                _ if item.is_string() || item.text.starts_with(char::is_numeric) => {
                    self.key(&format!("`{}` has no key; {SEVERAL}", shortened(item.text)))?
                }
                _ => self.key(&format!("`{}` needs the form `key = value`", shortened(item.text)))?,
            }
            self.value(depth)?;
            let last = self.marks[self.next - 1];
            let is_new_line = self.skip_line_ends();
            let next = self.peek(0);
            let is_a_statement = self.peek(1).kind == Equals
                || (next.kind == LeftSquareBracket && self.peek(1).kind != LeftCurlyBracket);
            match next.kind {
                Comma => self.next += 1,
                kind if kind == opener.closer().0 => break,
                RightCurlyBracket if last.kind == next.kind && !is_new_line => {
                    return next.slip("there is a `}` too many");
                }
                Eof | RightSquareBracket | RightCurlyBracket => return opener.unclosed(),
                _ if is_new_line && (is_a_statement || !is_list) => return opener.unclosed(),
                _ if next.is_note() => return next.slip(NOTE),
                Equals => {
                    let first = last.text.split([' ', ';', '.']).next().unwrap_or_default();
                    return last.slip(format!("a comma is missing after `{}`", shortened(first)));
                }
                _ => return last.slip(format!("a comma is missing after `{}`", shortened(last.text))),
            }
        }
        Ok(_ = self.take())
    }
}
