//! The campaign in words, in the past tense as the log is.

use super::{Dispatch, capitalised, count};
use crate::rules::{
    campaign::{Campaign, CampaignEnding, CampaignEvent, DivisionId, PastBattle, Situation, Theatre},
    side::Side,
};

/// The diary's line for an event that has just been applied, if it is worth one.
pub fn diary_entry(event: &CampaignEvent, situation: &Situation) -> Option<Dispatch> {
    let theatre = &situation.theatre;
    let name = |id: DivisionId| &theatre.division(id).name;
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
        CampaignEvent::Town { town, side } => by(side, format!("took {}", theatre.towns[usize::from(town)].name)),
        CampaignEvent::Battle { attacker, defender, winner, ref losses, .. } => {
            let lost = |id: DivisionId| losses.get(&id.0.to_string()).copied().unwrap_or_default();
            let result =
                if theatre.division(attacker).side == winner { "attacked and beat" } else { "attacked and lost to" };
            let enemy = with_nation(theatre, defender);
            of(attacker, format!("{result} {enemy}, losing {} to their {}", lost(attacker), lost(defender)))
        }
        CampaignEvent::Retreat { formation, .. } => of(formation, "retreated".into()),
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
pub fn with_nation(theatre: &Theatre, formation: DivisionId) -> String {
    let division = theatre.division(formation);
    format!("{} of {}", division.name, theatre.nations[division.side].name)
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
        CampaignEnding::Towns => {
            format!(
                "{winner} made peace holding {} to {}.",
                count(situation.towns_held(side), "town"),
                situation.towns_held(side.enemy())
            )
        }
    })
}
