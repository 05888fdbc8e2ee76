//! Which of the units that may act is worth a closer look.

use smallvec::SmallVec;

use super::{
    Actor, Appraisal, Plan, SPAN_OF_ATTENTION,
    appraisal::least,
    errand::Errand,
    glance::{Hopes, Outlook},
    goals::{GOOD_RANGE, Goal},
    plans::{SLACK, WHIM},
    sighting::Sighting,
};
use crate::rules::{
    position::{Allowance, Tariff},
    setup::Arm,
};

/// Once it has a plan, it studies the moves of no more units than this.
const STUDIES: u8 = 4;
/// Moves that are seldom the best thing to do are taken to promise so much, until nothing else promises more: those
/// of tired foot, and of a gun that has a good target.
const A_TIRED_STEP: f32 = 1.2;
const LIMBERING_UP: f32 = 0.3;
/// What a leader may gain by any move at all.
const A_LEADERS_STEP: f32 = 0.15;

/// What one unit promises.
#[derive(Clone, Copy)]
struct Lead {
    actor: Actor,
    /// Where it stands, and by a move.
    here: f32,
    moving: f32,
    /// It has none until its moves have been glanced at.
    goal: Option<Option<Goal>>,
}

impl Lead {
    fn promise(&self) -> f32 {
        self.here.max(self.moving) * self.actor.weight
    }

    /// No weight makes it so, or a unit might be picked and then find nothing to do.
    fn is_worth_a_look(&self) -> bool {
        self.here.max(self.moving) * self.actor.weight.min(1.0) > self.actor.least
    }
}

impl Appraisal<'_> {
    /// It takes up the lead that promises most, until it has a plan as good as the next promises, or has studied the
    /// moves of enough units.
    pub(super) fn best_of(&self, lot: &[Actor]) -> Option<(Plan, Allowance)> {
        let mut leads: SmallVec<[Lead; SPAN_OF_ATTENTION]> = SmallVec::new();
        // The bits of a positive number are in its own order.
        let mut keys = [0; SPAN_OF_ATTENTION];
        let key = |lead: &Lead| if lead.is_worth_a_look() { !lead.promise().to_bits() } else { u32::MAX };
        for (&actor, slot) in lot.iter().zip(&mut keys) {
            let lead = self.lead(actor);
            *slot = key(&lead);
            leads.push(lead);
        }
        let mut best = None;
        let mut bar = 0.0_f32;
        let mut studies = 0;
        while let Some((_, place)) = least(keys[..lot.len()].iter().copied()) {
            let lead = &mut leads[place];
            let Actor { unit, allowance, weight, least } = lead.actor;
            if lead.promise() <= bar {
                break;
            }
            if lead.goal.is_none() && lead.moving > lead.here {
                self.glance_at_moves(lead);
                keys[place] = key(lead);
                continue;
            }
            keys[place] = u32::MAX;
            if best.is_some() && studies >= STUDIES && lead.moving > lead.here {
                continue;
            }
            let mut own_bar = (bar / weight).max(least / weight.min(1.0));
            let mut consider = |plan: Plan| {
                if plan.worth > own_bar {
                    best = Some((plan, allowance));
                    own_bar = plan.worth;
                    bar = plan.worth * weight;
                }
                own_bar
            };
            let mut to_beat = consider(Plan::idle(unit));
            self.each_plan_here(unit, allowance, |plan| to_beat = consider(plan));
            if let Some(goal) = lead.goal.filter(|_| lead.moving > to_beat) {
                studies += 1;
                self.each_move(&Errand::new(self, self.chart.sighting(unit), goal), allowance, to_beat, consider);
            }
        }
        best
    }

    fn lead(&self, actor: Actor) -> Lead {
        let Actor { unit: id, allowance, .. } = actor;
        let unit = self.chart.sighting(id);
        let mut lead = Lead { actor, here: 0.0, moving: 0.0, goal: None };
        if allowance.tariff == Tariff::Defence {
            return Lead { here: 1.0, ..lead };
        }
        if self.position.is_locked(id) {
            return Lead { here: self.fighting_on(id), ..lead };
        }
        let may_move = self.may_set_out(id, allowance);
        if unit.arm == Arm::Leader {
            if may_move {
                self.glance_at_moves(&mut lead);
            }
            return lead;
        }
        let hopes = Hopes::of(self, unit, allowance);
        lead.here = hopes.without_moving(self, unit, allowance);
        self.each_drill(unit, allowance, |plan| lead.here = lead.here.max(plan.worth));
        lead.here += WHIM;
        if may_move && unit.is_tired && !unit.is_horse() && self.position.setup.is_pitched {
            lead.moving = A_TIRED_STEP;
        } else if may_move && unit.arm == Arm::Gun && self.nearest_target(unit).is_some_and(|it| it <= GOOD_RANGE) {
            lead.moving = LIMBERING_UP;
        } else if may_move {
            self.glance_with(&mut lead, unit, &hopes);
        }
        lead
    }

    fn glance_at_moves(&self, lead: &mut Lead) {
        let unit = self.chart.sighting(lead.actor.unit);
        if unit.arm != Arm::Leader {
            return self.glance_with(lead, unit, &Hopes::of(self, unit, lead.actor.allowance));
        }
        let Allowance { actions, .. } = lead.actor.allowance;
        let errand = Errand::new(self, unit, self.goal(unit));
        lead.goal = Some(errand.goal);
        lead.moving = errand.promise_of_a_leader(unit.stride.saturating_mul(actions / lead.actor.allowance.cost()));
    }

    fn glance_with(&self, lead: &mut Lead, unit: &Sighting, hopes: &Hopes) {
        let allowance = lead.actor.allowance;
        let goal = self.goal(unit);
        lead.goal = Some(goal);
        let errand = Errand::new(self, unit, goal);
        // The longest moves are not charted, and are guessed at from shorter ones.
        let mut shorter = (1..=allowance.actions).rev().map(|actions| Allowance { actions, ..allowance });
        let Some(stops) = shorter.find_map(|allowance| self.position.charted_stops(unit.id, allowance)) else {
            lead.moving = f32::MAX;
            return;
        };
        let outlook = Outlook::new(&errand, hopes);
        let mut most = f32::MIN;
        outlook.each_open(stops, allowance.cost(), |promise, _| most = if promise > most { promise } else { most });
        lead.moving = most - outlook.of_staying() + SLACK;
    }
}

impl Errand<'_> {
    fn promise_of_a_leader(&self, radius: u8) -> f32 {
        let here = self.unit.cell;
        let to_go = self.to_go(self.unit.index());
        A_LEADERS_STEP
            + match self.goal {
                Some(goal) if (1..=radius).contains(&to_go) => {
                    (self.worth_of(goal.cell) - self.worth_of(here)).max(0.0)
                }
                _ => {
                    let relief = (-self.appraisal.leading_from(here)).max(0.0);
                    self.progress(to_go.saturating_sub(radius)) - self.progress(to_go) + relief
                }
            }
    }
}
