//! Reads a TOML tree into any type, and goes on past unknown keys, missing keys and wrong types.
//!
//! Serde stops at its first error, and tells which keys a struct requires or refuses only by failing.
//! So each such failure is noted and the reading starts again, which the types bound to a few dozen times.

mod node;
mod value;

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    ops::Range,
};

use serde::de::{self, DeserializeOwned};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

pub use node::NOWHERE;
use node::{KeyValue, Node};
use value::Reader;

use super::{
    nearest, normalise,
    problem::{MOST_PROBLEMS, shortened, unknown},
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
    /// Whether the type has a `format` key, as every file that players write does.
    pub has_format: bool,
}

pub fn read<T: DeserializeOwned>(text: &str, table: Spanned<DeTable>) -> Reading<T> {
    let root = Node::new(Spanned::new(0..0, DeValue::Table(table.into_inner())));
    let notes = Notes { text, ..Notes::default() };
    loop {
        notes.faults.take();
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
        return Reading { value, faults: notes.faults.take(), has_format: notes.has_format.get() };
    }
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
    has_format: Cell<bool>,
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

    fn twice(&self, key: &Spanned<String>) {
        self.fault(key.span(), || format!("`{}` is set twice", shortened(&normalise(key.get_ref()))));
    }

    /// A table's entries as the struct spells them, with none that it refuses and all that it requires.
    fn fit<'n>(&self, layout: KnownKeys, span: &Range<usize>, entries: Vec<KeyValue<'n>>) -> Vec<KeyValue<'n>> {
        let keys = layout.1;
        let mut strangers = Vec::new();
        let mut fitted: Vec<KeyValue> = Vec::new();
        for (typed, node) in entries {
            let spelt = normalise(typed.get_ref());
            let Some(&key) = keys.iter().find(|key| key.replace('_', "-") == spelt) else {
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
            self.fault(typed.span(), || unknown("key", typed.get_ref(), keys.iter().copied()));
            // Read as the key that was meant, so that the one slip is not also a missing key.
            if let Some(key) = nearest(typed.get_ref(), keys).filter(|key| lacks(&fitted, key)) {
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
