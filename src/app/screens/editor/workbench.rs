//! The editor's draft, and the table that shows it.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    app::{
        base::{
            catalogue::{Catalogue, NEW_DRAFT},
            markers::{Backdrop, Held, Table},
            states::Screen,
        },
        navigation::DraftSource,
        playback::{MapPlayback, Playback},
    },
    content::{
        Choices, Document, Library, Problem, Problems, Source, Start,
        draft::{Brush, Draft, KeyPath, Recruit},
        shelf::{Kind, Shelf},
        warnings,
    },
    platform::files,
    rules::{board::Terrain, position::Position},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Paint(Brush),
    Place(Recruit),
    /// A click adds its cell to this list, or takes it out.
    Mark(KeyPath),
}

/// It outlasts the editor's screen, so that a battle can be tried out and then changed.
#[derive(Resource)]
pub struct Workbench {
    pub draft: Draft,
    pub tool: Tool,
    pub selected: Option<KeyPath>,
    /// What came of the last thing that the player did, and whether it went wrong.
    pub news: Option<(String, bool)>,
    pub warnings: Vec<Problem>,
    /// The last sound state of the draft, and the text that was last looked at.
    pub start: Option<Start>,
    seen: Option<String>,
}

impl Workbench {
    pub fn of(source: &DraftSource) -> Result<Self, Problems> {
        let draft = match source {
            DraftSource::Text(text, kind) => new_draft(text, *kind),
            DraftSource::File(path) => Draft::open(&std::path::absolute(path).unwrap_or(path.clone()))?,
        };
        Ok(Self::with(draft))
    }

    pub fn with(draft: Draft) -> Self {
        let tool = Tool::Paint(Brush::Terrain(Terrain::Wood));
        Self { draft, tool, selected: None, news: None, warnings: Vec::new(), start: None, seen: None }
    }

    pub fn kind(&self) -> Kind {
        if self.draft.is_campaign() { Kind::Campaign } else { Kind::Scenario }
    }

    pub fn stop_marking(&mut self) {
        if matches!(self.tool, Tool::Mark(_)) {
            self.tool = Tool::Select;
        }
    }

    pub fn report<T>(&mut self, result: Result<T, String>) -> Option<T> {
        self.news = result.as_ref().err().map(|refusal| (refusal.clone(), true));
        result.ok()
    }

    /// Whether it was written. A file that is new, or a copy, is named after its title.
    pub fn save(&mut self, as_a_copy: bool, catalogue: &mut Catalogue) -> bool {
        let saved = match (self.draft.is_on_disk(), as_a_copy) {
            (true, false) => self.draft.save(),
            _ => Shelf::usual().and_then(|shelf| self.draft.save_on(&shelf)),
        };
        catalogue.refresh();
        self.news = Some(match &saved {
            Ok(()) => (format!("Saved as {}", self.draft.path().display()), false),
            Err(problems) => (format!("Not saved. {problems}"), true),
        });
        saved.is_ok()
    }
}

/// A draft of this text, which will be kept among the player's own files.
fn new_draft(text: &str, kind: Kind) -> Draft {
    let folder = Shelf::usual().map(|shelf| shelf.folder(kind)).unwrap_or_default();
    // The files that it names are found by way of this folder.
    files::make_folder(&folder);
    Draft::new(text, folder.join(NEW_DRAFT))
}

pub fn show_the_draft(
    bench: Option<ResMut<Workbench>>,
    mut tables: Query<(Entity, AnyOf<(&mut Playback, &mut MapPlayback)>), With<Table>>,
    next: Res<NextState<Screen>>,
    mut commands: Commands,
) {
    let Some(mut bench) = bench.filter(|_| matches!(*next, NextState::Unchanged)) else { return };
    if bench.seen.as_deref() == Some(bench.draft.text()) && !tables.is_empty() {
        return;
    }
    bench.seen = Some(bench.draft.text().into());
    bench.warnings = warnings::of(&Source::new(bench.draft.path(), bench.draft.text()));
    let start = |document: &Document| Library::built_in().start_from("draft", document, &Choices::default()).ok();
    bench.start = bench.draft.reading().ok().and_then(start).or(bench.start.take());
    let (old, playbacks) = tables.iter_mut().next().unzip();
    match (&bench.start, playbacks) {
        (Some(Start::Fresh(setup)), Some((Some(mut playback), _))) => {
            return playback.become_other(Playback::still(Position::as_written(setup.clone())));
        }
        (Some(Start::FreshCampaign(theatre, _)), Some((_, Some(mut map)))) => {
            return map.become_other(MapPlayback::still(Arc::clone(theatre)));
        }
        (Some(Start::Fresh(setup)), _) => {
            _ = commands.spawn((Playback::still(Position::as_written(setup.clone())), Held, Backdrop))
        }
        (Some(Start::FreshCampaign(theatre, _)), _) => {
            _ = commands.spawn((MapPlayback::still(theatre.clone()), Held, Backdrop))
        }
        _ => {}
    }
    old.into_iter().for_each(|table| commands.entity(table).despawn());
}
