//! What a player can ask for, and why it may be refused.

use super::{
    board::{Cell, Facing},
    ids::UnitId,
    setup::Drill,
    side::Side,
    special::SpecialId,
};

/// Who must decide, and what about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub side: Side,
    /// `None` once the side has lost all its leaders.
    pub leader: Option<UnitId>,
    pub question: Question,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    WhoActs,
    WhatOrders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Activate(UnitId),
    /// Pass the card to this subordinate.
    Delegate(UnitId),
    Play {
        leader: UnitId,
        special: SpecialId,
        target: UnitId,
    },
    Order(UnitId, Order),
    /// Show what is under one of the side's own markers. It costs nothing.
    TurnOver(UnitId),
    /// One of several units that are acting does nothing more.
    Stand(UnitId),
    /// Leave the card, or the rest of the activation, unused.
    End,
}

impl Command {
    pub fn is_move(self) -> bool {
        matches!(self, Command::Order(_, Order::Move { .. }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Without a facing, the unit faces the way that it went.
    Move {
        to: Cell,
        facing: Option<Facing>,
    },
    Face(Facing),
    Form(Drill),
    /// Aimed fire takes all the actions that the unit has left.
    Fire {
        target: UnitId,
        aimed: bool,
    },
    Charge(UnitId),
    /// A defender tries to get away before the melee.
    Withdraw,
    /// A shaken unit tries to recover. Near a leader it takes one action, and otherwise all that are left.
    Rally,
}

impl Order {
    pub fn target(self) -> Option<UnitId> {
        match self {
            Order::Fire { target, .. } | Order::Charge(target) => Some(target),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("There is nothing to decide just now.")]
    NothingToDecide,
    #[error("That unit is not on the table.")]
    NoSuchUnit,
    #[error("That unit belongs to the other side.")]
    NotYours,
    #[error("This card cannot activate that unit.")]
    NotOffered,
    #[error("Only the commander-in-chief can pass a card, and only to a subordinate.")]
    CannotDelegate,
    #[error("That leader does not hold that card.")]
    NotHeld,
    #[error("That card must be played on {0}.")]
    WrongTarget(&'static str),
    #[error("That card reaches only {0} cells from the leader who holds it.")]
    FarFromLeader(u8),
    #[error("That card works only within {0} cells of your troops.")]
    FarFromTroops(u8),
    #[error("It is shaken, and may not advance or fire.")]
    Shaken,
    #[error("It is not shaken, and has no need to rally.")]
    NotShaken,
    #[error("Under these rules a shaken unit recovers only with time.")]
    NoRallying,
    #[error("It has acted in this round, and these rules allow that only once.")]
    HasActed,
    #[error("Its weapons are jammed.")]
    Jammed,
    #[error("This is the time for moving; firing comes before and after it.")]
    NotFiringTime,
    #[error("This is the time for firing; moving comes after the cut.")]
    NotMovingTime,
    #[error("A defender may only fire at the unit that charged it, or try to withdraw.")]
    Defending,
    #[error("Only a defender who has won the roll may withdraw.")]
    NotDefending,
    #[error("The battle has not begun: units can only be placed, on the lit ground.")]
    Deploying,
    #[error("It has nowhere to withdraw to.")]
    NoWayBack,
    #[error("That unit is not the one that is acting.")]
    NotActing,
    #[error("It is locked in melee, and can only fight on.")]
    Locked,
    #[error("Leaders and squares have no front to turn.")]
    HasNoFront,
    #[error("It has no actions left for that.")]
    NoActions,
    #[error("That is off the table.")]
    OffBoard,
    #[error("It is already there.")]
    AlreadyThere,
    #[error("A river is crossed only at a bridge or a ford.")]
    River,
    #[error("Nobody can enter that ground.")]
    Impassable,
    #[error("A cliff is in the way.")]
    Cliff,
    #[error("Another unit is there.")]
    Occupied,
    #[error("There is a leader there already.")]
    LeaderThere,
    #[error("It cannot get that far with the actions that it has left.")]
    OutOfReach,
    #[error("The enemy or the ground has stopped it, and it can move no further.")]
    Halted,
    #[error("A square cannot move or charge: form line first.")]
    InSquare,
    #[error("A cell of this grid has no such edge to face.")]
    NoSuchFacing,
    #[error("It is already facing that way.")]
    AlreadyFacing,
    #[error("Units of this type cannot take that formation.")]
    DrillUnknown,
    #[error("It is already in that formation.")]
    AlreadyFormed,
    #[error("It has nothing to shoot with.")]
    Unarmed,
    #[error("It has already fired.")]
    AlreadyFired,
    #[error("Guns move or fire, not both.")]
    GunMoved,
    #[error("Only a unit that has done nothing else can stand and take aim.")]
    CannotAim,
    #[error("It has no ammunition left.")]
    NoAmmunition,
    #[error("Out of range: the target is {distance} cells away, and it reaches {range}.")]
    OutOfRange { distance: u8, range: u8 },
    #[error("No line of sight: a wood, a village, high ground or a unit is in the way.")]
    NoSight,
    #[error("No roll of the die could hit that target.")]
    Hopeless,
    #[error("That unit is in a melee, and cannot be shot at.")]
    TargetLocked,
    #[error("That unit is on your own side.")]
    Friendly,
    #[error("A leader cannot be attacked: move onto him to take him.")]
    TargetIsLeader,
    #[error("Guns and leaders cannot charge.")]
    CannotCharge,
    #[error("It can charge only an enemy in the next cell.")]
    NotAdjacent,
    #[error("It is fixed, and never moves.")]
    Fixed,
    #[error("It keeps to the road.")]
    OffRoad,
    #[error("It never fights.")]
    Harmless,
    #[error("A marker must be turned over before it can attack.")]
    StillHidden,
    #[error("A marker cannot be attacked: go near enough to turn it over.")]
    TargetIsMarker,
    #[error("That is not a marker.")]
    NotAMarker,
}
