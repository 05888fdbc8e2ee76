//! A battle's way from the map to the table, and its losses' way back.

use std::{cmp::Reverse, sync::Arc};

use super::{
    Campaign, CampaignEvent, CampaignStage, DivisionId, Meeting, PastBattle, Situation,
    battlefield::{self, Origins},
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
    pub(in crate::rules) origins: Origins,
}

/// What a battle has cost one formation.
#[derive(Clone)]
struct Toll {
    formation: DivisionId,
    general: Sp,
    troops: Sp,
    left: Vec<Sp>,
}

impl Toll {
    fn of(formation: DivisionId, situation: &Situation, origins: &Origins, verdict: &Verdict) -> Self {
        let before = situation.division(formation);
        let mut left = before.units.clone();
        for (&(_, place), &strength) in origins.iter().zip(&verdict.left).filter(|((id, _), _)| *id == formation) {
            // A general who has not been paid for yet leads, but is not counted.
            left[place] = strength.min(left[place]);
        }
        let general = before.units[0] - left[0];
        Self { formation, general, troops: before.strength() - left.iter().copied().sum() - general, left }
    }
}

impl Meeting {
    pub(super) fn set_up(&self, situation: &Situation, rules: &BattleRules, seed: u64) -> (Arc<Setup>, Origins) {
        let (scenario, origins) = battlefield::scenario(situation, self, seed);
        (Arc::new(Setup { deploys_first: Some(self.attacking_side), ..Setup::new(scenario, rules.clone()) }), origins)
    }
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
        let meeting = Meeting::of(&self.situation, attacker, defender);
        let (setup, origins) = meeting.set_up(&self.situation, &self.rules, seed);
        Engagement { attacker, defender, record: Record::new(setup, seed), origins }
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
        self.turn_over_beside([attacker, defender]);
        self.emit(CampaignEvent::Contact { attacker, defender });
        let seed = self.chance.special_cards.bits().into();
        self.engagement = Some(self.engagement_of(attacker, defender, seed));
    }

    pub(super) fn go_on_fighting(&mut self) {
        if let Some(field) = self.battle().map(|record| record.battle().position()) {
            let left = field.scenario().unit_ids().map(|id| field.figures_left(id)).collect();
            self.conclude(Verdict { winner: field.outcome.and_then(|outcome| outcome.winner), left, table: None });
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
        let Some((Engagement { origins, record, .. }, meeting)) = self.engagement.take().zip(self.situation.meeting)
        else {
            return;
        };
        let Meeting { attacker, defender, .. } = meeting;
        if verdict.table.is_none() {
            self.annals.add(PastBattle { at: self.events.len(), record: Arc::new(record) });
        }
        let present = [attacker, defender].into_iter().chain(meeting.helpers.0.into_iter().flatten());
        let tolls: Vec<Toll> = present.map(|id| Toll::of(id, &self.situation, &origins, &verdict)).collect();
        // A drawn battle is the attacker's loss.
        let winner = verdict.winner.unwrap_or(meeting.defending_side());
        let loser = meeting.principal(winner.enemy());
        let (principals, helpers) = tolls.split_at(2);
        self.emit(CampaignEvent::Battle {
            attacker,
            defender,
            winner,
            losses: principals.iter().map(|toll| (toll.formation.0.to_string(), toll.general + toll.troops)).collect(),
            units: [0, 1].map(|place| principals[place].left.clone()),
            table: verdict.table.clone(),
        });
        for Toll { formation, general, troops, left } in helpers.iter().cloned() {
            self.emit(CampaignEvent::Support { formation, losses: general + troops, units: left });
        }
        self.inputs.push(CampaignInput::Fought(verdict));
        self.contact.take_if(|_| loser == attacker);
        // First, so that a formation which is gone blocks no retreat.
        for toll in tolls.iter().filter(|toll| toll.left[1..].iter().all(|&left| left == Sp::NONE)) {
            self.emit(CampaignEvent::WipedOut { formation: toll.formation });
        }
        for Toll { formation, general, troops, .. } in tolls {
            let exists = self.situation.division(formation).exists();
            if exists && (formation != loser || self.retreat(loser, meeting.principal(winner))) {
                self.promise_back(formation, general, troops);
            }
        }
        if loser == defender && self.situation.theatre.yields_to_the_victor(meeting.field(), winner.enemy()) {
            self.take_town(meeting.field(), winner);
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
                let side = division.side;
                self.emit(CampaignEvent::Retreat { side, formation, from: division.cell, to });
                self.take_town(to, side);
            }
            None => self.emit(CampaignEvent::Surrender { formation }),
        }
        best.is_some()
    }
}
