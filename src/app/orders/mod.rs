//! A person's side of giving orders: what is selected, what is lit, and what a click means.

pub mod advice;
mod body;
mod end_button;
mod intent;
pub mod map;
pub mod odds;

use bevy::{ecs::query::QueryData, prelude::*};

use advice::Advice;
pub use end_button::EndButton;
pub use intent::{Intent, Proposal, intent};

use super::{
    base::{awake::Waking, frame::Frame, messages::Notice},
    playback::Playback,
    table::{At, Game, Inbox, Leader, Piece, Players},
};
use crate::{
    ai::Player,
    content::save::Saved,
    rules::{
        board::{Cell, Facing},
        command::{Command, Order, Question},
        condition::Condition,
        ids::UnitId,
        sequence::StageKind,
        setup::BattleRules,
        special::SpecialId,
    },
};

pub fn plugin(app: &mut App) {
    app.register_required_components::<Game, Selection>()
        .register_required_components::<Game, Outlook>()
        .register_required_components::<Game, Advice>()
        .add_systems(Update, (advice::give, look_ahead).chain().after(Frame::Pieces).before(Frame::Scene))
        .add_systems(Last, advice::wake_for_hints.in_set(Waking))
        .add_plugins(map::plugin);
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub unit: Option<UnitId>,
    pub hovered: Option<Cell>,
    /// Stands for the pointer, from when a key moves it until the mouse moves.
    pub cursor: Option<Cell>,
    /// The facing asked for with the next move.
    pub facing: Option<Facing>,
    /// Fire without standing to aim, and keep the move.
    pub keeps_move: bool,
    /// An enemy has been clicked that could be attacked in more than one way.
    pub choosing: Option<Cell>,
    /// A special card that waits for its target, with the leader who holds it.
    pub special: Option<(UnitId, SpecialId)>,
    /// A move takes the rest of the unit's formation along.
    pub as_a_body: bool,
}

impl Selection {
    fn of(&self, unit: Option<UnitId>) -> Self {
        Self { unit, hovered: self.hovered, cursor: self.cursor, as_a_body: self.as_a_body, ..default() }
    }
}

/// What a person can do now. It is empty while playback runs or the computer decides.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    pub is_asking: bool,
    /// Units that have yet to act, and those that have begun.
    pub ready: Vec<UnitId>,
    pub begun: Vec<UnitId>,
    /// Where the rest of the formation would go.
    pub following: Vec<Cell>,
    pub selected: Option<UnitId>,
    pub moves: Vec<Cell>,
    pub targets: Vec<UnitId>,
    pub hovered: Option<Cell>,
    pub intent: Option<Intent>,
    pub would_face: Option<(Cell, Facing)>,
    /// The unit to describe in the side panel.
    pub inspected: Option<UnitId>,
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
    pub advice: &'static mut Advice,
    inbox: &'static mut Inbox,
}

impl ControlsItem<'_, '_> {
    pub fn can_command(&self) -> bool {
        self.players.human_decides(&self.game) && self.inbox.0.is_empty()
    }

    pub fn click(&mut self, cell: Cell) {
        if self.playback.turn_by_hand() {
            return;
        }
        // A click that comes before the animation has ended is not lost: it ends the animation.
        if !self.can_command() {
            return;
        }
        self.playback.skip();
        *self.notice = Notice::None;
        self.selection.choosing = None;
        match intent(self.game.view(), &self.selection, cell) {
            // A general who has been handed to the computer takes the card, and gives the orders himself.
            Intent::Select(Some(unit)) if self.is_deputed(unit) => self.send(self.game.view().way_to(unit)),
            Intent::Select(unit) => self.select(unit),
            Intent::Play(command) => {
                self.send([command]);
                self.selection.special = None;
            }
            Intent::Refused(refusal) => *self.notice = Notice::Trouble(refusal.to_string()),
            Intent::Propose(proposals) => match &proposals[..] {
                [only] => self.give(only),
                _ => self.selection.choosing = Some(cell),
            },
        }
    }

