//! Carries out a person's standing orders, and spares him the questions that have no answer but "go on".

mod lapses;

pub use lapses::Lapse;
use lapses::charges_on;

use crate::rules::{
    board::Cell,
    command::{Command, Order, Question},
    condition::Condition,
    ids::UnitId,
    position::{Allowance, Means, Position, Strike, Tariff},
    setup::Drill,
    side::Side,
    standing::{LastWord, StandingOrders, Task},
    view::BattleView,
};

/// A gun that fires at will saves its rounds for shots as good as this.
const WORTH_A_ROUND: f32 = 0.2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Duty {
    Stop(Vec<(UnitId, Lapse)>),
    /// The commands that carry a unit's order a step further.
    Carry(UnitId, Vec<Command>),
    /// Nobody has anything left to do.
    End,
}

pub struct Adjutant<'a> {
    pub battle: &'a BattleView<'a>,
    pub orders: &'a StandingOrders,
    /// The person's own among the units that may act now.
    pub units: &'a [UnitId],
}

impl LastWord {
    pub fn now(position: &Position, side: Side) -> Self {
        let is_troubled = |&unit: &UnitId| position.is_locked(unit) || position.unit(unit).is_in_disorder();
        Self { round: position.turn, troubled: position.troops(side).filter(is_troubled).collect() }
    }
}

/// What a unit would wait at, if it can wait at all.
pub fn waiting_task(position: &Position, unit: UnitId) -> Option<Task> {
    let state = position.unit(unit);
    if position.is_with_troops(unit) {
        return Some(Task::Stay);
    }
    (!state.is(Condition::Impetuous) && !position.is_locked(unit) && !state.is_in_disorder()).then_some(Task::Hold)
}

/// It never fires through friends.
fn best_target(position: &Position, unit: UnitId, allowance: Allowance) -> Option<UnitId> {
    let state = position.unit(unit);
    let is_sound = |strike: &Strike| {
        let mut in_the_way = position.in_the_way(unit, state.cell, strike.target).into_iter();
        strike.means == Means::Fire
            && (state.ammunition.is_none() || strike.chance >= WORTH_A_ROUND)
            && in_the_way.all(|(other, _)| position.unit(other).side != state.side)
    };
    let worth = |strike: Strike| strike.chance * f32::from(strike.toll) + position.chance_to_break(strike);
    let shots = position.strikes(unit, allowance).into_iter().filter(is_sound);
    shots.max_by(|&a, &b| worth(a).total_cmp(&worth(b))).map(|strike| strike.target)
}

/// The cell within reach that is fewest steps from the goal, if it is nearer than the unit is now.
pub fn next_stage(position: &Position, unit: UnitId, allowance: Allowance, goal: Cell) -> Option<Cell> {
    let board = position.board();
    let steps = |cell| position.steps_for(unit, goal)[board.grid.index(cell)];
    let tiling = board.grid.tiling;
    let stops =
        position.stops(unit, allowance).into_iter().filter(|stop| steps(stop.cell) < steps(position.unit(unit).cell));
    let best = stops.min_by_key(|stop| {
        let to_go = tiling.vector(stop.cell, goal);
        (steps(stop.cell), tiling.dot(to_go, to_go))
    });
    best.map(|stop| stop.cell)
}

