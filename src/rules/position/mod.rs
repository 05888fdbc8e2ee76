//! How the table stands. Only events change it, so applying a game's events to its
//! opening position replays the game without running a rule.

mod allowance;
mod apply;
mod firepower;
mod gunnery;
mod legality;
mod losses;
mod markers;
mod melee;
mod mission;
mod morale;
mod movement;
mod nerve;
mod reach;
mod score;
mod specials;
mod strikes;

use std::sync::Arc;

use serde::Serialize;
use smallvec::SmallVec;

pub use allowance::{Allowance, Tariff};
pub use gunnery::CANISTER_RANGE;
pub(super) use legality::require;
pub use losses::{Losses, LostTo};
pub use markers::{OF_SCOUTS, OF_THE_LINE, SURPRISE_RANGE};
pub use movement::DEPLOYMENT_DEPTH;
pub use nerve::Backing;
pub use reach::Stop;
pub use strikes::{Means, Strike};

use super::{
    board::{Board, Cell, Facing},
    cards::{Card, Pack, PackId},
    condition::{Condition, Conditions},
    event::{Cut, Initiative, Outcome, Units},
    ids::{FormationId, UnitId},
    memo::Memo,
    numbers::Numbers,
    setup::{Directive, Drill, Guise, Scenario, Setup, UnitSpec, UnitType},
    side::{PerSide, Side},
    special::SpecialId,
    strength::Sp,
};

/// Only the first two are on the table. The others have no strength there, so the rules pass them by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    /// Until it falls.
    Present,
    Marker,
    /// Under a marker.
    Hidden,
    Awaited,
    Exited,
    /// A marker that has been turned over.
    Lifted,
}

