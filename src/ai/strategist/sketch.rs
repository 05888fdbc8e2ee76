//! The map as the computer thinks of it: small enough to copy for every move that it weighs.

use smallvec::SmallVec;

use super::odds::Odds;
use crate::rules::{
    board::Cell,
    campaign::{CampaignView, DivisionId, Routes, Situation, Theatre},
    setup::Quality,
    side::{PerSide, Side},
};

#[derive(Clone, Copy)]
pub struct Corps {
    pub piece: DivisionId,
    pub side: Side,
    pub cell: Cell,
    pub strength: f32,
    /// Losses that are to come back.
    pub owed: f32,
    /// What each figure is worth, for its quality and its general.
    pub mettle: f32,
    /// A half for each of an enemy's two markers.
    pub likelihood: f32,
}

#[derive(Clone)]
pub struct Sketch<'a> {
    pub theatre: &'a Theatre,
    pub corps: SmallVec<[Corps; 12]>,
    pub holders: SmallVec<[Option<Side>; 24]>,
    /// Each pool, less what it owes.
    pub reserves: PerSide<f32>,
    /// The turns for which each side is halted.
    pub halts: PerSide<f32>,
    /// The pieces that fought last.
    pub last_fought: Option<[DivisionId; 2]>,
}

/// A march, or with no squares an attack from where it stands.
#[derive(Clone, PartialEq)]
pub struct Step {
    pub piece: DivisionId,
    pub route: Vec<Cell>,
}

impl Step {
    pub fn cost(&self) -> u8 {
        self.route.len().max(1) as u8
    }
}

impl Corps {
    pub fn of(situation: &Situation, piece: DivisionId) -> Self {
        let formation = situation.theatre.formation_of(piece);
        let spec = situation.theatre.division(piece);
        let worth = |quality| match quality {
            Quality::Elite => 1.2,
            Quality::Average => 1.0,
            Quality::Poor => 0.8,
        };
        let quality = spec.units.iter().map(|unit| worth(unit.quality)).sum::<f32>() / spec.units.len() as f32;
        Self {
            piece,
            side: spec.side,
            cell: situation.division(piece).cell,
            strength: situation.troops_of(piece).strength().into(),
            owed: situation.owed_to(formation).into(),
            mettle: quality * (1.0 + 0.1 * f32::from(spec.ability.0)),
            likelihood: 1.0,
        }
    }

    pub fn rested(self) -> Self {
        Self { strength: self.strength + self.owed, owed: 0.0, ..self }
    }
}

impl<'a> Sketch<'a> {
    /// Without the viewer's own dummies.
    pub fn of(campaign: CampaignView<'a>) -> Self {
        let situation = campaign.situation();
        let theatre = &*situation.theatre;
        let known = campaign.whereabouts();
        let pieces = Side::BOTH.into_iter().flat_map(|side| situation.pieces(side));
        let corps = pieces.filter(|&piece| !known.is_dummy(piece, theatre)).map(|piece| Corps {
            likelihood: if known.is_in_doubt(piece, theatre) { 0.5 } else { 1.0 },
            ..Corps::of(situation, piece)
        });
        let owed = |side| situation.army(side).map(|id| f32::from(situation.owed_to(id))).sum::<f32>();
        Self {
            theatre,
            corps: corps.collect(),
            holders: situation.holders.iter().copied().collect(),
            reserves: PerSide::from_fn(|side| f32::from(situation.pools[side]) - owed(side)),
            halts: PerSide::from_fn(|side| (situation.halted_until[side] + 1).saturating_sub(situation.turn).into()),
            last_fought: situation.meeting.map(|meeting| [meeting.attacker, meeting.defender]),
        }
    }

    pub fn army(&self, side: Side) -> impl Iterator<Item = &Corps> + Clone {
        self.corps.iter().filter(move |corps| corps.side == side)
    }

    pub fn find(&self, piece: DivisionId) -> Option<&Corps> {
        self.corps.iter().find(|corps| corps.piece == piece)
    }

    pub fn at(&self, cell: Cell) -> Option<&Corps> {
        self.corps.iter().find(|corps| corps.cell == cell)
    }

    /// The enemy's.
    pub fn is_in_the_capital(&self, side: Side) -> bool {
        self.at(self.theatre.nations[side.enemy()].capital).is_some_and(|corps| corps.side == side)
    }

