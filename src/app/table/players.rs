//! Who decides at a table. Computer players think off the main thread, and post their answers like anybody else.

use std::collections::VecDeque;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{Game, game::Revision};
use crate::{
    ai::{Brief, Choice, Effort, Player, Seats},
    app::{
        base::{frame::Frame, markers::Held},
        playback::Playback,
    },
    rules::{
        command::{Command, Question},
        ids::UnitId,
        sequence::StageKind,
        side::PerSide,
        view::BattleView,
    },
    words,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (start_thinking, collect_answers).chain().in_set(Frame::Players));
}

/// Commands waiting for their stage. One click can give several.
#[derive(Component, Default)]
pub struct Inbox(pub VecDeque<Command>);

#[derive(Component)]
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Activation(PerSide<u32>, Option<usize>);

impl Activation {
    fn of(battle: &BattleView) -> Self {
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

    /// Who decides now. Where people and the computer have units in one activation, the computer
    /// goes first, with only the units that are given here.
    fn turn(&self, game: &Game) -> Option<(Player, Option<Vec<UnitId>>)> {
        let battle = game.view();
        let decision = battle.decision()?;
        if self.computer_finishes {
            let free = || battle.units_to_act().filter(|&unit| game.standing().task(unit).is_none()).collect();
            return Some((Player::Regular, (!game.standing().units.is_empty()).then(free)));
        }
        let player_of = |unit| self.seats.player_of(battle.position(), unit);
        let acting =
            battle.units_to_act().filter(|&unit| decision.question == Question::WhatOrders && battle.is_acting(unit));
        let (own, deputed): (Vec<UnitId>, Vec<UnitId>) = acting.partition(|&unit| player_of(unit) == Player::Human);
        Some(match (own.is_empty(), deputed.first()) {
            (true, None) => (self.seats.player_for(decision), None),
            (true, Some(&unit)) => (player_of(unit), None),
            (false, Some(&unit)) if self.generals_done != Some(Activation::of(battle)) => {
                (player_of(unit), Some(deputed))
            }
            (false, _) => (Player::Human, None),
        })
    }

    pub fn decider(&self, game: &Game) -> Option<Player> {
        self.turn(game).map(|(player, _)| player)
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

/// Whose game the computer is thinking about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Capacity {
    General,
    /// It gives a person a hint.
    Adviser,
    /// It finishes his activation.
    StandIn,
}

/// The units that are to stand, and the choice that comes after.
pub type Answer = Option<(Vec<UnitId>, Choice)>;

pub fn think(
    player: Player,
    battle: BattleView<'static>,
    seats: &Seats,
    only: Option<Vec<UnitId>>,
    capacity: Capacity,
) -> Task<Answer> {
    // A game that is only watched is the one that `sim` and the Lab play. A group's activation has many decisions.
    let effort = if seats.has_human() && !battle.acts_in_groups() { Effort::AGAINST_A_PERSON } else { Effort::USUAL };
    let seats = seats.clone();
    let plays_specials = capacity != Capacity::StandIn;
    let obeys_orders = capacity == Capacity::General;
    AsyncComputeTaskPool::get().spawn(async move {
        player.consider_past_stands(
            battle,
            Brief { effort, only: only.as_deref(), plays_specials, obeys_orders, ..seats.brief() },
        )
    })
}

#[derive(Component)]
struct Thinking {
    answer: Task<Answer>,
    turn: (Player, Option<Vec<UnitId>>),
    about: Revision,
}

fn start_thinking(
    tables: Query<(Entity, &Game, &Players, &Inbox), (Without<Thinking>, Without<Held>)>,
    mut commands: Commands,
) {
    for (table, game, players, inbox) in &tables {
        if let Some(turn) = players.turn(game).filter(|(player, _)| *player != Player::Human && inbox.0.is_empty())
            && let Some(battle) = game.deciders_view()
        {
            let capacity = if players.computer_finishes { Capacity::StandIn } else { Capacity::General };
            let answer = think(turn.0, battle, &players.seats, turn.1.clone(), capacity);
            commands.entity(table).try_insert(Thinking { answer, turn, about: game.revision() });
        }
    }
}

fn collect_answers(
    mut tables: Query<(Entity, &mut Game, &mut Players, &mut Thinking, &mut Inbox, &mut Playback)>,
    mut commands: Commands,
) {
    for (table, mut game, mut players, mut thinking, mut inbox, mut playback) in &mut tables {
        let Some(answer) = check_ready(&mut thinking.answer) else { continue };
        commands.entity(table).try_remove::<Thinking>();
        let battle = game.view();
        // An undo, or a change of player, may have overtaken the question.
        let is_apt = players.turn(&game).as_ref() == Some(&thinking.turn) && game.revision() == thinking.about;
        let Some((standing, choice)) = answer.filter(|_| is_apt) else { continue };
        if choice.command == Command::End && thinking.turn.1.is_some() && !players.computer_finishes {
            players.generals_done = Some(Activation::of(battle));
            continue;
        }
        if let Some(line) = words::reason(choice, battle.position()).filter(|_| players.gives_reasons) {
            playback.remark(line.clone(), battle.stage_index().unwrap_or(0));
            game.remark(line);
        }
        inbox.0.extend(standing.into_iter().map(Command::Stand).chain([choice.command]));
    }
}
