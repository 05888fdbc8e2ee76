//! The gunnery range: one gun, some targets, and no battle.

use std::{collections::BTreeMap, sync::Arc};

use super::Proportion;
use crate::{
    content::{Choices, Library, Problems, programme::LONGEST_SHOWN},
    rules::{
        board::{Board, Cell, Facing, Grid, Ground, Terrain, Tiling},
        chance::Chance,
        dealer::Generator,
        event::Event,
        gun::{Arsenal, Circumstances, Face, Gun, Shot, ShotOutcome},
        ids::UnitId,
        play::practice_shot,
        position::Position,
        setup::{Arm, Setup, UnitSpec},
        side::Side,
    },
};

const MOST_TARGETS: usize = 12;
const GUN: UnitId = UnitId(0);

/// The outcomes of one deck's shots, by range.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoresheet(BTreeMap<u8, [u64; ShotOutcome::ALL.len()]>);

impl Scoresheet {
    pub fn enter(&mut self, shot: &Shot) {
        self.0.entry(shot.range).or_default()[shot.outcome as usize] += 1;
    }

    pub fn shots(&self) -> u64 {
        self.0.values().flatten().sum()
    }

    pub fn by_range(&self, outcome: ShotOutcome) -> impl Iterator<Item = (u8, Proportion)> {
        self.0.iter().map(move |(&range, counts)| {
            (range, Proportion { count: counts[outcome as usize], of: counts.iter().sum() })
        })
    }
}

/// What a shot is made to do, for a demonstration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Staging {
    Outcome(ShotOutcome),
    Cards(Vec<Face>),
}

pub struct Practice {
    /// Lends its figures and its numbers.
    pattern: Arc<Setup>,
    pub tiling: Tiling,
    pub gun: Gun,
    /// The gun's, and then the targets'.
    cells: Vec<Cell>,
    chance: Chance,
    fired: usize,
}

impl Practice {
    pub fn new(gun: Gun, seed: u64) -> Result<Self, Problems> {
        let library = Library::built_in();
        // Under these a hit costs what its card says, and the target stays where it was put.
        let pattern = library.set_up(&library.scenarios["even-match"], &Choices::classic())?;
        let cells = vec![Cell::new(1, 3), Cell::new(5, 2), Cell::new(7, 4)];
        Ok(Self { pattern, tiling: Tiling::Hex, gun, cells, chance: Chance::new(seed), fired: 0 })
    }

    /// One target, straight ahead, as far off as the table allows.
    pub fn at_range(mut self, range: u8) -> Self {
        let range = range.clamp(1, LONGEST_SHOWN) as i8;
        let column = (LONGEST_SHOWN as i8 - range) / 2;
        self.cells = vec![Cell::new(column, 3), Cell::new(column + range, 3)];
        self
    }

    fn board(&self) -> Board {
        let grid = Grid { tiling: self.tiling, columns: 11, rows: 7, short_odd_rows: false };
        let terrain = |cell: Cell| match (cell.column, cell.row) {
            (0 | 1 | 10, 0) | (0 | 9 | 10, 6) => Terrain::Wood,
            (4..=6, 6) | (7 | 8, 0) => Terrain::Field,
            _ => Terrain::Open,
        };
        Board::new(grid, |cell| Ground { terrain: terrain(cell), height: 0 })
    }

    /// With every unit at full strength.
    pub fn position(&self) -> Position {
        let mut setup = (*self.pattern).clone();
        let like = |side, arm| self.pattern.scenario.units.iter().find(|it| (it.side, it.kind.arm) == (side, arm));
        let facing = |from, to| self.tiling.facing_towards(from, to, Facing::East);
        let place = |(index, &cell): (usize, &Cell)| {
            let mut spec = UnitSpec { cell, formation: None, ..like(Side::Black, Arm::Foot)?.clone() };
            spec.name = if self.cells.len() == 2 { "The target".into() } else { format!("Target {index}") };
            spec.facing = facing(cell, self.cells[0]);
            if index == GUN.index() {
                spec = UnitSpec { cell, formation: None, name: "The gun".into(), ..like(Side::Red, Arm::Gun)?.clone() };
                spec.kind.ammunition = None;
            }
            Some(spec)
        };
        let scenario = &mut setup.scenario;
        scenario.units = self.cells.iter().enumerate().filter_map(place).collect();
        scenario.board = self.board();
        scenario.formations = Vec::new();
        scenario.objectives = Vec::new();
        scenario.armies[Side::Red].chief = GUN;
        scenario.armies[Side::Black].chief = UnitId(1);
        setup.guns = Arsenal::of(self.gun.clone());
        setup.atlas = Default::default();
        Position::opening(Arc::new(setup))
    }

