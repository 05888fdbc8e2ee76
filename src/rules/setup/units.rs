//! Units as they are before the battle.

use serde::{Deserialize, Serialize};

use crate::rules::{
    board::{Cell, Facing},
    ids::FormationId,
    side::Side,
    strength::Sp,
};

/// A leader's ability, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ability(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arm {
    Foot,
    Mounted,
    Gun,
    Leader,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    Poor,
    #[default]
    Average,
    Elite,
}

impl Quality {
    pub const ALL: [Quality; 3] = [Quality::Poor, Quality::Average, Quality::Elite];

    pub fn name(self) -> &'static str {
        match self {
            Quality::Poor => "poor",
            Quality::Average => "average",
            Quality::Elite => "elite",
        }
    }
}

/// How a unit is drawn up. Players call this its formation, a word that here means a brigade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Drill {
    #[default]
    Line,
    Column,
    Square,
}

impl Drill {
    pub const ALL: [Drill; 3] = [Drill::Line, Drill::Column, Drill::Square];

    pub fn name(self) -> &'static str {
        match self {
            Drill::Line => "line",
            Drill::Column => "column",
            Drill::Square => "square",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitType {
    pub name: String,
    pub arm: Arm,
    pub strength: Sp,
    /// Cells that one action moves it; 0 if it is fixed.
    pub stride: u8,
    /// Cells that it can shoot; 0 if it cannot.
    pub range: u8,
    /// Whether it fires by a deck of cards.
    pub roundshot: bool,
    /// The id or path of a deck of its own.
    pub gun: Option<String>,
    /// Dice that it rolls each time it fires.
    pub volleys: u8,
    /// Its weapon factor at each range. The last serves for any greater.
    pub factors: Vec<u8>,
    pub melee_bonus: i8,
    /// The faces of its die for action points.
    pub action_die: u8,
    /// Whether a red card on the first turn sends it at the enemy.
    pub impetuous: bool,
    /// Shots for the whole battle, where they are counted.
    pub ammunition: Option<u8>,
    pub drills: Vec<Drill>,
    /// Which of its uniform's sets of figures stands for it.
    pub look: String,
    /// It never attacks or strikes back, and takes no ground.
    pub is_harmless: bool,
    pub keeps_to_roads: bool,
    /// It makes out markers from further off.
    pub is_scout: bool,
}

impl UnitType {
    /// What a hidden unit counts for, to somebody who has not seen it.
    pub const MARKER_STRENGTH: Sp = Sp(6);

    /// It is also the best guess at what a marker hides.
    pub fn marker() -> Self {
        Self { strength: Self::MARKER_STRENGTH, range: 2, ..Self::plain("Hidden troops") }
    }

    /// One unarmed man on foot.
    pub fn plain(name: &str) -> Self {
        Self {
            name: name.into(),
            arm: Arm::Foot,
            strength: Sp::ONE,
            stride: 1,
            range: 0,
            roundshot: false,
            gun: None,
            volleys: 1,
            factors: vec![3, 2],
            melee_bonus: 0,
            action_die: 6,
            impetuous: false,
            ammunition: None,
            drills: vec![Drill::Line],
            look: "foot".into(),
            is_harmless: false,
            keeps_to_roads: false,
            is_scout: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitSpec {
    pub name: String,
    pub side: Side,
    pub kind: UnitType,
    pub quality: Quality,
    pub uniform: String,
    pub cell: Cell,
    pub facing: Facing,
    pub drill: Drill,
    /// Leaders belong to none.
    pub formation: Option<FormationId>,
    /// Only leaders have one.
    pub ability: Option<Ability>,
}

impl UnitSpec {
    pub fn is_leader(&self) -> bool {
        self.kind.arm == Arm::Leader
    }
}
