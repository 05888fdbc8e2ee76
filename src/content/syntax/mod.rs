//! Text that is not TOML at all, explained to someone who typed it.

mod punctuation;
mod quotes;

use std::ops::Range;

use toml::{
    Spanned,
    de::{DeTable, DeValue, Error},
};

use super::{Problem, Problems, Source, problem::shortened};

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
        let word = parsed.bare_words.get(parsed.bare_words.partition_point(|word| word.end <= start(error)));
        word.is_some_and(|word| word.start <= start(error))
    };
    match errors.iter().filter(|error| !is_bare_word(error)).min_by_key(|error| start(error)) {
        Some(first) => Err(Problems(vec![explain(source, first)])),
        None => Ok(parsed),
    }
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
            // Inside braces, the parser goes on past a missing `=`.
            let follows_a_sign = text[..span.start].trim_end().ends_with(['=', '[', ',']);
            if is_at_fault
                && follows_a_sign
                && typed.starts_with(char::is_alphanumeric)
                && !typed.contains(quotes::is_quote)
            {
                *plain = DeValue::String(typed.into());
                found.push(span);
            }
        }
    }
}

/// After a lost quote or bracket the parser's other errors are echoes, so only the first is told.
fn explain(source: &Source, error: &Error) -> Problem {
    let text = &source.text;
    let noticed = source.line_at(start(error));
    let line_of = |line: usize| text.split('\n').nth(line - 1).unwrap_or_default();
    let slip = punctuation::first_slip(text).map(|slip| (source.line_at(slip.at), slip.cause));
    let slip = slip.filter(|(line, _)| *line <= noticed);
    let is_first = |block: usize| match slip {
        Some((line, _)) => block <= line || line_of(line).contains("\"\"\""),
        None => block <= noticed,
    };
    let (line, cause) = quotes::spoilt_block(text).filter(|(line, _)| is_first(*line)).unwrap_or_else(|| {
        let (line, cause) = slip.unwrap_or_else(|| (noticed, reworded(error, text)));
        (line, quotes::slip_in(line_of(line)).filter(|_| !cause.contains("backslash")).unwrap_or(cause))
    });
    Problem { origin: source.origin.clone(), line: Some(line), cause }
}

/// For a fault within one key or value.
fn reworded(error: &Error, text: &str) -> String {
    let message = error.message().trim();
    if ["escape", "unicode value", "multi-line basic string"].iter().any(|sign| message.contains(sign))
        && text.contains('\\')
    {
        "a backslash has a special meaning in \"quotes\"; write a path with / instead, or type \\\\".into()
    } else if message.contains("leading zero") {
        "a number cannot start with 0; type 2 for 02".into()
    } else if let (true, Some(key)) = (message.contains("duplicate key"), error.span().and_then(|span| text.get(span)))
    {
        let is_a_heading = error.span().is_some_and(|span| text[span.end..].trim_start_matches(' ').starts_with(']'));
        let advice = match is_a_heading {
            true => "delete one of the two, or if there may be several, put [[double brackets]] round each heading",
            false => "delete one of the two, or put the [heading] that is missing between them",
        };
        format!("duplicate key `{}`: {advice}", shortened(key))
    } else if message.contains("invalid unquoted key") {
        "a key has only the letters a to z, digits and the plain hyphen -, unless it is in \"quotes\"".into()
    } else {
        message.into()
    }
}
