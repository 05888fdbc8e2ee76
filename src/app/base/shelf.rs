//! The player's own folder, with what to tell him of each thing that is written to it.

use bevy::prelude::*;

use super::messages::{Notice, Toast};
use crate::{
    content::{
        save::{ENDING, Saved},
        shelf::{SaveFile, Shelf, copy_to_keep, stem_for},
    },
    platform::{self, Page},
};

pub fn save_with_notice(game: &Saved) -> Notice {
    match Shelf::usual().and_then(|shelf| shelf.save(game)) {
        Ok(path) => Notice::News(format!("Saved as \"{}\".", path.file_stem().unwrap_or_default().display()).into()),
        Err(problems) => Notice::Trouble(format!("Not saved. {problems}")),
    }
}

/// The newest first.
pub fn saves() -> Vec<SaveFile> {
    Shelf::usual().map(|shelf| shelf.saves()).unwrap_or_default()
}

pub fn download(page: &dyn Page, name: &str, contents: &[u8]) -> Toast {
    page.download(name, contents);
    Toast::news(format!("Look for \"{name}\" among your downloads."))
}

pub fn download_game(page: &dyn Page, game: &Saved) -> Toast {
    let (name, copy) = copy_to_keep(game);
    match copy.to_text() {
        Ok(text) => download(page, &format!("{name}.{ENDING}"), text.as_bytes()),
        Err(error) => Toast::trouble(format!("Not saved. {error}")),
    }
}

/// Writes a page or a table among the player's files or downloads, and says where.
pub fn export(title: &str, ending: &str, text: &str) -> Toast {
    if let Some(page) = platform::page() {
        return download(page, &format!("{}.{ending}", stem_for(title, "export")), text.as_bytes());
    }
    match Shelf::usual().and_then(|shelf| shelf.export(title, ending, text)) {
        Ok(path) => Toast::news(format!("Written to {}", path.display())),
        Err(problems) => Toast::trouble(problems.to_string()),
    }
}
