//! The rules in a few lines, for a first look.

use crate::{
    rules::{prose::score, setup::Setup, side::Side},
    words::{count, mission},
};

/// Titles and paragraphs.
pub fn in_brief(setup: &Setup) -> Vec<(&'static str, String)> {
    let numbers = &setup.numbers;
    let when = |applies: bool, words: &str| if applies { format!(" {words}") } else { String::new() };
    let orders = format!(
        "Click a lit unit, then a marked cell to move or a red enemy to attack. Point first: at a cell for the \
         odds from there, and at an enemy for what he could do to you. \
         A unit usually has {}. Guns move or fire. Click a unit twice for its leader.{}",
        count(numbers.actions, "action"),
        when(setup.units_tire(), &format!("A unit that has acted is tired: {}.", setup.price_of_tiredness()))
    );
    let fighting = format!(
        "Small arms hit on {}, more easily if the unit stands still.{} A charge locks two units in melee, where both \
         hit on {}.{} Squares stop cavalry but suffer from guns.",
        score(numbers.fire_hit),
        when(numbers.loss_average < 6, "A hit costs a figure or drives the unit back."),
        score(numbers.melee_hit),
        when(numbers.horse_toll > 0, "Horse rides down flanks, guns and shaken troops.")
    );
    let beaten = match setup.properties().retreats_disorganise {
        true => "disorganised, and gets no card until it recovers",
        false => "shaken, and cannot attack until it rallies",
    };
    let nerve = format!(
        "A unit that loses figures must roll to stand. Friends beside it, a leader and cover help. If it fails it \
         is {beaten}. If it fails again it runs."
    );
    let winning = format!(
        "Each side scores the stars that it entered last, and a point for each figure that the enemy has lost.{} \
         At the red mark on its bar an army breaks. Otherwise points decide after {}.",
        when(
            (1..numbers.break_twelfths).contains(&numbers.spent_twelfths),
            "Past the gold mark an army is spent, and gives way if it ends a round behind."
        ),
        count(setup.scenario.rounds, "round")
    );
    let tasks = || Side::BOTH.map(|side| mission::task(&setup.scenario, side)).join(" ");
    let winning = if setup.scenario.mission.is_set() { tasks() } else { winning };
    let markers = setup.scenario.has_markers().then(|| ("Markers", mission::how_markers_are_found()));
    let nerve = (numbers.nerve > 0).then_some(("Nerve", nerve));
    [("Orders", orders), ("Fighting", fighting)]
        .into_iter()
        .chain(nerve)
        .chain(markers)
        .chain([("Winning", winning)])
        .collect()
}
