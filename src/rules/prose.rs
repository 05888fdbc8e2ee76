//! Numbers and lists in a sentence.

/// "1 unit", "2 units".
pub fn count<N: std::fmt::Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// "A", "A and B", "A, B and C".
pub fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The least score of a D6 that succeeds: "5+", or "6".
pub fn score(needs: impl Into<i16>) -> String {
    match needs.into() {
        6 => "6".into(),
        needs => format!("{needs}+"),
    }
}

/// "+1", "−2".
pub fn signed(amount: i8) -> String {
    format!("{}{}", if amount < 0 { '−' } else { '+' }, amount.unsigned_abs())
}
