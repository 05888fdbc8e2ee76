//! A programme for a club evening: stops in the organiser's order, each with something to show.

mod editing;
mod reading;

use std::path::{Path, PathBuf};

pub use editing::{Enclosure, ProgrammeFile, RemovedStop};
pub(super) use reading::read;

use super::{
    ASSETS, Choices, Document, Library, Problem, Problems, Source, Start, limits, problem::MOST_PROBLEMS, stack,
};
use crate::{
    platform::files,
    rules::gun::{Circumstances, Face, Gun, ShotOutcome},
};

/// What a programme's file is called in a folder of its own.
const FILE_NAME: &str = "programme.toml";
/// As far as the range's table goes.
pub const LONGEST_SHOWN: u8 = 10;
const USUAL_RANGE: u8 = 5;

#[derive(Clone, Debug)]
pub struct Programme {
    pub title: String,
    pub runs_itself: bool,
    pub stops: Vec<Stop>,
    /// What to call it in a message, and the line of each stop.
    origin: String,
    lines: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stop {
    pub show: Show,
    /// Either may be empty, for the name and the summary of what is shown.
    pub title: String,
    pub caption: String,
    /// A built-in id, or the path of a scenario, a campaign or a save.
    pub battle: String,
    pub choices: Choices,
    /// Without one, it is different each time.
    pub seed: Option<u64>,
    /// At normal speed, when the programme runs by itself.
    pub seconds: Option<u16>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Show {
    #[default]
    Text,
    /// From after this many orders.
    Battle {
        after: u16,
    },
    Pair {
        rulesets: [String; 2],
    },
    /// One shot for each outcome. With none, a shot falls as the cards do.
    Shot {
        range: Option<u8>,
        outcomes: Vec<ShotOutcome>,
    },
    Lab {
        question: Question,
        games: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// A key, and the values to compare.
    Vary(String, Vec<String>),
    /// Keys, each with its new value.
    WhatIf(Vec<(String, String)>),
}

impl Show {
    pub fn name(&self) -> &'static str {
        match self {
            Show::Text => "text",
            Show::Battle { .. } => "battle",
            Show::Pair { .. } => "pair",
            Show::Shot { .. } => "shot",
            Show::Lab { .. } => "lab",
        }
    }
}

/// The file itself, or the one in a programme's folder.
pub fn file_at(path: &Path) -> PathBuf {
    Some(path.join(FILE_NAME)).filter(|file| files::is_file(file)).unwrap_or(path.into())
}

fn tour_text() -> &'static str {
    ASSETS.get_file("programmes/tour.toml").and_then(|file| file.contents_utf8()).unwrap_or_default()
}

impl Programme {
    /// The one that ships.
    pub fn tour() -> Self {
        read(&Source::new("tour.toml", tour_text()))
            .unwrap_or_else(|problems| panic!("built-in content is wrong:\n{problems}"))
    }

    pub fn of_one(stop: Stop) -> Self {
        Self {
            title: String::new(),
            runs_itself: false,
            stops: vec![stop],
            origin: "club mode".into(),
            lines: Vec::new(),
        }
    }

    /// With every stop tried, so that none fails in front of the room.
    pub fn open(path: &Path) -> Result<Self, Problems> {
        match Library::built_in().playable(&file_at(path))? {
            Document::Programme(programme) if programme.stops.is_empty() => {
                Err(Problems::one(path.display(), "has no stops yet"))
            }
            Document::Programme(programme) => Ok(programme),
            other => {
                Err(Problems::one(path.display(), format!("is a {}, but a programme is needed here", other.kind())))
            }
        }
    }

    pub fn try_out(&self, library: &Library) -> Result<(), Problems> {
        let of_stop = |(place, stop): (usize, &Stop)| {
            let found = stop.try_out(library).err()?.0.into_iter().next()?;
            // A flag's name would mean nothing here, but another file's does.
            let cause = if found.origin.contains(['.', '/']) { found.to_string() } else { found.cause };
            let cause = format!("stop {}: {cause}", place + 1);
            Some(Problem { origin: self.origin.clone(), line: self.lines.get(place).copied(), cause })
        };
        let problems: Vec<Problem> = self.stops.iter().enumerate().filter_map(of_stop).take(MOST_PROBLEMS).collect();
        if problems.is_empty() { Ok(()) } else { Err(Problems(problems)) }
    }
}

/// What a stop at the range needs.
pub struct Shoot {
    pub gun: Gun,
    pub range: u8,
    pub cards: Vec<Face>,
}

impl Stop {
    /// A game for each table, or for each value that the Lab is to try.
    pub fn starts(&self, library: &Library) -> Result<Vec<Start>, Problems> {
        let with = |key: &str, value: &String| self.choices.clone().with(key, value);
        let choices = match &self.show {
            Show::Text | Show::Shot { .. } => Vec::new(),
            Show::Battle { .. } => vec![self.choices.clone()],
            Show::Pair { rulesets } => rulesets.iter().map(|it| with("ruleset", it)).collect(),
            Show::Lab { question: Question::Vary(key, values), .. } => values.iter().map(|it| with(key, it)).collect(),
            Show::Lab { question: Question::WhatIf(changes), .. } => {
                vec![self.choices.clone(), self.choices.clone().with_all(changes)]
            }
        };
        let start =
            |choices: &Choices| match (library.start(&self.battle, &Choices::default())?.saved_players(), &self.show) {
                (Some(_), Show::Battle { .. }) if *choices == Choices::default() => {
                    library.start(&self.battle, choices)
                }
                (Some(_), _) => Err(Problems::one(
                    "stop",
                    "a save keeps its own rules, so can only be shown as a battle with no others",
                )),
                (None, _) => library.start(&self.battle, choices),
            };
        choices.iter().map(start).collect()
    }

