//! What a judgement reads of a whole army, of the clock and of the cards.

use super::{Kind, Part, sign, units::Survey};
use crate::{
    ai::regular::{self, Appraisal},
    rules::{
        battle::BattleState,
        cards::PackId,
        command::Question,
        position::{Position, Tariff},
        sequence::{CardLuck, FurtherEnding},
        side::Side,
    },
};

pub const CIRCUMSTANCES: usize = 20;
pub const INPUTS: usize = 10;

/// Until nightfall, or until the last Joker is to be expected.
pub fn rounds_left(position: &Position) -> f32 {
    let cards_a_round = position.cards_a_round().map(|cards| cards as f32);
    let gone = cards_a_round.map_or(0.5, |cards| position.cards_this_round as f32 / cards);
    let until_dark = f32::from(position.scenario().rounds.saturating_sub(position.turn)) + (1.0 - gone).max(0.0);
    let has_jokers = position.setup.properties().ends_with_a_joker;
    let (Some(FurtherEnding::LastJoker { jokers, .. }), Some(pack), Some(cards_a_round)) =
        (has_jokers.then(|| position.further_ending()).flatten(), position.pack(PackId::Main), cards_a_round)
    else {
        return until_dark;
    };
    let unseen = pack.unseen.len() as f32;
    let cards = match jokers {
        0..=2 => (unseen + 1.0) * f32::from(jokers) / f32::from(jokers + 1),
        _ => unseen + pack.size() as f32 * (f32::from((jokers - 1) / 2) - 1.0 / 3.0),
    };
    until_dark.min(cards / cards_a_round)
}

/// Of the unseen cards of a pack that both sides share, how many more are red's than black's, from −1 to 1.
pub fn reds_share_of_the_pack(position: &Position) -> f32 {
    let unseen = position.pack(PackId::Main).map_or(&[][..], |pack| &pack.unseen);
    if position.setup.properties().card_luck != CardLuck::Owning {
        return 0.0;
    }
    let owners = unseen.iter().filter_map(|&card| position.setup.owner_of(card));
    owners.map(sign).sum::<f32>() / (unseen.len() + 1) as f32
}

pub fn circumstances(battle: &BattleState, side: Side, rounds_left: f32, reds_share: f32) -> [f32; CIRCUMSTANCES] {
    let position = battle.position();
    let properties = position.setup.properties();
    let worn = |side: Side| f32::from(position.losses[side].total()) / f32::from(position.breaking_losses(side));
    let lead = position.score(side) as f32 - position.score(side.enemy()) as f32;
    let decision = battle.decision();
    let picker = decision.filter(|decision| decision.question == Question::WhoActs).map(|decision| decision.side);
    let mover = decision.map(|it| it.side).or_else(|| position.active.first().map(|&unit| position.unit(unit).side));
    let ours_or_theirs = |whose: Option<Side>| whose.map_or(0.0, |whose| if whose == side { 1.0 } else { -1.0 });
    [
        1.0,
        rounds_left.min(8.0) / 4.0 - 1.0,
        1.0 / (1.0 + rounds_left * rounds_left),
        2.0 * worn(side) - 0.7,
        2.0 * worn(side.enemy()) - 0.7,
        (3.0 * lead / f32::from(position.starting_strength[side])).clamp(-1.5, 1.5),
        ours_or_theirs(position.would_win()),
        position.scenario().mission.is_set().into(),
        (!position.tests_nerve()).into(),
        properties.acts_in_groups.into(),
        properties.spends_points.into(),
        properties.fires_freely.into(),
        properties.tests_morale_first.into(),
        (properties.card_luck == CardLuck::MovingOn).into(),
        (battle.tariff() == Some(Tariff::FireOnly)).into(),
        ours_or_theirs(picker),
        ours_or_theirs(mover)
            * f32::from(properties.round == crate::rules::sequence::Round::ItsOwnTurn && !properties.spends_points),
        2.0 * sign(side) * reds_share,
        position.cards_a_round().map_or(0.0, |cards| position.cards_this_round as f32 / cards as f32 - 0.5),
        (position.spent[side] | position.spent[side.enemy()]).into(),
    ]
}

pub fn read(appraisal: &Appraisal, survey: &Survey) -> Part {
    let position = appraisal.position;
    let side = appraisal.side;
    let start = f32::from(position.starting_strength[side]);
    let to_come = match position.setup.is_pitched {
        true => 0,
        false => position.scenario().regiments(side).filter(|&unit| position.is_to_come(unit)).count(),
    };
    let troops = appraisal.friends.len().max(1) as f32;
    let inputs: [f32; INPUTS] = [
        survey.best_prospects[0],
        survey.best_prospects[1],
        position.spent[side].into(),
        position.is_giving_way(side).into(),
        regular::mission_standing(position, side),
        to_come as f32 / 4.0,
        start.min(150.0) / 75.0 - 1.0,
        3.0 * appraisal.friends.iter().filter(|friend| friend.is_in_disorder).count() as f32 / troops,
        position.chiefs[side].is_none().into(),
        survey.about_to_fall / 2.0,
    ];
    Part::new(Kind::Army, side, 2.0, inputs)
}
