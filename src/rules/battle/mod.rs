//! A battle in progress: a plain value, and the one authority on what may happen next.

mod state;

use std::{ops::Deref, sync::Arc};

pub use state::BattleState;

use super::{
    cards::Card,
    chance::Chance,
    command::{Command, Decision, Question, Refusal},
    event::Event,
    play::Play,
    position::Position,
    sequence::{AnySequence, StageKind},
    setup::{BattleRules, Setup},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Battle {
    seed: u64,
    state: BattleState,
    /// The commands since `take_commands`, while it keeps events.
    given: Vec<Command>,
}

impl Deref for Battle {
    type Target = BattleState;

    fn deref(&self) -> &BattleState {
        &self.state
    }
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
        play.draw_lots();
        play.call_up();
        let sequence = AnySequence::open(&mut play);
        if let Some(side) = play.position.setup.deploys_first {
            play.deploy(Some(side));
        }
        Self::resume(seed, BattleState { commands: 0, sequence, play })
    }

    pub(super) fn resume(seed: u64, state: BattleState) -> Self {
        Self { seed, state, given: Vec::new() }
    }

    pub(super) fn into_state(self) -> BattleState {
        self.state
    }

    #[cfg(test)]
    pub fn start_reporting(&mut self) {
        self.state.play.events.get_or_insert_default();
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.state.play.events.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.given)
    }

    /// Goes on under other rules, with the armies as they stand. If only the guns differ, so does the turn.
    pub fn change_rules(&mut self, rules: BattleRules) {
        while !self.state.play.attacks.is_empty() && self.run_stage(StageKind::Combat) {}
        if self.outcome().is_some() {
            return;
        }
        let afresh = rules.ruleset != self.position().setup.ruleset;
        // Targets that are already picked might be out of the new guns' range.
        let afresh = afresh || !self.state.play.held_fire.is_empty();
        self.state.play.emit(Event::Rules { rules: Box::new(rules), afresh });
        if afresh {
            self.state.play = Play::new(
                self.state.play.position.clone(),
                self.state.play.chance.clone(),
                self.state.play.events.take(),
            );
            self.state.sequence = AnySequence::open(&mut self.state.play);
            if let Some(side) = self.position().deploying {
                self.state.play.deploy(Some(side));
            }
        }
        self.state.play.take_stock();
    }

    pub fn luck(&mut self) -> &mut Chance {
        &mut self.state.play.chance
    }

    /// A copy that keeps no events, and whose cards and dice to come are others.
    #[cfg(test)]
    pub fn with_other_luck(&self, seed: u64) -> Self {
        let mut copy = self.clone();
        copy.state.play.chance = Chance::new(seed);
        copy.state.play.events = None;
        copy
    }

    #[cfg(test)]
    pub fn impose(&mut self, event: Event) {
        self.state.play.emit(event);
    }

    /// Settles the attack that the unit has just ordered, and no other.
    #[cfg(test)]
    pub fn fight_alone(&mut self, unit: super::ids::UnitId, target: super::ids::UnitId) {
        use super::play::Attack;

        let play = &mut self.state.play;
        let held = play.held_fire.iter().find(|fire| fire.unit == unit).map(|&fire| Attack::Fire(fire));
        let attack = play.attacks.pop_back().or(held).unwrap_or(Attack::Round { charger: unit, defender: target });
        play.resolve(attack);
    }

    pub fn stacked_cards(&self) -> impl Iterator<Item = Card> {
        self.state.play.chance.turn_cards.stacked()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Answers the decision. A refused command changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let mut route = None;
        self.check_and_plot(command, &mut route)?;
        let decision = self.state.play.decision.ok_or(Refusal::NothingToDecide)?;
        self.state.commands += 1;
        if self.state.play.events.is_some() {
            self.given.push(command);
        }
        match (command, decision.question) {
            (Command::Activate(unit), question) => {
                // During orders, a unit that is picked joins those already acting.
                match question {
                    Question::WhoActs => self.state.play.withdraw_question(),
                    Question::WhatOrders => self.state.play.offered.retain(|other| *other != unit),
                }
                self.state.sequence.picked(&mut self.state.play, unit);
            }
            (Command::Delegate(leader), _) => self.state.play.delegate(leader),
            (Command::Play { leader, special, target }, _) => self.state.play.play_special(leader, special, target),
            (Command::Order(unit, order), _) => self.state.play.carry_out(unit, order, route),
            (Command::TurnOver(marker), _) => self.state.play.spring(marker),
            (Command::Stand(unit), _) => self.state.play.stand(unit),
            (Command::End, Question::WhoActs) => {
                self.state.play.withdraw_question();
                self.state.play.emit(Event::Pass { side: decision.side });
                self.state.sequence.passed(&mut self.state.play);
            }
            (Command::End, Question::WhatOrders) => self.state.play.withdraw_question(),
        }
        self.state.play.take_stock();
        Ok(())
    }

    /// Runs one step of a stage of this kind. It does nothing, and says so, when the battle is
    /// in another stage or waits for a decision.
    pub fn run_stage(&mut self, kind: StageKind) -> bool {
        let is_due = self.decision().is_none() && self.stage() == Some(kind);
        if is_due {
            self.step(kind);
        }
        is_due
    }

    fn step(&mut self, kind: StageKind) {
        let play = &mut self.state.play;
        match kind {
            StageKind::Draw => self.state.sequence.draw(play),
            StageKind::Activate => self.state.sequence.activate(play),
            StageKind::Orders => match play.position.deploying {
                Some(side) => play.go_on_deploying(side),
                None => self.state.sequence.orders(play),
            },
            StageKind::Combat => match play.attacks.pop_front() {
                Some(attack) => play.resolve(attack),
                None => self.state.sequence.combat(play),
            },
            StageKind::End => self.state.sequence.end(play),
        }
        play.take_stock();
    }

    /// Runs stages until somebody must decide, or the battle is over.
    pub fn run_to_decision(&mut self) -> Option<Decision> {
        while self.decision().is_none()
            && let Some(kind) = self.stage()
        {
            self.step(kind);
        }
        self.decision()
    }
}

impl Position {
    /// A battle's first, as the help describes it.
    pub fn with_packs_made_up(setup: Arc<Setup>) -> Self {
        Battle::new(setup, 0).state.play.position
    }
}
