//! What each turn sequence has to remember.

use super::{Stored, mirror, setup::StoredFormationId};
use crate::rules::{
    cards::{Card, PackId},
    ids::UnitId,
    position::Lock,
    sequence::{
        AnySequence, CardClock,
        bundock::Bundock,
        command_decks::CommandDecks,
        house::{House, Steps},
        initiative_packs::{
            InitiativePacks,
            phase::{Phase, Turnup},
        },
        redcoats::Redcoats,
        restless_natives::RestlessNatives,
        solferino::Solferino,
    },
    side::{PerSide, Side},
    strength::Sp,
};

mirror! {
    pub enum StoredSequence for AnySequence {
        CommandersPack(state: StoredHouse),
        Bundock(state: StoredBundock),
        RestlessNatives(state: StoredRestlessNatives),
        Redcoats(state: StoredRedcoats),
        Solferino(state: StoredSolferino),
        InitiativePacks(state: StoredInitiativePacks),
        CommandDecks(state: StoredCommandDecks),
        House(state: StoredHouse),
    }

    pub struct StoredHouse for House {
        clock: StoredCardClock,
        #[serde(default)]
        picks: u8,
        #[serde(default)]
        done: Vec<UnitId>,
        #[serde(default)]
        end_cards: u8,
        steps: Option<StoredSteps>,
    }

    struct StoredSteps for Steps { first: Option<Side>, now: Option<Card>, to_come: Vec<Card>, }

    pub struct StoredBundock for Bundock { clock: StoredCardClock, picked: Vec<UnitId>, }

    pub struct StoredRestlessNatives for RestlessNatives { clock: StoredCardClock, jokers: u8, }

    pub struct StoredRedcoats for Redcoats { bolting: Vec<UnitId>, acting: Option<(UnitId, u8)>, }

    pub struct StoredSolferino for Solferino { clock: StoredCardClock, mourned: Vec<UnitId>, }

    pub struct StoredInitiativePacks for InitiativePacks {
        to_aim: Vec<Side>,
        to_move: Option<Vec<Side>>,
        phase: Option<StoredPhase>,
        moved: Vec<StoredFormationId>,
        is_led: bool,
        strengths: Vec<Sp>,
    }

    pub struct StoredCommandDecks for CommandDecks { first: Side, side: Side, charges: Vec<StoredLock>, }

    struct StoredCardClock(usize) for CardClock;

    struct StoredPhase for Phase {
        owner: Side,
        mover: Side,
        last: StoredTurnup,
        moved: PerSide<Vec<StoredFormationId>>,
        has_free_move: bool,
        reshuffled: Vec<PackId>,
    }

    enum StoredTurnup for Turnup {
        Opening, MoveOn, FreeMove, Reshuffled, Excused, Stolen, StolenBack, Ace, OutOfCards,
    }

    struct StoredLock for Lock { charger: UnitId, defender: UnitId, is_fresh: bool, }
}
