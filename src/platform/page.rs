//! What only a web page can do.

use std::path::PathBuf;

use serde::Deserialize;

pub trait Page: Sync {
    /// Takes away the cover that shows while the game loads.
    fn uncover(&self);

    /// What follows the `?` in its address.
    fn query(&self) -> String;

    /// So that a reload does not follow the link again.
    fn forget_query(&self);

    fn copy_link(&self, query: &str);

    /// Otherwise files last only until the page is closed.
    fn has_storage(&self) -> bool;

    fn download(&self, name: &str, contents: &[u8]);

    fn ask_for_files(&self);

    /// In a field of the page's own, for which a tablet brings up its keyboard.
    fn ask_for_text(&self, so_far: &str);

    fn news(&self) -> Option<News>;
}

/// Something that the player has done outside the game's canvas.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum News {
    /// They can be read until others are opened.
    Opened(Vec<PathBuf>),
    Unreadable(String),
    Typed(String),
    Copied,
}
