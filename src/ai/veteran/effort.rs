//! How much a veteran may think, and how it shares that out.

use crate::rules::position::Position;

/// More units than this in one activation share the work of so many. So do more pieces in one battle, since each makes
/// every step dearer.
const FULL_ARMY: usize = 16;
const FULL_TABLE: usize = 64;

/// How many decisions it may imagine for a real one. It is no measure of time, so a seeded game repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(pub u32);

/// The search for one decision. With more work it looks wider and further, as well as at more deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub work: usize,
    /// The plans of `regular` that are tried, and how many of them are played on.
    pub breadth: usize,
    pub finalists: usize,
    /// The enemy's units that act in each future.
    pub horizon: u32,
}

impl Effort {
    pub const USUAL: Effort = Effort(1200);
    /// Where one unit acts at a time, a person has time for more.
    pub const AGAINST_A_PERSON: Effort = Effort(2400);

    pub fn scope(self, position: &Position) -> Scope {
        let for_one = self.0 as usize * FULL_ARMY / position.active.len().max(FULL_ARMY);
        let work = (for_one * FULL_TABLE / position.units().len().max(FULL_TABLE)).max(1);
        let root = work.isqrt();
        let breadth = (root / 4).clamp(2, 6 + root / 12);
        Scope { work, breadth, finalists: (2 * breadth / 3).max(2), horizon: (root as u32 / 11).max(1) }
    }
}
