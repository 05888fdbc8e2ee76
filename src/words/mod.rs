//! The game in words.

mod card_count;
mod diary;
mod dispatch;
mod gunnery;
mod history;
pub mod mission;
mod motives;
mod phrase;
pub mod stakes;
pub mod standing;
mod topics;
pub mod war;

pub use crate::rules::prose::{capitalised, count, listed, signed};
pub use card_count::{CardCount, card_count};
pub use diary::{campaign_outcome, diary_entry, formation_name, on_a_table, past_battle};
pub use dispatch::{Dispatch, dispatch, shot_result};
pub use gunnery::{deck_contents, what_could_stop_it, why_it_ended};
pub use history::{diary, rounds};
pub use motives::{advice, reason};
pub use phrase::Phrase;
pub use topics::{Paragraph, SampleShot, Section, in_brief, sections, topics, turn_steps};

use crate::rules::{event::Ending, position::Position};

/// To the nearest whole number, except that only the certain is 0% or 100%.
pub fn percent(chance: impl Into<f64>) -> String {
    match chance.into() * 100.0 {
        rare if rare > 1e-9 && rare < 0.5 => "<1%".into(),
        usual if (99.5..100.0 - 1e-4).contains(&usual) => ">99%".into(),
        other => format!("{other:.0}%"),
    }
}

/// How the battle ended, once it has.
pub fn outcome(position: &Position) -> Option<String> {
    let outcome = position.outcome?;
    let name = |side| &position.scenario().armies[side].name;
    Some(match (outcome.winner, outcome.reason) {
        (_, Ending::Mission) => mission::outcome(position)?,
        (Some(side), Ending::Broken) => {
            format!("The army of {} broke, and {} held the field.", name(side.enemy()), name(side))
        }
        (None, Ending::Broken) => "Both armies broke, and neither held the field.".into(),
        (Some(side), Ending::BrokeOff) => {
            format!("The army of {} broke off, and {} held the field.", name(side.enemy()), name(side))
        }
        (None, Ending::BrokeOff) => "Both armies broke off, and neither held the field.".into(),
        (Some(side), Ending::Spent) => format!(
            "The army of {} gave way, spent and behind by {} points to {}, and {} held the field.",
            name(side.enemy()),
            position.score(side.enemy()),
            position.score(side),
            name(side)
        ),
        (winner, reason) => {
            let end = if reason == Ending::Joker { "The last Joker ended the battle" } else { "Night fell" };
            match winner {
                Some(side) => format!(
                    "{end} with {} ahead, by {} points to {}.",
                    name(side),
                    position.score(side),
                    position.score(side.enemy())
                ),
                None => format!("{end} with honours even."),
            }
        }
    })
}
