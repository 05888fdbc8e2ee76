//! Writing to a disk so that nothing is lost.

use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind, Write},
    path::Path,
    time::Duration,
};

use tempfile::NamedTempFile;

use crate::platform::folder_of;

/// How the name of a file starts until it is whole.
const UNFINISHED: &str = ".drumhead-part-";

/// Writes the whole text or nothing: a crash or a full disk leaves the old file as it was.
pub fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A link stays a link, and the file that it leads to is replaced.
    replace(&fs::canonicalize(path).unwrap_or_else(|_| path.into()), contents)
}

/// For what is written bit by bit, perhaps to a pipe.
pub fn create(path: &Path) -> io::Result<File> {
    create_folder(folder_of(path)).and_then(|()| File::create(path))
}

/// Finds what would keep a file from being written, before the work of making it. It leaves no trace.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    match replaceable(&target)? {
        Some(old) if !old.is_file() => Ok(()),
        _ => begin_part(target.ancestors().skip(1).find(|it| it.exists()).unwrap_or(Path::new("."))).map(drop),
    }
}

/// Removes what crashes left half written, once no running game can still be writing it.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED) && age() > Some(Duration::from_secs(3600)) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// What is there now, unless it is not to be written over.
fn replaceable(path: &Path) -> io::Result<Option<Metadata>> {
    let is_folder = || io::Error::new(ErrorKind::IsADirectory, "it is a folder");
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(is_folder()),
        Ok(old) if old.is_file() && old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => Err(is_folder()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

fn begin_part(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened as any other file is, because a temporary one could be read only by its owner.
    tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |path| File::create_new(path))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = replaceable(path)?;
    // A pipe or a device cannot be replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    }
    let folder = folder_of(path);
    create_folder(folder)?;
    let mut part = begin_part(folder)?;
    part.as_file_mut().write_all(contents)?;
    if let Some(old) = old {
        // Some disks, such as memory sticks, have no permissions to keep.
        _ = part.as_file().set_permissions(old.permissions());
    }
    sync(part.as_file())?;
    part.persist(path).map_err(|error| error.error)?;
    sync_folder(folder)
}

fn create_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists()).count();
    if missing == 0 {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    folder.ancestors().take(missing).map(folder_of).try_for_each(sync_folder)
}

/// A new name outlasts a power cut only once its folder is on the disk too.
fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder.
    File::open(folder).map_or(Ok(()), |folder| sync(&folder))
}

/// Network disks may have no way to sync, and say so with these. Apple's `ENOTSUP` has no `ErrorKind`.
#[cfg(unix)]
const CANNOT_SYNC: &[i32] = &[libc::ENOTSUP, libc::ENOTTY];
/// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
#[cfg(not(unix))]
const CANNOT_SYNC: &[i32] = &[1, 50];

fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        Err(error) if error.raw_os_error().is_some_and(|code| CANNOT_SYNC.contains(&code)) => Ok(()),
        result => result,
    }
}
