//! Changing a programme's file from the window. Its comments stay, and its folder gets a copy of all that it names.

use std::path::{Path, PathBuf};

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

use super::{FILE_NAME, Programme, Question, Show, Stop, read, tour_text};
use crate::{
    content::{
        Document, Problems, Source, normalise, paths, read_document,
        save::{ENDING, Saved},
        shelf::{Kind, Shelf},
        write_whole,
    },
    platform::{files, folder_of},
};

const FOLDER: &str = "programmes";

/// Something that a new stop shows, and that has no file yet.
#[derive(Clone)]
pub enum Enclosure {
    Game(Saved),
    /// With the folder from which it names other files.
    Text {
        kind: Kind,
        text: String,
        folder: PathBuf,
    },
}

/// A stop as it was written, and where, so that it can be put back.
pub struct RemovedStop {
    from: ProgrammeFile,
    place: usize,
    table: Table,
}

impl RemovedStop {
    pub fn is_from(&self, file: &ProgrammeFile) -> bool {
        self.from == *file
    }

    pub fn put_back(&self) -> Result<(), Problems> {
        self.from.change_stops(|stops| stops.insert(self.place.min(stops.len()), self.table.clone()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgrammeFile(pub PathBuf);

impl ProgrammeFile {
    /// In order of name.
    pub fn all_on(shelf: &Shelf) -> Vec<Self> {
        let entries = files::entries(&shelf.root().join(FOLDER));
        let is_ours =
            |path: &PathBuf| files::is_file(path) && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let mut found: Vec<PathBuf> = entries.iter().map(|entry| super::file_at(entry)).filter(is_ours).collect();
        found.sort();
        found.into_iter().map(Self).collect()
    }

    /// In a new folder, with no stops or with those of the tour.
    pub fn create(shelf: &Shelf, title: &str, copies_the_tour: bool) -> Result<Self, Problems> {
        let file = Self(shelf.place_in(FOLDER, title, "").join(FILE_NAME));
        let mut document = file.parse(if copies_the_tour { tour_text() } else { "title = ''\nstops = []\n" })?;
        document["title"] = value(title);
        file.write(&document).map(|()| file)
    }

    /// A copy on the shelf of one from elsewhere, with the files that it names.
    pub fn copy_to(&self, shelf: &Shelf) -> Result<Self, Problems> {
        let programme = self.read()?;
        let copy = Self(shelf.place_in(FOLDER, &programme.title, "").join(FILE_NAME));
        copy.write(&self.parse(&Source::read(&self.0)?.text)?)?;
        let fill = || {
            copy.change_stops(Vec::clear)?;
            programme.stops.into_iter().try_for_each(|stop| copy.append(stop, None))
        };
        // Part of a programme must not pass for the whole.
        fill().inspect_err(|_| files::remove(&copy.0)).map(|()| copy)
    }

    /// Without trying its stops, so that one which has gone wrong can still be removed.
    pub fn read(&self) -> Result<Programme, Problems> {
        match read_document(&self.0)? {
            Document::Programme(programme) => Ok(programme),
            other => Err(Problems::one(self.0.display(), format!("is a {}, and not a programme", other.kind()))),
        }
    }

    pub fn append(&self, mut stop: Stop, enclosure: Option<&Enclosure>) -> Result<(), Problems> {
        let folder = folder_of(&self.0);
        let shelf = Shelf::at(folder);
        match enclosure {
            Some(Enclosure::Game(game)) => {
                let path = shelf.place_in("saves", &stop.title, ENDING);
                game.write(&path)?;
                stop.battle = path.display().to_string();
            }
            Some(Enclosure::Text { kind, text, folder }) => {
                let path = shelf.add(*kind, &stop.title, &shelf.rehomed(text, folder, *kind)?)?.display().to_string();
                match kind {
                    Kind::Gun => stop.choices.gun = Some(path),
                    Kind::Ruleset => stop.choices.ruleset = Some(path),
                    Kind::Scenario | Kind::Campaign => stop.battle = path,
                }
            }
            None => {}
        }
        for (key, name) in stop.named_mut().into_iter().filter(|(_, name)| paths::looks_like_path(name)) {
            let kind = [Kind::Ruleset, Kind::Gun].into_iter().find(|kind| kind.name() == key).unwrap_or(Kind::Scenario);
            *name = paths::name_from(folder, &shelf.adopt(Path::new(name), kind)?);
        }
        self.change_stops(|stops| stops.push(table_of(&stop)))
    }

    pub fn reword(&self, place: usize, title: &str, caption: &str) -> Result<(), Problems> {
        self.change_stops(|stops| {
            for (key, text) in [("title", title.trim()), ("caption", caption.trim())] {
                let Some(stop) = stops.get_mut(place) else { return };
                let key = key_in(stop, key);
                if text.is_empty() { _ = stop.remove(&key) } else { stop[&key] = value(text) }
            }
        })
    }

    /// Changes its place with the one after it.
    pub fn move_down(&self, place: usize) -> Result<(), Problems> {
        self.change_stops(|stops| _ = (place + 1 < stops.len()).then(|| stops.swap(place, place + 1)))
    }

    pub fn remove(&self, place: usize) -> Result<Option<RemovedStop>, Problems> {
        let mut table = None;
        self.change_stops(|stops| table = (place < stops.len()).then(|| stops.remove(place)))?;
        Ok(table.map(|table| RemovedStop { from: self.clone(), place, table }))
    }

    fn parse(&self, text: &str) -> Result<DocumentMut, Problems> {
        text.parse().map_err(|error: toml_edit::TomlError| Problems::one(self.0.display(), error.message()))
    }

    fn change_stops(&self, change: impl FnOnce(&mut Vec<Table>)) -> Result<(), Problems> {
        let source = Source::read(&self.0)?;
        read(&source)?;
        let mut document = self.parse(&source.text)?;
        let key = key_in(&document, "stops");
        let listed = document.remove(&key).and_then(|item| item.into_array_of_tables().ok());
        let mut stops: Vec<Table> = listed.into_iter().flatten().collect();
        change(&mut stops);
        for (stop, position) in stops.iter_mut().zip(1..) {
            // A table is written at its old place in the file, and so would be any under it.
            stop.set_position(Some(position));
            stop.iter_mut()
                .filter_map(|(_, item)| item.as_table_mut())
                .for_each(|inner| inner.set_position(Some(position)));
        }
        document[&key] = match stops.is_empty() {
            true => value(Array::new()),
            false => Item::ArrayOfTables(ArrayOfTables::from_iter(stops)),
        };
        self.write(&document)
    }

    fn write(&self, document: &DocumentMut) -> Result<(), Problems> {
        let text = document.to_string();
        read(&Source::new(&self.0, &text))?;
        write_whole(&self.0, text)
    }
}

/// As it is spelt there, if it is there.
fn key_in(table: &Table, key: &str) -> String {
    table.iter().map(|(typed, _)| typed).find(|typed| normalise(typed) == key).unwrap_or(key).into()
}

fn number_or_text(text: &str) -> Value {
    text.parse::<i64>().map_or_else(|_| text.into(), Value::from)
}

fn settings(pairs: &[(String, String)]) -> Option<Value> {
    let table: InlineTable = pairs.iter().map(|(key, value)| (key, number_or_text(value))).collect();
    (!table.is_empty()).then(|| table.into())
}

fn table_of(stop: &Stop) -> Table {
    let text = |text: &str| (!text.trim().is_empty()).then(|| Value::from(text.trim()));
    let list = |words: Vec<Value>| (!words.is_empty()).then(|| Value::from_iter(words));
    let mut keys = vec![
        ("show", text(stop.show.name())),
        ("title", text(&stop.title)),
        ("caption", text(&stop.caption)),
        ("battle", text(&stop.battle)),
        ("ruleset", stop.choices.ruleset.as_deref().and_then(text)),
        ("gun", stop.choices.gun.as_deref().and_then(text)),
        ("set", settings(&stop.choices.options)),
        ("stack", text(&stop.choices.stack)),
        ("gun-stack", text(&stop.choices.gun_stack)),
        ("seed", stop.seed.map(|seed| number_or_text(&seed.to_string()))),
        ("seconds", stop.seconds.map(|seconds| i64::from(seconds).into())),
    ];
    match &stop.show {
        Show::Text => {}
        Show::Battle { after } => keys.push(("after", (*after > 0).then(|| i64::from(*after).into()))),
        Show::Pair { rulesets } => keys.push(("rulesets", list(rulesets.iter().map(Value::from).collect()))),
        Show::Shot { range, outcomes } => keys.extend([
            ("range", range.map(|range| i64::from(range).into())),
            ("outcomes", list(outcomes.iter().map(|outcome| outcome.name().into()).collect())),
        ]),
        Show::Lab { question, games } => {
            keys.push(match question {
                Question::WhatIf(changes) => ("what-if", settings(changes)),
                Question::Vary(key, values) => {
                    let values = Value::from_iter(values.iter().map(|value| number_or_text(value)));
                    ("vary", Some(InlineTable::from_iter([(key, values)]).into()))
                }
            });
            keys.push(("games", Some(i64::from(*games).into())));
        }
    }
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}
