//! Moving formations, and coming into contact.

use super::{Campaign, CampaignCommand, CampaignEvent, CampaignStage, DivisionId, Routes};
use crate::rules::{board::Cell, side::Side};

/// The moves that a card has left to give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    pub side: Side,
    /// Squares to share out. `None` gives each formation one.
    pub squares: Option<u8>,
    /// Formations that may move no more on this card.
    pub done: Vec<DivisionId>,
    /// Squares that cost a marker nothing, because its twin has paid for them.
    pub paid_for: Vec<(DivisionId, u8)>,
}

impl Grant {
    pub(super) fn shared(side: Side, squares: u8) -> Self {
        Self { side, squares: Some(squares), done: Vec::new(), paid_for: Vec::new() }
    }

    pub(super) fn one_each(side: Side) -> Self {
        Self { side, squares: None, done: Vec::new(), paid_for: Vec::new() }
    }

    pub fn in_hand(&self, piece: DivisionId) -> u8 {
        self.paid_for.iter().find(|&&(id, _)| id == piece).map_or(0, |&(_, squares)| squares)
    }

    pub(super) fn set_in_hand(&mut self, piece: DivisionId, squares: u8) {
        self.paid_for.retain(|&(id, _)| id != piece);
        self.paid_for.extend(Some((piece, squares)).filter(|_| squares > 0));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CampaignRefusal {
    #[error("There is nothing to decide just now.")]
    NothingToDecide,
    #[error("That formation is not one of yours.")]
    NotYours,
    #[error("That formation can move no more on this card.")]
    HasMoved,
    #[error("Nobody can march there.")]
    Impassable,
    #[error("A formation may pass through a friend, but not stop on one, or enter an enemy's square.")]
    Occupied,
    #[error("It cannot get there with the squares left. Coming beside an enemy ends a march.")]
    TooFar,
    #[error("It can attack only an enemy in the next square, not across a corner.")]
    NotAdjacent,
    #[error("Choose which of the enemies beside it to fight first.")]
    MustFight,
    #[error("The pool is empty and losses are owed: choose a formation to disband.")]
    MustDisband,
    #[error("A formation is disbanded only when the pool cannot pay what it owes.")]
    PoolNotEmpty,
    #[error(
        "Only a formation in the open can send off a dummy, and not beside the enemy or into a town that it would take."
    )]
    NoFeint,
}

impl Campaign {
    pub(super) fn squares_for(&self, piece: DivisionId) -> u8 {
        let formation = self.situation.theatre.formation_of(piece);
        let grant = self.grant.iter().find(|grant| !grant.done.contains(&piece) && !grant.done.contains(&formation));
        grant.map_or(0, |grant| grant.squares.unwrap_or(1) + grant.in_hand(piece))
    }

    pub(super) fn routes(&self, piece: DivisionId) -> Routes {
        let situation = &self.situation;
        let division = situation.division(piece);
        let enemies: Vec<Cell> =
            situation.pieces(division.side.enemy()).map(|id| situation.division(id).cell).collect();
        Routes::of(&situation.theatre, division.cell, self.squares_for(piece), &enemies)
    }

    /// The squares that a march would enter, the last being `to`.
    pub fn route(&self, formation: DivisionId, to: Cell) -> Result<Vec<Cell>, CampaignRefusal> {
        let theatre = &self.situation.theatre;
        if self.squares_for(formation) == 0 {
            Err(CampaignRefusal::HasMoved)
        } else if !theatre.map.grid.contains(to) || !theatre.is_passable(to) {
            Err(CampaignRefusal::Impassable)
        } else if self.situation.at(to).is_some() {
            Err(CampaignRefusal::Occupied)
        } else {
            self.routes(formation).to(to).ok_or(CampaignRefusal::TooFar)
        }
    }

    pub(super) fn check_attack(&self, formation: DivisionId, enemy: DivisionId) -> Result<(), CampaignRefusal> {
        let division = self.situation.division(formation);
        if self.squares_for(formation) == 0 {
            return Err(CampaignRefusal::HasMoved);
        }
        self.situation
            .enemies_beside(division.cell, division.side)
            .any(|id| id == enemy)
            .then_some(())
            .ok_or(CampaignRefusal::NotAdjacent)
    }

