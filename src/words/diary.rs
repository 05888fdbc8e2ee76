//! The campaign in words, in the past tense as the log is.

use super::{Dispatch, capitalised, count};
use crate::rules::{
    board::Cell,
    campaign::{Campaign, CampaignEnding, CampaignEvent, DivisionId, PastBattle, Situation, Theatre},
    side::Side,
};

/// The diary's line for an event that has just been applied, if it is worth one.
pub fn diary_entry(event: &CampaignEvent, situation: &Situation) -> Option<Dispatch> {
    let theatre = &situation.theatre;
    let name = |id| formation_name(theatre, id);
    let line = |side, text: String| Dispatch::new(Some(side), format!("{}: {text}.", situation.date()));
    let of = |id: DivisionId, deed: String| line(theatre.division(id).side, format!("{} {deed}", name(id)));
    let by = |side: Side, deed: String| line(side, format!("{} {deed}", capitalised(&theatre.nations[side].name)));
    Some(match *event {
        CampaignEvent::Start { .. } => {
            Dispatch::new(None, format!("War was declared on {} {}.", theatre.start, theatre.start.year_name()))
        }
        CampaignEvent::Joker { side, halt: halt @ 1.., .. } => {
            by(side, format!("halted on a Joker for {}", count(halt, "turn")))
        }
        CampaignEvent::Initiative(now) if now.stolen => by(now.side, "stole the initiative".into()),
        CampaignEvent::Town { town, side } => match &theatre.towns[usize::from(town)] {
            town if situation.at(town.cell).is_some() => by(side, format!("took {}", town.name)),
            town => by(side, format!("received the keys of {}, as the victor", town.name)),
        },
        CampaignEvent::Battle { attacker, defender, winner, ref losses, ref table, .. } => {
            let lost = |id: DivisionId| losses.get(&id.0.to_string()).copied().unwrap_or_default();
            let result =
                if theatre.division(attacker).side == winner { "attacked and beat" } else { "attacked and lost to" };
            let battle = situation.meeting?.title(theatre) + &table.as_deref().map(on_a_table).unwrap_or_default();
            let deed = format!("{result} {}, losing {} to their {}", name(defender), lost(attacker), lost(defender));
            line(theatre.division(attacker).side, format!("{battle}. {} {deed}", name(attacker)))
        }
        CampaignEvent::Support { formation, losses, .. } => {
            of(formation, format!("marched to the guns, and lost {}", count(losses, "figure")))
        }
        CampaignEvent::Retreat { formation, side, from, .. } => {
            let kept = theatre.town_at(from).filter(|_| {
                let has_attacked = situation.meeting.is_some_and(|meeting| meeting.attacker == formation);
                has_attacked || !theatre.yields_to_the_victor(from, side)
            });
            let kept = kept.map(|town| format!(" from {}, which the enemy must still march into", town.name));
            of(formation, format!("retreated{}", kept.unwrap_or_default()))
        }
        CampaignEvent::Reveal { formation, at } => of(formation, format!("showed itself {}", whereabouts(theatre, at))),
        CampaignEvent::Commander { formation } => of(formation, "received a new general".into()),
        CampaignEvent::Recover { formation, sp, .. } => of(formation, format!("got back {}", count(sp, "figure"))),
        CampaignEvent::Recruit { side, dice: [a, b] } => by(side, format!("raised {}", count(a + b, "recruit"))),
        CampaignEvent::Disband { formation } => of(formation, "disbanded into the pool".into()),
        CampaignEvent::Surrender { formation } => of(formation, "had no retreat, and surrendered".into()),
        CampaignEvent::WipedOut { formation } => of(formation, "perished to the last man".into()),
        CampaignEvent::End(_) => Dispatch::new(None, campaign_outcome(situation)?),
        _ => return None,
    })
}

/// Both armies may have a 2nd Division.
pub fn formation_name(theatre: &Theatre, piece: DivisionId) -> String {
    let division = theatre.division(piece);
    match theatre.divisions.iter().any(|other| other.name == division.name && other.side != division.side) {
        true => format!("{} of {}", division.name, theatre.nations[division.side].name),
        false => division.name.clone(),
    }
}

/// To follow the name of a battle.
pub fn on_a_table(place: &str) -> String {
    if place.is_empty() { ", fought on a real table".into() } else { format!(", fought on a real table ({place})") }
}

fn whereabouts(theatre: &Theatre, cell: Cell) -> String {
    let nearest = theatre.towns.iter().min_by_key(|town| theatre.map.distance(town.cell, cell));
    nearest.map(|town| format!("{} {}", if town.cell == cell { "at" } else { "near" }, town.name)).unwrap_or_default()
}

pub fn past_battle(campaign: &Campaign, battle: &PastBattle) -> String {
    let scenario = battle.record.battle().position().scenario();
    let result = match campaign.events().get(battle.at) {
        Some(&CampaignEvent::Battle { winner, .. }) => format!(", won by {}", scenario.armies[winner].name),
        _ => String::new(),
    };
    format!("{}: {}{result}.", scenario.subtitle, scenario.title)
}

pub fn campaign_outcome(situation: &Situation) -> Option<String> {
    let outcome = situation.outcome?;
    let Some(side) = outcome.winner else { return Some("Peace was made, with the towns evenly shared.".into()) };
    let winner = capitalised(&situation.theatre.nations[side].name);
    let loser = &situation.theatre.nations[side.enemy()].name;
    Some(match outcome.reason {
        CampaignEnding::Capital => format!("{winner} held the capital of {loser} for a full turn."),
        CampaignEnding::Destroyed => format!("{winner} destroyed the last formation of {loser}."),
        CampaignEnding::Peace => {
            let advantage = situation.advantage[side];
            match situation.theatre.advantage_to_win().is_some_and(|needed| advantage >= needed) {
                true => format!(
                    "{winner} held more towns for long enough to gain an advantage of {advantage}, and {loser} sued for peace."
                ),
                false => format!(
                    "Time ran out. {winner} had held more towns through the war, and made peace with an advantage of {advantage}."
                ),
            }
        }
        CampaignEnding::Towns => {
            format!(
                "{winner} made peace holding {} to {}.",
                count(situation.towns_held(side), "town"),
                situation.towns_held(side.enemy())
            )
        }
    })
}
