//! All that is fixed before the first card: ground, armies, ruleset and gun.

mod mission;
mod recipe;
mod ruleset;
mod scenario;
mod units;
mod wings;

pub use mission::{Aim, Arrival, Directive, Guise, Mission, Posting, Quota, Victory, Zone};
pub use recipe::{Activates, Amount, Draw, Each, Entry, First, Only, Recipe, Shuffle, TurnLength, Wing};
pub use ruleset::{BattleRules, FIRE, FREED_UNITS, REPEATS, ROUNDS, Ruleset, SequenceId};
pub use scenario::{Army, Formation, Landscape, Objective, Scenario};
pub use units::{Ability, Arm, Drill, Quality, UnitSpec, UnitType};

use super::{
    cards::Card,
    gun::{Arsenal, Face},
    memo::Memo,
    numbers::Numbers,
    side::Side,
    special::{Special, SpecialId},
    ways::Atlas,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub scenario: Scenario,
    pub ruleset: Ruleset,
    /// Read once from the options, because the rules use them all the time.
    pub numbers: Numbers,
    pub fires_by_factors: bool,
    pub once_a_round: bool,
    /// Whether it has none of the things that must be looked for after every change: markers, exits and the like.
    pub is_pitched: bool,
    pub guns: Arsenal,
    /// The kinds of special card that the sequence deals to leaders.
    pub specials: Vec<Special>,
    /// The first cards to be turned, and the first to be laid by guns.
    pub(super) stacked: Vec<Card>,
    pub(super) stacked_for_guns: Vec<Face>,
    /// If the armies deploy before the battle, the side that does so first.
    pub deploys_first: Option<Side>,
    pub atlas: Atlas,
    /// The recipe of a sequence whose cards depend on its options and the armies.
    pub(super) filled_in: Memo<Recipe>,
    /// In a pitched battle, where nobody comes late to change it.
    pub(super) cards_a_round: Memo<usize>,
}

impl Setup {
    pub fn new(mut scenario: Scenario, BattleRules { ruleset, guns, specials }: BattleRules) -> Self {
        scenario.rounds = ruleset.options.count(&ROUNDS).map_or(scenario.rounds, u16::from);
        let numbers = Numbers::from_options(&ruleset.options);
        let fires_by_factors = ruleset.options.is(&FIRE, "factors");
        let once_a_round = ruleset.options.is(&REPEATS, "once-a-round");
        Self {
            is_pitched: scenario.is_pitched(),
            deploys_first: Side::BOTH.into_iter().find(|&side| scenario.armies[side].zone.is_some()),
            scenario,
            guns: guns.with_options(&ruleset.options),
            ruleset,
            numbers,
            fires_by_factors,
            once_a_round,
            specials,
            stacked: Vec::new(),
            stacked_for_guns: Vec::new(),
            atlas: Atlas::default(),
            filled_in: Memo::default(),
            cards_a_round: Memo::default(),
        }
    }

    pub fn stacks(&self) -> (&[Card], &[Face]) {
        (&self.stacked, &self.stacked_for_guns)
    }

    pub fn stack(&mut self, cards: Vec<Card>, for_guns: Vec<Face>) {
        self.stacked = cards;
        self.stacked_for_guns = for_guns;
    }

    /// A campaign's battle has no zones, and both sides deploy.
    pub fn deploys(&self, side: Side) -> bool {
        let has_a_zone = |side: Side| self.scenario.armies[side].zone.is_some();
        self.deploys_first.is_some() && (has_a_zone(side) || !has_a_zone(side.enemy()))
    }

    pub fn rules(&self) -> BattleRules {
        BattleRules { ruleset: self.ruleset.clone(), guns: self.guns.clone(), specials: self.specials.clone() }
    }

    pub fn special(&self, id: SpecialId) -> &Special {
        &self.specials[usize::from(id.0)]
    }
}
