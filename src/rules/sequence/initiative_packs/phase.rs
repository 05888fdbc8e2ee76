//! One side's phase: move a formation, then draw, until an Ace or the player stops it.

use super::{packs, takes_the_initiative};
use crate::rules::{
    cards::{Card, PackId, Rank},
    event::{Event, Initiative},
    ids::FormationId,
    play::Play,
    position::Position,
    side::{PerSide, Side},
};

/// What the last move led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turnup {
    Opening,
    MoveOn,
    FreeMove,
    Reshuffled,
    /// No card was drawn, by the gift of a high card or a general.
    Excused,
    Stolen,
    StolenBack,
    Ace,
    OutOfCards,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Phase {
    pub owner: Side,
    pub mover: Side,
    pub last: Turnup,
    /// The formations that each side has moved, in order. Only the last may move again.
    pub(in crate::rules) moved: PerSide<Vec<FormationId>>,
    /// The mover draws no card after his next move.
    pub has_free_move: bool,
    /// The packs that a King has reshuffled, once for each time.
    pub(in crate::rules) reshuffled: Vec<PackId>,
}

impl Phase {
    pub fn open(play: &mut Play, owner: Side) -> Self {
        let phase = Self {
            owner,
            mover: owner,
            last: Turnup::Opening,
            moved: PerSide::default(),
            has_free_move: false,
            reshuffled: Vec::new(),
        };
        phase.announce(play, false);
        phase
    }

    pub fn is_over(&self) -> bool {
        matches!(self.last, Turnup::Ace | Turnup::OutOfCards)
    }

    pub fn pack(&self, position: &Position) -> PackId {
        packs::terms(&position.setup).pack_for(self.owner, self.mover)
    }

    pub fn may_move(&self, formation: FormationId) -> bool {
        let moved = &self.moved[self.mover];
        moved.last() == Some(&formation) || !moved.contains(&formation)
    }

    pub fn note_move(&mut self, formation: FormationId) {
        self.moved[self.mover].push(formation);
    }

    /// Whether drawing this card takes the initiative from the mover.
    pub fn is_lost_by(&self, card: Card, pack: PackId) -> bool {
        takes_the_initiative(card, pack, self.owner, self.mover)
    }

    fn announce(&self, play: &mut Play, stolen: bool) {
        play.emit(Event::Initiative(Initiative { side: self.mover, pack: self.pack(&play.position), stolen }));
    }

    /// The draw after a move.
    pub fn draw(&mut self, play: &mut Play, is_led: bool) {
        if is_led || std::mem::take(&mut self.has_free_move) {
            self.last = Turnup::Excused;
            return;
        }
        let pack = self.pack(&play.position);
        let card = (play.cards_left(pack) > 0).then(|| play.turn_card(pack)).flatten();
        self.last = match card {
            None => Turnup::OutOfCards,
            Some(Card::Playing(Rank::ACE, _)) => Turnup::Ace,
            Some(card) if self.is_lost_by(card, pack) => {
                self.mover = self.mover.enemy();
                self.announce(play, true);
                if self.mover == self.owner { Turnup::StolenBack } else { Turnup::Stolen }
            }
            Some(card) => self.other_card(play, pack, card),
        };
    }

    fn other_card(&mut self, play: &mut Play, pack: PackId, card: Card) -> Turnup {
        let terms = packs::terms(&play.position.setup);
        self.has_free_move = terms.gives_a_free_move(card);
        if play.position.pack(pack).is_some_and(|pack| terms.reshuffles(card, pack, &self.reshuffled)) {
            self.reshuffled.push(pack);
            play.shuffle(pack);
            Turnup::Reshuffled
        } else if self.has_free_move {
            Turnup::FreeMove
        } else {
            Turnup::MoveOn
        }
    }
}
