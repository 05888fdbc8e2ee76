//! The steps of a sequence, and what the player is told of them.

/// The kinds of work that a stage does. The app has a system for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StageKind {
    Draw,
    Activate,
    Orders,
    Combat,
    End,
}

/// A step of a sequence, under the name that the player sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub name: &'static str,
    pub kind: StageKind,
}

pub(super) const fn stage(name: &'static str, kind: StageKind) -> Stage {
    Stage { name, kind }
}

/// What the cards allow at this moment, for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub title: String,
    pub sentence: String,
}

impl Caption {
    pub fn new(title: impl Into<String>, sentence: impl Into<String>) -> Self {
        Self { title: title.into(), sentence: sentence.into() }
    }
}
