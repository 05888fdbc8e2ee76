//! The computer thinks in the background, on a copy of the battle that runs ahead of the table until a person must
//! decide. Each answer is made from its own side's view at that moment, and is posted only if the table gets there.

use std::{iter, task::Poll};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Game, Inbox, Players,
    game::Double,
    players::{Activation, Turn},
};
use crate::{
    ai::{Choice, Notes, Player},
    app::{
        base::{frame::Frame, markers::Held},
        playback::Playback,
    },
    content::save::Save,
    platform::{Job, Lane, Pending},
    rules::{
        command::{Command, Decision},
        standing::StandingOrders,
    },
    words,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, think_ahead.in_set(Frame::Players));
}

#[derive(Component)]
pub struct Forethought {
    answers: Pending<Thinking>,
    /// It takes each answer as the thinker's own copy did, and so shows which battle the next is meant for.
    trail: Course,
}

#[derive(Serialize, Deserialize)]
pub struct Thinking {
    game: Save,
    computer_finishes: bool,
    generals_done: Option<Activation>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// There is nothing to show of these, so they go with the choice.
    stands: Vec<Command>,
    choice: Choice,
}

/// A battle that is played on apart from its table.
struct Course {
    battle: Double,
    players: Players,
    standing: StandingOrders,
}

impl Thinking {
    pub fn about(game: &Game, players: &Players) -> Self {
        let &Players { computer_finishes, generals_done, .. } = players;
        Self { game: game.alone(&players.seats), computer_finishes, generals_done }
    }

    fn course(&self) -> Course {
        let Self { ref game, computer_finishes, generals_done } = *self;
        let players = Players { computer_finishes, generals_done, ..Players::new(game.players.clone()) };
        Course { battle: Double::of(game), players, standing: game.record.standing.clone() }
    }
}

impl Job for Thinking {
    type Report = Answer;

    const LANE: Lane = Lane::Thought;
    /// Enough for an army's activation. Two computers would otherwise play out the whole battle at once.
    const AHEAD: Option<usize> = Some(48);

    fn run(self) -> impl Iterator<Item = Answer> + Send + 'static {
        let mut course = self.course();
        let mut notes = Notes::default();
        let mut has_handed_over = false;
        iter::from_fn(move || {
            let (decision, turn) = course.run_to_a_question().filter(|_| !has_handed_over)?;
            let answer = course.answer(&mut notes, decision, &turn)?;
            has_handed_over = turn.hands_over_with(answer.choice.command);
            Some(answer)
        })
    }
}

impl Course {
    fn question(&self) -> Option<(Decision, Turn)> {
        let view = self.battle.deciders_view()?;
        view.decision().zip(self.players.turn(&view, &self.standing))
    }

    fn run_to_a_question(&mut self) -> Option<(Decision, Turn)> {
        while let Some(kind) = self.battle.run_a_stage() {
            self.players.go_through(kind);
        }
        self.question()
    }

    /// There is none if it is for a person to give.
    fn answer(&mut self, notes: &mut Notes, decision: Decision, turn: &Turn) -> Option<Answer> {
        let mut stands = Vec::new();
        loop {
            let view = self.battle.deciders_view()?;
            let choice = turn.player.consider_with(notes, &view, turn.brief(&view, &self.players.seats))?;
            let was_taken = self.battle.command(choice.command).is_ok();
            let is_asked_again = || self.question().is_some_and(|next| next.0 == decision && next.1 == *turn);
            match choice.command {
                Command::Stand(_) if was_taken && is_asked_again() => stands.push(choice.command),
                _ => return Some(Answer { stands, choice }),
            }
        }
    }
}

impl Forethought {
    fn begin(game: &Game, players: &Players) -> Self {
        let thinking = Thinking::about(game, players);
        Self { trail: thinking.course(), answers: Pending::start(thinking) }
    }

    /// Ready with nothing if an undo, a stacked card or a change of rules has overtaken it.
    fn answer_for(&mut self, game: &Game, turn: &Turn) -> Poll<Option<Answer>> {
        self.answers.poll().map(|answer| {
            let answer = answer?;
            let (_, meant_for) = self.trail.run_to_a_question()?;
            (meant_for == *turn && game.is_where(&self.trail.battle)).then_some(())?;
            for &command in answer.stands.iter().chain([&answer.choice.command]) {
                _ = self.trail.battle.command(command);
            }
            Some(answer)
        })
    }

    #[cfg(test)]
    pub fn answers_in_hand(&self) -> usize {
        self.answers.unread()
    }
}

fn think_ahead(
    mut tables: Query<
        (Entity, &mut Game, &mut Players, &mut Inbox, &mut Playback, Option<&mut Forethought>),
        Without<Held>,
    >,
    mut commands: Commands,
) {
    for (table, mut game, mut players, mut inbox, mut playback, forethought) in &mut tables {
        let turn = players.turn(game.view(), game.standing());
        if turn.as_ref().is_some_and(|turn| turn.player == Player::Human) || game.view().outcome().is_some() {
            if forethought.is_some() {
                commands.entity(table).try_remove::<Forethought>();
            }
            continue;
        }
        if !inbox.0.is_empty() {
            continue;
        }
        let answer = match (forethought.filter(|it| it.trail.players.seats == players.seats), turn) {
            (None, _) => None,
            (Some(_), None) => continue,
            (Some(mut forethought), Some(turn)) => match forethought.answer_for(&game, &turn) {
                Poll::Pending => continue,
                Poll::Ready(answer) => answer.map(|answer| (turn, answer)),
            },
        };
        let Some((turn, Answer { stands, choice })) = answer else {
            commands.entity(table).try_insert(Forethought::begin(&game, &players));
            continue;
        };
        if turn.hands_over_with(choice.command) {
            players.generals_done = Some(Activation::of(game.view()));
            continue;
        }
        if let Some(line) = words::reason(choice, game.view().position()).filter(|_| players.gives_reasons) {
            playback.remark(line.clone(), game.view().stage_index().unwrap_or(0));
            game.remark(line);
        }
        inbox.0.extend(stands.into_iter().chain([choice.command]));
    }
}
