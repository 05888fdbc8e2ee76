//! Units and leaders as entities, kept in step with the position that playback has reached.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    app::{base::frame::Frame, playback::Playback},
    rules::{
        board::{Cell, Facing},
        ids::UnitId,
        setup::{Drill, Setup},
        side::Side,
        strength::Sp,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (muster, update).chain().in_set(Frame::Pieces));
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece(pub UnitId);

#[derive(Component)]
pub struct Leader;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allegiance(pub Side);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct At(pub Cell);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Faces(pub Facing);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawnUp(pub Drill);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength(pub Sp);

#[derive(Component, Debug, PartialEq, Eq)]
#[relationship(relationship_target = Subordinates)]
pub struct CommandedBy(pub Entity);

#[derive(Component, Debug)]
#[relationship_target(relationship = CommandedBy)]
pub struct Subordinates(Vec<Entity>);

/// The entity of each unit that is on the table, by its id.
#[derive(Component)]
struct Roster(Vec<Option<Entity>>, Arc<Setup>);

/// Spawns the units that the position has and the table lacks, and despawns the fallen.
fn muster(mut tables: Query<(Entity, &Playback, Option<&mut Roster>), Changed<Playback>>, mut commands: Commands) {
    for (table, playback, roster) in &mut tables {
        let position = playback.shown();
        let mut fresh = Roster(Vec::new(), position.setup.clone());
        let is_new = roster.is_none();
        let roster = roster.map_or(&mut fresh, Mut::into_inner);
        // The editor and the gunnery range change the armies themselves.
        if !Arc::ptr_eq(&roster.1, &position.setup) {
            if roster.1.scenario != *position.scenario() {
                roster.0.drain(..).flatten().for_each(|piece| commands.entity(piece).despawn());
            }
            roster.1 = position.setup.clone();
        }
        roster.0.resize(position.scenario().units.len(), None);
        for (id, entity) in position.scenario().unit_ids().zip(&mut roster.0) {
            let unit = position.unit(id);
            if let Some(fallen) = entity.take_if(|_| !unit.is_alive()) {
                commands.entity(fallen).despawn();
            } else if entity.is_none() && unit.is_alive() {
                let state = (At(unit.cell), Faces(unit.facing), DrawnUp(unit.drill), Strength(unit.strength));
                let mut piece = commands.spawn((Piece(id), Allegiance(unit.side), state, ChildOf(table)));
                *entity = Some(piece.insert_if(Leader, || position.spec(id).is_leader()).id());
            }
        }
        if is_new {
            commands.entity(table).insert(fresh);
        }
    }
}

fn update(
    tables: Query<(&Playback, &Roster), Changed<Playback>>,
    mut pieces: Query<(&Piece, &mut At, &mut Faces, &mut DrawnUp, &mut Strength, Option<&CommandedBy>)>,
    mut commands: Commands,
) {
    for (playback, roster) in &tables {
        for &entity in roster.0.iter().flatten() {
            let Ok((piece, mut at, mut faces, mut drawn_up, mut strength, commanded_by)) = pieces.get_mut(entity)
            else {
                continue;
            };
            let unit = playback.shown().unit(piece.0);
            at.set_if_neq(At(unit.cell));
            faces.set_if_neq(Faces(unit.facing));
            drawn_up.set_if_neq(DrawnUp(unit.drill));
            strength.set_if_neq(Strength(unit.strength));
            let commander = unit.commander.and_then(|leader| roster.0[leader.index()]);
            if commander != commanded_by.map(|by| by.0) {
                commands.entity(entity).remove::<CommandedBy>();
                if let Some(commander) = commander {
                    commands.entity(entity).insert(CommandedBy(commander));
                }
            }
        }
    }
}
