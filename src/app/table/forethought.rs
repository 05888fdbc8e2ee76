//! The computer thinks off the main thread, on a copy of the battle that runs ahead of the table until a person must
//! decide. Each answer is made from its own side's view at that moment, and is posted only if the table gets there.

use async_channel::{Receiver, Sender, TryRecvError};
use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task},
};

use super::{
    Game, Inbox, Players,
    game::Double,
    players::{Activation, Turn},
};
use crate::{
    ai::{Choice, Notes, Player, Seats},
    app::{
        base::{frame::Frame, markers::Held},
        playback::Playback,
    },
    rules::{command::Command, standing::StandingOrders},
    words,
};

/// Enough for an army's activation. Two computers would otherwise play out the whole battle at once.
const MOST_ANSWERS: usize = 48;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, think_ahead.in_set(Frame::Players));
}

#[derive(Component)]
pub struct Forethought {
    seats: Seats,
    answers: Receiver<Answer>,
    /// It stops when this is dropped.
    _thinking: Task<Option<()>>,
}

struct Answer {
    /// As it was at the question.
    battle: Double,
    turn: Turn,
    /// There is nothing to show of these, so they go with the choice.
    stands: Vec<Command>,
    choice: Choice,
}

impl Forethought {
    fn begin(game: &Game, players: &Players) -> Self {
        let (sender, answers) = async_channel::bounded(MOST_ANSWERS);
        let thinking = think(game.double(), players.clone(), game.standing().clone(), sender);
        Self { seats: players.seats.clone(), answers, _thinking: AsyncComputeTaskPool::get().spawn(thinking) }
    }

    #[cfg(test)]
    pub fn answers_in_hand(&self) -> usize {
        self.answers.len()
    }
}

async fn think(
    mut battle: Double,
    mut players: Players,
    standing: StandingOrders,
    answers: Sender<Answer>,
) -> Option<()> {
    let mut notes = Notes::default();
    loop {
        while let Some(kind) = battle.run_a_stage() {
            players.go_through(kind);
        }
        let question = |battle: &Double| {
            let view = battle.deciders_view()?;
            view.decision().zip(players.turn(&view, &standing))
        };
        let asked = battle.clone();
        let (decision, turn) = question(&battle)?;
        let mut stands = Vec::new();
        let choice = loop {
            let view = battle.deciders_view()?;
            let choice = turn.player.consider_with(&mut notes, &view, turn.brief(&view, &players.seats))?;
            let was_taken = battle.command(choice.command).is_ok();
            let is_asked_again = || question(&battle).is_some_and(|next| next.0 == decision && next.1 == turn);
            match choice.command {
                Command::Stand(_) if was_taken && is_asked_again() => stands.push(choice.command),
                _ => break choice,
            }
        };
        let hands_over = turn.hands_over_with(choice.command);
        answers.send(Answer { battle: asked, turn, stands, choice }).await.ok()?;
        (!hands_over).then_some(())?;
    }
}

fn think_ahead(
    mut tables: Query<
        (Entity, &mut Game, &mut Players, &mut Inbox, &mut Playback, Option<&Forethought>),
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
        let answer = match (forethought.filter(|it| it.seats == players.seats), turn) {
            (None, _) => None,
            (Some(_), None) => continue,
            (Some(forethought), Some(turn)) => match forethought.answers.try_recv() {
                Err(TryRecvError::Empty) => continue,
                // An undo, a stacked card or a change of rules may have overtaken it.
                answer => answer.ok().filter(|answer| answer.turn == turn && game.is_where(&answer.battle)),
            },
        };
        let Some(Answer { turn, stands, choice, .. }) = answer else {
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
