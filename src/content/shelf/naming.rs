//! Files on the shelf name only each other, and by relative paths, so that the folder can be copied elsewhere.

use std::path::Path;

use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::{Kind, Shelf};
use crate::{
    content::{Problems, Source, normalise, paths},
    platform::{files, folder_of},
};

impl Shelf {
    /// The text of a file from `folder`, as it must be in the shelf's folder for its kind. Any ruleset or gun that
    /// it names elsewhere is copied to the shelf.
    pub fn rehomed(&self, text: &str, folder: &Path, kind: Kind) -> Result<String, Problems> {
        let Ok(mut document) = Source::new("", text).text.parse::<DocumentMut>() else { return Ok(text.into()) };
        let mut is_changed = false;
        for (named_kind, value) in names(document.as_table_mut(), kind) {
            let typed = value.as_str().unwrap_or_default();
            let file = paths::resolve(folder, typed);
            if !paths::looks_like_path(typed) || !files::is_file(&file) {
                continue;
            }
            let name = paths::name_from(&self.folder(kind), &self.adopt(&file, named_kind)?);
            if name != typed {
                let mut renamed = Value::from(name);
                *renamed.decor_mut() = value.decor().clone();
                *value = renamed;
                is_changed = true;
            }
        }
        Ok(if is_changed { document.to_string() } else { text.into() })
    }

    /// Where the shelf has this file, or one just like it.
    pub(in crate::content) fn adopt(&self, file: &Path, kind: Kind) -> Result<std::path::PathBuf, Problems> {
        if paths::whole_path(file).starts_with(paths::whole_path(&self.root)) {
            return Ok(file.into());
        }
        let source = Source::read(file)?;
        let text = self.rehomed(&source.text, folder_of(file), kind)?;
        let twin = self.files(kind).into_iter().find(|path| Source::read(path).is_ok_and(|it| it.text == text));
        twin.map_or_else(|| self.add(kind, &source.id, &text), Ok)
    }
}

/// The values that name a ruleset or a gun. A gun names nothing and a ruleset no other, so copying comes to an end.
fn names(table: &mut dyn TableLike, of: Kind) -> Vec<(Kind, &mut Value)> {
    let mut found = Vec::new();
    for (key, item) in table.iter_mut() {
        match (of, &*normalise(&key), item) {
            (Kind::Gun, ..) => {}
            (_, "gun" | "small-arms", Item::Value(value)) => found.push((Kind::Gun, value)),
            (Kind::Ruleset, ..) => {}
            (_, "ruleset", Item::Value(value)) => found.push((Kind::Ruleset, value)),
            (_, "types", types) => {
                let types = types.as_table_like_mut().into_iter().flat_map(|types| types.iter_mut());
                found.extend(types.filter_map(|(_, it)| it.as_table_like_mut()).flat_map(|it| names(it, of)));
            }
            _ => {}
        }
    }
    found
}
