//! A cannon shot, card by card.

use crate::{
    rules::{
        board::Cell,
        gun::{Flight, Gun, GunCard, Shot, ShotOdds, ShotOutcome},
        ids::UnitId,
        position::Position,
        strength::Sp,
    },
    words::why_it_ended,
};

pub const GATHER: f32 = 0.3;
/// The beat before a card turns, and before the one that settles the shot.
const BEAT: f32 = 0.2;
const LAST_BEAT: f32 = 0.9;

/// Cards are counted from the muzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotPhase {
    /// The camera finds gun and target.
    Aim,
    Deal(usize),
    Suspense(usize),
    Turn(usize),
    Read(usize),
    /// The ball strikes the ground under this card, and goes on.
    Bounce(usize),
    /// The ball comes to the target tile, which has lain face up all along.
    Reach(usize),
    /// For a gun without cards.
    Roll,
    /// The gun fires only once the first card has not burst it.
    Fire,
    Land,
    Impact,
    Gather,
}

/// Each phase with its seconds, and whether stepping stops after it.
pub fn phases(shot: &Shot, gun: &Gun) -> Vec<(ShotPhase, f32, bool)> {
    let mut phases = vec![(ShotPhase::Aim, 0.4, false)];
    let range = usize::from(shot.range);
    let leaves_the_gun = shot.outcome != ShotOutcome::Burst;
    let fire = (ShotPhase::Fire, 0.35, false);
    if let Some(deck) = gun.deck() {
        let kinds = deck.kinds();
        let to_turn = range - usize::from(deck.target.is_some());
        for (card, &face) in shot.cards.iter().enumerate() {
            let is_target_tile = leaves_the_gun && card == to_turn;
            if !is_target_tile {
                // By the range, so that no pause gives a Joker away.
                let settles_it = card + 1 == to_turn || (card > 0 && !leaves_the_gun);
                phases.push((ShotPhase::Deal(card), 0.16, false));
                phases.push((ShotPhase::Suspense(card), if settles_it { LAST_BEAT } else { BEAT }, false));
                phases.push((ShotPhase::Turn(card), 0.24, false));
                phases.push((ShotPhase::Read(card), 0.3, true));
            }
            phases.extend((card == 0 && leaves_the_gun).then_some(fire));
            phases.extend(is_target_tile.then_some((ShotPhase::Reach(card), 0.15, false)));
            let grazes = kinds.iter().any(|kind| kind.face == face && kind.grazes > Sp::NONE);
            if grazes && leaves_the_gun && card + 1 < shot.cards.len() {
                phases.push((ShotPhase::Bounce(card), 0.14, false));
            }
        }
    } else {
        phases.extend([fire, (ShotPhase::Roll, 1.1, true)]);
    }
    if leaves_the_gun {
        phases.push((ShotPhase::Land, if shot.outcome == ShotOutcome::Miss { 0.5 } else { 0.25 }, false));
    }
    let lingers = match shot.outcome {
        ShotOutcome::Burst => 1.4,
        _ if shot.struck.is_some() => 0.6,
        _ => 1.0,
    };
    phases.push((ShotPhase::Impact, lingers, true));
    phases
}

