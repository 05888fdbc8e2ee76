//! One unit's business: what each place within its reach is worth to it.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{
    Appraisal,
    appraisal::{Sighting, Sightings},
    detours,
    leaders::{IN_ACTION, Needs},
    mission,
    scheme::Site,
};
use crate::rules::{
    board::{Board, Cell},
    ids::UnitId,
    position::Allowance,
    setup::{Arm, Directive},
};

/// A unit further than this from its second-nearest friend is straying.
const SUPPORTING: u8 = 2;
/// No shot to come counts for more than this.
const BEST_FIELD: f32 = 1.5;

pub struct Errand<'a> {
    appraisal: &'a Appraisal<'a>,
    unit: Sighting,
    haste: f32,
    /// What each figure that it might lose weighs against a place.
    fear: f32,
    /// The same for cover and height.
    prudence: f32,
    /// Steps to its goal from each cell, and how close it wants to come.
    goal: Option<(Cow<'a, [u8]>, u8)>,
    /// Only those near enough to matter, so that a large battle costs little more than a small one.
    pub enemies: Sightings,
    /// The cells of guns near by that the enemy could charge, and that no other unit stands beside.
    bare_guns: SmallVec<[Cell; 4]>,
    /// Whether it is making for an exit.
    is_leaving: bool,
    /// Whether it should wait for its friends before it closes with a stronger enemy.
    keeps_together: bool,
    /// For a leader.
    needs: Needs,
    pub fires_after_moving: bool,
}

impl<'a> Errand<'a> {
    /// For cells within `radius` of the unit.
    pub fn new(appraisal: &'a Appraisal<'a>, id: UnitId, radius: u8) -> Self {
        let position = appraisal.position;
        let board = position.board();
        let unit = Sighting::of(position, id);
        let range = position.longest_range(id);
        let matters = |enemy: &&Sighting| {
            board.distance(enemy.cell, unit.cell).saturating_sub(radius) <= range.max(enemy.menace()).max(IN_ACTION + 1)
        };
        let style = appraisal.style;
        let daring = appraisal.daring(id);
        let prudence = 1.0 - 0.6 * daring;
        let waits_on_the_wing = unit.is_horse() && appraisal.has_a_line();
        let urgency = mission::exit_for(position, id).map(|(steps, _)| appraisal.urgency(&unit, steps));
        let gives_ground = matches!(appraisal.directive(id), Some(Directive::Delay | Directive::Withdraw));
        let (pace, fear) = match unit.arm {
            Arm::Leader => (style.leader_pace, 0.0),
            _ if unit.is_harmless => {
                (0.8 + urgency.unwrap_or(0.0), style.wagon_fear * (1.0 - 0.85 * urgency.unwrap_or(0.0)))
            }
            _ if let Some(urgency) = urgency.filter(|_| !unit.is_in_disorder) => (0.5 + 1.5 * urgency, style.fear),
            _ if gives_ground => (1.0, style.fear_when_beaten),
            _ if unit.is_wrecked || unit.is_in_disorder => (1.0, style.fear_when_beaten),
            Arm::Gun => (style.gun_pace, style.gun_fear),
            _ if waits_on_the_wing => (style.horse_pace, style.horse_fear),
            Arm::Foot | Arm::Mounted => (1.0, style.fear),
        };
        let is_keeper = appraisal.scheme.kept_by(id).is_some();
        let enemies: Sightings = appraisal.enemies.iter().filter(matters).copied().collect();
        let is_leader = unit.arm == Arm::Leader;
        let needs_a_screen = |gun: &&Sighting| {
            gun.arm == Arm::Gun
                && board.distance(gun.cell, unit.cell).saturating_sub(1) <= radius
                && enemies.iter().any(|enemy| board.distance(enemy.cell, gun.cell) <= enemy.lunge())
                && position.steady_neighbours(gun.id, gun.cell).all(|other| other == id)
        };
        let can_screen = unit.arm == Arm::Foot && !unit.is_harmless && !unit.is_wrecked && !unit.is_in_disorder;
        Self {
            appraisal,
            unit,
            haste: if is_keeper { style.keeper_pace } else { pace } * (1.0 + 0.3 * daring),
            fear: fear * prudence,
            prudence,
            fires_after_moving: range > 0 && unit.arm != Arm::Gun,
            goal: appraisal.goal(&unit).map(|goal| (detours::steps_to(position, id, goal.cell), goal.within)),
            is_leaving: urgency.is_some(),
            keeps_together: !position.setup.is_pitched && !is_keeper && !gives_ground && !unit.is_harmless,
            bare_guns: appraisal
                .friends
                .iter()
                .filter(|_| can_screen)
                .filter(needs_a_screen)
                .map(|gun| gun.cell)
                .collect(),
            needs: if is_leader { appraisal.needs_of_a_leader(&unit, radius, &enemies) } else { Needs::new() },
            enemies,
        }
    }

