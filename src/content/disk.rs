//! The one place where text becomes a file.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
};

use super::Problems;

/// How the name of a file starts until it is whole.
pub const UNFINISHED: &str = ".drumhead-part-";

/// Writes the whole text or nothing: a crash or a full disk leaves the old file as it was.
pub fn write_whole(path: &Path, text: &str) -> Result<(), Problems> {
    // A link stays a link, and the file that it leads to is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    replace(&target, text).map_err(|error| Problems::unwritable(path, &error))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // A pipe or a device cannot be replaced, and a folder refuses to be written.
        Some(old) if !old.is_file() => return fs::write(path, text),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let folder = folder_of(path);
    create_folder(folder)?;
    // Opened as any other file is, because a temporary one could be read only by its owner.
    let mut part = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |path| File::create_new(path))?;
    part.as_file_mut().write_all(text.as_bytes())?;
    if let Some(old) = old {
        // Some disks, such as memory sticks, have no permissions to keep.
        _ = part.as_file().set_permissions(old.permissions());
    }
    part.as_file().sync_all()?;
    part.persist(path).map_err(|error| error.error)?;
    sync_folder(folder)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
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
    // Windows cannot open a folder, and some network disks cannot sync one.
    let Ok(folder) = File::open(folder) else { return Ok(()) };
    match folder.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        result => result,
    }
}
