//! What a file may hold, but its writer is unlikely to have meant.

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{Problem, Source, normalise, problem::MOST_PROBLEMS};

/// Keys whose text may have line breaks.
const PROSE: [&str; 3] = ["subtitle", "briefing", "summary"];

/// In order of line. A file that is not TOML has none.
pub fn of(source: &Source) -> Vec<Problem> {
    let Ok(table) = DeTable::parse(&source.text) else { return Vec::new() };
    let top = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    let mut found = Vec::new();
    note_escapes(source, &top, false, &mut found);
    let sides = || ["red", "black"].into_iter().flat_map(|side| under(&top, side));
    note_namesakes(source, "both sides are", sides().collect(), &mut found);
    note_namesakes(source, "two towns are", under(&top, "towns"), &mut found);
    note_namesakes(source, "two objectives are", under(&top, "objectives"), &mut found);
    for side in sides() {
        note_namesakes(source, "two formations of this army are", under(side, "formations"), &mut found);
        note_namesakes(source, "two divisions of this army are", under(side, "divisions"), &mut found);
    }
    found.sort_by_key(|(at, _)| *at);
    found.into_iter().take(MOST_PROBLEMS).map(|(at, cause)| source.problem_at(at, cause)).collect()
}

type Typed<'a> = Spanned<DeValue<'a>>;

/// The value of a key, or its items if it is a list.
fn under<'t, 'a>(table: &'t Typed<'a>, key: &str) -> Vec<&'t Typed<'a>> {
    let entries = table.get_ref().as_table().into_iter().flatten();
    let values = entries.filter(|(typed, _)| normalise(typed.get_ref()) == key).map(|(_, value)| value);
    values.flat_map(|value| value.get_ref().as_array().map_or(vec![value], |items| items.iter().collect())).collect()
}

fn note_namesakes(source: &Source, what: &str, tables: Vec<&Typed>, found: &mut Vec<(usize, String)>) {
    let mut seen = std::collections::BTreeSet::new();
    for name in tables.into_iter().flat_map(|table| under(table, "name")) {
        if name.get_ref().as_str().is_some_and(|name| !seen.insert(normalise(name))) {
            let typed = &source.text[name.span()];
            found.push((name.span().start, format!("{what} called {typed}, so the log cannot tell them apart")));
        }
    }
}

fn note_escapes(source: &Source, value: &Typed, is_prose: bool, found: &mut Vec<(usize, String)>) {
    match value.get_ref() {
        DeValue::Table(table) => {
            for (key, value) in table {
                note_escapes(source, value, PROSE.contains(&&*normalise(key.get_ref())), found);
            }
        }
        DeValue::Array(items) => items.iter().for_each(|item| note_escapes(source, item, is_prose, found)),
        DeValue::String(_) => {
            let escape = stray_escape(&source.text[value.span()], is_prose);
            found.extend(
                escape.map(|escape| (value.span().start, format!("{escape}; for a backslash itself, type \\\\"))),
            );
        }
        _ => {}
    }
}

/// Names the first backslash in a string, as it was typed with its quotes, that stands for something unseen.
pub(super) fn stray_escape(typed: &str, is_prose: bool) -> Option<String> {
    let mut rest = typed.strip_prefix('"')?;
    loop {
        rest = rest.split_once('\\')?.1;
        let (length, meaning) = match rest.chars().next()? {
            'n' | 'r' if !is_prose || (rest.starts_with('r') && !rest.starts_with("r\\n")) => (1, Some("a line break")),
            't' if !is_prose => (1, Some("a tab")),
            'b' => (1, Some("a backspace")),
            'f' => (1, Some("a page break")),
            'e' => (1, Some("a control character")),
            code @ ('x' | 'u' | 'U') => {
                let length = if code == 'x' {
                    3
                } else if code == 'u' {
                    5
                } else {
                    9
                };
                let letter = u32::from_str_radix(rest.get(1..length)?, 16).ok().and_then(char::from_u32)?;
                (length, letter.is_control().then_some("a control character"))
            }
            other => (other.len_utf8(), None),
        };
        if let Some(meaning) = meaning {
            return Some(format!("the backslash in `\\{}` makes {meaning}", &rest[..length]));
        }
        rest = &rest[length..];
    }
}
