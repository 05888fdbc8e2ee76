//! Moves the cards of a table to where they belong.

use bevy::prelude::*;

use crate::app::{
    playback::{MapPlayback, Playback},
    table::{CardFace, InPile, Pile, Spread},
};

/// A table's piles and cards, as they were last dealt.
#[derive(Component, Default)]
pub struct Dealing {
    spread: Spread,
    piles: Vec<(Pile, Entity)>,
    cards: Vec<LyingCard>,
}

#[derive(Clone, Copy)]
struct LyingCard {
    entity: Entity,
    face: CardFace,
    pile: Pile,
}

/// How to tell that a card is the one that is wanted in a pile, the surest way first. A special
/// card changes its face as it comes into sight and goes out of it.
const MATCHES: [fn(&LyingCard, Pile, CardFace) -> bool; 4] = [
    |card, pile, face| card.face == face && card.pile == pile,
    |card, _, face| card.face == face && face != CardFace::Special(None),
    |card, pile, face| matches!([card.face, face], [CardFace::Special(_), CardFace::Special(_)]) && card.pile == pile,
    |card, _, face| matches!([card.face, face], [CardFace::Special(_), CardFace::Special(_)]),
];

pub fn move_cards(
    mut tables: Query<
        (Entity, AnyOf<(&Playback, &MapPlayback)>, Option<&mut Dealing>),
        Or<(Changed<Playback>, Changed<MapPlayback>)>,
    >,
    mut commands: Commands,
) {
    for (table, (battle, map), dealing) in &mut tables {
        let Some(spread) = battle.map(Spread::of_battle).or(map.map(Spread::of_map)) else { continue };
        match dealing {
            Some(dealing) if dealing.spread == spread => {}
            Some(mut dealing) => dealing.change_to(spread, table, &mut commands),
            None => {
                let mut dealing = Dealing::default();
                dealing.change_to(spread, table, &mut commands);
                commands.entity(table).insert(dealing);
            }
        }
    }
}

impl Dealing {
    fn change_to(&mut self, spread: Spread, table: Entity, commands: &mut Commands) {
        let wanted: Vec<(Pile, CardFace)> =
            spread.piles().flat_map(|(pile, faces)| faces.iter().map(move |&face| (pile, face))).collect();
        let found = self.take_out(&wanted);
        for gone in self.cards.drain(..) {
            commands.entity(gone.entity).despawn();
        }
        for ((pile, face), found) in wanted.into_iter().zip(found) {
            let entity = found.map_or_else(|| commands.spawn(ChildOf(table)).id(), |card| card.entity);
            // All of a pile that has changed are put in again, so that it holds them in order.
            if self.spread.pile(pile) != spread.pile(pile) {
                let holder = self.entity_of(pile, table, commands);
                commands.entity(entity).insert((face, InPile(holder)));
            }
            self.cards.push(LyingCard { entity, face, pile });
        }
        for (_, empty) in self.piles.extract_if(.., |(pile, _)| spread.pile(*pile).is_empty()) {
            commands.entity(empty).despawn();
        }
        self.spread = spread;
    }

    /// For each place, the card on the table that is to go there.
    fn take_out(&mut self, wanted: &[(Pile, CardFace)]) -> Vec<Option<LyingCard>> {
        let mut found = vec![None; wanted.len()];
        for is_match in MATCHES {
            for (found, &(pile, face)) in found.iter_mut().zip(wanted).filter(|(found, _)| found.is_none()) {
                let index = self.cards.iter().position(|card| is_match(card, pile, face));
                *found = index.map(|index| self.cards.remove(index));
            }
        }
        found
    }

    fn entity_of(&mut self, pile: Pile, table: Entity, commands: &mut Commands) -> Entity {
        if let Some(&(_, entity)) = self.piles.iter().find(|(other, _)| *other == pile) {
            return entity;
        }
        let entity = commands.spawn((pile, ChildOf(table))).id();
        self.piles.push((pile, entity));
        entity
    }
}
