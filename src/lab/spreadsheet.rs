//! A player's text, as a cell that a spreadsheet leaves alone.

use crate::terminal::harmless;

/// A spreadsheet reads dates in its owner's language. These are English, French, German, Spanish, Italian,
/// Portuguese and Dutch, and any start of three letters or more counts.
const MONTHS_AND_DAYS: &str = "january february march april may june july august september october november december \
    monday tuesday wednesday thursday friday saturday sunday \
    janvier février mars avril mai juin juillet août septembre octobre novembre décembre \
    jänner märz mrz juni juli oktober dezember \
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre \
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre \
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro januari februari maart mrt mei augustus";

/// The other words that may stand among the figures of a date, a time or a sum of money.
const BETWEEN_FIGURES: &str = "a p am pm e t z de of st nd rd th 年 月 日 時 分 년 월 일 usd eur gbp chf kr zł r";

const TRUTHS: &str = "true false vrai faux wahr falsch verdadero verdadeiro falso vero waar onwaar";

/// An apostrophe keeps it from being taken for a formula, a number, a date or a truth value.
pub fn cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '#', '＝', '＋', '－', '＠']);
    let mark = if is_formula || is_value(text) { "'" } else { "" };
    // Where semicolons part the columns, what follows one would be a cell of its own.
    format!("{mark}{}", harmless(&text.replace([';', '\t', '\r', '\n'], ",")))
}

fn is_value(text: &str) -> bool {
    let lower = text.trim().to_lowercase();
    let is_among = |list: &str, word: &str| list.split_whitespace().any(|known| known == word);
    let suits_a_figure = |word: &str| {
        is_among(BETWEEN_FIGURES, word)
            || (word.chars().count() >= 3 && MONTHS_AND_DAYS.split_whitespace().any(|name| name.starts_with(word)))
    };
    let mut words = lower.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let has_figures = lower.contains(char::is_numeric) || !lower.contains(char::is_alphabetic);
    (has_figures && words.all(suits_a_figure)) || is_among(TRUTHS, &lower) || lower.parse::<f64>().is_ok()
}
