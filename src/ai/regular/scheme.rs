//! The plan for the whole army: whether to attack or to hold, where, and who keeps each objective.
//!
//! It is read from the table afresh for each decision, so it changes as the battle does.

use smallvec::{SmallVec, smallvec};

use super::{
    Appraisal,
    appraisal::{key_if, least},
    goals::PERIMETER,
    mission,
    sighting::Sighting,
};
use crate::rules::{
    board::Cell,
    ids::UnitId,
    position::Position,
    setup::{Aim, Arm, Directive},
    side::Side,
};

/// Foot this many steps from an objective could soon take it.
const THREATENING: u8 = 4;
/// Enemies this close to an objective are its defenders.
const DEFENDING: u8 = 2;
/// An objective with less call than this is left to itself.
const PRESSING: f32 = 0.3;
/// The points that ground is taken to have if a mission names it, and the enemy's exit.
const VITAL: f32 = 12.0;
const EXIT: f32 = 6.0;
/// An army waits only for troops who are due within this many rounds.
const PATIENCE: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    Attack,
    /// Ahead on points with ground to keep, it lets the enemy come.
    Hold,
    /// It must attack, but is outnumbered until troops come who are nearly due.
    Wait,
}

/// An objective or the enemy's exit, as the side sees it.
#[derive(Clone, Copy)]
pub struct Site {
    pub cell: Cell,
    /// Its place in the scenario's list, if it is an objective of several cells.
    pub spread: Option<usize>,
    pub points: f32,
    pub is_ours: bool,
    /// The one unit whose business is to stand on it.
    pub keeper: Option<UnitId>,
    /// How much it calls for the rest of the army, from 0 to 1 for the point of main effort.
    pub call: f32,
}

impl Site {
    pub fn is_pressing(&self) -> bool {
        self.call >= PRESSING
    }
}

pub struct Scheme {
    pub posture: Posture,
    pub sites: SmallVec<[Site; 6]>,
    /// Whether any of them is its own.
    pub has_ground: bool,
    /// For each of the enemy's units, whether it is at that ground, while the army holds it.
    pub intruders: SmallVec<[bool; 32]>,
    /// Horse can wait on the wings only if there is enough foot to do the fighting.
    pub has_a_line: bool,
}

/// In points. Where a mission always decides, only the ground that it names counts for much.
pub fn worth_of_objective(position: &Position, index: usize) -> f32 {
    let mission = &position.scenario().mission;
    let points = f32::from(position.scenario().objectives[index].points);
    match mission.victories.iter().any(|victory| matches!(&victory.aim, Aim::Hold(named) if named.contains(&index))) {
        true => VITAL,
        false if mission.otherwise.is_some() => 1.0,
        false => points,
    }
}

/// Of the cells of the enemy's exit, the one that his army is nearest to.
fn most_threatened(position: &Position, cells: &[Cell], enemies: &[Sighting]) -> Cell {
    let board = position.board();
    let remoteness = |&exit: &Cell| -> u32 {
        enemies.iter().map(|enemy| u32::from(board.steps_to(exit)[board.grid.index(enemy.cell)])).sum()
    };
    cells.iter().copied().min_by_key(remoteness).unwrap_or(cells[0])
}

/// Whether troops who will soon be here would turn a weaker army into a stronger one.
fn should_wait(position: &Position, side: Side, friends: &[Sighting], enemies: &[Sighting]) -> bool {
    let scenario = position.scenario();
    let is_nearly_due = |&id: &UnitId| {
        let arrival = scenario.unit(id).formation.and_then(|it| scenario.formation(it).posting.arrival.as_ref());
        position.is_to_come(id) && arrival.is_some_and(|arrival| arrival.round <= position.turn + PATIENCE)
    };
    let coming: f32 =
        scenario.regiments(side).filter(is_nearly_due).map(|id| f32::from(position.apparent_kind(id).strength)).sum();
    let [ours, theirs] =
        [friends, enemies].map(|army| army.iter().filter(|it| !it.is_harmless).map(|it| it.strength).sum::<f32>());
    2 * position.turn <= scenario.rounds && ours < theirs && 2.0 * coming >= ours
}

