//! Playing cards, and what everyone at the table can see of a pack.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{ids::UnitId, side::Side};

/// In order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Suit {
    Hearts,
    Clubs,
    Diamonds,
    Spades,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Hearts, Suit::Clubs, Suit::Diamonds, Suit::Spades];

    pub fn of(side: Side) -> [Suit; 2] {
        match side {
            Side::Red => [Suit::Hearts, Suit::Diamonds],
            Side::Black => [Suit::Spades, Suit::Clubs],
        }
    }

    pub fn side(self) -> Side {
        match self {
            Suit::Hearts | Suit::Diamonds => Side::Red,
            Suit::Clubs | Suit::Spades => Side::Black,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Suit::Hearts => "Hearts",
            Suit::Clubs => "Clubs",
            Suit::Diamonds => "Diamonds",
            Suit::Spades => "Spades",
        }
    }

    fn letter(self) -> &'static str {
        &self.name()[..1]
    }
}

/// Ace is 1 and King is 13.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rank(u8);

const RANKS: [(&str, &str); 13] = [
    ("A", "Ace"),
    ("2", "Two"),
    ("3", "Three"),
    ("4", "Four"),
    ("5", "Five"),
    ("6", "Six"),
    ("7", "Seven"),
    ("8", "Eight"),
    ("9", "Nine"),
    ("10", "Ten"),
    ("J", "Jack"),
    ("Q", "Queen"),
    ("K", "King"),
];

impl Rank {
    pub const ACE: Rank = Rank(1);
    pub const KING: Rank = Rank(13);

