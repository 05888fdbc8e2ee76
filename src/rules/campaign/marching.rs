//! Moving formations, and coming into contact.

use super::{Campaign, CampaignCommand, CampaignEvent, CampaignStage, DivisionId};
use crate::rules::{board::Cell, side::Side};

/// The moves that a card has left to give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    pub side: Side,
    /// Squares to share out. `None` gives each formation one.
    pub squares: Option<u8>,
    /// Formations that may move no more on this card.
    pub done: Vec<DivisionId>,
}

impl Grant {
    pub(super) fn shared(side: Side, squares: u8) -> Self {
        Self { side, squares: Some(squares), done: Vec::new() }
    }

    pub(super) fn one_each(side: Side) -> Self {
        Self { side, squares: None, done: Vec::new() }
    }

    pub fn squares_for(&self, formation: DivisionId) -> u8 {
        if self.done.contains(&formation) { 0 } else { self.squares.unwrap_or(1) }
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
}

impl Campaign {
    fn squares_for(&self, formation: DivisionId) -> u8 {
        self.grant.as_ref().map_or(0, |grant| grant.squares_for(formation))
    }

    /// A shortest way to each square that the formation could reach or pass through.
    fn routes(&self, formation: DivisionId) -> Vec<Vec<Cell>> {
        let situation = &self.situation;
        let division = self.situation.division(formation);
        let mut routes = vec![vec![division.cell]];
        let mut head = 0;
        while let Some(route) = routes.get(head).cloned() {
            head += 1;
            let end = route[route.len() - 1];
            let in_contact = route.len() > 1 && situation.enemies_beside(end, division.side).next().is_some();
            if in_contact || route.len() > self.squares_for(formation).into() {
                continue;
            }
            for next in situation.theatre.map.grid.neighbours(end) {
                let is_open = situation.theatre.is_passable(next)
                    && situation.at(next).is_none_or(|id| situation.division(id).side == division.side);
                if is_open && routes.iter().all(|known| known.last() != Some(&next)) {
                    routes.push([&route[..], &[next]].concat());
                }
            }
        }
        routes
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
            let route = self.routes(formation).into_iter().find(|route| route.last() == Some(&to));
            route.map(|route| route[1..].to_vec()).ok_or(CampaignRefusal::TooFar)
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
        let ends = self.routes(formation).into_iter().filter_map(|route| route.last().copied());
        let marches = ends.filter(|&to| situation.at(to).is_none()).map(|to| CampaignCommand::March { formation, to });
        let enemies =
            situation.enemies_beside(division.cell, division.side).filter(|_| self.squares_for(formation) > 0);
        marches.chain(enemies.map(|enemy| CampaignCommand::Attack { formation, enemy })).collect()
    }

    pub(super) fn can_march(&self) -> bool {
        self.grant
            .iter()
            .flat_map(|grant| self.situation.army(grant.side))
            .any(|formation| !self.moves_of(formation).is_empty())
    }

    pub(super) fn spend(&mut self, formation: DivisionId, squares: u8) {
        let Some(grant) = &mut self.grant else { return };
        match &mut grant.squares {
            Some(left) => *left -= squares,
            None => grant.done.push(formation),
        }
        if let Some(phases) = &mut self.phases {
            phases.note_move(formation);
        }
    }

    pub(super) fn march(&mut self, formation: DivisionId, route: Vec<Cell>) {
        self.spend(formation, route.len() as u8);
        for to in route {
            let division = self.situation.division(formation);
            self.emit(CampaignEvent::March { side: division.side, formation, from: division.cell, to });
            self.enter_town(formation);
        }
        self.make_contact(formation);
    }

    pub(super) fn enter_town(&mut self, formation: DivisionId) {
        let division = self.situation.division(formation);
        let town = self.situation.theatre.towns.iter().position(|town| town.cell == division.cell);
        if let Some(town) = town.filter(|&town| self.situation.holders[town] != Some(division.side)) {
            self.emit(CampaignEvent::Town { town: town as u16, side: division.side });
        }
    }

    /// Contact ends the formation's move, and it must fight every enemy beside it while it wins.
    pub(super) fn make_contact(&mut self, formation: DivisionId) {
        let division = self.situation.division(formation);
        let enemies: Vec<DivisionId> = self.situation.enemies_beside(division.cell, division.side).collect();
        if !enemies.is_empty() {
            self.grant.iter_mut().for_each(|grant| grant.done.push(formation));
            self.phases.iter_mut().for_each(|phases| phases.note_contact(formation));
            self.contact = Some((formation, enemies));
            self.stage = CampaignStage::Battle;
        }
    }
}
