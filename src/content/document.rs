//! A file of any kind that a player can give, and the others that it names.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use super::{
    Library, Problem, Problems, RulesetFile, ScenarioFile, Source,
    campaign::{self, CampaignFile},
    checker::{Checker, Word},
    gun, nearest, normalise,
    paths::{self, looks_like_path},
    problem::MOST_PROBLEMS,
    programme::{self, Programme, Stop},
    ruleset,
    save::{CampaignSave, Save, Saved},
    scenario, syntax, warnings,
};
use crate::{platform::files, rules::gun::Gun};

#[derive(Clone, Debug)]
pub enum Document {
    Scenario(Box<ScenarioFile>),
    Ruleset(RulesetFile),
    Gun(Gun),
    Save(Box<Save>),
    Campaign(Box<CampaignFile>),
    CampaignSave(Box<CampaignSave>),
    Programme(Programme),
}

impl Document {
    pub fn kind(&self) -> &'static str {
        match self {
            Document::Scenario(_) => "scenario",
            Document::Ruleset(_) => "ruleset",
            Document::Gun(_) => "gun",
            Document::Save(_) | Document::CampaignSave(_) => "save",
            Document::Campaign(_) => "campaign",
            Document::Programme(_) => "programme",
        }
    }

    pub fn parse(source: &Source) -> Result<Self, Problems> {
        if source.text.trim().is_empty() {
            return Err(Problems::one(&source.origin, "is empty"));
        }
        if source.is_save() {
            return Saved::read(source).map(|saved| match saved {
                Saved::Battle(save) => Document::Save(save),
                Saved::Campaign(save) => Document::CampaignSave(save),
            });
        }
        let table = syntax::parse(source)?.table;
        let typed = || table.keys().map(|key| key.get_ref());
        let is_key = |keys: &[&str]| typed().any(|key| keys.contains(&&*normalise(key)));
        let is_near_key = |keys: &[&str]| typed().any(|key| nearest(key, keys).is_some());
        let cause = "is not a scenario (with `map`), a campaign (with `towns`), a ruleset (with `sequence`), a gun (with `cards`), a programme (with `stops`) or a save";
        Self::read_by_keys(source, is_key)
            .or_else(|| Self::read_by_keys(source, is_near_key))
            .unwrap_or_else(|| Err(Problems::one(&source.origin, cause)))
    }

    fn read_by_keys(source: &Source, has: impl Fn(&[&str]) -> bool) -> Option<Result<Self, Problems>> {
        // One of these alone may be a slip in a scenario, such as `turns` for `rounds`.
        Some(if has(&["stops"]) && !has(&["map", "sequence", "cards"]) {
            programme::read(source).map(Document::Programme)
        } else if has(&["towns"]) || (has(&["turns"]) && has(&["start"]) && !has(&["sequence"])) {
            campaign::read(source, Library::built_in()).map(|file| Document::Campaign(Box::new(file)))
        } else if has(&["map", "red", "black"]) || (has(&["title"]) && !has(&["sequence", "cards", "dice"])) {
            scenario::read(source, Library::built_in()).map(|file| Document::Scenario(Box::new(file)))
        } else if has(&["sequence", "options", "turn", "steps"]) {
            ruleset::read(source).map(Document::Ruleset)
        } else if has(&["cards", "range", "dice"]) {
            gun::read(source).map(Document::Gun)
        } else {
            return None;
        })
    }

    /// The files that it names are found from the folder of `path`.
    pub fn read_as_if_at(source: &Source, path: &Path) -> Result<Self, Problems> {
        let folder = path.parent().unwrap_or(path);
        let mut document = match (Self::parse(source), missing_names(source, folder)) {
            (Ok(document), missing) if missing.is_empty() => document,
            (read, missing) => {
                let mut problems: Vec<_> = read.err().into_iter().flat_map(|found| found.0).chain(missing).collect();
                problems.sort_by_key(|problem| problem.line);
                problems.truncate(MOST_PROBLEMS);
                return Err(Problems(problems));
            }
        };
        for name in document.names_mut().into_iter().filter(|name| looks_like_path(name)) {
            *name = paths::resolve(folder, name).display().to_string();
        }
        Ok(document)
    }

    /// The rulesets and guns that it takes from elsewhere.
    fn names_mut(&mut self) -> Vec<&mut String> {
        match self {
            Document::Scenario(file) => {
                let of_types = file.scenario.units.iter_mut().flat_map(|unit| &mut unit.kind.gun);
                [&mut file.ruleset].into_iter().chain(&mut file.gun).chain(of_types).collect()
            }
            Document::Ruleset(file) => vec![&mut file.gun, &mut file.small_arms],
            Document::Campaign(file) => {
                let units = file.theatre.divisions.iter_mut().flat_map(|division| &mut division.units);
                let of_types = units.flat_map(|unit| &mut unit.kind.gun);
                [&mut file.ruleset].into_iter().chain(&mut file.gun).chain(of_types).collect()
            }
            Document::Programme(programme) => programme.stops.iter_mut().flat_map(Stop::names_mut).collect(),
            Document::Gun(_) | Document::Save(_) | Document::CampaignSave(_) => Vec::new(),
        }
    }
}

