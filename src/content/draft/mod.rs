//! A scenario or a campaign as the editor holds it: its own text, changed only where the player changes it.

mod fields;
mod ground;
mod mission;
mod pieces;
mod spots;
mod tree;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use fields::{Field, FieldKind, FieldValue};
pub use ground::{Brush, TERRAINS};
pub use mission::WayToWin;
pub use pieces::{DraftPiece, PieceKind, Recruit};
pub use tree::KeyPath;
use tree::Tree;

use super::{
    Document, Library, Problems, Source, limits,
    shelf::{Kind, Shelf},
    write_whole,
};
use crate::platform::{files, folder_of};

const MOST_UNDONE: usize = 200;

const NEW_BATTLE: &str = include_str!("new-battle.toml");
const NEW_CAMPAIGN: &str = include_str!("new-campaign.toml");

/// Why a change was not made.
pub type EditRefusal = String;

/// All that is needed to go on with a draft. It is stored, so a field may be added only with a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnsavedWork {
    pub title: String,
    path: String,
    on_disk: Option<String>,
    clean: String,
    text: String,
}

pub struct Draft {
    text: String,
    /// Empty while the text is not TOML.
    tree: Tree,
    /// As the text last had them, so that they outlast a half-typed line.
    title: String,
    is_campaign: bool,
    reading: Result<Document, Problems>,
    /// Where it is kept, or will be. The files that it names are found from here.
    path: PathBuf,
    /// What the file held when it was last read or written.
    on_disk: Option<String>,
    /// The text that it would cost nothing to leave.
    clean: String,
    past: Vec<String>,
    future: Vec<String>,
    /// Changes to one place in a row, such as the letters of a name, are undone together.
    last_changed: Option<KeyPath>,
}

impl Draft {
    /// A file that is yet to be written.
    pub fn new(text: &str, path: PathBuf) -> Self {
        let mut draft = Self {
            text: String::new(),
            tree: Tree::default(),
            title: "Untitled".into(),
            is_campaign: false,
            reading: Err(Problems(Vec::new())),
            path,
            on_disk: None,
            clean: text.into(),
            past: Vec::new(),
            future: Vec::new(),
            last_changed: None,
        };
        draft.read(text.into());
        draft
    }

    pub fn blank(is_campaign: bool) -> &'static str {
        if is_campaign { NEW_CAMPAIGN } else { NEW_BATTLE }
    }

    /// A file with problems opens too, so that they can be mended.
    pub fn open(path: &Path) -> Result<Self, Problems> {
        let source = Source::read(path)?;
        let draft = Self { on_disk: Some(source.text.clone()), ..Self::new(&source.text, path.into()) };
        if source.is_save() || source.text.len() as u64 > limits::CONTENT_BYTES {
            return Err(Problems::one(path.display(), "is a save, but the editor is for scenarios and campaigns"));
        }
        Ok(draft)
    }

    fn read(&mut self, text: String) {
        let source = Source::new(&self.path, &text);
        self.tree = Tree(source.text.parse().unwrap_or_default());
        if let Some(title) = self.tree.word(&KeyPath::TOP.key("title")) {
            self.title = title.into();
        }
        if !self.tree.0.is_empty() {
            self.is_campaign = self.tree.get(&KeyPath::TOP.key("towns")).is_some();
        }
        self.reading = match Document::read_as_if_at(&source, &self.path) {
            Ok(document @ (Document::Scenario(_) | Document::Campaign(_))) => {
                Library::built_in().with_all_it_names(document)
            }
            Ok(other) => {
                Err(Problems::one(&source.origin, format!("is a {}, not a scenario or a campaign", other.kind())))
            }
            problems => problems,
        };
        self.text = text;
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn reading(&self) -> Result<&Document, &Problems> {
        self.reading.as_ref()
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn is_campaign(&self) -> bool {
        self.is_campaign
    }

    pub fn is_on_disk(&self) -> bool {
        self.on_disk.is_some()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.text != self.clean
    }

    pub fn retype(&mut self, text: String) {
        self.become_text(text, Some(KeyPath::TOP));
    }

    fn become_text(&mut self, text: String, place: Option<KeyPath>) {
        if text == self.text {
            return;
        }
        if place.is_none() || place != self.last_changed {
            self.past.push(self.text.clone());
            self.past.drain(..self.past.len().saturating_sub(MOST_UNDONE));
        }
        self.last_changed = place;
        self.future = Vec::new();
        self.read(text);
    }

    /// A refused change leaves no trace.
    fn change<T>(
        &mut self,
        place: Option<KeyPath>,
        work: impl FnOnce(&mut Tree) -> Result<T, EditRefusal>,
    ) -> Result<T, EditRefusal> {
        if self.tree.0.is_empty() {
            return Err("The text cannot be read. Mend it, or undo.".into());
        }
        let mut tree = self.tree.clone();
        let result = work(&mut tree)?;
        self.become_text(tree.0.to_string(), place);
        Ok(result)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(text) = self.past.pop() {
            self.future.push(self.text.clone());
            self.last_changed = None;
            self.read(text);
        }
    }

    pub fn redo(&mut self) {
        if let Some(text) = self.future.pop() {
            self.past.push(self.text.clone());
            self.read(text);
        }
    }

    /// Writes its own file, unless somebody else has changed that meanwhile.
    pub fn save(&mut self) -> Result<(), Problems> {
        let now = Source::read(&self.path).ok().map(|source| source.text);
        if files::exists(&self.path) && now != self.on_disk {
            return Err(Problems::one(self.path.display(), "has been changed by another program; save a copy instead"));
        }
        self.write(self.path.clone(), self.text.clone())
    }

    /// Writes a new file among the player's own, named after its title. Any files that it names go along.
    pub fn save_on(&mut self, shelf: &Shelf) -> Result<(), Problems> {
        let kind = if self.is_campaign() { Kind::Campaign } else { Kind::Scenario };
        let text = shelf.rehomed(&self.text, folder_of(&self.path), kind)?;
        self.write(shelf.place_for(kind, self.title()), text)
    }

    fn write(&mut self, path: PathBuf, text: String) -> Result<(), Problems> {
        write_whole(&path, &text)?;
        self.on_disk = Some(Source::new(&path, &text).text);
        self.clean = text.clone();
        self.path = path;
        self.last_changed = None;
        self.read(text);
        Ok(())
    }

    pub fn unsaved_work(&self) -> Option<UnsavedWork> {
        self.has_unsaved_work().then(|| UnsavedWork {
            title: self.title().into(),
            path: self.path.display().to_string(),
            on_disk: self.on_disk.clone(),
            clean: self.clean.clone(),
            text: self.text.clone(),
        })
    }

    /// One undo leads back to the text as it was before the work.
    pub fn resume(work: UnsavedWork) -> Self {
        let mut draft = Self { on_disk: work.on_disk, ..Self::new(&work.clean, work.path.into()) };
        draft.title = work.title;
        draft.become_text(work.text, None);
        draft
    }
}
