//! The player's own folder, with what to tell him of each thing that is written to it.

use bevy::prelude::*;

use super::messages::{Notice, Toast};
use crate::content::{
    save::Saved,
    shelf::{SaveFile, Shelf},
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

/// Writes a page or a table among the player's files, and says where.
pub fn export(title: &str, ending: &str, text: &str) -> Toast {
    match Shelf::usual().and_then(|shelf| shelf.export(title, ending, text)) {
        Ok(path) => Toast::news(format!("Written to {}", path.display())),
        Err(problems) => Toast::trouble(problems.to_string()),
    }
}
