//! Writing to the disk without holding up a frame.

use super::awake::Awake;
use crate::{content::Problems, platform::Chore};

/// It writes one thing at a time, so that an older state cannot land after a newer.
#[derive(Default)]
pub struct Scribe {
    writing: Option<Chore<Result<(), Problems>>>,
    is_failing: bool,
}

impl Scribe {
    pub fn is_idle(&self) -> bool {
        self.writing.is_none()
    }

    pub fn begin(&mut self, write: impl FnOnce() -> Result<(), Problems> + Send + 'static) {
        self.finish();
        self.writing = Some(Chore::begin(write));
    }

    pub fn finish(&mut self) {
        self.writing.take().map(Chore::finish);
    }

    /// Keeps the window awake until the writing is done. A disk that stays full is reported once.
    pub fn fresh_trouble(&mut self, awake: &mut Awake) -> Option<Problems> {
        self.writing.as_ref()?;
        awake.keep();
        let result = self.writing.take_if(|writing| writing.is_done())?.finish();
        let was_failing = std::mem::replace(&mut self.is_failing, result.is_err());
        result.err().filter(|_| !was_failing)
    }
}
