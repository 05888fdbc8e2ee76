//! The disk.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read},
    path::{Path, PathBuf},
};

pub use super::writing::{check_writable, create, sweep, write_whole};
use crate::platform::SystemTime;

/// For the player's own files.
pub fn own_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "Drumhead").map(|places| places.data_dir().into())
}

pub fn home_folder() -> Option<PathBuf> {
    directories::BaseDirs::new().map(|places| places.home_dir().into())
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Even by a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// In no order. A folder that cannot be read has none.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

pub fn written(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Without links or `..`, if it exists.
pub fn canonical(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// One that cannot be removed is only clutter.
pub fn remove(path: &Path) {
    _ = fs::remove_file(path);
}

/// If it cannot be made, writing to it will say so.
pub fn make_folder(folder: &Path) {
    _ = fs::create_dir_all(folder);
}

/// For another program, which must never see half of it. It need not outlast a power cut.
pub fn publish(path: &Path, text: &str) -> io::Result<()> {
    let draft = path.with_added_extension("draft");
    fs::write(&draft, text).and_then(|()| fs::rename(&draft, path))
}

/// Tells other windows that something is in use. The system lets go of it however the program ends.
pub struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    /// There is none if another window has it.
    pub fn claim(path: &Path) -> io::Result<Option<Self>> {
        let file = create(path)?;
        // A disk that has no locks must still keep the work.
        let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_held).then(|| Self { path: path.into(), file }))
    }

    pub fn is_held(path: &Path) -> bool {
        matches!(File::open(path).map(|file| file.try_lock_shared()), Ok(Err(TryLockError::WouldBlock)))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        remove(&self.path);
        _ = self.file.unlock();
    }
}
