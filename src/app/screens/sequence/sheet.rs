//! The sequence that is being written. It is read back from its text, so it is refused just as a file would be.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::base::catalogue::{Catalogue, Listing},
    content::{
        Choices, Document, Library, Problems, RulesetFile, Source, recipe,
        shelf::{Kind, Shelf},
        write_whole,
    },
    rules::{
        faces,
        options::Options,
        position::Position,
        setup::{Amount, Entry, Recipe, Setup},
    },
    words::capitalised,
};

/// The one that it is tried on.
pub const BATTLE: &str = "even-match";

/// It outlasts its screen. It is stored too, so a field may be added only with a default.
#[derive(Resource, Serialize, Deserialize)]
pub struct Sheet {
    pub file: RulesetFile,
    pub recipe: Recipe,
    /// As typed, for each entry that is of playing cards.
    pub faces: Vec<Option<String>>,
    /// He has been told that unsound work would be lost.
    #[serde(skip)]
    pub was_warned: bool,
    home: Option<Home>,
    saved: String,
    /// The text that was last tried, and the opening position that it gave.
    #[serde(skip)]
    tried: Option<(String, Result<Position, String>)>,
}

/// A file, and what the form would have written there. One that holds anything else was typed, and is not replaced.
#[derive(Serialize, Deserialize)]
struct Home {
    path: PathBuf,
    text: String,
}

impl Home {
    fn is_unchanged(&self) -> bool {
        Source::read(&self.path).is_ok_and(|source| source.text == self.text)
    }
}

impl Default for Sheet {
    fn default() -> Self {
        let mut file = Library::built_in().rulesets["order-bag"].clone();
        file.ruleset.name = "My Sequence".into();
        file.ruleset.summary.clear();
        file.ruleset.options = Options::default();
        let entry = Entry { copies: Amount::Fixed(12), ..Entry::named("Command") };
        Self::with(file, Recipe::of(vec![entry]), None)
    }
}

impl Sheet {
    fn with(file: RulesetFile, recipe: Recipe, home: Option<Home>) -> Self {
        let typed = |entry: &Entry| (!entry.faces.is_empty()).then(|| faces::phrases(&entry.faces).join(", "));
        let faces = recipe.entries.iter().map(typed).collect();
        let mut sheet = Self { file, recipe, faces, was_warned: false, home, saved: String::new(), tried: None };
        sheet.saved = sheet.text();
        sheet
    }

    pub fn of(listing: &Listing, file: &RulesetFile) -> Self {
        let recipe = file.ruleset.recipe.as_deref().cloned().unwrap_or_else(|| Recipe::of(Vec::new()));
        let home = listing.is_file().then(|| Home { path: PathBuf::from(&listing.key), text: file.to_text() });
        let mut file = file.clone();
        if !listing.is_file() {
            file.ruleset.name.insert_str(0, "My ");
        }
        Self::with(file, recipe, home)
    }

    pub fn text(&self) -> String {
        let mut file = self.file.clone();
        file.ruleset.recipe = Some(Arc::new(self.recipe.clone()));
        file.to_text()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.text() != self.saved
    }

    /// With its pack made up.
    pub fn opening(&mut self) -> Result<&Position, String> {
        for (entry, typed) in self.recipe.entries.iter_mut().zip(&self.faces) {
            let cards =
                typed.as_deref().map(recipe::read_faces).transpose().map_err(|cause| capitalised(&cause) + ".")?;
            entry.faces = cards.unwrap_or_default();
        }
        let text = self.text();
        self.tried.take_if(|(tried, _)| *tried != text);
        let (_, tried) = self.tried.get_or_insert_with(|| {
            let causes = |problems: Problems| {
                problems.0.iter().map(|it| capitalised(&it.cause) + ".").collect::<Vec<_>>().join("\n")
            };
            let opening = try_out(&text).map(Position::with_packs_made_up).map_err(causes);
            (text, opening)
        });
        tried.as_ref().map_err(String::clone)
    }

    pub fn trial(&mut self) -> Result<Arc<Setup>, String> {
        self.opening().map(|position| position.setup.clone())
    }

    /// Gives its key.
    pub fn save(&mut self, catalogue: &mut Catalogue) -> Result<String, String> {
        self.opening().map_err(|trouble| format!("Not saved. {trouble}"))?;
        let text = self.text();
        let write = || {
            let shelf = Shelf::usual()?;
            let path = match &self.home {
                Some(home) if home.is_unchanged() => home.path.clone(),
                _ => shelf.place_for(Kind::Ruleset, &self.file.ruleset.name),
            };
            let text = shelf.rehomed(&text, Path::new(""), Kind::Ruleset)?;
            write_whole(&path, &text).map(|()| Home { path, text })
        };
        let home = write().map_err(|problems| format!("Not saved. {problems}"))?;
        self.saved = text;
        catalogue.refresh();
        Ok(self.home.insert(home).path.display().to_string())
    }
}

fn try_out(text: &str) -> Result<Arc<Setup>, Problems> {
    let library = Library::built_in();
    let Document::Ruleset(file) = Document::parse(&Source::new("my-sequence.toml", text))? else {
        return Err(Problems::one("the form", "it is not a ruleset"));
    };
    let rules = library.rules_from(file, None, [].into_iter(), &[], &[], &Choices::default())?;
    Ok(Arc::new(Setup::new(library.scenarios[BATTLE].scenario.clone(), rules)))
}
