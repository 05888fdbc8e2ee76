//! Checks the values in a TOML file, and gathers every problem with its line.

use std::{
    fmt::Display,
    ops::{Range, RangeInclusive},
};

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::{
    Problem, Problems, Source, nearest, normalise,
    problem::{MOST_PROBLEMS, unknown},
    reader::{self, Fault, NOWHERE, Reading, UNNAMED},
    syntax,
};

pub type Word = Spanned<String>;
pub type Number = Spanned<i64>;

/// The newest layout of scenario, ruleset and gun files that this version reads.
const FORMAT: i64 = 1;

pub struct Checker<'a> {
    pub source: &'a Source,
    problems: Vec<Problem>,
    /// Where a key or a value could not be read. Whatever else seems wrong there is an echo.
    gaps: Vec<usize>,
    /// Each is reported at the end, unless its value turns out to be wrong with quotes too.
    bare_words: Vec<Fault>,
}

impl<'a> Checker<'a> {
    /// Parses the file as a `T`, and starts checking it.
    ///
    /// If `T` has a `format` key, as every file that players write does, then unknown keys, missing keys
    /// and wrong types are kept for `finish`, and `T` has stand-ins for them. Any other `T` is refused here.
    pub fn open<T: DeserializeOwned>(source: &'a Source) -> Result<(T, Self), Problems> {
        let Reading { value, faults, bare_words, has_format } = reader::read(&source.text, syntax::parse(source)?);
        let gaps = faults.iter().map(|fault| fault.span.start).collect();
        let mut checker = Self { source, problems: Vec::new(), gaps, bare_words };
        for fault in faults {
            checker.report_line(source.line_at(fault.span.start), fault.cause);
        }
        match value {
            Some(value) if has_format || (checker.problems.is_empty() && checker.bare_words.is_empty()) => {
                Ok((value, checker))
            }
            _ => checker.finish(None),
        }
    }

    fn would_report(&self, span: &Range<usize>) -> bool {
        self.problems.len() < MOST_PROBLEMS && *span != NOWHERE && !self.gaps.iter().any(|gap| span.contains(gap))
    }

    pub fn report(&mut self, span: Range<usize>, cause: impl Into<String>) {
        self.bare_words.retain(|word| word.span != span);
        if self.would_report(&span) {
            self.report_line(self.source.line_at(span.start), cause);
        }
    }

    pub fn report_line(&mut self, line: usize, cause: impl Into<String>) {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push(Problem { origin: self.source.origin.clone(), line: Some(line), cause: cause.into() });
        }
    }

    pub fn count(&self) -> usize {
        self.problems.len()
    }

    pub fn format(&mut self, format: Option<&Number>) {
        if let Some(format) = format.filter(|format| *format.get_ref() != FORMAT) {
            let cause =
                format!("format {} is not one that this version reads; it reads format {FORMAT}", format.get_ref());
            self.report(format.span(), cause);
        }
    }

    /// The number, or after reporting it the least allowed, so that checking can go on.
    pub fn within<T>(&mut self, key: &str, number: &Number, allowed: RangeInclusive<T>) -> T
    where
        T: TryFrom<i64> + PartialOrd + Copy + Display,
    {
        let value = T::try_from(*number.get_ref()).ok().filter(|value| allowed.contains(value));
        value.unwrap_or_else(|| {
            let (least, most) = allowed.into_inner();
            self.report(number.span(), format!("`{key}` is {}, but must be from {least} to {most}", number.get_ref()));
            least
        })
    }

    /// As `within`, for a key that may be left out.
    pub fn optional<T>(&mut self, key: &str, number: &Option<Number>, allowed: RangeInclusive<T>) -> Option<T>
    where
        T: TryFrom<i64> + PartialOrd + Copy + Display,
    {
        number.as_ref().map(|number| self.within(key, number, allowed))
    }

    pub fn pick<'n, T>(&mut self, what: &str, word: &Word, known: impl IntoIterator<Item = (&'n str, T)>) -> Option<T> {
        let typed = normalise(word.get_ref());
        let mut names = Vec::new();
        for (name, value) in known {
            if normalise(name) == typed {
                return Some(value);
            }
            names.push(name);
        }
        if self.would_report(&word.span()) && !names.contains(&UNNAMED) {
            let is_bare = self.bare_words.iter().any(|bare| bare.span == word.span());
            self.report(
                word.span(),
                unknown(what, word.get_ref(), names) + if is_bare { " (in \"quotes\")" } else { "" },
            );
        }
        None
    }

    /// As `pick`, but after reporting a slip it gives what was meant, so that checking can go on.
    pub fn guess<T: Copy>(&mut self, what: &str, word: &Word, known: &[(&str, T)]) -> Option<T> {
        self.pick(what, word, known.iter().copied()).or_else(|| {
            let meant = nearest(word.get_ref(), &known.iter().map(|(name, _)| *name).collect::<Vec<_>>())?;
            known.iter().find(|(name, _)| *name == meant).map(|&(_, value)| value)
        })
    }

    pub fn name(&mut self, word: &Word) -> String {
        let name = word.get_ref().split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=80).contains(&name.chars().count()) {
            self.report(word.span(), "a name or title must have from 1 to 80 characters");
        }
        name
    }

    /// `value` is `None` only where a problem has been reported.
    pub fn finish<T>(mut self, value: Option<T>) -> Result<T, Problems> {
        for word in std::mem::take(&mut self.bare_words) {
            self.report_line(self.source.line_at(word.span.start), word.cause);
        }
        self.problems.sort_by_key(|problem| problem.line);
        value.filter(|_| self.problems.is_empty()).ok_or(Problems(self.problems))
    }
}

/// Joins the lines of each paragraph, so that prose can be wrapped in the file.
pub fn prose(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join(" ")).collect::<Vec<_>>().join("\n\n")
}
