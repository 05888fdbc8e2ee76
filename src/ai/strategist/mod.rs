//! The computer on a campaign's map.

mod odds;
mod outlook;
mod plans;
mod ruses;
mod search;
mod sketch;

use outlook::{Generalship, Outlook};
use plans::WORTH_DOING;
use sketch::{Sketch, Step};

use crate::rules::{
    campaign::{CampaignCommand, CampaignQuestion, CampaignView},
    dealer::Generator,
    side::Side,
};

/// In towns.
const A_CARD_TURNED: f32 = 0.15;

pub fn choose(campaign: CampaignView, searches: bool, generator: &mut Generator) -> Option<CampaignCommand> {
    let (side, question) = campaign.decision()?;
    let sketch = Sketch::of(campaign);
    let outlook = Outlook::of(campaign.situation(), if searches { Generalship::VETERAN } else { Generalship::REGULAR });
    match question {
        CampaignQuestion::WhereToMarch => Some(march(campaign, side, (&sketch, &outlook), searches, generator)),
        CampaignQuestion::WhomToFight => campaign.legal_commands().into_iter().min_by_key(|command| match *command {
            CampaignCommand::Attack { enemy, .. } => Some(campaign.situation().division(enemy).strength()),
            _ => None,
        }),
        CampaignQuestion::WhatToDisband => {
            let without = sketch.army(side).map(|corps| {
                let mut after = sketch.clone();
                after.remove(corps.piece);
                after.reserves[side] += corps.strength + corps.owed;
                (outlook.worth(&after, side) - 0.1 * corps.strength, corps.piece)
            });
            without.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, piece)| CampaignCommand::Disband(piece))
        }
    }
}

fn march(
    campaign: CampaignView,
    side: Side,
    (sketch, outlook): (&Sketch, &Outlook),
    searches: bool,
    generator: &mut Generator,
) -> CampaignCommand {
    let situation = campaign.situation();
    let mut plans = Vec::new();
    for corps in sketch.army(side) {
        plans.extend(outlook.plans_towards(sketch, corps, campaign.squares_for(corps.piece)));
    }
    // The sketch leaves out its own dummies, on which it cannot stop either.
    plans.retain(|plan| plan.step.route.last().is_none_or(|&end| situation.at(end).is_none()));
    // Under initiative packs only a march turns a card, and only cards bring its men back.
    if situation.theatre.moves_by_initiative() && sketch.army(side).any(|corps| corps.owed > 0.0) {
        plans.iter_mut().filter(|plan| !plan.brings_battle).for_each(|plan| plan.gain += A_CARD_TURNED);
    }
    plans.iter_mut().for_each(|plan| plan.gain += WORTH_DOING * generator.fraction());
    let ranked = plans::ranked(&plans);
    let plan = match campaign.grant().filter(|_| searches) {
        Some(grant) => search::best(sketch, outlook, grant, &ranked),
        None => ranked.first().copied(),
    };
    let step = plan.map(|plan| &plan.step);
    let ruse = ruses::choose(campaign, side, (sketch, outlook), step, generator);
    ruse.or_else(|| command(sketch, step?)).unwrap_or(CampaignCommand::End)
}

fn command(sketch: &Sketch, step: &Step) -> Option<CampaignCommand> {
    let formation = step.piece;
    match step.route.last() {
        Some(&to) => Some(CampaignCommand::March { formation, to }),
        None => sketch.clone().march(step).first().map(|&enemy| CampaignCommand::Attack { formation, enemy }),
    }
}
