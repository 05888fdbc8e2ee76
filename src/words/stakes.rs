//! Who is winning and why, and how near each way of ending is.

use super::{Phrase, capitalised, count, mission, percent};
use crate::rules::{position::Position, sequence::FurtherEnding, setup::Aim, side::Side};

/// An army is near a mark when one good attack could take it there.
const A_FEW_FIGURES: u16 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stake {
    pub brief: Phrase,
    pub in_full: String,
    pub is_near: bool,
}

pub fn the_lead(position: &Position) -> Stake {
    if let Some((side, line)) = position.mission_verdict() {
        let army = position.army_name(side);
        let why = match line {
            Some(victory) => {
                format!("it has done what it must, to {}", mission::aim(position.scenario(), &victory.aim))
            }
            None => "the enemy has not done what he must".into(),
        };
        return Stake {
            brief: Phrase::badged(side, format!("{} would win now", capitalised(army))),
            in_full: format!("If the battle ended now, {army} would win: {why}."),
            is_near: false,
        };
    }
    let kills = |side: Side| u32::from(position.losses[side.enemy()].total().0);
    let side = position.ahead_on_points().unwrap_or(Side::Red);
    let both = |figure: &dyn Fn(Side) -> u32| format!("{}–{}", figure(side), figure(side.enemy()));
    let reasons = format!("ground {}, kills {}", both(&|side| position.objective_points(side)), both(&kills));
    let lead = position.score(side) - position.score(side.enemy());
    let brief = match position.ahead_on_points() {
        Some(_) => {
            Phrase::badged(side, format!("{} ahead by {lead} ({reasons})", capitalised(position.army_name(side))))
        }
        None => format!("Level ({reasons})").into(),
    };
    let points = |side| {
        let army = capitalised(position.army_name(side));
        format!("{army}: {} for objectives, and {} for enemy figures.", position.objective_points(side), kills(side))
    };
    Stake { brief, in_full: Side::BOTH.map(points).join("\n"), is_near: false }
}

/// What a side must do, if the battle has a mission.
pub fn task(position: &Position, side: Side) -> Option<Stake> {
    let scenario = position.scenario();
    let lines =
        || scenario.mission.victories.iter().filter(|victory| victory.side == side && position.can_be_met(victory));
    let lasting = match scenario.mission.otherwise {
        Some(winner) if winner == side => Some("hold out until night"),
        Some(_) => lines().next().is_none().then_some("break the enemy"),
        None => lines().next().is_none().then_some("lead on points"),
    };
    let ways: Vec<String> =
        lines().map(|victory| mission::aim_in_brief(position, victory)).chain(lasting.map(String::from)).collect();
    let is_one_short = |(done, needed): (usize, usize)| done > 0 && done + 1 == needed;
    scenario.mission.is_set().then(|| Stake {
        brief: Phrase::badged(side, format!("{} must {}", capitalised(position.army_name(side)), ways.join(", or "))),
        in_full: [vec![mission::task(scenario, side)], mission::intelligence(position, side)].concat().join("\n"),
        is_near: lines()
            .any(|victory| !matches!(victory.aim, Aim::Hold(_)) && is_one_short(position.progress(victory))),
    })
}

/// Every other way in which the battle can end.
pub fn endings(position: &Position) -> Vec<Stake> {
    [Some(nightfall(position)), Some(breaking(position)), giving_way(position), further_ending(position)]
        .into_iter()
        .flatten()
        .collect()
}

fn what_decides(position: &Position) -> &'static str {
    match &position.scenario().mission {
        mission if mission.otherwise.is_some() => "the mission decides",
        mission if mission.is_set() => "the mission decides, or failing that points",
        _ => "points decide",
    }
}

pub fn nightfall(position: &Position) -> Stake {
    let last = position.scenario().rounds;
    let to_go = last.saturating_sub(position.turn);
    Stake {
        brief: if to_go == 0 {
            "night after this round".into()
        } else {
            format!("night in {}", count(to_go + 1, "round")).into()
        },
        in_full: format!("Night falls after round {last}, and {}.", what_decides(position)),
        is_near: to_go == 0,
    }
}

fn breaking(position: &Position) -> Stake {
    let to_lose = |side: Side| position.breaking_losses(side).0.saturating_sub(position.losses[side].total().0);
    let about = |side| if position.guesses_strength(side) { "about " } else { "" };
    let [red, black] = Side::BOTH.map(|side| format!("{} {}{}", position.army_name(side), about(side), to_lose(side)));
    Stake {
        brief: Phrase::from("defeat after ")
            .then(Phrase::of_both(|side| format!("{}{}", about(side), to_lose(side))))
            .then(" more losses"),
        in_full: format!("An army breaks, and loses at once, on losing so many more figures: {red}, and {black}."),
        is_near: Side::BOTH.into_iter().any(|side| to_lose(side) <= A_FEW_FIGURES),
    }
}

fn giving_way(position: &Position) -> Option<Stake> {
    if position.scenario().mission.is_set() {
        return None;
    }
    let to_lose = |side: Side| Some(position.spending_losses(side)?.0.saturating_sub(position.losses[side].total().0));
    let fresh: Vec<(Side, u16)> = Side::BOTH
        .into_iter()
        .filter(|&side| !position.spent[side])
        .filter_map(|side| Some((side, to_lose(side)?)))
        .collect();
    let spent: Vec<Side> = Side::BOTH.into_iter().filter(|&side| position.spent[side]).collect();
    let giving_way = spent.iter().copied().find(|&side| position.is_giving_way(side));
    let brief = match (giving_way, &spent[..]) {
        (Some(side), _) => Phrase::badged(side, "loses this round if still behind"),
        (None, &[side]) => Phrase::badged(side, "loses any round it ends behind"),
        (None, [_, _]) => "whoever ends a round behind loses".into(),
        _ if fresh.is_empty() => return None,
        _ => {
            let after = |phrase: Phrase, &(side, left): &(Side, u16)| {
                phrase.then(" ").then(Phrase::badged(side, left.to_string()))
            };
            fresh.iter().fold(Phrase::from("or, if behind on points,"), after)
        }
    };
    let marks = fresh.iter().map(|&(side, left)| {
        format!("\nThe army of {} will be spent on losing {} more.", position.army_name(side), count(left, "figure"))
    });
    Some(Stake {
        brief,
        in_full: format!("A spent army gives way if it ends a round behind on points.{}", marks.collect::<String>()),
        is_near: !spent.is_empty() || fresh.iter().any(|&(_, left)| left <= A_FEW_FIGURES),
    })
}

fn further_ending(position: &Position) -> Option<Stake> {
    Some(match position.further_ending()? {
        FurtherEnding::LastJoker { jokers, chance } => Stake {
            brief: match jokers {
                0 | 1 => format!("last Joker: {} next card", percent(chance)).into(),
                _ => format!("after {jokers} more Jokers").into(),
            },
            in_full: format!("The last Joker ends the battle at once, and {}.", what_decides(position)),
            is_near: jokers <= 1,
        },
        FurtherEnding::BreakingOff(units) => Stake {
            brief: Phrase::from("or ").then(Phrase::of_both(|side| units[side].to_string())).then(" more units down"),
            in_full: position.setup.further_defeat()? + "\nThese are the further units that would take.",
            is_near: units.0.iter().any(|&units| units <= 1),
        },
    })
}
