//! What one step costs.

use std::cmp::Reverse;

use crate::rules::board::Going;

/// What a unit has as it sets out.
#[derive(Clone, Copy)]
pub struct Outset {
    pub actions: u8,
    pub column_cells: u8,
}

/// How a unit arrives in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub actions: u8,
    pub column_cells: u8,
    /// Cells that the action in progress can still cover, without a road.
    stride: i8,
    /// Whether the action in progress has kept to a road, and whether the ground here ends it.
    going: Going,
}

impl Pace {
    pub fn setting_out(Outset { actions, column_cells }: Outset) -> Self {
        Self { actions, column_cells, stride: 0, going: Going { is_road: false, checks: true } }
    }

    /// Whether every way on from `other`, in the same cell, is open from this one as cheaply.
    pub fn outdoes(self, other: Pace) -> bool {
        let ours = self.going;
        let theirs = other.going;
        let goes_as_far =
            theirs.checks || (!ours.checks && self.stride >= other.stride && ours.is_road >= theirs.is_road);
        self.column_cells <= other.column_cells
            && (self.actions > other.actions || (self.actions == other.actions && goes_as_far))
    }

    /// The cheapest first. Every step leads to a pace that comes later in this order.
    pub fn rank(self) -> (Reverse<u8>, u8, Reverse<i8>, bool, bool) {
        (Reverse(self.actions), self.column_cells, Reverse(self.stride), self.going.checks, !self.going.is_road)
    }
}

/// What does not change as a unit moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gait {
    pub stride: i8,
    pub road_bonus: i8,
    pub column_bonus: u8,
    /// On action points each cell costs two, and ground that ends a move ends it altogether.
    pub on_points: bool,
}

impl Gait {
    pub(super) fn cost(self) -> u8 {
        1 + u8::from(self.on_points)
    }

    pub fn is_halted(self, pace: Pace) -> bool {
        self.on_points && pace.going.checks
    }

    pub fn can_go_on(self, pace: Pace) -> bool {
        self.steps(pace, Going { is_road: true, checks: false }) != [None; 2]
    }

    /// The ways to go one step on: within the action in progress, and with a new action.
    pub fn steps(self, from: Pace, going: Going) -> [Option<Pace>; 2] {
        let is_road = from.going.is_road && going.is_road;
        // What the action lacks for this step, a column makes up from its extra cells.
        let lacking = (1 - from.stride - if is_road { self.road_bonus } else { 0 }).max(0);
        let column_cells = from.column_cells + lacking as u8;
        let stride = from.stride - 1 + lacking;
        let going_on = Pace { column_cells, stride, going: Going { is_road, ..going }, ..from };
        let goes_on = !from.going.checks && (lacking == 0 || column_cells <= self.column_bonus);
        let afresh = from.actions.checked_sub(self.cost()).filter(|_| from.going.checks || lacking > 0);
        [goes_on.then_some(going_on), afresh.map(|actions| Pace { actions, stride: self.stride - 1, going, ..from })]
    }
}