    pub fn new(number: u8) -> Rank {
        Rank(number.clamp(1, 13))
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Rank> + Clone {
        (1..=13).map(Rank)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn is_court(self) -> bool {
        self.0 > 10
    }

    /// As printed in the card's corner.
    pub fn index(self) -> &'static str {
        RANKS[usize::from(self.0 - 1)].0
    }

    pub fn name(self) -> &'static str {
        RANKS[usize::from(self.0 - 1)].1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Card {
    Playing(Rank, Suit),
    Joker,
    /// From a command deck: 1, 2 or 3 actions.
    Actions(u8),
    /// Names the general whose units act.
    General(UnitId),
    /// Made by an entry of a recipe, for the side, formation or unit with this number.
    Own {
        entry: u8,
        of: u16,
    },
}

impl Card {
    /// The playing cards and the Joker.
    pub const FACES: usize = 53;

    pub fn face_index(self) -> Option<usize> {
        match self {
            Card::Playing(rank, suit) => Some(13 * suit as usize + usize::from(rank.0 - 1)),
            Card::Joker => Some(Self::FACES - 1),
            _ => None,
        }
    }

    /// The 52 cards of an ordinary pack.
    pub fn full_pack() -> impl Iterator<Item = Card> + Clone {
        Suit::ALL.into_iter().flat_map(|suit| Rank::all().map(move |rank| Card::Playing(rank, suit)))
    }

    pub fn is_court(self) -> bool {
        self.rank().is_some_and(Rank::is_court)
    }

    pub fn suit(self) -> Option<Suit> {
        match self {
            Card::Playing(_, suit) => Some(suit),
            _ => None,
        }
    }

    pub fn rank(self) -> Option<Rank> {
        match self {
            Card::Playing(rank, _) => Some(rank),
            _ => None,
        }
    }

    /// "Queen of Spades".
    pub fn name(self) -> String {
        match self {
            Card::Playing(rank, suit) => format!("{} of {}", rank.name(), suit.name()),
            Card::Joker => "Joker".into(),
            Card::Actions(1) => "One Action".into(),
            Card::Actions(actions) => format!("{} Actions", Rank::new(actions).name()),
            Card::General(_) => "A General's Card".into(),
            Card::Own { .. } => "A House Card".into(),
        }
    }

    /// "Q": enough where the suit does not matter.
    pub fn short_name(self) -> &'static str {
        self.rank().map_or("Joker", Rank::index)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Card::Playing(rank, suit) => write!(f, "{}{}", rank.index(), suit.letter()),
            Card::Joker => f.write_str("joker"),
            Card::Actions(actions) => actions.fmt(f),
            Card::General(leader) => write!(f, "general-{}", leader.0),
            Card::Own { entry, of } => write!(f, "house-{}-{of}", entry + 1),
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a card: write rank then suit, such as AH or 10S, or joker")]
pub struct NotACard(pub String);

impl FromStr for Card {
    type Err = NotACard;

    fn from_str(text: &str) -> Result<Self, NotACard> {
        let code = text.trim().to_ascii_uppercase();
        if code == "JOKER" {
            return Ok(Card::Joker);
        }
        if let Ok(actions @ 1..=3) = code.parse() {
            return Ok(Card::Actions(actions));
        }
        if let Some(Ok(leader)) = code.strip_prefix("GENERAL-").map(str::parse) {
            return Ok(Card::General(UnitId(leader)));
        }
        if let Some((entry, of)) = code.strip_prefix("HOUSE-").and_then(|rest| rest.split_once('-'))
            && let (Ok(entry @ 1..), Ok(of)) = (entry.parse::<u8>(), of.parse())
        {
            return Ok(Card::Own { entry: entry - 1, of });
        }
        let playing = Suit::ALL.into_iter().find_map(|suit| {
            let index = code.strip_suffix(suit.letter())?;
            Some(Card::Playing(Rank::all().find(|rank| rank.index() == index)?, suit))
        });
        playing.ok_or_else(|| NotACard(text.into()))
    }
}

impl From<Card> for String {
    fn from(card: Card) -> String {
        card.to_string()
    }
}

impl TryFrom<String> for Card {
    type Error = NotACard;

    fn try_from(text: String) -> Result<Self, NotACard> {
        text.parse()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PackId {
    /// The pack that both sides share.
    Main,
    Red,
    Black,
    /// Drawn from by one side when it steals the initiative.
    Third,
}

impl PackId {
    pub fn of(side: Side) -> Self {
        match side {
            Side::Red => PackId::Red,
            Side::Black => PackId::Black,
        }
    }

    pub fn owner(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| PackId::of(side) == self)
    }
}

/// A pack holds no order: `Chance` picks each card from the unseen ones as it is turned. That
/// deals exactly as a shuffled pack would, and leaves a position with nothing to hide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    pub id: PackId,
    pub unseen: Vec<Card>,
    /// Face up, the latest last.
    pub turned: Vec<Card>,
}

impl Pack {
    /// The pack with this id, which is added if it is not there.
    pub fn among(packs: &mut Vec<Pack>, id: PackId) -> &mut Pack {
        let index = packs.iter().position(|pack| pack.id == id).unwrap_or_else(|| {
            packs.push(Pack { id, unseen: Vec::new(), turned: Vec::new() });
            packs.len() - 1
        });
        &mut packs[index]
    }

    pub fn make_up(&mut self, cards: &[Card]) {
        self.unseen = cards.to_vec();
        self.turned = Vec::new();
    }

    pub fn gather(&mut self) {
        self.unseen.append(&mut self.turned);
    }

    pub fn turn(&mut self, card: Card) {
        if let Some(index) = self.unseen.iter().position(|&unseen| unseen == card) {
            self.turned.push(self.unseen.swap_remove(index));
        }
    }

    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.unseen.iter().chain(&self.turned).copied()
    }

    /// Cards leave from among those already turned if they can, and join those until the next shuffle.
    pub fn amend(&mut self, removed: &[Card], added: &[Card]) {
        for card in removed {
            for pile in [&mut self.turned, &mut self.unseen] {
                if let Some(index) = pile.iter().position(|other| other == card) {
                    pile.remove(index);
                    break;
                }
            }
        }
        self.turned.splice(0..0, added.iter().copied());
    }

    /// Whether these are its cards, in any order.
    pub fn consists_of(&self, cards: &[Card]) -> bool {
        let mut both = [self.cards().collect(), cards.to_vec()];
        both.iter_mut().for_each(|cards| cards.sort());
        both[0] == both[1]
    }

    pub fn size(&self) -> usize {
        self.unseen.len() + self.turned.len()
    }
}
