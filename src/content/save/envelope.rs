//! The format number and checksum round a game, and the way from each format to today's.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use super::{format_1, stored::StoredGame};
use crate::content::{Problems, Source};

/// Takes a game's JSON from one format to the next.
type Migration = fn(Value) -> serde_json::Result<Value>;

/// From format 1 on. One that has been released is never changed.
const MIGRATIONS: &[Migration] = &[format_1::migrate];

pub const FORMAT: usize = MIGRATIONS.len() + 1;

/// The checksum is of the game's text. The rules trust a history, so a damaged one must not reach them.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: usize,
    checksum: u32,
    #[serde(borrow)]
    game: &'a RawValue,
}

#[derive(Deserialize)]
struct Version {
    format: usize,
}

pub fn seal(format: usize, game: &impl Serialize) -> serde_json::Result<String> {
    let game = serde_json::value::to_raw_value(game)?;
    serde_json::to_string(&Envelope { format, checksum: crc32fast::hash(game.get().as_bytes()), game: &game })
}

pub fn open(source: &Source) -> Result<StoredGame, Problems> {
    let Envelope { format, game, .. } = check(source)?;
    let read = || match &MIGRATIONS[format - 1..] {
        [] => serde_json::from_str(game.get()),
        migrations => {
            let old = serde_json::from_str(game.get())?;
            serde_json::from_value(migrations.iter().try_fold(old, |game, migrate| migrate(game))?)
        }
    };
    read().map_err(|error| unreadable(source, &error))
}

/// Whether it is a save that this version would open.
pub fn is_intact(path: &Path) -> bool {
    Source::read(path).is_ok_and(|source| check(&source).is_ok())
}

fn check(source: &Source) -> Result<Envelope<'_>, Problems> {
    let refuse = |cause: String| Problems::one(&source.origin, cause);
    let Version { format } = serde_json::from_str(&source.text).map_err(|error| unreadable(source, &error))?;
    if format == 0 {
        return Err(refuse("the save is damaged: no Drumhead writes format 0".into()));
    }
    if format > FORMAT {
        return Err(refuse(format!(
            "the save has format {format}, but this version reads up to {FORMAT}; it needs a newer Drumhead"
        )));
    }
    let envelope: Envelope = serde_json::from_str(&source.text).map_err(|error| unreadable(source, &error))?;
    if crc32fast::hash(envelope.game.get().as_bytes()) != envelope.checksum {
        return Err(refuse("the save is damaged: it has changed since it was written".into()));
    }
    Ok(envelope)
}

fn unreadable(source: &Source, error: &serde_json::Error) -> Problems {
    match error.is_eof() {
        true => Problems::one(&source.origin, "the save is cut off before its end"),
        false => Problems::one(&source.origin, format!("the save is damaged, or is not from Drumhead: {error}")),
    }
}
