//! The cards that say who marches, and how far.

use super::{Campaign, CampaignEvent, Grant};
use crate::rules::{
    cards::{Card, PackId, Rank},
    side::Side,
};

/// The turns for which a Joker's die of 1 to 4 halts its side.
const HALTS: [u8; 4] = [6, 4, 2, 1];

/// To share out. An Ace gives each formation one instead.
pub fn squares_of(rank: Rank) -> Option<u8> {
    match rank.number() {
        1 => None,
        11 => Some(2),
        12 => Some(3),
        13 => Some(5),
        _ => Some(1),
    }
}

impl Campaign {
    pub(super) fn make_packs(&mut self) {
        if self.situation.theatre.moves_by_initiative() {
            self.make_initiative_packs();
        } else {
            self.emit(CampaignEvent::Pack {
                pack: PackId::Main,
                cards: Card::full_pack().chain([Card::Joker; 2]).collect(),
            });
            self.shuffle(PackId::Main);
        }
    }

    pub(super) fn shuffle(&mut self, pack: PackId) {
        self.joker_seen = None;
        self.emit(CampaignEvent::Shuffle {
            pack,
            size: self.situation.pack(pack).map_or(0, |pack| pack.size() as u16),
        });
    }

    /// `None` if the pack has run out.
    pub(super) fn turn_card(&mut self, pack: PackId) -> Option<Card> {
        let unseen = &self.situation.pack(pack).filter(|pack| !pack.unseen.is_empty())?.unseen;
        let card = unseen[self.chance.turn_cards.pick(unseen.iter().copied())];
        self.emit(CampaignEvent::Card { pack, card });
        Some(card)
    }

    pub(super) fn turn_is_over(&self) -> bool {
        let situation = &self.situation;
        match &self.phases {
            Some(phases) => phases.are_over(),
            None => {
                situation.cards_this_turn.len() >= situation.theatre.cards_in(situation.turn).iter().sum::<u8>().into()
            }
        }
    }

    pub(super) fn draw_card(&mut self) -> Option<Grant> {
        let card = self.turn_card(PackId::Main).or_else(|| {
            self.shuffle(PackId::Main);
            self.turn_card(PackId::Main)
        })?;
        let side = card.suit().map_or_else(|| self.colour_of_joker(), |suit| suit.side());
        if self.situation.is_halted(side) {
            self.emit(CampaignEvent::Discard { side });
            return None;
        }
        let rank = card.rank().or_else(|| self.special_event(side))?;
        Some(squares_of(rank).map_or_else(|| Grant::one_each(side), |squares| Grant::shared(side, squares)))
    }

    pub(super) fn toss(&mut self) -> Side {
        Side::BOTH[usize::from(self.chance.d6() > 3)]
    }

    /// One Joker is red and one black. Which lay higher is settled when the first is turned.
    fn colour_of_joker(&mut self) -> Side {
        let side = self.joker_seen.map_or_else(|| self.toss(), Side::enemy);
        *self.joker_seen.insert(side)
    }

    /// The rank that a Joker stands for, unless it halts its side.
    fn special_event(&mut self, side: Side) -> Option<Rank> {
        let roll = self.chance.d6();
        self.emit(CampaignEvent::Joker { side, roll, halt: HALTS.get(usize::from(roll - 1)).copied().unwrap_or(0) });
        match roll {
            5 => Some(Rank::new(2)),
            6 => Some(Rank::ACE),
            _ => None,
        }
    }
}
