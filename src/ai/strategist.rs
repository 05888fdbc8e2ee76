//! `regular` on the campaign map: it goes for towns and the enemy's capital, keeps a formation in
//! reach of its own, and fights when it expects to win or must.

use crate::rules::{
    board::Cell,
    campaign::{CampaignCommand, CampaignQuestion, CampaignView, DivisionId, Situation},
    dealer::Generator,
    side::Side,
};

const WORTH_DOING: f32 = 0.05;
/// An enemy this many squares from the capital could be in it within a card or two.
const ALARMING: u8 = 5;

pub fn choose(
    campaign: CampaignView,
    side: Side,
    question: CampaignQuestion,
    generator: &mut Generator,
) -> Option<CampaignCommand> {
    let situation = campaign.situation();
    let strength = |id| f32::from(situation.division(id).strength());
    let worth = |command| match (command, question) {
        (CampaignCommand::End, _) => WORTH_DOING,
        (CampaignCommand::Disband(id), _) => -strength(id) - if is_in_a_capital(situation, id) { 100.0 } else { 0.0 },
        (CampaignCommand::Attack { enemy, .. }, CampaignQuestion::WhomToFight) => -strength(enemy),
        (CampaignCommand::Attack { formation, .. }, _) => {
            fighting_from(situation, formation, situation.division(formation).cell, side)
        }
        (CampaignCommand::March { formation, to }, _) => {
            let squares = campaign.route(formation, to).map_or(1, |route| route.len()) as f32;
            let gain =
                standing(situation, formation, to) - standing(situation, formation, situation.division(formation).cell);
            // A little is taken off for each square, so that a King is not spent going round about.
            gain + fighting_from(situation, formation, to, side) - 0.05 * squares
        }
    };
    let weighed =
        campaign.legal_commands().into_iter().map(|command| (worth(command) + 0.04 * generator.fraction(), command));
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, command)| command)
}

fn is_in_a_capital(situation: &Situation, id: DivisionId) -> bool {
    situation.theatre.nations.0.iter().any(|nation| nation.capital == situation.division(id).cell)
}

/// A rough chance of beating this much strength.
fn chance_against(own: f32, enemy: f32) -> f32 {
    1.0 / (1.0 + ((enemy - own + 0.5) / 3.0).exp())
}

/// What the battles forced by standing in a cell are worth.
fn fighting_from(situation: &Situation, formation: DivisionId, cell: Cell, side: Side) -> f32 {
    let theatre = &situation.theatre;
    let mut own = f32::from(situation.division(formation).strength());
    let mut worth = 0.0;
    for enemy in situation.enemies_beside(cell, side).map(|id| situation.division(id)) {
        let stake = match theatre.distance(enemy.cell, theatre.nations[side].capital) {
            0 => 40.0,
            1..=2 => 4.0,
            _ if enemy.cell == theatre.nations[side.enemy()].capital => 4.0,
            _ if theatre.town_at(enemy.cell).is_some() => 1.5,
            _ => 0.6,
        };
        let chance = chance_against(own, enemy.strength().into());
        worth += chance * (2.5 + stake) - (1.0 - chance) * 2.5;
        own *= 0.7;
    }
    worth
}

/// What it is worth for the formation to be in a cell.
fn standing(situation: &Situation, formation: DivisionId, cell: Cell) -> f32 {
    let theatre = &situation.theatre;
    let division = situation.division(formation);
    let side = division.side;
    let here = division.cell;
    let [home, prize] = [side, side.enemy()].map(|side| theatre.nations[side].capital);
    let cells_of = |side| situation.army(side).map(|id| situation.division(id).cell);
    let steps = |from, to| f32::from(theatre.distance(from, to));
    if cell == prize {
        return 12.0;
    }
    // Two lone formations whose capitals are close would otherwise watch each other for ever.
    let is_alone = cells_of(side).count() == 1;
    let abroad = cells_of(side.enemy()).filter(|&enemy| !is_alone || enemy != prize);
    let threat = abroad.map(|enemy| theatre.distance(enemy, home)).min().unwrap_or(u8::MAX);
    let guard = situation.army(side).min_by_key(|&id| theatre.distance(situation.division(id).cell, home));
    if guard == Some(formation) && threat <= ALARMING.max(theatre.distance(here, home).saturating_add(1)) {
        return -1.2 * steps(cell, home);
    }
    // A town that a friend is nearer to is left to him.
    let is_for_me = |town| cells_of(side).all(|friend| steps(friend, town) >= steps(here, town));
    let towns = theatre
        .towns
        .iter()
        .zip(&situation.holders)
        .filter(|(town, holder)| **holder != Some(side) && is_for_me(town.cell));
    let goals = towns.map(|(town, _)| (town.cell, 2.0)).chain([(prize, 0.0)]);
    let goal = goals
        .min_by(|a, b| (steps(here, a.0) - a.1).total_cmp(&(steps(here, b.0) - b.1)))
        .map_or(prize, |(goal, _)| goal);
    let taken =
        theatre.towns.iter().zip(&situation.holders).any(|(town, holder)| town.cell == cell && *holder != Some(side));
    let own = f32::from(division.strength());
    let stronger = situation
        .army(side.enemy())
        .map(|id| situation.division(id))
        .filter(|enemy| theatre.map.distance(enemy.cell, cell) <= 2);
    let danger: f32 = stronger.map(|enemy| (chance_against(enemy.strength().into(), own) - 0.6).max(0.0) * 2.0).sum();
    -0.4 * steps(cell, goal) + if taken { 1.5 } else { 0.0 } - danger
}
