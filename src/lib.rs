//! Drumhead plays card-driven miniatures battles on a grid.
//!
//! The crate is a program. Other programs use it through its command line and JSON, which
//! `docs/command-line.md` describes.

// Much is read only by the window, or only by the commands. The build with both finds any code that is dead.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code, unused_imports))]
// They panic on a closed pipe, and let a file steer the terminal. `terminal` does neither.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]

mod ai;
#[cfg(feature = "gui")]
mod app;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod content;
mod lab;
mod launch;
mod platform;
mod print;
mod review;
mod rules;
mod terminal;
#[cfg(test)]
mod tests;
mod words;

/// Runs the `drumhead` command with the arguments of this process.
#[cfg(not(target_family = "wasm"))]
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// Opens the game in the page that has loaded it.
#[cfg(target_family = "wasm")]
pub fn run() -> std::process::ExitCode {
    app::run_in_a_browser();
    std::process::ExitCode::SUCCESS
}
