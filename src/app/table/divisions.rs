//! A map's formations as entities, kept in step with the situation that playback has reached.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Allegiance, At, MapGame, Strength};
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

/// What the viewer knows of a piece.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeming {
    Open,
    Marker,
    Dummy,
}

/// The campaign that the formations were raised for. The editor changes it.
#[derive(Component)]
pub struct Mustered(pub Arc<Theatre>);

fn muster(
    tables: Query<
        (Entity, &MapPlayback, Option<&MapGame>, Option<&Mustered>),
        Or<(Changed<MapPlayback>, Changed<MapGame>)>,
    >,
    mut formations: Query<(Entity, &ChildOf, &DivisionPiece, &mut At, &mut Strength, &mut Seeming)>,
    mut commands: Commands,
) {
    for (table, playback, game, mustered) in &tables {
        let situation = playback.shown();
        let is_other = mustered.is_none_or(|it| !Arc::ptr_eq(&it.0, &situation.theatre));
        if is_other {
            commands.entity(table).insert(Mustered(situation.theatre.clone()));
        }
        let known = game.map(|game| game.view().whereabouts()).unwrap_or_default();
        let seeming_of = |id| match situation.theatre.is_marker(id) {
            false => Seeming::Open,
            true if known.is_dummy(id, &situation.theatre) => Seeming::Dummy,
            true => Seeming::Marker,
        };
        let mut missing: Vec<DivisionId> = Side::BOTH.into_iter().flat_map(|side| situation.pieces(side)).collect();
        for (entity, _, &DivisionPiece(id), mut at, mut strength, mut seeming) in
            formations.iter_mut().filter(|(_, owner, ..)| owner.parent() == table)
        {
            missing.retain(|&other| other != id || is_other);
            if is_other || !situation.division(id).is_on_map {
                commands.entity(entity).despawn();
                continue;
            }
            at.set_if_neq(At(situation.division(id).cell));
            strength.set_if_neq(Strength(situation.troops_of(id).strength()));
            seeming.set_if_neq(seeming_of(id));
        }
        for (id, division) in missing.into_iter().map(|id| (id, situation.division(id))) {
            commands.spawn((
                DivisionPiece(id),
                Allegiance(division.side),
                At(division.cell),
                Strength(situation.troops_of(id).strength()),
                seeming_of(id),
                ChildOf(table),
            ));
        }
    }
}
