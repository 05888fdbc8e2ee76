//! The changes that stop a standing order.

use super::{Adjutant, next_stage};
use crate::rules::{
    board::Cell,
    command::Order,
    ids::UnitId,
    position::{Allowance, Means, SURPRISE_RANGE, Strike, Tariff},
    standing::{StandingOrder, Task},
    view::BattleView,
};

/// A charge that is less likely than this to draw blood does not stop an order.
const ALARMING: f32 = 0.3;

/// Why an order has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    Fallen,
    Hurt,
    InMelee,
    InDisorder,
    Target(UnitId),
    Charger(UnitId),
    NoShot(UnitId),
    Arrived,
    Blocked,
    /// A leader's troops are gone.
    Alone,
}

impl StandingOrder {
    pub fn given(battle: &BattleView, unit: UnitId, task: Task) -> Self {
        Self {
            task,
            strength: battle.position().unit(unit).strength,
            targets: targets(battle, unit, task),
            chargers: chargers(battle, unit),
            took_card_in: None,
        }
    }
}

/// Those that it can attack from where it stands. One that holds without firearms looks as far as it can charge.
fn targets(battle: &BattleView, unit: UnitId, task: Task) -> Vec<UnitId> {
    let position = battle.position();
    // A marker has none, but should hear of any that the troops under it might spring on.
    if position.is_marker(unit) {
        let is_near = |&enemy: &UnitId| {
            position.board().distance(position.unit(unit).cell, position.unit(enemy).cell) <= SURPRISE_RANGE
        };
        return position.troops(position.unit(unit).side.enemy()).filter(is_near).collect();
    }
    let threat = battle.threat_of(position, unit);
    if position.range(unit) > 0 || task != Task::Hold {
        return threat.strikes_standing().iter().map(|strike| strike.target).collect();
    }
    let enemies: Vec<UnitId> = position.troops(position.unit(unit).side.enemy()).collect();
    let is_worth_a_look = |strike: &Strike| {
        strike.chance >= ALARMING
            || position.board().distance(position.unit(unit).cell, position.unit(strike.target).cell) == 1
    };
    threat.strikes(&enemies).into_iter().filter(is_worth_a_look).map(|strike| strike.target).collect()
}

pub(super) fn charges_on(battle: &BattleView, unit: UnitId) -> impl Iterator<Item = Strike> {
    let position = battle.position();
    let troops = if position.spec(unit).is_leader() { &[][..] } else { &[unit] };
    battle.dangers_to(position, troops).into_iter().filter(|strike| strike.means == Means::Charge)
}

fn chargers(battle: &BattleView, unit: UnitId) -> Vec<UnitId> {
    let position = battle.position();
    let here = position.at(position.unit(unit).cell);
    if here.troops.is_none() {
        // A leader on his own is not charged, but ridden over.
        let could_reach_him = |&enemy: &UnitId| {
            let distance = position.board().distance(position.unit(enemy).cell, position.unit(unit).cell);
            distance <= battle.move_at_most(enemy) && distance <= battle.threat_of(position, enemy).furthest()
        };
        return position.troops(position.unit(unit).side.enemy()).filter(could_reach_him).collect();
    }
    charges_on(battle, unit).filter(|strike| strike.chance >= ALARMING).map(|strike| strike.unit).collect()
}

impl Adjutant<'_> {
    /// What has befallen the unit itself.
    pub(super) fn mishap(&self, unit: UnitId, order: &StandingOrder) -> Option<Lapse> {
        let position = self.battle.position();
        let state = position.unit(unit);
        match order.task {
            _ if !state.is_alive() => Some(Lapse::Fallen),
            Task::Stay => position.at(state.cell).troops.is_none().then_some(Lapse::Alone),
            _ if position.is_locked(unit) => Some(Lapse::InMelee),
            _ if state.is_in_disorder() => Some(Lapse::InDisorder),
            _ if state.strength < order.strength => Some(Lapse::Hurt),
            Task::March(goal) if goal == state.cell => Some(Lapse::Arrived),
            _ => None,
        }
    }

    pub(super) fn change_of_scene(&self, unit: UnitId) -> Option<Lapse> {
        let order = self.orders.units.get(&unit).filter(|order| order.task != Task::Stay)?;
        let newcomer = |now: Vec<UnitId>, known: &[UnitId]| now.into_iter().find(|enemy| !known.contains(enemy));
        let of_its_task = match order.task {
            Task::KeepFiring(target) => (!self.has_a_shot(unit, target)).then_some(Lapse::NoShot(target)),
            Task::FireAtWill => None,
            Task::March(goal) if self.is_blocked(unit, goal) => Some(Lapse::Blocked),
            _ => newcomer(targets(self.battle, unit, order.task), &order.targets).map(Lapse::Target),
        };
        of_its_task.or_else(|| newcomer(chargers(self.battle, unit), &order.chargers).map(Lapse::Charger))
    }

    fn has_a_shot(&self, unit: UnitId, target: UnitId) -> bool {
        let position = self.battle.position();
        let aimed = position.can_aim(unit, Allowance::of(2));
        position.check_order(unit, Allowance::of(2), Order::Fire { target, aimed }).is_ok()
    }

    /// With a move in hand, it can get no nearer, and no friend who is marching too may yet make room.
    fn is_blocked(&self, unit: UnitId, goal: Cell) -> bool {
        let position = self.battle.position();
        let could_set_out =
            |it: Allowance| !it.acted && it.actions >= 2 * it.cost() - 1 && it.tariff != Tariff::FireOnly;
        let is_marching =
            |&other: &UnitId| self.battle.is_acting(other) && matches!(self.step(other), Some(Order::Move { .. }));
        self.battle
            .allowance(unit)
            .is_some_and(|it| could_set_out(it) && next_stage(position, unit, it, goal).is_none())
            && !self.units.iter().any(is_marching)
    }
}
