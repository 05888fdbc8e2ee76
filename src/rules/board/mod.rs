//! The ground that a battle is fought on.

mod grid;
mod sight;

use std::collections::VecDeque;

use arrayvec::ArrayVec;

pub use grid::{Cell, Facing, Grid, Tiling, Vector};

use super::memo::Memo;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Terrain {
    #[default]
    Open,
    /// Open ground that is drawn with crops.
    Field,
    Road,
    Wood,
    Village,
    Works,
    River,
    Bridge,
    Ford,
    Marsh,
    Impassable,
}

impl Terrain {
    pub fn name(self) -> &'static str {
        match self {
            Terrain::Open => "open ground",
            Terrain::Field => "field",
            Terrain::Road => "road",
            Terrain::Wood => "wood",
            Terrain::Village => "village",
            Terrain::Works => "works",
            Terrain::River => "river",
            Terrain::Bridge => "bridge",
            Terrain::Ford => "ford",
            Terrain::Marsh => "marsh",
            Terrain::Impassable => "impassable ground",
        }
    }

    pub fn is_passable(self) -> bool {
        !matches!(self, Terrain::River | Terrain::Impassable)
    }

    pub fn gives_cover(self) -> bool {
        matches!(self, Terrain::Wood | Terrain::Village | Terrain::Works)
    }

    pub fn blocks_sight(self) -> bool {
        matches!(self, Terrain::Wood | Terrain::Village)
    }

    pub fn ends_move(self) -> bool {
        matches!(self, Terrain::Wood | Terrain::Marsh | Terrain::Ford)
    }

    /// A road runs on through a village.
    pub fn carries_road(self) -> bool {
        matches!(self, Terrain::Road | Terrain::Bridge | Terrain::Village)
    }

    /// Whether a wagon can use it.
    pub fn bears_wheels(self) -> bool {
        self.carries_road() || self == Terrain::Ford
    }

    /// Whether horsemen have room to charge here.
    pub fn is_open(self) -> bool {
        matches!(self, Terrain::Open | Terrain::Field | Terrain::Road)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ground {
    pub terrain: Terrain,
    pub height: u8,
}

impl Ground {
    /// Whether it hides two others from each other, of whom the higher is at this height.
    #[inline]
    pub fn hides(self, height: u8) -> bool {
        self.terrain.blocks_sight() | (self.height > height)
    }
}

/// What the ground is like for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Going {
    pub is_road: bool,
    /// It ends an action's move.
    pub checks: bool,
}

/// For each goal, the distance to it from each cell.
type Distances = Memo<Vec<Memo<Box<[u8]>>>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub grid: Grid,
    pub(super) ground: Vec<Ground>,
    neighbours: Memo<Vec<ArrayVec<u16, 8>>>,
    spans: Distances,
    steps: Distances,
    hauls: Distances,
    marches: Distances,
}

impl Board {
    pub const MAX_HEIGHT: u8 = 3;

    pub fn new(grid: Grid, mut ground_at: impl FnMut(Cell) -> Ground) -> Self {
        let mut ground = vec![Ground::default(); grid.area()];
        for cell in grid.cells() {
            ground[grid.index(cell)] = ground_at(cell);
        }
        Self {
            grid,
            ground,
            neighbours: Memo::default(),
            spans: Memo::default(),
            steps: Memo::default(),
            hauls: Memo::default(),
            marches: Memo::default(),
        }
    }

    pub fn ground(&self, cell: Cell) -> Ground {
        self.ground[self.grid.index(cell)]
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.ground(cell).terrain
    }

    pub fn height(&self, cell: Cell) -> u8 {
        self.ground(cell).height
    }

    pub fn distance(&self, a: Cell, b: Cell) -> u8 {
        self.grid.tiling.distance(a, b)
    }

    pub fn is_cliff(&self, a: Cell, b: Cell) -> bool {
        self.height(a).abs_diff(self.height(b)) >= 2
    }

    /// Whether the ground allows a step between two neighbours.
    pub fn can_step(&self, from: Cell, to: Cell) -> bool {
        self.terrain(to).is_passable() && !self.is_cliff(from, to)
    }

    /// The steps from a cell that the ground allows.
    pub fn links(&self, from: Cell) -> impl Iterator<Item = (Cell, Going)> {
        self.grid.neighbours(from).filter(move |&to| self.can_step(from, to)).map(move |to| {
            let is_road = self.terrain(from).carries_road() && self.terrain(to).carries_road();
            (to, Going { is_road, checks: self.terrain(to).ends_move() || self.height(to) > self.height(from) })
        })
    }

    /// The `Grid::index` of each of `Grid::neighbours`.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> &[u16] {
        let grid = self.grid;
        let round = |index| grid.neighbours(grid.cell(index)).map(|next| grid.index(next) as u16).collect();
        &self.neighbours.get_or_init(|| (0..grid.area()).map(round).collect())[grid.index(cell)]
    }

    /// The `distance` to each cell, by `Grid::index`.
    pub fn distances_from(&self, cell: Cell) -> &[u8] {
        self.distances(&self.spans, cell, |_, _| true)
    }

    /// Steps to `goal` round rivers and cliffs, by `Grid::index`; `u8::MAX` where there is no way.
    pub fn steps_to(&self, goal: Cell) -> &[u8] {
        self.distances(&self.steps, goal, |from, to| self.can_step(from, to))
    }

    /// The same, and if need be by road alone.
    pub fn steps_by(&self, goal: Cell, keeps_to_roads: bool) -> &[u8] {
        if !keeps_to_roads {
            return self.steps_to(goal);
        }
        self.distances(&self.hauls, goal, |from, to| self.can_step(from, to) && self.terrain(to).bears_wheels())
    }

    /// The same on a campaign's map, where only impassable ground is in the way.
    pub fn marches_to(&self, goal: Cell) -> &[u8] {
        self.distances(&self.marches, goal, |_, to| self.terrain(to) != Terrain::Impassable)
    }

    fn distances<'a>(&self, known: &'a Distances, goal: Cell, can_step: impl Fn(Cell, Cell) -> bool) -> &'a [u8] {
        let goals = known.get_or_init(|| vec![Memo::default(); self.grid.area()]);
        goals[self.grid.index(goal)].get_or_init(|| {
            let mut steps = vec![u8::MAX; self.grid.area()];
            steps[self.grid.index(goal)] = 0;
            let mut frontier = VecDeque::from([goal]);
            while let Some(cell) = frontier.pop_front() {
                let further = (steps[self.grid.index(cell)] + 1).min(u8::MAX - 1);
                for next in self.grid.neighbours(cell) {
                    let known = &mut steps[self.grid.index(next)];
                    if *known == u8::MAX && can_step(cell, next) {
                        *known = further;
                        frontier.push_back(next);
                    }
                }
            }
            steps.into()
        })
    }
}