/// A phase's seconds in a routine shot, which keeps a beat before its last card and lingers only on a hurt.
pub fn hurried(phase: ShotPhase, in_full: f32, shot: &Shot) -> f32 {
    match phase {
        ShotPhase::Suspense(_) if in_full == LAST_BEAT => 0.25,
        ShotPhase::Suspense(_) | ShotPhase::Read(_) => 0.0,
        ShotPhase::Deal(_) => 0.04,
        ShotPhase::Turn(_) => 0.08,
        ShotPhase::Impact if shot.outcome == ShotOutcome::Burst || shot.struck.is_some() => in_full,
        ShotPhase::Roll => 0.6 * in_full,
        _ => 0.35 * in_full,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct LaidCard {
    pub card: GunCard,
    /// Card-widths to the right of the straight line.
    pub offset: i16,
    /// How far it shifts the next card.
    pub shift: i16,
}

#[derive(Clone, Debug)]
pub struct ShotScene {
    pub shot: Shot,
    pub from: Cell,
    pub to: Cell,
    /// From the muzzle. It is empty for a gun without cards.
    pub row: Vec<LaidCard>,
    /// The card drawn against a gun that has misfired. It is counted after the row.
    pub against_the_gun: Option<GunCard>,
    pub target_tile: Option<GunCard>,
    /// The ball can hurt whoever is under a card, so each lies in the middle of a cell.
    pub keeps_to_cells: bool,
    /// As against small arms that fire by cards.
    pub is_cannon: bool,
    pub is_hurried: bool,
    /// Cards that lie on the table, and of those, the ones face up.
    pub dealt: usize,
    pub turned: usize,
    pub has_fired: bool,
    pub has_landed: bool,
    /// A die has been rolled for what came of it.
    pub has_led_to_a_test: bool,
    /// The shot as far as the cards that are face up.
    pub flight: Option<Flight>,
    /// Where a shot that goes wide comes down, unless that is off the table.
    pub wide_cell: Option<Cell>,
    pub odds_at_first: ShotOdds,
    /// Among all the cards that are laid, the place of the one that settles it.
    pub deciding: usize,
    /// Why it ends as it does, in words.
    pub reason: String,
    /// Those shown so far.
    pub losses: Vec<(UnitId, Sp)>,
}

impl ShotScene {
    pub fn new(shot: &Shot, position: &Position) -> Option<Self> {
        let from = position.unit(shot.unit).cell;
        let to = position.unit(shot.target).cell;
        let deck = position.gun(shot.unit)?.deck();
        let flight = deck.map(|deck| Flight::new(deck, position.circumstances(from, shot.target), shot.range));
        let mut ahead = flight.clone();
        let mut row = Vec::new();
        for &face in &shot.cards {
            let ahead = ahead.as_mut()?;
            let offset = ahead.offset();
            row.push(LaidCard { card: ahead.lay(face)?, offset, shift: ahead.offset() - offset });
        }
        let has_misfired = shot.outcome == ShotOutcome::Burst && row.len() > 1;
        let cards: Vec<GunCard> = row.iter().map(|laid| laid.card).collect();
        let by_die =
            || shot.roll.map(|roll| format!("The die showed {}, and a hit needs {} or more.", roll.score, roll.needs));
        Some(Self {
            odds_at_first: position.gun(shot.unit)?.odds(position.circumstances(from, shot.target), shot.range),
            deciding: deck.map_or(0, |deck| deck.deciding_card(&cards, shot.outcome)),
            reason: deck.map(|deck| why_it_ended(deck, &cards, shot.outcome, shot.range)).or_else(by_die)?,
            losses: Vec::new(),
            against_the_gun: row.pop_if(|_| has_misfired).map(|laid| laid.card),
            row,
            shot: shot.clone(),
            from,
            to,
            target_tile: deck.and_then(|deck| deck.target),
            keeps_to_cells: deck.is_some_and(|deck| deck.grazes()),
            is_cannon: position.spec(shot.unit).kind.roundshot,
            is_hurried: false,
            dealt: 0,
            turned: 0,
            has_fired: false,
            has_landed: false,
            has_led_to_a_test: false,
            flight,
            wide_cell: ahead.and_then(|ahead| ahead.cell_under(position.board().grid, from, to, to)),
        })
    }

    /// The cards that are dealt face down: all but a target tile.
    pub fn cards_to_turn(&self) -> impl Iterator<Item = GunCard> {
        let row = self.row.iter().map(|laid| laid.card).filter(|&card| Some(card) != self.target_tile);
        row.chain(self.against_the_gun)
    }

    pub fn deciding_card(&self) -> Option<GunCard> {
        self.row.get(self.deciding).map(|laid| laid.card).or(self.against_the_gun)
    }

    pub fn odds_now(&self) -> ShotOdds {
        self.flight.as_ref().map_or(self.odds_at_first, Flight::odds)
    }

    /// Whether all that is face up, or a die that has come to rest, says how the shot ends.
    pub fn is_settled(&self) -> bool {
        self.has_landed || self.flight.as_ref().is_some_and(|flight| !flight.wants_a_card())
    }

    /// Whether the card that stopped the ball hurts whoever is there.
    pub fn explodes(&self) -> bool {
        self.row.last().is_some_and(|laid| laid.card.stops() && laid.card.grazes > Sp::NONE)
    }

    /// Whether a misfire has come to nothing.
    pub fn fizzles(&self) -> bool {
        self.against_the_gun.is_some_and(|card| card.grazes == Sp::NONE)
    }

    /// Notes that a phase is over, and gives the shot back when it is time for it to take effect.
    pub(super) fn finish(&mut self, phase: ShotPhase) -> Option<Shot> {
        match phase {
            ShotPhase::Deal(card) => self.dealt = card + 1,
            ShotPhase::Turn(card) | ShotPhase::Reach(card) => {
                self.turned = card + 1;
                self.flight.as_mut()?.lay(self.shot.cards[card]);
            }
            ShotPhase::Fire => self.has_fired = true,
            ShotPhase::Land => self.has_landed = true,
            ShotPhase::Read(_) => self.has_landed = self.shot.outcome == ShotOutcome::Burst && self.is_settled(),
            ShotPhase::Impact => return Some(self.shot.clone()),
            ShotPhase::Aim | ShotPhase::Suspense(_) | ShotPhase::Bounce(_) | ShotPhase::Roll | ShotPhase::Gather => {}
        }
        None
    }
}
