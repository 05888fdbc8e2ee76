//! Text that is not TOML at all, explained to someone who typed it.

use std::ops::Range;

use toml::{
    Spanned,
    de::{DeTable, DeValue, Error},
};

use super::{Problem, Problems, Source, problem::MOST_PROBLEMS};

pub struct Parsed<'a> {
    pub table: DeTable<'a>,
    /// Words that lack their quotes. They are in the table as text, since the right advice depends on their keys.
    pub bare_words: Vec<Range<usize>>,
}

pub fn parse(source: &Source) -> Result<Parsed<'_>, Problems> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let mut parsed = Parsed { table: table.into_inner(), bare_words: Vec::new() };
    let mut starts: Vec<usize> = errors.iter().filter(|it| !it.message().contains("leading zero")).map(start).collect();
    starts.sort_unstable();
    for (_, value) in parsed.table.iter_mut() {
        quote_bare_words(&source.text, value, &starts, &mut parsed.bare_words);
    }
    parsed.bare_words.sort_by_key(|word| word.start);
    let is_bare_word = |error: &Error| {
        let word = parsed.bare_words.get(parsed.bare_words.partition_point(|word| word.end < start(error)));
        word.is_some_and(|word| word.start <= start(error))
    };
    if errors.iter().all(is_bare_word) { Ok(parsed) } else { Err(explain(source, &errors)) }
}

fn start(error: &Error) -> usize {
    error.span().map_or(0, |span| span.start)
}

fn quote_bare_words<'a>(
    text: &'a str,
    value: &mut Spanned<DeValue<'a>>,
    errors: &[usize],
    found: &mut Vec<Range<usize>>,
) {
    let span = value.span();
    match value.get_mut() {
        DeValue::Table(table) => table.iter_mut().for_each(|(_, value)| quote_bare_words(text, value, errors, found)),
        DeValue::Array(items) => items.iter_mut().for_each(|item| quote_bare_words(text, item, errors, found)),
        plain => {
            let typed = &text[span.clone()];
            let is_at_fault =
                errors.get(errors.partition_point(|&at| at < span.start)).is_some_and(|&at| at < span.end);
            if is_at_fault && typed.starts_with(char::is_alphanumeric) && !typed.contains(is_quote) {
                *plain = DeValue::String(typed.into());
                found.push(span);
            }
        }
    }
}

fn explain(source: &Source, errors: &[Error]) -> Problems {
    let problem = |line, cause| Problem { origin: source.origin.clone(), line: Some(line), cause };
    let lines: Vec<&str> = source.text.split('\n').collect();
    let first = errors.iter().map(start).min().map_or(1, |at| source.line_at(at));
    if let Some((line, cause)) = spoilt_block(&lines).filter(|(line, _)| *line <= first) {
        return Problems(vec![problem(line, cause)]);
    }
    // After a lost quote or bracket the parser's other errors are echoes. These slips mislead it in nothing.
    let is_slip = |error: &&Error| {
        ["must be quoted", "duplicate key", "invalid boolean"].iter().any(|slip| error.message().contains(slip))
    };
    let slips = errors.iter().take_while(is_slip).count();
    let explained = errors[..slips.clamp(1, MOST_PROBLEMS)].iter().map(|error| {
        let line = source.line_at(start(error));
        problem(line, advice(lines[line - 1], error.message()))
    });
    let mut problems: Vec<Problem> = explained.collect();
    problems.sort_by_key(|problem| problem.line);
    problems.dedup_by_key(|problem| problem.line);
    Problems(problems)
}

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '«', '»', '″', '＂'];
const HAS_CURLY_QUOTES: &str = "this line has curly quotes; type straight ones, like \"this\"";

fn is_quote(letter: char) -> bool {
    letter == '"' || CURLY_QUOTES.contains(&letter)
}

/// The first block of text in triple quotes that is not opened or closed rightly. The parser notices only far below.
fn spoilt_block(lines: &[&str]) -> Option<(usize, String)> {
    let mut open: Option<(usize, &str)> = None;
    for (number, line) in (1..).zip(lines) {
        let is_mark = |letter| is_quote(letter) || "'‘’".contains(letter);
        let mut triples = line.split(|letter| !is_mark(letter)).filter(|run| run.chars().count() >= 3);
        let is_key = |key: &str| key.trim().chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-');
        let opens_another = line.split_once('=').is_some_and(|(key, value)| is_key(key) && value.trim() == "\"\"\"");
        if open.is_none() && line.trim_start().starts_with('#') {
            continue;
        }
        match (open, triples.next()) {
            (_, Some(run)) if !run.contains("\"\"\"") && !run.contains("'''") => {
                return Some((number, HAS_CURLY_QUOTES.into()));
            }
            (Some(_), Some(_)) if opens_another => break,
            (Some((_, quotes)), Some(run)) if run.contains(quotes) => open = None,
            (None, Some(run)) if triples.next().is_none() && run.len() < 6 => {
                open = Some((number, if run.contains('"') { "\"\"\"" } else { "'''" }));
            }
            _ => {}
        }
    }
    open.map(|(line, quotes)| (line, format!("the text that begins here has no end; close it with {quotes}")))
}

fn opens_with_a_curly_quote(line: &str) -> bool {
    let mut values = line.split('=').skip(1).map(|value| value.trim_start_matches([' ', '[']));
    values.any(|value| value.starts_with(CURLY_QUOTES) || value.starts_with('‘'))
}

fn advice(line: &str, message: &str) -> String {
    let bare: String = line.split('"').step_by(2).collect();
    let bare = bare.split('#').next().unwrap_or_default();
    let has_odd_quotes = line.matches('"').count() % 2 == 1;
    let keys = bare.rsplit_once('=').map_or("", |(keys, _)| keys).split('=');
    let spaced = keys
        .filter_map(|key| key.rsplit([',', '{']).next())
        .map(str::trim)
        .find(|key| key.contains(' ') && key.chars().all(|letter| letter.is_ascii_alphabetic() || letter == ' '));
    if opens_with_a_curly_quote(line) || (has_odd_quotes && line.contains(CURLY_QUOTES)) {
        HAS_CURLY_QUOTES.into()
    } else if message.contains("escape") || message.contains("unicode value") {
        "a backslash has a special meaning in \"quotes\"; write a path with / instead, or type \\\\".into()
    } else if line.starts_with("```") {
        "this line belongs to the page that the text was copied from; delete it".into()
    } else if has_odd_quotes && !line.contains("\"\"\"") {
        "a quote on this line has no partner; for one inside a name, type \\\"".into()
    } else if let Some(key) = spaced {
        format!("a key cannot have spaces; type `{}`", key.split_whitespace().collect::<Vec<_>>().join("-"))
    } else if bare.contains(['−', '–']) {
        "this line has a dash for a minus sign; type -".into()
    } else if bare.contains("= (") || bare.contains("=(") {
        "a list goes in [square brackets]".into()
    } else if message.contains("leading zero") {
        "a number cannot start with 0; type 2 for 02".into()
    } else {
        message.trim().into()
    }
}
