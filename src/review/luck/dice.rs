//! The luck of the dice.

use super::{Ledger, Matter};
use crate::{
    review::Luck,
    rules::{
        event::{Event, Test},
        position::Position,
        side::Side,
        throw::Roll,
    },
};

pub(super) fn enter(ledger: &mut Ledger, event: &Event, position: &Position) {
    let mut enter = |matter, unit, luck| ledger.enter(matter, position.unit(unit).side, luck);
    match *event {
        Event::Volley { unit, roll, .. } => enter(Matter::SmallArms, unit, passing(roll)),
        Event::Fusillade { unit, total, kills, .. } => {
            let last_figure = Luck::trial(false, f64::from(total % 100) / 100.0);
            enter(
                Matter::SmallArms,
                unit,
                Luck { actual: kills.0.into(), expected: f64::from(total) / 100.0, ..last_figure },
            );
        }
        Event::Melee { charger, defender, rolls } => {
            enter(Matter::Melee, charger, passing(rolls[0]));
            enter(Matter::Melee, defender, passing(rolls[1]));
        }
        Event::Test { unit, test, roll } => match test {
            Test::GiveGround | Test::CoverSaves | Test::Withdraw => enter(Matter::Saves, unit, passing(roll)),
            Test::LeaderFalls | Test::LeaderTaken => enter(Matter::Saves, unit, failing(roll)),
            Test::Recover | Test::Nerve | Test::Rally => enter(Matter::Morale, unit, passing(roll)),
            // Being thrown out of a melee may be a defeat or a deliverance.
            Test::Recoil => {}
        },
        Event::Contest { defender, scores: [theirs, ours], .. } => {
            enter(Matter::Saves, defender, two_dice([theirs, ours], |[theirs, ours]| ours > theirs));
        }
        Event::Morale { unit, dice, needs } => enter(Matter::Morale, unit, two_dice(dice, |[a, b]| a + b <= needs)),
        Event::Points { unit, ref dice, faces } => {
            for &score in dice {
                enter(Matter::ActionPoints, unit, Luck::draw(score.into(), (1..=faces).map(f64::from)));
            }
        }
        Event::Toss { side: winner } => {
            Side::BOTH
                .into_iter()
                .for_each(|side| ledger.enter(Matter::Tosses, side, Luck::trial(side == winner, 0.5)));
        }
        _ => {}
    }
}

fn passing(roll: Roll) -> Luck {
    Luck::draw(roll.succeeds().into(), (1..=6).map(|score| Roll { score, ..roll }.succeeds().into()))
}

fn failing(roll: Roll) -> Luck {
    Luck::trial(!roll.succeeds(), 1.0 - passing(roll).expected)
}

fn two_dice(rolled: [u8; 2], is_good: impl Fn([u8; 2]) -> bool) -> Luck {
    let throws = (1..=6).flat_map(|first| (1..=6).map(move |second| [first, second]));
    Luck::draw(is_good(rolled).into(), throws.map(|dice| is_good(dice).into()))
}
