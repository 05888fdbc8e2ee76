use std::io::Write;

use clap::{Args, ValueEnum, value_parser};

use super::{
    Failure,
    batches::{self, MOST_GAMES, Threads},
};
use crate::lab::fitting::{Fit, Schooling, Tuning};

#[derive(Args)]
pub struct FitOptions {
    weights: Weights,
    /// How many games to learn from
    #[arg(long, value_name = "N", default_value_t = 48_000, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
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
    /// What regular values, from the weights that it has
    Style,
}

pub fn run(options: &FitOptions, out: &mut impl Write) -> Result<(), Failure> {
    let weights = match options.weights {
        Weights::Judgement => fitted(Schooling::new(options.seed)?, options),
        Weights::Style => fitted(Tuning::new(options.seed)?, options),
    };
    Ok(write!(out, "{}", weights?)?)
}

fn fitted(mut fit: impl Fit + Send, options: &FitOptions) -> Result<String, Failure> {
    options.threads.run(move || {
        let bar = batches::progress(options.games);
        let mut games = 0;
        while games < options.games {
            games += fit.step(games as f32 / options.games as f32);
            bar.set_position(games);
        }
        bar.finish_and_clear();
        fit.weights()
    })
}
