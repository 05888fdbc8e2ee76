//! A battle with its history.

use std::sync::Arc;

use super::{
    battle::Battle,
    chance::Chance,
    command::{Command, Refusal},
    dealer::Dealer,
    event::Event,
    position::Position,
    sequence::StageKind,
    setup::{BattleRules, Setup},
    standing::StandingOrders,
};

#[derive(Clone, Debug)]
pub struct Record {
    /// The set-up that it began with. The rules may have been changed since.
    pub(super) setup: Arc<Setup>,
    pub(super) battle: Battle,
    pub(super) events: Vec<Event>,
    pub(super) inputs: Vec<Input>,
    /// Points to go back to, none of them before the last card or die that was revealed.
    pub(super) marks: Vec<UndoPoint>,
    pub serial: Option<Serial>,
    pub standing: StandingOrders,
}

/// Tells apart games of one battle and seed, so that each has autosaves of its own. No rule reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Serial(pub u64);

/// All that comes from outside the rules, so that running them again leads to any earlier point.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Input {
    /// `at` is the number of events before it.
    Luck {
        at: usize,
        chance: Box<Chance>,
    },
    /// The event at this place has the new rules.
    Rules {
        at: usize,
    },
    Command(Command),
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        (&self.battle, &self.events) == (&other.battle, &other.events)
    }
}

#[derive(Clone, Debug)]
pub(super) struct UndoPoint {
    battle: Battle,
    standing: StandingOrders,
    events: usize,
    inputs: usize,
}

impl Record {
    pub fn new(setup: Arc<Setup>, seed: u64) -> Self {
        let mut battle = Battle::reporting(setup.clone(), seed);
        Self {
            events: battle.take_events(),
            battle,
            inputs: Vec::new(),
            setup,
            marks: Vec::new(),
            serial: None,
            standing: StandingOrders::default(),
        }
    }

    /// The same history, going on with other cards and dice.
    pub fn with_other_luck(&self, seed: u64) -> Self {
        let mut copy = Self { marks: Vec::new(), ..self.clone() };
        copy.set_luck(Chance::new(seed));
        copy
    }

    fn set_luck(&mut self, chance: Chance) {
        self.battle.luck().clone_from(&chance);
        self.inputs.push(Input::Luck { at: self.events.len(), chance: Box::new(chance) });
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    #[cfg(test)]
    pub fn commands(&self) -> Vec<Command> {
        self.inputs
            .iter()
            .filter_map(|input| if let Input::Command(command) = input { Some(*command) } else { None })
            .collect()
    }

    pub fn opening(&self) -> Position {
        Position::opening(self.setup.clone())
    }

    /// The game as it was at the first moment with at least this many events. There is none if the
    /// rules have been corrected since, and no longer lead there.
    pub fn rewound_to(&self, events: usize) -> Option<Self> {
        let mut again = Self::new(self.setup.clone(), self.battle.seed());
        let mut inputs = self.inputs.iter().peekable();
        while again.events.len() < events {
            let is_due = |input: &&Input| match input {
                Input::Luck { at, .. } | Input::Rules { at } => *at <= again.events.len(),
                Input::Command(_) => again.battle.decision().is_some(),
            };
            match inputs.next_if(is_due) {
                Some(Input::Luck { chance, .. }) => again.set_luck((**chance).clone()),
                Some(&Input::Rules { at }) => match self.events.get(at)? {
                    Event::Rules { rules, .. } => again.change_rules((**rules).clone()),
                    _ => return None,
                },
                Some(&Input::Command(command)) => again.command(command).ok()?,
                None => again.run_stage(again.battle.stage()?).then_some(())?,
            }
        }
        self.events.starts_with(&again.events).then_some(again)
    }

    /// Works on the battle, and writes down what happens.
    pub fn with_battle<T>(&mut self, work: impl FnOnce(&mut Battle) -> T) -> T {
        let result = work(&mut self.battle);
        let mut events = self.battle.take_events();
        if events.iter().any(Event::reveals) {
            self.marks.clear();
        }
        self.events.append(&mut events);
        self.inputs.extend(self.battle.take_commands().into_iter().map(Input::Command));
        result
    }

    pub fn run_stage(&mut self, kind: StageKind) -> bool {
        // Where there are no cards, the next step is as final as the next card.
        if kind == StageKind::Draw && self.battle.stage() == Some(kind) && self.battle.position().packs.is_empty() {
            self.marks.clear();
        }
        self.with_battle(|battle| battle.run_stage(kind))
    }

    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.with_battle(|battle| battle.command(command))
    }

    pub fn change_rules(&mut self, rules: BattleRules) {
        let before = self.events.len();
        self.with_battle(|battle| battle.change_rules(rules));
        if let Some(later) = self.events[before..].iter().position(|event| matches!(event, Event::Rules { .. })) {
            self.inputs.push(Input::Rules { at: before + later });
            self.marks.clear();
        }
    }

    /// Stacks or unstacks the next cards, in a way that outlasts an undo.
    pub fn restack(&mut self, change: impl FnOnce(&mut Dealer)) {
        let mut chance = self.battle.luck().clone();
        change(&mut chance.turn_cards);
        self.set_luck(chance);
    }

    /// Makes this a point that `undo` goes back to.
    pub fn mark(&mut self) {
        self.marks.push(UndoPoint {
            battle: self.battle.clone(),
            standing: self.standing.clone(),
            events: self.events.len(),
            inputs: self.inputs.len(),
        });
    }

    pub fn can_undo(&self) -> bool {
        !self.marks.is_empty()
    }

    pub fn undo(&mut self) -> bool {
        let Some(mark) = self.marks.pop() else { return false };
        // Nothing has been drawn since the mark, so only a stack can have changed the luck.
        let chance = self.battle.luck().clone();
        self.battle = mark.battle;
        self.standing = mark.standing;
        self.events.truncate(mark.events);
        self.inputs.truncate(mark.inputs);
        if chance != *self.battle.luck() {
            self.set_luck(chance);
        }
        true
    }
}