impl Scheme {
    pub fn new(survey: &Appraisal) -> Self {
        let Appraisal { position, side, style, friends, enemies, .. } = *survey;
        let scenario = position.scenario();
        let site = |cell, spread, points, is_ours| Site { cell, spread, points, is_ours, keeper: None, call: 0.0 };
        let objectives =
            scenario.objectives.iter().zip(&position.holders).enumerate().map(|(index, (objective, &holder))| {
                site(
                    objective.cell,
                    (!objective.also.is_empty()).then_some(index),
                    worth_of_objective(position, index),
                    holder == Some(side),
                )
            });
        let exits = scenario.mission.exits_of(side.enemy()).map(|(_, cells)| most_threatened(position, cells, enemies));
        let mut sites: SmallVec<[Site; 6]> = SmallVec::new();
        objectives.chain(exits.map(|cell| site(cell, None, EXIT, true))).for_each(|site| sites.push(site));
        let has_ground = sites.iter().any(|site| site.is_ours);
        sites.sort_by(|a, b| b.points.total_cmp(&a.points));
        let lead = position.score(side) as f32 - position.score(side.enemy()) as f32;
        let is_winning_on_ground =
            lead > 0.0 && position.objective_points(side) > position.objective_points(side.enemy());
        let is_well_ahead = lead > style.safe_lead * f32::from(position.starting_strength[side]);
        let holds = match position.mission_verdict() {
            Some((winner, _)) => winner == side,
            None => is_winning_on_ground || (is_well_ahead && has_ground),
        };
        let posture = match holds {
            _ if survey.is_outshot() => Posture::Attack,
            true => Posture::Hold,
            false if !position.setup.is_pitched && should_wait(position, side, friends, enemies) => Posture::Wait,
            false => Posture::Attack,
        };
        let spare_foot: i32 = friends.iter().map(|it| i32::from(it.stands_in_line()) - i32::from(it.is_horse())).sum();
        let intruders = smallvec![false; enemies.len()];
        let mut scheme = Self { posture, sites, has_ground, intruders, has_a_line: spare_foot >= 0 };
        match scheme.posture {
            Posture::Attack => scheme.choose_the_point_of_attack(survey),
            Posture::Hold | Posture::Wait => scheme.weigh_the_threats(survey),
        }
        let loudest = scheme.sites.iter().map(|site| site.call).fold(f32::MIN_POSITIVE, f32::max);
        scheme.sites.iter_mut().for_each(|site| site.call /= loudest);
        scheme.post_keepers(survey);
        scheme
    }

    pub fn kept_by(&self, unit: UnitId) -> Option<&Site> {
        self.sites.iter().find(|site| site.keeper == Some(unit))
    }

    /// The most points for the least marching and the weakest defence.
    fn choose_the_point_of_attack(&mut self, survey: &Appraisal) {
        let army: f32 = survey.friends.iter().map(|friend| friend.strength).sum();
        for site in self.sites.iter_mut().filter(|site| !site.is_ours) {
            let steps = survey.steps_to(site.cell);
            let march: f32 = survey.friends.iter().map(|friend| friend.strength * f32::from(steps(friend))).sum();
            let defence: f32 = survey.enemies.iter().map(|it| it.strength * f32::from(steps(it) <= DEFENDING)).sum();
            site.call = site.points / (march / army).max(2.0).powi(2) / (1.0 + defence / army);
        }
    }

    /// Each enemy threatens the objective that is nearest to him, and the more the nearer he is.
    fn weigh_the_threats(&mut self, survey: &Appraisal) {
        let mut nearest: SmallVec<[(u8, usize); 32]> = smallvec![(u8::MAX, usize::MAX); survey.enemies.len()];
        for (place, site) in self.sites.iter().enumerate().filter(|(_, site)| site.is_ours) {
            let steps = survey.steps_to(site.cell);
            let distances = survey.board.distances_from(site.cell);
            for ((enemy, nearest), intrudes) in survey.enemies.iter().zip(&mut nearest).zip(&mut self.intruders) {
                *nearest = (*nearest).min((steps(enemy), place));
                *intrudes |= distances[enemy.index()] <= PERIMETER + enemy.range.clamp(1, 3);
            }
        }
        for (enemy, (steps, place)) in survey.enemies.iter().zip(nearest) {
            if let Some(site) = self.sites.get_mut(place) {
                site.call += site.points * enemy.strength / f32::from(steps.max(2));
            }
        }
    }

