//! Reads a TOML tree into any type, and goes on past unknown keys, missing keys and wrong types.
//!
//! Serde stops at its first error, and tells which keys a struct requires or refuses only by failing.
//! So each such failure is noted and the reading starts again, which the types bound to a few dozen times.

mod hints;
mod node;
mod value;

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    ops::Range,
};

use serde::de::{self, DeserializeOwned};
use toml::{Spanned, de::DeValue};

pub use node::NOWHERE;
use node::{KeyValue, Node, Shape};
use value::Reader;

use super::{
    nearest, normalise,
    problem::{MOST_PROBLEMS, shortened, unknown},
    ruleset,
    syntax::Parsed,
};

/// What a name reads as, when the file lacks it.
pub const UNNAMED: &str = "(no name)";

pub struct Fault {
    pub span: Range<usize>,
    pub cause: String,
}

pub struct Reading<T> {
    /// With a stand-in for each value at fault.
    pub value: Option<T>,
    pub faults: Vec<Fault>,
    /// Words that were read as if they had their quotes.
    pub bare_words: Vec<Fault>,
    /// Whether the type has a `format` key, as every file that players write does.
    pub has_format: bool,
}

pub fn read<T: DeserializeOwned>(text: &str, Parsed { table, bare_words }: Parsed) -> Reading<T> {
    let root = Node::new(Spanned::new(0..0, DeValue::Table(table)));
    let notes = Notes { text, ..Notes::default() };
    loop {
        notes.faults.take();
        notes.misplaced.take();
        let value = match T::deserialize(Reader::new(root.clone(), None, &notes)) {
            Ok(value) => Some(value),
            Err(Obstacle::Learnt) => continue,
            Err(stop) => {
                let span = if let Obstacle::Refused(_, Some(span)) = &stop { span.clone() } else { 0..0 };
                if span != NOWHERE {
                    notes.fault(span, || stop.to_string());
                }
                None
            }
        };
        let bare_words =
            bare_words.into_iter().take(MOST_PROBLEMS).filter_map(|word| notes.lacking_quotes(word)).collect();
        // A key that is in the wrong place is not missing too.
        let echoes: Vec<String> =
            notes.misplaced.take().into_iter().map(|key| Obstacle::Missing(key).to_string()).collect();
        let faults = notes.faults.take().into_iter().filter(|fault| !echoes.contains(&fault.cause)).collect();
        return Reading { value, faults, bare_words, has_format: notes.top_keys.get().contains(&"format") };
    }
}

/// The value of a word such as `yes` or `False`.
pub fn flag(word: &str) -> Option<bool> {
    match &*normalise(word) {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ => None,
    }
}

/// The key as a struct spells it.
fn spelling(typed: &str, keys: &[&'static str]) -> Option<&'static str> {
    let spelt = normalise(typed);
    keys.iter().copied().find(|key| key.replace('_', "-") == spelt)
}

fn belongs_at_the_top(key: &str) -> String {
    format!("`{key}` belongs above the first [heading]; here it is taken as part of the heading before it")
}

#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("the key `{0}` is missing")]
    Missing(&'static str),
    #[error("a key is unknown")]
    Unknown,
    #[error("the reading must start again")]
    Learnt,
    #[error("{0}")]
    Refused(String, Option<Range<usize>>),
}

impl de::Error for Obstacle {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Obstacle::Refused(cause.to_string(), None)
    }

    fn missing_field(key: &'static str) -> Self {
        Obstacle::Missing(key)
    }

    fn unknown_field(_: &str, _: &'static [&'static str]) -> Self {
        Obstacle::Unknown
    }
}

