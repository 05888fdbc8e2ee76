//! A recipe's cards on a given table: which there are, whose each is, and whom it may activate.

use std::collections::BTreeMap;

use crate::rules::{
    cards::Card,
    event::Units,
    ids::{FormationId, UnitId},
    position::Position,
    setup::{Activates, Amount, Each, Entry, Recipe, Scenario},
    side::Side,
};

/// Whose a card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Nobody,
    Side(Side),
    General(UnitId),
    Formation(FormationId),
    Unit(UnitId),
}

impl Holder {
    pub fn of(entry: &Entry, card: Card) -> Self {
        let Card::Own { of, .. } = card else { return entry.side_of_face(card).map_or(Holder::Nobody, Holder::Side) };
        match entry.tied_to() {
            Each::Pack => Holder::Nobody,
            Each::Side => Holder::Side(if of == 0 { Side::Red } else { Side::Black }),
            Each::General => Holder::General(UnitId(of)),
            Each::Formation => Holder::Formation(FormationId(of)),
            Each::Unit => Holder::Unit(UnitId(of)),
        }
    }

    fn card(self, entry: u8) -> Card {
        let of = match self {
            Holder::Nobody => 0,
            Holder::Side(side) => u8::from(side).into(),
            Holder::General(id) | Holder::Unit(id) => id.0,
            Holder::Formation(id) => id.0,
        };
        Card::Own { entry, of }
    }

    pub fn side(self, scenario: &Scenario) -> Option<Side> {
        match self {
            Holder::Nobody => None,
            Holder::Side(side) => Some(side),
            Holder::General(id) | Holder::Unit(id) => Some(scenario.unit(id).side),
            Holder::Formation(id) => Some(scenario.formation(id).side),
        }
    }

    /// Who decides for it now.
    pub(super) fn leader(self, position: &Position) -> Option<UnitId> {
        match self {
            Holder::Nobody => None,
            Holder::Side(side) => position.chiefs[side],
            Holder::General(id) => position.successor(id),
            Holder::Formation(id) => position
                .scenario()
                .members(id)
                .find_map(|unit| position.unit(unit).is_alive().then(|| position.leader_for(unit)))?,
            Holder::Unit(id) => position.leader_for(id),
        }
    }

    pub(super) fn amount(self, amount: Amount, position: &Position) -> u8 {
        match amount {
            Amount::Fixed(number) => number,
            Amount::Ability => self.leader(position).and_then(|id| position.spec(id).ability).map_or(1, |it| it.0),
        }
    }

    /// A leader goes with any formation of his, and with no troops of his own he goes with any at all.
    fn has(self, position: &Position, unit: UnitId) -> bool {
        let side = position.unit(unit).side;
        self.side(position.scenario()) == Some(side)
            && match self {
                Holder::Nobody | Holder::Side(_) => true,
                Holder::General(_) => position.leader_for(unit) == self.leader(position),
                Holder::Formation(_) if position.spec(unit).is_leader() => {
                    self.leader(position) == Some(unit) || position.command_of(side, Some(unit)).eq([unit])
                }
                Holder::Formation(id) => position.spec(unit).formation == Some(id),
                Holder::Unit(id) => id == unit,
            }
    }
}

/// Whether the card could be for the unit where it stands, whether or not that has acted.
pub(super) fn covers(position: &Position, entry: &Entry, holder: Holder, unit: UnitId) -> bool {
    let state = position.unit(unit);
    entry.activates != Activates::Nobody
        && holder.has(position, unit)
        && (entry.only.is_empty()
            || (entry.is_for_kind(position.spec(unit))
                && entry.is_for_wing(position.scenario().lanes().wing(state.side, state.cell))))
}

/// Those that it could activate now.
pub(super) fn users(position: &Position, entry: &Entry, holder: Holder) -> impl Iterator<Item = UnitId> {
    let army = holder.side(position.scenario()).into_iter().flat_map(|side| position.army(side));
    army.filter(move |&unit| position.may_be_picked(unit) && covers(position, entry, holder, unit))
}

