//! What would come of a move, before it is made.

use super::{
    board::Cell,
    event::Path,
    ids::UnitId,
    position::{Allowance, Means, Position, Strike},
    view::BattleView,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub path: Path,
    pub left: Allowance,
    /// The table with the unit there.
    pub there: Position,
    /// The attacks that it could go on to make.
    pub strikes: Vec<Strike>,
}

impl BattleView<'_> {
    pub fn preview(&self, unit: UnitId, to: Cell) -> Option<Preview> {
        let position = self.position();
        let (stop, path) = position.route(unit, self.allowance(unit)?, to)?;
        let there = position.having_moved(unit, to);
        let mut strikes = if position.is_exit_for(unit, to) { Vec::new() } else { there.strikes(unit, stop.left) };
        // Where firing has a stage of its own, a unit does so once a turn.
        let has_had_its_shot = stop.left.when_it_fires() != stop.left && self.play.deeds[unit.index()].fired;
        strikes.retain(|strike| !(has_had_its_shot && strike.means == Means::Fire));
        Some(Preview { path, left: stop.left, there, strikes })
    }
}
