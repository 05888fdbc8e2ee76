//! What is built in, and finding a file of any kind.

use std::{collections::BTreeMap, path::Path, sync::LazyLock};

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::{
    Choices, Problem, Problems, RulesetFile, ScenarioFile, Source,
    campaign::{self, CampaignFile},
    checker::{Checker, Word},
    gun, nearest, normalise,
    problem::{MOST_PROBLEMS, unknown},
    ruleset,
    save::{CampaignSave, Save, Saved},
    scenario,
    uniform::Uniform,
    unit_types::UnitTypes,
};
use crate::rules::{gun::Gun, special::Special};

pub static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// The content that ships inside the program, by id.
#[derive(Default)]
pub struct Library {
    pub scenarios: BTreeMap<String, ScenarioFile>,
    pub campaigns: BTreeMap<String, CampaignFile>,
    pub rulesets: BTreeMap<String, RulesetFile>,
    pub guns: BTreeMap<String, Gun>,
    pub uniforms: BTreeMap<String, Uniform>,
    pub(super) unit_types: UnitTypes,
    pub(super) specials: BTreeMap<String, Vec<Special>>,
}

/// A file of any kind that a player can give.
#[derive(Clone, Debug)]
pub enum Document {
    Scenario(Box<ScenarioFile>),
    Ruleset(RulesetFile),
    Gun(Gun),
    Save(Box<Save>),
    Campaign(Box<CampaignFile>),
    CampaignSave(Box<CampaignSave>),
}

impl Document {
    pub fn kind(&self) -> &'static str {
        match self {
            Document::Scenario(_) => "scenario",
            Document::Ruleset(_) => "ruleset",
            Document::Gun(_) => "gun",
            Document::Save(_) | Document::CampaignSave(_) => "save",
            Document::Campaign(_) => "campaign",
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
        let (table, _) = Checker::open::<toml::Table>(source)?;
        let is_key = |keys: &[&str]| table.keys().any(|key| keys.contains(&&*normalise(key)));
        let is_near_key = |keys: &[&str]| table.keys().any(|key| nearest(key, keys).is_some());
        let cause = "is not a scenario (with `map`), a campaign (with `towns`), a ruleset (with `sequence`), a gun (with `cards`) or a save";
        Self::read_by_keys(source, is_key)
            .or_else(|| Self::read_by_keys(source, is_near_key))
            .unwrap_or_else(|| Err(Problems::one(&source.origin, cause)))
    }

    fn read_by_keys(source: &Source, has: impl Fn(&[&str]) -> bool) -> Option<Result<Self, Problems>> {
        // One of these alone may be a slip in a scenario, such as `turns` for `rounds`.
        Some(if has(&["towns"]) || (has(&["turns"]) && has(&["start"])) {
            campaign::read(source, Library::built_in()).map(|file| Document::Campaign(Box::new(file)))
        } else if has(&["map", "red", "black", "title"]) {
            scenario::read(source, Library::built_in()).map(|file| Document::Scenario(Box::new(file)))
        } else if has(&["sequence", "options"]) {
            ruleset::read(source).map(Document::Ruleset)
        } else if has(&["cards", "range", "dice"]) {
            gun::read(source).map(Document::Gun)
        } else {
            return None;
        })
    }
}

/// Reads a file. The files that it names are found from its own folder.
pub fn read_document(path: &Path) -> Result<Document, Problems> {
    read_as_if_at(&Source::read(path)?, path)
}

pub(super) fn read_as_if_at(source: &Source, path: &Path) -> Result<Document, Problems> {
    let anchor = |name: &mut String| {
        if looks_like_path(name) {
            *name = path.with_file_name("").join(name.trim()).display().to_string();
        }
    };
    let mut document = match (Document::parse(source), missing_names(source, anchor)) {
        (Ok(document), missing) if missing.is_empty() => document,
        (read, missing) => {
            let mut problems: Vec<_> = read.err().into_iter().flat_map(|found| found.0).chain(missing).collect();
            problems.sort_by_key(|problem| problem.line);
            problems.truncate(MOST_PROBLEMS);
            return Err(Problems(problems));
        }
    };
    match &mut document {
        Document::Scenario(file) => {
            let of_types = file.scenario.units.iter_mut().flat_map(|unit| &mut unit.kind.gun);
            [&mut file.ruleset].into_iter().chain(&mut file.gun).chain(of_types).for_each(anchor)
        }
        Document::Ruleset(file) => [&mut file.gun, &mut file.small_arms].into_iter().for_each(anchor),
        Document::Campaign(file) => {
            let units = file.theatre.divisions.iter_mut().flat_map(|division| &mut division.units);
            let of_types = units.flat_map(|unit| &mut unit.kind.gun);
            [&mut file.ruleset].into_iter().chain(&mut file.gun).chain(of_types).for_each(anchor)
        }
        Document::Gun(_) | Document::Save(_) | Document::CampaignSave(_) => {}
    }
    Ok(document)
}

