//! How formations come to a battle: later, by lot or under markers.

use std::ops::Range;

use serde::Deserialize;

use super::{
    CellText, check_cell, check_place, check_places,
    lists::{self, CellsText, WordsText},
};
use crate::{
    content::{
        checker::{Checker, Number},
        limits,
    },
    rules::{
        board::{Board, Cell, Facing},
        ids::FormationId,
        setup::{Arrival, Directive, Drill, Formation, Guise, Posting, Quality, Scenario, UnitSpec, UnitType, Zone},
        side::Side,
    },
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArrivalText {
    round: Option<Number>,
    on: Option<Number>,
    at: CellsText,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneText {
    from: CellText,
    to: CellText,
}

impl ZoneText {
    pub fn check(&self, checker: &mut Checker, board: &Board) -> Option<Zone> {
        let [from, to] =
            [&self.from, &self.to].map(|it| check_cell(checker, board, it, "a corner of `deploy`", |_| true));
        Some(Zone { from: from?, to: to? })
    }
}

impl ArrivalText {
    pub fn check(&self, checker: &mut Checker, board: &Board, name: &str, rounds: u16) -> Arrival {
        let round = checker.optional("round", &self.round, 1..=200).unwrap_or(1);
        if let Some(number) = self.round.as_ref().filter(|_| round > rounds) {
            checker.report(number.span(), format!("{name} would never arrive: night falls after round {rounds}"));
        }
        if self.at.get_ref().is_empty() {
            checker.report(self.at.span(), format!("{name} needs a cell to arrive at"));
        }
        let entries = check_places(checker, board, &self.at, &format!("an entry of {name}"));
        Arrival { round, on: checker.optional("on", &self.on, 1..=6), entries, brings_leader: false }
    }

    pub fn span(&self) -> Range<usize> {
        self.at.span()
    }
}

pub fn check_directives(checker: &mut Checker, text: &WordsText) -> Vec<Directive> {
    let words = lists::words(text);
    if words.is_empty() {
        checker.report(text.span(), "`orders` needs at least one to draw from");
    }
    words.iter().filter_map(|word| checker.pick("orders", word, Directive::ALL.map(|it| (it.name(), it)))).collect()
}

/// A cell that is kept for a dummy, or for troops whom the lot may put there.
pub struct Reservation {
    pub side: Side,
    pub cell: Cell,
    /// With none, it is a dummy's.
    formation: Option<FormationId>,
    name: String,
    span: Range<usize>,
}

pub fn reserve(
    checker: &mut Checker,
    board: &Board,
    text: &CellsText,
    side: Side,
    formation: Option<(FormationId, &str)>,
) -> Vec<Reservation> {
    let name = formation.map_or("a dummy".into(), |(_, name)| format!("a place of {name}"));
    let formation = formation.map(|(id, _)| id);
    let one = |place: &CellText| {
        let cell = check_place(checker, board, place, &name)?;
        Some(Reservation { side, cell, formation, name: name.clone(), span: place.span() })
    };
    lists::cells(text).iter().filter_map(one).collect()
}

/// Before there are markers. A leader may ride with a dummy, but a place must be free for whoever draws it.
pub fn check_reservations(checker: &mut Checker, scenario: &Scenario, reservations: &[Reservation]) {
    for (index, Reservation { side, cell, formation, name, span }) in reservations.iter().enumerate() {
        let is_in_the_way = |unit: &&UnitSpec| {
            let rides_with_it = unit.is_leader() && unit.side == *side;
            let is_a_marker = formation.is_none_or(|it| scenario.formation(it).posting.guise != Guise::Open);
            unit.cell == *cell && !(rides_with_it && is_a_marker)
        };
        let mut on_the_table = scenario.unit_ids().filter(|&id| !scenario.arrives(id)).map(|id| scenario.unit(id));
        let earlier = reservations[..index].iter().find(|other| other.cell == *cell).map(|other| &other.name);
        let members = || formation.iter().flat_map(|&it| scenario.members(it)).map(|id| scenario.unit(id));
        if let Some(other) = on_the_table.find(is_in_the_way).map(|unit| &unit.name).or(earlier) {
            checker.report(span.clone(), format!("{name} is at {cell}, and so is {other}"));
        } else if let Some(wagon) = members().find(|unit| unit.kind.keeps_to_roads)
            && let Some(off_road) =
                members().map(|unit| unit.cell).chain([*cell]).find(|&it| !scenario.board.terrain(it).bears_wheels())
        {
            checker.report(
                span.clone(),
                format!("{} keeps to the road, but the lot could put it at {off_road}", wagon.name),
            );
        }
    }
}

/// One formation of them for all that a side has on the table, and one for each hidden formation that comes later.
/// They are numbered by their cells, which says nothing of what is under them.
pub fn raise_markers(checker: &mut Checker, scenario: &mut Scenario, side: Side, facing: Facing, all: &[Reservation]) {
    let is_hidden = |&id: &FormationId| scenario.formation(id).posting.guise != Guise::Open;
    let (later, at_once): (Vec<FormationId>, Vec<FormationId>) = scenario
        .formations_of(side)
        .filter(is_hidden)
        .partition(|&id| scenario.formation(id).posting.arrival.is_some());
    let is_a_marker = |it: &&Reservation| it.side == side && it.formation.is_none_or(|id| at_once.contains(&id));
    let own = at_once.iter().flat_map(|&id| scenario.members(id)).map(|id| scenario.unit(id).cell);
    let mut cells: Vec<Cell> = own.chain(all.iter().filter(is_a_marker).map(|it| it.cell)).collect();
    cells.sort_by_key(|cell| (cell.row, cell.column));

    let leader = at_once.first().map_or(scenario.armies[side].chief, |&id| scenario.formation(id).leader);
    let posting = Posting { guise: Guise::Markers, ..Posting::default() };
    let mut groups =
        vec![(Formation { name: "Markers".into(), side, leader, posting: posting.clone() }, at_once, cells)];
    for id in later {
        let hidden = scenario.formation(id);
        let markers = Formation {
            posting: Posting { arrival: hidden.posting.arrival.clone(), ..posting.clone() },
            ..hidden.clone()
        };
        groups.push((markers, vec![id], scenario.members(id).map(|unit| scenario.unit(unit).cell).collect()));
    }

    let mut numbers = 1..;
    for (markers, hidden, cells) in groups.into_iter().filter(|(.., cells)| !cells.is_empty()) {
        let formation = FormationId(scenario.formations.len() as u16);
        scenario.formations.push(markers);
        hidden
            .into_iter()
            .for_each(|id| scenario.formations[usize::from(id.0)].posting.guise = Guise::Hidden(formation));
        scenario.units.extend(cells.into_iter().zip(&mut numbers).map(|(cell, number)| UnitSpec {
            name: format!("Marker {number}"),
            side,
            kind: UnitType::marker(),
            quality: Quality::Average,
            uniform: scenario.armies[side].uniform.clone(),
            cell,
            facing,
            drill: Drill::Line,
            formation: Some(formation),
            ability: None,
        }));
    }
    if scenario.units.len() > limits::UNITS {
        checker.report_line(
            1,
            format!("with their markers, the armies have more than the limit of {} pieces", limits::UNITS),
        );
    }
}
