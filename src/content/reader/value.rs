//! One value, read as the type that is asked for, or else reported and stood in for.

use std::collections::BTreeSet;

use serde::de::{
    Deserializer, IntoDeserializer, Visitor,
    value::{BorrowedStrDeserializer, MapAccessDeserializer, MapDeserializer, SeqDeserializer},
};
use toml::{
    Spanned,
    de::{DeValue, ValueDeserializer},
};

use super::{
    Notes, Obstacle, UNNAMED, flag, hints,
    node::{KeyValue, Node, Shape},
};
use crate::content::{normalise, problem::shortened};

const NUMBER: &str = "a whole number";
const TABLE: &str = "keys in {braces} or under a [heading]";

pub struct Reader<'a, 'de> {
    node: Node<'de>,
    /// What to call the value; `None` for the whole file.
    label: Option<String>,
    notes: &'a Notes<'a>,
}

impl<'a, 'de> Reader<'a, 'de> {
    pub fn new(node: Node<'de>, label: Option<String>, notes: &'a Notes<'a>) -> Self {
        Self { node, label, notes }
    }

    fn wrong_type(&self, expected: &str) {
        let is_quoted = matches!(&self.node.shape, Shape::Plain(DeValue::String(text))
            if text.parse::<i64>().is_ok() && expected == NUMBER);
        self.notes.fault(self.node.span.clone(), || {
            let label = self.label.as_deref().unwrap_or_default();
            let found = self.node.describe(self.notes.text);
            format!(
                "{label} is {found}; expected {expected}{}",
                if is_quoted { ", without quotes" } else { hints::example(label) }
            )
        });
    }

