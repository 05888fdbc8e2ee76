//! Sets of playing cards, in the words that a file or a crib has for them.

use std::ops::RangeInclusive;

use super::{
    cards::{Card, Rank, Suit},
    side::Side,
};

fn all() -> impl Iterator<Item = Card> {
    Card::full_pack().chain([Card::Joker])
}

/// Each word with its cards, the largest sets first.
pub fn words() -> Vec<(String, Vec<Card>)> {
    let set = |word: &str, has: &dyn Fn(Card) -> bool| (word.to_lowercase(), all().filter(|&it| has(it)).collect());
    let mut words =
        vec![set("all", &|card| card != Card::Joker), set("number", &|it| it.rank().is_some_and(|it| !it.is_court()))];
    words.extend(Side::BOTH.map(|side| set(side.colour(), &|card| card.suit().map(Suit::side) == Some(side))));
    words.extend(Suit::ALL.map(|suit| set(suit.name(), &|card| card.suit() == Some(suit))));
    words.push(set("court", &Card::is_court));
    words.extend(Rank::all().map(|rank| set(rank.name(), &|card| card.rank() == Some(rank))));
    words.push(set("joker", &|card| card == Card::Joker));
    words
}

/// The cards that every word of a phrase covers, as in "red court", "sevens" or "10S". The error is a word that is none.
pub fn read(phrase: &str) -> Result<Vec<Card>, String> {
    let known = words();
    let mut cards: Vec<Card> = all().collect();
    let phrase = phrase.to_lowercase();
    let mut typed: Vec<&str> =
        phrase.split([' ', '-']).filter(|word| !matches!(*word, "" | "of" | "card" | "cards")).collect();
    typed.first().ok_or(phrase.clone())?;
    if let Some(ranks) = take_range(&mut typed) {
        cards.retain(|card| card.rank().is_some_and(|rank| ranks.contains(&rank)));
    }
    for word in typed {
        let is_meant = |name: &str| [word, word.trim_end_matches('s'), word.trim_end_matches("es")].contains(&name);
        let named = known.iter().find(|(name, _)| is_meant(name) || name.strip_suffix('s') == Some(word));
        let coded: Vec<Card> = all()
            .filter(|card| card.to_string().eq_ignore_ascii_case(word) || card.short_name().eq_ignore_ascii_case(word))
            .collect();
        let covered = named.map(|(_, cards)| cards).or(Some(&coded).filter(|it| !it.is_empty())).ok_or(word)?;
        cards.retain(|card| covered.contains(card));
    }
    Ok(cards)
}

/// From the end of a phrase: "2-10", or "7 to king".
fn take_range(words: &mut Vec<&str>) -> Option<RangeInclusive<Rank>> {
    let rank = |word: &str| {
        Rank::all().find(|rank| [rank.index(), rank.name()].iter().any(|it| it.eq_ignore_ascii_case(word)))
    };
    let (low, high, length) = match words[..] {
        [.., low, "to", high] => (low, high, 3),
        [.., low, high] if low.parse::<u8>().is_ok() => (low, high, 2),
        _ => return None,
    };
    let ranks = rank(low)?..=rank(high)?;
    words.truncate(words.len() - length);
    Some(ranks)
}

/// As few phrases as will do.
pub fn phrases(cards: &[Card]) -> Vec<String> {
    let singles = words();
    let pairs = singles.iter().flat_map(|(first, cards)| {
        singles.iter().map(move |(second, others)| {
            (format!("{first} {second}"), cards.iter().copied().filter(|card| others.contains(card)).collect())
        })
    });
    let mut sets: Vec<(String, Vec<Card>)> = all().map(|card| (card.to_string(), vec![card])).collect();
    sets.extend(singles.iter().cloned().chain(pairs));
    sets.retain(|(_, set)| !set.is_empty() && set.iter().all(|card| cards.contains(card)));
    sets.sort_by_key(|(_, set)| std::cmp::Reverse(set.len()));
    let mut left = cards.to_vec();
    let mut phrases = Vec::new();
    for (phrase, set) in sets {
        if set.iter().all(|card| left.contains(card)) {
            left.retain(|card| !set.contains(card));
            phrases.push(phrase);
        }
    }
    phrases
}
