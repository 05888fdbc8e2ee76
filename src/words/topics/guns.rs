//! Each deck or die that somebody in the battle shoots with.

use super::table::kinds;
use crate::{
    rules::{
        dealer::Generator,
        gun::{Burst, Circumstances, Course, Deck, Face, Flight, Gun, GunCard, Method, ShotOutcome, Veer},
        ids::UnitId,
        position::{CANISTER_RANGE, Position},
        prose::score,
        setup::Drill,
        strength::Sp,
    },
    words::{Paragraph, SampleShot, Section, capitalised, count, deck_contents, listed, percent, why_it_ended},
};

const SAMPLE_RANGE: u8 = 4;

pub(super) fn decks(position: &Position) -> Vec<Section> {
    let mut guns: Vec<(&Gun, Vec<UnitId>)> = Vec::new();
    for (unit, gun) in position.scenario().unit_ids().filter_map(|unit| Some((unit, position.gun(unit)?))) {
        match guns.iter_mut().find(|(known, _)| *known == gun) {
            Some((_, users)) => users.push(unit),
            None => guns.push((gun, vec![unit])),
        }
    }
    let drawn = guns.iter().position(|(gun, users)| gun.deck().is_some() && position.spec(users[0]).kind.roundshot);
    guns.iter().enumerate().map(|(place, (gun, users))| section(position, gun, users, drawn == Some(place))).collect()
}

fn section(position: &Position, gun: &Gun, users: &[UnitId], is_drawn: bool) -> Section {
    let mut section = Section::new(&gun.name);
    let mut types: Vec<&str> = users.iter().map(|&unit| &*position.spec(unit).kind.name).collect();
    types.sort_unstable();
    types.dedup();
    let types = listed(types, "and");
    let ranges = 1..=users.iter().map(|&unit| position.longest_range(unit)).max().unwrap_or(0);
    let by_range = |value: &dyn Fn(u8) -> String| {
        let at = |range| format!("{}\u{a0}at\u{a0}{range}{}", value(range), if range == 1 { " cell" } else { "" });
        ranges.clone().map(at).collect::<Vec<_>>().join(", ") + "."
    };
    match &gun.method {
        Method::Dice { needs, damage } => {
            section.text(format!("For {types}. Roll a D6. A hit costs {}.", count(damage, "figure")));
            section.term("Hits on", by_range(&|range| score(needs[usize::from(range) - 1])));
        }
        Method::Cards(deck) => {
            let row = match deck.target {
                Some(_) => "in each cell short of the target",
                None => "in each cell, the last on the target",
            };
            let cards = count(deck.cards_for(Circumstances::NONE).len(), "card");
            section.text(format!("For {types}. Shuffle the {cards}, and lay one {row}."));
            section.term("Deck", deck_contents(deck) + ".");
            // A page has room for one diagram, which is of the first cannon.
            if is_drawn {
                section.entries.push(Paragraph::Shots(samples(deck, SAMPLE_RANGE.min(gun.range()))));
            }
            effects(&mut section, deck);
            modifiers(&mut section, deck);
            section.term("Odds", by_range(&|range| percent(gun.odds(Circumstances::NONE, range)[ShotOutcome::Hit])));
        }
    }
    let is_cannon = users.iter().any(|&unit| position.spec(unit).kind.roundshot);
    let has_squares = kinds(&position.setup).iter().any(|kind| kind.drills.contains(&Drill::Square));
    let extra = position.numbers().gun_square;
    let canister = position.numbers().canister;
    let tires = position.setup.units_tire() && !position.setup.once_a_round;
    let notes = [
        (is_cannon && canister > 0).then(|| format!("Within {CANISTER_RANGE} cells, canister costs {canister} more.")),
        (is_cannon && has_squares && extra > 0).then(|| format!("A cannon's hit costs a square {extra} more.")),
        tires.then(|| "A tired unit's hit costs only 1.".into()),
        (gun.cover_save <= 6).then(|| format!("Cover saves on {}.", score(gun.cover_save))),
        gun.over_units.then(|| "It fires over any unit.".into()),
    ];
    let notes: Vec<String> = notes.into_iter().flatten().collect();
    if !notes.is_empty() {
        section.text(notes.join(" "));
    }
    section
}