/// The unit and the rest of its formation. A leader brings the one that he is nearest to, of those under him.
pub(super) fn formation_of(position: &Position, entry: &Entry, holder: Holder, unit: UnitId) -> Units {
    let apart = |other: &UnitId| position.board().distance(position.unit(unit).cell, position.unit(*other).cell);
    let his = users(position, entry, holder).filter(|&other| other != unit && position.leader_for(other) == Some(unit));
    let formation = position.spec(unit).formation.or_else(|| position.spec(his.min_by_key(apart)?).formation);
    let Some(formation) = formation else { return Units::from_slice(&[unit]) };
    users(position, entry, holder).filter(|&other| Holder::Formation(formation).has(position, other)).collect()
}

/// Only what is on the table has cards, so a marker has them in place of what it hides.
fn holders(position: &Position, entry: &Entry, side: Side) -> Vec<Holder> {
    let pieces = || position.army(side).filter(|&id| entry.is_for_kind(position.spec(id)));
    match entry.for_each {
        _ if entry.side.is_some_and(|only| only != side) => Vec::new(),
        Each::Pack => Vec::new(),
        Each::Side => vec![Holder::Side(side)],
        // An army with no leader left still has its commander's cards.
        Each::General if position.chiefs[side].is_none() => {
            vec![Holder::General(position.scenario().armies[side].chief)]
        }
        Each::General => position.leaders(side).map(Holder::General).collect(),
        Each::Formation => {
            let mut formations: Vec<FormationId> = pieces().filter_map(|id| position.spec(id).formation).collect();
            formations.sort();
            formations.dedup();
            formations.into_iter().map(Holder::Formation).collect()
        }
        Each::Unit => pieces().map(Holder::Unit).collect(),
    }
}

fn own_cards(position: &Position, entry: &Entry, place: u8, side: Side) -> Vec<Card> {
    let copies = |holder: Holder| {
        let tied = if entry.from_army { Holder::Side(side) } else { holder };
        std::iter::repeat_n(tied.card(place), holder.amount(entry.copies, position).into())
    };
    holders(position, entry, side).into_iter().flat_map(copies).collect()
}

/// All that the table calls for now, in the order of the entries. Within each, the sides alternate from `first`.
pub(super) fn called_for(position: &Position, recipe: &Recipe, first: Side) -> Vec<Card> {
    let mut cards = Vec::new();
    for (entry, place) in recipe.entries.iter().zip(0..) {
        let copies = |card| std::iter::repeat_n(card, Holder::of(entry, card).amount(entry.copies, position).into());
        if !entry.faces.is_empty() {
            cards.extend(recipe.faces_of(place).flat_map(copies));
        } else if entry.for_each == Each::Pack {
            cards.extend(copies(Holder::Nobody.card(place)));
        } else {
            let sides = [first, first.enemy()].map(|side| own_cards(position, entry, place, side));
            let most = sides[0].len().max(sides[1].len());
            cards.extend((0..most).flat_map(|index| sides.iter().filter_map(move |cards| cards.get(index))));
        }
    }
    cards
}

/// Whether losses and arrivals can change the pack.
pub(super) fn follows_the_table(recipe: &Recipe) -> bool {
    recipe.entries.iter().any(|it| !matches!(it.for_each, Each::Pack | Each::Side) || it.copies == Amount::Ability)
}

/// Those of `cards` that `others` has no match for, copy by copy.
pub(super) fn beyond(cards: &[Card], others: &[Card]) -> Vec<Card> {
    let mut spare = BTreeMap::<Card, usize>::new();
    others.iter().for_each(|&card| *spare.entry(card).or_default() += 1);
    let is_beyond = |card: &Card| spare.get_mut(card).filter(|left| **left > 0).map(|left| *left -= 1).is_none();
    cards.iter().copied().filter(is_beyond).collect()
}
