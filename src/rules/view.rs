//! The one boundary of what a viewer may know: `Battle::seen_by` for the state, and `Witness::see`
//! for an event. The two agree, so the events that he sees lead to the position that he sees.

use std::ops::Deref;

use super::{
    battle::{Battle, BattleState},
    chance::Chance,
    command::Command,
    dealer::Generator,
    event::Event,
    ids::{FormationId, UnitId},
    position::Position,
    record::Record,
    side::Side,
    viewer::Viewer,
};

/// A battle as one viewer knows it.
#[derive(Clone, Debug)]
pub struct BattleView<'a> {
    state: Known<'a>,
    seed: u64,
}

/// Not a `Cow`, which is as large as the state. A batch makes a view for every decision.
#[derive(Clone, Debug)]
enum Known<'a> {
    /// There is nothing to hide.
    Borrowed(&'a BattleState),
    Copied(Box<BattleState>),
}

impl Battle {
    pub fn seen_by(&self, viewer: Viewer) -> BattleView<'_> {
        let state = if has_secrets(self.position(), viewer) {
            let mut copy = Box::new(BattleState::clone(self));
            hide(&mut copy.play.position, viewer);
            Known::Copied(copy)
        } else {
            Known::Borrowed(self)
        };
        BattleView { state, seed: self.seed() }
    }
}

/// A leader's cards, or a marker.
fn sees_under(position: &Position, viewer: Viewer, piece: UnitId) -> bool {
    viewer.shares_secrets_of(position.unit(piece).side)
}

fn sees_orders(position: &Position, viewer: Viewer, formation: FormationId) -> bool {
    viewer.shares_secrets_of(position.scenario().formation(formation).side)
}

fn has_secrets(position: &Position, viewer: Viewer) -> bool {
    position.hands.iter().any(|&(leader, _)| !sees_under(position, viewer, leader))
        || position.beneath.iter().any(|&(marker, _)| !sees_under(position, viewer, marker))
        || position.directives.iter().any(|&(formation, _)| !sees_orders(position, viewer, formation))
}

fn hide(position: &mut Position, viewer: Viewer) {
    for (leader, special) in std::mem::take(&mut position.hands) {
        let is_seen = sees_under(position, viewer, leader);
        position.take_into_hand(leader, is_seen.then_some(special));
    }
    Side::BOTH.into_iter().filter(|&side| !viewer.shares_secrets_of(side)).for_each(|side| position.veil(side));
    let directives = std::mem::take(&mut position.directives).into_iter();
    position.directives = directives.filter(|&(formation, _)| sees_orders(position, viewer, formation)).collect();
}

impl Deref for BattleView<'_> {
    type Target = BattleState;

    fn deref(&self) -> &BattleState {
        match &self.state {
            Known::Borrowed(state) => state,
            Known::Copied(state) => state,
        }
    }
}

impl BattleView<'_> {
    pub fn into_owned(self) -> BattleView<'static> {
        let copy = match self.state {
            Known::Borrowed(state) => Box::new(state.clone()),
            Known::Copied(state) => state,
        };
        BattleView { state: Known::Copied(copy), seed: self.seed }
    }

    /// As it would be if the side that is deciding turned over one of its own markers, with the troops that
    /// it would show. It leaves out whatever they might then see.
    pub fn with_turned_over(&self, marker: UnitId) -> Option<(BattleView<'static>, UnitId)> {
        let unit = self.position().troops_under(marker).filter(|_| self.check(Command::TurnOver(marker)).is_ok())?;
        let mut state = Box::new(BattleState::clone(self));
        state.play.events = None;
        state.play.spring(marker);
        Some((BattleView { state: Known::Copied(state), seed: self.seed }, unit))
    }

    /// As it would be if one of the units that are acting stood, unless that would end their orders.
    pub fn with_standing(&self, unit: UnitId) -> Option<BattleView<'static>> {
        let mut battle = Battle::resume(self.seed, BattleState::clone(self));
        battle.command(Command::Stand(unit)).ok()?;
        let goes_on = battle.decision() == self.decision();
        goes_on.then(|| BattleView { state: Known::Copied(Box::new(battle.into_state())), seed: self.seed })
    }

    /// For a computer player's whims. It is made afresh for each decision, so a player has no state
    /// to save, and plays the same in a window as in a batch.
    pub fn generator(&self) -> Generator {
        Generator::new(self.seed, Chance::STREAMS + u64::from(self.commands_given()))
    }

    /// The same, but it lasts until the next card, so that a unit's orders bear out the reason for picking it.
    pub fn generator_for_the_card(&self) -> Generator {
        let position = self.position();
        Generator::new(self.seed, 1 << 48 | u64::from(position.turn) << 32 | position.cards_this_round as u64)
    }

    /// A battle that the viewer could not tell from the real one: all that he cannot see is dealt afresh.
    pub fn imagine(&self, seed: u64) -> Battle {
        let mut state = BattleState::clone(self);
        state.play.chance = Chance::new(seed);
        state.play.events = None;
        state.play.guess_hands();
        if !state.position().setup.is_pitched {
            state.play.guess_markers();
        }
        Battle::resume(seed, state)
    }
}

