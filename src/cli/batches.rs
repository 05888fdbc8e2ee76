//! What `sim` and `compare` share.

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, game_options::GameOptions};
use crate::{
    ai::{Player, Seats},
    content::Problems,
};

pub const MOST_GAMES: u64 = 1_000_000_000;

#[derive(Args)]
pub struct Threads {
    /// Threads to play on [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        Ok(pool.map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?.install(work))
    }
}

pub fn computers(game: &GameOptions) -> Result<Seats, Problems> {
    let seats = game.players.clone().unwrap_or(Seats::new(Player::Regular, Player::Regular));
    let cause = "there is no window here for a human; use recruit, regular, veteran or random, or `drumhead play`";
    if seats.has_human() { Err(Problems::one("--players", cause)) } else { Ok(seats) }
}

/// On standard error, and only if that is a terminal.
pub fn progress(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} games, {eta} left");
    ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
