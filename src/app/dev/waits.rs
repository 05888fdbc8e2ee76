//! How long a player is kept waiting by the computer, for the probe.

use bevy::prelude::*;

use crate::{
    ai::Player,
    app::{
        base::markers::Laid,
        playback::Playback,
        table::{Game, Players, Revision},
    },
    rules::side::PerSide,
};

#[derive(Resource, Default)]
pub struct Waits {
    /// For each activation in which a computer general has decided, the length of the frames that began with nothing
    /// left to show, and in which he gave no command.
    pub seconds: Vec<f32>,
    activation: Option<PerSide<u32>>,
    waiting_at: Option<Revision>,
}

pub fn time(time: Res<Time<Real>>, mut waits: ResMut<Waits>, table: Single<(&Game, &Players, &Playback), With<Laid>>) {
    let (game, players, playback) = *table;
    if waits.waiting_at == Some(game.revision())
        && let Some(seconds) = waits.seconds.last_mut()
    {
        *seconds += time.delta_secs();
    }
    let is_deciding = players.decider(game).is_some_and(|player| player != Player::Human) && !players.computer_finishes;
    let activation = Some(game.view().position().tempo.activations);
    if is_deciding && waits.activation != activation {
        waits.activation = activation;
        waits.seconds.push(0.0);
    }
    waits.waiting_at = (is_deciding && playback.is_caught_up()).then(|| game.revision());
}
