//! Standing orders, and why they stop.

use super::{Dispatch, Phrase, count};
use crate::{
    ai::adjutant::Lapse,
    rules::{ids::UnitId, position::Position, standing::Task},
};

pub fn task(position: &Position, unit: UnitId, task: Task) -> Phrase {
    match task {
        Task::Hold if position.spec(unit).is_leader() => "Waiting until the enemy is near.".into(),
        Task::Hold => "Holding until a target appears.".into(),
        Task::FireAtWill => "Standing, and firing at will.".into(),
        Task::KeepFiring(target) => {
            Phrase::naming(format!("Firing on {}.", position.spec(target).name), &[target], position)
        }
        Task::March(goal) => format!(
            "Marching, with {} to go.",
            count(position.board().distance(position.unit(unit).cell, goal), "cell")
        )
        .into(),
        Task::Stay => "Staying with his unit.".into(),
    }
}

/// A unit that has fallen has had its line already.
pub fn lapse(position: &Position, unit: UnitId, lapse: Lapse) -> Option<Dispatch> {
    let name = |id| &position.spec(id).name;
    let (why, other) = match lapse {
        Lapse::Fallen => return None,
        Lapse::Hurt => ("after a loss".into(), None),
        Lapse::InMelee => ("in melee".into(), None),
        Lapse::InDisorder => ("in disorder".into(), None),
        Lapse::Target(enemy) => (format!("with {} in reach", name(enemy)), Some(enemy)),
        Lapse::Charger(enemy) => (format!("with {} near enough to charge", name(enemy)), Some(enemy)),
        Lapse::NoShot(enemy) => (format!("with no shot at {}", name(enemy)), Some(enemy)),
        Lapse::Arrived => ("at the end of the march".into(), None),
        Lapse::Blocked => ("with the way blocked".into(), None),
        Lapse::Alone => ("with no troops left to lead".into(), None),
    };
    Some(Dispatch {
        side: Some(position.unit(unit).side),
        text: format!("{} asked for orders, {why}.", name(unit)),
        units: [unit].into_iter().chain(other).collect(),
    })
}
