//! Files that are brought to the shelf from elsewhere, and all that is on it.

use std::path::{Path, PathBuf};

use super::{Kind, Shelf, unused_path};
use crate::{
    content::{Document, Library, Problems, Source, programme::ProgrammeFile, save::ENDING, write_whole},
    platform::files,
};

impl Shelf {
    /// Keeps a copy of a sound file of any kind, and of those that it names. It replaces none.
    pub fn take_in(&self, file: &Path) -> Result<PathBuf, Problems> {
        match Library::built_in().playable(file)? {
            Document::Scenario(_) => self.adopt(file, Kind::Scenario),
            Document::Campaign(_) => self.adopt(file, Kind::Campaign),
            Document::Ruleset(_) => self.adopt(file, Kind::Ruleset),
            Document::Gun(_) => self.adopt(file, Kind::Gun),
            Document::Programme(_) => ProgrammeFile(file.into()).copy_to(self).map(|copy| copy.0),
            Document::Save(_) | Document::CampaignSave(_) => self.adopt_save(file),
        }
    }

    fn adopt_save(&self, file: &Path) -> Result<PathBuf, Problems> {
        let Source { id, text, .. } = Source::read(file)?;
        let namesake = self.saves_folder().join(&id).with_added_extension(ENDING);
        if Source::read(&namesake).is_ok_and(|it| it.text == text) {
            return Ok(namesake);
        }
        let path = unused_path(&self.saves_folder(), &id, ENDING);
        write_whole(&path, text).map(|()| path)
    }

    /// Every file but the copies of unsaved work, in order of path.
    pub fn contents(&self) -> Vec<PathBuf> {
        let mut found = Vec::new();
        let mut waiting = files::entries(&self.root);
        while let Some(path) = waiting.pop() {
            if files::is_file(&path) {
                found.push(path);
            } else if path != self.recovery_folder() {
                waiting.extend(files::entries(&path));
            }
        }
        found.sort();
        found
    }
}
