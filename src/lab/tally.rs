use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Proportion;
use crate::rules::{
    campaign::Situation,
    event::Ending,
    position::{LostTo, Position},
    side::{PerSide, Side},
};

/// Totals over some games. Serialised, it is the JSON of `sim`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    pub wins: PerSide<u64>,
    pub draws: u64,
    pub decisions: u64,
    /// One a game, except in campaigns. The rest are totals over these.
    pub battles: u64,
    /// Battles that ended with an army broken.
    pub broken: u64,
    /// And those that a victory line or `otherwise` decided.
    pub missions: u64,
    pub rounds: u64,
    pub shots: u64,
    /// Units activated.
    pub activations: PerSide<u64>,
    /// In each battle, the most enemy units that were activated in a row.
    pub longest_waits: PerSide<u64>,
    pub losses: PerSide<u64>,
    #[serde(serialize_with = "by_cause", deserialize_with = "from_causes")]
    pub losses_by_cause: [u64; LostTo::ALL.len()],
}

fn by_cause<S: Serializer>(losses: &[u64; LostTo::ALL.len()], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(LostTo::ALL.iter().zip(losses))
}

fn from_causes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[u64; LostTo::ALL.len()], D::Error> {
    let losses = BTreeMap::<String, u64>::deserialize(deserializer)?;
    let lost_to = |cause| losses.get(serde_json::to_value(cause).ok()?.as_str()?).copied();
    Ok(LostTo::ALL.map(|cause| lost_to(cause).unwrap_or(0)))
}

impl Tally {
    /// One finished game.
    pub fn of(position: &Position, decisions: u64) -> Self {
        let winner = position.outcome.and_then(|outcome| outcome.winner);
        Self {
            games: 1,
            battles: 1,
            wins: PerSide::from_fn(|side| u64::from(winner == Some(side))),
            draws: u64::from(winner.is_none()),
            decisions,
            broken: u64::from(position.outcome.is_some_and(|outcome| outcome.reason == Ending::Broken)),
            missions: u64::from(position.outcome.is_some_and(|outcome| outcome.reason == Ending::Mission)),
            rounds: position.turn.into(),
            shots: position.shots.0.into_iter().map(u64::from).sum(),
            activations: PerSide(position.tempo.activations.0.map(u64::from)),
            longest_waits: PerSide(position.tempo.longest_wait.0.map(u64::from)),
            losses: PerSide::from_fn(|side| position.losses[side].total().0.into()),
            losses_by_cause: LostTo::ALL
                .map(|cause| position.losses.0.iter().map(|lost| u64::from(lost.to(cause).0)).sum()),
        }
    }

    /// One campaign, from the totals of its battles and its orders on the map.
    pub fn of_campaign(situation: &Situation, battles: Tally, orders: u64) -> Self {
        let winner = situation.outcome.and_then(|outcome| outcome.winner);
        let wins = PerSide::from_fn(|side| u64::from(winner == Some(side)));
        Self { games: 1, wins, draws: u64::from(winner.is_none()), decisions: battles.decisions + orders, ..battles }
    }

    pub fn merged(self, other: Self) -> Self {
        let both = |a: PerSide<u64>, b: PerSide<u64>| PerSide::from_fn(|side: Side| a[side] + b[side]);
        Self {
            games: self.games + other.games,
            battles: self.battles + other.battles,
            wins: both(self.wins, other.wins),
            draws: self.draws + other.draws,
            decisions: self.decisions + other.decisions,
            broken: self.broken + other.broken,
            missions: self.missions + other.missions,
            rounds: self.rounds + other.rounds,
            shots: self.shots + other.shots,
            activations: both(self.activations, other.activations),
            longest_waits: both(self.longest_waits, other.longest_waits),
            losses: both(self.losses, other.losses),
            losses_by_cause: std::array::from_fn(|cause| self.losses_by_cause[cause] + other.losses_by_cause[cause]),
        }
    }

    pub fn win_rate(&self, side: Side) -> Proportion {
        Proportion { count: self.wins[side], of: self.games }
    }

    /// A total as its mean over the games.
    pub fn a_game(&self, total: u64) -> f64 {
        total as f64 / self.games.max(1) as f64
    }

    pub fn activation_share(&self, side: Side) -> f64 {
        self.activations[side] as f64 / self.activations.0.iter().sum::<u64>().max(1) as f64
    }

    pub fn longest_wait(&self, side: Side) -> f64 {
        self.longest_waits[side] as f64 / self.battles.max(1) as f64
    }

    /// The fraction of all losses that had this cause.
    pub fn share(&self, cause: LostTo) -> f64 {
        self.losses_by_cause[cause.index()] as f64 / self.losses_by_cause.iter().sum::<u64>().max(1) as f64
    }
}
