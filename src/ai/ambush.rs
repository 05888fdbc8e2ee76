//! When the computer turns over a marker of its own.
//!
//! This is the only place where it looks under them. It uses no luck, and all else treats its markers
//! alike, so until an ambush is sprung the computer's play says nothing of which are real.

use super::{
    Brief, Choice,
    regular::{Appraisal, Chart, Mood},
};
use crate::rules::{
    command::{Command, Decision, Question},
    condition::Condition,
    ids::UnitId,
    view::BattleView,
};

/// In figures, the least attack for which troops give themselves away.
const WORTH_SPRINGING: f32 = 0.4;

pub fn spring(battle: &BattleView, decision: Decision, brief: Brief, chart: &mut Chart) -> Option<Choice> {
    let position = battle.position();
    if position.setup.is_pitched {
        return None;
    }
    // One card serves only one unit, so the others may as well stay hidden.
    let is_poised = |unit: UnitId| {
        let state = position.unit(unit);
        (state.is(Condition::Sighted) || state.is(Condition::Furious)) && !state.is(Condition::Tired)
    };
    if decision.question == Question::WhoActs && !battle.acts_in_groups() && battle.units_to_act().any(is_poised) {
        return None;
    }
    let markers = battle.units_to_act().filter(|&unit| position.is_marker(unit) && brief.covers(unit));
    let weighed = markers.filter_map(|marker| Some((worth(battle, decision, brief, chart, marker)?, marker)));
    let (_, marker) = weighed.filter(|&(worth, _)| worth > WORTH_SPRINGING).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Command::TurnOver(marker).into())
}

fn worth(battle: &BattleView, decision: Decision, brief: Brief, chart: &mut Chart, marker: UnitId) -> Option<f32> {
    let (sprung, unit) = battle.with_turned_over(marker)?;
    let position = sprung.position();
    if position.holders != battle.position().holders {
        return Some(f32::INFINITY);
    }
    let appraisal = Appraisal::new(position, chart, decision.side, brief, Mood::default());
    Some(appraisal.best_blow(unit, sprung.allowance(unit)?))
}
