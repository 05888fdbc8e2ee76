//! Turn sequences: the ways of using cards to decide who acts.
//!
//! Most can be written as data, which `house` plays. Any other is one file with a type that implements
//! `Sequence` and `Declared`, a `SequenceId`, and one line in the list below.

pub(super) mod bundock;
pub(super) mod command_decks;
pub(super) mod commanders_pack;
mod help;
pub(super) mod house;
pub(super) mod initiative_packs;
mod properties;
mod race;
pub(super) mod redcoats;
pub(super) mod restless_natives;
pub(super) mod solferino;
mod stages;

use std::ops::{Deref, DerefMut};

pub use help::Help;
pub use house::Holder;
pub use initiative_packs::{Establishment, MOST_TIES, PackTerms, cut_packs, takes_the_initiative};
pub use properties::{CardLuck, FurtherEnding, Properties, Round};
pub use stages::{Caption, Stage, StageKind};

use super::{
    cards::{Card, Suit},
    gun,
    ids::UnitId,
    numbers::Numbers,
    options::{BASE_RULES, OptionSpec, OptionValue},
    play::Play,
    position::{Allowance, Position},
    setup::{FIRE, REPEATS, ROUNDS, Recipe, SequenceId, Setup},
    side::Side,
};

/// Counts cards into rounds, for the sequences that have no turn of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CardClock(pub(super) usize);

impl CardClock {
    fn count_card(&mut self, play: &mut Play) {
        self.0 += 1;
        if play.position.cards_a_round().is_some_and(|cards| self.0 >= cards) {
            self.0 = 0;
            play.next_round();
        }
    }
}

/// Each stage method does one step of a stage of its kind, and sets `play.stage` when the stage
/// is over. None is called while a decision or an attack is pending.
///
/// The defaults suit a sequence in which a card lets a side pick one unit, and whose last stage
/// comes after that unit has acted.
pub trait Sequence {
    fn stages(&self) -> &'static [Stage];

    fn first(&self, kind: StageKind) -> u8 {
        self.stages().iter().position(|stage| stage.kind == kind).unwrap_or(0) as u8
    }

    /// The combat stage that resolves the attacks which are pending.
    fn attack_stage(&self, _play: &Play) -> u8 {
        self.first(StageKind::Combat)
    }

    fn draw(&mut self, play: &mut Play);

    fn activate(&mut self, play: &mut Play) {
        self.passed(play);
    }

    /// The player chose one of the units offered.
    fn picked(&mut self, play: &mut Play, unit: UnitId) {
        let side = play.position.unit(unit).side;
        let leader = play.position.leader_for(unit);
        play.activate(side, leader, &[(unit, self.allowance(play, unit))]);
        play.stage = self.first(StageKind::Orders);
    }

    /// The player chose none of them.
    fn passed(&mut self, play: &mut Play) {
        play.stage = self.first(StageKind::End);
    }

    fn orders(&mut self, play: &mut Play) {
        play.tire_those_who_acted();
        play.stage = self.first(StageKind::End);
    }

    fn combat(&mut self, play: &mut Play) {
        play.stage = self.first(StageKind::End);
    }

    fn end(&mut self, play: &mut Play);

    /// What a unit on offer gets if it is picked.
    fn allowance(&self, play: &Play, _unit: UnitId) -> Allowance {
        Allowance::of(play.position.numbers().actions as u8)
    }

    /// What the unit may get at its next activation, each with its chance.
    fn prospects(&self, play: &Play, unit: UnitId) -> Vec<(Allowance, f32)> {
        vec![(self.allowance(play, unit), 1.0)]
    }

    /// For an enemy of the side that is deciding: the chance that it may act before that side does again.
    fn chance_to_act_first(&self, play: &Play, unit: UnitId) -> f32 {
        let position = &play.position;
        race::wins_the_race(position, unit, |card| position.setup.owner_of(card) == Some(position.unit(unit).side))
    }

    /// The chance that the card drawn after a move hands the enemy the initiative.
    fn hazard(&self, _position: &Position, _unit: UnitId) -> f32 {
        0.0
    }

    fn caption(&self, play: &Play) -> Option<Caption>;
}

/// What is known of a sequence before a battle starts.
trait Declared {
    type State: Sequence;

    const PROPERTIES: Properties;

    /// Makes up the packs.
    fn open(play: &mut Play) -> Self::State;

    /// `position` is a battle's first, with its packs made up.
    fn explain(help: &mut Help, position: &Position);

    /// Whose card it is, in a pack that both sides share.
    fn owner(_setup: &Setup, card: Card) -> Option<Side> {
        card.suit().map(Suit::side)
    }

    /// In words, any way of losing that it adds to the base rules.
    fn further_defeat(_setup: &Setup) -> Option<String> {
        None
    }

    /// How near the battle is to any ending that it adds.
    fn further_ending(_position: &Position) -> Option<FurtherEnding> {
        None
    }

    /// What a player should know before playing this set-up.
    fn warnings(_setup: &Setup) -> Vec<String> {
        Vec::new()
    }

    /// A setting that would answer a warning.
    fn proposal(_setup: &Setup) -> Option<(&'static OptionSpec, OptionValue)> {
        None
    }
}

impl SequenceId {
    /// Whether its ruleset must spell it out.
    pub fn needs_a_recipe(self) -> bool {
        self == SequenceId::House
    }

    /// Every option that a ruleset with this sequence can set.
    pub fn all_options(self) -> impl Iterator<Item = &'static OptionSpec> {
        self.properties()
            .options
            .iter()
            .chain([&BASE_RULES, &REPEATS, &FIRE, &ROUNDS])
            .chain(gun::OPTIONS)
            .chain(Numbers::OPTIONS)
    }
}

