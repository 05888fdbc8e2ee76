//! The command line.

mod batches;
mod check;
mod compare;
mod crib;
mod fit;
mod game_options;
mod list;
mod odds;
mod outputs;
mod quick;
mod replay;
mod sim;
mod viewpoint;
mod window;

use std::{io, path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::{content::Problems, terminal};

/// Card-driven miniatures battles. With no command, opens the main menu.
#[derive(Parser)]
#[command(name = "drumhead", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Invocation>,
    #[command(flatten)]
    window: window::WindowOptions,
}

#[derive(Subcommand)]
enum Invocation {
    /// Go straight into a game
    Play(window::PlayOptions),
    /// Give a programme for a club, or the tour of the rulesets and guns
    Tour(window::TourOptions),
    /// List the built-in scenarios, campaigns, rulesets and guns
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Validate scenarios, rulesets, guns, programmes or saves, and summarise what was read
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print a gun's exact odds at each range
    Odds(odds::OddsOptions),
    /// Play games between computer players, without a window
    Sim(sim::SimOptions),
    /// Play the same games under several rulesets, guns or values of an option
    Compare(compare::CompareOptions),
    /// Fit a computer player's weights in games between computers, and print them
    Fit(fit::FitOptions),
    /// Write a fresh, fair battle as a scenario
    Quick(quick::QuickOptions),
    /// Tell a saved game in words, and write its events or its report
    Replay(replay::ReplayOptions),
    /// Write the rules in use as one page to print
    Crib(crib::CribOptions),
    /// Write a picture of a game
    Screenshot(window::ScreenshotOptions),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] Problems),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Other(String),
    /// A signal closed the window.
    #[error("interrupted")]
    Interrupted,
}

pub fn run() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // It may quote a file's name.
        Err(mistake) if mistake.use_stderr() => {
            terminal::complain(&mistake.render().to_string());
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let out = &mut terminal::Output;
    let result = match arguments.command {
        None => window::menu(arguments.window),
        Some(Invocation::Play(game)) => window::play(&game, arguments.window),
        Some(Invocation::Tour(options)) => window::tour(&options, arguments.window),
        Some(Invocation::List { json }) => list::run(json, out),
        Some(Invocation::Check { files }) => check::run(&files, out),
        Some(Invocation::Odds(options)) => odds::run(&options, out),
        Some(Invocation::Sim(options)) => sim::run(&options, out),
        Some(Invocation::Compare(options)) => compare::run(&options, out),
        Some(Invocation::Fit(options)) => fit::run(&options, out),
        Some(Invocation::Quick(options)) => quick::run(&options, out),
        Some(Invocation::Replay(options)) => replay::run(&options, out),
        Some(Invocation::Crib(options)) => crib::run(&options),
        Some(Invocation::Screenshot(options)) => window::screenshot(&options, arguments.window),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has seen all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Interrupted) => ExitCode::from(130),
        Err(failure) => {
            terminal::error(failure);
            ExitCode::FAILURE
        }
    }
}
