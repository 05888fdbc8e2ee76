//! A gun's deck, and the cards that it holds for one shot.

use serde::{Deserialize, Serialize};

use super::ShotOutcome;
use super::{Face, Flight, Graze, GunCard, ShotOdds};
use crate::rules::{
    cards::{Card, Suit},
    dealer::Generator,
    memo::Memo,
    strength::Sp,
};

/// Something about a shot that can add cards to the deck, or take them out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Circumstance {
    Cover,
    Height,
    Square,
}

impl Circumstance {
    pub const ALL: [Circumstance; 3] = [Circumstance::Cover, Circumstance::Height, Circumstance::Square];

    pub fn key(self) -> &'static str {
        ["cover", "height", "square"][self as usize]
    }

    pub fn words(self) -> &'static str {
        ["against cover", "from higher ground", "against a square"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Circumstances(u8);

impl Circumstances {
    pub const NONE: Self = Self(0);
    const COUNT: usize = 1 << Circumstance::ALL.len();

    pub fn each() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn with(self, circumstance: Circumstance, holds: bool) -> Self {
        Self(self.0 | u8::from(holds) << circumstance as u8)
    }

    pub fn has(self, circumstance: Circumstance) -> bool {
        self.0 & 1 << circumstance as u8 != 0
    }

    /// "against cover and from higher ground".
    pub fn words(self) -> String {
        let held = Circumstance::ALL.into_iter().filter(|&it| self.has(it));
        held.map(Circumstance::words).collect::<Vec<_>>().join(" and ")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    pub when: Circumstance,
    pub add: Vec<GunCard>,
    pub remove: Vec<Face>,
}

/// What a burst costs the gun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Burst {
    Costs(Sp),
    /// One more card is drawn, and grazes the gun.
    Draws,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck {
    pub cards: Vec<GunCard>,
    /// It lies on the target, so that the others fill only the cells between.
    pub target: Option<GunCard>,
    /// The deviations that carry a shot into the next cell.
    pub wide_after: u8,
    pub burst: Burst,
    /// Each playing card comes in all four suits, and each Joker twice.
    pub full_pack: bool,
    pub modifiers: Vec<Modifier>,
    pub uses_modifiers: bool,
    #[serde(skip)]
    pub loads: Memo<[Memo<Load>; Circumstances::COUNT]>,
}

/// The cards that are shuffled for a shot, with their odds at each range.
#[derive(Clone, Debug)]
pub struct Load {
    pub cards: Vec<GunCard>,
    odds: Vec<ShotOdds>,
    /// For each card before the last, from the muzzle.
    pub grazes: Vec<Graze>,
}

impl Load {
    pub fn odds(&self, range: u8) -> ShotOdds {
        self.odds[usize::from(range.max(1)).min(self.odds.len()) - 1]
    }
}

impl Deck {
    /// A copy with a change, whose odds are worked out afresh.
    pub fn changed(&self, change: impl FnOnce(&mut Deck)) -> Self {
        let mut deck = Self { loads: Memo::default(), ..self.clone() };
        change(&mut deck);
        deck
    }

    /// Those of the circumstances that change this deck.
    pub fn heeded(&self, circumstances: Circumstances) -> Circumstances {
        let modifiers = self.modifiers.iter().filter(|_| self.uses_modifiers);
        modifiers.fold(Circumstances::NONE, |heeded, it| heeded.with(it.when, circumstances.has(it.when)))
    }

    pub fn cards_for(&self, circumstances: Circumstances) -> Vec<GunCard> {
        let mut cards = self.cards.clone();
        for modifier in self.modifiers.iter().filter(|it| self.uses_modifiers && circumstances.has(it.when)) {
            cards.extend(&modifier.add);
            for face in &modifier.remove {
                if let Some(index) = cards.iter().position(|card| card.face == *face) {
                    cards.remove(index);
                }
            }
        }
        if self.full_pack { cards.into_iter().flat_map(in_a_full_pack).collect() } else { cards }
    }

    pub fn load(&self, circumstances: Circumstances) -> &Load {
        self.loads.get_or_init(Default::default)[usize::from(self.heeded(circumstances).0)].get_or_init(|| {
            let cards = self.cards_for(circumstances);
            // No shot outlasts the deck, so the odds at any greater range are the last of these.
            let ranges = 1..=(cards.len() + 2).min(u8::MAX.into()) as u8;
            let (odds, grazes) = Flight::with_cards(self, &cards, *ranges.end()).odds_on_the_way().into_iter().unzip();
            Load { cards, odds, grazes }
        })
    }

    /// The furthest that a ball can get.
    pub fn carry(&self) -> usize {
        let flying = |circumstances| self.cards_for(circumstances).iter().filter(|card| !card.stops()).count();
        Circumstances::each().map(flying).max().unwrap_or(0) + usize::from(self.target.is_some())
    }

    /// Every card that could be laid, once each.
    pub fn kinds(&self) -> Vec<GunCard> {
        let added = self.modifiers.iter().flat_map(|modifier| &modifier.add);
        let mut kinds: Vec<GunCard> = Vec::new();
        for &card in self.cards.iter().chain(added) {
            for card in if self.full_pack { in_a_full_pack(card) } else { vec![card] } {
                if !kinds.contains(&card) {
                    kinds.push(card);
                }
            }
        }
        kinds.into_iter().chain(self.target).collect()
    }

    /// Each card that is shuffled in the open, with its copies.
    pub fn contents(&self) -> Vec<(GunCard, usize)> {
        let cards = self.cards_for(Circumstances::NONE);
        let counted = self.kinds().into_iter().map(|kind| (kind, cards.iter().filter(|&&card| card == kind).count()));
        let mut contents: Vec<_> = counted.filter(|&(_, copies)| copies > 0).collect();
        contents.sort_by_key(|(card, _)| if let Face::Card(card) = card.face { Some(card) } else { None });
        contents
    }

    /// The cards of a shot in the open that ends so, if one can. Each is drawn by its true chance, given the outcome.
    pub fn shot_that_ends(&self, outcome: ShotOutcome, range: u8, luck: &mut Generator) -> Option<Vec<GunCard>> {
        let mut flight = Flight::new(self, Circumstances::NONE, range);
        let mut cards = Vec::new();
        while flight.wants_a_card() {
            let choices = flight.waiting_target().map_or_else(|| flight.unseen().to_vec(), |target| vec![target]);
            let chance_after = |card: &GunCard| {
                let mut after = flight.clone();
                after.lay(card.face);
                after.odds()[outcome]
            };
            let chances: Vec<(GunCard, f64)> =
                choices.iter().map(|it| (*it, chance_after(it))).filter(|it| it.1 > 0.0).collect();
            let mut lot = f64::from(luck.fraction()) * chances.iter().map(|(_, chance)| chance).sum::<f64>();
            let drawn = chances.iter().find(|(_, chance)| {
                lot -= chance;
                lot < 0.0
            });
            cards.push(flight.lay(drawn.or(chances.last())?.0.face)?);
        }
        Some(cards)
    }

    /// The place in a finished shot of the card that settled it: the last, unless deviations had sent it wide before.
    pub fn deciding_card(&self, cards: &[GunCard], outcome: ShotOutcome) -> usize {
        let mut deviations = cards.iter().enumerate().filter(|(_, card)| card.veer().is_some()).map(|(place, _)| place);
        let too_many = deviations.nth(usize::from(self.wide_after) - 1).filter(|_| outcome == ShotOutcome::Wide);
        too_many.unwrap_or(cards.len().saturating_sub(1))
    }

    /// Whether the ball can hurt anybody on its way.
    pub fn grazes(&self) -> bool {
        self.kinds().iter().any(|card| card.grazes > Sp::NONE)
    }
}

fn in_a_full_pack(card: GunCard) -> Vec<GunCard> {
    match card.face {
        Face::Card(Card::Playing(rank, _)) => {
            Suit::ALL.map(|suit| GunCard { face: Face::Card(Card::Playing(rank, suit)), ..card }).to_vec()
        }
        Face::Card(_) => vec![card; 2],
        Face::Tile(_) => vec![card],
    }
}
