//! Keeps a slip in a flag from overwriting a player's work, or from wasting a long run.

use std::path::Path;

use crate::{
    content::{Document, Problems, Source, paths},
    platform::{files, folder_of},
};

/// Refuses any of these flags whose file is the input, another's file, a game's file, or cannot be written.
pub fn check(input: &Path, outputs: &[(&str, Option<&Path>)]) -> Result<(), Problems> {
    let outputs: Vec<(&str, &Path)> = outputs.iter().filter_map(|&(flag, path)| Some((flag, path?))).collect();
    let input = if input.exists() { input.into() } else { paths::resolve(Path::new(""), &input.to_string_lossy()) };
    for (index, &(flag, path)) in outputs.iter().enumerate() {
        let held = kind_held(path);
        let clash = outputs[..index].iter().find(|(_, other)| is_same_file(path, other));
        let cause = if path.is_file() && is_same_file(path, &input) {
            format!("that is the {} itself, which would be lost", held.unwrap_or("file"))
        } else if let Some((other, _)) = clash {
            format!("that is the file for {other} too")
        } else if path.is_file() && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
            format!("{} is there already, and would be lost", path.display())
        } else if let Some(kind) = held.filter(|&kind| (flag, kind) != ("--save", "save")) {
            format!("{} is a {kind}, which would be lost", path.display())
        } else {
            // A save or a page has its folder made for it.
            if flag == "--events" || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
                folder_of(path).metadata().map_err(|error| Problems::unwritable(path, &error))?;
            }
            files::check_writable(path).map_err(|error| Problems::unwritable(path, &error))?;
            continue;
        };
        return Err(Problems::one(flag, format!("{cause}; name another file")));
    }
    Ok(())
}

/// By what is in it, so that this covers every file that a run reads, whatever its name.
fn kind_held(path: &Path) -> Option<&'static str> {
    let source = Source::read(path.is_file().then_some(path)?).ok()?;
    // A damaged save counts too. An event log is JSON, but has no format number.
    if source.text.starts_with("{\"format\"") {
        Some("save")
    } else {
        Document::parse(&source).ok().map(|it| it.kind())
    }
}

/// Neither need exist yet.
fn is_same_file(one: &Path, other: &Path) -> bool {
    paths::whole_path(one) == paths::whole_path(other)
}
