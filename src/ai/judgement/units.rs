//! What a judgement reads of each unit and leader. Each input is about 0 to 1.

use smallvec::{SmallVec, smallvec};

use super::{Kind, Part};
use crate::{
    ai::regular::{self, Appraisal, Count, REACH, Sighting, Victim},
    rules::{
        battle::BattleState,
        cards::{Card, PackId},
        condition::Condition,
        ids::UnitId,
        position::{Allowance, Position},
        sequence::{CardLuck, Round},
        setup::{Arm, Drill, Quality},
        strength::Sp,
        ways::Stopover,
    },
};

pub const INPUTS: usize = 54;
pub const LEADERS_INPUTS: usize = 12;

/// What a unit stands to suffer.
#[derive(Clone, Copy)]
pub struct Blow {
    pub striker: UnitId,
    pub target: UnitId,
    /// Unless it is from a melee that goes on only when a card is spent on it.
    pub is_at_hand: bool,
    pub figures: f32,
    breaks: f32,
}

pub type Blows = SmallVec<[Blow; 16]>;

pub fn blows_to_come(battle: &BattleState) -> Blows {
    let position = battle.position();
    let mut blows = Blows::new();
    battle.each_strike_to_come(|strike, is_at_hand| {
        let figures = strike.chance * f32::from(strike.toll.min(position.unit(strike.target).strength));
        blows.push(Blow {
            striker: strike.unit,
            target: strike.target,
            is_at_hand,
            figures,
            breaks: position.chance_to_break(strike),
        });
    });
    blows
}

/// What is learnt of an army in reading its units.
#[derive(Default)]
pub struct Survey {
    /// The figures that it will lose, on average, to attacks that have been ordered.
    pub about_to_fall: f32,
    /// What the two best placed of its units might do when they next act.
    pub best_prospects: [f32; 2],
}

/// For each of its troops in turn.
pub fn prospects_of(appraisal: &Appraisal) -> SmallVec<[Prospects; 24]> {
    appraisal.friends.iter().map(|unit| prospects(appraisal, unit)).collect()
}

pub fn read(
    battle: &BattleState,
    appraisal: &Appraisal,
    blows: &Blows,
    [ours, theirs]: [&[Prospects]; 2],
    parts: &mut Vec<Part>,
) -> Survey {
    let position = appraisal.position;
    let mut survey = Survey::default();
    let turns = Turns::of(battle);
    let mut perils: SmallVec<[Perils; 32]> = smallvec![Perils::default(); position.units().len()];
    for blow in blows {
        let perils = &mut perils[blow.target.index()];
        let [figures, breaks] = if blow.is_at_hand { &mut perils.at_hand } else { &mut perils.in_melee };
        *figures += blow.figures;
        *breaks += blow.breaks;
    }
    for (enemy, prospects) in appraisal.enemies.iter().zip(theirs) {
        if let Some(target) = prospects.target {
            perils[target.index()].fire[usize::from(enemy.arm == Arm::Gun)] +=
                prospects.shot * if enemy.is_in_disorder | enemy.is_tired { 0.5 } else { 1.0 };
        }
    }
    for (unit, &prospects) in appraisal.friends.iter().zip(ours) {
        let perils = perils[unit.id.index()];
        survey.about_to_fall += perils.at_hand[0];
        let turn = turns.of_unit(unit);
        let [best, second] = survey.best_prospects;
        let prospect = prospects.in_all(unit, turn);
        survey.best_prospects = [best.max(prospect), second.max(prospect.min(best))];
        parts.push(troops(appraisal, unit, turn, prospects, perils));
    }
    for leader in position.leaders(appraisal.side).map(|leader| appraisal.chart.sighting(leader)) {
        parts.push(a_leader(appraisal, leader, turns.of_unit(leader), blows));
    }
    survey
}

