//! The option of moving on the map by initiative packs: move one square, then draw.

use super::{Campaign, CampaignEvent, DivisionId, Grant};
use crate::rules::{
    cards::{PackId, Rank},
    event::Initiative,
    sequence::{Establishment, MOST_TIES, cut_packs, takes_the_initiative},
    setup::Ability,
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
    /// The mover draws no card after his next move.
    pub(in crate::rules) has_free_move: bool,
    /// The packs that a King has reshuffled, once for each time.
    pub(in crate::rules) reshuffled: Vec<PackId>,
    /// The sides whose commander-in-chief has spared them a draw in this turn.
    pub(in crate::rules) led: PerSide<bool>,
}

impl Phases {
    fn of(owner: Side, is_second: bool) -> Self {
        Self {
            owner,
            mover: owner,
            is_second,
            has_moved: false,
            moved: PerSide::default(),
            stopped: Vec::new(),
            has_free_move: false,
            reshuffled: Vec::new(),
            led: PerSide::default(),
        }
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
    /// Each as it should be now, for the formations that are left.
    pub(super) fn make_initiative_packs(&mut self) {
        let situation = &self.situation;
        let theatre = &situation.theatre;
        let own = Side::BOTH.map(|side| {
            let chief = theatre.headquarters(side).filter(|_| situation.has_lost_its_chief[side]);
            let army = Establishment {
                formations: theatre.formations_of(side).count(),
                standing: situation.army(side).count(),
                fallen_chief: chief.map(|id| theatre.division(id).ability),
            };
            (PackId::of(side), theatre.pack_terms().own_pack(side, army))
        });
        let third = theatre.pack_terms().third_pack().map(|cards| (PackId::Third, cards));
        for (pack, cards) in own.into_iter().chain(third) {
            if self.situation.pack(pack).is_none_or(|old| !old.consists_of(&cards)) {
                self.emit(CampaignEvent::Pack { pack, cards });
            }
        }
    }

    pub(super) fn draw_for_initiative(&mut self) -> Option<Grant> {
        let mut phases = match self.phases.take() {
            Some(now) if now.has_moved => now,
            last => {
                let phases = match last {
                    Some(first) => Phases { led: first.led, ..Phases::of(first.owner.enemy(), true) },
                    None => Phases::of(self.cut(), false),
                };
                self.announce(&phases, false);
                return Some(self.phases.insert(phases).grant());
            }
        };
        phases.has_moved = false;
        let goes_on = self.is_excused(&mut phases) || self.draw_after_a_move(&mut phases);
        Some(self.phases.insert(phases).grant()).filter(|_| goes_on)
    }

    fn announce(&mut self, phases: &Phases, stolen: bool) {
        let pack = self.situation.theatre.pack_terms().pack_for(phases.owner, phases.mover);
        self.emit(CampaignEvent::Initiative(Initiative { side: phases.mover, pack, stolen }));
    }

    /// Every formation has a general, so on the map only the commander-in-chief saves a card.
    fn is_excused(&self, phases: &mut Phases) -> bool {
        let theatre = &self.situation.theatre;
        let side = phases.mover;
        let is_led = theatre.pack_terms().generals_lead()
            && !self.situation.has_lost_its_chief[side]
            && phases.moved[side].last().copied() == theatre.headquarters(side)
            && !std::mem::replace(&mut phases.led[side], true);
        is_led || std::mem::take(&mut phases.has_free_move)
    }

    /// Whether the phase goes on.
    fn draw_after_a_move(&mut self, phases: &mut Phases) -> bool {
        let theatre = self.situation.theatre.clone();
        let terms = theatre.pack_terms();
        let pack = terms.pack_for(phases.owner, phases.mover);
        let Some(card) = self.turn_card(pack).filter(|card| card.rank() != Some(Rank::ACE)) else { return false };
        if takes_the_initiative(card, pack, phases.owner, phases.mover) {
            phases.mover = phases.mover.enemy();
            self.announce(phases, true);
            return true;
        }
        phases.has_free_move = terms.gives_a_free_move(card);
        if self.situation.pack(pack).is_some_and(|pack| terms.reshuffles(card, pack, &phases.reshuffled)) {
            phases.reshuffled.push(pack);
            self.shuffle(pack);
        }
        true
    }

    /// Each side's command bonus is that of the ablest general that it has left.
    fn cut(&mut self) -> Side {
        self.make_initiative_packs();
        let theatre = self.situation.theatre.clone();
        let bonus = PerSide::from_fn(|side| {
            let ablest = self.situation.army(side).map(|id| theatre.division(id).ability.0).max();
            theatre.pack_terms().command_bonus(side, Ability(ablest.unwrap_or(1)))
        });
        let winner = (0..MOST_TIES).find_map(|_| {
            let cut = cut_packs(&self.situation.packs, bonus, &mut self.chance.turn_cards);
            self.emit(CampaignEvent::Cut(cut));
            cut.winner()
        });
        for pack in self.situation.packs.iter().map(|pack| pack.id).collect::<Vec<_>>() {
            self.shuffle(pack);
        }
        winner.unwrap_or_else(|| self.toss())
    }
}
