//! What each side must do, who is still to come, and what is hidden.

use super::{capitalised, count, listed};
use crate::rules::{
    board::Cell,
    ids::FormationId,
    position::{OF_SCOUTS, OF_THE_LINE, Position, SURPRISE_RANGE},
    prose::score,
    setup::{Aim, Arrival, Guise, Quota, Scenario, Victory},
    side::Side,
};

fn ground(scenario: &Scenario, objectives: &[usize]) -> String {
    listed(objectives.iter().map(|&index| &*scenario.objectives[index].name), "and")
}

fn share(scenario: &Scenario, quota: Quota, whose: &str) -> String {
    match quota.of {
        Some(formation) if scenario.members(formation).count() == usize::from(quota.units) => {
            format!("all of {}", scenario.formation(formation).name)
        }
        Some(formation) => format!("{} of {}", count(quota.units, "unit"), scenario.formation(formation).name),
        None => count(quota.units, &format!("{whose}unit")),
    }
}

/// To follow "must".
pub fn aim(scenario: &Scenario, aim: &Aim) -> String {
    match aim {
        Aim::Hold(objectives) => format!("hold {} at the end", ground(scenario, objectives)),
        Aim::Exit { quota, .. } => format!("get {} out by the exit", share(scenario, *quota, "")),
        Aim::Destroy(quota) => format!("destroy {}", share(scenario, *quota, "enemy ")),
    }
}

/// As few words as will do, with how far it has got.
pub fn aim_in_brief(position: &Position, victory: &Victory) -> String {
    let scenario = position.scenario();
    let (done, needed) = position.progress(victory);
    let body = |quota: &Quota| match quota.of {
        Some(formation) => format!("of {}", scenario.formation(formation).name),
        None => if needed == 1 { "unit" } else { "units" }.into(),
    };
    match &victory.aim {
        Aim::Hold(objectives) if needed <= 2 => format!("hold {}", ground(scenario, objectives)),
        Aim::Hold(_) => format!("hold {needed} objectives ({done} held)"),
        Aim::Exit { quota, .. } => format!("get {needed} {} out ({done} so far)", body(quota)),
        Aim::Destroy(quota) => format!("destroy {needed} {} ({done} so far)", body(quota)),
    }
}

/// Whether both sides need just the same objective, and one of them has it from the start.
fn is_sure_to_be_held(scenario: &Scenario) -> bool {
    let is_all_they_need = |index| {
        Side::BOTH.into_iter().all(|side| scenario.mission.aims_of(side).any(|aim| *aim == Aim::Hold(vec![index])))
    };
    scenario.objectives.iter().zip(0..).any(|(objective, index)| objective.holder.is_some() && is_all_they_need(index))
}

/// Every way in which the side can win, as one sentence.
pub fn task(scenario: &Scenario, side: Side) -> String {
    let mission = &scenario.mission;
    let lasting = match mission.otherwise {
        Some(winner) if winner != side => None,
        Some(_) if mission.aims_of(side.enemy()).next().is_some() => Some("deny the enemy until nightfall"),
        Some(_) => Some("last until nightfall"),
        None if is_sure_to_be_held(scenario) => None,
        None => Some("lead on points if nothing else has decided by nightfall"),
    };
    let aims = mission.aims_of(side).map(|it| aim(scenario, it));
    let ways: Vec<String> = aims.chain(lasting.map(String::from)).chain(["break the enemy".into()]).collect();
    format!("{} must {}.", capitalised(&scenario.armies[side].name), ways.join(", or "))
}

/// How a battle that the mission decided was won.
pub(super) fn outcome(position: &Position) -> Option<String> {
    let scenario = position.scenario();
    let (side, line) = position.mission_verdict()?;
    let winner = position.army_name(side);
    let end = if position.turn >= scenario.rounds { "Night fell" } else { "The battle ended" };
    Some(match line.map(|victory| &victory.aim) {
        Some(Aim::Hold(objectives)) => format!("{end} with {winner} holding {}.", ground(scenario, objectives)),
        Some(Aim::Exit { quota, .. }) => format!("{} got {} away.", capitalised(winner), share(scenario, *quota, "")),
        Some(Aim::Destroy(quota)) => {
            format!("{} destroyed {}.", capitalised(winner), share(scenario, *quota, "enemy "))
        }
        None => match scenario.mission.aims_of(side.enemy()).next() {
            Some(failed) => {
                let failed = aim(scenario, failed);
                let failed = failed.trim_end_matches(" at the end");
                format!("{end}, and {winner} won: {} had failed to {failed}.", position.army_name(side.enemy()))
            }
            None => format!("{end} with {winner} still in the field."),
        },
    })
}

