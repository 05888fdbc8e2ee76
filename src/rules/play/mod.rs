//! The part of a battle that a turn sequence works on.

mod arrivals;
mod casualties;
mod deployment;
mod fire;
mod lots;
mod markers;
mod melee;
mod morale;
mod nerve;
mod orders;
mod shot;
mod specials;
mod tiredness;
mod victory;

use std::collections::VecDeque;

use smallvec::SmallVec;

pub use fire::{Blow, Fire};
pub use melee::WITHDRAWS_ON;
pub use nerve::FLIGHT;
pub use shot::practice_shot;

use super::{
    cards::{Card, PackId},
    chance::Chance,
    command::{Decision, Question},
    condition::Condition,
    event::{Event, Test, Units},
    ids::UnitId,
    position::{Allowance, Lock, Position, Tariff},
    side::Side,
    throw::Roll,
};

/// An attack that has been ordered, and that the combat stage will resolve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Fire(Fire),
    /// Fire whose blows wait until all the rest has been given.
    HeldFire(Fire),
    Blow(Blow),
    Round {
        charger: UnitId,
        defender: UnitId,
    },
    Withdrawal {
        unit: UnitId,
    },
}

/// What a unit has done since the sequence last cleared it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deeds {
    pub moved: bool,
    pub fired: bool,
    /// It gave up its move to fire.
    pub stood: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub position: Position,
    pub chance: Chance,
    /// A place in the sequence's list of stages.
    pub stage: u8,
    pub attacks: VecDeque<Attack>,
    /// As the sequence declares.
    pub(super) retreats_disorganise: bool,
    /// By unit.
    pub deeds: Vec<Deeds>,
    pub(super) held_fire: Vec<Fire>,
    pub(super) deputies: Units,
    pub(super) decision: Option<Decision>,
    pub(super) offered: SmallVec<[UnitId; 16]>,
    pub(super) acting: SmallVec<[(UnitId, Allowance); 1]>,
    pub(super) events: Option<Vec<Event>>,
}

impl Play {
    pub(super) fn new(position: Position, chance: Chance, events: Option<Vec<Event>>) -> Self {
        Self {
            deeds: vec![Deeds::default(); position.scenario().units.len()],
            position,
            chance,
            stage: 0,
            attacks: VecDeque::new(),
            retreats_disorganise: false,
            held_fire: Vec::new(),
            deputies: Units::new(),
            decision: None,
            offered: SmallVec::new(),
            acting: SmallVec::new(),
            events,
        }
    }

    pub fn emit(&mut self, event: Event) {
        self.position.apply(&event);
        if let Some(events) = &mut self.events {
            events.push(event);
        }
    }

    pub fn make_pack(&mut self, pack: PackId, cards: Vec<Card>) {
        self.emit(Event::Pack { pack, cards });
        self.shuffle(pack);
    }

    pub fn shuffle(&mut self, pack: PackId) {
        let size = self.position.pack(pack).map_or(0, |pack| pack.size() as u16);
        self.emit(Event::Shuffle { pack, size });
    }

    pub fn cards_left(&self, pack: PackId) -> usize {
        self.position.pack(pack).map_or(0, |pack| pack.unseen.len())
    }

    /// Turns the next card, shuffling first if the pack has run out. Only a pack with no cards
    /// at all gives none.
    pub fn turn_card(&mut self, pack: PackId) -> Option<Card> {
        self.deal_card(pack, None)
    }

    pub fn deal_card(&mut self, pack: PackId, unit: Option<UnitId>) -> Option<Card> {
        if self.cards_left(pack) == 0 {
            self.shuffle(pack);
        }
        let unseen = &self.position.pack(pack).filter(|pack| !pack.unseen.is_empty())?.unseen;
        let card = unseen[self.chance.turn_cards.pick(unseen.iter().copied())];
        self.emit(Event::Card { pack, card, unit });
        Some(card)
    }

    /// Rolls a D6 for a unit, and reports it.
    pub fn test(&mut self, unit: UnitId, test: Test, needs: i8) -> bool {
        let roll = Roll { score: self.chance.d6(), needs: needs.max(1) as u8 };
        self.emit(Event::Test { unit, test, roll });
        roll.succeeds()
    }

    /// Asks the side to pick one of `units`. With none to pick from, it asks nothing.
    pub fn offer(&mut self, side: Side, leader: Option<UnitId>, units: impl IntoIterator<Item = UnitId>) {
        self.offered = units.into_iter().collect();
        self.ask_who_acts(side, leader);
    }

    pub fn offer_the_army(&mut self, side: Side) {
        self.offered.clear();
        self.offered.extend_from_slice(self.position.roll(side));
        self.ask_who_acts(side, self.position.chiefs[side]);
    }

    fn ask_who_acts(&mut self, side: Side, leader: Option<UnitId>) {
        if self.position.setup.once_a_round {
            self.offered.retain(|unit| self.position.may_be_picked(*unit));
        }
        let has_a_choice = !self.offered.is_empty() || !self.deputies.is_empty();
        self.decision = has_a_choice.then_some(Decision { side, leader, question: Question::WhoActs });
    }

