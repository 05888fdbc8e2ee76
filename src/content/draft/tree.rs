//! Reading and changing a TOML document by place, leaving its comments and layout as they are.

use toml_edit::{Array, DocumentMut, InlineTable, Item, RawString, Value};

use crate::content::normalise;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum KeyStep {
    Key(&'static str),
    Index(usize),
}

/// The way from the top of the document to one of its tables, lists or values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct KeyPath(Vec<KeyStep>);

impl KeyPath {
    pub const TOP: KeyPath = KeyPath(Vec::new());

    fn then(&self, step: KeyStep) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn key(&self, key: &'static str) -> Self {
        self.then(KeyStep::Key(key))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(KeyStep::Index(index))
    }

    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tree(pub DocumentMut);

/// The key as the player has spelt it.
fn spelling(item: &Item, key: &str) -> Option<String> {
    item.as_table_like()?.iter().map(|(typed, _)| typed).find(|typed| normalise(typed) == key).map(String::from)
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The comments in some space between values, each on a line of its own.
fn comments(space: &str) -> String {
    space.lines().filter(|line| line.contains('#')).map(|line| format!("{line}\n")).collect()
}

impl Tree {
    pub fn get(&self, place: &KeyPath) -> Option<&Item> {
        place.0.iter().try_fold(self.0.as_item(), |item, step| match *step {
            KeyStep::Key(key) => item.get(spelling(item, key)?),
            KeyStep::Index(index) => item.get(index),
        })
    }

    fn get_mut(&mut self, place: &KeyPath) -> Option<&mut Item> {
        place.0.iter().try_fold(self.0.as_item_mut(), |item, step| match *step {
            KeyStep::Key(key) => spelling(item, key).and_then(|key| item.get_mut(key)),
            KeyStep::Index(index) => item.get_mut(index),
        })
    }

    pub fn word(&self, place: &KeyPath) -> Option<&str> {
        self.get(place)?.as_str()
    }

    pub fn number(&self, place: &KeyPath) -> Option<i64> {
        self.get(place)?.as_integer()
    }

    /// The places of a list's entries.
    pub fn entries(&self, list: &KeyPath) -> Vec<KeyPath> {
        (0..).map(|index| list.index(index)).take_while(|place| self.get(place).is_some()).collect()
    }

    pub fn set(&mut self, place: &KeyPath, value: impl Into<Value>) {
        let mut value = value.into();
        if let Some(old) = self.get_mut(place).and_then(Item::as_value_mut) {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        } else if let (Some(&KeyStep::Key(key)), Some(table)) = (place.0.last(), self.get_mut(&place.parent())) {
            if let Some((_, last)) = table.as_inline_table_mut().and_then(|table| table.iter_mut().last()) {
                let kept = comments(text(last.decor().suffix()));
                last.decor_mut().set_suffix(kept);
            }
            table.as_table_like_mut().map(|table| table.insert(key, value.into()));
        }
    }

    /// Adds to the end of a list, which is made if need be.
    pub fn push(&mut self, list: &KeyPath, entry: InlineTable) -> KeyPath {
        if self.get(list).is_none() {
            self.set(list, Array::new());
        }
        match self.get_mut(list) {
            Some(Item::ArrayOfTables(tables)) => tables.push(entry.into_table()),
            Some(Item::Value(Value::Array(array))) => {
                let mut space = comments(text(Some(array.trailing())));
                if let Some(last) = array.iter_mut().last() {
                    space += &comments(text(last.decor().suffix()));
                    last.decor_mut().set_suffix("");
                }
                array.push_formatted(Value::from(entry).decorated(format!("{}\n    ", space.trim_end()), ""));
                array.set_trailing_comma(true);
                array.set_trailing("\n");
            }
            _ => {}
        }
        list.index(self.entries(list).len().saturating_sub(1))
    }

    /// Any comment that went with it moves to the end of its list, or else of the file.
    pub fn remove(&mut self, place: &KeyPath) {
        let mut orphans = String::new();
        match (place.0.last(), self.get_mut(&place.parent())) {
            (Some(&KeyStep::Index(index)), Some(Item::Value(Value::Array(array)))) if index < array.len() => {
                let gone = array.remove(index);
                let kept = comments(text(gone.decor().prefix())) + &comments(text(gone.decor().suffix()));
                if !kept.is_empty() {
                    let rest = text(Some(array.trailing())).trim_start_matches('\n').to_string();
                    array.set_trailing(format!("\n{kept}{rest}"));
                }
            }
            (Some(&KeyStep::Index(index)), Some(Item::ArrayOfTables(tables))) if index < tables.len() => {
                let gone = tables.remove(index);
                let lines = comments(text(gone.decor().prefix())) + &gone.to_string();
                orphans = lines.lines().filter_map(comment_in).map(|comment| format!("{comment}\n")).collect();
            }
            (Some(&KeyStep::Key(key)), Some(table)) => {
                if let Some((key, table)) = spelling(table, key).zip(table.as_table_like_mut()) {
                    orphans = comments(text(table.key(&key).and_then(|key| key.leaf_decor().prefix())));
                    let gone = table.remove(&key);
                    let spacing = gone.as_ref().and_then(Item::as_value).map(|it| text(it.decor().suffix()));
                    // The space before a closing brace belonged to the last value.
                    if let Some((" ", (_, Item::Value(last)))) = spacing.zip(table.iter_mut().last()) {
                        last.decor_mut().set_suffix(" ");
                    }
                    orphans +=
                        &comments(text(gone.as_ref().and_then(Item::as_value).and_then(|it| it.decor().suffix())));
                }
            }
            _ => {}
        }
        self.0.set_trailing(format!("{}{orphans}", text(Some(self.0.trailing()))));
    }
}

fn comment_in(line: &str) -> Option<&str> {
    let is_outside_quotes = |&(at, _): &(usize, &str)| line[..at].matches('"').count().is_multiple_of(2);
    line.match_indices('#').find(is_outside_quotes).map(|(at, _)| &line[at..])
}
