//! What is heard on the battlefield: feet, powder, steel and drums.

use super::track::{Noise, Track};

/// The modes of a round membrane.
const DRUMSKIN: [(f32, f32); 4] = [(1.0, 1.0), (1.59, 0.6), (2.14, 0.45), (2.65, 0.3)];
/// The modes of a free bar. A blade is not quite even, so some are doubled and beat.
const BLADE: [(f32, f32); 6] = [(1.0, 0.5), (2.76, 1.0), (2.79, 0.6), (5.4, 0.8), (5.46, 0.5), (8.93, 0.4)];
const HOLLOW: [(f32, f32); 2] = [(1.0, 1.0), (2.3, 0.45)];

/// Two paces by men who are not quite in step.
pub fn march(track: &mut Track) {
    for (pace, level) in [(0.0, 1.0), (0.28, 0.85)] {
        for _ in 0..7 {
            let at = pace + track.between(0.0, 0.05);
            let pitch = track.between(130.0, 260.0);
            track.rush(at, Noise::new(pitch, 0.02).sharpened(1.5).swelling(0.004), level);
            track.rush(at + 0.012, Noise::new(pitch * 7.0, 0.018).swelling(0.01), level * 0.25);
        }
        track.patter(pace + 0.03, pace + 0.17, 8, 4200.0, 0.25);
    }
    track.echo(0.1);
}

/// Two horses canter two strides, of three beats each.
pub fn hooves(track: &mut Track) {
    for (stride, level) in [(0.0, 1.0), (0.034, 0.45), (0.29, 0.9), (0.335, 0.4)] {
        for (beat, pitch, weight) in [(0.002, 640.0, 0.6), (0.075, 540.0, 0.7), (0.155, 450.0, 1.0)] {
            let at = stride + beat;
            let pitch = pitch * track.between(0.92, 1.08);
            let level = level * weight;
            track.ring(at, pitch, &HOLLOW, 0.009, level * 0.7);
            track.rush(at, Noise::new(140.0, 0.022).sharpened(1.5), level * 0.8);
            track.rush(at, Noise::new(1900.0, 0.008), level * 0.25);
        }
    }
    track.echo(0.12);
}

/// Most fire on the word, and the rest straggle after.
pub fn volley(track: &mut Track) {
    for musket in 0..16_u8 {
        let at = 0.002 + 0.36 * (f32::from(musket) / 15.0).powi(2) + track.between(0.0, 0.014);
        let pitch = track.between(900.0, 2200.0);
        let level = track.between(0.6, 1.0);
        track.blast(at, 1.4 / pitch, level * 1.6);
        track.rush(at, Noise::new(pitch, 0.016).gliding_to(500.0), level);
    }
    track.rush(0.0, Noise::new(320.0, 0.16).gliding_to(120.0).swelling(0.03), 0.7);
    track.overload(1.8);
    track.echo(0.4);
}

pub fn cannon(track: &mut Track) {
    track.blast(0.002, 0.009, 3.0);
    track.rush(0.002, Noise::new(1700.0, 0.028).gliding_to(400.0), 1.1);
    track.rush(0.002, Noise::new(380.0, 0.13).gliding_to(90.0), 1.4);
    track.ring(0.002, 58.0, &HOLLOW, 0.15, 1.3);
    track.rush(0.04, Noise::new(115.0, 0.4).gliding_to(45.0).swelling(0.12), 0.6);
    track.overload(1.4);
    track.echo(0.45);
}

/// The note falls as the ball goes by.
pub fn whistle(track: &mut Track) {
    for (pitch, sharpness, level) in [(1900.0, 140.0, 1.0), (3800.0, 90.0, 0.2), (1000.0, 1.5, 0.4)] {
        let air = Noise::new(pitch, 0.12).gliding_to(pitch * 0.36).sharpened(sharpness).swelling(0.3);
        track.rush(0.0, air, level);
    }
}

