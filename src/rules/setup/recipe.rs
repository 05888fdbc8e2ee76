//! A turn sequence written as data: what is in the pack, what each card does, and what ends a turn.

use serde::{Deserialize, Serialize};

use super::{Arm, Quality, UnitSpec};
use crate::rules::{cards::Card, memo::Memo, side::Side};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Recipe {
    pub source: Draw,
    /// Without one, a turn lasts until an end card or until the pack runs out.
    pub length: Option<TurnLength>,
    /// How many of the cards that end a turn it takes.
    pub end_cards: u8,
    pub shuffle: Shuffle,
    pub entries: Vec<Entry>,
    /// The entry that each playing card follows.
    #[serde(skip)]
    pub(crate) by_face: Memo<[Option<u8>; Card::FACES]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Draw {
    Pack,
    Bag,
    /// Nothing is drawn. The entries are steps, taken in order.
    Steps(First),
}

/// Which side goes first at each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum First {
    Side(Side),
    TossOnce,
    TossEachTurn,
    TakeTurns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TurnLength {
    Cards(u8),
    ACardForEachUnit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shuffle {
    EachTurn,
    WhenEmpty,
}

/// One kind of card, token or step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Entry {
    /// Playing cards need none.
    pub name: String,
    /// Without any, its cards are of its own making.
    pub faces: Vec<Card>,
    pub for_each: Each,
    /// The only side that has it.
    pub side: Option<Side>,
    pub copies: Amount,
    pub activates: Activates,
    /// Whoever it was made for, its side picks from the whole army.
    pub from_army: bool,
    pub only: Vec<Only>,
    /// Without a number, as the base rules have it.
    pub actions: Option<u8>,
    pub ends_turn: bool,
    pub shuffles: bool,
}

/// What one of an entry's own cards is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Each {
    /// It belongs to nobody.
    Pack,
    Side,
    General,
    Formation,
    Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Amount {
    Fixed(u8),
    /// That of the general concerned, or else of the commander-in-chief.
    Ability,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activates {
    Nobody,
    /// Picked one after another.
    Units(Amount),
    /// The player picks a unit, and its formation acts.
    OneFormation,
    All,
}

/// A third of the table, as a side sees it from its own edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wing {
    Left,
    Centre,
    Right,
}

/// A unit must be one of the arms that are listed, one of the qualities, and in one of the wings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Only {
    Foot,
    Horse,
    Guns,
    Leaders,
    Left,
    Centre,
    Right,
    Elite,
    Average,
    Poor,
}

impl Only {
    pub const ALL: [(&str, Only); 10] = [
        ("foot", Only::Foot),
        ("horse", Only::Horse),
        ("guns", Only::Guns),
        ("leaders", Only::Leaders),
        ("left", Only::Left),
        ("centre", Only::Centre),
        ("right", Only::Right),
        ("elite", Only::Elite),
        ("average", Only::Average),
        ("poor", Only::Poor),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub fn arm(self) -> Option<Arm> {
        match self {
            Only::Foot => Some(Arm::Foot),
            Only::Horse => Some(Arm::Mounted),
            Only::Guns => Some(Arm::Gun),
            Only::Leaders => Some(Arm::Leader),
            _ => None,
        }
    }

    pub fn wing(self) -> Option<Wing> {
        match self {
            Only::Left => Some(Wing::Left),
            Only::Centre => Some(Wing::Centre),
            Only::Right => Some(Wing::Right),
            _ => None,
        }
    }

    pub fn quality(self) -> Option<Quality> {
        match self {
            Only::Elite => Some(Quality::Elite),
            Only::Average => Some(Quality::Average),
            Only::Poor => Some(Quality::Poor),
            _ => None,
        }
    }
}

impl Entry {
    /// A card for each side, which activates any one unit.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            faces: Vec::new(),
            for_each: Each::Side,
            side: None,
            copies: Amount::Fixed(1),
            activates: Activates::Units(Amount::Fixed(1)),
            from_army: false,
            only: Vec::new(),
            actions: None,
            ends_turn: false,
            shuffles: false,
        }
    }

    /// What each of its cards is tied to. Those that pick from the whole army are all alike.
    pub fn tied_to(&self) -> Each {
        if self.from_army && self.for_each != Each::Pack { Each::Side } else { self.for_each }
    }

    fn lets_through<T: PartialEq>(&self, class: fn(Only) -> Option<T>, value: T) -> bool {
        let mut listed = self.only.iter().filter_map(|&only| class(only)).peekable();
        listed.peek().is_none() || listed.any(|it| it == value)
    }

    /// Wherever it stands. A leader has no quality, so a card for some qualities must name leaders to have him.
    pub fn is_for_kind(&self, unit: &UnitSpec) -> bool {
        match unit.is_leader() {
            true => self.only.contains(&Only::Leaders) || self.only.iter().all(|only| only.wing().is_some()),
            false => self.lets_through(Only::arm, unit.kind.arm) && self.lets_through(Only::quality, unit.quality),
        }
    }

    pub fn is_for_wing(&self, wing: Wing) -> bool {
        self.lets_through(Only::wing, wing)
    }

    pub fn moves_troops(&self) -> bool {
        let arms = [Arm::Foot, Arm::Mounted, Arm::Gun];
        self.activates != Activates::Nobody && arms.into_iter().any(|arm| self.lets_through(Only::arm, arm))
    }

    pub fn side_of_face(&self, card: Card) -> Option<Side> {
        self.side.or(card.suit().map(|suit| suit.side())).filter(|_| self.activates != Activates::Nobody)
    }
}

impl Recipe {
    /// A pack that is shuffled each turn, and gone through to its end.
    pub fn of(entries: Vec<Entry>) -> Self {
        Self {
            source: Draw::Pack,
            length: None,
            end_cards: 1,
            shuffle: Shuffle::EachTurn,
            entries,
            by_face: Memo::default(),
        }
    }

    /// Its place in `entries`. Of two that name a playing card, the later has it.
    pub fn place_of(&self, card: Card) -> Option<u8> {
        if let Card::Own { entry, .. } = card {
            return Some(entry);
        }
        let places = self.by_face.get_or_init(|| {
            let mut places = [None; Card::FACES];
            for (entry, place) in self.entries.iter().zip(0..) {
                entry.faces.iter().filter_map(|face| face.face_index()).for_each(|face| places[face] = Some(place));
            }
            places
        });
        places[card.face_index()?]
    }

    pub fn entry_of(&self, card: Card) -> Option<&Entry> {
        self.entries.get(usize::from(self.place_of(card)?))
    }

    /// Those of an entry's playing cards that no later one has taken.
    pub fn faces_of(&self, place: u8) -> impl Iterator<Item = Card> {
        self.entries[usize::from(place)].faces.iter().copied().filter(move |&card| self.place_of(card) == Some(place))
    }

    pub fn has_cards(&self) -> bool {
        !matches!(self.source, Draw::Steps(_))
    }

    pub fn has_wings(&self) -> bool {
        self.entries.iter().flat_map(|entry| &entry.only).any(|only| only.wing().is_some())
    }

    /// Otherwise the pack is shuffled, and the turn goes on.
    pub fn ends_when_empty(&self) -> bool {
        self.shuffle == Shuffle::EachTurn || (self.length.is_none() && !self.entries.iter().any(|it| it.ends_turn))
    }

    pub fn noun(&self) -> &'static str {
        match self.source {
            Draw::Pack => "card",
            Draw::Bag => "token",
            Draw::Steps(_) => "step",
        }
    }

    pub fn holder(&self) -> &'static str {
        if self.source == Draw::Bag { "bag" } else { "pack" }
    }
}
