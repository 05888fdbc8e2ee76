//! Cards as entities. Each keeps its entity as it goes from pile to pile, and whatever shows a card
//! is drawn from that entity.

mod dealing;
mod spread;

use bevy::{ecs::system::SystemParam, prelude::*};

pub use spread::Spread;

use crate::{
    app::base::frame::Frame,
    rules::{
        cards::{Card, PackId},
        gun::GunCard,
        ids::UnitId,
        side::Side,
        special::SpecialId,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, dealing::move_cards.in_set(Frame::Pieces));
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardFace {
    /// One of those that say who acts.
    Turn(Card),
    /// `None` while the table's viewer may not see it.
    Special(Option<SpecialId>),
    Gun(GunCard),
}

/// A place where cards can lie.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pile {
    /// Face down, and in no order.
    Stock(PackId),
    Discards(PackId),
    /// On its way from the stock.
    Turning(PackId),
    /// The card in play. On a map, each of this turn's.
    Showing,
    /// Being held up for the cut, and then lying beside the packs.
    Cutting(Side),
    Cut(Side),
    /// By a unit's base.
    Dealt(UnitId),
    SpecialDeck,
    Hand(UnitId),
    /// Being played from a hand.
    Played,
    GunDeck,
    /// A shot's cards, from the muzzle.
    Row,
    OnTarget,
}

#[derive(Component, Debug)]
#[relationship(relationship_target = Holds)]
pub struct InPile(pub Entity);

/// In order, the uppermost last.
#[derive(Component, Debug)]
#[relationship_target(relationship = InPile)]
pub struct Holds(Vec<Entity>);

#[derive(SystemParam)]
pub struct Cards<'w, 's> {
    piles: Query<'w, 's, (&'static ChildOf, &'static Pile, &'static Holds)>,
    faces: Query<'w, 's, &'static CardFace>,
}

impl Cards<'_, '_> {
    /// What lies where on a table.
    pub fn on(&self, table: Entity) -> Spread {
        let mut spread = Spread::default();
        for (_, &pile, holds) in self.piles.iter().filter(|(owner, ..)| owner.parent() == table) {
            spread.lay(pile, self.faces.iter_many(holds.iter()).copied());
        }
        spread
    }
}
