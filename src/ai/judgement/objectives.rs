//! What a judgement reads of each objective: who has it, and who could take it.

use super::{Kind, Part};
use crate::{
    ai::regular::{self, Appraisal, Sighting},
    rules::setup::Arm,
};

pub const INPUTS: usize = 4 + 2 * OF_AN_ARMY;
const OF_AN_ARMY: usize = 6;

pub fn read(appraisal: &Appraisal, parts: &mut Vec<Part>) {
    let position = appraisal.position;
    let side = appraisal.side;
    for (index, (objective, &holder)) in position.scenario().objectives.iter().zip(&position.holders).enumerate() {
        let steps = appraisal.board.steps_to(objective.cell);
        let mut inputs = [0.0; INPUTS];
        inputs[..4].copy_from_slice(&[
            (holder == Some(side)).into(),
            (holder == Some(side.enemy())).into(),
            appraisal.board.terrain(objective.cell).gives_cover().into(),
            (!objective.also.is_empty()).into(),
        ]);
        inputs[4..][..OF_AN_ARMY].copy_from_slice(&claims(appraisal.friends, steps));
        inputs[4 + OF_AN_ARMY..].copy_from_slice(&claims(appraisal.enemies, steps));
        parts.push(Part::new(Kind::Objective, side, regular::worth_of_objective(position, index) / 3.0, inputs));
    }
}

fn claims(army: &[Sighting], steps: &[u8]) -> [f32; OF_AN_ARMY] {
    let mut garrison = 0.0;
    let mut soonest = u8::MAX;
    let mut near = [0.0; 2];
    for unit in army {
        let steps = steps[unit.index()];
        let strength = unit.strength / 6.0 * f32::from(!unit.is_harmless) * if unit.is_in_disorder { 0.5 } else { 1.0 };
        let can_take = (unit.arm != Arm::Gun) & !unit.is_harmless & !unit.is_in_disorder & (unit.stride > 0);
        let actions = if unit.stride > 1 { steps.div_ceil(2) } else { steps };
        garrison += strength * f32::from(steps == 0);
        soonest = soonest.min(if can_take { actions } else { u8::MAX });
        near[0] += strength * f32::from(steps <= 2);
        near[1] += strength * f32::from(6_u8.saturating_sub(steps)) / 6.0;
    }
    [
        (garrison > 0.0).into(),
        garrison,
        (soonest <= 2).into(),
        2.0 / (2.0 + f32::from(soonest)),
        near[0] / 2.0,
        near[1] / 2.0,
    ]
}
