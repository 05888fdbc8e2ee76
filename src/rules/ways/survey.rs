//! Finding the ways from a cell, the cheapest pace first.

use std::ops::Range;

use super::{Gait, Links, Outset, Pace, Waypoint, Ways};
use crate::rules::board::{Board, Cell, Going};

const ABSENT: u32 = u32::MAX;

/// The nodes that are reached at one pace.
struct Wave {
    pace: Pace,
    /// Those that have yet to be followed.
    waiting: Vec<Cell>,
    /// For each cell, its node's place.
    places: Vec<u32>,
}

/// A step to a node that may not have its place yet.
struct Stride {
    wave: usize,
    /// The cell's `Grid::index`.
    index: usize,
}

/// The waves that a step leads to: within the action in progress, and with a new action.
type OnwardWaves = [Option<usize>; 2];

struct Survey<'a> {
    board: &'a Board,
    start: Cell,
    gait: Gait,
    is_open: Option<&'a dyn Fn(Cell) -> bool>,
    waves: Vec<Wave>,
    /// For each cell, the first pace at which it was reached.
    cheapest: Vec<Option<Pace>>,
    nodes: Vec<Waypoint>,
    strides: Vec<Stride>,
    /// For each node, its part of `strides`.
    strides_from: Vec<Range<usize>>,
}

impl Ways {
    /// `is_open` says which cells can be passed through as things stand. Without it the ways serve for
    /// any position, so even a dear one is kept, in case the cheap ones are blocked.
    pub fn new(board: &Board, start: Cell, gait: Gait, outset: Outset, is_open: Option<&dyn Fn(Cell) -> bool>) -> Self {
        let mut survey = Survey {
            board,
            start,
            gait,
            is_open,
            waves: Vec::new(),
            cheapest: vec![None; board.grid.area()],
            nodes: Vec::new(),
            strides: Vec::new(),
            strides_from: Vec::new(),
        };
        let first = survey.wave_at(Pace::setting_out(outset));
        survey.waves[first].waiting.push(start);
        while let Some(wave) = survey.cheapest_waiting() {
            survey.follow(wave);
        }
        let sets = survey.sets();
        Self { gait, nodes: survey.nodes, sets, stops: Vec::new(), approaches: Vec::new() }
    }
}

impl Survey<'_> {
    /// It is added if it is not there.
    fn wave_at(&mut self, pace: Pace) -> usize {
        if let Some(known) = self.waves.iter().position(|wave| wave.pace == pace) {
            return known;
        }
        self.waves.push(Wave { pace, waiting: Vec::new(), places: vec![ABSENT; self.board.grid.area()] });
        self.waves.len() - 1
    }

    fn cheapest_waiting(&self) -> Option<usize> {
        let waiting = (0..self.waves.len()).filter(|&wave| !self.waves[wave].waiting.is_empty());
        waiting.min_by_key(|&wave| self.waves[wave].pace.rank())
    }

    fn follow(&mut self, wave: usize) {
        let pace = self.waves[wave].pace;
        // Where a step leads depends only on the pace and on which of the four goings it is over.
        let mut onward_by_going = [None; 4];
        for cell in std::mem::take(&mut self.waves[wave].waiting) {
            let index = self.board.grid.index(cell);
            let first_stride = self.strides.len();
            self.waves[wave].places[index] = self.nodes.len() as u32;
            if self.goes_on(cell, pace) {
                self.step_from(cell, pace, &mut onward_by_going);
            }
            self.cheapest[index].get_or_insert(pace);
            self.nodes.push(Waypoint { cell, index: index as u16, pace });
            self.strides_from.push(first_stride..self.strides.len());
        }
    }

    fn goes_on(&self, cell: Cell, pace: Pace) -> bool {
        if cell == self.start {
            return true;
        }
        let is_outdone = || self.cheapest[self.board.grid.index(cell)].is_some_and(|cheapest| cheapest.outdoes(pace));
        let is_needless = self.is_open.is_some_and(|is_open| is_outdone() || !is_open(cell));
        !is_needless && !self.gait.is_halted(pace) && self.gait.can_go_on(pace)
    }

    fn step_from(&mut self, cell: Cell, pace: Pace, onward_by_going: &mut [Option<OnwardWaves>; 4]) {
        for (to, going) in self.board.links(cell) {
            if to == self.start {
                continue;
            }
            let known = &mut onward_by_going[usize::from(going.is_road) + 2 * usize::from(going.checks)];
            let onward = *known.get_or_insert_with(|| self.onward_waves(pace, going));
            for wave in onward.into_iter().flatten() {
                self.step_to(to, wave);
            }
        }
    }

    fn onward_waves(&mut self, pace: Pace, going: Going) -> OnwardWaves {
        self.gait.steps(pace, going).map(|step| step.map(|pace| self.wave_at(pace)))
    }

    fn step_to(&mut self, cell: Cell, wave: usize) {
        let index = self.board.grid.index(cell);
        let Wave { waiting, places, .. } = &mut self.waves[wave];
        if places[index] == ABSENT {
            // Any place will do to mark it as found, until its wave is followed.
            places[index] = 0;
            waiting.push(cell);
        }
        self.strides.push(Stride { wave, index });
    }

    fn sets(&self) -> Vec<Links> {
        let words = self.nodes.len().div_ceil(64);
        let mut sets = vec![Links::default(); self.nodes.len() * words];
        for ((node, set), strides) in self.nodes.iter().zip(sets.chunks_mut(words)).zip(&self.strides_from) {
            for stride in &self.strides[strides.clone()] {
                let place = self.waves[stride.wave].places[stride.index] as usize;
                set[place / 64].onward |= 1 << (place % 64);
            }
            // A search of a table as it stands has few twins, and is not made again.
            if self.is_open.is_none() {
                for twin in self.dead_ends_in(node.index.into()) {
                    set[twin / 64].dead_ends |= 1 << (twin % 64);
                }
            }
        }
        sets
    }

    /// The nodes of a cell that lead nowhere.
    fn dead_ends_in(&self, index: usize) -> impl Iterator<Item = usize> {
        let places = self.waves.iter().map(move |wave| wave.places[index]).filter(|&place| place != ABSENT);
        places.map(|place| place as usize).filter(|&place| self.strides_from[place].is_empty())
    }
}
