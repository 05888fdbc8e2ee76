//! What the command line asks of the window.

use std::{
    env,
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering},
};

use crate::{
    content::{programme::Programme, save::Saved},
    platform,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowSize {
    pub width: u32,
    pub height: u32,
}

#[derive(Default)]
pub struct Launch {
    /// Without one, the menu opens.
    pub game: Option<Saved>,
    /// Open in club mode, on its first stop.
    pub programme: Option<Programme>,
    /// Write a picture here and leave.
    pub screenshot: Option<PathBuf>,
    pub size: Option<WindowSize>,
    pub probe: Option<PathBuf>,
}

/// A seed that differs from run to run, and is short enough to note down.
pub fn fresh_seed() -> u64 {
    static GIVEN: AtomicU64 = AtomicU64::new(0);
    // Window tests begin games from menus that ask for no seed, and must see the same games each time.
    match env::var("DRUMHEAD_TEST_SEED").ok().and_then(|first| first.parse::<u64>().ok()) {
        Some(first) => first.wrapping_add(GIVEN.fetch_add(1, Ordering::Relaxed)),
        None => random_number(),
    }
}

/// Of six figures at most.
pub fn random_number() -> u64 {
    platform::random_bits() % 1_000_000
}
