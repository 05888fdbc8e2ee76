//! Sprites that move by themselves for a while, on their table's clock, and then go.

use bevy::prelude::*;

use super::{Layer, ease_out};
use crate::app::{
    base::{awake::Awake, frame::Frame, markers::Held, settings::Settings},
    playback::Playback,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, age.in_set(Frame::Scene).after(super::effects::stage_effects));
}

#[derive(Component, Clone, Copy)]
pub struct Particle {
    pub layer: Layer,
    pub from: Vec2,
    /// How far it goes in its life, fastest at first.
    pub travel: Vec2,
    /// The height of its arc, for something thrown.
    pub toss: f32,
    /// Clockwise radians, at the start and the end. So for `size`.
    pub angle: (f32, f32),
    pub size: (Vec2, Vec2),
    pub life: f32,
    /// The part of its life, at the end, in which it fades.
    pub fading: f32,
    /// Below zero until it appears.
    pub age: f32,
}

impl Particle {
    pub fn new(layer: Layer, from: Vec2, life: f32) -> Self {
        Self {
            layer,
            from,
            travel: Vec2::ZERO,
            toss: 0.0,
            angle: (0.0, 0.0),
            size: (Vec2::ONE, Vec2::ONE),
            life,
            fading: 0.5,
            age: 0.0,
        }
    }

    pub fn growing(self, from: f32, to: f32) -> Self {
        Self { size: (Vec2::splat(from), Vec2::splat(to)), ..self }
    }

    pub fn after(self, seconds: f32) -> Self {
        Self { age: -seconds, ..self }
    }
}

fn age(
    tables: Query<(&Playback, Has<Held>)>,
    mut particles: Query<(Entity, &ChildOf, &mut Particle, &mut Transform, &mut Sprite)>,
    settings: Res<Settings>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    for (entity, table, mut particle, mut transform, mut sprite) in &mut particles {
        let Ok((playback, is_held)) = tables.get(table.parent()) else { continue };
        if playback.is_running() && !is_held {
            awake.keep();
        }
        // It is seen for at least one frame, however slow the frames are.
        if !particle.is_added() {
            particle.age += playback.tick;
        }
        let spent = particle.age / particle.life;
        if spent >= 1.0 || (settings.reduced_motion && !matches!(particle.layer, Layer::Crater)) {
            commands.entity(entity).despawn();
            continue;
        }
        let eased = ease_out(spent);
        let flight = if particle.toss > 0.0 { spent } else { eased };
        let at = particle.from + particle.travel * flight - Vec2::Y * particle.toss * 4.0 * spent * (1.0 - spent);
        *transform = particle
            .layer
            .at(at)
            .with_rotation(Quat::from_rotation_z(-particle.angle.0.lerp(particle.angle.1, eased)))
            .with_scale(particle.size.0.lerp(particle.size.1, eased).extend(1.0));
        sprite.color.set_alpha(if spent < 0.0 { 0.0 } else { ((1.0 - spent) / particle.fading).min(1.0) });
    }
}
