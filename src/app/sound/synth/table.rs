//! What the players handle: cards and dice on a wooden table.

use super::track::{Noise, Track};

const BOARDS: [(f32, f32); 3] = [(1.0, 1.0), (1.83, 0.7), (3.1, 0.45)];
const IVORY: [(f32, f32); 3] = [(1.0, 1.0), (1.47, 0.7), (2.21, 0.4)];

fn knock(track: &mut Track, at: f32, level: f32) {
    track.ring(at, 190.0, &BOARDS, 0.014, level);
}

/// It slides off the pack, and its corner snaps down.
pub fn card(track: &mut Track) {
    track.rush(0.0, Noise::new(2600.0, 0.012).gliding_to(5200.0).swelling(0.05), 0.28);
    track.rush(0.062, Noise::new(3100.0, 0.004).sharpened(1.4), 1.0);
    track.rush(0.066, Noise::new(1000.0, 0.011), 0.4);
    knock(track, 0.066, 0.16);
}

/// A riffle that quickens, the halves pushed together, and two taps to square the pack.
pub fn shuffle(track: &mut Track) {
    let mut at = 0.01;
    while at < 0.46 {
        let flick = Noise::new(track.between(1900.0, 3300.0) + 2000.0 * at, 0.0025).sharpened(1.6);
        let level = track.between(0.5, 1.0) * (0.5 + at);
        track.rush(at, flick, level);
        track.rush(at, Noise::new(650.0, 0.004), level * 0.3);
        at += track.between(0.7, 1.3) * (0.022 - 0.03 * at);
    }
    track.rush(0.46, Noise::new(4200.0, 0.025).gliding_to(2000.0).swelling(0.09), 0.26);
    for (at, level) in [(0.68, 0.6), (0.78, 0.45)] {
        track.rush(at, Noise::new(1500.0, 0.005), level);
        knock(track, at, level * 0.6);
    }
}

/// Each bounce is lower and sooner than the last.
pub fn dice(track: &mut Track) {
    for (mut at, pitch) in [(0.002, 2350.0), (0.031, 2900.0), (0.074, 2620.0)] {
        let mut flight = track.between(0.1, 0.125);
        let mut level = 1.0;
        while flight > 0.012 {
            let face = track.between(0.92, 1.08);
            let force = level * track.between(0.7, 1.0);
            track.ring(at, pitch * face, &IVORY, 0.004, force * 0.5);
            track.rush(at, Noise::new(1300.0, 0.004).sharpened(2.0), force * 0.6);
            knock(track, at, force * 0.3);
            at += flight;
            flight *= track.between(0.66, 0.82);
            level *= 0.78;
        }
    }
}
