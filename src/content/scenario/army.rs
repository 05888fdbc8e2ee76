//! An army in a scenario file: its leaders, and formations of units under them.

use serde::Deserialize;

use super::{CellText, check_place};
use crate::{
    content::{
        Library,
        checker::{Checker, Number, Word},
        limits, normalise,
        unit_types::{MOST_FIGURES, UnitTypes, pick_drill},
    },
    rules::{
        board::{Board, Facing},
        ids::{FormationId, UnitId},
        setup::{Ability, Arm, Army, Drill, Formation, Quality, UnitSpec},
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
    formations: Vec<FormationText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LeaderText {
    name: Word,
    ability: Number,
    at: CellText,
    uniform: Option<Word>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FormationText {
    name: Word,
    leader: Option<Word>,
    uniform: Option<Word>,
    units: Vec<UnitText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UnitText {
    name: Word,
    #[serde(rename = "type")]
    kind: Word,
    at: CellText,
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
    formations: Vec<Formation>,
    units: Vec<UnitSpec>,
}

impl<'a, 's> Muster<'a, 's> {
    pub fn new(checker: &'a mut Checker<'s>, board: &'a Board, types: &'a UnitTypes, library: &'a Library) -> Self {
        Self { checker, board, types, library, formations: Vec::new(), units: Vec::new() }
    }

    pub fn finish(self) -> (Vec<Formation>, Vec<UnitSpec>) {
        (self.formations, self.units)
    }

    pub fn army(&mut self, side: Side, text: &ArmyText) -> Option<Army> {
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
            self.leader(&standing, leader);
        }
        for formation in &text.formations {
            let named = formation.leader.as_ref().and_then(|word| self.checker.pick("leader", word, leaders.clone()));
            self.formation(&standing, formation, named.unwrap_or(chief));
        }
        Some(Army { name, uniform: standing.uniform, chief })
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

    fn leader(&mut self, standing: &Standing, text: &LeaderText) -> Option<()> {
        let name = self.checker.name(&text.name);
        let ability = Ability(self.checker.within("ability", &text.ability, 1..=5));
        let Standing { side, uniform, facing } = self.dressed(standing, text.uniform.as_ref());
        let cell = check_place(self.checker, self.board, &text.at, &name)?;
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
        self.enlist(spec, &text.at);
        Some(())
    }

    fn formation(&mut self, standing: &Standing, text: &FormationText, leader: UnitId) {
        let name = self.checker.name(&text.name);
        if text.units.is_empty() {
            self.checker.report(text.name.span(), format!("{name} has no units"));
        }
        let id = FormationId(self.formations.len() as u16);
        let standing = self.dressed(standing, text.uniform.as_ref());
        self.formations.push(Formation { name, side: standing.side, leader });
        for unit in &text.units {
            self.unit(&standing, unit, id);
        }
    }

    fn unit(&mut self, standing: &Standing, text: &UnitText, formation: FormationId) -> Option<()> {
        let name = self.checker.name(&text.name);
        let qualities = Quality::ALL.map(|quality| (quality.name(), quality));
        let quality = text.quality.as_ref().and_then(|word| self.checker.pick("quality", word, qualities));
        let strength = self.checker.optional("strength", &text.strength, 1..=MOST_FIGURES);
        let facing = text.facing.as_ref().and_then(|word| self.facing(word)).unwrap_or(standing.facing);
        let drill = text.formation.as_ref().and_then(|word| pick_drill(self.checker, word)).unwrap_or_default();
        let cell = check_place(self.checker, self.board, &text.at, &name);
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
        self.enlist(
            UnitSpec { name, side, kind, quality, uniform, cell: cell?, facing, drill, formation, ability: None },
            &text.at,
        );
        Some(())
    }

    fn enlist(&mut self, spec: UnitSpec, place: &CellText) {
        let UnitSpec { name, cell, kind, .. } = &spec;
        let clashes = |other: &&UnitSpec| {
            other.cell == *cell && (other.side != spec.side || other.is_leader() == spec.is_leader())
        };
        if let Some(other) = self.units.iter().find(clashes) {
            self.checker.report(place.span(), format!("{name} is at {cell}, and so is {}", other.name));
        }
        if let Some(uniform) =
            self.library.uniforms.get(&spec.uniform).filter(|uniform| !uniform.looks.contains_key(&kind.look))
        {
            let looks = uniform.looks.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            let cause =
                format!("{name} needs the look `{}`, but the uniform {} has only: {looks}", kind.look, spec.uniform);
            self.checker.report(place.span(), cause);
        }
        self.units.push(spec);
    }
}