    pub fn beside(&self, cell: Cell, side: Side) -> impl Iterator<Item = &Corps> {
        self.army(side)
            .filter(move |corps| corps.cell.column.abs_diff(cell.column) + corps.cell.row.abs_diff(cell.row) == 1)
    }

    /// Every march of up to so many squares, and an attack if there is an enemy beside it.
    pub fn steps(&self, corps: &Corps, squares: u8) -> Vec<Step> {
        let enemies: SmallVec<[Cell; 12]> = self.army(corps.side.enemy()).map(|enemy| enemy.cell).collect();
        let routes = Routes::of(self.theatre, corps.cell, squares, &enemies);
        let marches = routes.ends().filter(|&end| self.at(end).is_none()).filter_map(|end| routes.to(end));
        let attack = self.beside(corps.cell, corps.side.enemy()).next().filter(|_| squares > 0).map(|_| Vec::new());
        marches.chain(attack).map(|route| Step { piece: corps.piece, route }).collect()
    }

    /// Gives the enemies that it must then fight, the weakest first.
    pub fn march(&mut self, step: &Step) -> SmallVec<[DivisionId; 4]> {
        let Some(corps) = self.corps.iter_mut().find(|corps| corps.piece == step.piece) else { return SmallVec::new() };
        corps.cell = step.route.last().copied().unwrap_or(corps.cell);
        let Corps { cell, side, .. } = *corps;
        step.route.iter().for_each(|&cell| self.take_town(cell, side));
        let mut foes: SmallVec<[&Corps; 4]> = self.beside(cell, side.enemy()).collect();
        foes.sort_by(|a, b| a.strength.total_cmp(&b.strength));
        foes.into_iter().map(|foe| foe.piece).collect()
    }

    fn take_town(&mut self, cell: Cell, side: Side) {
        if let Some(town) = self.theatre.town_index(cell) {
            self.holders[town] = Some(side);
        }
    }

    pub fn odds(&self, attacker: &Corps, defender: &Corps) -> Odds {
        let help = |principal: &Corps| {
            let side = principal.side;
            let can_march = self.theatre.has_missions() && self.halts[side] <= 0.0;
            let is_free = |friend: &&Corps| can_march && self.beside(friend.cell, side.enemy()).next().is_none();
            self.beside(principal.cell, side).filter(is_free).map(|it| it.strength * it.likelihood).fold(0.0, f32::max)
        };
        Odds::of(self.theatre, attacker, defender, [help(attacker), help(defender)])
    }

    /// With the usual losses, of which the first third is back at once.
    pub fn settle(&mut self, winner: Corps, loser: Corps, odds: Odds, loser_defended: bool) {
        let theatre = self.theatre;
        let free =
            theatre.map.grid.neighbours(loser.cell).filter(|&it| theatre.is_passable(it) && self.at(it).is_none());
        let refuge = free.min_by_key(|&cell| theatre.distance(cell, theatre.nations[loser.side].capital));
        for (piece, lost) in [winner.piece, loser.piece].into_iter().zip(odds.losses(loser.strength)) {
            let Some(corps) = self.corps.iter_mut().find(|corps| corps.piece == piece) else { continue };
            let later = (lost * 2.0 / 3.0).min(corps.strength - 1.0);
            *corps = Corps { strength: corps.strength - later, owed: corps.owed + later, likelihood: 1.0, ..*corps };
            self.reserves[corps.side] -= lost;
            corps.cell = refuge.filter(|_| piece == loser.piece).unwrap_or(corps.cell);
        }
        match refuge {
            Some(cell) => self.take_town(cell, loser.side),
            None => self.remove(loser.piece),
        }
        if loser_defended && theatre.yields_to_the_victor(loser.cell, loser.side) {
            self.take_town(loser.cell, winner.side);
        }
        self.last_fought = Some([winner.piece, loser.piece].map(|piece| theatre.formation_of(piece)));
    }

    pub fn remove(&mut self, piece: DivisionId) {
        self.corps.retain(|corps| corps.piece != piece);
    }

    /// Turns over a pair of markers, with the troops under this one.
    pub fn suppose(&mut self, marker: DivisionId) {
        self.theatre.twin_of(marker).into_iter().for_each(|twin| self.remove(twin));
        self.corps.iter_mut().filter(|corps| corps.piece == marker).for_each(|corps| corps.likelihood = 1.0);
    }
}
