//! Linux, Windows and macOS.

pub mod files;
#[cfg(feature = "gui")]
mod jobs;
#[cfg(feature = "gui")]
pub mod speaker;
mod writing;

use std::{
    hash::{BuildHasher, RandomState},
    sync::OnceLock,
};

#[cfg(feature = "gui")]
pub use jobs::{Chore, Pending};

use super::Page;

pub fn page() -> Option<&'static dyn Page> {
    None
}

pub fn is_a_mac() -> bool {
    cfg!(target_os = "macos")
}

pub fn random_bits() -> u64 {
    RandomState::new().hash_one(())
}

/// No other window that is open has the same.
pub fn window_number() -> u32 {
    std::process::id()
}

static WAKER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Says how to wake a sleeping window.
pub fn wake_by(waker: impl Fn() + Send + Sync + 'static) {
    _ = WAKER.set(Box::new(waker));
}

fn wake() {
    if let Some(waker) = WAKER.get() {
        waker();
    }
}
