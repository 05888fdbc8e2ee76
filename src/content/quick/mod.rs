//! Quick battles: a fresh field and two armies, from a period, a size and a seed.
//!
//! Half a turn of the table puts each side in the other's place, which is what makes a pitched one fair.

mod armies;
mod field;
mod missions;

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use armies::{ArmyList, Power};
use field::Battlefield;
pub use missions::MissionChoice;
#[cfg(test)]
pub use missions::MissionKind;

use super::{
    ASSETS, Library, Problems, ScenarioFile, Source, checker::Checker, map, normalise, problem::unknown, scenario,
};
use crate::rules::{dealer::Generator, side::Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BattleSize {
    Small,
    #[default]
    Medium,
    Large,
}

impl BattleSize {
    pub const ALL: [BattleSize; 3] = [BattleSize::Small, BattleSize::Medium, BattleSize::Large];

    pub fn name(self) -> &'static str {
        match self {
            BattleSize::Small => "small",
            BattleSize::Medium => "medium",
            BattleSize::Large => "large",
        }
    }

    pub fn named(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|size| size.name() == normalise(name));
        found.ok_or_else(|| unknown("size", name, Self::ALL.map(BattleSize::name)))
    }

    /// The value for this size.
    fn of<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Period {
    #[serde(skip)]
    pub id: String,
    pub name: String,
    pub year: String,
    landscapes: Vec<String>,
    /// How the names of places begin, and how they end.
    places: [Vec<String>; 2],
    /// The titles of the commander-in-chief and of those under him.
    leaders: [String; 2],
    /// What a formation is called.
    body: String,
    /// Copied into the scenario as it is.
    #[serde(default)]
    types: String,
    red: Vec<Power>,
    black: Vec<Power>,
}

impl Period {
    /// The earliest first.
    pub fn all() -> &'static [Period] {
        static PERIODS: LazyLock<Vec<Period>> = LazyLock::new(|| {
            let text = ASSETS.get_file("periods.toml").and_then(|file| file.contents_utf8()).unwrap_or_default();
            let source = Source::new("periods.toml", text);
            let (periods, _) = Checker::open::<BTreeMap<String, toml::Spanned<Period>>>(&source)
                .unwrap_or_else(|problems| panic!("built-in content is wrong:\n{problems}"));
            let mut periods: Vec<_> = periods.into_iter().collect();
            periods.sort_by_key(|(_, period)| period.span().start);
            periods.into_iter().map(|(id, period)| Period { id, ..period.into_inner() }).collect()
        });
        &PERIODS
    }

    pub fn named(name: &str) -> Result<&'static Period, String> {
        let found = Self::all().iter().find(|period| period.id == normalise(name));
        found.ok_or_else(|| unknown("period", name, Self::all().iter().map(|period| period.id.as_str())))
    }
}

#[derive(Clone, Copy)]
pub struct QuickBattle {
    pub period: &'static Period,
    pub size: BattleSize,
    /// With none, it is a pitched battle.
    pub mission: Option<MissionChoice>,
    pub seed: u64,
}

fn one_of<'a, T>(choices: &'a [T], luck: &mut Generator) -> &'a T {
    &choices[luck.below(choices.len())]
}

impl QuickBattle {
    /// As a player would type it.
    pub fn text(self) -> String {
        let Self { period, size, mission, seed } = self;
        if let Some(choice) = mission {
            return missions::text(choice.kind(seed), period, size, seed);
        }
        // A stream for each period and size, so that one seed does not give them all the same ground.
        let luck = &mut Generator::new(seed, u64::from(crc32fast::hash(period.id.as_bytes())) + size as u64);
        let field = Battlefield::new(size, luck);
        let roster = ArmyList::new(size, &field, luck);
        let place: String = period.places.iter().map(|parts| one_of(parts, luck).as_str()).collect();
        let landscape = one_of(&period.landscapes, luck);
        let red = one_of(&period.red, luck);
        let black = one_of(&period.black, luck);
        let objectives = field
            .objectives
            .iter()
            .map(|(name, cell, points)| format!("    {{ name = \"{name}\", at = {cell}, points = {points} }},\n"));
        let head = format!(
            r#"# drumhead quick {id} {size} --seed {seed}
title = "{place}"
subtitle = "An imagined battle, {year}"
briefing = """
The {reds} and {blacks} armies meet on the road at {place}, and the ground favours neither.

Hold {prize} and the ground on its flanks until nightfall, or break the enemy.
"""
ruleset = "commanders-pack"
rounds = {rounds}
landscape = "{landscape}"

objectives = [
{objectives}]

{map}"#,
            id = period.id,
            year = period.year,
            reds = red.adjective,
            blacks = black.adjective,
            prize = field.objectives[0].0,
            rounds = size.of([9, 8, 7]),
            size = size.name(),
            objectives = objectives.collect::<String>(),
            map = map::to_text(&field.board()),
        );
        let armies =
            [(Side::Red, red), (Side::Black, black)].map(|(side, nation)| roster.to_text(period, side, nation));
        let parts = [&head, &period.types].into_iter().chain(&armies).filter(|part| !part.is_empty());
        parts.map(String::as_str).collect::<Vec<_>>().join("\n")
    }

    pub fn file(self) -> Result<ScenarioFile, Problems> {
        let kind = self.mission.map(|choice| format!("{}-", choice.kind(self.seed).id())).unwrap_or_default();
        let name = format!("quick-{kind}{}-{}-{}.toml", self.period.id, self.size.name(), self.seed);
        scenario::read(&Source::new(name, &self.text()), Library::built_in())
    }
}
