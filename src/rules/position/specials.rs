//! Which special cards can be played, and on whom.

use super::{Allowance, Position, require};
use crate::rules::{
    command::{Command, Refusal},
    condition::Condition,
    ids::UnitId,
    setup::Arm,
    side::Side,
    special::{Effect, SpecialId},
};

impl Position {
    /// An allowance as the unit's conditions change it.
    pub(in crate::rules) fn under_conditions(&self, id: UnitId, allowance: Allowance) -> Allowance {
        let unit = self.unit(id);
        let change = |condition| u8::from(unit.is(condition)) * allowance.haste();
        let weariness = if unit.is(Condition::Tired) { self.numbers().tired as u8 } else { 0 };
        let rested = allowance.actions.saturating_sub(weariness).max(allowance.actions.min(1));
        let actions = (rested + change(Condition::Hastened)).saturating_sub(change(Condition::Delayed));
        Allowance { actions, jammed: unit.is(Condition::Jammed), ..allowance }
    }

    pub fn check_special(&self, leader: UnitId, id: SpecialId, target: UnitId) -> Result<(), Refusal> {
        require(self.hand(leader).any(|held| held == id), Refusal::NotHeld)?;
        self.check_present(target)?;
        require(!self.is_marker(target), Refusal::WrongTarget("troops that are in plain view"))?;
        let special = self.setup.special(id);
        let holder = self.unit(leader);
        let unit = self.unit(target);
        let (is_apt, wanted) = self.aptness(special.effect, target);
        let is_right_kind = (unit.side != holder.side) == special.effect.is_hostile()
            && self.spec(target).is_leader() == (special.effect == Effect::Snipe);
        require(is_right_kind && is_apt, Refusal::WrongTarget(wanted))?;
        if let Some(reach) = special.near_leader {
            require(self.board().distance(holder.cell, unit.cell) <= reach, Refusal::FarFromLeader(reach))?;
        }
        if let Some(reach) = special.near_troops {
            let is_near = self.nearest_troops(holder.side, unit.cell).is_some_and(|(distance, _)| distance <= reach);
            require(is_near, Refusal::FarFromTroops(reach))?;
        }
        Ok(())
    }

    /// Whether the effect would do anything to the target, and in words what it needs.
    fn aptness(&self, effect: Effect, target: UnitId) -> (bool, &'static str) {
        let unit = self.unit(target);
        let kind = &self.spec(target).kind;
        match effect {
            Effect::Hasten => {
                (!unit.is(Condition::Hastened) && !self.is_locked(target), "a unit of yours that is free to move")
            }
            Effect::Rally => (unit.strength < kind.strength, "a unit of yours that has lost figures"),
            Effect::Reorganise => (unit.is(Condition::Disorganised), "a disorganised unit of yours"),
            Effect::Sight => {
                (kind.range > 0 && !kind.roundshot && !unit.is(Condition::Sighted), "a unit of yours with small arms")
            }
            Effect::Fury => (!unit.is(Condition::Furious), "a unit of yours that is not already furious"),
            Effect::Shelter => {
                (!self.in_cover(target) && kind.arm != Arm::Mounted, "foot or guns of yours in the open")
            }
            Effect::Resupply => (unit.ammunition < kind.ammunition, "a gun of yours that has fired"),
            Effect::Ambush => (!self.is_locked(target), "enemy troops that are not in melee"),
            Effect::Jam => (kind.range > 0 && !unit.is(Condition::Jammed), "enemy troops that can shoot"),
            Effect::Delay => (!unit.is(Condition::Delayed), "enemy troops that still have their orders"),
            Effect::Panic => (
                self.threat_to(target).and_then(|from| self.line_of_retreat(target, from)).is_some(),
                "enemy troops with room to fall back",
            ),
            Effect::Snipe => (true, "an enemy leader"),
        }
    }

    /// Every way in which the side could play a card that it holds.
    pub fn special_plays(&self, side: Side) -> impl Iterator<Item = Command> {
        let held = self.hands.iter().enumerate();
        let distinct =
            held.filter(move |&(index, held)| self.unit(held.0).side == side && !self.hands[..index].contains(held));
        distinct.flat_map(move |(_, &(leader, special))| {
            let targets = self.army(if self.setup.special(special).effect.is_hostile() { side.enemy() } else { side });
            let legal = targets.filter(move |&target| self.check_special(leader, special, target).is_ok());
            legal.map(move |target| Command::Play { leader, special, target })
        })
    }
}