impl Presence {
    fn is_ordinary(&self) -> bool {
        *self == Presence::Present
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Unit {
    pub side: Side,
    #[serde(skip_serializing_if = "Presence::is_ordinary")]
    pub presence: Presence,
    /// For a unit that is gone, where it fell.
    pub cell: Cell,
    pub facing: Facing,
    pub drill: Drill,
    pub strength: Sp,
    pub ammunition: Option<u8>,
    /// Who commands it now. The commander-in-chief has nobody, and a fallen leader has his heir.
    pub commander: Option<UnitId>,
    pub conditions: Conditions,
    /// The card lying by its base, where each unit is dealt one.
    pub card: Option<Card>,
    /// It has been activated since that card was dealt.
    pub has_acted: bool,
}

impl Unit {
    pub fn is(&self, condition: Condition) -> bool {
        self.conditions.has(condition)
    }

    pub fn is_in_disorder(&self) -> bool {
        self.is(Condition::Shaken) || self.is(Condition::Disorganised)
    }

    /// And on the table.
    pub fn is_alive(&self) -> bool {
        self.strength > Sp::NONE
    }

    pub fn has_fallen(&self) -> bool {
        self.presence == Presence::Present && !self.is_alive()
    }

    /// On the table, hidden, or yet to come.
    pub fn is_in_play(&self) -> bool {
        self.is_alive() || matches!(self.presence, Presence::Hidden | Presence::Awaited)
    }
}

/// Two units locked in melee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    pub charger: UnitId,
    pub defender: UnitId,
    /// No round has been fought since the charge.
    pub is_fresh: bool,
}

impl Lock {
    pub fn opponent_of(self, unit: UnitId) -> Option<UnitId> {
        (unit == self.charger).then_some(self.defender).or((unit == self.defender).then_some(self.charger))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Occupants {
    pub troops: Option<UnitId>,
    pub leader: Option<UnitId>,
}

/// How the activations have been shared, counted in units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tempo {
    pub activations: PerSide<u32>,
    /// The most that the enemy has had in a row.
    pub longest_wait: PerSide<u32>,
    waiting: PerSide<u32>,
}

impl Tempo {
    fn count(&mut self, side: Side, units: u32) {
        if units > 0 {
            self.activations[side] += units;
            self.waiting[side] = 0;
            self.waiting[side.enemy()] += units;
            self.longest_wait[side.enemy()] = self.longest_wait[side.enemy()].max(self.waiting[side.enemy()]);
        }
    }
}

type Roll = SmallVec<[UnitId; 24]>;

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub setup: Arc<Setup>,
    pub turn: u16,
    units: Vec<Unit>,
    /// Those of each side that are on the table, in order of id.
    rolls: PerSide<Roll>,
    /// By `Grid::index`.
    occupants: Vec<Occupants>,
    troops_beside: Memo<Vec<PerSide<u8>>>,
    pub locks: Vec<Lock>,
    pub chiefs: PerSide<Option<UnitId>>,
    /// Who holds each of the scenario's objectives.
    pub holders: Vec<Option<Side>>,
    pub packs: Vec<Pack>,
    /// The card turned last.
    pub card: Option<(PackId, Card)>,
    pub cards_this_round: usize,
    /// Turned from the shared pack since the sequence began.
    pub jokers: u8,
    /// A special card has been played since anybody last fired.
    follows_a_special: bool,
    /// The units activated since that card.
    pub active: Units,
    /// The last cut for the initiative, until a card is drawn.
    pub cut: Option<Cut>,
    pub initiative: Option<Initiative>,
    /// The side that is setting up its army.
    pub deploying: Option<Side>,
    /// Each special card that is held, with the leader who holds it.
    pub hands: Vec<(UnitId, SpecialId)>,
    /// In a viewer's position, the holder of each card that he may not see, in order of id.
    pub face_down: Vec<UnitId>,
    /// Units that have picked a target and not yet fired, with their targets.
    pub aims: Vec<(UnitId, UnitId)>,
    /// Each marker that has troops under it, with those troops. A viewer has only his own side's, here and in `directives`.
    pub(super) beneath: Vec<(UnitId, UnitId)>,
    pub(super) directives: Vec<(FormationId, Directive)>,
    /// Each unit that has left by an exit, with the figures that it had.
    exited: Vec<(UnitId, Sp)>,
    /// Of the whole army, with those who are to come. It counts a guess for each unit that is not known.
    pub starting_strength: PerSide<Sp>,
    pub losses: PerSide<Losses>,
    /// Once an army is, it stays so.
    pub spent: PerSide<bool>,
    pub shots: PerSide<u16>,
    pub tempo: Tempo,
    pub outcome: Option<Outcome>,
}

impl Position {
    pub fn opening(setup: Arc<Setup>) -> Self {
        let scenario = &setup.scenario;
        let place = |id: UnitId| {
            let spec = scenario.unit(id);
            let chief = scenario.armies[spec.side].chief;
            let commander = spec.formation.map_or(chief, |f| scenario.formations[usize::from(f.0)].leader);
            let presence = match scenario.guise(id) {
                Guise::Hidden(_) => Presence::Hidden,
                _ if scenario.arrives(id) => Presence::Awaited,
                Guise::Markers => Presence::Marker,
                Guise::Open => Presence::Present,
            };
            let is_there = matches!(presence, Presence::Present | Presence::Marker);
            // Nothing of its own is on show until it comes onto the table.
            let spec = if is_there { spec } else { scenario.unit(chief) };
            Unit {
                side: spec.side,
                presence,
                cell: spec.cell,
                facing: spec.facing,
                drill: spec.drill,
                strength: if is_there { spec.kind.strength } else { Sp::NONE },
                ammunition: spec.kind.ammunition,
                commander: (id != chief).then_some(commander),
                conditions: Conditions::default(),
                card: None,
                has_acted: false,
            }
        };
        let counts_for = |id: UnitId| match scenario.guise(id) {
            Guise::Open => scenario.unit(id).kind.strength,
            Guise::Hidden(_) => UnitType::MARKER_STRENGTH,
            Guise::Markers => Sp::NONE,
        };
        let mut position = Self {
            turn: 0,
            units: scenario.unit_ids().map(place).collect(),
            rolls: PerSide::default(),
            occupants: vec![Occupants::default(); scenario.board.grid.area()],
            troops_beside: Memo::default(),
            locks: Vec::new(),
            chiefs: PerSide::from_fn(|side| Some(scenario.armies[side].chief)),
            holders: scenario.objectives.iter().map(|objective| objective.holder).collect(),
            packs: Vec::new(),
            card: None,
            cards_this_round: 0,
            jokers: 0,
            follows_a_special: false,
            active: Units::new(),
            cut: None,
            initiative: None,
            deploying: None,
            hands: Vec::new(),
            face_down: Vec::new(),
            aims: Vec::new(),
            beneath: Vec::new(),
            exited: Vec::new(),
            directives: Vec::new(),
            starting_strength: PerSide::from_fn(|side| scenario.units_of(side).map(counts_for).sum()),
            losses: PerSide::default(),
            spent: PerSide::default(),
            shots: PerSide::default(),
            tempo: Tempo::default(),
            outcome: None,
            setup,
        };
        for id in position.scenario().unit_ids() {
            if position.unit(id).is_alive() {
                position.occupy(id, Some(id));
                position.call_the_roll(id);
            }
        }
        position
    }

    pub fn scenario(&self) -> &Scenario {
        &self.setup.scenario
    }

    pub fn board(&self) -> &Board {
        &self.setup.scenario.board
    }

    pub fn numbers(&self) -> &Numbers {
        &self.setup.numbers
    }

    pub fn spec(&self, id: UnitId) -> &UnitSpec {
        self.scenario().unit(id)
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.units[id.index()]
    }

