//! A battle in progress: a plain value, and the one authority on what may happen next.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    cards::Card,
    chance::Chance,
    command::{Command, Decision, Order, Question, Refusal},
    event::{Event, Outcome, Path},
    ids::UnitId,
    play::Play,
    position::{Allowance, Position, Stop, Tariff, require},
    sequence::{AnySequence, Caption, Stage, StageKind},
    setup::{BattleRules, Setup},
    side::Side,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    seed: u64,
    /// Commands given so far, forced ones too.
    commands: u32,
    sequence: AnySequence,
    play: Play,
    /// The commands since `take_commands`, while it keeps events.
    #[serde(skip)]
    given: Vec<Command>,
}

impl Battle {
    /// A battle that keeps no events, for batches and search.
    pub fn new(setup: Arc<Setup>, seed: u64) -> Self {
        Self::begin(setup, seed, None)
    }

    /// A battle that keeps its events until `take_events` collects them.
    pub fn reporting(setup: Arc<Setup>, seed: u64) -> Self {
        Self::begin(setup, seed, Some(Vec::new()))
    }

    fn begin(setup: Arc<Setup>, seed: u64, events: Option<Vec<Event>>) -> Self {
        let mut chance = Chance::new(seed);
        chance.turn_cards.stack(setup.stacked.iter().copied());
        chance.gun_cards.stack(setup.stacked_for_guns.iter().copied());
        let mut play = Play::new(Position::opening(setup), chance, events);
        play.emit(Event::Start { seed });
        play.emit(Event::Turn { turn: 1 });
        let sequence = AnySequence::open(&mut play);
        if let Some(side) = play.position.setup.deploys_first {
            play.deploy(Some(side));
        }
        Self { seed, commands: 0, sequence, play, given: Vec::new() }
    }

