//! What a formation's orders ask of its units.

use super::{Appraisal, goals::Goal, mission, sighting::Sighting};
use crate::rules::{board::Cell, ids::UnitId, setup::Directive};

/// Troops who defend go no further than this from their post, and turn on an enemy who is one step further.
const LEASH: u8 = 2;
/// Troops who delay give ground to an enemy who is this near.
pub const PRESSED: u8 = 2;
/// And then this many steps at a time.
const BOUND: u8 = 2;

impl Appraisal<'_> {
    pub(super) fn directive(&self, unit: UnitId) -> Option<Directive> {
        self.brief.directive(self.position, unit)
    }

    /// Until it has nowhere left to go, it shuns melee, and keeps a move in hand when it fires.
    pub(super) fn is_giving_ground(&self, unit: UnitId) -> bool {
        matches!(self.directive(unit), Some(Directive::Delay | Directive::Withdraw)) && {
            let unit = self.chart.sighting(unit);
            self.board.distance(unit.cell, self.rear(unit)) > LEASH
        }
    }

    /// Under orders to attack, or with none, it goes by the army's plan.
    pub(super) fn goal_under_orders(&self, unit: &Sighting) -> Option<Goal> {
        let stay = Goal { cell: unit.cell, within: 0 };
        Some(match self.directive(unit.id)? {
            Directive::Attack => return None,
            Directive::Hold => stay,
            Directive::Withdraw => Goal { cell: self.rear(unit), within: 0 },
            Directive::Delay if self.gap(unit.cell) <= PRESSED || self.is_outflanked(unit) => {
                let rear = self.rear(unit);
                Goal { cell: rear, within: self.steps_from(unit)(rear).saturating_sub(BOUND).max(1) }
            }
            Directive::Delay => stay,
            Directive::Defend => self.defending(unit).unwrap_or(stay),
        })
    }

    /// Its post is the nearest objective, and sooner one that its side holds. With none it keeps its own
    /// ground. A marker lies low.
    fn defending(&self, unit: &Sighting) -> Option<Goal> {
        let position = self.position;
        let steps = self.steps_from(unit);
        let side = position.unit(unit.id).side;
        (!unit.is_marker).then_some(())?;
        let objectives = position.scenario().objectives.iter().zip(&position.holders);
        let posts = objectives.map(|(objective, &holder)| (objective.cell, holder == Some(side)));
        let post = posts.min_by_key(|&(cell, is_ours)| steps(cell) / (1 + u8::from(is_ours)));
        let centre = post.map_or(unit.cell, |(cell, _)| cell);
        let intrudes = |enemy: &&Sighting| position.board().distance(centre, enemy.cell) <= LEASH + 1;
        match self.enemies.iter().filter(intrudes).min_by_key(|enemy| steps(enemy.cell)) {
            Some(enemy) if !unit.is_in_disorder => Some(self.closing_with(unit, enemy)),
            _ => post.map(|(cell, is_ours)| Goal { cell, within: if is_ours { LEASH } else { 0 } }),
        }
    }

    fn is_outflanked(&self, unit: &Sighting) -> bool {
        let board = self.position.board();
        let steps = |cell| board.steps_to(self.rear(unit))[board.grid.index(cell)];
        self.enemies.iter().any(|enemy| steps(enemy.cell) <= steps(unit.cell).saturating_add(1))
    }

    /// Its own exit, or the ground that its side must keep, or else the edge of the table behind the army.
    pub(super) fn rear(&self, unit: &Sighting) -> Cell {
        let position = self.position;
        let grid = position.board().grid;
        let steps = self.steps_from(unit);
        let is_delaying = self.directive(unit.id) == Some(Directive::Delay);
        let ground = self.scheme().sites.iter().filter(|site| site.is_ours && is_delaying).map(|site| site.cell);
        let edge = || {
            let chief = position.spec(position.scenario().armies[position.unit(unit.id).side].chief);
            let forwardness =
                |cell| grid.tiling.dot(grid.tiling.heading(chief.facing), grid.tiling.vector(chief.cell, cell));
            grid.cells().filter(|&cell| steps(cell) < u8::MAX).min_by_key(|&cell| (forwardness(cell), steps(cell)))
        };
        let exit = mission::exit_for(position, unit.id).map(|(_, exit)| exit);
        exit.or_else(|| ground.min_by_key(|&cell| steps(cell))).or_else(edge).unwrap_or(unit.cell)
    }
}
