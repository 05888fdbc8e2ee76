//! Fits the veteran's judgement by temporal differences: each moment of a game is taught to foresee those that follow.

use std::sync::Arc;

use rayon::prelude::*;

use super::{
    Fit,
    adam::Adam,
    lesson::{Lesson, Terms, Trace},
};
use crate::{
    ai::{Judgement, Row},
    content::Problems,
    rules::{dealer::Generator, setup::Setup},
};

const GAMES_A_STEP: usize = 8;
/// How far a weight may move in the first steps. It falls to nothing at the end.
const RATE: f32 = 0.005;

/// It starts from nothing.
pub struct Schooling {
    battles: Vec<Arc<Setup>>,
    pub judgement: Judgement,
    adam: Adam,
    next_seed: u64,
}

impl Schooling {
    pub fn new(first_seed: u64) -> Result<Self, Problems> {
        let judgement = Judgement::unfitted(&mut Generator::new(first_seed, 0));
        Ok(Self { battles: super::battles()?, judgement, adam: Adam::new(Judgement::ROWS), next_seed: first_seed })
    }
}

impl Fit for Schooling {
    fn step(&mut self, progress: f32) -> u64 {
        // While it knows little, what happens is a better guide than its own opinion of the next moment.
        let ignorance = (1.0 - 6.0 * progress).max(0.0);
        let terms = Terms {
            independence: 0.2 + 0.5 * progress,
            curiosity: 0.3 - 0.15 * progress,
            for_a_unit: Trace { each_step: 0.96, of_luck: 0.7 + 0.3 * ignorance },
            for_the_battle: Trace { each_step: 0.96, of_luck: 0.9 },
        };
        let seed = |game: usize| self.next_seed.wrapping_add(game as u64);
        let lesson = |game| Lesson::played(&self.judgement, terms, &self.battles, seed(game)).slopes();
        let lessons: Vec<_> = (0..GAMES_A_STEP).into_par_iter().with_max_len(1).map(lesson).collect();
        self.next_seed = seed(GAMES_A_STEP);
        let mut slopes = vec![Row::default(); Judgement::ROWS];
        for lesson in &lessons {
            slopes.as_flattened_mut().iter_mut().zip(lesson.as_flattened()).for_each(|(sum, slope)| *sum += slope);
        }
        self.adam.step(&mut self.judgement.rows, &slopes, RATE * (1.0 - progress));
        GAMES_A_STEP as u64
    }

    /// JSON, with a line for each row.
    fn weights(&self) -> String {
        let rows: Vec<String> = self
            .judgement
            .rows
            .iter()
            .map(|row| format!("[{}]", row.map(|weight| format!("{weight:.3}")).join(",")))
            .collect();
        format!("{{\"rows\":[\n{}\n]}}\n", rows.join(",\n"))
    }
}
