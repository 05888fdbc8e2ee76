//! Writing to the disk without holding up a frame.

use bevy::tasks::{IoTaskPool, Task, block_on, futures::check_ready};

use super::awake::Awake;
use crate::content::Problems;

/// It writes one thing at a time, so that an older state cannot land after a newer.
#[derive(Default)]
pub struct Scribe {
    writing: Option<Task<Result<(), Problems>>>,
    is_failing: bool,
}

impl Scribe {
    pub fn is_idle(&self) -> bool {
        self.writing.is_none()
    }

    pub fn begin(&mut self, write: impl FnOnce() -> Result<(), Problems> + Send + 'static) {
        self.finish();
        self.writing = Some(IoTaskPool::get().spawn(async move { write() }));
    }

    pub fn finish(&mut self) {
        self.writing.take().map(block_on);
    }

    /// Keeps the window awake until the writing is done. A disk that stays full is reported once.
    pub fn fresh_trouble(&mut self, awake: &mut Awake) -> Option<Problems> {
        let writing = self.writing.as_mut()?;
        awake.keep();
        let result = check_ready(writing)?;
        self.writing = None;
        let was_failing = std::mem::replace(&mut self.is_failing, result.is_err());
        result.err().filter(|_| !was_failing)
    }
}