    /// Leaves a stand-in, which reads as a table with no keys, in place of anything else.
    fn take_entries(&mut self) -> Vec<KeyValue<'de>> {
        if let Shape::Table(entries) = &mut self.node.shape {
            return std::mem::take(entries);
        }
        self.wrong_type(TABLE);
        self.node = Node::STAND_IN;
        Vec::new()
    }

    fn pairs(&self, entries: Vec<KeyValue<'de>>) -> MapDeserializer<'de, impl Iterator<Item = (Self, Self)>, Obstacle> {
        MapDeserializer::new(entries.into_iter().map(|(key, node)| {
            let label = Some(format!("`{}`", shortened(key.get_ref())));
            let key = Node { span: key.span(), shape: Shape::Plain(DeValue::String(key.into_inner().into())) };
            (Self::new(key, None, self.notes), Self::new(node, label, self.notes))
        }))
    }

    /// Lets the `toml` crate read a string, a number or the like.
    fn plain<T>(self, read: impl FnOnce(ValueDeserializer<'de>) -> Result<T, toml::de::Error>) -> Result<T, Obstacle> {
        let Node { span, shape } = self.node;
        let value = if let Shape::Plain(value) = shape { value } else { DeValue::String(UNNAMED.into()) };
        read(Spanned::new(span.clone(), value).into())
            .map_err(|error| Obstacle::Refused(error.message().into(), Some(span)))
    }
}

impl<'de> IntoDeserializer<'de, Obstacle> for Reader<'_, 'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Reader<'_, 'de> {
    type Error = Obstacle;

    fn deserialize_any<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Obstacle> {
        match self.node.shape {
            Shape::Table(_) => {
                let entries = self.take_entries();
                visitor.visit_map(self.pairs(entries))
            }
            Shape::List(_) => self.deserialize_seq(visitor),
            // Not by way of the `toml` crate, whose own error would hide that a key is unknown.
            Shape::Plain(DeValue::String(text)) => visitor.visit_str(&text).map_err(|stop| match stop {
                Obstacle::Refused(cause, None) => Obstacle::Refused(cause, Some(self.node.span)),
                stop => stop,
            }),
            _ => self.plain(|value| value.deserialize_any(visitor)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Obstacle> {
        self.notes.flags.borrow_mut().insert(self.node.span.start);
        let value = match &self.node.shape {
            Shape::Plain(DeValue::Boolean(value)) => Some(*value),
            Shape::Plain(DeValue::String(word)) => flag(word),
            _ => None,
        };
        if value.is_none() {
            self.wrong_type("true or false");
        }
        visitor.visit_bool(value.unwrap_or(false))
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Obstacle> {
        let Shape::Plain(DeValue::Integer(number)) = &self.node.shape else {
            self.wrong_type(NUMBER);
            // Out of every range, so that it cannot clash with a number that was typed.
            return visitor.visit_i64(i64::MAX);
        };
        visitor.visit_i64(i64::from_str_radix(number.as_str(), number.radix()).unwrap_or_else(|_| {
            self.wrong_type("a number of fewer digits");
            i64::MAX
        }))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Obstacle> {
        if matches!(self.node.shape, Shape::Plain(DeValue::String(_))) {
            return self.deserialize_any(visitor);
        }
        self.wrong_type("text in \"quotes\"");
        visitor.visit_str(UNNAMED)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Obstacle> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Obstacle> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Obstacle> {
        let label = self.label.as_ref().map(|label| format!("an item of {label}"));
        let items = match self.node.shape {
            Shape::List(items) => items,
            _ => {
                let is_table = matches!(self.node.shape, Shape::Table(_));
                self.wrong_type(if is_table {
                    "a list in [brackets], or [[double brackets]] round a heading"
                } else {
                    "a list in [brackets]"
                });
                // Not empty, which would be a second problem.
                vec![Node::STAND_IN]
            }
        };
        let items = items.into_iter().map(|node| Reader::new(node, label.clone(), self.notes));
        SeqDeserializer::new(items).deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Obstacle> {
        let mut entries = self.take_entries();
        let mut seen = BTreeSet::new();
        entries.retain(|(key, node)| {
            let is_new = seen.insert(normalise(key.get_ref()));
            if !is_new {
                self.notes.twice(key);
            }
            is_new && !self.notes.has_strayed(self.label.as_deref(), key, node)
        });
        visitor.visit_map(self.pairs(entries))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        mut self,
        name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Obstacle> {
        if let (true, &[start, end, value]) = (name.ends_with("_Spanned"), keys) {
            let span = self.node.span.clone();
            let parts = [(start, Part::Offset(span.start)), (end, Part::Offset(span.end)), (value, Part::Value(self))];
            let parts = parts.into_iter().map(|(key, part)| (BorrowedStrDeserializer::new(key), part));
            return visitor.visit_map(SpannedParts { parts, next: None });
        }
        if self.label.is_none() {
            self.notes.top_keys.set(keys);
        }
        let entries = self.take_entries();
        let entries = self.notes.fit((name, keys), &self.node.span, entries);
        self.notes.outer.borrow_mut().push((self.label.clone(), (name, keys)));
        let value = visitor.visit_map(self.pairs(entries));
        self.notes.outer.borrow_mut().pop();
        value.map_err(|stop| match stop {
            Obstacle::Refused(cause, None) => Obstacle::Refused(cause, Some(self.node.span.clone())),
            stop => self.notes.learn((name, keys), stop),
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        mut self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Obstacle> {
        if !matches!(self.node.shape, Shape::Table(_)) {
            return self.plain(|value| value.deserialize_enum(name, variants, visitor));
        }
        let entries = self.take_entries();
        visitor.visit_enum(MapAccessDeserializer::new(self.pairs(entries)))
    }

    serde::forward_to_deserialize_any! {
        u8 u16 u32 u64 i8 i16 i32 f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct
        identifier ignored_any
    }
}

enum Part<'a, 'de> {
    Offset(usize),
    Value(Reader<'a, 'de>),
}

/// `Spanned` asks for a struct of its start, its end and its value.
struct SpannedParts<'a, 'de, I> {
    parts: I,
    next: Option<Part<'a, 'de>>,
}

impl<'a, 'de, I> serde::de::MapAccess<'de> for SpannedParts<'a, 'de, I>
where
    I: Iterator<Item = (BorrowedStrDeserializer<'de, Obstacle>, Part<'a, 'de>)>,
{
    type Error = Obstacle;

    fn next_key_seed<K: serde::de::DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Obstacle> {
        let Some((key, part)) = self.parts.next() else { return Ok(None) };
        self.next = Some(part);
        seed.deserialize(key).map(Some)
    }

    fn next_value_seed<V: serde::de::DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Obstacle> {
        match self.next.take() {
            Some(Part::Offset(offset)) => seed.deserialize(offset.into_deserializer()),
            Some(Part::Value(reader)) => seed.deserialize(reader),
            None => Err(Obstacle::Missing("value")),
        }
    }
}
