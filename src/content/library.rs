//! What is built in, and finding it or a file by name.

use std::{collections::BTreeMap, path::Path, sync::LazyLock};

use include_dir::{Dir, include_dir};

use super::{
    Choices, Document, Problems, RulesetFile, ScenarioFile, Source,
    campaign::{self, CampaignFile},
    checker::Checker,
    document::lacks_ending,
    gun, normalise,
    paths::{self, looks_like_path},
    problem::unknown,
    read_document, ruleset, scenario,
    uniform::Uniform,
    unit_types::UnitTypes,
};
use crate::{
    platform::files,
    rules::{gun::Gun, special::Special},
};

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
    if looks_like_path(name) || files::is_file(Path::new(name)) {
        let path = Path::new(name);
        read_document(&if files::exists(path) { path.into() } else { paths::resolve(Path::new(""), name) })
    } else {
        let cause = lacks_ending(kind, name, Path::new(""))
            .unwrap_or_else(|| unknown(kind, name, built_in.map(String::as_str)));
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

    pub fn with_all_it_names(&self, document: Document) -> Result<Document, Problems> {
        match &document {
            Document::Scenario(file) => _ = self.set_up(file, &Choices::default())?,
            Document::Campaign(file) => _ = self.set_up_campaign(file, &Choices::default())?,
            Document::Ruleset(file) => self.try_ruleset(file)?,
            Document::Programme(programme) => programme.try_out(self)?,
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
