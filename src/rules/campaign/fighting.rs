//! A battle's way from the map to the table, and its losses' way back.

use std::{cmp::Reverse, sync::Arc};

use super::{
    Campaign, CampaignEvent, CampaignStage, DivisionId, PastBattle, battlefield,
    rewinding::{CampaignInput, Verdict},
};
use crate::rules::{
    record::Record,
    setup::{BattleRules, Setup},
    strength::Sp,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Engagement {
    pub attacker: DivisionId,
    pub defender: DivisionId,
    pub record: Record,
    /// For each unit on the table, its formation and its place in it.
    pub(in crate::rules) origins: Vec<(DivisionId, usize)>,
}

impl Campaign {
    /// The battle that must be fought before the campaign can go on.
    pub fn battle_to_fight(&self) -> Option<&Engagement> {
        self.engagement.as_ref().filter(|engagement| engagement.record.battle().outcome().is_none())
    }

    /// The battle that is on the table, whether or not it is over.
    pub fn battle(&self) -> Option<&Record> {
        self.engagement.as_ref().map(|engagement| &engagement.record)
    }

    pub fn battle_mut(&mut self) -> Option<&mut Record> {
        self.engagement.as_mut().map(|engagement| &mut engagement.record)
    }

    /// Fights battles under other rules from now on, this one too if it has not begun.
    pub fn change_rules(&mut self, rules: BattleRules) {
        self.rules = rules;
        let unbegun = self.engagement.as_ref().filter(|engagement| engagement.record.battle().commands_given() == 0);
        if let Some(Engagement { attacker, defender, record, .. }) = unbegun {
            self.engagement = Some(self.engagement_of(*attacker, *defender, record.battle().seed()));
        }
    }

    fn engagement_of(&self, attacker: DivisionId, defender: DivisionId, seed: u64) -> Engagement {
        let (scenario, origins) = battlefield::scenario(&self.situation, attacker, defender, seed);
        let setup = Setup {
            deploys_first: Some(self.situation.division(attacker).side),
            ..Setup::new(scenario, self.rules.clone())
        };
        Engagement { attacker, defender, record: Record::new(Arc::new(setup), seed), origins }
    }

    /// The enemies that the attacker has still to fight. A disbanding may have removed either.
    pub(super) fn foes(&self) -> Vec<DivisionId> {
        let contact = self.contact.iter().filter(|(attacker, _)| self.situation.division(*attacker).exists());
        contact
            .flat_map(|(_, enemies)| enemies)
            .copied()
            .filter(|&enemy| self.situation.division(enemy).exists())
            .collect()
    }

    pub(super) fn engage(&mut self, attacker: DivisionId, defender: DivisionId) {
        self.contact.iter_mut().for_each(|(_, enemies)| enemies.retain(|&enemy| enemy != defender));
        self.emit(CampaignEvent::Contact { attacker, defender });
        let seed = self.chance.special_cards.bits().into();
        self.engagement = Some(self.engagement_of(attacker, defender, seed));
    }

    pub(super) fn go_on_fighting(&mut self) {
        if let Some(field) = self.battle().map(|record| record.battle().position()) {
            let left = field.scenario().unit_ids().map(|id| field.unit(id).strength).collect();
            self.conclude(Verdict { winner: field.outcome.and_then(|outcome| outcome.winner), left });
        } else if self.can_repay() {
            self.repay();
        } else if let (&[enemy], Some((attacker, _))) = (&self.foes()[..], &self.contact) {
            self.engage(*attacker, enemy);
        } else {
            self.contact = None;
            self.stage = CampaignStage::March;
        }
    }

    pub(super) fn conclude(&mut self, verdict: Verdict) {
        let Some(Engagement { attacker, defender, origins, record }) = self.engagement.take() else { return };
        self.annals.add(PastBattle { at: self.events.len(), record: Arc::new(record) });
        let before = [attacker, defender].map(|id| self.situation.division(id).units.clone());
        let mut units = before.clone();
        for (&(formation, place), &strength) in origins.iter().zip(&verdict.left) {
            // A general who has not been paid for yet leads, but is not counted.
            let left = &mut units[usize::from(formation == defender)][place];
            *left = strength.min(*left);
        }
        // A drawn battle is the attacker's loss.
        let attacker_wins = verdict.winner == Some(self.situation.division(attacker).side);
        self.inputs.push(CampaignInput::Fought(verdict));
        let (winner, loser) = if attacker_wins { (attacker, defender) } else { (defender, attacker) };
        let total = |units: &[Sp]| units.iter().copied().sum::<Sp>();
        let losses = [attacker, defender]
            .into_iter()
            .enumerate()
            .map(|(index, id)| (id.0.to_string(), total(&before[index]) - total(&units[index])));
        let losses = losses.collect();
        let side = self.situation.division(winner).side;
        self.emit(CampaignEvent::Battle { attacker, defender, winner: side, losses, units: units.clone() });
        if !attacker_wins {
            self.contact = None;
        }
        // First, so that a formation which is gone blocks no retreat.
        for (formation, after) in [attacker, defender].into_iter().zip(&units) {
            if total(&after[1..]) == Sp::NONE {
                self.emit(CampaignEvent::WipedOut { formation });
            }
        }
        for (index, formation) in [attacker, defender].into_iter().enumerate() {
            let before = &before[index];
            let after = &units[index];
            if self.situation.division(formation).exists() && (formation != loser || self.retreat(loser, winner)) {
                self.promise_back(formation, before[0] - after[0], total(&before[1..]) - total(&after[1..]));
            }
        }
    }

    /// One square towards its capital, or the next best that is free. Whether it got away.
    fn retreat(&mut self, formation: DivisionId, from_whom: DivisionId) -> bool {
        let situation = &self.situation;
        let theatre = &situation.theatre;
        let division = situation.division(formation);
        let free = theatre
            .map
            .grid
            .neighbours(division.cell)
            .filter(|&cell| theatre.is_passable(cell) && situation.at(cell).is_none());
        let best = free.min_by_key(|&cell| {
            let away = theatre.map.grid.tiling.vector(situation.division(from_whom).cell, cell);
            let danger = situation.enemies_beside(cell, division.side).count();
            (
                theatre.distance(cell, theatre.nations[division.side].capital),
                danger,
                Reverse(theatre.map.grid.tiling.dot(away, away)),
            )
        });
        match best {
            Some(to) => {
                self.emit(CampaignEvent::Retreat { side: division.side, formation, from: division.cell, to });
                self.enter_town(formation);
            }
            None => self.emit(CampaignEvent::Surrender { formation }),
        }
        best.is_some()
    }
}
