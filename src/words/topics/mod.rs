//! The rules in use, with this set-up's own numbers.

mod brief;
mod fighting;
mod guns;
mod table;
mod turn;

use std::sync::Arc;

pub use brief::in_brief;

use crate::rules::{
    gun::{GunCard, ShotOutcome},
    position::Position,
    setup::Setup,
};

/// A part of the rules in plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    pub title: String,
    pub lines: Vec<String>,
}

/// The same with its shape kept, for a page to lay out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub title: String,
    pub entries: Vec<Paragraph>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paragraph {
    Text(String),
    /// A name, and what it means.
    Term(String, String),
    /// The first cell of a row names it, and an empty cell does not apply.
    Table {
        heads: Vec<String>,
        rows: Vec<Vec<String>>,
    },
    /// A diagram, which only a page can show.
    Shots(Vec<SampleShot>),
}

/// One of the ways in which a shot can end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SampleShot {
    pub outcome: ShotOutcome,
    pub range: u8,
    /// Each card of the row, with its card-widths to the right of the line.
    pub row: Vec<(GunCard, i16)>,
    pub deciding: usize,
    pub reason: String,
}

impl Paragraph {
    pub fn lines(&self) -> Vec<String> {
        match self {
            Paragraph::Text(text) => vec![text.clone()],
            Paragraph::Term(name, meaning) => vec![format!("{name}: {meaning}")],
            Paragraph::Table { heads, rows } => rows.iter().map(|row| row_in_words(heads, row)).collect(),
            Paragraph::Shots(_) => Vec::new(),
        }
    }
}

fn row_in_words(heads: &[String], row: &[String]) -> String {
    let labelled = |(head, cell): (&String, &String)| format!("{head} {cell}").trim().to_string();
    let mut cells = heads.iter().zip(row).filter(|(_, cell)| !cell.is_empty()).map(labelled);
    format!("{}: {}.", cells.next().unwrap_or_default(), cells.collect::<Vec<_>>().join(", "))
}

impl Section {
    fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), entries: Vec::new() }
    }

    fn text(&mut self, text: impl Into<String>) {
        self.entries.push(Paragraph::Text(text.into()));
    }

    fn term(&mut self, name: impl Into<String>, meaning: impl Into<String>) {
        self.entries.push(Paragraph::Term(name.into(), meaning.into()));
    }
}

/// Only what can come up in this battle.
pub fn sections(setup: &Setup) -> Vec<Section> {
    let position = &Position::with_packs_made_up(Arc::new(setup.clone()));
    let mut sections = vec![
        turn::steps(position),
        turn::options(setup),
        table::movement(setup),
        fighting::small_arms(position),
        fighting::melee(setup),
        fighting::nerve(position),
        fighting::morale(position),
    ];
    sections.extend(guns::decks(position));
    sections.extend([
        table::leaders(setup),
        table::surprises(position),
        table::winning(position),
        table::unit_types(position),
        table::specials(setup),
    ]);
    sections.retain(|section| !section.entries.is_empty());
    sections
}

/// The turn sequence alone.
pub fn turn_steps(setup: &Arc<Setup>) -> Section {
    turn::steps(&Position::with_packs_made_up(setup.clone()))
}

pub fn topics(setup: &Setup) -> Vec<Topic> {
    let plain =
        |Section { title, entries }| Topic { title, lines: entries.iter().flat_map(Paragraph::lines).collect() };
    sections(setup).into_iter().map(plain).collect()
}
