//! Where a march can go. The rules and the computer's look-ahead both ask this.

use super::Theatre;
use crate::rules::board::Cell;

#[derive(Clone, Copy)]
struct Step {
    cell: Cell,
    /// The place of the step before.
    from: usize,
    squares: u8,
}

/// A shortest way to each square that a formation could reach or pass through.
pub struct Routes(Vec<Step>);

impl Routes {
    pub fn of(theatre: &Theatre, start: Cell, most: u8, enemies: &[Cell]) -> Self {
        let map = &theatre.map;
        let mut steps = vec![Step { cell: start, from: 0, squares: 0 }];
        let mut from = 0;
        while let Some(&Step { cell, squares, .. }) = steps.get(from).filter(|step| step.squares < most) {
            let is_in_contact = squares > 0 && enemies.iter().any(|&enemy| map.distance(enemy, cell) == 1);
            for next in map.grid.neighbours(cell).filter(|_| !is_in_contact) {
                if theatre.is_passable(next) && !enemies.contains(&next) && steps.iter().all(|step| step.cell != next) {
                    steps.push(Step { cell: next, from, squares: squares + 1 });
                }
            }
            from += 1;
        }
        Self(steps)
    }

    pub fn ends(&self) -> impl Iterator<Item = Cell> {
        self.0[1..].iter().map(|step| step.cell)
    }

    /// The squares entered, the last being `end`.
    pub fn to(&self, end: Cell) -> Option<Vec<Cell>> {
        let last = self.0.iter().find(|step| step.cell == end)?;
        let back = std::iter::successors(Some(last), |step| self.0.get(step.from));
        let mut route: Vec<Cell> = back.take(last.squares.into()).map(|step| step.cell).collect();
        route.reverse();
        Some(route)
    }
}
