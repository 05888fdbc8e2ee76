//! Carrying out an order that has passed the check.

use super::{Attack, Fire, Play};
use crate::rules::{
    board::Facing,
    command::Order,
    condition::Condition,
    event::{Event, Path},
    ids::UnitId,
    position::{Allowance, Stop, Tariff},
    setup::{Arm, Drill},
};

impl Play {
    pub(in crate::rules) fn carry_out(&mut self, unit: UnitId, order: Order, route: Option<(Stop, Path)>) {
        let Some(allowance) = self.allowance(unit) else { return };
        self.deeds[unit.index()].moved |= !matches!(order, Order::Fire { .. });
        let left = match order {
            Order::Move { facing, .. } => route.map_or(allowance, |route| self.march(unit, route, facing)),
            Order::Face(facing) => {
                self.emit(Event::Face { unit, facing });
                // Slewing a gun round is moving it.
                Allowance { moved: true, ..allowance.after_spending(1) }
            }
            Order::Form(formation) => {
                self.emit(Event::Form { unit, formation });
                allowance.after_spending(1)
            }
            Order::Fire { target, aimed } => self.order_fire(unit, allowance, target, aimed),
            Order::Charge(target) => {
                self.charge(unit, target);
                if allowance.tariff == Tariff::Actions {
                    self.attacks.push_back(Attack::Round { charger: unit, defender: target });
                }
                Allowance::SPENT
            }
            Order::Rally => self.rally(unit, allowance),
            Order::Withdraw => {
                self.attacks.push_back(Attack::Withdrawal { unit });
                Allowance::SPENT
            }
        };
        if allowance.tariff != Tariff::Deployment {
            self.set_allowance(unit, left);
        }
    }

    fn order_fire(&mut self, unit: UnitId, allowance: Allowance, target: UnitId, aimed: bool) -> Allowance {
        self.turn_towards(unit, target);
        let stands = aimed || self.position.spec(unit).kind.arm == Arm::Gun;
        let deeds = &mut self.deeds[unit.index()];
        deeds.fired = true;
        deeds.stood = stands;
        let fire = Fire { unit, target, further: allowance.further_actions(aimed) };
        if allowance.tariff == Tariff::FireOnly {
            self.emit(Event::Aim { unit, target });
            self.held_fire.push(fire);
        } else {
            self.attacks.push_back(Attack::Fire(fire));
        }
        if stands || allowance.check_manoeuvre().is_err() {
            Allowance::SPENT
        } else {
            Allowance { fired: true, ..allowance.after_spending(allowance.cost()) }
        }
    }

    pub fn charge(&mut self, unit: UnitId, target: UnitId) {
        self.turn_towards(unit, target);
        self.emit(Event::Charge { unit, target });
        for fighter in [unit, target] {
            self.set_condition(fighter, Condition::Impetuous, false);
        }
    }

    pub(in crate::rules) fn resolve(&mut self, attack: Attack) {
        match attack {
            Attack::Fire(fire) => self.discharge(fire).into_iter().for_each(|blow| self.suffer(blow)),
            Attack::HeldFire(fire) => {
                let blows = self.discharge(fire);
                self.attacks.extend(blows.into_iter().map(Attack::Blow));
            }
            Attack::Blow(blow) => self.suffer(blow),
            Attack::Round { charger, defender } => self.fight_round(charger, defender),
            Attack::Withdrawal { unit } => self.try_to_withdraw(unit),
        }
    }

    pub fn march(&mut self, unit: UnitId, (stop, path): (Stop, Path), facing: Option<Facing>) -> Allowance {
        let to = stop.cell;
        let facing = facing.unwrap_or_else(|| self.position.facing_after(unit, to));
        let side = self.position.unit(unit).side;
        if let Some(leader) = self.position.at(to).leader.filter(|&other| self.position.unit(other).side != side) {
            self.overrun(leader);
        }
        // A leader who is carried along by his troops cannot ride on afterwards.
        if let Some(leader) = self.position.escort(unit).filter(|_| stop.left.tariff != Tariff::Deployment) {
            self.set_allowance(leader, Allowance::SPENT);
        }
        self.emit(Event::Move { unit, path: path.clone(), facing });
        for cell in path {
            self.claim_objective(unit, cell);
        }
        if !self.position.setup.is_pitched && self.position.deploying.is_none() {
            // Troops who are found under the marker that has just moved have what it has left.
            self.set_allowance(unit, stop.left);
            self.turn_over_the_spotted();
        }
        stop.left
    }

    pub(super) fn turn_towards(&mut self, unit: UnitId, target: UnitId) {
        let facing = self.position.facing_after(unit, self.position.unit(target).cell);
        let state = self.position.unit(unit);
        if facing != state.facing && state.drill != Drill::Square {
            self.emit(Event::Face { unit, facing });
        }
    }
}
