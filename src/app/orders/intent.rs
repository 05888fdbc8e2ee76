//! What a click on a cell would do. Every answer comes from the rules' own check.

use super::{Outlook, Selection, body};
use crate::rules::{
    board::Cell,
    command::{Command, Order, Question, Refusal},
    ids::UnitId,
    position::{Allowance, Position, Tariff},
    view::BattleView,
};

/// Orders that one click gives. None at all means fighting on in a melee.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub orders: Vec<Order>,
    /// The moves of the rest of its formation.
    pub followers: Vec<(UnitId, Order)>,
}

impl Proposal {
    pub fn of(orders: impl Into<Vec<Order>>) -> Self {
        Self { orders: orders.into(), followers: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Select(Option<UnitId>),
    /// With more than one, the player is asked which.
    Propose(Vec<Proposal>),
    Play(Command),
    Refused(Refusal),
}

fn propose(orders: impl Into<Vec<Order>>) -> Intent {
    Intent::Propose(vec![Proposal::of(orders)])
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
    let Some((unit, allowance)) = selection.unit.and_then(|unit| Some((unit, battle.allowance(unit)?))) else {
        let refusal = here.troops.or(here.leader).and_then(|id| battle.check(Command::Activate(id)).err());
        return ready_here
            .next()
            .map(|id| Intent::Select(Some(id)))
            .or(refusal.map(Intent::Refused))
            .unwrap_or(Intent::Select(None));
    };
    if cell == position.unit(unit).cell {
        // Clicking again goes from the troops to their leader, and then to nobody.
        return Intent::Select(ready_here.skip_while(|&id| id != unit).nth(1));
    }
    if let Some(enemy) = position.enemy_troops_at(cell, position.unit(unit).side) {
        return attack(position, unit, allowance, enemy, selection.keeps_move);
    }
    let order = Order::Move { to: cell, facing: selection.facing };
    match position.check_order(unit, allowance, order) {
        Ok(()) if selection.as_a_body => {
            Intent::Propose(vec![Proposal { orders: vec![order], followers: body::followers(battle, unit, order) }])
        }
        Ok(()) => propose([order]),
        Err(refusal) => ready_here.next().map_or(Intent::Refused(refusal), |friend| Intent::Select(Some(friend))),
    }
}

fn attack(position: &Position, unit: UnitId, allowance: Allowance, target: UnitId, keeps_move: bool) -> Intent {
    if allowance.tariff == Tariff::Actions && position.opponents(unit).any(|opponent| opponent == target) {
        return propose([]);
    }
    let check = |order| position.check_order(unit, allowance, order).map(|()| Proposal::of([order]));
    let fire = check(Order::Fire { target, aimed: !keeps_move && position.can_aim(unit, allowance) });
    match (fire, check(Order::Charge(target))) {
        (Ok(fire), Ok(charge)) => Intent::Propose(vec![fire, charge]),
        (Ok(only), _) | (_, Ok(only)) => Intent::Propose(vec![only]),
        (Err(no_fire), Err(no_charge)) => match best_run_up(position, unit, allowance, target) {
            Some(to) => propose([Order::Move { to, facing: None }, Order::Charge(target)]),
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

pub fn outlook(battle: &BattleView, selection: &Selection, ready: Vec<UnitId>) -> Outlook {
    let position = battle.position();
    let hovered = selection.choosing.or(selection.hovered);
    let intent = hovered.map(|cell| intent(battle, selection, cell));
    if let Some((leader, special)) = selection.special {
        let units = position
            .scenario()
            .unit_ids()
            .filter(|&target| battle.check(Command::Play { leader, special, target }).is_ok());
        let (targets, ready) = units.partition(|&id| position.unit(id).side != position.unit(leader).side);
        return Outlook { is_asking: true, targets, ready, hovered, intent, ..Default::default() };
    }
    let (begun, ready) = ready
        .into_iter()
        .partition(|&id| battle.allowance(id).is_some_and(|left| left.acted && left.tariff != Tariff::FireOnly));
    let mut outlook =
        Outlook { is_asking: true, ready, begun, selected: selection.unit, hovered, intent, ..Default::default() };
    let Some((unit, allowance)) = selection.unit.and_then(|unit| Some((unit, battle.allowance(unit)?))) else {
        return outlook;
    };

    position.each_legal_order(unit, allowance, |order| {
        if let Order::Move { to, .. } = order {
            outlook.moves.push(to);
        }
    });
    let can_attack =
        |&enemy: &UnitId| matches!(attack(position, unit, allowance, enemy, selection.keeps_move), Intent::Propose(_));
    outlook.targets = position.troops(position.unit(unit).side.enemy()).filter(can_attack).collect();
    // With one unit chosen, only those that can act along with it stay lit.
    let is_picking = battle.decision().is_some_and(|decision| decision.question == Question::WhoActs);
    let goes_along =
        |other| allowance.tariff == Tariff::MoveOnly && position.spec(other).formation == position.spec(unit).formation;
    outlook.ready.retain(|&other| other != unit && (!is_picking || goes_along(other)));
    if let Some(Intent::Propose(proposals)) = &outlook.intent {
        let followers = proposals.iter().flat_map(|proposal| &proposal.followers);
        outlook.following = followers
            .filter_map(|(_, order)| if let Order::Move { to, .. } = order { Some(*to) } else { None })
            .collect();
    }
    outlook.would_face = match hovered.filter(|_| !position.spec(unit).is_leader()) {
        Some(cell) if outlook.moves.contains(&cell) => {
            Some((cell, selection.facing.unwrap_or_else(|| position.facing_after(unit, cell))))
        }
        Some(cell) if cell == position.unit(unit).cell => selection.facing.map(|facing| (cell, facing)),
        _ => None,
    };
    outlook
}
