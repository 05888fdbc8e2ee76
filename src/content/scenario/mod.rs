//! Scenario files: the ground, the objectives and the two armies.

mod army;

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use army::{ArmyText, Muster};

use super::{
    Library, Problems, Source,
    checker::{Checker, Number, Word, prose},
    map::MapText,
    ruleset::{OptionsText, check_options, guess_sequence},
    unit_types::TypeText,
};
use crate::rules::{
    board::{Board, Cell, Terrain},
    options::Options,
    setup::{Landscape, Objective, Scenario, SequenceId},
    side::{PerSide, Side},
};

#[derive(Clone, Debug)]
pub struct ScenarioFile {
    pub scenario: Scenario,
    /// A built-in id, or a path from the scenario's own folder. So is `gun`.
    pub ruleset: String,
    pub gun: Option<String>,
    /// What the scenario states for each sequence, unless a ruleset or a flag says otherwise.
    pub options: Vec<(SequenceId, Options)>,
}

pub type CellText = Spanned<Vec<i64>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioText {
    format: Option<Number>,
    title: Word,
    #[serde(default)]
    subtitle: String,
    #[serde(default)]
    briefing: String,
    ruleset: Option<String>,
    gun: Option<String>,
    rounds: Option<Number>,
    landscape: Option<Word>,
    map: MapText,
    #[serde(default)]
    objectives: Vec<ObjectiveText>,
    #[serde(default)]
    types: BTreeMap<Word, TypeText>,
    #[serde(default)]
    options: BTreeMap<Word, OptionsText>,
    red: ArmyText,
    black: ArmyText,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct ObjectiveText {
    name: Word,
    at: CellText,
    points: Number,
    held_by: Option<Word>,
}

pub fn read(source: &Source, library: &Library) -> Result<ScenarioFile, Problems> {
    let (text, mut checker) = Checker::open::<ScenarioText>(source)?;
    checker.format(text.format.as_ref());
    let scenario = check(&mut checker, &text, library);
    let for_sequence = |(name, texts)| {
        let sequence = guess_sequence(&mut checker, name)?;
        Some((sequence, check_options(&mut checker, sequence, texts)))
    };
    let options = text.options.iter().filter_map(for_sequence).collect();
    let ruleset = text.ruleset.unwrap_or_else(|| "commanders-pack".into());
    checker.finish(scenario.map(|scenario| ScenarioFile { scenario, ruleset, gun: text.gun, options }))
}

fn check(checker: &mut Checker, text: &ScenarioText, library: &Library) -> Option<Scenario> {
    let title = checker.name(&text.title);
    let rounds = checker.optional("rounds", &text.rounds, 1..=200).unwrap_or(18);
    let landscape = pick_landscape(checker, text.landscape.as_ref());
    let types = library.unit_types.with(checker, &text.types);
    let board = text.map.check(checker)?;
    let mut objectives = check_objectives(checker, &text.objectives, &board);

    let mut muster = Muster::new(checker, &board, &types, library);
    let armies = [muster.army(Side::Red, &text.red), muster.army(Side::Black, &text.black)];
    let (formations, units) = muster.finish();
    for objective in &mut objectives {
        let garrison = units.iter().find(|unit| unit.cell == objective.cell && !unit.is_leader());
        objective.holder = garrison.map(|unit| unit.side).or(objective.holder);
    }
    let [Some(red), Some(black)] = armies else { return None };
    Some(Scenario {
        id: checker.source.id.clone(),
        title,
        subtitle: prose(&text.subtitle),
        briefing: prose(&text.briefing),
        landscape,
        board,
        armies: PerSide([red, black]),
        formations,
        units,
        objectives,
        rounds,
    })
}

fn check_objectives(checker: &mut Checker, texts: &[ObjectiveText], board: &Board) -> Vec<Objective> {
    let mut objectives: Vec<Objective> = Vec::new();
    for text in texts {
        let name = checker.name(&text.name);
        let points = checker.within("points", &text.points, 1..=100);
        let sides = Side::BOTH.map(|side| (side.colour(), side));
        let holder = text.held_by.as_ref().and_then(|word| checker.pick("side", word, sides));
        let Some(cell) = check_place(checker, board, &text.at, &name) else { continue };
        match objectives.iter().find(|other| other.cell == cell) {
            Some(other) => checker.report(text.at.span(), format!("{name} is at {cell}, and so is {}", other.name)),
            None => objectives.push(Objective { name, cell, points, holder }),
        }
    }
    objectives
}

pub fn pick_landscape(checker: &mut Checker, word: Option<&Word>) -> Landscape {
    let landscapes = Landscape::ALL.map(|landscape| (landscape.name(), landscape));
    word.and_then(|word| checker.pick("landscape", word, landscapes)).unwrap_or_default()
}

/// A cell where troops could stand.
fn check_place(checker: &mut Checker, board: &Board, place: &CellText, name: &str) -> Option<Cell> {
    check_cell(checker, board, place, name, Terrain::is_passable)
}

pub fn check_cell(
    checker: &mut Checker,
    board: &Board,
    place: &CellText,
    name: &str,
    can_stand: fn(Terrain) -> bool,
) -> Option<Cell> {
    let &[column, row] = place.get_ref().as_slice() else {
        checker.report(place.span(), "`at` must be two numbers: [column, row]");
        return None;
    };
    let cell = i8::try_from(column).ok().zip(i8::try_from(row).ok()).map(|(column, row)| Cell::new(column, row));
    let cause = match cell.filter(|&cell| board.grid.contains(cell)) {
        Some(cell) if can_stand(board.terrain(cell)) => return Some(cell),
        Some(cell) => format!("{name} is at {cell}, where nobody can stand: it is {}", board.terrain(cell).name()),
        None if cell.is_some_and(|cell| {
            column == i64::from(board.grid.columns) - 1 && board.grid.contains(Cell::new(0, cell.row))
        }) =>
        {
            format!(
                "{name} is at [{column}, {row}], but row {row} is one cell shorter than row 0, and ends at column {}",
                column - 1
            )
        }
        None => format!(
            "{name} is at [{column}, {row}], off the {}×{} map; columns and rows count from 0",
            board.grid.columns, board.grid.rows
        ),
    };
    checker.report(place.span(), cause);
    None
}