/// Reads a file. The files that it names are found from its own folder.
pub fn read_document(path: &Path) -> Result<Document, Problems> {
    Document::read_as_if_at(&Source::read(path)?, path)
}

/// The warnings for each of these that is a file, and for every file that those lead to.
pub fn warnings_behind<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<Problem> {
    let mut waiting: Vec<PathBuf> = names.into_iter().map(|name| paths::resolve(Path::new(""), name)).collect();
    let mut seen = Vec::new();
    let mut found = Vec::new();
    while let Some(path) = waiting.pop() {
        let whole = paths::whole_path(&path);
        // A pipe cannot be read a second time.
        if seen.contains(&whole) || !files::is_file(&path) {
            continue;
        }
        seen.push(whole);
        let Some(source) = Source::read(&path).ok().filter(|source| !source.is_save()) else { continue };
        found.extend(warnings::of(&source));
        if let Ok(mut document) = Document::read_as_if_at(&source, &path) {
            waiting
                .extend(document.names_mut().into_iter().filter(|name| looks_like_path(name)).map(|it| (&*it).into()));
        }
    }
    found
}

/// What a scenario or a ruleset takes from elsewhere.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Named {
    ruleset: Option<Word>,
    gun: Option<Word>,
    small_arms: Option<Word>,
    #[serde(default)]
    types: BTreeMap<String, NamedByType>,
}

#[derive(Deserialize)]
struct NamedByType {
    gun: Option<Word>,
}

/// The rulesets and guns that the file names, but that do not exist.
fn missing_names(source: &Source, folder: &Path) -> Vec<Problem> {
    let Some(Ok((named, mut checker))) = (!source.is_save()).then(|| Checker::open::<Named>(source)) else {
        return Vec::new();
    };
    let library = Library::built_in();
    if let Some(word) = named.ruleset {
        check_named(&mut checker, "ruleset", &word, &library.rulesets, folder);
    }
    for word in named.types.into_values().map(|kind| kind.gun).chain([named.gun, named.small_arms]).flatten() {
        check_named(&mut checker, "gun", &word, &library.guns, folder);
    }
    checker.finish(Some(())).err().map_or_else(Vec::new, |problems| problems.0)
}

/// Only that it exists: a file that is named is read when it is used.
fn check_named<T>(checker: &mut Checker, kind: &str, word: &Word, built_in: &BTreeMap<String, T>, folder: &Path) {
    let name = word.get_ref();
    let is_path = looks_like_path(name);
    let path = paths::resolve(if is_path { folder } else { Path::new("") }, name);
    if files::is_file(&path) || (!is_path && built_in.contains_key(&normalise(name))) {
        return;
    }
    if let Some(escape) = warnings::stray_escape(&checker.source.text[word.span()], false) {
        checker.report(word.span(), format!("{escape}, which breaks this path; write it with / instead"));
    } else if is_path {
        checker.report(word.span(), format!("there is no {kind} file {}{}", path.display(), paths::suggestion(&path)));
    } else if let Some(cause) = lacks_ending(kind, name, folder) {
        checker.report(word.span(), cause);
    } else {
        checker.pick(kind, word, built_in.keys().map(|id| (id.as_str(), ())));
    }
}

/// Advice, if the name is that of a file but for its ending.
pub(super) fn lacks_ending(kind: &str, name: &str, folder: &Path) -> Option<String> {
    let names = ["toml", "toml.txt", "txt", super::save::ENDING].map(|ending| format!("{}.{ending}", name.trim()));
    let file = names.iter().find(|file| files::is_file(&folder.join(file)))?;
    Some(format!("unknown {kind} `{name}`; did you mean `{file}`?"))
}
