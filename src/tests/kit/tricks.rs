//! Players who know one trick each.

use rayon::prelude::*;

use crate::{
    ai::{Brief, Player},
    rules::{
        battle::Battle,
        command::{Command, Order, Question},
        gun::ShotOutcome,
        ids::UnitId,
        position::{Allowance, Position},
        setup::{Arm, Setup},
        side::Side,
        viewer::Viewer,
    },
};

#[derive(Clone, Copy, Debug)]
pub enum Trick {
    /// Every card goes to the unit that is furthest forward.
    RushOneUnit,
    SitAndShoot,
    ChargeWithHorse,
    /// `regular`, in all else.
    NeverUseGuns,
}

impl Trick {
    pub const ALL: [Trick; 4] = [Trick::RushOneUnit, Trick::SitAndShoot, Trick::ChargeWithHorse, Trick::NeverUseGuns];

    /// The games that `regular` wins against it, half of them from each side.
    pub fn defeats(self, setup: &std::sync::Arc<Setup>, games: u64) -> usize {
        let loses = |&seed: &u64| {
            let side = Side::BOTH[seed as usize % 2];
            let mut battle = Battle::new(setup.clone(), seed);
            while let Some(decision) = battle.run_to_decision() {
                let command = if decision.side == side {
                    self.choose(&battle, side)
                } else {
                    as_regular(&battle, decision.side, None)
                };
                battle.command(command).unwrap();
            }
            battle.outcome().unwrap().winner == Some(side.enemy())
        };
        (0..games).into_par_iter().filter(loses).count()
    }

    fn choose(self, battle: &Battle, side: Side) -> Command {
        let position = battle.position();
        let arm = |unit: UnitId| position.spec(unit).kind.arm;
        let troops = position.troops(side);
        let units: Vec<UnitId> = match self {
            Trick::NeverUseGuns => {
                let others: Vec<UnitId> = position.army(side).filter(|&unit| arm(unit) != Arm::Gun).collect();
                return as_regular(battle, side, Some(&others));
            }
            Trick::RushOneUnit => {
                let forward = troops.filter(|&unit| arm(unit) != Arm::Gun);
                forward.min_by_key(|&unit| gap(position, unit, position.unit(unit).cell)).into_iter().collect()
            }
            Trick::SitAndShoot => troops.collect(),
            Trick::ChargeWithHorse => troops.filter(|&unit| arm(unit) == Arm::Mounted).collect(),
        };
        let mut best = (0.0, Command::End);
        for (unit, allowance) in units.into_iter().filter_map(|unit| Some((unit, battle.allowance(unit)?))) {
            let is_picking = battle.decision().unwrap().question == Question::WhoActs;
            if is_picking && position.is_locked(unit) && best.0 < 0.5 {
                best = (0.5, Command::Activate(unit));
            }
            position.each_legal_order(unit, allowance, |order| {
                let appeal = self.appeal(position, unit, allowance, order);
                if appeal > best.0 {
                    best = (appeal, if is_picking { Command::Activate(unit) } else { Command::Order(unit, order) });
                }
            });
        }
        best.1
    }

    fn appeal(self, position: &Position, unit: UnitId, allowance: Allowance, order: Order) -> f32 {
        let here = position.unit(unit).cell;
        match (order, self) {
            (Order::Rally, _) => 0.4,
            (Order::Fire { target, aimed }, _) => match position.shot_odds(unit, here, target) {
                Some(odds) => odds[ShotOutcome::Hit] as f32,
                None => position.fire_throw(unit, target, allowance.further_actions(aimed)).chance(),
            },
            (_, Trick::SitAndShoot) => 0.0,
            (Order::Charge(target), _) => position.melee_throws(unit, here, target, true)[0].chance(),
            (Order::Move { to, .. }, _) => {
                0.01 * (f32::from(gap(position, unit, here)) - f32::from(gap(position, unit, to)))
            }
            _ => 0.0,
        }
    }
}

fn gap(position: &Position, unit: UnitId, from: crate::rules::board::Cell) -> u8 {
    position.nearest_troops(position.unit(unit).side.enemy(), from).map_or(0, |(distance, _)| distance)
}

fn as_regular(battle: &Battle, side: Side, only: Option<&[UnitId]>) -> Command {
    Player::Regular.consider(&battle.seen_by(Viewer::Side(side)), Brief { only, ..Brief::PLAIN }).unwrap().command
}
