//! Every cell that a unit can move to. Most of a batch's time would go on searching for them, so the
//! ways over the bare ground are kept, and a search only follows those that nobody is in the way of.

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::{Allowance, Position, Tariff};
use crate::rules::{
    board::Cell,
    event::Path,
    ids::UnitId,
    setup::Drill,
    ways::{Atlas, Gait, Outset, Pace, Stopover, Ways, members},
};

#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub cell: Cell,
    /// What the unit has left on arriving by the cheapest way.
    pub left: Allowance,
}

/// How the search came to a stop.
struct Trail<'a> {
    ways: &'a Ways,
    place: usize,
    bits: &'a [Bits],
    approaches: Option<&'a [u64]>,
}

/// The state of 64 nodes in a search.
#[derive(Clone, Copy, Default)]
struct Bits {
    /// Reached. Once it is done, only if the unit could go on from it.
    open: u64,
    done: u64,
}

/// What is known of a cell, as bits.
const SEEN: u8 = 1;
const CLOSED: u8 = 2;
const HALTS: u8 = 4;

impl Position {
    #[inline(always)]
    fn gait(&self, id: UnitId, allowance: Allowance) -> (Gait, Outset) {
        let unit = self.unit(id);
        let numbers = self.numbers();
        let on_points = allowance.tariff == Tariff::Points;
        let gait = Gait {
            stride: if on_points { 1 } else { self.spec(id).kind.stride as i8 },
            road_bonus: if self.spec(id).kind.keeps_to_roads { 0 } else { numbers.road_bonus },
            column_bonus: if unit.drill == Drill::Column { numbers.column_bonus as u8 } else { 0 },
            on_points,
        };
        (gait, Outset { actions: allowance.actions, column_cells: allowance.column_cells })
    }

