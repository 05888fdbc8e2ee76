//! A map's formations as entities, kept in step with the situation that playback has reached.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Allegiance, At, Strength};
use crate::{
    app::{base::frame::Frame, playback::MapPlayback},
    rules::{
        campaign::{DivisionId, Theatre},
        side::Side,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, muster.in_set(Frame::Pieces));
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct DivisionPiece(pub DivisionId);

/// The campaign that the formations were raised for. The editor changes it.
#[derive(Component)]
pub struct Mustered(pub Arc<Theatre>);

fn muster(
    tables: Query<(Entity, &MapPlayback, Option<&Mustered>), Changed<MapPlayback>>,
    mut formations: Query<(Entity, &ChildOf, &DivisionPiece, &mut At, &mut Strength)>,
    mut commands: Commands,
) {
    for (table, playback, mustered) in &tables {
        let situation = playback.shown();
        let is_other = mustered.is_none_or(|it| !Arc::ptr_eq(&it.0, &situation.theatre));
        if is_other {
            commands.entity(table).insert(Mustered(situation.theatre.clone()));
        }
        let mut missing: Vec<DivisionId> = Side::BOTH.into_iter().flat_map(|side| situation.army(side)).collect();
        for (entity, _, &DivisionPiece(id), mut at, mut strength) in
            formations.iter_mut().filter(|(_, owner, ..)| owner.parent() == table)
        {
            missing.retain(|&other| other != id || is_other);
            if is_other || !situation.division(id).exists() {
                commands.entity(entity).despawn();
                continue;
            }
            at.set_if_neq(At(situation.division(id).cell));
            strength.set_if_neq(Strength(situation.division(id).strength()));
        }
        for (id, division) in missing.into_iter().map(|id| (id, situation.division(id))) {
            commands.spawn((
                DivisionPiece(id),
                Allegiance(division.side),
                At(division.cell),
                Strength(division.strength()),
                ChildOf(table),
            ));
        }
    }
}