    pub fn is_taken(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    fn check_free(&self, cell: Cell) -> Result<(), &'static str> {
        match self.board().terrain(cell) {
            _ if self.is_taken(cell) => Err("Something stands there already."),
            Terrain::Wood => Err("The range is kept to open ground, so that cover does not blur the odds."),
            _ => Ok(()),
        }
    }

    pub fn add_target(&mut self, cell: Cell) -> Result<(), &'static str> {
        self.check_free(cell)?;
        (self.cells.len() <= MOST_TARGETS).then(|| self.cells.push(cell)).ok_or("Twelve targets are the limit.")
    }

    pub fn shift(&mut self, from: Cell, to: Cell) -> Result<(), &'static str> {
        self.check_free(to)?;
        self.cells.iter_mut().filter(|cell| **cell == from).for_each(|cell| *cell = to);
        Ok(())
    }

    pub fn remove_target(&mut self, cell: Cell) -> Result<(), &'static str> {
        match self.cells.iter().position(|&taken| taken == cell) {
            None => Ok(()),
            Some(0) => Err("The gun stays. Drag it to move it."),
            Some(_) if self.cells.len() == 2 => Err("The gun needs one target. Drag it to move it."),
            Some(index) => Ok(_ = self.cells.remove(index)),
        }
    }

    /// Fires at the target in this cell, or else at each target in range in its turn.
    pub fn fire(&mut self, position: &Position, at: Option<Cell>) -> Result<Vec<Event>, String> {
        let is_fair = |&id: &UnitId| {
            let cell = position.unit(id).cell;
            at.is_none_or(|at| at == cell) && self.tiling.distance(self.cells[0], cell) <= self.gun.range()
        };
        let targets: Vec<UnitId> = position.troops(Side::Black).filter(is_fair).collect();
        if targets.is_empty() {
            return Err(format!("Out of range: this gun reaches {} cells.", self.gun.range()));
        }
        self.fired += 1;
        Ok(practice_shot(position, &mut self.chance, GUN, targets[(self.fired - 1) % targets.len()]))
    }

    /// Fires at the next target at which the shot could go that way.
    pub fn stage(&mut self, position: &Position, staging: &Staging) -> Result<Vec<Event>, String> {
        let range = |&cell: &Cell| self.tiling.distance(self.cells[0], cell);
        let is_apt = |cell: &Cell| match *staging {
            _ if range(cell) > self.gun.range() => false,
            Staging::Outcome(outcome) => self.gun.odds(Circumstances::NONE, range(cell))[outcome] > 0.0,
            Staging::Cards(_) => true,
        };
        let targets: Vec<Cell> = self.cells[1..].iter().copied().filter(is_apt).collect();
        let cell = *targets
            .get(self.fired % targets.len().max(1))
            .ok_or("This gun cannot do that at any of these targets.")?;
        let faces = match (staging, self.gun.deck()) {
            (Staging::Cards(faces), _) => faces.clone(),
            (&Staging::Outcome(outcome), Some(deck)) => {
                let luck = &mut Generator::new(self.chance.special_cards.bits().into(), 0);
                deck.shot_that_ends(outcome, range(&cell), luck).into_iter().flatten().map(|card| card.face).collect()
            }
            (&Staging::Outcome(outcome), None) => loop {
                let events = self.fire(position, Some(cell))?;
                if events.iter().any(|event| matches!(event, Event::Shot(shot) if shot.outcome == outcome)) {
                    return Ok(events);
                }
            },
        };
        let target_tile = self.gun.deck().and_then(|deck| deck.target).map(|tile| tile.face);
        self.chance.gun_cards.stack(faces.into_iter().filter(|&face| Some(face) != target_tile));
        let events = self.fire(position, Some(cell));
        self.chance.gun_cards.unstack();
        events
    }
}
