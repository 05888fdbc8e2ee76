//! What a click on a cell would do. Every answer comes from the rules' own check.

use super::{Origin, Selection, body};
use crate::{
    ai::adjutant::next_stage,
    rules::{
        board::Cell,
        command::{Command, Order, Refusal},
        ids::UnitId,
        position::{Allowance, Position, Tariff},
        standing::Task,
        view::BattleView,
    },
};

/// What one click orders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub unit: UnitId,
    /// None at all means fighting on in a melee.
    pub orders: Vec<Order>,
    /// The moves of the rest of its formation.
    pub followers: Vec<(UnitId, Order)>,
    /// The standing orders that it leaves, its own first.
    pub tasks: Vec<(UnitId, Task)>,
    /// The marker that the unit is under, which is turned over first.
    pub springs: Option<UnitId>,
}

impl Proposal {
    pub fn of(unit: UnitId, orders: impl Into<Vec<Order>>) -> Self {
        Self { unit, orders: orders.into(), followers: Vec::new(), tasks: Vec::new(), springs: None }
    }

    pub fn is_charge(&self) -> bool {
        matches!(self.orders.last(), Some(Order::Charge(_)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Select(Option<UnitId>),
    Propose(Proposal),
    /// The click could mean several things, or more than it seems to, so the player is asked.
    Ask {
        ways: Vec<Proposal>,
        or_select: Option<UnitId>,
    },
    Play(Command),
    Refused(Refusal),
}

impl Intent {
    fn ask(ways: impl Into<Vec<Proposal>>) -> Self {
        Intent::Ask { ways: ways.into(), or_select: None }
    }

    pub fn proposals(&self) -> &[Proposal] {
        match self {
            Intent::Propose(only) => std::slice::from_ref(only),
            Intent::Ask { ways, .. } => ways,
            _ => &[],
        }
    }

    /// What a second click on the same cell comes to: the one thing asked about, or else the harmless one.
    pub fn repeated(self) -> Self {
        match self {
            Intent::Ask { or_select: friend @ Some(_), .. } => Intent::Select(friend),
            Intent::Ask { mut ways, .. } if ways.len() == 1 => Intent::Propose(ways.remove(0)),
            other => other,
        }
    }
}

pub fn intent(battle: &BattleView, selection: &Selection, cell: Cell) -> Intent {
    let position = battle.position();
    let here = position.at(cell);
    if let Some((leader, special)) = selection.special {
        let plays =
            [here.troops, here.leader].into_iter().flatten().map(|target| Command::Play { leader, special, target });
        let best = plays.map(|play| battle.check(play).map(|()| play)).min_by_key(Result::is_err);
        return best.map_or(Intent::Select(selection.unit), |play| play.map_or_else(Intent::Refused, Intent::Play));
    }
    let mut ready_here = [here.troops, here.leader].into_iter().flatten().filter(|&id| battle.allowance(id).is_some());
    let why_not_ready = || here.troops.or(here.leader).and_then(|id| battle.check(Command::Activate(id)).err());
    let Some((unit, allowance)) = selection.unit.and_then(|unit| Some((unit, battle.allowance(unit)?))) else {
        let select = ready_here.next().map(|id| Intent::Select(Some(id)));
        return select.or_else(|| why_not_ready().map(Intent::Refused)).unwrap_or(Intent::Select(None));
    };
    if cell == position.unit(unit).cell && selection.origin == Origin::Offered {
        return Intent::Select(Some(unit));
    }
    if cell == position.unit(unit).cell {
        // Clicking again goes from the troops to their leader, and then to nobody.
        return Intent::Select(ready_here.skip_while(|&id| id != unit).nth(1));
    }
    if let Some(enemy) = position.enemy_troops_at(cell, position.unit(unit).side) {
        return attack(battle, selection, unit, allowance, enemy);
    }
    let order = Order::Move { to: cell, facing: selection.facing };
    match (position.check_order(unit, allowance, order), ready_here.next()) {
        (Ok(()), friend @ Some(_)) => Intent::Ask { ways: vec![Proposal::of(unit, [order])], or_select: friend },
        (Ok(()), None) => go(battle, selection, unit, order),
        (Err(_), friend @ Some(_)) => Intent::Select(friend),
        (Err(Refusal::OutOfReach), None) if let Some(alone) = march(battle, selection, unit, cell) => {
            match troops_under(battle, unit) {
                Some(troops) => {
                    Intent::ask(Vec::from_iter(march(battle, selection, troops, cell).into_iter().chain([alone])))
                }
                None if selection.persists => Intent::Propose(alone),
                None => Intent::ask([alone]),
            }
        }
        (Err(Refusal::Occupied), None) => Intent::Refused(why_not_ready().unwrap_or(Refusal::Occupied)),
        (Err(refusal), None) => Intent::Refused(refusal),
    }
}

/// The troops with a leader whose own card has come up. He was selected unasked, so a click may be meant for them.
fn troops_under(battle: &BattleView, leader: UnitId) -> Option<UnitId> {
    let position = battle.position();
    let has_the_card = position.spec(leader).is_leader() && battle.is_acting(leader);
    position.at(position.unit(leader).cell).troops.filter(|&troops| has_the_card && !battle.is_acting(troops))
}

fn go(battle: &BattleView, selection: &Selection, unit: UnitId, order: Order) -> Intent {
    let alone = Proposal::of(unit, [order]);
    if let Some(troops) = troops_under(battle, unit) {
        let can_come =
            battle.allowance(troops).is_some_and(|left| battle.position().check_order(troops, left, order).is_ok());
        return Intent::ask(Vec::from_iter(can_come.then(|| Proposal::of(troops, [order])).into_iter().chain([alone])));
    }
    let followers = if selection.as_a_body { body::followers(battle, unit, order) } else { Vec::new() };
    Intent::Propose(Proposal { followers, ..alone })
}

/// As far as it can go now, and a standing order for the rest of the way.
fn march(battle: &BattleView, selection: &Selection, unit: UnitId, goal: Cell) -> Option<Proposal> {
    let position = battle.position();
    let to =
        next_stage(position, unit, battle.allowance(unit)?, goal).filter(|_| !position.unit(unit).is_in_disorder())?;
    let others = if selection.as_a_body { body::goals(battle, unit, goal) } else { Vec::new() };
    let tasks = [(unit, goal)].into_iter().chain(others).map(|(unit, goal)| (unit, Task::March(goal))).collect();
    Some(Proposal { tasks, ..Proposal::of(unit, [Order::Move { to, facing: None }]) })
}

/// For a marker, it is the attack of the troops under it.
pub fn attack(
    battle: &BattleView,
    selection: &Selection,
    unit: UnitId,
    allowance: Allowance,
    target: UnitId,
) -> Intent {
    let Some((sprung, troops)) = battle.with_turned_over(unit) else {
        return attack_in_the_open(battle.position(), selection, unit, allowance, target);
    };
    let springing = |proposal| Proposal { springs: Some(unit), ..proposal };
    match attack_in_the_open(
        sprung.position(),
        selection,
        troops,
        sprung.allowance(troops).unwrap_or(allowance),
        target,
    ) {
        Intent::Propose(only) => Intent::Propose(springing(only)),
        Intent::Ask { ways, .. } => Intent::ask(Vec::from_iter(ways.into_iter().map(springing))),
        other => other,
    }
}

fn attack_in_the_open(
    position: &Position,
    selection: &Selection,
    unit: UnitId,
    allowance: Allowance,
    target: UnitId,
) -> Intent {
    if allowance.tariff == Tariff::Actions && position.opponents(unit).any(|opponent| opponent == target) {
        return Intent::Propose(Proposal::of(unit, []));
    }
    let check = |order| position.check_order(unit, allowance, order).map(|()| Proposal::of(unit, [order]));
    let keeps_firing = (selection.persists || selection.keeps_firing) && allowance.tariff != Tariff::Defence;
    let aimed = (keeps_firing || !selection.keeps_move) && position.can_aim(unit, allowance);
    match (check(Order::Fire { target, aimed }), check(Order::Charge(target))) {
        (Ok(fire), _) if keeps_firing => {
            Intent::Propose(Proposal { tasks: vec![(unit, Task::KeepFiring(target))], ..fire })
        }
        (Ok(fire), Ok(charge)) => Intent::ask([fire, charge]),
        (Ok(only), _) => Intent::Propose(only),
        // Whoever has asked to fire does not mean to charge.
        (Err(no_fire), _) if selection.keeps_firing || selection.keeps_move => Intent::Refused(no_fire),
        (_, Ok(only)) => Intent::Propose(only),
        (Err(_), Err(_)) if position.is_marker(target) => Intent::Refused(Refusal::TargetIsMarker),
        (Err(no_fire), Err(no_charge)) => match best_run_up(position, unit, allowance, target) {
            Some(to) => Intent::Propose(Proposal::of(unit, [Order::Move { to, facing: None }, Order::Charge(target)])),
            None if !matches!(no_fire, Refusal::Unarmed | Refusal::NotFiringTime) => Intent::Refused(no_fire),
            None if no_charge == Refusal::NotAdjacent => Intent::Refused(Refusal::OutOfReach),
            None => Intent::Refused(no_charge),
        },
    }
}

/// The cell within reach from which a charge has the best odds.
fn best_run_up(position: &Position, unit: UnitId, allowance: Allowance, target: UnitId) -> Option<Cell> {
    if position.is_locked(unit) {
        return None;
    }
    let stops = position
        .stops(unit, allowance)
        .into_iter()
        .filter(|stop| position.check_charge(unit, stop.left, stop.cell, target).is_ok());
    let best = stops.min_by_key(|stop| {
        let [ours, theirs] = position.melee_throws(unit, stop.cell, target, true).map(|throw| i16::from(throw.needs()));
        (ours - theirs, position.board().distance(position.unit(unit).cell, stop.cell))
    });
    best.map(|stop| stop.cell)
}