impl Position {
    pub fn cards_a_round(&self) -> Option<usize> {
        let scenario = self.scenario();
        let counts_leaders = match self.setup.properties().round {
            Round::ACardForEachUnit => false,
            Round::ACardForEachGeneral => true,
            Round::SoManyCards(cards) => return Some(cards.into()),
            Round::ItsOwnTurn => return None,
        };
        let has_a_card = |&id: &UnitId| {
            scenario.unit(id).is_leader() == counts_leaders
                && (self.setup.is_pitched || !(scenario.is_marker(id) || self.is_to_come(id)))
        };
        let count = || scenario.unit_ids().filter(has_a_card).count().max(1);
        Some(if self.setup.is_pitched { *self.setup.cards_a_round.get_or_init(count) } else { count() })
    }
}

impl Setup {
    #[inline]
    pub fn properties(&self) -> Properties {
        self.ruleset.recipe.as_deref().map_or(*self.ruleset.sequence.properties(), house::properties)
    }

    /// Where the sequence is one that `house` plays.
    #[inline]
    pub fn recipe(&self) -> Option<&Recipe> {
        match self.ruleset.sequence {
            SequenceId::CommandersPack => Some(self.filled_in.get_or_init(|| commanders_pack::recipe(self))),
            _ => self.ruleset.recipe.as_deref(),
        }
    }

    /// What an option that is `auto` has come to, where that is plain.
    pub fn automatic(&self, spec: &OptionSpec) -> Option<i16> {
        match spec.key {
            key if key == ROUNDS.key => Some(self.scenario.rounds as i16),
            key if key == gun::WIDE_AFTER.key => self.guns.usual.deck().map(|deck| deck.wide_after.into()),
            _ => commanders_pack::automatic(self, spec),
        }
    }

    /// Whether a unit that has acted is marked until the round ends.
    pub fn units_tire(&self) -> bool {
        (self.numbers.tired > 0 || self.once_a_round) && self.properties().has_tiredness()
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.warnings_of_its_sequence();
        if self.once_a_round && !self.properties().has_tiredness() {
            let ruleset = &self.ruleset.name;
            warnings.push(REPEATS.has_no_effect(&format!("No card of {ruleset} picks one unit")));
        }
        warnings
    }
}

macro_rules! sequences {
    ($($id:literal => $module:ident::$name:ident as $state:ty,)*) => {
        impl SequenceId {
            pub const ALL: &[SequenceId] = &[$(SequenceId::$name,)*];

            pub fn name(self) -> &'static str {
                match self { $(SequenceId::$name => $id,)* }
            }

            pub fn properties(self) -> &'static Properties {
                match self { $(SequenceId::$name => &$module::$name::PROPERTIES,)* }
            }
        }

        impl Position {
            /// The steps of the turn. The packs must be as they were made up.
            pub fn help(&self) -> Help {
                let mut help = Help::default();
                match self.setup.ruleset.sequence { $(SequenceId::$name => $module::$name::explain(&mut help, self),)* }
                help
            }

            pub fn further_ending(&self) -> Option<FurtherEnding> {
                match self.setup.ruleset.sequence { $(SequenceId::$name => $module::$name::further_ending(self),)* }
            }
        }

        impl Setup {
            pub fn owner_of(&self, card: Card) -> Option<Side> {
                match self.ruleset.sequence { $(SequenceId::$name => $module::$name::owner(self, card),)* }
            }

            pub fn further_defeat(&self) -> Option<String> {
                match self.ruleset.sequence { $(SequenceId::$name => $module::$name::further_defeat(self),)* }
            }

            pub fn proposal(&self) -> Option<(&'static OptionSpec, OptionValue)> {
                match self.ruleset.sequence { $(SequenceId::$name => $module::$name::proposal(self),)* }
            }

            fn warnings_of_its_sequence(&self) -> Vec<String> {
                match self.ruleset.sequence { $(SequenceId::$name => $module::$name::warnings(self),)* }
            }
        }

        /// Whichever sequence a battle uses, as a plain value.
        #[derive(Clone, Debug, PartialEq)]
        pub enum AnySequence {
            $($name($state),)*
        }

        impl AnySequence {
            pub fn open(play: &mut Play) -> Self {
                play.retreats_disorganise = play.position.setup.properties().retreats_disorganise;
                match play.position.setup.ruleset.sequence {
                    $(SequenceId::$name => Self::$name($module::$name::open(play)),)*
                }
            }
        }

        impl Deref for AnySequence {
            type Target = dyn Sequence;

            fn deref(&self) -> &Self::Target {
                match self { $(Self::$name(sequence) => sequence,)* }
            }
        }

        impl DerefMut for AnySequence {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self { $(Self::$name(sequence) => sequence,)* }
            }
        }
    };
}

sequences! {
    "commanders-pack" => commanders_pack::CommandersPack as house::House,
    "bundock" => bundock::Bundock as bundock::Bundock,
    "restless-natives" => restless_natives::RestlessNatives as restless_natives::RestlessNatives,
    "redcoats" => redcoats::Redcoats as redcoats::Redcoats,
    "solferino" => solferino::Solferino as solferino::Solferino,
    "initiative-packs" => initiative_packs::InitiativePacks as initiative_packs::InitiativePacks,
    "command-decks" => command_decks::CommandDecks as command_decks::CommandDecks,
    "house" => house::House as house::House,
}
