//! What a unit could do at its next activation. It reads a view and turns no card, so it gives nothing away.
//!
//! It counts the unit's own orders, and neither a special card nor a friend who first moves out of its way.

use std::collections::BTreeSet;

use super::{
    board::Cell,
    command::Order,
    condition::Condition,
    event::Event,
    ids::UnitId,
    position::{Allowance, Position, Stop, Strike},
    side::Side,
    view::BattleView,
};

/// With so few cards left in a round, a tired unit may well be rested before it is picked.
const NEARLY_OVER: usize = 2;

/// A unit as it will be when it next acts.
pub struct Threat {
    unit: UnitId,
    /// The chance of having each number of actions fewer than the most.
    shortfalls: Vec<(u8, f32)>,
    /// In each formation that it could set out in, with what it would then have left.
    starts: Vec<(Position, Allowance)>,
}

/// The cells in which a unit could be attacked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Menace {
    pub charged: BTreeSet<Cell>,
    pub shot: BTreeSet<Cell>,
}

impl BattleView<'_> {
    /// `position` is the battle's own, or the same after a move that is being thought about.
    pub fn threat_of(&self, position: &Position, unit: UnitId) -> Threat {
        let mut then = position.clone();
        let lift = |then: &mut Position, condition| then.apply(&Event::Condition { unit, condition, holds: false });
        let may_be_rested =
            position.cards_to_come_this_round() <= NEARLY_OVER || position.setup.properties().wastes_cards;
        if !position.may_be_picked(unit) || may_be_rested {
            lift(&mut then, Condition::Tired);
        }
        let prospects = self.sequence.prospects(&self.play, unit).into_iter();
        let prospects: Vec<_> = prospects.map(|(it, chance)| (then.under_conditions(unit, it), chance)).collect();
        let most = prospects.iter().map(|&(it, _)| it).max_by_key(|it| it.actions).unwrap_or(Allowance::SPENT);
        let shortfalls = prospects.iter().map(|&(it, chance)| (most.actions - it.actions, chance)).collect();
        let mut funds = most;
        if position.unit(unit).is(Condition::Shaken) {
            if position.setup.properties().shaken_for.is_some() {
                lift(&mut then, Condition::Shaken);
            } else if may_be_rallied(position, unit, most) {
                lift(&mut then, Condition::Shaken);
                funds = most.after_spending(1);
            }
        }
        let drills = position.spec(unit).kind.drills.iter().copied();
        let reformed =
            drills.filter(|&drill| then.check_order(unit, funds, Order::Form(drill)).is_ok()).map(|formation| {
                let mut reformed = then.clone();
                reformed.apply(&Event::Form { unit, formation });
                (reformed, funds.after_spending(1))
            });
        let mut starts: Vec<_> = reformed.collect();
        starts.insert(0, (then, funds));
        Threat { unit, shortfalls, starts }
    }

    /// The likeliest blow that each of the enemy's units could give each of these, which are of one side.
    pub fn dangers_to(&self, position: &Position, targets: &[UnitId]) -> Vec<Strike> {
        let Some(side) = targets.first().map(|&target| position.unit(target).side) else { return Vec::new() };
        let is_near = |&enemy: &UnitId| {
            let reach = self.move_at_most(enemy).saturating_add(position.longest_range(enemy).max(1));
            targets
                .iter()
                .any(|&it| position.board().distance(position.unit(enemy).cell, position.unit(it).cell) <= reach)
        };
        position
            .troops(side.enemy())
            .filter(is_near)
            .flat_map(|enemy| self.threat_of(position, enemy).strikes(targets))
            .collect()
    }

    /// A bound on its next move that needs no search, so that in a large battle most units are soon ruled out.
    pub fn move_at_most(&self, unit: UnitId) -> u8 {
        let position = self.position();
        let numbers = position.numbers();
        let moves =
            self.sequence.prospects(&self.play, unit).into_iter().map(|(it, _)| (it.actions + it.haste()) / it.cost());
        let stride = position.spec(unit).kind.stride + numbers.road_bonus as u8;
        moves.max().unwrap_or(0).saturating_mul(stride).saturating_add(numbers.column_bonus as u8)
    }

    /// The blows that the enemy could next aim at any of a side's troops.
    pub fn dangers_to_army(&self, side: Side) -> Vec<Strike> {
        self.dangers_to(self.position(), &self.position().troops(side).collect::<Vec<_>>())
    }

    /// The chance that an enemy of the side now deciding may act before that side does again.
    pub fn chance_to_act_first(&self, unit: UnitId) -> f32 {
        self.sequence.chance_to_act_first(&self.play, unit)
    }
}

/// Whether a leader could be at hand in time to leave it an action.
fn may_be_rallied(position: &Position, unit: UnitId, allowance: Allowance) -> bool {
    let state = position.unit(unit);
    let could_meet_one = allowance.actions > 2 || position.setup.properties().acts_in_groups;
    position.leader_near(unit, state.cell).is_some() || (could_meet_one && position.chiefs[state.side].is_some())
}

