//! `veteran` on the map. It plays out the rest of the card after each of its best few plans, and then tries every
//! card that could come next, with the reply that it would allow.

use super::{
    outlook::{A_KING, Generalship, Outlook},
    plans::{self, Plan},
    sketch::{Sketch, Step},
};
use crate::rules::{
    campaign::{DivisionId, Grant},
    side::Side,
};

/// No more than two are for one formation to march, and two for it to fight.
const MOST_PLANS: usize = 6;
/// The work of one plan grows with the towns and the square of the formations. On a very large map it tries fewer, so
/// that the window does not stop.
const MOST_WORK: usize = 12_000;

struct Search<'a> {
    side: Side,
    own: &'a Outlook,
    /// It expects the enemy to think as `regular` does.
    enemy: Outlook,
}

pub fn best<'p>(sketch: &Sketch, outlook: &Outlook, grant: &Grant, ranked: &[&'p Plan]) -> Option<&'p Plan> {
    let search = Search { side: grant.side, own: outlook, enemy: outlook.with(Generalship::REGULAR) };
    let most = MOST_PLANS.min(MOST_WORK / (sketch.corps.len().pow(2) * sketch.holders.len()).max(1)).max(1);
    let mut choices: Vec<&Plan> = Vec::new();
    for &plan in ranked {
        let alike =
            choices.iter().filter(|it| (it.step.piece, it.brings_battle) == (plan.step.piece, plan.brings_battle));
        if choices.len() < most && alike.count() < 2 {
            choices.push(plan);
        }
    }
    if choices.len() < 2 {
        return choices.pop();
    }
    let valued = choices.into_iter().map(|plan| {
        let mut after = sketch.clone();
        let foes = after.march(&plan.step);
        let mut done = grant.done.clone();
        done.extend((plan.brings_battle || grant.squares.is_none()).then_some(plan.step.piece));
        let left = grant.squares.map(|left| left.saturating_sub(plan.step.cost()));
        let value = after
            .expecting(plan.step.piece, &foes, &mut |end| search.next_card(&search.finish(end, left, done.clone())));
        (value, plan)
    });
    valued.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, plan)| plan)
}

impl Search<'_> {
    /// Spends the squares that are left, without fighting. `None` is an Ace's.
    fn finish<'a>(&self, sketch: &Sketch<'a>, mut left: Option<u8>, mut done: Vec<DivisionId>) -> Sketch<'a> {
        let mut sketch = sketch.clone();
        loop {
            let free = sketch.army(self.side).filter(|corps| !done.contains(&corps.piece));
            let plans =
                self.own.plans(&sketch, self.side, free.flat_map(|corps| sketch.steps(corps, left.unwrap_or(1))));
            let Some(Plan { step, .. }) = plans::ranked(&plans).into_iter().find(|plan| !plan.brings_battle) else {
                return sketch;
            };
            sketch.march(step);
            left = left.map(|left| left - step.cost());
            done.extend(left.is_none().then_some(step.piece));
        }
    }

    /// The map's worth after one more card, as the unseen ones make that likely.
    fn next_card(&self, sketch: &Sketch) -> f32 {
        let now = self.own.worth(sketch, self.side);
        let movers = [(self.side, self.own), (self.side.enemy(), &self.enemy)];
        let change = movers.into_iter().filter(|&(side, _)| sketch.halts[side] <= 0.0).map(|(side, outlook)| {
            let plans =
                outlook.plans(sketch, side, sketch.army(side).flat_map(|corps| sketch.steps(corps, A_KING as u8)));
            let sound = plans::ranked(&plans);
            let replies = outlook.cards_of(side).filter_map(|(squares, chance)| {
                let within_reach = sound.iter().filter(|plan| plan.step.cost() <= squares);
                let reply = within_reach.max_by(|a, b| a.gain.total_cmp(&b.gain))?;
                let likelihood = sketch.find(reply.step.piece)?.likelihood;
                Some(chance * likelihood * (self.worth_after(sketch, &reply.step) - now))
            });
            replies.sum::<f32>() / 2.0
        });
        now + change.sum::<f32>()
    }

    fn worth_after(&self, sketch: &Sketch, step: &Step) -> f32 {
        let mut after = sketch.clone();
        let foes = after.march(step);
        after.expecting(step.piece, &foes, &mut |end| self.own.worth(end, self.side))
    }
}
