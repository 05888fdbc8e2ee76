//! What kind of game a battle gives, read from the events of many.

use rayon::prelude::*;

use crate::{
    lab::{Batch, Proportion, Tally},
    rules::{
        event::{Event, Units},
        ids::UnitId,
        record::Record,
        setup::Arm,
        side::PerSide,
    },
};

#[derive(Clone, Debug, Default)]
pub struct Character {
    pub tally: Tally,
    /// Of activations of one unit, those that go to the side's last unit again.
    pub repeats: Proportion,
    /// Units that never fire or fight, and guns that never fire.
    pub idle: Proportion,
    pub silent: Proportion,
    /// Those that are destroyed.
    pub horse: Proportion,
    pub leaders: Proportion,
    /// Of the winner's figures, those that he loses.
    pub winner: Proportion,
}

fn note(proportion: &mut Proportion, holds: bool) {
    proportion.count += u64::from(holds);
    proportion.of += 1;
}

impl Character {
    pub fn of(batch: &Batch, games: u64) -> Self {
        let played: Vec<_> = (0..games).into_par_iter().map(|game| batch.record(game)).collect();
        let mut character = Self::default();
        for (record, tally) in played {
            character.observe(&record);
            character.tally = character.tally.merged(tally);
        }
        character
    }

    fn observe(&mut self, record: &Record) {
        let mut last: PerSide<Units> = PerSide::default();
        let mut fired: Vec<UnitId> = Vec::new();
        let mut fought: Vec<UnitId> = Vec::new();
        for event in record.events() {
            match event {
                Event::Activate { side, units } => {
                    if units.len() == 1 {
                        note(&mut self.repeats, last[*side] == *units);
                    }
                    last[*side].clone_from(units);
                }
                Event::Volley { unit, .. } | Event::Fusillade { unit, .. } => fired.push(*unit),
                Event::Shot(shot) => fired.push(shot.unit),
                Event::Charge { unit, .. } => fought.push(*unit),
                Event::Melee { charger, defender, .. } => fought.extend([charger, defender]),
                _ => {}
            }
        }
        let end = record.battle().position();
        for id in end.scenario().unit_ids().filter(|&id| !end.scenario().is_marker(id)) {
            let arm = end.spec(id).kind.arm;
            match arm {
                Arm::Leader => note(&mut self.leaders, end.unit(id).has_fallen()),
                Arm::Mounted => note(&mut self.horse, end.unit(id).has_fallen()),
                Arm::Gun => note(&mut self.silent, !fired.contains(&id)),
                Arm::Foot => {}
            }
            if arm != Arm::Leader && !end.spec(id).kind.is_harmless {
                note(&mut self.idle, !fired.contains(&id) && !fought.contains(&id));
            }
        }
        if let Some(winner) = end.outcome.and_then(|outcome| outcome.winner) {
            self.winner.count += u64::from(end.losses[winner].total().0);
            self.winner.of += u64::from(end.starting_strength[winner].0);
        }
    }
}
