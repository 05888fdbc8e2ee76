//! All that the menus can offer: what is built in, the player's own files, and any that he has opened.

use std::path::Path;

use bevy::prelude::*;

use crate::{
    content::{
        Choices, Document, Library, Problems, ScenarioFile, read_document, recipe,
        shelf::{Kind, Shelf, ShelvedFile},
    },
    rules::setup::{Ruleset, Setup},
};

pub const NEW_DRAFT: &str = "unsaved draft.toml";
const BATTLE_IN_PLAY: &str = "the battle in play";
pub const UNSAVED_DECK: &str = "edited";

#[derive(Clone)]
pub struct Listing {
    pub kind: Kind,
    /// A built-in id, or a path.
    pub key: String,
    pub title: String,
    pub about: String,
    pub document: Result<Document, Problems>,
}

impl Listing {
    fn new(kind: Kind, key: &str, document: Result<Document, Problems>) -> Self {
        let about = match &document {
            Ok(Document::Scenario(file)) => file.scenario.subtitle.clone(),
            Ok(Document::Campaign(file)) => file.theatre.subtitle.clone(),
            Ok(Document::Ruleset(file)) => file.ruleset.summary.clone(),
            Ok(Document::Gun(gun)) => gun.summary.clone(),
            Ok(Document::Save(_) | Document::CampaignSave(_) | Document::Programme(_)) => String::new(),
            Err(problems) => problems.to_string(),
        };
        let entry = ShelvedFile { path: key.into(), content: document };
        Self { kind, key: key.into(), title: entry.name(), about, document: entry.content }
    }

    /// As an event or a save would name it.
    pub fn id(&self) -> &str {
        Path::new(&self.key).file_stem().and_then(|stem| stem.to_str()).unwrap_or(&self.key)
    }

    pub fn is_file(&self) -> bool {
        Path::new(&self.key).has_root()
    }
}

#[derive(Resource, Default)]
pub struct Catalogue {
    shelved: Vec<Listing>,
    /// From elsewhere, for as long as the program runs.
    borrowed: Vec<Listing>,
}

impl Catalogue {
    pub fn read() -> Self {
        let mut catalogue = Self::default();
        catalogue.refresh();
        if let Ok(Document::Gun(gun)) = Shelf::usual().and_then(|shelf| read_document(&shelf.edited_deck_path())) {
            catalogue.borrow(Kind::Gun, UNSAVED_DECK, Document::Gun(gun));
        }
        catalogue
    }

    pub fn refresh(&mut self) {
        let library = Library::built_in();
        let scenarios =
            library.scenarios.iter().map(|(id, it)| (Kind::Scenario, id, Document::Scenario(it.clone().into())));
        let campaigns =
            library.campaigns.iter().map(|(id, it)| (Kind::Campaign, id, Document::Campaign(it.clone().into())));
        let rulesets = library.rulesets.iter().map(|(id, it)| (Kind::Ruleset, id, Document::Ruleset(it.clone())));
        let guns = library.guns.iter().map(|(id, it)| (Kind::Gun, id, Document::Gun(it.clone())));
        let built_in = scenarios.chain(campaigns).chain(rulesets).chain(guns);
        self.shelved = built_in.map(|(kind, id, document)| Listing::new(kind, id, Ok(document))).collect();
        for kind in [Kind::Scenario, Kind::Campaign, Kind::Ruleset, Kind::Gun] {
            let own = Shelf::usual().map(|shelf| shelf.list(kind)).unwrap_or_default().into_iter();
            for entry in own {
                let mut listing = Listing::new(kind, &entry.path.display().to_string(), entry.content);
                if self.shelved.iter().any(|other| other.kind == kind && other.title == listing.title) {
                    listing.title = format!("{} ({})", listing.title, listing.id());
                }
                self.shelved.push(listing);
            }
        }
        // A draft that was lent to the Lab gives way to its file.
        let is_draft = |key: &str| key.ends_with(NEW_DRAFT);
        self.borrowed.retain(|it| !is_draft(&it.key) && self.shelved.iter().all(|other| other.key != it.key));
        for listing in self.borrowed.iter_mut().filter(|listing| listing.is_file()) {
            *listing = Listing::new(listing.kind, &listing.key, library.playable(Path::new(&listing.key)));
        }
    }

