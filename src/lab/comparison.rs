//! The same seeds played under each of some rulesets, guns or values of an option.

use std::str::FromStr;

use super::{Batch, Tally};
use crate::{
    ai::Seats,
    content::{Choices, Problems, Start, limits, nearest, normalise, programme::Question, save::Saved},
    rules::side::{PerSide, Side},
    words::listed,
};

const WHAT_IF: &str = "what-if";
const AS_IT_IS: &str = "As it is";
/// The typical game is sought among this many of the first, which keeps memory flat.
const SAMPLE: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// `ruleset`, `gun` or an option's key.
    pub key: String,
    pub values: Vec<String>,
}

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, values) = text.split_once('=').ok_or("write it as KEY=A,B, such as gun=path,bouncing")?;
        let values = values.split(',').map(str::trim).filter(|value| !value.is_empty());
        Ok(Self { key: normalise(key), values: values.map(String::from).collect() })
    }
}

/// The games under one value.
#[derive(Clone)]
pub struct Trial {
    pub value: String,
    /// For a person: a ruleset's name, or an option's with the value.
    pub label: String,
    pub batch: Batch,
    pub tally: Tally,
    sample: Vec<Tally>,
}

impl Trial {
    /// Its next games, in order.
    pub fn add(&mut self, games: Vec<Tally>) {
        for game in games {
            self.sample.extend(Some(game.clone()).filter(|_| self.sample.len() < SAMPLE));
            self.tally = std::mem::take(&mut self.tally).merged(game);
        }
    }

    /// Of the games with the commonest result, the nearest to the mean in length and losses.
    pub fn typical_game(&self) -> u64 {
        let Tally { wins, draws, .. } = self.tally;
        let unlikeness = |game: &Tally| {
            let apart = |own: u64, total: u64| (own as f64 / self.tally.a_game(total).max(1.0) - 1.0).powi(2);
            let company = game.wins[Side::Red] * wins[Side::Red] + game.wins[Side::Black] * wins[Side::Black];
            let losses = Side::BOTH.map(|side| apart(game.losses[side], self.tally.losses[side]));
            (company + game.draws * draws, apart(game.rounds, self.tally.rounds) + losses[0] + losses[1])
        };
        let games = (0..).zip(self.sample.iter().map(unlikeness));
        games.min_by(|(_, a), (_, b)| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1))).map_or(0, |(game, _)| game)
    }

    /// The typical game, before its first card.
    pub fn to_watch(&self) -> Saved {
        self.batch.start.game(self.batch.seats.clone(), self.batch.seed(self.typical_game()), false)
    }
}

#[derive(Clone)]
pub struct Comparison {
    pub title: String,
    pub sides: PerSide<String>,
    pub key: String,
    /// To be played under each value.
    pub games: u64,
    /// There are at least two, and the rest are compared with the first.
    pub trials: Vec<Trial>,
}

impl Comparison {
    pub fn new(
        start: impl Fn(&Choices) -> Result<Start, Problems>,
        choices: &Choices,
        variation: &Variation,
        seats: &Seats,
        first_seed: u64,
        games: u64,
    ) -> Result<Self, Problems> {
        let refuse = |cause: String| Problems::one("--vary", cause);
        if !(2..=limits::COMPARED).contains(&variation.values.len()) {
            return Err(refuse(format!("give from 2 to the limit of {} values to compare", limits::COMPARED)));
        }
        let is_varied = |(key, _): &(String, String)| normalise(key) == variation.key;
        let is_given = match &*variation.key {
            "ruleset" => choices.ruleset.is_some(),
            "gun" => choices.gun.is_some(),
            _ => choices.options.iter().any(is_varied),
        };
        if is_given {
            return Err(refuse(format!("`{}` is both set and varied; leave one out", variation.key)));
        }
        let trial = |value: &String| {
            let start = start(&choices.clone().with(&variation.key, value)).map_err(|mut problems| {
                // The same settings pass without this value, so it is the one at fault.
                let is_blamed = problems.0.iter().any(|it| it.origin == "--set") && start(choices).is_ok();
                for problem in problems.0.iter_mut().filter(|_| is_blamed) {
                    problem.origin = "--vary".into();
                    match nearest(&variation.key, &["ruleset", "gun"]) {
                        Some(key) if key == variation.key => problem.cause.insert_str(0, &format!("under {value}: ")),
                        Some(key) if problem.cause.starts_with("unknown option") => {
                            problem.cause = format!("unknown key `{}`; did you mean `{key}`?", variation.key)
                        }
                        _ => {}
                    }
                }
                problems
            })?;
            Ok((value.clone(), start.describe(&variation.key, value), start))
        };
        let starts = variation.values.iter().map(trial).collect::<Result<Vec<_>, Problems>>()?;
        Ok(Self::between(&variation.key, starts, seats, first_seed, games))
    }

    pub fn of(
        question: Question,
        start: impl Fn(&Choices) -> Result<Start, Problems>,
        choices: &Choices,
        seats: &Seats,
        first_seed: u64,
        games: u64,
    ) -> Result<Self, Problems> {
        match question {
            Question::WhatIf(changes) => Self::what_if(start, choices, &changes, seats, first_seed, games),
            Question::Vary(key, values) => {
                Self::new(start, choices, &Variation { key, values }, seats, first_seed, games)
            }
        }
    }

    /// The game as it is, against the same with some changes.
    fn what_if(
        start: impl Fn(&Choices) -> Result<Start, Problems>,
        choices: &Choices,
        changes: &[(String, String)],
        seats: &Seats,
        first_seed: u64,
        games: u64,
    ) -> Result<Self, Problems> {
        let changed = start(&choices.clone().with_all(changes))?;
        let label = listed(changes.iter().map(|(key, value)| changed.describe(key, value)), "and");
        let value = changes.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ");
        let starts = vec![(AS_IT_IS.to_lowercase(), AS_IT_IS.into(), start(choices)?), (value, label, changed)];
        Ok(Self::between(WHAT_IF, starts, seats, first_seed, games))
    }

    /// Each start comes after its value and its label.
    fn between(key: &str, starts: Vec<(String, String, Start)>, seats: &Seats, first_seed: u64, games: u64) -> Self {
        let (title, sides) = starts[0].2.billing();
        let trial = |(value, label, start)| {
            let batch = Batch::new(start, seats.clone(), first_seed);
            Trial { value, label, batch, tally: Tally::default(), sample: Vec::new() }
        };
        Self { title, sides, key: key.into(), games, trials: starts.into_iter().map(trial).collect() }
    }

    pub fn is_a_what_if(&self) -> bool {
        self.key == WHAT_IF
    }

    /// Games played, and games in all.
    pub fn progress(&self) -> (u64, u64) {
        (self.trials.iter().map(|trial| trial.tally.games).sum(), self.games * self.trials.len() as u64)
    }

    /// Plays some more games of the trial that is furthest behind. Whether there were any left.
    pub fn advance(&mut self) -> bool {
        let unfinished = self.trials.iter_mut().filter(|trial| trial.tally.games < self.games);
        let Some(trial) = unfinished.min_by_key(|trial| trial.tally.games) else { return false };
        trial.add(trial.batch.tallies(trial.tally.games..self.games.min(trial.tally.games + trial.batch.stride())));
        true
    }

    /// The change in red's win rate from the first trial, and whether chance could explain it.
    pub fn difference(&self, trial: usize) -> Option<(f64, bool)> {
        let [first, this] = [0, trial].map(|index| self.trials[index].tally.win_rate(Side::Red));
        (trial > 0 && this.of > 0).then(|| (this.rate() - first.rate(), !this.differs_from(first)))
    }
}
