//! A campaign's battles before and after, and who is winning the war.

use super::{Phrase, capitalised, count, formation_name, listed, on_a_table, outcome, stakes::Stake};
use crate::rules::{
    board::Terrain,
    campaign::{Encounter, Fought, Meeting, Situation, Theatre},
    side::Side,
};

/// "1st Division (15), and 2nd Division (9) if it comes"
pub fn force(situation: &Situation, meeting: &Meeting, side: Side) -> String {
    let formation = |id| format!("{} ({})", formation_name(&situation.theatre, id), situation.division(id).strength());
    let help = meeting.helpers[side].map(|id| format!(", with {} marching to the guns", formation(id)));
    formation(meeting.principal(side)) + &help.unwrap_or_default()
}

pub fn ground(theatre: &Theatre, meeting: &Meeting) -> String {
    let half = |side: Side| {
        let square = meeting.squares[side];
        let cover = match theatre.map.terrain(square) {
            Terrain::Wood => Some("woods"),
            Terrain::Marsh => Some("marsh"),
            Terrain::Field => Some("crops"),
            _ => None,
        };
        let town = theatre.town_at(square).filter(|_| side == meeting.defending_side());
        let town = town.map(|_| if meeting.encounter == Encounter::Storm { "a town behind works" } else { "a town" });
        let hills = (theatre.map.height(square) > 0).then_some("hills");
        listed([town, hills, cover].into_iter().flatten(), "and")
    };
    let halves = [("defender", meeting.defending_side()), ("attacker", meeting.attacking_side)];
    let features = halves.into_iter().map(|(who, side)| (who, half(side))).filter(|(_, ground)| !ground.is_empty());
    let mut sentences: Vec<String> = features.map(|(who, ground)| format!("The {who} has {ground}.")).collect();
    if meeting.squares.0.into_iter().any(|cell| theatre.is_on_a_river(cell)) {
        sentences.push("A river lies between the armies.".into());
    }
    if sentences.is_empty() { "The ground is mostly open.".into() } else { sentences.join(" ") }
}

pub fn task(meeting: &Meeting) -> &'static str {
    match meeting.encounter {
        Encounter::Pitched => "It is a pitched battle, and a draw is the attacker's loss.",
        Encounter::Rearguard => "The defender is weak, and only delays. The attacker must get past before dark.",
        Encounter::Crossing => "The attacker must cross, and hold the far bank at nightfall.",
        Encounter::Storm => "The attacker must hold the town at nightfall.",
    }
}

/// What the map makes of this side's victory.
pub fn consequence(theatre: &Theatre, meeting: &Meeting, winner: Side) -> String {
    let loser = winner.enemy();
    let town = theatre.town_at(meeting.field()).filter(|_| winner == meeting.attacking_side);
    let town = town.map(|town| match theatre.yields_to_the_victor(town.cell, loser) {
        true => format!(" {} goes to {}.", town.name, theatre.nations[winner].name),
        false => format!(" The winner stays put, so {} is not taken until he marches in.", town.name),
    });
    format!("The loser falls back a square, if he can.{}", town.unwrap_or_default())
}

/// Who won, and why.
pub fn how_it_went(theatre: &Theatre, battle: &Fought) -> String {
    let winner = capitalised(&theatre.nations[battle.winner].name);
    let Some(position) = battle.record.as_ref().map(|record| record.battle().position()) else {
        return format!("{winner} won the battle{}.", battle.table.as_deref().map(on_a_table).unwrap_or_default());
    };
    let is_drawn = position.outcome.is_some_and(|outcome| outcome.winner.is_none());
    outcome(position).unwrap_or_default() + if is_drawn { " A draw is the attacker's loss." } else { "" }
}

/// "1st Division lost 4"
pub fn losses(theatre: &Theatre, battle: &Fought, side: Side) -> String {
    let present = battle.losses.iter().filter(|&&(id, _)| theatre.division(id).side == side);
    listed(present.map(|&(id, lost)| format!("{} lost {lost}", formation_name(theatre, id))), "and")
}

/// Who is ahead, and then each way in which the war can end.
pub fn stakes(situation: &Situation) -> Vec<Stake> {
    let theatre = &situation.theatre;
    let name = |side: Side| capitalised(&theatre.nations[side].name);
    let stake = |brief: Phrase, in_full: &str, is_near| Stake { brief, in_full: in_full.into(), is_near };
    let towns = situation.lead_in_towns();
    let turns_left = theatre.turns.saturating_sub(situation.turn) + 1;
    let time = if turns_left == 1 { "after this turn".into() } else { format!("in {turns_left} turns") };
    let besieger = Side::BOTH.into_iter().find(|&side| situation.occupies_enemy_capital(side));
    let capital =
        besieger.map_or("a capital held for a turn".into(), |side| Phrase::badged(side, "is in the enemy's capital"));
    let capital = stake(
        capital,
        "A side wins if it has a formation in the enemy's capital from a turn's start to its end.",
        besieger.is_some(),
    );
    let Some(needed) = theatre.advantage_to_win() else {
        let lead = towns.map_or("Towns level".into(), |(side, by)| {
            Phrase::badged(side, format!("{} ahead by {}", name(side), count(by, "town")))
        });
        let rule = "Whoever holds more towns after the last turn wins.";
        return vec![stake(lead, rule, false), stake(time.into(), rule, turns_left == 1), capital];
    };
    let leader = situation.side_with_the_advantage();
    let lead = leader.map_or("No advantage".into(), |side| {
        Phrase::badged(side, format!("Advantage {} to {}", situation.advantage[side], theatre.nations[side].name))
    });
    let trend = match towns {
        None => ", with towns level".into(),
        Some((side, by)) if leader == Some(side) => format!(", growing by {by} a turn"),
        Some((_, by)) if leader.is_some() => format!(", shrinking by {by} a turn"),
        Some((side, by)) => format!(", but {} will gain {by} this turn", theatre.nations[side].name),
    };
    let rule = "As each turn ends, a side gains a point of advantage for each town that it has more than the enemy. Its \
                points cancel his first.";
    let is_near = towns
        .is_some_and(|(side, by)| situation.advantage[side] + 2 * by >= needed + situation.advantage[side.enemy()]);
    vec![
        stake(lead.then(trend), rule, false),
        stake(format!("at advantage {needed}").into(), "At this advantage the enemy sues for peace.", is_near),
        stake(time.into(), "After the last turn, any advantage wins. With none, more towns do.", turns_left == 1),
        capital,
    ]
}
