//! Smoke, flame, earth and falling figures, set off by playback's cues.

mod gunfire;

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::{math::vec2, prelude::*};

use super::{Layer, Trajectory, particles::Particle, places, units::faces_left};
use crate::{
    app::{
        art::{Art, Picture, Shows},
        base::{frame::Frame, layout::BoardLayout},
        playback::{Cue, Cued, Playback, ShotPhase, ShotScene},
    },
    rules::{dealer::Generator, event::Event, ids::UnitId, position::Position, strength::Sp},
};

const SMOKE: [&str; 3] = ["effects/smoke-1", "effects/smoke-2", "effects/smoke-3"];
const FLASH: &str = "effects/flash";
const BLAST: &str = "effects/blast";
const EARTH: &str = "effects/earth";
const CRATER: &str = "effects/crater";
const CLOD: &str = "effects/clod";
const SHARD: &str = "effects/shard";
const BARREL: &str = "effects/burst-barrel";
const DUST: Color = Color::srgb(0.78, 0.68, 0.5);
const SOOT: Color = Color::srgb(0.24, 0.22, 0.22);
const WIND: Vec2 = vec2(16.0, -30.0);

pub fn plugin(app: &mut App) {
    app.add_message::<FallOfShot>()
        .add_systems(Update, stage_effects.in_set(Frame::Scene))
        .add_systems(Update, foresee_effects.in_set(Frame::Scene).run_if(resource_exists::<Art>));
}

/// A shot that is not played out, and only marks where it fell.
#[derive(Message)]
pub struct FallOfShot {
    pub table: Entity,
    pub scene: ShotScene,
}

pub fn pictures() -> impl Iterator<Item = Picture> {
    SMOKE
        .into_iter()
        .chain([FLASH, BLAST, EARTH, CRATER, CLOD, SHARD, BARREL, "effects/ball", "effects/sabres"])
        .map(Picture::Drawing)
}

fn foresee_effects(tables: Query<(), Added<Playback>>, mut art: ResMut<Art>) {
    if !tables.is_empty() {
        art.foresee(pictures());
    }
}

pub fn stage_effects(
    mut cues: MessageReader<Cued>,
    mut falls: MessageReader<FallOfShot>,
    tables: Query<&Playback>,
    mut commands: Commands,
    mut cues_seen: Local<u64>,
) {
    let mut generator = || {
        *cues_seen += 1;
        Generator::new(*cues_seen, 0)
    };
    for &FallOfShot { table, ref scene } in falls.read() {
        if let Ok(position) = tables.get(table).map(Playback::shown) {
            Stagehand { commands: &mut commands, table, position, generator: generator() }.mark_fall(scene);
        }
    }
    for &Cued { table, ref cue } in cues.read() {
        let Ok(playback) = tables.get(table) else { continue };
        let mut stage =
            Stagehand { commands: &mut commands, table, position: playback.shown(), generator: generator() };
        match (cue, playback.shot()) {
            (&Cue::Event(Event::Volley { unit, target, .. } | Event::Fusillade { unit, target, .. }), _) => {
                stage.volley(unit, target)
            }
            (&Cue::Event(Event::Melee { charger, defender, .. }), _) => stage.clash(charger, defender),
            (&Cue::Event(Event::Loss { unit, sp, .. }), _) => stage.topple(unit, sp),
            (Cue::Shot(ShotPhase::Fire), Some(scene)) if scene.is_cannon => stage.discharge(scene),
            (Cue::Shot(ShotPhase::Fire), Some(scene)) => stage.volley(scene.shot.unit, scene.shot.target),
            (&Cue::Shot(ShotPhase::Bounce(card)), Some(scene)) => {
                stage.throw_up_earth(Trajectory::new(scene, playback.shown().board()).card(card), 0.7)
            }
            (Cue::Shot(ShotPhase::Impact), Some(scene)) => stage.impact(scene),
            _ => {}
        }
    }
}

struct Stagehand<'a, 'w, 's> {
    commands: &'a mut Commands<'w, 's>,
    table: Entity,
    position: &'a Position,
    generator: Generator,
}

