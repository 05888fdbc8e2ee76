//! A person's side of giving orders: what is selected, what is lit, and what a click means.

pub mod advice;
mod body;
mod end_button;
mod foresight;
mod intent;
pub mod map;
pub mod odds;
mod outlook;
mod selection;
mod standing;

use bevy::{ecs::query::QueryData, prelude::*};

use advice::Advice;
pub use end_button::EndButton;
pub use foresight::Foresight;
pub use intent::{Intent, Proposal, intent};
pub use outlook::Outlook;
use selection::Origin;
pub use selection::Selection;
pub use standing::Posture;

use super::{
    base::{awake::Waking, frame::Frame, messages::Notice},
    playback::Playback,
    table::{Duties, Game, Inbox, Players},
};
use crate::{
    ai::Player,
    content::save::Saved,
    rules::{
        board::Cell,
        command::{Command, Order, Question},
        condition::Condition,
        ids::UnitId,
        setup::BattleRules,
    },
};

pub fn plugin(app: &mut App) {
    let looking = (advice::give, outlook::look_ahead, foresight::foresee);
    app.register_required_components::<Game, Selection>()
        .register_required_components::<Game, Outlook>()
        .register_required_components::<Game, Foresight>()
        .register_required_components::<Game, Advice>()
        .add_systems(Update, looking.chain().after(Frame::Pieces).before(Frame::Scene))
        .add_systems(Last, advice::wake_for_hints.in_set(Waking))
        .add_plugins(map::plugin);
}

/// A table, as a person's controls work on it.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Controls {
    pub table: Entity,
    pub game: &'static mut Game,
    pub players: &'static mut Players,
    pub playback: &'static mut Playback,
    pub selection: &'static mut Selection,
    pub notice: &'static mut Notice,
    pub outlook: &'static Outlook,
    pub foresight: &'static Foresight,
    pub duties: &'static mut Duties,
    pub advice: &'static mut Advice,
    inbox: &'static mut Inbox,
}

impl ControlsItem<'_, '_> {
    pub fn can_command(&self) -> bool {
        self.players.human_decides(&self.game) && self.inbox.0.is_empty() && self.game.curtain().is_none()
    }

    pub fn click(&mut self, cell: Cell) {
        if self.playback.turn_by_hand() {
            return;
        }
        if !self.can_command() {
            return self.under_orders_at(cell).into_iter().for_each(|unit| self.recall(unit));
        }
        // A click that comes before the animation has ended is not lost: it ends the animation.
        self.playback.skip();
        *self.notice = Notice::None;
        let intent = intent(self.game.view(), &self.selection, cell);
        match if self.selection.choosing.take() == Some(cell) { intent.repeated() } else { intent } {
            // A general who has been handed to the computer takes the card, and gives the orders himself.
            Intent::Select(Some(unit)) if self.is_deputed(unit) => self.send(self.game.view().way_to(unit)),
            Intent::Select(None) => self.let_go(),
            Intent::Select(unit) => self.select(unit),
            Intent::Play(command) => {
                self.send([command]);
                self.selection.special = None;
            }
            Intent::Refused(_) if let Some(unit) = self.under_orders_at(cell) => self.recall(unit),
            Intent::Refused(refusal) => *self.notice = Notice::Trouble(refusal.to_string()),
            Intent::Propose(proposal) => self.give(&proposal),
            Intent::Ask { .. } => self.selection.choosing = Some(cell),
        }
    }

    /// Whether a click there would be acted on without a question.
    pub fn would_order_at(&self, cell: Cell) -> bool {
        let is_final =
            || matches!(intent(self.game.view(), &self.selection, cell), Intent::Propose(_) | Intent::Play(_));
        self.can_command() && !self.playback.wants_a_hand() && is_final()
    }

    fn is_deputed(&self, unit: UnitId) -> bool {
        let battle = self.game.view();
        !battle.is_acting(unit) && self.players.seats.player_of(battle.position(), unit) != Player::Human
    }

    pub fn selected_cell(&self) -> Option<Cell> {
        self.selection.unit.map(|unit| self.game.view().position().unit(unit).cell)
    }

    pub fn select(&mut self, unit: Option<UnitId>) {
        *self.selection = self.selection.of(unit, Origin::Picked(self.game.history()));
    }

    pub fn let_go(&mut self) {
        *self.selection = self.selection.of(None, Origin::Dropped(self.game.history()));
    }

    /// Drops the last thing that was taken up. Whether there was any.
    pub fn go_back(&mut self) -> bool {
        let selection = &mut *self.selection;
        let was_asking = selection.special.take().is_some() || selection.choosing.take().is_some();
        let had_unit = selection.unit.is_some();
        if !was_asking && had_unit {
            self.let_go();
        }
        was_asking || had_unit
    }

