//! The cards that lie by the bases of the units to which they were dealt.

use bevy::prelude::*;

use super::{
    Layer,
    units::{faces_left, resting_centre},
};
use crate::{
    app::{
        art::{Picture, Shows},
        base::frame::Frame,
        playback::Playback,
        table::{CardFace, Holds, InPile, Pile},
    },
    rules::{ids::UnitId, position::Position},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (pick_up_cards, lay_by_bases).chain().in_set(Frame::Scene));
}

/// A card is on the board only in some piles, whose own systems then show it.
pub fn pick_up_cards(mut cards: Query<&mut Visibility, Changed<InPile>>) {
    cards.iter_mut().for_each(|mut visibility| *visibility = Visibility::Hidden);
}

fn lay_by_bases(
    tables: Query<&Playback, Changed<Playback>>,
    piles: Query<(&ChildOf, &Pile, &Holds)>,
    faces: Query<(Entity, &CardFace)>,
    mut commands: Commands,
) {
    for (table, &pile, holds) in &piles {
        let (Pile::Dealt(id), Ok(playback)) = (pile, tables.get(table.parent())) else { continue };
        let position = playback.shown();
        let visibility = if position.unit(id).is_alive() { Visibility::Inherited } else { Visibility::Hidden };
        for (entity, &face) in faces.iter_many(holds.iter()) {
            if let CardFace::Turn(card) = face {
                commands
                    .entity(entity)
                    .insert_if_neq(Shows(Picture::Tab(card)))
                    .insert((place(position, id), visibility));
            }
        }
    }
}

/// Behind the unit, clear of its chevron, and a leader's above that of his troops.
fn place(position: &Position, id: UnitId) -> Transform {
    let unit = position.unit(id);
    let troops = position.at(unit.cell).troops.unwrap_or(id);
    let rear = if faces_left(position, troops, unit.facing) { 1.0 } else { -1.0 };
    let aside = if position.spec(id).is_leader() { vec2(22.0 * rear, -40.0) } else { vec2(36.0 * rear, 6.0) };
    Layer::Card.at(resting_centre(position, id) + aside).with_rotation(Quat::from_rotation_z(-0.1 * rear))
}
