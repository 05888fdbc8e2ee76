//! A scenario's victory lines, and whether they could ever be met.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::{
    check_places,
    lists::{self, CellsText, WordsText},
    pick_side,
};
use crate::{
    content::checker::{Checker, Number, Word},
    rules::{
        board::Cell,
        ids::UnitId,
        prose::count,
        setup::{Aim, Quota, Scenario, Victory},
        side::Side,
    },
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VictoryText {
    side: Word,
    hold: Option<WordsText>,
    exit: Option<Spanned<ExitText>>,
    destroy: Option<Spanned<DestroyText>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExitText {
    units: Option<Number>,
    of: Option<Word>,
    at: CellsText,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DestroyText {
    units: Option<Number>,
    of: Option<Word>,
}

impl VictoryText {
    pub fn check(&self, checker: &mut Checker, scenario: &Scenario) -> Option<Victory> {
        let side = pick_side(checker, &self.side)?;
        let mut line = Line { checker, scenario, side };
        let aim = match (&self.hold, &self.exit, &self.destroy) {
            (Some(names), None, None) => line.hold(names),
            (None, Some(text), None) => line.exit(text),
            (None, None, Some(text)) => line.destroy(text),
            _ => {
                let cause = "a victory needs just one of `hold`, `exit` and `destroy`; give each its own [[victory]]";
                line.checker.report(self.side.span(), cause);
                None
            }
        };
        Some(Victory { side, aim: aim? })
    }
}

struct Line<'a, 's> {
    checker: &'a mut Checker<'s>,
    scenario: &'a Scenario,
    side: Side,
}

impl Line<'_, '_> {
    fn refuse<T>(&mut self, span: Range<usize>, why: String) -> Option<T> {
        self.checker.report(span, format!("{} cannot win this way: {why}", self.side.colour()));
        None
    }

    /// Everywhere that the unit might begin.
    fn starts(&self, id: UnitId) -> Vec<Cell> {
        let scenario = self.scenario;
        let Some(formation) = scenario.unit(id).formation else { return Vec::new() };
        let posting = &scenario.formation(formation).posting;
        match &posting.arrival {
            Some(arrival) => arrival.entries.clone(),
            None if posting.places.is_empty() => vec![scenario.unit(id).cell],
            None => {
                scenario.members(formation).map(|it| scenario.unit(it).cell).chain(posting.places.clone()).collect()
            }
        }
    }

    fn can_reach(&self, id: UnitId, goal: Cell) -> bool {
        let board = &self.scenario.board;
        let kind = &self.scenario.unit(id).kind;
        let most = if kind.stride == 0 { 0 } else { u8::MAX - 1 };
        self.starts(id)
            .into_iter()
            .any(|start| board.steps_by(start, kind.keeps_to_roads)[board.grid.index(goal)] <= most)
    }

    fn fighters(&self) -> impl Iterator<Item = UnitId> {
        self.scenario.regiments(self.side).filter(|&id| !self.scenario.unit(id).kind.is_harmless)
    }

    fn hold(&mut self, names: &WordsText) -> Option<Aim> {
        let objectives = &self.scenario.objectives;
        let words = lists::words(names);
        if words.is_empty() {
            return self.refuse(names.span(), "`hold` names no objective".into());
        }
        let mut held = Vec::new();
        for word in &words {
            let index = self.checker.pick("objective", word, objectives.iter().map(|it| &*it.name).zip(0..))?;
            let objective = &objectives[index];
            let could_take_it = |id| objective.cells().any(|cell| self.can_reach(id, cell));
            if objective.holder != Some(self.side) && !self.fighters().any(could_take_it) {
                return self.refuse(word.span(), format!("none of its fighting troops can get to {}", objective.name));
            }
            held.extend((!held.contains(&index)).then_some(index));
        }
        Some(Aim::Hold(held))
    }

    /// With the units that count towards it. Left out, `units` is all of them.
    fn quota(&mut self, side: Side, units: &Option<Number>, of: &Option<Word>) -> Option<(Quota, Vec<UnitId>)> {
        let scenario = self.scenario;
        let named = |side| scenario.formations_of(side).map(|id| (&*scenario.formation(id).name, id));
        let of = match of {
            Some(word) => {
                Some(self.checker.pick("formation", word, named(side).chain(named(side.enemy())))?).zip(Some(word))
            }
            None => None,
        };
        if let Some((formation, word)) = of.filter(|&(formation, _)| scenario.formation(formation).side != side) {
            let whose = if side == self.side { "the enemy's" } else { "its own" };
            return self.refuse(word.span(), format!("{} is {whose}", scenario.formation(formation).name));
        }
        let of = of.map(|(formation, _)| formation);
        let counted: Vec<UnitId> =
            scenario.regiments(side).filter(|&id| of.is_none() || scenario.unit(id).formation == of).collect();
        let needed = self.checker.optional("units", units, 1..=500).unwrap_or(counted.len() as u16);
        if let Some(number) = units.as_ref().filter(|_| usize::from(needed) > counted.len()) {
            let body = of.map_or(&scenario.armies[side].name, |formation| &scenario.formation(formation).name);
            let why = format!("it needs {}, but there are only {} in {body}", count(needed, "unit"), counted.len());
            return self.refuse(number.span(), why);
        }
        Some((Quota { units: needed, of }, counted))
    }

    fn exit(&mut self, text: &Spanned<ExitText>) -> Option<Aim> {
        let ExitText { units, of, at } = text.get_ref();
        let scenario = self.scenario;
        let cells = check_places(self.checker, &scenario.board, at, "an exit");
        let (quota, counted) = self.quota(self.side, units, of)?;
        if at.get_ref().is_empty() {
            return self.refuse(at.span(), "`exit` has no cell to leave by".into());
        }
        let zone = scenario.armies[self.side].zone;
        for &id in counted.iter().filter(|_| !cells.is_empty()) {
            let could_begin_at = |cell: &&Cell| {
                self.starts(id).contains(cell)
                    || zone.is_some_and(|zone| zone.contains(**cell) && !scenario.arrives(id))
            };
            if let Some(cell) = cells.iter().find(could_begin_at) {
                let cause = format!("{} could begin on the exit at {cell}, and leave at once", scenario.unit(id).name);
                self.checker.report(at.span(), cause);
                return None;
            }
        }
        let stuck: Vec<UnitId> =
            counted.iter().copied().filter(|&id| cells.iter().all(|&cell| !self.can_reach(id, cell))).collect();
        if counted.len() - stuck.len() < quota.units.into() && !cells.is_empty() {
            let unit = scenario.unit(*stuck.first()?);
            let why = match &unit.kind {
                kind if kind.stride == 0 => format!("{} cannot move", unit.name),
                kind if kind.keeps_to_roads => format!("no road leads {} to an exit", unit.name),
                _ => format!("rivers, cliffs or impassable ground cut {} off from the exit", unit.name),
            };
            return self.refuse(at.span(), why);
        }
        Some(Aim::Exit { quota, cells })
    }

    fn destroy(&mut self, text: &Spanned<DestroyText>) -> Option<Aim> {
        let (quota, counted) = self.quota(self.side.enemy(), &text.get_ref().units, &text.get_ref().of)?;
        if self.fighters().next().is_none() {
            return self.refuse(text.span(), "none of its units fights".into());
        }
        let scenario = self.scenario;
        let board = &scenario.board;
        let could_attack = |id: UnitId, target: UnitId| {
            let reach = scenario.unit(id).kind.range.max(1);
            let ground = |unit| board.grid.cells().filter(|&cell| self.can_reach(unit, cell)).collect::<Vec<_>>();
            let comes_in_range = |ours: Vec<Cell>| {
                ground(target).into_iter().any(|to| ours.iter().any(|&from| board.distance(from, to) <= reach))
            };
            // Nearly always the first will do, and spare the search of a whole map.
            self.starts(target).into_iter().any(|cell| self.can_reach(id, cell)) || comes_in_range(ground(id))
        };
        let is_safe = |&target: &UnitId| !self.fighters().any(|id| could_attack(id, target));
        let safe: Vec<UnitId> = counted.iter().copied().filter(is_safe).collect();
        if counted.len() - safe.len() < quota.units.into() {
            return self
                .refuse(text.span(), format!("none of its troops can get at {}", scenario.unit(*safe.first()?).name));
        }
        Some(Aim::Destroy(quota))
    }
}

/// A side that cannot fight can win only by its mission.
pub fn check_hope(checker: &mut Checker, scenario: &Scenario, side: Side, span: Range<usize>) {
    let mission = &scenario.mission;
    let holds_ground = scenario.objectives.iter().any(|objective| objective.holder == Some(side));
    if scenario.regiments(side).all(|id| scenario.unit(id).kind.is_harmless)
        && mission.aims_of(side).next().is_none()
        && mission.otherwise.map_or(!holds_ground, |winner| winner != side)
    {
        checker.report(
            span,
            format!("{} cannot win: none of its units fights, and no [[victory]] is for it", side.colour()),
        );
    }
}
