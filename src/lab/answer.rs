//! What a comparison comes to, in plain words.

use super::{Comparison, Tally};
use crate::{
    rules::side::Side,
    words::{capitalised, count},
};

/// A change in the length or the cost of a battle is worth a mention from this share of it.
const NOTABLE: f64 = 0.1;

fn in_a_hundred(tally: &Tally) -> i64 {
    (100.0 * tally.win_rate(Side::Red).rate()).round() as i64
}

impl Comparison {
    /// Red's wins against those of the first trial.
    pub fn verdict(&self, trial: usize) -> String {
        let change = in_a_hundred(&self.trials[trial].tally) - in_a_hundred(&self.trials[0].tally);
        match self.difference(trial) {
            None if trial == 0 => "the baseline".into(),
            None => String::new(),
            Some((_, true)) => "could be chance".into(),
            Some(_) => format!("{} {} in 100, not by chance", change.abs(), if change < 0 { "fewer" } else { "more" }),
        }
    }

    /// About the trial that differs most from the first. It is empty until both have games.
    pub fn answer(&self) -> String {
        let differences = (0..self.trials.len()).filter_map(|trial| Some((trial, self.difference(trial)?)));
        let Some((trial, (_, is_chance))) = differences.max_by(|(_, a), (_, b)| a.0.abs().total_cmp(&b.0.abs())) else {
            return String::new();
        };
        let [first, this] = [0, trial].map(|index| &self.trials[index]);
        let [before, after] = [first, this].map(|trial| in_a_hundred(&trial.tally));
        let baseline = if self.is_a_what_if() { "as it is".into() } else { format!("with “{}”", first.label) };
        let judgement = match (is_chance, self.trials.len()) {
            (true, 2) => "Luck alone could do that.",
            (true, _) => "That is the widest gap, and luck alone could do it.",
            (false, 2) => "That is more than luck.",
            (false, _) => "That is the widest gap, and more than luck.",
        };
        let wins = format!(
            "With “{}”, {} won {} in 100, against {before} {baseline}. {judgement}",
            this.label,
            self.sides[Side::Red],
            count(after, "game"),
        );
        let changed = |of: fn(&Tally) -> u64| {
            let [before, after] = [first, this].map(|trial| trial.tally.a_game(of(&trial.tally)));
            ((after - before).abs() > NOTABLE * before).then_some((after, before))
        };
        let lasted = changed(|it| it.rounds).map(|(now, then)| format!("lasted {now:.1} rounds instead of {then:.1}"));
        let cost = changed(|it| it.losses.0.iter().sum())
            .map(|(now, then)| format!("cost {now:.0} figures instead of {then:.0}"));
        match lasted.into_iter().chain(cost).collect::<Vec<_>>().join(", and ") {
            besides if besides.is_empty() => wins,
            besides => format!("{wins} {}", capitalised(&format!("a game {besides}."))),
        }
    }
}
