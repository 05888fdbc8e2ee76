//! Whom a game is being shown to.

use super::side::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Side(Side),
    /// Knows only what both sides do, as when two people share a screen and neither is deciding.
    Onlooker,
    /// Knows all that either side does. Not even he knows the cards and dice to come.
    Umpire,
}

impl Viewer {
    pub fn shares_secrets_of(self, side: Side) -> bool {
        self == Viewer::Umpire || self == Viewer::Side(side)
    }
}
