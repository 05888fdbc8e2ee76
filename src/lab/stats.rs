//! How far a counted rate can be trusted.

/// The normal deviate that leaves 2.5% in each tail.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Proportion {
    pub count: u64,
    pub of: u64,
}

impl Proportion {
    pub fn rate(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }

    /// Wilson's 95% interval, which holds up near 0 and 1 and for few trials.
    pub fn interval(self) -> [f64; 2] {
        if self.of == 0 {
            return [0.0, 1.0];
        }
        let rate = self.rate();
        let trials = self.of as f64;
        let half = Z * (rate * (1.0 - rate) / trials + Z * Z / (4.0 * trials * trials)).sqrt();
        [-half, half].map(|half| ((rate + Z * Z / (2.0 * trials) + half) / (1.0 + Z * Z / trials)).clamp(0.0, 1.0))
    }

    /// Whether Newcombe's 95% interval for the difference leaves out zero.
    pub fn differs_from(self, other: Self) -> bool {
        let (high, low) = if self.rate() > other.rate() { (self, other) } else { (other, self) };
        high.rate() - low.rate() > (high.rate() - high.interval()[0]).hypot(low.interval()[1] - low.rate())
    }
}