    /// Lets the card that is about to be offered be passed to one of these subordinates.
    pub fn allow_delegation(&mut self, deputies: impl IntoIterator<Item = UnitId>) {
        let position = &self.position;
        let has_a_use = |&leader: &UnitId| {
            position.command_of(position.unit(leader).side, Some(leader)).any(|unit| position.may_be_picked(unit))
        };
        self.deputies = deputies.into_iter().filter(has_a_use).collect();
    }

    pub(super) fn delegate(&mut self, leader: UnitId) {
        self.withdraw_question();
        self.emit(Event::Delegate { leader });
        let side = self.position.unit(leader).side;
        self.offer(side, Some(leader), self.position.command_of(side, Some(leader)).collect::<Units>());
    }

    /// Lets these units be picked to join the activation that has begun.
    pub fn invite(&mut self, units: impl IntoIterator<Item = UnitId>) {
        self.offered = units.into_iter().collect();
    }

    pub fn announce(&mut self, side: Side, units: impl IntoIterator<Item = UnitId>) {
        self.emit(Event::Activate { side, units: units.into_iter().collect() });
    }

    pub fn activate(&mut self, side: Side, leader: Option<UnitId>, units: &[(UnitId, Allowance)]) {
        self.announce(side, units.iter().map(|&(unit, _)| unit));
        self.await_orders(side, leader, units);
    }

    /// Asks for orders. Where the sequence has no melee stage, a unit that is locked spends its
    /// activation on a round instead.
    pub fn await_orders(&mut self, side: Side, leader: Option<UnitId>, units: &[(UnitId, Allowance)]) {
        for &(unit, allowance) in units {
            if !self.position.is_locked(unit) || allowance.tariff == Tariff::Defence {
                self.acting.push((unit, self.position.under_conditions(unit, allowance)));
            }
            for condition in [Condition::Hastened, Condition::Delayed, Condition::Jammed] {
                self.set_condition(unit, condition, false);
            }
        }
        let fights = |lock: &Lock| {
            units.iter().any(|&(unit, it)| it.tariff == Tariff::Actions && lock.opponent_of(unit).is_some())
        };
        self.fight_melees(fights);
        self.decision = Some(Decision { side, leader, question: Question::WhatOrders });
    }

    /// Queues a round of each of the chosen melees.
    pub fn fight_melees(&mut self, chosen: impl Fn(&Lock) -> bool) {
        let locks = self.position.locks.iter().filter(|lock| chosen(lock));
        self.attacks.extend(locks.map(|lock| Attack::Round { charger: lock.charger, defender: lock.defender }));
    }

    /// Everybody who has picked a target fires, and only then does anybody fall.
    pub fn loose_held_fire(&mut self) {
        self.attacks.extend(self.held_fire.drain(..).map(Attack::HeldFire));
    }

    pub fn set_condition(&mut self, unit: UnitId, condition: Condition, holds: bool) {
        if self.position.unit(unit).is(condition) != holds {
            self.emit(Event::Condition { unit, condition, holds });
        }
    }

    /// Settles a tie between the sides.
    pub fn toss(&mut self) -> Side {
        let side = if self.chance.d6() <= 3 { Side::Red } else { Side::Black };
        self.emit(Event::Toss { side });
        side
    }

    pub(super) fn allowance(&self, unit: UnitId) -> Option<Allowance> {
        self.acting.iter().find(|(actor, _)| *actor == unit).map(|&(_, allowance)| allowance)
    }

    pub(super) fn set_allowance(&mut self, unit: UnitId, allowance: Allowance) {
        if let Some((_, left)) = self.acting.iter_mut().find(|(actor, _)| *actor == unit) {
            *left = allowance;
        }
    }

    pub(super) fn stand(&mut self, unit: UnitId) {
        self.acting.retain(|(actor, _)| *actor != unit);
        self.offered.retain(|other| *other != unit);
    }

    pub(super) fn withdraw_question(&mut self) {
        self.decision = None;
        self.offered.clear();
        self.deputies.clear();
        self.acting.clear();
    }

    /// After any change: ends an activation that has nothing left in it, and a battle that an
    /// army can no longer fight.
    pub(super) fn take_stock(&mut self) {
        if !self.position.setup.is_pitched && self.position.deploying.is_none() && self.position.outcome.is_none() {
            self.turn_over_the_spotted();
            self.follow_the_mission();
        }
        let position = &self.position;
        self.acting.retain(|&mut (unit, allowance)| position.can_still_act(unit, allowance));
        // While a side picks who acts, none of its units can fall.
        if !self.offered.is_empty() && self.decision.is_none_or(|decision| decision.question == Question::WhatOrders) {
            self.offered.retain(|unit| position.unit(*unit).is_alive());
        }
        if self.acting.is_empty() && self.offered.is_empty() {
            // The last unit on offer may have been a dummy.
            self.decision.take_if(|decision| decision.question == Question::WhatOrders || self.deputies.is_empty());
        }
        self.end_if_broken();
    }
}
