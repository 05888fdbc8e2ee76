//! One unit's business: what each place within its reach is worth to it.

use std::borrow::Cow;

use super::{
    Appraisal,
    chart::{Count, REACH, Victim},
    detours,
    goals::Goal,
    mission,
    scheme::Site,
    sighting::Sighting,
};
use crate::rules::{
    board::Cell,
    condition::Condition,
    position::{Allowance, Backing},
    setup::{Arm, Directive},
    strength::Sp,
};

/// A unit further than this from its second-nearest friend is straying.
const SUPPORTING: u8 = 2;
/// No shot to come counts for more than this.
pub const BEST_FIELD: f32 = 1.5;

pub struct Errand<'a> {
    pub appraisal: &'a Appraisal<'a>,
    pub unit: &'a Sighting,
    pub goal: Option<Goal>,
    /// To the goal, by `Grid::index`, and how many of them it need not go.
    steps: Cow<'a, [u8]>,
    slack: u8,
    /// For a step, and more for each step that is still to go.
    pace: f32,
    straggling: f32,
    /// What each figure that it might lose weighs against a place.
    fear: f32,
    /// The same for cover and height.
    prudence: f32,
    victim: Victim,
    has_a_mission: bool,
    /// Whether it is making for an exit.
    is_leaving: bool,
    /// Whether it should wait for its friends before it closes with a stronger enemy.
    keeps_together: bool,
}

impl<'a> Errand<'a> {
    pub fn new(appraisal: &'a Appraisal<'a>, unit: &'a Sighting, goal: Option<Goal>) -> Self {
        let position = appraisal.position;
        let id = unit.id;
        let style = appraisal.style;
        let bent = appraisal.temperament(id).bent();
        let urgency = mission::exit_for(position, id).map(|(steps, _)| appraisal.urgency(unit, steps));
        let gives_ground = matches!(appraisal.directive(id), Some(Directive::Delay | Directive::Withdraw));
        let (pace, fear) = match unit.arm {
            Arm::Leader => (style.leader_pace, 0.0),
            _ if unit.is_harmless => {
                (0.8 + urgency.unwrap_or(0.0), style.wagon_fear * (1.0 - 0.85 * urgency.unwrap_or(0.0)))
            }
            _ if let Some(urgency) = urgency.filter(|_| !unit.is_in_disorder) => (0.5 + 1.5 * urgency, style.fear),
            _ if gives_ground | unit.is_wrecked | unit.is_in_disorder => (1.0, style.fear_when_beaten),
            Arm::Gun => (style.gun_pace, style.gun_fear),
            _ if appraisal.waits_on_the_wing(unit) => (style.horse_pace, style.horse_fear),
            Arm::Foot | Arm::Mounted => (1.0, style.fear),
        };
        let is_keeper = appraisal.scheme().kept_by(id).is_some();
        let haste = if is_keeper { style.keeper_pace } else { pace } * bent.haste;
        let has_a_mission = !position.setup.is_pitched && unit.arm != Arm::Leader;
        Self {
            appraisal,
            unit,
            goal,
            steps: detours::steps_to(position, id, goal.map_or(unit.cell, |goal| goal.cell)),
            slack: goal.map_or(u8::MAX, |goal| goal.within),
            pace: style.pace * haste,
            straggling: style.straggling * haste,
            fear: fear * bent.fear,
            prudence: if unit.is_horse() | (unit.arm == Arm::Leader) { 0.0 } else { bent.prudence },
            victim: Victim::of(unit),
            has_a_mission,
            is_leaving: urgency.is_some(),
            keeps_together: has_a_mission && !is_keeper && !gives_ground && !unit.is_harmless,
        }
    }

    #[inline]
    pub fn to_go(&self, index: usize) -> u8 {
        self.steps[index].saturating_sub(self.slack)
    }

    /// A step is worth more the further behind it is, so the rear closes up before the front goes on.
    #[inline]
    pub fn progress(&self, to_go: u8) -> f32 {
        -(self.pace + self.straggling * f32::from(to_go.min(10))) * f32::from(to_go)
    }

    pub fn worth_of(&self, cell: Cell) -> f32 {
        let appraisal = self.appraisal;
        let index = appraisal.index(cell);
        match self.unit.arm {
            Arm::Leader => {
                self.progress(self.to_go(index))
                    + appraisal.steadying_from(self.unit, cell)
                    + appraisal.leading_from(cell)
            }
            _ => self.in_outline(cell, index) + self.among_friends(cell, index) + self.field_of_fire(cell),
        }
    }

