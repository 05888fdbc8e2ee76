//! A stretch of sound, and the few physical events from which every sound is mixed.
//!
//! Times are in seconds and pitches in hertz. A decay is the time to fall to 1/e.

use std::f32::consts::{PI, TAU};

use super::SAMPLE_RATE;

const RATE: f32 = SAMPLE_RATE as f32;
/// After this many decays an event is 52 dB down, and is dropped.
const AUDIBLE_DECAYS: f32 = 6.0;

fn count(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// What is left, after one sample, of something that decays.
fn retention(decay: f32) -> f32 {
    (-1.0 / (decay * RATE)).exp()
}

/// How far a filter that passes what is below `pitch` follows its input in one sample.
fn openness(pitch: f32) -> f32 {
    1.0 - retention(1.0 / (TAU * pitch))
}

/// Noise through a resonance, which may glide.
#[derive(Clone, Copy)]
pub struct Noise {
    from: f32,
    to: f32,
    /// The resonance's Q: under 1 is a hiss, over 20 almost a note.
    sharpness: f32,
    attack: f32,
    decay: f32,
}

impl Noise {
    pub fn new(pitch: f32, decay: f32) -> Self {
        Self { from: pitch, to: pitch, sharpness: 0.7, attack: 0.0003, decay }
    }

    pub fn gliding_to(self, to: f32) -> Self {
        Self { to, ..self }
    }

    pub fn sharpened(self, sharpness: f32) -> Self {
        Self { sharpness, ..self }
    }

    pub fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }
}

pub struct Track {
    samples: Vec<f32>,
    seed: u32,
}

/// Marsaglia's xorshift, from -1 to 1.
fn white(seed: &mut u32) -> f32 {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 17;
    *seed ^= *seed << 5;
    *seed as i32 as f32 / i32::MAX as f32
}

impl Track {
    pub fn silent(seconds: f32) -> Self {
        Self { samples: vec![0.0; count(seconds)], seed: 0x9e37_79b9 }
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * (white(&mut self.seed) + 1.0) / 2.0
    }

    /// As much of a span as lies inside the track.
    fn span(&mut self, at: f32, seconds: f32) -> &mut [f32] {
        let end = count(at + seconds).min(self.samples.len());
        &mut self.samples[count(at).min(end)..end]
    }

    /// A struck body. Each mode is a multiple of the pitch, with a strength; higher modes die sooner.
    pub fn ring(&mut self, at: f32, pitch: f32, modes: &[(f32, f32)], decay: f32, level: f32) {
        for &(multiple, strength) in modes {
            let decay = decay / multiple.sqrt();
            let (sin, cos) = (TAU * pitch * multiple / RATE).sin_cos();
            let sin = sin * retention(decay);
            let cos = cos * retention(decay);
            let mut x = level * strength;
            let mut y = 0.0;
            for sample in self.span(at, decay * AUDIBLE_DECAYS) {
                *sample += y;
                (x, y) = (x * cos - y * sin, x * sin + y * cos);
            }
        }
    }

    /// Rushing air, scraping or crumbling. A level is about as strong at any pitch.
    pub fn rush(&mut self, at: f32, noise: Noise, level: f32) {
        /// Samples between retunings of the filter.
        const BLOCK: usize = 64;
        let seconds = noise.attack + noise.decay * AUDIBLE_DECAYS;
        let attack = count(noise.attack);
        let fall = retention(noise.decay);
        let damping = 1.0 / noise.sharpness;
        let glide = (noise.to / noise.from).powf(BLOCK as f32 / (seconds * RATE));
        let mut seed = self.seed;
        let mut pitch = noise.from;
        let mut envelope = 0.0;
        let mut age = 0;
        let mut band_state = 0.0;
        let mut low_state = 0.0;
        let mut dulled = 0.0;
        for block in self.span(at, seconds).chunks_mut(BLOCK) {
            // A trapezoidal state-variable filter, which stays stable as it glides.
            let tuning = (PI * pitch / RATE).tan();
            let feedback = 1.0 / (1.0 + tuning * (tuning + damping));
            let gain = level * (damping / tuning).sqrt();
            // The resonance alone lets enough treble by to make a rumble hiss.
            let openness = openness(3.0 * pitch);
            for sample in block {
                let band = feedback * (band_state + tuning * (white(&mut seed) - low_state));
                band_state = 2.0 * band - band_state;
                low_state += 2.0 * tuning * band;
                age += 1;
                let risen = age as f32 / attack as f32;
                envelope = if age <= attack { risen * risen } else { envelope * fall };
                dulled += (band - dulled) * openness;
                *sample += dulled * gain * envelope;
            }
            pitch *= glide;
        }
        self.seed = seed;
    }

