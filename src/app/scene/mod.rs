//! The table as sprites.

mod camera;
mod dealt;
mod effects;
mod landmarks;
mod lens;
mod map;
mod marks;
mod particles;
mod ranks;
mod shot;
mod terrain;
mod tokens;
mod tracks;
mod trajectory;
mod units;

use bevy::{camera::visibility::RenderLayers, prelude::*};

pub use effects::FallOfShot;
pub use lens::Lens;
pub use marks::Marks;
pub use ranks::places;
pub use shot::{CARD, card_place};
pub use terrain::Groundwork;
pub use tokens::{DANGER, task_token};
pub use trajectory::Trajectory;
pub use units::{cell_pointed_at, resting_centre, whereabouts};

use super::{
    art::{Art, Shows},
    base::{awake::Awake, frame::Frame, markers::Laid},
};

#[cfg(test)]
pub use {effects::pictures as effect_pictures, terrain::scenery};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        lens::plugin,
        camera::plugin,
        terrain::plugin,
        units::plugin,
        marks::plugin,
        map::plugin,
        dealt::plugin,
        shot::plugin,
        effects::plugin,
        particles::plugin,
    ))
    .add_systems(Update, (join_table_layer, notice_laid).after(Frame::Art).run_if(resource_exists::<Art>));
}

/// What lies over what. Within a layer, things nearer the bottom of the screen are in front.
#[derive(Clone, Copy)]
pub enum Layer {
    Tabletop,
    Ground,
    Crater,
    Mark,
    Track,
    Base,
    Standing,
    Strip,
    Token,
    /// A card that lies by a base.
    Tab,
    /// What must be read, whatever is in the cell.
    Plate,
    Card,
    Smoke,
    Ball,
}

impl Layer {
    /// `point` is on the board, where y runs down, or is relative to a parent that is.
    pub fn at(self, point: Vec2) -> Transform {
        Transform::from_translation(world(point) + Vec3::Z * 10.0 * f32::from(self as u8))
    }
}

pub fn world(point: Vec2) -> Vec3 {
    Vec3::new(point.x, -point.y, point.y / 1000.0)
}

pub fn ease_out(progress: f32) -> f32 {
    EaseFunction::CubicOut.sample_clamped(progress)
}

/// Each table has its own render layer, so that no camera sees another's sprites.
fn join_table_layer(
    sprites: Query<Entity, (With<Shows>, Without<RenderLayers>)>,
    parents: Query<&ChildOf>,
    layers: Query<&RenderLayers>,
    mut commands: Commands,
) {
    for sprite in &sprites {
        if let Ok(layer) = layers.get(parents.root_ancestor(sprite)) {
            commands.entity(sprite).try_insert(layer.clone());
        }
    }
}

fn notice_laid(
    tables: Query<(Entity, &Lens), Without<Laid>>,
    art: Res<Art>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    for (table, lens) in &tables {
        awake.keep();
        if lens.scale().is_some() && !art.is_busy() {
            commands.entity(table).try_insert(Laid);
        }
    }
}