pub fn thud(track: &mut Track) {
    track.ring(0.002, 78.0, &HOLLOW, 0.05, 1.3);
    track.rush(0.002, Noise::new(420.0, 0.04).gliding_to(130.0), 1.5);
    track.overload(1.4);
    track.rush(0.01, Noise::new(1500.0, 0.05).swelling(0.02), 0.07);
    track.patter(0.07, 0.4, 22, 1300.0, 0.16);
    track.echo(0.1);
}

/// A heavy blow, splintering wood, and toy soldiers falling over.
pub fn impact(track: &mut Track) {
    track.blast(0.002, 0.004, 1.6);
    track.ring(0.002, 92.0, &HOLLOW, 0.06, 1.1);
    track.rush(0.002, Noise::new(900.0, 0.05).gliding_to(220.0), 1.1);
    track.patter(0.004, 0.16, 26, 2000.0, 1.1);
    for (at, pitch, level) in [(0.15, 880.0, 0.3), (0.23, 1180.0, 0.26), (0.29, 760.0, 0.2), (0.39, 1020.0, 0.13)] {
        track.ring(at, pitch, &HOLLOW, 0.012, level);
    }
    track.overload(1.5);
    track.echo(0.22);
}

/// Sharper than a gun, with singing fragments and falling earth.
pub fn burst(track: &mut Track) {
    track.blast(0.002, 0.004, 3.0);
    track.rush(0.002, Noise::new(3000.0, 0.07).gliding_to(500.0), 1.3);
    track.rush(0.002, Noise::new(480.0, 0.19).gliding_to(70.0), 1.3);
    track.ring(0.002, 72.0, &HOLLOW, 0.09, 0.9);
    track.overload(1.4);
    for (at, pitch) in [(0.05, 3600.0), (0.13, 2700.0)] {
        track.rush(at, Noise::new(pitch, 0.08).gliding_to(pitch * 0.45).sharpened(70.0).swelling(0.03), 0.14);
    }
    track.patter(0.25, 1.15, 40, 1700.0, 0.22);
    track.echo(0.35);
}

/// Blades meet and slide, over a scuffle.
pub fn clash(track: &mut Track) {
    track.rush(0.0, Noise::new(280.0, 0.11).swelling(0.1), 0.25);
    for (at, pitch, level) in [(0.002, 940.0, 1.0), (0.13, 1210.0, 0.7), (0.21, 790.0, 0.5), (0.37, 1060.0, 0.9)] {
        track.ring(at, pitch, &BLADE, 0.12, level * 0.3);
        track.rush(at, Noise::new(4500.0, 0.006), level);
        track.rush(at, Noise::new(pitch * 4.0, 0.03).gliding_to(pitch * 7.0).sharpened(5.0), level * 0.3);
    }
    track.echo(0.2);
}

/// The stick, the head of a deep field drum, and the gut snares rattling just after.
fn stroke(track: &mut Track, at: f32, level: f32) {
    let pitch = track.between(182.0, 190.0);
    track.rush(at, Noise::new(1700.0, 0.003), level * 0.7);
    track.ring(at, pitch, &DRUMSKIN, 0.035, level * 0.5);
    track.rush(at + 0.002, Noise::new(3300.0, 0.036).gliding_to(2200.0), level * 0.6);
}

/// A flam, three light taps and another flam.
pub fn tattoo(track: &mut Track) {
    for (at, level) in [(0.002, 0.3), (0.026, 1.0), (0.23, 0.55), (0.3, 0.5), (0.37, 0.62), (0.46, 0.3), (0.484, 1.0)] {
        stroke(track, at, level);
    }
    track.echo(0.16);
}

/// Each hand plays a stroke and its weaker bounce.
pub fn roll(track: &mut Track) {
    const STROKES: u8 = 22;
    for index in 0..STROKES {
        let progress = f32::from(index) / f32::from(STROKES - 1);
        let hand = if index % 2 == 0 { 0.8 } else { 1.0 };
        let at = 0.7 * progress + track.between(0.001, 0.005);
        stroke(track, at, hand * (0.14 + 0.86 * progress * progress));
    }
    track.echo(0.12);
}
