//! The game itself, as plain values. Nothing here reads a file or draws anything.
//!
//! Each module imports only those before it in the order that `docs/architecture.md` gives.

pub mod battle;
pub mod board;
pub mod campaign;
pub mod cards;
pub mod chance;
pub mod command;
pub mod condition;
pub mod dealer;
pub mod event;
pub mod faces;
pub mod gun;
pub mod ids;
pub mod memo;
pub mod numbers;
pub mod options;
pub mod play;
pub mod position;
pub mod preview;
pub mod prose;
pub mod record;
pub mod sequence;
pub mod setup;
pub mod side;
pub mod special;
pub mod standing;
pub mod stored;
pub mod strength;
pub mod threat;
pub mod throw;
pub mod view;
pub mod viewer;
pub mod ways;
