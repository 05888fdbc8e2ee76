//! Files: scenarios, rulesets, guns and saves, built in or the player's own.

mod campaign;
mod checker;
mod disk;
mod document;
pub mod draft;
mod gun;
mod gun_text;
mod library;
pub mod link;
mod map;
pub mod paths;
mod preferences;
mod problem;
pub mod programme;
pub mod quick;
mod reader;
pub mod recipe;
mod result_form;
mod ruleset;
pub mod save;
mod scenario;
pub mod shelf;
mod source;
mod stack;
mod start;
mod syntax;
pub mod uniform;
mod unit_types;
pub mod warnings;

pub use disk::write_whole;
pub use document::{Document, read_document, warnings_behind};
pub use gun_text::gun_to_text;
pub use library::{ASSETS, Library};
pub use preferences::Preferences;
pub use problem::{Problem, Problems, nearest, normalise};
pub use result_form::ResultForm;
pub use ruleset::{RulesetFile, parse_option};
pub use scenario::ScenarioFile;
pub use source::Source;
pub use start::{Choices, Start};

/// Limits well above real use, so that a wrong file is refused at once.
pub mod limits {
    pub const CONTENT_BYTES: u64 = 1 << 20;
    pub const SAVE_BYTES: u64 = 64 << 20;
    pub const BOARD_SIDE: usize = 64;
    pub const UNITS: usize = 500;
    pub const CARDS: usize = 500;
    /// Values of one thing, in the Lab.
    pub const COMPARED: usize = 64;
}