    fn to_go(&self, cell: Cell) -> u8 {
        let grid = self.appraisal.position.board().grid;
        self.goal.as_ref().map_or(0, |(steps, within)| steps[grid.index(cell)].saturating_sub(*within))
    }

    /// A step is worth more the further behind it is, so the rear closes up before the front goes on.
    fn progress(&self, to_go: u8) -> f32 {
        let style = self.appraisal.style;
        let to_go = f32::from(to_go);
        -(style.pace + style.straggling * to_go.min(10.0)) * to_go * self.haste
    }

    /// A quick figure for the best that any move could bring, with the attack after it.
    pub fn most_within(&self, radius: u8) -> f32 {
        let appraisal = self.appraisal;
        let board = appraisal.position.board();
        let is_plain = self.unit.arm != Arm::Leader && !self.unit.is_in_disorder && appraisal.position.setup.is_pitched;
        if !self.enemies.is_empty() || !is_plain {
            return f32::INFINITY;
        }
        let style = appraisal.style;
        let sites = appraisal.scheme.sites.iter().filter(|site| board.distance(site.cell, self.unit.cell) <= radius);
        self.progress(self.to_go(self.unit.cell).saturating_sub(radius))
            + sites.map(|site| self.prize(site.cell)).fold(0.0, f32::max)
            + (style.cover + style.height * f32::from(Board::MAX_HEIGHT)) * self.prudence
    }

    pub fn worth_of(&self, cell: Cell) -> f32 {
        self.progress(self.to_go(cell))
            + match self.unit.arm {
                Arm::Leader => {
                    self.appraisal.steadying_from(cell, &self.needs) + self.appraisal.leading_from(cell, &self.enemies)
                }
                Arm::Gun | Arm::Mounted | Arm::Foot => self.as_troops(cell) + self.field_of_fire(cell),
            }
    }

    /// A quick figure that `worth_of` cannot exceed.
    pub fn most_for(&self, cell: Cell) -> f32 {
        let appraisal = self.appraisal;
        let style = appraisal.style;
        self.progress(self.to_go(cell))
            + if self.unit.arm == Arm::Leader {
                let has_troops = appraisal.position.at(cell).troops.is_some();
                appraisal.steadying_from(cell, &self.needs)
                    + if has_troops { style.escort + style.escort_in_action } else { 0.0 }
            } else {
                self.prize(cell)
                    + self.for_the_mission(cell)
                    + self.screening(cell)
                    + self.shelter(cell)
                    + self.foresight() * if self.unit.arm == Arm::Gun { BEST_FIELD } else { 1.0 }
            }
    }

    fn for_the_mission(&self, cell: Cell) -> f32 {
        let appraisal = self.appraisal;
        let style = appraisal.style;
        let unit = &self.unit;
        if appraisal.position.setup.is_pitched {
            return 0.0;
        }
        let when = |applies: bool, worth: f32| if applies { worth } else { 0.0 };
        when(self.is_leaving && appraisal.position.is_exit_for(unit.id, cell), style.exit)
            + appraisal.scouting(unit, cell, &self.enemies)
            - when(!appraisal.has_right_of_way(unit) && appraisal.tracks.contains(&cell), style.jamming)
            - when(unit.is_harmless, self.fear * appraisal.lack_of_escort(cell))
            - when(self.keeps_together, style.isolation * appraisal.isolation(unit, cell, &self.enemies))
    }