impl Threat {
    /// Each place that it could attack from, its own among them.
    fn places(&self) -> impl Iterator<Item = (&Position, Stop)> {
        self.starts.iter().flat_map(|(position, funds)| {
            let here = Stop { cell: position.unit(self.unit).cell, left: *funds };
            let stops = if position.is_locked(self.unit) { Vec::new() } else { position.stops(self.unit, *funds) };
            let reformed: Vec<_> = stops.iter().flat_map(|&stop| self.reformed_at(position, stop)).collect();
            [here].into_iter().chain(stops).map(move |stop| (position, stop)).chain(reformed)
        })
    }

    /// With actions enough, it can march in one formation and attack in another.
    fn reformed_at<'a>(&'a self, marching: &'a Position, stop: Stop) -> impl Iterator<Item = (&'a Position, Stop)> {
        let may_form = move |formed: &&Position| {
            let order = Order::Form(formed.unit(self.unit).drill);
            stop.left.actions > 1 && marching.check_order(self.unit, stop.left, order).is_ok()
        };
        let there = Stop { left: stop.left.after_spending(1), ..stop };
        self.starts.iter().map(|(formed, _)| formed).filter(may_form).map(move |formed| (formed, there))
    }

    /// How far it could move.
    pub fn furthest(&self) -> u8 {
        let (position, funds) = &self.starts[0];
        position.furthest(self.unit, *funds)
    }

    /// What it could do without moving.
    pub fn strikes_standing(&self) -> Vec<Strike> {
        let (position, funds) = &self.starts[0];
        position.strikes(self.unit, *funds)
    }

    pub fn mark(&self, menace: &mut Menace) {
        let unit = self.unit;
        for (position, Stop { cell: from, left }) in self.places() {
            if position.is_locked(unit) {
                menace.charged.extend(position.opponents(unit).map(|enemy| position.unit(enemy).cell));
                continue;
            }
            let board = position.board();
            let could_hold_an_enemy = |&cell: &Cell| {
                let here = position.at(cell);
                board.terrain(cell).is_passable()
                    && here.troops.or(here.leader).is_none_or(|it| position.unit(it).side != position.unit(unit).side)
            };
            let beside = board.grid.neighbours(from).filter(could_hold_an_enemy);
            menace.charged.extend(beside.filter(|&to| position.check_charge_at(unit, left, from, to).is_ok()));
            if position.check_loaded(unit, left.when_it_fires()).is_ok() {
                let is_in_range = |&to: &Cell| board.distance(from, to) <= position.range_at(unit, from, to);
                for to in board.grid.cells().filter(is_in_range).filter(could_hold_an_enemy) {
                    if !menace.shot.contains(&to) && position.can_see(unit, from, to) {
                        menace.shot.insert(to);
                    }
                }
            }
        }
    }

    /// Its likeliest blow by each means at each of these. The chance allows for what it may roll or draw.
    pub fn strikes(&self, targets: &[UnitId]) -> Vec<Strike> {
        let unit = self.unit;
        // With each blow, its chance for each of the shortfalls.
        let mut best: Vec<(Strike, Vec<f32>)> = Vec::new();
        for (position, stop) in self.places() {
            let can_fire = position.check_loaded(unit, stop.left.when_it_fires()).is_ok();
            let reach = if can_fire { position.longest_range(unit) } else { 1 };
            let is_near = |&target: &UnitId| position.board().distance(stop.cell, position.unit(target).cell) <= reach;
            let near: Vec<UnitId> = targets.iter().copied().filter(is_near).collect();
            if near.is_empty() {
                continue;
            }
            let there = (stop.cell != position.unit(unit).cell).then(|| position.having_moved(unit, stop.cell));
            let there = there.as_ref().unwrap_or(position);
            for (index, &(shortfall, _)) in self.shortfalls.iter().enumerate() {
                let Some(actions) = stop.left.actions.checked_sub(shortfall) else { continue };
                let left = Allowance { actions, ..stop.left };
                for strike in near.iter().flat_map(|&target| there.strikes_on(unit, left, target)) {
                    let is_alike = |(it, _): &(Strike, _)| (it.target, it.means) == (strike.target, strike.means);
                    let place = best.iter().position(is_alike).unwrap_or_else(|| {
                        best.push((strike, vec![0.0; self.shortfalls.len()]));
                        best.len() - 1
                    });
                    let (kept, chances) = &mut best[place];
                    kept.toll = kept.toll.max(strike.toll);
                    chances[index] = chances[index].max(strike.chance);
                }
            }
        }
        let weighed = |(strike, chances): (Strike, Vec<f32>)| Strike {
            chance: chances.iter().zip(&self.shortfalls).map(|(chance, (_, weight))| chance * weight).sum(),
            ..strike
        };
        best.into_iter().map(weighed).collect()
    }
}
