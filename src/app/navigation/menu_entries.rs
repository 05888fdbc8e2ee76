//! What the main menu offers.

use bevy::prelude::*;

#[derive(Clone, Copy)]
pub struct MenuEntry {
    pub place: MenuPlace,
    pub label: &'static str,
    pub tip: Option<&'static str>,
    pub choose: fn(&mut World),
}

/// Among those of its size, the lowest number comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MenuPlace {
    Wide(u8),
    Narrow(u8),
}

/// In order.
#[derive(Resource, Default, Deref)]
pub struct MenuEntries(Vec<MenuEntry>);

impl MenuEntries {
    pub(super) fn add(&mut self, entry: MenuEntry) {
        self.0.push(entry);
        self.0.sort_by_key(|entry| entry.place);
    }
}
