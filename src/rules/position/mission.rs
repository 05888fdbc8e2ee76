//! How each side stands with its mission, and who has yet to come.

use super::{Position, Presence};
use crate::rules::{
    board::Cell,
    ids::{FormationId, UnitId},
    setup::{Aim, Directive, Guise, Quota, Victory},
    side::Side,
    strength::Sp,
};

impl Position {
    /// The side's units that count towards a quota, wherever they are.
    pub fn counted_in(&self, quota: Quota, side: Side) -> impl Iterator<Item = UnitId> {
        self.scenario().regiments(side).filter(move |&id| self.counts_in(quota, id))
    }

    pub fn counts_in(&self, quota: Quota, id: UnitId) -> bool {
        !self.is_marker(id)
            && self.spec(id).formation.is_some_and(|formation| quota.of.is_none_or(|of| of == formation))
    }

    /// How much is done, and how much is needed, in objectives or units.
    pub fn progress(&self, Victory { side, aim }: &Victory) -> (usize, usize) {
        match aim {
            Aim::Hold(objectives) => (
                objectives.iter().filter(|&&objective| self.holders[objective] == Some(*side)).count(),
                objectives.len(),
            ),
            Aim::Exit { quota, cells } => {
                let has_left =
                    |&id: &UnitId| self.unit(id).presence == Presence::Exited && cells.contains(&self.unit(id).cell);
                (self.counted_in(*quota, *side).filter(has_left).count(), quota.units.into())
            }
            Aim::Destroy(quota) => {
                let fallen = self.counted_in(*quota, side.enemy()).filter(|&id| self.unit(id).has_fallen());
                (fallen.count(), quota.units.into())
            }
        }
    }

    pub fn is_met(&self, victory: &Victory) -> bool {
        let (done, needed) = self.progress(victory);
        done >= needed
    }

    /// Whether enough units are left for it.
    pub fn can_be_met(&self, victory: &Victory) -> bool {
        let (done, needed) = self.progress(victory);
        let (quota, side) = match victory.aim {
            Aim::Hold(_) => return true,
            Aim::Exit { quota, .. } => (quota, victory.side),
            Aim::Destroy(quota) => (quota, victory.side.enemy()),
        };
        done + self.counted_in(quota, side).filter(|&id| self.unit(id).is_in_play()).count() >= needed
    }

    /// A line that is met, and that wins without waiting for the end.
    pub fn outright_victory(&self) -> Option<&Victory> {
        let mut victories = self.scenario().mission.victories.iter();
        victories.find(|victory| !matches!(victory.aim, Aim::Hold(_)) && self.is_met(victory))
    }

    /// The side that the mission would give the battle to now, and the line if one is met. Where it says
    /// nothing, or both sides hold what they must, points decide.
    pub fn mission_verdict(&self) -> Option<(Side, Option<&Victory>)> {
        let mission = &self.scenario().mission;
        let met_by = |side| mission.victories.iter().find(|victory| victory.side == side && self.is_met(victory));
        match (self.outright_victory(), Side::BOTH.map(met_by)) {
            (Some(victory), _) | (_, [Some(victory), None] | [None, Some(victory)]) => {
                Some((victory.side, Some(victory)))
            }
            (_, [None, None]) => mission.otherwise.map(|side| (side, None)),
            (_, [Some(_), Some(_)]) => None,
        }
    }

    /// If the battle ended now.
    pub fn would_win(&self) -> Option<Side> {
        self.mission_verdict().map(|(side, _)| side).or_else(|| self.ahead_on_points())
    }

    /// Whether the unit would leave the table from this cell. A marker is turned over there first.
    pub fn is_exit_for(&self, id: UnitId, cell: Cell) -> bool {
        let mut exits = self.scenario().mission.exits_of(self.unit(id).side);
        exits.any(|(quota, cells)| cells.contains(&cell) && (self.is_marker(id) || self.counts_in(quota, id)))
    }

    /// For either side.
    pub fn is_an_exit(&self, cell: Cell) -> bool {
        Side::BOTH
            .into_iter()
            .any(|side| self.scenario().mission.exits_of(side).any(|(_, cells)| cells.contains(&cell)))
    }

    pub fn strength_on_leaving(&self, id: UnitId) -> Sp {
        self.exited.iter().filter(|&&(unit, _)| unit == id).map(|&(_, strength)| strength).sum()
    }

    /// Its figures that are not lost, whether or not they are on the table.
    pub fn figures_left(&self, id: UnitId) -> Sp {
        match self.unit(id).presence {
            Presence::Hidden | Presence::Awaited => self.spec(id).kind.strength,
            Presence::Exited => self.strength_on_leaving(id),
            _ => self.unit(id).strength,
        }
    }

    pub fn is_to_come(&self, id: UnitId) -> bool {
        match self.unit(id).presence {
            Presence::Awaited => true,
            Presence::Hidden => self.spec(id).formation.is_some_and(|formation| self.awaits(formation)),
            _ => false,
        }
    }

    /// Whether any of the formation, or of the markers that it lies under, has yet to arrive.
    pub fn awaits(&self, formation: FormationId) -> bool {
        let scenario = self.scenario();
        let pieces =
            if let Guise::Hidden(markers) = scenario.formation(formation).posting.guise { markers } else { formation };
        scenario.members(pieces).any(|id| self.unit(id).presence == Presence::Awaited)
    }

    /// As far as whoever has this position may know. A dummy behaves as the first troops among its markers do.
    pub fn directive(&self, id: UnitId) -> Option<Directive> {
        let scenario = self.scenario();
        let mut formation = self.spec(self.troops_under(id).unwrap_or(id)).formation?;
        if scenario.formation(formation).posting.guise == Guise::Markers {
            let lies_under = |other: &FormationId| scenario.formation(*other).posting.guise == Guise::Hidden(formation);
            let Some(first) = scenario.formations_of(self.unit(id).side).find(lies_under) else {
                return Some(Directive::Hold);
            };
            formation = first;
        }
        self.directives.iter().find(|&&(other, _)| other == formation).map(|&(_, directive)| directive)
    }
}
