//! The option of moving on the map by initiative packs: move one square, then draw.

use super::{Campaign, CampaignEvent, DivisionId, Grant};
use crate::rules::{
    cards::{Card, PackId, Rank},
    event::Initiative,
    sequence::{cut_packs, make_up_pack},
    side::{PerSide, Side},
};

/// The two phases of a turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Phases {
    pub(in crate::rules) owner: Side,
    pub(in crate::rules) mover: Side,
    pub(in crate::rules) is_second: bool,
    /// A formation has moved, so a card is to be drawn. Without that, the phase is over.
    pub has_moved: bool,
    /// The formations that each side has moved in this phase. Only the last may move again.
    pub(in crate::rules) moved: PerSide<Vec<DivisionId>>,
    /// Formations whose move has been ended by contact.
    pub(in crate::rules) stopped: Vec<DivisionId>,
}

impl Phases {
    fn of(owner: Side, is_second: bool) -> Self {
        Self { owner, mover: owner, is_second, has_moved: false, moved: PerSide::default(), stopped: Vec::new() }
    }

    pub fn are_over(&self) -> bool {
        self.is_second && !self.has_moved
    }

    pub fn note_move(&mut self, formation: DivisionId) {
        self.has_moved = true;
        self.moved[self.mover].push(formation);
    }

    pub fn note_contact(&mut self, formation: DivisionId) {
        self.stopped.push(formation);
    }

    fn grant(&self) -> Grant {
        let moved = &self.moved[self.mover];
        let done = moved.iter().copied().filter(|id| Some(id) != moved.last() || self.stopped.contains(id));
        Grant { done: done.collect(), ..Grant::shared(self.mover, 1) }
    }
}

impl Campaign {
    /// An Ace, a Joker, and two other cards for each formation that is left.
    pub(super) fn make_initiative_packs(&mut self) {
        for side in Side::BOTH {
            let pack = PackId::of(side);
            let cards = make_up_pack(side, 2 * self.situation.army(side).count(), 1, 1);
            if self.situation.pack(pack).is_none_or(|old| old.size() != cards.len()) {
                self.emit(CampaignEvent::Pack { pack, cards });
            }
        }
    }

    pub(super) fn draw_for_initiative(&mut self) -> Option<Grant> {
        let (phases, stolen) = match self.phases.take() {
            None => (Phases::of(self.cut(), false), false),
            Some(last) if !last.has_moved => (Phases::of(last.owner.enemy(), true), false),
            Some(now) => {
                let now = Phases { has_moved: false, ..now };
                match self.turn_card(PackId::of(now.owner)) {
                    Some(Card::Joker) => (Phases { mover: now.mover.enemy(), ..now }, true),
                    card => {
                        let goes_on = card.and_then(Card::rank).is_some_and(|rank| rank != Rank::ACE);
                        return Some(self.phases.insert(now).grant()).filter(|_| goes_on);
                    }
                }
            }
        };
        self.emit(CampaignEvent::Initiative(Initiative { side: phases.mover, pack: PackId::of(phases.owner), stolen }));
        Some(self.phases.insert(phases).grant())
    }

    /// Each side's command bonus is that of its ablest general.
    fn cut(&mut self) -> Side {
        self.make_initiative_packs();
        let situation = &self.situation;
        let bonus = PerSide::from_fn(|side| {
            situation.army(side).map(|id| situation.theatre.division(id).ability.0 - 1).max().unwrap_or(0)
        });
        loop {
            let cut = cut_packs(&self.situation.packs, bonus, &mut self.chance.turn_cards);
            self.emit(CampaignEvent::Cut(cut));
            if let Some(winner) = cut.winner() {
                Side::BOTH.into_iter().for_each(|side| self.shuffle(PackId::of(side)));
                return winner;
            }
        }
    }
}