/// All that one unit stands to suffer.
#[derive(Clone, Copy, Default)]
struct Perils {
    /// The figures, and the chance of giving way.
    at_hand: [f32; 2],
    in_melee: [f32; 2],
    /// The shots of the small arms and of the guns to which it is the nearest target.
    fire: [f32; 2],
}

/// How far a unit has got with its turn.
#[derive(Clone, Copy)]
struct Turn {
    /// It has yet to begin, and is sure to act before the round is out.
    is_due: bool,
    /// The actions that it has in hand, having begun or not.
    actions: f32,
    has_moved: bool,
    may_fire: bool,
    /// Or will be, as soon as its orders are over.
    is_tired: bool,
    /// Where all fire together, once in a turn.
    has_fired: bool,
    has_stood: bool,
    /// Where each general has cards of his own: that the next is for its general, against the usual.
    chance_of_a_card: f32,
}

struct Turns<'a> {
    battle: &'a BattleState,
    units_tire: bool,
    fire_together: bool,
    /// Where each general has cards of his own, those that are unseen.
    generals_cards: &'a [Card],
}

impl<'a> Turns<'a> {
    fn of(battle: &'a BattleState) -> Self {
        let setup = &battle.position().setup;
        let pack =
            battle.position().pack(PackId::Main).filter(|_| setup.properties().round == Round::ACardForEachGeneral);
        Self {
            battle,
            generals_cards: pack.map_or(&[], |pack| &pack.unseen),
            units_tire: setup.units_tire(),
            fire_together: setup.properties().card_luck == CardLuck::MovingOn,
        }
    }

    fn of_unit(&self, unit: &Sighting) -> Turn {
        let position = self.battle.position();
        let state = position.unit(unit.id);
        let left = self.battle.left_to(unit.id);
        let deeds = self.battle.deeds(unit.id);
        let is_for_it = |&&card: &&Card| state.commander.is_some_and(|general| card == Card::General(general));
        let cards = self.generals_cards.iter().filter(is_for_it).count() as f32;
        Turn {
            chance_of_a_card: 4.0 * cards / (self.generals_cards.len() + 1) as f32,
            is_due: left.is_some_and(|left| !left.acted) | (state.card.is_some() & !state.has_acted),
            actions: left.map_or(0.0, |left| f32::from(left.actions / left.cost()).min(3.0)),
            has_moved: left.is_some_and(|left| left.moved),
            may_fire: left.is_some_and(|left| position.check_loaded(unit.id, left).is_ok()),
            is_tired: unit.is_tired
                | (self.units_tire && position.active.contains(&unit.id) && left.is_none_or(|it| it.acted)),
            has_fired: self.fire_together & deeds.fired,
            has_stood: self.fire_together & deeds.stood,
        }
    }
}

/// What it could do to the enemy as things stand.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    target: Option<UnitId>,
    /// The figures that a shot at the nearest target in sight would cost, and whether he is in disorder.
    shot: f32,
    at_the_shaken: bool,
    /// The chance that he would give way if it hit.
    shakes: f32,
    /// A cell within its reach is beside the enemy, and one is at an opening: with one action, and with two.
    contact: bool,
    opening: [bool; 2],
}

impl Prospects {
    fn in_all(self, unit: &Sighting, turn: Turn) -> f32 {
        let charge =
            f32::from(self.opening[usize::from(!turn.is_tired)]) * if unit.arm == Arm::Mounted { 1.5 } else { 0.4 };
        charge.max(self.shot * if turn.is_tired { 0.5 } else { 1.3 })
    }
}

