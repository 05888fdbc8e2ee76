//! The one check of an order, which the mouse, the highlights and the computer all use.

use super::{Allowance, Position, Tariff};
use crate::rules::{
    board::{Cell, Facing},
    command::{Order, Refusal},
    condition::Condition,
    ids::UnitId,
    setup::{Arm, Drill},
    side::Side,
};

pub(in crate::rules) fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Position {
    pub(super) fn check_present(&self, id: UnitId) -> Result<(), Refusal> {
        require(id.index() < self.scenario().units.len() && self.unit(id).is_alive(), Refusal::NoSuchUnit)
    }

    pub(in crate::rules) fn check_own(&self, id: UnitId, side: Side) -> Result<(), Refusal> {
        self.check_present(id)?;
        require(self.unit(id).side == side, Refusal::NotYours)
    }

    /// Whether `repeats` lets a card pick it.
    pub fn may_be_picked(&self, id: UnitId) -> bool {
        !(self.setup.once_a_round && self.unit(id).is(Condition::Tired))
    }

    pub fn check_order(&self, id: UnitId, allowance: Allowance, order: Order) -> Result<(), Refusal> {
        self.check_order_by(id, allowance, order, |to| self.stop_at(id, allowance, to).is_some())
    }

    /// `can_reach` is asked only about a move that nothing else forbids, so that its search can serve again.
    pub(in crate::rules) fn check_order_by(
        &self,
        id: UnitId,
        allowance: Allowance,
        order: Order,
        can_reach: impl FnOnce(Cell) -> bool,
    ) -> Result<(), Refusal> {
        if allowance.tariff == Tariff::Defence {
            return self.check_defence(id, allowance, order);
        }
        require(!self.is_locked(id), Refusal::Locked)?;
        let is_attack = matches!(order, Order::Fire { .. } | Order::Charge(_));
        require(!(is_attack && allowance.tariff == Tariff::Deployment), Refusal::Deploying)?;
        match order {
            Order::Move { to, facing } => {
                facing.map_or(Ok(()), |facing| self.check_facing(facing))?;
                self.check_move(id, allowance, to)?;
                let board = self.board();
                let from = self.unit(id).cell;
                let is_up_a_cliff = || board.distance(from, to) == 1 && board.is_cliff(from, to);
                can_reach(to)
                    .then_some(())
                    .ok_or_else(|| if is_up_a_cliff() { Refusal::Cliff } else { Refusal::OutOfReach })
            }
            Order::Withdraw => Err(Refusal::NotDefending),
            Order::Rally => {
                require(self.unit(id).is(Condition::Shaken), Refusal::NotShaken)?;
                require(self.tests_nerve(), Refusal::NoRallying)?;
                allowance.check_manoeuvre()?;
                require(allowance.actions > 0, Refusal::NoActions)
            }
            Order::Face(facing) => {
                allowance.check_manoeuvre()?;
                self.check_facing(facing)?;
                require(!self.spec(id).is_leader() && self.unit(id).drill != Drill::Square, Refusal::HasNoFront)?;
                require(self.unit(id).facing != facing, Refusal::AlreadyFacing)?;
                require(allowance.actions > 0, Refusal::NoActions)
            }
            Order::Form(drill) => {
                allowance.check_manoeuvre()?;
                require(self.spec(id).kind.drills.contains(&drill), Refusal::DrillUnknown)?;
                require(self.unit(id).drill != drill, Refusal::AlreadyFormed)?;
                require(allowance.actions > 0, Refusal::NoActions)
            }
            Order::Fire { target, aimed } => {
                self.check_target(id, target)?;
                self.check_loaded(id, allowance)?;
                require(!aimed || self.can_aim(id, allowance), Refusal::CannotAim)?;
                self.check_line_of_fire(id, self.unit(id).cell, target, allowance.further_actions(aimed))
            }
            Order::Charge(target) => {
                self.check_target(id, target)?;
                self.check_charge(id, allowance, self.unit(id).cell, target)
            }
        }
    }

    /// The charger that a defender's free action answers.
    pub fn assailant(&self, id: UnitId) -> Option<UnitId> {
        self.locks.iter().find(|lock| lock.defender == id && lock.is_fresh).map(|lock| lock.charger)
    }

    fn check_defence(&self, id: UnitId, allowance: Allowance, order: Order) -> Result<(), Refusal> {
        let charger = self.assailant(id).ok_or(Refusal::NotDefending)?;
        match order {
            Order::Fire { target, aimed: false } if target == charger => {
                self.check_loaded(id, allowance)?;
                self.check_hope(id, target, 0)
            }
            Order::Withdraw => {
                require(self.unit(id).drill != Drill::Square, Refusal::InSquare)?;
                require(self.line_of_retreat(id, self.unit(charger).cell).is_some(), Refusal::NoWayBack)
            }
            _ => Err(Refusal::Defending),
        }
    }

    fn check_facing(&self, facing: Facing) -> Result<(), Refusal> {
        require(self.board().grid.tiling.facings().contains(&facing), Refusal::NoSuchFacing)
    }

    fn check_move(&self, id: UnitId, allowance: Allowance, to: Cell) -> Result<(), Refusal> {
        let board = self.board();
        let from = self.unit(id).cell;
        require(board.grid.contains(to), Refusal::OffBoard)?;
        require(to != from, Refusal::AlreadyThere)?;
        self.check_mobile(id, allowance)?;
        self.check_room(id, to)?;
        require(!self.is_advance(id, to, self.must_keep_off(id)), Refusal::Shaken)?;
        require(
            allowance.tariff != Tariff::Deployment || self.is_in_deployment_zone(self.unit(id).side, to),
            Refusal::Deploying,
        )
    }

    fn check_target(&self, id: UnitId, target: UnitId) -> Result<(), Refusal> {
        self.check_present(target)?;
        require(self.unit(target).side != self.unit(id).side, Refusal::Friendly)?;
        require(!self.spec(target).is_leader(), Refusal::TargetIsLeader)
    }

    /// A gun's cards take no account of aim.
    pub fn can_aim(&self, id: UnitId, allowance: Allowance) -> bool {
        allowance.can_aim() && !self.fires_by_cards(id)
    }

    fn check_warlike(&self, id: UnitId) -> Result<(), Refusal> {
        require(!self.is_marker(id), Refusal::StillHidden)?;
        require(!self.spec(id).kind.is_harmless, Refusal::Harmless)
    }

    /// Whether the unit could fire at all, whatever the target.
    pub fn check_loaded(&self, id: UnitId, allowance: Allowance) -> Result<(), Refusal> {
        let kind = &self.spec(id).kind;
        require(kind.range > 0, Refusal::Unarmed)?;
        self.check_warlike(id)?;
        require(allowance.tariff != Tariff::MoveOnly, Refusal::NotFiringTime)?;
        require(!self.unit(id).is(Condition::Shaken), Refusal::Shaken)?;
        require(!allowance.jammed, Refusal::Jammed)?;
        require(!allowance.fired || allowance.tariff == Tariff::FreeFire, Refusal::AlreadyFired)?;
        require(!(allowance.moved && kind.arm == Arm::Gun), Refusal::GunMoved)?;
        require(self.unit(id).ammunition != Some(0), Refusal::NoAmmunition)?;
        require(allowance.actions >= allowance.cost(), Refusal::NoActions)
    }

    /// Whether the unit, if it stood in `from`, could shoot at these enemy troops.
    pub fn check_line_of_fire(&self, id: UnitId, from: Cell, target: UnitId, further: u8) -> Result<(), Refusal> {
        require(!self.is_marker(target), Refusal::TargetIsMarker)?;
        let to = self.unit(target).cell;
        let distance = self.board().distance(from, to);
        let range = self.range_at(id, from, to);
        require(distance <= range, Refusal::OutOfRange { distance, range })?;
        require(!self.is_locked(target), Refusal::TargetLocked)?;
        require(self.can_see(id, from, to), Refusal::NoSight)?;
        self.check_hope(id, target, further)
    }

    fn check_hope(&self, id: UnitId, target: UnitId, further: u8) -> Result<(), Refusal> {
        let rolls_to_hit = !self.fires_by_cards(id) && !self.setup.fires_by_factors;
        require(!rolls_to_hit || self.fire_throw(id, target, further).is_possible(), Refusal::Hopeless)
    }

    /// Whether the unit, if it stood in `from`, could charge these enemy troops.
    pub fn check_charge(&self, id: UnitId, allowance: Allowance, from: Cell, target: UnitId) -> Result<(), Refusal> {
        require(!self.is_marker(target), Refusal::TargetIsMarker)?;
        self.check_charge_at(id, allowance, from, self.unit(target).cell)
    }

    /// The same for whoever might be in `to`.
    pub fn check_charge_at(&self, id: UnitId, allowance: Allowance, from: Cell, to: Cell) -> Result<(), Refusal> {
        require(!matches!(self.spec(id).kind.arm, Arm::Gun | Arm::Leader), Refusal::CannotCharge)?;
        self.check_warlike(id)?;
        require(self.spec(id).kind.stride > 0, Refusal::Fixed)?;
        allowance.check_manoeuvre()?;
        require(!self.unit(id).is(Condition::Shaken), Refusal::Shaken)?;
        require(self.unit(id).drill != Drill::Square, Refusal::InSquare)?;
        require(self.board().distance(from, to) == 1, Refusal::NotAdjacent)?;
        require(!self.board().is_cliff(from, to), Refusal::Cliff)?;
        require(allowance.actions >= allowance.cost() || allowance.free_charge, Refusal::NoActions)
    }

    pub fn each_legal_order(&self, id: UnitId, allowance: Allowance, mut found: impl FnMut(Order)) {
        if !self.is_locked(id) {
            self.each_stop(id, allowance, |stop| {
                found(Order::Move { to: stop.cell, facing: None });
                true
            });
        }
        self.each_order_but_moves(id, allowance, found);
    }

    pub(in crate::rules) fn each_order_but_moves(
        &self,
        id: UnitId,
        allowance: Allowance,
        mut found: impl FnMut(Order),
    ) {
        // If it can turn to one other edge, it can turn to any.
        let tiling = self.board().grid.tiling;
        let now = self.unit(id).facing;
        if self.check_order(id, allowance, Order::Face(tiling.turned(now, 1))).is_ok() {
            tiling.facings().iter().filter(|&&facing| facing != now).for_each(|&facing| found(Order::Face(facing)));
        }
        let mut offer = |order| {
            if self.check_order(id, allowance, order).is_ok() {
                found(order);
            }
        };
        let unit = self.unit(id);
        let others = self.spec(id).kind.drills.iter().filter(|&&drill| drill != unit.drill);
        others.for_each(|&drill| offer(Order::Form(drill)));
        if allowance.tariff == Tariff::Defence {
            offer(Order::Withdraw);
        }
        if unit.is(Condition::Shaken) {
            offer(Order::Rally);
        }
        let furthest = if self.check_loaded(id, allowance).is_ok() { self.longest_range(id).max(1) } else { 1 };
        if furthest == 1 && self.troops_beside()[self.board().grid.index(unit.cell)][unit.side.enemy()] == 0 {
            return;
        }
        let distances = self.board().distances_from(unit.cell);
        let is_near = |&enemy: &UnitId| distances[self.board().grid.index(self.unit(enemy).cell)] <= furthest;
        for target in self.army(unit.side.enemy()).filter(is_near) {
            if self.can_aim(id, allowance) {
                offer(Order::Fire { target, aimed: true });
            }
            offer(Order::Fire { target, aimed: false });
            offer(Order::Charge(target));
        }
    }

    /// Whether any order is left to give the unit.
    pub(in crate::rules) fn can_still_act(&self, id: UnitId, allowance: Allowance) -> bool {
        let unit = self.unit(id);
        let spec = self.spec(id);
        if !unit.is_alive() {
            return false;
        }
        if matches!(allowance.tariff, Tariff::FireOnly | Tariff::Defence) {
            // Every marker is asked alike, since any might have a shot.
            let mut has_order = self.is_marker(id) && self.is_near_enough_to_surprise(id);
            self.each_legal_order(id, allowance, |_| has_order = true);
            return has_order;
        }
        if self.is_locked(id) {
            return false;
        }
        if allowance.actions == 0 {
            let can_charge = |target| self.check_charge(id, allowance, unit.cell, target).is_ok();
            return allowance.free_charge && self.enemies_beside(unit.cell, unit.side).any(can_charge);
        }
        // Troops with an action can always turn or re-form.
        let mut can_act = !spec.is_leader();
        if !can_act {
            self.each_stop(id, allowance, |_| {
                can_act = true;
                false
            });
        }
        can_act
    }
}
