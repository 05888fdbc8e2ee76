//! Trying a plan on an imagined table.

use super::{candidates::Candidate, weights::Sequel};
use crate::{
    ai::{
        Brief, Choice,
        judgement::Reading,
        regular::{Mood, Notes},
    },
    rules::{
        battle::Battle,
        command::{Command, Order, Question},
        dealer::Generator,
        ids::UnitId,
        position::Tariff,
        side::Side,
        view::BattleView,
    },
};

/// However few of them are the enemy's, no more units act in a future than so many, and so many more for each of his.
const MOST_ACTORS: [u32; 2] = [16, 3];

/// One way in which the cards and dice might go.
pub struct Future {
    pub battle: Battle,
    side: Side,
    seed: u64,
    /// Made so far, by unit. Units that share a place only share their luck.
    attacks: [u8; 64],
    /// The decisions made in it.
    pub work: usize,
    story: Story,
}

/// What has happened since the plan was carried out.
#[derive(Default)]
struct Story {
    last_actor: Option<UnitId>,
    actors: u32,
    enemies: u32,
    /// An attack counts at what it should do, and not at what its dice do, so that a few deals tell two plans apart.
    blows: f32,
    ground: f32,
}

impl Future {
    /// There is none if a morale test or a card keeps the plan from being carried out.
    pub fn after(
        candidate: &Candidate,
        battle: &BattleView,
        seed: u64,
        notes: &mut Notes,
        brief: Brief,
    ) -> Option<Self> {
        let side = battle.decision()?.side;
        let story = Story { last_actor: candidate.choice.aim.map(|(unit, _)| unit), ..Story::default() };
        let mut future = Self { battle: battle.imagine(seed), side, seed, attacks: [0; 64], work: 1, story };
        let Choice { command, aim, then } = candidate.choice;
        let Some((unit, order)) = aim else { return future.give(command).then_some(future) };
        let mut steps = battle.way_to(unit).chain(order.map(|order| Command::Order(unit, order)));
        steps.all(|command| future.battle.run_to_decision().is_some() && future.give(command)).then_some(())?;
        if let Some(order) = then {
            // It may be refused, if the move has turned over a marker.
            future.give(Command::Order(unit, order));
        }
        if candidate.moves_a_formation {
            future.move_the_rest(notes, brief, battle.into());
        }
        Some(future)
    }

    fn move_the_rest(&mut self, notes: &mut Notes, brief: Brief, mood: Mood) {
        while let Some(decision) = self.battle.decision()
            && decision.question == Question::WhatOrders
            && self.battle.tariff() == Some(Tariff::MoveOnly)
            && self.give(notes.choose(&self.battle, decision, brief, mood).command)
        {
            self.work += 1;
        }
    }

    /// Until one more of the enemy's units than `horizon` is about to act.
    pub fn play_on(&mut self, notes: &mut Notes, brief: Brief, horizon: u32) -> Sequel {
        let mood = Mood::drawn(&mut Generator::new(self.seed, 9));
        while self.step(notes, Brief { only: None, ..brief }, mood, horizon).is_some() {}
        let mut reading = Reading::default();
        reading.take(&self.battle, &mut notes.chart);
        let [sure, judged] = brief.judgement().parts_of_the_lead(self.side, &reading);
        [sure, judged, self.story.blows, self.story.ground]
    }

    fn step(&mut self, notes: &mut Notes, brief: Brief, mood: Mood, horizon: u32) -> Option<()> {
        let decision = self.battle.run_to_decision()?;
        let story = &mut self.story;
        let is_a_pick = decision.question == Question::WhoActs;
        let is_ours = decision.side == self.side;
        let is_far_enough =
            (!is_ours && story.enemies >= horizon) || story.actors >= MOST_ACTORS[0] + MOST_ACTORS[1] * horizon;
        if is_far_enough && is_a_pick {
            return None;
        }
        let (choice, plan) = notes.choose_and_plan(&self.battle, decision, brief, mood);
        self.work += 1;
        if let Some(plan) = plan {
            if is_a_pick || Some(plan.unit) != story.last_actor {
                (!is_far_enough).then_some(())?;
                story.last_actor = Some(plan.unit);
                story.actors += 1;
                story.enemies += u32::from(!is_ours);
            }
            let sign = if is_ours { 1.0 } else { -1.0 };
            match choice.command {
                Command::Order(_, Order::Move { .. } | Order::Form(_)) => story.ground += sign * plan.ground,
                Command::Order(..) if self.battle.tariff() != Some(Tariff::Defence) => story.blows += sign * plan.worth,
                _ if is_a_pick && plan.order.is_none() => story.blows += sign * plan.worth,
                _ => {}
            }
        }
        self.give(choice.command).then_some(())
    }

    /// A unit's first attack has the same luck in every future of a deal, whatever came before, and so has its second.
    fn give(&mut self, command: Command) -> bool {
        let unit = match command {
            Command::Order(unit, _) | Command::Activate(unit) | Command::Stand(unit) => Some(unit),
            _ => self.battle.position().active.first().copied(),
        };
        let unit = unit.map_or(0, |unit| unit.index());
        let attacks = &mut self.attacks[unit % 64];
        self.battle.luck().reroll(self.seed, (unit as u64) << 8 | u64::from(*attacks));
        *attacks += u8::from(matches!(command, Command::Order(_, Order::Fire { .. } | Order::Charge(_))));
        self.battle.command(command).is_ok()
    }
}
