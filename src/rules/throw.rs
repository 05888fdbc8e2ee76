//! A die, and what is added to it.

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Aim,
    Height,
    Marksmen,
    Leader,
    Cover,
    Column,
    Flank,
    Charge,
    Type,
    Fury,
    Uphill,
    SquareAgainstHorse,
    HorseAgainstSquare,
    Tired,
    EnemyShaken,
    Elite,
    Poor,
    Support,
    Weak,
    Spent,
    HeavyBlow,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Reason::Aim => "standing to fire",
            Reason::Height => "from above",
            Reason::Marksmen => "marksmen",
            Reason::Leader => "leader",
            Reason::Cover => "cover",
            Reason::Column => "in column",
            Reason::Flank => "flank or rear",
            Reason::Charge => "mounted charge",
            Reason::Type => "unit type",
            Reason::Fury => "fury",
            Reason::Uphill => "uphill",
            Reason::SquareAgainstHorse => "square against horse",
            Reason::HorseAgainstSquare => "horse against square",
            Reason::Tired => "tired",
            Reason::EnemyShaken => "enemy shaken",
            Reason::Elite => "elite",
            Reason::Poor => "poor",
            Reason::Support => "support",
            Reason::Weak => "half strength",
            Reason::Spent => "army spent",
            Reason::HeavyBlow => "heavy blow",
        })
    }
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Throw {
    base: i8,
    hardest: i8,
    pub modifiers: ArrayVec<(i8, Reason), 12>,
}

impl Throw {
    pub fn needing(base: i8) -> Self {
        Self { base, hardest: 7, modifiers: ArrayVec::new() }
    }

    pub fn with(mut self, applies: bool, amount: i8, reason: Reason) -> Self {
        if applies && amount != 0 {
            self.modifiers.push((amount, reason));
        }
        self
    }

    /// A 6 succeeds, whatever is taken from it.
    pub fn always_possible(self) -> Self {
        Self { hardest: 6, ..self }
    }

    /// The least score that succeeds. A 1 never does, and 7 cannot be thrown.
    pub fn needs(&self) -> u8 {
        let bonus: i8 = self.modifiers.iter().map(|(amount, _)| amount).sum();
        (self.base - bonus).clamp(2, self.hardest) as u8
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
