//! Moving dummies, so that they look like the troops.

use super::{
    outlook::Outlook,
    sketch::{Sketch, Step},
};
use crate::rules::{
    campaign::{CampaignCommand, CampaignView, DivisionId},
    dealer::Generator,
    side::Side,
};

/// In towns, for each square between a dummy and its troops, up to `FAR_APART`.
const MISLEADING: f32 = 0.03;
const FAR_APART: u8 = 4;

/// A dummy's move that should come before `intended`. Half the time a dummy goes first and pays, so that the order of
/// the two says nothing. Otherwise it uses the squares that its troops have paid for.
pub fn choose(
    campaign: CampaignView,
    side: Side,
    thinking: (&Sketch, &Outlook),
    intended: Option<&Step>,
    generator: &mut Generator,
) -> Option<CampaignCommand> {
    let situation = campaign.situation();
    let theatre = &situation.theatre;
    let grant = campaign.grant().filter(|_| theatre.hides_movement())?;
    let known = campaign.whereabouts();
    let mut dummies = situation.pieces(side).filter(|&piece| known.is_dummy(piece, theatre));
    let catching_up = dummies.find_map(|dummy| {
        let troops = theatre.twin_of(dummy)?;
        let owed = if grant.done.contains(&troops) && grant.squares.is_none() { 1 } else { grant.in_hand(dummy) };
        let to = likeliest(campaign, thinking, (dummy, troops), 1..=owed.min(campaign.squares_for(dummy)), None)?;
        Some(CampaignCommand::March { formation: dummy, to })
    });
    catching_up.or_else(|| {
        let step = intended.filter(|step| !step.route.is_empty() && grant.in_hand(step.piece) == 0)?;
        let stays_hidden = !step.route.iter().any(|&cell| situation.gives_away(cell, side));
        (stays_hidden && generator.below(2) == 0).then_some(())?;
        let dummy = theatre.twin_of(step.piece).unwrap_or(step.piece);
        let to = likeliest(campaign, thinking, (dummy, step.piece), step.cost()..=step.cost(), Some(step))?;
        let command = match theatre.is_marker(dummy) {
            true => CampaignCommand::March { formation: dummy, to },
            false => CampaignCommand::Feint { formation: dummy, to },
        };
        campaign.check(command).is_ok().then_some(command)
    })
}

/// Where the troops would go from the dummy's square, without being seen.
fn likeliest(
    campaign: CampaignView,
    (sketch, outlook): (&Sketch, &Outlook),
    (dummy, troops): (DivisionId, DivisionId),
    squares: std::ops::RangeInclusive<u8>,
    intended: Option<&Step>,
) -> Option<crate::rules::board::Cell> {
    let situation = campaign.situation();
    let real = *sketch.find(troops)?;
    let truly_at = intended.and_then(|step| step.route.last().copied()).unwrap_or(real.cell);
    let mut pretence = sketch.clone();
    let pretender = pretence.corps.iter_mut().find(|corps| corps.piece == troops)?;
    pretender.cell = situation.division(dummy).cell;
    let pretender = *pretender;
    let steps = pretence.steps(&pretender, *squares.end()).into_iter().filter(|step| {
        let is_unseen = !step.route.iter().any(|&cell| situation.gives_away(cell, real.side));
        let is_free = step.route.last().is_some_and(|&end| end != truly_at && situation.at(end).is_none());
        squares.contains(&step.cost()) && is_unseen && is_free
    });
    let ends = outlook.plans(&pretence, real.side, steps).into_iter().filter_map(|plan| {
        let end = *plan.step.route.last()?;
        Some((plan.gain + MISLEADING * f32::from(sketch.theatre.distance(end, truly_at).min(FAR_APART)), end))
    });
    ends.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, end)| end)
}
