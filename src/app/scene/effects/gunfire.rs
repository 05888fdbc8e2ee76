//! What a cannon shot sets off, from the muzzle to where the ball comes down.

use bevy::{math::vec2, prelude::*};

use super::{BARREL, BLAST, CLOD, CRATER, DUST, EARTH, SHARD, SOOT, Stagehand, WIND};
use crate::{
    app::{
        playback::ShotScene,
        scene::{Layer, Trajectory, particles::Particle},
    },
    rules::gun::ShotOutcome,
};

impl Stagehand<'_, '_, '_> {
    pub(super) fn discharge(&mut self, scene: &ShotScene) {
        let path = Trajectory::new(scene, self.position.board());
        let muzzle = path.from + path.heading() * 40.0 - Vec2::Y * 9.0;
        self.flash(muzzle, path.heading(), 1.1, 0.0);
        for puff in (0..5_u8).map(f32::from) {
            self.smoke(muzzle, path.heading() * 9.0 * puff - Vec2::Y * 26.0, 0.56, Color::WHITE, 0.04 * puff);
        }
        // Some hangs over the gun, and drifts off while the cards are turned.
        for wisp in (0..2_u8).map(f32::from) {
            let hanging = Particle::new(Layer::Smoke, muzzle - Vec2::Y * 34.0, 4.0).growing(0.3, 0.8).after(0.3 * wisp);
            let travel = WIND * 2.6 + self.stray(24.0);
            self.show(super::SMOKE[1], Particle { travel, fading: 1.7, ..hanging });
        }
    }

    pub(super) fn throw_up_earth(&mut self, at: Vec2, size: f32) {
        let spout = Particle::new(Layer::Ball, at, 0.9 * size);
        self.show(EARTH, Particle { size: (vec2(0.9, 0.3) * size, vec2(1.6, 1.7) * size), ..spout });
        self.show(CRATER, Particle { fading: 0.3, ..Particle::new(Layer::Crater, at, 3.0).growing(size, size) });
        self.scatter(CLOD, at, 7, 45.0 * size);
        self.smoke(at, Vec2::ZERO, 0.45 * size, DUST, 0.2);
    }

    fn blast(&mut self, at: Vec2, size: f32) {
        self.show(BLAST, Particle::new(Layer::Ball, at - Vec2::Y * 8.0, 0.5).growing(0.3 * size, size));
        self.scatter(CLOD, at, 6, 55.0 * size);
        (0..3).for_each(|_| self.smoke(at, Vec2::NEG_Y * 20.0, 0.5 * size, Color::srgb(0.7, 0.68, 0.66), 0.15));
    }

    fn burst(&mut self, at: Vec2, heading: Vec2) {
        self.show(BLAST, Particle::new(Layer::Ball, at - Vec2::Y * 14.0, 0.55).growing(0.4, 1.35));
        self.scatter(SHARD, at, 9, 80.0);
        // The barrel is thrown clear, and lies there.
        let travel = heading * 44.0 + Vec2::Y * 6.0;
        let lying = heading.to_angle() + 0.35;
        let thrown = Particle::new(Layer::Ball, at, 0.6).growing(1.2, 1.2);
        self.show(BARREL, Particle { travel, toss: 46.0, angle: (lying - 6.3, lying), fading: 0.01, ..thrown });
        let fallen = Particle::new(Layer::Ball, at + travel, 1.9).growing(1.2, 1.2).after(0.6);
        self.show(BARREL, Particle { angle: (lying, lying), fading: 0.2, ..fallen });
        for puff in (0..7_u8).map(f32::from) {
            self.smoke(at - Vec2::Y * 20.0, Vec2::NEG_Y * 9.0 * puff, 0.7, SOOT, 0.07 * puff);
        }
    }

    pub(super) fn impact(&mut self, scene: &ShotScene) {
        let path = Trajectory::new(scene, self.position.board());
        let at = path.landing();
        let calibre = if scene.is_cannon { 1.0 } else { 0.5 };
        if scene.explodes() {
            let under_the_card = path.card(scene.row.len() - 1);
            self.blast(under_the_card, 1.15);
            self.throw_up_earth(under_the_card, 0.8);
        }
        match scene.shot.outcome {
            ShotOutcome::Burst if scene.fizzles() => self.smoke(at - Vec2::Y * 20.0, Vec2::ZERO, 0.4, SOOT, 0.0),
            ShotOutcome::Burst => self.burst(at, path.heading()),
            _ if scene.explodes() => {}
            _ if scene.shot.struck.is_some() => self.blast(at, calibre),
            // A ball that clears the target skips away and is lost.
            ShotOutcome::Miss => {
                let skip = Particle::new(Layer::Ball, at, 0.6).growing(calibre, calibre);
                self.show("effects/ball", Particle { travel: path.heading() * 60.0, toss: 16.0, ..skip });
                self.smoke(at, -WIND * 0.6, 0.34 * calibre, DUST, 0.0);
            }
            _ => self.throw_up_earth(at, calibre),
        }
    }

    pub(super) fn mark_fall(&mut self, scene: &ShotScene) {
        let at = Trajectory::new(scene, self.position.board()).landing() + self.stray(24.0);
        if scene.shot.outcome == ShotOutcome::Burst || scene.shot.struck.is_some() {
            self.show(BLAST, Particle::new(Layer::Ball, at, 0.35).growing(0.2, 0.55));
        } else {
            let spout = Particle::new(Layer::Ball, at, 0.45);
            self.show(EARTH, Particle { size: (vec2(0.5, 0.2), vec2(0.9, 1.0)), ..spout });
            self.show(CRATER, Particle { fading: 0.3, ..Particle::new(Layer::Crater, at, 5.0).growing(0.5, 0.5) });
        }
    }
}