    fn ways(&self, id: UnitId, allowance: Allowance) -> Cow<'_, Ways> {
        let board = self.board();
        let start = self.unit(id).cell;
        let (gait, outset) = self.gait(id, allowance);
        if Atlas::covers(gait, outset) {
            return Cow::Borrowed(self.setup.atlas.ways(board, start, gait, outset));
        }
        let entering = self.entering(id);
        let is_open = |cell| entering(cell, board.grid.index(cell)) == SEEN;
        Cow::Owned(Ways::new(board, start, gait, outset, Some(&is_open)))
    }

    /// Gives each stop in turn, the cheapest first, for as long as `found` says to go on.
    pub fn each_stop(&self, id: UnitId, allowance: Allowance, mut found: impl FnMut(Stop) -> bool) {
        self.follow(id, allowance, None, |stop, _| found(stop));
    }

    /// The stops that the unit would have if it were alone on the table, where they can be had without a search.
    pub fn charted_stops(&self, id: UnitId, allowance: Allowance) -> Option<&[Stopover]> {
        let (gait, outset) = self.gait(id, allowance);
        if self.check_mobile(id, allowance).is_err() {
            return Some(&[]);
        }
        let is_charted = allowance.tariff != Tariff::Deployment && Atlas::covers(gait, outset);
        is_charted.then(|| &self.setup.atlas.ways(self.board(), self.unit(id).cell, gait, outset).stops[..])
    }

    pub fn stops(&self, id: UnitId, allowance: Allowance) -> Vec<Stop> {
        let mut stops = Vec::new();
        self.each_stop(id, allowance, |stop| {
            stops.push(stop);
            true
        });
        stops
    }

    /// The distance to the furthest stop.
    pub fn furthest(&self, id: UnitId, allowance: Allowance) -> u8 {
        let stops = if self.is_locked(id) { Vec::new() } else { self.stops(id, allowance) };
        stops.iter().map(|stop| self.board().distance(self.unit(id).cell, stop.cell)).max().unwrap_or(0)
    }

    pub fn stop_at(&self, id: UnitId, allowance: Allowance, cell: Cell) -> Option<Stop> {
        let mut wanted = None;
        self.follow(id, allowance, Some(cell), |stop, _| wanted.insert(stop).cell != cell);
        wanted.filter(|stop| stop.cell == cell)
    }

    /// Also the cells passed through, ending with this one. Of ways as cheap, it takes the straightest.
    pub fn route(&self, id: UnitId, allowance: Allowance, cell: Cell) -> Option<(Stop, Path)> {
        let mut route = None;
        self.follow(id, allowance, Some(cell), |stop, trail| {
            route = (stop.cell == cell)
                .then(|| (stop, trail.map_or_else(|| smallvec![cell], |trail| self.path_back(trail))));
            route.is_none()
        });
        route
    }

    fn path_back(&self, Trail { ways, mut place, bits, approaches }: Trail) -> Path {
        let from = ways.nodes[0].cell;
        let to = ways.nodes[place].cell;
        let tiling = self.board().grid.tiling;
        let mut path: Path = smallvec![to];
        let line = tiling.vector(from, to);
        loop {
            let passed =
                bits.iter().enumerate().map(|(word, bits)| bits.open & approaches.map_or(u64::MAX, |set| set[word]));
            let mut sources =
                members(passed).take_while(|&earlier| earlier < place).filter(|&earlier| ways.leads(earlier, place));
            let Some(first @ 1..) = sources.next() else { break };
            let fellows = sources.take_while(|&other| ways.nodes[other].pace == ways.nodes[first].pace);
            // The row breaks ties alike for both armies of a mirrored battle.
            let crookedness = |cell: Cell| (line.cross(tiling.vector(from, cell)).abs(), cell.row);
            place =
                [first].into_iter().chain(fellows).min_by_key(|&it| crookedness(ways.nodes[it].cell)).unwrap_or(first);
            path.push(ways.nodes[place].cell);
        }
        path.reverse();
        path
    }

    /// A unit that is deploying is simply put down, and leaves no trail. With a goal, stops that are
    /// not on a way to it may be left out.
    fn follow(
        &self,
        id: UnitId,
        allowance: Allowance,
        goal: Option<Cell>,
        mut found: impl FnMut(Stop, Option<Trail>) -> bool,
    ) {
        let grid = self.board().grid;
        let unit = self.unit(id);
        if self.check_mobile(id, allowance).is_err() {
            return;
        }
        if allowance.tariff == Tariff::Deployment {
            let is_free = |&cell: &Cell| {
                cell != unit.cell && self.is_in_deployment_zone(unit.side, cell) && self.check_room(id, cell).is_ok()
            };
            grid.cells().filter(is_free).all(|cell| found(Stop { cell, left: allowance }, None));
            return;
        }
        let ways = &*self.ways(id, allowance);
        let approaches = goal.and_then(|goal| ways.approaches(goal));
        if goal.is_some() && approaches.is_none() && !ways.stops.is_empty() {
            return;
        }
        // Most searches fit in a word, and then need no loops over words.
        match ways.words() {
            1 => self.search(id, allowance, ways, approaches, &mut [Bits::default()], found),
            words => self.search(
                id,
                allowance,
                ways,
                approaches,
                &mut SmallVec::<[_; 6]>::from_elem(Bits::default(), words),
                found,
            ),
        }
    }

    #[inline(always)]
    fn search(
        &self,
        id: UnitId,
        allowance: Allowance,
        ways: &Ways,
        approaches: Option<&[u64]>,
        bits: &mut [Bits],
        mut found: impl FnMut(Stop, Option<Trail>) -> bool,
    ) {
        let entering = self.entering(id);
        let moved =
            Allowance { acted: true, moved: true, free_charge: allowance.tariff != Tariff::Points, ..allowance };
        let mut known: SmallVec<[u8; 128]> = smallvec![0; self.board().grid.area()];
        let known = &mut known[..];
        for (word, (bits, set)) in bits.iter_mut().zip(ways.sets(0)).enumerate() {
            *bits = Bits { open: set.onward, done: approaches.map_or(0, |wanted| !wanted[word]) };
        }
        bits[0] = Bits { open: bits[0].open | 1, done: bits[0].done | 1 };
        for word in 0..bits.len() {
            while let ahead @ 1.. = bits[word].open & !bits[word].done {
                let bit = ahead & ahead.wrapping_neg();
                let place = 64 * word + ahead.trailing_zeros() as usize;
                let node = &ways.nodes[place];
                let known = &mut known[usize::from(node.index)];
                if *known == 0 {
                    *known = entering(node.cell, node.index.into());
                    let Pace { actions, column_cells, .. } = node.pace;
                    let halted = (*known & HALTS != 0) | ways.is_halted(node);
                    let stop = Stop { cell: node.cell, left: Allowance { actions, column_cells, halted, ..moved } };
                    if *known != CLOSED && !found(stop, Some(Trail { ways, place, bits, approaches })) {
                        return;
                    }
                }
                // As a mask, because a branch here is as often taken as not.
                let goes_on = 0_u64.wrapping_sub((*known == SEEN).into());
                for (bits, set) in bits.iter_mut().zip(ways.sets(place)) {
                    bits.open |= set.onward & goes_on;
                    bits.done |= set.dead_ends;
                }
                bits[word] = Bits { open: bits[word].open & (goes_on | !bit), done: bits[word].done | bit };
            }
        }
    }

    /// What the unit finds in a cell, given with its `Grid::index`. It stops beside the enemy, and where it takes a leader.
    #[inline(always)]
    fn entering(&self, id: UnitId) -> impl Fn(Cell, usize) -> u8 {
        let side = self.unit(id).side;
        let keeps_off = self.must_keep_off(id);
        let beside = self.troops_beside();
        let is_troops = !self.spec(id).is_leader();
        let goes_anywhere = keeps_off.is_none() && !self.spec(id).kind.keeps_to_roads;
        move |cell, index| {
            let there = self.occupants[index];
            let halts = HALTS * u8::from(beside[index][side.enemy()] > 0);
            let is_taken = there.troops.is_some();
            if there.leader.is_none() & goes_anywhere & (is_troops | !is_taken) {
                std::hint::select_unpredictable(is_taken, CLOSED, SEEN | halts)
            } else {
                self.entering_with_care(id, cell, keeps_off).map_or(CLOSED, |found| found | halts)
            }
        }
    }

    fn entering_with_care(&self, id: UnitId, cell: Cell, keeps_off: Option<u8>) -> Option<u8> {
        let takes_a_leader = self.at(cell).leader.is_some_and(|leader| self.unit(leader).side != self.unit(id).side);
        (self.check_room(id, cell).is_ok() && !self.is_advance(id, cell, keeps_off))
            .then_some(SEEN | if takes_a_leader { HALTS } else { 0 })
    }
}
