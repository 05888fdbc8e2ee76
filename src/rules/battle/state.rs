//! What can be asked of a battle, or of a view of one.

use crate::rules::{
    board::Cell,
    command::{Command, Decision, Order, Question, Refusal},
    event::{Outcome, Path},
    ids::UnitId,
    play::{Attack, Deeds, Play},
    position::{Allowance, Lock, Position, Stop, Strike, Tariff, require},
    sequence::{AnySequence, Caption, Stage, StageKind},
};

/// It answers nothing about the cards and dice to come.
#[derive(Clone, Debug, PartialEq)]
pub struct BattleState {
    /// Commands given so far, forced ones too.
    pub(in crate::rules) commands: u32,
    pub(in crate::rules) sequence: AnySequence,
    pub(in crate::rules) play: Play,
}

impl BattleState {
    pub fn commands_given(&self) -> u32 {
        self.commands
    }

    pub fn position(&self) -> &Position {
        &self.play.position
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.play.position.outcome
    }

    pub fn stages(&self) -> &'static [Stage] {
        self.sequence.stages()
    }

    /// The place in `stages` that the battle is at, until it is over.
    pub fn stage_index(&self) -> Option<usize> {
        if self.position().deploying.is_some() {
            return Some(self.sequence.first(StageKind::Orders).into());
        }
        let stage = if self.play.attacks.is_empty() { self.play.stage } else { self.sequence.attack_stage(&self.play) };
        self.outcome().is_none().then_some(stage.into())
    }

    pub fn stage(&self) -> Option<StageKind> {
        self.stage_index().map(|index| self.stages()[index].kind)
    }

    /// What the cards allow at this moment.
    pub fn caption(&self) -> Caption {
        if self.position().deploying.is_some() {
            let sentence = match self.position().scenario().armies.0.iter().any(|army| army.zone.is_some()) {
                true => "Before the first card, an army may be drawn up afresh on its own ground.",
                false => "The attacker sets up first, and then the defender.",
            };
            return Caption::new("Deployment", sentence);
        }
        let opening = || Caption::new(&self.position().setup.ruleset.name, "The cards will say who acts.");
        self.sequence.caption(&self.play).unwrap_or_else(opening)
    }

    pub fn acts_in_groups(&self) -> bool {
        self.position().setup.properties().acts_in_groups
    }

    /// Whether picking the unit now would begin with a morale test.
    pub fn tests_morale_first(&self, unit: UnitId) -> bool {
        self.position().setup.properties().tests_morale_first && !self.is_acting(unit)
    }

    /// The chance that a unit which is picked now will be free to advance and fire.
    pub fn chance_to_obey(&self, unit: UnitId) -> f32 {
        if self.tests_morale_first(unit) { self.position().morale_chance(unit) } else { 1.0 }
    }

    /// The chance that moving this unit's formation draws a card which hands the enemy the initiative.
    pub fn hazard(&self, unit: UnitId) -> f32 {
        self.sequence.hazard(self.position(), unit)
    }

    pub fn decision(&self) -> Option<Decision> {
        self.play.decision.filter(|_| self.outcome().is_none() && self.play.attacks.is_empty())
    }

    /// The units that may be picked or ordered now, with those of the subordinates to whom the
    /// card may be passed.
    pub fn units_to_act(&self) -> impl Iterator<Item = UnitId> {
        let units = self.play.offered.iter().chain(self.play.acting.iter().map(|(unit, _)| unit));
        let deciding = self.decision().is_some();
        units.copied().chain(self.delegated()).filter(move |_| deciding)
    }

    /// Gives each of `units_to_act`, with its `allowance`, and whether it is acting already.
    pub fn each_actor(&self, mut found: impl FnMut(UnitId, Allowance, bool)) {
        if self.decision().is_none() {
            return;
        }
        self.play.offered.iter().for_each(|&unit| found(unit, self.allowance_if_picked(unit), false));
        self.play.acting.iter().for_each(|&(unit, allowance)| found(unit, allowance, true));
        self.delegated().for_each(|unit| found(unit, self.allowance_if_picked(unit), false));
    }

    /// The unit that is acting, if no other may.
    pub fn sole_actor(&self) -> Option<(UnitId, Allowance)> {
        self.play.acting.first().copied().filter(|_| self.play.acting.len() == 1 && self.play.offered.is_empty())
    }

    /// Of a unit that is acting, even while its last attack is being settled.
    pub fn left_to(&self, unit: UnitId) -> Option<Allowance> {
        self.play.allowance(unit)
    }

    pub fn deeds(&self, unit: UnitId) -> Deeds {
        self.play.deeds[unit.index()]
    }

    /// Gives the fire that has been ordered and each side's blow in each melee, and says of each whether it is sure
    /// to come before its victim acts again.
    pub fn each_strike_to_come(&self, mut found: impl FnMut(Strike, bool)) {
        let position = self.position();
        let ordered = self.play.attacks.iter().filter_map(|attack| match attack {
            Attack::Fire(fire) | Attack::HeldFire(fire) => Some(fire),
            _ => None,
        });
        for fire in ordered.chain(&self.play.held_fire) {
            found(position.firing(fire.unit, fire.target, fire.further), true);
        }
        for &Lock { charger, defender, is_fresh } in &position.locks {
            let is_at_hand = is_fresh || self.play.attacks.contains(&Attack::Round { charger, defender });
            found(position.fighting(charger, defender), is_at_hand);
            found(position.fighting(defender, charger), is_at_hand);
        }
    }

    fn delegated(&self) -> impl Iterator<Item = UnitId> {
        let position = self.position();
        let commands =
            self.play.deputies.iter().flat_map(|&leader| position.command_of(position.unit(leader).side, Some(leader)));
        commands.filter(|&unit| position.may_be_picked(unit))
    }

    fn allowance_if_picked(&self, unit: UnitId) -> Allowance {
        self.position().under_conditions(unit, self.sequence.allowance(&self.play, unit))
    }

    /// The commands that must come before any order to one of `units_to_act`.
    pub fn way_to(&self, unit: UnitId) -> impl Iterator<Item = Command> + use<> {
        let deputy = self.position().leader_for(unit).filter(|leader| self.play.deputies.contains(leader));
        deputy.map(Command::Delegate).into_iter().chain((!self.is_acting(unit)).then_some(Command::Activate(unit)))
    }

    pub fn is_acting(&self, unit: UnitId) -> bool {
        self.play.allowance(unit).is_some()
    }

    /// Of one that may act now. A move earlier in the turn is no beginning of its fire.
    pub fn has_yet_to_begin(&self, unit: UnitId) -> bool {
        self.allowance(unit).is_some_and(|left| !left.acted || left.tariff == Tariff::FireOnly)
    }

    /// What the unit has left to spend, or what it would get if it were picked now.
    pub fn allowance(&self, unit: UnitId) -> Option<Allowance> {
        self.decision()?;
        let position = self.position();
        let is_delegable = || {
            position.unit(unit).is_alive()
                && position.may_be_picked(unit)
                && position.leader_for(unit).is_some_and(|it| self.play.deputies.contains(&it))
        };
        let if_picked = || self.allowance_if_picked(unit);
        self.play.allowance(unit).or_else(|| (self.play.offered.contains(&unit) || is_delegable()).then(if_picked))
    }

    /// The terms on which the units that may act now would do so.
    pub fn tariff(&self) -> Option<Tariff> {
        Some(self.allowance(self.units_to_act().next()?)?.tariff)
    }

    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        self.check_by(command, |unit, allowance, to| self.position().stop_at(unit, allowance, to).is_some())
    }

    /// A move's route is left in `route`.
    pub(super) fn check_and_plot(&self, command: Command, route: &mut Option<(Stop, Path)>) -> Result<(), Refusal> {
        self.check_by(command, |unit, allowance, to| {
            *route = self.position().route(unit, allowance, to);
            route.is_some()
        })
    }

    fn check_by(
        &self,
        command: Command,
        can_reach: impl FnOnce(UnitId, Allowance, Cell) -> bool,
    ) -> Result<(), Refusal> {
        let decision = self.decision().ok_or(Refusal::NothingToDecide)?;
        match command {
            Command::End => Ok(()),
            Command::Delegate(leader) => {
                self.play.deputies.contains(&leader).then_some(()).ok_or(Refusal::CannotDelegate)
            }
            Command::Play { leader, special, target } => {
                self.position().check_own(leader, decision.side)?;
                require(self.position().deploying.is_none(), Refusal::Deploying)?;
                self.position().check_special(leader, special, target)
            }
            Command::Activate(unit) => {
                self.position().check_own(unit, decision.side)?;
                require(self.position().may_be_picked(unit), Refusal::HasActed)?;
                self.play.offered.contains(&unit).then_some(()).ok_or(Refusal::NotOffered)
            }
            Command::TurnOver(marker) => {
                self.position().check_own(marker, decision.side)?;
                require(self.position().is_marker(marker), Refusal::NotAMarker)?;
                require(self.position().deploying.is_none(), Refusal::Deploying)?;
                require(self.allowance(marker).is_some(), Refusal::NotOffered)
            }
            Command::Stand(unit) => {
                self.position().check_own(unit, decision.side)?;
                require(decision.question == Question::WhatOrders && self.allowance(unit).is_some(), Refusal::NotActing)
            }
            Command::Order(unit, order) => {
                self.position().check_own(unit, decision.side)?;
                let allowance = self.play.allowance(unit).ok_or(Refusal::NotActing)?;
                self.position().check_order_by(unit, allowance, order, |to| can_reach(unit, allowance, to))
            }
        }
    }

    /// Every command that `check` accepts, except `Stand`, and that each move is listed without a facing.
    #[cfg(test)]
    pub fn legal_commands(&self) -> Vec<Command> {
        let is_legal = |&command: &Command| !command.is_move() || self.check(command).is_ok();
        self.likely_commands().into_iter().filter(is_legal).collect()
    }

    /// The legal commands, and perhaps some moves that `check` would refuse.
    pub fn likely_commands(&self) -> Vec<Command> {
        let Some(decision) = self.decision() else { return Vec::new() };
        let mut commands = Vec::with_capacity(96);
        commands.extend(self.play.deputies.iter().map(|&leader| Command::Delegate(leader)));
        if !self.position().hands.is_empty() && self.position().deploying.is_none() {
            commands.extend(self.position().special_plays(decision.side));
        }
        commands.extend(self.play.offered.iter().map(|&unit| Command::Activate(unit)));
        for &(unit, allowance) in &self.play.acting {
            let position = self.position();
            let going = |to| Command::Order(unit, Order::Move { to, facing: None });
            match position.charted_stops(unit, allowance) {
                Some(stops) => commands.extend(stops.iter().map(|stop| going(stop.cell))),
                None => position.each_stop(unit, allowance, |stop| {
                    commands.push(going(stop.cell));
                    true
                }),
            }
            position.each_order_but_moves(unit, allowance, |order| commands.push(Command::Order(unit, order)));
        }
        if !self.position().setup.is_pitched && self.position().deploying.is_none() {
            commands.extend(self.units_to_act().filter(|&unit| self.position().is_marker(unit)).map(Command::TurnOver));
        }
        commands.push(Command::End);
        commands
    }
}