    pub fn moves_of(&self, formation: DivisionId) -> Vec<CampaignCommand> {
        let situation = &self.situation;
        let division = self.situation.division(formation);
        let routes = self.routes(formation);
        let ends = || routes.ends().filter(|&to| situation.at(to).is_none());
        let can_feint = |&to: &Cell| routes.to(to).is_some_and(|route| situation.would_hide(formation, &route));
        let feints = situation.theatre.hides_movement().then(ends).into_iter().flatten().filter(can_feint);
        let marches = ends().map(|to| CampaignCommand::March { formation, to });
        let marches = marches.chain(feints.map(|to| CampaignCommand::Feint { formation, to }));
        let enemies =
            situation.enemies_beside(division.cell, division.side).filter(|_| self.squares_for(formation) > 0);
        marches.chain(enemies.map(|enemy| CampaignCommand::Attack { formation, enemy })).collect()
    }

    pub(super) fn can_march(&self) -> bool {
        self.grant
            .iter()
            .flat_map(|grant| self.situation.pieces(grant.side))
            .any(|formation| !self.moves_of(formation).is_empty())
    }

    pub(super) fn spend(&mut self, piece: DivisionId, squares: u8) {
        let Some(grant) = &mut self.grant else { return };
        let theatre = &self.situation.theatre;
        let in_hand = grant.in_hand(piece);
        let cost = squares.saturating_sub(in_hand);
        grant.set_in_hand(piece, in_hand.saturating_sub(squares));
        match &mut grant.squares {
            Some(left) => *left -= cost,
            None => grant.done.push(piece),
        }
        if let Some(twin) = theatre.twin_of(piece).filter(|_| grant.squares.is_some()) {
            grant.set_in_hand(twin, grant.in_hand(twin) + cost);
        }
        if let Some(phases) = self.phases.as_mut().filter(|_| cost > 0) {
            phases.note_move(theatre.formation_of(piece));
        }
    }

    pub(super) fn march(&mut self, mut piece: DivisionId, route: Vec<Cell>, is_a_feint: bool) {
        if self.situation.would_hide(piece, &route) {
            piece = self.hide(piece, is_a_feint);
        }
        self.spend(piece, route.len() as u8);
        let side = self.situation.division(piece).side;
        for to in route {
            self.emit(CampaignEvent::March { side, formation: piece, from: self.situation.division(piece).cell, to });
            if self.situation.gives_away(to, side) {
                let Some(formation) = self.turn_over(piece) else { return };
                piece = formation;
                self.take_town(to, side);
            }
        }
        self.make_contact(piece);
    }

    pub(super) fn attack(&mut self, piece: DivisionId, enemy: DivisionId) {
        self.spend(piece, 1);
        let Some(attacker) = self.turn_over(piece) else { return };
        let defender = self.turn_over(enemy);
        self.make_contact(attacker);
        if let Some(defender) = defender {
            self.engage(attacker, defender);
        }
    }

    pub(super) fn take_town(&mut self, cell: Cell, side: Side) {
        let town = self.situation.theatre.town_index(cell);
        if let Some(town) = town.filter(|&town| self.situation.holders[town] != Some(side)) {
            self.emit(CampaignEvent::Town { town: town as u16, side });
        }
    }

    /// Contact ends the formation's move, and it must fight every enemy beside it while it wins.
    fn make_contact(&mut self, formation: DivisionId) {
        let side = self.situation.division(formation).side;
        let cell = self.situation.division(formation).cell;
        if self.situation.enemies_beside(cell, side).next().is_some() {
            self.turn_over_beside([formation]);
        }
        let enemies: Vec<DivisionId> = self.situation.enemies_beside(cell, side).collect();
        if !enemies.is_empty() {
            self.grant.iter_mut().for_each(|grant| grant.done.push(formation));
            self.phases.iter_mut().for_each(|phases| phases.note_contact(formation));
            self.contact = Some((formation, enemies));
            self.stage = CampaignStage::Battle;
        }
    }
}
