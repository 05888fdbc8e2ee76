//! The method of moving weights that is called Adam: each goes by its mean slope, over how much that varies.

use crate::ai::Row;

/// Draws each weight towards nothing, so that one which matters little stays small.
const DECAY: f32 = 0.02;

pub struct Adam {
    slopes: Vec<Row>,
    squares: Vec<Row>,
    steps: i32,
}

impl Adam {
    pub fn new(rows: usize) -> Self {
        Self { slopes: vec![Row::default(); rows], squares: vec![Row::default(); rows], steps: 0 }
    }

    pub fn step(&mut self, weights: &mut [Row], slopes: &[Row], rate: f32) {
        self.steps += 1;
        // The means mean little at first.
        let rate = rate * (self.steps as f32 / 100.0).min(1.0);
        let means = self.slopes.as_flattened_mut().iter_mut().zip(self.squares.as_flattened_mut());
        for ((weight, slope), (mean, square)) in
            weights.as_flattened_mut().iter_mut().zip(slopes.as_flattened()).zip(means)
        {
            *mean += 0.1 * (slope - *mean);
            *square += 0.005 * (slope * slope - *square);
            *weight += rate * (*mean / (square.sqrt() + 1e-3) - DECAY * *weight);
        }
    }
}
