//! The one place where text becomes a file.

use std::path::Path;

use super::Problems;
use crate::platform::files;

/// Writes the whole text or nothing: a crash or a full disk leaves the old file as it was.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problems> {
    files::write_whole(path, contents.as_ref()).map_err(|error| Problems::unwritable(path, &error))
}
