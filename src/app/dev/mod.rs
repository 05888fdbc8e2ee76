//! Ways for another program to look at the window.

pub mod probe;
pub mod screenshot;
mod waits;
