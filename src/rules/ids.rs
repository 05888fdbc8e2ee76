//! Units and formations, by number.

use serde::{Deserialize, Serialize};

/// A unit or a leader, by its place in `Scenario::units`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitId(pub u16);

impl UnitId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A formation, by its place in `Scenario::formations`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FormationId(pub u16);
