//! What each side needs in a melee.

use super::Position;
use crate::rules::{
    board::Cell,
    condition::Condition,
    ids::UnitId,
    setup::{Arm, Drill},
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
        let board = self.board();
        let target = self.unit(defender.id);
        let in_square = target.drill == Drill::Square;
        let outflanks = !in_square && !board.grid.tiling.in_front(target.cell, target.facing, from);
        let rides_home = is_charge
            && !in_square
            && self.spec(charger.id).kind.arm == Arm::Mounted
            && board.terrain(from).is_open()
            && board.terrain(defender.cell).is_open();
        // A charger always faces his enemy, so only the defender can be taken in the flank.
        let attack = self.blow(charger, defender).with(outflanks, numbers.melee_flank, Reason::Flank);
        [attack.with(rides_home, numbers.melee_charge, Reason::Charge), self.blow(defender, charger)]
    }

    fn blow(&self, striker: Fighter, enemy: Fighter) -> Throw {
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
            .with(self.unit(striker.id).is(Condition::Furious), Condition::BONUS, Reason::Fury)
            .with(board.height(striker.cell) > board.height(enemy.cell), numbers.height_melee, Reason::Height)
            .with(in_cover || uphill, -numbers.melee_cover, if in_cover { Reason::Cover } else { Reason::Uphill })
            .with(horse_on_square(enemy, striker), numbers.melee_square, Reason::SquareAgainstHorse)
            .with(horse_on_square(striker, enemy), -numbers.melee_square, Reason::HorseAgainstSquare)
    }
}
