//! Copies of unsaved work, for when the program ends with no chance to ask.

use std::{
    cmp::Reverse,
    io,
    path::{Path, PathBuf},
};

use super::{Shelf, files_in, unused_path};
use crate::{
    content::{Problems, draft::UnsavedWork, write_whole},
    platform::{
        self, SystemTime,
        files::{self, Lock},
    },
};

const ENDING: &str = "json";

/// The place of one draft's copy. While this lives, no window offers the copy back.
pub struct RecoveryCopy {
    path: PathBuf,
    /// It is a file apart, since each write replaces the copy.
    _lock: Lock,
}

/// A copy that no running program has in hand.
pub struct Leftover {
    pub work: UnsavedWork,
    pub written: SystemTime,
    path: PathBuf,
}

impl RecoveryCopy {
    fn claim(path: PathBuf) -> Result<Self, Problems> {
        let lock = Lock::claim(&lock_of(&path)).map_err(|error| Problems::unwritable(&path, &error))?;
        let _lock = lock.ok_or_else(|| Problems::one(path.display(), "is in use in another window"))?;
        Ok(Self { path, _lock })
    }

    pub fn write(&self, work: &UnsavedWork) -> Result<(), Problems> {
        let json = serde_json::to_string(work).map_err(|error| Problems::unwritable(&self.path, &error.into()))?;
        write_whole(&self.path, json)
    }

    /// One that cannot be removed is only offered once more.
    pub fn discard(self) {
        files::remove(&self.path);
    }
}

impl Leftover {
    pub fn claim(&self) -> Result<RecoveryCopy, Problems> {
        RecoveryCopy::claim(self.path.clone())
    }

    fn read(path: PathBuf) -> Option<Self> {
        if Lock::is_held(&lock_of(&path)) {
            return None;
        }
        let work = serde_json::from_str(&io::read_to_string(files::open(&path).ok()?).ok()?).ok()?;
        Some(Self { work, written: files::written(&path)?, path })
    }
}

fn lock_of(copy: &Path) -> PathBuf {
    copy.with_extension("lock")
}

impl Shelf {
    pub(super) fn recovery_folder(&self) -> PathBuf {
        self.root.join("recovery")
    }

    pub fn new_recovery_copy(&self) -> Result<RecoveryCopy, Problems> {
        RecoveryCopy::claim(unused_path(
            &self.recovery_folder(),
            &format!("draft {}", platform::window_number()),
            ENDING,
        ))
    }

    /// The newest first.
    pub fn leftovers(&self) -> Vec<Leftover> {
        let mut found: Vec<_> =
            files_in(&self.recovery_folder(), &[ENDING]).into_iter().filter_map(Leftover::read).collect();
        found.sort_by_key(|leftover| Reverse(leftover.written));
        found
    }

    /// Where the gunnery range keeps a deck that has been changed, until it is given a name.
    pub fn edited_deck_path(&self) -> PathBuf {
        self.recovery_folder().join("deck.toml")
    }

    /// Where the form for a turn sequence keeps its unsaved work.
    pub fn unsaved_sequence_path(&self) -> PathBuf {
        self.recovery_folder().join("sequence.form")
    }
}