impl Adjutant<'_> {
    /// With none, the person must decide.
    pub fn duty(&self) -> Option<Duty> {
        let stop = |lapses: Vec<(UnitId, Lapse)>| (!lapses.is_empty()).then_some(Duty::Stop(lapses));
        // A change of scene is dear to look for, and may pass before a unit's turn comes.
        let surveyed =
            |units: &[UnitId]| units.iter().filter_map(|&unit| Some((unit, self.change_of_scene(unit)?))).collect();
        let question = self.battle.decision()?.question;
        let mishaps = self.orders.units.iter().filter_map(|(&unit, order)| Some((unit, self.mishap(unit, order)?)));
        let is_routine = self.battle.tariff().is_none_or(Tariff::is_routine);
        if let duty @ Some(_) = stop(mishaps.collect()) {
            return duty;
        } else if !is_routine {
            return None;
        }
        if let Some((unit, commands)) = self.next_step(question) {
            return stop(surveyed(&[unit])).or(Some(Duty::Carry(unit, commands)));
        }
        let is_finished = || match question {
            Question::WhoActs => self.battle.units_to_act().all(|unit| self.orders.task(unit).is_some()),
            Question::WhatOrders => self.units.iter().all(|&unit| self.is_excused(unit)),
        };
        stop(surveyed(self.units)).or_else(|| is_finished().then_some(Duty::End))
    }

    fn next_step(&self, question: Question) -> Option<(UnitId, Vec<Command>)> {
        let position = self.battle.position();
        let may_go = |&unit: &UnitId| match question {
            Question::WhoActs => {
                let has_had_a_card =
                    self.orders.units.get(&unit).is_some_and(|it| it.took_card_in == Some(position.turn));
                !has_had_a_card && !position.unit(unit).is(Condition::Tired)
            }
            Question::WhatOrders => self.battle.is_acting(unit),
        };
        let steps = self.units.iter().copied().filter(may_go).filter_map(|unit| Some((unit, self.step(unit)?)));
        let (unit, order) = steps.min_by_key(|&(unit, order)| self.precedence(unit, order))?;
        Some(match question {
            // The order itself waits, since a morale test may come first.
            Question::WhoActs => (unit, self.battle.way_to(unit).collect()),
            Question::WhatOrders => (unit, vec![Command::Order(unit, order)]),
        })
    }

    /// Whether the person should look before his standing orders go on: a whole round has gone by
    /// without a word from him, or a unit in fresh trouble might have a better use for this card.
    pub fn wants_a_word(&self) -> bool {
        let Some(decision) = self.battle.decision() else { return false };
        let then = &self.orders.last_word[decision.side];
        let now = LastWord::now(self.battle.position(), decision.side);
        let is_in_fresh_trouble = |unit: &UnitId| !then.troubled.contains(unit) && self.units.contains(unit);
        self.units.iter().any(|&unit| self.orders.task(unit).is_some())
            && (now.round > then.round + 1
                || (decision.question == Question::WhoActs && now.troubled.iter().any(is_in_fresh_trouble)))
    }

    /// Whether the activation need not wait for this unit.
    pub fn is_excused(&self, unit: UnitId) -> bool {
        // One that a leader could take along stays behind if he is under orders himself.
        let leader =
            self.battle.decision().and_then(|decision| decision.leader).filter(|_| !self.battle.is_acting(unit));
        [unit].into_iter().chain(leader).any(|it| self.orders.task(it).is_some()) || self.is_idle(unit)
    }

    /// It could only turn or leave line, and no enemy gives it a reason to.
    fn is_idle(&self, unit: UnitId) -> bool {
        let position = self.battle.position();
        let Some(allowance) = self.battle.allowance(unit) else { return true };
        let could_spring = position.is_marker(unit) && position.is_near_enough_to_surprise(unit) && !allowance.acted;
        let mut has_a_use = !allowance.tariff.is_routine() || could_spring;
        position.each_legal_order(unit, allowance, |order| match order {
            Order::Face(_) | Order::Form(Drill::Column | Drill::Square) => {}
            _ => has_a_use = true,
        });
        !has_a_use && charges_on(self.battle, unit).next().is_none()
    }

    /// Fire goes before marches, which might mask it. Those nearest their goals march first, to make room.
    fn precedence(&self, unit: UnitId, order: Order) -> Option<u8> {
        let position = self.battle.position();
        match (order, self.orders.task(unit)) {
            (Order::Move { .. }, Some(Task::March(goal))) => {
                Some(position.board().distance(position.unit(unit).cell, goal))
            }
            _ => None,
        }
    }

    fn step(&self, unit: UnitId) -> Option<Order> {
        let position = self.battle.position();
        let allowance = self.battle.allowance(unit)?;
        let order = match self.orders.task(unit)? {
            Task::Hold | Task::Stay => return None,
            Task::FireAtWill => Order::Fire {
                target: best_target(position, unit, allowance)?,
                aimed: position.can_aim(unit, allowance),
            },
            Task::KeepFiring(target) => Order::Fire { target, aimed: position.can_aim(unit, allowance) },
            Task::March(goal) => Order::Move { to: next_stage(position, unit, allowance, goal)?, facing: None },
        };
        position.check_order(unit, allowance, order).ok().map(|()| order)
    }
}
