//! Keys that take either one thing or a list of them.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{self, SeqAccess, Visitor, value::SeqAccessDeserializer},
};
use toml::Spanned;

use super::CellText;
use crate::content::checker::Word;

/// `"hold"`, or `["hold", "delay"]`.
pub enum WordOrList {
    One(String),
    List(Vec<Word>),
}

pub type WordsText = Spanned<WordOrList>;

pub fn words(text: &WordsText) -> Vec<Word> {
    match text.get_ref() {
        WordOrList::One(word) => vec![Spanned::new(text.span(), word.clone())],
        WordOrList::List(words) => words.clone(),
    }
}

impl<'de> Deserialize<'de> for WordOrList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = WordOrList;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text in \"quotes\", or a list of them in [brackets]")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<WordOrList, E> {
                Ok(WordOrList::One(word.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<WordOrList, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(items)).map(WordOrList::List)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

/// An item of `[3, 4]`, or of `[[3, 4], [3, 5]]`.
pub enum NumberOrCell {
    Number(i64),
    Cell(Vec<i64>),
}

pub type CellsText = Spanned<Vec<Spanned<NumberOrCell>>>;

pub fn cells(text: &CellsText) -> Vec<CellText> {
    let numbers = |item: &Spanned<NumberOrCell>| match item.get_ref() {
        NumberOrCell::Number(number) => vec![*number],
        NumberOrCell::Cell(numbers) => numbers.clone(),
    };
    let items = text.get_ref();
    if !items.is_empty() && items.iter().all(|item| matches!(item.get_ref(), NumberOrCell::Number(_))) {
        return vec![Spanned::new(text.span(), items.iter().flat_map(numbers).collect())];
    }
    items.iter().map(|item| Spanned::new(item.span(), numbers(item))).collect()
}

impl<'de> Deserialize<'de> for NumberOrCell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = NumberOrCell;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("cells, as in [[3, 4], [3, 5]]")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<NumberOrCell, E> {
                Ok(NumberOrCell::Number(number))
            }

            /// It is reported with the other cells that are not two numbers.
            fn visit_str<E: de::Error>(self, _: &str) -> Result<NumberOrCell, E> {
                Ok(NumberOrCell::Cell(Vec::new()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<NumberOrCell, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(items)).map(NumberOrCell::Cell)
            }
        }
        deserializer.deserialize_any(Either)
    }
}
