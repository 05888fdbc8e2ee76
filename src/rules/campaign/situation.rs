//! What anyone can see on the map. As with a battle's position, only events change it.

use std::sync::Arc;

use serde::Serialize;

use super::{CampaignEvent, CampaignOutcome, Date, DivisionId, Meeting, Theatre, event::Debt};
use crate::rules::{
    board::Cell,
    cards::{Card, Pack, PackId},
    event::Initiative,
    side::{PerSide, Side},
    strength::Sp,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Division {
    pub side: Side,
    /// Of a hidden formation, where it was last seen.
    pub cell: Cell,
    /// Each unit's strength, the general's first. Empty once the formation is gone, and for a marker.
    pub units: Vec<Sp>,
    /// A formation is off the map while its markers are on it.
    #[serde(skip)]
    pub is_on_map: bool,
}

impl Division {
    pub fn strength(&self) -> Sp {
        self.units.iter().copied().sum()
    }

    pub fn exists(&self) -> bool {
        !self.units.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Situation {
    pub theatre: Arc<Theatre>,
    pub turn: u16,
    divisions: Vec<Division>,
    pub holders: Vec<Option<Side>>,
    pub packs: Vec<Pack>,
    pub cards_this_turn: Vec<Card>,
    /// In the whole campaign, both sides' and discarded ones too.
    pub cards_turned: u32,
    pub initiative: Option<Initiative>,
    /// The last turn of each side's halt.
    pub halted_until: PerSide<u16>,
    pub pools: PerSide<Sp>,
    pub debts: Vec<Debt>,
    pub recruits: PerSide<u32>,
    /// Killed, or surrendered.
    pub losses: PerSide<u32>,
    pub battles_won: PerSide<u16>,
    /// At most one side has any.
    pub advantage: PerSide<u16>,
    pub has_lost_its_chief: PerSide<bool>,
    /// The battle that is being fought, or else the last.
    pub meeting: Option<Meeting>,
    pub outcome: Option<CampaignOutcome>,
}

impl Situation {
    pub fn opening(theatre: Arc<Theatre>) -> Self {
        let divisions = theatre.divisions.iter().map(|spec| Division {
            side: spec.side,
            cell: spec.cell,
            units: spec.units.iter().map(|unit| unit.kind.strength).collect(),
            is_on_map: true,
        });
        let markers = divisions
            .clone()
            .filter(|_| theatre.hides_movement())
            .flat_map(|division| std::iter::repeat_n(Division { units: Vec::new(), is_on_map: false, ..division }, 2));
        let garrison = |cell| theatre.divisions.iter().find(|spec| spec.cell == cell).map(|spec| spec.side);
        let holders = theatre.towns.iter().map(|town| garrison(town.cell).or(town.holder)).collect();
        Self {
            turn: 0,
            divisions: divisions.chain(markers).collect(),
            holders,
            packs: Vec::new(),
            cards_this_turn: Vec::new(),
            cards_turned: 0,
            initiative: None,
            halted_until: PerSide::default(),
            pools: PerSide::from_fn(|side| Sp(theatre.strength(side).0 / 2)),
            debts: Vec::new(),
            recruits: PerSide::default(),
            losses: PerSide::default(),
            battles_won: PerSide::default(),
            advantage: PerSide::default(),
            has_lost_its_chief: PerSide::default(),
            meeting: None,
            outcome: None,
            theatre,
        }
    }

    pub fn date(&self) -> Date {
        self.theatre.first_day_of(self.turn)
    }

    pub fn division(&self, id: DivisionId) -> &Division {
        &self.divisions[usize::from(id.0)]
    }

    fn division_mut(&mut self, id: DivisionId) -> &mut Division {
        &mut self.divisions[usize::from(id.0)]
    }

    pub fn army(&self, side: Side) -> impl Iterator<Item = DivisionId> {
        self.theatre.division_ids().filter(move |&id| self.division(id).side == side && self.division(id).exists())
    }

    /// What stands on the map: formations in the open, and markers.
    pub fn pieces(&self, side: Side) -> impl Iterator<Item = DivisionId> {
        let pieces = (0..).map(DivisionId).zip(&self.divisions);
        pieces.filter(move |(_, piece)| piece.side == side && piece.is_on_map).map(|(id, _)| id)
    }

    /// For a marker, the formation that it may be.
    pub fn troops_of(&self, piece: DivisionId) -> &Division {
        self.division(self.theatre.formation_of(piece))
    }

    pub fn owed_to(&self, formation: DivisionId) -> Sp {
        self.debts.iter().filter(|debt| debt.formation == formation).map(|debt| debt.sp).sum()
    }

    pub fn strength(&self, side: Side) -> Sp {
        self.army(side).map(|id| self.division(id).strength()).sum()
    }

    pub fn at(&self, cell: Cell) -> Option<DivisionId> {
        self.divisions.iter().position(|piece| piece.cell == cell && piece.is_on_map).map(|id| DivisionId(id as u8))
    }

    pub fn enemies_beside(&self, cell: Cell, of: Side) -> impl Iterator<Item = DivisionId> {
        self.pieces(of.enemy()).filter(move |&id| self.theatre.map.distance(cell, self.division(id).cell) == 1)
    }

    pub fn towns_held(&self, side: Side) -> usize {
        self.holders.iter().filter(|&&holder| holder == Some(side)).count()
    }

    pub fn is_halted(&self, side: Side) -> bool {
        self.turn <= self.halted_until[side]
    }

    pub fn occupies_enemy_capital(&self, side: Side) -> bool {
        let occupier = self.at(self.theatre.nations[side.enemy()].capital).map(|id| self.division(id));
        occupier.is_some_and(|it| it.side == side && it.exists())
    }

    pub fn pack(&self, id: PackId) -> Option<&Pack> {
        self.packs.iter().find(|pack| pack.id == id)
    }

    pub fn apply(&mut self, event: &CampaignEvent) {
        match *event {
            CampaignEvent::Turn { turn, .. } => {
                self.turn = turn;
                self.initiative = None;
                self.cards_this_turn.clear();
            }
            CampaignEvent::Pack { pack, ref cards } => Pack::among(&mut self.packs, pack).make_up(cards),
            CampaignEvent::Shuffle { pack, .. } => Pack::among(&mut self.packs, pack).gather(),
            CampaignEvent::Card { pack, card } => {
                Pack::among(&mut self.packs, pack).turn(card);
                self.cards_this_turn.push(card);
                self.cards_turned += 1;
            }
            CampaignEvent::Joker { side, halt, .. } if halt > 0 => {
                self.halted_until[side] = self.turn + u16::from(halt) - 1
            }
            CampaignEvent::Initiative(initiative) => self.initiative = Some(initiative),
            CampaignEvent::March { formation, to, .. } | CampaignEvent::Retreat { formation, to, .. } => {
                self.division_mut(formation).cell = to
            }
            CampaignEvent::Town { town, side } => self.holders[usize::from(town)] = Some(side),
            CampaignEvent::Battle { attacker, defender, winner, ref units, .. } => {
                self.battles_won[winner] += 1;
                [attacker, defender].into_iter().zip(units).for_each(|(id, left)| self.reduce(id, left));
            }
            CampaignEvent::Support { formation, ref units, .. } => self.reduce(formation, units),
            CampaignEvent::Contact { attacker, defender } => self.meeting = Some(Meeting::of(self, attacker, defender)),
            CampaignEvent::Hide { formation, .. } => {
                let cell = self.division(formation).cell;
                self.show(formation, false);
                self.theatre.markers_of(formation).into_iter().for_each(|id| self.division_mut(id).cell = cell);
            }
            CampaignEvent::Reveal { formation, at } => {
                self.show(formation, true);
                self.division_mut(formation).cell = at;
            }
            CampaignEvent::Advantage { side, points } => {
                let cancelled = points.min(self.advantage[side.enemy()]);
                self.advantage[side.enemy()] -= cancelled;
                self.advantage[side] += points - cancelled;
            }
            CampaignEvent::Owe(debt) => self.debts.push(debt),
            CampaignEvent::Commander { formation } => self.repay(formation, 0, Sp::ONE),
            CampaignEvent::Recover { formation, sp, instalment } => self.repay(formation, instalment, sp),
            CampaignEvent::Recruit { side, dice: [a, b] } => {
                self.pools[side] += Sp((a + b).into());
                self.recruits[side] += u32::from(a + b);
            }
            CampaignEvent::Disband { formation } => {
                let (side, sp) = self.remove(formation);
                self.pools[side] += sp;
            }
            CampaignEvent::Surrender { formation } | CampaignEvent::WipedOut { formation } => {
                let (side, sp) = self.remove(formation);
                self.losses[side] += u32::from(sp.0);
            }
            CampaignEvent::End(outcome) => self.outcome = Some(outcome),
            CampaignEvent::Start { .. }
            | CampaignEvent::Discard { .. }
            | CampaignEvent::Joker { .. }
            | CampaignEvent::Cut(_) => {}
        }
    }

    fn show(&mut self, formation: DivisionId, is_open: bool) {
        self.division_mut(formation).is_on_map = is_open;
        self.theatre.markers_of(formation).into_iter().for_each(|id| self.division_mut(id).is_on_map = !is_open);
    }

    fn reduce(&mut self, id: DivisionId, left: &[Sp]) {
        let before = self.division(id).clone();
        self.division_mut(id).units = left.to_vec();
        self.losses[before.side] += u32::from((before.strength() - self.division(id).strength()).0);
        self.has_lost_its_chief[before.side] |=
            left[0] == Sp::NONE && self.theatre.headquarters(before.side) == Some(id);
    }

    fn remove(&mut self, id: DivisionId) -> (Side, Sp) {
        self.debts.retain(|debt| debt.formation != id);
        let side = self.division(id).side;
        self.has_lost_its_chief[side] |= self.theatre.headquarters(side) == Some(id);
        let division = self.division_mut(id);
        division.is_on_map = false;
        (side, std::mem::take(&mut division.units).into_iter().sum())
    }

    /// Each figure goes to the unit that lacks most.
    fn repay(&mut self, id: DivisionId, instalment: u8, sp: Sp) {
        if let Some(debt) = self.debts.iter_mut().find(|debt| (debt.formation, debt.instalment) == (id, instalment)) {
            debt.sp = debt.sp - sp;
        }
        self.debts.retain(|debt| debt.sp > Sp::NONE);
        let full: Vec<Sp> = self.theatre.division(id).units.iter().map(|unit| unit.kind.strength).collect();
        let Division { side, units, .. } = &mut self.divisions[usize::from(id.0)];
        self.pools[*side] = self.pools[*side] - sp;
        for _ in 0..sp.0 {
            let neediest = (1..units.len()).rev().max_by_key(|&index| full[index] - units[index]);
            units[neediest.filter(|_| instalment > 0).unwrap_or(0)] += Sp::ONE;
        }
    }
}
