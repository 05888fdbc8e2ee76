//! What a unit promises at a glance. It is a hopeful guess from the chart, which asks the rules about no attack.

use super::{
    Appraisal,
    chart::{Count, Punch, REACH},
    errand::{BEST_FIELD, Errand},
    sighting::Sighting,
};
use crate::rules::{
    board::Cell,
    condition::Condition,
    position::{Allowance, Tariff},
    setup::Arm,
    ways::Stopover,
};

/// What each figure of a punch may come to, with all that follows from it: for a gun and for small arms.
const BALL: f32 = 1.2;
const VOLLEY: f32 = 1.5;
/// What an even charge at a steady front may be worth, and what an opening adds.
const AT_A_FRONT: f32 = 0.35;
const AT_AN_OPENING: f32 = 0.5;
const HORSE_AT_AN_OPENING: f32 = 1.8;
/// The chance that a unit rallies after it has moved somewhere better.
const RALLY: f32 = 0.8;

/// What the attacks of one unit might come to.
pub struct Hopes<'a> {
    punch: &'a Punch,
    /// For each figure of its punch.
    fire: f32,
    /// For a gun, how much further off its nearest target is than the nearest enemy.
    masked_by: u8,
    /// For a charge at a steady front, and what an opening adds.
    charge: f32,
    opening: f32,
    /// For a shaken unit, which can do nothing else.
    rally: f32,
}

impl<'a> Hopes<'a> {
    pub fn of(appraisal: &Appraisal<'a>, unit: &Sighting, allowance: Allowance) -> Self {
        let position = appraisal.position;
        let style = appraisal.style;
        let punch = appraisal.chart.punch(unit.id);
        let none = Self { punch, fire: 0.0, masked_by: 0, charge: 0.0, opening: 0.0, rally: 0.0 };
        if position.unit(unit.id).is(Condition::Shaken) {
            return Self { rally: if position.tests_nerve() { style.rally } else { 0.0 }, ..none };
        }
        let is_led = position.at(unit.cell).leader.is_some();
        let is_loaded = position.check_loaded(unit.id, allowance).is_ok();
        let fire = if punch.is_by_cards { style.cannonade * BALL } else { style.musketry * VOLLEY }
            * if unit.is_tired { punch.when_tired } else { 1.0 }
            * if is_led & !punch.is_by_cards { 1.4 } else { 1.0 }
            * f32::from(is_loaded);
        if unit.arm == Arm::Gun {
            let gap = appraisal.theirs[unit.index()].nearest();
            return Self {
                fire,
                masked_by: appraisal.nearest_target(unit).unwrap_or(REACH + 1).saturating_sub(gap),
                ..none
            };
        }
        let can_charge = f32::from((unit.lunge() > 0) & !unit.is_marker & (allowance.tariff != Tariff::FireOnly));
        let edge = f32::from(unit.melee_bonus + i8::from(is_led) - i8::from(unit.is_tired));
        let front = AT_A_FRONT
            + 0.2 * edge
            + style.silencing * f32::from(unit.range < 2)
            + appraisal.temperament(unit.id).bent().dash;
        let opening = if unit.arm == Arm::Mounted { HORSE_AT_AN_OPENING } else { AT_AN_OPENING };
        Self { fire, charge: front.max(0.1) * can_charge, opening: opening * can_charge, ..none }
    }

    fn of_a_shot(&self, gap: u8) -> f32 {
        self.fire * self.punch.at(gap + self.masked_by)
    }

    pub fn without_moving(&self, appraisal: &Appraisal, unit: &Sighting, allowance: Allowance) -> f32 {
        if self.rally > 0.0 {
            return self.rally * appraisal.position.backed_chance_to_rally(unit.id, appraisal.backing(unit.id));
        }
        let enemy = &appraisal.theirs[unit.index()];
        let aim = 1.0 + self.punch.aim * f32::from(allowance.further_actions(allowance.can_aim()));
        let charge =
            self.charge * f32::from(enemy.nearest() == 1) + self.opening * f32::from(enemy.has(Count::Openings));
        charge.max(aim * self.of_a_shot(enemy.nearest()))
    }
}

