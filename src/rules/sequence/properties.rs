//! What a sequence says of itself, so that nothing else need know which one it is.

use crate::rules::{options::OptionSpec, side::PerSide};

#[derive(Clone, Copy, Debug)]
pub struct Properties {
    pub options: &'static [OptionSpec],
    /// The id of the deck of special cards that it deals to leaders.
    pub specials: Option<&'static str>,
    /// Whether an activation can cover several units.
    pub acts_in_groups: bool,
    /// Whether units that act together tire, as one that is picked does.
    pub groups_tire: bool,
    /// Whether cards can go by with nobody to use them, so that a round may end sooner than it seems.
    pub wastes_cards: bool,
    /// Whether units spend rolled points instead of actions.
    pub spends_points: bool,
    /// Whether small arms may fire with every action.
    pub fires_freely: bool,
    /// Whether a unit that is picked tests its morale first.
    pub tests_morale_first: bool,
    /// In words, how long a unit that fails a morale test is shaken. Without it, none tests.
    pub shaken_for: Option<&'static str>,
    pub retreats_disorganise: bool,
    /// Whether units in melee count as being in the defender's cell.
    pub melees_share_a_cell: bool,
    /// Whether shuffling is so much part of every turn that it is no news.
    pub shuffles_routinely: bool,
    /// Whether a pack is shuffled once its Joker has been played.
    pub joker_shuffles: bool,
    pub ends_with_a_joker: bool,
    pub round: Round,
    pub card_luck: CardLuck,
}

impl Properties {
    /// Of a sequence in which a card lets its owner pick one unit.
    pub const PLAIN: Self = Self {
        options: &[],
        specials: None,
        acts_in_groups: false,
        groups_tire: false,
        wastes_cards: false,
        spends_points: false,
        fires_freely: false,
        tests_morale_first: false,
        shaken_for: None,
        retreats_disorganise: false,
        melees_share_a_cell: false,
        shuffles_routinely: false,
        joker_shuffles: false,
        ends_with_a_joker: false,
        round: Round::ACardForEachUnit,
        card_luck: CardLuck::Owning,
    };

    pub fn has_tiredness(&self) -> bool {
        self.groups_tire || !self.acts_in_groups
    }
}

/// What a round is. Cards are counted against all who have come onto the table, the fallen too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    ACardForEachUnit,
    ACardForEachGeneral,
    SoManyCards(u8),
    ItsOwnTurn,
}

/// What makes a card a good one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardLuck {
    /// That it is the side's own.
    Owning,
    /// That it is low, when it is dealt to a unit.
    ActingEarly,
    /// That it lets the mover go on.
    MovingOn,
    /// That it gives many actions.
    Actions,
}

/// A way of ending a battle that a sequence adds, and how near it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FurtherEnding {
    /// With the Jokers still to come, the last included, and the chance that the next card is the last.
    LastJoker { jokers: u8, chance: f32 },
    /// With the number of further units that each side must have disorganised or destroyed.
    BreakingOff(PerSide<usize>),
}
