//! An event as a line of the log. The past tense, with no "was" or "its", suits "Dragoons" and "Battery" alike.

use super::{capitalised, count, outcome, phrase::mentions};
use crate::rules::{
    condition::Condition,
    event::{Cause, Cut, Event, Initiative, Test},
    gun::{Shot, ShotOutcome},
    ids::UnitId,
    position::Position,
    side::Side,
    throw::Roll,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dispatch {
    /// Whose doing, or whose misfortune, it is.
    pub side: Option<Side>,
    pub text: String,
    /// Those that it names, in that order.
    pub units: Vec<UnitId>,
}

impl Dispatch {
    pub fn new(side: Option<Side>, text: String) -> Self {
        Self { side, text, units: Vec::new() }
    }

    pub fn phrase(&self, position: &Position) -> super::Phrase {
        super::Phrase::naming(&self.text, &self.units, position)
    }

    /// For where no badge can be drawn.
    pub fn with_armies_named(mut self, position: &Position) -> Self {
        for (at, unit) in mentions(&self.text, &self.units, position).into_iter().rev() {
            self.text.replace_range(at, &position.scenario().distinct_name(unit));
        }
        self
    }
}

/// The line for an event that has just been applied to `position`, if it is worth one.
pub fn dispatch(event: &Event, position: &Position) -> Option<Dispatch> {
    sentence(event, position).map(|line| Dispatch { units: [line.units, others_named(event)].concat(), ..line })
}

/// The units that an event's line names after its subject.
fn others_named(event: &Event) -> Vec<UnitId> {
    match *event {
        Event::Play { target, .. }
        | Event::Fusillade { target, .. }
        | Event::Volley { target, .. }
        | Event::Charge { target, .. }
        | Event::Hide { marker: target, .. }
        | Event::Reveal { unit: Some(target), .. }
        | Event::Melee { defender: target, .. }
        | Event::Steady { unit: target, leader: Some(_) }
        | Event::Succeed { fallen: target, heir: Some(_) } => vec![target],
        Event::Shot(ref shot) => {
            let strayed_onto = shot.struck.filter(|_| shot.outcome == ShotOutcome::Wide);
            [shot.target].into_iter().chain(strayed_onto).chain(shot.grazed.iter().copied()).collect()
        }
        _ => Vec::new(),
    }
}

fn sentence(event: &Event, position: &Position) -> Option<Dispatch> {
    let name = |unit: UnitId| &position.spec(unit).name;
    let of = |unit: UnitId, deed: String| Dispatch {
        side: Some(position.unit(unit).side),
        text: format!("{} {deed}.", name(unit)),
        units: vec![unit],
    };
    let by = |side: Side, deed: String| {
        Dispatch::new(Some(side), format!("{} {deed}.", capitalised(position.army_name(side))))
    };
    let plain = |text: String| Dispatch::new(None, text);
    Some(match *event {
        Event::Turn { turn } => plain(format!("Round {turn} of {}.", position.scenario().rounds)),
        // Those packs are shuffled after every cut, which would fill the log.
        Event::Shuffle { .. } if position.setup.properties().shuffles_routinely => return None,
        Event::Shuffle { pack, size } => {
            plain(format!("{} was shuffled: {}.", capitalised(&position.pack_name(pack)), count(size, "card")))
        }
        Event::Rules { ref rules, afresh: true } => plain(format!("Play went on under {}.", rules.ruleset.name)),
        Event::Rules { ref rules, .. } => plain(format!("The guns changed to {}.", rules.guns.usual.name)),
        Event::Deploy { side } => by(side?, "began to deploy".into()),
        Event::Move { .. } | Event::Form { .. } if position.deploying.is_some() => return None,
        Event::Orders { formation, orders } => {
            let formation = position.scenario().formation(formation);
            // They bind only the computer, so they are news only if the lot gave them.
            (formation.posting.directives.len() > 1).then_some(())?;
            Dispatch::new(Some(formation.side), format!("{} drew orders to {}.", formation.name, orders.name()))
        }
        Event::Hide { marker, unit } => of(unit, format!("lay hidden under {}", name(marker))),
        Event::Due { formation, roll } => {
            let formation = position.scenario().formation(formation);
            let news = if roll.succeeds() { "came up" } else { "failed to appear" };
            Dispatch::new(Some(formation.side), format!("{} {news} {}.", formation.name, dice(roll)))
        }
        Event::Arrive { unit, .. } => of(unit, "arrived".into()),
        Event::Exit { unit } => of(unit, "got away by the exit".into()),
        Event::Reveal { marker, unit: Some(unit), .. } => of(marker, format!("turned out to be {}", name(unit))),
        Event::Reveal { marker, unit: None, .. } => of(marker, "turned out to be a dummy".into()),
        Event::Cut(cut @ Cut { totals, .. }) => match cut.winner() {
            Some(side) => by(side, format!("won the cut, by {} to {}", totals[side], totals[side.enemy()])),
            None => plain(format!("The cut was tied at {}.", totals[Side::Red])),
        },
        Event::Card { card, .. }
            if position.setup.meaning_of(card).is_some_and(|(it, _)| it.ends_turn || it.shuffles) =>
        {
            plain(format!("{} came out.", position.setup.card_name(card)))
        }
        Event::Toss { side } => by(side, "won the toss".into()),
        Event::Initiative(Initiative { side, stolen, .. }) => {
            by(side, if stolen { "stole the initiative" } else { "took the initiative" }.into())
        }
        Event::Delegate { leader } => of(leader, "received the card".into()),
        Event::Play { leader, special, target } => {
            of(leader, format!("played \"{}\" on {}", position.setup.special(special).name, name(target)))
        }
        Event::Morale { unit, dice: [a, b], needs } if a + b > needs => {
            of(unit, format!("failed a morale test ({}, needing {needs} or less)", a + b))
        }
        Event::Contest { defender, scores: [theirs, ours], .. } if ours > theirs => {
            of(defender, format!("won an action before the melee ({ours} against {theirs})"))
        }
        Event::Test { unit, test: Test::Nerve, roll } => {
            of(unit, format!("{} {}", if roll.succeeds() { "stood firm" } else { "wavered" }, dice(roll)))
        }
        Event::Test { unit, test: Test::Rally, roll } if !roll.succeeds() => {
            of(unit, format!("failed to rally {}", dice(roll)))
        }
        Event::Steady { unit, leader: Some(leader) } => of(leader, format!("rallied {}", name(unit))),
        Event::Steady { unit, leader: None } => of(unit, "rallied".into()),
        Event::Rout { unit } => of(unit, "broke and ran".into()),
        Event::Retire { unit } => of(unit, "broke off".into()),
        Event::Spent { side } => {
            Dispatch::new(Some(side), format!("Losses left the army of {} spent.", position.army_name(side)))
        }
        Event::Condition { unit, condition, holds: true }
            if !matches!(condition, Condition::Shaken | Condition::Tired) =>
        {
            of(unit, condition.onset().into())
        }
        Event::Condition { unit, condition: Condition::Disorganised, holds: false } => of(unit, "recovered".into()),
        Event::Test { unit, test: Test::Withdraw, roll } if !roll.succeeds() => {
            of(unit, format!("failed to get away {}", dice(roll)))
        }
        Event::Rally { unit, sp } => of(unit, format!("got back {}", count(sp, "figure"))),
        Event::Resupply { unit, ammunition } => of(unit, format!("restocked to {}", count(ammunition, "round"))),
        Event::Fusillade { unit, target, total, kills, .. } => {
            of(unit, format!("fired on {}, and a total of {total} killed {kills}", name(target)))
        }
        Event::Pass { side } => by(side, "passed".into()),
        Event::Move { unit, ref path, .. } => {
            let terrain = position.board().terrain(position.unit(unit).cell);
            let place =
                if terrain.is_open() { count(path.len(), "cell") } else { format!("to the {}", terrain.name()) };
            of(unit, format!("moved {place}"))
        }
        Event::Form { unit, formation } => of(unit, format!("formed {}", formation.name())),
        Event::Volley { unit, target, roll } => of(
            unit,
            format!("fired on {} and {} {}", name(target), if roll.succeeds() { "hit" } else { "missed" }, dice(roll)),
        ),
        Event::Shot(ref shot) => {
            let cards: Vec<&str> = shot.cards.iter().map(|card| card.short_name()).collect();
            let luck = shot.roll.map_or_else(|| format!("({})", cards.join(", ")), dice);
            of(shot.unit, format!("fired on {} {luck}: {}", name(shot.target), shot_result(shot, position)))
        }
        Event::Charge { unit, target } => of(unit, format!("charged {}", name(target))),
        Event::Melee { charger, defender, rolls } => {
            let blow = |roll: Roll| format!("{} {}", if roll.succeeds() { "struck" } else { "missed" }, dice(roll));
            let answer = match position.spec(defender).kind.is_harmless {
                true => "could not strike back".into(),
                false => blow(rolls[1]),
            };
            of(charger, format!("{}; {} {answer}", blow(rolls[0]), name(defender)))
        }
        Event::Test { unit, test: Test::CoverSaves, roll } if roll.succeeds() => {
            of(unit, format!("found safety in cover {}", dice(roll)))
        }
        Event::Loss { unit, cause: Cause::Capture, .. } => of(unit, "fell into enemy hands".into()),
        Event::Loss { unit, .. } if position.spec(unit).is_leader() => of(unit, "fell".into()),
        Event::Loss { unit, .. } if !position.unit(unit).is_alive() => of(unit, "perished".into()),
        Event::Loss { unit, sp, .. } => of(unit, format!("lost {}", count(sp, "figure"))),
        Event::FallBack { unit, .. } => of(unit, "fell back".into()),
        Event::Escape { unit, .. } => of(unit, "galloped to safety".into()),
        Event::Succeed { fallen, heir: Some(heir) } => of(heir, format!("took over from {}", name(fallen))),
        Event::Succeed { fallen, heir: None } => by(position.unit(fallen).side, "had no leader left".into()),
        Event::Objective { objective, side } => {
            by(side, format!("took {}", position.scenario().objectives[usize::from(objective)].name))
        }
        Event::End(_) => plain(outcome(position)?),
        Event::Start { .. }
        | Event::Place { .. }
        | Event::Amend { .. }
        | Event::Deal { .. }
        | Event::Discard { .. }
        | Event::Morale { .. }
        | Event::Points { .. }
        | Event::Contest { .. }
        | Event::Condition { .. }
        | Event::Aim { .. }
        | Event::Pack { .. }
        | Event::Card { .. }
        | Event::Activate { .. }
        | Event::Face { .. }
        | Event::Test { .. } => {
            return None;
        }
    })
}

fn dice(roll: Roll) -> String {
    format!("({}, needing {})", roll.score, roll.needs)
}

pub fn shot_result(shot: &Shot, position: &Position) -> String {
    let missile = if position.spec(shot.unit).kind.roundshot { "the ball" } else { "the volley" };
    let result = match (shot.outcome, shot.struck) {
        (ShotOutcome::Hit, _) => "a hit".into(),
        (ShotOutcome::Miss, _) => format!("{missile} passed over"),
        (ShotOutcome::Wide, Some(struck)) => format!("{missile} went wide, and struck {}", position.spec(struck).name),
        (ShotOutcome::Wide, None) => format!("{missile} went wide"),
        (ShotOutcome::Short, _) => format!("{missile} fell short"),
        (ShotOutcome::Burst, _) if shot.cards.len() > 1 => "the gun misfired".into(),
        (ShotOutcome::Burst, _) => "the gun burst".into(),
    };
    let grazed: Vec<&str> = shot.grazed.iter().map(|&unit| &*position.spec(unit).name).collect();
    if grazed.is_empty() { result } else { format!("{result}, catching {} on the way", grazed.join(" and ")) }
}