/// "from round 3, on 4 or more"
pub fn when(arrival: &Arrival) -> String {
    match arrival.on.filter(|&needs| needs > 1) {
        Some(needs) => format!("from round {}, on {}", arrival.round, score(needs)),
        None => format!("in round {}", arrival.round),
    }
}

/// The formations that are still to come, in the order of the file.
pub fn awaited(position: &Position) -> impl Iterator<Item = (FormationId, &Arrival)> {
    let scenario = position.scenario();
    let listed = Side::BOTH.into_iter().flat_map(|side| scenario.formations_of(side)).filter(|&id| position.awaits(id));
    listed.filter_map(|id| Some((id, scenario.formation(id).posting.arrival.as_ref()?)))
}

pub fn arrival(scenario: &Scenario, id: FormationId, arrival: &Arrival) -> String {
    let formation = scenario.formation(id);
    let guise = if formation.posting.guise == Guise::Open { "" } else { ", hidden" };
    let place = match arrival.entries.len() {
        1 => "at its entry".into(),
        entries => format!("at one of {entries} entries"),
    };
    format!(
        "{} ({}{guise}): due {}, {place}.",
        formation.name,
        count(scenario.members(id).count(), "unit"),
        when(arrival)
    )
}

/// All that both sides know of a side's plans, a sentence each.
pub fn intelligence(position: &Position, side: Side) -> Vec<String> {
    let scenario = position.scenario();
    let postings = || scenario.formations_of(side).map(|id| scenario.formation(id));
    let names = |wanted: Vec<&str>| Some(listed(wanted, "and")).filter(|names| !names.is_empty());
    let by_lot = postings().filter(|it| !it.posting.places.is_empty() && it.posting.guise == Guise::Open);
    let in_secret = postings().filter(|it| it.posting.directives.len() > 1);
    let arrivals = awaited(position).filter(|&(id, _)| scenario.formation(id).side == side);
    let lines = [
        hidden(position, side),
        names(by_lot.map(|it| &*it.name).collect()).map(|names| format!("Placed by lot: {names}.")),
        names(in_secret.map(|it| &*it.name).collect())
            .map(|names| format!("Under the computer, secret orders by lot: {names}.")),
        scenario.armies[side].zone.map(|_| "It may deploy before the first card.".into()),
    ];
    arrivals.map(|(id, it)| arrival(scenario, id, it)).chain(lines.into_iter().flatten()).collect()
}

/// What a cell is for, in a mission.
pub fn landmarks(position: &Position, cell: Cell) -> Vec<String> {
    let scenario = position.scenario();
    let has_an_exit = |&side: &Side| scenario.mission.exits_of(side).any(|(_, cells)| cells.contains(&cell));
    let exits =
        Side::BOTH.into_iter().filter(has_an_exit).map(|side| format!("an exit for {}", position.army_name(side)));
    let entries = awaited(position).filter(|(_, arrival)| arrival.entries.contains(&cell));
    exits
        .chain(entries.map(|(id, arrival)| format!("an entry for {} {}", scenario.formation(id).name, when(arrival))))
        .collect()
}

pub fn hidden(position: &Position, side: Side) -> Option<String> {
    let markers = position.markers(side).count();
    let real = (position.chance_of_troops(side) * markers as f32).round() as usize;
    (markers > 0).then(|| {
        format!(
            "{} on the table, with troops under {}.",
            count(markers, "marker"),
            if real == 0 { "none".into() } else { real.to_string() }
        )
    })
}

pub fn how_markers_are_found() -> String {
    format!(
        "Troops turn over a marker that they can see within {} cells, or {} if it is in cover. Scouts do so at {} and {}.",
        OF_THE_LINE.in_the_open, OF_THE_LINE.in_cover, OF_SCOUTS.in_the_open, OF_SCOUTS.in_cover
    )
}

pub fn how_markers_attack() -> String {
    format!(
        "A marker moves as foot, and neither attacks nor is attacked. Its own side may turn it over for nothing. Within \
         {SURPRISE_RANGE} cells of the enemy that is a surprise, and gives +2 to its first volley, or its first melee if it has no firearms."
    )
}
