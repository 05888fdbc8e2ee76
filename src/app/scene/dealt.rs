//! The cards that lie by the bases of the units to which they were dealt.

use bevy::prelude::*;

use super::{
    Layer,
    units::{rear_of, resting_centre},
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
        // One that has been played would only hide the figures.
        let is_live = position.unit(id).is_alive() && (!position.unit(id).has_acted || position.active.contains(&id));
        let visibility = if is_live { Visibility::Inherited } else { Visibility::Hidden };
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

/// Behind the unit, clear of its chevron. A leader who is with troops has his before him, over their heads.
pub(super) fn card_by_base(position: &Position, id: UnitId) -> Vec2 {
    let aside = if position.is_with_troops(id) { vec2(-18.0, -28.0) } else { vec2(45.0, 5.0) };
    resting_centre(position, id) + aside * vec2(rear_of(position, id), 1.0)
}

fn place(position: &Position, id: UnitId) -> Transform {
    let askew = Quat::from_rotation_z(-0.1 * rear_of(position, id));
    Layer::Tab.at(card_by_base(position, id)).with_rotation(askew).with_scale(Vec3::new(0.85, 0.85, 1.0))
}
