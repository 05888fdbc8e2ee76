//! Scenario files: the ground, the objectives, the two armies and their missions.

mod army;
pub(super) mod lists;
mod postings;
mod victory;

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use army::{ArmyText, Muster};
use lists::CellsText;
use victory::VictoryText;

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
    setup::{Guise, Landscape, Mission, Objective, Scenario, SequenceId},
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
    otherwise: Option<Word>,
    #[serde(default)]
    victory: Vec<VictoryText>,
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
    also: Option<CellsText>,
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
    // A slip in `rounds` would otherwise be echoed by every formation that arrives.
    let last_arrival = if checker.count() == 0 { rounds } else { u16::MAX };
    let landscape = pick_landscape(checker, text.landscape.as_ref());
    let types = library.unit_types.with(checker, &text.types);
    let board = text.map.check(checker)?;
    let objectives = check_objectives(checker, &text.objectives, &board);
    let otherwise = text.otherwise.as_ref().and_then(|word| pick_side(checker, word));

    let mut muster = Muster::new(checker, &board, &types, library, last_arrival);
    let armies = [muster.army(Side::Red, &text.red), muster.army(Side::Black, &text.black)];
    let (formations, units, reservations) = muster.finish();
    let [Some((red, reds_facing)), Some((black, blacks_facing))] = armies else { return None };
    let mut scenario = Scenario {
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
        mission: Mission { victories: Vec::new(), otherwise },
    };
    // What follows counts on whole armies, and would only echo what is wrong with them.
    if checker.count() > 0 {
        return Some(scenario);
    }
    postings::check_reservations(checker, &scenario, &reservations);
    postings::raise_markers(checker, &mut scenario, Side::Red, reds_facing, &reservations);
    postings::raise_markers(checker, &mut scenario, Side::Black, blacks_facing, &reservations);
    give_objectives_to_their_garrisons(&mut scenario);
    scenario.mission.victories = text.victory.iter().filter_map(|line| line.check(checker, &scenario)).collect();
    if checker.count() == 0 {
        victory::check_hope(checker, &scenario, Side::Red, text.red.span());
        victory::check_hope(checker, &scenario, Side::Black, text.black.span());
    }
    Some(scenario)
}

/// Any marker counts, so that the holder says nothing of what is under it.
fn give_objectives_to_their_garrisons(scenario: &mut Scenario) {
    let is_sure_of_its_place = |&id: &_| {
        let is_by_lot = scenario.unit(id).formation.is_some_and(|it| !scenario.formation(it).posting.places.is_empty());
        !scenario.arrives(id) && !is_by_lot && !matches!(scenario.guise(id), Guise::Hidden(_))
    };
    let troops = scenario.unit_ids().filter(is_sure_of_its_place).map(|id| scenario.unit(id));
    let garrisons: Vec<(Cell, Side)> =
        troops.filter(|unit| !unit.is_leader() && !unit.kind.is_harmless).map(|unit| (unit.cell, unit.side)).collect();
    for objective in &mut scenario.objectives {
        let is_there = |side| garrisons.iter().any(|&(cell, of)| of == side && objective.covers(cell));
        let alone = Side::BOTH.into_iter().find(|&side| is_there(side) && !is_there(side.enemy()));
        objective.holder = alone.or(objective.holder);
    }
}

fn check_objectives(checker: &mut Checker, texts: &[ObjectiveText], board: &Board) -> Vec<Objective> {
    let mut objectives: Vec<Objective> = Vec::new();
    for text in texts {
        let name = checker.name(&text.name);
        let points = checker.within("points", &text.points, 1..=100);
        let holder = text.held_by.as_ref().and_then(|word| pick_side(checker, word));
        let mut also = text.also.as_ref().map(|cells| check_places(checker, board, cells, &name)).unwrap_or_default();
        let Some(cell) = check_place(checker, board, &text.at, &name) else { continue };
        also.retain(|&other| other != cell);
        let objective = Objective { name, cell, also, points, holder };
        let shared =
            objective.cells().find_map(|cell| Some((cell, objectives.iter().find(|other| other.covers(cell))?)));
        match shared {
            Some((cell, other)) => {
                checker.report(text.at.span(), format!("{} is at {cell}, and so is {}", objective.name, other.name));
            }
            None => objectives.push(objective),
        }
    }
    objectives
}

fn pick_side(checker: &mut Checker, word: &Word) -> Option<Side> {
    checker.pick("side", word, Side::BOTH.map(|side| (side.colour(), side)))
}

pub fn pick_landscape(checker: &mut Checker, word: Option<&Word>) -> Landscape {
    let landscapes = Landscape::ALL.map(|landscape| (landscape.name(), landscape));
    word.and_then(|word| checker.pick("landscape", word, landscapes)).unwrap_or_default()
}

/// A cell where troops could stand.
fn check_place(checker: &mut Checker, board: &Board, place: &CellText, name: &str) -> Option<Cell> {
    check_cell(checker, board, place, name, Terrain::is_passable)
}

/// Each once, in the order typed.
fn check_places(checker: &mut Checker, board: &Board, places: &CellsText, name: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    for cell in lists::cells(places).iter().filter_map(|place| check_place(checker, board, place, name)) {
        cells.extend((!cells.contains(&cell)).then_some(cell));
    }
    cells
}

pub fn check_cell(
    checker: &mut Checker,
    board: &Board,
    place: &CellText,
    name: &str,
    can_stand: fn(Terrain) -> bool,
) -> Option<Cell> {
    let &[column, row] = place.get_ref().as_slice() else {
        checker.report(place.span(), "a cell must be two numbers: [column, row]");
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