    fn shelter(&self, cell: Cell) -> f32 {
        let ground = self.appraisal.position.board().ground(cell);
        let style = self.appraisal.style;
        let cover = if ground.terrain.gives_cover() { style.cover } else { 0.0 };
        if self.unit.is_horse() { 0.0 } else { (cover + style.height * f32::from(ground.height)) * self.prudence }
    }

    fn screening(&self, cell: Cell) -> f32 {
        let board = self.appraisal.position.board();
        let is_beside_one = self.bare_guns.iter().any(|&gun| board.distance(gun, cell) == 1);
        if is_beside_one { self.appraisal.style.screening } else { 0.0 }
    }

    fn prize(&self, cell: Cell) -> f32 {
        let appraisal = self.appraisal;
        let style = appraisal.style;
        let is_wanted = |site: &&Site| match site.is_ours {
            true => site.cell == cell && site.keeper == Some(self.unit.id),
            // One that it stands on and does not hold has yet to be cleared of the enemy.
            false if let Some(index) = site.spread => appraisal.position.scenario().objectives[index].covers(cell),
            false => site.cell == cell && cell != self.unit.cell,
        };
        let mut sites = appraisal.scheme.sites.iter().filter(|_| !self.unit.is_harmless);
        sites.find(is_wanted).map_or(0.0, |site| style.prize + style.prize_points * site.points)
    }

    fn as_troops(&self, cell: Cell) -> f32 {
        let appraisal = self.appraisal;
        let style = appraisal.style;
        let board = appraisal.position.board();
        let others = appraisal.friends.iter().filter(|friend| friend.id != self.unit.id);
        let second = second_least(others.map(|friend| board.distance(friend.cell, cell)));
        let straying = if second == u8::MAX { 0 } else { second.saturating_sub(SUPPORTING) };
        let danger = appraisal.danger(&self.unit, cell, &self.enemies);
        // Support, a leader and cover all count here, which is what draws the army into a line.
        let wavering = if danger > 0.0 { danger.min(1.0) * appraisal.chance_to_waver(self.unit.id, cell) } else { 0.0 };
        // A gun that raced for an objective would get there alone, and be lost before it had fired.
        let prize = if self.unit.arm == Arm::Gun && danger > 0.0 { 0.0 } else { self.prize(cell) };
        prize
            + self.for_the_mission(cell)
            + self.screening(cell)
            + self.shelter(cell) * if danger > 0.0 { 1.0 } else { 0.5 }
            - self.fear * danger
            - style.wavering * wavering
            - style.straying * f32::from(straying)
            - if appraisal.lanes.contains(&cell) { style.masking } else { 0.0 }
    }

    /// The part of the next shot that a place is worth. It is greater for a gun, which cannot move and fire.
    fn foresight(&self) -> f32 {
        let style = self.appraisal.style;
        let unit = &self.unit;
        match unit.arm {
            _ if unit.range == 0 || unit.is_in_disorder || unit.is_wrecked || self.enemies.is_empty() => 0.0,
            Arm::Gun => style.field_of_fire,
            _ => style.firing_line,
        }
    }

    fn field_of_fire(&self, cell: Cell) -> f32 {
        let position = self.appraisal.position;
        let id = self.unit.id;
        let foresight = self.foresight();
        if foresight == 0.0 {
            return 0.0;
        }
        if self.unit.arm == Arm::Gun {
            let shot = self.appraisal.best_attack(id, Allowance::of(1), cell, &self.enemies);
            return shot.map_or(0.0, |(worth, _)| foresight * worth.clamp(0.0, BEST_FIELD));
        }
        let is_in_sight = |enemy: &Sighting| {
            !enemy.is_marker
                && position.board().distance(cell, enemy.cell) <= self.unit.range
                && position.can_see(id, cell, enemy.cell)
        };
        if self.enemies.iter().any(is_in_sight) { foresight } else { 0.0 }
    }
}

/// Or any that is near enough, as soon as one is found.
fn second_least(distances: impl Iterator<Item = u8>) -> u8 {
    let [mut least, mut second] = [u8::MAX; 2];
    for next in distances {
        (least, second) = (least.min(next), second.min(next.max(least)));
        if second <= SUPPORTING {
            break;
        }
    }
    second
}
