//! The browser's storage, as a folder. Any path outside it stands for the file of that name that the player has just
//! opened, since a browser does not say where a file came from.

use std::{
    collections::BTreeSet,
    io::{self, Cursor, ErrorKind, Read},
    path::{Component, Path, PathBuf},
    time::Duration,
};

use base64::{Engine, engine::general_purpose::STANDARD as BASE_64};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
use wasm_bindgen::prelude::*;

use crate::platform::SystemTime;

const OWN_FOLDER: &str = "/Your files";
/// A save is written between two frames, and the quickest level already takes off most of its size.
const COMPRESSION: u8 = 1;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = isLasting)]
    pub(super) fn is_lasting() -> bool;
    fn paths() -> Vec<String>;
    fn get(path: &str) -> Option<String>;
    /// In milliseconds since 1970.
    #[wasm_bindgen(js_name = written)]
    fn time_written(path: &str) -> Option<f64>;
    /// Whether there was room.
    fn put(path: &str, contents: &str) -> bool;
    fn forget(path: &str);
    fn lock(path: &str);
    fn unlock(path: &str);
    #[wasm_bindgen(js_name = isLocked)]
    fn is_locked(path: &str) -> bool;
}

#[wasm_bindgen(raw_module = "./opened.js")]
extern "C" {
    #[wasm_bindgen(js_name = isOpened)]
    fn is_opened(name: &str) -> bool;
    fn opened(name: &str) -> Option<Vec<u8>>;
}

enum Place {
    Stored(String),
    Opened(String),
}

fn place_of(path: &Path) -> Place {
    match plain(path) {
        path if path.starts_with(OWN_FOLDER) => Place::Stored(path.display().to_string()),
        path => Place::Opened(path.file_name().unwrap_or_default().display().to_string()),
    }
}

/// From the root, and without `..`.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            _ => {}
        }
    }
    plain
}

pub fn own_folder() -> Option<PathBuf> {
    Some(OWN_FOLDER.into())
}

pub fn home_folder() -> Option<PathBuf> {
    None
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let unpacked = |text: String| {
        let bytes = BASE_64.decode(text).ok().and_then(|packed| decompress_to_vec(&packed).ok());
        bytes.ok_or_else(|| io::Error::new(ErrorKind::InvalidData, "the browser's copy is damaged"))
    };
    let found = match place_of(path) {
        Place::Stored(path) => get(&path).map(unpacked).transpose()?,
        Place::Opened(name) => opened(&name),
    };
    found.map(Cursor::new).ok_or_else(|| io::Error::new(ErrorKind::NotFound, "there is no such file"))
}

/// The browser replaces the whole of an item or none of it.
pub fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    let Place::Stored(path) = place_of(path) else {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is not among your files; save a copy instead"));
    };
    let full = "the browser's storage is full; delete something from Your files, which is in the main menu";
    let had_room = put(&path, &BASE_64.encode(compress_to_vec(contents, COMPRESSION)));
    had_room.then_some(()).ok_or_else(|| io::Error::new(ErrorKind::StorageFull, full))
}

pub fn is_file(path: &Path) -> bool {
    match place_of(path) {
        Place::Stored(path) => time_written(&path).is_some(),
        Place::Opened(name) => is_opened(&name),
    }
}

/// A folder is there for as long as it has a file in it.
pub fn is_folder(path: &Path) -> bool {
    !entries(path).is_empty()
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_taken(path: &Path) -> bool {
    exists(path)
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let whole = plain(folder);
    let entry = |path: String| Some(folder.join(Path::new(&path).strip_prefix(&whole).ok()?.iter().next()?));
    Vec::from_iter(paths().into_iter().filter_map(entry).collect::<BTreeSet<_>>())
}

pub fn written(path: &Path) -> Option<SystemTime> {
    let Place::Stored(path) = place_of(path) else { return None };
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(time_written(&path)? as u64))
}

pub fn canonical(path: &Path) -> Option<PathBuf> {
    Some(plain(path))
}

pub fn remove(path: &Path) {
    if let Place::Stored(path) = place_of(path) {
        forget(&path);
    }
}

/// There is no need: any path can be written to.
pub fn make_folder(_: &Path) {}

/// There is no need: nothing is ever half written.
pub fn sweep(_: &Path) {}

/// For the test that drives the page.
pub fn publish(_: &Path, text: &str) -> io::Result<()> {
    super::page::publish(text);
    Ok(())
}

/// Tells other tabs that something is in use.
pub struct Lock(String);

impl Lock {
    /// There is none if another tab has it.
    pub fn claim(path: &Path) -> io::Result<Option<Self>> {
        let name = path.display().to_string();
        Ok((!is_locked(&name)).then(|| {
            lock(&name);
            Self(name)
        }))
    }

    pub fn is_held(path: &Path) -> bool {
        is_locked(&path.display().to_string())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        unlock(&self.0);
    }
}
