//! All that happens, as the rules report it. Serialised, these are the lines of the event log.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    board::{Cell, Facing},
    cards::{Card, PackId},
    condition::Condition,
    gun::Shot,
    ids::{FormationId, UnitId},
    setup::{BattleRules, Directive, Drill},
    side::{PerSide, Side},
    special::SpecialId,
    strength::Sp,
    throw::Roll,
};

pub type Units = SmallVec<[UnitId; 8]>;
pub type Path = SmallVec<[Cell; 8]>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    Start {
        seed: u64,
    },
    Turn {
        turn: u16,
    },
    /// The battle goes on under other rules. If `afresh`, the cards are gathered and a sequence begins.
    Rules {
        rules: Box<BattleRules>,
        afresh: bool,
    },
    /// A pack is made up from these cards.
    Pack {
        pack: PackId,
        cards: Vec<Card>,
    },
    Shuffle {
        pack: PackId,
        size: u16,
    },
    /// Cards leave and join a pack, which is not shuffled.
    Amend {
        pack: PackId,
        removed: Vec<Card>,
        added: Vec<Card>,
    },
    /// A card is turned, or dealt to a unit or leader.
    Card {
        pack: PackId,
        card: Card,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        unit: Option<UnitId>,
    },
    /// A side begins to deploy. With none, deployment is over.
    Deploy {
        side: Option<Side>,
    },
    /// Only its own side sees this, or `Hide`.
    Orders {
        formation: FormationId,
        orders: Directive,
    },
    Hide {
        marker: UnitId,
        unit: UnitId,
    },
    /// Units and their leaders take the places that the lot has given them.
    Place {
        places: Vec<(UnitId, Cell)>,
    },
    /// A formation rolls to arrive.
    Due {
        formation: FormationId,
        roll: Roll,
    },
    Arrive {
        unit: UnitId,
        at: Cell,
    },
    Exit {
        unit: UnitId,
    },
    /// A marker is turned over. A dummy has no unit.
    Reveal {
        marker: UnitId,
        at: Cell,
        unit: Option<UnitId>,
    },
    Cut(Cut),
    /// A die settles a tie.
    Toss {
        side: Side,
    },
    Initiative(Initiative),
    /// The commander-in-chief passes his card to this subordinate.
    Delegate {
        leader: UnitId,
    },
    /// Here and in `Discard`, the card is `None` only to a viewer who may not see it.
    Deal {
        leader: UnitId,
        special: Option<SpecialId>,
    },
    Play {
        leader: UnitId,
        special: SpecialId,
        target: UnitId,
    },
    Discard {
        leader: UnitId,
        special: Option<SpecialId>,
    },
    /// Two dice, which pass at `needs` or under.
    Morale {
        unit: UnitId,
        dice: [u8; 2],
        needs: u8,
    },
    /// Action points, rolled on dice with this many faces.
    Points {
        unit: UnitId,
        dice: SmallVec<[u8; 2]>,
        faces: u8,
    },
    /// A die each, to see whether the defender may act before the melee.
    Contest {
        charger: UnitId,
        defender: UnitId,
        scores: [u8; 2],
    },
    Condition {
        unit: UnitId,
        condition: Condition,
        holds: bool,
    },
    Rally {
        unit: UnitId,
        sp: Sp,
    },
    Resupply {
        unit: UnitId,
        ammunition: u8,
    },
    /// A unit picks its target, to fire when everybody does.
    Aim {
        unit: UnitId,
        target: UnitId,
    },
    /// Fire by factors. The D100 adds a figure if it is at or under the last two digits of `total`.
    Fusillade {
        unit: UnitId,
        target: UnitId,
        total: u16,
        d100: u8,
        kills: Sp,
    },
    Activate {
        side: Side,
        units: Units,
    },
    /// A side leaves its card unused.
    Pass {
        side: Side,
    },
    /// The path leaves out the starting cell. A leader in that cell goes along with a unit.
    Move {
        unit: UnitId,
        path: Path,
        facing: Facing,
    },
    Face {
        unit: UnitId,
        facing: Facing,
    },
    Form {
        unit: UnitId,
        formation: Drill,
    },
    Volley {
        unit: UnitId,
        target: UnitId,
        roll: Roll,
    },
    Shot(Shot),
    Charge {
        unit: UnitId,
        target: UnitId,
    },
    Melee {
        charger: UnitId,
        defender: UnitId,
        rolls: [Roll; 2],
    },
    Test {
        unit: UnitId,
        test: Test,
        roll: Roll,
    },
    Loss {
        unit: UnitId,
        sp: Sp,
        cause: Cause,
    },
    FallBack {
        unit: UnitId,
        to: Cell,
    },
    /// A shaken unit's nerve fails again. Its loss and its flight follow.
    Rout {
        unit: UnitId,
    },
    /// Horse breaks off from a charge that has failed. It falls back next, in good order.
    Retire {
        unit: UnitId,
    },
    /// A shaken unit is steady again by its own order, under the eye of any leader named.
    Steady {
        unit: UnitId,
        leader: Option<UnitId>,
    },
    Spent {
        side: Side,
    },
    /// A lone leader slips away from an enemy.
    Escape {
        unit: UnitId,
        to: Cell,
    },
    Succeed {
        fallen: UnitId,
        heir: Option<UnitId>,
    },
    /// The objective is a place in the scenario's list.
    Objective {
        objective: u16,
        side: Side,
    },
    End(Outcome),
}

impl Event {
    /// Whether it shows a card, a die, a lot or what is under a marker. Undo stops there.
    pub fn reveals(&self) -> bool {
        matches!(
            self,
            Event::Card { .. }
                | Event::Due { .. }
                | Event::Arrive { .. }
                | Event::Reveal { .. }
                | Event::Cut(_)
                | Event::Toss { .. }
                | Event::Deal { .. }
                | Event::Morale { .. }
                | Event::Points { .. }
                | Event::Contest { .. }
                | Event::Fusillade { .. }
                | Event::Volley { .. }
                | Event::Shot(_)
                | Event::Melee { .. }
                | Event::Test { .. }
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    pub cards: PerSide<Card>,
    /// With the command bonuses added.
    pub totals: PerSide<u8>,
}

impl Cut {
    pub fn winner(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.totals[side] > self.totals[side.enemy()])
    }
}

/// Who is moving, and from which pack he draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Initiative {
    pub side: Side,
    pub pack: PackId,
    /// It was taken from the enemy in the middle of a phase.
    pub stolen: bool,
}

/// What a unit's die is rolled for. Each is named for what success brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Test {
    /// A unit hit by small arms gives ground instead of losing a figure.
    GiveGround,
    CoverSaves,
    Recoil,
    LeaderFalls,
    LeaderTaken,
    Recover,
    Withdraw,
    /// A unit that has lost figures holds its ground.
    Nerve,
    Rally,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    SmallArms,
    Melee,
    Gun,
    Burst,
    Capture,
}

impl Cause {
    pub const ALL: [Cause; 5] = [Cause::SmallArms, Cause::Melee, Cause::Gun, Cause::Burst, Cause::Capture];

    pub fn name(self) -> &'static str {
        match self {
            Cause::SmallArms => "small arms",
            Cause::Melee => "melee",
            Cause::Gun => "guns",
            Cause::Burst => "burst guns",
            Cause::Capture => "capture",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub reason: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Broken,
    Nightfall,
    /// The last Joker was turned.
    Joker,
    /// Half of a side's units are disorganised or destroyed.
    BrokeOff,
    /// An army that was spent ended a round behind on points.
    Spent,
    /// One of the scenario's victory lines decided, or else its `otherwise`.
    Mission,
}
