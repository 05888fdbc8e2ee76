//! A die, and what is added to it.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! reasons {
    ($($reason:ident: $words:literal,)*) => {
        /// In the order in which they are listed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Reason {
            $($reason,)*
        }

        impl Reason {
            const ALL: [Reason; [$($words),*].len()] = [$(Reason::$reason),*];
        }

        impl fmt::Display for Reason {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str([$($words),*][*self as usize])
            }
        }
    };
}

reasons! {
    Type: "unit type",
    Support: "support",
    Aim: "standing to fire",
    Height: "from above",
    Marksmen: "marksmen",
    Tired: "tired",
    Leader: "leader",
    EnemyShaken: "enemy shaken",
    Fury: "fury",
    Cover: "cover",
    Uphill: "uphill",
    Column: "in column",
    SquareAgainstHorse: "square against horse",
    HorseAgainstSquare: "horse against square",
    Flank: "flank or rear",
    Charge: "mounted charge",
    Elite: "elite",
    Poor: "poor",
    Weak: "half strength",
    Spent: "army spent",
    HeavyBlow: "heavy blow",
}

/// A die as it fell, and the least score that succeeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub score: u8,
    pub needs: u8,
}

impl Roll {
    pub fn succeeds(self) -> bool {
        self.score >= self.needs
    }
}

/// A D6 throw with its modifiers. The odds shown to a player and the roll itself both use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    /// With the modifiers counted in, and before any limit.
    score: i8,
    hardest: i8,
    /// By reason.
    modifiers: [i8; Reason::ALL.len()],
}

impl Throw {
    pub fn needing(score: i8) -> Self {
        Self { score, hardest: 7, modifiers: Default::default() }
    }

    /// It has no branch, because the computer asks for millions of throws, and no processor can guess which apply.
    #[inline]
    pub fn with(mut self, applies: bool, amount: i8, reason: Reason) -> Self {
        let amount = amount * i8::from(applies);
        self.modifiers[reason as usize] += amount;
        self.score -= amount;
        self
    }

    pub fn modifiers(&self) -> impl Iterator<Item = (i8, Reason)> {
        self.modifiers.into_iter().zip(Reason::ALL).filter(|&(amount, _)| amount != 0)
    }

    /// A 6 succeeds, whatever is taken from it.
    pub fn always_possible(self) -> Self {
        Self { hardest: 6, ..self }
    }

    /// The least score that succeeds. A 1 never does, and 7 cannot be thrown.
    pub fn needs(&self) -> u8 {
        self.score.max(2).min(self.hardest) as u8
    }

    pub fn is_possible(&self) -> bool {
        self.needs() <= 6
    }

    pub fn chance(&self) -> f32 {
        f32::from(7 - self.needs()) / 6.0
    }

    pub fn rolled(&self, score: u8) -> Roll {
        Roll { score, needs: self.needs() }
    }
}
