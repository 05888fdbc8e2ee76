//! The paths by which one file names another, as they are typed on any system.

use std::path::{Component, Path, PathBuf};

use super::{nearest, normalise};
use crate::platform::files;

/// Otherwise it is a built-in id.
pub fn looks_like_path(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

/// Where a path that was typed for use in `folder` leads. Windows parts folders with a backslash.
pub fn resolve(folder: &Path, typed: &str) -> PathBuf {
    let as_typed = folder.join(typed.trim());
    if files::exists(&as_typed) { as_typed } else { folder.join(typed.trim().replace('\\', "/")) }
}

/// The name for `file` in a file that is kept in `folder`, which serves on every system.
pub fn name_from(folder: &Path, file: &Path) -> String {
    let [folder, whole] = [folder, file].map(whole_path);
    let path = pathdiff::diff_paths(&whole, folder).unwrap_or(whole);
    let name = path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
    if looks_like_path(&name) { name } else { format!("./{name}") }
}

/// With no links or `..` in as much of it as exists.
pub fn whole_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    files::canonical(&path).unwrap_or_else(|| match (path.parent(), path.components().next_back()) {
        (Some(folder), Some(Component::Normal(name))) => whole_path(folder).join(name),
        _ => path,
    })
}

/// The end of a message about a file that is not there: the one that was likely meant, if there is one.
pub fn suggestion(path: &Path) -> String {
    let meant = likely_meant(path).filter(|meant| meant != path && files::is_file(meant));
    meant.map(|meant| format!("; did you mean `{}`?", meant.display())).unwrap_or_default()
}

fn likely_meant(path: &Path) -> Option<PathBuf> {
    if path.as_os_str().is_empty() || files::exists(path) {
        return Some(path.into());
    }
    let folder = likely_meant(path.parent()?)?;
    let entries = files::entries(&Path::new(".").join(&folder));
    let mut names: Vec<String> = entries.iter().filter_map(|entry| Some(entry.file_name()?.to_str()?.into())).collect();
    names.sort();
    let typed = path.file_name()?.to_str()?;
    let stem = |name: &str| normalise(name.split('.').next().unwrap_or_default());
    // Editors add endings of their own, and Windows hides them.
    let with_an_ending =
        names.iter().find(|name| normalise(name).starts_with(&normalise(typed)) && stem(name) == stem(typed));
    let slip = || {
        let stems: Vec<String> = names.iter().map(|name| stem(name)).collect();
        let meant = nearest(&stem(typed), &stems.iter().map(String::as_str).collect::<Vec<_>>())?;
        names.iter().find(|name| stem(name) == meant)
    };
    Some(folder.join(with_an_ending.or_else(slip)?))
}
