//! A comparison whose games are played in the background.

use std::task::Poll;

use serde::{Deserialize, Serialize};

use crate::{
    ai::Seats,
    app::base::awake::Awake,
    content::Start,
    lab::{Batch, Comparison, Tally},
    platform::{Job, Lane, Pending},
};

pub struct Experiment {
    /// As far as it has got.
    pub comparison: Comparison,
    /// Each with the place of its trial.
    running: Vec<(usize, Pending<Series>)>,
}

/// The games of one trial.
#[derive(Serialize, Deserialize)]
pub struct Series {
    start: Start,
    seats: Seats,
    first_seed: u64,
    games: u64,
}

impl Series {
    pub fn of(batch: &Batch, games: u64) -> Self {
        Self { start: batch.start.clone(), seats: batch.seats.clone(), first_seed: batch.first_seed, games }
    }
}

impl Job for Series {
    type Report = Vec<Tally>;

    const LANE: Lane = Lane::Lab;

    fn run(self) -> impl Iterator<Item = Vec<Tally>> + Send + 'static {
        let Self { start, seats, first_seed, games } = self;
        let batch = Batch::new(start, seats, first_seed);
        let stride = batch.stride();
        (0..games).step_by(stride as usize).map(move |first| batch.tallies(first..games.min(first + stride)))
    }
}

impl Experiment {
    pub fn begin(comparison: Comparison) -> Self {
        let series = comparison.trials.iter().map(|trial| Series::of(&trial.batch, comparison.games));
        Self { running: series.map(Pending::start).enumerate().collect(), comparison }
    }

    pub fn is_running(&self) -> bool {
        !self.running.is_empty()
    }

    pub fn cancel(&mut self) {
        self.running.clear();
    }

    pub fn collect(&mut self, awake: &mut Awake) {
        self.running.retain_mut(|(place, series)| {
            let trial = &mut self.comparison.trials[*place];
            while let Poll::Ready(report) = series.poll() {
                awake.keep();
                let Some(games) = report else { return false };
                trial.add(games);
            }
            trial.tally.games < self.comparison.games
        });
    }

    pub fn progress_in_words(&self) -> String {
        let (played, whole) = self.comparison.progress();
        format!("{played} of {whole} games{}", if !self.is_running() && played < whole { ", cancelled" } else { "" })
    }
}