fn samples(deck: &Deck, range: u8) -> Vec<SampleShot> {
    let sample = |outcome| {
        let cards = deck.shot_that_ends(outcome, range, &mut Generator::new(0, outcome as u64))?;
        let mut flight = Flight::new(deck, Circumstances::NONE, range);
        let laid = |card: &GunCard| {
            let offset = flight.offset();
            flight.lay(card.face).map(|card| (card, offset))
        };
        let in_the_row = if outcome == ShotOutcome::Burst { 1 } else { cards.len() };
        Some(SampleShot {
            outcome,
            range,
            row: cards[..in_the_row].iter().filter_map(laid).collect(),
            deciding: deck.deciding_card(&cards[..in_the_row], outcome),
            reason: why_it_ended(deck, &cards, outcome, range),
        })
    };
    ShotOutcome::ALL.into_iter().filter_map(sample).collect()
}

/// The cards that pass a test, each named once. The suit is given only where it tells cards apart.
fn names(deck: &Deck, is_wanted: impl Fn(&GunCard) -> bool) -> Option<String> {
    let added = deck.modifiers.iter().filter(|_| deck.uses_modifiers).flat_map(|modifier| &modifier.add);
    let (mut wanted, others): (Vec<&GunCard>, Vec<_>) = deck.cards.iter().chain(added).partition(|it| is_wanted(it));
    wanted.sort_by_key(|card| card.face);
    let name = |card: &&GunCard| match others.iter().any(|other| other.face.short_name() == card.face.short_name()) {
        true => card.face.to_string(),
        false => face_name(&card.face),
    };
    let mut names: Vec<String> = wanted.iter().map(name).collect();
    names.dedup();
    (!names.is_empty()).then(|| names.join(", "))
}

fn face_name(face: &Face) -> String {
    capitalised(face.short_name())
}

fn effects(section: &mut Section, deck: &Deck) {
    let mut term = |is_wanted: &dyn Fn(&GunCard) -> bool, effect: String| {
        if let Some(cards) = names(deck, is_wanted) {
            section.term(cards, effect);
        }
    };
    let amounts = |of: fn(&GunCard) -> Sp| {
        let mut amounts: Vec<Sp> = deck.kinds().iter().map(of).filter(|&sp| sp > Sp::NONE).collect();
        amounts.sort();
        amounts.dedup();
        amounts
    };
    for sp in amounts(|card| card.damage).into_iter().filter(|_| deck.target.is_none()) {
        term(&|card| card.damage == sp && !card.stops(), format!("On the target, a hit: {}.", count(sp, "figure")));
    }
    for sp in amounts(|card| card.grazes) {
        term(&|card| card.grazes == sp, format!("Costs {} to friend or foe in its cell.", count(sp, "figure")));
    }
    let idle = if deck.target.is_some() { "The ball flies on." } else { "On the target, a miss." };
    let is_harmless = |card: &GunCard| deck.target.is_none() || (card.grazes == Sp::NONE && card.veer().is_none());
    term(&|card| card.damage == Sp::NONE && !card.stops() && is_harmless(card), idle.into());
    for veer in [Veer::Left, Veer::Right] {
        term(&|card| card.veer() == Some(veer), format!("Deviates {}.", veer.name()));
    }
    term(&|card| card.course == Course::Stops, "Stops the shot.".into());
    let burst = match deck.burst {
        Burst::Costs(sp) => format!("the gun bursts, and loses {}", count(sp, "figure")),
        Burst::Draws => "the gun misfires, and suffers the next card itself".into(),
    };
    term(&|card| card.course == Course::Bursts, format!("Stops the shot. If it comes first {burst}."));
    let veering = |held| deck.cards_for(held).iter().filter(|card| card.veer().is_some()).count();
    if Circumstances::each().any(|held| veering(held) >= deck.wide_after.into()) {
        let deviations = count(deck.wide_after, "deviation");
        section
            .term("Wide", format!("After {deviations} it lands a cell aside, the way of the first, on friend or foe."));
    }
    if let Some(target) = deck.target {
        section
            .term(face_name(&target.face), format!("A shot that gets there hits: {}.", count(target.damage, "figure")));
    }
}

fn modifiers(section: &mut Section, deck: &Deck) {
    for modifier in deck.modifiers.iter().filter(|_| deck.uses_modifiers) {
        let added: Vec<Face> = modifier.add.iter().map(|card| card.face).collect();
        let changes =
            [("add", &added), ("take out", &modifier.remove)].into_iter().filter(|(_, faces)| !faces.is_empty());
        let changes = changes.map(|(verb, faces)| format!("{verb} {}", listed(faces.iter().map(face_name), "and")));
        let changes = changes.collect::<Vec<_>>().join("; ");
        if !changes.is_empty() {
            section.term(capitalised(modifier.when.words()), capitalised(&changes) + ".");
        }
    }
}