    /// Gives a unit its orders, activating it first if need be. They take the place of any standing order.
    pub fn give(&mut self, proposal: &Proposal) {
        if !self.can_command() {
            return;
        }
        let unit = proposal.unit;
        let orders = proposal.orders.iter().map(|&order| (unit, order)).chain(proposal.followers.iter().copied());
        let sprung = proposal.springs.and_then(|marker| self.game.view().with_turned_over(marker));
        let way = sprung.as_ref().map_or(self.game.view(), |(battle, _)| battle).way_to(unit);
        self.send(
            proposal
                .springs
                .map(Command::TurnOver)
                .into_iter()
                .chain(way)
                .chain(orders.map(|(unit, order)| Command::Order(unit, order))),
        );
        for unit in proposal.followers.iter().map(|&(unit, _)| unit).chain([unit]) {
            self.game.change_standing(|standing| standing.units.remove(&unit));
        }
        self.assign(&proposal.tasks, true);
        // A unit that has been placed is done with, and the next click picks another.
        let is_placed = self.game.view().position().deploying.is_some()
            && proposal.orders.iter().any(|it| matches!(it, Order::Move { .. }));
        self.select((!is_placed).then_some(unit));
    }

    pub fn turn_over(&mut self, marker: UnitId) {
        if self.can_command() {
            let troops = self.game.view().position().troops_under(marker);
            self.send([Command::TurnOver(marker)]);
            self.select(troops);
        }
    }

    /// Gives one order if it is allowed, and otherwise says why not.
    pub fn order(&mut self, order: Order) {
        let battle = self.game.view();
        let Some((unit, allowance)) = self.selection.unit.and_then(|unit| Some((unit, battle.allowance(unit)?))) else {
            return;
        };
        match battle.position().check_order(unit, allowance, order) {
            Ok(()) => self.give(&Proposal::of(unit, [order])),
            Err(refusal) => *self.notice = Notice::Trouble(refusal.to_string()),
        }
    }

    /// A morale test that is passed rallies a unit for nothing, so then it is only picked.
    pub fn rally(&mut self) {
        let battle = self.game.view();
        let rallies_by_test =
            |unit| battle.position().unit(unit).is(Condition::Shaken) && battle.tests_morale_first(unit);
        if let Some(unit) = self.selection.unit.filter(|&unit| rallies_by_test(unit)) {
            self.give(&Proposal::of(unit, []));
        } else {
            self.order(Order::Rally);
        }
    }

    /// Raises the curtain, turns a gun's card, ends the activation, passes, lets standing orders go on, or calls for the next card.
    pub fn end(&mut self) {
        if self.playback.turn_by_hand() {
            return;
        }
        if self.game.curtain().is_some() {
            self.game.raise_curtain();
        } else if self.players.withhold_card(&self.game) {
            self.players.card_called_for = true;
        } else if self.can_command() && self.duties.is_held_up {
            self.have_a_word();
        } else if self.can_command() {
            self.send([Command::End]);
        }
    }

    /// Selects the next unit that has anything left to do.
    pub fn select_next(&mut self) {
        let is_awaited =
            |unit: &UnitId| self.can_command() && !self.is_deputed(*unit) && !self.duties.excused.contains(unit);
        let units: Vec<UnitId> = self.game.view().units_to_act().filter(is_awaited).collect();
        let now = units.iter().position(|&unit| Some(unit) == self.selection.unit);
        self.select(units.get(now.map_or(0, |index| (index + 1) % units.len())).copied());
    }

    pub fn let_computer_finish(&mut self) {
        if self.can_command() && self.game.view().decision().is_some_and(|it| it.question == Question::WhatOrders) {
            self.send([]);
            self.players.computer_finishes = true;
        }
    }

    fn send(&mut self, commands: impl IntoIterator<Item = Command>) {
        self.playback.skip();
        *self.notice = Notice::None;
        self.game.mark();
        self.have_a_word();
        self.inbox.0.extend(commands);
    }

    /// Drops what the last player had decided, when another takes his seat.
    pub fn forget_commands(&mut self) {
        self.players.computer_finishes = false;
        self.players.generals_done = None;
        self.inbox.0.clear();
    }

    pub fn undo(&mut self) {
        let actor = self.selection.unit.or(self.game.view().position().active.first().copied());
        if self.game.undo(&mut self.playback) {
            self.select(actor);
            self.forget_commands();

            *self.notice = Notice::None;
        } else {
            *self.notice =
                Notice::Trouble("There is nothing to undo: a card or a die that has been seen stands.".into());
        }
    }

    pub fn change_rules(&mut self, rules: BattleRules) {
        self.game.change_rules(rules, &mut self.playback);
        self.forget_commands();
        self.select(None);
    }

    pub fn save(&self) -> Saved {
        self.game.save(&self.players.seats)
    }
}
