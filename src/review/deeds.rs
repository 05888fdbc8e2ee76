//! What changed the balance of a battle, and who brought it about.

use super::History;
use crate::rules::{
    event::{Cause, Event},
    ids::UnitId,
    position::Position,
    side::Side,
    strength::Sp,
};

/// What these count for, in figures, besides any figures lost.
const UNIT_DESTROYED: f32 = 3.0;
const LEADER_LOST: f32 = 3.0;
const CHIEF_LOST: f32 = 5.0;
/// The share of its points that an objective counts for when it is taken from the enemy.
const OBJECTIVE: f32 = 0.6;

#[derive(Clone, Debug, PartialEq)]
pub struct Deed {
    /// The events that began it and completed it.
    pub first: usize,
    pub last: usize,
    pub round: u16,
    /// Who gained by it, and how much.
    pub side: Side,
    pub weight: f32,
    pub doers: Vec<UnitId>,
    pub what: What,
}

#[derive(Clone, Debug, PartialEq)]
pub enum What {
    Loss { unit: UnitId, sp: Sp, means: Means, is_fatal: bool },
    Fall { leader: UnitId, means: Means, leading: Option<UnitId> },
    Rally { unit: UnitId, sp: Sp },
    Objective { objective: usize, from_enemy: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Means {
    Arms(Cause),
    /// A special card, by its name.
    Card(String),
}

impl Deed {
    /// The unit or leader that it was done to.
    pub fn sufferer(&self) -> Option<UnitId> {
        match self.what {
            What::Loss { unit, .. } | What::Rally { unit, .. } | What::Fall { leader: unit, .. } => Some(unit),
            What::Objective { .. } => None,
        }
    }
}

struct Assault {
    event: usize,
    by: UnitId,
    on: UnitId,
}

/// Follows the events, to put each effect down to its cause.
#[derive(Default)]
struct Chronicler {
    deeds: Vec<Deed>,
    /// Those whose effects are still to come or coming. Whole armies may fire before anybody falls.
    attacks: Vec<Assault>,
    attacks_have_told: bool,
    card: Option<String>,
    /// The troops that were hit last, whose leader may fall with them.
    last_hit: Option<UnitId>,
    last_move: Option<(usize, UnitId)>,
}

pub(super) fn of(history: History) -> Vec<Deed> {
    let mut chronicler = Chronicler::default();
    history.walk(|index, _, position| chronicler.see(history.events, index, position));
    chronicler.deeds
}

impl Chronicler {
    fn see(&mut self, events: &[Event], index: usize, position: &Position) {
        match events[index] {
            Event::Volley { unit, target, roll } if roll.succeeds() => self.attack(index, unit, target),
            Event::Fusillade { unit, target, kills, .. } if kills > Sp::NONE => self.attack(index, unit, target),
            Event::Shot(ref shot) => {
                shot.grazed.iter().chain(&shot.struck).for_each(|&on| self.attack(index, shot.unit, on))
            }
            Event::Melee { charger, defender, .. } => {
                self.attack(index, charger, defender);
                self.attack(index, defender, charger);
                self.attacks_have_told = true;
            }
            Event::Play { leader, special, target } => {
                self.attack(index, leader, target);
                self.card = Some(position.setup.special(special).name.clone());
                self.attacks_have_told = true;
            }
            Event::Move { unit, .. } | Event::FallBack { unit, .. } => self.last_move = Some((index, unit)),
            Event::Test { unit, .. } => self.note_hit(unit, position),
            Event::Loss { unit, sp, cause } => self.loss(events, index, position, unit, sp, cause),
            Event::Rally { unit, sp } => {
                let side = position.unit(unit).side;
                self.add(index, position, side, sp.into(), self.attackers_of(unit), What::Rally { unit, sp });
            }
            Event::Objective { objective, side } => self.objective(index, position, objective.into(), side),
            _ => {}
        }
    }

    fn attack(&mut self, event: usize, by: UnitId, on: UnitId) {
        if std::mem::take(&mut self.attacks_have_told) {
            self.attacks.clear();
            self.card = None;
            self.last_hit = None;
        }
        self.attacks.push(Assault { event, by, on });
    }

    fn note_hit(&mut self, unit: UnitId, position: &Position) {
        self.attacks_have_told = true;
        if !position.spec(unit).is_leader() {
            self.last_hit = Some(unit);
        }
    }

    fn attackers_of(&self, unit: UnitId) -> Vec<(usize, UnitId)> {
        self.attacks.iter().filter(|attack| attack.on == unit).map(|attack| (attack.event, attack.by)).collect()
    }

    fn loss(&mut self, events: &[Event], index: usize, position: &Position, unit: UnitId, sp: Sp, cause: Cause) {
        self.note_hit(unit, position);
        let state = position.unit(unit);
        let means = match (cause, &self.card) {
            (Cause::SmallArms, Some(card)) => Means::Card(card.clone()),
            _ => Means::Arms(cause),
        };
        let leading = self.last_hit.filter(|_| cause != Cause::Capture);
        let causes = match cause {
            // A leader is taken just before his captor's move is reported.
            Cause::Capture => {
                let mover =
                    |event: &Event| if let Event::Move { unit, .. } = *event { Some((index, unit)) } else { None };
                events[index..].iter().find_map(mover).into_iter().collect()
            }
            Cause::Burst => {
                let is_its_shot = |event: &Event| matches!(event, Event::Shot(shot) if shot.unit == unit);
                events[..index].iter().rposition(is_its_shot).map(|shot| (shot, unit)).into_iter().collect()
            }
            _ => self.attackers_of(leading.unwrap_or(unit)),
        };
        let is_fatal = sp >= state.strength;
        let (extra, what) = if position.spec(unit).is_leader() {
            let is_chief = position.chiefs[state.side] == Some(unit);
            (if is_chief { CHIEF_LOST } else { LEADER_LOST }, What::Fall { leader: unit, means, leading })
        } else {
            (if is_fatal { UNIT_DESTROYED } else { 0.0 }, What::Loss { unit, sp, means, is_fatal })
        };
        self.add(index, position, state.side.enemy(), f32::from(sp) + extra, causes, what);
    }

    /// Walking into an empty objective is half the news, and so is each exchange after the last.
    fn objective(&mut self, index: usize, position: &Position, objective: usize, side: Side) {
        let from_enemy = position.holders[objective].is_some();
        let is_exchange = |deed: &&Deed| deed.what == What::Objective { objective, from_enemy: true };
        let halvings = self.deeds.iter().filter(is_exchange).count() as i32 + i32::from(!from_enemy);
        let weight = f32::from(position.scenario().objectives[objective].points) * OBJECTIVE * 0.5_f32.powi(halvings);
        let causes = self.last_move.into_iter().collect();
        self.add(index, position, side, weight, causes, What::Objective { objective, from_enemy });
    }

    fn add(
        &mut self,
        last: usize,
        position: &Position,
        side: Side,
        weight: f32,
        causes: Vec<(usize, UnitId)>,
        what: What,
    ) {
        let first = causes.first().map_or(last, |&(event, _)| event);
        let mut doers: Vec<UnitId> = causes.into_iter().map(|(_, doer)| doer).collect();
        doers.dedup();
        self.deeds.push(Deed { first, last, round: position.turn, side, weight, doers, what });
    }
}
