//! Commands, and what they have set going.

use std::collections::BTreeMap;

use super::{Stored, mirror};
use crate::rules::{
    board::{Cell, Facing},
    command::{Command, Decision, Order, Question},
    event::Cause,
    ids::UnitId,
    play::{Attack, Blow, Deeds, Fire},
    position::{Allowance, Tariff},
    setup::Drill,
    side::{PerSide, Side},
    special::SpecialId,
    standing::{LastWord, StandingOrder, StandingOrders, Task},
    strength::Sp,
};

mirror! {
    pub enum StoredCommand for Command {
        Activate(unit: UnitId),
        Delegate(leader: UnitId),
        Play { leader: UnitId, special: SpecialId, target: UnitId },
        Order(unit: UnitId, order: StoredOrder),
        TurnOver(marker: UnitId),
        Stand(unit: UnitId),
        End,
    }

    pub enum StoredOrder for Order {
        Move { to: Cell, facing: Option<Facing> },
        Face(facing: Facing),
        Form(drill: Drill),
        Fire { target: UnitId, aimed: bool },
        Charge(target: UnitId),
        Withdraw,
        Rally,
    }

    pub struct StoredDecision for Decision { side: Side, leader: Option<UnitId>, question: StoredQuestion, }

    enum StoredQuestion for Question { WhoActs, WhatOrders, }

    pub struct StoredAllowance for Allowance {
        tariff: StoredTariff,
        actions: u8,
        acted: bool,
        moved: bool,
        fired: bool,
        jammed: bool,
        halted: bool,
        free_charge: bool,
        column_cells: u8,
    }

    enum StoredTariff for Tariff { Actions, FreeFire, Points, MoveOnly, FireOnly, Defence, Deployment, }

    pub struct StoredDeeds for Deeds { moved: bool, fired: bool, stood: bool, }

    pub enum StoredAttack for Attack {
        Fire(fire: StoredFire),
        HeldFire(fire: StoredFire),
        Blow(blow: StoredBlow),
        Round { charger: UnitId, defender: UnitId },
        Withdrawal { unit: UnitId },
    }

    pub struct StoredFire for Fire { unit: UnitId, target: UnitId, further: u8, }

    pub enum StoredBlow for Blow {
        Hit { unit: UnitId, from: Cell },
        Killed { unit: UnitId, sp: Sp },
        Ball { unit: UnitId, sp: Sp, save: Option<u8>, cause: Cause },
        Burst { unit: UnitId, sp: Sp },
    }

    pub struct StoredStandingOrders for StandingOrders {
        units: BTreeMap<UnitId, StoredStandingOrder>,
        last_word: PerSide<StoredLastWord>,
    }

    struct StoredStandingOrder for StandingOrder {
        task: StoredTask,
        strength: Sp,
        targets: Vec<UnitId>,
        chargers: Vec<UnitId>,
        took_card_in: Option<u16>,
    }

    enum StoredTask for Task { Hold, FireAtWill, KeepFiring(target: UnitId), March(goal: Cell), Stay, }

    struct StoredLastWord for LastWord { round: u16, troubled: Vec<UnitId>, }
}
