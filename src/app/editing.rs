//! The editor's draft, and the table that shows it.

use std::{path::Path, sync::Arc};

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{
    Frame,
    campaign::MapPlayback,
    catalogue::{Catalogue, NEW_DRAFT},
    playback::Playback,
    scene::View,
    screens::{Screen, clear},
    table::Held,
    ui::{Dialog, Leaving},
};
use crate::{
    content::{
        Choices, Document, Library, Problems, Start,
        draft::{Brush, Draft, Place, Recruit},
        shelf::{Kind, Shelf},
    },
    rules::{board::Terrain, position::Position},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (close_when_asked, show_the_draft.run_if(in_state(Screen::Editor))).in_set(Frame::Input));
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Paint(Brush),
    Place(Recruit),
}

/// It outlasts the editor's screen, so that a battle can be tried out and then changed.
#[derive(Resource)]
pub struct Workbench {
    pub draft: Draft,
    pub tool: Tool,
    pub selected: Option<Place>,
    /// What came of the last thing that the player did, and whether it went wrong.
    pub news: Option<(String, bool)>,
    /// The last sound state of the draft, and the text that was last looked at.
    pub start: Option<Start>,
    seen: Option<String>,
}

impl Workbench {
    pub fn kind(&self) -> Kind {
        if self.draft.is_campaign() { Kind::Campaign } else { Kind::Scenario }
    }

    pub fn report<T>(&mut self, result: Result<T, String>) -> Option<T> {
        self.news = result.as_ref().err().map(|refusal| (refusal.clone(), true));
        result.ok()
    }

    /// Whether it was written. A file that is new, or a copy, is named after its title.
    pub fn save(&mut self, as_a_copy: bool, catalogue: &mut Catalogue) -> bool {
        let saved = match (self.draft.is_on_disk(), as_a_copy) {
            (true, false) => self.draft.save(),
            _ => Shelf::usual().and_then(|shelf| self.draft.save_as(shelf.place_for(self.kind(), self.draft.title()))),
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
pub fn new_draft(text: &str, kind: Kind) -> Draft {
    let folder = Shelf::usual().map(|shelf| shelf.folder(kind)).unwrap_or_default();
    // The files that it names are found by way of this folder. If it cannot be made, saving will say so.
    _ = std::fs::create_dir_all(&folder);
    Draft::new(text, folder.join(NEW_DRAFT))
}

pub fn open_draft(path: &Path) -> Result<Draft, Problems> {
    Draft::open(&std::path::absolute(path).unwrap_or(path.into()))
}

pub fn edit(draft: Draft) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let tool = Tool::Paint(Brush::Terrain(Terrain::Wood));
        world.insert_resource(Workbench { draft, tool, selected: None, news: None, start: None, seen: None });
        clear(world, Screen::Editor);
    }
}

/// Goes back to the draft in hand, or begins one.
pub fn show_editor(world: &mut World) {
    match world.contains_resource::<Workbench>() {
        true => clear(world, Screen::Editor),
        false => edit(new_draft(Draft::blank(false), Kind::Scenario)).apply(world),
    }
}

fn show_the_draft(
    bench: Option<ResMut<Workbench>>,
    mut tables: Query<(Entity, AnyOf<(&mut Playback, &mut MapPlayback)>), With<View>>,
    next: Res<NextState<Screen>>,
    mut commands: Commands,
) {
    let Some(mut bench) = bench.filter(|_| matches!(*next, NextState::Unchanged)) else { return };
    if bench.seen.as_deref() == Some(bench.draft.text()) && !tables.is_empty() {
        return;
    }
    bench.seen = Some(bench.draft.text().into());
    let start = |document: &Document| Library::built_in().start_from("draft", document, &Choices::default()).ok();
    bench.start = bench.draft.reading().ok().and_then(start).or(bench.start.take());
    let (old, playbacks) = tables.iter_mut().next().unzip();
    match (&bench.start, playbacks) {
        (Some(Start::Fresh(setup)), Some((Some(mut playback), _))) => {
            return playback.become_other(Playback::still(Position::opening(setup.clone())));
        }
        (Some(Start::FreshCampaign(theatre, _)), Some((_, Some(mut map)))) => {
            return map.become_other(MapPlayback::after(Arc::clone(theatre), &[]));
        }
        (Some(Start::Fresh(setup)), _) => _ = commands.spawn((Playback::still(Position::opening(setup.clone())), Held)),
        (Some(Start::FreshCampaign(theatre, _)), _) => {
            _ = commands.spawn((MapPlayback::after(theatre.clone(), &[]), Held))
        }
        _ => {}
    }
    old.into_iter().for_each(|table| commands.entity(table).despawn());
}

fn close_when_asked(mut requests: MessageReader<WindowCloseRequested>, mut commands: Commands) {
    if requests.read().count() > 0 {
        commands.queue(leave(Leaving::Quit));
    }
}

/// Does it at once, or asks first if that would lose work in the editor.
pub fn leave(leaving: Leaving) -> impl Command<Out = ()> {
    move |world: &mut World| match world.get_resource::<Workbench>().is_some_and(|it| it.draft.has_unsaved_work()) {
        true => world.insert_resource(Dialog::Unsaved(leaving)),
        false => leaving.apply(world),
    }
}