    /// One unit for each objective that is in danger, or that can be had by walking onto it.
    fn post_keepers(&mut self, survey: &Appraisal) {
        for index in 0..self.sites.len() {
            let site = self.sites[index];
            let steps = survey.steps_to(site.cell);
            // Horse is as near as foot that is two steps nearer.
            let nearness = |unit: &Sighting| steps(unit).saturating_sub(2 * u8::from(unit.is_horse()));
            let can_take = |enemy: &Sighting| key_if((enemy.arm != Arm::Gun) & !enemy.is_harmless, nearness(enemy));
            let enemy = survey.enemies.iter().map(can_take).fold(u32::MAX, u32::min) as u8;
            let is_watched = site.is_ours && (enemy <= THREATENING || site.is_pressing());
            if !is_watched && (site.is_ours || survey.theirs[survey.index(site.cell)].nearest() == 0) {
                continue;
            }
            let unfitness = |friend: &Sighting| {
                let steps = steps(friend);
                // Only by entering it is an objective taken.
                let can_keep = (friend.arm != Arm::Gun) & (site.is_ours | (steps > 0));
                let is_worth_the_march = !site.is_ours | (2.0 * f32::from(steps) <= site.points + 1.0);
                let is_busy = self.sites[..index].iter().fold(false, |is, site| is | (site.keeper == Some(friend.id)));
                let is_unfit = (friend.is_wrecked | friend.is_in_disorder) & (steps > 0);
                // Horse can seize an empty place, but is wasted in one that must be held.
                let is_wasted = friend.is_horse() & (enemy <= THREATENING);
                let journey = if is_wasted { steps.saturating_add(2) } else { nearness(friend) };
                let key = [0, journey.saturating_add(3 * u8::from(is_unfit)), steps, friend.cell.row as u8];
                key_if(
                    can_keep & is_worth_the_march & !is_busy & survey.can_be_spared(friend, steps),
                    u32::from_be_bytes(key),
                )
            };
            let keeper = least(survey.friends.iter().map(unfitness)).map(|(_, place)| &survey.friends[place]);
            let is_in_time = |keeper: &&Sighting| nearness(keeper) <= enemy.saturating_add(1);
            self.sites[index].keeper = keeper.filter(|keeper| is_watched || is_in_time(keeper)).map(|keeper| keeper.id);
        }
    }
}

impl Appraisal<'_> {
    /// Whether its kind, its orders and its own errand let it keep a place that is so far off.
    fn can_be_spared(&self, unit: &Sighting, steps: u8) -> bool {
        let is_free_to_go = match self.brief.directive(self.position, unit.id) {
            Some(Directive::Withdraw) => return false,
            Some(Directive::Hold) => false,
            Some(Directive::Delay) => steps <= DEFENDING,
            Some(Directive::Attack | Directive::Defend) | None => (unit.stride > 0) & !unit.is_marker,
        };
        (is_free_to_go | (steps == 0)) & !unit.is_harmless & mission::exit_for(self.position, unit.id).is_none()
    }

    /// Whether to wait would be to stand under a fire that it cannot return.
    fn is_outshot(&self) -> bool {
        let [ours, theirs] = [self.friends, self.enemies].map(|army| army.iter().filter(|unit| unit.range > 1).count());
        let is_in_range = |enemy: &Sighting| {
            self.friends
                .iter()
                .any(|friend| self.position.board().distance(friend.cell, enemy.cell) <= enemy.range.min(THREATENING))
        };
        2 * ours < theirs && self.enemies.iter().any(is_in_range)
    }

    fn steps_to(&self, goal: Cell) -> impl Fn(&Sighting) -> u8 {
        let steps = self.board.steps_to(goal);
        move |unit| steps[unit.index()]
    }
}
