//! Tiny battles with stacked cards and loaded dice.

mod game;
mod quality;
mod shorthand;
mod sketch;
mod tricks;

pub use game::Game;
pub use quality::Character;
pub use shorthand::*;
pub use sketch::*;
pub use tricks::Trick;

pub use super::built_in::{played, shipped};

/// Allows four standard errors, which a true chance exceeds once in 16,000 samples. What cannot
/// happen must never happen.
#[track_caller]
pub fn assert_frequency(count: u64, trials: u64, chance: f64, what: &str) {
    let seen = count as f64 / trials as f64;
    let tolerance = 4.0 * (chance * (1.0 - chance) / trials as f64).sqrt();
    assert!((seen - chance).abs() <= tolerance, "{what}: {seen} is not within {tolerance} of {chance}");
}
