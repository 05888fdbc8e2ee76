//! Work that would hold up a frame. A desktop gives it to a thread. A browser sends it to a worker, which shares
//! no memory with the page.

use serde::{Serialize, de::DeserializeOwned};

/// A worker knows only the jobs that `app::run_in_a_browser` lists.
pub trait Job: Parcel + Send + 'static {
    type Report: Parcel + Send + 'static;

    const LANE: Lane;
    /// It waits while this many of its reports are unread.
    const AHEAD: Option<usize> = None;

    /// It can be stopped only between two reports.
    fn run(self) -> impl Iterator<Item = Self::Report> + Send + 'static;
}

/// No job waits for one in another lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    Art,
    Thought,
    /// Its reports wake the window, which may sleep between them.
    Lab,
}

/// What can go to a worker, or come back.
#[cfg_attr(not(any(test, target_family = "wasm")), allow(dead_code))]
pub trait Parcel: Sized {
    fn pack(self) -> Vec<u8>;

    /// It is given only what the same program packed.
    fn unpack(bytes: Vec<u8>) -> Self;
}

impl<T: Serialize + DeserializeOwned> Parcel for T {
    fn pack(self) -> Vec<u8> {
        serde_json::to_vec(&self).expect("a parcel is plain data")
    }

    fn unpack(bytes: Vec<u8>) -> Self {
        serde_json::from_str(&String::from_utf8_lossy(&bytes)).expect("a parcel comes as it was packed")
    }
}