    /// The greater part of `worth_of`. Every cell that any unit might go to comes through here, so it only reads the chart.
    #[inline(always)]
    pub fn in_outline(&self, cell: Cell, index: usize) -> f32 {
        let appraisal = self.appraisal;
        let style = appraisal.style;
        let lie = &appraisal.lies[index];
        let danger = appraisal.danger(self.victim, index);
        let shelter = (style.cover * lie.cover + style.height * lie.height) * if danger > 0.0 { 1.0 } else { 0.5 };
        let errands = if self.has_a_mission | lie.objective.is_some() { self.prize_and_mission(cell) } else { 0.0 };
        self.progress(self.to_go(index)) + self.prudence * shelter - self.fear * danger + errands
    }

    fn among_friends(&self, cell: Cell, index: usize) -> f32 {
        let appraisal = self.appraisal;
        let position = appraisal.position;
        let style = appraisal.style;
        let unit = self.unit;
        let distance = appraisal.board.distance(unit.cell, cell);
        let friends = appraisal.ours[index].minus(appraisal.chart.aura(unit.id)[usize::from(distance.min(REACH + 1))]);
        // Support, a leader and cover all count here, which is what draws the army into a line.
        let backing = Backing {
            steady_neighbours: friends.count(Count::SteadyNeighbours),
            is_led: position.at(unit.cell).leader.is_some() | friends.has(Count::Leaders),
            in_cover: (appraisal.lies[index].cover > 0.0)
                | (distance == 0 && position.unit(unit.id).is(Condition::Sheltered)),
        };
        let wavers =
            (1.0 - position.backed_nerve(unit.id, backing, Sp::ONE).chance()) * f32::from(position.tests_nerve());
        let straying = friends.second_nearest().saturating_sub(SUPPORTING) * u8::from(appraisal.friends.len() > 2);
        style.screening * f32::from(appraisal.screens_a_gun(unit, cell))
            - style.masking * f32::from(appraisal.masks_a_gun(cell))
            - style.wavering * wavers * appraisal.danger(self.victim, index).min(1.0)
            - style.straying * f32::from(straying)
    }

    #[inline(never)]
    fn prize_and_mission(&self, cell: Cell) -> f32 {
        self.prize(cell) + if self.has_a_mission { self.for_the_mission(cell) } else { 0.0 }
    }

    fn for_the_mission(&self, cell: Cell) -> f32 {
        let appraisal = self.appraisal;
        let style = appraisal.style;
        let unit = self.unit;
        let when = |applies: bool, worth: f32| if applies { worth } else { 0.0 };
        let escort = if unit.is_harmless { self.fear * appraisal.lack_of_escort(cell) } else { 0.0 };
        let isolation = if self.keeps_together { style.isolation * appraisal.isolation(unit, cell) } else { 0.0 };
        when(self.is_leaving && appraisal.position.is_exit_for(unit.id, cell), style.exit)
            + appraisal.scouting(unit, cell)
            - when(appraisal.traffic().tracks.contains(&cell) && !appraisal.has_right_of_way(unit), style.jamming)
            - escort
            - isolation
    }

    fn prize(&self, cell: Cell) -> f32 {
        let appraisal = self.appraisal;
        let style = appraisal.style;
        // A gun that raced for an objective would get there alone, and be lost before it had fired.
        let is_in_danger = || appraisal.danger(self.victim, appraisal.index(cell)) > 0.0;
        if self.unit.is_harmless || self.unit.arm == Arm::Leader || (self.unit.arm == Arm::Gun && is_in_danger()) {
            return 0.0;
        }
        let is_wanted = |site: &&Site| match site.is_ours {
            true => site.cell == cell && site.keeper == Some(self.unit.id),
            // One that it stands on and does not hold has yet to be cleared of the enemy.
            false if let Some(index) = site.spread => appraisal.position.scenario().objectives[index].covers(cell),
            false => site.cell == cell && cell != self.unit.cell,
        };
        appraisal
            .scheme()
            .sites
            .iter()
            .find(is_wanted)
            .map_or(0.0, |site| style.prize + style.prize_points * site.points * appraisal.lateness())
    }

    /// The part of the next shot that a place is worth. It is greater for a gun, which cannot move and fire.
    pub fn foresight(&self) -> f32 {
        let style = self.appraisal.style;
        let unit = self.unit;
        match unit.arm {
            _ if (unit.range == 0) | unit.is_in_disorder | unit.is_wrecked => 0.0,
            Arm::Gun => style.field_of_fire,
            _ => style.firing_line,
        }
    }

    fn field_of_fire(&self, cell: Cell) -> f32 {
        let appraisal = self.appraisal;
        let foresight = self.foresight();
        if foresight == 0.0 || appraisal.theirs[appraisal.index(cell)].nearest() > self.unit.range {
            0.0
        } else if self.unit.arm == Arm::Gun {
            let shot = appraisal.best_attack(self.unit.id, Allowance::of(1), cell);
            shot.map_or(0.0, |(worth, _)| foresight * worth.clamp(0.0, BEST_FIELD))
        } else {
            appraisal.nearest_in_sight(self.unit, cell, self.unit.range).map_or(0.0, |_| foresight)
        }
    }
}
