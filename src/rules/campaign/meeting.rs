//! What kind of battle the map makes of a contact, and who else comes to it.

use super::{DivisionId, Situation, Theatre};
use crate::rules::{
    board::{Cell, Terrain},
    side::{PerSide, Side},
    strength::Sp,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encounter {
    /// For points, with one objective.
    Pitched,
    /// The attacker must get past a weak defender before dark.
    Rearguard,
    /// The attacker must take the ground beyond a river.
    Crossing,
    /// The attacker must take the defender's capital from behind its works.
    Storm,
}

/// One side of a battle, as the map knows it.
#[derive(Clone, Copy)]
pub struct Stand {
    pub side: Side,
    pub cell: Cell,
    pub strength: f32,
}

impl Encounter {
    pub fn between(theatre: &Theatre, attacker: Stand, defender: Stand) -> Self {
        if !theatre.has_missions() {
            Encounter::Pitched
        } else if defender.cell == theatre.nations[defender.side].capital {
            Encounter::Storm
        } else if 3.0 * defender.strength <= 2.0 * attacker.strength {
            Encounter::Rearguard
        } else if [attacker.cell, defender.cell].into_iter().any(|cell| theatre.is_on_a_river(cell)) {
            Encounter::Crossing
        } else {
            Encounter::Pitched
        }
    }
}

impl Theatre {
    pub fn is_on_a_river(&self, cell: Cell) -> bool {
        matches!(self.map.terrain(cell), Terrain::River | Terrain::Bridge | Terrain::Ford)
    }

    /// Whether beating this side in a square takes the town there, with no need to march in.
    pub fn yields_to_the_victor(&self, cell: Cell, loser: Side) -> bool {
        self.has_missions() && cell != self.nations[loser].capital
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    pub attacker: DivisionId,
    pub defender: DivisionId,
    pub attacking_side: Side,
    pub squares: PerSide<Cell>,
    pub encounter: Encounter,
    /// Who marches to the guns.
    pub helpers: PerSide<Option<DivisionId>>,
}

impl Meeting {
    pub fn of(situation: &Situation, attacker: DivisionId, defender: DivisionId) -> Self {
        let stand = |id| {
            let division = situation.division(id);
            Stand { side: division.side, cell: division.cell, strength: division.strength().into() }
        };
        let attacking_side = situation.division(attacker).side;
        let principal = |side| if side == attacking_side { attacker } else { defender };
        Self {
            attacker,
            defender,
            attacking_side,
            squares: PerSide::from_fn(|side| situation.division(principal(side)).cell),
            encounter: Encounter::between(&situation.theatre, stand(attacker), stand(defender)),
            helpers: PerSide::from_fn(|side| helper(situation, principal(side))),
        }
    }

    pub fn principal(&self, side: Side) -> DivisionId {
        if side == self.attacking_side { self.attacker } else { self.defender }
    }

    pub fn defending_side(&self) -> Side {
        self.attacking_side.enemy()
    }

    /// The defender's square.
    pub fn field(&self) -> Cell {
        self.squares[self.defending_side()]
    }

    pub fn title(&self, theatre: &Theatre) -> String {
        let nearest = theatre.towns.iter().min_by_key(|town| theatre.map.distance(town.cell, self.field()));
        let is_there = nearest.is_some_and(|town| town.cell == self.field());
        let what = match (self.encounter, is_there) {
            (Encounter::Storm, _) => "Storm of",
            (Encounter::Pitched, true) => "Battle of",
            (Encounter::Pitched, false) => "Battle near",
            (Encounter::Rearguard, true) => "Rearguard at",
            (Encounter::Rearguard, false) => "Rearguard near",
            (Encounter::Crossing, true) => "Crossing at",
            (Encounter::Crossing, false) => "Crossing near",
        };
        format!("{what} {}", nearest.map_or("the Frontier", |town| &town.name))
    }
}

/// The strongest friend in the next square that is free to march: not halted, and with no enemy beside it.
fn helper(situation: &Situation, principal: DivisionId) -> Option<DivisionId> {
    let theatre = &situation.theatre;
    let side = situation.division(principal).side;
    let neighbours =
        theatre.map.grid.neighbours(situation.division(principal).cell).filter_map(|cell| situation.at(cell));
    let is_free = |&id: &DivisionId| {
        let friend = situation.division(id);
        friend.side == side
            && friend.strength() > Sp::NONE
            && situation.enemies_beside(friend.cell, side).next().is_none()
    };
    let can_march = theatre.has_missions() && !situation.is_halted(side);
    neighbours.filter(is_free).max_by_key(|&id| situation.division(id).strength()).filter(|_| can_march)
}
