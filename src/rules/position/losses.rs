//! What an army has lost, and to what.

use serde::Serialize;

use crate::rules::{event::Cause, strength::Sp};

/// A heading in the account of an army's losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LostTo {
    /// The event log gives an ambush or a sniper as small arms, and released saves hold that log.
    SpecialCards,
    #[serde(untagged)]
    Arms(Cause),
}

impl LostTo {
    pub const ALL: [LostTo; 6] = [
        LostTo::Arms(Cause::SmallArms),
        LostTo::Arms(Cause::Melee),
        LostTo::Arms(Cause::Gun),
        LostTo::Arms(Cause::Burst),
        LostTo::Arms(Cause::Capture),
        LostTo::SpecialCards,
    ];

    pub fn name(self) -> &'static str {
        match self {
            LostTo::Arms(cause) => cause.name(),
            LostTo::SpecialCards => "special cards",
        }
    }

    /// Its place in `ALL`.
    pub fn index(self) -> usize {
        match self {
            LostTo::Arms(cause) => cause as usize,
            LostTo::SpecialCards => Cause::ALL.len(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    figures: [Sp; LostTo::ALL.len()],
    /// Their sum, which is wanted after every change.
    fallen: Sp,
    pub rallied: Sp,
}

impl Losses {
    pub fn to(&self, heading: LostTo) -> Sp {
        self.figures[heading.index()]
    }

    /// Less those who have come back.
    pub fn total(&self) -> Sp {
        self.fallen - self.rallied
    }

    pub(super) fn add(&mut self, heading: LostTo, sp: Sp) {
        self.figures[heading.index()] += sp;
        self.fallen += sp;
    }
}
