use std::io::Write;

use clap::{Args, ValueEnum, value_parser};

use super::{
    Failure,
    batches::{self, MOST_GAMES, Threads},
};
use crate::lab::fitting::{Fit, Rehearsing, Schooling, Tuning};

#[derive(Args)]
pub struct FitOptions {
    weights: Weights,
    /// How many games to learn from [default: 48000, or 1200 for search]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// The seed of the first game
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, ValueEnum)]
enum Weights {
    /// How the veteran judges a position, from nothing
    Judgement,
    /// What the veteran makes of the plans that it tries
    Search,
    /// What regular values, from the weights that it has
    Style,
}

pub fn run(options: &FitOptions, out: &mut impl Write) -> Result<(), Failure> {
    let weights = match options.weights {
        Weights::Judgement => fitted(Schooling::new(options.seed)?, options),
        Weights::Search => fitted(Rehearsing::new(options.seed)?, options),
        Weights::Style => fitted(Tuning::new(options.seed)?, options),
    };
    Ok(write!(out, "{}", weights?)?)
}

fn fitted(mut fit: impl Fit + Send, options: &FitOptions) -> Result<String, Failure> {
    options.threads.run(move || {
        let all = options.games.unwrap_or(if matches!(options.weights, Weights::Search) { 1200 } else { 48_000 });
        let bar = batches::progress(all);
        let mut games = 0;
        while games < all {
            games += fit.step(games as f32 / all as f32);
            bar.set_position(games);
        }
        bar.finish_and_clear();
        fit.weights()
    })
}