    pub fn start_reporting(&mut self) {
        self.play.events.get_or_insert_default();
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.play.events.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.given)
    }

    /// Goes on under other rules, with the armies as they stand. If only the guns differ, so does the turn.
    pub fn change_rules(&mut self, rules: BattleRules) {
        while !self.play.attacks.is_empty() && self.run_stage(StageKind::Combat) {}
        if self.outcome().is_some() {
            return;
        }
        let afresh = rules.ruleset != self.position().setup.ruleset;
        // Targets that are already picked might be out of the new guns' range.
        let afresh = afresh || !self.play.held_fire.is_empty();
        self.play.emit(Event::Rules { rules: Box::new(rules), afresh });
        if afresh {
            self.play = Play::new(self.play.position.clone(), self.play.chance.clone(), self.play.events.take());
            self.sequence = AnySequence::open(&mut self.play);
            if let Some(side) = self.position().deploying {
                self.play.deploy(Some(side));
            }
        }
        self.play.take_stock();
    }

    /// As `with_other_luck`, and the special cards that the side cannot see are dealt again.
    pub fn as_imagined_by(&self, side: Side, seed: u64) -> Self {
        let mut copy = self.with_other_luck(seed);
        copy.play.redeal_hands(side.enemy());
        copy
    }

    pub fn luck(&mut self) -> &mut Chance {
        &mut self.play.chance
    }

    /// A copy for a computer player, whose cards and dice to come are not the real ones.
    pub fn with_other_luck(&self, seed: u64) -> Self {
        let mut copy = self.clone();
        copy.play.chance = Chance::new(seed);
        copy.play.events = None;
        copy
    }

    #[cfg(test)]
    pub fn impose(&mut self, event: Event) {
        self.play.emit(event);
    }

    pub fn stacked_cards(&self) -> impl Iterator<Item = Card> {
        self.play.chance.turn_cards.stacked()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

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
            return Caption::new("Deployment", "The attacker sets up first, and then the defender.");
        }
        let opening = || Caption::new(&self.position().setup.ruleset.name, "The cards will say who acts.");
        self.sequence.caption(&self.play).unwrap_or_else(opening)
    }

    pub fn acts_in_groups(&self) -> bool {
        self.position().setup.properties().acts_in_groups
    }

    /// The chance that a unit which is picked now will be free to advance and fire.
    pub fn chance_to_obey(&self, unit: UnitId) -> f32 {
        let tests = self.position().setup.properties().tests_morale_first && !self.is_acting(unit);
        if tests { self.position().morale_chance(unit) } else { 1.0 }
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
        let position = self.position();
        let delegated =
            self.play.deputies.iter().flat_map(|&leader| position.command_of(position.unit(leader).side, Some(leader)));
        let units = self.play.offered.iter().chain(self.play.acting.iter().map(|(unit, _)| unit));
        let deciding = self.decision().is_some();
        units.copied().chain(delegated).filter(move |_| deciding)
    }

    /// The commands that must come before any order to one of `units_to_act`.
    pub fn way_to(&self, unit: UnitId) -> impl Iterator<Item = Command> + use<> {
        let deputy = self.position().leader_for(unit).filter(|leader| self.play.deputies.contains(leader));
        deputy.map(Command::Delegate).into_iter().chain((!self.is_acting(unit)).then_some(Command::Activate(unit)))
    }

    pub fn is_acting(&self, unit: UnitId) -> bool {
        self.play.allowance(unit).is_some()
    }

    /// What the unit has left to spend, or what it would get if it were picked now.
    pub fn allowance(&self, unit: UnitId) -> Option<Allowance> {
        self.decision()?;
        let position = self.position();
        let is_delegable = || {
            position.unit(unit).is_alive()
                && position.leader_for(unit).is_some_and(|it| self.play.deputies.contains(&it))
        };
        let if_picked = || position.under_conditions(unit, self.sequence.allowance(&self.play, unit));
        self.play.allowance(unit).or_else(|| (self.play.offered.contains(&unit) || is_delegable()).then(if_picked))
    }

    /// The terms on which the units that may act now would do so.
    pub fn tariff(&self) -> Option<Tariff> {
        Some(self.allowance(self.units_to_act().next()?)?.tariff)
    }

    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        self.check_and_plot(command, &mut None)
    }

    /// A move's route is left in `route`.
    fn check_and_plot(&self, command: Command, route: &mut Option<(Stop, Path)>) -> Result<(), Refusal> {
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
                self.play.offered.contains(&unit).then_some(()).ok_or(Refusal::NotOffered)
            }
            Command::Order(unit, order) => {
                self.position().check_own(unit, decision.side)?;
                let allowance = self.play.allowance(unit).ok_or(Refusal::NotActing)?;
                self.position().check_order_by(unit, allowance, order, |to| {
                    *route = self.position().route(unit, allowance, to);
                    route.is_some()
                })
            }
        }
    }

    /// Every command that `check` accepts, except that each move is listed without a facing.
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
        commands.extend(self.position().special_plays(decision.side).filter(|_| self.position().deploying.is_none()));
        commands.extend(self.play.offered.iter().map(|&unit| Command::Activate(unit)));
        for &(unit, allowance) in &self.play.acting {
            let mut add = |order| commands.push(Command::Order(unit, order));
            self.position().each_likely_stop(unit, allowance, |to| add(Order::Move { to, facing: None }));
            self.position().each_order_but_moves(unit, allowance, add);
        }
        commands.push(Command::End);
        commands
    }

    /// Answers the decision. A refused command changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let mut route = None;
        self.check_and_plot(command, &mut route)?;
        let decision = self.play.decision.ok_or(Refusal::NothingToDecide)?;
        self.commands += 1;
        if self.play.events.is_some() {
            self.given.push(command);
        }
        match (command, decision.question) {
            (Command::Activate(unit), question) => {
                // During orders, a unit that is picked joins those already acting.
                match question {
                    Question::WhoActs => self.play.withdraw_question(),
                    Question::WhatOrders => self.play.offered.retain(|other| *other != unit),
                }
                self.sequence.picked(&mut self.play, unit);
            }
            (Command::Delegate(leader), _) => self.play.delegate(leader),
            (Command::Play { leader, special, target }, _) => self.play.play_special(leader, special, target),
            (Command::Order(unit, order), _) => self.play.carry_out(unit, order, route),
            (Command::End, Question::WhoActs) => {
                self.play.withdraw_question();
                self.play.emit(Event::Pass { side: decision.side });
                self.sequence.passed(&mut self.play);
            }
            (Command::End, Question::WhatOrders) => self.play.withdraw_question(),
        }
        self.play.take_stock();
        Ok(())
    }

    /// Runs one step of a stage of this kind. It does nothing, and says so, when the battle is
    /// in another stage or waits for a decision.
    pub fn run_stage(&mut self, kind: StageKind) -> bool {
        if self.stage() != Some(kind) || self.decision().is_some() {
            return false;
        }
        let play = &mut self.play;
        match kind {
            StageKind::Draw => self.sequence.draw(play),
            StageKind::Activate => self.sequence.activate(play),
            StageKind::Orders => match play.position.deploying {
                Some(side) => play.go_on_deploying(side),
                None => self.sequence.orders(play),
            },
            StageKind::Combat => match play.attacks.pop_front() {
                Some(attack) => play.resolve(attack),
                None => self.sequence.combat(play),
            },
            StageKind::End => self.sequence.end(play),
        }
        play.take_stock();
        true
    }

    /// Runs stages until somebody must decide, or the battle is over.
    pub fn run_to_decision(&mut self) -> Option<Decision> {
        while self.stage().is_some_and(|kind| self.run_stage(kind)) {}
        self.decision()
    }
}
