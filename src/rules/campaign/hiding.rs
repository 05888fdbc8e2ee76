//! Hidden movement. A formation on the march becomes two markers, and each moves as far as the other has.

use super::{Campaign, CampaignEvent, DivisionId, Situation, Theatre};
use crate::rules::{board::Cell, side::Side, viewer::Viewer};

/// The markers that are known to have troops under them. It is kept apart from the `Situation`, which anyone may see.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Whereabouts(Vec<DivisionId>);

impl Whereabouts {
    pub fn apply(&mut self, event: &CampaignEvent, theatre: &Theatre) {
        match *event {
            CampaignEvent::Hide { marker, .. } => self.0.extend(marker),
            CampaignEvent::Reveal { formation, .. } => self.0.retain(|&it| theatre.formation_of(it) != formation),
            _ => {}
        }
    }

    pub fn is_dummy(&self, piece: DivisionId, theatre: &Theatre) -> bool {
        theatre.twin_of(piece).is_some_and(|twin| self.0.contains(&twin))
    }

    pub fn is_in_doubt(&self, piece: DivisionId, theatre: &Theatre) -> bool {
        theatre.is_marker(piece) && !self.0.contains(&piece) && !self.is_dummy(piece, theatre)
    }

    pub(super) fn known_to(&self, viewer: Viewer, theatre: &Theatre) -> Self {
        Self(self.0.iter().copied().filter(|&it| viewer.shares_secrets_of(theatre.division(it).side)).collect())
    }
}

impl Situation {
    /// Whether a marker of this side is turned over on entering a square: beside the enemy, or where it would take a town.
    pub fn gives_away(&self, cell: Cell, side: Side) -> bool {
        let theatre = &self.theatre;
        self.enemies_beside(cell, side).next().is_some()
            || cell == theatre.nations[side.enemy()].capital
            || theatre.town_index(cell).is_some_and(|town| self.holders[town] != Some(side))
    }

    /// Whether a formation in the open goes under its markers to march this way.
    pub fn would_hide(&self, piece: DivisionId, route: &[Cell]) -> bool {
        let division = self.division(piece);
        self.theatre.hides_movement()
            && !self.theatre.is_marker(piece)
            && !route.iter().chain([&division.cell]).any(|&cell| self.gives_away(cell, division.side))
    }
}

impl Campaign {
    /// Gives the marker that is to march. Both have any squares that the formation had in hand.
    pub(super) fn hide(&mut self, formation: DivisionId, is_a_feint: bool) -> DivisionId {
        let markers = self.situation.theatre.markers_of(formation);
        self.emit(CampaignEvent::Hide { formation, marker: Some(markers[usize::from(is_a_feint)]) });
        if let Some(grant) = &mut self.grant {
            let in_hand = grant.in_hand(formation);
            grant.done.retain(|id| !markers.contains(id));
            markers.into_iter().for_each(|marker| grant.set_in_hand(marker, in_hand));
        }
        markers[0]
    }

    /// Turns over both markers of a pair. Gives the formation, unless this piece was its dummy.
    pub(super) fn turn_over(&mut self, piece: DivisionId) -> Option<DivisionId> {
        let theatre = &self.situation.theatre;
        let Some(twin) = theatre.twin_of(piece) else { return Some(piece) };
        let formation = theatre.formation_of(piece);
        let real = if self.whereabouts.is_dummy(piece, theatre) { twin } else { piece };
        self.emit(CampaignEvent::Reveal { formation, at: self.situation.division(real).cell });
        if let Some(grant) = &mut self.grant {
            grant.set_in_hand(formation, grant.in_hand(real));
            if grant.done.contains(&real) {
                grant.done.push(formation);
            }
        }
        (real == piece).then_some(formation)
    }

    /// So that no dummy marches to the guns, or is in the way of a retreat.
    pub(super) fn turn_over_beside<const N: usize>(&mut self, formations: [DivisionId; N]) {
        let grid = self.situation.theatre.map.grid;
        for cell in formations.map(|id| self.situation.division(id).cell).into_iter().flat_map(|it| grid.neighbours(it))
        {
            if let Some(piece) = self.situation.at(cell) {
                self.turn_over(piece);
            }
        }
    }
}
