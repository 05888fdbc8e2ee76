//! An army in a scenario file: its leaders, and formations of units under them.

use std::ops::Range;

use serde::Deserialize;

use super::{
    CellText, check_place,
    lists::{CellsText, WordsText},
    postings::{self, ArrivalText, Reservation, ZoneText},
};
use crate::{
    content::{
        Library,
        checker::{Checker, Number, Word},
        limits, normalise,
        unit_types::{MOST_FIGURES, UnitTypes, pick_drill},
    },
    rules::{
        board::{Board, Cell, Facing},
        ids::{FormationId, UnitId},
        setup::{Ability, Arm, Army, Drill, Formation, Guise, Posting, Quality, UnitSpec},
        side::Side,
        strength::Sp,
    },
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmyText {
    name: Word,
    uniform: Word,
    facing: Word,
    leaders: Vec<LeaderText>,
    dummies: Option<CellsText>,
    deploy: Option<ZoneText>,
    formations: Vec<FormationText>,
}

impl ArmyText {
    pub fn span(&self) -> Range<usize> {
        self.name.span()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LeaderText {
    name: Word,
    ability: Number,
    at: Option<CellText>,
    uniform: Option<Word>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FormationText {
    name: Word,
    leader: Option<Word>,
    uniform: Option<Word>,
    #[serde(default)]
    hidden: bool,
    orders: Option<WordsText>,
    arrives: Option<ArrivalText>,
    places: Option<CellsText>,
    units: Vec<UnitText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UnitText {
    name: Word,
    #[serde(rename = "type")]
    kind: Word,
    at: Option<CellText>,
    quality: Option<Word>,
    strength: Option<Number>,
    facing: Option<Word>,
    formation: Option<Word>,
}

/// What a unit has unless it says otherwise.
#[derive(Clone)]
struct Standing {
    side: Side,
    uniform: String,
    facing: Facing,
}

/// Gathers both armies into one list of units.
pub struct Muster<'a, 's> {
    checker: &'a mut Checker<'s>,
    board: &'a Board,
    types: &'a UnitTypes,
    library: &'a Library,
    rounds: u16,
    formations: Vec<Formation>,
    units: Vec<UnitSpec>,
    /// Those of `units` that begin off the table, and so are in nobody's way.
    awaited: Vec<usize>,
    reservations: Vec<Reservation>,
}

impl<'a, 's> Muster<'a, 's> {
    pub fn new(
        checker: &'a mut Checker<'s>,
        board: &'a Board,
        types: &'a UnitTypes,
        library: &'a Library,
        rounds: u16,
    ) -> Self {
        Self {
            checker,
            board,
            types,
            library,
            rounds,
            formations: Vec::new(),
            units: Vec::new(),
            awaited: Vec::new(),
            reservations: Vec::new(),
        }
    }

    pub fn finish(self) -> (Vec<Formation>, Vec<UnitSpec>, Vec<Reservation>) {
        (self.formations, self.units, self.reservations)
    }

    /// With the way that it faces.
    pub fn army(&mut self, side: Side, text: &ArmyText) -> Option<(Army, Facing)> {
        let name = self.checker.name(&text.name);
        let size = text.leaders.len() + text.formations.iter().map(|formation| formation.units.len()).sum::<usize>();
        let fault = if self.units.len() + size > limits::UNITS {
            Some(format!("the armies have more than the limit of {} units and leaders", limits::UNITS))
        } else if text.leaders.is_empty() {
            Some(format!("{name} has no leaders; the first in `leaders` is its commander-in-chief"))
        } else {
            text.formations.is_empty().then(|| format!("{name} has no formations"))
        };
        if let Some(cause) = fault {
            self.checker.report(text.name.span(), cause);
            return None;
        }
        let uniform = self.uniform(&text.uniform);
        let facing = self.facing(&text.facing);
        let standing = Standing { side, uniform: uniform.unwrap_or_default(), facing: facing.unwrap_or(Facing::East) };

        let chief = UnitId(self.units.len() as u16);
        let mut leaders: Vec<(&str, UnitId)> = Vec::new();
        for leader in &text.leaders {
            let name = leader.name.get_ref();
            if leaders.iter().any(|(other, _)| normalise(other) == normalise(name)) {
                self.checker.report(leader.name.span(), format!("two leaders are called {name}"));
            }
            leaders.push((name, UnitId(self.units.len() as u16)));
            let is_his = |formation: &&FormationText| {
                formation.leader.as_ref().is_some_and(|word| normalise(word.get_ref()) == normalise(name))
            };
            let command: Vec<&FormationText> = text.formations.iter().filter(is_his).collect();
            let may_arrive = leaders.len() > 1 && !command.is_empty() && command.iter().all(|it| it.arrives.is_some());
            self.leader(&standing, leader, may_arrive);
        }
        for formation in &text.formations {
            let named = formation.leader.as_ref().and_then(|word| self.checker.pick("leader", word, leaders.clone()));
            self.formation(&standing, formation, named.unwrap_or(chief));
        }
        if let Some(dummies) = &text.dummies {
            self.reservations.extend(postings::reserve(self.checker, self.board, dummies, side, None));
        }
        let zone = text.deploy.as_ref().and_then(|zone| zone.check(self.checker, self.board));
        Some((Army { name, uniform: standing.uniform, chief, zone }, standing.facing))
    }

    fn uniform(&mut self, word: &Word) -> Option<String> {
        self.checker.pick("uniform", word, self.library.uniforms.keys().map(|id| (id.as_str(), id))).cloned()
    }

    fn dressed(&mut self, standing: &Standing, uniform: Option<&Word>) -> Standing {
        let uniform = uniform.and_then(|word| self.uniform(word)).unwrap_or_else(|| standing.uniform.clone());
        Standing { uniform, ..*standing }
    }

    fn facing(&mut self, word: &Word) -> Option<Facing> {
        let facings = self.board.grid.tiling.facings().iter().map(|&facing| (facing.name(), facing));
        self.checker.pick("facing", word, facings)
    }

    /// Until it comes, a piece that arrives is said to be in the first cell. No rule reads that.
    fn cell(&mut self, at: Option<&CellText>, may_arrive: bool, name: &str, span: Range<usize>) -> Option<Cell> {
        match at {
            Some(at) => check_place(self.checker, self.board, at, name),
            None if may_arrive => Some(Cell::new(0, 0)),
            None => {
                self.checker.report(span, "the key `at` is missing");
                None
            }
        }
    }

    fn leader(&mut self, standing: &Standing, text: &LeaderText, may_arrive: bool) -> Option<()> {
        let name = self.checker.name(&text.name);
        let ability = Ability(self.checker.within("ability", &text.ability, 1..=5));
        let Standing { side, uniform, facing } = self.dressed(standing, text.uniform.as_ref());
        let cell = self.cell(text.at.as_ref(), may_arrive, &name, text.name.span())?;
        let kind = self.types.leader()?;
        let quality = Quality::Average;
        let drill = Drill::Line;
        let spec = UnitSpec {
            name,
            side,
            kind,
            quality,
            uniform,
            cell,
            facing,
            drill,
            formation: None,
            ability: Some(ability),
        };
        self.enlist(spec, text.at.as_ref(), &text.name);
        Some(())
    }

    fn formation(&mut self, standing: &Standing, text: &FormationText, leader: UnitId) {
        let name = self.checker.name(&text.name);
        if text.units.is_empty() {
            self.checker.report(text.name.span(), format!("{name} has no units"));
        }
        let id = FormationId(self.formations.len() as u16);
        let standing = self.dressed(standing, text.uniform.as_ref());
        let mut posting = self.posting(text, (id, &name), standing.side);
        posting.arrival.iter_mut().for_each(|it| it.brings_leader = self.awaited.contains(&leader.index()));
        self.formations.push(Formation { name, side: standing.side, leader, posting });
        for unit in &text.units {
            self.unit(&standing, unit, id);
        }
    }

    fn posting(&mut self, text: &FormationText, formation: (FormationId, &str), side: Side) -> Posting {
        let (id, name) = formation;
        let places =
            text.places.iter().flat_map(|it| postings::reserve(self.checker, self.board, it, side, Some(formation)));
        let places: Vec<Reservation> = places.collect();
        if let Some(arrival) = text.arrives.as_ref().filter(|_| text.places.is_some()) {
            self.checker.report(
                arrival.span(),
                format!("{name} has both `arrives` and `places`; its entries are drawn by lot already"),
            );
        }
        let posting = Posting {
            // Its markers have no number until both armies are read.
            guise: if text.hidden { Guise::Hidden(id) } else { Guise::Open },
            directives: text.orders.as_ref().map(|it| postings::check_directives(self.checker, it)).unwrap_or_default(),
            arrival: text.arrives.as_ref().map(|it| it.check(self.checker, self.board, name, self.rounds)),
            places: places.iter().map(|place| place.cell).collect(),
        };
        self.reservations.extend(places);
        posting
    }

    fn check_posting_suits(&mut self, spec: &UnitSpec, posting: &Posting, text: &UnitText) {
        let name = &spec.name;
        let mut starts =
            posting.arrival.as_ref().map_or(vec![spec.cell], |arrival| arrival.entries.clone()).into_iter();
        let off_road = starts.find(|&cell| spec.kind.keeps_to_roads && !self.board.terrain(cell).bears_wheels());
        let cause = match off_road {
            _ if posting.arrival.is_some() && text.at.is_some() => {
                format!("{name} arrives with its formation, so leave out its own `at`")
            }
            _ if spec.kind.keeps_to_roads && posting.guise != Guise::Open => {
                format!("{name} keeps to the road, so it cannot be hidden: a marker goes anywhere")
            }
            Some(cell) => format!("{name} keeps to the road, but {cell} is {}", self.board.terrain(cell).name()),
            None => return,
        };
        self.checker.report(text.name.span(), cause);
    }

    fn unit(&mut self, standing: &Standing, text: &UnitText, formation: FormationId) -> Option<()> {
        let name = self.checker.name(&text.name);
        let qualities = Quality::ALL.map(|quality| (quality.name(), quality));
        let quality = text.quality.as_ref().and_then(|word| self.checker.pick("quality", word, qualities));
        let strength = self.checker.optional("strength", &text.strength, 1..=MOST_FIGURES);
        let facing = text.facing.as_ref().and_then(|word| self.facing(word)).unwrap_or(standing.facing);
        let drill = text.formation.as_ref().and_then(|word| pick_drill(self.checker, word)).unwrap_or_default();
        let posting = self.formations[usize::from(formation.0)].posting.clone();
        let cell = self.cell(text.at.as_ref(), posting.arrival.is_some(), &name, text.name.span());
        let mut kind = self.types.pick(self.checker, &text.kind)?;
        kind.strength = strength.map_or(kind.strength, Sp);
        if kind.arm == Arm::Leader {
            self.checker.report(text.kind.span(), format!("{name} is a leader, so belongs in the army's `leaders`"));
        } else if !kind.drills.contains(&drill) {
            self.checker
                .report(text.kind.span(), format!("{name} cannot form {}: its type does not allow it", drill.name()));
        }
        let side = standing.side;
        let uniform = standing.uniform.clone();
        let quality = quality.unwrap_or_default();
        let formation = Some(formation);
        let spec =
            UnitSpec { name, side, kind, quality, uniform, cell: cell?, facing, drill, formation, ability: None };
        self.check_posting_suits(&spec, &posting, text);
        self.enlist(spec, text.at.as_ref(), &text.name);
        Some(())
    }

    fn enlist(&mut self, spec: UnitSpec, at: Option<&CellText>, typed_name: &Word) {
        let span = at.map_or(typed_name.span(), CellText::span);
        let UnitSpec { name, cell, kind, .. } = &spec;
        let clashes = |other: &&UnitSpec| {
            other.cell == *cell && (other.side != spec.side || other.is_leader() == spec.is_leader())
        };
        let mut on_the_table =
            self.units.iter().zip(0..).filter(|(_, index)| !self.awaited.contains(index)).map(|(unit, _)| unit);
        if at.is_none() {
            self.awaited.push(self.units.len());
        } else if let Some(other) = on_the_table.find(clashes) {
            self.checker.report(span.clone(), format!("{name} is at {cell}, and so is {}", other.name));
        }
        if let Some(uniform) =
            self.library.uniforms.get(&spec.uniform).filter(|uniform| !uniform.looks.contains_key(&kind.look))
        {
            let looks = uniform.looks.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            let cause =
                format!("{name} needs the look `{}`, but the uniform {} has only: {looks}", kind.look, spec.uniform);
            self.checker.report(span, cause);
        }
        self.units.push(spec);
    }
}
