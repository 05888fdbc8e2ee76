//! Who fires by a gun's deck, and at what odds.

use super::Position;
use crate::rules::{
    board::Cell,
    condition::Condition,
    gun::{Circumstance, Circumstances, Graze, Gun, ShotOdds},
    ids::UnitId,
    setup::Drill,
    strength::Sp,
};

pub const CANISTER_RANGE: u8 = 4;

impl Position {
    /// What this unit shoots with, unless it rolls dice or factors as small arms do.
    pub fn gun(&self, id: UnitId) -> Option<&Gun> {
        let kind = &self.spec(id).kind;
        let guns = &self.setup.guns;
        if !kind.roundshot && kind.gun.is_none() && guns.small_arms.is_none() {
            return None;
        }
        let usual =
            if kind.roundshot { Some(&guns.usual) } else { guns.small_arms.as_ref().filter(|_| kind.range > 0) };
        kind.gun.as_ref().and_then(|name| guns.named.get(name)).or(usual)
    }

    pub fn fires_by_cards(&self, id: UnitId) -> bool {
        self.gun(id).is_some()
    }

    pub fn circumstances(&self, from: Cell, target: UnitId) -> Circumstances {
        let unit = self.unit(target);
        Circumstances::NONE
            .with(Circumstance::Cover, self.in_cover(target))
            .with(Circumstance::Height, self.board().height(from) > self.board().height(unit.cell))
            .with(Circumstance::Square, unit.drill == Drill::Square)
    }

    /// The odds of a shot from `from`, which is in range, by a unit that fires by cards.
    pub fn shot_odds(&self, id: UnitId, from: Cell, target: UnitId) -> Option<ShotOdds> {
        let range = self.board().distance(from, self.unit(target).cell);
        Some(self.gun(id)?.odds(self.circumstances(from, target), range))
    }

    /// The troops on the straight line to the target whom the ball could graze.
    pub fn in_the_way(&self, id: UnitId, from: Cell, target: UnitId) -> Vec<(UnitId, Graze)> {
        let Some(deck) = self.gun(id).and_then(Gun::deck) else { return Vec::new() };
        let grazes = &deck.load(self.circumstances(from, target)).grazes;
        if grazes.first().is_none_or(|graze| graze.chance == 0.0) {
            return Vec::new();
        }
        let row = self.board().grid.cells_along(from, self.unit(target).cell).zip(grazes);
        let troops = row.filter_map(|(cell, &graze)| Some((self.open_troops_at(cell)?, graze)));
        troops.filter(|&(unit, _)| unit != id && unit != target).collect()
    }

    /// The D6 score that would save the unit from this gun's hit, if any would.
    pub fn cover_save(&self, gun: &Gun, id: UnitId) -> Option<u8> {
        (gun.cover_save <= 6 && self.in_cover(id)).then_some(gun.cover_save)
    }

    /// A tired crew's hit costs one figure, whatever the card or the range.
    pub fn fires_wearily(&self, id: UnitId) -> bool {
        self.unit(id).is(Condition::Tired) && self.numbers().tired > 0
    }

    /// What canister adds to a hit from `from`.
    pub fn canister(&self, id: UnitId, from: Cell, target: UnitId) -> Sp {
        let is_close = self.board().distance(from, self.unit(target).cell) <= CANISTER_RANGE;
        if is_close && self.spec(id).kind.roundshot { Sp(self.numbers().canister as u16) } else { Sp::NONE }
    }

    /// What the target's being in square adds to a hit.
    pub fn toll_on_a_square(&self, id: UnitId, target: UnitId) -> Sp {
        let applies = self.unit(target).drill == Drill::Square && self.spec(id).kind.roundshot;
        if applies { Sp(self.numbers().gun_square as u16) } else { Sp::NONE }
    }

    /// What a hit from `from` costs the target, given the card's own damage.
    pub fn gun_damage(&self, id: UnitId, from: Cell, target: UnitId, card: Sp) -> Sp {
        match self.fires_wearily(id) {
            true => Sp::ONE,
            false => card + self.canister(id, from, target) + self.toll_on_a_square(id, target),
        }
    }
}