fn prospects(appraisal: &Appraisal, unit: &Sighting) -> Prospects {
    let position = appraisal.position;
    let gap = appraisal.theirs[unit.index()].nearest();
    let mut prospects = Prospects::default();
    if unit.is_marker || position.is_locked(unit.id) {
        return prospects;
    }
    let is_fair = |enemy: &Sighting| !position.is_locked(enemy.id) && position.can_see(unit.id, unit.cell, enemy.cell);
    if gap <= unit.range
        && let Some((distance, target)) = appraisal.nearest_that(unit.cell, unit.range.min(REACH + 2), is_fair)
    {
        prospects.shot =
            appraisal.chart.punch(unit.id).at(distance) * (1.0 - 0.4 * appraisal.lies[target.index()].cover);
        prospects.target = Some(target.id);
        prospects.shakes = 1.0 - holds_on(position, appraisal, target.id);
        prospects.at_the_shaken = target.is_in_disorder;
    }
    if gap <= unit.lunge() && !unit.is_in_disorder {
        let is_open_here = appraisal.theirs[unit.index()].has(Count::Openings);
        prospects.contact = gap == 1;
        prospects.opening = [is_open_here; 2];
        let stops: &[Stopover] = position.charted_stops(unit.id, Allowance::of(2)).unwrap_or_default();
        appraisal.each_open_stop(unit, stops, |stop| {
            let enemy = &appraisal.theirs[usize::from(stop.index)];
            prospects.contact |= enemy.nearest() == 1;
            prospects.opening[0] |= enemy.has(Count::Openings) & (stop.actions > 0);
            prospects.opening[1] |= enemy.has(Count::Openings);
        });
    }
    prospects
}

/// The more points and the fewer steps, the greater: for ground that its side has yet to take, and ground that it holds.
fn nearness_of_ground(appraisal: &Appraisal, unit: &Sighting) -> [f32; 2] {
    let position = appraisal.position;
    let steps = appraisal.board.steps_to(unit.cell);
    let mut nearness = [0.0_f32; 2];
    for (index, (objective, &holder)) in position.scenario().objectives.iter().zip(&position.holders).enumerate() {
        let steps = f32::from(8_u8.saturating_sub(steps[appraisal.index(objective.cell)]));
        let most = &mut nearness[usize::from(holder == Some(appraisal.side))];
        *most = most.max(regular::worth_of_objective(position, index).min(12.0) * steps * steps / 400.0);
    }
    nearness
}

fn holds_on(position: &Position, appraisal: &Appraisal, unit: UnitId) -> f32 {
    position.backed_nerve(unit, appraisal.backing(unit), Sp::ONE).chance()
}

