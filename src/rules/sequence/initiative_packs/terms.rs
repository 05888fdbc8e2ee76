//! What the article's options come to. A battle and a campaign's map both play by these.

use super::options;
use crate::rules::{
    cards::{Card, Pack, PackId, Rank, Suit},
    options::{AUTO, OptionSpec, OptionValue, Options},
    setup::Ability,
    side::{PerSide, Side},
};

#[derive(Clone, Copy)]
pub struct PackTerms<'a>(pub &'a Options);

/// What a pack depends on in its army.
#[derive(Clone, Copy)]
pub struct Establishment {
    /// At the start.
    pub formations: usize,
    pub standing: usize,
    /// The ability of the first commander-in-chief, if he has fallen.
    pub fallen_chief: Option<Ability>,
}

/// The only card of the enemy's colour in a pack, so that it is known at sight.
fn steal_back_card(owner: Side) -> Card {
    Card::Playing(Rank::new(7), Suit::of(owner.enemy())[0])
}

/// Other cards have ranks spread evenly from 2 to King.
fn make_up(side: Side, others: usize, aces: u8, jokers: u8) -> Vec<Card> {
    let suit = |index: usize| Suit::of(side)[index % 2];
    let rank =
        |index: usize| Rank::new(if others > 1 { 2 + (22 * index + others - 1) / (2 * (others - 1)) } else { 8 } as u8);
    let others = (0..others).map(|index| Card::Playing(rank(index), suit(index)));
    let aces = (0..aces).map(|index| Card::Playing(Rank::ACE, suit(index.into())));
    others.chain(aces).chain(vec![Card::Joker; jokers.into()]).collect()
}

/// Whether drawing this card takes the initiative from the mover.
pub fn takes_the_initiative(card: Card, pack: PackId, owner: Side, mover: Side) -> bool {
    card == Card::Joker || (mover != owner && pack != PackId::Third && card == steal_back_card(owner))
}