impl Stagehand<'_, '_, '_> {
    fn spawn(&mut self, picture: Picture, tint: Color, particle: Particle) {
        self.commands.spawn((
            Shows(picture),
            Sprite { color: tint.with_alpha(0.0), ..default() },
            particle,
            ChildOf(self.table),
        ));
    }

    fn show(&mut self, drawing: &'static str, particle: Particle) {
        self.spawn(Picture::Drawing(drawing), Color::WHITE, particle);
    }

    fn centre(&self, unit: UnitId) -> Vec2 {
        BoardLayout(self.position.board()).centre(self.position.unit(unit).cell)
    }

    fn stray(&mut self, reach: f32) -> Vec2 {
        Vec2::from_angle(self.generator.fraction() * TAU) * reach * (0.3 + 0.7 * self.generator.fraction())
    }

    fn smoke(&mut self, from: Vec2, push: Vec2, size: f32, tint: Color, delay: f32) {
        let picture = Picture::Drawing(SMOKE[self.generator.below(SMOKE.len())]);
        let puff = Particle::new(Layer::Smoke, from, 1.2 + 0.6 * self.generator.fraction())
            .growing(size * 0.3, size)
            .after(delay);
        let travel = push + WIND + self.stray(size * 26.0);
        self.spawn(picture, tint, Particle { travel, fading: 0.8, ..puff });
    }

    fn flash(&mut self, muzzle: Vec2, heading: Vec2, size: f32, delay: f32) {
        let flash = Particle::new(Layer::Ball, muzzle, 0.16).growing(size * 0.8, size).after(delay);
        self.show(FLASH, Particle { angle: (heading.to_angle(), heading.to_angle()), ..flash });
    }

    fn scatter(&mut self, drawing: &'static str, from: Vec2, count: usize, reach: f32) {
        for _ in 0..count {
            let travel = self.stray(reach) * vec2(1.0, 0.5);
            let toss = reach * (0.5 + self.generator.fraction());
            self.show(
                drawing,
                Particle { travel, toss, angle: (0.0, 7.0), fading: 0.2, ..Particle::new(Layer::Ball, from, 0.75) },
            );
        }
    }

    fn volley(&mut self, unit: UnitId, target: UnitId) {
        let from = self.centre(unit);
        let state = *self.position.unit(unit);
        let heading = (self.centre(target) - from).normalize_or(Vec2::X);
        let (men, gun) = places(self.position.spec(unit), state.drill, faces_left(self.position, unit, state.facing));
        let Some(firers) = gun.map(|gun| vec![gun; 5]).or(men[0].figure.has_firearm().then_some(men)) else {
            return self.throw(from, self.centre(target));
        };
        for man in firers.into_iter().take(state.strength.0.clamp(3, 6).into()) {
            let muzzle = from + man.at + vec2(if man.figure.faces_left { -26.0 } else { 26.0 }, -35.0) * man.size;
            let delay = 0.1 + 0.18 * self.generator.fraction();
            self.flash(muzzle, heading, 0.3, delay);
            self.smoke(muzzle, heading * 30.0, 0.3, Color::WHITE, delay);
        }
    }

    /// Spears, stones and arrows.
    fn throw(&mut self, from: Vec2, to: Vec2) {
        for _ in 0..6 {
            let start = from + self.stray(24.0) - Vec2::Y * 20.0;
            let travel = to - from + self.stray(20.0);
            let flight = Particle::new(Layer::Ball, start, 0.5).after(0.2 * self.generator.fraction());
            let shaft = vec2(2.2, 0.28);
            self.show(
                CLOD,
                Particle {
                    travel,
                    toss: 34.0,
                    size: (shaft, shaft),
                    angle: (travel.to_angle(), travel.to_angle()),
                    fading: 0.1,
                    ..flight
                },
            );
        }
    }

    fn clash(&mut self, charger: UnitId, defender: UnitId) {
        let between = self.centre(charger).midpoint(self.centre(defender));
        for blow in 0..3_u8 {
            let at = between + self.stray(18.0) - Vec2::Y * 14.0;
            let delay = 0.08 + 0.2 * f32::from(blow);
            self.show(BLAST, Particle::new(Layer::Ball, at, 0.2).growing(0.1, 0.26).after(delay));
            self.smoke(between + Vec2::Y * 20.0, Vec2::ZERO, 0.3, Color::srgb(0.85, 0.76, 0.58), delay);
        }
    }

    fn topple(&mut self, unit: UnitId, sp: Sp) {
        let state = *self.position.unit(unit);
        let (men, _) = places(self.position.spec(unit), state.drill, faces_left(self.position, unit, state.facing));
        for man in men.into_iter().take(state.strength.0.into()).skip((state.strength - sp).0.into()) {
            let backwards = if man.figure.faces_left { 1.0 } else { -1.0 };
            let fall = Particle::new(Layer::Card, self.centre(unit) + man.at, 1.1).growing(man.size, man.size);
            let fall = Particle {
                angle: (0.0, backwards * FRAC_PI_2),
                travel: vec2(backwards * 12.0, 6.0),
                fading: 0.35,
                ..fall
            };
            self.spawn(Picture::Figure(man.figure), Color::WHITE, fall);
        }
    }
}