    /// By id.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The side's units, leaders and markers on the table.
    pub fn army(&self, side: Side) -> impl Iterator<Item = UnitId> {
        self.roll(side).iter().copied()
    }

    pub(super) fn roll(&self, side: Side) -> &[UnitId] {
        &self.rolls[side]
    }

    pub fn troops(&self, side: Side) -> impl Iterator<Item = UnitId> {
        self.army(side).filter(|&id| !self.spec(id).is_leader())
    }

    pub fn leaders(&self, side: Side) -> impl Iterator<Item = UnitId> {
        self.army(side).filter(|&id| self.spec(id).is_leader())
    }

    /// A leader and the troops under him. With `None`, the troops of an army that has no leader.
    pub fn command_of(&self, side: Side, leader: Option<UnitId>) -> impl Iterator<Item = UnitId> {
        self.army(side).filter(move |&id| self.leader_for(id) == leader)
    }

    /// Who decides for a unit: a leader decides for himself.
    pub fn leader_for(&self, id: UnitId) -> Option<UnitId> {
        if self.spec(id).is_leader() { Some(id) } else { self.unit(id).commander }
    }

    /// The leader himself while he lives, and then whoever has his command.
    pub fn successor(&self, leader: UnitId) -> Option<UnitId> {
        if self.unit(leader).is_alive() { Some(leader) } else { self.unit(leader).commander }
    }

    pub fn hand(&self, leader: UnitId) -> impl Iterator<Item = SpecialId> {
        self.hands.iter().filter(move |(holder, _)| *holder == leader).map(|&(_, card)| card)
    }

    /// The side's troops nearest to a cell, and how far off they are.
    pub fn nearest_troops(&self, side: Side, cell: Cell) -> Option<(u8, UnitId)> {
        self.troops(side).map(|id| (self.board().distance(cell, self.unit(id).cell), id)).min()
    }

    pub fn at(&self, cell: Cell) -> Occupants {
        self.occupants[self.board().grid.index(cell)]
    }

    /// The leader who is with these troops.
    pub fn escort(&self, id: UnitId) -> Option<UnitId> {
        let here = self.at(self.unit(id).cell);
        here.leader.filter(|_| here.troops == Some(id))
    }

    pub fn enemy_troops_at(&self, cell: Cell, of: Side) -> Option<UnitId> {
        self.at(cell).troops.filter(|&id| self.unit(id).side != of)
    }

    pub fn enemies_beside(&self, cell: Cell, of: Side) -> impl Iterator<Item = UnitId> {
        self.board().grid.neighbours(cell).filter_map(move |next| self.enemy_troops_at(next, of))
    }

    /// For each cell, by `Grid::index`, how many of each side's units are next to it.
    fn troops_beside(&self) -> &[PerSide<u8>] {
        self.troops_beside.get_or_init(|| {
            let mut counts = vec![PerSide::default(); self.occupants.len()];
            for unit in self.occupants.iter().filter_map(|here| here.troops).map(|id| self.unit(id)) {
                self.board().neighbours(unit.cell).iter().for_each(|&index| counts[usize::from(index)][unit.side] += 1);
            }
            counts
        })
    }

    pub fn opponents(&self, id: UnitId) -> impl Iterator<Item = UnitId> {
        self.locks.iter().filter_map(move |lock| lock.opponent_of(id))
    }

    /// Whether it is a leader who shares his cell with troops.
    pub fn is_with_troops(&self, id: UnitId) -> bool {
        self.at(self.unit(id).cell).troops.is_some_and(|troops| troops != id)
    }

    pub fn is_locked(&self, id: UnitId) -> bool {
        self.opponents(id).next().is_some()
    }

    pub fn strength(&self, side: Side) -> Sp {
        self.starting_strength[side] - self.losses[side].total()
    }

    pub fn pack(&self, id: PackId) -> Option<&Pack> {
        self.packs.iter().find(|pack| pack.id == id)
    }

    /// Those that the next card of a pack could be. One that has run out is shuffled first, and so is
    /// a deck whose Joker is showing.
    pub fn next_cards(&self, id: PackId) -> Vec<Card> {
        let is_due = self.card == Some((id, Card::Joker)) && self.setup.properties().joker_shuffles;
        let left =
            |pack: &Pack| if is_due || pack.unseen.is_empty() { pack.cards().collect() } else { pack.unseen.clone() };
        self.pack(id).map(left).unwrap_or_default()
    }

    pub fn pack_name(&self, id: PackId) -> String {
        match id.owner() {
            Some(side) => format!("the pack of {}", self.army_name(side)),
            None if id == PackId::Third => "the third pack".into(),
            None => format!("the {}", self.setup.ruleset.recipe.as_ref().map_or("pack", |recipe| recipe.holder())),
        }
    }

    pub fn army_name(&self, side: Side) -> &str {
        &self.scenario().armies[side].name
    }
}
