//! A TOML file as a tree that keeps the order of its keys, and where each thing was typed.

use std::ops::Range;

use toml::{Spanned, de::DeValue};

/// The span of a value that the file lacks, or gives wrongly.
pub const NOWHERE: Range<usize> = usize::MAX..usize::MAX;

pub type KeyValue<'a> = (Spanned<String>, Node<'a>);

#[derive(Clone)]
pub struct Node<'a> {
    pub span: Range<usize>,
    pub shape: Shape<'a>,
}

#[derive(Clone)]
pub enum Shape<'a> {
    Table(Vec<KeyValue<'a>>),
    List(Vec<Node<'a>>),
    Plain(DeValue<'a>),
    /// Reads as whatever is wanted, so that the rest of the file can be checked.
    StandIn,
}

impl<'a> Node<'a> {
    pub const STAND_IN: Self = Self { span: NOWHERE, shape: Shape::StandIn };

    pub fn new(value: Spanned<DeValue<'a>>) -> Self {
        let span = value.span();
        let shape = match value.into_inner() {
            DeValue::Table(table) => {
                let entry = |(key, value): (Spanned<_>, _)| {
                    (Spanned::new(key.span(), String::from(key.into_inner())), Node::new(value))
                };
                let mut entries: Vec<KeyValue> = table.into_iter().map(entry).collect();
                entries.sort_by_key(|(key, _)| key.span().start);
                Shape::Table(entries)
            }
            DeValue::Array(list) => Shape::List(list.into_iter().map(Node::new).collect()),
            plain => Shape::Plain(plain),
        };
        Self { span, shape }
    }

    /// TOML takes `[Red]` and `[[red.formations]]` for two tables. Gives false if they cannot be one.
    pub fn absorb(&mut self, other: Self, text: &str) -> bool {
        let is_headed = |list: &[Node]| list.first().is_some_and(|first| text[first.span.start..].starts_with("[["));
        match (&mut self.shape, other.shape) {
            (Shape::Table(entries), Shape::Table(more)) => entries.extend(more),
            (Shape::List(list), Shape::List(more)) if is_headed(list) && is_headed(&more) => {
                list.extend(more);
                list.sort_by_key(|node| node.span.start);
            }
            _ => return false,
        }
        true
    }

    /// What was typed, to follow "is".
    pub fn describe(&self, text: &str) -> String {
        match self.shape {
            Shape::Table(_) => "a table of keys".into(),
            Shape::List(_) => "a list".into(),
            _ => crate::content::problem::shortened(text.get(self.span.clone()).unwrap_or_default()),
        }
    }
}