/// The rulesets and guns that the file names, but that do not exist.
fn missing_names(source: &Source, anchor: impl Fn(&mut String) + Copy) -> Vec<Problem> {
    let Some(Ok((named, mut checker))) = (!source.is_save()).then(|| Checker::open::<Named>(source)) else {
        return Vec::new();
    };
    let library = Library::built_in();
    check_named(&mut checker, "ruleset", named.ruleset, &library.rulesets, anchor);
    for gun in named.types.into_values().map(|kind| kind.gun).chain([named.gun, named.small_arms]) {
        check_named(&mut checker, "gun", gun, &library.guns, anchor);
    }
    checker.finish(Some(())).err().map_or_else(Vec::new, |problems| problems.0)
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

/// Only that it exists: a file that is named is read when it is used.
fn check_named<T>(
    checker: &mut Checker,
    kind: &str,
    word: Option<Word>,
    built_in: &BTreeMap<String, T>,
    anchor: impl Fn(&mut String),
) {
    let Some(word) = word else { return };
    let mut name = word.get_ref().clone();
    anchor(&mut name);
    if Path::new(&name).is_file() {
        return;
    }
    if looks_like_path(&name) {
        checker.report(word.span(), format!("there is no {kind} file {name}"));
    } else if !built_in.contains_key(&normalise(&name))
        && let Some(cause) = lacks_ending(kind, &name, anchor)
    {
        checker.report(word.span(), cause);
    } else {
        checker.pick(kind, &word, built_in.keys().map(|id| (id.as_str(), ())));
    }
}

/// Advice, if the name is that of a file but for its ending.
fn lacks_ending(kind: &str, name: &str, anchor: impl Fn(&mut String)) -> Option<String> {
    let file = format!("{}.toml", name.trim());
    let mut path = file.clone();
    anchor(&mut path);
    Path::new(&path).is_file().then(|| format!("unknown {kind} `{name}`; did you mean `{file}`?"))
}

fn looks_like_path(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

/// A built-in id comes before a file of the same name.
fn find<T: Clone>(
    kind: &str,
    name: &str,
    built_in: &BTreeMap<String, T>,
    from_document: impl FnOnce(Document) -> Option<T>,
) -> Result<T, Problems> {
    if let Some(found) = built_in.get(&normalise(name)) {
        return Ok(found.clone());
    }
    let document = open(kind, name, built_in.keys())?;
    let wrong_kind = Problems::one(name, format!("is a {}, but a {kind} is needed here", document.kind()));
    from_document(document).ok_or(wrong_kind)
}

pub(super) fn open<'a>(
    kind: &str,
    name: &str,
    built_in: impl Iterator<Item = &'a String>,
) -> Result<Document, Problems> {
    if looks_like_path(name) || Path::new(name).is_file() {
        read_document(Path::new(name))
    } else {
        let cause =
            lacks_ending(kind, name, |_| ()).unwrap_or_else(|| unknown(kind, name, built_in.map(String::as_str)));
        Err(Problems::one(kind, cause))
    }
}

fn read_all<T>(
    folder: Option<&Dir>,
    read: impl Fn(&Source) -> Result<T, Problems>,
) -> Result<BTreeMap<String, T>, Problems> {
    let sources = folder.into_iter().flat_map(Dir::files).map(embedded);
    sources.map(|source| read(&source).map(|read| (source.id, read))).collect()
}

fn read_specials(source: &Source) -> Result<Vec<Special>, Problems> {
    Checker::open::<BTreeMap<String, Vec<Special>>>(source).map(|(decks, _)| decks.into_values().flatten().collect())
}

fn embedded(file: &include_dir::File) -> Source {
    Source::new(file.path(), file.contents_utf8().unwrap_or_default())
}

impl Library {
    pub fn built_in() -> &'static Library {
        static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
            Library::load().unwrap_or_else(|problems| panic!("built-in content is wrong:\n{problems}"))
        });
        &LIBRARY
    }

    fn load() -> Result<Self, Problems> {
        let types = ASSETS.get_file("unit-types.toml").map(|file| UnitTypes::read(&embedded(file)));
        let mut library = Self {
            scenarios: BTreeMap::new(),
            campaigns: BTreeMap::new(),
            rulesets: read_all(ASSETS.get_dir("rulesets"), ruleset::read)?,
            guns: read_all(ASSETS.get_dir("guns"), gun::read)?,
            uniforms: read_all(ASSETS.get_dir("uniforms"), Uniform::read)?,
            specials: read_all(ASSETS.get_dir("decks"), read_specials)?,
            unit_types: types.transpose()?.unwrap_or_default(),
        };
        library.scenarios = read_all(Some(&SCENARIOS), |source| scenario::read(source, &library))?;
        library.campaigns = read_all(SCENARIOS.get_dir("campaigns"), |source| campaign::read(source, &library))?;
        Ok(library)
    }

    /// As `read_document`, and every file that it names is read too.
    pub fn playable(&self, path: &Path) -> Result<Document, Problems> {
        read_document(path).and_then(|document| self.with_all_it_names(document))
    }

    pub(super) fn with_all_it_names(&self, document: Document) -> Result<Document, Problems> {
        match &document {
            Document::Scenario(file) => _ = self.set_up(file, &Choices::default())?,
            Document::Campaign(file) => _ = self.set_up_campaign(file, &Choices::default())?,
            Document::Ruleset(file) => _ = (self.gun(&file.gun)?, self.gun(&file.small_arms)?),
            Document::Gun(_) | Document::Save(_) | Document::CampaignSave(_) => {}
        }
        Ok(document)
    }

    /// The text of a built-in scenario or campaign.
    pub fn text_of(id: &str) -> Option<&'static str> {
        let file = SCENARIOS.get_file(format!("{id}.toml")).or(SCENARIOS.get_file(format!("campaigns/{id}.toml")));
        file?.contents_utf8()
    }

    pub fn ruleset(&self, name: &str) -> Result<RulesetFile, Problems> {
        find("ruleset", name, &self.rulesets, |document| match document {
            Document::Ruleset(file) => Some(file),
            _ => None,
        })
    }

    pub fn gun(&self, name: &str) -> Result<Gun, Problems> {
        find("gun", name, &self.guns, |document| match document {
            Document::Gun(deck) => Some(deck),
            _ => None,
        })
    }
}