    fn is_deputed(&self, unit: UnitId) -> bool {
        let battle = self.game.view();
        !battle.is_acting(unit) && self.players.seats.player_of(battle.position(), unit) != Player::Human
    }

    pub fn select(&mut self, unit: Option<UnitId>) {
        *self.selection = self.selection.of(unit);
    }

    /// Gives the selected unit its orders, activating it first if need be.
    pub fn give(&mut self, proposal: &Proposal) {
        let Some(unit) = self.selection.unit.filter(|_| self.can_command()) else { return };
        let orders = proposal.orders.iter().map(|&order| (unit, order)).chain(proposal.followers.iter().copied());
        self.send(self.game.view().way_to(unit).chain(orders.map(|(unit, order)| Command::Order(unit, order))));
        self.select(Some(unit));
    }

    /// Gives one order if it is allowed, and otherwise says why not.
    pub fn order(&mut self, order: Order) {
        let battle = self.game.view();
        let Some((unit, allowance)) = self.selection.unit.and_then(|unit| Some((unit, battle.allowance(unit)?))) else {
            return;
        };
        match battle.position().check_order(unit, allowance, order) {
            Ok(()) => self.give(&Proposal::of([order])),
            Err(refusal) => *self.notice = Notice::Trouble(refusal.to_string()),
        }
    }

    /// A morale test that is passed rallies a unit for nothing, so then it is only picked.
    pub fn rally(&mut self) {
        let battle = self.game.view();
        let rallies_by_test =
            |unit| battle.position().unit(unit).is(Condition::Shaken) && battle.tests_morale_first(unit);
        if self.selection.unit.is_some_and(rallies_by_test) {
            self.give(&Proposal::of([]));
        } else {
            self.order(Order::Rally);
        }
    }

    /// Turns a gun's card, ends the activation, passes, or calls for the next card.
    pub fn end(&mut self) {
        if self.playback.turn_by_hand() {
            return;
        }
        if self.players.withhold_card(&self.game) {
            self.players.card_called_for = true;
        } else if self.can_command() {
            self.send([Command::End]);
        }
    }

    /// Selects the next unit that has anything left to do.
    pub fn select_next(&mut self) {
        let units: Vec<UnitId> =
            self.game.view().units_to_act().filter(|&it| self.can_command() && !self.is_deputed(it)).collect();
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

fn look_ahead(
    mut tables: Query<(Entity, &Game, &Players, &Playback, &Inbox, &mut Selection, &mut Outlook)>,
    pieces: Query<(&ChildOf, &Piece, &At, Has<Leader>)>,
) {
    for (table, game, players, playback, inbox, mut selection, mut outlook) in &mut tables {
        let battle = game.view();
        // During a shot the camera carries the board about under a pointer that is at rest.
        let hovered = selection.hovered.filter(|_| playback.shot().is_none() || playback.is_paused());
        let under_pointer = pieces.iter().filter(|(owner, _, at, ..)| owner.parent() == table && Some(at.0) == hovered);
        let under_pointer = under_pointer.min_by_key(|&(.., is_leader)| is_leader).map(|(_, piece, ..)| piece.0);
        let mut ahead = Outlook { hovered, ..default() };
        if players.human_decides(game) {
            let ready: Vec<UnitId> = battle.units_to_act().collect();
            // A unit that acts alone is selected at once, and so is a leader who may take others along.
            let mut acting = ready.iter().copied().filter(|&unit| battle.is_acting(unit));
            let lone_actor = acting.next().filter(|_| acting.next().is_none());
            selection.unit = selection.unit.filter(|unit| ready.contains(unit)).or(lone_actor);
            if playback.is_caught_up() && inbox.0.is_empty() {
                ahead = intent::outlook(battle, &selection, ready);
            }
        } else if battle.stage() != Some(StageKind::Combat) {
            *selection = selection.of(None);
        }
        let selected_here = ahead.selected.filter(|&unit| Some(battle.position().unit(unit).cell) == selection.hovered);
        ahead.inspected = selected_here.or(under_pointer).or(ahead.selected).or(playback.subject());
        outlook.set_if_neq(ahead);
    }
}
