//! The likely result of a campaign's battle, found by having regulars fight it many times.

use super::play_on;
use crate::{
    ai::{Player, Seats},
    rules::{
        battle::Battle,
        campaign::Prospect,
        side::{PerSide, Side},
    },
    words::count,
};

/// Their seeds are fixed, and so say nothing of the cards that the real battle will have.
pub const TRIALS: u64 = 60;

pub struct Forecast {
    pub prospect: Prospect,
    trials: u64,
    /// The attacker's.
    wins: u64,
    losses: PerSide<u64>,
}

impl Forecast {
    pub fn new(prospect: Prospect) -> Self {
        Self { prospect, trials: 0, wins: 0, losses: PerSide::default() }
    }

    /// Fights up to so many more. Whether any are left.
    pub fn advance(&mut self, trials: u64) -> bool {
        let regulars = Seats::new(Player::Regular, Player::Regular);
        for seed in self.trials..TRIALS.min(self.trials + trials) {
            let mut battle = Battle::new(self.prospect.set_up(seed), seed);
            play_on(&mut battle, &regulars, u64::MAX);
            let winner = battle.outcome().and_then(|outcome| outcome.winner);
            self.trials += 1;
            self.wins += u64::from(winner == Some(self.prospect.meeting.attacking_side));
            Side::BOTH
                .into_iter()
                .for_each(|side| self.losses[side] += u64::from(battle.position().losses[side].total().0));
        }
        self.trials < TRIALS
    }

    /// The attacker's, once all have been fought.
    pub fn chance(&self) -> Option<f32> {
        (self.trials == TRIALS).then(|| self.wins as f32 / TRIALS as f32)
    }

    /// A verdict, and the figures behind it.
    pub fn in_words(&self) -> Option<[String; 2]> {
        let verdict = match self.chance()? {
            ..0.2 => "The attack will very likely fail.",
            ..0.4 => "The attack will probably fail.",
            ..0.6 => "It could go either way.",
            ..0.8 => "The attack will probably succeed.",
            _ => "The attack will very likely succeed.",
        };
        let side = self.prospect.meeting.attacking_side;
        let [own, theirs] = [side, side.enemy()].map(|side| (self.losses[side] + TRIALS / 2) / TRIALS);
        let cost = count(own, "figure");
        Some([
            verdict.into(),
            format!("It won {} of {TRIALS} trials, losing about {cost} to their {theirs}.", self.wins),
        ])
    }
}