    /// Lists it under this key, in place of any that had the key before.
    pub fn borrow(&mut self, kind: Kind, key: &str, document: Document) -> Listing {
        let listing = Listing::new(kind, key, Ok(document));
        self.borrowed.retain(|other| other.key != key);
        self.borrowed.push(listing.clone());
        listing
    }

    /// The key of a battle that is on a table, and the choices that would set it up again. Its ruleset and gun
    /// must be listed, unless `given` names them.
    pub fn choices_for(&mut self, setup: &Setup, given: &Choices) -> Result<(String, Choices), String> {
        let key_of = |kind: Kind, id: &str| {
            let listed = self.usable(kind).find(|listing| listing.id() == id).map(|listing| listing.key.clone());
            listed.ok_or_else(|| format!("This {} is not among your files, so the Lab cannot try it.", kind.name()))
        };
        let Ruleset { id, options, sequence, .. } = &setup.ruleset;
        let ruleset = given.ruleset.clone().map_or_else(|| key_of(Kind::Ruleset, id), Ok)?;
        let gun = given.gun.clone().map_or_else(|| key_of(Kind::Gun, &setup.guns.usual.id), Ok)?;
        let stated = sequence
            .all_options()
            .filter(|spec| options.is_set(spec))
            .map(|spec| (spec.key.into(), options.get(spec).to_string()));
        let written =
            Library::built_in().ruleset(&ruleset).map(|file| recipe::figures(&file.ruleset)).unwrap_or_default();
        let figures = recipe::figures(&setup.ruleset)
            .into_iter()
            .filter(|figure| !written.contains(figure))
            .map(|figure| (figure.key, figure.value.to_string()));
        let options = stated.chain(figures).collect();
        let listed =
            key_of(Kind::Scenario, &setup.scenario.id).ok().and_then(|key| self.find(Kind::Scenario, &key).cloned());
        let listing = listed.unwrap_or_else(|| {
            let file = ScenarioFile {
                scenario: setup.scenario.clone(),
                ruleset: ruleset.clone(),
                gun: Some(gun.clone()),
                options: Vec::new(),
            };
            self.borrow(Kind::Scenario, BATTLE_IN_PLAY, Document::Scenario(Box::new(file)))
        });
        let mut choices = Choices { ruleset: Some(ruleset), options, ..default() };
        // A gun that is chosen would serve for every type of cannon, so it is named only if it must be.
        let usual = listing.document.as_ref().ok().and_then(|it| Library::built_in().start_from("", it, &choices).ok());
        choices.gun = usual.is_none_or(|start| start.rules().guns.usual.id != setup.guns.usual.id).then_some(gun);
        Ok((listing.key, choices))
    }

    pub fn of(&self, kind: Kind) -> impl Iterator<Item = &Listing> {
        let shelved = self.shelved.iter().filter(|it| self.borrowed.iter().all(|other| other.key != it.key));
        shelved.chain(&self.borrowed).filter(move |listing| listing.kind == kind)
    }

    pub fn sound(&self, kind: Kind) -> impl Iterator<Item = &Listing> {
        self.of(kind).filter(|listing| listing.document.is_ok())
    }

    /// Those that a battle can name, which leaves out a deck that has not been saved.
    pub fn usable(&self, kind: Kind) -> impl Iterator<Item = &Listing> {
        self.sound(kind).filter(|listing| listing.key != UNSAVED_DECK)
    }

    pub fn find(&self, kind: Kind, key: &str) -> Option<&Listing> {
        self.sound(kind).find(|listing| listing.key == key)
    }

    /// The title of a ruleset or a gun, or else the key itself.
    pub fn title<'a>(&'a self, kind: Kind, key: &'a str) -> &'a str {
        self.find(kind, key).map_or(key, |listing| &listing.title)
    }
}
