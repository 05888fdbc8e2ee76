//! Text that is not TOML at all, explained to someone who typed it.

use toml::{Spanned, de::DeTable};

use super::{Problem, Problems, Source, problem::MOST_PROBLEMS};

pub fn parse(source: &Source) -> Result<Spanned<DeTable<'_>>, Problems> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    if errors.is_empty() {
        return Ok(table);
    }
    // After a lost quote or bracket the parser's other errors are echoes. These slips mislead it in nothing.
    let is_slip = |error: &&toml::de::Error| {
        ["must be quoted", "duplicate key", "invalid boolean"].iter().any(|slip| error.message().contains(slip))
    };
    let slips = errors.iter().take_while(is_slip).count();
    let problem = |error: &toml::de::Error| {
        let line = source.line_at(error.span().map_or(0, |span| span.start));
        let text_of = |line: usize| source.text.lines().nth(line - 1).unwrap_or_default();
        // A map in curly quotes is only noticed on its first row.
        let opens_a_map = |line| opens_with_a_curly_quote(text_of(line)) && !text_of(line).contains('"');
        let line = if line > 1 && opens_a_map(line - 1) { line - 1 } else { line };
        let cause = advice(text_of(line), error.message());
        Problem { origin: source.origin.clone(), line: Some(line), cause }
    };
    let mut problems: Vec<Problem> = errors[..slips.clamp(1, MOST_PROBLEMS)].iter().map(problem).collect();
    problems.sort_by_key(|problem| problem.line);
    problems.dedup_by_key(|problem| problem.line);
    Err(Problems(problems))
}

const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '«', '»'];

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
        "this line has curly quotes; type straight ones, like \"this\"".into()
    } else if message.contains("escape") || message.contains("unicode value") {
        "a backslash has a special meaning in \"quotes\"; write a path with / instead".into()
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
