//! Drumhead plays card-driven miniatures battles on a grid.
//!
//! The crate is a program. Other programs use it through its command line and JSON, which
//! `docs/command-line.md` describes.

// Much of the rules is read only by the window. The build with it finds any code that is dead.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]
// They panic on a closed pipe, and let a file steer the terminal. `terminal` does neither.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]

mod ai;
#[cfg(feature = "gui")]
mod app;
mod cli;
mod content;
mod lab;
mod launch;
mod print;
mod review;
mod rules;
mod terminal;
#[cfg(test)]
mod tests;
mod words;

/// Runs the `drumhead` command with the arguments of this process.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
