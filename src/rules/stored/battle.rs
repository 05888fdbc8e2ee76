//! A battle with its history.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Stored, Unrestorable,
    chance::StoredChance,
    mirror,
    orders::{
        StoredAllowance, StoredAttack, StoredCommand, StoredDecision, StoredDeeds, StoredFire, StoredStandingOrders,
    },
    sequences::StoredSequence,
    setup::StoredSetup,
};
use crate::rules::{
    battle::{Battle, BattleState},
    event::Event,
    ids::UnitId,
    options::Defaults,
    play::Play,
    position::Position,
    record::{Input, Record, Serial},
};

mirror! {
    enum StoredInput for Input {
        Luck { at: usize, chance: Box<StoredChance> },
        Rules { at: usize },
        Command(command: StoredCommand),
    }

    pub struct StoredSerial(u64) for Serial;
}

#[derive(Serialize, Deserialize)]
pub struct StoredRecord {
    seed: u64,
    serial: Option<StoredSerial>,
    setup: StoredSetup,
    events: Vec<Event>,
    /// For each change of rules among the events, the defaults that came with it.
    later_defaults: Vec<Option<Arc<Defaults>>>,
    inputs: Vec<StoredInput>,
    in_hand: InHand,
    /// Format 1 has none.
    standing: Option<StoredStandingOrders>,
}

impl Stored for StoredRecord {
    type Live = Record;

    fn of(Record { setup, battle, events, inputs, marks: _, serial, standing }: &Record) -> Self {
        let later_defaults = events.iter().filter_map(|event| match event {
            Event::Rules { rules, .. } => Some(rules.ruleset.options.defaults.clone()),
            _ => None,
        });
        Self {
            seed: battle.seed(),
            serial: Stored::of(serial),
            setup: StoredSetup::of(setup),
            events: events.clone(),
            later_defaults: later_defaults.collect(),
            inputs: Stored::of(inputs),
            in_hand: InHand::of(battle),
            standing: Some(Stored::of(standing)),
        }
    }

    fn restore(self) -> Result<Record, Unrestorable> {
        let setup = Arc::new(self.setup.restore()?);
        let mut events = self.events;
        let mut later_defaults = self.later_defaults.into_iter();
        let mut position = Position::opening(setup.clone());
        for event in &mut events {
            if let Event::Rules { rules, .. } = event {
                rules.ruleset.options.defaults = later_defaults.next().flatten();
            }
            position.apply(event);
        }
        Ok(Record {
            setup,
            battle: Battle::resume(self.seed, self.in_hand.restore(position)?),
            events,
            inputs: self.inputs.restore()?,
            marks: Vec::new(),
            serial: self.serial.restore()?,
            standing: self.standing.restore()?.unwrap_or_default(),
        })
    }
}

/// All of a battle's state that its events do not give.
#[derive(Serialize, Deserialize)]
struct InHand {
    commands: u32,
    chance: StoredChance,
    sequence: StoredSequence,
    stage: String,
    attacks: Vec<StoredAttack>,
    deeds: Vec<StoredDeeds>,
    held_fire: Vec<StoredFire>,
    deputies: Vec<UnitId>,
    decision: Option<StoredDecision>,
    offered: Vec<UnitId>,
    acting: Vec<(UnitId, StoredAllowance)>,
}

impl InHand {
    fn of(BattleState { commands, sequence, play }: &BattleState) -> Self {
        Self {
            commands: *commands,
            chance: Stored::of(&play.chance),
            sequence: Stored::of(sequence),
            stage: sequence.stages()[usize::from(play.stage)].name.into(),
            attacks: play.attacks.iter().map(Stored::of).collect(),
            deeds: Stored::of(&play.deeds),
            held_fire: Stored::of(&play.held_fire),
            deputies: play.deputies.to_vec(),
            decision: Stored::of(&play.decision),
            offered: play.offered.to_vec(),
            acting: play.acting.iter().map(Stored::of).collect(),
        }
    }

    fn restore(self, position: Position) -> Result<BattleState, Unrestorable> {
        let sequence = self.sequence.restore()?;
        let stage = sequence.stages().iter().position(|stage| stage.name == self.stage);
        let play = Play {
            retreats_disorganise: position.setup.properties().retreats_disorganise,
            position,
            chance: self.chance.restore()?,
            stage: stage.ok_or(Unrestorable::UnknownStage(self.stage))? as u8,
            attacks: self.attacks.restore()?.into(),
            deeds: self.deeds.restore()?,
            held_fire: self.held_fire.restore()?,
            deputies: self.deputies.into(),
            decision: self.decision.restore()?,
            offered: self.offered.into(),
            acting: self.acting.restore()?.into(),
            events: Some(Vec::new()),
        };
        Ok(BattleState { commands: self.commands, sequence, play })
    }
}