    /// Friedlander's blast wave: a step of pressure that lasts for `push`, then a longer suction.
    pub fn blast(&mut self, at: f32, push: f32, level: f32) {
        let mut envelope = level;
        let fall = retention(push);
        for (age, sample) in self.span(at, push * 2.0 * AUDIBLE_DECAYS).iter_mut().enumerate() {
            *sample += envelope * (1.0 - age as f32 / (push * RATE));
            envelope *= fall;
        }
    }

    /// Small things landing, thickest and loudest at first.
    pub fn patter(&mut self, from: f32, to: f32, grains: usize, pitch: f32, level: f32) {
        for _ in 0..grains {
            let lateness = self.between(0.0, 1.0).powi(2);
            let grain = Noise::new(pitch * self.between(0.5, 1.7), self.between(0.001, 0.005)).sharpened(2.5);
            let level = level * self.between(0.3, 1.0) * (1.0 - 0.85 * lateness);
            self.rush(from + (to - from) * lateness, grain, level);
        }
    }

    /// Rounds off whatever passes `ceiling`, which gives a bang overtones that small speakers can play.
    pub fn overload(&mut self, ceiling: f32) {
        for sample in &mut self.samples {
            *sample /= (1.0 + (*sample / ceiling) * (*sample / ceiling)).sqrt();
        }
    }

    /// Woods and hills send the sound back late, dull and smeared.
    pub fn echo(&mut self, level: f32) {
        let mut far = self.samples.clone();
        let mut dulled = 0.0;
        let openness = openness(1100.0);
        for sample in &mut far {
            dulled += (*sample - dulled) * openness;
            *sample = dulled;
        }
        // Schroeder's all-pass filters scatter each reflection without colouring it.
        for delay in [0.0071, 0.0193, 0.0317].map(count) {
            let mut line = vec![0.0; delay];
            for block in far.chunks_mut(delay) {
                for (sample, held) in block.iter_mut().zip(&mut line) {
                    let fed = *sample + 0.6 * *held;
                    *sample = *held - 0.6 * fed;
                    *held = fed;
                }
            }
        }
        for (delay, strength) in [(0.083, 0.8), (0.21, 0.6), (0.39, 0.4), (0.62, 0.2)] {
            for (sample, reflected) in self.samples.iter_mut().skip(count(delay)).zip(&far) {
                *sample += reflected * strength * level;
            }
        }
    }

    /// Takes out what is too low to hear, fades both ends so that neither clicks, and sets the peak.
    pub fn finish(self, peak: f32) -> Vec<f32> {
        let mut samples = self.samples;
        let mut drift = 0.0;
        let following = openness(28.0);
        for sample in &mut samples {
            drift += (*sample - drift) * following;
            *sample -= drift;
        }
        let fade_in = count(0.001);
        let fade_out = samples.len() / 12;
        for (age, sample) in samples.iter_mut().take(fade_in).enumerate() {
            *sample *= age as f32 / fade_in as f32;
        }
        for (left, sample) in samples.iter_mut().rev().take(fade_out).enumerate() {
            *sample *= left as f32 / fade_out as f32;
        }
        let gain = peak / samples.iter().fold(f32::EPSILON, |most, sample| most.max(sample.abs()));
        samples.iter_mut().for_each(|sample| *sample *= gain);
        samples
    }
}
