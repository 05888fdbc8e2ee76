//! A shot part of the way along its row of cards. Dealing, odds and the animation all follow this.

use smallvec::SmallVec;

use super::{Burst, Circumstances, Course, Deck, Face, GunCard, ShotOutcome, Veer};
use crate::rules::{
    board::{Cell, Grid},
    dealer::Dealer,
    strength::Sp,
};

#[derive(Clone, Debug)]
pub struct Flight {
    pub(super) range: u8,
    pub(super) wide_after: u8,
    pub(super) target: Option<GunCard>,
    pub(super) burst: Burst,
    pub(super) unseen: SmallVec<[GunCard; 14]>,
    pub(super) laid: u8,
    /// The first deviation sets the direction, and later ones go further the same way.
    direction: Option<Veer>,
    pub(super) deviations: u8,
    outcome: Option<ShotOutcome>,
    recoil: Option<Sp>,
}

impl Flight {
    pub fn new(deck: &Deck, circumstances: Circumstances, range: u8) -> Self {
        Self::with_cards(deck, &deck.load(circumstances).cards, range)
    }

    pub(super) fn with_cards(deck: &Deck, cards: &[GunCard], range: u8) -> Self {
        Self {
            range,
            wide_after: deck.wide_after,
            target: deck.target,
            burst: deck.burst,
            unseen: SmallVec::from_slice(cards),
            laid: 0,
            direction: None,
            deviations: 0,
            outcome: None,
            recoil: None,
        }
    }

    pub fn unseen(&self) -> &[GunCard] {
        &self.unseen
    }

    pub fn outcome(&self) -> Option<ShotOutcome> {
        self.outcome
    }

    pub fn deviations_to_go_wide(&self) -> u8 {
        self.wide_after.saturating_sub(self.deviations)
    }

    /// What the burst costs the gun, once that is known.
    pub fn recoil(&self) -> Option<Sp> {
        self.recoil
    }

    /// Whether another card must be turned: along the row, or against a gun that has misfired.
    pub fn wants_a_card(&self) -> bool {
        self.outcome.is_none_or(|outcome| outcome == ShotOutcome::Burst && self.recoil.is_none())
    }

    /// The target tile, when it is the next to be turned.
    pub fn waiting_target(&self) -> Option<GunCard> {
        self.target.filter(|_| self.outcome.is_none() && self.laid + 1 == self.range)
    }

    /// Card-widths to the right of the straight line at which the next card will lie. Once the
    /// shot is over, where its last card lies.
    pub fn offset(&self) -> i16 {
        self.direction.map_or(0, |veer| i16::from(veer.sign()) * i16::from(self.deviations))
    }

    pub fn deal(&mut self, dealer: &mut Dealer<Face>) -> GunCard {
        let card = self.waiting_target().unwrap_or_else(|| {
            let index = dealer.pick(self.unseen.iter().map(|card| card.face));
            self.unseen.remove(index)
        });
        self.follow(card)
    }

    /// Lays a card that is known from the record of a shot.
    pub fn lay(&mut self, face: Face) -> Option<GunCard> {
        let card = match self.waiting_target() {
            Some(target) => target,
            None => self.unseen.remove(self.unseen.iter().position(|card| card.face == face)?),
        };
        Some(self.follow(card))
    }

    fn follow(&mut self, card: GunCard) -> GunCard {
        if self.outcome.is_some() {
            self.recoil = Some(card.grazes);
            return card;
        }
        self.laid += 1;
        match card.course {
            Course::Bursts if self.laid == 1 => {
                self.outcome = Some(ShotOutcome::Burst);
                self.recoil = match self.burst {
                    Burst::Costs(sp) => Some(sp),
                    Burst::Draws => self.unseen.is_empty().then_some(Sp::NONE),
                };
            }
            Course::Bursts | Course::Stops => self.outcome = Some(ShotOutcome::Short),
            _ if self.laid == self.range => self.outcome = Some(landing(card, self.deviations >= self.wide_after)),
            Course::Veers(veer) => {
                self.direction.get_or_insert(veer);
                self.deviations += 1;
            }
            Course::Straight => {}
        }
        card
    }

    /// The cell under the next card, or under the last once the shot is over, unless that is off
    /// the table. `on_line` is the cell that it would lie in without any deviation.
    pub fn cell_under(&self, grid: Grid, gun: Cell, target: Cell, on_line: Cell) -> Option<Cell> {
        let Some(direction) = self.direction else { return Some(on_line) };
        let tiling = grid.tiling;
        let sign = i32::from(direction.sign());
        let line = tiling.vector(gun, target);
        // Between two cells equally far aside, the ball carries on to the further.
        let aside = tiling.facings().iter().copied().max_by_key(|&facing| {
            let heading = tiling.heading(facing);
            (sign * line.cross(heading), tiling.dot(line, heading))
        })?;
        (0..self.deviations / self.wide_after)
            .try_fold(on_line, |cell, _| Some(tiling.step(cell, aside)).filter(|&next| grid.contains(next)))
    }
}

/// How a shot ends that goes the whole distance.
pub(super) fn landing(last: GunCard, is_wide: bool) -> ShotOutcome {
    if is_wide {
        ShotOutcome::Wide
    } else if last.damage > Sp::NONE {
        ShotOutcome::Hit
    } else {
        ShotOutcome::Miss
    }
}
