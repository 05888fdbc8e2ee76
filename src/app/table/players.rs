//! Who decides at a table. Computer players post their answers like anybody else.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Game;
use crate::{
    ai::{Brief, Effort, Player, Seats},
    rules::{
        battle::BattleState,
        command::{Command, Question},
        ids::UnitId,
        sequence::StageKind,
        side::PerSide,
        standing::StandingOrders,
    },
};

/// Commands waiting for their stage. One click can give several.
#[derive(Component, Default)]
pub struct Inbox(pub VecDeque<Command>);

#[derive(Component, Clone)]
pub struct Players {
    pub seats: Seats,
    /// While there is something to undo, the next card waits until a person calls for it.
    pub confirms_cards: bool,
    pub card_called_for: bool,
    /// A person has left the rest of this activation to the computer.
    pub computer_finishes: bool,
    pub gives_reasons: bool,
    /// The activation in which the computer's generals have done all that they mean to.
    pub generals_done: Option<Activation>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activation(PerSide<u32>, Option<usize>);

impl Activation {
    pub(super) fn of(battle: &BattleState) -> Self {
        Self(battle.position().tempo.activations, battle.stage_index())
    }
}

impl Players {
    pub fn new(seats: Seats) -> Self {
        Self {
            seats,
            confirms_cards: false,
            card_called_for: false,
            computer_finishes: false,
            gives_reasons: false,
            generals_done: None,
        }
    }

    /// Where people and the computer have units in one activation, the computer goes first.
    pub(super) fn turn(&self, battle: &BattleState, standing: &StandingOrders) -> Option<Turn> {
        let decision = battle.decision()?;
        if self.computer_finishes {
            let free = || battle.units_to_act().filter(|&unit| standing.task(unit).is_none()).collect();
            let only = (!standing.units.is_empty()).then(free);
            return Some(Turn { player: Player::Regular, only, capacity: Capacity::StandIn });
        }
        let player_of = |unit| self.seats.player_of(battle.position(), unit);
        let acting =
            battle.units_to_act().filter(|&unit| decision.question == Question::WhatOrders && battle.is_acting(unit));
        let (own, deputed): (Vec<UnitId>, Vec<UnitId>) = acting.partition(|&unit| player_of(unit) == Player::Human);
        let (player, only) = match (own.is_empty(), deputed.first()) {
            (true, None) => (self.seats.player_for(decision), None),
            (true, Some(&unit)) => (player_of(unit), None),
            (false, Some(&unit)) if self.generals_done != Some(Activation::of(battle)) => {
                (player_of(unit), Some(deputed))
            }
            (false, _) => (Player::Human, None),
        };
        Some(Turn { player, only, capacity: Capacity::General })
    }

    /// A stage that asks nothing. Any but a fight means that the activation is over.
    pub(super) fn go_through(&mut self, kind: StageKind) {
        self.computer_finishes &= kind == StageKind::Combat;
    }

    pub fn decider(&self, game: &Game) -> Option<Player> {
        self.turn(game.view(), game.standing()).map(|turn| turn.player)
    }

    pub fn human_decides(&self, game: &Game) -> bool {
        self.decider(game) == Some(Player::Human)
    }

    pub fn withhold_card(&self, game: &Game) -> bool {
        let is_drawing = game.view().stage() == Some(StageKind::Draw);
        self.confirms_cards && !self.card_called_for && is_drawing && game.can_undo()
    }

    pub fn are_awaited(&self, game: &Game) -> bool {
        self.human_decides(game) || self.withhold_card(game)
    }
}

/// Who is to answer a decision, and on what terms.
#[derive(PartialEq, Eq)]
pub struct Turn {
    pub player: Player,
    /// The units that are the computer's to order, where a person has the rest.
    only: Option<Vec<UnitId>>,
    capacity: Capacity,
}

/// Whose game the computer is thinking about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Capacity {
    General,
    /// It gives a person a hint.
    Adviser,
    /// It finishes his activation.
    StandIn,
}

impl Turn {
    pub const FOR_A_HINT: Turn = Turn { player: Player::Veteran, only: None, capacity: Capacity::Adviser };

    pub fn brief<'a>(&'a self, battle: &BattleState, seats: &'a Seats) -> Brief<'a> {
        // A game that is only watched is the one that `sim` and the Lab play. A group's activation has many decisions.
        let has_time = seats.has_human() && !battle.acts_in_groups();
        Brief {
            effort: if has_time { Effort::AGAINST_A_PERSON } else { Effort::USUAL },
            only: self.only.as_deref(),
            plays_specials: self.capacity != Capacity::StandIn,
            obeys_orders: self.capacity == Capacity::General,
            ..seats.brief()
        }
    }

    /// Whether the command only says that the computer's generals are done, and leaves the activation to a person.
    pub(super) fn hands_over_with(&self, command: Command) -> bool {
        command == Command::End && self.only.is_some() && self.capacity == Capacity::General
    }
}