    pub fn shoot(&self, library: &Library) -> Result<Shoot, Problems> {
        let gun = library.gun_with(self.choices.gun.as_deref().unwrap_or("path"), &self.choices.options)?;
        let Show::Shot { range, outcomes } = &self.show else { return Err(Problems::one("stop", "it is not a shot")) };
        let range = range.unwrap_or(USUAL_RANGE.min(gun.range()));
        if range > gun.range() {
            return Err(Problems::one(
                "stop",
                format!("`range` is {range}, but {} reaches only {}", gun.name, gun.range()),
            ));
        }
        if let Some(outcome) = outcomes.iter().find(|&&it| gun.odds(Circumstances::NONE, range)[it] <= 0.0) {
            let cause = format!("at a range of {range}, {} never has the outcome `{}`", gun.name, outcome.name());
            return Err(Problems::one("stop", cause));
        }
        let in_deck: Vec<Face> = gun.deck().iter().flat_map(|deck| deck.kinds()).map(|card| card.face).collect();
        Ok(Shoot { cards: stack::for_guns(&self.choices.gun_stack, &in_deck)?, gun, range })
    }

    pub fn try_out(&self, library: &Library) -> Result<(), Problems> {
        let starts = self.starts(library)?;
        let refuse = |cause: String| Err(Problems::one("stop", cause));
        match &self.show {
            Show::Shot { .. } => self.shoot(library).map(drop),
            Show::Pair { .. } if !matches!(starts[0], Start::Fresh(_)) => {
                refuse("a pair needs a battle, and not a campaign".into())
            }
            Show::Lab { .. } if !(2..=limits::COMPARED).contains(&starts.len()) => {
                refuse(format!("`vary` needs from 2 to {} values", limits::COMPARED))
            }
            _ => Ok(()),
        }
    }

    /// Its title, or else the name of what it shows.
    pub fn heading(&self, library: &Library) -> String {
        let usual = || match (&self.show, &self.starts(library).ok()?[..]) {
            (Show::Shot { .. }, _) => Some(self.shoot(library).ok()?.gun.name),
            (Show::Battle { .. }, [start]) if self.choices.ruleset.is_some() => Some(start.rules().ruleset.name),
            (Show::Pair { .. }, [left, right]) => {
                Some([left, right].map(|it| it.rules().ruleset.name).join(" beside "))
            }
            (Show::Lab { .. }, [start, ..]) => Some(format!("What if? {}", start.billing().0)),
            (_, starts) => Some(starts.first()?.billing().0),
        };
        if self.title.is_empty() { usual().unwrap_or_else(|| "Untitled".into()) } else { self.title.clone() }
    }

    /// All that could be the path of another file.
    pub(super) fn names_mut(&mut self) -> Vec<&mut String> {
        self.named_mut().into_iter().map(|(_, name)| name).collect()
    }

    /// Each with its key: `battle`, `ruleset` or `gun`.
    fn named_mut(&mut self) -> Vec<(&str, &mut String)> {
        let mut names = vec![("battle", &mut self.battle)];
        names.extend(self.choices.ruleset.iter_mut().map(|name| ("ruleset", name)));
        names.extend(self.choices.gun.iter_mut().map(|name| ("gun", name)));
        match &mut self.show {
            Show::Pair { rulesets } => names.extend(rulesets.iter_mut().map(|name| ("ruleset", name))),
            Show::Lab { question: Question::Vary(key, values), .. } => {
                names.extend(values.iter_mut().map(|it| (key.as_str(), it)))
            }
            Show::Lab { question: Question::WhatIf(changes), .. } => {
                names.extend(changes.iter_mut().map(|(key, it)| (key.as_str(), it)))
            }
            _ => {}
        }
        names.retain(|(key, _)| ["battle", "ruleset", "gun"].contains(key));
        names
    }
}