impl PackTerms<'_> {
    /// Those that say who moves, and not when to fire.
    pub fn options_of_movement() -> impl Iterator<Item = &'static OptionSpec> {
        options::ALL.iter().filter(|spec| !Self::OPTIONS_OF_COMBAT.contains(spec))
    }

    pub const OPTIONS_OF_COMBAT: [OptionSpec; 2] = [options::OPENING_FIRE, options::COMBAT];

    fn count(self, spec: &OptionSpec) -> u8 {
        self.0.count(spec).unwrap_or(0)
    }

    fn army(self, side: Side) -> String {
        let preset = |name| self.0.is(&options::PRESET, name);
        match self.0.get(&options::ARMY[side]) {
            OptionValue::Word(word) if word != AUTO => word,
            _ if preset("napoleonic") => ["french", "austrian"][side as usize].into(),
            _ if preset("punic") => ["carthaginian", "roman"][side as usize].into(),
            _ => "other".into(),
        }
    }

    pub fn third_pack_user(self) -> Option<Side> {
        let uses = |side: &Side| {
            self.0.is(&options::THIRD_PACK, side.colour())
                || (self.0.is(&options::THIRD_PACK, AUTO) && self.army(*side) == "austrian")
        };
        Side::BOTH.into_iter().find(uses)
    }

    /// Before the least of one a formation is applied.
    fn other_cards_asked(self, side: Side, formations: usize) -> usize {
        self.0.count(&options::CARDS[side]).map(usize::from).unwrap_or_else(|| match &*self.army(side) {
            "french" => 16,
            "austrian" => 12,
            "irregular" => (3 * formations).div_ceil(2),
            _ => 2 * formations,
        })
    }

    pub fn own_pack(
        self,
        side: Side,
        Establishment { formations, standing, fallen_chief }: Establishment,
    ) -> Vec<Card> {
        let asked = self.other_cards_asked(side, formations).max(formations);
        let mut others = (asked * standing.min(formations)).div_ceil(formations);
        let costs = |what| fallen_chief.filter(|_| self.0.is(&options::LOST_GENERAL, what));
        if costs("percentage").is_some() {
            others -= (others * usize::from(self.count(&options::LOST_PERCENT))).div_ceil(100);
        } else if let Some(ability) = costs("rating") {
            others = others.saturating_sub(ability.0.into());
        }
        let aces = self.count(&options::ACES[side]) + u8::from(costs("ace").is_some());
        let jokers = self.count(&options::JOKERS[side]) + u8::from(costs("joker").is_some());
        let mut cards = make_up(side, others.max(standing).max(1), aces, jokers);
        let own = self.army(side);
        if own == "carthaginian" || (own == "roman" && self.army(side.enemy()) != "carthaginian") {
            cards.push(steal_back_card(side));
        }
        cards
    }

    pub fn third_pack(self) -> Option<Vec<Card>> {
        let [others, aces, jokers] =
            [options::THIRD_CARDS, options::THIRD_ACES, options::THIRD_JOKERS].map(|spec| self.count(&spec));
        self.third_pack_user().map(|user| make_up(user, others.into(), aces, jokers))
    }

    pub fn command_bonus(self, side: Side, chief: Ability) -> u8 {
        self.0.count(&options::BONUS[side]).unwrap_or(chief.0 - 1)
    }

    /// That the mover draws from, in the owner's phase.
    pub fn pack_for(self, owner: Side, mover: Side) -> PackId {
        if mover != owner && self.third_pack_user() == Some(mover) { PackId::Third } else { PackId::of(owner) }
    }

    pub fn gives_a_free_move(self, card: Card) -> bool {
        let least = self.count(&options::FREE_MOVE);
        least > 0 && card.rank().is_some_and(|rank| rank.number() >= least)
    }

    pub fn generals_lead(self) -> bool {
        self.0.is_on(&options::GENERAL_LEADS)
    }

    /// `reshuffled` lists a pack once for each time in this phase. Without a limit, a pack with no Ace could keep a
    /// phase going for ever.
    pub fn reshuffles(self, card: Card, pack: &Pack, reshuffled: &[PackId]) -> bool {
        let held = |rank| pack.cards().filter(|it| it.rank() == Some(rank)).count();
        let times = || reshuffled.iter().filter(|&&other| other == pack.id).count();
        card.rank() == Some(Rank::KING)
            && self.0.is_on(&options::KING)
            && (held(Rank::ACE) > 0 || times() < held(Rank::KING))
    }

    pub fn warnings(self, formations: PerSide<usize>) -> Vec<String> {
        let too_few = |side: Side| {
            let formations = formations[side];
            let asked = self.other_cards_asked(side, formations);
            let colour = side.colour();
            (asked < formations).then(|| {
                format!("The {colour} pack needs one other card a formation, so it has {formations}, not {asked}.")
            })
        };
        let has_no_third = self.third_pack_user().is_none();
        let are_both_named = options::ARMY.0.iter().all(|spec| !self.0.is(spec, AUTO));
        let is_not_a_percentage = !self.0.is(&options::LOST_GENERAL, "percentage");
        let idle = [
            (options::THIRD_CARDS, has_no_third, "Neither side has a third pack"),
            (options::THIRD_ACES, has_no_third, "Neither side has a third pack"),
            (options::THIRD_JOKERS, has_no_third, "Neither side has a third pack"),
            (options::PRESET, are_both_named, "Both armies are named"),
            (options::LOST_PERCENT, is_not_a_percentage, "Losing the commander costs no percentage"),
        ];
        let idle = idle.into_iter().filter(|(spec, is_idle, _)| *is_idle && self.0.is_changed(spec));
        let idle = idle.map(|(spec, _, why)| spec.has_no_effect(why));
        Side::BOTH.into_iter().filter_map(too_few).chain(idle).collect()
    }
}
