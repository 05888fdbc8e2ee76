//! How each event changes a position.

use std::sync::Arc;

use super::{Lock, LostTo, Position, Presence};
use crate::rules::{
    board::{Cell, Facing},
    cards::{Card, Pack, PackId},
    condition::{Condition, Conditions},
    event::{Cause, Event},
    ids::UnitId,
    setup::{BattleRules, FREED_UNITS, Setup},
    special::SpecialId,
    strength::Sp,
};

impl Position {
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Turn { turn } => {
                self.turn = turn;
                self.cards_this_round = 0;
                self.initiative = None;
            }
            Event::Pack { pack, ref cards } => self.pack_mut(pack).make_up(cards),
            Event::Rules { ref rules, afresh } => self.change_rules(rules, afresh),
            Event::Deploy { side } => self.deploying = side,
            Event::Orders { formation, orders } => self.directives.push((formation, orders)),
            Event::Hide { marker, unit } => self.put_under(marker, unit),
            Event::Place { ref places } => {
                places.iter().for_each(|&(unit, _)| self.leave(unit));
                places.iter().for_each(|&(unit, cell)| self.bring_on(unit, cell, Presence::Present));
            }
            Event::Arrive { unit, at } => self.arrive(unit, at),
            Event::Exit { unit } => {
                self.exited.push((unit, self.unit(unit).strength));
                self.take_off(unit, Presence::Exited);
            }
            Event::Reveal { marker, unit, .. } => self.turn_over(marker, unit),
            Event::Amend { pack, ref removed, ref added } => self.pack_mut(pack).amend(removed, added),
            Event::Shuffle { pack, .. } => {
                self.pack_mut(pack).gather();
                for unit in &mut self.units {
                    unit.card = None;
                    unit.has_acted = false;
                }
            }
            Event::Card { pack, card, unit } => self.turn_card(pack, card, unit),
            Event::Cut(cut) => {
                self.cut = Some(cut);
                self.card = None;
                self.initiative = None;
            }
            Event::Initiative(initiative) => self.initiative = Some(initiative),
            Event::Activate { side, ref units } => {
                self.tempo.count(side, units.len() as u32);
                self.active.clone_from(units);
                units.iter().for_each(|unit| self.units[unit.index()].has_acted = true);
            }
            Event::Deal { leader, special } => self.take_into_hand(leader, special),
            Event::Play { leader, special, .. } => {
                self.give_up(leader, Some(special));
                self.follows_a_special = true;
            }
            Event::Discard { leader, special } => self.give_up(leader, special),
            Event::Condition { unit, condition, holds } => {
                self.units[unit.index()].conditions.set(condition, holds);
                if holds && condition == Condition::Disorganised {
                    self.forfeit_card(unit);
                }
            }
            Event::Rally { unit, sp } => {
                let unit = &mut self.units[unit.index()];
                unit.strength += sp;
                self.losses[unit.side].rallied += sp;
            }
            Event::Resupply { unit, ammunition } => self.units[unit.index()].ammunition = Some(ammunition),
            Event::Aim { unit, target } => self.aims.push((unit, target)),
            Event::Melee { charger, defender, .. } => {
                for lock in self.locks.iter_mut().filter(|lock| (lock.charger, lock.defender) == (charger, defender)) {
                    lock.is_fresh = false;
                }
            }
            Event::Move { unit, ref path, facing } => {
                if let Some(&to) = path.last() {
                    self.relocate(unit, to);
                }
                self.face(unit, facing);
            }
            Event::Face { unit, facing } => self.face(unit, facing),
            Event::Form { unit, formation } => self.units[unit.index()].drill = formation,
            Event::Volley { unit, .. } | Event::Fusillade { unit, .. } => self.spend_round(unit),
            Event::Shot(ref shot) => {
                self.spend_round(shot.unit);
                self.shots[self.units[shot.unit.index()].side] += u16::from(self.spec(shot.unit).kind.roundshot);
            }
            Event::Charge { unit, target } => {
                self.locks.push(Lock { charger: unit, defender: target, is_fresh: true });
                self.with_escort(unit).chain(self.with_escort(target)).for_each(|it| self.forfeit_card(it));
            }
            Event::Loss { unit, sp, cause } => self.lose(unit, sp, cause),
            Event::FallBack { unit, to } | Event::Escape { unit, to } => self.relocate(unit, to),
            Event::Spent { side } => self.spent[side] = true,
            Event::Succeed { fallen, heir } => self.succeed(fallen, heir),
            Event::Objective { objective, side } => self.holders[usize::from(objective)] = Some(side),
            Event::End(outcome) => {
                self.outcome = Some(outcome);
                self.active.clear();
            }
            Event::Start { .. }
            | Event::Due { .. }
            | Event::Pass { .. }
            | Event::Rout { .. }
            | Event::Retire { .. }
            | Event::Steady { .. }
            | Event::Test { .. }
            | Event::Morale { .. }
            | Event::Points { .. }
            | Event::Contest { .. }
            | Event::Toss { .. }
            | Event::Delegate { .. } => {}
        }
    }

    fn change_rules(&mut self, rules: &BattleRules, afresh: bool) {
        let mut setup = Setup::new(self.scenario().clone(), rules.clone());
        setup.scenario.rounds = self.scenario().rounds;
        setup.deploys_first = self.setup.deploys_first;
        self.setup = Arc::new(setup);
        if afresh {
            self.card = None;
            self.cards_this_round = 0;
            self.jokers = 0;
            self.cut = None;
            self.initiative = None;
            self.packs.clear();
            self.active.clear();
            self.hands.clear();
            self.face_down.clear();
            self.aims.clear();
            // Each sequence has its own conditions, and only it could end them.
            for unit in &mut self.units {
                unit.card = None;
                unit.has_acted = false;
                unit.conditions = Conditions::default();
            }
        }
    }

    fn pack_mut(&mut self, id: PackId) -> &mut Pack {
        Pack::among(&mut self.packs, id)
    }

    fn turn_card(&mut self, id: PackId, card: Card, dealt_to: Option<UnitId>) {
        self.pack_mut(id).turn(card);
        match dealt_to {
            Some(unit) => self.units[unit.index()].card = Some(card),
            None => {
                self.card = Some((id, card));
                self.cards_this_round += 1;
                self.jokers += u8::from((id, card) == (PackId::Main, Card::Joker));
                self.cut = None;
            }
        }
        self.active.clear();
    }

    /// A card that is lost does not come back when its holder is free again.
    fn forfeit_card(&mut self, id: UnitId) {
        let unit = &mut self.units[id.index()];
        if unit.card.is_some() && !unit.has_acted && self.setup.ruleset.options.is(&FREED_UNITS, "waits") {
            unit.card = None;
        }
    }

    pub(in crate::rules) fn take_into_hand(&mut self, leader: UnitId, special: Option<SpecialId>) {
        match special {
            Some(special) => self.hands.push((leader, special)),
            None => self.face_down.insert(self.face_down.partition_point(|&holder| holder < leader), leader),
        }
    }

    fn give_up(&mut self, leader: UnitId, special: Option<SpecialId>) {
        if let Some(index) = self.hands.iter().position(|&(holder, held)| holder == leader && Some(held) == special) {
            self.hands.remove(index);
        } else if let Some(index) = self.face_down.iter().position(|&holder| holder == leader) {
            self.face_down.remove(index);
        }
    }

    /// Puts a unit or leader, or nobody, in the place that this one takes in its cell.
    pub(super) fn occupy(&mut self, id: UnitId, occupant: Option<UnitId>) {
        let board = &self.setup.scenario.board;
        let cell = self.unit(id).cell;
        let is_leader = self.spec(id).is_leader();
        let here = &mut self.occupants[board.grid.index(cell)];
        let before = std::mem::replace(if is_leader { &mut here.leader } else { &mut here.troops }, occupant);
        if let Some(counts) = self.troops_beside.get_mut().filter(|_| !is_leader) {
            let mut count = |unit: UnitId, change| {
                let side = self.units[unit.index()].side;
                for &next in board.neighbours(cell) {
                    let count = &mut counts[usize::from(next)][side];
                    *count = count.wrapping_add_signed(change);
                }
            };
            before.into_iter().for_each(|unit| count(unit, -1));
            occupant.into_iter().for_each(|unit| count(unit, 1));
        }
    }

    /// Vacates its place, unless somebody has already taken it over.
    fn leave(&mut self, id: UnitId) {
        let here = self.at(self.unit(id).cell);
        if here.troops == Some(id) || here.leader == Some(id) {
            self.occupy(id, None);
        }
        self.locks.retain(|lock| lock.opponent_of(id).is_none());
    }

    /// A leader takes over an army that has lost all its others.
    fn arrive(&mut self, id: UnitId, at: Cell) {
        self.bring_on(id, at, if self.scenario().is_marker(id) { Presence::Marker } else { Presence::Present });
        let side = self.unit(id).side;
        if self.spec(id).is_leader() && self.chiefs[side].is_none() {
            self.chiefs[side] = Some(id);
            self.units
                .iter_mut()
                .filter(|unit| unit.side == side)
                .for_each(|unit| _ = unit.commander.get_or_insert(id));
            self.units[id.index()].commander = None;
        }
    }

    pub(super) fn bring_on(&mut self, id: UnitId, cell: Cell, presence: Presence) {
        let spec = self.setup.scenario.unit(id);
        let unit = &mut self.units[id.index()];
        unit.presence = presence;
        unit.cell = cell;
        unit.facing = spec.facing;
        unit.drill = spec.drill;
        unit.strength = spec.kind.strength;
        unit.ammunition = spec.kind.ammunition;
        self.occupy(id, Some(id));
        self.call_the_roll(id);
    }

    pub(super) fn take_off(&mut self, id: UnitId, presence: Presence) {
        self.leave(id);
        let unit = &mut self.units[id.index()];
        unit.presence = presence;
        unit.strength = Sp::NONE;
        self.call_the_roll(id);
    }

    /// After the unit may have come onto the table, or left it.
    pub(super) fn call_the_roll(&mut self, id: UnitId) {
        let unit = &self.units[id.index()];
        let roll = &mut self.rolls[unit.side];
        match (roll.binary_search(&id), unit.is_alive()) {
            (Err(place), true) => roll.insert(place, id),
            (Ok(place), false) => _ = roll.remove(place),
            _ => {}
        }
    }

    fn with_escort(&self, id: UnitId) -> impl Iterator<Item = UnitId> + use<> {
        [id].into_iter().chain(self.escort(id))
    }

    fn relocate(&mut self, id: UnitId, to: Cell) {
        for mover in self.with_escort(id) {
            self.leave(mover);
            self.units[mover.index()].cell = to;
            self.units[mover.index()].conditions.set(Condition::Sheltered, false);
            self.occupy(mover, Some(mover));
        }
        if self.unit(id).card.is_some() && self.at(to).troops.is_some_and(|troops| self.is_locked(troops)) {
            self.forfeit_card(id);
        }
    }

    fn face(&mut self, id: UnitId, facing: Facing) {
        for turner in self.with_escort(id) {
            self.units[turner.index()].facing = facing;
        }
    }

    fn spend_round(&mut self, id: UnitId) {
        self.follows_a_special = false;
        self.aims.retain(|&(unit, _)| unit != id);
        if let Some(rounds) = &mut self.units[id.index()].ammunition {
            *rounds = rounds.saturating_sub(1);
        }
    }

    fn lose(&mut self, id: UnitId, sp: Sp, cause: Cause) {
        let unit = &mut self.units[id.index()];
        unit.strength = unit.strength - sp;
        let is_by_a_card = self.follows_a_special && cause == Cause::SmallArms;
        self.losses[unit.side].add(if is_by_a_card { LostTo::SpecialCards } else { LostTo::Arms(cause) }, sp);
        if !unit.is_alive() {
            self.leave(id);
            self.call_the_roll(id);
        }
    }

    fn succeed(&mut self, fallen: UnitId, heir: Option<UnitId>) {
        let side = self.unit(fallen).side;
        self.hands.retain(|&(holder, _)| holder != fallen);
        self.face_down.retain(|&holder| holder != fallen);
        if self.chiefs[side] == Some(fallen) {
            self.chiefs[side] = heir;
        }
        for unit in self.units.iter_mut().filter(|unit| unit.commander == Some(fallen)) {
            unit.commander = heir;
        }
        self.units[fallen.index()].commander = heir;
        if let Some(chief) = self.chiefs[side] {
            self.units[chief.index()].commander = None;
        }
    }
}
