//! What each side needs in a melee.

use super::Position;
use crate::rules::{
    board::Cell,
    condition::Condition,
    ids::UnitId,
    setup::{Arm, Drill},
    strength::Sp,
    throw::{Reason, Throw},
};

/// A unit in a melee, and the cell that it fights from, which for odds need not be its own yet.
#[derive(Clone, Copy)]
struct Fighter {
    id: UnitId,
    cell: Cell,
}

impl Position {
    /// The throws of a round between a charger in `from` and a defender, the charger's first.
    pub fn melee_throws(&self, charger: UnitId, from: Cell, defender: UnitId, is_charge: bool) -> [Throw; 2] {
        let charger = Fighter { id: charger, cell: from };
        let defender = Fighter { id: defender, cell: self.unit(defender).cell };
        let numbers = self.numbers();
        let outflanks = self.outflanks(from, defender.id);
        let rides_home = is_charge && self.rides_home(charger, defender);
        // A charger always faces his enemy, so only the defender can be taken in the flank.
        let attack = self.blow(charger, defender).with(outflanks, numbers.melee_flank, Reason::Flank);
        [attack.with(rides_home, numbers.melee_charge, Reason::Charge), self.blow(defender, charger)]
    }

    /// What the charger's hit costs the defender. The defender's always costs one figure.
    pub fn charger_toll(&self, charger: UnitId, from: Cell, defender: UnitId, is_charge: bool) -> Sp {
        let numbers = self.numbers();
        let target = self.unit(defender);
        let is_open_to_it =
            target.is_in_disorder() || self.spec(defender).kind.arm == Arm::Gun || self.outflanks(from, defender);
        let rides_down = is_charge
            && is_open_to_it
            && self.rides_home(Fighter { id: charger, cell: from }, Fighter { id: defender, cell: target.cell });
        Sp(1 + if rides_down { numbers.horse_toll as u16 } else { 0 })
    }

    /// Whether the charger would break off if its charge left the two locked.
    pub fn retires_from(&self, charger: UnitId, defender: UnitId) -> bool {
        let [ours, theirs] = [charger, defender].map(|id| &self.spec(id).kind);
        self.numbers().horse_retires > 0
            && ours.arm == Arm::Mounted
            && ours.stride > theirs.stride
            && !self.unit(defender).is_in_disorder()
    }

    fn outflanks(&self, from: Cell, defender: UnitId) -> bool {
        let target = self.unit(defender);
        target.drill != Drill::Square && !self.board().grid.tiling.in_front(target.cell, target.facing, from)
    }

    fn rides_home(&self, charger: Fighter, defender: Fighter) -> bool {
        self.unit(defender.id).drill != Drill::Square
            && self.spec(charger.id).kind.arm == Arm::Mounted
            && self.board().terrain(charger.cell).is_open()
            && self.board().terrain(defender.cell).is_open()
    }

    fn blow(&self, striker: Fighter, enemy: Fighter) -> Throw {
        if self.spec(striker.id).kind.is_harmless {
            return Throw::needing(7);
        }
        let numbers = self.numbers();
        let board = self.board();
        let horse_on_square = |horse: Fighter, foot: Fighter| {
            self.spec(horse.id).kind.arm == Arm::Mounted && self.unit(foot.id).drill == Drill::Square
        };
        let is_dug_in = enemy.cell == self.unit(enemy.id).cell && self.unit(enemy.id).is(Condition::Sheltered);
        let in_cover = board.terrain(enemy.cell).gives_cover() || is_dug_in;
        let uphill = board.height(enemy.cell) > board.height(striker.cell);
        Throw::needing(numbers.melee_hit)
            .with(true, self.spec(striker.id).kind.melee_bonus, Reason::Type)
            .with(self.escort(striker.id).is_some(), numbers.melee_leader, Reason::Leader)
            .with(self.unit(striker.id).is(Condition::Tired), -numbers.tired, Reason::Tired)
            .with(self.unit(enemy.id).is_in_disorder(), numbers.melee_shaken, Reason::EnemyShaken)
            .with(self.unit(striker.id).is(Condition::Furious), Condition::BONUS, Reason::Fury)
            .with(board.height(striker.cell) > board.height(enemy.cell), numbers.height_melee, Reason::Height)
            .with(in_cover, -numbers.melee_cover, Reason::Cover)
            .with(uphill && !in_cover, -numbers.melee_cover, Reason::Uphill)
            .with(horse_on_square(enemy, striker), numbers.melee_square, Reason::SquareAgainstHorse)
            .with(horse_on_square(striker, enemy), -numbers.melee_square, Reason::HorseAgainstSquare)
    }
}
