//! Trying a plan on an imagined table.

use super::candidates::Candidate;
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
        position::Tariff,
        side::Side,
        view::BattleView,
    },
};

/// A future ends when so many of the enemy's units have acted, or six times as many in all: where they act one at a
/// time, and where they act together. The rest of such an activation is played out, within that limit.
const HORIZON: [u32; 2] = [2, 3];
/// What is left of a gain for each unit that acts before it, likewise.
const DISCOUNT: [f32; 2] = [0.9, 0.99];
/// The weights of what `regular` makes of each attack and each move on the way.
const BLOWS: f32 = 0.65;
const GROUND: f32 = 0.23;
/// And of the lead at the end: the part that is sure, and the part that is judged.
const SURE: f32 = 0.55;
const JUDGED: f32 = 0.65;

/// One way in which the cards and dice might go.
pub struct Future {
    pub battle: Battle,
    seed: u64,
    /// Made so far, by unit. Units that share a place only share their luck.
    attacks: [u8; 64],
    /// The decisions made in it.
    pub work: usize,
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
        let mut future = Self { battle: battle.imagine(seed), seed, attacks: [0; 64], work: 1 };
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

    /// What the side gains while the next few units act, and how it then stands.
    pub fn play_on(&mut self, notes: &mut Notes, brief: Brief, side: Side) -> f32 {
        let gains = self.gains_on_the_way(notes, brief, side);
        let mut reading = Reading::default();
        reading.take(&self.battle, &mut notes.chart);
        let sure = reading.sure_lead(side);
        gains + SURE * sure + JUDGED * (brief.judgement().lead_of(side, &reading) - sure)
    }

    /// An attack counts at what it should do, and not at what its dice do, so that a few deals tell two plans apart.
    fn gains_on_the_way(&mut self, notes: &mut Notes, brief: Brief, side: Side) -> f32 {
        let mood = Mood::drawn(&mut Generator::new(self.seed, 9));
        let in_groups = self.battle.acts_in_groups();
        let horizon = HORIZON[usize::from(in_groups)];
        let mut gains = 0.0;
        let mut weight = 1.0;
        let mut actor = self.battle.position().active.first().copied();
        let [mut actors, mut enemies] = [0; 2];
        while let Some(decision) = self.battle.run_to_decision() {
            let is_a_pick = decision.question == Question::WhoActs;
            let is_ours = decision.side == side;
            if is_a_pick && enemies >= horizon {
                break;
            }
            let (choice, plan) = notes.choose_and_plan(&self.battle, decision, brief, mood);
            self.work += 1;
            if let Some(plan) = plan {
                if is_a_pick || Some(plan.unit) != actor {
                    if (enemies >= horizon && is_ours == in_groups) || actors >= 6 * horizon {
                        break;
                    }
                    actor = Some(plan.unit);
                    actors += 1;
                    enemies += u32::from(!is_ours);
                    weight *= DISCOUNT[usize::from(in_groups)];
                }
                let gain = match choice.command {
                    Command::Order(_, Order::Move { .. } | Order::Form(_)) => GROUND * plan.ground,
                    Command::Order(..) if self.battle.tariff() != Some(Tariff::Defence) => BLOWS * plan.worth,
                    _ if is_a_pick && plan.order.is_none() => BLOWS * plan.worth,
                    _ => 0.0,
                };
                gains += weight * if is_ours { gain } else { -gain };
            }
            if !self.give(choice.command) {
                break;
            }
        }
        gains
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