/// About what each place is worth to one unit, with the attack that it might make on getting there.
pub struct Outlook<'a> {
    errand: &'a Errand<'a>,
    /// By how far off the nearest enemy is: for standing there, for getting there with nothing left, and with an action.
    by_gap: [[f32; REACH as usize + 2]; 3],
    opening: f32,
    /// For a leader, of being with troops.
    company: f32,
}

impl<'a> Outlook<'a> {
    pub fn new(errand: &'a Errand<'a>, hopes: &Hopes) -> Self {
        let unit = errand.unit;
        let style = errand.appraisal.style;
        let foresight = errand.foresight();
        let is_gun = unit.arm == Arm::Gun;
        let shots: [f32; REACH as usize + 2] = std::array::from_fn(|gap| hopes.of_a_shot(gap as u8));
        let standing: [f32; REACH as usize + 2] = match is_gun {
            true => shots.map(|shot| foresight * if shot < BEST_FIELD { shot } else { BEST_FIELD }),
            false => std::array::from_fn(|gap| foresight * f32::from(gap as u8 <= unit.range)),
        };
        let fire = style.follow_up * f32::from(!is_gun);
        let mut spent = standing;
        let mut ready = std::array::from_fn(|gap| standing[gap] + fire * shots[gap] + RALLY * hopes.rally);
        spent[1] += style.follow_up * hopes.charge;
        ready[1] = spent[1].max(ready[1]);
        let company = if unit.arm == Arm::Leader { style.escort + style.escort_in_action } else { 0.0 };
        Self { errand, by_gap: [standing, spent, ready], opening: style.follow_up * hopes.opening, company }
    }

    #[inline(always)]
    fn of(&self, cell: Cell, index: usize, by_gap: &[f32; REACH as usize + 2]) -> f32 {
        let errand = self.errand;
        errand.in_outline(cell, index) + by_gap[usize::from(errand.appraisal.theirs[index].nearest()) % by_gap.len()]
    }

    pub fn of_staying(&self) -> f32 {
        let unit = self.errand.unit;
        self.of(unit.cell, unit.index(), &self.by_gap[0])
    }

    #[inline(always)]
    pub fn of_going(&self, cell: Cell, index: usize, has_an_action: bool) -> f32 {
        let appraisal = self.errand.appraisal;
        self.of(cell, index, &self.by_gap[1 + usize::from(has_an_action)])
            + self.opening * f32::from(appraisal.theirs[index].count(Count::Openings).min(1))
            + self.company * f32::from(appraisal.ours[index].troops_within(0))
    }

    /// Gives what each stop promises to which a way seems to be open.
    #[inline(always)]
    pub fn each_open(&self, stops: &[Stopover], cost: u8, mut found: impl FnMut(f32, Cell)) {
        self.errand.appraisal.each_open_stop(self.errand.unit, stops, |stop| {
            found(self.of_going(stop.cell, stop.index.into(), stop.actions >= cost), stop.cell);
        });
    }
}

impl Appraisal<'_> {
    /// Those to which a way seems to be open. A longer way may be taken for the shortest.
    #[inline(always)]
    pub fn each_open_stop(&self, unit: &Sighting, stops: &[Stopover], mut found: impl FnMut(&Stopover)) {
        let friends_block = u8::from(unit.arm != Arm::Leader);
        let mut passable = Stopover::START;
        for (place, stop) in stops.iter().enumerate() {
            let index = usize::from(stop.index);
            let gap = self.theirs[index].nearest();
            if (passable & stop.sources != 0) & (gap > 0) & (self.ours[index].troops_within(0) & friends_block == 0) {
                passable |= Stopover::bit(place) * u64::from(gap > 1);
                found(stop);
            }
        }
    }
}