fn troops(appraisal: &Appraisal, unit: &Sighting, turn: Turn, prospects: Prospects, perils: Perils) -> Part {
    let position = appraisal.position;
    let state = position.unit(unit.id);
    let spec = position.spec(unit.id);
    let friends = &appraisal.ours[unit.index()];
    let enemies = &appraisal.theirs[unit.index()];
    let lie = appraisal.lies[unit.index()];
    let gap = appraisal.gap(unit.cell);
    let count = |count: u8, usual: f32| f32::from(count) / usual;
    let [to_take, to_hold] = nearness_of_ground(appraisal, unit);
    let exit = regular::exit_for(position, unit.id).map(|(steps, _)| f32::from(steps) / f32::from(unit.stride.max(1)));
    let inputs: [f32; INPUTS] = [
        unit.strength.min(12.0) / 6.0,
        1.0 / unit.strength.max(1.0),
        unit.is_marker.into(),
        match unit.arm {
            Arm::Gun => count(state.ammunition.map_or(8, |rounds| rounds.min(8)), 8.0),
            _ => count(unit.range.min(4), 2.0),
        },
        f32::from(unit.melee_bonus) / 2.0,
        f32::from(spec.quality == Quality::Elite) - f32::from(spec.quality == Quality::Poor),
        count(unit.stride.min(3), 2.0),
        unit.is_harmless.into(),
        (!position.setup.is_pitched && regular::is_at_stake(position, unit.id)).into(),
        exit.is_some().into(),
        exit.map_or(0.0, |actions| actions.min(20.0) / 8.0),
        unit.is_in_disorder.into(),
        (state.drill == Drill::Square).into(),
        state.conditions.iter().filter(|&it| it.is_welcome() && it != Condition::Sheltered).count() as f32,
        turn.is_tired.into(),
        turn.is_due.into(),
        turn.actions / 2.0,
        turn.has_moved.into(),
        f32::from(turn.may_fire) * prospects.shot * turn.actions,
        turn.has_fired.into(),
        turn.has_stood.into(),
        lie.cover.max(state.is(Condition::Sheltered).into()),
        lie.height / 2.0,
        holds_on(position, appraisal, unit.id),
        position.at(unit.cell).leader.is_some().into(),
        friends.has(Count::Leaders).into(),
        count(friends.count(Count::SteadyNeighbours), 2.0),
        count(friends.troops_within(2), 5.0),
        count(friends.troops_within(4), 10.0).min(1.5),
        count(enemies.troops_within(1), 1.5),
        count(enemies.troops_within(2), 2.0),
        count(enemies.troops_within(3), 4.0),
        count(enemies.troops_within(5), 8.0).min(1.5),
        count(gap.min(12), 6.0),
        (gap <= 2).into(),
        appraisal.danger(Victim::of(unit), unit.index()).min(4.0) / 1.5,
        prospects.shot.min(2.0),
        prospects.at_the_shaken.into(),
        prospects.contact.into(),
        prospects.opening[0].into(),
        prospects.opening[1].into(),
        to_take,
        to_hold,
        position.is_locked(unit.id).into(),
        perils.in_melee[0],
        2.0 * perils.in_melee[1],
        perils.at_hand[0],
        2.0 * perils.at_hand[1],
        perils.fire[0].min(2.0),
        perils.fire[1].min(2.0),
        2.0 * prospects.shot.min(1.0) * prospects.shakes,
        count(enemies.count(Count::Horse), 1.0).min(2.0),
        count(enemies.count(Count::Chargers), 4.0),
        turn.chance_of_a_card,
    ];
    let kind = match unit.arm {
        Arm::Gun => Kind::Gun,
        Arm::Mounted => Kind::Mounted,
        Arm::Foot | Arm::Leader => Kind::Foot,
    };
    Part { unit: Some(unit.id), ..Part::new(kind, appraisal.side, 1.0, inputs) }
}

fn a_leader(appraisal: &Appraisal, leader: &Sighting, turn: Turn, blows: &Blows) -> Part {
    let position = appraisal.position;
    let troops = position.at(leader.cell).troops.map(|id| appraisal.chart.sighting(id));
    let enemies = &appraisal.theirs[leader.index()];
    let wavers = troops.map_or(0.0, |troops| 1.0 - holds_on(position, appraisal, troops.id));
    let breaks =
        blows.iter().filter(|blow| troops.is_some_and(|troops| troops.id == blow.target)).map(|blow| blow.breaks);
    let inputs: [f32; LEADERS_INPUTS] = [
        troops.is_some().into(),
        (position.chiefs[appraisal.side] == Some(leader.id)).into(),
        position.spec(leader.id).ability.map_or(0.0, |ability| f32::from(ability.0) / 3.0),
        turn.is_due.into(),
        turn.is_tired.into(),
        f32::from(troops.is_none()) * f32::from(enemies.count(Count::Hunters)) / 2.0,
        troops.map_or(0.0, |troops| wavers * appraisal.danger(Victim::of(troops), troops.index())),
        troops.is_some_and(|troops| troops.is_in_disorder | troops.is_wrecked).into(),
        2.0 * breaks.sum::<f32>(),
        f32::from(appraisal.gap(leader.cell).min(12)) / 6.0,
        f32::from(appraisal.ours[leader.index()].troops_within(1)) / 3.0,
        f32::from(appraisal.ours[leader.index()].troops_within(3)) / 8.0,
    ];
    Part { unit: Some(leader.id), ..Part::new(Kind::Leader, appraisal.side, 1.0, inputs) }
}
