//! Weighing the marches that a card allows.

use super::{
    outlook::Outlook,
    sketch::{Corps, Sketch, Step},
};
use crate::rules::{campaign::DivisionId, side::Side};

/// Less than this is not worth the march.
pub const WORTH_DOING: f32 = 0.004;

/// In squares.
const FORESIGHT: u8 = 3;

pub struct Plan {
    pub step: Step,
    pub gain: f32,
    pub brings_battle: bool,
    /// A battle at odds that it refuses.
    pub is_rash: bool,
}

impl Plan {
    /// Each square could have been spent on something else. That price is low, so a King goes on one stroke
    /// where there is one, and is otherwise shared out.
    pub fn merit(&self) -> f32 {
        self.gain / (1.0 + 0.3 * f32::from(self.step.cost() - 1))
    }
}

impl Outlook {
    /// A formation's plans for so many squares. One that uses them all also counts part of what it would lead to, or
    /// nobody would take a first step that is worse than standing still.
    pub fn plans_towards(&self, sketch: &Sketch, corps: &Corps, squares: u8) -> Vec<Plan> {
        let horizon = if squares == 0 { 0 } else { squares.max(FORESIGHT) };
        let all = self.plans(sketch, corps.side, sketch.steps(corps, horizon));
        let (mut now, later): (Vec<Plan>, Vec<Plan>) = all.into_iter().partition(|plan| plan.step.cost() <= squares);
        for sequel in later.iter().filter(|plan| !plan.is_rash) {
            if let Some(start) = now.iter_mut().find(|plan| plan.step.route == sequel.step.route[..squares.into()]) {
                start.gain = start.gain.max(sequel.gain / f32::from(2 * (1 + sequel.step.cost() - squares)));
            }
        }
        now
    }

    pub fn plans(&self, sketch: &Sketch, side: Side, steps: impl IntoIterator<Item = Step>) -> Vec<Plan> {
        let now = self.worth(sketch, side);
        let plan = |step: Step| {
            let mut after = sketch.clone();
            let foes = after.march(&step);
            let gain = after.expecting(step.piece, &foes, &mut |end| self.worth(end, side)) - now;
            let Some((own, foe)) = after.find(step.piece).zip(foes.first().and_then(|&foe| after.find(foe))) else {
                return Plan { step, gain, brings_battle: false, is_rash: false };
            };
            let odds = after.odds(own, foe).chance;
            let theatre = sketch.theatre;
            let is_in = |side: Side, cell| theatre.nations[side].capital == cell;
            let pair = [own.piece, foe.piece].map(|piece| theatre.formation_of(piece));
            // It rests while a part of it is still to come back, and tries elsewhere before it tries again.
            let is_unready = own.owed > 0.15 * own.strength
                || sketch.last_fought.is_some_and(|last| pair.iter().all(|it| last.contains(it)));
            let least = self.least_odds(side) + if is_unready { self.style.patience } else { 0.0 };
            let is_urgent = is_in(side, foe.cell) || is_in(side.enemy(), own.cell);
            let is_rash = !is_urgent && odds * foe.likelihood + (1.0 - foe.likelihood) * 0.7 < least;
            Plan { step, gain, brings_battle: true, is_rash }
        };
        steps.into_iter().map(plan).collect()
    }
}

impl Sketch<'_> {
    /// The mean value of the maps that may come of the piece fighting these in turn.
    pub fn expecting(&self, piece: DivisionId, foes: &[DivisionId], value: &mut dyn FnMut(&Self) -> f32) -> f32 {
        let [first, rest @ ..] = foes else { return value(self) };
        let Some((&own, &foe)) = self.find(piece).zip(self.find(*first)) else {
            return self.expecting(piece, rest, value);
        };
        if let Some(twin) = self.theatre.twin_of(foe.piece).filter(|_| foe.likelihood < 1.0) {
            let mut supposing = |marker| {
                let mut known = self.clone();
                known.suppose(marker);
                known.expecting(piece, foes, value)
            };
            return (supposing(foe.piece) + supposing(twin)) / 2.0;
        }
        let odds = self.odds(&own, &foe);
        let mut won = self.clone();
        won.settle(own, foe, odds, true);
        let mut lost = self.clone();
        lost.settle(foe, own, odds, false);
        odds.chance * won.expecting(piece, rest, value) + (1.0 - odds.chance) * value(&lost)
    }
}

/// Those that are worth following, the best first.
pub fn ranked(plans: &[Plan]) -> Vec<&Plan> {
    let mut sound: Vec<&Plan> = plans.iter().filter(|plan| !plan.is_rash && plan.gain > WORTH_DOING).collect();
    sound.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    sound
}
