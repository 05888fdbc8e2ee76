//! The player's own folder of scenarios, campaigns, rulesets, guns and saves.

mod arrivals;
mod naming;
mod recovery;
mod saves;

use std::path::{Path, PathBuf};

pub use recovery::{Leftover, RecoveryCopy};
pub use saves::{SaveFile, copy_to_keep};

use super::{Document, Library, Problems, write_whole};
use crate::platform::files;

/// A kind of file that players write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Scenario,
    Campaign,
    Ruleset,
    Gun,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Scenario => "scenario",
            Kind::Campaign => "campaign",
            Kind::Ruleset => "ruleset",
            Kind::Gun => "gun",
        }
    }
}

/// A file on the shelf, with what it holds or what is wrong with it.
#[derive(Clone)]
pub struct ShelvedFile {
    pub path: PathBuf,
    pub content: Result<Document, Problems>,
}

impl ShelvedFile {
    /// Its title, or the file's name if it cannot be read.
    pub fn name(&self) -> String {
        match &self.content {
            Ok(Document::Scenario(file)) => file.scenario.title.clone(),
            Ok(Document::Campaign(file)) => file.theatre.title.clone(),
            Ok(Document::Ruleset(file)) => file.ruleset.name.clone(),
            Ok(Document::Gun(gun)) => gun.name.clone(),
            _ => self.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Shelf {
    root: PathBuf,
}

impl Shelf {
    /// In the platform's usual place.
    pub fn usual() -> Result<Self, Problems> {
        let homeless = || Problems::one("your files", "there is no home folder to keep them in");
        files::own_folder().map(Self::at).ok_or_else(homeless)
    }

    /// No folder is made until something is written to it.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    pub fn folder(&self, kind: Kind) -> PathBuf {
        self.root.join(format!("{}s", kind.name()))
    }

    /// Reads every file of a kind, in order of file name.
    pub fn list(&self, kind: Kind) -> Vec<ShelvedFile> {
        let read = |path: &Path| match Library::built_in().playable(path)? {
            document if document.kind() == kind.name() => Ok(document),
            other => Err(Problems::one(path.display(), format!("is a {0}, so belongs in `{0}s`", other.kind()))),
        };
        self.files(kind).into_iter().map(|path| ShelvedFile { content: read(&path), path }).collect()
    }

    fn files(&self, kind: Kind) -> Vec<PathBuf> {
        // Editors add endings of their own, and the system hides them. Rich text is listed to say what is wrong.
        files_in(&self.folder(kind), &["toml", "toml.txt", "toml.rtf"])
    }

    /// A path for a new file, named after its title.
    pub fn place_for(&self, kind: Kind, title: &str) -> PathBuf {
        unused_path(&self.folder(kind), &stem_for(title, kind.name()), "toml")
    }

    /// A path for a new file or folder of another kind, named after its title.
    pub(super) fn place_in(&self, folder: &str, title: &str, ending: &str) -> PathBuf {
        unused_path(&self.root.join(folder), &stem_for(title, folder), ending)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn settings_path(&self) -> PathBuf {
        self.root.join("settings.toml")
    }

    /// Writes a report, a crib or a table as a new file.
    pub fn export(&self, title: &str, ending: &str, text: &str) -> Result<PathBuf, Problems> {
        let path = unused_path(&self.root.join("exports"), &stem_for(title, "export"), ending);
        write_whole(&path, text).map(|()| path)
    }

    /// Writes a new file, and replaces none.
    pub fn add(&self, kind: Kind, title: &str, text: &str) -> Result<PathBuf, Problems> {
        let path = self.place_for(kind, title);
        write_whole(&path, text).map(|()| path)
    }
}

/// Some text, as part of a file name that any system allows.
fn words_of(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("-");
    joined[..joined.floor_char_boundary(120)].into()
}

/// The whole name of a file but for its ending. `kind` is added where the title will not do alone.
pub fn stem_for(title: &str, kind: &str) -> String {
    let stem = words_of(title).to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    // Windows keeps these for devices, whatever the ending.
    let is_reserved = matches!(&*stem, "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|number| number.chars().count() == 1 && number.starts_with(char::is_numeric));
    if stem.is_empty() || is_reserved { words_of(&format!("{stem} {kind}")) } else { stem }
}

fn unused_path(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let named = |copy: u32| {
        folder.join(if copy == 1 { stem.into() } else { format!("{stem} ({copy})") }).with_added_extension(ending)
    };
    (1..).map(named).find(|path| !files::is_taken(path)).unwrap_or_default()
}

/// Leaves out hidden files, which editors and macOS put beside the real ones, and pipes, which would never end.
fn files_in(folder: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let name = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_wanted = |path: &PathBuf| {
        let name = name(path);
        !name.starts_with('.')
            && endings.iter().any(|ending| name.ends_with(&format!(".{ending}")))
            && files::is_file(path)
    };
    let mut paths: Vec<PathBuf> = files::entries(folder).into_iter().filter(is_wanted).collect();
    paths.sort_by_cached_key(name);
    paths
}
