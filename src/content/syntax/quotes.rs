//! Slips with quotes. They change what the rest of a line or a file means, so they are looked for first.

const CURLY: [char; 7] = ['“', '”', '„', '«', '»', '″', '＂'];
const HAS_CURLY_QUOTES: &str = "this line has curly quotes; type straight ones, like \"this\"";

pub fn is_quote(letter: char) -> bool {
    letter == '"' || CURLY.contains(&letter)
}

/// The first block of text in triple quotes that is not opened or closed rightly. The parser notices only far below.
pub fn spoilt_block(text: &str) -> Option<(usize, String)> {
    let mut open: Option<(usize, &str)> = None;
    for (number, line) in (1..).zip(text.split('\n')) {
        let is_mark = |letter| is_quote(letter) || "'‘’".contains(letter);
        let mut triples = line.split(|letter| !is_mark(letter)).filter(|run| run.chars().count() >= 3);
        let is_key = |key: &str| key.trim().chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-');
        let opens_another = line.split_once('=').is_some_and(|(key, value)| is_key(key) && value.trim() == "\"\"\"");
        if open.is_none() && line.trim_start().starts_with('#') {
            continue;
        }
        match (open, triples.next()) {
            (_, Some(run)) if !run.is_ascii() && !run.contains("\"\"\"") && !run.contains("'''") => {
                return Some((number, HAS_CURLY_QUOTES.into()));
            }
            (Some(_), Some(_)) if opens_another => break,
            (Some((_, quotes)), Some(run)) if run.contains(quotes) => open = None,
            (None, Some(run)) if triples.next().is_none() && run.len() < 6 => {
                open = ["\"\"\"", "'''"].into_iter().find(|quotes| run.contains(quotes)).map(|quotes| (number, quotes));
            }
            _ => {}
        }
    }
    open.map(|(line, quotes)| (line, format!("the text that begins here has no end; close it with {quotes}")))
}

/// What is wrong with the quotes of a line that has been found to be at fault, if anything is.
pub fn slip_in(line: &str) -> Option<String> {
    let mut values = line.split(['=', '[', ',']).skip(1).map(str::trim_start);
    let opens_curly = values.any(|value| value.starts_with(CURLY) || value.starts_with(['‘', '’']));
    let line = line.replace("\\\"", "").replace("\"\"\"", "");
    let quotes = line.matches('"').count();
    let is_inches =
        quotes == 1 && line.split('"').next().is_some_and(|it| it.trim_end_matches(char::is_numeric).ends_with("= "));
    Some(match quotes % 2 == 1 {
        is_odd if opens_curly || (is_odd && line.contains(CURLY)) => HAS_CURLY_QUOTES.into(),
        true if is_inches && !line.contains("= \"") => "distances are in cells; leave out the \"".into(),
        true => "a quote on this line has no partner; for one inside a name, type \\\", and put text of several \
                 lines between \"\"\" and \"\"\""
            .into(),
        false => return None,
    })
}
