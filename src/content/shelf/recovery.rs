//! Copies of unsaved work, for when the program ends with no chance to ask.

use std::{
    cmp::Reverse,
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{Shelf, files_in, unused_path};
use crate::content::{Problems, create_file, draft::UnsavedWork, write_whole};

const ENDING: &str = "json";

/// The place of one draft's copy. While this lives, no window offers the copy back.
pub struct RecoveryCopy {
    path: PathBuf,
    /// The system lets go of it however the program ends. It is a file apart, since each write replaces the copy.
    lock: File,
}

/// A copy that no running program has in hand.
pub struct Leftover {
    pub work: UnsavedWork,
    pub written: SystemTime,
    path: PathBuf,
}

impl RecoveryCopy {
    fn claim(path: PathBuf) -> Result<Self, Problems> {
        let lock = create_file(&lock_of(&path))?;
        // A disk that has no locks must still keep the work.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Problems::one(path.display(), "is in use in another window"));
        }
        Ok(Self { path, lock })
    }

    pub fn write(&self, work: &UnsavedWork) -> Result<(), Problems> {
        let json = serde_json::to_string(work).map_err(|error| Problems::unwritable(&self.path, &error.into()))?;
        write_whole(&self.path, json)
    }

    /// One that cannot be removed is only offered once more.
    pub fn discard(self) {
        _ = fs::remove_file(&self.path);
        drop(self.lock);
        _ = fs::remove_file(lock_of(&self.path));
    }
}

impl Leftover {
    pub fn claim(&self) -> Result<RecoveryCopy, Problems> {
        RecoveryCopy::claim(self.path.clone())
    }

    fn read(path: PathBuf) -> Option<Self> {
        let lock = File::open(lock_of(&path)).map(|lock| lock.try_lock_shared());
        if let Ok(Err(TryLockError::WouldBlock)) = lock {
            return None;
        }
        let work = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
        Some(Self { work, written: path.metadata().ok()?.modified().ok()?, path })
    }
}

fn lock_of(copy: &Path) -> PathBuf {
    copy.with_extension("lock")
}

impl Shelf {
    fn recovery_folder(&self) -> PathBuf {
        self.root.join("recovery")
    }

    pub fn new_recovery_copy(&self) -> Result<RecoveryCopy, Problems> {
        RecoveryCopy::claim(unused_path(&self.recovery_folder(), &format!("draft {}", std::process::id()), ENDING))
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