/// A struct, by its name and its keys.
type KnownKeys = (&'static str, &'static [&'static str]);

#[derive(Default)]
struct Notes<'a> {
    text: &'a str,
    faults: RefCell<Vec<Fault>>,
    top_keys: Cell<&'static [&'static str]>,
    /// The structs that are being read, from the whole file inwards, each with its key.
    outer: RefCell<Vec<(Option<String>, KnownKeys)>>,
    /// Where `true` or `false` was wanted.
    flags: RefCell<BTreeSet<usize>>,
    misplaced: RefCell<BTreeSet<&'static str>>,
    refuses_unknown_keys: RefCell<BTreeSet<KnownKeys>>,
    requires: RefCell<BTreeSet<(KnownKeys, &'static str)>>,
}

impl Notes<'_> {
    fn is_full(&self) -> bool {
        self.faults.borrow().len() >= MOST_PROBLEMS
    }

    fn fault(&self, span: Range<usize>, cause: impl FnOnce() -> String) {
        if span != NOWHERE && !self.is_full() {
            self.faults.borrow_mut().push(Fault { span, cause: cause() });
        }
    }

    fn learn(&self, layout: KnownKeys, stop: Obstacle) -> Obstacle {
        match stop {
            Obstacle::Missing(key) if self.requires.borrow_mut().insert((layout, key)) => Obstacle::Learnt,
            Obstacle::Unknown if self.refuses_unknown_keys.borrow_mut().insert(layout) => Obstacle::Learnt,
            other => other,
        }
    }

    /// Unless it was found to be of the wrong type, which quotes would not mend.
    fn lacking_quotes(&self, span: Range<usize>) -> Option<Fault> {
        let word = shortened(&self.text[span.clone()]);
        let cause = match flag(&word).filter(|_| self.flags.borrow().contains(&span.start)) {
            _ if self.faults.borrow().iter().any(|fault| fault.span == span) => return None,
            Some(flag) => format!("type {flag}, in small letters, in place of {word}"),
            None if self.text[span.end..].trim_start_matches(' ').starts_with('#') => {
                "words must be quoted, with any # that is part of them".into()
            }
            None => format!("words must be quoted; type \"{word}\""),
        };
        Some(Fault { span, cause })
    }

    /// Where a key belongs that its own table does not have, if that can be told.
    fn home_of(&self, typed: &str, keys: &[&str]) -> Option<String> {
        let outer = self.outer.borrow();
        if outer.is_empty() {
            return hints::lacking_heading(typed, keys);
        }
        let (table, key) = outer.iter().rev().find_map(|(table, (_, keys))| Some((table, spelling(typed, keys)?)))?;
        self.misplaced.borrow_mut().insert(key);
        Some(table.as_ref().map_or_else(
            || belongs_at_the_top(key),
            |table| format!("`{key}` does not belong here, but with the other keys of {table}"),
        ))
    }

    /// Whether a key in a table that takes any key was meant for elsewhere. If so, that is reported.
    fn has_strayed(&self, table: Option<&str>, typed: &Spanned<String>, node: &Node) -> bool {
        // A unit type or a list of keyboard keys may well have the name of a key at the top.
        let is_at_home = match &node.shape {
            Shape::List(items) => !items.iter().any(|item| matches!(item.shape, Shape::Table(_))),
            shape => matches!(shape, Shape::Table(_)),
        };
        let top_keys = self.top_keys.get();
        let is_option = ruleset::sequence_with(&normalise(typed.get_ref())).is_some();
        // Only a scenario has its options in tables, one for each sequence.
        let wants_tables = table == Some("`options`") && top_keys.contains(&"objectives");
        if let Some(hint) = hints::lacking_heading(typed.get_ref(), top_keys).filter(|_| wants_tables && is_option) {
            self.fault(typed.span(), || hint);
            return true;
        }
        let key = spelling(typed.get_ref(), top_keys).filter(|_| !is_at_home && !is_option);
        if let Some(key) = key {
            self.misplaced.borrow_mut().insert(key);
            self.fault(typed.span(), || belongs_at_the_top(key));
        }
        key.is_some()
    }

    fn twice(&self, key: &Spanned<String>) {
        self.fault(key.span(), || format!("`{}` is set twice", shortened(&normalise(key.get_ref()))));
    }

    /// A table's entries as the struct spells them, with none that it refuses and all that it requires.
    fn fit<'n>(&self, layout: KnownKeys, span: &Range<usize>, entries: Vec<KeyValue<'n>>) -> Vec<KeyValue<'n>> {
        let keys = layout.1;
        let mut strangers = Vec::new();
        let mut fitted: Vec<KeyValue> = Vec::new();
        for (typed, node) in entries {
            let Some(key) = spelling(typed.get_ref(), keys) else {
                strangers.push((typed, node));
                continue;
            };
            match fitted.iter_mut().find(|(other, _)| other.get_ref() == key) {
                Some((_, first)) => {
                    if !first.absorb(node, self.text) {
                        self.twice(&typed);
                    }
                }
                None => fitted.push((Spanned::new(typed.span(), key.into()), node)),
            }
        }
        let lacks = |fitted: &[KeyValue], key: &str| fitted.iter().all(|(other, _)| other.get_ref() != key);
        if !self.refuses_unknown_keys.borrow().contains(&layout) {
            fitted.append(&mut strangers);
        }
        for (typed, node) in strangers.into_iter().take_while(|_| !self.is_full()) {
            let meant = nearest(typed.get_ref(), keys).filter(|key| lacks(&fitted, key));
            let is_needed = meant.is_some_and(|key| self.requires.borrow().contains(&(layout, key)));
            if let Some(home) = (!is_needed).then(|| self.home_of(typed.get_ref(), keys)).flatten() {
                self.fault(typed.span(), || home);
                continue;
            }
            self.fault(typed.span(), || unknown("key", typed.get_ref(), keys.iter().copied()));
            // Read as the key that was meant, so that the one slip is not also a missing key.
            if let Some(key) = meant {
                fitted.push((Spanned::new(typed.span(), key.into()), node));
            }
        }
        for &key in keys {
            if lacks(&fitted, key) && self.requires.borrow().contains(&(layout, key)) {
                self.fault(span.clone(), || Obstacle::Missing(key).to_string());
                fitted.push((Spanned::new(NOWHERE, key.into()), Node::STAND_IN));
            }
        }
        fitted
    }
}