/// An event as one viewer knows it. Only a `Witness` makes these.
#[derive(Clone, Debug, PartialEq)]
pub struct SeenEvent {
    at: usize,
    event: Event,
}

impl SeenEvent {
    /// The number of events before it, seen or not.
    pub fn at(&self) -> usize {
        self.at
    }

    pub fn event(&self) -> &Event {
        &self.event
    }
}

/// Follows a battle's events, and tells one viewer as much of each as he may know.
#[derive(Clone, Debug)]
pub struct Witness {
    viewer: Viewer,
    truth: Position,
    followed: usize,
}

impl Witness {
    pub fn new(opening: Position, viewer: Viewer) -> Self {
        Self { viewer, truth: opening, followed: 0 }
    }

    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// The position that the events so far have led to, as the viewer knows it.
    pub fn position(&self) -> Position {
        let mut position = self.truth.clone();
        hide(&mut position, self.viewer);
        position
    }

    /// `history` is from the start of the battle. It gives what is new since it last looked.
    pub fn follow(&mut self, history: &[Event]) -> Vec<SeenEvent> {
        history[self.followed..].iter().filter_map(|event| self.see(event)).collect()
    }

    pub fn see(&mut self, event: &Event) -> Option<SeenEvent> {
        let is_hidden = |leader| !sees_under(&self.truth, self.viewer, leader);
        let seen = match *event {
            // The seed would give away every card to come.
            Event::Start { .. } => None,
            Event::Hide { marker, .. } if is_hidden(marker) => None,
            Event::Orders { formation, .. } if !sees_orders(&self.truth, self.viewer, formation) => None,
            Event::Deal { leader, .. } if is_hidden(leader) => Some(Event::Deal { leader, special: None }),
            Event::Discard { leader, .. } if is_hidden(leader) => Some(Event::Discard { leader, special: None }),
            _ => Some(event.clone()),
        };
        let at = self.followed;
        self.truth.apply(event);
        self.followed += 1;
        seen.map(|event| SeenEvent { at, event })
    }
}

/// A battle's history as one viewer knows it.
#[derive(Clone, Debug)]
pub struct Account {
    pub opening: Position,
    pub events: Vec<Event>,
    /// Only the umpire has it, and the event that gives it.
    pub seed: Option<u64>,
}

impl Record {
    pub fn told_to(&self, viewer: Viewer) -> Account {
        let seed = (viewer == Viewer::Umpire).then(|| self.battle().seed());
        let seen = Witness::new(self.opening(), viewer).follow(self.events()).into_iter().map(|seen| seen.event);
        Account {
            opening: self.opening(),
            events: seed.map(|seed| Event::Start { seed }).into_iter().chain(seen).collect(),
            seed,
        }
    }
}

impl Account {
    /// The position once this many of its events have happened.
    pub fn after(&self, events: usize) -> Position {
        let mut position = self.opening.clone();
        self.events[..events].iter().for_each(|event| position.apply(event));
        position
    }

    pub fn end(&self) -> Position {
        self.after(self.events.len())
    }
}
