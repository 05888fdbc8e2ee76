//! What a veteran would do in a person's place, from his own view.

use serde::{Deserialize, Serialize};

use super::{Game, game::Double, players::Turn};
use crate::{
    ai::{Choice, Seats},
    content::save::Save,
    platform::{Job, Lane},
};

#[derive(Serialize, Deserialize)]
pub struct Hint(Save);

impl Hint {
    pub fn about(game: &Game, seats: &Seats) -> Self {
        Self(game.alone(seats))
    }
}

impl Job for Hint {
    type Report = Choice;

    const LANE: Lane = Lane::Thought;

    fn run(self) -> impl Iterator<Item = Choice> + Send + 'static {
        let turn = Turn::FOR_A_HINT;
        let battle = Double::of(&self.0);
        let choice = battle.deciders_view().and_then(|view| {
            let brief = turn.brief(&view, &self.0.players);
            turn.player.consider_past_stands(view, brief)
        });
        choice.into_iter()
    }
}
