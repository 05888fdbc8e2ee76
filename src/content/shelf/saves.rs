//! Saves and autosaves on the shelf.

use std::{cmp::Reverse, collections::BTreeMap, io, path::PathBuf};

use super::{Shelf, files_in, unused_path, words_of};
use crate::{
    content::{
        Document, Problems, read_document,
        save::{ENDING, Saved, is_intact},
    },
    platform::{
        SystemTime,
        files::{self, Lock},
    },
    rules::record::Serial,
};

/// Of the game in play. Any other unfinished game keeps its last.
const AUTOSAVES: usize = 3;
const AUTOSAVE: &str = " autosave ";
/// In the name of such a game's one save, which must not give its seed away.
const HONEST: &str = " honest";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveFile {
    pub path: PathBuf,
    pub written: SystemTime,
}

impl SaveFile {
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn load(&self) -> Result<Saved, Problems> {
        match read_document(&self.path)? {
            Document::Save(save) => Ok(Saved::Battle(save)),
            Document::CampaignSave(save) => Ok(Saved::Campaign(save)),
            other => Err(Problems::one(self.path.display(), format!("is a {}, not a save", other.kind()))),
        }
    }

    /// The game that it is an autosave of, and its number.
    fn autosave(&self) -> Option<(String, u32)> {
        let name = self.name();
        let (game, number) = name.rsplit_once(AUTOSAVE)?;
        Some((game.into(), number.parse().ok()?)).filter(|_| game.contains(" seed "))
    }
}

/// How far a game of either kind has got.
struct Progress {
    id: String,
    /// What its autosaves are called.
    name: String,
    when: String,
}

impl Progress {
    fn of(game: &Saved) -> Self {
        let (id, seed, serial, when) = match game {
            Saved::Battle(save) => {
                let battle = save.record.battle();
                let position = battle.position();
                let when = format!("round {}", position.turn);
                (&position.scenario().id, battle.seed(), save.record.serial, when)
            }
            Saved::Campaign(save) => {
                let campaign = &save.campaign;
                let situation = campaign.situation();
                let when = situation.date().to_string();
                (&situation.theatre.id, campaign.seed(), campaign.serial, when)
            }
        };
        let id = words_of(id);
        let serial = serial.map(|serial| format!(" game {}", serial.0)).unwrap_or_default();
        let name = if game.players().is_honest {
            format!("{id}{HONEST}{serial}")
        } else {
            format!("{id} seed {seed}{serial}")
        };
        Self { name, id, when }
    }
}

/// A game as it is saved by hand, and a name for it.
pub fn copy_to_keep(game: &Saved) -> (String, Saved) {
    let Progress { id, when, .. } = Progress::of(game);
    // To go on from it is to begin another game, which leaves the autosaves of this one alone.
    let mut copy = game.clone();
    *copy.serial_mut() = None;
    (format!("{id} {when}"), copy)
}

impl Shelf {
    pub fn saves_folder(&self) -> PathBuf {
        self.root.join("saves")
    }

    /// The newest first. None is read, so any may fail to load.
    pub fn saves(&self) -> Vec<SaveFile> {
        let dated = |path: PathBuf| Some(SaveFile { written: files::written(&path)?, path });
        let mut saves: Vec<_> = files_in(&self.saves_folder(), &[ENDING]).into_iter().filter_map(dated).collect();
        // Some disks tell the time only to two seconds.
        saves.sort_by_cached_key(|save| Reverse((save.written, save.autosave())));
        saves
    }

    /// The newest save that loads.
    pub fn latest(&self) -> Option<(SaveFile, Saved)> {
        self.saves().into_iter().find_map(|file| file.load().ok().map(|game| (file, game)))
    }

    /// Saves under a name that no other save has, except that an honest game has only the one.
    pub fn save(&self, game: &Saved) -> Result<PathBuf, Problems> {
        if game.players().is_honest && !game.is_over() {
            let path = self.honest_path(game);
            return game.write(&path).map(|()| path);
        }
        let (name, copy) = copy_to_keep(game);
        let path = unused_path(&self.saves_folder(), &name, ENDING);
        copy.write(&path).map(|()| path)
    }

    /// Tells other windows that this game is in play, unless one of them has said so first.
    pub fn claim_game(&self, serial: Serial) -> io::Result<Option<Lock>> {
        Lock::claim(&self.recovery_folder().join(format!("game {}.lock", serial.0)))
    }

    /// Keeps a game that has begun, or drops its autosaves if it is over.
    pub fn autosave(&self, game: &Saved) -> Result<(), Problems> {
        if game.players().is_honest {
            game.write(&self.honest_path(game))?;
            if game.is_over() {
                files::remove(&self.honest_path(game));
            }
            return Ok(());
        }
        let Progress { name, .. } = Progress::of(game);
        let is_over = game.is_over();
        let mut games = self.autosaves();
        let earlier = games.remove(&name).unwrap_or_default();
        if !game.is_begun() {
            return Ok(());
        }
        if !is_over {
            let number = earlier.last_key_value().map_or(1, |(last, _)| last.saturating_add(1));
            game.write(&self.saves_folder().join(format!("{name}{AUTOSAVE}{number}.{ENDING}")))?;
        }
        thin_out(&earlier, if is_over { 0 } else { AUTOSAVES - 1 });
        games.values().for_each(|saves| thin_out(saves, 1));
        files::sweep(&self.saves_folder());
        Ok(())
    }

    fn honest_path(&self, game: &Saved) -> PathBuf {
        self.saves_folder().join(format!("{}.{ENDING}", Progress::of(game).name))
    }

    fn autosaves(&self) -> BTreeMap<String, BTreeMap<u32, PathBuf>> {
        let mut games = BTreeMap::<_, BTreeMap<_, _>>::new();
        for file in self.saves() {
            if let Some((game, number)) = file.autosave() {
                games.entry(game).or_default().insert(number, file.path);
            }
        }
        games
    }
}

/// A damaged or newer save neither counts nor goes.
fn thin_out(saves: &BTreeMap<u32, PathBuf>, kept: usize) {
    if saves.len() > kept {
        saves.values().rev().filter(|path| is_intact(path)).skip(kept).for_each(|path| files::remove(path));
    }
}
