//! What has been chosen on the set-up screen, and the battle that it makes.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use crate::{
    ai::{Player, Seats},
    app::{
        base::catalogue::{Catalogue, Listing},
        dialogs::add_stop::Snapshot,
    },
    content::{
        Choices, Document, Library, Problems, RulesetFile, ScenarioFile,
        programme::{Enclosure, Show, Stop},
        quick::{BattleSize, Period, QuickBattle},
        save::Save,
        shelf::{Kind, Shelf},
    },
    launch::fresh_seed,
    rules::setup::Setup,
};

const FIRST_BATTLE: &str = "even-match";
const QUICK_BATTLE: &str = "quick";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SetUpTab {
    Battle,
    Quick,
    Ruleset,
    Gun,
    Options,
}

#[derive(Resource)]
pub struct Form {
    pub tab: SetUpTab,
    battle: String,
    file: ScenarioFile,
    pub quick: QuickBattle,
    pub choices: Choices,
    pub seats: Seats,
    pub seed: String,
    pub ruleset_name: String,
    /// What came of saving a ruleset.
    pub news: String,
    /// The choices last worked out, and what was wrong with them.
    checked: Option<(Choices, Option<Problems>)>,
    /// From the last choices that were sound.
    setup: Option<Arc<Setup>>,
}

impl Default for Form {
    fn default() -> Self {
        let periods = Period::all();
        Self {
            tab: SetUpTab::Battle,
            battle: FIRST_BATTLE.into(),
            file: Library::built_in().scenarios[FIRST_BATTLE].clone(),
            quick: QuickBattle {
                period: Period::named("napoleonic").unwrap_or(&periods[0]),
                size: BattleSize::Medium,
                mission: None,
                seed: 0,
            },
            choices: default(),
            seats: Seats::new(Player::Human, Player::Regular),
            seed: String::new(),
            ruleset_name: String::new(),
            news: String::new(),
            checked: None,
            setup: None,
        }
    }
}

impl Form {
    /// With this player on the first side, and a new seed.
    pub fn begin(&mut self, red: Player, tab: SetUpTab) {
        self.tab = tab;
        self.checked = None;
        self.seed = fresh_seed().to_string();
        self.seats = Seats::new(red, Player::Regular);
        if tab == SetUpTab::Quick {
            self.make_quick_battle();
        }
    }

    pub fn battle(&self) -> &str {
        &self.battle
    }

    /// A battle comes with its own ruleset.
    pub fn choose_battle(&mut self, listing: &Listing) {
        if let Ok(Document::Scenario(file)) = &listing.document {
            self.battle = listing.key.clone();
            self.file = (**file).clone();
            self.choices = default();
            self.checked = None;
        }
    }

    /// Takes in any changes to the battle's file, and falls back if it can no longer be read.
    pub fn reread(&mut self, catalogue: &Catalogue) {
        match catalogue.find(Kind::Scenario, &self.battle).map(|listing| &listing.document) {
            Some(Ok(Document::Scenario(file))) => {
                self.file = (**file).clone();
                self.checked = None;
            }
            _ if self.battle != QUICK_BATTLE => *self = default(),
            _ => {}
        }
    }

    /// The seed makes the field as well as the cards. Whether that is another field than before.
    pub fn make_quick_battle(&mut self) -> bool {
        self.quick.seed = self.seed.trim().parse().unwrap_or(self.quick.seed);
        let Some(file) = self.quick.file().ok().filter(|file| file.scenario.id != self.file.scenario.id) else {
            return false;
        };
        self.battle = QUICK_BATTLE.into();
        self.file = file;
        self.checked = None;
        true
    }

    /// The text of a battle that has no file of its own.
    pub fn text(&self) -> Option<String> {
        if self.battle == QUICK_BATTLE {
            Some(self.quick.text())
        } else {
            Library::text_of(&self.battle).map(String::from)
        }
    }

    pub fn usual_ruleset(&self) -> &str {
        &self.file.ruleset
    }

    pub fn ruleset(&self) -> &str {
        self.choices.ruleset.as_deref().unwrap_or(self.usual_ruleset())
    }

    /// Options and stacked cards belong to a ruleset, and go with it.
    pub fn choose_ruleset(&mut self, name: &str) {
        if name != self.ruleset() {
            self.choices = Choices { ruleset: Some(name.into()), gun: self.choices.gun.take(), ..default() };
            self.news.clear();
        }
    }

    pub fn set(&mut self, key: &str, value: String) {
        self.choices.options.retain(|(other, _)| other != key);
        self.choices.options.push((key.into(), value));
    }

    pub fn snapshot(&self) -> Snapshot {
        let stop = Stop {
            show: Show::Battle { after: 0 },
            battle: self.battle.clone(),
            choices: self.choices.clone(),
            seed: self.seed.trim().parse().ok(),
            ..default()
        };
        let text = self.text().filter(|_| self.battle == QUICK_BATTLE);
        let enclosure = text.map(|text| Enclosure::Text { kind: Kind::Scenario, text, folder: default() });
        Snapshot { name: self.file.scenario.title.clone(), stop, enclosure }
    }

    pub fn save_ruleset(&mut self, setup: &Setup, catalogue: &mut Catalogue) {
        let write = || {
            let usual = Library::built_in().ruleset(self.ruleset())?;
            let gun = self.choices.gun.clone().or(self.file.gun.clone()).unwrap_or(usual.gun);
            let mut file = RulesetFile { ruleset: setup.ruleset.clone(), gun, ..usual };
            file.ruleset.name = self.ruleset_name.trim().chars().take(80).collect();
            let shelf = Shelf::usual()?;
            shelf.add(Kind::Ruleset, &file.ruleset.name, &shelf.rehomed(&file.to_text(), Path::new(""), Kind::Ruleset)?)
        };
        match write() {
            Ok(path) => {
                catalogue.refresh();
                self.choices.ruleset = Some(path.display().to_string());
                self.news = format!("Saved as {}", path.display());
            }
            Err(problems) => self.news = format!("Not saved. {problems}"),
        }
    }

    /// The battle as it is set up, worked out again if the choices have changed.
    pub fn refresh(&mut self) -> Option<Arc<Setup>> {
        if self.checked.as_ref().is_none_or(|(choices, _)| *choices != self.choices) {
            let made = Library::built_in().set_up(&self.file, &self.choices);
            self.setup = made.clone().ok().or(self.setup.take());
            self.checked = Some((self.choices.clone(), made.err()));
        }
        self.setup.clone()
    }

    /// Why the battle cannot begin.
    pub fn fault(&self) -> Option<String> {
        let problems = self.checked.as_ref().and_then(|(_, problems)| problems.as_ref());
        let bad_seed = || {
            self.seed.trim().parse::<u64>().is_err().then(|| "The seed must be a whole number, such as 1809.".into())
        };
        problems.and_then(|problems| problems.0.first()).map(|problem| problem.cause.clone()).or_else(bad_seed)
    }

    /// The chosen battle, to look at or to fight.
    pub fn game(&mut self) -> Option<Save> {
        let seed = if self.seats.is_honest { fresh_seed() } else { self.seed.trim().parse().unwrap_or(0) };
        self.refresh().map(|setup| Save::new(self.seats.clone(), setup, seed))
    }
}
